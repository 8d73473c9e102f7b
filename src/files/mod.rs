//! Every call that running a sketch makes to the file system. In a web page, that is a map in memory.

#[cfg_attr(target_family = "wasm", path = "memory.rs")]
pub mod disk;
#[cfg(not(target_family = "wasm"))]
mod draft;
mod names;
pub mod read;
mod spreadsheet;

pub use disk::{Scratch, neighbours, write_atomically};
#[cfg(not(target_family = "wasm"))]
pub use draft::{Draft, nearest_folder};
pub use names::{MAIN_FILE, is_hidden, is_special_on_windows, normalized};
pub use read::{read_bytes, read_text};
pub use spreadsheet::{is_formula, spreadsheet_text};
