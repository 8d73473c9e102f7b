//! Turns a system's key presses into a browser's.

mod minifb_keys;

pub use minifb_keys::MinifbKeys;

use super::screen::UserInput;
use crate::api::Key;
pub use crate::ui::Modifiers;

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

/// Leaves out what is no text: control characters, and those that macOS types for arrows and function keys.
pub fn typed_character(code_point: u32) -> Option<char> {
    char::from_u32(code_point).filter(|typed| !typed.is_control() && !('\u{f700}'..='\u{f8ff}').contains(typed))
}

/// The key at the place that a browser calls `code`, to which the layout gives `name`.
///
/// As in a browser, its number follows the layout where that is Latin, and else the place. So Ctrl+R is found by its
/// number on any layout.
pub fn key_at(code: &str, name: &str) -> Key {
    let number_of = |name: &str| Key::named(name).map(|key| key.number).filter(|&number| number != 0);
    let on_us_keyboard = code.strip_prefix("Key").or(code.strip_prefix("Digit")).or(Key::name_of_code(code));
    let on_keypad = code.starts_with("Numpad").then(|| "0123456789*+,-./".find(name)).flatten();
    let number = match on_keypad {
        Some(index) => Some(96 + index as u8),
        None if code.starts_with("Digit") => on_us_keyboard.and_then(number_of),
        None => number_of(name).or(on_us_keyboard.and_then(number_of)),
    };
    Key { name: name.to_owned(), code: code.to_owned(), number: number.unwrap_or(0) }
}
