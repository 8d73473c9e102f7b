//! Writes pictures to files.

mod atomic;
mod still;

pub use atomic::write_atomically;
pub use still::write_png;
