//! The colour spaces that follow the eye, in which equal steps look equal.

use color::ColorSpaceTag as Tag;

use super::ColorSpace;

/// A space as the `color` crate knows it, with each channel's lowest value and its span.
pub(super) struct Perceptual {
    tag: Tag,
    channels: [(f64, f64); 3],
}

impl Perceptual {
    #[inline]
    pub fn of(space: ColorSpace) -> Option<Self> {
        let (tag, channels) = match space {
            ColorSpace::Lab => (Tag::Lab, [(0.0, 100.0), (-125.0, 250.0), (-125.0, 250.0)]),
            ColorSpace::Lch => (Tag::Lch, [(0.0, 100.0), (0.0, 150.0), (0.0, 360.0)]),
            ColorSpace::Oklab => (Tag::Oklab, [(0.0, 1.0), (-0.4, 0.8), (-0.4, 0.8)]),
            ColorSpace::Oklch => (Tag::Oklch, [(0.0, 1.0), (0.0, 0.4), (0.0, 360.0)]),
            ColorSpace::Rgb | ColorSpace::Hsb | ColorSpace::Hsl | ColorSpace::Hwb => return None,
        };
        Some(Self { tag, channels })
    }

    /// What a screen cannot show is clipped, as a browser's canvas does.
    pub fn decode(&self, fractions: [f64; 3]) -> [f64; 3] {
        let channels = [0, 1, 2].map(|i| (self.channels[i].0 + fractions[i] * self.channels[i].1) as f32);
        self.tag.convert(Tag::Srgb, channels).map(|level| f64::from(level).clamp(0.0, 1.0))
    }

    pub fn encode(&self, rgb: [f64; 3]) -> [f64; 3] {
        let channels = Tag::Srgb.convert(self.tag, rgb.map(|level| level as f32));
        [0, 1, 2].map(|i| (f64::from(channels[i]) - self.channels[i].0) / self.channels[i].1)
    }
}
