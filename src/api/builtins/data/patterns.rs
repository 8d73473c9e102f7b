//! Searching a string with a regular expression.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, sync_channel};
use std::time::Duration;

use regex_lite::{Regex, RegexBuilder};

use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Strings",
    functions: &[
        Builtin {
            name: "match",
            forms: &["text, pattern"],
            summary: "Finds the first match of a regular expression. Gives an array of the match and its groups, \
                      or `()` if there is none.",
            example: "print(match(\"x=12\", \"([a-z])=([0-9]+)\"));",
            effects: Effects::HEAP,
            run: |cx, args| Ok(matches(cx, args, 1)?.pop().unwrap_or_default()),
        },
        Builtin {
            name: "matchAll",
            forms: &["text, pattern"],
            summary: "Makes an array of every match of a regular expression, each as `match` would give it.",
            example: "print(matchAll(\"3 by 45\", \"[0-9]+\"));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let matches = matches(cx, args, usize::MAX)?;
                Ok(cx.heap.new_array(matches))
            },
        },
    ],
    ..Topic::EMPTY
};

fn pattern(cx: &Context, args: Args) -> Outcome<Regex> {
    let built = RegexBuilder::new(args.text(&cx.heap, 1)?).size_limit(1 << 16).build();
    built.map_err(|error| Fault::new(format!("This pattern cannot be used: {error}.")))
}

/// Where a match and each of its groups lie in the text.
type Groups = Vec<Option<Range<usize>>>;

/// An array of groups for each of the first `most` matches.
fn matches(cx: &mut Context, args: Args, most: usize) -> Outcome<Vec<Value>> {
    let (text, pattern) = (Arc::<str>::from(args.text(&cx.heap, 0)?), pattern(cx, args)?);
    let (mut matches, mut bytes) = (Vec::new(), 0);
    let mut keep = |groups: Groups| {
        checkpoint();
        let mut items = Vec::new();
        for group in groups {
            bytes += size_of::<String>() + group.as_ref().map_or(0, Range::len);
            Heap::check_text_length(bytes)?;
            items.push(group.map_or(Value::UNIT, |group| cx.heap.new_text(&text[group])));
        }
        matches.push(cx.heap.new_array(items));
        Ok(())
    };
    search_apart(&pattern, &text, most, &mut keep)
        .unwrap_or_else(|| search(&pattern, &text, most).try_for_each(keep))?;
    Ok(matches)
}

fn search(pattern: &Regex, text: &str, most: usize) -> impl Iterator<Item = Groups> {
    pattern.captures_iter(text).take(most).map(|found| found.iter().map(|group| Some(group?.range())).collect())
}

/// The search for one match cannot be stopped, so a long text gets a thread that can be left behind. That ends at its
/// next match. Gives `None` for a short text, or where there are no threads.
fn search_apart(
    pattern: &Regex,
    text: &Arc<str>,
    most: usize,
    keep: &mut impl FnMut(Groups) -> Outcome<()>,
) -> Option<Outcome<()>> {
    const SHORT: usize = 4096;
    if text.len() <= SHORT {
        return None;
    }
    let ((sender, found), pattern, text) = (sync_channel(1024), pattern.clone(), text.clone());
    let work = move || _ = search(&pattern, &text, most).try_for_each(|groups| sender.send(groups));
    std::thread::Builder::new().spawn(work).ok()?;
    loop {
        match found.recv_timeout(Duration::from_millis(20)).map(&mut *keep) {
            Ok(Ok(())) => {}
            Ok(failure) => return Some(failure),
            Err(RecvTimeoutError::Timeout) => checkpoint(),
            Err(RecvTimeoutError::Disconnected) => return Some(Ok(())),
        }
    }
}
