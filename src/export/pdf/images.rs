//! Images, each stored once for each tint, since PDF cannot tint.

use std::sync::Weak;

use glam::{DAffine2, uvec2};
use krilla::geom::Size;
use krilla::image::{BitsPerComponent, CustomImage, Image, ImageColorspace};
use krilla::paint::FillRule;
use krilla::surface::Surface;
use rustc_hash::FxHashMap;
use vello_common::kurbo::Rect;

use super::convert;
use crate::canvas::display_list::Placement;
use crate::canvas::{Bitmap, Rgba8};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageKey {
    /// Of the pixels.
    address: usize,
    tint: [u8; 3],
    smooth: bool,
}

impl ImageKey {
    pub fn of(placement: &Placement, Rgba8([red, green, blue, _]): Rgba8) -> Self {
        Self {
            address: placement.bitmap.identity().as_ptr().addr(),
            tint: [red, green, blue],
            smooth: placement.smooth,
        }
    }
}

/// With each image is a hold that keeps its address from being used again.
#[derive(Default)]
pub struct Images(FxHashMap<ImageKey, (Option<Image>, Weak<Vec<u32>>)>);

impl Images {
    pub fn draw(&mut self, surface: &mut Surface, placement: &Placement, tint: Rgba8) {
        let Placement { bitmap, source: [from, to], target: [start, end], .. } = placement;
        let key = ImageKey::of(placement, tint);
        let (image, _) = self.0.entry(key).or_insert_with(|| (embed(bitmap, key.tint, key.smooth), bitmap.identity()));
        let (scale, whole) = ((end - start) / (to - from), uvec2(bitmap.width, bitmap.height).as_dvec2());
        let crop = convert::rect(Rect::new(start.x, start.y, end.x, end.y)).filter(|_| to - from != whole);
        crop.iter().for_each(|crop| surface.push_clip_path(crop, &FillRule::NonZero));
        surface.push_opacity(convert::opacity(tint));
        surface.push_transform(&convert::transform(&DAffine2::from_scale_angle_translation(
            scale,
            0.0,
            start - from * scale,
        )));
        if let Some((image, size)) = image.clone().zip(Size::from_wh(whole.x as f32, whole.y as f32)) {
            surface.draw_image(image, size);
        }
        (0..2 + usize::from(crop.is_some())).for_each(|_| surface.pop());
    }
}

pub fn embed(bitmap: &Bitmap, tint: [u8; 3], smooth: bool) -> Option<Image> {
    let rgba = bitmap.to_rgba();
    let (pixels, width) = (rgba.as_chunks::<4>().0, bitmap.width as usize);
    let mut colors = Vec::with_capacity(3 * pixels.len());
    for (index, own) in pixels.iter().enumerate() {
        // Viewers smooth colour apart from alpha, so transparent black would give its neighbours a dark fringe.
        let near = [index, index + 1, index.wrapping_sub(1), index + width, index.wrapping_sub(width)];
        let pixel = near.iter().filter_map(|&at| pixels.get(at)).find(|pixel| pixel[3] > 0).unwrap_or(own);
        colors.extend([0, 1, 2].map(|at| ((u32::from(pixel[at]) * u32::from(tint[at]) + 127) / 255) as u8));
    }
    let alphas = pixels.iter().any(|pixel| pixel[3] < 255).then(|| pixels.iter().map(|pixel| pixel[3]).collect());
    Image::from_custom(Channels { size: (bitmap.width, bitmap.height), colors, alphas }, smooth).ok()
}

#[derive(Clone, Hash)]
struct Channels {
    size: (u32, u32),
    colors: Vec<u8>,
    alphas: Option<Vec<u8>>,
}

impl CustomImage for Channels {
    fn color_channel(&self) -> &[u8] {
        &self.colors
    }

    fn alpha_channel(&self) -> Option<&[u8]> {
        self.alphas.as_deref()
    }

    fn bits_per_component(&self) -> BitsPerComponent {
        BitsPerComponent::Eight
    }

    fn size(&self) -> (u32, u32) {
        self.size
    }

    fn icc_profile(&self) -> Option<&[u8]> {
        None
    }

    fn color_space(&self) -> ImageColorspace {
        ImageColorspace::Rgb
    }
}
