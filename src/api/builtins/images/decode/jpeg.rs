//! JPEG files, including those made for print.

use std::io::Cursor;

use image::codecs::jpeg::JpegDecoder;
use image::{DynamicImage, ImageDecoder};
use moxcms::{ColorProfile, DataColorSpace};

use super::{Photo, Refusal, profile, read_with};

pub fn read(bytes: &[u8]) -> Result<Photo, Refusal> {
    let mut decoder = JpegDecoder::new(Cursor::new(bytes))?;
    let icc = if channel_count(bytes) == Some(4) { decoder.icc_profile()? } else { None };
    let press = icc.and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
    let (image, orientation) = read_with(decoder)?;
    let Some(press) = press.filter(|press| press.color_space == DataColorSpace::Cmyk) else {
        return Ok((image, orientation));
    };
    // As in Chromium, the black ink has been mixed into the other three before the profile sees them.
    let mut inks = image.to_rgba8();
    inks.iter_mut().for_each(|level| *level = !*level);
    let printed = profile::convert(&mut inks, &press).map(|()| {
        inks.pixels_mut().for_each(|pixel| pixel[3] = 255);
        DynamicImage::from(inks)
    });
    Ok((printed.unwrap_or(image), orientation))
}

/// From the frame header. The `image` crate reports CMYK as RGB.
fn channel_count(bytes: &[u8]) -> Option<u8> {
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xff, 0xc0..=0xc2, ..] => return rest.get(9).copied(),
            [0xff, 0xff, ..] => &rest[1..],
            [0xff, _, high, low, ..] => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
            _ => return None,
        };
    }
}
