//! Runs creative-coding sketches written in Rhai.

pub mod api;
pub mod canvas;
#[cfg(not(target_family = "wasm"))]
pub mod cli;
pub mod diagnostic;
#[cfg(not(target_family = "wasm"))]
pub mod export;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod import;
#[cfg(not(target_family = "wasm"))]
pub mod lsp;
pub mod math;
pub mod physics;
pub mod room;
pub mod runtime;
pub mod script;
mod stop;
pub mod value;
#[cfg(not(target_family = "wasm"))]
pub mod window;
