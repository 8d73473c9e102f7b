//! `Set`: items that are each there once.

use super::{TITLE, members};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Collection, Cursor, Heap, Outcome, Value};

pub static CREATING: Topic = Topic {
    title: TITLE,
    functions: &[Builtin {
        name: "Set",
        forms: &["[items]"],
        summary: "Makes a collection that holds each item once, in the order they were added. It starts empty, \
                      or from an array, a string, a range or another `Set`.",
        example: "print(Set([3, 1, 3, 2]));",
        effects: Effects::HEAP,
        run: new_set,
    }],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class("Set"),
    functions: &[
        Builtin {
            name: "add",
            forms: &["item"],
            summary: "Adds an item unless it is there already, and gives the `Set`.",
            example: "print(Set().add(4).add(4));",
            effects: Effects::HEAP,
            run: |cx, args| add(&mut cx.heap, args.get(0), args.get(1)).map(|()| args.get(0)),
        },
        Builtin {
            name: "has",
            forms: &["item"],
            summary: "Tells whether the item is in it, as `in` does.",
            example: "print(Set(\"aeiou\").has(\"e\"));",
            effects: Effects::READS,
            run: members::has,
        },
        Builtin {
            name: "delete",
            forms: &["item"],
            summary: "Removes an item, and tells whether it was there.",
            example: "let seen = Set([1, 2]);\nseen.delete(1);\nprint(seen);",
            effects: Effects::HEAP,
            run: members::delete,
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Removes every item.",
            example: "let seen = Set([1, 2]);\nseen.clear();\nprint(seen);",
            effects: Effects::HEAP,
            run: members::clear,
        },
        Builtin {
            name: "values",
            forms: &[""],
            summary: "Makes an array of the items, in the order they were added.",
            example: "print(Set(\"banana\").values());",
            effects: Effects::HEAP,
            run: members::values,
        },
        Builtin {
            name: "entries",
            forms: &[""],
            summary: "Makes an array that has `[item, item]` for each item.",
            example: "print(Set([1, 2]).entries());",
            effects: Effects::HEAP,
            run: members::entries,
        },
        Builtin {
            name: "forEach",
            forms: &["action"],
            summary: "Calls a function with each item, the item again and the `Set`.",
            example: "Set([20, 60]).forEach(|x| circle(x, 50, 10));",
            effects: Effects::CALLS_BACK,
            run: members::for_each,
        },
        Builtin {
            name: "union",
            forms: &["other"],
            summary: "Makes a `Set` of the items that are in either.",
            example: "print(Set([1, 2]).union(Set([2, 3])));",
            effects: Effects::HEAP,
            run: |cx, args| gather(cx, args, |own, other| [(own, Keep::All), (other, Keep::All)]),
        },
        Builtin {
            name: "intersection",
            forms: &["other"],
            summary: "Makes a `Set` of the items that are in both, in the order of the smaller.",
            example: "print(Set([1, 2]).intersection(Set([2, 3])));",
            effects: Effects::HEAP,
            run: intersection,
        },
        Builtin {
            name: "difference",
            forms: &["other"],
            summary: "Makes a `Set` of the items that the other lacks.",
            example: "print(Set([1, 2]).difference(Set([2, 3])));",
            effects: Effects::HEAP,
            run: |cx, args| gather(cx, args, |own, other| [(own, Keep::NotIn(other))]),
        },
        Builtin {
            name: "symmetricDifference",
            forms: &["other"],
            summary: "Makes a `Set` of the items that are in just one of the two.",
            example: "print(Set([1, 2]).symmetricDifference(Set([2, 3])));",
            effects: Effects::HEAP,
            run: |cx, args| gather(cx, args, |own, other| [(own, Keep::NotIn(other)), (other, Keep::NotIn(own))]),
        },
        Builtin {
            name: "isSubsetOf",
            forms: &["other"],
            summary: "Tells whether the other has all of its items.",
            example: "print(Set([1]).isSubsetOf(Set([1, 2])));",
            effects: Effects::READS,
            run: |cx, args| Ok(keeps_all(&cx.heap, args.get(0), Keep::In(other(&cx.heap, args)?))),
        },
        Builtin {
            name: "isSupersetOf",
            forms: &["other"],
            summary: "Tells whether it has all of the other's items.",
            example: "print(Set([1, 2]).isSupersetOf(Set([1])));",
            effects: Effects::READS,
            run: |cx, args| Ok(keeps_all(&cx.heap, other(&cx.heap, args)?, Keep::In(args.get(0)))),
        },
        Builtin {
            name: "isDisjointFrom",
            forms: &["other"],
            summary: "Tells whether the two share no item.",
            example: "print(Set([1]).isDisjointFrom(Set([2])));",
            effects: Effects::READS,
            run: |cx, args| {
                let [smaller, larger] = by_size(&cx.heap, args)?;
                Ok(keeps_all(&cx.heap, smaller, Keep::NotIn(larger)))
            },
        },
    ],
    properties: &[Builtin {
        name: "size",
        forms: &[],
        summary: "How many items there are.",
        example: "print(Set(\"banana\").size);",
        effects: Effects::READS,
        run: members::size,
    }],
    aliases: &[("keys", "values"), ("contains", "has"), ("for_each", "forEach")],
    ..Topic::EMPTY
};

/// Which of a set's items are wanted.
#[derive(Clone, Copy)]
enum Keep {
    All,
    In(Value),
    NotIn(Value),
}

impl Keep {
    fn keeps(self, heap: &Heap, item: Value) -> bool {
        checkpoint();
        match self {
            Self::All => true,
            Self::In(other) => heap.look_up(other, item).is_some(),
            Self::NotIn(other) => heap.look_up(other, item).is_none(),
        }
    }
}

fn new_set(cx: &mut Context, args: Args) -> Outcome {
    let set = cx.heap.new_native(Collection::set());
    members::each_item(&mut cx.heap, args, "an array, a string, a range or a Set", |heap, item| add(heap, set, item))?;
    Ok(set)
}

fn add(heap: &mut Heap, set: Value, item: Value) -> Outcome<()> {
    heap.insert_key(set, item, item)
}

/// The second set. A `Map` counts as the set of its keys.
fn other(heap: &Heap, args: Args) -> Outcome {
    args.native::<Collection>(heap, 1, "a Set").map(|_| args.get(1))
}

/// Both sets, with the receiver first unless it is larger.
fn by_size(heap: &Heap, args: Args) -> Outcome<[Value; 2]> {
    let mut sets = [args.get(0), other(heap, args)?];
    sets.sort_by_key(|&set| heap.collection(set).map(Collection::size));
    Ok(sets)
}

fn intersection(cx: &mut Context, args: Args) -> Outcome {
    let [smaller, larger] = by_size(&cx.heap, args)?;
    gather(cx, args, |_, _| [(smaller, Keep::In(larger))])
}

/// A new set. Given the two sets, `sources` says which to take items from, and which items.
fn gather<const N: usize>(
    cx: &mut Context,
    args: Args,
    sources: impl FnOnce(Value, Value) -> [(Value, Keep); N],
) -> Outcome {
    let sources = sources(args.get(0), other(&cx.heap, args)?);
    let gathered = cx.heap.new_native(Collection::set());
    for (source, keep) in sources {
        let mut cursor = Cursor::new(source);
        while let Some([item, _]) = cursor.advance(&cx.heap) {
            if keep.keeps(&cx.heap, item) {
                add(&mut cx.heap, gathered, item)?;
            }
        }
    }
    Ok(gathered)
}

fn keeps_all(heap: &Heap, set: Value, keep: Keep) -> Value {
    heap.collection(set).is_none_or(|set| set.entries().all(|[item, _]| keep.keeps(heap, item))).into()
}
