//! Remembers where each open `push` was called, to name the one that lacks its `pop`.

use crate::api::Context;
use crate::canvas::MAX_PUSHES;
use crate::value::{Fault, TraceEntry, Value};

#[derive(Default)]
pub struct Pushes {
    open: Vec<TraceEntry>,
    /// The first one that another function's `pop` closed. It is likelier to blame than those left open.
    suspect: Option<TraceEntry>,
}

impl Context {
    /// A graphics may stay pushed from frame to frame, so only the main canvas counts.
    #[inline]
    pub(in crate::api) fn note_push(&mut self) {
        if self.surface.owner == Value::UNIT && self.pushes.open.len() < MAX_PUSHES {
            self.pushes.open.push(self.at);
        }
    }

    #[inline]
    pub(in crate::api) fn note_pop(&mut self) {
        if self.surface.owner == Value::UNIT
            && let Some(push) = self.pushes.open.pop()
            && push.function != self.at.function
        {
            self.pushes.suspect.get_or_insert(push);
        }
    }

    /// Ends a frame's pushes. If it ran to its end, warns about one that is still open.
    pub fn close_pushes(&mut self, finished: bool) {
        if let (Some(&last), true) = (self.pushes.open.last(), finished) {
            self.at = self.pushes.suspect.unwrap_or(last);
            self.warn(|| {
                Fault::new("This `push()` has no `pop()`.")
                    .hint("Call `pop()` where the change of style or position should end.")
            });
        }
        self.pushes.open.clear();
        self.pushes.suspect = None;
    }
}
