//! Reads a date from text: in ISO 8601, or in the looser ways that browsers take.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::calendar::{MINUTE, Parts, Zone, clip, join};
use super::writing::MONTHS;

/// The time that a text names, or NaN.
pub fn parse(text: &str) -> f64 {
    /// Far more than any date needs.
    const LONGEST: usize = 1000;
    if text.len() > LONGEST { f64::NAN } else { iso(text).or_else(|| loose(text)).unwrap_or(f64::NAN) }
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

fn number(found: &Captures, name: &str) -> Option<f64> {
    found.name(name)?.as_str().parse().ok()
}

/// The hours, minutes, seconds and milliseconds.
fn time_of_day(found: &Captures) -> [f64; 4] {
    let [hours, minutes, seconds] = ["hours", "minutes", "seconds"].map(|name| number(found, name).unwrap_or(0.0));
    let millis = found.name("fraction").and_then(|digits| format!("{:0<3.3}", digits.as_str()).parse().ok());
    [hours, minutes, seconds, millis.unwrap_or(0.0)]
}

/// The minutes in an offset such as `+2`, `-0530` or `+05:30`.
fn minutes_ahead(offset: &str) -> Option<f64> {
    let (sign, digits) = offset.split_at_checked(1)?;
    let run_together = || if digits.len() > 2 { digits.split_at(digits.len() - 2) } else { (digits, "0") };
    let (hours, minutes) = digits.split_once(':').unwrap_or_else(run_together);
    let size = hours.parse::<f64>().ok()? * 60.0 + minutes.parse::<f64>().ok()?;
    Some(if sign == "-" { -size } else { size })
}

/// `ahead` is the zone's offset in minutes. Without one, the time is local.
fn time_of(parts: Parts, ahead: Option<f64>) -> Option<f64> {
    let [_, month, day, hours, minutes, seconds, millis] = parts;
    let is_time =
        hours < 24.0 && minutes < 60.0 && seconds < 60.0 || hours == 24.0 && minutes + seconds + millis == 0.0;
    let is_valid = is_time && (0.0..12.0).contains(&month) && (1.0..=31.0).contains(&day);
    is_valid.then(|| ahead.map_or_else(|| Zone::Local.time_of(join(parts)), |ahead| clip(join(parts) - ahead * MINUTE)))
}

/// A date alone is in UTC, but one with a time of day and no zone is local.
fn iso(text: &str) -> Option<f64> {
    static ISO: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?xi) ^ (?<year>\d{4}|[+-]\d{6}) (-(?<month>\d\d) (-(?<day>\d\d))?)?
              (T (?<hours>\d\d) : (?<minutes>\d\d) (:(?<seconds>\d\d) (\.(?<fraction>\d+))?)?
                 (?<offset>[+-]([01]\d|2[0-3]):?[0-5]\d)?)? (?<utc>Z)? $",
        )
    });
    let found = ISO.captures(text)?;
    let [month, day] = ["month", "day"].map(|name| number(&found, name).unwrap_or(1.0));
    let [hours, minutes, seconds, millis] = time_of_day(&found);
    let ahead = match found.name("offset") {
        Some(offset) => minutes_ahead(offset.as_str()),
        None => (found.name("utc").is_some() || found.name("hours").is_none()).then_some(0.0),
    };
    time_of([number(&found, "year")?, month - 1.0, day, hours, minutes, seconds, millis], ahead)
}

/// The zones that may be given by name, with their hours ahead of UTC.
#[rustfmt::skip]
const ZONES: [(&str, f64); 12] = [
    ("z", 0.0), ("ut", 0.0), ("utc", 0.0), ("gmt", 0.0), ("edt", -4.0), ("est", -5.0),
    ("cdt", -5.0), ("cst", -6.0), ("mdt", -6.0), ("mst", -7.0), ("pdt", -7.0), ("pst", -8.0),
];

/// Such as `March 7, 2021 6:05 PM`, `7 Mar 2021 18:05 GMT+0100`, `3/7/2021` or `2021-3-7`.
fn loose(text: &str) -> Option<f64> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?x) \([^)]*\)?
              | (?<hours>\d+) : (?<minutes>\d+) (:(?<seconds>\d+) (\.(?<fraction>\d+))?)?
              | (?<word>[a-z\x{80}-\x{10FFFF}]+) | (?<offset>[+-]\d+(:\d\d)?) | \d+",
        )
    });
    let (mut numbers, mut month, mut clock, mut ahead) = (Vec::new(), None, None::<[f64; 4]>, None);
    for token in TOKEN.captures_iter(&text.to_ascii_lowercase()) {
        let text = &token[0];
        if token.name("hours").is_some() {
            clock.replace(time_of_day(&token)).is_none().then_some(())?;
        } else if token.name("offset").is_some() && (clock.is_some() || ahead.is_some()) {
            ahead = Some(minutes_ahead(text)?);
        } else if token.name("word").is_none() {
            numbers.extend(text.parse().map(f64::abs));
        } else if let Some(named) = MONTHS.iter().position(|name| text.starts_with(&name.to_ascii_lowercase())) {
            month = Some(named as f64 + 1.0);
        } else if let ("am" | "pm", Some([hours @ ..=12.0, ..])) = (text, &mut clock) {
            *hours = *hours % 12.0 + if text == "pm" { 12.0 } else { 0.0 };
        } else if let Some((_, hours)) = ZONES.iter().find(|zone| zone.0 == text && !numbers.is_empty()) {
            ahead = Some(hours * 60.0);
        } else if !numbers.is_empty() || clock.is_some() {
            // Other words, such as a weekday, may only come first.
            return None;
        }
    }
    let ([year, month, day], [hours, minutes, seconds, millis]) = (date(&numbers, month)?, clock.unwrap_or_default());
    time_of([year, month - 1.0, day, hours, minutes, seconds, millis], ahead)
}

/// The year, month and day. A first number that can be no day is the year. A number that is missing is 1.
fn date(numbers: &[f64], named_month: Option<f64>) -> Option<[f64; 3]> {
    (1..=3).contains(&numbers.len()).then_some(())?;
    let [first, second, third] = [0, 1, 2].map(|index| numbers.get(index).copied().unwrap_or(1.0));
    let [year, month, day] = match (named_month, (1.0..=31.0).contains(&first)) {
        (None, false) => [first, second, third],
        (None, true) => [third, first, second],
        (Some(month), false) => [first, month, second],
        (Some(month), true) => [second, month, first],
    };
    let century = match year {
        ..50.0 => 2000.0,
        ..100.0 => 1900.0,
        _ => 0.0,
    };
    Some([century + year, month, day])
}
