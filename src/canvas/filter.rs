//! p5's whole-picture filters.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::Bitmap;
use super::bitmap::{scale, truncated};
use super::frame::{packed, straight_levels};
use crate::math::simd;
use crate::stop::checkpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Threshold,
    Gray,
    Opaque,
    Invert,
    Posterize,
    Blur,
    Erode,
    Dilate,
}

impl Filter {
    /// The setting that is used when none is given.
    pub fn usual_amount(self) -> f64 {
        if self == Self::Threshold { 0.5 } else { 4.0 }
    }
}

#[inline(always)]
fn luminance([red, green, blue, _]: [u32; 4]) -> f32 {
    0.2126 * red as i32 as f32 + 0.7152 * green as i32 as f32 + 0.0722 * blue as i32 as f32
}

impl Bitmap {
    /// `amount` is the cut-off from 0 to 1, the number of levels, or the blur's standard deviation in pixels.
    pub fn filtered(&self, filter: Filter, amount: f64) -> Self {
        let gray = |level: u32, pixel: [u32; 4]| [level, level, level, pixel[3]];
        match filter {
            Filter::Threshold => {
                let cut = (amount * 255.0).floor() as f32;
                self.map(move |pixel| gray(if luminance(pixel) >= cut { 255 } else { 0 }, pixel))
            }
            Filter::Gray => self.map(|pixel| gray(truncated(luminance(pixel) + 0.5), pixel)),
            Filter::Opaque => self.map(|[r, g, b, _]| [r, g, b, 255]),
            Filter::Invert => self.map(|[r, g, b, a]| [r ^ 255, g ^ 255, b ^ 255, a]),
            Filter::Posterize => {
                let levels = amount.clamp(2.0, 255.0).max(2.0) as u32;
                let steps = (levels - 1) as f32;
                let step = move |level: u32| truncated(((level * levels) >> 8) as i32 as f32 * 255.0 / steps);
                self.map(move |[r, g, b, a]| [step(r), step(g), step(b), a])
            }
            Filter::Blur if amount >= 0.3 => self.blurred(amount),
            Filter::Blur => self.clone(),
            Filter::Erode => dispatch!(simd::level(), _simd => self.spread(-1)),
            Filter::Dilate => dispatch!(simd::level(), _simd => self.spread(1)),
        }
    }

    fn map(&self, change: impl Fn([u32; 4]) -> [u32; 4] + Copy) -> Self {
        let mut pixels = vec![0; self.pixels.len()];
        for (y, out) in pixels.chunks_mut(self.width.max(1) as usize).enumerate() {
            checkpoint();
            dispatch!(simd::level(), _simd => map_row(self.row(y), out, change));
        }
        Self { pixels: Arc::new(pixels), ..*self }
    }

    /// Each pixel becomes the lightest of itself and its four neighbours, or with a `sign` of -1 the darkest.
    #[inline(always)]
    fn spread(&self, sign: i32) -> Self {
        let (width, mut pixels) = (self.width as usize, vec![0; self.pixels.len()]);
        if pixels.is_empty() {
            return self.clone();
        }
        let [mut above, mut own, mut below] = std::array::from_fn(|_| RankedRow::new(width));
        own.read(self.row(0), sign);
        below.read(self.row(0), sign);
        for (y, out) in pixels.chunks_exact_mut(width).enumerate() {
            checkpoint();
            (above, own, below) = (own, below, above);
            below.read(self.row((y + 1).min(self.height as usize - 1)), sign);
            let [down, up, right, left, middle] = [
                below.starting_at(1, width),
                above.starting_at(1, width),
                own.starting_at(2, width),
                own.starting_at(0, width),
                own.starting_at(1, width),
            ];
            for (x, out) in out[..width].iter_mut().enumerate() {
                let at = |(ranks, pixels): (&[i32], &[u32])| (ranks[x], pixels[x]);
                let better = |old: (i32, u32), new: (i32, u32)| if new.0 >= old.0 { new } else { old };
                *out = better(better(better(better(at(down), at(up)), at(right)), at(left)), at(middle)).1;
            }
        }
        Self { pixels: Arc::new(pixels), ..*self }
    }
}

#[inline(always)]
fn map_row(row: &[u32], out: &mut [u32], change: impl Fn([u32; 4]) -> [u32; 4]) {
    for (out, &pixel) in out.iter_mut().zip(row) {
        let [red, green, blue, alpha] = change(straight_levels(pixel));
        *out = scale(packed([red, green, blue, 255]), alpha);
    }
}

/// A row with its end pixels repeated, and how light each pixel is.
struct RankedRow {
    pixels: Vec<u32>,
    ranks: Vec<i32>,
}

impl RankedRow {
    fn new(width: usize) -> Self {
        Self { pixels: vec![0; width + 2], ranks: vec![0; width + 2] }
    }

    #[inline(always)]
    fn read(&mut self, row: &[u32], sign: i32) {
        self.pixels[1..=row.len()].copy_from_slice(row);
        (self.pixels[0], self.pixels[row.len() + 1]) = (row[0], row[row.len() - 1]);
        for (rank, &pixel) in self.ranks.iter_mut().zip(&self.pixels) {
            let [red, green, blue, _] = straight_levels(pixel);
            *rank = sign * (77 * red + 151 * green + 28 * blue) as i32;
        }
    }

    #[inline(always)]
    fn starting_at(&self, start: usize, width: usize) -> (&[i32], &[u32]) {
        (&self.ranks[start..][..width], &self.pixels[start..][..width])
    }
}
