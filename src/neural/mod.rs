//! Small neural networks, with ml5's formulas. Plain Rust.
//!
//! `exp`, `log` and the like come from `libm`, because those of the platforms differ in their last digit, and
//! evolution would soon make that visible.

mod activation;
mod columns;
mod model;
mod optimizer;
mod training;

pub use activation::Activation;
pub use columns::{Column, Table, encode, unit_count};
pub use model::{Layer, Model, nudged};
pub use optimizer::Optimizer;
pub use training::{Epoch, Loss, Schedule, Training};
