//! Reading and changing the parts of a date.

use super::calendar::{MINUTE, Zone, clip, join, offset, split, weekday};
use super::{Date, receiver};
use crate::api::builtins::math::number::to_number;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::Outcome;

/// In the order of [`Parts`](super::calendar::Parts).
#[derive(Clone, Copy, PartialEq)]
enum Part {
    Year,
    Month,
    Day,
    Hours,
    Minutes,
    Seconds,
    Milliseconds,
}

macro_rules! getter {
    ($name:literal, $zone:ident, $part:ident, $summary:literal) => {
        Builtin {
            name: $name,
            forms: &[""],
            summary: $summary,
            example: concat!("print(Date().", $name, "());"),
            effects: Effects::READS,
            run: |cx, args| Ok(split(reading(cx, args, Zone::$zone)?)[Part::$part as usize].into()),
        }
    };
}

macro_rules! setter {
    ($name:literal, $zone:ident, $part:ident, $form:literal, $summary:literal) => {
        Builtin {
            name: $name,
            forms: &[$form],
            summary: concat!($summary, " What is out of range carries over. Gives the new time."),
            example: concat!("let date = Date();\ndate.", $name, "(10);\nprint(date);"),
            effects: Effects::HEAP,
            run: |cx, args| set(cx, args, Zone::$zone, Part::$part),
        }
    };
}

pub static LOCAL: Topic = Topic {
    title: "Dates",
    owner: Owner::Class("Date"),
    functions: &[
        Builtin {
            name: "getTime",
            forms: &[""],
            summary: "Gives the milliseconds since 1970 began in UTC. Use it to compare or subtract dates.",
            example: "print(Date(2030, 0, 2).getTime() - Date(2030, 0, 1).getTime());",
            effects: Effects::READS,
            run: |cx, args| Ok(receiver(cx, args)?.time.into()),
        },
        getter!("getFullYear", Local, Year, "Gives the year."),
        getter!("getMonth", Local, Month, "Gives the month, from 0 for January to 11."),
        getter!("getDate", Local, Day, "Gives the day of the month, from 1 to 31."),
        getter!("getHours", Local, Hours, "Gives the hour, from 0 to 23."),
        getter!("getMinutes", Local, Minutes, "Gives the minute, from 0 to 59."),
        getter!("getSeconds", Local, Seconds, "Gives the second, from 0 to 59."),
        getter!("getMilliseconds", Local, Milliseconds, "Gives the thousandths of the second, from 0 to 999."),
        Builtin {
            name: "getDay",
            forms: &[""],
            summary: "Gives the day of the week, from 0 for Sunday to 6.",
            example: "print(Date().getDay());",
            effects: Effects::READS,
            run: |cx, args| Ok(weekday(reading(cx, args, Zone::Local)?).into()),
        },
        Builtin {
            name: "getTimezoneOffset",
            forms: &[""],
            summary: "Gives the minutes by which UTC is ahead of local time on this date.",
            example: "print(Date().getTimezoneOffset());",
            effects: Effects::READS,
            run: |cx, args| Ok((0.0 - (offset(receiver(cx, args)?.time) / MINUTE).trunc()).into()),
        },
        Builtin {
            name: "setTime",
            forms: &["time"],
            summary: "Moves the date to a time in milliseconds since 1970, and gives that time.",
            example: "let date = Date();\ndate.setTime(0);\nprint(date.toISOString());",
            effects: Effects::HEAP,
            run: |cx, args| move_to(cx, args, clip(to_number(&cx.heap, args.get(1)))),
        },
        setter!("setFullYear", Local, Year, "year, [month], [day]", "Changes the year."),
        setter!("setMonth", Local, Month, "month, [day]", "Changes the month."),
        setter!("setDate", Local, Day, "day", "Changes the day of the month."),
        setter!("setHours", Local, Hours, "hours, [minutes], [seconds], [milliseconds]", "Changes the hour."),
        setter!("setMinutes", Local, Minutes, "minutes, [seconds], [milliseconds]", "Changes the minute."),
        setter!("setSeconds", Local, Seconds, "seconds, [milliseconds]", "Changes the second."),
        setter!("setMilliseconds", Local, Milliseconds, "milliseconds", "Changes the thousandths of the second."),
    ],
    aliases: &[("valueOf", "getTime")],
    ..Topic::EMPTY
};

pub static UTC: Topic = Topic {
    title: "Dates",
    owner: Owner::Class("Date"),
    functions: &[
        getter!("getUTCFullYear", Utc, Year, "Like `getFullYear`, in UTC."),
        getter!("getUTCMonth", Utc, Month, "Like `getMonth`, in UTC."),
        getter!("getUTCDate", Utc, Day, "Like `getDate`, in UTC."),
        getter!("getUTCHours", Utc, Hours, "Like `getHours`, in UTC."),
        getter!("getUTCMinutes", Utc, Minutes, "Like `getMinutes`, in UTC."),
        getter!("getUTCSeconds", Utc, Seconds, "Like `getSeconds`, in UTC."),
        getter!("getUTCMilliseconds", Utc, Milliseconds, "Like `getMilliseconds`, in UTC."),
        Builtin {
            name: "getUTCDay",
            forms: &[""],
            summary: "Like `getDay`, in UTC.",
            example: "print(Date().getUTCDay());",
            effects: Effects::READS,
            run: |cx, args| Ok(weekday(reading(cx, args, Zone::Utc)?).into()),
        },
        setter!("setUTCFullYear", Utc, Year, "year, [month], [day]", "Like `setFullYear`, in UTC."),
        setter!("setUTCMonth", Utc, Month, "month, [day]", "Like `setMonth`, in UTC."),
        setter!("setUTCDate", Utc, Day, "day", "Like `setDate`, in UTC."),
        setter!("setUTCHours", Utc, Hours, "hours, [minutes], [seconds], [milliseconds]", "Like `setHours`, in UTC."),
        setter!("setUTCMinutes", Utc, Minutes, "minutes, [seconds], [milliseconds]", "Like `setMinutes`, in UTC."),
        setter!("setUTCSeconds", Utc, Seconds, "seconds, [milliseconds]", "Like `setSeconds`, in UTC."),
        setter!("setUTCMilliseconds", Utc, Milliseconds, "milliseconds", "Like `setMilliseconds`, in UTC."),
    ],
    ..Topic::EMPTY
};

fn reading(cx: &Context, args: Args, zone: Zone) -> Outcome<f64> {
    Ok(zone.reading_at(receiver(cx, args)?.time))
}

/// The arguments replace the parts from `first` on.
fn set(cx: &mut Context, args: Args, zone: Zone, first: Part) -> Outcome {
    let reading = reading(cx, args, zone)?;
    // Only a new year can make an invalid date valid again.
    let mut parts = split(if reading.is_nan() && first == Part::Year { 0.0 } else { reading });
    for (part, &value) in parts[first as usize..].iter_mut().zip(&args.0[1..]) {
        *part = to_number(&cx.heap, value);
    }
    move_to(cx, args, zone.time_of(join(parts)))
}

fn move_to(cx: &mut Context, args: Args, time: f64) -> Outcome {
    *cx.heap.native_mut(args.get(0)).ok_or_else(|| args.wrong(0, "a date"))? = Date { time };
    Ok(time.into())
}
