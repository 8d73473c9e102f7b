//! What every value can do, and the methods of ranges.

use super::{CONTAINS, IS_EMPTY, LEN, new_text};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{ClassId, Heap, Outcome, Range, Timestamp};

pub static EVERYTHING: Topic = Topic {
    title: "Data",
    owner: Owner::Everything,
    functions: &[
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate copy. Arrays and objects inside it are still shared.",
            example: "let a = [1, 2];\nlet b = a.copy();\nb.push(3);\nprint(a, b);",
            effects: Effects::HEAP,
            run: |cx, args| Ok(cx.heap.shallow_copy(args.get(0))),
        },
        Builtin {
            name: "equals",
            forms: &["other"],
            summary: "Tells whether two values have the same contents. `==` asks whether they are the very same \
                      thing.",
            example: "print([1, 2].equals([1, 2]));",
            effects: Effects::READS,
            run: |cx, args| Ok(cx.heap.equal_contents(args.get(0), args.get(1)).into()),
        },
        Builtin {
            name: "toString",
            forms: &[""],
            summary: "Gives the text that `print` would show.",
            example: "print([1, 2].toString().length);",
            effects: Effects::READS,
            run: |cx, args| new_text(cx, cx.heap.display(args.get(0))),
        },
        Builtin {
            name: "to_debug",
            forms: &[""],
            summary: "Like `toString`, but a string keeps its quotes.",
            example: "print(\"hi\".to_debug());",
            effects: Effects::READS,
            run: |cx, args| {
                let mut text = String::new();
                cx.heap.write_quoted(&mut text, args.get(0));
                new_text(cx, text)
            },
        },
        Builtin {
            name: "type_of",
            forms: &[""],
            summary: "Names the kind of a value: \"number\", \"string\", \"bool\", \"array\", \"map\", \"Fn\", \
                      \"()\" or its class.",
            example: "print(type_of(3), type_of(createVector(1, 2)));",
            effects: Effects::READS,
            run: type_of,
        },
    ],
    aliases: &[("to_string", "toString")],
    ..Topic::EMPTY
};

pub static TOPIC: Topic = Topic {
    title: "Data",
    functions: &[Builtin {
        name: "range",
        forms: &["start, end, [step]"],
        summary: "Counts from `start` up to but not including `end`, for `for`. A negative step counts down.",
        example: "for x in range(10, 100, 20) {\n    circle(x, 50, 10);\n}",
        effects: Effects::HEAP,
        run: range,
    }],
    ..Topic::EMPTY
};

pub static RANGES: Topic = Topic {
    title: "Data",
    owner: Owner::Class("Range"),
    functions: &[LEN, IS_EMPTY, CONTAINS, START, END, IS_INCLUSIVE, IS_EXCLUSIVE],
    properties: &[
        Builtin { forms: &[], ..START },
        Builtin { forms: &[], ..END },
        Builtin { forms: &[], ..IS_EMPTY },
        Builtin { forms: &[], ..IS_INCLUSIVE },
        Builtin { forms: &[], ..IS_EXCLUSIVE },
    ],
    ..Topic::EMPTY
};

const START: Builtin = Builtin {
    name: "start",
    forms: &[""],
    summary: "The first number of a range.",
    example: "print((2..5).start);",
    effects: Effects::READS,
    run: |cx, args| Ok(args.native::<Range>(&cx.heap, 0, "a range")?.start.into()),
};

const END: Builtin = Builtin {
    name: "end",
    forms: &[""],
    summary: "The number where a range stops.",
    example: "print((2..5).end);",
    effects: Effects::READS,
    run: |cx, args| Ok(args.native::<Range>(&cx.heap, 0, "a range")?.end.into()),
};

const IS_INCLUSIVE: Builtin = Builtin {
    name: "is_inclusive",
    forms: &[""],
    summary: "Tells whether a range includes its end.",
    example: "print((2..=5).is_inclusive);",
    effects: Effects::READS,
    run: |cx, args| Ok(args.native::<Range>(&cx.heap, 0, "a range")?.inclusive.into()),
};

const IS_EXCLUSIVE: Builtin = Builtin {
    name: "is_exclusive",
    forms: &[""],
    summary: "Tells whether a range stops before its end.",
    example: "print((2..5).is_exclusive);",
    effects: Effects::READS,
    run: |cx, args| Ok((!args.native::<Range>(&cx.heap, 0, "a range")?.inclusive).into()),
};

/// What `type_of` gives for a class.
pub fn type_name(heap: &Heap, class: ClassId) -> &str {
    match class {
        ClassId::UNIT => "()",
        ClassId::BOOLEAN => "bool",
        ClassId::NUMBER => "number",
        ClassId::STRING => "string",
        ClassId::ARRAY => "array",
        ClassId::FUNCTION => "Fn",
        _ => heap.shapes.class_name(class),
    }
}

/// The name is a literal, which needs no allocation and is compared by its bits.
fn type_of(cx: &mut Context, args: Args) -> Outcome {
    let is_timestamp = cx.heap.native::<Timestamp>(args.get(0)).is_some();
    let name = if is_timestamp { "timestamp" } else { type_name(&cx.heap, cx.heap.class_of(args.get(0))) };
    let symbol = cx.heap.names.find(name).ok_or_else(|| name.to_owned());
    Ok(symbol.unwrap_or_else(|name| cx.heap.names.intern(&name)).text())
}

fn range(cx: &mut Context, args: Args) -> Outcome {
    let (start, end, step) = (args.number(0)?, args.number(1)?, args.number_or(2, 1.0)?);
    if step == 0.0 || !step.is_finite() {
        return Err(args.wrong(2, "a finite number other than 0"));
    }
    Ok(cx.heap.new_native(Range { start, end, step, inclusive: false }))
}
