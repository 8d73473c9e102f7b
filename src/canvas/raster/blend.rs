//! The blend modes other than the normal one.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use crate::canvas::Blend;
use crate::canvas::frame::Tile;

/// Combines premultiplied `source` pixels with `tile`. Not inlined, so that it adds nothing to ordinary drawing.
#[cold]
#[inline(never)]
pub(super) fn blend<S: Simd>(simd: S, mode: Blend, source: u32x16<S>, tile: &mut Tile) {
    simd.vectorize(
        #[inline(always)]
        || {
            let below = u32x16::load_array(simd, tile.0);
            let (source_alpha, below_alpha) = (level(source, 24), level(below, 24));
            let mut result = u32x16::splat(simd, 0);
            let alpha = match mode {
                Blend::Add => (source_alpha + below_alpha).min(1.0),
                Blend::Remove => below_alpha - below_alpha * source_alpha,
                _ => source_alpha + below_alpha - below_alpha * source_alpha,
            };
            for shift in [0, 8, 16] {
                let mixed = channel(mode, level(source, shift), source_alpha, level(below, shift), below_alpha);
                result |= byte(mixed.max(0.0).min(alpha)) << shift;
            }
            tile.0 = (result | (byte(alpha) << 24)).to_array();
        },
    );
}

#[inline(always)]
fn level<S: Simd>(pixels: u32x16<S>, shift: u32) -> f32x16<S> {
    ((pixels >> shift) & 0xff).bitcast::<i32x16<S>>().to_float::<f32x16<S>>() * (1.0 / 255.0)
}

#[inline(always)]
fn byte<S: Simd>(level: f32x16<S>) -> u32x16<S> {
    (level * 255.0 + 0.5).to_int::<i32x16<S>>().bitcast()
}

/// One premultiplied channel of the result.
#[inline(always)]
fn channel<S: Simd>(
    mode: Blend,
    source: f32x16<S>,
    source_alpha: f32x16<S>,
    below: f32x16<S>,
    below_alpha: f32x16<S>,
) -> f32x16<S> {
    const TINY: f32 = 1e-6;
    match mode {
        Blend::Add => return source + below,
        Blend::Remove => return below - below * source_alpha,
        _ => {}
    }
    let (s, b) = (source / source_alpha.max(TINY), below / below_alpha.max(TINY));
    let mixed = match mode {
        Blend::Darkest => s.min(b),
        Blend::Lightest => s.max(b),
        Blend::Difference => (s - b).abs(),
        Blend::Exclusion => s + b - s * b * 2.0,
        Blend::Multiply => s * b,
        Blend::Screen => s + b - s * b,
        Blend::Overlay => hard_light(b, s),
        Blend::HardLight => hard_light(s, b),
        Blend::SoftLight => {
            let lifted = b.simd_le(0.25).select(((b * 16.0 - 12.0) * b + 4.0) * b, b.sqrt());
            b + (s * 2.0 - 1.0) * s.simd_le(0.5).select(b - b * b, lifted - b)
        }
        Blend::Dodge => (b / (-s + 1.0).max(TINY)).min(1.0),
        Blend::Burn => -((-b + 1.0) / s.max(TINY)).min(1.0) + 1.0,
        _ => s,
    };
    source - source * below_alpha + below - below * source_alpha + mixed * source_alpha * below_alpha
}

#[inline(always)]
fn hard_light<S: Simd>(s: f32x16<S>, b: f32x16<S>) -> f32x16<S> {
    let screened = s * 2.0 - 1.0;
    s.simd_le(0.5).select(s * b * 2.0, screened + b - screened * b)
}
