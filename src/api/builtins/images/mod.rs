//! Images, off-screen graphics and pixels.

mod animation;
mod decode;
pub mod drawing;
pub mod effects;
pub mod layer;
pub mod loading;
pub mod pixels;
pub mod saving;

pub use layer::{Layer, Surface};

use crate::api::{Entry, Owner};

/// Whether a built-in may look at the main canvas's pixels. All that do are in these two topics.
pub fn reads_canvas(entry: Entry) -> bool {
    let mut readers = pixels::TOPIC.functions.iter().chain(saving::PICTURES.functions);
    entry.owner == Owner::Global && readers.any(|reader| reader.name == entry.builtin.name)
}
