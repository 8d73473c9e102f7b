//! The functions of plain numbers where JavaScript or p5 differs from Rust.

use super::Real;

/// Adding this to a number under 2^51 rounds it to even, and leaves it in the low bits of the sum.
pub const ROUNDER: f64 = (3u64 << 51) as f64;

/// The smaller number, or NaN if either is.
#[inline]
pub fn min<R: Real>(a: R, b: R) -> R {
    R::choose(a.is_equal(a), R::choose(a.is_less(b), a, b), a)
}

/// The larger number, or NaN if either is.
#[inline]
pub fn max<R: Real>(a: R, b: R) -> R {
    R::choose(a.is_equal(a), R::choose(b.is_less(a), a, b), a)
}

/// If the bounds are the wrong way round, `low` wins.
#[inline]
pub fn constrain<R: Real>(number: R, low: R, high: R) -> R {
    max(min(number, high), low)
}

/// Halves go up, so −2.5 gives −2, and −0.5 gives −0.
#[inline]
pub fn round<R: Real>(number: R) -> R {
    let (below, minus_one) = (number.floor(), number.constant(-1.0));
    R::choose((number - below).is_less(number.constant(0.5)), below, (minus_one - below) * minus_one)
}

/// A square is exact to the last bit, and much quicker than other powers.
#[inline]
pub fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 {
        base * base
    } else if base.abs() == 1.0 && !exponent.is_finite() {
        f64::NAN
    } else if cfg!(all(windows, target_env = "gnu")) {
        // MinGW's own is wrong in the last digits.
        libm::pow(base, exponent)
    } else {
        base.powf(exponent)
    }
}

/// As JavaScript stores a number among `pixels`: clamped, with halves going to the even side, and NaN as 0.
#[inline]
pub fn round_to_byte(number: f64) -> u8 {
    (number + ROUNDER - ROUNDER) as u8
}

/// −1 or 1. Zero and NaN stay as they are.
#[inline]
pub fn sign<R: Real>(number: R) -> R {
    let [minus_one, zero, one] = [-1.0, 0.0, 1.0].map(|constant| number.constant(constant));
    R::choose(zero.is_less(number), one, R::choose(number.is_less(zero), minus_one, number))
}

/// [`hypotenuse`] of two numbers that are not negative.
#[inline]
pub fn hypotenuse_of_sides<R: Real>(a: R, b: R) -> R {
    let (longer, infinity) = (max(a, b), a.constant(f64::INFINITY));
    let ratio = min(a, b) / longer;
    let length = R::choose(longer.is_zero(), longer, (ratio * ratio + a.constant(1.0)).sqrt() * longer);
    R::choose(a.is_equal(infinity), a, R::choose(b.is_equal(infinity), b, length))
}

/// The root of the sum of squares. Scaling avoids overflow, and Kahan's summation gives a browser's last bit.
pub fn hypotenuse(sides: &[f64]) -> f64 {
    if sides.iter().any(|side| side.is_infinite()) {
        return f64::INFINITY;
    }
    let longest = sides.iter().fold(0.0, |longest, side| max(longest, side.abs()));
    if longest == 0.0 {
        return 0.0;
    }
    let (mut sum, mut excess) = (0.0, 0.0);
    for ratio in sides.iter().map(|side| side / longest) {
        let term = ratio * ratio - excess;
        (sum, excess) = (sum + term, (sum + term - sum) - term);
    }
    f64::sqrt(sum) * longest
}

/// How far `number` lies from `start` (0) towards `stop` (1).
#[inline]
pub fn norm<R: Real>(number: R, start: R, stop: R) -> R {
    (number - start) / (stop - start)
}

#[inline]
pub fn lerp<R: Real>(start: R, stop: R, amount: R) -> R {
    amount * (stop - start) + start
}

/// Like [`lerp`], from the smaller bound to the larger.
#[inline]
pub fn between<R: Real>(a: R, b: R, amount: R) -> R {
    let is_backwards = b.is_less(a);
    lerp(R::choose(is_backwards, b, a), R::choose(is_backwards, a, b), amount)
}

/// Carries a number from one range over to another.
#[inline]
pub fn map<R: Real>(number: R, from: [R; 2], to: [R; 2]) -> R {
    lerp(to[0], to[1], norm(number, from[0], from[1]))
}

/// The distance above the whole number below. It goes by the printed digits, so 1.1 gives exactly 0.1.
pub fn fract(number: f64) -> f64 {
    if !number.is_finite() {
        return number;
    }
    let mut buffer = ryu_js::Buffer::new();
    let digits = buffer.format(number);
    let printed = digits.find('.').filter(|_| !digits.contains('e')).and_then(|point| digits[point..].parse().ok());
    let part = printed.unwrap_or(number.abs().fract());
    if number < 0.0 && part != 0.0 { 1.0 - part } else { part }
}

/// The whole part, wrapped into 32 bits. What is not finite gives 0.
#[inline]
pub fn wrap_to_u32(number: f64) -> u32 {
    (if number.abs() < 9e18 { number } else { number % 4_294_967_296.0 }) as i64 as u32
}
