//! The resolved program as a tree, and each function as bytecode.

pub mod bytecode;
pub mod lower;
pub mod program;
