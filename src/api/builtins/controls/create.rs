//! Making controls.

use super::look::{Look, append_html};
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::value::{Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: "Controls",
    functions: &[
        Builtin {
            name: "createSlider",
            forms: &["min, max, [value], [step]"],
            summary: "Puts a slider under the canvas. It starts halfway and moves in steps of 1 unless told \
                      otherwise, and a step of 0 makes it smooth.",
            example: "let slider;\n\nfn setup() {\n    slider = createSlider(10, 90, 40);\n}\n\n\
                      fn draw() {\n    background(220);\n    circle(50, 50, slider.value());\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: slider,
        },
        Builtin {
            name: "createButton",
            forms: &["label, [value]"],
            summary: "Puts a button under the canvas. Its `mousePressed` says what it does.",
            example: "createButton(\"Paint\").mousePressed(|| background(random(255)));",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| Ok(cx.add_control(Look::Button { label: label(cx, args) }, [60.0, 21.0])),
        },
        Builtin {
            name: "createCheckbox",
            forms: &["[label], [checked]"],
            summary: "Puts a box that can be ticked under the canvas.",
            example: "let trails = createCheckbox(\"Trails\", true);\nprint(trails.checked());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                let look = Look::Checkbox { label: label(cx, args), checked: args.boolean_or(1, false)? };
                Ok(cx.add_control(look, [100.0, 20.0]))
            },
        },
        Builtin {
            name: "createP",
            forms: &["[text]"],
            summary: "Puts a text under the canvas. HTML tags are left out, and `<br>` starts a new line.",
            example: "createP(\"Drag the ball.\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| Ok(cx.add_control(Look::Text(label(cx, args)), [100.0, 18.0])),
        },
        Builtin {
            name: "removeElements",
            forms: &[""],
            summary: "Removes every control.",
            example: "createP(\"Gone at once.\");\nremoveElements();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, _| {
                while let Some(&index) = cx.controls.present.keys().next() {
                    cx.remove_control(index);
                }
                Ok(Value::UNIT)
            },
        },
    ],
    aliases: &[("createDiv", "createP"), ("createSpan", "createP")],
    ..Topic::EMPTY
};

fn label(cx: &Context, args: Args) -> String {
    let mut label = String::new();
    if args.get(0) != Value::UNIT {
        append_html(&mut label, &cx.heap.display(args.get(0)));
    }
    label
}

fn slider(cx: &mut Context, args: Args) -> Outcome {
    let finite = |index, default| match args.number_or(index, default)? {
        number if number.is_finite() => Ok(number),
        _ => Err(args.wrong(index, "a finite number")),
    };
    let min = finite(0, 0.0)?;
    let max = finite(1, 0.0)?.max(min);
    // Browsers ignore a negative step.
    let step = Some(finite(3, 1.0)?).filter(|step| *step >= 0.0).unwrap_or(1.0);
    let mut look = Look::Slider { min, max, step, value: min };
    look.set_value(finite(2, min.midpoint(max))?);
    Ok(cx.add_control(look, [129.0, 16.0]))
}
