//! The methods that write a date.

use super::{receiver, writing};
use crate::api::builtins::data::formatting::check_locale;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Fault, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Dates",
    owner: Owner::Class("Date"),
    functions: &[
        Builtin {
            name: "toString",
            forms: &[""],
            summary: "Writes the local date and time, as `print` does.",
            example: "print(Date().toString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::full),
        },
        Builtin {
            name: "toDateString",
            forms: &[""],
            summary: "Writes the local date, as in \"Thu Mar 07 2030\".",
            example: "print(Date().toDateString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::date),
        },
        Builtin {
            name: "toTimeString",
            forms: &[""],
            summary: "Writes the local time and its zone, as in \"18:05:00 GMT+0100 (GMT+01:00)\".",
            example: "print(Date().toTimeString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::time_of_day),
        },
        Builtin {
            name: "toUTCString",
            forms: &[""],
            summary: "Writes the date and time in UTC, as in \"Thu, 07 Mar 2030 17:05:00 GMT\".",
            example: "print(Date().toUTCString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::utc),
        },
        Builtin {
            name: "toLocaleString",
            forms: &["[locale]"],
            summary: "Writes the local date and time, as in \"3/7/2030, 6:05:00 PM\". The only locale is \"en-US\".",
            example: "print(Date().toLocaleString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::american),
        },
        Builtin {
            name: "toLocaleDateString",
            forms: &["[locale]"],
            summary: "Writes the local date, as in \"3/7/2030\". The only locale is \"en-US\".",
            example: "print(Date().toLocaleDateString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::american_date),
        },
        Builtin {
            name: "toLocaleTimeString",
            forms: &["[locale]"],
            summary: "Writes the local time, as in \"6:05:00 PM\". The only locale is \"en-US\".",
            example: "print(Date().toLocaleTimeString());",
            effects: Effects::READS,
            run: |cx, args| write(cx, args, writing::american_time),
        },
        Builtin {
            name: "toISOString",
            forms: &[""],
            summary: "Writes the date and time in UTC, as in \"2030-03-07T17:05:00.000Z\". An invalid date is an \
                      error.",
            example: "print(Date().toISOString());",
            effects: Effects::READS,
            run: |cx, args| {
                let text = receiver(cx, args)?.iso().ok_or_else(|| {
                    Fault::new("This date is invalid, so it cannot be written.")
                        .hint("Check what it was made from. `isNaN(date)` tells whether a date is invalid.")
                })?;
                Ok(cx.heap.new_text(text))
            },
        },
        Builtin {
            name: "toJSON",
            forms: &[""],
            summary: "Like `toISOString`, but an invalid date gives `()`.",
            example: "print(Date().toJSON());",
            effects: Effects::READS,
            run: |cx, args| Ok(receiver(cx, args)?.iso().map_or(Value::UNIT, |text| cx.heap.new_text(text))),
        },
    ],
    ..Topic::EMPTY
};

fn write(cx: &mut Context, args: Args, style: fn(f64) -> String) -> Outcome {
    check_locale(&cx.heap, args)?;
    let text = writing::or_invalid(receiver(cx, args)?.time, style);
    Ok(cx.heap.new_text(text))
}
