//! JavaScript's functions for the fields of any value.

use smallvec::SmallVec;

use super::cloning::deep_copy;
use super::own_keys::{own_keys, own_value};
use super::{TITLE, members};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Symbol, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    functions: &[
        Builtin {
            name: "Object.keys",
            forms: &["object"],
            summary: "Makes an array of the names of the fields: whole numbers from the lowest up, then the rest in \
                      the order they were added.",
            example: "print(Object.keys(#{ y: 2, x: 1 }));",
            effects: Effects::HEAP,
            run: |cx, args| list(cx, args, |heap, _, key| heap.new_text(key)),
        },
        Builtin {
            name: "Object.values",
            forms: &["object"],
            summary: "Makes an array of what the fields hold, in the order of `Object.keys`.",
            example: "print(Object.values(#{ y: 2, x: 1 }));",
            effects: Effects::HEAP,
            run: |cx, args| list(cx, args, |heap, object, key| content(heap, object, &key)),
        },
        Builtin {
            name: "Object.entries",
            forms: &["object"],
            summary: "Makes an array of `[name, value]` pairs, in the order of `Object.keys`.",
            example: "print(Object.entries(#{ y: 2, x: 1 }));",
            effects: Effects::HEAP,
            run: |cx, args| {
                list(cx, args, |heap, object, key| {
                    let value = content(heap, object, &key);
                    let pair = vec![heap.new_text(key), value];
                    heap.new_array(pair)
                })
            },
        },
        Builtin {
            name: "Object.assign",
            forms: &["target, ...sources"],
            summary: "Copies the fields of each source to the target, and gives the target.",
            example: "print(Object.assign(#{ size: 10, hue: 0 }, #{ size: 25 }));",
            effects: Effects::HEAP,
            run: assign,
        },
        Builtin {
            name: "Object.fromEntries",
            forms: &["pairs"],
            summary: "Makes a map from an array of `[name, value]` pairs, or from a `Map`.",
            example: "print(Object.fromEntries([[\"x\", 1], [\"y\", 2]]));",
            effects: Effects::HEAP,
            run: from_entries,
        },
        Builtin {
            name: "Object.hasOwn",
            forms: &["object, name"],
            summary: "Tells whether a name is among those of `Object.keys`.",
            example: "print(Object.hasOwn(#{ y: 2, x: 1 }, \"x\"));",
            effects: Effects::READS,
            run: |cx, args| {
                let (object, key) = (subject(args)?, key_text(&cx.heap, args.get(1)));
                let is_length = key == "length" && cx.heap.length(object).is_some();
                Ok((is_length || own_value(&cx.heap, object, &key).is_some()).into())
            },
        },
        Builtin {
            name: "structuredClone",
            forms: &["value"],
            summary: "Copies a value and all that it holds, at every depth. An instance of a class becomes a plain \
                      map, and a function is an error.",
            example: "let grid = [[0, 0], [0, 0]];\nlet next = structuredClone(grid);\nnext[0][0] = 1;\nprint(grid, next);",
            effects: Effects::HEAP,
            run: |cx, args| deep_copy(&mut cx.heap, args.get(0)),
        },
    ],
    ..Topic::EMPTY
};

fn subject(args: Args) -> Outcome {
    Some(args.get(0)).filter(|&value| value != Value::UNIT).ok_or_else(|| args.wrong(0, "a map or an object"))
}

/// Any value as the name of a field.
fn key_text(heap: &Heap, key: Value) -> String {
    if key == Value::UNIT { "null".to_owned() } else { heap.display(key) }
}

/// What one of [`own_keys`] holds.
fn content(heap: &mut Heap, object: Value, key: &str) -> Value {
    own_value(heap, object, key).map_or(Value::UNIT, |found| found.into_value(heap))
}

fn list(cx: &mut Context, args: Args, item: fn(&mut Heap, Value, String) -> Value) -> Outcome {
    let object = subject(args)?;
    let items = own_keys(&cx.heap, object)?.into_iter().map(|key| {
        checkpoint();
        cx.heap.check_overdraft()?;
        Ok(item(&mut cx.heap, object, key))
    });
    let items = items.collect::<Outcome<_>>()?;
    Ok(cx.heap.new_array(items))
}

/// The names of an object's fields, if none could be an index, which would have to come first.
fn plain_names(heap: &Heap, object: Value) -> Option<SmallVec<[Symbol; 8]>> {
    let could_be_index = |&name: &Symbol| heap.names.text(name).starts_with(|first: char| first.is_ascii_digit());
    heap.field_names(object).filter(|names| !names.iter().any(could_be_index)).map(SmallVec::from_slice)
}

fn assign(cx: &mut Context, args: Args) -> Outcome {
    let (heap, target) = (&mut cx.heap, args.get(0));
    if heap.fields_of(target).is_none() && !target.is(Kind::Array) {
        return Err(args.wrong(0, "a map, an object or an array"));
    }
    for &source in args.0.iter().skip(1) {
        // This is how `{ ...other }` is imported, so its usual case spells no name out.
        if let Some(names) = plain_names(heap, source).filter(|_| target.is(Kind::Object)) {
            names
                .into_iter()
                .for_each(|name| heap.put_field(target, name, heap.field(source, name).unwrap_or_default()));
            continue;
        }
        for key in own_keys(heap, source)? {
            checkpoint();
            heap.check_overdraft()?;
            let value = content(heap, source, &key);
            put(heap, target, &key, value)?;
        }
    }
    Ok(target)
}

fn put(heap: &mut Heap, target: Value, key: &str, value: Value) -> Outcome<()> {
    if target.is(Kind::Array) {
        let index: usize =
            key.parse().map_err(|_| Fault::new(format!("The field `{key}` cannot be set on an array.")))?;
        return heap.write_item(target, index.into(), value);
    }
    match heap.names.find(key) {
        Some(name) => heap.write_field(target, name, value),
        None => {
            let fields = heap.fields_for_writing(target).unwrap_or_default();
            heap.put_entry(fields, key, value);
            Ok(())
        }
    }
}

fn from_entries(cx: &mut Context, args: Args) -> Outcome {
    let map = cx.heap.new_map();
    members::each_pair(&mut cx.heap, args, |heap, key, value| {
        heap.put_named(map, &key_text(heap, key), value);
        Ok(())
    })?;
    Ok(map)
}
