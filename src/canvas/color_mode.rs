//! What a sketch's numbers mean as colours.

use super::{Color, ColorSpace};
use crate::math::Real;

/// The current colour space, and for each space the numbers that stand for "full".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMode {
    pub space: ColorSpace,
    /// Three channels and alpha, for each space. As in p5, a space remembers its own.
    pub(crate) ranges: [[f64; 4]; 8],
    /// Whether the space's second and third channels run from below 0, as LAB's do until ranges are set.
    centered: [bool; 8],
}

impl Default for ColorMode {
    fn default() -> Self {
        const WITH_HUE: [f64; 4] = [360.0, 100.0, 100.0, 1.0];
        const LAB: [f64; 4] = [100.0, 250.0, 250.0, 1.0];
        const LCH: [f64; 4] = [100.0, 150.0, 360.0, 1.0];
        let ranges = [[255.0; 4], WITH_HUE, WITH_HUE, WITH_HUE, LAB, LCH, LAB, LCH];
        Self { space: ColorSpace::Rgb, ranges, centered: ranges.map(|range| range == LAB) }
    }
}

impl ColorMode {
    /// The full values of the three channels of `space`, then of alpha.
    #[inline(always)]
    pub fn ranges(&self, space: ColorSpace) -> [f64; 4] {
        self.ranges[space as usize]
    }

    /// Sets the ranges of the current space.
    pub fn set_ranges(&mut self, ranges: [f64; 4]) {
        self.ranges[self.space as usize] = ranges;
        self.centered[self.space as usize] = false;
    }

    /// The colour that three numbers stand for. It is opaque unless `alpha` is given.
    #[inline(always)]
    pub fn color(&self, channels: [f64; 3], alpha: Option<f64>) -> Color {
        self.scale().color(channels, alpha)
    }

    /// The grey that one number stands for.
    #[inline(always)]
    pub fn gray(&self, level: f64, alpha: Option<f64>) -> Color {
        self.scale().gray(level, alpha)
    }

    /// An alpha on the current range, as a fraction.
    #[inline(always)]
    pub fn opacity(&self, alpha: Option<f64>) -> f64 {
        self.scale().opacity(alpha)
    }

    #[inline(always)]
    fn scale(&self) -> ColorScale<f64> {
        ColorScale {
            space: self.space,
            ranges: self.ranges(self.space),
            is_centered: self.centered[self.space as usize],
        }
    }
}

/// The part of a [`ColorMode`] that is about its current space.
#[derive(Clone, Copy)]
pub(crate) struct ColorScale<R> {
    pub space: ColorSpace,
    pub ranges: [R; 4],
    pub is_centered: bool,
}

impl<R: Real> ColorScale<R> {
    #[inline(always)]
    pub fn color(self, channels: [R; 3], alpha: Option<R>) -> Color<R> {
        let zero = if self.is_centered { [0.0, 0.5, 0.5] } else { [0.0; 3] };
        let fraction = |at: usize| channels[at].constant(zero[at]) + channels[at] / self.ranges[at];
        Color::new(self.space, [fraction(0), fraction(1), fraction(2)], self.opacity(alpha))
    }

    /// The level is on the range of lightness, or else of the third channel.
    #[inline(always)]
    pub fn gray(self, level: R, alpha: Option<R>) -> Color<R> {
        let (zero, half, one) = (level.constant(0.0), level.constant(0.5), level.constant(1.0));
        let (lightness, level) = (level / self.ranges[0], level / self.ranges[2]);
        let channels = match self.space {
            ColorSpace::Rgb => [level; 3],
            ColorSpace::Hsb | ColorSpace::Hsl => [zero, zero, level],
            ColorSpace::Hwb => [zero, level, one - level],
            ColorSpace::Lab | ColorSpace::Oklab => [lightness, half, half],
            ColorSpace::Lch | ColorSpace::Oklch => [lightness, zero, zero],
        };
        Color::new(self.space, channels, self.opacity(alpha))
    }

    #[inline(always)]
    fn opacity(self, alpha: Option<R>) -> R {
        alpha.map_or(self.ranges[3].constant(1.0), |alpha| alpha / self.ranges[3])
    }
}
