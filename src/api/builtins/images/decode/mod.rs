//! Turns an image file into sRGB pixels, as a browser does.

mod gif;
mod jpeg;
mod png;
mod profile;

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

pub use self::gif::{Gif, Playhead};
use crate::canvas::{Bitmap, MAX_PIXELS, MAX_SIDE};
use crate::value::Heap;

/// Why a file gives no picture. It is worded to follow "cannot be read: ".
#[derive(Debug)]
pub enum Refusal {
    Damaged,
    TooLarge,
    TooManyFrames,
    NoMemory,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Damaged => f.write_str("it is not a whole PNG, JPEG, GIF or WebP picture"),
            Self::TooLarge => write!(f, "an image can have {MAX_SIDE} pixels a side, and {MAX_PIXELS} in all"),
            Self::TooManyFrames => write!(f, "a GIF can have {} frames", self::gif::MAX_FRAMES),
            Self::NoMemory => f.write_str("there is not enough memory for a picture of its size"),
        }
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(_: E) -> Self {
        Self::Damaged
    }
}

pub enum Decoded {
    Still(Bitmap),
    Gif(Gif),
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, Refusal> {
    let (mut image, orientation) = match image::guess_format(bytes)? {
        ImageFormat::Gif => return Gif::read(bytes).map(Decoded::Gif),
        ImageFormat::Png => self::png::read(bytes)?,
        ImageFormat::Jpeg => jpeg::read(bytes)?,
        ImageFormat::WebP => read_with(WebPDecoder::new(Cursor::new(bytes))?)?,
        _ => return Err(Refusal::Damaged),
    };
    image.apply_orientation(orientation);
    let image = image.into_rgba8();
    Ok(Decoded::Still(Bitmap::from_rgba(image.width(), image.height(), &image)))
}

/// A picture in sRGB, and the turn that puts it the right way up.
type Photo = (DynamicImage, Orientation);

fn read_with(mut decoder: impl ImageDecoder) -> Result<Photo, Refusal> {
    check_size(decoder.dimensions())?;
    let (orientation, icc) = (decoder.orientation()?, decoder.icc_profile()?);
    let image = DynamicImage::from_decoder(decoder)?;
    let profile = icc.and_then(|icc| profile::embedded(&icc, &image));
    Ok((profile::to_srgb(image, profile), orientation))
}

pub fn check_size((width, height): (u32, u32)) -> Result<(), Refusal> {
    /// How many copies of a picture there can be on its way to a canvas.
    const COPIES: usize = 3;
    if width.max(height) > MAX_SIDE || width * height > MAX_PIXELS {
        return Err(Refusal::TooLarge);
    }
    Heap::check_room(COPIES, 4 * width as usize * height as usize).map_err(|_| Refusal::NoMemory)
}
