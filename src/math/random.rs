//! The linear congruential generator that p5 uses once it has a seed.

use super::scalar;

/// A stream of random numbers.
///
/// ```
/// assert_eq!(sketch::math::Random::new(7).unit(), 0.23878083983436227);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Random {
    pub(crate) state: u32,
    /// The state of the second stream, which `Math.random` draws on.
    pub(crate) side_state: u32,
    /// Gaussian numbers are made in pairs. This is the second, until it is asked for.
    spare_gaussian: Option<f64>,
    /// The seed, moved on by each [`Random::fork`].
    forks: u64,
}

impl Random {
    /// Each state is the last times the first of these, plus the second, in 32 bits.
    pub const ADVANCE: [u32; 2] = [1_664_525, 1_013_904_223];
    /// What a state is multiplied by, to lie between 0 and 1.
    pub const SCALE: f64 = 1.0 / 4_294_967_296.0;

    pub fn new(seed: u32) -> Self {
        Self { state: seed, side_state: scramble(!u64::from(seed)), spare_gaussian: None, forks: seed.into() }
    }

    /// Starts again from a seed. The second stream carries on.
    pub fn reseed(&mut self, seed: u32) {
        *self = Self { side_state: self.side_state, ..Self::new(seed) };
    }

    /// A new stream at each call, which follows from the seed and `salt` but takes no number out of this one.
    pub fn fork(&mut self, salt: u32) -> Self {
        self.forks = self.forks.wrapping_add(0x9E37_79B9_7F4A_7C15);
        Self::new(scramble(self.forks ^ (u64::from(salt) << 32)))
    }

    /// From 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        advance(&mut self.state)
    }

    /// Like [`Random::unit`], from the second stream.
    #[inline]
    pub fn side_unit(&mut self) -> f64 {
        advance(&mut self.side_state)
    }

    /// From the smaller bound up to but not including the larger.
    #[inline]
    pub fn between(&mut self, a: f64, b: f64) -> f64 {
        scalar::between(a, b, self.unit())
    }

    /// A position in a list of this length.
    #[inline]
    pub fn index(&mut self, length: usize) -> usize {
        (self.unit() * length as f64) as usize
    }

    /// Normally distributed with mean 0 and deviation 1, by Marsaglia's polar method.
    pub fn gaussian(&mut self) -> f64 {
        if let Some(spare) = self.spare_gaussian.take() {
            return spare;
        }
        loop {
            let (x, y) = (self.between(-1.0, 1.0), self.between(-1.0, 1.0));
            let square = x * x + y * y;
            if square < 1.0 {
                let scale = (-2.0 * square.ln() / square).sqrt();
                self.spare_gaussian = Some(y * scale);
                return x * scale;
            }
        }
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[inline]
fn advance(state: &mut u32) -> f64 {
    *state = state.wrapping_mul(Random::ADVANCE[0]).wrapping_add(Random::ADVANCE[1]);
    f64::from(*state) * Random::SCALE
}

/// SplitMix64, so that neighbouring seeds have nothing in common.
fn scramble(bits: u64) -> u32 {
    let mixed = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    (mixed >> 32) as u32
}
