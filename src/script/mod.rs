//! From a sketch's files to running code.
//!
//! `syntax` has Rhai's parser read each file, and `resolve` turns the trees into one program in `ir`. The machine in
//! `vm` runs each function on one of three tiers: Rhai's `engine`, the interpreter, or the machine code of `jit`.
//! `live` swaps an edit in under the running state.

mod engine;
mod ir;
#[cfg_attr(not(feature = "jit"), path = "no_jit.rs")]
mod jit;
mod live;
mod loaded;
mod mentions;
mod pixel_use;
mod resolve;
mod syntax;
mod vm;

pub use live::tweaks::{TweakValue, Tweaks};
pub use live::{Code, Refusal, Version};
pub use loaded::Script;
pub use mentions::Mentions;
pub use resolve::check::{check, check_unsaved};
pub use syntax::sources::{MAX_FILE_BYTES, Origin, Unsaved, files_of, identity, imported_path};
pub use vm::control::{Control, with_deep_stack};
pub use vm::machine::Tier;
