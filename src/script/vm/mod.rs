//! The machine that runs a program, and what each of its steps means on every tier.

pub mod control;
pub mod explain;
pub mod interpreter;
pub mod machine;
pub mod methods;
mod perform;
mod sort_keys;
