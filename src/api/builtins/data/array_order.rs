//! Sorting and reversing.

use super::items_mut;
use crate::api::builtins::math::number::to_number;
use crate::api::{Args, Builtin, Callback, Context, Effects, Owner, Run, Topic};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Outcome, Value, guarded};

/// So many numbers are sorted too soon for anyone to want to interrupt.
const AT_ONCE: usize = 1 << 22;

pub static TOPIC: Topic = Topic {
    title: "Arrays",
    owner: Owner::Class("Array"),
    functions: &[
        Builtin {
            name: "sort",
            forms: &["[compare]"],
            summary: "Puts numbers or strings in rising order, and gives the array back. For another order, pass \
                      a function of two items that gives a negative number when the first goes first.",
            example: "print([10, 9, 2].sort(), [10, 9, 20].sort(|a, b| b - a));",
            effects: Effects::CALLS_BACK,
            run: sort,
        },
        Builtin {
            name: "sort_desc",
            forms: &[""],
            summary: "Puts numbers or strings in falling order, and gives the array back.",
            example: "print([9, 10, 2].sort_desc());",
            effects: Effects::HEAP,
            run: sort_falling,
        },
        Builtin {
            name: "toSorted",
            forms: &["[compare]"],
            summary: "Like `sort`, but makes a new array.",
            example: "print([3, 1, 2].toSorted());",
            effects: Effects::CALLS_BACK,
            run: |cx, args| on_copy(cx, args, sort),
        },
        Builtin {
            name: "order_desc",
            forms: &[""],
            summary: "Like `sort_desc`, but makes a new array.",
            example: "print([3, 1, 2].order_desc());",
            effects: Effects::HEAP,
            run: |cx, args| on_copy(cx, args, sort_falling),
        },
        Builtin {
            name: "reverse",
            forms: &[""],
            summary: "Turns the array back to front, and gives it back.",
            example: "print([1, 2, 3].reverse());",
            effects: Effects::HEAP,
            run: reverse,
        },
        Builtin {
            name: "toReversed",
            forms: &[""],
            summary: "Like `reverse`, but makes a new array.",
            example: "print([1, 2, 3].toReversed());",
            effects: Effects::HEAP,
            run: |cx, args| on_copy(cx, args, reverse),
        },
    ],
    aliases: &[("sort_by", "sort"), ("order", "toSorted"), ("order_by", "toSorted")],
    ..Topic::EMPTY
};

fn on_copy(cx: &mut Context, args: Args, method: Run) -> Outcome {
    let operands = [cx.heap.shallow_copy(args.get(0)), args.get(1)];
    cx.keeping(operands[0], |cx| guarded(|| method(cx, Args(&operands[..args.len()]))))
}

fn reverse(cx: &mut Context, args: Args) -> Outcome {
    items_mut(&mut cx.heap, args)?.reverse();
    Ok(args.get(0))
}

fn sort_falling(cx: &mut Context, args: Args) -> Outcome {
    sort(cx, args)?;
    reverse(cx, args)
}

fn sort(cx: &mut Context, args: Args) -> Outcome {
    Heap::check_room(1 + args.len(), size_of_val(args.array(&cx.heap, 0)?))?;
    let mut items = args.array(&cx.heap, 0)?.to_vec();
    if args.get(1) == Value::UNIT {
        sort_plainly(&cx.heap, &mut items)?;
    } else {
        let compare = args.function(1)?;
        // The function may empty the array, so a copy keeps the items alive.
        let copy = cx.heap.shallow_copy(args.get(0));
        // Empty items go last, and the function never sees them.
        let length = items.len();
        items.retain(|&item| item != Value::UNIT);
        cx.keeping(copy, |cx| cx.with_callback(compare, |cx, call| sort_with(cx, (compare, call), &mut items)))?;
        items.resize(length, Value::UNIT);
    }
    *items_mut(&mut cx.heap, args)? = items;
    Ok(args.get(0))
}

fn sort_with(cx: &mut Context, (compare, call): (Value, Callback), items: &mut [Value]) -> Outcome {
    match (3..=AT_ONCE).contains(&items.len()).then(|| cx.sort_keys(compare, items)).flatten() {
        Some(keys) => {
            sort_by_keys(items, keys);
            // A reload must know that the function has had its say.
            call(cx, Value::UNIT, &items[..2])?;
        }
        None => merge_sort(items, &mut Vec::new(), &mut |a, b| goes_before(cx, call, a, b))?,
    }
    Ok(Value::UNIT)
}

fn sort_by_keys(items: &mut [Value], keys: Vec<f64>) {
    // Integers in the same order are quicker to compare.
    let rank = |key: f64| (key.abs().to_bits() as i64) * if key < 0.0 { -1 } else { 1 };
    // Single words sort quickest, so an item's place takes the last bits of its rank. Near ties are then put right.
    let places = items.len().next_power_of_two() as i64 - 1;
    let mut order: Vec<_> = keys.iter().enumerate().map(|(place, &key)| rank(key) & !places | place as i64).collect();
    let place = |word: i64| (word & places) as usize;
    order.sort_unstable();
    for ties in order.chunk_by_mut(|a, b| (a ^ b) & !places == 0) {
        ties.sort_by_key(|&word| rank(keys[place(word)]));
    }
    let sorted: Vec<_> = order.into_iter().map(|word| items[place(word)]).collect();
    items.copy_from_slice(&sorted);
}

fn sort_plainly(heap: &Heap, items: &mut [Value]) -> Outcome<()> {
    if items.len() < 2 {
        return Ok(());
    }
    if items.iter().all(|item| item.as_number().is_some()) {
        sort_numbers(items);
    } else if items.iter().all(|item| item.is_text()) || items.iter().all(|item| item.as_bool().is_some()) {
        items.sort_by(|&a, &b| {
            checkpoint();
            (heap.text(a), a.as_bool()).cmp(&(heap.text(b), b.as_bool()))
        });
    } else {
        return Err(Fault::new("By itself, `sort` can only order an array of numbers or an array of strings.")
            .hint("Say how to compare two items, as in `sort(|a, b| a.size - b.size)`."));
    }
    Ok(())
}

/// A long array is split at its median and sorted in halves, so that a timeout or a save can interrupt between them.
fn sort_numbers(items: &mut [Value]) {
    let number = |item: &Value| item.as_number().unwrap_or_default();
    let order = |a: &Value, b: &Value| number(a).total_cmp(&number(b));
    checkpoint();
    if items.len() <= AT_ONCE {
        return items.sort_unstable_by(order);
    }
    let (lower, _, upper) = items.select_nth_unstable_by(items.len() / 2, order);
    sort_numbers(lower);
    sort_numbers(upper);
}

#[inline]
fn goes_before(cx: &mut Context, compare: Callback, a: Value, b: Value) -> Outcome<bool> {
    let result = compare(cx, Value::UNIT, &[a, b])?;
    if result.as_bool().is_some() {
        cx.warn(|| {
            Fault::new("The function for `sort` should give a number. `true` and `false` leave the order as it is.")
                .hint("Subtract, as in `|a, b| a - b`. A negative number puts `a` first.")
        });
    }
    Ok(to_number(&cx.heap, result) < 0.0)
}

/// A stable sort. The standard one may panic on an inconsistent order, and cannot stop at an error.
fn merge_sort(
    items: &mut [Value],
    spare: &mut Vec<Value>,
    goes_before: &mut impl FnMut(Value, Value) -> Outcome<bool>,
) -> Outcome<()> {
    const SHORT: usize = 64;
    if items.len() < SHORT {
        return insertion_sort(items, goes_before);
    }
    let middle = items.len() / 2;
    merge_sort(&mut items[..middle], spare, goes_before)?;
    merge_sort(&mut items[middle..], spare, goes_before)?;
    spare.clear();
    spare.extend(&items[..middle]);
    let mut right = middle;
    for (taken, &left) in spare.iter().enumerate() {
        while right < items.len() && goes_before(items[right], left)? {
            items[taken + right - middle] = items[right];
            right += 1;
        }
        items[taken + right - middle] = left;
    }
    Ok(())
}

/// Takes the run that is in order already, or backwards, and places each further item by bisection. That is how Timsort
/// starts, so a short array gets a browser's comparisons and its result, even from an inconsistent order.
fn insertion_sort(items: &mut [Value], goes_before: &mut impl FnMut(Value, Value) -> Outcome<bool>) -> Outcome<()> {
    let [first, second, ..] = *items else { return Ok(()) };
    let (is_backwards, mut run) = (goes_before(second, first)?, 2);
    while run < items.len() && goes_before(items[run], items[run - 1])? == is_backwards {
        run += 1;
    }
    if is_backwards {
        items[..run].reverse();
    }
    for next in run..items.len() {
        let (item, mut low, mut high) = (items[next], 0, next);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if goes_before(item, items[middle])? { (low, middle) } else { (middle + 1, high) };
        }
        items.copy_within(low..next, low + 1);
        items[low] = item;
    }
    Ok(())
}
