//! The functions of plain numbers where JavaScript or p5 differs from Rust.

/// The smaller number, or NaN if either is.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    if a < b || a.is_nan() { a } else { b }
}

/// The larger number, or NaN if either is.
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() { a } else { b }
}

/// If the bounds are the wrong way round, `low` wins.
#[inline]
pub fn constrain(number: f64, low: f64, high: f64) -> f64 {
    max(min(number, high), low)
}

/// Halves go up, so −2.5 gives −2.
#[inline]
pub fn round(number: f64) -> f64 {
    let below = number.floor();
    if number - below >= 0.5 { below + 1.0 } else { below }
}

/// −1, 0 or 1.
#[inline]
pub fn sign(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number.signum() }
}

/// How far `number` lies from `start` (0) towards `stop` (1).
#[inline]
pub fn norm(number: f64, start: f64, stop: f64) -> f64 {
    (number - start) / (stop - start)
}

#[inline]
pub fn lerp(start: f64, stop: f64, amount: f64) -> f64 {
    amount * (stop - start) + start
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
