//! Sliders, buttons, text fields and the other controls that the window shows under the canvas.

mod carry;
mod choices;
pub mod create;
mod gesture;
mod look;
pub mod methods;
mod options;

use std::collections::BTreeMap;

use carry::Carried;
pub use choices::Choices;
pub use gesture::{ControlValue, Gesture};
pub use look::{FieldKind, Look, Widget};

use crate::api::Context;
use crate::value::{Fault, Native, Value};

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

/// The counts of frames and of events so far.
type Moment = (u64, u64);

#[derive(Clone)]
struct Control {
    look: Look,
    made_at: Moment,
    /// The value that the sketch set it up with.
    default: Option<ControlValue>,
    carried: Option<Carried>,
    /// While the user drags or types, the value from before that.
    before_edits: Option<Option<ControlValue>>,
    values_heard: u64,
    is_disabled: bool,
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
    events: u64,
    /// The user's values from before a restart, for controls that have not been made again yet.
    carried: BTreeMap<usize, Carried>,
}

impl Controls {
    /// Those that are showing, in order.
    pub fn widgets(&self) -> Vec<Widget> {
        let showing = self.present.iter().filter(|(_, control)| !control.is_hidden);
        let widgets = showing.map(|(&index, &Control { ref look, is_disabled, values_heard, .. })| Widget {
            index,
            look: look.clone(),
            is_disabled,
            values_heard,
        });
        widgets.collect()
    }

    /// The values that a collection must keep.
    pub(in crate::api) fn roots(&self) -> Vec<Value> {
        self.present.values().flat_map(|control| control.callbacks.into_iter().chain([control.handle])).collect()
    }
}

impl Context {
    fn moment(&self) -> Moment {
        (self.clock.frame_count, self.controls.events)
    }

    fn add_control(&mut self, look: Look, [width, height]: [f64; 2]) -> Value {
        let index = self.controls.made;
        self.controls.made += 1;
        let handle = self.heap.new_native(Handle { index, removed: None });
        let mut control = Control {
            look,
            made_at: self.moment(),
            default: None,
            carried: self.controls.carried.remove(&index),
            before_edits: None,
            values_heard: 0,
            is_disabled: false,
            is_chosen: false,
            is_hidden: false,
            place: [0.0, 0.0, width, height],
            handle,
            callbacks: [Value::UNIT; _],
        };
        control.set_up(|_| ());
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
        let Some(control) = self.controls.present.remove(&index) else { return };
        self.heap.charge(control.look.weight());
        if let Some(handle) = self.heap.native_mut::<Handle>(control.handle) {
            handle.removed = Some(control);
        }
    }
}
