//! Numbers as text, digit for digit as JavaScript's methods of numbers write them.

use super::format::fixed;

/// The size of a finite number in base 10.
struct Decimal {
    digits: Vec<u8>,
    /// The power of ten that the first digit counts.
    exponent: i32,
}

impl Decimal {
    /// The fewest digits that tell the number from its neighbours.
    fn shortest(number: f64) -> Self {
        Self::read(&format!("{:e}", number.abs()))
    }

    /// Rust would round halves to even, so this starts from every digit that a float can have.
    fn significant(number: f64, count: usize) -> Self {
        Self::read(&format!("{:.770e}", number.abs())).rounded(count)
    }

    fn read(scientific: &str) -> Self {
        let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
        let digits = mantissa.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        Self { digits, exponent: exponent.parse().unwrap_or_default() }
    }

    /// Halves go up.
    fn rounded(mut self, count: usize) -> Self {
        let goes_up = self.digits.get(count).is_some_and(|&next| next >= 5);
        self.digits.truncate(count);
        if goes_up && increment(&mut self.digits, 10) {
            self.digits.push(1);
            self.exponent += 1;
        }
        self.digits.resize(count.max(1), 0);
        self
    }

    fn digit(&self, power: i32) -> char {
        let digit = usize::try_from(self.exponent - power).ok().and_then(|place| self.digits.get(place));
        letter(digit.copied().unwrap_or(0))
    }

    fn whole_part(&self) -> String {
        (0..=self.exponent.max(0)).rev().map(|power| self.digit(power)).collect()
    }

    fn decimals(&self, count: i32) -> String {
        (1..=count).map(|place| self.digit(-place)).collect()
    }

    fn scientific(&self) -> String {
        let rest: String = self.digits[1..].iter().copied().map(letter).collect();
        format!("{}e{:+}", with_point(&self.digit(self.exponent).to_string(), &rest), self.exponent)
    }
}

/// Adds one to the last digit, and drops those that become 0. Tells whether the carry went past the first.
fn increment(digits: &mut Vec<u8>, radix: u8) -> bool {
    while digits.pop_if(|digit| *digit + 1 == radix).is_some() {}
    digits.last_mut().map(|digit| *digit += 1).is_none()
}

fn letter(digit: u8) -> char {
    char::from_digit(digit.into(), 36).unwrap_or('0')
}

fn with_point(whole: &str, fraction: &str) -> String {
    [whole, if fraction.is_empty() { "" } else { "." }, fraction].concat()
}

/// `size` writes a finite number without its sign.
fn signed(number: f64, size: impl FnOnce() -> String) -> String {
    if number.is_finite() { [if number < 0.0 { "-" } else { "" }, &size()].concat() } else { fixed(number, None) }
}

/// As `1.25e+3`, with as many decimals as the number needs unless told.
pub fn exponential(number: f64, decimals: Option<u8>) -> String {
    let rounded = |decimals| Decimal::significant(number, usize::from(decimals) + 1);
    signed(number, || decimals.map_or_else(|| Decimal::shortest(number), rounded).scientific())
}

/// Rounded to `count` significant digits, which is at least 1.
pub fn significant(number: f64, count: u8) -> String {
    signed(number, || {
        let decimal = Decimal::significant(number, count.into());
        if !(-6..i32::from(count)).contains(&decimal.exponent) {
            return decimal.scientific();
        }
        with_point(&decimal.whole_part(), &decimal.decimals(i32::from(count) - 1 - decimal.exponent))
    })
}

/// As in American English: commas between the thousands, and at most three decimals.
pub fn grouped(number: f64) -> String {
    const DECIMALS: i32 = 3;
    let sign = if number.is_sign_negative() { "-" } else { "" };
    if !number.is_finite() {
        return if number.is_nan() { fixed(number, None) } else { format!("{sign}∞") };
    }
    let mut decimal = Decimal::shortest(number);
    if let Ok(count) = usize::try_from(decimal.exponent + 1 + DECIMALS) {
        decimal = decimal.rounded(count);
    }
    let mut whole = decimal.whole_part();
    for place in (1..whole.len()).rev().skip(2).step_by(3) {
        whole.insert(place, ',');
    }
    [sign, &with_point(&whole, decimal.decimals(DECIMALS).trim_end_matches('0'))].concat()
}

/// In a base from 2 to 36.
pub fn in_radix(number: f64, radix: u8) -> String {
    const EXACT: f64 = (1u64 << 53) as f64;
    if radix == 10 {
        return fixed(number, None);
    }
    signed(number, || {
        let (fraction, carries) = fraction_in_radix(number.abs(), radix);
        let (mut whole, base) = (number.abs().floor() + f64::from(carries), f64::from(radix));
        let mut backwards = Vec::new();
        // These digits are finer than the float.
        while whole / base >= EXACT {
            whole /= base;
            backwards.push(0);
        }
        while whole > 0.0 || backwards.is_empty() {
            backwards.push((whole % base) as u8);
            whole = (whole - whole % base) / base;
        }
        let whole: String = backwards.into_iter().rev().map(letter).collect();
        with_point(&whole, &fraction.into_iter().map(letter).collect::<String>())
    })
}

/// The digits after the point that tell `size` from its neighbours, and whether they were rounded up to a whole one.
fn fraction_in_radix(size: f64, radix: u8) -> (Vec<u8>, bool) {
    let mut margin = ((size.next_up() - size) / 2.0).max(0_f64.next_up());
    let (mut rest, mut digits) = (size.fract(), Vec::new());
    while rest >= margin {
        let scaled = rest * f64::from(radix);
        (rest, margin) = (scaled.fract(), margin * f64::from(radix));
        digits.push(scaled as u8);
        if (rest > 0.5 || rest == 0.5 && scaled as u8 % 2 == 1) && rest + margin > 1.0 {
            let carries = increment(&mut digits, radix);
            return (digits, carries);
        }
    }
    (digits, false)
}
