//! What a Rust program sees of this crate.

mod input;
mod options;
mod sketch;

pub use input::{Input, MouseButton};
pub use options::{Options, Tier};
pub use sketch::{Picture, Reloaded, Sketch};
