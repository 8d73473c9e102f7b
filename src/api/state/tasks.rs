//! Work that a built-in leaves for the end of the frame, as a browser's timers and promises would run it.

use crate::api::Context;
use crate::value::{Outcome, TraceEntry, Value};

/// Whether a [`Task`] runs again after the next frame.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Progress {
    Ongoing,
    Finished,
}

/// All that a task knows is in its subject, so it is collected and rewound like any value.
#[derive(Clone, Copy)]
pub struct Task {
    pub subject: Value,
    pub step: fn(&mut Context, Value) -> Outcome<Progress>,
    /// The call that left it, where its faults are reported.
    pub at: TraceEntry,
}

impl Context {
    /// Has `step` run at the end of each frame, whether or not `draw` is called, until it says that it has finished.
    /// A task that another task leaves waits for the next frame.
    pub fn defer(&mut self, subject: Value, step: fn(&mut Context, Value) -> Outcome<Progress>) {
        self.tasks.push(Task { subject, step, at: self.at });
    }
}
