//! PNG files, and their four ways of saying what a colour means.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer};
use moxcms::{
    Chromaticity, CicpColorPrimaries, CicpProfile, ColorPrimaries, ColorProfile, ToneReprCurve, TransferCharacteristics,
};
use png::{CodingIndependentCodePoints, ColorType, Decoder, Info, Limits, ScaledFloat, Transformations};

use super::{Photo, Refusal, check_size, profile};

const SIGNATURE_BYTES: usize = 8;
const END_CHUNK: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";
/// Room for a profile and for the widest rows.
const MAX_WORKING_BYTES: usize = 512 << 20;

pub fn read(bytes: &[u8]) -> Result<Photo, Refusal> {
    let mended = with_end_restored(bytes);
    let file = Cursor::new(mended.as_deref().unwrap_or(bytes));
    let mut decoder = Decoder::new_with_limits(file, Limits { bytes: MAX_WORKING_BYTES });
    if mended.is_some() {
        decoder.ignore_checksums(true);
    }
    decoder.set_ignore_text_chunk(true);
    decoder.set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
    let (width, height) = decoder.read_header_info()?.size();
    check_size((width, height))?;
    let mut reader = decoder.read_info()?;
    let mut levels = vec![0; reader.output_buffer_size().ok_or(Refusal::TooLarge)?];
    let image = match reader.next_frame(&mut levels)?.color_type {
        ColorType::GrayscaleAlpha => ImageBuffer::from_raw(width, height, levels).map(DynamicImage::ImageLumaA8),
        _ => ImageBuffer::from_raw(width, height, levels).map(DynamicImage::ImageRgba8),
    };
    let (image, info) = (image.ok_or(Refusal::Damaged)?, reader.info());
    let profile = (info.coding_independent_code_points.and_then(from_code_points))
        .or_else(|| profile::embedded(info.icc_profile.as_ref()?, &image))
        .or_else(|| from_gamma(info));
    let orientation = info.exif_metadata.as_deref().and_then(Orientation::from_exif_chunk);
    Ok((profile::to_srgb(image, profile), orientation.unwrap_or(Orientation::NoTransforms)))
}

/// For a file that stops short of its end chunk, one that ends properly after the pixels that it has.
fn with_end_restored(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut rest = bytes.get(SIGNATURE_BYTES..)?;
    let mut cut_pixels: &[u8] = &[];
    // A chunk is its length, its name, its data and a checksum.
    while let Some((&[a, b, c, d, ref name @ ..], body)) = rest.split_first_chunk::<8>() {
        let length = u32::from_be_bytes([a, b, c, d]) as usize;
        match body.get(length.saturating_add(4)..) {
            Some(_) if name == b"IEND" => return None,
            Some(next) => rest = next,
            None => {
                if name == b"IDAT" {
                    cut_pixels = &body[..length.min(body.len())];
                }
                break;
            }
        }
    }
    let (whole, length) = (&bytes[..bytes.len() - rest.len()], (cut_pixels.len() as u32).to_be_bytes());
    Some(if cut_pixels.is_empty() {
        [whole, END_CHUNK].concat()
    } else {
        [whole, &length, b"IDAT", cut_pixels, &[0; 4], END_CHUNK].concat()
    })
}

fn from_code_points(points: CodingIndependentCodePoints) -> Option<ColorProfile> {
    let color_primaries = CicpColorPrimaries::try_from(points.color_primaries).ok()?;
    ColorPrimaries::try_from(color_primaries).ok()?;
    let curve = match points.transfer_function {
        // Video names its camera's curve, but is made for a screen with this one.
        1 | 6 | 14 | 15 => ToneReprCurve::Parametric(vec![2.4]),
        other => TransferCharacteristics::try_from(other).ok()?.try_into().ok()?,
    };
    let mut profile = profile::with_curve(curve);
    let named = ColorProfile::new_from_cicp(CicpProfile { color_primaries, ..ColorProfile::new_srgb().cicp? });
    (profile.red_colorant, profile.green_colorant) = (named.red_colorant, named.green_colorant);
    profile.blue_colorant = named.blue_colorant;
    Some(profile)
}

/// As in Chromium, chromaticities count only beside a gamma, and alone a gamma near 2.2 means sRGB.
fn from_gamma(info: &Info) -> Option<ColorProfile> {
    let gamma = info.gama_chunk.map(ScaledFloat::into_value).filter(|&gamma| gamma > 0.0 && info.srgb.is_none())?;
    let mut profile = profile::with_curve(ToneReprCurve::Parametric(vec![1.0 / gamma]));
    let Some(given) = info.chrm_chunk else { return ((gamma * 2.2 - 1.0).abs() > 0.05).then_some(profile) };
    let [white, red, green, blue] = [given.white, given.red, given.green, given.blue]
        .map(|(x, y)| Chromaticity { x: x.into_value(), y: y.into_value() });
    profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    let spans_colors = profile.colorant_matrix().determinant().is_some_and(f64::is_normal);
    (white.y > 0.0 && spans_colors).then_some(profile)
}
