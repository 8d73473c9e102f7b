//! Making arrays, in JavaScript's ways.

use crate::api::{Args, Builtin, Context, Effects, Topic};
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

fn empty(cx: &mut Context, length: usize) -> Outcome {
    Heap::check_array_length(length)?;
    Ok(cx.heap.new_array(vec![Value::UNIT; length]))
}

fn from(cx: &mut Context, args: Args) -> Outcome {
    let source = args.get(0);
    let stated = cx.heap.field(source, Symbol::LENGTH).and_then(Value::as_count);
    let length = stated.map_or_else(|| cx.heap.item_count(source).map(|count| count as usize), Ok)?;
    let array = empty(cx, length)?;
    cx.keeping(array, |cx| {
        guarded(|| {
            for index in (0..length).map(Value::from) {
                checkpoint();
                let mut item = cx.heap.item(source, index).unwrap_or_default();
                if args.len() > 1 {
                    item = cx.call(args.function(1)?, &[item, index])?;
                }
                cx.heap.write_item(array, index, item)?;
            }
            Ok(array)
        })
    })
}
