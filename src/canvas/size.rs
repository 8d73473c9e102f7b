//! How large a canvas is, and how large it may be.

use std::fmt;

use super::{Canvas, Frame};

/// The longest side of a canvas, in pixels.
pub const MAX_SIDE: u32 = 16_384;
/// The most pixels in a canvas: about twice an 8K screen.
pub const MAX_PIXELS: u32 = 8192 * 8192;

/// Why a canvas could not be made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CanvasError {
    Empty,
    /// The size asked for, in pixels.
    TooLarge {
        width: f64,
        height: f64,
    },
    BadDensity(f64),
}

impl fmt::Display for CanvasError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("A canvas must be at least 1 wide and 1 high."),
            Self::TooLarge { width, height } => write!(
                f,
                "A canvas of {width} by {height} pixels is too large. Each side can be up to \
                 {MAX_SIDE}, and the whole as large as {side} by {side}.",
                side = MAX_PIXELS.isqrt()
            ),
            Self::BadDensity(density) => {
                write!(f, "The scale must be a number above 0, not {density}.")
            }
        }
    }
}

impl std::error::Error for CanvasError {}

/// A size in sketch units that is known to be within the limits.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub width: u32,
    pub height: u32,
    pub density: f64,
    /// The pixels of a page that the canvas is to fill, whichever way round. They decide the density.
    page: Option<[u32; 2]>,
}

impl Size {
    pub fn new(width: u32, height: u32, density: f64) -> Result<Self, CanvasError> {
        let size = Self { width, height, density: checked_density(density)?, page: None };
        if width == 0 || height == 0 {
            return Err(CanvasError::Empty);
        }
        let [width, height] = size.in_pixels();
        if width.max(height).max(size.width.max(size.height).into()) > MAX_SIDE.into()
            || width * height > MAX_PIXELS.into()
        {
            return Err(CanvasError::TooLarge { width, height });
        }
        Ok(size)
    }

    /// Another width and height, on the same page or else at the same density.
    pub fn resized(self, width: u32, height: u32) -> Result<Self, CanvasError> {
        let Some([across, down]) = self.page else { return Self::new(width, height, self.density) };
        let ratio = |pixels: u32, units: u32| f64::from(pixels) / f64::from(units.max(1));
        let density = ratio(across.min(down), width.min(height)).min(ratio(across.max(down), width.max(height)));
        Ok(Self { page: self.page, ..Self::new(width, height, density)? })
    }

    /// On a page, the density stays the page's.
    pub fn with_density(self, density: f64) -> Result<Self, CanvasError> {
        if self.page.is_some() { Ok(self) } else { Self::new(self.width, self.height, density) }
    }

    /// A page's density can be vast, so a layer gets less if it would far outgrow the page.
    pub fn layer_density(self, width: u32, height: u32) -> f64 {
        let Some([across, down]) = self.page else { return self.density };
        let pixels = (2.0 * f64::from(across) * f64::from(down)).min(f64::from(MAX_PIXELS) * 0.99);
        let by_area = (pixels / (f64::from(width) * f64::from(height))).sqrt();
        self.density.min(by_area.min(f64::from(MAX_SIDE) / f64::from(width.max(height))).max(1.0))
    }

    pub fn blank_frame(self) -> Frame {
        let [width, height] = self.in_pixels();
        Frame::blank(width as u32, height as u32)
    }

    /// Rounds down, so that a rectangle as large as the canvas covers every pixel.
    pub fn in_pixels(self) -> [f64; 2] {
        const ROUNDING_ERROR: f64 = 1e-6;
        [self.width, self.height].map(|side| (f64::from(side) * self.density + ROUNDING_ERROR).floor().max(1.0))
    }
}

impl Canvas {
    /// From now on the canvas, at any size, has the density at which it just fits a page of so many `pixels`.
    pub fn fit_to_page(&mut self, pixels: [u32; 2]) -> Result<(), CanvasError> {
        let size = Size { page: Some(pixels), ..self.size }.resized(self.width(), self.height())?;
        self.replace_pixels(size, size.blank_frame());
        Ok(())
    }
}

fn checked_density(density: f64) -> Result<f64, CanvasError> {
    if density > 0.0 && density.is_finite() { Ok(density) } else { Err(CanvasError::BadDensity(density)) }
}
