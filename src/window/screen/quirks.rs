//! What Windows and macOS need done differently, as plain functions that can be tested anywhere.

use glam::{DVec2, UVec2, dvec2};

use super::UserInput;
use crate::api::Button;
use crate::runtime::Event;
use crate::ui::Modifiers;
use crate::window::mouse::NOTCH;

/// What one of Windows' messages to a window means, among those that minifb drops or tells too little of.
#[derive(PartialEq, Debug)]
pub enum WindowsMessage {
    /// `is_held` says whether any button is down afterwards, so that the window must keep the mouse.
    Mouse {
        input: Vec<UserInput>,
        is_held: bool,
    },
    Alt {
        is_right: bool,
        is_down: bool,
    },
}

impl WindowsMessage {
    pub fn read(message: u32, wparam: usize, lparam: isize) -> Option<Self> {
        const ALT_KEY: usize = 0x12;
        const ANY_BUTTON: usize = 0x13;
        const EXTENDED_KEY: isize = 1 << 24;
        const PER_NOTCH: f64 = 120.0;
        // A drag can go left of the window or above it, so the halves are signed.
        let moved = Event::MouseMoved(dvec2((lparam as i16).into(), ((lparam >> 16) as i16).into()));
        let turn = f64::from((wparam >> 16) as i16) / PER_NOTCH * NOTCH;
        let events = match message {
            // WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP.
            0x100 | 0x101 | 0x104 | 0x105 if wparam == ALT_KEY => {
                return Some(Self::Alt { is_right: lparam & EXTENDED_KEY != 0, is_down: message.is_multiple_of(2) });
            }
            // WM_MOUSEMOVE, then down, up and double click for each button.
            0x200 => vec![moved],
            0x201..=0x209 => {
                let button = [Button::Left, Button::Right, Button::Center][(message - 0x201) as usize / 3];
                let is_up = (message - 0x201) % 3 == 1;
                vec![moved, if is_up { Event::MouseReleased(button) } else { Event::MousePressed(button) }]
            }
            // WM_MOUSEWHEEL and WM_MOUSEHWHEEL.
            0x20a => vec![Event::MouseWheel(dvec2(0.0, -turn))],
            0x20e => vec![Event::MouseWheel(dvec2(turn, 0.0))],
            _ => return None,
        };
        Some(Self::Mouse {
            input: events.into_iter().map(UserInput::Mouse).collect(),
            is_held: wparam & ANY_BUTTON != 0,
        })
    }
}

/// Alt+F4, which minifb keeps from Windows.
pub fn closes_window(input: &UserInput) -> bool {
    matches!(input, UserInput::KeyDown { key, modifiers: Modifiers { alt: true, .. }, .. } if key.name == "F4")
}

/// Windows counts the calls that show and hide the cursor, so each must be a change.
#[derive(Default)]
pub struct CursorSwitch {
    is_hidden: bool,
}

impl CursorSwitch {
    /// The visibility to ask for, if any.
    pub fn turn(&mut self, is_visible: bool) -> Option<bool> {
        (std::mem::replace(&mut self.is_hidden, !is_visible) == is_visible).then_some(is_visible)
    }
}

/// How many pixels there are to each unit that minifb measures a window in. That is 2 on a Retina screen.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct WindowScale(pub f64);

impl WindowScale {
    pub fn to_pixels(self, units: DVec2) -> DVec2 {
        units * self.0
    }

    pub fn to_units(self, pixels: UVec2) -> UVec2 {
        (pixels.as_dvec2() / self.0).ceil().as_uvec2()
    }
}
