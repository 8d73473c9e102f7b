//! Every call that running a sketch makes to the file system.

mod atomic;
pub mod disk;
pub mod read;

pub use atomic::{Draft, nearest_folder, write_atomically};
pub use read::{neighbours, read_bytes, read_text};
