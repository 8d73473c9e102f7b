//! Runs p5-style creative-coding sketches written in Rhai, in a window or frame by frame.
//!
//! [`Options`] says which sketch to run, and gives it functions of your own. From there,
//! [`start`](Options::start) gives a [`Sketch`] to step, and [`open_window`](Options::open_window) shows it.
//!
//! ```
//! use sketch::{Input, Options};
//!
//! let code = "fn draw() { background(twice(mouseX), 0, 0); }";
//! let mut sketch = Options::from_text("red.rhai", code).register_fn("twice", |x: f64| 2.0 * x).start()?;
//! sketch.send(Input::MouseMoved(60.0, 0.0))?;
//! sketch.step()?;
//! assert_eq!(sketch.picture().pixel(0, 0), Some([120, 0, 0, 255]));
//! # Ok::<(), Box<sketch::Diagnostic>>(())
//! ```

#![cfg_attr(not(feature = "internals"), deny(missing_docs))]
#![cfg_attr(
    not(feature = "jit"),
    allow(dead_code, unused_imports, reason = "the compiler is the only user of some items")
)]

mod export;
mod face;
mod files;
#[cfg(not(target_family = "wasm"))]
mod import;
#[cfg(not(target_family = "wasm"))]
mod lsp;
mod neural;
#[cfg(target_family = "wasm")]
mod page_host;
mod player;
mod stop;
#[cfg(feature = "internals")]
pub mod ui;
#[cfg(not(feature = "internals"))]
mod ui;

// This crate's own tests reach into these. Safe code can corrupt memory through them.
// They are written out because rustfmt does not look for modules inside a macro.
#[cfg(feature = "internals")]
pub mod api;
#[cfg(not(feature = "internals"))]
mod api;
#[cfg(feature = "internals")]
pub mod canvas;
#[cfg(not(feature = "internals"))]
mod canvas;
#[cfg(all(feature = "internals", not(target_family = "wasm")))]
pub mod cli;
#[cfg(all(not(feature = "internals"), not(target_family = "wasm")))]
mod cli;
#[cfg(feature = "internals")]
pub mod diagnostic;
#[cfg(not(feature = "internals"))]
mod diagnostic;
#[cfg(feature = "internals")]
pub mod math;
#[cfg(not(feature = "internals"))]
mod math;
#[cfg(feature = "internals")]
pub mod physics;
#[cfg(not(feature = "internals"))]
mod physics;
#[cfg(feature = "internals")]
pub mod room;
#[cfg(not(feature = "internals"))]
mod room;
#[cfg(feature = "internals")]
pub mod runtime;
#[cfg(not(feature = "internals"))]
mod runtime;
#[cfg(feature = "internals")]
pub mod script;
#[cfg(not(feature = "internals"))]
mod script;
#[cfg(feature = "internals")]
pub mod value;
#[cfg(not(feature = "internals"))]
mod value;
#[cfg(all(feature = "internals", not(target_family = "wasm")))]
pub mod web;
#[cfg(all(not(feature = "internals"), not(target_family = "wasm")))]
mod web;
#[cfg(all(feature = "internals", not(target_family = "wasm")))]
pub mod window;
#[cfg(all(not(feature = "internals"), not(target_family = "wasm")))]
mod window;

pub use crate::diagnostic::{Checked as Result, Diagnostic, Place, Severity};
pub use crate::face::{Input, MouseButton, Options, Picture, Reloaded, Sketch, Tier};
pub use {glam, rhai};

/// The whole `sketch` program. It reads the process's arguments, and may replace the process, so call it first.
#[cfg(not(target_family = "wasm"))]
pub fn run_command_line() -> std::process::ExitCode {
    #[cfg(target_os = "linux")]
    room::restart_frugally_if_capped();
    if cfg!(windows) {
        // A window may belong to any thread there.
        let ran = room::deep_thread().spawn(cli::main).map(std::thread::JoinHandle::join);
        return ran.map_or_else(|_| cli::main(), |status| status.unwrap_or(std::process::ExitCode::FAILURE));
    }
    cli::main()
}
