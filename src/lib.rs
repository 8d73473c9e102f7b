//! Runs creative-coding sketches written in Rhai.

pub mod api;
pub mod canvas;
pub mod cli;
pub mod diagnostic;
pub mod export;
pub mod files;
pub mod import;
pub mod lsp;
pub mod math;
pub mod physics;
pub mod room;
pub mod runtime;
pub mod script;
mod stop;
pub mod value;
pub mod window;
