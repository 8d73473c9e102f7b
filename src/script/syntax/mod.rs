//! A sketch's files, Rhai's trees for them, and hints for the mistakes that stop them being parsed.

pub mod hints;
pub mod parse;
pub mod sources;
