//! Matter.js, toxiclibs and ml5, which are built in under their own names.
//!
//! `scripts` keeps their files out of the sketch. `unpack` then turns each use of one into a single identifier that
//! holds the full path, such as `Matter.Bodies.circle`, so that the rest of the importer never sees an alias. `calls`
//! tells what those identifiers mean.

mod aliases;
mod calls;
mod scripts;
mod unpack;

pub use calls::{builtin_name, is_library_path, library_class, library_function, library_helper, missing_from_library};
pub use scripts::{is_library_script, needed_scripts};
pub use unpack::unpack;
