//! Searching a string, and splitting it, with a pattern.

use std::sync::Arc;

use super::TITLE;
use super::pattern::{Flags, Pattern};
use super::regexp::{RegExp, next_match, set_last_index, start};
use super::results::{Describe, Subject};
use super::search::Search;
use crate::api::builtins::data::string_arguments::{as_text, piece_limit};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Fault, Heap, Outcome, Value};

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class("String"),
    functions: &[
        Builtin {
            name: "match",
            forms: &["pattern"],
            summary: "Gives an array of the first match and its groups, or `()` if there is none. With the flag `g`, \
                      the array has every match and no groups.",
            example: "print(\"3 by 45\".match(RegExp(\"[0-9]+\", \"g\")));",
            effects: Effects::HEAP,
            run: |cx, args| matched(&mut cx.heap, args, Subject::array),
        },
        Builtin {
            name: "matchDetails",
            forms: &["pattern"],
            summary: "Like `match`, but without the flag `g` it gives a map, as `execDetails` does.",
            example: "print(\"room 12\".matchDetails(\"[0-9]+\")[\"index\"]);",
            effects: Effects::HEAP,
            run: |cx, args| matched(&mut cx.heap, args, Subject::details),
        },
        Builtin {
            name: "matchAll",
            forms: &["pattern"],
            summary: "Makes an array of every match, each an array with its groups. A `RegExp` needs the flag `g`.",
            example: "print(\"x=1 y=2\".matchAll(RegExp(\"([a-z])=([0-9])\", \"g\")));",
            effects: Effects::HEAP,
            run: |cx, args| match_all(&mut cx.heap, args, Subject::array),
        },
        Builtin {
            name: "matchAllDetails",
            forms: &["pattern"],
            summary: "Like `matchAll`, but each match is a map, as from `execDetails`.",
            example: "for found in \"3 by 45\".matchAllDetails(\"[0-9]+\") {\n    print(found[0], found[\"index\"]);\n}",
            effects: Effects::HEAP,
            run: |cx, args| match_all(&mut cx.heap, args, Subject::details),
        },
        Builtin {
            name: "search",
            forms: &["pattern"],
            summary: "Gives the index where a pattern first matches, or -1.",
            example: "print(\"room 12\".search(\"[0-9]\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let (pattern, subject) = (pattern(&cx.heap, args, 1, false)?, Subject::new(&mut cx.heap, args, 0)?);
                let found = Search::new(&pattern, &subject.text, 0).first()?;
                Ok(found.map_or(-1.0, |found| subject.letter_at(&cx.heap, found.start()) as f64).into())
            },
        },
    ],
    ..Topic::EMPTY
};

pub static FUNCTIONS: Topic = Topic {
    title: TITLE,
    functions: &[
        Builtin {
            name: "match",
            forms: &["text, pattern"],
            summary: "Finds the first match of a regular expression. Gives an array of the match and its groups, \
                      or `()` if there is none. It is the same as `text.match(pattern)`.",
            example: "print(match(\"x=12\", \"([a-z])=([0-9]+)\"));",
            effects: Effects::HEAP,
            run: |cx, args| matched(&mut cx.heap, args, Subject::array),
        },
        Builtin {
            name: "matchAll",
            forms: &["text, pattern"],
            summary: "Makes an array of every match of a regular expression, each an array with its groups. As in \
                      p5.js, it ignores the flags of a `RegExp`; `text.matchAll(pattern)` heeds them.",
            example: "print(matchAll(\"3 by 45\", \"[0-9]+\"));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let heap = &mut cx.heap;
                let pattern = match heap.native::<RegExp>(args.get(1)) {
                    Some(regexp) => Pattern::new(&regexp.pattern.source, Flags::default()),
                    None => pattern(heap, args, 1, true),
                }?;
                let subject = Subject::new(heap, args, 0)?;
                gather(heap, &pattern, &subject, 0, Subject::array)
            },
        },
    ],
    ..Topic::EMPTY
};

/// An argument that is a `RegExp`, or a string to make one from.
fn pattern(heap: &Heap, args: Args, index: usize, string_is_global: bool) -> Outcome<Arc<Pattern>> {
    if let Some(regexp) = heap.native::<RegExp>(args.get(index)) {
        return Ok(regexp.pattern.clone());
    }
    let source = as_text(heap, args, index).map_err(|_| args.wrong(index, "a RegExp or a string"))?;
    Pattern::from_string(&source, string_is_global)
}

/// A function that tells whether the pattern in an argument is found in a text.
pub fn text_test(heap: &Heap, args: Args, index: usize) -> Outcome<impl Fn(&str) -> Outcome<bool> + use<>> {
    let pattern = pattern(heap, args, index, false)?;
    Ok(move |text: &str| Ok(Search::new(&pattern, &text.into(), 0).first()?.is_some()))
}

pub fn require_global(pattern: &Pattern, method: &str) -> Outcome<()> {
    if pattern.flags.has('g') {
        return Ok(());
    }
    Err(Fault::new(format!("`{method}` needs a pattern with the flag `g`."))
        .hint("Make it with `RegExp(source, \"g\")`."))
}

fn gather(heap: &mut Heap, pattern: &Arc<Pattern>, subject: &Subject, from: usize, describe: Describe) -> Outcome {
    let matches = heap.new_array(Vec::new());
    Search::new(pattern, &subject.text, from).for_each(|found| {
        let item = describe(subject, heap, &found)?;
        heap.grow_array(matches, 1)?.push(item);
        Ok(())
    })?;
    Ok(matches)
}

fn matched(heap: &mut Heap, args: Args, describe: Describe) -> Outcome {
    let (subject, pattern) = (Subject::new(heap, args, 0)?, pattern(heap, args, 1, false)?);
    if !pattern.flags.has('g') {
        let found = next_match(heap, args.get(1), &pattern, &subject)?;
        return found.map_or(Ok(Value::UNIT), |found| describe(&subject, heap, &found));
    }
    set_last_index(heap, args.get(1), 0.0);
    let matches = gather(heap, &pattern, &subject, 0, Subject::whole)?;
    Ok(if heap.length(matches) == Some(0) { Value::UNIT } else { matches })
}

fn match_all(heap: &mut Heap, args: Args, describe: Describe) -> Outcome {
    let (subject, pattern) = (Subject::new(heap, args, 0)?, pattern(heap, args, 1, true)?);
    require_global(&pattern, "matchAll")?;
    match start(heap, args.get(1), &subject) {
        Some(from) => gather(heap, &pattern, &subject, from, describe),
        None => Ok(heap.new_array(Vec::new())),
    }
}

/// `text.split(regexp, [limit])`.
pub fn split(cx: &mut Context, args: Args) -> Outcome {
    let heap = &mut cx.heap;
    let (subject, pattern) = (Subject::new(heap, args, 0)?, pattern(heap, args, 1, false)?);
    let (limit, length) = (piece_limit(heap, args, 2)?, subject.text.len());
    let (pieces, mut piece_start, mut has_matched) = (heap.new_array(Vec::new()), 0, false);
    Search::new(&pattern, &subject.text, 0).ignoring_sticky().for_each(|found| {
        has_matched = true;
        // An empty match cuts nothing at the start of a piece, or at the end of the text.
        if found.end() == piece_start || found.start() == length || heap.length(pieces) >= Some(limit) {
            return Ok(());
        }
        for bytes in [Some(piece_start..found.start())].into_iter().chain(found.groups().skip(1)) {
            let piece = subject.piece(heap, bytes)?;
            heap.grow_array(pieces, 1)?.push(piece);
        }
        piece_start = found.end();
        Ok(())
    })?;
    if length > 0 || !has_matched {
        let piece = subject.piece(heap, Some(piece_start..length))?;
        heap.grow_array(pieces, 1)?.push(piece);
    }
    heap.grow_array(pieces, 0)?.truncate(limit);
    Ok(pieces)
}
