//! Making changed copies of strings.

use super::strings::{length, part};
use super::{edited, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Outcome};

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
            run: |cx, args| edited(cx, args, |text, _| Ok(text.trim().to_owned())),
        },
        Builtin {
            name: "trimStart",
            forms: &[""],
            summary: "Gives the string without the spaces at its start.",
            example: "print(\"  hi\".trimStart());",
            effects: Effects::READS,
            run: |cx, args| edited(cx, args, |text, _| Ok(text.trim_start().to_owned())),
        },
        Builtin {
            name: "trimEnd",
            forms: &[""],
            summary: "Gives the string without the spaces at its end.",
            example: "print(\"hi  \".trimEnd());",
            effects: Effects::READS,
            run: |cx, args| edited(cx, args, |text, _| Ok(text.trim_end().to_owned())),
        },
        Builtin {
            name: "replace",
            forms: &["old, new"],
            summary: "Gives the string with every `old` changed to `new`.",
            example: "print(\"a-b-c\".replace(\"-\", \"+\"));",
            effects: Effects::READS,
            run: |cx, args| replace(cx, args, usize::MAX),
        },
        Builtin {
            name: "replaceFirst",
            forms: &["old, new"],
            summary: "Gives the string with the first `old` changed to `new`, as JavaScript's `replace` does.",
            example: "print(\"a-b-c\".replaceFirst(\"-\", \"+\"));",
            effects: Effects::READS,
            run: |cx, args| replace(cx, args, 1),
        },
        Builtin {
            name: "remove",
            forms: &["part"],
            summary: "Gives the string with every `part` left out.",
            example: "print(\"a-b-c\".remove(\"-\"));",
            effects: Effects::READS,
            run: |cx, args| replace(cx, args, usize::MAX),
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
            run: |cx, args| edited(cx, args, |text, _| repeated(text, args.count(1)?)),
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
        ("replaceAll", "replace"),
        ("concat", "append"),
        ("pad", "padEnd"),
    ],
    ..Topic::EMPTY
};

fn repeated(text: &str, count: usize) -> Outcome<String> {
    Heap::check_text_length(text.len().saturating_mul(count))?;
    Ok(text.repeat(count))
}

fn padding(cx: &Context, args: Args) -> Outcome<String> {
    let filler = if args.len() > 2 { args.text(&cx.heap, 2)? } else { " " };
    let missing = (position::whole(args, 1)? as usize).saturating_sub(length(cx, args));
    let letters = filler.chars().count().max(1);
    let mut padding = repeated(filler, missing / letters)?;
    padding.extend(filler.chars().take(missing % letters));
    Ok(padding)
}

fn replace(cx: &mut Context, args: Args, most: usize) -> Outcome {
    edited(cx, args, |text, heap| {
        let (old, new) = (args.text(heap, 1)?, heap.display(args.get(2)));
        let count = text.matches(old).take(most).count();
        Heap::check_text_length(count.saturating_mul(new.len()).saturating_add(text.len() - count * old.len()))?;
        Ok(text.replacen(old, &new, count))
    })
}

fn set(cx: &mut Context, args: Args) -> Outcome {
    let Some(place) = position::existing(args, 1, length(cx, args))? else { return Ok(args.get(0)) };
    edited(cx, args, |text, heap| {
        let old = position::bytes(heap, args, text, place..place + 1);
        Ok([&text[..old.start], args.text(heap, 2)?, &text[old.end..]].concat())
    })
}
