//! Frames, the sketch's clock and the calendar.

use chrono::{Datelike, Timelike};

use crate::api::{Builtin, Context, Effects, Owner, SketchSetting, Topic, Variable};
use crate::value::{Outcome, Timestamp, Value};

pub static TOPIC: Topic = Topic {
    title: "Time",
    functions: &[
        Builtin {
            name: "frameRate",
            forms: &["[rate]"],
            summary: "Sets how many frames to draw each second, up to 60. With no argument, gives the rate just now.",
            example: "frameRate(30);",
            effects: Effects::sets(SketchSetting::FrameRate, 1),
            run: |cx, args| {
                if args.is_empty() {
                    return Ok(cx.clock.frame_rate().into());
                }
                let rate = args.number(0)?;
                cx.clock.target_rate =
                    if rate >= 0.0 { rate } else { return Err(args.wrong(0, "a number that is 0 or more")) };
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "getTargetFrameRate",
            forms: &[""],
            summary: "The rate that `frameRate` asked for.",
            example: "print(getTargetFrameRate());",
            effects: Effects::READS,
            run: |cx, _| Ok(cx.clock.target_rate.into()),
        },
        Builtin {
            name: "millis",
            forms: &[""],
            summary: "How many thousandths of a second the sketch has been running.",
            example: "fn draw() {\n    background(220);\n    circle(millis() / 20 % width, 50, 20);\n}",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(cx.clock.millis().into()),
        },
        Builtin {
            name: "timestamp",
            forms: &[""],
            summary: "This moment, on the clock that `millis` reads. Add seconds to it, compare it with another, or \
                      subtract another to get the seconds between them.",
            example: "let deadline = timestamp() + 5;\nprint(timestamp() < deadline);",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, _| Ok(cx.heap.new_native(Timestamp { millis: cx.clock.millis() })),
        },
        Builtin {
            name: "noLoop",
            forms: &[""],
            summary: "Stops `draw` from being called again. In `setup`, it lets `draw` run once.",
            example: "fn draw() {\n    circle(50, 50, 60);\n    noLoop();\n}",
            effects: Effects::sets(SketchSetting::Looping, 0),
            run: |cx, _| set_looping(cx, false),
        },
        Builtin {
            name: "loop",
            forms: &[""],
            summary: "Starts calling `draw` again after `noLoop`.",
            example: "fn mousePressed() {\n    loop();\n}",
            effects: Effects::sets(SketchSetting::Looping, 0),
            run: |cx, _| set_looping(cx, true),
        },
        Builtin {
            name: "isLooping",
            forms: &[""],
            summary: "Whether `draw` is being called over and over.",
            example: "fn mousePressed() {\n    if isLooping() { noLoop(); } else { loop(); }\n}",
            effects: Effects::READS,
            run: |cx, _| Ok(cx.clock.looping.into()),
        },
        Builtin {
            name: "redraw",
            forms: &["[times]"],
            summary: "Runs `draw` as soon as the mouse or key function that calls this has ended.",
            example: "fn mousePressed() {\n    redraw();\n}",
            effects: Effects::OUTSIDE,
            run: |cx, args| {
                let times = (args.number_or(0, 1.0)? as u64).max(1);
                cx.clock.redraws = cx.clock.redraws.saturating_add(times);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "year",
            forms: &[""],
            summary: "The year on the computer's calendar.",
            example: "text(year(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().year()).into()),
        },
        Builtin {
            name: "month",
            forms: &[""],
            summary: "The month, from 1 to 12.",
            example: "text(month(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().month()).into()),
        },
        Builtin {
            name: "day",
            forms: &[""],
            summary: "The day of the month, from 1 to 31.",
            example: "text(day(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().day()).into()),
        },
        Builtin {
            name: "hour",
            forms: &[""],
            summary: "The hour on the computer's clock, from 0 to 23.",
            example: "text(hour(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().hour()).into()),
        },
        Builtin {
            name: "minute",
            forms: &[""],
            summary: "The minute, from 0 to 59.",
            example: "text(minute(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().minute()).into()),
        },
        Builtin {
            name: "second",
            forms: &[""],
            summary: "The second, from 0 to 59.",
            example: "text(second(), 20, 50);",
            effects: Effects::OUTSIDE,
            run: |cx, _| Ok(f64::from(cx.clock.calendar().second()).into()),
        },
    ],
    variables: &[
        Variable {
            name: "frameCount",
            summary: "How many times `draw` has been called: 0 in `setup`, and 1 in the first frame.",
            example: "fn draw() {\n    background(220);\n    text(frameCount, 20, 50);\n}",
            read: |cx| Ok(cx.clock.shown_frame_count().into()),
        },
        Variable {
            name: "deltaTime",
            summary: "The thousandths of a second between the frame before and this one.",
            example: "let x = 0;\n\nfn draw() {\n    x += deltaTime / 50;\n    circle(x, 50, 20);\n}",
            read: |cx| Ok(cx.clock.delta.into()),
        },
    ],
    aliases: &[("getFrameRate", "frameRate"), ("setFrameRate", "frameRate")],
    ..Topic::EMPTY
};

pub static TIMESTAMPS: Topic = Topic {
    title: "Time",
    owner: Owner::Class("Timestamp"),
    functions: &[ELAPSED],
    properties: &[Builtin { forms: &[], ..ELAPSED }],
    ..Topic::EMPTY
};

const ELAPSED: Builtin = Builtin {
    name: "elapsed",
    forms: &[""],
    summary: "The seconds that have passed since a timestamp.",
    example: "let start = timestamp();\nprint(start.elapsed);",
    effects: Effects::OUTSIDE,
    run: |cx, args| {
        let then = *args.native::<Timestamp>(&cx.heap, 0, "a timestamp")?;
        Ok(Timestamp { millis: cx.clock.millis() }.seconds_since(then).into())
    },
};

fn set_looping(cx: &mut Context, looping: bool) -> Outcome {
    cx.clock.looping = looping;
    Ok(Value::UNIT)
}
