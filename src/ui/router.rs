//! Decides whether input is for the sketch, for a panel or for the window itself.
//!
//! A drag belongs to whichever it began on, and a key's release goes wherever its press went.

use egui::{Order, Popup};
use glam::DVec2;

use super::layout::Fit;
use super::{Gui, PanelAction, Panels, Shortcut, UserInput};
use crate::api::{Button, Key};
use crate::runtime::Event;

#[derive(Default)]
pub struct Router {
    /// In pixels.
    position: DVec2,
    held_buttons: Vec<Button>,
    /// Whether the latest press was on the canvas.
    was_on_canvas: bool,
    /// The keys that the sketch knows to be down.
    held_keys: Vec<Key>,
}

impl Router {
    /// Tells `gui` of what concerns it, and returns whatever else is to be done.
    pub fn route(
        &mut self,
        input: UserInput,
        gui: &mut Gui,
        canvas: Option<Fit>,
        panels: &Panels,
    ) -> Option<PanelAction> {
        let is_typing = gui.ctx.egui_wants_keyboard_input() || Popup::is_any_open(&gui.ctx);
        gui.hear_modifiers(&input);
        match input {
            UserInput::KeyDown { ref key, modifiers, is_repeat } => {
                let shortcut = Shortcut::of(key, modifiers.is_command()).filter(|_| !panels.is_bare);
                let shortcut = shortcut.filter(|it| !(is_typing && it.moves_caret()));
                if let Some(shortcut) = shortcut.filter(|&it| it != Shortcut::Graphs || panels.has_graphs()) {
                    return (!is_repeat || shortcut.repeats()).then_some(PanelAction::Shortcut(shortcut));
                }
                if is_typing {
                    gui.hear(&input);
                }
                // Enter types nothing, and sketches wait for it to read their field.
                let is_for_sketch = !is_typing || key.name == "Enter" && panels.is_typing_for_sketch();
                (is_for_sketch && !is_repeat).then(|| {
                    self.held_keys.push(key.clone());
                    PanelAction::Deliver(Event::KeyPressed(key.clone()))
                })
            }
            UserInput::KeyUp { ref key, .. } => {
                gui.hear(&input);
                let index = self.held_keys.iter().position(|held| held.code == key.code)?;
                self.held_keys.remove(index);
                Some(PanelAction::Deliver(Event::KeyReleased(key.clone())))
            }
            UserInput::Text(_) if !is_typing => None,
            UserInput::Text(_) | UserInput::MouseLeft => {
                gui.hear(&input);
                None
            }
            UserInput::Mouse(ref event) => {
                gui.hear(&input);
                self.route_mouse(event.clone(), gui, canvas).map(PanelAction::Deliver)
            }
        }
    }

    fn route_mouse(&mut self, event: Event, gui: &Gui, canvas: Option<Fit>) -> Option<Event> {
        if let Event::MouseMoved(to) = event {
            self.position = to;
        }
        let is_on_canvas =
            if event == Event::DoubleClicked { self.was_on_canvas } else { self.is_on_canvas(gui, canvas) };
        match event {
            Event::MousePressed(button) => {
                self.was_on_canvas = is_on_canvas;
                self.held_buttons.push(button);
            }
            Event::MouseReleased(button) => self.held_buttons.retain(|held| *held != button),
            _ => {}
        }
        match event {
            _ if !is_on_canvas => None,
            Event::MouseMoved(to) => Some(Event::MouseMoved(canvas?.to_sketch(to))),
            _ => Some(event),
        }
    }

    /// Whether the mouse is the sketch's. The click that closes a menu is not.
    pub fn is_on_canvas(&self, gui: &Gui, canvas: Option<Fit>) -> bool {
        if !self.held_buttons.is_empty() {
            return self.was_on_canvas;
        }
        let is_covered = gui.ctx.layer_id_at(gui.pointer()).is_some_and(|layer| layer.order != Order::Background);
        canvas.is_some_and(|canvas| canvas.contains(self.position)) && !is_covered && !Popup::is_any_open(&gui.ctx)
    }
}
