//! Mixing a colour into pixels. This is the only place where that happens.
//!
//! Painting over a premultiplied pixel moves it part of the way to the opaque colour. Erasing and
//! blending are the same move towards another target, and a clip scales the coverage.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u16x32, u32x16};

use crate::canvas::Rgba8;
use crate::canvas::frame::Tile;

/// The weight at which a pixel goes all the way to the target.
const FULL_WEIGHT: f32 = 256.0;

/// A colour, ready to be mixed into a tile at a time.
#[derive(Clone, Copy)]
pub(super) struct Ink<S: Simd> {
    simd: S,
    /// The opaque colour, as two pairs of channels for each pixel.
    target: u16x32<S>,
    /// The weight for a fully covered pixel.
    strength: f32,
    translucent: bool,
}

impl<S: Simd> Ink<S> {
    #[inline(always)]
    pub fn new(simd: S, color: Rgba8) -> Self {
        Self {
            simd,
            target: u32x16::splat(simd, u32::from_le_bytes(color.0) | 0xff00_0000).bitcast(),
            strength: f32::from(color.alpha()) * (FULL_WEIGHT / 255.0),
            translucent: !color.is_opaque(),
        }
    }

    /// Paints each pixel of `tile` by its `coverage`, from 0 to 1.
    #[inline(always)]
    pub fn paint(&self, tile: &mut Tile, coverage: f32x16<S>) {
        let weight: i32x16<S> = (coverage * self.strength + 0.5).to_int();
        let weight: u16x32<S> = (weight | (weight << 16)).bitcast();
        let old: u16x32<S> = u32x16::load_array(self.simd, tile.0).bitcast();

        // The differences wrap round, and the sums wrap back.
        let (low, high) = (old & 0xff, old >> 8);
        let low = (low << 8) + ((self.target & 0xff) - low) * weight + 128;
        let high = (high << 8) + ((self.target >> 8) - high) * weight + 128;
        let mut new = (low >> 8) | (high & 0xff00);
        if self.translucent {
            new = self.at_least_one_step(old, new, weight);
        }
        tile.0 = new.bitcast::<u32x16<S>>().to_array();
    }

    /// Paints every pixel of `tiles` fully.
    #[inline(always)]
    pub fn cover(&self, tiles: &mut [Tile]) {
        for tile in tiles {
            if self.translucent {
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
