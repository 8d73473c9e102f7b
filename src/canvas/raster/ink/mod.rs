//! Mixing colours into pixels.
//!
//! Painting over a premultiplied pixel moves it part of the way to the opaque colour.

mod field;
pub(super) mod gradient;
mod ramp;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u16x32, u32x16};

use super::blend::blend;
use crate::canvas::frame::Tile;
use crate::canvas::{Blend, Rgba8};

/// The weight at which a pixel goes all the way to the target.
const FULL_WEIGHT: f32 = 256.0;

/// What marks are painted with. The painters are compiled for each, so that gradients cost plain shapes nothing.
pub(super) trait Brush<S: Simd>: Copy {
    /// For a mark of this colour.
    fn ink(self, simd: S, color: Rgba8, mode: Blend) -> impl Paint<S>;
}

/// Ink that may differ from place to place. A place is a tile's column and row in the whole picture.
pub(super) trait Paint<S: Simd> {
    /// Paints each pixel of `tile` by its `coverage`, from 0 to 1.
    fn paint_at(&self, tile: &mut Tile, at: [usize; 2], coverage: f32x16<S>);

    /// Paints every pixel of `tiles` fully. They lie in one row.
    fn cover_from(&self, tiles: &mut [Tile], first: [usize; 2]);
}

/// Paints marks in their own colours.
#[derive(Clone, Copy)]
pub(super) struct PlainBrush;

impl<S: Simd> Brush<S> for PlainBrush {
    #[inline(always)]
    fn ink(self, simd: S, color: Rgba8, mode: Blend) -> impl Paint<S> {
        Ink::new(simd, color, mode)
    }
}

impl<S: Simd> Paint<S> for Ink<S> {
    #[inline(always)]
    fn paint_at(&self, tile: &mut Tile, _: [usize; 2], coverage: f32x16<S>) {
        self.paint(tile, coverage);
    }

    #[inline(always)]
    fn cover_from(&self, tiles: &mut [Tile], _: [usize; 2]) {
        self.cover(tiles);
    }
}

/// A colour, ready to be mixed into a tile at a time.
#[derive(Clone, Copy)]
pub(super) struct Ink<S: Simd> {
    simd: S,
    /// The opaque colour, as two pairs of channels for each pixel.
    target: u16x32<S>,
    /// How far a fully covered pixel moves, up to [`FULL_WEIGHT`].
    strength: f32,
    opaque: bool,
    /// Whether the colour is so weak that its effect can round to nothing.
    faint: bool,
    mode: Blend,
}

impl<S: Simd> Ink<S> {
    #[inline(always)]
    pub fn new(simd: S, color: Rgba8, mode: Blend) -> Self {
        Self {
            mode,
            simd,
            target: u32x16::splat(simd, u32::from_le_bytes(color.0) | 0xff00_0000).bitcast(),
            strength: f32::from(color.alpha()) * (FULL_WEIGHT / 255.0),
            opaque: color.is_opaque(),
            faint: color.alpha() <= 128,
        }
    }

    /// Paints each pixel of `tile` by its `coverage`, from 0 to 1.
    #[inline(always)]
    pub fn paint(&self, tile: &mut Tile, coverage: f32x16<S>) {
        let weight = scaled_weights(coverage, self.strength);
        if self.mode != Blend::Normal {
            let source = mix(u32x16::splat(self.simd, 0), self.target.bitcast(), weight);
            return blend(self.simd, self.mode, source, tile);
        }
        let old = u32x16::load_array(self.simd, tile.0);
        let (old, mut new): (u16x32<S>, u16x32<S>) = (old.bitcast(), mix(old, self.target.bitcast(), weight).bitcast());
        if self.faint {
            new = self.at_least_one_step(old, new, weight);
        }
        tile.0 = new.bitcast::<u32x16<S>>().to_array();
    }

    /// Paints every pixel of `tiles` fully.
    #[inline(always)]
    pub fn cover(&self, tiles: &mut [Tile]) {
        for tile in tiles {
            if !self.opaque || self.mode != Blend::Normal {
                self.paint(tile, f32x16::splat(self.simd, 1.0));
            } else {
                tile.0 = self.target.bitcast::<u32x16<S>>().to_array();
            }
        }
    }

    /// Close to the target, a faint colour's effect rounds to nothing, and trails under a veil
    /// would stop fading. So each painted channel moves by one level at least.
    #[inline(always)]
    fn at_least_one_step(&self, old: u16x32<S>, new: u16x32<S>, weight: u16x32<S>) -> u16x32<S> {
        let step: u8x64<S> = (weight.min(1) * 0x0101).bitcast();
        let old: u8x64<S> = old.bitcast();
        let target: u8x64<S> = self.target.bitcast();
        let stepped = target.max(old.saturating_sub(step)).min(old.saturating_add(step));
        let new: u8x64<S> = new.bitcast();
        new.max(stepped.min(target)).min(stepped.max(target)).bitcast()
    }
}

/// Coverage from sixteen bytes, where pixel `i` of the tile takes byte `order[i]`.
#[inline(always)]
pub(super) fn byte_coverage<S: Simd>(simd: S, bytes: [u8; 16], order: [u32; 16]) -> f32x16<S> {
    let everywhere = u8x64::block_splat(fearless_simd::u8x16::load_array(simd, bytes));
    let order: u8x64<S> = u32x16::load_array(simd, order).bitcast();
    let levels: i32x16<S> = everywhere.swizzle_dyn_within_blocks(order).bitcast();
    (levels & 0xff).to_float::<f32x16<S>>() * (1.0 / 255.0)
}

/// Shares from 0 to 1, as [`mix`] takes them.
#[inline(always)]
pub(super) fn weights<S: Simd>(shares: f32x16<S>) -> u16x32<S> {
    scaled_weights(shares, FULL_WEIGHT)
}

#[inline(always)]
fn scaled_weights<S: Simd>(shares: f32x16<S>, full: f32) -> u16x32<S> {
    let weight: i32x16<S> = shares.mul_add(full, 0.5).to_int();
    (weight | (weight << 16)).bitcast()
}

/// Each pixel of `from`, moved towards that of `to`.
#[inline(always)]
pub(super) fn mix<S: Simd>(from: u32x16<S>, to: u32x16<S>, weight: u16x32<S>) -> u32x16<S> {
    let (from, to): (u16x32<S>, u16x32<S>) = (from.bitcast(), to.bitcast());
    // The differences wrap round, and the sums wrap back.
    let (low, high) = (from & 0xff, from >> 8);
    let low = (low << 8) + ((to & 0xff) - low) * weight + 128;
    let high = (high << 8) + ((to >> 8) - high) * weight + 128;
    ((low >> 8) | (high & 0xff00)).bitcast()
}

/// Channel times channel, over 255.
#[inline(always)]
pub(super) fn multiply<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
    let (a, b): (u16x32<S>, u16x32<S>) = (a.bitcast(), b.bitcast());
    let (low, high) = ((a & 0xff) * (b & 0xff) + 128, (a >> 8) * (b >> 8) + 128);
    (((low + (low >> 8)) >> 8) | ((high + (high >> 8)) & 0xff00)).bitcast()
}

/// Puts premultiplied pixels on a tile.
#[inline(always)]
pub(super) fn lay_over<S: Simd>(simd: S, mode: Blend, source: u32x16<S>, tile: &mut Tile) {
    if mode != Blend::Normal {
        return blend(simd, mode, source, tile);
    }
    let showing = ((source >> 24) ^ 0xff) * 0x0101_0101;
    tile.0 = (source + multiply(u32x16::load_array(simd, tile.0), showing)).to_array();
}

/// Takes back what was painted outside a clip: `before` is how the tiles were, and `mask` the clip's alpha.
#[inline(always)]
pub(super) fn apply_clip<S: Simd>(simd: S, tiles: &mut [Tile], before: &[Tile], mask: &[Tile]) {
    for ((tile, before), mask) in tiles.iter_mut().zip(before).zip(mask) {
        let alpha = u32x16::load_array(simd, mask.0) >> 24;
        let weight = ((alpha + (alpha >> 7)) * 0x1_0001).bitcast();
        tile.0 = mix(u32x16::load_array(simd, before.0), u32x16::load_array(simd, tile.0), weight).to_array();
    }
}
