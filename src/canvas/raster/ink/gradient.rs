//! Paints gradients: `field` gives each pixel its place, and `ramp` the colour there.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};
use glam::{Affine2, DAffine2};
use rustc_hash::FxHashMap;

use super::field::Field;
use super::ramp::{Interval, colors_at, intervals};
use super::{Brush, Paint, lay_over};
use crate::canvas::frame::{TILE_SIDE, Tile};
use crate::canvas::memory::capacity_bytes;
use crate::canvas::raster::formula_paint::{PIXEL_X, PIXEL_Y};
use crate::canvas::{Blend, Gradient, Rgba8};

const SIDE: f32 = TILE_SIDE as f32;

/// What is added to a level before it is rounded down, for each tile of a square of four. As in browsers, this
/// ordered dither keeps a slow gradient from showing bands. It leaves a whole level as it is.
const DITHER: [[f32; 16]; 4] = {
    let mut dither = [[0.0; 16]; 4];
    let mut pixel = 0;
    while pixel < 64 {
        let (x, y) = (pixel % 8, pixel / 8);
        let mixed = x ^ y;
        let rank = (mixed & 1) << 5 | (x & 1) << 4 | (mixed & 2) << 2 | (x & 2) << 1 | (mixed & 4) >> 1 | (x & 4) >> 2;
        dither[y / 4 * 2 + x / 4][y % 4 * 4 + x % 4] = (rank as f32 + 0.5) / 64.0;
        pixel += 1;
    }
    dither
};

/// A gradient under one transform.
pub struct PlacedGradient {
    field: Field,
    /// To the coordinates of the field.
    from_pixels: Affine2,
    /// Among the intervals of the [`Ramps`].
    ramp: Range<usize>,
    is_opaque: bool,
}

/// Holds the colours of gradients until it is cleared.
#[derive(Default)]
pub struct Ramps {
    intervals: Vec<Interval>,
    /// The intervals of each gradient and whether they are opaque, by its address.
    known: FxHashMap<usize, (Range<usize>, bool)>,
}

impl Ramps {
    pub fn clear(&mut self) {
        self.intervals.clear();
        self.known.clear();
    }

    pub fn bytes(&self) -> usize {
        capacity_bytes(&self.intervals)
    }

    /// `None` if it paints nothing. The gradient must stay where it is while others are placed.
    pub fn place(&mut self, gradient: &Gradient, to_pixels: &DAffine2) -> Option<PlacedGradient> {
        let (field, to_shape) = Field::new(gradient.shape);
        let from_pixels = (*to_pixels * to_shape).inverse().as_affine2();
        if gradient.stops.is_empty() || !from_pixels.is_finite() {
            return None;
        }
        let known = self.known.entry(std::ptr::from_ref(gradient).addr()).or_insert_with(|| {
            let start = self.intervals.len();
            self.intervals.extend(intervals(&gradient.stops));
            (start..self.intervals.len(), gradient.stops.iter().all(|(_, color)| color.is_opaque()))
        });
        let (ramp, is_opaque) = known.clone();
        Some(PlacedGradient { field, from_pixels, ramp, is_opaque })
    }

    pub fn brush<'a>(&'a self, gradient: &'a PlacedGradient) -> GradientBrush<'a> {
        GradientBrush { gradient, ramp: &self.intervals[gradient.ramp.clone()] }
    }
}

/// Paints marks with a gradient, faded by the alpha of their own colours.
#[derive(Clone, Copy)]
pub struct GradientBrush<'a> {
    gradient: &'a PlacedGradient,
    ramp: &'a [Interval],
}

impl<S: Simd> Brush<S> for GradientBrush<'_> {
    #[inline(always)]
    fn ink(self, simd: S, color: Rgba8, mode: Blend) -> impl Paint<S> {
        let hides = self.gradient.is_opaque && color.is_opaque() && mode == Blend::Normal;
        GradientInk { simd, brush: self, strength: f32::from(color.alpha()) / (255.0 * 255.0), mode, hides }
    }
}

struct GradientInk<'a, S> {
    simd: S,
    brush: GradientBrush<'a>,
    /// Turns the gradient's alpha into a share from 0 to 1.
    strength: f32,
    mode: Blend,
    /// Whether a covered pixel keeps nothing of what was there.
    hides: bool,
}

impl<S: Simd> Paint<S> for GradientInk<'_, S> {
    #[inline(always)]
    fn paint_at(&self, tile: &mut Tile, at: [usize; 2], coverage: f32x16<S>) {
        if coverage.simd_gt(0.0).any_true() {
            self.paint_apart(tile, at, coverage);
        }
    }

    #[inline(never)]
    fn cover_from(&self, tiles: &mut [Tile], [first, row]: [usize; 2]) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                for (tile, column) in tiles.iter_mut().zip(first..) {
                    self.shade(tile, [column, row], None);
                }
            },
        );
    }
}

impl<S: Simd> GradientInk<'_, S> {
    /// Not inlined, since every kind of shape would have several copies.
    #[inline(never)]
    fn paint_apart(&self, tile: &mut Tile, at: [usize; 2], coverage: f32x16<S>) {
        self.simd.vectorize(
            #[inline(always)]
            || self.shade(tile, at, Some(coverage)),
        );
    }

    /// With no `coverage`, paints every pixel fully.
    #[inline(always)]
    fn shade(&self, tile: &mut Tile, [column, row]: [usize; 2], coverage: Option<f32x16<S>>) {
        let (simd, GradientBrush { gradient, ramp }) = (self.simd, self.brush);
        let x = f32x16::load_array(simd, PIXEL_X) + (column as i32 as f32 + 0.5) * SIDE;
        let y = f32x16::load_array(simd, PIXEL_Y) + (row as i32 as f32 + 0.5) * SIDE;
        let [a, b, c, d, e, f] = gradient.from_pixels.to_cols_array();
        let (places, inside) = gradient.field.places(x.mul_add(a, y.mul_add(c, e)), x.mul_add(b, y.mul_add(d, f)));
        let [red, green, blue, alpha] = colors_at(ramp, places);
        let dither = f32x16::load_array(simd, DITHER[row % 2 * 2 + column % 2]);
        if self.hides && coverage.is_none() && inside.is_none() {
            tile.0 =
                (byte(red + dither) | byte(green + dither) << 8 | byte(blue + dither) << 16 | 0xff00_0000).to_array();
            return;
        }
        let mut share = alpha * self.strength;
        if let Some(coverage) = coverage {
            share *= coverage;
        }
        if let Some(inside) = inside {
            share = inside.select(share, f32x16::splat(simd, 0.0));
        }
        let alpha = share.mul_add(255.0, 0.5);
        let source = byte(red.mul_add(share, dither).min(alpha))
            | byte(green.mul_add(share, dither).min(alpha)) << 8
            | byte(blue.mul_add(share, dither).min(alpha)) << 16
            | byte(alpha) << 24;
        lay_over(simd, self.mode, source, tile);
    }
}

#[inline(always)]
fn byte<S: Simd>(level: f32x16<S>) -> u32x16<S> {
    level.to_int::<i32x16<S>>().bitcast()
}
