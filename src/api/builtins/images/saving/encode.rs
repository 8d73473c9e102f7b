//! A picture as the bytes of a file, with the seed in its metadata.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ImageEncoder, ImageFormat, ImageResult, Rgb, RgbImage, RgbaImage};

use crate::api::{Context, seed_comment};
use crate::value::{Fault, Outcome};

#[derive(Clone, Copy)]
pub enum PixelFormat {
    Png,
    Jpeg,
    WebP,
    Gif,
}

impl PixelFormat {
    pub fn of(name: &str) -> Option<Self> {
        Some(match ImageFormat::from_path(name).ok()? {
            ImageFormat::Png => Self::Png,
            ImageFormat::Jpeg => Self::Jpeg,
            ImageFormat::WebP => Self::WebP,
            ImageFormat::Gif => Self::Gif,
            _ => return None,
        })
    }
}

/// `name` is for the error.
pub fn encode_canvas(cx: &mut Context, format: PixelFormat, name: &str) -> Outcome<Vec<u8>> {
    let bitmap = cx.canvas.bitmap();
    let image = RgbaImage::from_raw(bitmap.width, bitmap.height, bitmap.to_rgba()).unwrap_or_default();
    let mut bytes = Vec::new();
    let encoded = match format {
        PixelFormat::Png => png(&image, cx.first_seed, &mut bytes).map_err(Into::into),
        PixelFormat::Jpeg => with_seed(JpegEncoder::new_with_quality(&mut bytes, 92), cx.first_seed)
            .and_then(|encoder| over_black(&image).write_with_encoder(encoder)),
        PixelFormat::WebP => with_seed(WebPEncoder::new_lossless(&mut bytes), cx.first_seed)
            .and_then(|encoder| image.write_with_encoder(encoder)),
        PixelFormat::Gif => gif(&image, cx.first_seed, &mut bytes),
    };
    encoded.map_err(|error| Fault::new(format!("{name} cannot be saved: {error}.")))?;
    // A stop may have cut the picture short.
    crate::stop::checkpoint();
    Ok(bytes)
}

fn png(image: &RgbaImage, seed: u32, out: &mut Vec<u8>) -> std::io::Result<()> {
    let mut encoder = png::Encoder::new(out, image.width(), image.height());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    encoder.add_text_chunk("Seed".to_owned(), seed.to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image)?;
    Ok(writer.finish()?)
}

/// The encoder takes no comment, so one is put before the byte that ends the file.
fn gif(image: &RgbaImage, seed: u32, out: &mut Vec<u8>) -> ImageResult<()> {
    const COMMENT_EXTENSION: [u8; 2] = [0x21, 0xfe];
    image.write_to(&mut Cursor::new(&mut *out), ImageFormat::Gif)?;
    let (comment, trailer) = (seed_comment(seed), out.pop());
    out.extend(COMMENT_EXTENSION.into_iter().chain([comment.len() as u8]));
    out.extend(comment.bytes().chain([0]).chain(trailer));
    Ok(())
}

/// Adds Exif data with one field, the picture's description.
fn with_seed<E: ImageEncoder>(mut encoder: E, seed: u32) -> ImageResult<E> {
    /// Little-endian, with a directory at byte 8 whose one entry is the tag 0x010e, as ASCII.
    const OPENING: &[u8] = b"II*\0\x08\0\0\0\x01\0\x0e\x01\x02\0";
    const TEXT_AT: u32 = 26;
    const NO_NEXT_DIRECTORY: u32 = 0;
    let text = seed_comment(seed) + "\0";
    let numbers = [text.len() as u32, TEXT_AT, NO_NEXT_DIRECTORY].map(u32::to_le_bytes);
    let exif = [OPENING, numbers.as_flattened(), text.as_bytes()].concat();
    encoder.set_exif_metadata(exif).map_err(image::ImageError::Unsupported)?;
    Ok(encoder)
}

/// A JPEG has no transparency. Browsers save it as it would look on black.
fn over_black(image: &RgbaImage) -> RgbImage {
    RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image[(x, y)].0;
        Rgb([red, green, blue].map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8))
    })
}
