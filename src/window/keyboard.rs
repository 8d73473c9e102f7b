//! Turns a system's key presses into a browser's.

mod minifb_keys;

pub use minifb_keys::MinifbKeys;

use crate::api::Key;
pub use crate::ui::Keyboard;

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
