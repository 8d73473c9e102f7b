//! Replacing parts of a string, found by a pattern or by plain text.

use std::ops::Range;

use regress::Match;

use super::matching::require_global;
use super::regexp::{RegExp, next_match, set_last_index};
use super::results::Subject;
use super::search::Search;
use crate::api::builtins::data::string_arguments::{as_text, primitive_text};
use crate::api::builtins::data::string_edits::replace_literally;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Value};

/// Given only strings, these just read, and compiled code relies on that.
pub static TOPIC: Topic = Topic {
    title: "Strings",
    owner: Owner::Class("String"),
    functions: &[
        Builtin {
            name: "replace",
            forms: &["old, new"],
            summary: "Gives the string with every `old` changed to `new`. `new` may be a function, which is given \
                      each match. If `old` is a `RegExp`, it works as `replaceFirst` does.",
            example: "print(\"a-b-c\".replace(\"-\", \"+\"));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| match args.get(1).is_text() && !args.get(2).is(Kind::Function) {
                true => replace_literally(cx, args),
                false => replace(cx, args, usize::MAX),
            },
        },
        Builtin {
            name: "replaceFirst",
            forms: &["old, new"],
            summary: "Gives the string with the first `old` changed to `new`, as JavaScript's `replace` does. A \
                      `RegExp` with the flag `g` changes every match. In `new`, `$&` is the match, `$1` and `$<name>` \
                      are groups, and `$$` is a dollar sign. A function is given the match, its groups and its index.",
            example: "print(\"a-b-c\".replaceFirst(\"-\", \"+\"));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| replace(cx, args, 1),
        },
        Builtin {
            name: "replaceAll",
            forms: &["old, new"],
            summary: "Like `replaceFirst`, for every `old`. A `RegExp` needs the flag `g`.",
            example: "print(\"a-b-c\".replaceAll(\"-\", \"($&)\"));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                if let Some(regexp) = cx.heap.native::<RegExp>(args.get(1)) {
                    require_global(&regexp.pattern, "replaceAll")?;
                }
                replace(cx, args, usize::MAX)
            },
        },
    ],
    ..Topic::EMPTY
};

/// The new string, as far as the last match.
struct Rewriter {
    subject: Subject,
    /// `None` if the replacement is a function.
    template: Option<String>,
    function: Value,
    output: String,
    /// How many bytes of the subject have been dealt with.
    done: usize,
}

/// `most` is for plain text. A pattern goes by its flags.
fn replace(cx: &mut Context, args: Args, most: usize) -> Outcome {
    let (subject, function) = (Subject::new(&mut cx.heap, args, 0)?, args.get(2));
    let template = (!function.is(Kind::Function)).then(|| cx.heap.display(function));
    let text = subject.text.clone();
    let mut rewriter = Rewriter { subject, template, function, output: String::new(), done: 0 };
    match cx.heap.native::<RegExp>(args.get(1)).map(|regexp| regexp.pattern.clone()) {
        Some(pattern) if pattern.flags.has('g') => {
            set_last_index(&mut cx.heap, args.get(1), 0.0);
            Search::new(&pattern, &text, 0).for_each(|found| rewriter.replace(cx, found.range(), Some(&found)))?;
        }
        Some(pattern) => {
            if let Some(found) = next_match(&mut cx.heap, args.get(1), &pattern, &rewriter.subject)? {
                rewriter.replace(cx, found.range(), Some(&found))?;
            }
        }
        None => {
            let old = as_text(&cx.heap, args, 1).map_err(|_| args.wrong(1, "a string or a RegExp"))?.into_owned();
            for (at, _) in text.match_indices(&old).take(most) {
                checkpoint();
                rewriter.replace(cx, at..at + old.len(), None)?;
            }
        }
    }
    append(&mut rewriter.output, &text[rewriter.done..])?;
    Ok(cx.heap.new_text(rewriter.output))
}

fn append(output: &mut String, piece: &str) -> Outcome<()> {
    Heap::check_text_length(output.len() + piece.len())?;
    output.push_str(piece);
    Ok(())
}

impl Rewriter {
    /// `found` holds the groups. Plain text has none.
    fn replace(&mut self, cx: &mut Context, bytes: Range<usize>, found: Option<&Match>) -> Outcome<()> {
        append(&mut self.output, &self.subject.text[self.done..bytes.start])?;
        self.done = bytes.end;
        let Some(mut rest) = self.template.as_deref() else { return self.call_function(cx, bytes, found) };
        while let Some((plain, after)) = rest.split_once('$') {
            let (piece, used) = reference(after, &self.subject.text, &bytes, found).unwrap_or(("$", 0));
            append(&mut self.output, plain)?;
            append(&mut self.output, piece)?;
            rest = &after[used..];
            checkpoint();
        }
        append(&mut self.output, rest)
    }

    fn call_function(&mut self, cx: &mut Context, bytes: Range<usize>, found: Option<&Match>) -> Outcome<()> {
        let (heap, subject, index) = (&mut cx.heap, &self.subject, bytes.start);
        let (mut arguments, named) = match found {
            Some(found) => (subject.groups(heap, found)?, subject.named_groups(heap, found)?),
            None => (vec![subject.piece(heap, Some(bytes))?], Value::UNIT),
        };
        arguments.extend([subject.letter_at(heap, index).into(), subject.value, named]);
        arguments.resize(cx.parameter_count(self.function), Value::UNIT);
        let result = cx.call(self.function, &arguments)?;
        let text = if result == Value::UNIT { Some("undefined".into()) } else { primitive_text(&cx.heap, result) };
        let wrong = || format!("A replacement must be a string, but the function gave {}.", cx.heap.describe(result));
        append(&mut self.output, &text.ok_or_else(|| Fault::new(wrong()))?)
    }
}

/// What a `$` stands for, and how many bytes of `after` belong to it. `None` means that it is just a dollar sign.
fn reference<'t>(after: &str, text: &'t str, bytes: &Range<usize>, found: Option<&Match>) -> Option<(&'t str, usize)> {
    let piece = |group: Option<Range<usize>>| group.map_or("", |group| &text[group]);
    match after.bytes().next()? {
        b'$' => Some(("$", 1)),
        b'&' => Some((&text[bytes.clone()], 1)),
        b'`' => Some((&text[..bytes.start], 1)),
        b'\'' => Some((&text[bytes.end..], 1)),
        b'<' => {
            let found = found.filter(|found| found.named_groups().next().is_some())?;
            let name = after[1..].split_once('>')?.0;
            Some((piece(found.named_groups().find(|group| group.0 == name).and_then(|group| group.1)), name.len() + 2))
        }
        // `$12` is the twelfth group if there is one, and otherwise the first and a 2.
        b'0'..=b'9' => [2, 1].into_iter().find_map(|digits| {
            let number: usize = after.get(..digits)?.parse().ok()?;
            Some((piece(found?.captures.get(number.checked_sub(1)?)?.clone()), digits))
        }),
        _ => None,
    }
}
