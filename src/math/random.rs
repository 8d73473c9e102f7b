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
    /// Gaussian numbers are made in pairs. This is the second, until it is asked for.
    spare_gaussian: Option<f64>,
}

impl Random {
    /// Each state is the last times the first of these, plus the second, in 32 bits.
    pub const ADVANCE: [u32; 2] = [1_664_525, 1_013_904_223];
    /// What a state is multiplied by, to lie between 0 and 1.
    pub const SCALE: f64 = 1.0 / 4_294_967_296.0;

    pub fn new(seed: u32) -> Self {
        Self { state: seed, spare_gaussian: None }
    }

    /// From 0 up to but not including 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        self.state = self.state.wrapping_mul(Self::ADVANCE[0]).wrapping_add(Self::ADVANCE[1]);
        f64::from(self.state) * Self::SCALE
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
