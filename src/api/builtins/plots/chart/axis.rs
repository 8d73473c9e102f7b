//! The range of an axis, and its round ticks.

use crate::math::format::fixed;

const MOST_STEPS: f64 = 10.0;
/// A range that is a smaller part of its values than this is only rounding error.
const LEAST_SPREAD: f64 = 1e-11;
/// Smaller values count as 0, since the steps between their ticks could not be held.
const LEAST_SIZE: f64 = 1e-290;

/// Ticks are 1, 2 or 5 units apart, and a unit is a power of ten. Counting in units keeps the labels exact, and keeps
/// the largest numbers from overflowing.
pub(super) struct Axis {
    low: f64,
    high: f64,
    step: i64,
    exponent: i32,
    unit: f64,
}

pub(super) struct Tick {
    /// How far along the axis it is, from 0 to 1.
    pub fraction: f64,
    pub label: String,
    pub is_zero: bool,
}

impl Axis {
    /// Takes in both finite values and ends on ticks, with about `steps` between them.
    pub fn around([low, high]: [f64; 2], steps: f64) -> Self {
        let size = low.abs().max(high.abs());
        let range = match () {
            _ if size < LEAST_SIZE => [-1.0, 1.0],
            _ if high - low > size * LEAST_SPREAD => [low, high],
            _ => [(low - size / 10.0).max(f64::MIN), (high + size / 10.0).min(f64::MAX)],
        };
        let axis = Self::exactly(range, steps, 0.0);
        // A value that passes a tick by rounding error alone does not earn another step.
        let step = axis.step as f64;
        Self { low: (axis.low / step + 1e-9).floor() * step, high: (axis.high / step - 1e-9).ceil() * step, ..axis }
    }

    /// Ends on the two frames, so that it scrolls evenly.
    pub fn of_frames(range: [f64; 2], steps: f64) -> Self {
        Self::exactly(range, steps, 1.0)
    }

    fn exactly([low, high]: [f64; 2], steps: f64, least_step: f64) -> Self {
        let steps = steps.clamp(2.0, MOST_STEPS);
        let wanted = (high / steps - low / steps).max(least_step);
        let power = wanted.log10().floor() as i32;
        let (step, exponent) = match wanted / decimal(1, power) {
            ..=1.000_001 => (1, power),
            ..=2.000_001 => (2, power),
            ..=5.000_001 => (5, power),
            _ => (1, power + 1),
        };
        let unit = decimal(1, exponent);
        Self { low: low / unit, high: high / unit, step, exponent, unit }
    }

    /// How far along the axis a value is, from 0 to 1.
    pub fn fraction(&self, value: f64) -> f64 {
        ((value / self.unit - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let step = self.step as f64;
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        let tick = |units: i64| Tick {
            fraction: (units as f64 - self.low) / (self.high - self.low),
            label: self.label(units),
            is_zero: units == 0,
        };
        multiples.map(|multiple| tick(multiple * self.step)).collect()
    }

    fn label(&self, units: i64) -> String {
        let power_of = |units: i64| units.unsigned_abs().max(1).ilog10() as i32;
        let largest = self.exponent + power_of(self.low.abs().max(self.high.abs()) as i64);
        if units == 0 || (-4..7).contains(&largest) {
            return fixed(decimal(units, self.exponent), None);
        }
        format!("{}e{}", decimal(units, -power_of(units)), self.exponent + power_of(units))
    }
}

/// The number nearest to `digits` times ten to the power of `exponent`, which multiplying would miss.
fn decimal(digits: i64, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or(f64::NAN)
}
