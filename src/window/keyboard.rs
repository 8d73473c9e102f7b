//! Turns minifb's keys and characters into a browser's key events.

use std::sync::mpsc::{Receiver, Sender, channel};

use minifb::{InputCallback, Key as Physical};

use super::keys::Shortcut;
use crate::api::Key;
use crate::runtime::Event;

/// Something that the user did.
pub enum Action {
    Event(Event),
    Shortcut(Shortcut),
}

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
        if let Some(character) = char::from_u32(code_point).filter(|character| !character.is_control()) {
            _ = self.0.send(Signal::Character(character));
        }
    }

    fn set_key_state(&mut self, key: Physical, is_down: bool) {
        _ = self.0.send(if is_down { Signal::Down(key) } else { Signal::Up(key) });
    }
}

pub struct Keyboard {
    signals: (Sender<Signal>, Receiver<Signal>),
    held: Vec<Held>,
    had_focus: bool,
}

struct Held {
    physical: Physical,
    key: Key,
    /// What it does, if it is one of the window's own keys.
    command: Option<Shortcut>,
}

impl Default for Keyboard {
    fn default() -> Self {
        Self { signals: channel(), held: Vec::new(), had_focus: false }
    }
}

impl Keyboard {
    pub fn listener(&self) -> Box<dyn InputCallback> {
        Box::new(Listener(self.signals.0.clone()))
    }

    /// What has been typed since the last call.
    pub fn take_actions(&mut self, has_focus: bool) -> Vec<Action> {
        let released = |held: Held| held.command.is_none().then_some(Action::Event(Event::KeyReleased(held.key)));
        let mut events = Vec::new();
        let mut signals = self.signals.1.try_iter().peekable();
        while let Some(signal) = signals.next() {
            let with_control = self.held.iter().any(|held| held.key.name == "Control");
            match signal {
                Signal::Down(physical) => {
                    let typed = signals.next_if(|next| matches!(next, Signal::Character(_)));
                    if let Some(held) = self.held.iter().find(|held| held.physical == physical) {
                        events.extend(held.command.filter(|command| command.repeats()).map(Action::Shortcut));
                    } else if let Some(key) = translate(physical, typed) {
                        let command = Shortcut::of(&key, with_control);
                        events.push(command.map_or(Action::Event(Event::KeyPressed(key.clone())), Action::Shortcut));
                        self.held.push(Held { physical, key, command });
                    }
                }
                Signal::Up(physical) => {
                    events.extend(self.held.extract_if(.., |held| held.physical == physical).filter_map(released));
                }
                // A letter such as é, whose key minifb does not know and whose release it will not report.
                Signal::Character(character) => {
                    let tap = |key: Key| [Event::KeyPressed(key.clone()), Event::KeyReleased(key)];
                    let tapped = Key::named(&character.to_string()).into_iter().flat_map(tap);
                    events.extend(tapped.map(Action::Event));
                }
            }
        }
        // The releases will go to another window.
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            events.extend(self.held.drain(..).filter_map(released));
        }
        events
    }
}

fn translate(physical: Physical, typed: Option<Signal>) -> Option<Key> {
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
    let mut key = Key::named(name);
    if let Some(Signal::Character(character)) = typed {
        let name = character.to_string();
        key = key.or_else(|| Key::named(&name)).map(|key| Key { name, ..key });
    }
    if matches!(physical, RightShift | RightCtrl | RightAlt | RightSuper) {
        key = key.map(|key| Key { code: key.code.replace("Left", "Right"), ..key });
    }
    key
}
