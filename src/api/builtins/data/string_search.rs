//! Looking for one string in another. Places count letters, not bytes.

use super::string_arguments::{as_text, place};
use super::strings::length;
use super::{CONTAINS, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: "Strings",
    owner: Owner::Class("String"),
    functions: &[
        CONTAINS,
        Builtin {
            name: "includes",
            forms: &["part, [start]"],
            summary: "Tells whether another string appears in it, at or after `start`.",
            example: "print(\"hello\".includes(\"ell\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(cut(cx, args, 0)?.1.contains(&*as_text(&cx.heap, args, 1)?).into()),
        },
        Builtin {
            name: "startsWith",
            forms: &["part, [start]"],
            summary: "Tells whether the string begins with another, or has it at `start`.",
            example: "print(\"hello\".startsWith(\"he\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(cut(cx, args, 0)?.1.starts_with(&*as_text(&cx.heap, args, 1)?).into()),
        },
        Builtin {
            name: "endsWith",
            forms: &["part, [end]"],
            summary: "Tells whether the string ends with another, or has it just before `end`.",
            example: "print(\"hello\".endsWith(\"lo\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(cut(cx, args, length(cx, args))?.0.ends_with(&*as_text(&cx.heap, args, 1)?).into()),
        },
        Builtin {
            name: "indexOf",
            forms: &["part, [start]"],
            summary: "Gives the index where another string first appears, at or after `start`, or -1.",
            example: "print(\"hello\".indexOf(\"l\"));",
            effects: Effects::READS,
            run: |cx, args| index_of(cx, args, place(&cx.heap, args, 2, length(cx, args), 0)?),
        },
        Builtin {
            name: "index_of",
            forms: &["part, [start]"],
            summary: "Like `indexOf`, but a negative `start` counts from the end.",
            example: "print(\"hello\".index_of(\"l\", -2));",
            effects: Effects::READS,
            run: |cx, args| index_of(cx, args, position::clamped(args, 2, length(cx, args), 0)?),
        },
        Builtin {
            name: "lastIndexOf",
            forms: &["part, [start]"],
            summary: "Gives the index where another string last appears, at or before `start`, or -1.",
            example: "print(\"hello\".lastIndexOf(\"l\"));",
            effects: Effects::READS,
            run: last_index_of,
        },
    ],
    aliases: &[("starts_with", "startsWith"), ("ends_with", "endsWith")],
    ..Topic::EMPTY
};

fn cut_at<'c>(cx: &'c Context, args: Args, letter: usize) -> Outcome<(&'c str, &'c str)> {
    Ok(args.text(&cx.heap, 0)?.split_at(position::bytes(&cx.heap, args, 0..letter).end))
}

/// The receiver before and after the place that is its second argument.
fn cut<'c>(cx: &'c Context, args: Args, default: usize) -> Outcome<(&'c str, &'c str)> {
    cut_at(cx, args, place(&cx.heap, args, 2, length(cx, args), default)?)
}

fn index_of(cx: &Context, args: Args, start: usize) -> Outcome {
    let rest = cut_at(cx, args, start)?.1;
    Ok(position::found(rest.find(&*as_text(&cx.heap, args, 1)?).map(|at| start + rest[..at].chars().count())))
}

fn last_index_of(cx: &mut Context, args: Args) -> Outcome {
    let (text, part) = (args.text(&cx.heap, 0)?, as_text(&cx.heap, args, 1)?);
    // Here alone, NaN means the end.
    let is_nan = args.get(2).as_number().is_some_and(f64::is_nan);
    let latest = if is_nan { text.len() } else { cut(cx, args, length(cx, args))?.0.len() };
    let searched = &text[..text.floor_char_boundary(latest + part.len())];
    Ok(position::found(searched.rfind(&*part).map(|at| cx.heap.letter_of_byte(args.get(0), at))))
}
