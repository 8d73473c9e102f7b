//! Writes pictures and plotted values to files.

mod animation;
mod apng;
mod gif;
mod numbered;
mod palette;
mod parallel;
mod patch;
mod plot_table;
mod still;
mod svg;
mod video;

pub use animation::Animation;
pub use plot_table::PlotTable;
pub use still::write_png;
pub use svg::Svg;
