//! Keeps track of the keys that are down, so that each press gets its release.

use super::{Modifiers, UserInput};
use crate::api::Key;

/// The keys that are down, each under the system's number for its place.
#[derive(Default)]
pub struct Keyboard {
    held: Vec<(u32, Key)>,
}

impl Keyboard {
    fn holds(&self, name: &str) -> bool {
        self.held.iter().any(|(_, key)| key.name == name)
    }

    fn modifiers(&self) -> Modifiers {
        let [shift, control, alt, meta] = ["Shift", "Control", "Alt", "Meta"].map(|name| self.holds(name));
        Modifiers { shift, control, alt, meta }
    }

    /// A press of a key that is down already is a repeat.
    pub fn press(&mut self, place: u32, key: Key, typed: Option<char>) -> Vec<UserInput> {
        let is_repeat = self.held.iter().any(|held| held.0 == place);
        if !is_repeat {
            self.held.push((place, key.clone()));
        }
        let mut modifiers = self.modifiers();
        // Windows reports AltGr as Ctrl. Ctrl itself types nothing.
        modifiers.control &= typed.is_none();
        let text = typed.filter(|_| !modifiers.meta).map(UserInput::Text);
        [UserInput::KeyDown { key, modifiers, is_repeat }].into_iter().chain(text).collect()
    }

    pub fn release(&mut self, place: u32) -> Option<UserInput> {
        let (_, key) = self.held.remove(self.held.iter().position(|held| held.0 == place)?);
        Some(UserInput::KeyUp { key, modifiers: self.modifiers() })
    }

    /// For when the releases will go to another window.
    pub fn release_all(&mut self) -> Vec<UserInput> {
        std::iter::from_fn(|| self.release(self.held.last()?.0)).collect()
    }
}
