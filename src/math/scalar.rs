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

/// Halves go up, so −2.5 gives −2.
#[inline]
pub fn round<R: Real>(number: R) -> R {
    let below = number.floor();
    R::choose((number - below).is_less(number.constant(0.5)), below, below + number.constant(1.0))
}

/// A square is exact to the last bit, and much quicker than other powers.
#[inline]
pub fn power(base: f64, exponent: f64) -> f64 {
    if exponent == 2.0 { base * base } else { base.powf(exponent) }
}

/// As JavaScript stores a number among `pixels`: clamped, with halves going to the even side, and NaN as 0.
#[inline]
pub fn round_to_byte(number: f64) -> u8 {
    (number + ROUNDER - ROUNDER) as u8
}

/// −1, 0 or 1.
#[inline]
pub fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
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
