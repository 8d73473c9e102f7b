//! Printing to the terminal.

use crate::api::{Builtin, Effects, Topic};
use crate::value::Value;

pub static TOPIC: Topic = Topic {
    title: "Data",
    functions: &[Builtin {
        name: "print",
        forms: &["...values"],
        summary: "Writes a line to the terminal, with a space between the values.",
        example: "print(\"half of 7 is\", 7 / 2);",
        effects: Effects::READS,
        run: |cx, args| {
            let parts: Vec<_> = args.0.iter().map(|&value| cx.heap.display(value)).collect();
            if !cx.is_repeating {
                (cx.print)(&parts.join(" "));
            }
            Ok(Value::UNIT)
        },
    }],
    aliases: &[("println", "print"), ("debug", "print")],
    ..Topic::EMPTY
};
