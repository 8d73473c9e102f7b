//! The screen as the hand-written panels use it.

use glam::{DVec2, uvec2};

use super::{Screen, UserInput};
use crate::api::Cursor;
use crate::canvas::Frame;
use crate::diagnostic::Checked;
use crate::runtime::Event;
use crate::window::keys::Shortcut;

pub enum Action {
    Event(Event),
    Shortcut(Shortcut),
}

/// A picture as `0x00RRGGBB`, row by row.
#[derive(Default)]
pub struct Pixels {
    colors: Vec<u32>,
    pub size: (usize, usize),
}

impl Pixels {
    pub fn set(&mut self, frame: &Frame) {
        frame.write_0rgb(&mut self.colors);
        self.size = (frame.width as usize, frame.height as usize);
    }

    /// Adds `color` to the right and below, up to `size`.
    pub fn grow(&mut self, size: (usize, usize), color: u32) {
        let (width, height) = std::mem::replace(&mut self.size, size);
        self.colors.resize(size.0 * size.1, color);
        for y in (0..height).rev().filter(|_| size.0 > width) {
            self.colors.copy_within(y * width..(y + 1) * width, y * size.0);
            self.colors[y * size.0 + width..(y + 1) * size.0].fill(color);
        }
    }

    /// `other` has to fit.
    pub fn paste(&mut self, other: &Self, x: usize, y: usize) {
        for (row, theirs) in self.colors.chunks_mut(self.size.0).skip(y).zip(other.colors.chunks(other.size.0)) {
            row[x..][..theirs.len()].copy_from_slice(theirs);
        }
    }
}

impl Screen {
    pub fn room(&self) -> DVec2 {
        self.work_area().as_dvec2()
    }

    pub fn show(&mut self) -> Checked<()> {
        let pixels = std::mem::take(&mut self.pixels);
        let size = uvec2(pixels.size.0 as u32, pixels.size.1 as u32);
        self.open(size)?;
        if self.size() != Some(size) {
            self.resize(size);
        }
        let result = self.present(&pixels.colors, size);
        self.pixels = pixels;
        result
    }

    pub(in crate::window) fn poll(&mut self, cursor: Cursor) -> Checked<Vec<Action>> {
        self.set_cursor(cursor);
        let action = |input| match input {
            UserInput::KeyDown { key, modifiers, is_repeat } => match Shortcut::of(&key, modifiers.control) {
                Some(shortcut) => (!is_repeat || shortcut.repeats()).then_some(Action::Shortcut(shortcut)),
                None => (!is_repeat).then_some(Action::Event(Event::KeyPressed(key))),
            },
            UserInput::KeyUp { key, modifiers } => {
                Shortcut::of(&key, modifiers.control).is_none().then_some(Action::Event(Event::KeyReleased(key)))
            }
            UserInput::Text(_) => None,
            UserInput::Mouse(event) => Some(Action::Event(event)),
        };
        Ok(self.take_input()?.into_iter().filter_map(action).collect())
    }
}
