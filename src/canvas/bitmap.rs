//! Pixels in rows, as images are drawn from.

use std::sync::{Arc, Weak};

use super::frame::{unpremultiply, unpremultiply_all};

/// A picture. Clones share their pixels.
#[derive(Clone, Debug)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    /// Premultiplied, row by row, with red in the lowest byte.
    pub(super) pixels: Arc<Vec<u32>>,
}

impl Bitmap {
    /// From red, green, blue and straight alpha. Pixels that `rgba` is too short for are transparent.
    pub fn from_rgba(width: u32, height: u32, rgba: &[u8]) -> Self {
        let quads = rgba.as_chunks().0;
        let mut pixels: Vec<u32> = quads.iter().map(|&quad| u32::from_le_bytes(quad)).collect();
        if !are_opaque(&pixels) {
            pixels.iter_mut().for_each(|pixel| *pixel = scale(*pixel | 0xff00_0000, *pixel >> 24));
        }
        pixels.resize(width as usize * height as usize, 0);
        Self { width, height, pixels: Arc::new(pixels) }
    }

    pub fn is_opaque(&self) -> bool {
        are_opaque(&self.pixels)
    }

    /// Points to the same place for all clones, without keeping their pixels.
    pub fn identity(&self) -> Weak<Vec<u32>> {
        Arc::downgrade(&self.pixels)
    }

    /// The memory that the pixels take.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.pixels[..])
    }

    pub(super) fn has_pixels_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pixels, &other.pixels) || self.pixels[..] == other.pixels[..]
    }

    #[inline]
    pub(super) fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width as usize..][..self.width as usize]
    }

    /// The premultiplied rows, to be changed. Clones keep the pixels that they had.
    pub(crate) fn rows_mut(&mut self) -> impl Iterator<Item = &mut [u32]> {
        Arc::make_mut(&mut self.pixels).chunks_mut(self.width.max(1) as usize)
    }

    pub fn to_rgba(&self) -> Vec<u8> {
        let mut rgba = Vec::new();
        self.write_rgba(&mut rgba);
        rgba
    }

    pub(super) fn write_rgba(&self, out: &mut Vec<u8>) {
        out.resize(4 * self.pixels.len(), 0);
        let quads = out.as_chunks_mut().0;
        quads.iter_mut().zip(self.pixels.iter()).for_each(|(quad, pixel)| *quad = pixel.to_le_bytes());
        unpremultiply_all(quads);
    }

    /// Red, green, blue and straight alpha, or transparent outside the picture.
    pub fn pixel(&self, x: i64, y: i64) -> [u8; 4] {
        unpremultiply(self.premultiplied(x, y))
    }

    fn premultiplied(&self, x: i64, y: i64) -> u32 {
        let inside = (0..self.width.into()).contains(&x) && (0..self.height.into()).contains(&y);
        if inside { self.pixels[y as usize * self.width as usize + x as usize] } else { 0 }
    }

    /// The part whose top left is at (`x`, `y`), which may reach outside.
    pub fn crop(&self, x: i64, y: i64, width: u32, height: u32) -> Self {
        let mut pixels = vec![0; width as usize * height as usize];
        let within = |start: i64, length: u32, limit: u32| {
            let [first, end] = [start, start.saturating_add(length.into())].map(|at| at.clamp(0, limit.into()));
            first as usize..end as usize
        };
        let columns = within(x, width, self.width);
        for row in within(y, height, self.height).filter(|_| !columns.is_empty()) {
            let start = (row as i64 - y) as usize * width as usize + (columns.start as i64 - x) as usize;
            pixels[start..][..columns.len()].copy_from_slice(&self.row(row)[columns.clone()]);
        }
        Self { width, height, pixels: Arc::new(pixels) }
    }

    /// Another size, averaging neighbours.
    pub fn resize(&self, width: u32, height: u32) -> Self {
        if (width, height) == (self.width, self.height) {
            return self.clone();
        }
        self.process(|image| image::imageops::resize(&image, width, height, image::imageops::FilterType::Triangle))
    }

    /// Runs an operation of the `image` crate on the premultiplied pixels, so that edges get no dark fringe.
    pub(super) fn process(&self, operation: impl FnOnce(image::RgbaImage) -> image::RgbaImage) -> Self {
        let bytes = self.pixels.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
        let image = operation(image::RgbaImage::from_raw(self.width, self.height, bytes).unwrap_or_default());
        let valid =
            |&image::Rgba([r, g, b, a]): &image::Rgba<u8>| u32::from_le_bytes([r.min(a), g.min(a), b.min(a), a]);
        Self { width: image.width(), height: image.height(), pixels: Arc::new(image.pixels().map(valid).collect()) }
    }

    /// As transparent as `mask`, which is stretched to fit.
    pub fn masked(&self, mask: &Self) -> Self {
        self.zip(&mask.resize(self.width, self.height), |pixel, mask| scale(pixel, mask >> 24))
    }

    fn zip(&self, other: &Self, combine: impl Fn(u32, u32) -> u32) -> Self {
        let pixels = self.pixels.iter().zip(other.pixels.iter()).map(|(&own, &other)| combine(own, other)).collect();
        Self { pixels: Arc::new(pixels), ..*self }
    }
}

/// Each of a pixel's four channels times `level` / 255, rounded.
#[inline(always)]
pub(super) fn scale(pixel: u32, level: u32) -> u32 {
    let pair = |pair: u32| {
        let product = (pair & 0x00ff_00ff) * level + 0x0080_0080;
        (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

/// `level as u32`, for a level from 0 to a few million. Unlike the cast, which saturates, it vectorises.
#[inline(always)]
pub(super) fn truncated(level: f32) -> u32 {
    /// From here on, an `f32` holds whole numbers only, in its lowest bits.
    const WHOLE: f32 = 8_388_608.0;
    let nearest = level + WHOLE;
    nearest.to_bits().wrapping_sub(WHOLE.to_bits()).wrapping_sub((nearest - WHOLE > level).into())
}

fn are_opaque(pixels: &[u32]) -> bool {
    pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255
}
