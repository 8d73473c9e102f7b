//! The mouse and the keyboard.

pub(super) mod keyboard;
pub(super) mod mouse;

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
    "windowResized",
];
