//! The browser's pointer and key events. Places are in the stage's pixels.

use glam::DVec2;
use wasm_bindgen::prelude::wasm_bindgen;

use super::Page;
use crate::api::{Button, Key};
use crate::runtime::Event;
use crate::ui::UserInput;

#[wasm_bindgen]
impl Page {
    pub fn move_mouse(&mut self, x: f64, y: f64) {
        self.hear([UserInput::Mouse(Event::MouseMoved(DVec2::new(x, y)))]);
    }

    /// Buttons are numbered left, middle, right.
    pub fn set_button(&mut self, number: usize, is_down: bool) {
        let event = if is_down { Event::MousePressed } else { Event::MouseReleased };
        self.hear(Button::ALL.get(number).map(|&button| UserInput::Mouse(event(button))));
    }

    pub fn double_click(&mut self) {
        self.hear([UserInput::Mouse(Event::DoubleClicked)]);
    }

    pub fn turn_wheel(&mut self, x: f64, y: f64) {
        self.hear([UserInput::Mouse(Event::MouseWheel(DVec2::new(x, y)))]);
    }

    pub fn leave(&mut self) {
        self.hear([UserInput::MouseLeft]);
    }

    /// `place` is any number that is the key's own.
    pub fn press_key(&mut self, place: u32, name: String, code: String, number: u8, typed: &str) {
        let input = self.keyboard.press(place, Key { name, code, number }, typed.chars().next());
        self.hear(input);
    }

    pub fn release_key(&mut self, place: u32) {
        let input = self.keyboard.release(place);
        self.hear(input);
    }

    pub fn release_keys(&mut self) {
        let input = self.keyboard.release_all();
        self.hear(input);
    }

    /// Text that came with no key: pasted, or from a phone's keyboard.
    pub fn type_text(&mut self, text: &str) {
        self.hear(text.chars().filter(|letter| !letter.is_control()).map(UserInput::Text));
    }
}

impl Page {
    fn hear(&mut self, inputs: impl IntoIterator<Item = UserInput>) {
        inputs.into_iter().for_each(|input| self.stage.hear(input, &mut self.gui, &self.surface));
    }
}
