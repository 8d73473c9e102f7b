//! Reads the keyboard through minifb.

use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key as Physical, Window};

use super::{Keyboard, key_at, typed_character};
use crate::api::Key;
use crate::window::screen::UserInput;

enum Signal {
    Down(Physical),
    Up(Physical),
    /// Follows the key that typed it, and knows about Shift and the keyboard's layout.
    Character(char),
}

/// A callback sees every tap, however short.
struct Listener(Sender<Signal>);

impl InputCallback for Listener {
    fn add_char(&mut self, code_point: u32) {
        if let Some(character) = typed_character(code_point) {
            _ = self.0.send(Signal::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Physical, is_down: bool) {
        _ = self.0.send(if is_down { Signal::Down(key) } else { Signal::Up(key) });
    }
}

#[derive(Default)]
pub struct MinifbKeys {
    /// `None` until a window is listened to.
    signals: Option<Receiver<Signal>>,
    keyboard: Keyboard,
    had_focus: bool,
}

impl MinifbKeys {
    pub fn lose_window(&mut self) {
        self.signals = None;
    }

    /// What has been typed since the last call.
    pub fn take_input(&mut self, window: &mut Window) -> Vec<UserInput> {
        let Some(signals) = &self.signals else {
            let (sender, signals) = channel();
            window.set_input_callback(Box::new(Listener(sender)));
            self.signals = Some(signals);
            return self.keyboard.release_all();
        };
        let (mut input, mut signals) = (Vec::new(), signals.try_iter().peekable());
        while let Some(signal) = signals.next() {
            match signal {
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
        let has_focus = window.is_active();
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
