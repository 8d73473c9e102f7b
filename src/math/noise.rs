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
/// How many layers are worked out together.
const GROUP: u32 = 4;

/// Smooth randomness in up to three dimensions.
///
/// ```
/// let mut noise = sketch::math::Noise::new(7);
/// assert!((noise.at([12.3, 4.56]) - 0.48244339229406913).abs() < 1e-12);
/// ```
#[derive(Clone)]
pub struct Noise {
    /// Shared, so that a snapshot of the sketch is cheap.
    lattice: Arc<[f64; PADDED]>,
    octaves: u32,
    falloff: f64,
    recent: Recent,
    row: Row,
}

/// The lattice as the last point saw it, mixed along y and z. The next point of a row is mostly in the same cells.
#[derive(Clone, Copy, Default)]
struct Row {
    /// The cells along x, then y and z.
    place: Option<([u16; GROUP as usize], f64, f64)>,
    /// For each layer, the two ends of its cell along x.
    ends: [DVec2; GROUP as usize],
}

/// Coordinates that have been asked for, by their hash. A loop over a grid asks for the same ones again and again.
#[derive(Default)]
struct Recent(Option<Box<[Axis; Self::SIZE]>>);

impl Recent {
    const SIZE: usize = 4096;

    #[inline(always)]
    fn axis(&mut self, along: f64) -> Axis {
        let hash = along.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::SIZE.ilog2());
        let known = &mut self.0.get_or_insert_with(Self::table)[hash as usize];
        if known.along != along {
            *known = Axis::new(along);
        }
        *known
    }

    #[cold]
    #[inline(never)]
    fn table() -> Box<[Axis; Self::SIZE]> {
        Box::new([Axis::new(0.0); Self::SIZE])
    }
}

/// It only saves time, so a snapshot does without it.
impl Clone for Recent {
    fn clone(&self) -> Self {
        Self(None)
    }
}

/// Where one coordinate falls in each of a group of layers.
#[derive(Clone, Copy, Default)]
struct Axis {
    along: f64,
    cells: [u16; GROUP as usize],
    /// How far each layer has gone from its cell's near corner to the far one.
    blends: [f64; GROUP as usize],
}

impl Axis {
    #[inline(never)]
    fn new(along: f64) -> Self {
        // Fixed point, so that each layer's cell is some of its bits.
        let fixed = (along * f64::from(1 << GROUP)) as i64;
        let mut axis = Self { along, ..Self::default() };
        for layer in 0..GROUP as usize {
            let whole = fixed >> (GROUP as usize - layer);
            let fraction = along * f64::from(1 << layer) - whole as f64;
            axis.cells[layer] = whole as u16;
            // Only a coordinate too large to have a fraction is over 1. Infinity gives NaN.
            axis.blends[layer] = if fraction < 1.0 { fraction } else { fraction * 0.0 };
        }
        // Apart from the loop above, so that the layers are eased side by side.
        for blend in &mut axis.blends {
            *blend = ease(*blend);
        }
        axis
    }
}

impl Noise {
    /// Finer layers than this are past the precision of a coordinate.
    pub const MAX_OCTAVES: u32 = 64;

    pub fn new(seed: u32) -> Self {
        Self { lattice: lattice(seed), octaves: 4, falloff: 0.5, recent: Default::default(), row: Row::default() }
    }

    /// Changes the pattern and keeps the detail.
    pub fn seed(&mut self, seed: u32) {
        (self.lattice, self.row) = (lattice(seed), Row::default());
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
    #[inline(always)]
    pub fn at<const N: usize>(&mut self, point: [f64; N]) -> f64 {
        let mut point = point;
        point.iter_mut().for_each(|along| *along = along.abs());
        let mut strength = 0.5;
        let sum = self.group(point, self.octaves.min(GROUP), &mut strength);
        if self.octaves > GROUP { sum + self.finer(point, strength) } else { sum }
    }

    /// The sum of the layers after the first group.
    #[inline(never)]
    fn finer<const N: usize>(&mut self, mut point: [f64; N], mut strength: f64) -> f64 {
        let mut sum = 0.0;
        for done in (GROUP..self.octaves).step_by(GROUP as usize) {
            point = point.map(|along| along * f64::from(1 << GROUP) % CELLS as f64);
            sum += self.group(point, (self.octaves - done).min(GROUP), &mut strength);
        }
        sum
    }

    /// The sum of up to [`GROUP`] layers, each twice as fine as the one before.
    #[inline(always)]
    fn group<const N: usize>(&mut self, point: [f64; N], layers: u32, strength: &mut f64) -> f64 {
        let x = self.recent.axis(point[0]);
        let (y, z) = (if N > 1 { point[1] } else { 0.0 }, if N > 2 { point[2] } else { 0.0 });
        if self.row.place != Some((x.cells, y, z)) {
            self.enter_row::<N>(x.cells, y, z);
        }
        let mut sum = 0.0;
        for (layer, (ends, blend)) in self.row.ends.iter().zip(x.blends).enumerate() {
            if layer == layers as usize {
                break;
            }
            sum += *strength * (ends.x + (ends.y - ends.x) * blend);
            *strength *= self.falloff;
        }
        sum
    }

    #[inline(never)]
    fn enter_row<const N: usize>(&mut self, cells: [u16; GROUP as usize], y: f64, z: f64) {
        self.row.place = Some((cells, y, z));
        let y = if N > 1 { self.recent.axis(y) } else { Axis::default() };
        let z = if N > 2 { self.recent.axis(z) } else { Axis::default() };
        for (layer, x) in cells.into_iter().enumerate() {
            let [x, down, deep] = [usize::from(x), y.cells[layer].into(), z.cells[layer].into()];
            let cell = (x * STRIDES[0] + down * STRIDES[1] + deep * STRIDES[2]) % CELLS;
            let mut ends = self.face::<N>(cell, y.blends[layer]);
            if N > 2 {
                ends += (self.face::<N>(cell + STRIDES[2], y.blends[layer]) - ends) * z.blends[layer];
            }
            self.row.ends[layer] = ends;
        }
    }

    /// The two ends of a cell's edge along x, mixed with those of the next edge along y.
    #[inline(always)]
    fn face<const N: usize>(&self, cell: usize, blend: f64) -> DVec2 {
        let edge = |at: usize| DVec2::new(self.lattice[at], self.lattice[at + 1]);
        if N > 1 { edge(cell) + (edge(cell + STRIDES[1]) - edge(cell)) * blend } else { edge(cell) }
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
