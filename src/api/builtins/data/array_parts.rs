//! Cutting and joining runs of items.

use std::ops::Range;

use super::array_callbacks::take_where;
use super::{copy_within, items_mut, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Operator, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    owner: Owner::Class("Array"),
    functions: &[
        Builtin {
            name: "slice",
            forms: &["[start], [end]"],
            summary: "Copies the items from `start` up to but not including `end`. Negative numbers count from \
                      the end.",
            example: "print([1, 2, 3, 4].slice(1, -1));",
            effects: Effects::HEAP,
            run: |cx, args| copy_part(cx, args, position::start_and_end(args, 1, length(cx, args)?)?),
        },
        Builtin {
            name: "extract",
            forms: &["start, [count]", "range"],
            summary: "Copies a number of items, or all the rest, from an index on.",
            example: "print([1, 2, 3, 4].extract(1, 2));",
            effects: Effects::HEAP,
            run: |cx, args| copy_part(cx, args, span(cx, args)?),
        },
        Builtin {
            name: "splice",
            forms: &["[start], [count], ...items", "range, items"],
            summary: "Removes some items and gives them. Further items take their place; if that is one array, \
                      its items do.",
            example: "let a = [1, 2, 3, 4];\na.splice(1, 2);\nprint(a);",
            effects: Effects::HEAP,
            run: splice,
        },
        Builtin {
            name: "toSpliced",
            forms: &["[start], [count], ...items"],
            summary: "Makes a new array without some items, and with further ones in their place.",
            example: "print([1, 2, 3, 4].toSpliced(1, 2, 0));",
            effects: Effects::HEAP,
            run: to_spliced,
        },
        Builtin {
            name: "copyWithin",
            forms: &["target, [start], [end]"],
            summary: "Writes the items from `start` up to but not including `end` over those from `target` on. The \
                      length stays the same.",
            example: "print([1, 2, 3, 4].copyWithin(0, 2));",
            effects: Effects::HEAP,
            run: |cx, args| copy_within(items_mut(&mut cx.heap, args)?, args),
        },
        Builtin {
            name: "drain",
            forms: &["start, count", "range", "test"],
            summary: "Removes a run of items, or those that pass a test, and gives them.",
            example: "let a = [1, 2, 3, 4];\nprint(a.drain(|n| n > 2), a);",
            effects: Effects::CALLS_BACK,
            run: drain,
        },
        Builtin {
            name: "retain",
            forms: &["start, count", "range", "test"],
            summary: "Keeps only a run of items, or those that pass a test. Gives the ones it removed.",
            example: "let a = [1, 2, 3, 4];\na.retain(|n| n > 2);\nprint(a);",
            effects: Effects::CALLS_BACK,
            run: retain,
        },
        Builtin {
            name: "split",
            forms: &["index"],
            summary: "Cuts off the items from an index on, and gives them.",
            example: "let a = [1, 2, 3];\nprint(a.split(1), a);",
            effects: Effects::HEAP,
            run: |cx, args| replace(cx, args, span(cx, args)?, Vec::new()),
        },
        Builtin {
            name: "truncate",
            forms: &["length"],
            summary: "Keeps at most this many items, from the front.",
            example: "let a = [1, 2, 3];\na.truncate(2);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                items_mut(&mut cx.heap, args)?.truncate(position::whole(args, 1)? as usize);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "chop",
            forms: &["length"],
            summary: "Keeps at most this many items, from the end.",
            example: "let a = [1, 2, 3];\na.chop(2);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| {
                let items = items_mut(&mut cx.heap, args)?;
                items.drain(..items.len().saturating_sub(position::whole(args, 1)? as usize));
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "append",
            forms: &["items"],
            summary: "Adds the items of another array to the end, or a single item.",
            example: "let a = [1];\na.append([2, 3]);\nprint(a);",
            effects: Effects::HEAP,
            run: |cx, args| cx.heap.operate(Operator::Append, args.get(0), args.get(1)),
        },
        Builtin {
            name: "concat",
            forms: &["...arrays"],
            summary: "Makes a new array of these items followed by those of others.",
            example: "print([1, 2].concat([3], [4]));",
            effects: Effects::HEAP,
            run: |cx, args| flatten(&cx.heap, args.0).map(|items| cx.heap.new_array(items)),
        },
        Builtin {
            name: "flat",
            forms: &["[depth]"],
            summary: "Makes a new array in which inner arrays are replaced by their items, one level deep or more.",
            example: "print([[1, 2], [3]].flat());",
            effects: Effects::HEAP,
            run: flat,
        },
        Builtin {
            name: "fill",
            forms: &["item, [start], [end]"],
            summary: "Puts one item in every place, or in some. An array or an object is shared, not copied.",
            example: "print([1, 2, 3].fill(0));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let items = items_mut(&mut cx.heap, args)?;
                let part = position::start_and_end(args, 2, items.len())?;
                items[part].fill(args.get(1));
                Ok(args.get(0))
            },
        },
    ],
    ..Topic::EMPTY
};

fn length(cx: &Context, args: Args) -> Outcome<usize> {
    Ok(args.array(&cx.heap, 0)?.len())
}

fn span(cx: &Context, args: Args) -> Outcome<Range<usize>> {
    position::span(&cx.heap, args, length(cx, args)?)
}

fn copy_part(cx: &mut Context, args: Args, part: Range<usize>) -> Outcome {
    let items = args.array(&cx.heap, 0)?[part].to_vec();
    Ok(cx.heap.new_array(items))
}

/// Puts `added` in place of a part of the receiver, and returns what was there.
fn replace(cx: &mut Context, args: Args, part: Range<usize>, added: Vec<Value>) -> Outcome {
    let items = cx.heap.grow_array(args.get(0), added.len().saturating_sub(part.len()))?;
    let removed = items[part.clone()].to_vec();
    if added.is_empty() {
        drop(items.drain(part))
    } else {
        drop(items.splice(part, added))
    }
    Ok(cx.heap.new_array(removed))
}

fn splice(cx: &mut Context, args: Args) -> Outcome {
    let first_added = if args.get(1).is(Kind::Native) { 2 } else { 3 };
    let added = args.0.get(first_added..).unwrap_or_default();
    let listed = added.first().filter(|_| added.len() == 1).and_then(|&only| cx.heap.array(only));
    replace(cx, args, spliced_part(cx, args)?, listed.unwrap_or(added).to_vec())
}

fn spliced_part(cx: &Context, args: Args) -> Outcome<Range<usize>> {
    if args.len() == 1 { Ok(0..0) } else { span(cx, args) }
}

fn to_spliced(cx: &mut Context, args: Args) -> Outcome {
    let (items, part) = (args.array(&cx.heap, 0)?, spliced_part(cx, args)?);
    let added = args.0.get(3..).unwrap_or_default();
    Heap::check_array_length(items.len() - part.len() + added.len())?;
    let items = [&items[..part.start], added, &items[part.end..]].concat();
    Ok(cx.heap.new_array(items))
}

fn drain(cx: &mut Context, args: Args) -> Outcome {
    if args.get(1).is(Kind::Function) {
        return take_where(cx, args, true);
    }
    replace(cx, args, span(cx, args)?, Vec::new())
}

fn retain(cx: &mut Context, args: Args) -> Outcome {
    if args.get(1).is(Kind::Function) {
        return take_where(cx, args, false);
    }
    let part = span(cx, args)?;
    let items = items_mut(&mut cx.heap, args)?;
    let kept = items.drain(part).collect();
    let removed = std::mem::replace(items, kept);
    Ok(cx.heap.new_array(removed))
}

pub(super) fn flatten(heap: &Heap, items: &[Value]) -> Outcome<Vec<Value>> {
    let parts = items.iter().map(|item| heap.array(*item).unwrap_or(std::slice::from_ref(item)));
    let length = parts.clone().map(<[Value]>::len).sum();
    Heap::check_array_length(length)?;
    let mut joined = Vec::with_capacity(length);
    parts.for_each(|part| joined.extend_from_slice(part));
    Ok(joined)
}

fn flat(cx: &mut Context, args: Args) -> Outcome {
    const DEEPEST: usize = 100;
    let depth = if args.get(1) == Value::UNIT { 1 } else { position::integer(args, 1)? as usize };
    let mut items = args.array(&cx.heap, 0)?.to_vec();
    for level in 0..depth {
        if !items.iter().any(|item| item.is(Kind::Array)) {
            break;
        }
        if level == DEEPEST {
            return Err(Fault::new(format!("`flat` goes at most {DEEPEST} arrays deep."))
                .hint("Look for an array that holds itself."));
        }
        checkpoint();
        items = flatten(&cx.heap, &items)?;
    }
    Ok(cx.heap.new_array(items))
}
