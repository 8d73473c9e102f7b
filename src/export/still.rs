//! One frame as a PNG.

use std::io::{Result, Write};
use std::path::Path;

use glam::uvec2;
use png::{DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use super::Settings;
use super::page::{MILLIMETRES_PER_INCH, margin_color};
use crate::canvas::Frame;
use crate::files::write_atomically;

pub fn write_png(frame: &Frame, path: &Path, settings: &Settings) -> Result<()> {
    write_atomically(path, |out| encode_png(frame, out, settings))
}

/// With a page, `frame` is from a canvas that was fitted to it.
fn encode_png(frame: &Frame, out: impl Write, settings: &Settings) -> Result<()> {
    let own = uvec2(frame.width, frame.height);
    let size = settings.page.map_or(own, |page| own.max(page.turned_for(own.as_dvec2()).pixels().into()));
    let mut encoder = rgba_encoder(out, size.x, size.y);
    encoder.set_pixel_dims(settings.page.map(|page| {
        let per_metre = (page.dpi / MILLIMETRES_PER_INCH * 1000.0).round() as u32;
        PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }
    }));
    encoder.add_text_chunk("Seed".to_owned(), settings.seed.to_string())?;
    write_pixels(encoder, &if size == own { frame.to_rgba() } else { centred(frame, size.into()) })
}

/// The pixels of a page with `frame` in its middle.
fn centred(frame: &Frame, page: [u32; 2]) -> Vec<u8> {
    /// A gap of so few pixels comes of rounding. The picture's edge fills it, as a margin would print as a hairline.
    const SLIVER: usize = 2;
    let ([width, height], [own_width, own_height]) =
        (page.map(|side| side as usize), [frame.width, frame.height].map(|side| side as usize));
    let source = |place: usize, side: usize, own_side: usize| {
        let gap = side - own_side;
        let nearest = place.saturating_sub(gap / 2).min(own_side - 1);
        (gap <= SLIVER || nearest + gap / 2 == place).then_some(nearest)
    };
    let (rgba, mut page) = (frame.to_rgba(), vec![margin_color(frame).0; width * height]);
    for (y, row) in page.chunks_mut(width).enumerate() {
        let Some(y) = source(y, height, own_height) else { continue };
        let own_row = &rgba.as_chunks::<4>().0[y * own_width..];
        for (x, pixel) in row.iter_mut().enumerate() {
            *pixel = source(x, width, own_width).map_or(*pixel, |x| own_row[x]);
        }
    }
    page.into_flattened()
}

/// Gives up a little compression for speed, where there are many pictures to write.
pub(super) fn write_png_quickly(out: impl Write, width: u32, height: u32, rgba: &[u8]) -> Result<()> {
    let mut encoder = rgba_encoder(out, width, height);
    encoder.set_deflate_compression(DeflateCompression::Level(2));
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
