//! The methods of menus and radio buttons.

use super::look::append_html;
use super::methods::{change, change_look, control, value};
use super::{Choices, Look};
use crate::api::{Args, Context};
use crate::value::{Fault, Outcome, Value};

/// How many options a sketch's controls may have between them.
const MAX_OPTIONS: usize = 10_000;
/// In characters, for a label or a value.
const LONGEST_OPTION: usize = 1000;

fn choices<'a>(cx: &'a mut Context, args: Args, method: &str) -> Outcome<&'a Choices> {
    control(cx, args)?.look.choices().ok_or_else(|| {
        Fault::new(format!("This control has no options, so `{method}` cannot work with them."))
            .hint("`createSelect` and `createRadio` make controls that have options.")
    })
}

fn is_menu(cx: &mut Context, args: Args) -> Outcome<bool> {
    Ok(matches!(control(cx, args)?.look, Look::Menu(_)))
}

fn change_options(cx: &mut Context, args: Args, edit: impl FnOnce(&mut Choices)) -> Outcome {
    change_look(cx, args, |look| match look {
        Look::Menu(choices) => {
            edit(choices);
            choices.fall_back();
        }
        Look::Radio(choices) => edit(choices),
        _ => {}
    })
}

/// As in p5, a menu takes the label first and knows an option by it, and radio buttons do both with the value.
pub(super) fn option(cx: &mut Context, args: Args) -> Outcome {
    let [first, second] = [1, args.len() - 1].map(|index| cx.heap.display(args.get(index)));
    if [&first, &second].iter().any(|text| text.chars().count() > LONGEST_OPTION) {
        return Err(Fault::new(format!("An option can have at most {LONGEST_OPTION} characters.")));
    }
    let is_menu = is_menu(cx, args)?;
    let (html, value) = if is_menu { (first, second) } else { (second, first) };
    let mut label = String::new();
    append_html(&mut label, &html);
    let choices = choices(cx, args, "option")?;
    let own = choices.options.len();
    let position = choices.options.iter().position(|it| if is_menu { it.label == label } else { it.value == value });
    if let Some(position) = position.filter(|_| is_menu && args.get(2).as_bool() == Some(false)) {
        return change_options(cx, args, |choices| choices.remove(position));
    }
    let all = cx.controls.present.values().filter_map(|it| it.look.choices()).map(|it| it.options.len()).sum();
    if position.is_none() && own.max(all) >= MAX_OPTIONS {
        return Err(Fault::new(format!("A sketch's controls can have {MAX_OPTIONS} options between them."))
            .hint("Add each option once, in `setup`."));
    }
    cx.heap.charge(label.len() + value.len());
    change_options(cx, args, |choices| choices.put(position, label, value))
}

pub(super) fn selected(cx: &mut Context, args: Args) -> Outcome {
    let is_menu = is_menu(cx, args)?;
    let choices = choices(cx, args, "selected")?.clone();
    if args.len() > 1 {
        let is_list = choices.allows_many && cx.heap.array(args.get(1)).is_some();
        let is_unknown = !is_list && choices.position(&cx.heap.display(args.get(1))).is_none();
        return if is_menu && is_unknown { Ok(args.get(0)) } else { value(cx, args) };
    }
    if choices.allows_many {
        let values: Vec<_> = choices.values().into_iter().map(|value| cx.heap.new_text(value)).collect();
        return Ok(cx.heap.new_array(values));
    }
    if is_menu {
        return value(cx, args);
    }
    // p5 gives the page's element, of which sketches read `value`.
    let Some(chosen) = choices.values().pop() else { return Ok(Value::UNIT) };
    let (button, field, chosen) = (cx.heap.new_map(), cx.heap.names.intern("value"), cx.heap.new_text(chosen));
    cx.heap.put_field(button, field, chosen);
    Ok(button)
}

pub(super) fn remove_option(cx: &mut Context, args: Args) -> Outcome {
    let value = cx.heap.display(args.get(1));
    let Some(position) = choices(cx, args, "remove")?.position(&value) else { return Ok(args.get(0)) };
    change_options(cx, args, |choices| choices.remove(position))
}

pub(super) fn set_disabled(cx: &mut Context, args: Args, is_disabled: bool) -> Outcome {
    // p5's radio buttons take whether to be disabled.
    let switch = if is_menu(cx, args)? { None } else { args.get(1).as_bool() };
    if args.len() > 1 && switch.is_none() {
        choices(cx, args, if is_disabled { "disable" } else { "enable" })?;
        let value = cx.heap.display(args.get(1));
        return change_options(cx, args, |choices| choices.set_disabled(Some(&value), is_disabled));
    }
    let is_disabled = is_disabled == switch.unwrap_or(true);
    if !is_disabled {
        change_options(cx, args, |choices| choices.set_disabled(None, false))?;
    }
    change(cx, args, |control| control.is_disabled = is_disabled)
}
