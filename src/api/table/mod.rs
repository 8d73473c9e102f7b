//! What a built-in is: its forms, its effects, how it reads its arguments, and its entry in the reference.

pub mod args;
pub mod builtin;
pub mod effects;
pub mod forms;
pub mod index;
mod libraries;
pub mod reference;
pub mod unsupported;
