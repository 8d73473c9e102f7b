//! Every call that running a sketch makes to the file system.

mod atomic;
pub mod disk;
pub mod read;
mod spreadsheet;

pub use atomic::{Draft, nearest_folder, write_atomically};
pub use read::{neighbours, read_bytes, read_text};
pub use spreadsheet::{is_formula, spreadsheet_text};
