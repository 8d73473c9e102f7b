//! Paints an image under any transform, sixteen pixels at a time.

mod upright;

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16, u64x8};
use glam::{DAffine2, DVec2, Vec2};

use super::formula::tiles_between;
use super::formula_paint::{PIXEL_X, PIXEL_Y};
use super::ink::{lay_over, mix, multiply, weights};
use super::{BandTiles, Viewport, apart};
use crate::canvas::bitmap::scale;
use crate::canvas::display_list::Placement;
use crate::canvas::frame::TILE_SIDE;
use crate::canvas::{Bitmap, Rgba8};

const SIDE: f64 = TILE_SIDE as f64;

pub(super) struct PlacedImage {
    bitmap: Bitmap,
    /// From the picture's pixels to the bitmap's.
    to_source: DAffine2,
    /// The corners of what is drawn, in the bitmap.
    source: [Vec2; 2],
    /// How many of the picture's pixels one of the bitmap's spans, across each of its edges.
    stretch: Vec2,
    /// Set if the bitmap's pixels fall exactly on the picture's: what to add to get from one to the other.
    shift: Option<[i64; 2]>,
    smooth: bool,
    /// Premultiplied.
    tint: u32,
    columns: Range<usize>,
    pub rows: Range<usize>,
}

impl PlacedImage {
    pub fn new(placement: &Placement, tint: Rgba8, to_pixels: &DAffine2, viewport: &Viewport) -> Option<Self> {
        const NEGLIGIBLE: f64 = 1e-6;
        let &Placement { source, target: [start, end], smooth, .. } = placement;
        let zoom = (source[1] - source[0]) / (end - start);
        let to_source =
            DAffine2::from_translation(source[0] - start * zoom) * DAffine2::from_scale(zoom) * to_pixels.inverse();
        let corners =
            [start, end, start.with_x(end.x), start.with_y(end.y)].map(|corner| to_pixels.transform_point2(corner));
        let [low, high] = [DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick).as_vec2());
        let whole = DAffine2::from_translation(to_source.translation.round());
        let rows = to_source.matrix2.transpose();
        let stretch = DVec2::new(rows.x_axis.length(), rows.y_axis.length()).recip().as_vec2();
        (to_source.is_finite() && stretch.is_finite()).then(|| Self {
            bitmap: placement.bitmap.clone(),
            to_source,
            source: source.map(|corner| corner.as_vec2()),
            stretch,
            shift: to_source.abs_diff_eq(whole, NEGLIGIBLE).then(|| whole.translation.as_i64vec2().into()),
            smooth,
            tint: scale(u32::from_le_bytes(tint.0) | 0xff00_0000, tint.alpha().into()),
            columns: tiles_between(low.x - 0.5, high.x + 0.5, viewport.columns),
            rows: tiles_between(low.y - 0.5, high.y + 0.5, viewport.rows),
        })
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, band: &mut BandTiles) {
        if self.suits_upright() {
            apart(
                simd,
                #[inline(always)]
                || self.paint_upright(simd, band),
            );
        } else {
            apart(
                simd,
                #[inline(always)]
                || self.paint_tiles(simd, band),
            );
        }
    }

    #[inline(always)]
    fn paint_tiles<S: Simd>(&self, simd: S, band: &mut BandTiles) {
        let [across, down] = [self.to_source.matrix2.x_axis, self.to_source.matrix2.y_axis].map(|axis| axis.as_vec2());
        let (x, y) = (f32x16::load_array(simd, PIXEL_X), f32x16::load_array(simd, PIXEL_Y));
        let offsets = [x * across.x + y * down.x, x * across.y + y * down.y];
        // How far from a tile's centre, in the bitmap, an edge can matter to it.
        let reach = (across.abs() + down.abs()) * 1.5 + self.stretch.recip() * 0.499;
        let (blend, tint) = (band.blend, u32x16::splat(simd, self.tint));
        for row in band.rows_within(&self.rows) {
            let tiles = band.row(row);
            for column in self.columns.clone() {
                let center = self
                    .to_source
                    .transform_point2((DVec2::new(column as i32 as f64, row as i32 as f64) + 0.5) * SIDE)
                    .as_vec2();
                let clearance = (center - self.source[0]).min(self.source[1] - center);
                if !clearance.cmpgt(-reach).all() {
                    continue;
                }
                let place = [offsets[0] + center.x, offsets[1] + center.y];
                let is_inside = clearance.cmpge(reach).all();
                let copied = self.shift.filter(|_| is_inside).and_then(|shift| self.copy(shift, column, row));
                let mut pixels = match copied {
                    Some(pixels) => u32x16::load_array(simd, pixels),
                    None => self.sample(simd, place),
                };
                if self.tint != u32::MAX {
                    pixels = multiply(pixels, tint);
                }
                if !is_inside {
                    let coverage = self.coverage(place[0], 0) * self.coverage(place[1], 1);
                    pixels = mix(u32x16::splat(simd, 0), pixels, weights(coverage));
                }
                lay_over(simd, blend, pixels, &mut tiles[column]);
            }
        }
    }

    #[inline(always)]
    fn coverage<S: Simd>(&self, place: f32x16<S>, axis: usize) -> f32x16<S> {
        let (low, high, stretch) = (self.source[0][axis], self.source[1][axis], self.stretch[axis]);
        let inside = (place - low).min(-place + high);
        (inside * stretch + 0.5).max(0.0).min(((high - low) * stretch).min(1.0))
    }

    #[inline(always)]
    fn copy(&self, shift: [i64; 2], column: usize, row: usize) -> Option<[u32; 16]> {
        let [x, y] = [(column, shift[0]), (row, shift[1])]
            .map(|(tile, shift)| ((tile * TILE_SIDE) as i64).wrapping_add(shift) as usize);
        let width = self.bitmap.width as usize;
        let block = self.bitmap.pixels.get(y.checked_mul(width)?.checked_add(x)?..)?.get(..3 * width + TILE_SIDE)?;
        let mut pixels = [0; 16];
        for (line, out) in pixels.chunks_exact_mut(TILE_SIDE).enumerate() {
            out.copy_from_slice(&block[line * width..][..TILE_SIDE]);
        }
        Some(pixels)
    }

    /// Where to sample for each place. Nothing outside the source box bleeds in, so sprites keep clean edges.
    #[inline(always)]
    fn within_source<S: Simd>(&self, place: f32x16<S>, axis: usize) -> f32x16<S> {
        let centring = if self.smooth { 0.5 } else { 0.0 };
        (place - centring).max(self.source[0][axis].floor()).min(self.source[1][axis].ceil() - 1.0).max(0.0)
    }

    /// The colours at 16 places.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, [x, y]: [f32x16<S>; 2]) -> u32x16<S> {
        let (x, y) = (self.within_source(x, 0), self.within_source(y, 1));
        let (left, top): (i32x16<S>, i32x16<S>) = (x.to_int(), y.to_int());
        let width = self.bitmap.width;
        let places: u32x16<S> = (top * width as i32 + left).bitcast();
        let pixels = &self.bitmap.pixels[..];
        if !self.smooth {
            return gather(pixels, places);
        }
        let (across, down) = (weights(x - left.to_float::<f32x16<S>>()), weights(y - top.to_float::<f32x16<S>>()));
        // Past the last row or column a neighbour has no weight, so any pixel will do.
        let (upper, lower) = (gather_pairs(pixels, places), gather_pairs(pixels, places + u32x16::splat(simd, width)));
        mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), down)
    }
}

/// The pixel at each place, or 0 past the end.
#[inline(always)]
fn gather<S: Simd>(pixels: &[u32], places: u32x16<S>) -> u32x16<S> {
    let mut found = places.to_array();
    for place in &mut found {
        *place = pixels.get(*place as usize).copied().unwrap_or(0);
    }
    u32x16::load_array(places.simd, found)
}

/// The pixel at each place, and the one after it, in one load for both.
#[inline(always)]
fn gather_pairs<S: Simd>(pixels: &[u32], places: u32x16<S>) -> [u32x16<S>; 2] {
    let mut pairs = [[0; 8]; 2];
    for (pair, place) in pairs.as_flattened_mut().iter_mut().zip(places.to_array()) {
        let place = place as usize;
        *pair = match pixels.get(place..place + 2) {
            Some(both) => bytemuck::pod_read_unaligned(bytemuck::cast_slice(both)),
            None => pixels.last().copied().unwrap_or(0).into(),
        };
    }
    let first: u32x16<S> = u64x8::load_array(places.simd, pairs[0]).bitcast();
    let second: u32x16<S> = u64x8::load_array(places.simd, pairs[1]).bitcast();
    [first.unzip_low(second), first.unzip_high(second)]
}
