//! The panels round the canvas, drawn into a frame. They know no window system.
//!
//! A host gives the user's input to a [`Router`], runs [`Panels`] in a [`Gui`], and shows the pixels.

mod console;
pub mod controls;
pub mod gallery;
mod graphs;
mod gui;
mod help;
mod icons;
mod input;
pub mod inspector;
mod keyboard;
mod layout;
mod mark;
mod notice;
mod painter;
mod panels;
mod router;
mod shortcut;
mod status;
pub mod theme;
mod toolbar;

pub use console::{Console, LineKind};
pub use gui::Gui;
pub use input::{Modifiers, UserInput};
pub use keyboard::Keyboard;
pub use layout::{Extents, Fit, Layout};
pub use panels::{PanelAction, Panels};
pub use router::Router;
pub use shortcut::Shortcut;
pub use status::{Note, Status};
