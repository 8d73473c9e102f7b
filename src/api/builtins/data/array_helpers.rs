//! The array functions of p5.js 1 and Processing that are not simply a method with its array first.

use super::items_mut;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic, table};
use crate::value::{Heap, Kind, Outcome, Value, guarded};

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    functions: &[
        Builtin {
            name: "append",
            forms: &["array, item"],
            summary: "Adds one item to the end of an array, and gives the array.",
            example: "print(append([1, 2], 3));",
            effects: Effects::HEAP,
            run: |cx, args| {
                args.array(&cx.heap, 0)?;
                cx.heap.grow_array(args.get(0), 1)?.push(args.get(1));
                Ok(args.get(0))
            },
        },
        Builtin {
            name: "shorten",
            forms: &["array"],
            summary: "Removes the last item of an array, and gives the array.",
            example: "print(shorten([1, 2, 3]));",
            effects: Effects::HEAP,
            run: |cx, args| {
                items_mut(&mut cx.heap, args)?.pop();
                Ok(args.get(0))
            },
        },
        Builtin {
            name: "subset",
            forms: &["array, start, [count]"],
            summary: "Makes a new array of `count` items from `start`, or of all the rest.",
            example: "print(subset([4, 5, 6, 7], 1, 2));",
            effects: Effects::HEAP,
            run: |cx, args| method(cx, "extract", args),
        },
        Builtin {
            name: "splice",
            forms: &["array, items, position", "array, start, count, items"],
            summary: "Puts an item, or an array of items, into an array at a position, and gives the array. \
                      With four arguments it is the method `splice`.",
            example: "print(splice([1, 4], [2, 3], 1));",
            effects: Effects::HEAP,
            run: splice,
        },
        Builtin {
            name: "sort",
            forms: &["array, [count]", "array, compare"],
            summary: "Sorts an array as the method `sort` does. With `count`, gives a copy in which only that \
                      many items at the start are sorted.",
            example: "print(sort([30, 4, 12]));",
            effects: Effects::CALLS_BACK,
            run: sort,
        },
        Builtin {
            name: "arrayCopy",
            forms: &["source, target, [count]", "source, sourceStart, target, targetStart, count"],
            summary: "Writes items of one array over those of another, which grows if it must.",
            example: "let target = [0, 0, 0];\narrayCopy([7, 8], target);\nprint(target);",
            effects: Effects::HEAP,
            run: array_copy,
        },
    ],
    ..Topic::EMPTY
};

fn method(cx: &mut Context, name: &str, args: Args) -> Outcome {
    args.array(&cx.heap, 0)?;
    let entry = table().function(Owner::Class("Array"), name).expect("the table has the methods that this file names");
    guarded(|| (entry.builtin.run)(cx, args))
}

fn splice(cx: &mut Context, args: Args) -> Outcome {
    if args.len() == 4 || args.get(2).is(Kind::Array) {
        return method(cx, "splice", args);
    }
    let position = Value::number(args.number(2)?.trunc());
    method(cx, "splice", Args(&[args.get(0), position, Value::number(0.0), args.get(1)]))?;
    Ok(args.get(0))
}

fn sort(cx: &mut Context, args: Args) -> Outcome {
    if args.len() == 1 || args.get(1).is(Kind::Function) {
        return method(cx, "sort", args);
    }
    let mut first = args.array(&cx.heap, 0)?.to_vec();
    let count = args.count(1)?.min(first.len());
    let rest = first.split_off(count);
    let sorted = cx.heap.new_array(first);
    cx.keeping(sorted, |cx| method(cx, "sort", Args(&[sorted])))?;
    cx.heap.grow_array(sorted, rest.len())?.extend(rest);
    Ok(sorted)
}

fn array_copy(cx: &mut Context, args: Args) -> Outcome {
    let (from, target, to, count) = match args.len() {
        2 => (0, 1, 0, usize::MAX),
        3 => (0, 1, 0, args.count(2)?),
        _ => (args.count(1)?, 2, args.count(3)?, args.count(4)?),
    };
    let copied: Vec<_> = args.array(&cx.heap, 0)?.iter().skip(from).take(count).copied().collect();
    let length = args.array(&cx.heap, target)?.len();
    let (start, end) = (to.min(length), to.min(length) + copied.len());
    Heap::check_array_length(end)?;
    cx.heap.grow_array(args.get(target), end.saturating_sub(length))?.splice(start..end.min(length), copied);
    Ok(Value::UNIT)
}
