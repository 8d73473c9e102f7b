//! Paints an image under any transform, sixteen pixels at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use glam::{DAffine2, DVec2, Vec2};

use super::formula::tiles_between;
use super::formula_paint::{PIXEL_X, PIXEL_Y};
use super::ink::{lay_over, mix, multiply, weights};
use super::{BandTiles, Viewport};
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
        let [across, down] = [self.to_source.matrix2.x_axis, self.to_source.matrix2.y_axis].map(|axis| axis.as_vec2());
        let (x, y) = (f32x16::load_array(simd, PIXEL_X), f32x16::load_array(simd, PIXEL_Y));
        let offsets = [x * across.x + y * down.x, x * across.y + y * down.y];
        // How far from a tile's centre, in the bitmap, an edge can matter to it.
        let reach = (across.abs() + down.abs()) * 1.5 + self.stretch.recip() * 0.499;
        let (blend, tint) = (band.blend, u32x16::splat(simd, self.tint));
        for row in band.rows_within(&self.rows) {
            let tiles = band.row(row);
            for column in self.columns.clone() {
                let center =
                    self.to_source.transform_point2((DVec2::new(column as f64, row as f64) + 0.5) * SIDE).as_vec2();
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

    /// The colours at 16 places. Nothing outside the source box bleeds in, so sprites keep clean edges.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, [x, y]: [f32x16<S>; 2]) -> u32x16<S> {
        let (first, last) = (self.source[0].floor(), self.source[1].ceil() - 1.0);
        let centring = if self.smooth { 0.5 } else { 0.0 };
        let (x, y) = ((x - centring).max(first.x).min(last.x), (y - centring).max(first.y).min(last.y));
        let (left, top): (i32x16<S>, i32x16<S>) = (x.to_int(), y.to_int());
        let width = self.bitmap.width as usize;
        let places = (top * width as i32 + left).to_array();
        let pixels = &self.bitmap.pixels[..];
        let Some(end) = pixels.len().checked_sub(1) else { return u32x16::splat(simd, 0) };
        let mut around = [[0; 16]; 4];
        for (lane, &place) in places.iter().enumerate() {
            let place = place as usize;
            around[0][lane] = pixels[place.min(end)];
            if self.smooth {
                // Past the last row or column a neighbour has no weight, so any pixel will do.
                for (corner, offset) in [(1, 1), (2, width), (3, width + 1)] {
                    around[corner][lane] = pixels[place.wrapping_add(offset).min(end)];
                }
            }
        }
        let top_left = u32x16::load_array(simd, around[0]);
        if !self.smooth {
            return top_left;
        }
        let (across, down) = (weights(x - left.to_float::<f32x16<S>>()), weights(y - top.to_float::<f32x16<S>>()));
        let upper = mix(top_left, u32x16::load_array(simd, around[1]), across);
        let lower = mix(u32x16::load_array(simd, around[2]), u32x16::load_array(simd, around[3]), across);
        mix(upper, lower, down)
    }
}
