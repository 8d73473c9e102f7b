//! What a sketch's numbers mean as colours.

use super::{Color, ColorSpace};

/// The current colour space, and for each space the numbers that stand for "full".
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColorMode {
    pub space: ColorSpace,
    /// Three channels and alpha, for each space. As in p5, a space remembers its own.
    ranges: [[f64; 4]; 3],
}

impl Default for ColorMode {
    fn default() -> Self {
        const WITH_HUE: [f64; 4] = [360.0, 100.0, 100.0, 1.0];
        Self { space: ColorSpace::Rgb, ranges: [[255.0; 4], WITH_HUE, WITH_HUE] }
    }
}

impl ColorMode {
    /// The full values of the three channels of `space`, then of alpha.
    #[inline]
    pub fn ranges(&self, space: ColorSpace) -> [f64; 4] {
        self.ranges[space as usize]
    }

    /// Sets the ranges of the current space.
    pub fn set_ranges(&mut self, ranges: [f64; 4]) {
        self.ranges[self.space as usize] = ranges;
    }

    /// The colour that three numbers stand for. It is opaque unless `alpha` is given.
    #[inline]
    pub fn color(&self, channels: [f64; 3], alpha: Option<f64>) -> Color {
        let ranges = self.ranges(self.space);
        let fractions = [0, 1, 2].map(|i| channels[i] / ranges[i]);
        Color::new(self.space, fractions, self.opacity(alpha))
    }

    /// The grey that one number stands for, on the range of the third channel.
    #[inline]
    pub fn gray(&self, level: f64, alpha: Option<f64>) -> Color {
        let level = level / self.ranges(self.space)[2];
        let channels = match self.space {
            ColorSpace::Rgb => [level; 3],
            ColorSpace::Hsb | ColorSpace::Hsl => [0.0, 0.0, level],
        };
        Color::new(self.space, channels, self.opacity(alpha))
    }

    /// An alpha on the current range, as a fraction.
    #[inline]
    pub fn opacity(&self, alpha: Option<f64>) -> f64 {
        alpha.map_or(1.0, |alpha| alpha / self.ranges(self.space)[3])
    }
}
