//! A Gaussian blur. Unlike a library's, it can be stopped at any row, and needs one spare picture at most.
//!
//! A narrow blur weighs each level's neighbours. A wide one is three box blurs, whose cost does not grow with it.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::Bitmap;
use super::bitmap::truncated;
use crate::stop::checkpoint;

/// A wider blur would overflow the sums, and no picture is large enough to show the difference.
const MAX_DEVIATION: f64 = 1e6;
/// The widest deviation that [`blur_narrowly`] takes, in pixels.
pub(super) const MAX_NARROW: f64 = 5.0;
/// The most weights that a narrow blur has, from the middle outwards.
const MAX_WEIGHTS: usize = 16;
/// How many levels are weighed at once.
const LANES: usize = 32;
/// The bits of fraction that a level has between the two passes.
const FRACTION: u16 = 7;

impl Bitmap {
    /// `deviation` is in pixels. Past an edge, the edge's pixel repeats.
    pub(super) fn blurred(&self, deviation: f64) -> Self {
        let (mut pixels, width) = (self.pixels.to_vec(), self.width as usize);
        if deviation <= MAX_NARROW {
            blur_narrowly::<4>(bytemuck::cast_slice_mut(&mut pixels), width, deviation, &checkpoint);
        } else {
            let deviation = deviation.min(MAX_DEVIATION);
            dispatch!(crate::math::simd::level(), _simd => blur_widely(&mut pixels, width, deviation));
        }
        Self { pixels: Arc::new(pixels), ..*self }
    }
}

/// How many pixels a narrow blur spreads. Further out, a hard edge would leave less than one level.
pub(super) fn reach(deviation: f64) -> usize {
    ((3.0 * deviation).round() as usize).clamp(1, MAX_WEIGHTS - 1)
}

/// Blurs rows of `width` pixels, each of `CHANNELS` levels.
pub(super) fn blur_narrowly<const CHANNELS: usize>(
    pixels: &mut [[u8; CHANNELS]],
    width: usize,
    deviation: f64,
    before_row: &dyn Fn(),
) {
    let weights = &gaussian(deviation)[..=reach(deviation)];
    dispatch!(crate::math::simd::level(), _simd => convolve(pixels, width, weights, before_row));
}

/// The weight of each pair of pixels, from the middle outwards, out of 65,536. The middle pixel pairs with itself.
fn gaussian(deviation: f64) -> [u16; MAX_WEIGHTS] {
    let mut heights = [0.0; MAX_WEIGHTS];
    let heights = &mut heights[1..=reach(deviation)];
    let fall = libm::exp(-0.5 / (deviation * deviation));
    // From one square to the next is the next odd number.
    let (mut height, mut ratio) = (1.0, fall);
    for next in heights.iter_mut() {
        (height, ratio) = (height * ratio, ratio * fall * fall);
        *next = height;
    }
    let gain = 65_536.0 / (1.0 + 2.0 * heights.iter().sum::<f64>());
    let mut weights = [0; MAX_WEIGHTS];
    weights[1..].iter_mut().zip(heights).for_each(|(weight, height)| *weight = (*height * gain + 0.5) as u16);
    weights[0] = 32_768 - weights.iter().sum::<u16>();
    weights
}

/// Blurs each row across into a ring of the latest rows, and from those blurs down.
#[inline(always)]
fn convolve<const CHANNELS: usize>(
    pixels: &mut [[u8; CHANNELS]],
    width: usize,
    weights: &[u16],
    before_row: &dyn Fn(),
) {
    const RING: usize = 2 * MAX_WEIGHTS;
    let (reach, height, length) = (weights.len() - 1, pixels.len() / width, width * CHANNELS);
    let (levels, blocks, margin) = (pixels.as_flattened_mut(), length.div_ceil(LANES), reach * CHANNELS);
    let mut padded = vec![0; blocks * LANES + 2 * margin];
    let mut rings = vec![[[0; LANES]; RING]; blocks];
    let mut finished = vec![[0; LANES]; blocks];
    for y in 0..height + reach {
        before_row();
        if y < height {
            let row = &levels[y * length..][..length];
            let widen = |level: u8| u16::from(level) << FRACTION;
            padded[margin..].iter_mut().zip(row).for_each(|(wide, &level)| *wide = widen(level));
            for (start, edge) in [(0, 0), (margin + length, length - CHANNELS)] {
                let edge: [u16; CHANNELS] = std::array::from_fn(|channel| widen(row[edge + channel]));
                padded[start..][..margin].as_chunks_mut().0.fill(edge);
            }
            for (block, ring) in rings.iter_mut().enumerate() {
                let (middle, from) = (margin + block * LANES, |start: usize| &padded[start..][..LANES]);
                ring[y % RING] =
                    weigh(weights, |step| [from(middle - step * CHANNELS), from(middle + step * CHANNELS)]);
            }
        }
        if let Some(y) = y.checked_sub(reach) {
            for (out, ring) in finished.iter_mut().zip(&rings) {
                let row = |y: usize| &ring[y.min(height - 1) % RING][..];
                let sums = weigh(weights, |step| [row(y.saturating_sub(step)), row(y + step)]);
                out.iter_mut()
                    .zip(sums)
                    .for_each(|(out, sum)| *out = (sum.wrapping_add(1 << (FRACTION - 1)) >> FRACTION) as u8);
            }
            levels[y * length..][..length].copy_from_slice(&finished.as_flattened()[..length]);
        }
    }
}

/// Sums the `pair` of blocks at each step from the middle, by its weight.
#[inline(always)]
fn weigh<'a>(weights: &[u16], pair: impl Fn(usize) -> [&'a [u16]; 2]) -> [u16; LANES] {
    let mut sums = [0u16; LANES];
    for (step, &weight) in weights.iter().enumerate() {
        let [before, after] = pair(step);
        for ((sum, &before), &after) in sums.iter_mut().zip(before).zip(after) {
            *sum = sum.wrapping_add(((u32::from(before.wrapping_add(after)) * u32::from(weight)) >> 16) as u16);
        }
    }
    sums
}

#[inline(always)]
fn blur_widely(pixels: &mut [u32], width: usize, deviation: f64) {
    /// How many rows are blurred across at once, with their columns as the cells.
    const ROWS: usize = 8;
    let mut spare = vec![0; pixels.len()];
    let (mut columns, mut blurred) = (vec![[0; ROWS]; width], vec![[0; ROWS]; width]);
    for radius in box_radii(deviation as f32) {
        for (from, to) in pixels.chunks(ROWS * width).zip(spare.chunks_mut(ROWS * width)) {
            checkpoint();
            for (y, row) in (0..ROWS).zip(from.chunks_exact(width)) {
                columns.iter_mut().zip(row).for_each(|(column, &pixel)| column[y] = pixel);
            }
            slide(bytemuck::cast_slice(&columns), bytemuck::cast_slice_mut(&mut blurred), [0; 4 * ROWS], radius, || ());
            for (y, row) in (0..ROWS).zip(to.chunks_exact_mut(width)) {
                row.iter_mut().zip(&blurred).for_each(|(pixel, column)| *pixel = column[y]);
            }
        }
        let (from, to) = (bytemuck::cast_slice::<u32, u8>(&spare), bytemuck::cast_slice_mut(pixels));
        slide(from, to, vec![0; 4 * width], radius, checkpoint);
    }
}

/// Kovesi's widths for three boxes that come close to a Gaussian, as odd radii.
fn box_radii(deviation: f32) -> [usize; 3] {
    let variance = deviation * deviation;
    let narrow = ((4.0 * variance + 1.0).sqrt() as usize - 1) | 1;
    let narrow_count = (0.75 * (narrow as f32 + 3.0) - 3.0 * variance / (narrow as f32 + 1.0)).round() as usize;
    std::array::from_fn(|pass| (narrow / 2 + usize::from(pass >= narrow_count)) | 1)
}

/// Averages each cell with `radius` others on either side. A cell is a column or a row: as many levels as `sums` has.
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
            *out = truncated(*sum as i32 as f32 * weight + 0.5) as u8;
            *sum = sum.wrapping_add(entering.into()).wrapping_sub(leaving.into());
        }
    }
}
