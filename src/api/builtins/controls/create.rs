//! Making controls.

use super::look::{append_html, opaque};
use super::{Choices, ControlValue, FieldKind, Look};
use crate::api::builtins::drawing::color::color_at;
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
            name: "createInput",
            forms: &["[text], [type]"],
            summary: "Puts a field to type in under the canvas. The type may be `\"text\"`, `\"password\"` or `\"number\"`.",
            example: "let name = createInput(\"Ada\");\n\nfn draw() {\n    background(220);\n    text(name.value(), 10, 50);\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: field,
        },
        Builtin {
            name: "createSelect",
            forms: &["[multiple]"],
            summary: "Puts a menu under the canvas. `option` fills it, and the first option starts out chosen. With `true`, \
                      any number can be chosen.",
            example: "let sky = createSelect();\nsky.option(\"skyblue\");\nsky.option(\"navy\");\n\n\
                      fn draw() {\n    background(sky.value());\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                let choices = Choices { allows_many: args.boolean_or(0, false)?, ..Choices::default() };
                Ok(cx.add_control(Look::Menu(choices), [22.0, 19.0]))
            },
        },
        Builtin {
            name: "createRadio",
            forms: &["[name]"],
            summary: "Puts a group of radio buttons under the canvas. `option` adds one, and none starts out chosen.",
            example: "let ink = createRadio();\nink.option(\"red\");\nink.option(\"teal\");\nink.selected(\"teal\");\n\n\
                      fn draw() {\n    background(ink.value());\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, _| Ok(cx.add_control(Look::Radio(Choices::default()), [100.0, 20.0])),
        },
        Builtin {
            name: "createColorPicker",
            forms: &["[color]"],
            summary: "Puts a colour picker under the canvas. It starts black unless told otherwise.",
            example: "let paint = createColorPicker(\"gold\");\n\nfn draw() {\n    background(paint.color());\n}",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                let levels = if args.is_empty() { [0; 3] } else { opaque(color_at(cx, args, 0)?) };
                Ok(cx.add_control(Look::ColorPicker(levels), [50.0, 27.0]))
            },
        },
        Builtin {
            name: "createSpan",
            forms: &["[text]"],
            summary: "Puts a text in the row of controls. It stays beside the control that comes next, as its label.",
            example: "createSpan(\"Speed\");\ncreateSlider(0, 10);",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| Ok(cx.add_control(Look::Span(label(cx, args)), [100.0, 18.0])),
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
    aliases: &[("createDiv", "createP")],
    ..Topic::EMPTY
};

fn label(cx: &Context, args: Args) -> String {
    let mut label = String::new();
    if args.get(0) != Value::UNIT {
        append_html(&mut label, &cx.heap.display(args.get(0)));
    }
    label
}

fn field(cx: &mut Context, args: Args) -> Outcome {
    let kind = match if args.len() > 1 { args.text(&cx.heap, 1)? } else { "text" } {
        "password" => FieldKind::Password,
        "number" => FieldKind::Number,
        _ => FieldKind::Text,
    };
    let mut look = Look::Field { text: String::new(), kind, placeholder: String::new() };
    if args.get(0) != Value::UNIT {
        look.set_value(&ControlValue::Text(cx.heap.display(args.get(0))));
    }
    Ok(cx.add_control(look, [179.0, 21.0]))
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
    look.set_value(&ControlValue::Number(finite(2, min.midpoint(max))?));
    Ok(cx.add_control(look, [129.0, 16.0]))
}
