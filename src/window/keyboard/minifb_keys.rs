//! Reads the keyboard through minifb.

use std::cell::RefCell;

use minifb::{InputCallback, Key as Physical, Window};

use super::{Keyboard, key_at, typed_character};
use crate::api::Key;
use crate::window::screen::UserInput;

#[derive(PartialEq)]
enum Signal {
    Down(Physical),
    Up(Physical),
    /// Follows the key that typed it, and knows about Shift and the keyboard's layout.
    Character(char),
}

thread_local! {
    /// What the window on this thread has heard since it was last asked.
    static SIGNALS: RefCell<Vec<Signal>> = RefCell::default();
}

/// A callback sees every tap, however short.
struct Listener;

impl InputCallback for Listener {
    fn add_char(&mut self, code_point: u32) {
        SIGNALS.with_borrow_mut(|signals| signals.extend(typed_character(code_point).map(Signal::Character)));
    }

    fn set_key_state(&mut self, key: Physical, is_down: bool) {
        MinifbKeys::hear(key, is_down);
    }
}

#[derive(Default)]
pub struct MinifbKeys {
    keyboard: Keyboard,
    had_focus: bool,
    has_lost_window: bool,
}

impl MinifbKeys {
    pub fn listen_to(window: &mut Window) {
        window.set_input_callback(Box::new(Listener));
    }

    pub fn hear(key: Physical, is_down: bool) {
        SIGNALS.with_borrow_mut(|signals| signals.push(if is_down { Signal::Down(key) } else { Signal::Up(key) }));
    }

    pub fn lose_window(&mut self) {
        self.has_lost_window = true;
    }

    /// What has been typed since the last call.
    pub fn take_input(&mut self, has_focus: bool) -> Vec<UserInput> {
        let (mut input, mut signals) = (Vec::new(), SIGNALS.take().into_iter().peekable());
        if std::mem::take(&mut self.has_lost_window) {
            input = self.keyboard.release_all();
        }
        while let Some(signal) = signals.next() {
            match signal {
                // Windows reports AltGr as the left Ctrl and then the right Alt.
                Signal::Down(Physical::LeftCtrl) if signals.next_if_eq(&Signal::Down(Physical::RightAlt)).is_some() => {
                    input.extend(self.keyboard.press(Physical::RightAlt as u32, key_at("AltRight", "AltGraph"), None));
                }
                Signal::Down(physical) => {
                    let typed = signals.next_if_map(|next| match next {
                        Signal::Character(character) => Ok(character),
                        other => Err(other),
                    });
                    if let Some(key) = translate(physical, typed) {
                        input.extend(self.keyboard.press(physical as u32, key, typed));
                    }
                }
                Signal::Up(physical) => input.extend(self.keyboard.release(physical as u32)),
                // minifb does not know its key, and will not report the release.
                Signal::Character(character) => {
                    input.extend(self.keyboard.press(u32::MAX, key_at("", &character.to_string()), Some(character)));
                    input.extend(self.keyboard.release(u32::MAX));
                }
            }
        }
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            input.extend(self.keyboard.release_all());
        }
        input
    }
}

fn translate(physical: Physical, typed: Option<char>) -> Option<Key> {
    use Physical::*;
    // Most of minifb's names are the browser's.
    let spelt = format!("{physical:?}");
    let name = match physical {
        Left | Right | Up | Down => &format!("Arrow{spelt}"),
        LeftShift | RightShift => "Shift",
        LeftCtrl | RightCtrl => "Control",
        LeftAlt | RightAlt => "Alt",
        LeftSuper | RightSuper => "Meta",
        NumPadEnter => "Enter",
        Menu => "ContextMenu",
        Apostrophe => "'",
        LeftBracket => "[",
        RightBracket => "]",
        _ if spelt.len() == 1 => &spelt.to_lowercase(),
        _ => Key::name_of_code(&spelt).unwrap_or(spelt.trim_start_matches("Key")),
    };
    let typed = typed.map(String::from);
    let mut code = Key::named(name).or_else(|| Key::named(typed.as_ref()?))?.code;
    if matches!(physical, RightShift | RightCtrl | RightAlt | RightSuper) {
        code = code.replace("Left", "Right");
    }
    Some(key_at(&code, typed.as_deref().unwrap_or(name)))
}
