//! Random numbers, noise, angles and number formats that agree with p5's. Plain Rust.

mod angle;
pub mod digits;
pub mod format;
mod noise;
pub mod parse;
mod random;
mod real;
pub mod scalar;
pub mod simd;
pub mod sine;
pub mod vector;

pub use angle::AngleMode;
pub use noise::Noise;
pub use random::Random;
pub use real::Real;
