//! Keeps the user's values when a restart makes the controls again.
//!
//! A new control is taken to be an old one if it has the same number, kind and default. The default is the value that
//! the sketch leaves it with before the next frame or event, so it includes a menu's `option` and `selected` calls.

use std::mem::{Discriminant, discriminant};

use super::{Control, ControlValue, Controls, Look};

/// What the user had made of a control before a restart.
#[derive(Clone)]
pub(super) struct Carried {
    kind: Discriminant<Look>,
    default: ControlValue,
    chosen: ControlValue,
}

impl Controls {
    /// Comes before any event: what its callbacks do to the controls so far is no longer part of their defaults.
    pub fn end_set_up(&mut self) {
        self.events += 1;
    }

    /// Before start-up, arranges for controls that are made again as in `old` to have the values that the user set.
    pub fn carry_over(&mut self, old: &Self) {
        let chosen = old.present.iter().filter(|(_, control)| control.is_chosen);
        self.carried = old.carried.clone();
        self.carried.extend(chosen.filter_map(|(&index, control)| {
            let (kind, default) = (discriminant(&control.look), control.default.clone()?);
            Some((index, Carried { kind, default, chosen: control.look.value()? }))
        }));
    }
}

impl Control {
    /// Makes a change that is part of setting the control up, and then puts the user's value back if it applies.
    pub(super) fn set_up(&mut self, change: impl FnOnce(&mut Look)) {
        if let Some(default) = self.default.as_ref().filter(|_| self.is_chosen) {
            self.look.set_value(default);
        }
        change(&mut self.look);
        self.default = self.look.value();
        let carried = self.carried.as_ref().filter(|carried| {
            carried.kind == discriminant(&self.look)
                && Some(&carried.default) == self.default.as_ref()
                && self.look.offers(&carried.chosen)
        });
        self.is_chosen = carried.is_some();
        if let Some(carried) = carried {
            self.look.set_value(&carried.chosen);
        }
    }
}
