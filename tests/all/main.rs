//! One test binary, so that it links once.

mod builtins;
mod canvas;
mod cases;
mod cli;
mod controls;
mod decoding;
#[cfg(target_os = "linux")]
mod desktop;
mod display;
mod drawing;
mod effects;
mod export;
mod files;
mod gallery;
mod helpers;
mod host;
mod images;
mod import;
mod import_libraries;
mod input;
mod inspector;
mod interruption;
mod language;
mod limits;
#[cfg(target_os = "linux")]
mod live;
mod lsp;
mod messages;
mod neural;
#[cfg(target_os = "linux")]
mod panels;
mod physics;
mod picture;
mod plots;
mod programs;
mod raster;
mod reference;
mod reload;
mod reload_search;
mod rewind;
mod rigid;
mod rigid_solver;
mod robustness;
mod sketches;
mod soft;
mod stock_rhai;
mod support;
mod svg;
mod text;
mod tiers;
#[cfg(target_os = "linux")]
mod window;
