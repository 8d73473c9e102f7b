//! The motion of balls, springs and pendulums. One step is one frame, y points down, and angles are radians.

mod ball;
mod grab;
mod pendulum;
pub mod rigid;
pub mod soft;
mod spring;

pub use ball::{Ball, Spin, attraction, resistance};
pub use grab::Grab;
pub use pendulum::Pendulum;
pub use spring::Spring;
