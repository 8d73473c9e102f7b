//! Array methods that call a function for each item.
//!
//! The function may change the array, so each item is looked up afresh. Items it adds are not visited.
//!
//! Bytecode has the commonest of these as loops of its own, which must do the same: see `Traversal`.

use super::array_parts::flatten;
use super::{arrays, items_mut, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Kind, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    owner: Owner::Class("Array"),
    functions: &[
        Builtin {
            name: "forEach",
            forms: &["action"],
            summary: "Calls a function with each item, and with its index if the function takes two arguments.",
            example: "[20, 50, 80].forEach(|x| circle(x, 50, 20));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| search(cx, args, all(cx, args)?, |_, _, _| Ok(false)).map(|_| Value::UNIT),
        },
        Builtin {
            name: "map",
            forms: &["change"],
            summary: "Makes a new array of what a function gives for each item.",
            example: "print([1, 2, 3].map(|n| n * 10));",
            effects: Effects::CALLS_BACK,
            run: map,
        },
        Builtin {
            name: "flatMap",
            forms: &["change"],
            summary: "Like `map`, but where the function gives an array, its items are added one by one.",
            example: "print([1, 2].flatMap(|n| [n, -n]));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                let mapped = map(cx, args)?;
                let items = flatten(&cx.heap, cx.heap.array(mapped).unwrap_or_default())?;
                Ok(cx.heap.new_array(items))
            },
        },
        Builtin {
            name: "filter",
            forms: &["test"],
            summary: "Makes a new array of the items for which a function gives `true`.",
            example: "print([1, 2, 3, 4].filter(|n| n > 2));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| gather(cx, args, |cx, item, result| Ok(cx.heap.verdict(result)?.then_some(item))),
        },
        Builtin {
            name: "find",
            forms: &["test, [start]"],
            summary: "Gives the first item that passes a test, or `()`.",
            example: "print([1, 5, 9].find(|n| n > 2));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| Ok(first(cx, args, true)?.map_or(Value::UNIT, |hit| hit.item)),
        },
        Builtin {
            name: "findIndex",
            forms: &["test, [start]"],
            summary: "Gives the index of the first item that passes a test, or -1.",
            example: "print([1, 5, 9].findIndex(|n| n > 2));",
            effects: Effects::CALLS_BACK,
            run: find_index,
        },
        Builtin {
            name: "findLast",
            forms: &["test"],
            summary: "Gives the last item that passes a test, or `()`.",
            example: "print([1, 5, 9].findLast(|n| n > 2));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| Ok(last(cx, args)?.map_or(Value::UNIT, |hit| hit.item)),
        },
        Builtin {
            name: "findLastIndex",
            forms: &["test"],
            summary: "Gives the index of the last item that passes a test, or -1.",
            example: "print([1, 5, 9].findLastIndex(|n| n > 2));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| Ok(position::found(last(cx, args)?.map(|hit| hit.place))),
        },
        Builtin {
            name: "index_of",
            forms: &["item, [start]", "test, [start]"],
            summary: "Does what `indexOf` does, or `findIndex` when given a function.",
            example: "print([5, 6, 7].index_of(6));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                if args.get(1).is(Kind::Function) { find_index(cx, args) } else { arrays::index_of(cx, args) }
            },
        },
        Builtin {
            name: "find_map",
            forms: &["change, [start]"],
            summary: "Gives the first result of a function that is not `()`.",
            example: "print([1, 5, 9].find_map(|n| if n > 2 { n * 10 }));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| {
                let hit = search(cx, args, all(cx, args)?, |_, _, result| Ok(result != Value::UNIT))?;
                Ok(hit.map_or(Value::UNIT, |hit| hit.result))
            },
        },
        Builtin {
            name: "some",
            forms: &["test"],
            summary: "Tells whether any item passes a test.",
            example: "print([1, 5, 9].some(|n| n > 8));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| Ok(first(cx, args, true)?.is_some().into()),
        },
        Builtin {
            name: "every",
            forms: &["test"],
            summary: "Tells whether every item passes a test.",
            example: "print([1, 5, 9].every(|n| n > 0));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| Ok(first(cx, args, false)?.is_none().into()),
        },
        Builtin {
            name: "reduce",
            forms: &["combine, [initial]"],
            summary: "Boils the items down to one value. The function gets the result so far and the next item. \
                      Without `initial`, the result starts as the first item.",
            example: "print([1, 2, 3].reduce(|sum, n| sum + n, 0));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| reduce(cx, args, 0..args.array(&cx.heap, 0)?.len()),
        },
        Builtin {
            name: "reduceRight",
            forms: &["combine, [initial]"],
            summary: "Like `reduce`, from the last item to the first.",
            example: "print([\"a\", \"b\"].reduceRight(|text, letter| text + letter, \"\"));",
            effects: Effects::CALLS_BACK,
            run: |cx, args| reduce(cx, args, (0..args.array(&cx.heap, 0)?.len()).rev()),
        },
        Builtin {
            name: "zip",
            forms: &["other, combine"],
            summary: "Makes a new array of what a function gives for each pair of items from two arrays.",
            example: "print([1, 2].zip([10, 20], |a, b| a + b));",
            effects: Effects::CALLS_BACK,
            run: zip,
        },
        Builtin {
            name: "dedup",
            forms: &["[same]"],
            summary: "Removes each item that equals the one before it, or that a function says is the same.",
            example: "let a = [1, 1, 2, 1];\na.dedup();\nprint(a);",
            effects: Effects::CALLS_BACK,
            run: dedup,
        },
    ],
    aliases: &[("for_each", "forEach"), ("all", "every"), ("reduce_rev", "reduceRight")],
    ..Topic::EMPTY
};

/// Where a search stopped.
struct Hit {
    place: usize,
    item: Value,
    result: Value,
}

#[inline]
fn item_at(cx: &Context, array: Value, place: usize) -> Option<Value> {
    cx.heap.array(array)?.get(place).copied()
}

/// The receiver's places, from the optional start that follows the function.
fn all(cx: &Context, args: Args) -> Outcome<std::ops::Range<usize>> {
    let length = args.array(&cx.heap, 0)?.len();
    Ok(position::clamped(args, 2, length, 0)?..length)
}

/// Calls the function on the items at `places` until `stop`, given an item and its result, says so.
fn search(
    cx: &mut Context,
    args: Args,
    mut places: impl Iterator<Item = usize>,
    mut stop: impl FnMut(&mut Context, Value, Value) -> Outcome<bool>,
) -> Outcome<Option<Hit>> {
    let (array, function) = (args.get(0), args.function(1)?);
    let wants_this = cx.parameter_count(function) == 0;
    let mut hit = None;
    cx.with_callback(function, |cx, call| {
        for place in &mut places {
            let Some(item) = item_at(cx, array, place) else { continue };
            let this = if wants_this { item } else { Value::UNIT };
            let result = cx.keeping(item, |cx| call(cx, this, &[item, place.into(), array]))?;
            if stop(cx, item, result)? {
                hit = Some(Hit { place, item, result });
                break;
            }
        }
        Ok(Value::UNIT)
    })?;
    Ok(hit)
}

fn first(cx: &mut Context, args: Args, wanted: bool) -> Outcome<Option<Hit>> {
    search(cx, args, all(cx, args)?, |cx, _, result| Ok(cx.heap.verdict(result)? == wanted))
}

fn last(cx: &mut Context, args: Args) -> Outcome<Option<Hit>> {
    search(cx, args, all(cx, args)?.rev(), |cx, _, result| cx.heap.verdict(result))
}

fn find_index(cx: &mut Context, args: Args) -> Outcome {
    Ok(position::found(first(cx, args, true)?.map(|hit| hit.place)))
}

/// A new array, kept alive while `fill` calls back into the sketch.
fn building(cx: &mut Context, fill: impl FnOnce(&mut Context, Value) -> Outcome<()>) -> Outcome {
    let array = cx.heap.new_array(Vec::new());
    cx.keeping(array, |cx| fill(cx, array))?;
    Ok(array)
}

/// A new array of what `choose` makes of each item and its result.
fn gather(
    cx: &mut Context,
    args: Args,
    mut choose: impl FnMut(&mut Context, Value, Value) -> Outcome<Option<Value>>,
) -> Outcome {
    building(cx, |cx, gathered| {
        let add = |cx: &mut Context, item, result| {
            if let Some(chosen) = choose(cx, item, result)? {
                cx.heap.grow_array(gathered, 1)?.push(chosen);
            }
            Ok(false)
        };
        search(cx, args, all(cx, args)?, add).map(drop)
    })
}

fn map(cx: &mut Context, args: Args) -> Outcome {
    gather(cx, args, |_, _, result| Ok(Some(result)))
}

/// Removes the items whose test gives `wanted`, and returns them.
pub(super) fn take_where(cx: &mut Context, args: Args, wanted: bool) -> Outcome {
    let mut taken = Vec::new();
    let removed = gather(cx, args, |cx, item, result| {
        let take = cx.heap.verdict(result)? == wanted;
        taken.push(take);
        Ok(take.then_some(item))
    })?;
    remove_marked(cx, args, taken)?;
    Ok(removed)
}

fn remove_marked(cx: &mut Context, args: Args, marks: Vec<bool>) -> Outcome<()> {
    let mut marks = marks.into_iter();
    items_mut(&mut cx.heap, args)?.retain(|_| marks.next() != Some(true));
    Ok(())
}

fn reduce(cx: &mut Context, args: Args, mut places: impl Iterator<Item = usize>) -> Outcome {
    let (array, function) = (args.get(0), args.function(1)?);
    let wants_this = cx.parameter_count(function) == 1;
    let mut so_far = args.0.get(2).copied();
    cx.with_callback(function, |cx, call| {
        for place in &mut places {
            let Some(item) = item_at(cx, array, place) else { continue };
            let this = if wants_this { item } else { Value::UNIT };
            so_far = Some(match so_far {
                Some(so_far) => call(cx, this, &[so_far, item, place.into(), array])?,
                None => item,
            });
        }
        Ok(so_far.unwrap_or_default())
    })
}

fn zip(cx: &mut Context, args: Args) -> Outcome {
    let length = args.array(&cx.heap, 0)?.len().min(args.array(&cx.heap, 1)?.len());
    let function = args.function(2)?;
    building(cx, |cx, zipped| {
        for place in 0..length {
            let Some((a, b)) = item_at(cx, args.get(0), place).zip(item_at(cx, args.get(1), place)) else { break };
            let result = cx.call(function, &[a, b, place.into()])?;
            cx.heap.grow_array(zipped, 1)?.push(result);
        }
        Ok(())
    })
}

fn dedup(cx: &mut Context, args: Args) -> Outcome {
    let (array, mut repeats, mut last_kept) = (args.get(0), vec![false], 0);
    for place in 1..args.array(&cx.heap, 0)?.len() {
        let Some((kept, item)) = item_at(cx, array, last_kept).zip(item_at(cx, array, place)) else { break };
        let same =
            if args.len() > 1 { cx.call(args.function(1)?, &[kept, item])? } else { cx.heap.same(kept, item).into() };
        let same = cx.heap.verdict(same)?;
        repeats.push(same);
        last_kept = if same { last_kept } else { place };
    }
    remove_marked(cx, args, repeats)?;
    Ok(array)
}
