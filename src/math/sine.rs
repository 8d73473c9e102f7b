//! The sine and cosine as a formula without branches, which compiled code has inline.
//!
//! An angle is split into whole steps, whose sines are in a table to twice the usual precision, and a small rest.
//! That gives the nearest float. Where the true value is nearly half-way between two, other libraries may choose the
//! other, so glibc's is asked. A chaotic sketch then takes the same course as in a browser that asks it too. Where there
//! is no glibc, the nearest float is the best guess at its answer.

use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::Real;
use super::scalar::ROUNDER;

/// Past this, in radians, the formula loses precision.
const MAX_ANGLE: f64 = 1e9;
/// How near to half-way counts, as a share of the gap between two floats. glibc strays by up to 0.017.
const NEAR_HALF: f64 = if HAS_GLIBC { 0.02 } else { 0.001 };
const HAS_GLIBC: bool = cfg!(all(target_os = "linux", target_env = "gnu"));
/// More than the formula's error close to a zero, where that is not small beside the result.
const LEAST_DOUBT: f64 = 1e-24;

const STEPS: usize = 512;
/// One step, and what is left of it after rounding. π exceeds `PI` by the sine of `PI`.
const STEP: [f64; 2] = [TAU / STEPS as f64, 1.224_646_799_147_353_2e-16 * (TAU / PI) / STEPS as f64];

/// For each step: its sine, its cosine, and what rounding has left of each.
static TABLE: LazyLock<[[f64; 4]; STEPS]> = LazyLock::new(|| {
    let quarter = STEPS / 4;
    let sines: Vec<_> = (0..=quarter).map(precise_sine).collect();
    let sine = |step: usize| {
        let within_half = step % (2 * quarter);
        let sine = sines[within_half.min(2 * quarter - within_half)];
        if step % STEPS > 2 * quarter { sine.map(|part| -part) } else { sine }
    };
    std::array::from_fn(|step| [sine(step)[0], sine(step + quarter)[0], sine(step)[1], sine(step + quarter)[1]])
});

/// Taylor's series, in pairs of floats whose sums have 106 bits.
fn precise_sine(step: usize) -> [f64; 2] {
    let normal = |high: f64, low: f64| [high + low, low - ((high + low) - high)];
    let times =
        |a: [f64; 2], b: [f64; 2]| normal(a[0] * b[0], a[0].mul_add(b[0], -a[0] * b[0]) + a[0] * b[1] + a[1] * b[0]);
    let angle = times(STEP, [step as f64, 0.0]);
    let mut sum = [1.0, 0.0];
    for term in (1..18).rev() {
        let divisor = f64::from(2 * term * (2 * term + 1));
        let inverse = [1.0 / divisor, (-1.0 / divisor).mul_add(divisor, 1.0) / divisor];
        let [high, low] = times(times(times(angle, angle), inverse), sum);
        sum = normal(1.0 - high, ((1.0 - (1.0 - high)) - high) - low);
    }
    times(angle, sum)
}

pub fn sine<R: Real>(radians: R) -> R {
    turn(radians, |row| row, if HAS_GLIBC { f64::sin } else { libm::sin })
}

pub fn cosine<R: Real>(radians: R) -> R {
    let (zero, system) = (radians.constant(0.0), if HAS_GLIBC { f64::cos } else { libm::cos });
    turn(radians, |[sine, cosine, sine_low, cosine_low]| [cosine, zero - sine, cosine_low, zero - sine_low], system)
}

/// `pick` turns a row of the table into the value and the slope there, and what rounding has left of each.
#[inline(always)]
fn turn<R: Real>(radians: R, pick: impl Fn([R; 4]) -> [R; 4], system: fn(f64) -> f64) -> R {
    let number = |number: f64| radians.constant(number);
    let steps = radians.rough_mul_add(number(1.0 / STEP[0]), number(ROUNDER)) - number(ROUNDER);
    let (rest, tail) = (steps.mul_add(number(-STEP[0]), radians), steps * number(-STEP[1]));
    let whole_rest = rest + tail;
    let square = whole_rest * whole_rest;
    let series = |[a, b, c]: [f64; 3]| square.rough_mul_add(square.rough_mul_add(number(c), number(b)), number(a));
    // By how much the rest's sine exceeds `rest`, and its cosine 1.
    let more_sine = (whole_rest * square).rough_mul_add(series([-1.0 / 6.0, 1.0 / 120.0, -1.0 / 5040.0]), tail);
    let more_cosine = square * series([-1.0 / 2.0, 1.0 / 24.0, -1.0 / 720.0]);
    // The value there, plus the slope there times the rest, with all that rounding loses added last.
    let [value, slope, value_low, slope_low] = pick(steps.look_up(&TABLE));
    let most = slope.mul_add(rest, value);
    let lost = slope.mul_add(rest, value - most) + slope_low.rough_mul_add(whole_rest, value_low);
    let least = slope.rough_mul_add(more_sine, value.rough_mul_add(more_cosine, lost));
    let result = most + least;
    let doubt = ((most - result) + least).rough_mul_add(number(0.5 / (0.5 - NEAR_HALF)), number(LEAST_DOUBT));
    let is_in_range = (radians * radians).is_less(number(MAX_ANGLE * MAX_ANGLE));
    result.or_else([is_in_range, (result + doubt).is_equal(result)], system, radians)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_systems() {
        // To the last bit with glibc, whose error is known.
        let allowed = u64::from(!HAS_GLIBC);
        let [sin, cos] = if HAS_GLIBC { [f64::sin, f64::cos] } else { [libm::sin, libm::cos] };
        let mut rng = fastrand::Rng::with_seed(1);
        let random = [1e-9, 0.02, 7.0, 1e3, 1e6, 4e9]
            .into_iter()
            .flat_map(|scale| [scale; 20_000])
            .map(|scale| (rng.f64() - 0.5) * scale);
        for angle in random.chain((-3600..3600).map(|degrees| f64::from(degrees).to_radians())) {
            for (own, system) in [(sine(angle), sin(angle)), (cosine(angle), cos(angle))] {
                assert!(own.to_bits().abs_diff(system.to_bits()) <= allowed, "{own} for {system} at {angle}");
            }
        }
    }

    #[test]
    fn the_angles_that_people_try_give_what_javascript_gives() {
        assert_eq!([0.0, PI / 6.0, PI / 2.0, PI].map(sine), [0.0, 0.49999999999999994, 1.0, 1.2246467991473532e-16]);
        assert_eq!([0.0, PI / 3.0, PI / 2.0, PI].map(cosine), [1.0, 0.5000000000000001, 6.123233995736766e-17, -1.0]);
    }
}
