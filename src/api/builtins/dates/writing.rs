//! Dates as text, as a browser writes them in American English.

use super::calendar::{MINUTE, Zone, offset, split, weekday};

pub const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/// What `write` makes of a valid time. The other functions here take only those.
pub fn or_invalid(time: f64, write: fn(f64) -> String) -> String {
    if time.is_nan() { "Invalid Date".to_owned() } else { write(time) }
}

fn parts(time: f64, zone: Zone) -> [i32; 7] {
    split(zone.reading_at(time)).map(|part| part as i32)
}

/// The weekday, the day, the month and the year.
fn words(time: f64, zone: Zone) -> [String; 4] {
    let [year, month, day, ..] = parts(time, zone);
    let weekday = WEEKDAYS[weekday(zone.reading_at(time)) as usize];
    let year = if year < 0 { format!("{year:05}") } else { format!("{year:04}") };
    [weekday.to_owned(), format!("{day:02}"), MONTHS[month as usize].to_owned(), year]
}

fn clock(time: f64, zone: Zone) -> String {
    let [.., hours, minutes, seconds, _] = parts(time, zone);
    format!("{hours:02}:{minutes:02}:{seconds:02}")
}

pub fn iso(time: f64) -> String {
    let [year, month, day, .., millis] = parts(time, Zone::Utc);
    let year = if (0..=9999).contains(&year) { format!("{year:04}") } else { format!("{year:+07}") };
    format!("{year}-{:02}-{day:02}T{}.{millis:03}Z", month + 1, clock(time, Zone::Utc))
}

pub fn utc(time: f64) -> String {
    let [weekday, day, month, year] = words(time, Zone::Utc);
    format!("{weekday}, {day} {month} {year} {} GMT", clock(time, Zone::Utc))
}

pub fn full(time: f64) -> String {
    format!("{} {}", date(time), time_of_day(time))
}

pub fn date(time: f64) -> String {
    let [weekday, day, month, year] = words(time, Zone::Local);
    format!("{weekday} {month} {day} {year}")
}

/// The names of zones are not at hand, so all but UTC are named by their offset.
pub fn time_of_day(time: f64) -> String {
    let ahead = (offset(time) / MINUTE) as i32;
    let (sign, hours, minutes) = (if ahead < 0 { '-' } else { '+' }, ahead.abs() / 60, ahead.abs() % 60);
    let name =
        if ahead == 0 { "Coordinated Universal Time".to_owned() } else { format!("GMT{sign}{hours:02}:{minutes:02}") };
    format!("{} GMT{sign}{hours:02}{minutes:02} ({name})", clock(time, Zone::Local))
}

pub fn american(time: f64) -> String {
    format!("{}, {}", american_date(time), american_time(time))
}

pub fn american_date(time: f64) -> String {
    let [year, month, day, ..] = parts(time, Zone::Local);
    // The year 0 is 1 BC.
    format!("{}/{day}/{}", month + 1, if year > 0 { year } else { 1 - year })
}

pub fn american_time(time: f64) -> String {
    let [.., hours, minutes, seconds, _] = parts(time, Zone::Local);
    format!("{}:{minutes:02}:{seconds:02} {}", (hours + 11) % 12 + 1, if hours < 12 { "AM" } else { "PM" })
}
