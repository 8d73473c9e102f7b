//! A fourth axis, which p5 lacks.
//!
//! Each whole `w` has a three-dimensional slice of its own. The slice at 0 is p5's, which mirrors negative coordinates.
//! The others pick their corners from the lattice by a hash, so they resemble neither it nor each other, and have no
//! mirror that would make a loop round the origin play backwards.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};

use super::{CELLS, Noise, STRIDES, ease};

/// Odd numbers with no pattern in their bits: what a step along each axis adds to a corner's key.
const KEY_STEPS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xc2b2_ae3d_27d4_eb4f, 0x1656_67b1_9e37_79f9, 0xd6e8_feb8_6659_fd93];

impl Noise {
    /// Where `w` is 0, this is exactly [`Noise::at`].
    #[inline(never)]
    pub fn in_four_dimensions(&mut self, point: [f64; 4]) -> f64 {
        match point {
            [x, y, z, 0.0] => self.at([x, y, z]),
            _ => dispatch!(self.level, simd => self.sum_of_slices(simd, point)),
        }
    }

    #[inline(always)]
    fn sum_of_slices<S: Simd>(&self, simd: S, point: [f64; 4]) -> f64 {
        let (mut sum, mut strength, mut point) = (0.0, 0.5, f64x4::simd_from(simd, point));
        for _ in 0..self.octaves {
            let floor = point.floor();
            let (cell, blends): ([f64; 4], [f64; 4]) = (floor.into(), ease(point - floor).into());
            let near = self.slice(point.into(), cell, blends, cell[3]);
            let far = self.slice(point.into(), cell, blends, cell[3] + 1.0);
            sum += strength * (near + (far - near) * blends[3]);
            (strength, point) = (strength * self.falloff, point * 2.0);
        }
        sum
    }

    /// One layer of the slice at a whole `w`.
    #[inline(always)]
    fn slice(&self, point: [f64; 4], cell: [f64; 4], mut blends: [f64; 4], w: f64) -> f64 {
        if w == 0.0 {
            let mut first = 0;
            for axis in 0..3 {
                let mut along = cell[axis];
                if point[axis] < 0.0 {
                    (along, blends[axis]) = (-along - 1.0, 1.0 - blends[axis]);
                }
                first += (along as u64 % CELLS as u64) as usize * STRIDES[axis];
            }
            return blend_corners(blends, |[x, y, z]| {
                self.lattice[(first + x * STRIDES[0] + y * STRIDES[1] + z * STRIDES[2]) % CELLS]
            });
        }
        let first = key([cell[0], cell[1], cell[2], w].map(|along| along as i64 as u64));
        blend_corners(blends, |[x, y, z]| {
            let key = first.wrapping_add(key([x as u64, y as u64, z as u64, 0]));
            let hash = (key ^ (key >> 32)).wrapping_mul(KEY_STEPS[3]);
            self.lattice[(hash >> (u64::BITS - CELLS.ilog2())) as usize]
        })
    }
}

#[inline(always)]
fn key(corner: [u64; 4]) -> u64 {
    corner.into_iter().zip(KEY_STEPS).fold(0, |key, (along, step)| key.wrapping_add(along.wrapping_mul(step)))
}

/// Mixes the eight corners of a cell along x, y and z.
#[inline(always)]
fn blend_corners(blends: [f64; 4], corner: impl Fn([usize; 3]) -> f64) -> f64 {
    let mix = |from: f64, to: f64, axis: usize| from + (to - from) * blends[axis];
    let edge = |y, z| mix(corner([0, y, z]), corner([1, y, z]), 0);
    mix(mix(edge(0, 0), edge(1, 0), 1), mix(edge(0, 1), edge(1, 1), 1), 2)
}
