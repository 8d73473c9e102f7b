//! The mouse and the keyboard.

mod key;
pub(super) mod keyboard;
pub(super) mod mouse;
mod state;

pub use key::Key;
pub use state::{Button, Cursor, Input, Press};

/// The functions that a sketch may define for the runtime to call.
pub const CALLBACKS: &[&str] = &[
    "preload",
    "setup",
    "draw",
    "mouseMoved",
    "mouseDragged",
    "mousePressed",
    "mouseReleased",
    "mouseClicked",
    "doubleClicked",
    "mouseWheel",
    "keyPressed",
    "keyReleased",
    "keyTyped",
];
