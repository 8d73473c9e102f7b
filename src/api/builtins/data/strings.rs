//! Looking into strings and taking them apart. Places count letters, not bytes.

use std::ops::Range;

use super::collation::locale_compare;
use super::string_arguments::{integer, piece_limit, place, relative_place};
use super::{IS_EMPTY, LEN, collect_pieces, new_texts, position};
use crate::api::builtins::patterns::{self, RegExp};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Strings",
    owner: Owner::Class("String"),
    functions: &[
        LEN,
        IS_EMPTY,
        Builtin {
            name: "at",
            forms: &["[index]"],
            summary: "Gives the letter at an index, or `()` if there is none. -1 is the last letter.",
            example: "print(\"hello\".at(-1));",
            effects: Effects::READS,
            run: |cx, args| {
                let index = integer(&cx.heap, args, 1, 0.0)?;
                let letter = letter_at(cx, args, if index < 0.0 { index + length(cx, args) as f64 } else { index });
                Ok(letter.map_or(Value::UNIT, |letter| cx.heap.new_character(letter)))
            },
        },
        Builtin {
            name: "charAt",
            forms: &["[index]"],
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
            name: "codePointAt",
            forms: &["[index]"],
            summary: "Like `charCodeAt`, but gives `()` if there is no letter.",
            example: "print(\"é\".codePointAt(0));",
            effects: Effects::READS,
            run: |cx, args| Ok(letter(cx, args)?.map_or(Value::UNIT, |letter| f64::from(u32::from(letter)).into())),
        },
        Builtin {
            name: "localeCompare",
            forms: &["other, [language], [options]"],
            summary: "Gives -1, 0 or 1 for `sort`, in the order of an English dictionary: accents and capitals only \
                      break ties. The options are `numeric: true`, which puts 9 before 10, and `sensitivity`.",
            example: "print([\"b\", \"C\", \"a\"].sort(|a, b| a.localeCompare(b)));",
            effects: Effects::READS,
            run: locale_compare,
        },
        Builtin {
            name: "slice",
            forms: &["[start], [end]"],
            summary: "Gives the letters from `start` up to but not including `end`. Negative numbers count from \
                      the end.",
            example: "print(\"hello\".slice(1, -1));",
            effects: Effects::READS,
            run: |cx, args| {
                let length = length(cx, args);
                let start = relative_place(&cx.heap, args, 1, length, 0)?;
                part(cx, args, start..relative_place(&cx.heap, args, 2, length, length)?.max(start))
            },
        },
        Builtin {
            name: "substring",
            forms: &["[start], [end]"],
            summary: "Gives the letters between two indices. A negative index counts as 0.",
            example: "print(\"hello\".substring(1, 3));",
            effects: Effects::READS,
            run: |cx, args| {
                let length = length(cx, args);
                let (a, b) = (place(&cx.heap, args, 1, length, 0)?, place(&cx.heap, args, 2, length, length)?);
                part(cx, args, a.min(b)..a.max(b))
            },
        },
        Builtin {
            name: "substr",
            forms: &["[start], [count]", "range"],
            summary: "Like `sub_string`, but it drops the fractions of its numbers.",
            example: "print(\"hello\".substr(-3, 2));",
            effects: Effects::READS,
            run: |cx, args| {
                let length = length(cx, args);
                if cx.heap.native::<crate::value::Range>(args.get(1)).is_some() {
                    return part(cx, args, position::span(&cx.heap, args, length)?);
                }
                let start = relative_place(&cx.heap, args, 1, length, 0)?;
                part(cx, args, start..start + place(&cx.heap, args, 2, length - start, length)?)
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
                      an index. With `pieces`, the last piece holds all the rest. A `RegExp` also adds its groups, \
                      and drops what is past `pieces`.",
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
    aliases: &[("get", "at"), ("crop", "sub_string"), ("to_chars", "chars")],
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
    Ok(letter_at(cx, args, integer(&cx.heap, args, 1, 0.0)?))
}

fn letter_at(cx: &Context, args: Args, index: f64) -> Option<char> {
    cx.heap.character(args.get(0), index as usize).filter(|_| index >= 0.0)
}

pub(super) fn part(cx: &mut Context, args: Args, letters: Range<usize>) -> Outcome {
    cx.heap.substring(args.get(0), letters).ok_or_else(|| args.wrong(0, "a string"))
}

fn letters(cx: &mut Context, args: Args, places: Range<usize>) -> Outcome {
    super::check_piece_count(places.len())?;
    let items = places.inspect(|_| checkpoint()).filter_map(|place| cx.heap.item(args.get(0), place.into())).collect();
    Ok(cx.heap.new_array(items))
}

fn most_pieces(args: Args) -> Outcome<usize> {
    Ok(if args.get(2) != Value::UNIT { (position::whole(args, 2)? as usize).max(1) } else { usize::MAX })
}

fn split(cx: &mut Context, args: Args) -> Outcome {
    if cx.heap.native::<RegExp>(args.get(1)).is_some() {
        return patterns::split(cx, args);
    }
    let text = args.text(&cx.heap, 0)?;
    let pieces = if args.len() == 1 && text.is_empty() {
        vec!["".into()]
    } else if args.len() == 1 {
        collect_pieces(text.split_whitespace())?
    } else if args.get(1) == Value::UNIT {
        [text.into()].into_iter().take(piece_limit(&cx.heap, args, 2)?).collect()
    } else if args.get(1).as_number().is_some() {
        let place = position::clamped(args, 1, length(cx, args), 0)?;
        let (head, tail) = text.split_at(position::bytes(&cx.heap, args, 0..place).end);
        vec![head.into(), tail.into()]
    } else {
        match args.text(&cx.heap, 1)? {
            "" => {
                return letters(cx, args, 0..length(cx, args).min(piece_limit(&cx.heap, args, 2)?));
            }
            // A search for one letter is several times quicker.
            separator if let Ok(letter) = separator.parse::<char>() => {
                collect_pieces(text.splitn(most_pieces(args)?, letter))?
            }
            separator => collect_pieces(text.splitn(most_pieces(args)?, separator))?,
        }
    };
    new_texts(cx, pieces)
}
