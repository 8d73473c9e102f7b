//! What maps and instances can do with their own fields.

use super::to_json::{Keys, to_json_with};
use super::{new_text, new_texts};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Kind, Operator, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Maps and objects",
    owner: Owner::Objects,
    functions: &[
        Builtin {
            name: "keys",
            forms: &[""],
            summary: "Makes an array of the names of the fields, in sorted order.",
            example: "print(#{ x: 1, y: 2 }.keys());",
            effects: Effects::HEAP,
            run: |cx, args| new_texts(cx, keys(cx, args.get(0))),
        },
        Builtin {
            name: "values",
            forms: &[""],
            summary: "Makes an array of what the fields hold, in the order of `keys`.",
            example: "print(#{ x: 1, y: 2 }.values());",
            effects: Effects::HEAP,
            run: |cx, args| Ok(cx.heap.new_array(cx.heap.entries(args.get(0)).iter().map(|entry| entry.1).collect())),
        },
        Builtin {
            name: "len",
            forms: &[""],
            summary: "Gives the number of fields.",
            example: "print(#{ x: 1, y: 2 }.len());",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.field_count(args.get(0)).into()),
        },
        Builtin {
            name: "is_empty",
            forms: &[""],
            summary: "Tells whether there are no fields.",
            example: "print(#{}.is_empty());",
            effects: Effects::READS,
            run: |cx, args| Ok((cx.heap.field_count(args.get(0)) == 0).into()),
        },
        Builtin {
            name: "contains",
            forms: &["name"],
            summary: "Tells whether there is a field of this name, as `in` does.",
            example: "print(#{ x: 1 }.contains(\"x\"));",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.entry(args.get(0), &key(cx, args)?).is_some().into()),
        },
        Builtin {
            name: "get",
            forms: &["name"],
            summary: "Gives what a field holds, or `()` if there is no such field.",
            example: "print(#{ x: 1 }.get(\"y\") ?? 0);",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.entry(args.get(0), &key(cx, args)?).unwrap_or_default()),
        },
        Builtin {
            name: "set",
            forms: &["name, value"],
            summary: "Sets a field, adding it if it is new.",
            example: "let m = #{};\nm.set(\"x\", 1);\nprint(m);",
            effects: Effects::HEAP,
            run: |cx, args| {
                cx.heap.put_entry(args.get(0), &key(cx, args)?, args.get(2));
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "remove",
            forms: &["name"],
            summary: "Removes a field and gives what it held, or `()` if there was none.",
            example: "let m = #{ x: 1, y: 2 };\nm.remove(\"x\");\nprint(m);",
            effects: Effects::HEAP,
            run: |cx, args| Ok(cx.heap.remove_entry(args.get(0), &key(cx, args)?).unwrap_or_default()),
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Removes every field.",
            example: "let m = #{ x: 1 };\nm.clear();\nprint(m);",
            effects: Effects::HEAP,
            run: |cx, args| {
                for key in keys(cx, args.get(0)) {
                    cx.heap.remove_entry(args.get(0), &key);
                }
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "mixin",
            forms: &["other"],
            summary: "Copies in the fields of another map, replacing those of the same name.",
            example: "let m = #{ x: 1 };\nm.mixin(#{ x: 5, y: 2 });\nprint(m);",
            effects: Effects::HEAP,
            run: |cx, args| cx.heap.operate(Operator::Append, args.get(0), other(args)?),
        },
        Builtin {
            name: "fill_with",
            forms: &["other"],
            summary: "Copies in those fields of another map that this one lacks.",
            example: "let m = #{ x: 1 };\nm.fill_with(#{ x: 5, y: 2 });\nprint(m);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let merged = cx.heap.operate(Operator::Add, other(args)?, args.get(0))?;
                cx.heap.operate(Operator::Append, args.get(0), merged)
            },
        },
        Builtin {
            name: "map",
            forms: &["change"],
            summary: "Makes a new map of what a function gives for each name and value.",
            example: "print(#{ x: 1, y: 2 }.map(|name, n| n * 10));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| gather(cx, args, |_, _, _, result| Ok(Some(result))),
        },
        Builtin {
            name: "filter",
            forms: &["test"],
            summary: "Makes a new map of the fields whose name and value pass a test.",
            example: "print(#{ x: 1, y: 2 }.filter(|name, n| n > 1));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| gather(cx, args, |cx, _, value, result| Ok(cx.heap.verdict(result)?.then_some(value))),
        },
        Builtin {
            name: "drain",
            forms: &["test"],
            summary: "Removes the fields whose name and value pass a test, and gives them.",
            example: "print(#{ x: 1, y: 2 }.drain(|name, n| n > 1));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| take_where(cx, args, true),
        },
        Builtin {
            name: "retain",
            forms: &["test"],
            summary: "Keeps only the fields whose name and value pass a test. Gives the ones it removed.",
            example: "let m = #{ x: 1, y: 2 };\nm.retain(|name, n| n > 1);\nprint(m);",
            effects: Effects::CALLS_BACK,
            run: |cx, args| take_where(cx, args, false),
        },
        Builtin {
            name: "to_json",
            forms: &[""],
            summary: "Writes the fields as JSON text in sorted order, leaving out those that hold a function.",
            example: "print(#{ name: \"Ball\", place: [10, 20] }.to_json());",
            effects: Effects::READS,
            run: |cx, args| new_text(cx, to_json_with(&cx.heap, args.get(0), Keys::Sorted)?.to_string()),
        },
    ],
    aliases: &[("has", "contains"), ("hasOwnProperty", "contains")],
    ..Topic::EMPTY
};

fn keys(cx: &Context, object: Value) -> Vec<String> {
    cx.heap.entries(object).iter().map(|entry| entry.0.to_owned()).collect()
}

fn key(cx: &Context, args: Args) -> Outcome<String> {
    cx.heap.key(args.get(1)).map(String::from).ok_or_else(|| args.wrong(1, "a string or a number"))
}

fn other(args: Args) -> Outcome {
    Some(args.get(1)).filter(|other| other.is(Kind::Object)).ok_or_else(|| args.wrong(1, "a map"))
}

/// A new map of what `choose` makes of each field's name, its value and the function's result.
fn gather(
    cx: &mut Context,
    args: Args,
    choose: impl Fn(&mut Context, &str, Value, Value) -> Outcome<Option<Value>>,
) -> Outcome {
    let (function, gathered) = (args.function(1)?, cx.heap.new_map());
    let wants_this = cx.parameter_count(function) < 2;
    cx.keeping(gathered, |cx| {
        for key in keys(cx, args.get(0)) {
            let Some(value) = cx.heap.entry(args.get(0), &key) else { continue };
            let (name, this) = (cx.heap.new_text(key.as_str()), if wants_this { value } else { Value::UNIT });
            let result = cx.keeping(value, |cx| cx.call_on(function, this, &[name, value]))?;
            if let Some(chosen) = choose(cx, &key, value, result)? {
                cx.heap.put_entry(gathered, &key, chosen);
            }
        }
        Ok(gathered)
    })
}

fn take_where(cx: &mut Context, args: Args, wanted: bool) -> Outcome {
    gather(cx, args, |cx, key, _, result| {
        Ok(if cx.heap.verdict(result)? == wanted { cx.heap.remove_entry(args.get(0), key) } else { None })
    })
}
