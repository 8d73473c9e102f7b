//! Reaches a running script from another thread.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

/// Requests that running code answers at its next loop or call.
#[derive(Default)]
pub struct Control {
    pub(super) attention: Arc<AtomicBool>,
    interrupted: AtomicBool,
    asked: AtomicBool,
    place: Mutex<Option<String>>,
}

impl Control {
    /// Puts a context within reach of the requests.
    pub(super) fn attach(&self, cx: &mut crate::api::Context) {
        cx.heap.attention = self.attention.clone();
    }

    /// Makes the script fail with an interruption, until [`Control::resume`].
    pub fn interrupt(&self) {
        self.interrupted.store(true, SeqCst);
        self.attention.store(true, SeqCst);
    }

    pub fn resume(&self) {
        self.interrupted.store(false, SeqCst);
    }

    pub fn ask_for_place(&self) {
        self.asked.store(true, SeqCst);
        self.attention.store(true, SeqCst);
    }

    /// `file:line` of the code that was running when last asked.
    pub fn place(&self) -> Option<String> {
        self.place.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Answers the requests, and says whether the script must stop.
    pub(super) fn attend(&self, place: impl FnOnce() -> Option<String>) -> bool {
        self.attention.store(false, SeqCst);
        if self.asked.swap(false, SeqCst) {
            *self.place.lock().unwrap_or_else(PoisonError::into_inner) = place();
        }
        let interrupted = self.interrupted.load(SeqCst);
        if interrupted {
            self.attention.store(true, SeqCst);
        }
        interrupted
    }
}

/// Runs `work` on a stack that is deep enough for the deepest recursion a sketch is allowed.
/// Only the part that is used takes memory.
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    const STACK_BYTES: usize = 512 << 20;
    stacker::maybe_grow(STACK_BYTES / 2, STACK_BYTES, work)
}
