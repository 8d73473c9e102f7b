//! The strip of controls that a sketch makes.
//!
//! The sketch runs on another thread, so a value that the user gives comes back a little later. Until it has, the strip
//! shows its own draft of the control, and so nothing lags or jumps back.

mod flow;
mod palette;
mod widgets;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use egui::{Align, Layout, Ui, UiBuilder, vec2};

use self::flow::{Flow, Piece, ROW};
use crate::api::{ControlValue, Gesture, Look, Widget};
use crate::runtime::Event;

/// The seconds for which a draft waits. A sketch that has failed or is replaying never answers.
const PATIENCE: f64 = 3.0;

/// A value that is on its way to the sketch.
struct Draft {
    value: ControlValue,
    /// What the control's `values_heard` passes through until it has them all.
    awaited: std::ops::Range<u64>,
    expires: f64,
}

/// Lays out and works a sketch's controls.
#[derive(Default)]
pub struct Strip {
    flow: Flow,
    drafts: BTreeMap<usize, Draft>,
    /// The controls that have had an `Edit` and await its `Finish`.
    editing: BTreeSet<usize>,
    is_typing: bool,
}

impl Strip {
    /// Takes the width that `ui` has and the height that it needs, and returns what the user did.
    pub fn show(&mut self, ui: &mut Ui, widgets: &[Widget]) -> Vec<Event> {
        self.forget_settled(ui, widgets);
        self.is_typing = false;
        let width = ui.available_width();
        let (pieces, height) = self.flow.lay_out(ui, widgets, width);
        let origin = ui.allocate_space(vec2(width, height)).1.min.to_vec2();
        // The rows just out of sight are there for the Tab key to reach.
        let in_reach = ui.clip_rect().expand(2.0 * ROW);
        let mut events = Vec::new();
        for mut piece in pieces {
            piece.area = piece.area.translate(origin);
            if in_reach.intersects(piece.area) || self.editing.contains(&piece.widget.index) {
                events.extend(self.work(ui, &piece).map(|gesture| Event::Gesture(piece.widget.index, gesture)));
            }
        }
        // A click on a button ends the typing in a field before it presses the button.
        events.sort_by_key(|event| !matches!(event, Event::Gesture(_, Gesture::Finish)));
        events
    }

    /// Whether one of the sketch's text fields has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.is_typing
    }

    fn forget_settled(&mut self, ui: &Ui, widgets: &[Widget]) {
        let find = |index: &usize| widgets.iter().find(|widget| widget.index == *index);
        let now = ui.input(|input| input.time);
        self.editing.retain(|index| find(index).is_some());
        self.drafts.retain(|index, draft| {
            let is_awaited = find(index).is_some_and(|widget| draft.awaited.contains(&widget.values_heard));
            is_awaited && (now < draft.expires || self.editing.contains(index))
        });
        for draft in self.drafts.values().filter(|draft| now < draft.expires) {
            ui.ctx().request_repaint_after(Duration::from_secs_f64(draft.expires - now));
        }
    }

    fn work(&mut self, ui: &mut Ui, piece: &Piece) -> Option<Gesture> {
        let &Widget { index, is_disabled, values_heard, .. } = piece.widget;
        let mut look = piece.widget.look.clone();
        if let Some(draft) = self.drafts.get(&index) {
            look.set_value(&draft.value);
        }
        let place = UiBuilder::new().id_salt((index, piece.part)).max_rect(piece.area);
        let mut ui = ui.new_child(place.layout(Layout::left_to_right(Align::Center)));
        if is_disabled {
            ui.disable();
        }
        let touch = widgets::show(&mut ui, &look, piece);
        if touch.response.gained_focus() {
            touch.response.scroll_to_me(None);
        }
        self.is_typing |= matches!(look, Look::Field { .. }) && touch.response.has_focus();

        // Taking hold of a slider presses it, even if that does not move it.
        let is_grabbed = touch.is_held && matches!(look, Look::Slider { .. }) && !self.editing.contains(&index);
        let Some(value) = touch.value.or_else(|| look.value().filter(|_| is_grabbed)) else {
            return (!touch.is_held && self.editing.remove(&index)).then_some(Gesture::Finish);
        };
        let sent = self.drafts.get(&index).map_or(values_heard, |draft| draft.awaited.end) + 1;
        let expires = ui.input(|input| input.time) + PATIENCE;
        self.drafts.insert(index, Draft { value: value.clone(), awaited: values_heard..sent, expires });
        ui.ctx().request_repaint();
        Some(if touch.is_held {
            self.editing.insert(index);
            Gesture::Edit(value)
        } else {
            self.editing.remove(&index);
            Gesture::Set(value)
        })
    }
}
