//! The keyboard's built-ins.

use crate::api::{Builtin, Constant, Constants, Effects, Topic, Variable};

pub static TOPIC: Topic = Topic {
    title: "Input",
    functions: &[Builtin {
        name: "keyIsDown",
        forms: &["key"],
        summary: "Whether this key is down, whichever others are. Give its name, its code or its number.",
        example: "fn draw() {\n    if keyIsDown(LEFT_ARROW) { circle(20, 50, 20); }\n}",
        effects: Effects::READS,
        run: |cx, args| {
            let is_down = match (cx.heap.text(args.get(0)), args.get(0).as_number()) {
                (Some(name), _) => cx.input.key_is_down(name),
                (_, Some(number)) => cx.input.held_keys.iter().any(|key| f64::from(key.number) == number),
                _ => return Err(args.wrong(0, "a key's name or number")),
            };
            Ok(is_down.into())
        },
    }],
    variables: &[
        Variable {
            name: "key",
            summary: "The newest key that is down, such as `\"a\"` or `\"Enter\"`. It is `\"\"` when none is.",
            example: "fn keyPressed() {\n    if key == \"c\" { background(255); }\n}",
            read: |cx| Ok(cx.heap.new_text(cx.input.held_keys.last().map_or("", |key| &key.name))),
        },
        Variable {
            name: "code",
            summary: "Like `key`, but the same with or without Shift: `\"KeyA\"`, `\"Space\"`.",
            example: "fn keyPressed() {\n    if code == \"Space\" { background(255); }\n}",
            read: |cx| Ok(cx.heap.new_text(cx.input.held_keys.last().map_or("", |key| &key.code))),
        },
        Variable {
            name: "keyCode",
            summary: "The number of the key that was pressed last. It can be compared with `LEFT_ARROW` and the like.",
            example: "fn keyPressed() {\n    if keyCode == ENTER { background(255); }\n}",
            read: |cx| Ok(f64::from(cx.input.last_key_code).into()),
        },
        Variable {
            name: "keyIsPressed",
            summary: "Whether any key is down.",
            example: "fn draw() {\n    background(if keyIsPressed { 0 } else { 255 });\n}",
            read: |cx| Ok((!cx.input.held_keys.is_empty()).into()),
        },
    ],
    constants: &[Constants {
        summary: "Keys to compare with `key` or `keyCode`, or to give to `keyIsDown`.",
        values: &[
            ("LEFT_ARROW", Constant::Key("ArrowLeft", 37)),
            ("UP_ARROW", Constant::Key("ArrowUp", 38)),
            ("RIGHT_ARROW", Constant::Key("ArrowRight", 39)),
            ("DOWN_ARROW", Constant::Key("ArrowDown", 40)),
            ("BACKSPACE", Constant::Key("Backspace", 8)),
            ("TAB", Constant::Key("Tab", 9)),
            ("ENTER", Constant::Key("Enter", 13)),
            ("RETURN", Constant::Key("Enter", 13)),
            ("SHIFT", Constant::Key("Shift", 16)),
            ("CONTROL", Constant::Key("Control", 17)),
            ("ALT", Constant::Key("Alt", 18)),
            ("OPTION", Constant::Key("Alt", 18)),
            ("ESCAPE", Constant::Key("Escape", 27)),
            ("DELETE", Constant::Key("Delete", 46)),
        ],
    }],
    ..Topic::EMPTY
};
