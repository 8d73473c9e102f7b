//! What p5 learns from the browser.

use glam::DVec2;

use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, Topic, Variable};
use crate::value::{Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Environment",
    functions: &[
        Builtin {
            name: "fullscreen",
            forms: &["[on]"],
            summary: "Asks for the window to fill the screen, or to stop. Gives whether it does now, which changes \
                      a moment after asking. With no window, that is always `false`.",
            example: "fn mousePressed() {\n    fullscreen(!fullscreen());\n}",
            effects: Effects::READS,
            run: |cx, args| {
                if !args.is_empty() {
                    let on = args.boolean_or(0, false)?;
                    cx.window.iter().filter(|_| !cx.is_repeating).for_each(|window| window.request_fullscreen(on));
                }
                Ok(cx.input.display.is_fullscreen.into())
            },
        },
        Builtin {
            name: "displayDensity",
            forms: &[""],
            summary: "How many of the screen's pixels stand for one on an ordinary screen, or 1 with no window. \
                      The window is sharp whatever it is.",
            example: "print(displayDensity());",
            effects: Effects::READS,
            run: |cx, _| Ok(Value::number(cx.input.display.density)),
        },
        Builtin {
            name: "describe",
            forms: &["text, [display]"],
            summary: "Does nothing here. On a web page, it describes the picture for screen readers.",
            example: "describe(\"A white circle.\");\ncircle(50, 50, 60);",
            effects: Effects::READS,
            run: ignore,
        },
        Builtin {
            name: "describeElement",
            forms: &["name, text, [display]"],
            summary: "Does nothing here. On a web page, it describes one part of the picture for screen readers.",
            example: "describeElement(\"Moon\", \"A white circle.\");\ncircle(50, 50, 60);",
            effects: Effects::READS,
            run: ignore,
        },
        Builtin {
            name: "textOutput",
            forms: &["[display]"],
            summary: "Does nothing here. On a web page, it lists the shapes for screen readers.",
            example: "textOutput();\ncircle(50, 50, 60);",
            effects: Effects::READS,
            run: ignore,
        },
        Builtin {
            name: "gridOutput",
            forms: &["[display]"],
            summary: "Does nothing here. On a web page, it lays the shapes out in a table for screen readers.",
            example: "gridOutput(LABEL);\ncircle(50, 50, 60);",
            effects: Effects::READS,
            run: ignore,
        },
    ],
    variables: &[
        Variable {
            name: "windowWidth",
            summary: "The width of the window's room for the canvas, or 1280 with no window. When it changes, \
                      your `windowResized` function is called.",
            example: "createCanvas(windowWidth, windowHeight);",
            read: |cx| Ok(Value::number(window_size(cx).x)),
        },
        Variable {
            name: "windowHeight",
            summary: "The height of the window's room for the canvas, or 720 with no window.",
            example: "createCanvas(400, windowHeight / 2);",
            read: |cx| Ok(Value::number(window_size(cx).y)),
        },
        Variable {
            name: "displayWidth",
            summary: "The width of the whole screen, or 1280 with no window.",
            example: "createCanvas(displayWidth, displayHeight);",
            read: |cx| Ok(Value::number(cx.input.display.screen.x)),
        },
        Variable {
            name: "displayHeight",
            summary: "The height of the whole screen, or 720 with no window.",
            example: "createCanvas(400, displayHeight / 2);",
            read: |cx| Ok(Value::number(cx.input.display.screen.y)),
        },
        Variable {
            name: "focused",
            summary: "Always `true`.",
            example: "if focused {\n    background(\"green\");\n}",
            read: |_| Ok(true.into()),
        },
        Variable {
            name: "touches",
            summary: "Always an empty array. In a web page, a finger works the mouse.",
            example: "for touch in touches {\n    circle(touch.x, touch.y, 40);\n}",
            read: |cx| Ok(cx.heap.new_array(Vec::new())),
        },
    ],
    constants: &[Constants {
        summary: "For `describe` and its kin, which ignore them.",
        values: &[("LABEL", Constant::Word("label")), ("FALLBACK", Constant::Word("fallback"))],
    }],
    ..Topic::EMPTY
};

fn window_size(cx: &mut Context) -> DVec2 {
    cx.has_read_window_size = true;
    cx.input.display.window
}

fn ignore(_: &mut Context, _: Args) -> Outcome {
    Ok(Value::UNIT)
}
