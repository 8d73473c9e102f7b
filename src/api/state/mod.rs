//! All that built-ins can read and change, and snapshots of it.

pub mod clock;
pub mod context;
pub mod files;
pub mod input;
pub mod key;
pub mod pushes;
pub mod settings;
pub mod snapshot;
pub mod tape;
pub mod tasks;
