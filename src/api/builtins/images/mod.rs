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
