//! What a sketch knows of the window and the monitor that its canvas is shown on.

use std::sync::{Mutex, MutexGuard, PoisonError};

use glam::DVec2;

/// Sizes are in sketch units.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Display {
    /// The room for the canvas.
    pub window: DVec2,
    pub screen: DVec2,
    pub density: f64,
    pub is_fullscreen: bool,
}

/// What stands in where there is no window.
impl Default for Display {
    fn default() -> Self {
        let size = DVec2::new(1280.0, 720.0);
        Self { window: size, screen: size, density: 1.0, is_fullscreen: false }
    }
}

/// The real window as it now is, shared between its thread and the sketch's. No rewind or restart changes it.
#[derive(Default)]
pub struct LiveWindow(Mutex<State>);

#[derive(Default)]
struct State {
    display: Display,
    fullscreen_request: Option<bool>,
}

impl LiveWindow {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn display(&self) -> Display {
        self.state().display
    }

    /// The sketch hears of it before its next frame.
    pub fn set_display(&self, display: Display) {
        let [window, screen] = [display.window, display.screen]
            .map(|size| size.floor().max(DVec2::ONE).min(DVec2::splat(super::MAX_SIDE.into())));
        self.state().display = Display { window, screen, ..display };
    }

    pub fn request_fullscreen(&self, on: bool) {
        self.state().fullscreen_request = Some(on);
    }

    /// What the sketch has asked for since the last call.
    pub fn take_fullscreen_request(&self) -> Option<bool> {
        self.state().fullscreen_request.take()
    }
}
