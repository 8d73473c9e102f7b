//! Colours, and conversion between the ways of describing them.

mod formulas;

use self::formulas::HueRange;
use super::perceptual::Perceptual;

/// A way of describing a colour with three numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum ColorSpace {
    /// Red, green, blue.
    #[default]
    Rgb,
    /// Hue, saturation, brightness.
    Hsb,
    /// Hue, saturation, lightness.
    Hsl,
    /// Hue, whiteness, blackness.
    Hwb,
    /// Lightness, green to red, blue to yellow.
    Lab,
    /// Lightness, chroma, hue.
    Lch,
    Oklab,
    Oklch,
}

impl ColorSpace {
    /// Which of the three numbers goes round the colour wheel.
    pub fn hue_channel(self) -> Option<usize> {
        match self {
            Self::Hsb | Self::Hsl | Self::Hwb => Some(0),
            Self::Lch | Self::Oklch => Some(2),
            Self::Rgb | Self::Lab | Self::Oklab => None,
        }
    }
}

/// A colour as it was described, so that a grey made in HSB still knows its hue.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color<R = f64> {
    pub(crate) space: ColorSpace,
    /// Each from 0 to 1.
    pub(crate) channels: [R; 3],
    pub(crate) alpha: R,
}

/// Red, green, blue and straight alpha, as they are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba8(pub [u8; 4]);

impl Rgba8 {
    pub const TRANSPARENT: Self = Self([0; 4]);
    pub const BLACK: Self = Self([0, 0, 0, 255]);
    pub const WHITE: Self = Self([255; 4]);

    pub fn alpha(self) -> u8 {
        self.0[3]
    }

    pub fn is_opaque(self) -> bool {
        self.alpha() == 255
    }

    pub fn is_visible(self) -> bool {
        self.alpha() > 0
    }
}

impl Color {
    pub const BLACK: Self = Self::gray(0);
    pub const WHITE: Self = Self::gray(255);

    pub const fn gray(level: u8) -> Self {
        Self::rgb(level, level, level)
    }

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self::rgba(red, green, blue, 255)
    }

    pub const fn rgba(red: u8, green: u8, blue: u8, alpha: u8) -> Self {
        Self {
            space: ColorSpace::Rgb,
            channels: [red as f64 / 255.0, green as f64 / 255.0, blue as f64 / 255.0],
            alpha: alpha as f64 / 255.0,
        }
    }

    /// Reads a CSS colour, such as `tomato`, `#f80` or `hsl(120, 50%, 50%)`.
    pub fn parse(css: &str) -> Option<Self> {
        // What p5 calls `hsb`, the parser calls `hsv`.
        let renamed = css.strip_prefix("hsb").map(|rest| format!("hsv{rest}"));
        let parsed = csscolorparser::parse(renamed.as_deref().unwrap_or(css)).ok()?;
        // The parser works in `f32`: put whole levels such as 99 of 255 back exactly.
        let [red, green, blue, alpha] = parsed.to_array().map(|fraction| {
            let level = f64::from(fraction) * 255.0;
            (level * 1e4).round() / 1e4 / 255.0
        });
        Some(Self::new(ColorSpace::Rgb, [red, green, blue], alpha))
    }

    /// The names that [`Color::parse`] knows.
    pub fn names() -> impl Iterator<Item = &'static str> {
        csscolorparser::NAMED_COLORS.keys().map(|name| name.as_str())
    }

    /// The space that the colour was described in.
    pub fn space(self) -> ColorSpace {
        self.space
    }

    /// The opacity, from 0 to 1.
    pub fn alpha(self) -> f64 {
        self.alpha
    }

    pub fn with_alpha(self, alpha: f64) -> Self {
        Self::new(self.space, self.channels, alpha)
    }

    /// The three numbers that describe the colour in `space`, each from 0 to 1.
    #[inline(always)]
    pub fn channels(&self, space: ColorSpace) -> [f64; 3] {
        // Each by itself, which keeps the usual case in registers.
        let ([first, second, third], own) = (self.channels, self.space);
        let (first, second, third) = if own == space {
            (first, second, third)
        } else {
            Self::converted(own, first, second, third, space).into()
        };
        [first, second, third]
    }

    #[inline(never)]
    fn converted(from: ColorSpace, first: f64, second: f64, third: f64, to: ColorSpace) -> [f64; 3] {
        let own = [first, second, third];
        let range = HueRange::new(from, Perceptual::of(from).map_or(own, |space| space.decode(own)));
        let channels = range.channels(to);
        Perceptual::of(to).map_or(channels, |space| space.encode(channels))
    }

    /// The colour `amount` of the way to `other` through `space`. Hue takes the shorter way round.
    #[inline(always)]
    pub fn lerp(self, other: Self, amount: f64, space: ColorSpace) -> Self {
        self.mix(other, [self.channels(space), other.channels(space)], amount, space)
    }

    #[inline(always)]
    pub fn to_rgba8(self) -> Rgba8 {
        let [red, green, blue] = self.channels(ColorSpace::Rgb);
        let level = |fraction: f64| Self::level(fraction) as u8;
        Rgba8([level(red), level(green), level(blue), level(self.alpha)])
    }

    #[inline(always)]
    pub(super) fn has_nan(self) -> bool {
        (self.channels.iter().sum::<f64>() + self.alpha).is_nan()
    }
}

impl From<Rgba8> for Color {
    fn from(Rgba8([red, green, blue, alpha]): Rgba8) -> Self {
        Self::rgba(red, green, blue, alpha)
    }
}
