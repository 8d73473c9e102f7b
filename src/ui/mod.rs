//! The panels round the canvas, drawn into a frame. They know no window system.

pub mod controls;
pub mod gallery;
mod gui;
pub mod inspector;
mod painter;
pub mod theme;

pub use gui::Gui;
