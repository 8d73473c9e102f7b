//! Writes pictures to files.

mod still;

pub use still::write_png;
