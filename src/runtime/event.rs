//! What the user does.

use glam::DVec2;

use crate::api::{Button, Key};

/// Buttons and the wheel act wherever the mouse last moved to.
#[derive(Clone, PartialEq, Debug)]
pub enum Event {
    /// To this place, in sketch units.
    MouseMoved(DVec2),
    MousePressed(Button),
    MouseReleased(Button),
    /// Follows the second click's release.
    DoubleClicked,
    /// Right and down are positive, and a notch is about 100.
    MouseWheel(DVec2),
    KeyPressed(Key),
    KeyReleased(Key),
    /// A slider's value, a checkbox's 0 or 1, or a press of a button. Controls count from 0 in the order they were made.
    Control {
        index: usize,
        value: f64,
    },
}
