//! Reads the number that a text starts with, as JavaScript does. No number gives NaN.

use std::sync::LazyLock;

use regex_lite::Regex;

/// ```
/// assert_eq!(sketch::math::parse::leading_float(" 1.5e2px"), 150.0);
/// ```
pub fn leading_float(text: &str) -> f64 {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[+-]?(Infinity|(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?)").expect("the pattern is valid")
    });
    NUMBER.find(text.trim_start()).and_then(|found| found.as_str().parse().ok()).unwrap_or(f64::NAN)
}

/// `radix` is from 2 to 36.
pub fn leading_int(text: &str, radix: u32) -> f64 {
    let text = text.trim_start();
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let mut digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    if digits == "Infinity" {
        return sign * f64::INFINITY;
    }
    if radix == 16 {
        digits = digits.strip_prefix("0x").or(digits.strip_prefix("0X")).unwrap_or(digits);
    }
    let digits = digits.chars().map_while(|digit| digit.to_digit(radix)).map(f64::from);
    sign * digits.reduce(|sum, digit| sum * f64::from(radix) + digit).unwrap_or(f64::NAN)
}
