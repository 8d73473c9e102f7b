//! Soft bodies: particles that Verlet integration moves, and springs that are relaxed one after another.
//!
//! The results are those of toxiclibs to the last bit, so the order of the arithmetic matters throughout.

mod behavior;
mod mesh;
pub mod vector;

pub use behavior::Behavior;
pub use mesh::{Mesh, Node, Spring};
