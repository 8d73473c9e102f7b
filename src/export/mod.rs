//! Writes pictures and plotted values to files.

mod animation;
mod apng;
mod encoders;
mod gif;
mod numbered;
mod page;
mod palette;
mod parallel;
mod patch;
mod pdf;
mod plot_table;
mod plotter;
mod settings;
mod sheet;
mod still;
mod svg;
mod vector;
mod video;

pub use animation::Animation;
pub use encoders::Exports;
pub use numbered::Numbering;
pub use page::Page;
pub use parallel::encode_in_order;
pub use pdf::Pdf;
pub use plot_table::PlotTable;
pub use plotter::Plotter;
pub use settings::Settings;
pub use sheet::ContactSheet;
pub use still::write_png;
pub use svg::Svg;
pub use vector::VectorExport;
