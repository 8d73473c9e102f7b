//! Runs creative-coding sketches written in Rhai.

pub mod api;
pub mod canvas;
pub mod math;
pub mod script;
pub mod value;
