//! The grid that a patch is blurred on, and the ways onto it and off it.

use std::sync::Arc;

use fearless_simd::dispatch;
use glam::DVec2;

use crate::canvas::Bitmap;
use crate::math::simd::level;

/// Rows of cells, each with alpha alone or with a premultiplied colour.
pub(super) struct Cells<const CHANNELS: usize> {
    pub width: usize,
    pub levels: Vec<[u8; CHANNELS]>,
}

impl<const CHANNELS: usize> Cells<CHANNELS> {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { width, levels: vec![[0; CHANNELS]; width * height] }
    }

    /// Sets the cells from `left` and `top` on, each to the mean of a square of pixels with this `side`.
    pub fn fill_from(
        &mut self,
        bitmap: Bitmap,
        [left, top]: [usize; 2],
        side: usize,
        levels: impl Fn(u32) -> [u8; CHANNELS],
    ) {
        let (rows, mut sums) = (self.levels.chunks_exact_mut(self.width).skip(top), Vec::new());
        for (row, pixels) in rows.zip(bitmap.pixels.chunks_exact(bitmap.width as usize * side)) {
            let row = row[left..].iter_mut();
            if side == 1 {
                row.zip(pixels).for_each(|(cell, &pixel)| *cell = levels(pixel));
            } else {
                sum_columns(pixels, bitmap.width as usize, &mut sums);
                row.zip(sums.chunks_exact(side)).for_each(|(cell, sums)| *cell = levels(mean(sums)));
            }
        }
    }

    /// The cells with a level above `blank` and a border of one round them, and where that part starts.
    pub fn trimmed(mut self, blank: u8, to_pixel: impl Fn([u8; CHANNELS]) -> u32) -> Option<(Bitmap, DVec2)> {
        let (levels, length) = (self.levels.as_flattened(), self.width * CHANNELS);
        let row_shows = |row: &[u8]| row.iter().fold(0, |most, &level| level.max(most)) > blank;
        let with_border = |first: usize, last: usize, count: usize| first.saturating_sub(1)..(last + 2).min(count);
        let all_rows = || levels.chunks_exact(length);
        let rows = with_border(all_rows().position(row_shows)?, all_rows().rposition(row_shows)?, all_rows().len());

        let mut most = vec![0; length];
        for row in all_rows().take(rows.end).skip(rows.start) {
            most.iter_mut().zip(row).for_each(|(most, &level)| *most = level.max(*most));
        }
        let shows = |&level: &u8| level > blank;
        let (first, last) = (most.iter().position(shows)?, most.iter().rposition(shows)?);
        let columns = with_border(first / CHANNELS, last / CHANNELS, self.width);

        // Rows are short, so they are joined before they are converted.
        for (index, y) in rows.clone().enumerate() {
            let start = y * self.width + columns.start;
            self.levels.copy_within(start..start + columns.len(), index * columns.len());
        }
        let mut pixels = vec![0; rows.len() * columns.len()];
        dispatch!(level(), _simd => {
            for (pixel, &cell) in pixels.iter_mut().zip(&self.levels) {
                *pixel = to_pixel(cell);
            }
        });
        let bitmap = Bitmap { width: columns.len() as u32, height: rows.len() as u32, pixels: Arc::new(pixels) };
        Some((bitmap, DVec2::new(columns.start as f64, rows.start as f64)))
    }
}

/// Replaces `sums` with each channel's sum down each column.
fn sum_columns(pixels: &[u32], width: usize, sums: &mut Vec<[u16; 4]>) {
    sums.clear();
    sums.resize(width, [0; 4]);
    for row in pixels.chunks_exact(width) {
        let levels: &[u8] = bytemuck::cast_slice(row);
        sums.as_flattened_mut().iter_mut().zip(levels).for_each(|(sum, &level)| *sum = sum.wrapping_add(level.into()));
    }
}

/// The mean pixel of a square, from the sums of its columns.
#[inline]
fn mean(columns: &[[u16; 4]]) -> u32 {
    let add = |sums: [i32; 4], column: &[u16; 4]| std::array::from_fn(|at| sums[at].wrapping_add(column[at].into()));
    let share = 1.0 / (columns.len() * columns.len()) as f32;
    u32::from_ne_bytes(columns.iter().fold([0; 4], add).map(|sum| (sum as f32 * share + 0.5) as u8))
}
