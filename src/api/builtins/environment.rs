//! What p5 learns from the browser. The answers are fixed, so that a sketch draws the same everywhere.

use crate::api::{Args, Builtin, Constant, Constants, Context, Effects, Topic, Variable};
use crate::value::{Fault, Outcome, Value};

const WINDOW_WIDTH: f64 = 1280.0;
const WINDOW_HEIGHT: f64 = 720.0;

pub static TOPIC: Topic = Topic {
    title: "Environment",
    functions: &[
        Builtin {
            name: "fullscreen",
            forms: &["[on]"],
            summary: "Gives `false`, since the window is always the size of the canvas. Turning it on only warns.",
            example: "print(fullscreen());",
            effects: Effects::READS,
            run: |cx, args| {
                if args.boolean_or(0, false)? {
                    cx.warn(|| Fault::new("There is no full screen: the window is always the size of the canvas."));
                }
                Ok(false.into())
            },
        },
        Builtin {
            name: "displayDensity",
            forms: &[""],
            summary: "Gives 1, whatever the screen. For a sharper picture, run the sketch with `--scale`.",
            example: "print(displayDensity());",
            effects: Effects::READS,
            run: |_, _| Ok(Value::number(1.0)),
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
            summary: "Always 1280: a width for a canvas that would fill a browser's window.",
            example: "createCanvas(windowWidth, windowHeight);",
            read: |_| Ok(Value::number(WINDOW_WIDTH)),
        },
        Variable {
            name: "windowHeight",
            summary: "Always 720: a height for a canvas that would fill a browser's window.",
            example: "createCanvas(400, windowHeight / 2);",
            read: |_| Ok(Value::number(WINDOW_HEIGHT)),
        },
        Variable {
            name: "displayWidth",
            summary: "The same as `windowWidth`.",
            example: "createCanvas(displayWidth, displayHeight);",
            read: |_| Ok(Value::number(WINDOW_WIDTH)),
        },
        Variable {
            name: "displayHeight",
            summary: "The same as `windowHeight`.",
            example: "createCanvas(400, displayHeight / 2);",
            read: |_| Ok(Value::number(WINDOW_HEIGHT)),
        },
        Variable {
            name: "focused",
            summary: "Always `true`.",
            example: "if focused {\n    background(\"green\");\n}",
            read: |_| Ok(true.into()),
        },
        Variable {
            name: "touches",
            summary: "Always an empty array, as on a computer with no touch screen.",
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

fn ignore(_: &mut Context, _: Args) -> Outcome {
    Ok(Value::UNIT)
}
