//! The panels round the canvas, drawn into a frame. They know no window system.

pub mod controls;
pub mod gallery;
pub mod inspector;
