//! Reads numbers from text, as JavaScript does. No number gives NaN.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The number that a text starts with.
///
/// ```
/// assert_eq!(sketch::math::parse::leading_float(" 1.5e2px"), 150.0);
/// ```
pub fn leading_float(text: &str) -> f64 {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[+-]?(Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)").expect("the pattern is valid")
    });
    NUMBER.find(text.trim_start_matches(is_space)).and_then(|found| found.as_str().parse().ok()).unwrap_or(f64::NAN)
}

/// The whole number that a text starts with. `radix` is from 2 to 36, or 0 for 10 unless the text starts with `0x`.
pub fn leading_int(text: &str, radix: u32) -> f64 {
    let text = text.trim_start_matches(is_space);
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (text, radix) = match (text.split_at_checked(2), radix) {
        (Some(("0x" | "0X", rest)), 0 | 16) => (rest, 16),
        (_, 0) => (text, 10),
        _ => (text, radix),
    };
    let end = text.find(|letter: char| !letter.is_digit(radix)).unwrap_or(text.len());
    sign * from_digits(&text[..end], radix)
}

/// The number that is all of a text, apart from spaces round it. An empty text is 0.
pub fn only_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => from_digits(digits, 16),
        Some(("0o" | "0O", digits)) => from_digits(digits, 8),
        Some(("0b" | "0B", digits)) => from_digits(digits, 2),
        _ if text.is_empty() => 0.0,
        // Rust would also take `inf`, and `infinity` in any letter case.
        _ if text.ends_with(char::is_alphabetic) && text.trim_start_matches(['+', '-']) != "Infinity" => f64::NAN,
        _ => text.parse().unwrap_or(f64::NAN),
    }
}

fn is_space(letter: char) -> bool {
    letter == '\u{FEFF}' || letter.is_whitespace() && letter != '\u{85}'
}

/// Where it can, it rounds once and not at every digit.
fn from_digits(digits: &str, radix: u32) -> f64 {
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return f64::NAN;
    }
    match u128::from_str_radix(digits, radix) {
        // The narrower conversion is one instruction.
        Ok(whole) => u64::try_from(whole).map_or_else(|_| whole as f64, |whole| whole as f64),
        Err(_) if radix == 10 => digits.parse().unwrap_or(f64::NAN),
        Err(_) => {
            let digits = digits.chars().filter_map(|digit| digit.to_digit(radix));
            digits.fold(0.0, |sum, digit| sum * f64::from(radix) + f64::from(digit))
        }
    }
}
