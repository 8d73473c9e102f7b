//! Reading and changing a control. A method that changes one returns it, so that calls chain.

use super::look::{LONGEST_LABEL, append_html, opaque};
use super::{Control, ControlValue, FieldKind, Handle, Look, Trigger, options};
use crate::api::builtins::drawing::color::color_at;
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::canvas::Color;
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
            summary: "Gives the control's value, or sets it. A slider's is a number. A field's text, the chosen option \
                      and a colour such as `\"#ff8000\"` are strings.",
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
            name: "color",
            forms: &[""],
            summary: "Gives a colour picker's colour.",
            example: "background(createColorPicker(\"teal\").color());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| match control(cx, args)?.look {
                Look::ColorPicker([red, green, blue]) => Ok(cx.heap.new_color(Color::rgb(red, green, blue))),
                _ => Err(Fault::new("Only a colour picker has `color`.").hint("Other controls have a `value()`.")),
            },
        },
        Builtin {
            name: "option",
            forms: &["first, [second]"],
            summary: "Adds an option: `option(label, value)` to a menu, and `option(value, label)` to radio buttons. \
                      One argument serves as both. A menu's `option(label, false)` removes one.",
            example: "let sides = createSelect();\nsides.option(\"Triangle\", 3);\nprint(int(sides.value()));",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: options::option,
        },
        Builtin {
            name: "selected",
            forms: &["[value]"],
            summary: "Chooses the option with that value, or gives the choice: a menu's value, an array of values if it \
                      allows several, or for radio buttons a map with `value`.",
            example: "let size = createSelect();\nsize.option(\"small\");\nsize.option(\"large\");\n\
                      size.selected(\"large\");\nprint(size.selected());",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: options::selected,
        },
        Builtin {
            name: "disable",
            forms: &["[value]"],
            summary: "Greys out the control, or only the option with that value, so that the user cannot choose it.",
            example: "createButton(\"Undo\").disable();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| options::set_disabled(cx, args, true),
        },
        Builtin {
            name: "enable",
            forms: &["[value]"],
            summary: "Undoes `disable`, for the whole control or for the option with that value.",
            example: "createButton(\"Undo\").disable().enable();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| options::set_disabled(cx, args, false),
        },
        Builtin {
            name: "attribute",
            forms: &["name, [value]"],
            summary: "Sets a field's `\"placeholder\"`, or makes a control `\"disabled\"`. Other names do nothing here.",
            example: "createInput().attribute(\"placeholder\", \"Your name\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| match args.len() {
                2 => Ok(Value::UNIT),
                _ => set_attribute(cx, args, Some(cx.heap.display(args.get(2)))),
            },
        },
        Builtin {
            name: "removeAttribute",
            forms: &["name"],
            summary: "Undoes `attribute`.",
            example: "createButton(\"Go\").attribute(\"disabled\", \"\").removeAttribute(\"disabled\");",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| set_attribute(cx, args, None),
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
        callback!("changed", Changed, "when the user has finished changing the value", "createCheckbox(\"Night\")"),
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
            forms: &["[value]"],
            summary: "Takes the control away for good, or only the option with that value.",
            example: "createP(\"Loading\").remove();",
            effects: Effects::OUTSIDE.and(Effects::HEAP),
            run: |cx, args| {
                if args.len() > 1 {
                    return options::remove_option(cx, args);
                }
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
        ("center", "style"),
        ("mouseOver", "style"),
        ("mouseOut", "style"),
    ],
    ..Topic::EMPTY
};

pub(super) fn control<'a>(cx: &'a mut Context, args: Args) -> Outcome<&'a mut Control> {
    let handle = cx.heap.native_mut::<Handle>(args.get(0));
    let found = handle.and_then(|handle| cx.controls.present.get_mut(&handle.index).or(handle.removed.as_mut()));
    found.ok_or_else(|| args.wrong(0, "a control that has not been removed"))
}

pub(super) fn change(cx: &mut Context, args: Args, edit: impl FnOnce(&mut Control)) -> Outcome {
    edit(control(cx, args)?);
    Ok(args.get(0))
}

/// For a change that may alter the value.
pub(super) fn change_look(cx: &mut Context, args: Args, edit: impl FnOnce(&mut Look)) -> Outcome {
    let now = cx.moment();
    change(cx, args, |control| {
        if control.made_at == now {
            return control.set_up(edit);
        }
        let before = control.look.value();
        edit(&mut control.look);
        control.is_chosen &= control.look.value() == before;
    })
}

pub(super) fn value(cx: &mut Context, args: Args) -> Outcome {
    if args.len() == 1 {
        return read_value(cx, args);
    }
    let wanted = match control(cx, args)?.look {
        Look::Slider { .. } => ControlValue::Number(args.number(1)?),
        Look::Checkbox { .. } => ControlValue::Number(args.boolean_or(1, false)?.into()),
        Look::Field { .. } if args.get(1) == Value::UNIT => ControlValue::Text(String::new()),
        Look::Field { .. } => ControlValue::Text(cx.heap.display(args.get(1))),
        Look::Menu(_) | Look::Radio(_) => {
            let values = cx.heap.array(args.get(1)).unwrap_or(&args.0[1..]);
            ControlValue::List(values.iter().map(|&value| cx.heap.display(value)).collect())
        }
        Look::ColorPicker(_) => {
            let levels = opaque(color_at(cx, args, 1)?);
            return change_look(cx, args, |look| *look = Look::ColorPicker(levels));
        }
        Look::Button { .. } | Look::Text(_) | Look::Span(_) => return html(cx, args),
    };
    change_look(cx, args, |look| look.set_value(&wanted))
}

fn read_value(cx: &mut Context, args: Args) -> Outcome {
    let look = &control(cx, args)?.look;
    let text = match (look, look.value()) {
        (&Look::Slider { value, .. }, _) => return Ok(value.into()),
        (&Look::Checkbox { checked, .. }, _) => return Ok(checked.into()),
        (Look::Field { text, kind: FieldKind::Number, .. }, _) if !text.parse().is_ok_and(f64::is_finite) => {
            String::new()
        }
        (_, Some(value)) => value.texts().into_iter().next().unwrap_or_default(),
        (_, None) => return html(cx, args),
    };
    Ok(cx.heap.new_text(text))
}

fn set_attribute(cx: &mut Context, args: Args, value: Option<String>) -> Outcome {
    let name = cx.heap.display(args.get(1));
    change(cx, args, |control| match (name.as_str(), &mut control.look) {
        ("disabled", _) => control.is_disabled = value.is_some(),
        ("placeholder", Look::Field { placeholder, .. }) => {
            *placeholder = value.unwrap_or_default().chars().take(LONGEST_LABEL).collect();
        }
        _ => {}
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
