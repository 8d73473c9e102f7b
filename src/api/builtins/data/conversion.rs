//! Turning one kind of value into another.

use super::convert_each;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::math::parse::{leading_float, leading_int};
use crate::math::scalar::wrap_to_u32;
use crate::value::{Heap, Outcome, Value};

const CONVERTIBLE: &str = "a number, a string, `true` or `false`";

pub static TOPIC: Topic = Topic {
    title: "Maths: conversion",
    also_methods_of: &["Number"],
    functions: &[
        Builtin {
            name: "int",
            forms: &["value, [radix]"],
            summary: "Makes a whole number of a number, a string, `true` or `false`, dropping any decimals. A \
                      string with no number gives NaN.",
            example: "print(int(2.9), int(\"42\"), int(true));",
            effects: Effects::PURE,
            run: |cx, args| {
                let radix = radix(args, 1)?;
                convert_each(cx, args, CONVERTIBLE, |heap, value| int(heap, value, radix).map(Value::from))
            },
        },
        Builtin {
            name: "float",
            forms: &["value"],
            summary: "Reads the number that a string starts with. A string with no number gives NaN.",
            example: "print(float(\"2.5\") + 1);",
            effects: Effects::PURE,
            run: |cx, args| {
                convert_each(cx, args, CONVERTIBLE, |heap, value| {
                    let of_boolean = || value.as_bool().map(|_| f64::NAN);
                    value
                        .as_number()
                        .or_else(|| heap.text(value).map(leading_float))
                        .or_else(of_boolean)
                        .map(Value::from)
                })
            },
        },
        Builtin {
            name: "parse_int",
            forms: &["text, [radix]"],
            summary: "Reads the whole number in a string, and is an error if the string holds anything else.",
            example: "print(parse_int(\"ff\", 16));",
            effects: Effects::READS,
            run: |cx, args| {
                let number = i64::from_str_radix(args.text(&cx.heap, 0)?.trim(), radix(args, 1)?);
                Ok((number.map_err(|_| args.wrong(0, "a string that holds a whole number"))? as f64).into())
            },
        },
        Builtin {
            name: "parse_float",
            forms: &["text"],
            summary: "Reads the number in a string, and is an error if the string holds anything else.",
            example: "print(parse_float(\"2.5\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let number = args.text(&cx.heap, 0)?.trim().parse::<f64>();
                Ok(number.map_err(|_| args.wrong(0, "a string that holds a number"))?.into())
            },
        },
        Builtin {
            name: "str",
            forms: &["value"],
            summary: "Makes a string of a value, or of each item of an array.",
            example: "print(str(12).length);",
            effects: Effects::HEAP,
            run: |cx, args| {
                convert_each(cx, args, "a value of a size that can be shown", |heap, value| {
                    heap.concatenate(&[value]).ok()
                })
            },
        },
        Builtin {
            name: "boolean",
            forms: &["value"],
            summary: "Gives `false` for 0, NaN, an empty string, `()` and `false`, and `true` for everything else.",
            example: "print(boolean(0), boolean(\"yes\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.truthy(args.get(0)).into()),
        },
        Builtin {
            name: "byte",
            forms: &["value"],
            summary: "Makes a whole number from -128 to 127, wrapping round.",
            example: "print(byte(130));",
            effects: Effects::HEAP,
            run: |cx, args| {
                convert_each(cx, args, CONVERTIBLE, |heap, value| {
                    Some(((int(heap, value, 10)? + 128.0).rem_euclid(256.0) - 128.0).into())
                })
            },
        },
        Builtin {
            name: "char",
            forms: &["code"],
            summary: "Gives the letter that has this Unicode number.",
            example: "print(char(65));",
            effects: Effects::HEAP,
            run: |cx, args| {
                convert_each(cx, args, "the Unicode number of a letter", |heap, value| {
                    let code = Value::from(int(heap, value, 10)?).as_count()?;
                    Some(heap.new_character(char::from_u32(code.try_into().ok()?)?))
                })
            },
        },
        Builtin {
            name: "unchar",
            forms: &["letter"],
            summary: "Gives the Unicode number of a letter.",
            example: "print(unchar(\"A\"));",
            effects: Effects::HEAP,
            run: |cx, args| convert_each(cx, args, "a single letter", |heap, value| code(heap, value)),
        },
        Builtin {
            name: "unhex",
            forms: &["text"],
            summary: "Reads a number written in hexadecimal.",
            example: "print(unhex(\"FF\"));",
            effects: Effects::HEAP,
            run: |cx, args| {
                convert_each(cx, args, "a string", |heap, value| Some(leading_int(heap.text(value)?, 16).into()))
            },
        },
        Builtin {
            name: "to_int",
            forms: &["value"],
            summary: "Drops the decimals of a number, or gives the Unicode number of a letter.",
            example: "print(to_int(2.9), to_int('A'));",
            effects: Effects::READS,
            run: to_int,
        },
    ],
    aliases: &[("to_float", "float"), ("String.fromCharCode", "char")],
    ..Topic::EMPTY
};

/// A base for digits, which is 10 if it was left out.
fn radix(args: Args, index: usize) -> Outcome<u32> {
    let radix = Value::from(args.number_or(index, 10.0)?).as_count().filter(|radix| (2..=36).contains(radix));
    radix.map(|radix| radix as u32).ok_or_else(|| args.wrong(index, "a whole number from 2 to 36"))
}

#[inline]
fn plain_number(value: Value) -> Option<f64> {
    value.as_number().or_else(|| value.as_bool().map(f64::from))
}

#[inline]
fn int(heap: &Heap, value: Value, radix: u32) -> Option<f64> {
    match plain_number(value) {
        Some(number) if number.is_infinite() => Some(number),
        Some(number) => Some((wrap_to_u32(number) as i32).into()),
        None => Some(match heap.text(value)? {
            text @ ("Infinity" | "-Infinity") => leading_float(text),
            text => leading_int(text, radix),
        }),
    }
}

fn code(heap: &Heap, value: Value) -> Option<Value> {
    Some(f64::from(u32::from(heap.text(value)?.parse::<char>().ok()?)).into())
}

fn to_int(cx: &mut Context, args: Args) -> Outcome {
    let whole = plain_number(args.get(0)).map(|number| number.trunc().into());
    whole.or_else(|| code(&cx.heap, args.get(0))).ok_or_else(|| args.wrong(0, "a number or a single letter"))
}
