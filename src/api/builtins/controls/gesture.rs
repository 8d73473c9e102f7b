//! What the user does to a control, and the callbacks that follow.

use super::{Look, Trigger};
use crate::api::Context;
use crate::value::{Fault, Outcome, Value};

/// A value that a control has or is given.
#[derive(Clone, Debug, PartialEq)]
pub enum ControlValue {
    /// A slider's value, or a checkbox's 0 or 1. Any number presses a button.
    Number(f64),
    /// A field's text, a colour, or the value of an option.
    Text(String),
    /// The values of all the options that are chosen.
    List(Vec<String>),
}

impl ControlValue {
    pub(super) fn number(&self) -> Option<f64> {
        let number = match self {
            Self::Number(number) => Some(*number),
            Self::Text(text) => text.trim().parse().ok(),
            Self::List(_) => None,
        };
        number.filter(|number| !number.is_nan())
    }

    pub(super) fn texts(&self) -> Vec<String> {
        match self {
            Self::Number(number) => vec![ryu_js::Buffer::new().format(*number).to_owned()],
            Self::Text(text) => vec![text.clone()],
            Self::List(texts) => texts.clone(),
        }
    }
}

/// One step in working a control.
#[derive(Clone, Debug, PartialEq)]
pub enum Gesture {
    /// A click or a choice: an `Edit` and its `Finish` in one.
    Set(ControlValue),
    /// A step of a drag, or a typed character. It calls `input`.
    Edit(ControlValue),
    /// The user lets go, leaves the field or presses Enter. It calls `changed` if the edits came to anything.
    Finish,
}

impl Context {
    /// Does to a control as the user did, and runs its callbacks.
    pub fn operate_control(&mut self, index: usize, gesture: &Gesture) -> Outcome<()> {
        self.controls.end_set_up();
        if let Gesture::Set(value) | Gesture::Edit(value) = gesture {
            self.edit_control(index, value)?;
        }
        if matches!(gesture, Gesture::Edit(_)) {
            return Ok(());
        }
        let Some(control) = self.controls.present.get_mut(&index) else { return Ok(()) };
        let Some(before) = control.before_edits.take() else { return Ok(()) };
        if control.look.value() != before {
            self.trigger(index, Trigger::Changed)?;
        }
        self.trigger(index, Trigger::Released)?;
        self.trigger(index, Trigger::Clicked)
    }

    fn edit_control(&mut self, index: usize, value: &ControlValue) -> Outcome<()> {
        let Some(control) = self.controls.present.get_mut(&index) else { return Ok(()) };
        control.values_heard += 1;
        if control.is_disabled {
            return Ok(());
        }
        if !control.look.offers(value) {
            let value = value.texts().join(", ");
            // No step of the code is at fault, and the warning is given once for each control.
            self.at.step = u32::MAX - index as u32;
            self.warn(|| Fault::new(format!("The input gives control {index} `{value}`, which it does not offer.")));
            return Ok(());
        }
        if control.before_edits.is_none() {
            control.before_edits = Some(control.look.value());
            self.trigger(index, Trigger::Pressed)?;
        }
        let Some(control) = self.controls.present.get_mut(&index) else { return Ok(()) };
        let before = control.look.value();
        control.look.set_value(value);
        if control.look.value() == before {
            return Ok(());
        }
        control.is_chosen = true;
        self.trigger(index, Trigger::Input)
    }

    fn trigger(&mut self, index: usize, trigger: Trigger) -> Outcome<()> {
        // An earlier callback may have removed it.
        let Some(control) = self.controls.present.get(&index) else { return Ok(()) };
        let (callback, handle) = (control.callbacks[trigger as usize], control.handle);
        let is_of_mouse = !matches!(trigger, Trigger::Input | Trigger::Changed);
        if callback == Value::UNIT || is_of_mouse && matches!(control.look, Look::Field { .. }) {
            return Ok(());
        }
        let event = self.heap.new_map();
        let target = self.heap.names.intern("target");
        self.heap.put_field(event, target, handle);
        self.keeping(callback, |cx| cx.keeping(event, |cx| cx.call_on(callback, handle, &[event]))).map(drop)
    }
}
