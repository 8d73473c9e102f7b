//! Reaches a running script from another thread.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};

use crate::stop::Signal;

/// Requests that running code answers at its next loop or call.
#[derive(Default)]
pub struct Control {
    pub(in crate::script) attention: Arc<AtomicBool>,
    pub(in crate::script) signal: Arc<Signal>,
    asked: AtomicBool,
    place: Mutex<Option<String>>,
    pulse: Option<fn(&Self)>,
}

impl Control {
    /// For a host with one thread. `pulse` is called at each poll, and may make the requests.
    #[cfg(target_family = "wasm")]
    pub fn with_pulse(pulse: fn(&Self)) -> Self {
        Self { pulse: Some(pulse), ..Self::default() }
    }

    /// Puts a context, and all that this thread does for it, within reach of the requests.
    pub(in crate::script) fn attach(&self, cx: &mut crate::api::Context) {
        cx.heap.attention = self.attention.clone();
        self.signal.bind_to_thread();
    }

    /// Makes the script fail with an interruption, until [`Control::resume`]. Its drawing is hurried too.
    pub fn interrupt(&self) {
        self.signal.raise();
        self.attention.store(true, SeqCst);
    }

    pub fn resume(&self) {
        self.signal.lower();
    }

    /// Drops whatever is left, half a second from now, of the drawing that has been queued so far.
    pub fn hurry_drawing(&self) {
        self.signal.hurry_drawing();
    }

    /// Whether drawing has been dropped since this was last asked, so that a canvas lacks part of its picture.
    pub fn take_dropped_drawing(&self) -> bool {
        self.signal.take_dropped_drawing()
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
    pub(in crate::script) fn attend(&self, place: impl FnOnce() -> Option<String>) -> bool {
        self.pulse.inspect(|pulse| pulse(self));
        self.attention.store(false, SeqCst);
        if self.asked.swap(false, SeqCst) {
            *self.place.lock().unwrap_or_else(PoisonError::into_inner) = place();
        }
        let interrupted = self.signal.is_raised();
        if interrupted {
            self.attention.store(true, SeqCst);
        }
        interrupted
    }
}

/// Runs `work` on a stack that is deep enough for the deepest recursion a sketch is allowed.
#[cfg(not(target_family = "wasm"))]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    let bytes = crate::room::deep_stack_bytes();
    stacker::maybe_grow(bytes / 2, bytes, work)
}

/// WebAssembly's stack has the size that it was linked with.
#[cfg(target_family = "wasm")]
pub fn with_deep_stack<T>(work: impl FnOnce() -> T) -> T {
    work()
}
