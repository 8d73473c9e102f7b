//! Looking into strings and taking them apart. Places count letters, not bytes.

use std::ops::Range;

use super::{CONTAINS, IS_EMPTY, LEN, collect_pieces, edited, new_texts, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::Outcome;

pub static TOPIC: Topic = Topic {
    title: "Strings",
    owner: Owner::Class("String"),
    functions: &[
        LEN,
        IS_EMPTY,
        CONTAINS,
        Builtin {
            name: "at",
            forms: &["index"],
            summary: "Gives the letter at an index, or `()` if there is none. -1 is the last letter.",
            example: "print(\"hello\".at(-1));",
            effects: Effects::READS,
            run: |cx, args| {
                let place = position::existing(args, 1, length(cx, args))?;
                Ok(place.and_then(|at| cx.heap.item(args.get(0), at.into())).unwrap_or_default())
            },
        },
        Builtin {
            name: "charAt",
            forms: &["index"],
            summary: "Gives the letter at an index, or an empty string if there is none.",
            example: "print(\"hello\".charAt(1));",
            effects: Effects::READS,
            run: |cx, args| {
                Ok(match letter(cx, args)? {
                    Some(letter) => cx.heap.new_character(letter),
                    None => cx.heap.new_text(""),
                })
            },
        },
        Builtin {
            name: "charCodeAt",
            forms: &["[index]"],
            summary: "Gives the Unicode number of the letter at an index, or NaN if there is none.",
            example: "print(\"A\".charCodeAt(0));",
            effects: Effects::READS,
            run: |cx, args| Ok(letter(cx, args)?.map_or(f64::NAN, |letter| u32::from(letter).into()).into()),
        },
        Builtin {
            name: "startsWith",
            forms: &["part"],
            summary: "Tells whether the string begins with another.",
            example: "print(\"hello\".startsWith(\"he\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(args.text(&cx.heap, 0)?.starts_with(args.text(&cx.heap, 1)?).into()),
        },
        Builtin {
            name: "endsWith",
            forms: &["part"],
            summary: "Tells whether the string ends with another.",
            example: "print(\"hello\".endsWith(\"lo\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(args.text(&cx.heap, 0)?.ends_with(args.text(&cx.heap, 1)?).into()),
        },
        Builtin {
            name: "indexOf",
            forms: &["part, [start]"],
            summary: "Gives the index where another string first appears, or -1.",
            example: "print(\"hello\".indexOf(\"l\"));",
            effects: Effects::READS,
            run: index_of,
        },
        Builtin {
            name: "lastIndexOf",
            forms: &["part"],
            summary: "Gives the index where another string last appears, or -1.",
            example: "print(\"hello\".lastIndexOf(\"l\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let text = args.text(&cx.heap, 0)?;
                Ok(position::found(text.rfind(args.text(&cx.heap, 1)?).map(|at| text[..at].chars().count())))
            },
        },
        Builtin {
            name: "localeCompare",
            forms: &["other"],
            summary: "Gives -1, 0 or 1 for `sort`, by Unicode order with capitals beside their small letters.",
            example: "print([\"b\", \"C\", \"a\"].sort(|a, b| a.localeCompare(b)));",
            effects: Effects::READS,
            run: |cx, args| {
                let (a, b) = (args.text(&cx.heap, 0)?, args.text(&cx.heap, 1)?);
                Ok(f64::from(a.to_lowercase().cmp(&b.to_lowercase()).then(b.cmp(a)) as i8).into())
            },
        },
        Builtin {
            name: "slice",
            forms: &["[start], [end]"],
            summary: "Gives the letters from `start` up to but not including `end`. Negative numbers count from \
                      the end.",
            example: "print(\"hello\".slice(1, -1));",
            effects: Effects::READS,
            run: |cx, args| part(cx, args, position::start_and_end(args, 1, length(cx, args))?),
        },
        Builtin {
            name: "substring",
            forms: &["start, [end]"],
            summary: "Gives the letters between two indices. A negative index counts as 0.",
            example: "print(\"hello\".substring(1, 3));",
            effects: Effects::READS,
            run: |cx, args| {
                let ends = [args.number(1)?, args.number_or(2, f64::INFINITY)?];
                let [a, b] = ends.map(|end| length(cx, args).min(end as usize));
                part(cx, args, a.min(b)..a.max(b))
            },
        },
        Builtin {
            name: "sub_string",
            forms: &["start, [count]", "range"],
            summary: "Gives a number of letters, or all the rest, from an index on.",
            example: "print(\"hello\".sub_string(1, 3));",
            effects: Effects::READS,
            run: |cx, args| part(cx, args, position::span(&cx.heap, args, length(cx, args))?),
        },
        Builtin {
            name: "split",
            forms: &["[separator], [pieces]", "index"],
            summary: "Cuts the string into an array at each separator, at spaces if none is given, or in two at \
                      an index. With `pieces`, the last piece holds all the rest.",
            example: "print(\"a,b,c\".split(\",\"));",
            effects: Effects::HEAP,
            run: split,
        },
        Builtin {
            name: "split_rev",
            forms: &["separator, [pieces]"],
            summary: "Like `split`, from the end backwards.",
            example: "print(\"a,b,c\".split_rev(\",\"));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let pieces = args.text(&cx.heap, 0)?.rsplitn(most_pieces(args)?, args.text(&cx.heap, 1)?);
                new_texts(cx, collect_pieces(pieces)?)
            },
        },
        CHARS,
        BYTES,
    ],
    properties: &[
        Builtin { forms: &[], ..LEN },
        Builtin { forms: &[], ..IS_EMPTY },
        Builtin { forms: &[], ..CHARS },
        Builtin { forms: &[], ..BYTES },
    ],
    aliases: &[
        ("includes", "contains"),
        ("get", "at"),
        ("codePointAt", "charCodeAt"),
        ("starts_with", "startsWith"),
        ("ends_with", "endsWith"),
        ("index_of", "indexOf"),
        ("substr", "sub_string"),
        ("crop", "sub_string"),
        ("to_chars", "chars"),
    ],
    ..Topic::EMPTY
};

const CHARS: Builtin = Builtin {
    name: "chars",
    forms: &["[start], [count]", "range"],
    summary: "Makes an array of the letters.",
    example: "print(\"abc\".chars());",
    effects: Effects::HEAP,
    run: |cx, args| letters(cx, args, position::span(&cx.heap, args, length(cx, args))?),
};

const BYTES: Builtin = Builtin {
    name: "bytes",
    forms: &[""],
    summary: "Gives how many bytes the string takes in a UTF-8 file.",
    example: "print(\"café\".bytes());",
    effects: Effects::READS,
    run: |cx, args| Ok(args.text(&cx.heap, 0)?.len().into()),
};

/// The receiver's length in letters.
pub(super) fn length(cx: &Context, args: Args) -> usize {
    cx.heap.text_length(args.get(0)).unwrap_or(0)
}

fn letter(cx: &Context, args: Args) -> Outcome<Option<char>> {
    let place = Some(args.number_or(1, 0.0)?).filter(|&place| place > -1.0).map(|place| place as usize);
    Ok(place.and_then(|place| cx.heap.character(args.get(0), place)))
}

pub(super) fn part(cx: &mut Context, args: Args, letters: Range<usize>) -> Outcome {
    edited(cx, args, |text, heap| Ok(text[position::bytes(heap, args, text, letters)].to_owned()))
}

fn letters(cx: &mut Context, args: Args, places: Range<usize>) -> Outcome {
    super::check_piece_count(places.len())?;
    let items = places.inspect(|_| checkpoint()).filter_map(|place| cx.heap.item(args.get(0), place.into())).collect();
    Ok(cx.heap.new_array(items))
}

fn index_of(cx: &mut Context, args: Args) -> Outcome {
    let text = args.text(&cx.heap, 0)?;
    let start = position::clamped(args, 2, length(cx, args), 0)?;
    let rest = &text[position::bytes(&cx.heap, args, text, 0..start).end..];
    Ok(position::found(rest.find(args.text(&cx.heap, 1)?).map(|at| start + rest[..at].chars().count())))
}

fn most_pieces(args: Args) -> Outcome<usize> {
    Ok(if args.len() > 2 { (position::whole(args, 2)? as usize).max(1) } else { usize::MAX })
}

fn split(cx: &mut Context, args: Args) -> Outcome {
    let text = args.text(&cx.heap, 0)?;
    let pieces = if args.len() == 1 && text.is_empty() {
        vec![String::new()]
    } else if args.len() == 1 {
        collect_pieces(text.split_whitespace())?
    } else if args.get(1).as_number().is_some() {
        let place = position::clamped(args, 1, length(cx, args), 0)?;
        let (head, tail) = text.split_at(position::bytes(&cx.heap, args, text, 0..place).end);
        vec![head.to_owned(), tail.to_owned()]
    } else {
        match args.text(&cx.heap, 1)? {
            "" => return letters(cx, args, 0..length(cx, args)),
            separator => collect_pieces(text.splitn(most_pieces(args)?, separator))?,
        }
    };
    new_texts(cx, pieces)
}
