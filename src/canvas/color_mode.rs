//! What a sketch's numbers mean as colours.

use super::{Color, ColorSpace};

/// The current colour space, and for each space the numbers that stand for "full".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMode {
    pub space: ColorSpace,
    /// Three channels and alpha, for each space. As in p5, a space remembers its own.
    ranges: [[f64; 4]; 8],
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
        let ranges = self.ranges(self.space);
        let zero = if self.centered[self.space as usize] { [0.0, 0.5, 0.5] } else { [0.0; 3] };
        let fractions = std::array::from_fn(|at| zero[at] + channels[at] / ranges[at]);
        Color::new(self.space, fractions, self.opacity(alpha))
    }

    /// The grey that one number stands for, on the range of lightness, or else of the third channel.
    #[inline(always)]
    pub fn gray(&self, level: f64, alpha: Option<f64>) -> Color {
        let [first, _, third, _] = self.ranges(self.space);
        let (lightness, level) = (level / first, level / third);
        let channels = match self.space {
            ColorSpace::Rgb => [level; 3],
            ColorSpace::Hsb | ColorSpace::Hsl => [0.0, 0.0, level],
            ColorSpace::Hwb => [0.0, level, 1.0 - level],
            ColorSpace::Lab | ColorSpace::Oklab => [lightness, 0.5, 0.5],
            ColorSpace::Lch | ColorSpace::Oklch => [lightness, 0.0, 0.0],
        };
        Color::new(self.space, channels, self.opacity(alpha))
    }

    /// An alpha on the current range, as a fraction.
    #[inline(always)]
    pub fn opacity(&self, alpha: Option<f64>) -> f64 {
        alpha.map_or(1.0, |alpha| alpha / self.ranges(self.space)[3])
    }
}
