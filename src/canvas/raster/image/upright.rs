//! Scales an upright image across and then down, so that rows and columns share their work.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u32x4, u32x16};

use super::{PlacedImage, SIDE};
use crate::canvas::frame::{BAND_HEIGHT, BAND_ROWS, TILE_SIDE};
use crate::canvas::raster::BandTiles;
use crate::canvas::raster::formula_paint::{PIXEL_X, PIXEL_Y};
use crate::canvas::raster::ink::{lay_over, mix, multiply, weights};

/// Up to this many of the bitmap's pixels to one of the picture's, four of them are enough for two.
const MAX_STEP: f64 = 2.0;
/// More than the rows of the bitmap that one band can need, and a power of two.
const MAX_LINES: usize = 4 * BAND_HEIGHT;

/// Where the pixels of a tile fall along one axis of the bitmap.
#[derive(Clone, Copy)]
struct Taps<S: Simd> {
    /// The earlier of the two pixels to mix, and the share of the later.
    first: u32x16<S>,
    share: f32x16<S>,
    coverage: f32x16<S>,
    is_inside: bool,
}

impl PlacedImage {
    pub(super) fn suits_upright(&self) -> bool {
        let [across, b, c, down] = self.to_source.matrix2.to_cols_array();
        let is_scaled = b == 0.0 && c == 0.0 && self.shift.is_none();
        is_scaled && across.abs().max(down.abs()) <= MAX_STEP && self.bitmap.width >= 4 && self.bitmap.height > 0
    }

    #[inline(always)]
    pub(super) fn paint_upright<S: Simd>(&self, simd: S, band: &mut BandTiles) {
        let rows = band.rows_within(&self.rows);
        let mut downs = [self.taps(simd, 1, rows.start); BAND_ROWS];
        for (taps, row) in downs.iter_mut().zip(rows.clone()).skip(1) {
            *taps = self.taps(simd, 1, row);
        }
        let downs = &downs[..rows.len()];
        let (Some(start), Some(end)) = (downs.first(), downs.last()) else { return };
        // A mirrored image runs from the bottom up.
        let ends = [start.first[0] as usize, end.first[15] as usize];
        let (top, count) = (ends[0].min(ends[1]), ends[0].abs_diff(ends[1]) + 2);

        let mut lines = [[0; TILE_SIDE]; MAX_LINES];
        for column in self.columns.clone() {
            let across = self.taps(simd, 0, column);
            self.scale_across(&across, top, &mut lines[..count.next_multiple_of(TILE_SIDE).min(MAX_LINES)]);
            for (down, row) in downs.iter().zip(rows.clone()) {
                let mut pixels =
                    mix(pick(&lines, down, top), pick(&lines, down, top.wrapping_sub(1)), weights(down.share));
                if !(across.is_inside && down.is_inside) {
                    pixels = mix(u32x16::splat(simd, 0), pixels, weights(across.coverage * down.coverage));
                }
                lay_over(simd, band.blend, pixels, &mut band.row(row)[column]);
            }
        }
    }

    /// For the column (`axis` 0) or row (1) of tiles numbered `tile`.
    #[inline(always)]
    fn taps<S: Simd>(&self, simd: S, axis: usize, tile: usize) -> Taps<S> {
        let step = self.to_source.matrix2.col(axis)[axis];
        let center = (tile as f64 + 0.5) * SIDE * step + self.to_source.translation[axis];
        let place = f32x16::load_array(simd, [PIXEL_X, PIXEL_Y][axis]) * step as f32 + center as f32;
        let within = self.within_source(place, axis);
        let first: i32x16<S> = within.to_int();
        let share = if self.smooth { within - first.to_float::<f32x16<S>>() } else { f32x16::splat(simd, 0.0) };
        let coverage = self.coverage(place, axis);
        Taps { first: first.bitcast(), share, coverage, is_inside: coverage.simd_ge(1.0).all_true() }
    }

    /// Fills `lines` with one tile's width of each row of the bitmap from `top` on, scaled and tinted.
    #[inline(always)]
    fn scale_across<S: Simd>(&self, taps: &Taps<S>, top: usize, lines: &mut [[u32; TILE_SIDE]]) {
        let simd = taps.first.simd;
        let (width, last_row) = (self.bitmap.width as usize, self.bitmap.height as usize - 1);
        // Each half of a tile is read from a window of four pixels.
        let [left, right] = [0, 2].map(|lane| taps.first[lane].min(taps.first[lane + 1]).min(width as u32 - 4));
        let on_left = f32x16::load_array(simd, PIXEL_X).simd_lt(0.0);
        let in_window = taps.first - on_left.select(u32x16::splat(simd, left), u32x16::splat(simd, right));
        let (earlier, later, share) = (bytes_of(in_window), bytes_of(in_window + 1), weights(taps.share));
        for (index, lines) in lines.as_chunks_mut::<TILE_SIDE>().0.iter_mut().enumerate() {
            let rows = [0, 1, 2, 3].map(|line| (top + index * TILE_SIDE + line).min(last_row) * width);
            let (left, right) = (self.windows(simd, rows, left), self.windows(simd, rows, right));
            let mut pixels = mix(
                on_left.select(shuffle(left, earlier), shuffle(right, earlier)),
                on_left.select(shuffle(left, later), shuffle(right, later)),
                share,
            );
            if self.tint != u32::MAX {
                pixels = multiply(pixels, u32x16::splat(simd, self.tint));
            }
            pixels.store_slice(lines.as_flattened_mut());
        }
    }

    /// Four pixels from `x` on, in each of the rows that start at `rows`.
    #[inline(always)]
    fn windows<S: Simd>(&self, simd: S, rows: [usize; 4], x: u32) -> u32x16<S> {
        let window = |line: usize| &self.bitmap.pixels[rows[line] + x as usize..][..4];
        stack(simd, [window(0), window(1), window(2), window(3)])
    }
}

/// The line for each row of a tile, where `lines` starts at the bitmap's row `top`.
#[inline(always)]
fn pick<S: Simd>(lines: &[[u32; TILE_SIDE]; MAX_LINES], taps: &Taps<S>, top: usize) -> u32x16<S> {
    let rows = taps.first.as_array();
    let line = |row: usize| &lines[(rows[row * TILE_SIDE] as usize).wrapping_sub(top) % MAX_LINES][..];
    stack(taps.first.simd, [line(0), line(1), line(2), line(3)])
}

#[inline(always)]
fn stack<S: Simd>(simd: S, [a, b, c, d]: [&[u32]; 4]) -> u32x16<S> {
    let upper = u32x4::from_slice(simd, a).combine(u32x4::from_slice(simd, b));
    upper.combine(u32x4::from_slice(simd, c).combine(u32x4::from_slice(simd, d)))
}

/// The bytes of the pixels at these places in a window. A pixel past its end has no weight, so any will do.
#[inline(always)]
fn bytes_of<S: Simd>(places: u32x16<S>) -> u8x64<S> {
    (places.min(3) * 0x0404_0404 + 0x0302_0100).bitcast()
}

#[inline(always)]
fn shuffle<S: Simd>(windows: u32x16<S>, bytes: u8x64<S>) -> u32x16<S> {
    windows.bitcast::<u8x64<S>>().swizzle_dyn_within_blocks(bytes).bitcast()
}
