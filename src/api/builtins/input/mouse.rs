//! The mouse's built-ins.

use crate::api::{Builtin, Button, Constant, Constants, Cursor, Effects, SketchSetting, Topic, Variable};
use crate::value::Value;

const CURSORS: &[(&str, &str, Cursor)] = &[
    ("ARROW", "default", Cursor::Arrow),
    ("CROSS", "crosshair", Cursor::Cross),
    ("HAND", "pointer", Cursor::Hand),
    ("MOVE", "move", Cursor::Move),
    ("TEXT", "text", Cursor::Text),
    ("WAIT", "wait", Cursor::Arrow),
];

pub static TOPIC: Topic = Topic {
    title: "Input",
    functions: &[
        Builtin {
            name: "cursor",
            forms: &["[kind]"],
            summary: "Shows the mouse pointer, in this shape.",
            example: "cursor(HAND);",
            effects: Effects::sets(SketchSetting::Cursor, 0),
            run: |cx, args| {
                cx.input.cursor = if args.is_empty() { Cursor::Arrow } else { args.mode(&cx.heap, 0, CURSORS)? };
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "noCursor",
            forms: &[""],
            summary: "Hides the mouse pointer while it is over the canvas.",
            example: "noCursor();",
            effects: Effects::sets(SketchSetting::Cursor, 0),
            run: |cx, _| {
                cx.input.cursor = Cursor::Hidden;
                Ok(Value::UNIT)
            },
        },
    ],
    variables: &[
        Variable {
            name: "mouseX",
            summary: "How far the mouse is from the left edge of the canvas.",
            example: "fn draw() {\n    line(mouseX, 0, mouseX, height);\n}",
            read: |cx| Ok(cx.input.mouse.x.into()),
        },
        Variable {
            name: "mouseY",
            summary: "How far the mouse is from the top of the canvas.",
            example: "fn draw() {\n    line(0, mouseY, width, mouseY);\n}",
            read: |cx| Ok(cx.input.mouse.y.into()),
        },
        Variable {
            name: "pmouseX",
            summary: "What `mouseX` was in the frame before.",
            example: "fn draw() {\n    line(pmouseX, pmouseY, mouseX, mouseY);\n}",
            read: |cx| Ok(cx.input.previous_mouse.x.into()),
        },
        Variable {
            name: "pmouseY",
            summary: "What `mouseY` was in the frame before.",
            example: "fn draw() {\n    line(pmouseX, pmouseY, mouseX, mouseY);\n}",
            read: |cx| Ok(cx.input.previous_mouse.y.into()),
        },
        Variable {
            name: "winMouseX",
            summary: "The same as `mouseX`, since the canvas fills the window.",
            example: "fn draw() {\n    point(winMouseX, 50);\n}",
            read: |cx| Ok(cx.input.mouse.x.into()),
        },
        Variable {
            name: "winMouseY",
            summary: "The same as `mouseY`, since the canvas fills the window.",
            example: "fn draw() {\n    point(50, winMouseY);\n}",
            read: |cx| Ok(cx.input.mouse.y.into()),
        },
        Variable {
            name: "pwinMouseX",
            summary: "The same as `pmouseX`.",
            example: "fn draw() {\n    point(pwinMouseX, 50);\n}",
            read: |cx| Ok(cx.input.previous_mouse.x.into()),
        },
        Variable {
            name: "pwinMouseY",
            summary: "The same as `pmouseY`.",
            example: "fn draw() {\n    point(50, pwinMouseY);\n}",
            read: |cx| Ok(cx.input.previous_mouse.y.into()),
        },
        Variable {
            name: "movedX",
            summary: "How far the mouse has gone to the right since the frame before.",
            example: "fn draw() {\n    line(50, 50, 50 + movedX, 50);\n}",
            read: |cx| Ok(cx.input.moved.x.into()),
        },
        Variable {
            name: "movedY",
            summary: "How far the mouse has gone down since the frame before.",
            example: "fn draw() {\n    line(50, 50, 50, 50 + movedY);\n}",
            read: |cx| Ok(cx.input.moved.y.into()),
        },
        Variable {
            name: "mouseIsPressed",
            summary: "Whether any mouse button is down.",
            example: "fn draw() {\n    background(if mouseIsPressed { 0 } else { 255 });\n}",
            read: |cx| Ok(cx.input.mouse_is_pressed().into()),
        },
        Variable {
            name: "mouseButton",
            summary: "The button that last went down or up: `LEFT`, `CENTER` or `RIGHT`.",
            example: "fn mousePressed() {\n    if mouseButton == RIGHT { background(255); }\n}",
            read: |cx| Ok(cx.heap.new_text(cx.input.last_button.map_or("", Button::word))),
        },
        Variable {
            name: "mouseButton.left",
            summary: "Whether the left mouse button is down.",
            example: "fn draw() {\n    if mouseButton.left { circle(mouseX, mouseY, 10); }\n}",
            read: |cx| Ok(cx.input.is_held(Button::Left).into()),
        },
        Variable {
            name: "mouseButton.center",
            summary: "Whether the middle mouse button is down.",
            example: "fn draw() {\n    if mouseButton.center { circle(mouseX, mouseY, 10); }\n}",
            read: |cx| Ok(cx.input.is_held(Button::Center).into()),
        },
        Variable {
            name: "mouseButton.right",
            summary: "Whether the right mouse button is down.",
            example: "fn draw() {\n    if mouseButton.right { circle(mouseX, mouseY, 10); }\n}",
            read: |cx| Ok(cx.input.is_held(Button::Right).into()),
        },
    ],
    constants: &[
        Constants {
            summary: "The buttons that `mouseButton` can be.",
            values: &[
                ("LEFT", Constant::Word("left")),
                ("CENTER", Constant::Word("center")),
                ("RIGHT", Constant::Word("right")),
            ],
        },
        Constants {
            summary: "The shapes for `cursor`.",
            values: &[
                ("ARROW", Constant::Word("default")),
                ("CROSS", Constant::Word("crosshair")),
                ("HAND", Constant::Word("pointer")),
                ("MOVE", Constant::Word("move")),
                ("TEXT", Constant::Word("text")),
                ("WAIT", Constant::Word("wait")),
            ],
        },
    ],
    ..Topic::EMPTY
};
