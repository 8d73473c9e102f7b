//! Matter.js, toxiclibs and ml5, which are built in under their own names.
//!
//! `scripts` keeps their files out of the sketch. `unpack` then turns each use of one into a single identifier that
//! holds the full path, such as `Matter.Bodies.circle`, so that the rest of the importer never sees an alias. `calls`
//! words those identifiers.

mod aliases;
mod calls;
mod helpers;
mod scripts;
mod unpack;

pub use calls::{is_library_path, library_class};
pub use helpers::helper_functions;
pub use scripts::{is_library_script, needed_scripts};
pub use unpack::unpack;
