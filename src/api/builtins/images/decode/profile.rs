//! Colour profiles. One that is damaged, or is for another kind of picture, is ignored.

use image::{DynamicImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, ToneReprCurve, TransformOptions};

use crate::stop::checkpoint;

/// The RGB profile that ICC data gives to the pixels of `image`.
pub fn embedded(icc: &[u8], image: &DynamicImage) -> Option<ColorProfile> {
    let profile = ColorProfile::new_from_slice(icc).ok()?;
    match profile.color_space {
        DataColorSpace::Rgb => Some(profile),
        DataColorSpace::Gray if !image.color().has_color() => profile.gray_trc.map(with_curve),
        _ => None,
    }
}

/// The primaries of sRGB, with another curve from levels to light.
pub fn with_curve(curve: ToneReprCurve) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    [profile.red_trc, profile.green_trc, profile.blue_trc] = [(); 3].map(|()| Some(curve.clone()));
    profile
}

pub fn to_srgb(image: DynamicImage, profile: Option<ColorProfile>) -> DynamicImage {
    let mut image = image.into_rgba8();
    if let Some(profile) = profile {
        convert(&mut image, &profile);
    }
    image.into()
}

/// Replaces RGBA, or the four inks of a CMYK profile, with sRGB. Gives `None` if the profile is of no use.
pub fn convert(image: &mut RgbaImage, profile: &ColorProfile) -> Option<()> {
    let options = TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() };
    // With 8 bits, the tables inside a transform leave some colours a level out.
    let transform =
        profile.create_transform_16bit(Layout::Rgba, &ColorProfile::new_srgb(), Layout::Rgba, options).ok()?;
    for levels in image.chunks_mut(4 * 4096) {
        checkpoint();
        let source: Vec<u16> = levels.iter().map(|&level| u16::from(level) * 257).collect();
        let mut converted = vec![0; source.len()];
        transform.transform(&source, &mut converted).ok()?;
        levels.iter_mut().zip(converted).for_each(|(level, fine)| *level = ((u32::from(fine) + 128) / 257) as u8);
    }
    Some(())
}
