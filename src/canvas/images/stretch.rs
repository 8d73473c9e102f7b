//! Moves a picture between two grids of pixels that cover the same canvas.

use std::sync::Arc;

use glam::{DVec2, Vec4};
use rayon::prelude::*;

use crate::canvas::Bitmap;
use crate::stop::checkpoint;

/// A task for one thread has this many rows.
const ROWS_PER_TASK: usize = 16;

/// The size of a grid, and how many of its pixels there are to a sketch unit.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub size: [u32; 2],
    pub density: DVec2,
}

impl Grid {
    pub fn is_finer_than(self, other: Self) -> bool {
        self.size[0] * self.size[1] > other.size[0] * other.size[1]
    }

    /// Makes a picture on this grid. `fill` gets the number of the first of some rows, and their pixels.
    pub fn picture(self, fill: impl Fn(usize, &mut [u32]) + Sync) -> Bitmap {
        let [width, height] = self.size;
        checkpoint();
        let mut pixels = vec![0; width as usize * height as usize];
        let tasks = pixels.par_chunks_mut(ROWS_PER_TASK * width as usize).enumerate();
        tasks.for_each(|(task, rows)| fill(task * ROWS_PER_TASK, rows));
        Bitmap { width, height, pixels: Arc::new(pixels) }
    }

    /// Where each column (`axis` 0) or row (1) of this grid lies on a `coarse` one.
    pub fn taps(self, coarse: Self, axis: usize) -> Vec<Tap> {
        let (step, last) = (coarse.density[axis] / self.density[axis], coarse.size[axis] as usize - 1);
        let tap = |at: u32| {
            let place = ((f64::from(at) + 0.5) * step - 0.5).clamp(0.0, last as f64);
            Tap { cells: [place as usize, last.min(place as usize + 1)], share: (place.fract() * 256.0).round() as u32 }
        };
        (0..self.size[axis]).map(tap).collect()
    }

    /// The first of the `fine` columns or rows that lie under this one, and how much of each does.
    pub fn footprint(self, fine: Self, axis: usize, at: usize) -> (usize, impl Iterator<Item = f32> + Clone) {
        let (step, side) = (fine.density[axis] / self.density[axis], f64::from(fine.size[axis]));
        let start = (at as f64 * step).min(side - step.min(1.0));
        let end = (start + step).min(side);
        let share = move |pixel: usize| (end.min(pixel as f64 + 1.0) - start.max(pixel as f64)) as f32;
        (start as usize, (start as usize..end.ceil() as usize).map(share))
    }
}

/// The two coarse columns or rows that a fine one lies between.
#[derive(Clone, Copy)]
pub(super) struct Tap {
    pub cells: [usize; 2],
    /// Of the second, out of 256.
    pub share: u32,
}

impl Tap {
    pub fn nearest(self) -> usize {
        self.cells[usize::from(self.share >= 128)]
    }
}

#[inline(always)]
pub(super) fn levels(pixel: u32) -> Vec4 {
    Vec4::from_array(pixel.to_le_bytes().map(f32::from))
}

/// The nearest premultiplied pixel.
#[inline(always)]
pub(super) fn pack(levels: Vec4) -> u32 {
    /// Adding this rounds a level, and leaves it in the lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let valid = levels.min(Vec4::splat(levels.w).min(Vec4::splat(255.0))).max(Vec4::ZERO);
    u32::from_le_bytes((valid + ROUNDER).to_array().map(|level| level.to_bits() as u8))
}

/// `share` is that of `to`, out of 256.
#[inline(always)]
fn mix(from: u32, to: u32, share: u32) -> u32 {
    // Nothing can wrap, and saying so lets a row be mixed in SIMD.
    let part = |pair: u32, share: u32| (pair & 0x00ff_00ff).wrapping_mul(share);
    let pair =
        |from, to| part(from, 256u32.wrapping_sub(share)).wrapping_add(part(to, share)).wrapping_add(0x0080_0080);
    pair(from, to) >> 8 & 0x00ff_00ff | pair(from >> 8, to >> 8) & 0xff00_ff00
}

/// `picture`, which is on the grid `from`, as it looks on the grid `to`.
pub(super) fn stretch(picture: &Bitmap, from: Grid, to: Grid) -> Bitmap {
    if from.size == to.size {
        picture.clone()
    } else if from.is_finer_than(to) {
        shrink(picture, from, to)
    } else {
        enlarge(picture, from, to)
    }
}

/// Each pixel is the mean of the area that it covers, as if the picture had been drawn at that size.
fn shrink(picture: &Bitmap, fine: Grid, coarse: Grid) -> Bitmap {
    let weights = |axis: usize, at: usize| {
        let (first, shares) = coarse.footprint(fine, axis, at);
        let total: f32 = shares.clone().sum();
        (first, shares.map(|share| share / total).collect::<Vec<_>>())
    };
    let columns: Vec<_> = (0..coarse.size[0] as usize).map(|x| weights(0, x)).collect();
    coarse.picture(|top, rows| {
        let mut line = vec![Vec4::ZERO; picture.width as usize];
        for (y, row) in (top..).zip(rows.chunks_mut(columns.len())) {
            line.fill(Vec4::ZERO);
            let (first, shares) = weights(1, y);
            for (source, share) in (first..).zip(shares) {
                line.iter_mut().zip(picture.row(source)).for_each(|(sum, &pixel)| *sum += levels(pixel) * share);
            }
            for (pixel, (first, shares)) in row.iter_mut().zip(&columns) {
                *pixel = pack(line[*first..].iter().zip(shares).map(|(&sum, &share)| sum * share).sum());
            }
        }
    })
}

/// Blends between pixels. A lone dot on a plain ground has no outline to smooth, so it stays a sharp square.
fn enlarge(picture: &Bitmap, coarse: Grid, fine: Grid) -> Bitmap {
    let (mut ground, dots) = (picture.clone(), lone_dots(picture));
    let width = picture.width as usize;
    for &[x, y] in &dots {
        Arc::make_mut(&mut ground.pixels)[y * width + x] = picture.row(y - 1)[x];
    }
    let (across, down) = (fine.taps(coarse, 0), fine.taps(coarse, 1));
    let mut enlarged = fine.picture(|top, rows| {
        // Each coarse row is widened once, for all the fine rows beside it.
        let down = &down[top..][..rows.len() / across.len()];
        let (first, last) = (down[0].cells[0], down[down.len() - 1].cells[1]);
        let widen = |y: usize| -> Vec<u32> {
            let row = ground.row(y);
            across.iter().map(|tap| mix(row[tap.cells[0]], row[tap.cells[1]], tap.share)).collect()
        };
        let lines: Vec<_> = (first..=last).map(widen).collect();
        for (row, tap) in rows.chunks_mut(across.len()).zip(down) {
            let [upper, lower] = tap.cells.map(|y| &lines[y - first]);
            for (pixel, (&upper, &lower)) in row.iter_mut().zip(upper.iter().zip(lower)) {
                *pixel = mix(upper, lower, tap.share);
            }
        }
    });
    let pixels = Arc::make_mut(&mut enlarged.pixels);
    for [x, y] in dots {
        let ((left, widths), (top, heights)) = (coarse.footprint(fine, 0, x), coarse.footprint(fine, 1, y));
        for (row, height) in (top..).zip(heights) {
            for (pixel, width) in pixels[row * across.len() + left..].iter_mut().zip(widths.clone()) {
                *pixel = mix(*pixel, picture.row(y)[x], (width * height * 256.0).round() as u32);
            }
        }
    }
    enlarged
}

/// The pixels whose eight neighbours all have one other colour.
fn lone_dots(picture: &Bitmap) -> Vec<[usize; 2]> {
    let mut dots = Vec::new();
    for y in 1..picture.height as usize - 1 {
        for (left, run) in picture.row(y).windows(3).enumerate() {
            let is_plain = |y: usize| picture.row(y)[left..left + 3] == [run[0]; 3];
            if (run[0] == run[2]) & (run[0] != run[1]) && is_plain(y - 1) && is_plain(y + 1) {
                dots.push([left + 1, y]);
            }
        }
    }
    dots
}
