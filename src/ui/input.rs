//! What the user does to the window, and how egui is told of it.

use egui::{MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, vec2};

use crate::api::{Button, Key};
use crate::runtime::Event;

/// Points scrolled for each of the wheel's units, of which a notch has about 100.
const SCROLL_PACE: f32 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
pub struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub meta: bool,
}

impl Modifiers {
    /// Whether Ctrl or Cmd makes a shortcut of a key. AltGr, which types letters, is Ctrl and Alt on Windows.
    pub fn is_command(self) -> bool {
        (self.control || self.meta) && !self.alt
    }
}

#[derive(Clone, PartialEq, Debug)]
pub enum UserInput {
    KeyDown {
        key: Key,
        modifiers: Modifiers,
        is_repeat: bool,
    },
    KeyUp {
        key: Key,
        modifiers: Modifiers,
    },
    /// Follows the key that typed it.
    Text(char),
    /// Its places are in the window's pixels.
    Mouse(Event),
    MouseLeft,
}

/// Remembers what egui wants repeated with each event.
#[derive(Default)]
pub(super) struct Translator {
    /// In points.
    pub pointer: Pos2,
    modifiers: egui::Modifiers,
}

impl Translator {
    /// A change of Shift, Ctrl or Alt. They count for a drag as well, whoever has the keys.
    pub fn modifiers(&mut self, input: &UserInput) -> Option<egui::Event> {
        let (UserInput::KeyDown { modifiers, .. } | UserInput::KeyUp { modifiers, .. }) = input else { return None };
        let Modifiers { shift, control, alt, meta } = *modifiers;
        let now = egui::Modifiers { alt, ctrl: control, shift, mac_cmd: meta, command: control || meta };
        (std::mem::replace(&mut self.modifiers, now) != now).then_some(egui::Event::ModifiersChanged(now))
    }

    pub fn translate(&mut self, input: &UserInput, density: f32) -> Option<egui::Event> {
        let (pos, modifiers) = (self.pointer, self.modifiers);
        let key_event = |key: &Key, pressed| {
            let key = egui::Key::from_name(&key.name)?;
            Some(egui::Event::Key { key, physical_key: None, pressed, repeat: false, modifiers })
        };
        let button_event = |button: &Button, pressed| {
            let button = match button {
                Button::Left => PointerButton::Primary,
                Button::Right => PointerButton::Secondary,
                _ => PointerButton::Middle,
            };
            Some(egui::Event::PointerButton { pos, button, pressed, modifiers })
        };
        match input {
            UserInput::KeyDown { key, .. } => key_event(key, true),
            UserInput::KeyUp { key, .. } => key_event(key, false),
            UserInput::Text(character) => Some(egui::Event::Text(character.to_string())),
            UserInput::MouseLeft => Some(egui::Event::PointerGone),
            UserInput::Mouse(Event::MouseMoved(to)) => {
                self.pointer = Pos2::new(to.x as f32, to.y as f32) / density;
                Some(egui::Event::PointerMoved(self.pointer))
            }
            UserInput::Mouse(Event::MousePressed(button)) => button_event(button, true),
            UserInput::Mouse(Event::MouseReleased(button)) => button_event(button, false),
            UserInput::Mouse(Event::MouseWheel(turn)) => Some(egui::Event::MouseWheel {
                unit: MouseWheelUnit::Point,
                delta: vec2(turn.x as f32, turn.y as f32) * -SCROLL_PACE,
                phase: TouchPhase::Move,
                source: MouseWheelSource::Wheel,
                modifiers,
            }),
            UserInput::Mouse(_) => None,
        }
    }
}
