//! p5's noise: layers of a random lattice, blended along a cosine.

mod fourth_axis;

use std::f64::consts::PI;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x2, f64x4};

use super::Random;

const CELLS: usize = 4096;
/// How far apart neighbours along x, y and z lie in the lattice.
const STRIDES: [usize; 3] = [1, 16, 256];
/// The start is repeated at the end, so that a cell's far corners need no wrapping.
const PADDED: usize = CELLS + STRIDES[0] + STRIDES[1] + STRIDES[2];
/// How many layers are worked out together, one in each lane.
const GROUP: u32 = 4;

/// Smooth randomness in up to four dimensions.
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
    /// Those of the first group of layers.
    strengths: [f64; GROUP as usize],
    level: Level,
    recent: Recent,
    row: Row,
}

/// Where one coordinate falls in each of a group of layers.
#[derive(Clone, Copy)]
struct Axis {
    along: f64,
    /// In 16 bits for each layer.
    cells: u64,
    /// How far each layer has gone from its cell's near corner to the far one.
    blends: [f64; GROUP as usize],
}

/// The lattice as the last point saw it, mixed along y and z. The next point of a row is mostly in the same cells.
#[derive(Clone, Copy, Default)]
struct Row {
    /// The cells along x, then the bits of y and z.
    place: Option<(u64, u64, u64)>,
    /// The near end of each layer's cell along x, and the far end.
    ends: [[f64; GROUP as usize]; 2],
}

/// Coordinates that have been asked for, by their hash. A loop over a grid asks for the same ones again and again.
#[derive(Default)]
struct Recent(Option<Box<[Axis; Self::SIZE]>>);

impl Recent {
    const SIZE: usize = 4096;

    #[inline(always)]
    fn axis<S: Simd>(&mut self, simd: S, along: f64) -> (u64, f64x4<S>) {
        let hash = along.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - Self::SIZE.ilog2());
        let known = &mut self.0.get_or_insert_with(Self::table)[hash as usize];
        if known.along == along {
            return (known.cells, f64x4::simd_from(simd, known.blends));
        }
        // Fixed point, so that each layer's cell is some of its bits.
        let fixed = (along.abs() * f64::from(1 << GROUP)) as i64 as u64;
        let cells =
            (0..GROUP).fold(0, |cells, layer| cells | ((fixed >> (GROUP - layer)) % CELLS as u64) << (16 * layer));
        let scaled = f64x4::simd_from(simd, [1.0, 2.0, 4.0, 8.0]) * along.abs();
        let blends = ease(scaled - scaled.floor());
        *known = Axis { along, cells, blends: blends.into() };
        (cells, blends)
    }

    #[cold]
    #[inline(never)]
    fn table() -> Box<[Axis; Self::SIZE]> {
        Box::new([Axis { along: f64::NAN, cells: 0, blends: [0.0; _] }; Self::SIZE])
    }
}

/// It only saves time, so a snapshot does without it.
impl Clone for Recent {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl Noise {
    /// Finer layers than this are past the precision of a coordinate.
    pub const MAX_OCTAVES: u32 = 64;

    pub fn new(seed: u32) -> Self {
        Self {
            lattice: lattice(seed),
            octaves: 4,
            falloff: 0.5,
            strengths: strengths(0.5),
            level: super::simd::level(),
            recent: Recent::default(),
            row: Row::default(),
        }
    }

    /// Changes the pattern and keeps the detail.
    pub fn seed(&mut self, seed: u32) {
        (self.lattice, self.row) = (lattice(seed), Row::default());
    }

    pub fn copy_pattern(&mut self, from: &Self) {
        (self.lattice, self.row) = (from.lattice.clone(), Row::default());
    }

    pub fn copy_detail(&mut self, from: &Self) {
        self.set_detail(from.octaves.into(), from.falloff);
    }

    /// Sets the number of layers, and each one's strength beside the last. What is not positive is ignored.
    pub fn set_detail(&mut self, octaves: f64, falloff: f64) {
        if octaves > 0.0 {
            self.octaves = (octaves.ceil() as u32).min(Self::MAX_OCTAVES);
        }
        if falloff > 0.0 {
            (self.falloff, self.strengths) = (falloff, strengths(falloff));
        }
    }

    /// The noise at a point of one, two or three coordinates. Those left out are 0, and cost nothing.
    #[inline(always)]
    pub fn at<const N: usize>(&mut self, point: [f64; N]) -> f64 {
        // As integers, which are handed over one by one and so need not wait to be read back together.
        let [x, y, z] = std::array::from_fn(|axis| point.get(axis).map_or(0, |along| along.to_bits()));
        dispatch!(self.level, simd => self.sum::<_, N>(simd, x, y, z))
    }

    #[inline(always)]
    fn sum<S: Simd, const N: usize>(&mut self, simd: S, mut x: u64, mut y: u64, mut z: u64) -> f64 {
        let (mut sum, mut strengths, mut left) = (0.0, self.strengths, self.octaves);
        loop {
            let is_counted = f64x4::simd_from(simd, [0.0, 1.0, 2.0, 3.0]).simd_lt(f64::from(left));
            let layers = self.layers::<S, N>(simd, x, y, z)
                * is_counted.select(f64x4::simd_from(simd, strengths), f64x4::splat(simd, 0.0));
            sum += (layers[0] + layers[2]) + (layers[1] + layers[3]);
            if left <= GROUP {
                return sum;
            }
            let finer = |along: u64| (f64::from_bits(along) * f64::from(1 << GROUP) % CELLS as f64).to_bits();
            (x, y, z, left) = (finer(x), finer(y), finer(z), left - GROUP);
            strengths = strengths.map(|strength| strength * self.falloff.powi(GROUP as i32));
        }
    }

    /// The lattice at a point, as a group of layers sees it. Each is twice as fine as the one before.
    #[inline(always)]
    fn layers<S: Simd, const N: usize>(&mut self, simd: S, x: u64, y: u64, z: u64) -> f64x4<S> {
        let (cells, across) = self.recent.axis(simd, f64::from_bits(x));
        if self.row.place == Some((cells, y, z)) {
            return mix(f64x4::simd_from(simd, self.row.ends[0]), f64x4::simd_from(simd, self.row.ends[1]), across);
        }
        self.row.place = Some((cells, y, z));
        let none = (0, f64x4::splat(simd, 0.0));
        let (rows, down) = if N > 1 { self.recent.axis(simd, f64::from_bits(y)) } else { none };
        let (planes, deep) = if N > 2 { self.recent.axis(simd, f64::from_bits(z)) } else { none };
        let cell = |layer: usize| {
            let own = |all: u64| usize::from((all >> (16 * layer)) as u16);
            (own(cells) * STRIDES[0] + own(rows) * STRIDES[1] + own(planes) * STRIDES[2]) % CELLS
        };
        // The ends of each layer's edge along x lie side by side, so two layers are mixed at a time.
        let low = self.ends::<S, N>(simd, [cell(0), cell(1)], down.zip_low(down), deep.zip_low(deep));
        let high = self.ends::<S, N>(simd, [cell(2), cell(3)], down.zip_high(down), deep.zip_high(deep));
        let (near, far) = (low.unzip_low(high), low.unzip_high(high));
        self.row.ends = [near.into(), far.into()];
        mix(near, far, across)
    }

    /// The two ends along x of each of two cells, mixed along y and z.
    #[inline(always)]
    fn ends<S: Simd, const N: usize>(&self, simd: S, cells: [usize; 2], down: f64x4<S>, deep: f64x4<S>) -> f64x4<S> {
        let near = self.edges(simd, cells, 0);
        if N == 1 {
            return near;
        }
        let front = mix(near, self.edges(simd, cells, STRIDES[1]), down);
        if N == 2 {
            return front;
        }
        let back = mix(self.edges(simd, cells, STRIDES[2]), self.edges(simd, cells, STRIDES[2] + STRIDES[1]), down);
        mix(front, back, deep)
    }

    #[inline(always)]
    fn edges<S: Simd>(&self, simd: S, [first, second]: [usize; 2], offset: usize) -> f64x4<S> {
        let edge = |cell: usize| &self.lattice[cell + offset..][..2];
        f64x2::from_slice(simd, edge(first)).combine(f64x2::from_slice(simd, edge(second)))
    }
}

#[inline(always)]
fn mix<S: Simd>(from: f64x4<S>, to: f64x4<S>, amount: f64x4<S>) -> f64x4<S> {
    from + (to - from) * amount
}

fn strengths(falloff: f64) -> [f64; GROUP as usize] {
    std::array::from_fn(|layer| 0.5 * falloff.powi(layer as i32))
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
fn ease<S: Simd>(t: f64x4<S>) -> f64x4<S> {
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
    let first = square * TERMS[1] + TERMS[0] + (square * TERMS[3] + TERMS[2]) * fourth;
    let second = square * TERMS[5] + TERMS[4] + (square * TERMS[7] + TERMS[6]) * fourth;
    offset * (first + (second + eighth * TERMS[8]) * eighth) + 0.5
}
