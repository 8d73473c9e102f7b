//! Sliders, buttons, checkboxes and paragraphs, which the window shows under the canvas.

pub mod create;
mod look;
pub mod methods;

use std::collections::BTreeMap;
use std::mem::{Discriminant, discriminant};

pub use look::{Look, Widget};

use crate::api::Context;
use crate::value::{Fault, Native, Outcome, Value};

/// How many controls a sketch may have at once.
const MAX_CONTROLS: usize = 1000;

/// What a callback waits for, in the order in which they are called.
#[derive(Clone, Copy)]
enum Trigger {
    Pressed,
    Input,
    Changed,
    Released,
    Clicked,
}

/// A control's kind and first value. A new control that shares them and its place is taken to be the same one.
type Identity = (Discriminant<Look>, Option<f64>);

#[derive(Clone)]
struct Control {
    look: Look,
    identity: Identity,
    /// Whether the user gave it its present value.
    is_chosen: bool,
    is_hidden: bool,
    /// The x, y, width and height that the sketch asked for, which it may read back.
    place: [f64; 4],
    /// The sketch's value for it.
    handle: Value,
    /// By [`Trigger`], with `()` for none.
    callbacks: [Value; 5],
}

/// What a sketch holds of a control.
#[derive(Clone)]
struct Handle {
    index: usize,
    /// A control that was removed lives on here, so that its methods still work.
    removed: Option<Control>,
}

impl Native for Handle {
    fn class_name(&self) -> &'static str {
        "Control"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }
}

/// A sketch's controls, numbered in the order in which it made them.
#[derive(Clone, Default)]
pub struct Controls {
    present: BTreeMap<usize, Control>,
    made: usize,
    /// The user's values from before a restart, for controls that have not been made again yet.
    carried: BTreeMap<usize, (Identity, f64)>,
}

impl Controls {
    /// Those that are showing, in order.
    pub fn widgets(&self) -> Vec<Widget> {
        let showing = self.present.iter().filter(|(_, control)| !control.is_hidden);
        showing.map(|(&index, control)| Widget { index, look: control.look.clone() }).collect()
    }

    /// Before start-up, arranges for controls that are made again as in `old` to have the values that the user set.
    pub fn carry_over(&mut self, old: &Self) {
        let chosen = old.present.iter().filter(|(_, control)| control.is_chosen);
        self.carried = old.carried.clone();
        self.carried.extend(chosen.filter_map(|(&index, it)| Some((index, (it.identity, it.look.value()?)))));
    }

    /// The values that a collection must keep.
    pub(in crate::api) fn roots(&self) -> Vec<Value> {
        self.present.values().flat_map(|control| control.callbacks.into_iter().chain([control.handle])).collect()
    }
}

impl Context {
    /// Does as the user did: moves a slider, sets a checkbox to 0 or 1, or presses a button. Then runs the callbacks.
    pub fn operate_control(&mut self, index: usize, value: f64) -> Outcome<()> {
        let Some(control) = self.controls.present.get_mut(&index) else { return Ok(()) };
        let before = control.look.value();
        control.look.set_value(value);
        let has_changed = control.look.value() != before;
        control.is_chosen |= has_changed;
        for trigger in [Trigger::Pressed, Trigger::Input, Trigger::Changed, Trigger::Released, Trigger::Clicked] {
            // An earlier callback may have removed it.
            let Some(control) = self.controls.present.get(&index) else { break };
            let (callback, handle) = (control.callbacks[trigger as usize], control.handle);
            if callback != Value::UNIT && (has_changed || !matches!(trigger, Trigger::Input | Trigger::Changed)) {
                let event = self.heap.new_map();
                let target = self.heap.names.intern("target");
                self.heap.put_field(event, target, handle);
                self.keeping(callback, |cx| cx.keeping(event, |cx| cx.call_on(callback, handle, &[event])))?;
            }
        }
        Ok(())
    }

    fn add_control(&mut self, mut look: Look, [width, height]: [f64; 2]) -> Value {
        let index = self.controls.made;
        self.controls.made += 1;
        let identity = (discriminant(&look), look.value());
        let carried = self.controls.carried.remove(&index).filter(|carried| carried.0 == identity);
        if let Some((_, value)) = carried {
            look.set_value(value);
        }
        let handle = self.heap.new_native(Handle { index, removed: None });
        let (is_chosen, place, callbacks) = (carried.is_some(), [0.0, 0.0, width, height], [Value::UNIT; _]);
        let control = Control { look, identity, is_chosen, is_hidden: false, place, handle, callbacks };
        self.controls.present.insert(index, control);
        if self.controls.present.len() > MAX_CONTROLS {
            self.remove_control(index);
            self.warn(|| {
                Fault::new(format!("A sketch can show {MAX_CONTROLS} controls, so this one is left out."))
                    .hint("Make each control once, in `setup`, and change it with `value` or `html`.")
            });
        }
        handle
    }

    fn remove_control(&mut self, index: usize) {
        let Some(mut control) = self.controls.present.remove(&index) else { return };
        self.heap.charge(control.look.label().map_or(0, |label| label.len()));
        if let Some(handle) = self.heap.native_mut::<Handle>(control.handle) {
            handle.removed = Some(control);
        }
    }
}
