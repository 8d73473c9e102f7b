//! Shapes that overlap themselves. Adding up areas counts an overlap twice, so their edges would be too heavy.
//!
//! For these we also count the winding at sixteen points in each pixel, and believe the points where they disagree.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i16x16, i32x16};
use glam::DVec2;
use vello_common::kurbo::PathEl;

use super::Side;
use crate::canvas::frame::{BAND_HEIGHT, TILE_SIDE};
use crate::canvas::raster::confine::subpaths;

const SAMPLES: usize = 16;
/// Each sample has a row and a column of the pixel to itself.
const SAMPLE_X: [f32; SAMPLES] = spread(5);
const SAMPLE_Y: [f32; SAMPLES] = spread(1);
/// How far samples can be from an exact area, along a single edge.
const SAMPLING_ERROR: f32 = 0.1;

const fn spread(step: usize) -> [f32; SAMPLES] {
    let mut places = [0.0; SAMPLES];
    let mut sample = 0;
    while sample < SAMPLES {
        places[sample] = ((sample * step % SAMPLES) as f32 + 0.5) / SAMPLES as f32;
        sample += 1;
    }
    places
}

/// Whether a line of these pieces keeps going one way: across, down, or at most once round its middle.
pub fn never_returns(pieces: impl Iterator<Item = [DVec2; 2]> + Clone) -> bool {
    let keeps_sign = |measure: &dyn Fn([DVec2; 2]) -> f64| {
        pieces.clone().all(|piece| measure(piece) >= 0.0) || pieces.clone().all(|piece| measure(piece) <= 0.0)
    };
    if keeps_sign(&|[from, to]| to.x - from.x) || keeps_sign(&|[from, to]| to.y - from.y) {
        return true;
    }
    let middle = pieces.clone().map(|[from, _]| from).sum::<DVec2>() / pieces.clone().count() as f64;
    let half_turns = pieces.clone().filter(|[from, to]| (from.y < middle.y) != (to.y < middle.y)).count();
    half_turns <= 2 && keeps_sign(&|[from, to]| (from - middle).perp_dot(to - middle))
}

/// Whether `path` is a strip, a fan or the like: small polygons, of which two in a row share a corner.
pub(super) fn is_mesh(path: &[PathEl]) -> bool {
    const MOST_ELEMENTS: usize = 5;
    subpaths(path).zip(subpaths(path).skip(1)).any(|(one, next)| {
        let is_shared = |corner| next.iter().any(|element| element.end_point() == Some(corner));
        one.len().max(next.len()) <= MOST_ELEMENTS && one.iter().filter_map(PathEl::end_point).any(is_shared)
    })
}

/// The winding at each sample of a pixel, or how it differs from that of the pixel to its left.
pub type Windings = [i16; SAMPLES];

/// The changes of winding in one band. It is all zero between polygons.
pub struct Samples<'a> {
    changes: &'a mut [Windings],
    /// Pixels across, with two more tiles for the changes beyond them.
    stride: usize,
    /// So far along each row of pixels in the row of tiles being read.
    windings: [Windings; TILE_SIDE],
}

impl<'a> Samples<'a> {
    /// For a polygon that is `columns` tiles wide.
    pub fn new(changes: &'a mut Vec<Windings>, columns: usize) -> Self {
        let stride = (columns + 2) * TILE_SIDE;
        changes.resize(changes.len().max(stride * BAND_HEIGHT), Windings::default());
        Self { changes, stride, windings: Default::default() }
    }

    /// Adds the changes that `side` makes. `origin` is the top left of the samples in the picture.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, simd: S, side: &Side, origin: [f32; 2]) {
        let (x, top, bottom) = (side.top.x - origin[0], side.top.y - origin[1], side.bottom - origin[1]);
        let (sample_x, sample_y) = (f32x16::load_array(simd, SAMPLE_X), f32x16::load_array(simd, SAMPLE_Y));
        let (winding, width) = (side.winding as i32, (self.stride - 2 * TILE_SIDE) as f32);
        for row in top as usize..((bottom + 1.0) as usize).min(BAND_HEIGHT) {
            let ys = sample_y + row as f32;
            let crossed = ys.simd_ge(top) & ys.simd_lt(bottom);
            let steps = crossed.select(i32x16::splat(simd, winding), i32x16::splat(simd, 0)).to_array();
            // The first pixel whose sample is to the right of the side.
            let xs = (ys.max(top).min(bottom) - top).mul_add(side.slope, x + 1.0) - sample_x;
            let columns = xs.max(0.0).min(width).to_int::<i32x16<S>>().to_array();
            let changes = &mut self.changes[row * self.stride..][..self.stride];
            for sample in 0..SAMPLES {
                let change = &mut changes[columns[sample] as usize][sample];
                *change = change.wrapping_add(steps[sample] as i16);
            }
        }
    }

    pub fn start_row(&mut self) {
        self.windings = Default::default();
    }

    /// Corrects the `area` of a tile's pixels. Every tile with a change must be taken, from left to right.
    #[inline(always)]
    pub fn correct<S: Simd>(&mut self, area: f32x16<S>, column: usize, row: usize) -> f32x16<S> {
        let mut inside = [0; TILE_SIDE * TILE_SIDE];
        for (line, windings) in self.windings.iter_mut().enumerate() {
            let changes =
                &mut self.changes[((row * TILE_SIDE + line) * self.stride + column * TILE_SIDE)..][..TILE_SIDE];
            let mut winding = i16x16::load_array(area.simd, *windings);
            for (inside, change) in inside[line * TILE_SIDE..].iter_mut().zip(changes) {
                winding += i16x16::load_array(area.simd, std::mem::take(change));
                *inside = (!winding.simd_eq(0).to_bitmask() as u16).count_ones() as i32;
            }
            *windings = winding.to_array();
        }
        let sampled = i32x16::load_array(area.simd, inside).to_float::<f32x16<S>>() * (1.0 / SAMPLES as f32);
        (area - sampled).abs().simd_le(SAMPLING_ERROR).select(area, sampled)
    }
}
