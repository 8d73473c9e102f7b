//! JavaScript's ways to make a number of any value, and to ask what sort of number it is.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::api::builtins::dates::Date;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::math::parse::{leading_float, leading_int, only_number};
use crate::math::scalar::wrap_to_u32;
use crate::value::{Heap, Kind, Outcome, Value};

const MAX_SAFE_INTEGER: f64 = ((1u64 << 53) - 1) as f64;

pub static TOPIC: Topic = Topic {
    title: "Maths: conversion",
    also_methods_of: &["Number"],
    functions: &[
        Builtin {
            name: "Number",
            forms: &["[value]"],
            summary: "Makes a number of any value. A string must hold a number and nothing else, and an empty one \
                      is 0. `true` is 1, and a date is its time. What is no number gives NaN.",
            example: "print(Number(\"1e3\"), Number(\"12px\"), Number(true));",
            effects: Effects::PURE,
            run: |cx, args| Ok(args.0.first().map_or(0.0, |&value| to_number(&cx.heap, value)).into()),
        },
        Builtin {
            name: "parseInt",
            forms: &["text, [radix]"],
            summary: "Reads the whole number that a string starts with, in base 10 or another, or gives NaN.",
            example: "print(parseInt(\"12px\"), parseInt(\"ff\", 16));",
            effects: Effects::PURE,
            run: parse_int,
        },
        Builtin {
            name: "parseFloat",
            forms: &["text"],
            summary: "Reads the number that a string starts with, or gives NaN.",
            example: "print(parseFloat(\"2.5em\"));",
            effects: Effects::PURE,
            run: |cx, args| Ok(leading_float(&leading_text(&cx.heap, args.get(0))).into()),
        },
        Builtin {
            name: "isNaN",
            forms: &["value"],
            summary: "Tells whether `Number` makes NaN of a value. NaN is the result of a sum with no answer.",
            example: "print(isNaN(sqrt(-1)), isNaN(\"12\"), isNaN(\"twelve\"));",
            effects: Effects::PURE,
            run: |cx, args| Ok(to_number(&cx.heap, args.get(0)).is_nan().into()),
        },
        Builtin {
            name: "isFinite",
            forms: &["value"],
            summary: "Tells whether `Number` makes an ordinary number of a value: neither infinite nor NaN.",
            example: "print(isFinite(1 / 0), isFinite(\"12\"));",
            effects: Effects::PURE,
            run: |cx, args| Ok(to_number(&cx.heap, args.get(0)).is_finite().into()),
        },
        Builtin {
            name: "Number.isNaN",
            forms: &["value"],
            summary: "Tells whether a value is NaN itself.",
            example: "print(Number.isNaN(0 / 0), Number.isNaN(\"twelve\"));",
            effects: Effects::PURE,
            run: |_, args| is_number_that(args, f64::is_nan),
        },
        Builtin {
            name: "Number.isFinite",
            forms: &["value"],
            summary: "Tells whether a value is a number, and neither infinite nor NaN.",
            example: "print(Number.isFinite(12), Number.isFinite(\"12\"));",
            effects: Effects::PURE,
            run: |_, args| is_number_that(args, f64::is_finite),
        },
        Builtin {
            name: "Number.isInteger",
            forms: &["value"],
            summary: "Tells whether a value is a whole number.",
            example: "print(Number.isInteger(6 / 2), Number.isInteger(2.5));",
            effects: Effects::PURE,
            run: |_, args| is_number_that(args, |n| n.fract() == 0.0),
        },
        Builtin {
            name: "Number.isSafeInteger",
            forms: &["value"],
            summary: "Tells whether a value is a whole number that is small enough to be exact: under 2 ** 53.",
            example: "print(Number.isSafeInteger(2 ** 53));",
            effects: Effects::PURE,
            run: |_, args| is_number_that(args, |n| n.fract() == 0.0 && n.abs() <= MAX_SAFE_INTEGER),
        },
    ],
    aliases: &[
        ("is_nan", "isNaN"),
        ("is_finite", "isFinite"),
        ("Number.parseInt", "parseInt"),
        ("Number.parseFloat", "parseFloat"),
    ],
    ..Topic::EMPTY
};

/// `Number(value)`.
#[inline]
pub fn to_number(heap: &Heap, value: Value) -> f64 {
    value.as_number().unwrap_or_else(|| convert(heap, value))
}

fn convert(heap: &Heap, value: Value) -> f64 {
    match value.kind() {
        Kind::Boolean => f64::from(value == Value::TRUE),
        Kind::Array => match first_item(heap, value) {
            (_, true) => f64::NAN,
            (Value::UNIT, _) => 0.0,
            (item, _) if item.is_text() || item.as_number().is_some() => only_number(&leading_text(heap, item)),
            _ => f64::NAN,
        },
        Kind::Native => heap.native::<Date>(value).map_or(f64::NAN, |date| date.time),
        _ => heap.text(value).map_or(f64::NAN, only_number),
    }
}

/// JavaScript reads an array as its items with commas between. This gives what stands first, through any nesting, and
/// whether a comma follows. An empty array, or one that holds itself, has `()`.
fn first_item(heap: &Heap, mut value: Value) -> (Value, bool) {
    let (mut seen, mut has_more) = (FxHashSet::default(), false);
    while let Some(items) = heap.array(value) {
        has_more |= items.len() > 1;
        value = items.first().copied().filter(|_| seen.insert(value)).unwrap_or_default();
    }
    (value, has_more)
}

/// As much of a value's text as could be read as a number.
#[inline]
fn leading_text(heap: &Heap, value: Value) -> Cow<'_, str> {
    let item = if value.is(Kind::Array) { first_item(heap, value).0 } else { value };
    match item.kind() {
        Kind::Number | Kind::Boolean => heap.display(item).into(),
        _ => heap.text(item).unwrap_or_default().into(),
    }
}

fn parse_int(cx: &mut Context, args: Args) -> Outcome {
    let radix = wrap_to_u32(to_number(&cx.heap, args.get(1)));
    Ok(Value::number(match (args.get(0).as_number(), radix) {
        // These are written with no exponent, so there is no need to write them.
        (Some(number), 0 | 10) if (1e-6..1e21).contains(&number.abs()) => number.trunc(),
        (_, 0 | 2..=36) => leading_int(&leading_text(&cx.heap, args.get(0)), radix),
        _ => f64::NAN,
    }))
}

fn is_number_that(args: Args, test: impl FnOnce(f64) -> bool) -> Outcome {
    Ok(args.get(0).as_number().is_some_and(test).into())
}
