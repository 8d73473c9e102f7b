//! Making changed copies of strings.

use super::string_arguments::{as_text, integer};
use super::strings::{length, part};
use super::{edited, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Strings",
    owner: Owner::Class("String"),
    functions: &[
        Builtin {
            name: "toUpperCase",
            forms: &[""],
            summary: "Gives the string in capitals.",
            example: "print(\"Hello\".toUpperCase());",
            effects: Effects::READS,
            run: |cx, args| edited(cx, args, |text, _| Ok(text.to_uppercase())),
        },
        Builtin {
            name: "toLowerCase",
            forms: &[""],
            summary: "Gives the string in small letters.",
            example: "print(\"Hello\".toLowerCase());",
            effects: Effects::READS,
            run: |cx, args| edited(cx, args, |text, _| Ok(text.to_lowercase())),
        },
        Builtin {
            name: "trim",
            forms: &[""],
            summary: "Gives the string without the spaces at its ends.",
            example: "print(\"  hi  \".trim());",
            effects: Effects::READS,
            run: |cx, args| trimmed(cx, args, [true, true], char::is_whitespace),
        },
        Builtin {
            name: "trimStart",
            forms: &[""],
            summary: "Gives the string without the spaces at its start.",
            example: "print(\"  hi\".trimStart());",
            effects: Effects::READS,
            run: |cx, args| trimmed(cx, args, [true, false], is_space),
        },
        Builtin {
            name: "trimEnd",
            forms: &[""],
            summary: "Gives the string without the spaces at its end.",
            example: "print(\"hi  \".trimEnd());",
            effects: Effects::READS,
            run: |cx, args| trimmed(cx, args, [false, true], is_space),
        },
        Builtin {
            name: "remove",
            forms: &["part"],
            summary: "Gives the string with every `part` left out.",
            example: "print(\"a-b-c\".remove(\"-\"));",
            effects: Effects::READS,
            run: replace_literally,
        },
        Builtin {
            name: "set",
            forms: &["index, letter"],
            summary: "Gives the string with the letter at an index changed.",
            example: "print(\"cat\".set(0, \"b\"));",
            effects: Effects::READS,
            run: set,
        },
        Builtin {
            name: "append",
            forms: &["...values"],
            summary: "Gives the string with more added to its end, as `+` does.",
            example: "print(\"level \".append(2));",
            effects: Effects::READS,
            run: |cx, args| cx.heap.concatenate(args.0),
        },
        Builtin {
            name: "repeat",
            forms: &["count"],
            summary: "Gives the string several times over.",
            example: "print(\"ab\".repeat(3));",
            effects: Effects::READS,
            run: |cx, args| {
                let count = integer(&cx.heap, args, 1, 0.0)?;
                if count < 0.0 || count.is_infinite() {
                    return Err(args.wrong(1, "a whole number that is 0 or more"));
                }
                edited(cx, args, |text, _| repeated(text, count as usize))
            },
        },
        Builtin {
            name: "padStart",
            forms: &["length, [filler]"],
            summary: "Gives the string with spaces, or another filler, in front until it is this long.",
            example: "print(\"7\".padStart(3, \"0\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let padding = padding(cx, args)?;
                edited(cx, args, |text, _| Ok(padding + text))
            },
        },
        Builtin {
            name: "padEnd",
            forms: &["length, [filler]"],
            summary: "Gives the string with spaces, or another filler, after it until it is this long.",
            example: "print(\"wait\".padEnd(7, \".\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let padding = padding(cx, args)?;
                edited(cx, args, |text, _| Ok([text, &padding].concat()))
            },
        },
        Builtin {
            name: "truncate",
            forms: &["length"],
            summary: "Gives at most this many letters, from the start.",
            example: "print(\"hello\".truncate(2));",
            effects: Effects::READS,
            run: |cx, args| part(cx, args, 0..length(cx, args).min(position::whole(args, 1)? as usize)),
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Gives an empty string. As a statement, it empties the variable.",
            example: "let word = \"hello\";\nword.clear();\nprint(word.length);",
            effects: Effects::READS,
            run: |cx, _| Ok(cx.heap.new_text("")),
        },
    ],
    aliases: &[
        ("to_upper", "toUpperCase"),
        ("make_upper", "toUpperCase"),
        ("to_lower", "toLowerCase"),
        ("make_lower", "toLowerCase"),
        ("toLocaleUpperCase", "toUpperCase"),
        ("toLocaleLowerCase", "toLowerCase"),
        ("trimLeft", "trimStart"),
        ("trimRight", "trimEnd"),
        ("concat", "append"),
        ("pad", "padEnd"),
    ],
    ..Topic::EMPTY
};

/// JavaScript's white space, which differs from Unicode's in two letters.
fn is_space(letter: char) -> bool {
    letter == '\u{feff}' || letter.is_whitespace() && letter != '\u{85}'
}

/// The receiver without the spaces at its start, its end or both.
fn trimmed(cx: &mut Context, args: Args, [at_start, at_end]: [bool; 2], is_space: fn(char) -> bool) -> Outcome {
    let text = args.text(&cx.heap, 0)?;
    let start = text.chars().take_while(|&letter| at_start && is_space(letter)).count();
    let end = length(cx, args) - text.chars().rev().take_while(|&letter| at_end && is_space(letter)).count();
    part(cx, args, start..end.max(start))
}

fn repeated(text: &str, count: usize) -> Outcome<String> {
    Heap::check_text_length(text.len().saturating_mul(count))?;
    Ok(text.repeat(count))
}

fn padding(cx: &Context, args: Args) -> Outcome<String> {
    let filler = if args.get(2) == Value::UNIT { " ".into() } else { as_text(&cx.heap, args, 2)? };
    let missing = (integer(&cx.heap, args, 1, 0.0)? as usize).saturating_sub(length(cx, args));
    let letters = filler.chars().count().max(1);
    let mut padding = repeated(&filler, missing / letters)?;
    padding.extend(filler.chars().take(missing % letters));
    Ok(padding)
}

/// Rhai's `replace`: every match of plain text, with no meaning for `$`.
pub fn replace_literally(cx: &mut Context, args: Args) -> Outcome {
    edited(cx, args, |text, heap| {
        let (old, new) = (args.text(heap, 1)?, heap.display(args.get(2)));
        let count = text.matches(old).count();
        Heap::check_text_length(count.saturating_mul(new.len()).saturating_add(text.len() - count * old.len()))?;
        Ok(text.replacen(old, &new, count))
    })
}

fn set(cx: &mut Context, args: Args) -> Outcome {
    let Some(place) = position::existing(args, 1, length(cx, args))? else { return Ok(args.get(0)) };
    edited(cx, args, |text, heap| {
        let old = position::bytes(heap, args, place..place + 1);
        Ok([&text[..old.start], args.text(heap, 2)?, &text[old.end..]].concat())
    })
}
