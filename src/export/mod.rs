//! Writes pictures and plotted values to files. A web page has only PNG, GIF and SVG.

#[cfg_attr(target_family = "wasm", path = "held_animation.rs")]
mod animation;
#[cfg(not(target_family = "wasm"))]
mod apng;
mod encoders;
mod gif;
#[cfg(not(target_family = "wasm"))]
mod numbered;
mod page;
mod palette;
mod parallel;
mod patch;
#[cfg(not(target_family = "wasm"))]
mod pdf;
#[cfg(not(target_family = "wasm"))]
mod plot_table;
#[cfg(not(target_family = "wasm"))]
mod plotter;
mod settings;
#[cfg(not(target_family = "wasm"))]
mod sheet;
mod shots;
mod still;
mod svg;
mod vector;
#[cfg(not(target_family = "wasm"))]
mod video;

pub use animation::Animation;
pub use encoders::Exports;
pub use page::Page;
pub use parallel::encode_in_order;
pub use settings::Settings;
pub use still::write_png;
pub use svg::Svg;
pub use vector::VectorExport;
#[cfg(not(target_family = "wasm"))]
pub use {numbered::Numbering, pdf::Pdf, plot_table::PlotTable, plotter::Plotter, sheet::ContactSheet};
