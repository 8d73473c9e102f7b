//! A Gaussian blur, as three box blurs. Unlike a library's, it can be stopped at any row, and needs one spare picture.

use std::sync::Arc;

use super::Bitmap;
use crate::stop::checkpoint;

/// A wider blur would overflow the sums, and no picture is large enough to show the difference.
const MAX_DEVIATION: f64 = 1e6;

impl Bitmap {
    /// `deviation` is in pixels. Past an edge, the edge's pixel repeats.
    pub(super) fn blurred(&self, deviation: f64) -> Self {
        let (mut pixels, width) = (self.pixels.to_vec(), self.width as usize);
        let mut spare = vec![0; pixels.len()];
        for radius in box_radii(deviation.min(MAX_DEVIATION) as f32) {
            for (from, to) in pixels.chunks_exact(width).zip(spare.chunks_exact_mut(width)) {
                checkpoint();
                slide(bytemuck::cast_slice(from), bytemuck::cast_slice_mut(to), [0; 4], radius, || ());
            }
            let (from, to) = (bytemuck::cast_slice(&spare), bytemuck::cast_slice_mut(&mut pixels));
            slide(from, to, vec![0; 4 * width], radius, checkpoint);
        }
        Self { pixels: Arc::new(pixels), ..*self }
    }
}

/// Kovesi's widths for three boxes that come close to a Gaussian, as odd radii.
fn box_radii(deviation: f32) -> [usize; 3] {
    let variance = deviation * deviation;
    let narrow = ((4.0 * variance + 1.0).sqrt() as usize - 1) | 1;
    let narrow_count = (0.75 * (narrow as f32 + 3.0) - 3.0 * variance / (narrow as f32 + 1.0)).round() as usize;
    std::array::from_fn(|pass| (narrow / 2 + usize::from(pass >= narrow_count)) | 1)
}

/// Averages each cell with `radius` others on either side. A cell is a pixel or a row: as many levels as `sums` has.
#[inline(always)]
fn slide(from: &[u8], to: &mut [u8], mut sums: impl AsMut<[u32]>, radius: usize, before_cell: impl Fn()) {
    let sums = sums.as_mut();
    let (size, weight) = (sums.len(), 1.0 / (2 * radius + 1) as f32);
    let last = from.len() / size - 1;
    let cell = |index: usize| &from[index.min(last) * size..][..size];
    let within = (1..=radius.min(last)).map(|index| (index, 1));
    for (index, times) in within.chain([(0, radius + 1), (last, radius.saturating_sub(last))]) {
        sums.iter_mut().zip(cell(index)).for_each(|(sum, &level)| *sum += u32::from(level) * times as u32);
    }
    for (index, out) in to.chunks_exact_mut(size).enumerate() {
        before_cell();
        let passing = cell(index + radius + 1).iter().zip(cell(index.saturating_sub(radius)));
        for ((out, sum), (&entering, &leaving)) in out.iter_mut().zip(&mut *sums).zip(passing) {
            *out = (*sum as i32 as f32 * weight + 0.5) as u8;
            *sum = sum.wrapping_add(entering.into()).wrapping_sub(leaving.into());
        }
    }
}
