//! One running sketch: its start-up, frames, input and reloads. Nothing here needs a window.

mod assets;
mod deliver;
mod event;
mod history;
mod inspect;
mod recorder;
mod redraw;
mod reload;
mod replay;
mod rewind;
mod running;
#[cfg_attr(target_family = "wasm", path = "console.rs")]
mod terminal;
#[cfg(not(target_family = "wasm"))]
mod watchdog;

pub use assets::{Assets, Loaded};
pub use event::Event;
#[cfg(feature = "internals")]
pub use inspect::Step;
pub use inspect::{Access, Change, Content, Flaw, Inspection, Path, Query, Row};
pub use recorder::Recorder;
pub use reload::Reload;
pub use replay::Replay;
pub use running::{Launch, Pace, Sketch, random_seed};
pub use terminal::{print_line, report};
#[cfg(not(target_family = "wasm"))]
pub use watchdog::{Watchdog, with_watchdog};
