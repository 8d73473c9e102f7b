//! The arithmetic of colours. It is written over [`Real`], so that compiled code has the same formulas inline.

use super::{Color, ColorSpace};
use crate::math::Real;
use crate::math::scalar::{ROUNDER, sign};

impl<R: Real> Color<R> {
    /// A colour from fractions, each of which is held between 0 and 1.
    #[inline(always)]
    pub fn new(space: ColorSpace, [first, second, third]: [R; 3], alpha: R) -> Self {
        Self { space, channels: [saturate(first), saturate(second), saturate(third)], alpha: saturate(alpha) }
    }

    /// As [`Color::channels`], where neither space is a perceptual one.
    #[cfg(feature = "jit")]
    pub(crate) fn plain_channels(self, space: ColorSpace) -> [R; 3] {
        if self.space == space { self.channels } else { HueRange::new(self.space, self.channels).channels(space) }
    }

    /// As [`Color::lerp`], given the channels of both colours in `space`.
    #[inline(always)]
    pub(crate) fn mix(self, other: Self, [from, to]: [[R; 3]; 2], amount: R, space: ColorSpace) -> Self {
        let amount = saturate(amount);
        let mix = |from: R, to: R| from + (to - from) * amount;
        let mut channels = [mix(from[0], to[0]), mix(from[1], to[1]), mix(from[2], to[2])];
        if let Some(hue) = space.hue_channel() {
            let start = self.hue_or(from[hue], to[hue]);
            let turn = other.hue_or(to[hue], start) - start;
            let shorter = R::choose(turn.constant(0.5).is_less(turn.abs()), turn - sign(turn), turn);
            channels[hue] = wrap(start + shorter * amount);
        }
        Self::new(space, channels, mix(self.alpha, other.alpha))
    }

    /// A grey that was described in RGB has no hue to contribute.
    #[inline(always)]
    fn hue_or(self, hue: R, otherwise: R) -> R {
        let [red, green, blue] = self.channels;
        match self.space {
            ColorSpace::Rgb => R::choose(red.is_equal(green), R::choose(red.is_equal(blue), otherwise, hue), hue),
            _ => hue,
        }
    }

    /// The whole part of this is the byte that is drawn for a fraction.
    #[inline(always)]
    pub(crate) fn level(fraction: R) -> R {
        fraction * fraction.constant(255.0) + fraction.constant(0.5)
    }

    /// A fraction as a sketch reads it. The 100 that went in must not come out as 100.00000000000001.
    #[inline(always)]
    pub(crate) fn reading(fraction: R, range: R) -> R {
        let (level, rounder) = (fraction * range, range.constant(ROUNDER));
        let nearest = level + rounder - rounder;
        R::choose((level - nearest).abs().is_less(range.constant(1e-11)), nearest, level)
    }
}

/// What every conversion goes through: a hue, and the weakest and strongest of red, green and blue.
pub(super) struct HueRange<R> {
    hue: R,
    low: R,
    high: R,
}

impl<R: Real> HueRange<R> {
    /// For a perceptual space, the channels are red, green and blue.
    #[inline(always)]
    pub fn new(space: ColorSpace, [first, second, third]: [R; 3]) -> Self {
        let number = |number| first.constant(number);
        let one = number(1.0);
        let (hue, low, high) = match space {
            ColorSpace::Hsb => (first, third * (one - second), third),
            ColorSpace::Hsl => {
                let reach = second * least(third, one - third);
                (first, third - reach, third + reach)
            }
            ColorSpace::Hwb => {
                let (sum, gray) = (second + third, ratio(second, second + third));
                let unless_gray = |level| R::choose(one.is_less(sum), gray, R::choose(one.is_equal(sum), gray, level));
                (first, unless_gray(second), unless_gray(one - third))
            }
            _ => {
                let (low, high) = (least(least(first, second), third), most(most(first, second), third));
                let by_strongest = |red, green, blue| {
                    R::choose(high.is_equal(first), red, R::choose(high.is_equal(second), green, blue))
                };
                let lean = ratio(by_strongest(second - third, third - first, first - second), high - low);
                let sixths = lean + by_strongest(number(0.0), number(2.0), number(4.0));
                (wrap(sixths / number(6.0)), low, high)
            }
        };
        Self { hue, low, high }
    }

    /// For a perceptual space, gives red, green and blue.
    #[inline(always)]
    pub fn channels(self, space: ColorSpace) -> [R; 3] {
        let Self { hue, low, high } = self;
        let number = |number| hue.constant(number);
        match space {
            ColorSpace::Hsb => [hue, ratio(high - low, high), high],
            ColorSpace::Hsl => {
                let lightness = (low + high) * number(0.5);
                [hue, ratio(high - lightness, least(lightness, number(1.0) - lightness)), lightness]
            }
            ColorSpace::Hwb => [hue, low, number(1.0) - high],
            _ => [5.0, 3.0, 1.0].map(|offset| {
                let sixths = number(offset) + hue * number(6.0);
                let sixths = R::choose(sixths.is_less(number(6.0)), sixths, sixths - number(6.0));
                let falling = number(4.0) - sixths;
                high - (high - low) * saturate(R::choose(falling.is_less(sixths), falling, sixths))
            }),
        }
    }
}

/// Holds a number between 0 and 1. NaN stays as it is.
#[inline(always)]
fn saturate<R: Real>(number: R) -> R {
    let (zero, one) = (number.constant(0.0), number.constant(1.0));
    let raised = R::choose(number.is_less(zero), zero, number);
    R::choose(one.is_less(raised), one, raised)
}

/// A place on the colour wheel, from 0 to 1.
#[inline(always)]
fn wrap<R: Real>(turns: R) -> R {
    turns - turns.floor()
}

/// The smaller number. This and `most` pass over a NaN.
#[inline(always)]
fn least<R: Real>(a: R, b: R) -> R {
    R::choose(a.is_equal(a), R::choose(b.is_less(a), b, a), b)
}

#[inline(always)]
fn most<R: Real>(a: R, b: R) -> R {
    R::choose(a.is_equal(a), R::choose(a.is_less(b), b, a), b)
}

/// Division in which a grey's missing hue or saturation comes out as 0.
#[inline(always)]
fn ratio<R: Real>(part: R, whole: R) -> R {
    R::choose(whole.is_zero(), whole.constant(0.0), part / whole)
}
