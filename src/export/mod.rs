//! Writes pictures to files.

mod animation;
mod apng;
mod gif;
mod numbered;
mod palette;
mod parallel;
mod patch;
mod still;
mod svg;
mod video;

pub use animation::Animation;
pub use still::write_png;
pub use svg::Svg;
