//! Reads numbers from text, as JavaScript does. No number gives NaN.

/// The number that a text starts with.
///
/// ```
/// assert_eq!(sketch::math::parse::leading_float(" 1.5e2px"), 150.0);
/// ```
pub fn leading_float(text: &str) -> f64 {
    let text = text.trim_start_matches(is_space);
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    // The library would also take `inf`, and `infinity` in any letter case.
    if unsigned.starts_with(['i', 'I']) && !unsigned.starts_with("Infinity") {
        return f64::NAN;
    }
    fast_float2::parse_partial(text).map_or(f64::NAN, |(number, _)| number)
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
    sign * leading_digits(text, radix).0
}

/// The number that is all of a text, apart from spaces round it. An empty text is 0.
pub fn only_number(text: &str) -> f64 {
    let text = text.trim_matches(is_space);
    let only_digits = |text, radix| if let (number, "") = leading_digits(text, radix) { number } else { f64::NAN };
    match text.split_at_checked(2) {
        Some(("0x" | "0X", digits)) => only_digits(digits, 16),
        Some(("0o" | "0O", digits)) => only_digits(digits, 8),
        Some(("0b" | "0B", digits)) => only_digits(digits, 2),
        _ if text.is_empty() => 0.0,
        // Rust would also take `inf`, and `infinity` in any letter case.
        _ if text.ends_with(char::is_alphabetic) && text.trim_start_matches(['+', '-']) != "Infinity" => f64::NAN,
        _ => text.parse().unwrap_or(f64::NAN),
    }
}

fn is_space(letter: char) -> bool {
    letter == '\u{FEFF}' || letter.is_whitespace() && letter != '\u{85}'
}

/// The number that the digits at the start spell, and what follows them. Where it can, it rounds only once.
#[inline]
fn leading_digits(text: &str, radix: u32) -> (f64, &str) {
    let values = text.bytes().map_while(|digit| char::from(digit).to_digit(radix));
    let (sum, count) =
        values.fold((0.0, 0), |(sum, count), digit| (sum * f64::from(radix) + f64::from(digit), count + 1));
    let (digits, rest) = text.split_at(count);
    let number = match count {
        0 => f64::NAN,
        _ if sum < 2_f64.powi(53) => sum,
        _ if radix == 10 => digits.parse().unwrap_or(sum),
        _ => u128::from_str_radix(digits, radix).map_or(sum, |whole| whole as f64),
    };
    (number, rest)
}
