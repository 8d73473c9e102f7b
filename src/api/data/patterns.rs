//! Searching a string with a regular expression.

use regex_lite::{Captures, Regex, RegexBuilder};

use crate::api::{Args, Builtin, Context, Topic};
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
            run: |cx, args| {
                let text = args.text(&cx.heap, 0)?.to_owned();
                let found = pattern(cx, args)?.captures(&text);
                found.map_or(Ok(Value::UNIT), |found| groups(&mut cx.heap, &found, &mut 0))
            },
        },
        Builtin {
            name: "matchAll",
            forms: &["text, pattern"],
            summary: "Makes an array of every match of a regular expression, each as `match` would give it.",
            example: "print(matchAll(\"3 by 45\", \"[0-9]+\"));",
            run: |cx, args| {
                let text = args.text(&cx.heap, 0)?.to_owned();
                let (mut matches, mut bytes) = (Vec::new(), 0);
                for found in pattern(cx, args)?.captures_iter(&text) {
                    matches.push(groups(&mut cx.heap, &found, &mut bytes)?);
                }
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

/// `bytes` adds up the room that all of a call's results take, so that it stays within the limit.
fn groups(heap: &mut Heap, found: &Captures, bytes: &mut usize) -> Outcome {
    let mut items = Vec::new();
    for group in found.iter() {
        *bytes += size_of::<String>() + group.map_or(0, |group| group.len());
        Heap::check_text_length(*bytes)?;
        items.push(group.map_or(Value::UNIT, |group| heap.new_text(group.as_str())));
    }
    Ok(heap.new_array(items))
}
