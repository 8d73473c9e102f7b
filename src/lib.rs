//! Runs creative-coding sketches written in Rhai.

pub mod canvas;
