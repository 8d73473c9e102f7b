//! From a sketch's files to running code.
//!
//! Rhai's parser reads each file, [`resolve`] turns the trees into one [`program::Program`], and the
//! [`machine::Machine`] runs that on Rhai's engine, or through [`jit`] as machine code. What each step of it means is in [`perform`].

mod check;
mod classes;
mod control;
mod diagnostic;
mod evaluator;
mod explain;
mod habits;
mod jit;
mod live;
mod loaded;
mod machine;
mod methods;
mod numbers;
mod parse;
mod perform;
mod program;
mod resolve;
mod sources;
mod tweaks;

pub use check::{check, check_unsaved};
pub use control::{Control, with_deep_stack};
pub use diagnostic::{Diagnostic, Place, Severity};
pub use live::{Code, Refusal, Version};
pub use loaded::Script;
pub use machine::Tier;
pub use sources::{MAX_FILE_BYTES, Origin, Unsaved, files_of, identity, imported_path};
pub use tweaks::{Setting, Tweak, Tweaks};

/// A result whose error is ready to show.
pub type Checked<T> = Result<T, Box<Diagnostic>>;
