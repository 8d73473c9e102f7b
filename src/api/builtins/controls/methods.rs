//! Reading and changing a control. A method that changes one returns it, so that calls chain.

use super::look::{Look, append_html};
use super::{Control, Handle, Trigger};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Fault, Outcome, Value};

macro_rules! measure {
    ($name:literal, $position:literal, $setter:literal) => {
        Builtin {
            name: $name,
            forms: &[],
            summary: concat!("The ", $name, " that was given to `", $setter, "`."),
            example: concat!("print(createButton(\"Go\").", $setter, "(80, 20).", $name, ");"),
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| Ok(control(cx, args)?.place[$position].into()),
        }
    };
}

macro_rules! callback {
    ($name:literal, $trigger:ident, $when:literal, $control:literal) => {
        Builtin {
            name: $name,
            forms: &["function"],
            summary: concat!("Sets the function to call ", $when, ". `false` takes it away."),
            example: concat!($control, ".", $name, "(|| background(random(255)));"),
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| listen(cx, args, Trigger::$trigger),
        }
    };
}

pub static TOPIC: Topic = Topic {
    title: "Controls",
    owner: Owner::Class("Control"),
    functions: &[
        Builtin {
            name: "value",
            forms: &["[value]"],
            summary: "Gives a slider's number, or sets it to the nearest that the slider can have.",
            example: "let slider = createSlider(0, 10);\nslider.value(7);\nprint(slider.value());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: value,
        },
        Builtin {
            name: "checked",
            forms: &["[checked]"],
            summary: "Gives whether a checkbox is ticked, or sets that.",
            example: "let grid = createCheckbox(\"Grid\");\ngrid.checked(true);\nprint(grid.checked());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| match control(cx, args)?.look {
                Look::Checkbox { .. } => value(cx, args),
                _ => Err(Fault::new("Only a checkbox has `checked`.").hint("A slider's number is its `value()`.")),
            },
        },
        Builtin {
            name: "html",
            forms: &["[text], [append]"],
            summary: "Gives the control's text, or sets it, without HTML tags. With `true`, it adds to the text.",
            example: "let score = createP();\nscore.html(\"Score: <b>12</b>\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: html,
        },
        callback!("mousePressed", Pressed, "when the control is pressed", "createButton(\"Go\")"),
        callback!("mouseReleased", Released, "after the control is pressed", "createButton(\"Go\")"),
        callback!("mouseClicked", Clicked, "when the control is clicked", "createButton(\"Go\")"),
        callback!("input", Input, "as the user changes the value", "createSlider(0, 9)"),
        callback!("changed", Changed, "when the user has changed the value", "createCheckbox(\"Night\")"),
        Builtin {
            name: "hide",
            forms: &[""],
            summary: "Hides the control. It keeps its value.",
            example: "createButton(\"Later\").hide();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| change(cx, args, |control| control.is_hidden = true),
        },
        Builtin {
            name: "show",
            forms: &[""],
            summary: "Shows a control that was hidden.",
            example: "createButton(\"Now\").hide().show();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| change(cx, args, |control| control.is_hidden = false),
        },
        Builtin {
            name: "remove",
            forms: &[""],
            summary: "Takes the control away for good.",
            example: "createP(\"Loading\").remove();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                cx.remove_control(args.native::<Handle>(&cx.heap, 0, "a control")?.index);
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "position",
            forms: &["[x], [y], [scheme]"],
            summary: "Sets `x` and `y`. The control does not move, since the window lays controls out in order.",
            example: "createSlider(0, 9).position(10, 110);",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| place(cx, args, 0),
        },
        Builtin {
            name: "size",
            forms: &["[width], [height]"],
            summary: "Sets `width` and `height`. The control looks the same, since the window chooses its size.",
            example: "createSlider(0, 9).size(80);",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| place(cx, args, 2),
        },
        Builtin {
            name: "style",
            forms: &["...anything"],
            summary: "Does nothing here. On a web page, it changes how the control looks or where it belongs.",
            example: "createSlider(0, 9).style(\"width\", \"80px\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |_, args| Ok(args.get(0)),
        },
    ],
    properties: &[
        measure!("x", 0, "position"),
        measure!("y", 1, "position"),
        measure!("width", 2, "size"),
        measure!("height", 3, "size"),
    ],
    aliases: &[
        ("parent", "style"),
        ("child", "style"),
        ("id", "style"),
        ("class", "style"),
        ("addClass", "style"),
        ("removeClass", "style"),
        ("toggleClass", "style"),
        ("attribute", "style"),
        ("removeAttribute", "style"),
        ("center", "style"),
        ("mouseOver", "style"),
        ("mouseOut", "style"),
    ],
    ..Topic::EMPTY
};

fn control<'a>(cx: &'a mut Context, args: Args) -> Outcome<&'a mut Control> {
    let handle = cx.heap.native_mut::<Handle>(args.get(0));
    let found = handle.and_then(|handle| cx.controls.present.get_mut(&handle.index).or(handle.removed.as_mut()));
    found.ok_or_else(|| args.wrong(0, "a control that has not been removed"))
}

fn change(cx: &mut Context, args: Args, edit: impl FnOnce(&mut Control)) -> Outcome {
    edit(control(cx, args)?);
    Ok(args.get(0))
}

fn value(cx: &mut Context, args: Args) -> Outcome {
    let wanted = match control(cx, args)?.look {
        Look::Slider { value, .. } if args.len() == 1 => return Ok(value.into()),
        Look::Checkbox { checked, .. } if args.len() == 1 => return Ok(checked.into()),
        Look::Slider { .. } => args.number(1)?,
        Look::Checkbox { .. } => args.boolean_or(1, false)?.into(),
        Look::Button { .. } | Look::Text(_) => return html(cx, args),
    };
    change(cx, args, |control| {
        let before = control.look.value();
        control.look.set_value(wanted);
        control.is_chosen &= control.look.value() == before;
    })
}

fn html(cx: &mut Context, args: Args) -> Outcome {
    if args.len() == 1 {
        let label = control(cx, args)?.look.label().cloned().unwrap_or_default();
        return Ok(cx.heap.new_text(label));
    }
    let (html, appends) = (cx.heap.display(args.get(1)), args.boolean_or(2, false)?);
    if let Some(label) = control(cx, args)?.look.label() {
        if !appends {
            label.clear();
        }
        append_html(label, &html);
    }
    Ok(args.get(0))
}

fn listen(cx: &mut Context, args: Args, trigger: Trigger) -> Outcome {
    let callback = if args.get(1).as_bool() == Some(false) { Value::UNIT } else { args.function(1)? };
    change(cx, args, |control| control.callbacks[trigger as usize] = callback)
}

fn place(cx: &mut Context, args: Args, first: usize) -> Outcome {
    change(cx, args, |control| {
        for (slot, given) in control.place[first..first + 2].iter_mut().zip(&args.0[1..]) {
            *slot = given.as_number().unwrap_or(*slot);
        }
    })
}
