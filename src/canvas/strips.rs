//! Resizes a large picture a strip at a time, which takes little working space and can be stopped.

use std::sync::Arc;

use super::Bitmap;
use crate::stop::checkpoint;

/// About how many pixels are resized at once.
const STRIP_PIXELS: u32 = 1 << 21;

impl Bitmap {
    /// What [`Bitmap::resize`] gives, to within rounding.
    pub fn resize_in_strips(&self, width: u32, height: u32) -> Self {
        if (width, height) == (self.width, self.height) {
            return self.clone();
        }
        if width.max(self.width) * height.max(self.height) <= STRIP_PIXELS {
            return self.resize(width, height);
        }
        // Of the two orders, this one has the smaller picture in between.
        if width * self.height <= self.width * height {
            self.with_width(width).with_height(height)
        } else {
            self.with_height(height).with_width(width)
        }
    }

    fn with_width(&self, width: u32) -> Self {
        let rows = STRIP_PIXELS / width.max(self.width);
        let mut pixels = Vec::with_capacity(width as usize * self.height as usize);
        for top in (0..self.height).step_by(rows as usize) {
            checkpoint();
            let strip = self.crop(0, top.into(), self.width, rows.min(self.height - top));
            pixels.extend_from_slice(&strip.resize(width, strip.height).pixels);
        }
        Self { width, height: self.height, pixels: Arc::new(pixels) }
    }

    fn with_height(&self, height: u32) -> Self {
        let columns = STRIP_PIXELS / height.max(self.height);
        let mut pixels = vec![0; self.width as usize * height as usize];
        for left in (0..self.width).step_by(columns as usize) {
            checkpoint();
            let strip = self.crop(left.into(), 0, columns.min(self.width - left), self.height);
            let strip = strip.resize(strip.width, height);
            let parts = strip.pixels.chunks_exact(strip.width as usize);
            for (row, part) in pixels.chunks_exact_mut(self.width as usize).zip(parts) {
                row[left as usize..][..part.len()].copy_from_slice(part);
            }
        }
        Self { width: self.width, height, pixels: Arc::new(pixels) }
    }
}
