//! One test binary, so that it links once.

mod builtins;
mod canvas;
mod cases;
mod cli;
mod collections;
mod controls;
mod dates;
mod decoding;
#[cfg(target_os = "linux")]
mod desktop;
mod display;
mod drawing;
mod drawing_context;
mod effects;
mod export;
mod files;
mod gallery;
mod gradients;
mod helpers;
mod host;
mod images;
mod import;
mod import_libraries;
mod import_pages;
mod import_programs;
mod import_versions;
mod input;
mod inspector;
mod interruption;
#[cfg(feature = "jit")]
mod lanes;
mod language;
mod limits;
#[cfg(target_os = "linux")]
mod live;
mod lsp;
mod messages;
mod neural;
#[cfg(target_os = "linux")]
mod panels;
mod paper;
#[cfg(feature = "jit")]
mod parallel;
mod patterns;
mod physics;
mod picture;
mod plots;
mod plotter;
mod programs;
mod quirks;
mod raster;
mod reference;
mod reload;
mod reload_search;
mod rewind;
mod rigid;
mod rigid_solver;
mod robustness;
mod saving;
mod seeds;
mod shadows;
mod sketches;
mod soft;
mod stock_rhai;
mod strings;
mod support;
mod svg;
mod svg_images;
mod tables;
mod text;
mod tiers;
mod web;
#[cfg(target_os = "linux")]
mod window;
