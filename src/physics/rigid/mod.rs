//! Rigid bodies in the units of Matter.js: pixels, milliseconds and radians, with y pointing down.
//! A velocity is the distance covered in [`BASE_DELTA`], whatever the length of a step.
//!
//! A [`Body`] and a [`Constraint`] are plain values that need no world. A [`World`] holds them under ids that the
//! caller chooses, and each step takes up whatever was changed in them since the last. Rapier finds and solves
//! contacts and joints, in pixels and seconds.

mod body;
mod bounce;
mod collisions;
mod constraint;
mod contact_rules;
mod joint;
mod outline;
mod rapier;
mod shape;
mod simulated;
mod world;

pub use body::{Body, Filter};
pub use collisions::{Collisions, Pair, PartId};
pub use constraint::{Anchor, Constraint};
pub use outline::Chamfer;
pub use shape::{Part, Shape, ShapeError};
pub use world::{Id, World};

/// The usual length of a step, in milliseconds.
pub const BASE_DELTA: f64 = 1000.0 / 60.0;
