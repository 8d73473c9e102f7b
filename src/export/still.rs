//! One frame as a PNG.

use std::io::{Result, Write};
use std::path::Path;

use png::{DeflateCompression, Encoder, Filter};

use super::Settings;
use crate::canvas::Frame;
use crate::files::write_atomically;

pub fn write_png(frame: &Frame, path: &Path, _: &Settings) -> Result<()> {
    write_atomically(path, |out| write_pixels(rgba_encoder(out, frame.width, frame.height), &frame.to_rgba()))
}

/// Gives up a little compression for speed, where there are many pictures to write.
pub(super) fn write_png_quickly(out: impl Write, width: u32, height: u32, rgba: &[u8]) -> Result<()> {
    let mut encoder = rgba_encoder(out, width, height);
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::Sub);
    write_pixels(encoder, rgba)
}

pub(super) fn rgba_encoder<W: Write>(out: W, width: u32, height: u32) -> Encoder<'static, W> {
    let mut encoder = Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder
}

fn write_pixels(encoder: Encoder<impl Write>, rgba: &[u8]) -> Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}
