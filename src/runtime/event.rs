//! What the user does.

use glam::DVec2;

use crate::api::{Button, Gesture, Key};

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
    /// To this `windowWidth` and `windowHeight`.
    WindowResized(DVec2),
    /// The window fills the screen, or stops doing so.
    Fullscreen(bool),
    /// A value set in the inspector.
    Changed(super::Change),
    /// Works a control. They count from 0 in the order they were made.
    Gesture(usize, Gesture),
}

impl Event {
    pub fn is_for_control(&self) -> bool {
        matches!(self, Self::Gesture(..))
    }
}
