//! Adding, removing and finding single items.

use super::{CONTAINS, IS_EMPTY, LEN, SIZE_PROPERTIES, items_mut, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    owner: Owner::Class("Array"),
    functions: &[
        LEN,
        IS_EMPTY,
        CONTAINS,
        Builtin {
            name: "push",
            forms: &["...items"],
            summary: "Adds items to the end.",
            example: "let a = [1];\na.push(2, 3);\nprint(a);",
            effects: Effects::HEAP,
            run: push,
        },
        Builtin {
            name: "pop",
            forms: &[""],
            summary: "Removes the last item and gives it. An empty array gives `()`.",
            example: "print([1, 2, 3].pop());",
            effects: Effects::HEAP,
            run: |cx, args| Ok(items_mut(&mut cx.heap, args)?.pop().unwrap_or_default()),
        },
        Builtin {
            name: "unshift",
            forms: &["...items"],
            summary: "Adds items to the front.",
            example: "let a = [3];\na.unshift(1, 2);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| insert(cx, args, 0, &args.0[1..]),
        },
        Builtin {
            name: "shift",
            forms: &[""],
            summary: "Removes the first item and gives it. An empty array gives `()`.",
            example: "print([1, 2, 3].shift());",
            effects: Effects::HEAP,
            run: shift,
        },
        Builtin {
            name: "insert",
            forms: &["index, item"],
            summary: "Puts an item at an index, and moves the later ones along.",
            example: "let a = [1, 3];\na.insert(1, 2);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let place = position::clamped(args, 1, args.array(&cx.heap, 0)?.len(), 0)?;
                insert(cx, args, place, &args.0[2..])
            },
        },
        Builtin {
            name: "remove",
            forms: &["index"],
            summary: "Removes the item at an index and gives it, or `()` if there is none.",
            example: "let a = [1, 2, 3];\na.remove(1);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let items = items_mut(&mut cx.heap, args)?;
                Ok(position::existing(args, 1, items.len())?.map_or(Value::UNIT, |at| items.remove(at)))
            },
        },
        Builtin {
            name: "at",
            forms: &["index"],
            summary: "Gives the item at an index, or `()` if there is none. -1 is the last item.",
            example: "print([1, 2, 3].at(-1));",
            effects: Effects::READS,
            run: |cx, args| {
                let items = args.array(&cx.heap, 0)?;
                Ok(position::relative(args, 1, items.len())?.map_or(Value::UNIT, |at| items[at]))
            },
        },
        Builtin {
            name: "set",
            forms: &["index, item"],
            summary: "Replaces the item at an index, if there is one. -1 is the last item.",
            example: "let a = [1, 2, 3];\na.set(-1, 9);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let items = items_mut(&mut cx.heap, args)?;
                if let Some(at) = position::existing(args, 1, items.len())? {
                    items[at] = args.get(2);
                }
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Removes every item.",
            example: "let a = [1, 2];\na.clear();\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                items_mut(&mut cx.heap, args)?.clear();
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "pad",
            forms: &["length, item"],
            summary: "Adds an item until the array is this long. An array or an object is shared, not copied.",
            example: "let row = [];\nrow.pad(5, 0);\nprint(row);",
            effects: Effects::HEAP,
            run: pad,
        },
        Builtin {
            name: "includes",
            forms: &["item, [start]"],
            summary: "Tells whether the item is in the array. Unlike `contains`, it finds NaN.",
            example: "print([5, 6, 7].includes(6));",
            effects: Effects::READS,
            run: includes,
        },
        Builtin {
            name: "indexOf",
            forms: &["item, [start]"],
            summary: "Gives the index where an item first stands, or -1.",
            example: "print([5, 6, 7].indexOf(6));",
            effects: Effects::READS,
            run: index_of,
        },
        Builtin {
            name: "lastIndexOf",
            forms: &["item, [start]"],
            summary: "Gives the index where an item last stands, or -1. It looks backwards from `start`.",
            example: "print([5, 6, 5].lastIndexOf(5));",
            effects: Effects::READS,
            run: last_index_of,
        },
        Builtin {
            name: "join",
            forms: &["[separator]"],
            summary: "Makes one string of the items, with a comma or another separator between them.",
            example: "print([1, 2, 3].join(\" + \"));",
            effects: Effects::READS,
            run: join,
        },
    ],
    properties: SIZE_PROPERTIES,
    aliases: &[("get", "at")],
    ..Topic::EMPTY
};

fn push(cx: &mut Context, args: Args) -> Outcome {
    match *args.0 {
        [array, item] => cx.heap.grow_array(array, 1)?.push(item),
        _ => cx.heap.grow_array(args.get(0), args.len() - 1)?.extend(&args.0[1..]),
    }
    Ok(Value::UNIT)
}

fn shift(cx: &mut Context, args: Args) -> Outcome {
    let items = items_mut(&mut cx.heap, args)?;
    Ok(if items.is_empty() { Value::UNIT } else { items.remove(0) })
}

fn insert(cx: &mut Context, args: Args, place: usize, added: &[Value]) -> Outcome {
    cx.heap.grow_array(args.get(0), added.len())?.splice(place..place, added.iter().copied());
    Ok(Value::UNIT)
}

fn pad(cx: &mut Context, args: Args) -> Outcome {
    let extra = (position::whole(args, 1)? as usize).saturating_sub(args.array(&cx.heap, 0)?.len());
    cx.heap.grow_array(args.get(0), extra)?.extend(std::iter::repeat_n(args.get(2), extra));
    Ok(args.get(0))
}

pub(super) fn index_of(cx: &mut Context, args: Args) -> Outcome {
    let items = args.array(&cx.heap, 0)?;
    let start = position::clamped(args, 2, items.len(), 0)?;
    Ok(position::found(cx.heap.position(&items[start..], args.get(1)).map(|at| start + at)))
}

fn includes(cx: &mut Context, args: Args) -> Outcome {
    let (items, wanted) = (args.array(&cx.heap, 0)?, args.get(1));
    let items = &items[position::clamped(args, 2, items.len(), 0)?..];
    let is_nan = |item: &Value| item.as_number().is_some_and(f64::is_nan);
    Ok(if is_nan(&wanted) { items.iter().any(is_nan) } else { cx.heap.position(items, wanted).is_some() }.into())
}

fn last_index_of(cx: &mut Context, args: Args) -> Outcome {
    let items = args.array(&cx.heap, 0)?;
    let start = if args.len() > 2 { position::integer(args, 2)? } else { -1.0 };
    let end = (start + if start < 0.0 { items.len() as f64 } else { 0.0 } + 1.0) as usize;
    Ok(position::found(items[..end.min(items.len())].iter().rposition(|&item| cx.heap.same(item, args.get(1)))))
}

fn join(cx: &mut Context, args: Args) -> Outcome {
    let separator = if args.get(1) == Value::UNIT { "," } else { args.text(&cx.heap, 1)? };
    let items = args.array(&cx.heap, 0)?;
    let mut text = String::with_capacity(items.len());
    for (place, &item) in items.iter().enumerate() {
        checkpoint();
        if place > 0 && !separator.is_empty() {
            text.push_str(separator);
        }
        cx.heap.write(&mut text, item);
        Heap::check_text_length(text.len())?;
    }
    Ok(cx.heap.new_text(text))
}
