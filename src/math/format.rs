//! Numbers as text, digit for digit as p5 writes them.

use std::iter::repeat_n;

/// The most decimals that can be asked for.
pub const MAX_DECIMALS: u8 = 100;

/// Rounded to `decimals` places, or with as many as the number needs.
pub fn fixed(number: f64, decimals: Option<u8>) -> String {
    let mut buffer = ryu_js::Buffer::new();
    match decimals {
        Some(decimals) => buffer.format_to_fixed(number, decimals).to_owned(),
        None => buffer.format(number).to_owned(),
    }
}

/// With zeros in front, so that at least `digits` stand before the point.
///
/// ```
/// assert_eq!(sketch::math::format::padded(-3.256, 3, Some(2)), "-003.26");
/// ```
pub fn padded(number: f64, digits: usize, decimals: Option<u8>) -> String {
    let size = fixed(number.abs(), decimals);
    let zeros = digits.saturating_sub(size.find('.').unwrap_or(size.len()));
    format!("{}{}{size}", if number < 0.0 { "-" } else { "" }, "0".repeat(zeros))
}

/// With commas between the thousands. Decimals past `decimals` are cut off, not rounded.
pub fn with_commas(number: f64, decimals: Option<u8>) -> String {
    let plain = fixed(number, None);
    if !number.is_finite() || plain.contains('e') {
        return fixed(number, decimals);
    }
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let mut text = String::new();
    for (position, digit) in whole.char_indices() {
        if (whole.len() - position) % 3 == 0 && text.ends_with(|last: char| last.is_ascii_digit()) {
            text.push(',');
        }
        text.push(digit);
    }
    let decimals = decimals.map_or(fraction.len(), usize::from);
    if decimals > 0 {
        text.push('.');
        text.extend(fraction.chars().chain(repeat_n('0', decimals)).take(decimals));
    }
    text
}

/// The last `digits` hexadecimal digits. A negative number is written as its 32 bits.
pub fn hex(number: f64, digits: usize) -> String {
    if number == f64::INFINITY {
        return "F".repeat(digits);
    }
    let bits = if number < 0.0 { super::scalar::wrap_to_u32(number).into() } else { number as u64 };
    let all = format!("{}{bits:X}", "0".repeat(digits));
    all[all.len() - digits..].to_owned()
}
