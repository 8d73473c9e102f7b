//! Where the mouse is, and which buttons and keys are down.

use glam::DVec2;

use super::key::Key;
use crate::canvas::Display;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Button {
    Left,
    Center,
    Right,
}

impl Button {
    pub const ALL: [Self; 3] = [Self::Left, Self::Center, Self::Right];

    /// The value of the constant `LEFT`, `CENTER` or `RIGHT`.
    pub fn word(self) -> &'static str {
        ["left", "center", "right"][self as usize]
    }
}

/// One press of the mouse, from the first button down to the last button up.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Press {
    /// Where it began.
    pub position: DVec2,
    /// Tells it from every other press.
    pub number: u64,
}

/// How the mouse pointer looks over the canvas.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Cursor {
    #[default]
    Arrow,
    Cross,
    Hand,
    Move,
    Text,
    Hidden,
}

/// The mouse, the keyboard and the window as the sketch sees them. Positions are in sketch units.
#[derive(Clone, Default)]
pub struct Input {
    pub mouse: DVec2,
    /// The press now held.
    pub press: Option<Press>,
    pub cursor: Cursor,
    pub display: Display,
    pub(in crate::api) previous_mouse: DVec2,
    pub(in crate::api) moved: DVec2,
    pub(in crate::api) last_button: Option<Button>,
    /// Oldest first.
    pub(in crate::api) held_keys: Vec<Key>,
    pub(in crate::api) last_key_code: u8,
    held_buttons: [bool; 3],
    presses: u64,
    mouse_seen: bool,
}

impl Input {
    pub fn mouse_is_pressed(&self) -> bool {
        self.press.is_some()
    }

    pub fn is_held(&self, button: Button) -> bool {
        self.held_buttons[button as usize]
    }

    pub fn held_keys(&self) -> &[Key] {
        &self.held_keys
    }

    /// Returns whether the mouse was somewhere else.
    pub fn move_mouse(&mut self, to: DVec2) -> bool {
        if !self.mouse_seen {
            // Otherwise a sketch's first stroke would start in the corner.
            (self.mouse, self.previous_mouse, self.mouse_seen) = (to, to, true);
            return true;
        }
        let step = to - std::mem::replace(&mut self.mouse, to);
        self.moved += step;
        step != DVec2::ZERO
    }

    /// Returns whether the window had another size.
    pub fn resize_window(&mut self, size: DVec2) -> bool {
        std::mem::replace(&mut self.display.window, size) != size
    }

    pub fn press_button(&mut self, button: Button) {
        self.held_buttons[button as usize] = true;
        self.last_button = Some(button);
        self.presses += 1;
        self.press.get_or_insert(Press { position: self.mouse, number: self.presses });
    }

    /// Returns whether the button was down.
    pub fn release_button(&mut self, button: Button) -> bool {
        let was_held = std::mem::take(&mut self.held_buttons[button as usize]);
        self.last_button = Some(button);
        if !self.held_buttons.contains(&true) {
            self.press = None;
        }
        was_held
    }

    /// Returns false for a key that is down already.
    pub fn press_key(&mut self, key: &Key) -> bool {
        let is_new = !self.held_keys.iter().any(|held| held.is_same_button(key));
        if is_new {
            self.held_keys.push(key.clone());
            self.last_key_code = key.number;
        }
        is_new
    }

    pub fn release_key(&mut self, key: &Key) {
        self.held_keys.retain(|held| !held.is_same_button(key));
    }

    pub fn key_is_down(&self, name: &str) -> bool {
        self.held_keys.iter().any(|held| held.name == name || held.code == name)
    }

    /// Makes this frame's position the previous one.
    pub fn finish_frame(&mut self) {
        (self.previous_mouse, self.moved) = (self.mouse, DVec2::ZERO);
    }
}
