//! Writing numbers as text, and the methods of numbers.

use std::ops::RangeInclusive;

use super::{collect_pieces, convert_each, new_text, new_texts, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::math::digits;
use crate::math::format::{self, MAX_DECIMALS};
use crate::stop::checkpoint;
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Maths: conversion",
    also_methods_of: &["Number"],
    functions: &[
        Builtin {
            name: "nf",
            forms: &["n, [digits], [decimals]"],
            summary: "Writes a number with at least this many digits before the point, and rounded to this many \
                      after it.",
            example: "print(nf(3.14159, 2, 3));",
            effects: Effects::HEAP,
            run: |cx, args| padded(cx, args, |_| ""),
        },
        Builtin {
            name: "nfp",
            forms: &["n, [digits], [decimals]"],
            summary: "Like `nf`, with a plus sign before a positive number.",
            example: "print(nfp(3.14159, 1, 2));",
            effects: Effects::HEAP,
            run: |cx, args| padded(cx, args, |shown| if shown > 0.0 { "+" } else { "" }),
        },
        Builtin {
            name: "nfs",
            forms: &["n, [digits], [decimals]"],
            summary: "Like `nf`, with a space where a minus sign would be, so that columns line up.",
            example: "print(nfs(3.14159, 1, 2));",
            effects: Effects::HEAP,
            run: |cx, args| padded(cx, args, |shown| if shown >= 0.0 { " " } else { "" }),
        },
        Builtin {
            name: "nfc",
            forms: &["n, [decimals]"],
            summary: "Writes a number with commas between the thousands. Decimals past those asked for are cut \
                      off.",
            example: "print(nfc(1234567.891, 2));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let decimals = digit_count(args, 1)?;
                write_each(cx, args, |number| format::with_commas(number, decimals))
            },
        },
        Builtin {
            name: "hex",
            forms: &["n, [digits]"],
            summary: "Writes a whole number in hexadecimal, with 8 digits unless told otherwise.",
            example: "print(hex(255, 2));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let digits = digit_count(args, 1)?.unwrap_or(8);
                write_each(cx, args, |number| format::hex(number, digits.into()))
            },
        },
        Builtin {
            name: "splitTokens",
            forms: &["text, [separators]"],
            summary: "Cuts a string at spaces, or at any of the letters in `separators`, and drops the empty \
                      pieces.",
            example: "print(splitTokens(\"a, b;c\", \",; \"));",
            effects: Effects::HEAP,
            run: split_tokens,
        },
    ],
    ..Topic::EMPTY
};

pub static NUMBERS: Topic = Topic {
    title: "Maths: conversion",
    owner: Owner::Class("Number"),
    functions: &[
        Builtin {
            name: "toFixed",
            forms: &["[decimals]"],
            summary: "Writes the number rounded to this many decimals.",
            example: "print(PI.toFixed(2));",
            effects: Effects::READS,
            run: |cx, args| new_text(cx, format::fixed(args.number(0)?, setting(args, 0..=MAX_DECIMALS)?.or(Some(0)))),
        },
        Builtin {
            name: "toPrecision",
            forms: &["[digits]"],
            summary: "Writes the number rounded to this many significant digits.",
            example: "print(PI.toPrecision(3));",
            effects: Effects::READS,
            run: |cx, args| {
                let (number, count) = (args.number(0)?, setting(args, 1..=MAX_DECIMALS)?);
                new_text(
                    cx,
                    count.map_or_else(|| format::fixed(number, None), |count| digits::significant(number, count)),
                )
            },
        },
        Builtin {
            name: "toExponential",
            forms: &["[decimals]"],
            summary: "Writes the number with one digit before the point, and then a power of ten.",
            example: "let n = 1250;\nprint(n.toExponential(1));",
            effects: Effects::READS,
            run: |cx, args| new_text(cx, digits::exponential(args.number(0)?, setting(args, 0..=MAX_DECIMALS)?)),
        },
        Builtin {
            name: "toLocaleString",
            forms: &["[locale]"],
            summary: "Writes the number with commas between the thousands, and at most three decimals. The only \
                      locale is \"en-US\".",
            example: "let n = 1234567.8915;\nprint(n.toLocaleString());",
            effects: Effects::READS,
            run: |cx, args| {
                check_locale(&cx.heap, args)?;
                new_text(cx, digits::grouped(args.number(0)?))
            },
        },
        Builtin {
            name: "toString",
            forms: &["[radix]"],
            summary: "Writes the number, in base 10 or in another from 2 to 36.",
            example: "let n = 10;\nprint(n.toString(2));",
            effects: Effects::READS,
            run: |cx, args| new_text(cx, digits::in_radix(args.number(0)?, setting(args, 2..=36)?.unwrap_or(10))),
        },
        Builtin {
            name: "to_hex",
            forms: &[""],
            summary: "Writes a whole number in base 16.",
            example: "print(to_hex(255));",
            effects: Effects::READS,
            run: |cx, args| in_radix(cx, args, 16),
        },
        Builtin {
            name: "to_octal",
            forms: &[""],
            summary: "Writes a whole number in base 8.",
            example: "print(to_octal(64));",
            effects: Effects::READS,
            run: |cx, args| in_radix(cx, args, 8),
        },
        Builtin {
            name: "to_binary",
            forms: &[""],
            summary: "Writes a whole number in base 2.",
            example: "print(to_binary(10));",
            effects: Effects::READS,
            run: |cx, args| in_radix(cx, args, 2),
        },
        IS_EVEN,
        IS_ODD,
        IS_ZERO,
    ],
    properties: &[
        Builtin { forms: &[], ..IS_EVEN },
        Builtin { forms: &[], ..IS_ODD },
        Builtin { forms: &[], ..IS_ZERO },
    ],
    ..Topic::EMPTY
};

const IS_EVEN: Builtin = Builtin {
    name: "is_even",
    forms: &[""],
    summary: "Tells whether this is an even whole number.",
    example: "print(is_even(4));",
    effects: Effects::READS,
    run: |_, args| Ok((args.number(0)? % 2.0 == 0.0).into()),
};

const IS_ODD: Builtin = Builtin {
    name: "is_odd",
    forms: &[""],
    summary: "Tells whether this is an odd whole number.",
    example: "print(is_odd(4));",
    effects: Effects::READS,
    run: |_, args| Ok((args.number(0)?.abs() % 2.0 == 1.0).into()),
};

const IS_ZERO: Builtin = Builtin {
    name: "is_zero",
    forms: &[""],
    summary: "Tells whether this is 0.",
    example: "print(is_zero(4));",
    effects: Effects::READS,
    run: |_, args| Ok((args.number(0)? == 0.0).into()),
};

/// A number of digits that may be left out.
fn digit_count(args: Args, index: usize) -> Outcome<Option<u8>> {
    let Some(value) = args.0.get(index).filter(|&&value| value != Value::UNIT) else { return Ok(None) };
    let count = value.as_count().filter(|&count| count <= usize::from(MAX_DECIMALS));
    count
        .map(|count| Some(count as u8))
        .ok_or_else(|| args.wrong(index, &format!("a whole number from 0 to {MAX_DECIMALS}")))
}

/// The argument of one of JavaScript's methods of numbers, which may be left out and loses its decimals.
fn setting(args: Args, allowed: RangeInclusive<u8>) -> Outcome<Option<u8>> {
    if args.get(1) == Value::UNIT {
        return Ok(None);
    }
    let given = u8::try_from(position::integer(args, 1)? as i64).ok().filter(|given| allowed.contains(given));
    given
        .map(Some)
        .ok_or_else(|| args.wrong(1, &format!("a whole number from {} to {}", allowed.start(), allowed.end())))
}

/// Refuses a locale, straight after the receiver, that would be written in another way.
pub fn check_locale(heap: &Heap, args: Args) -> Outcome<()> {
    let is_american = |locale: &str| ["en-US", "en", "default"].iter().any(|known| locale.eq_ignore_ascii_case(known));
    if args.get(1) == Value::UNIT || heap.text(args.get(1)).is_some_and(is_american) {
        return Ok(());
    }
    Err(args.wrong(1, "the string \"en-US\""))
}

fn write_each(cx: &mut Context, args: Args, write: impl Fn(f64) -> String) -> Outcome {
    convert_each(cx, args, "a number", |heap, value| {
        let number = value.as_number().or_else(|| heap.text(value)?.trim().parse().ok())?;
        Some(heap.new_text(write(number)))
    })
}

/// `prefix` is given the number as it is shown, after rounding.
fn padded(cx: &mut Context, args: Args, prefix: fn(f64) -> &'static str) -> Outcome {
    let (digits, decimals) = (digit_count(args, 1)?.unwrap_or(0), digit_count(args, 2)?);
    write_each(cx, args, |number| {
        let text = format::padded(number, digits.into(), decimals);
        [prefix(text.parse().unwrap_or(number)), &text].concat()
    })
}

fn in_radix(cx: &mut Context, args: Args, radix: u8) -> Outcome {
    let number = args.number(0)?;
    if number.fract() != 0.0 {
        return Err(args.wrong(0, "a whole number"));
    }
    new_text(cx, digits::in_radix(number, radix))
}

fn split_tokens(cx: &mut Context, args: Args) -> Outcome {
    let separators = (args.len() > 1).then(|| args.text(&cx.heap, 1)).transpose()?;
    let separates = |letter: char| {
        checkpoint();
        separators.map_or(letter.is_whitespace(), |listed| listed.contains(letter))
    };
    let pieces = args.text(&cx.heap, 0)?.split(separates).filter(|piece| !piece.is_empty());
    new_texts(cx, collect_pieces(pieces)?)
}
