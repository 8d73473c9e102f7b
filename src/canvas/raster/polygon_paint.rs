//! Paints a polygon from the area that each of its sides leaves to its right, a tile at a time.

use std::cell::Cell;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::formula_paint::{PIXEL_X, PIXEL_Y};
use super::ink::{Brush, Paint};
use super::polygon::overlap::{Samples, Windings};
use super::polygon::{Hairline, Method, Side, Slice};
use super::{BandTiles, apart};
use crate::canvas::frame::{BAND_ROWS, TILE_SIDE};

const SIDE: f32 = TILE_SIDE as f32;
/// A steeper side is given this slope, so that it can be divided by.
const MIN_SLOPE: f32 = 1e-3;
/// Coverage this close to 0 or 1 differs only by rounding.
const ROUNDING: f32 = 1e-3;

/// The top of each row of tiles in a band, and then the bottom of the band.
const BORDERS: [f32; 16] = {
    let mut borders = [0.0; 16];
    let mut row = 0;
    while row <= BAND_ROWS {
        borders[row] = row as f32 * SIDE;
        row += 1;
    }
    borders
};

/// How the winding of each pixel differs from that of the pixel one tile to its left.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Change([f32; 16]);

/// The changes in one band, row by row. It is all zero between polygons.
#[derive(Default)]
struct Ledger {
    changes: Vec<Change>,
    /// A bit for each change that may not be zero. Each row starts a new word.
    touched: Vec<u64>,
    sampled: Vec<Windings>,
}

thread_local! {
    static LEDGER: Cell<Ledger> = Cell::default();
}

/// The part of a ledger that one polygon uses. Its rows are no longer than the polygon is wide, and so stay cached.
struct Page<'a> {
    changes: &'a mut [Change],
    touched: &'a mut [u64],
    /// Tiles across. Two more columns take the changes beyond them.
    columns: usize,
    words_per_row: usize,
}

impl Slice {
    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        &self,
        simd: S,
        brush: impl Brush<S>,
        (sides, hairlines): (&[Side], &[Hairline]),
        band: &mut BandTiles,
    ) {
        match self.method {
            Method::Area => self.paint_area::<S, false>(simd, brush, sides, band),
            Method::CheckedArea => self.paint_area::<S, true>(simd, brush, sides, band),
            Method::Hairlines(width) => apart(
                simd,
                #[inline(always)]
                || {
                    let ink = brush.ink(simd, self.color, band.blend);
                    for line in hairlines {
                        line.paint(simd, &ink, width, band);
                    }
                },
            ),
        }
    }

    #[inline(never)]
    fn paint_area<S: Simd, const CHECKED: bool>(
        &self,
        simd: S,
        brush: impl Brush<S>,
        sides: &[Side],
        band: &mut BandTiles,
    ) {
        let mut ledger = LEDGER.take();
        let (first, columns) = (usize::from(self.columns.start), self.columns.len());
        let words_per_row = (columns + 2).div_ceil(64);
        if ledger.touched.len() < words_per_row * BAND_ROWS {
            ledger.touched.resize(words_per_row * BAND_ROWS, 0);
            ledger.changes.resize(words_per_row * BAND_ROWS * 64, Change::default());
        }
        simd.vectorize(
            #[inline(always)]
            || {
                let mut page =
                    Page { changes: &mut ledger.changes, touched: &mut ledger.touched, columns, words_per_row };
                let origin = [first, band.first_row].map(|tiles| tiles as f32 * SIDE);
                let mut samples = CHECKED.then(|| Samples::new(&mut ledger.sampled, columns));
                for side in sides {
                    page.enter(simd, side, origin);
                    if let Some(samples) = &mut samples {
                        samples.enter(simd, side, origin);
                    }
                }
                page.settle(simd, brush.ink(simd, self.color, band.blend), samples, first, band);
            },
        );
        LEDGER.set(ledger);
    }
}

impl Page<'_> {
    /// Adds the changes that `side` makes. `origin` is the page's top left in the picture.
    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, side: &Side, origin: [f32; 2]) {
        let (x, top, bottom, slope) =
            (side.top.x - origin[0], side.top.y - origin[1], side.bottom - origin[1], side.slope);
        let run = slope.abs().max(MIN_SLOPE);
        let (gain, leftward) = (side.winding / run, slope.min(0.0));
        // Where the side meets the borders between rows of tiles, or else its nearer end.
        let ys = f32x16::load_array(simd, BORDERS).max(top).min(bottom);
        let xs = ((ys - top).mul_add(slope, x) * (1.0 / SIDE)).max(0.0).min(self.columns as i32 as f32);
        let columns = xs.to_int::<i32x16<S>>().to_array();
        let mut rows = ys.simd_lt(ys.rotate_elements_left::<1>()).to_bitmask() & ((1 << BAND_ROWS) - 1);
        let pixel_rights = f32x16::load_array(simd, PIXEL_X) + (2.5 - x);
        let pixel_tops = f32x16::load_array(simd, PIXEL_Y) + 1.5;
        while rows != 0 {
            let row = rows.trailing_zeros() as usize % BAND_ROWS;
            rows &= rows - 1;
            let y = BORDERS[row];
            let (one, other) = (columns[row], columns[row + 1]);
            let (first, last) = (one.min(other) as u16 as usize, one.max(other) as u16 as usize);

            // The side's stretch in each row of pixels.
            let tops = pixel_tops + y;
            let start = tops.max(top).min(bottom);
            let height = (tops + 1.0).max(top).min(bottom) - start;
            let width = height * run;
            let left = (start - top).mul_add(slope, height * leftward);

            let mut reach = pixel_rights + first as f32 * SIDE - left;
            let mut previous = f32x16::splat(simd, 0.0);
            let changes = &mut self.changes[row * (self.columns + 2)..];
            for change in &mut changes[first..last + 1] {
                // A trapezium where the side is within the pixel, and a rectangle where it is to the left.
                let (near, far) = (reach.max(0.0).min(1.0), (reach - width).max(0.0).min(1.0));
                let passed = (reach - 1.0).max(0.0).min(width);
                let area = (near - far).mul_add((near + far) * 0.5, passed) * gain;
                change.0 = (f32x16::load_array(simd, change.0) + (area - previous)).to_array();
                (previous, reach) = (area, reach + SIDE);
            }
            let change = &mut changes[last + 1];
            change.0 = (f32x16::load_array(simd, change.0) + height.mul_sub(side.winding, previous)).to_array();
            self.touch(row, first, last + 1);
        }
    }

    #[inline(always)]
    fn touch(&mut self, row: usize, first: usize, last: usize) {
        let words = &mut self.touched[row * self.words_per_row..];
        let mut bits = u64::MAX << (first % 64);
        let mut word = first / 64;
        while word < last / 64 {
            words[word] |= std::mem::replace(&mut bits, u64::MAX);
            word += 1;
        }
        words[word] |= bits & u64::MAX >> (63 - last % 64);
    }

    /// Sums the changes along each row, paints by the result, and leaves the page blank.
    #[inline(always)]
    fn settle<S: Simd>(
        &mut self,
        simd: S,
        ink: impl Paint<S>,
        mut samples: Option<Samples>,
        first_column: usize,
        band: &mut BandTiles,
    ) {
        let columns = self.columns;
        for row in 0..BAND_ROWS {
            let y = band.first_row + row;
            let tiles = &mut band.row(y)[first_column..][..columns];
            let changes = &mut self.changes[row * (columns + 2)..][..columns + 2];
            let mut winding = f32x16::splat(simd, 0.0);
            let (mut coverage, mut next) = (winding, 0);
            if let Some(samples) = &mut samples {
                samples.start_row();
            }
            for word in 0..self.words_per_row {
                let mut bits = std::mem::take(&mut self.touched[row * self.words_per_row + word]);
                while bits != 0 {
                    let column = word * 64 + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    if column > next && coverage.simd_gt(ROUNDING).any_true() {
                        let between = &mut tiles[next..column];
                        if coverage.simd_gt(1.0 - ROUNDING).all_true() {
                            ink.cover_from(between, [first_column + next, y]);
                        } else {
                            for (offset, tile) in between.iter_mut().enumerate() {
                                ink.paint_at(tile, [first_column + next + offset, y], coverage);
                            }
                        }
                    }
                    winding += f32x16::load_array(simd, std::mem::take(&mut changes[column]).0);
                    (coverage, next) = (winding.abs().min(1.0), column + 1);
                    if let Some(samples) = &mut samples {
                        coverage = samples.correct(coverage, column, row);
                    }
                    if let Some(tile) = tiles.get_mut(column) {
                        ink.paint_at(tile, [first_column + column, y], coverage);
                    }
                }
            }
        }
    }
}
