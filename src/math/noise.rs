//! p5's noise: layers of a random lattice, blended along a cosine.

use std::f64::consts::PI;
use std::sync::Arc;

use glam::DVec2;

use super::Random;

const CELLS: usize = 4096;
/// How far apart neighbours along x, y and z lie in the lattice.
const STRIDES: [usize; 3] = [1, 16, 256];
/// The start is repeated at the end, so that a cell's far corners need no wrapping.
const PADDED: usize = CELLS + STRIDES[0] + STRIDES[1] + STRIDES[2];
/// How many layers share one cosine. Each layer after the first quadruples its error.
const GROUP: u32 = 4;

/// Smooth randomness in up to three dimensions.
///
/// ```
/// let noise = sketch::math::Noise::new(7);
/// assert!((noise.at([12.3, 4.56]) - 0.48244339229406913).abs() < 1e-12);
/// ```
#[derive(Clone)]
pub struct Noise {
    /// Shared, so that a snapshot of the sketch is cheap.
    lattice: Arc<[f64; PADDED]>,
    octaves: u32,
    falloff: f64,
}

impl Noise {
    /// Finer layers than this are past the precision of a coordinate.
    pub const MAX_OCTAVES: u32 = 64;

    pub fn new(seed: u32) -> Self {
        Self { lattice: lattice(seed), octaves: 4, falloff: 0.5 }
    }

    /// Changes the pattern and keeps the detail.
    pub fn seed(&mut self, seed: u32) {
        self.lattice = lattice(seed);
    }

    /// Sets the number of layers, and each one's strength beside the last. What is not positive is ignored.
    pub fn set_detail(&mut self, octaves: f64, falloff: f64) {
        if octaves > 0.0 {
            self.octaves = (octaves.ceil() as u32).min(Self::MAX_OCTAVES);
        }
        if falloff > 0.0 {
            self.falloff = falloff;
        }
    }

    /// The noise at a point of one, two or three coordinates. Those left out are 0, and cost nothing.
    #[inline]
    pub fn at<const N: usize>(&self, point: [f64; N]) -> f64 {
        let mut point = point.map(f64::abs);
        let mut strength = 0.5;
        let mut sum = self.group(point, self.octaves.min(GROUP), &mut strength);
        for done in (GROUP..self.octaves).step_by(GROUP as usize) {
            point = point.map(|along| along * f64::from(1 << GROUP) % CELLS as f64);
            sum += self.group(point, (self.octaves - done).min(GROUP), &mut strength);
        }
        sum
    }

    /// The sum of up to [`GROUP`] layers, each twice as fine as the one before.
    #[inline(always)]
    fn group<const N: usize>(&self, point: [f64; N], layers: u32, strength: &mut f64) -> f64 {
        // Fixed point: the bits after the point say which half of its cell each layer falls in.
        let fixed = point.map(|along| (along * f64::from(1 << GROUP)) as i64);
        let mut blend: [f64; N] = std::array::from_fn(|axis| {
            let fraction = point[axis] - (fixed[axis] >> GROUP) as f64;
            // Only a coordinate too large to have a fraction is over 1. Infinity gives NaN.
            ease(if fraction < 1.0 { fraction } else { fraction * 0.0 })
        });
        let mut sum = 0.0;
        for layer in 0..GROUP {
            if layer == layers {
                break;
            }
            let shift = GROUP - layer;
            let cell: usize = (0..N).map(|axis| (fixed[axis] >> shift) as usize % CELLS * STRIDES[axis]).sum();
            sum += *strength * self.blended(cell % CELLS, blend);
            *strength *= self.falloff;
            for axis in 0..N {
                // The double-angle formula, mirrored in a cell's far half.
                let far_half = (fixed[axis] >> (shift - 1) & 1) as f64;
                blend[axis] = (far_half - 4.0 * blend[axis] * (1.0 - blend[axis])).abs();
            }
        }
        sum
    }

    /// Mixes a cell's corners. Neighbours along x lie side by side, so they go in pairs until the end.
    #[inline(always)]
    fn blended<const N: usize>(&self, cell: usize, blend: [f64; N]) -> f64 {
        let mix = |a: DVec2, b: DVec2, amount: f64| a + (b - a) * amount;
        let edge = |at: usize| DVec2::new(self.lattice[at], self.lattice[at + 1]);
        let face = |at: usize| blend.get(1).map_or(edge(at), |&y| mix(edge(at), edge(at + STRIDES[1]), y));
        let pair = blend.get(2).map_or(face(cell), |&z| mix(face(cell), face(cell + STRIDES[2]), z));
        pair.x + (pair.y - pair.x) * blend[0]
    }
}

fn lattice(seed: u32) -> Arc<[f64; PADDED]> {
    let mut random = Random::new(seed);
    let mut lattice = [0.0; PADDED];
    lattice[..CELLS].fill_with(|| random.unit());
    lattice.copy_within(..PADDED - CELLS, CELLS);
    Arc::new(lattice)
}

/// (1 − cos πt) / 2 for t from 0 to 1, within 1e-13: the sine's Taylor series about the middle.
#[inline(always)]
fn ease(t: f64) -> f64 {
    const TERMS: [f64; 9] = {
        let (mut terms, mut index) = ([PI / 2.0; 9], 1);
        while index < terms.len() {
            terms[index] = -terms[index - 1] * PI * PI / (2 * index * (2 * index + 1)) as f64;
            index += 1;
        }
        terms
    };
    let offset = t - 0.5;
    let square = offset * offset;
    let fourth = square * square;
    let eighth = fourth * fourth;
    // Grouped so that the multiplications need not wait for one another.
    let four = |at: usize| TERMS[at] + TERMS[at + 1] * square + (TERMS[at + 2] + TERMS[at + 3] * square) * fourth;
    0.5 + offset * (four(0) + (four(4) + TERMS[8] * eighth) * eighth)
}
