//! Times, in milliseconds since 1970, and the parts of a date. NaN stands for an invalid date throughout.

use chrono::{DateTime, Datelike, Local, NaiveDate, TimeZone};

pub const MINUTE: f64 = 60_000.0;
const DAY: f64 = 86_400_000.0;
/// The calendar repeats every 400 years. Counting whole cycles apart lets dates reach further than chrono's.
const CYCLE_YEARS: f64 = 400.0;
const CYCLE_DAYS: f64 = 146_097.0;

/// The year, the month from 0, the day from 1, and the hours, minutes, seconds and milliseconds.
pub type Parts = [f64; 7];

/// The start of the year 0, for the parts that are left out.
pub const FIRST_PARTS: Parts = [0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];

/// A whole time within 100 million days of 1970, or NaN.
pub fn clip(time: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    if time.abs() <= 1e8 * DAY { time.trunc() + 0.0 } else { f64::NAN }
}

pub fn split(time: f64) -> Parts {
    let (days, of_day) = (time.div_euclid(DAY), time.rem_euclid(DAY));
    let date = NaiveDate::from_epoch_days(days.rem_euclid(CYCLE_DAYS) as i32);
    let Some(date) = date.filter(|_| time.is_finite()) else { return [f64::NAN; 7] };
    let year = f64::from(date.year()) + days.div_euclid(CYCLE_DAYS) * CYCLE_YEARS;
    let [hours, minutes, seconds] = [60.0 * MINUTE, MINUTE, 1000.0].map(|unit| (of_day / unit).floor() % 60.0);
    [year, date.month0().into(), date.day().into(), hours, minutes, seconds, of_day % 1000.0 + 0.0]
}

/// A part that is out of its range carries over into the others.
pub fn join(parts: Parts) -> f64 {
    let [year, month, day, hours, minutes, seconds, millis] = parts.map(f64::trunc);
    let year = year + month.div_euclid(12.0);
    let first = NaiveDate::from_ymd_opt(year.rem_euclid(CYCLE_YEARS) as i32, month.rem_euclid(12.0) as u32 + 1, 1);
    let first = first.map_or(f64::NAN, |first| first.to_epoch_days().into());
    let days = first + year.div_euclid(CYCLE_YEARS) * CYCLE_DAYS + day - 1.0;
    days * DAY + (hours * 60.0 * MINUTE + minutes * MINUTE + seconds * 1000.0 + millis)
}

/// From 0 for Sunday. 1970 began on a Thursday.
pub fn weekday(time: f64) -> f64 {
    (time.div_euclid(DAY) + 4.0).rem_euclid(7.0) + 0.0
}

/// How far the computer's clock is ahead of UTC at a time.
pub fn offset(time: f64) -> f64 {
    // Not every system has rules for years outside about 1650 to 9900. A later date goes by one whole cycles before it.
    let (earliest, latest, cycle) = (-1e13, 2.5e14, CYCLE_DAYS * DAY);
    let like = if time > latest { latest - (latest - time).rem_euclid(cycle) } else { time.max(earliest) };
    let moment = DateTime::from_timestamp_millis(like as i64).filter(|_| time.is_finite());
    let seconds = moment.map(|moment| Local.offset_from_utc_datetime(&moment.naive_utc()).local_minus_utc());
    seconds.map_or(f64::NAN, |seconds| f64::from(seconds) * 1000.0)
}

/// Whose clock the parts of a date are read from.
#[derive(Clone, Copy)]
pub enum Zone {
    Local,
    Utc,
}

impl Zone {
    /// What this zone's clock shows at a time.
    pub fn reading_at(self, time: f64) -> f64 {
        match self {
            Self::Local => time + offset(time),
            Self::Utc => time,
        }
    }

    /// When this zone's clock shows a reading.
    pub fn time_of(self, reading: f64) -> f64 {
        clip(match self {
            Self::Local => local_time_of(reading),
            Self::Utc => reading,
        })
    }
}

/// A reading that comes twice or never, because the clocks change, goes by the offset from before the change.
fn local_time_of(reading: f64) -> f64 {
    let [before, after] = [-DAY, DAY].map(|shift| offset(reading + shift));
    let fits = |guess: f64| offset(reading - guess) == guess;
    reading - if before == after || fits(before) || !fits(after) { before } else { after }
}
