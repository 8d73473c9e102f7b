//! Where each pixel lies along a gradient, from 0 at its start to 1 at its end.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};
use glam::{DAffine2, DMat2, DVec2};

use crate::canvas::GradientShape;

/// Circles touch when the `excess` of [`Field::Cone`] is closer to 0 than this.
const TOUCHING: f64 = 2e-4;

/// A gradient's shape, in coordinates that start at its first point and have its second on the x axis.
///
/// In a radial gradient, the circle at place t has its centre at x = `shift` t, and a radius of `radius` + `growth` t.
/// A pixel takes the greatest t whose circle passes through it and has no negative radius.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Linear,
    Concentric {
        radius: f32,
        growth: f32,
    },
    /// `excess` is `shift`² − `growth`². Below 0 one circle holds the other, and at 0 it touches it from within.
    /// Above 0 they sweep out a cone, beyond which nothing is painted.
    Cone {
        radius: f32,
        growth: f32,
        shift: f32,
        excess: f32,
    },
    Conic,
}

impl Field {
    /// With the transform from its coordinates to the shape's. That has no inverse if the gradient has no length.
    pub fn new(shape: GradientShape) -> (Self, DAffine2) {
        let frame = |origin, axis: DVec2| DAffine2::from_mat2_translation(DMat2::from_cols(axis, axis.perp()), origin);
        match shape {
            GradientShape::Linear { from, to } => (Self::Linear, frame(from, to - from)),
            GradientShape::Conic { center, angle } => (Self::Conic, frame(center, DVec2::from_angle(angle))),
            GradientShape::Radial { centers: [from, to], radii: [first, second] } => {
                let unit = from.distance(to).max((second - first).abs());
                let [radius, growth, shift] = [first, second - first, from.distance(to)].map(|length| length / unit);
                let excess = Some(shift * shift - growth * growth).filter(|excess| excess.abs() > TOUCHING);
                let [radius, growth, shift, excess] = [radius, growth, shift, excess.unwrap_or(0.0)].map(|n| n as f32);
                let field = match shift {
                    0.0 => Self::Concentric { radius, growth },
                    _ => Self::Cone { radius, growth, shift, excess },
                };
                (field, frame(from, (to - from).normalize_or(DVec2::X) * unit))
            }
        }
    }

    /// The place of each point, and which points have one, if not all do.
    #[inline(always)]
    pub fn places<S: Simd>(self, x: f32x16<S>, y: f32x16<S>) -> (f32x16<S>, Option<mask32x16<S>>) {
        match self {
            Self::Linear => (x, None),
            Self::Conic => (turns(x, y), None),
            // The growth is 1 or -1 here.
            Self::Concentric { radius, growth } => ((x.mul_add(x, y * y).sqrt() - radius) * growth, None),
            Self::Cone { radius, growth, shift, excess } => {
                // The place solves excess t² − 2 b t + c = 0.
                let (b, c) = (x.mul_add(shift, radius * growth), x.mul_add(x, y.mul_add(y, -radius * radius)));
                let discriminant = b.mul_add(b, c * -excess);
                let root = discriminant.max(0.0).sqrt();
                if excess < 0.0 {
                    return (root.mul_add(-growth, b) * excess.recip(), None);
                }
                let places = if excess == 0.0 { c / (b + b) } else { (b + root) * excess.recip() };
                let is_inside = discriminant.simd_gt(0.0) & places.mul_add(growth, radius).simd_ge(0.0);
                (is_inside.select(places, f32x16::splat(x.simd, 0.0)), Some(is_inside))
            }
        }
    }
}

/// The direction of each point, in turns clockwise from the x axis.
#[inline(always)]
fn turns<S: Simd>(x: f32x16<S>, y: f32x16<S>) -> f32x16<S> {
    /// Of the odd powers in a polynomial for the arctangent from 0 to 1, which is good to 1e-5 radians.
    const COEFFICIENTS: [f32; 5] = [0.999_866, -0.330_299_5, 0.180_141, -0.085_133, 0.020_835_1];
    let (across, down) = (x.abs(), y.abs());
    let slope = across.min(down) / across.max(down).max(f32::MIN_POSITIVE);
    let (squared, [a, b, c, d, e]) = (slope * slope, COEFFICIENTS);
    let series = squared.mul_add(e, d).mul_add(squared, c).mul_add(squared, b).mul_add(squared, a);
    let eighth = series * (slope * std::f32::consts::TAU.recip());
    let quarter = across.simd_lt(down).select(-eighth + 0.25, eighth);
    let half = x.simd_lt(0.0).select(-quarter + 0.5, quarter);
    y.simd_lt(0.0).select(-half + 1.0, half)
}
