//! The canvas's picture, at the size that it is shown at.

use crate::canvas::Frame;

#[derive(Default)]
pub(super) struct Picture {
    /// `0x00RRGGBB`, row by row.
    pixels: Vec<u32>,
    width: usize,
    spare: Vec<u32>,
}

impl Picture {
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    pub fn set(&mut self, frame: &Frame, size: [usize; 2]) {
        frame.write_0rgb(&mut self.pixels);
        self.width = frame.width as usize;
        let mut height = frame.height as usize;
        if [self.width, height] == size {
            return;
        }
        // Halving first lets every pixel count, so that thin lines do not vanish.
        while self.width > 2 * size[0] || height > 2 * size[1] {
            height = (height / 2).max(size[1]);
            self.stretch([(self.width / 2).max(size[0]), height]);
        }
        self.stretch(size);
    }

    /// Bilinear.
    fn stretch(&mut self, [width, height]: [usize; 2]) {
        let mut stretched = std::mem::take(&mut self.spare);
        stretched.clear();
        let columns: Vec<_> = neighbours(self.width, width).collect();
        let mut between = Vec::new();
        for (above, below, part) in neighbours(self.pixels.len() / self.width, height) {
            between.clear();
            between.extend(self.row(above).iter().zip(self.row(below)).map(|(&a, &b)| mix(a, b, part)));
            stretched.extend(columns.iter().map(|&(left, right, part)| mix(between[left], between[right], part)));
        }
        (self.spare, self.width) = (std::mem::replace(&mut self.pixels, stretched), width);
    }
}

/// For each of `to` pixels, the two of `from` that it lies between, and how near it is to the second, out of 256.
fn neighbours(from: usize, to: usize) -> impl Iterator<Item = (usize, usize, u32)> {
    (0..to).map(move |index| {
        let at = ((index as f64 + 0.5) * from as f64 / to as f64 - 0.5).max(0.0);
        (at as usize, (at as usize + 1).min(from - 1), (at.fract() * 256.0) as u32)
    })
}

fn mix(a: u32, b: u32, part: u32) -> u32 {
    let channels =
        |mask: u32| ((a & mask).wrapping_mul(256 - part).wrapping_add((b & mask).wrapping_mul(part)) >> 8) & mask;
    channels(0xff_00_ff) | channels(0x00_ff_00)
}
