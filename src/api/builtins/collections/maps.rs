//! `Map`: values under keys of any kind.

use super::{TITLE, members};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Collection, Outcome};

pub static CREATING: Topic = Topic {
    title: TITLE,
    functions: &[Builtin {
        name: "Map",
        forms: &["[pairs]"],
        summary: "Makes a table of values under keys of any kind, in the order they were added. It starts \
                      empty, or from `[key, value]` pairs or another `Map`.",
        example: "let legs = Map([[\"ant\", 6], [\"spider\", 8]]);\nprint(legs.get(\"ant\"));",
        effects: Effects::HEAP,
        run: new_map,
    }],
    ..Topic::EMPTY
};

pub static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class("Map"),
    functions: &[
        Builtin {
            name: "get",
            forms: &["key"],
            summary: "Gives the value under a key, or `()` if there is none.",
            example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).get(\"worm\") ?? 0);",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.look_up(args.get(0), args.get(1)).unwrap_or_default()),
        },
        Builtin {
            name: "set",
            forms: &["key, value"],
            summary: "Puts a value under a key, and gives the `Map`. A key that is there already keeps its place.",
            example: "print(Map().set(\"ant\", 6).set(\"bird\", 2));",
            effects: Effects::HEAP,
            run: |cx, args| cx.heap.insert_key(args.get(0), args.get(1), args.get(2)).map(|()| args.get(0)),
        },
        Builtin {
            name: "has",
            forms: &["key"],
            summary: "Tells whether there is such a key, as `in` does.",
            example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).has(\"ant\"));",
            effects: Effects::READS,
            run: members::has,
        },
        Builtin {
            name: "delete",
            forms: &["key"],
            summary: "Removes a key with its value, and tells whether it was there.",
            example: "let legs = Map([[\"ant\", 6], [\"spider\", 8]]);\nlegs.delete(\"ant\");\nprint(legs);",
            effects: Effects::HEAP,
            run: members::delete,
        },
        Builtin {
            name: "clear",
            forms: &[""],
            summary: "Removes every key.",
            example: "let legs = Map([[\"ant\", 6], [\"spider\", 8]]);\nlegs.clear();\nprint(legs);",
            effects: Effects::HEAP,
            run: members::clear,
        },
        Builtin {
            name: "keys",
            forms: &[""],
            summary: "Makes an array of the keys, in the order they were added.",
            example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).keys());",
            effects: Effects::HEAP,
            run: members::keys,
        },
        Builtin {
            name: "values",
            forms: &[""],
            summary: "Makes an array of the values, in the order of `keys`.",
            example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).values());",
            effects: Effects::HEAP,
            run: members::values,
        },
        Builtin {
            name: "entries",
            forms: &[""],
            summary: "Makes an array of `[key, value]` pairs, in the order of `keys`.",
            example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).entries());",
            effects: Effects::HEAP,
            run: members::entries,
        },
        Builtin {
            name: "forEach",
            forms: &["action"],
            summary: "Calls a function with each value, its key and the `Map`.",
            example: "Map([[\"ant\", 6], [\"spider\", 8]]).forEach(|legs, animal| print(animal, legs));",
            effects: Effects::CALLS_BACK,
            run: members::for_each,
        },
    ],
    properties: &[Builtin {
        name: "size",
        forms: &[],
        summary: "How many keys there are.",
        example: "print(Map([[\"ant\", 6], [\"spider\", 8]]).size);",
        effects: Effects::READS,
        run: members::size,
    }],
    aliases: &[("contains", "has"), ("for_each", "forEach")],
    ..Topic::EMPTY
};

fn new_map(cx: &mut Context, args: Args) -> Outcome {
    let map = cx.heap.new_native(Collection::map());
    members::each_pair(&mut cx.heap, args, |heap, key, value| heap.insert_key(map, key, value))?;
    Ok(map)
}
