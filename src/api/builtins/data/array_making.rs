//! Making arrays, in JavaScript's ways.

use super::position;
use crate::api::builtins::math::number::to_number;
use crate::api::{Args, Builtin, Callback, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Heap, Kind, Outcome, Symbol, Value, guarded};

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    functions: &[
        Builtin {
            name: "Array",
            forms: &["length"],
            summary: "Makes an array of this many empty items, for `fill` or for assigning to in any order.",
            example: "print(Array(3).fill(0));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| empty(cx, args.count(0)?),
        },
        Builtin {
            name: "Array.from",
            forms: &["items, [make]"],
            summary: "Makes an array from a range, a string, an array or `#{ length: n }`. \
                      `make` gets each item and its index, and gives what to keep.",
            example: "print(Array.from(0..3, |row| Array(3).fill(row)));",
            effects: Effects::CALLS_BACK,
            run: from,
        },
        Builtin {
            name: "Array.of",
            forms: &["...items"],
            summary: "Makes an array of its arguments.",
            example: "print(Array.of(3));",
            effects: Effects::HEAP,
            run: |cx, args| Ok(cx.heap.new_array(args.0.to_vec())),
        },
        Builtin {
            name: "Array.isArray",
            forms: &["value"],
            summary: "Tells whether a value is an array.",
            example: "print(Array.isArray([1]));",
            effects: Effects::READS,
            run: |_, args| Ok(args.get(0).is(Kind::Array).into()),
        },
    ],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: "Arrays",
    owner: Owner::Class("Array"),
    functions: &[
        Builtin {
            name: "keys",
            forms: &[""],
            summary: "Makes an array of the indices.",
            example: "print([\"a\", \"b\"].keys());",
            effects: Effects::HEAP,
            run: |cx, args| {
                let indices = (0..args.array(&cx.heap, 0)?.len()).map(Value::from).collect();
                Ok(cx.heap.new_array(indices))
            },
        },
        Builtin {
            name: "values",
            forms: &[""],
            summary: "Makes a new array of the same items.",
            example: "print([\"a\", \"b\"].values());",
            effects: Effects::HEAP,
            run: |cx, args| Ok(cx.heap.shallow_copy(args.get(0))),
        },
        Builtin {
            name: "entries",
            forms: &[""],
            summary: "Makes an array of pairs: each index, and its item.",
            example: "print([\"a\", \"b\"].entries());",
            effects: Effects::HEAP,
            run: entries,
        },
        Builtin {
            name: "with",
            forms: &["index, item"],
            summary: "Makes a new array in which one item is replaced. -1 is the last item.",
            example: "print([1, 2, 3].with(-1, 9));",
            effects: Effects::HEAP,
            run: with,
        },
    ],
    ..Topic::EMPTY
};

fn entries(cx: &mut Context, args: Args) -> Outcome {
    let mut items = args.array(&cx.heap, 0)?.to_vec();
    for (index, item) in items.iter_mut().enumerate() {
        checkpoint();
        cx.heap.check_overdraft()?;
        *item = cx.heap.new_array(vec![index.into(), *item]);
    }
    Ok(cx.heap.new_array(items))
}

fn with(cx: &mut Context, args: Args) -> Outcome {
    let mut items = args.array(&cx.heap, 0)?.to_vec();
    let place = position::relative(args, 1, items.len())?.ok_or_else(|| args.wrong(1, "the index of an item"))?;
    items[place] = args.get(2);
    Ok(cx.heap.new_array(items))
}

fn empty(cx: &mut Context, length: usize) -> Outcome {
    Heap::check_array_length(length)?;
    Ok(cx.heap.new_array(vec![Value::UNIT; length]))
}

fn from(cx: &mut Context, args: Args) -> Outcome {
    let source = args.get(0);
    if source.is(Kind::Array) && args.get(1) == Value::UNIT {
        Heap::check_array_length(args.array(&cx.heap, 0)?.len())?;
        return Ok(cx.heap.shallow_copy(source));
    }
    let stated = cx.heap.field(source, Symbol::LENGTH).map(|length| to_number(&cx.heap, length) as usize);
    let length = stated.map_or_else(|| cx.heap.item_count(source).map(|count| count as usize), Ok)?;
    let array = empty(cx, length)?;
    let fill = |cx: &mut Context, change: Option<Callback>| {
        for index in (0..length).map(Value::from) {
            checkpoint();
            let item = cx.heap.item(source, index).unwrap_or_default();
            let item = change.map_or(Ok(item), |change| change(cx, Value::UNIT, &[item, index]))?;
            cx.heap.write_item(array, index, item)?;
        }
        Ok(array)
    };
    cx.keeping(array, |cx| {
        guarded(|| match args.get(1) == Value::UNIT || length == 0 {
            true => fill(cx, None),
            false => cx.with_callback(args.function(1)?, |cx, change| fill(cx, Some(change))),
        })
    })
}
