//! Making a date or a time.

use super::Date;
use super::calendar::{FIRST_PARTS, Zone, clip, join};
use super::reading::parse;
use crate::api::builtins::math::number::to_number;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::value::{Heap, Outcome};

pub static TOPIC: Topic = Topic {
    title: "Dates",
    functions: &[
        Builtin {
            name: "Date",
            forms: &["", "time", "text", "date", "year, month, [day], [hours], [minutes], [seconds], [milliseconds]"],
            summary: "Makes a date: of this moment, of a time in milliseconds since 1970, of a text as \
                      `Date.parse` reads it, or of its parts in local time. January is month 0, and a part that is \
                      too large carries over. What names no date gives an invalid one, whose time and parts are NaN.",
            example: "print(Date().getFullYear(), Date(2030, 0, 32).toDateString());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: new_date,
        },
        Builtin {
            name: "Date.now",
            forms: &[""],
            summary: "Gives the time now, in milliseconds since 1970. It is on the clock that `hour` and `second` \
                      read, so it rewinds and replays.",
            example: "let start = Date.now();\nprint(Date.now() - start);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(now(cx).into()),
        },
        Builtin {
            name: "Date.parse",
            forms: &["text"],
            summary: "Gives the time of a text such as \"2030-03-07T18:05:00Z\", \"March 7, 2030 6:05 PM\" or \
                      \"3/7/2030\", or NaN. A text with no zone is in local time, but a bare \"2030-03-07\" is in \
                      UTC.",
            example: "print(Date.parse(\"2030-03-07\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(parse(&cx.heap.display(args.get(0))).into()),
        },
        Builtin {
            name: "Date.UTC",
            forms: &["year, [month], [day], [hours], [minutes], [seconds], [milliseconds]"],
            summary: "Gives the time of a date whose parts are in UTC.",
            example: "print(Date(Date.UTC(2030, 2, 7)).toISOString());",
            effects: Effects::READS,
            run: |cx, args| Ok(from_parts(&cx.heap, args, Zone::Utc).into()),
        },
    ],
    ..Topic::EMPTY
};

fn now(cx: &mut Context) -> f64 {
    Zone::Local.time_of(cx.clock.calendar().and_utc().timestamp_millis() as f64)
}

fn new_date(cx: &mut Context, args: Args) -> Outcome {
    let time = match *args.0 {
        [] => now(cx),
        [only] => cx.heap.text(only).map_or_else(|| clip(to_number(&cx.heap, only)), parse),
        _ => from_parts(&cx.heap, args, Zone::Local),
    };
    Ok(cx.heap.new_native(Date { time }))
}

fn from_parts(heap: &Heap, args: Args, zone: Zone) -> f64 {
    let mut parts = FIRST_PARTS;
    for (part, &value) in parts.iter_mut().zip(args.0) {
        *part = to_number(heap, value).trunc();
    }
    // As in JavaScript, a year of two digits is in the twentieth century.
    if (0.0..100.0).contains(&parts[0]) {
        parts[0] += 1900.0;
    }
    zone.time_of(join(parts))
}
