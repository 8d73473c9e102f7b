//! The `RegExp` class: a pattern, and the place where its next search starts.

use std::sync::Arc;

use regress::Match;

use super::TITLE;
use super::pattern::{Flags, Pattern};
use super::results::{Describe, Subject};
use super::search::Search;
use crate::api::builtins::data::string_arguments::as_text;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Native, NativeField, Outcome, Value};

const CLASS: &str = "RegExp";

#[derive(Clone)]
pub struct RegExp {
    pub(super) pattern: Arc<Pattern>,
    pub(super) last_index: f64,
    /// The text last searched, so that a loop of `exec` does not copy it each time.
    subject: Option<Subject>,
}

impl Native for RegExp {
    fn class_name(&self) -> &'static str {
        CLASS
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        format!("/{}/{}", self.pattern.escaped_source(), self.pattern.flags.letters())
    }

    fn bytes(&self) -> usize {
        // The second term is a guess at the compiled pattern.
        size_of::<Self>() + 32 * self.pattern.source.len() + self.subject.as_ref().map_or(0, |it| it.text.len())
    }

    fn children(&self) -> &[Value] {
        self.subject.as_ref().map_or(&[], |subject| std::slice::from_ref(&subject.value))
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        vec![("lastIndex", NativeField::Value(self.last_index.into()))]
    }
}

pub static TOPIC: Topic = Topic {
    title: TITLE,
    functions: &[Builtin {
        name: CLASS,
        forms: &["source, [flags]"],
        summary: "Makes a regular expression, written as in JavaScript. The flags are `g` for every match, `i` for \
                  either case, `m` for `^` and `$` on each line, `s` for a dot that takes line ends, `u` for \
                  `\\p{…}`, and `y` to match only at `lastIndex`.",
        example: "let vowels = RegExp(\"[aeiou]\", \"gi\");\nprint(\"Avocado\".replace(vowels, \"_\"));",
        effects: Effects::HEAP,
        run: create,
    }],
    ..Topic::EMPTY
};

macro_rules! flag {
    ($name:literal, $letter:literal) => {
        Builtin {
            name: $name,
            forms: &[],
            summary: concat!("Whether it has the flag `", $letter, "`."),
            example: concat!("print(RegExp(\"a\", \"", $letter, "\").", $name, ");"),
            effects: Effects::READS,
            run: |cx, args| Ok(receiver(&cx.heap, args)?.pattern.flags.has($letter).into()),
        }
    };
}

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "test",
            forms: &["text"],
            summary: "Tells whether the pattern is found in a text. With the flag `g` or `y`, it moves `lastIndex` as \
                      `exec` does.",
            example: "print(RegExp(\"^[0-9]+$\").test(\"2048\"));",
            effects: Effects::HEAP,
            run: |cx, args| Ok((exec(cx, args, |_, _, _| Ok(Value::TRUE))? == Value::TRUE).into()),
        },
        Builtin {
            name: "exec",
            forms: &["text"],
            summary: "Gives an array of a match and its groups, or `()` if there is none. With the flag `g` or `y`, \
                      each call goes on from the last match.",
            example: "print(RegExp(\"([a-z])=([0-9]+)\").exec(\"x=12\"));",
            effects: Effects::HEAP,
            run: |cx, args| exec(cx, args, Subject::array),
        },
        Builtin {
            name: "execDetails",
            forms: &["text"],
            summary: "Like `exec`, but the match is a map. Besides `[0]`, `[1]` and so on, it has `length`, `index`, \
                      `input`, and the named groups in `groups`.",
            example: "let found = RegExp(\"[0-9]+\").execDetails(\"room 12\");\nprint(found[0], found[\"index\"]);",
            effects: Effects::HEAP,
            run: |cx, args| exec(cx, args, Subject::details),
        },
    ],
    properties: &[
        Builtin {
            name: "source",
            forms: &[],
            summary: "The text of the pattern.",
            example: "print(RegExp(\"a+\", \"g\").source);",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.new_text(receiver(&cx.heap, args)?.pattern.escaped_source())),
        },
        Builtin {
            name: "flags",
            forms: &[],
            summary: "The letters of its flags, in alphabetical order.",
            example: "print(RegExp(\"a+\", \"ig\").flags);",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.new_text(receiver(&cx.heap, args)?.pattern.flags.letters())),
        },
        Builtin {
            name: "lastIndex",
            forms: &[],
            summary: "Where the next search starts, with the flag `g` or `y`. A match moves it on, and a failed search \
                      puts it back to 0. It can be set.",
            example: "let digit = RegExp(\"[0-9]\", \"g\");\ndigit.lastIndex = 1;\nprint(digit.exec(\"123\"), digit.lastIndex);",
            effects: Effects::ASSIGNABLE,
            run: |cx, args| {
                if args.len() > 1 {
                    set_last_index(&mut cx.heap, args.get(0), args.number(1)?);
                }
                Ok(receiver(&cx.heap, args)?.last_index.into())
            },
        },
        flag!("global", 'g'),
        flag!("ignoreCase", 'i'),
        flag!("multiline", 'm'),
        flag!("dotAll", 's'),
        flag!("unicode", 'u'),
        flag!("sticky", 'y'),
    ],
    ..Topic::EMPTY
};

fn receiver<'h>(heap: &'h Heap, args: Args) -> Outcome<&'h RegExp> {
    args.native(heap, 0, "a RegExp")
}

fn create(cx: &mut Context, args: Args) -> Outcome {
    let heap = &mut cx.heap;
    let flags = (args.get(1) != Value::UNIT).then(|| Flags::parse(args.text(heap, 1)?)).transpose()?;
    let pattern = match heap.native::<RegExp>(args.get(0)) {
        Some(RegExp { pattern, .. }) => Pattern::new(&pattern.source, flags.unwrap_or(pattern.flags)),
        None => Pattern::new(&as_text(heap, args, 0)?, flags.unwrap_or_default()),
    }?;
    Ok(heap.new_native(RegExp { pattern, last_index: 0.0, subject: None }))
}

/// Does nothing to a pattern that was given as a string.
pub fn set_last_index(heap: &mut Heap, regexp: Value, index: f64) {
    if let Some(regexp) = heap.native_mut::<RegExp>(regexp) {
        regexp.last_index = index;
    }
}

/// The byte that `lastIndex` stands for, unless it is past the end. Only the flags `g` and `y` heed it.
pub fn start(heap: &Heap, regexp: Value, subject: &Subject) -> Option<usize> {
    let regexp = heap.native::<RegExp>(regexp).filter(|regexp| keeps_its_place(&regexp.pattern));
    regexp.map_or(Some(0), |regexp| heap.byte_of_letter(subject.value, regexp.last_index as usize))
}

fn keeps_its_place(pattern: &Pattern) -> bool {
    pattern.flags.has('g') || pattern.flags.has('y')
}

/// One match, heeding and moving `lastIndex`.
pub fn next_match(heap: &mut Heap, regexp: Value, pattern: &Arc<Pattern>, subject: &Subject) -> Outcome<Option<Match>> {
    let found = match start(heap, regexp, subject) {
        Some(from) => Search::new(pattern, &subject.text, from).first()?,
        None => None,
    };
    if keeps_its_place(pattern) {
        let end = found.as_ref().map_or(0, |found| subject.letter_at(heap, found.end()));
        set_last_index(heap, regexp, end as f64);
    }
    Ok(found)
}

fn exec(cx: &mut Context, args: Args, describe: Describe) -> Outcome {
    let heap = &mut cx.heap;
    let RegExp { pattern, subject, .. } = receiver(heap, args)?.clone();
    let known = subject.filter(|subject| subject.value == args.get(1));
    let is_new = known.is_none();
    let subject = known.map_or_else(|| Subject::new(heap, args, 1), Ok)?;
    let found = next_match(heap, args.get(0), &pattern, &subject)?;
    let result = found.as_ref().map_or(Ok(Value::UNIT), |found| describe(&subject, heap, found))?;
    if keeps_its_place(&pattern) {
        heap.charge(if is_new { subject.text.len() } else { 0 });
        if let Some(regexp) = heap.native_mut::<RegExp>(args.get(0)) {
            regexp.subject = Some(subject);
        }
    }
    Ok(result)
}
