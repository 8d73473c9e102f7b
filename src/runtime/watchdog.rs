//! Stops a frame that takes too long.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::diagnostic::{Checked, Diagnostic};
use crate::script::Control;

/// Knows when the frame now running began.
pub struct Watchdog {
    began: Mutex<Instant>,
    limit: Duration,
    has_fired: AtomicBool,
}

impl Watchdog {
    /// Gives the next frame the whole time limit.
    pub fn begin_frame(&self) {
        *self.began() = Instant::now();
    }

    /// Fails if a frame has run out of time. Ask before using a picture, which may have been cut short.
    pub fn check(&self) -> Checked<()> {
        if self.has_fired.load(SeqCst) { Err(self.reword(Diagnostic::error("").into())) } else { Ok(()) }
    }

    fn reword(&self, mut error: Box<Diagnostic>) -> Box<Diagnostic> {
        error.message =
            format!("The sketch was stopped after {} s without finishing a frame.", self.limit.as_secs_f64());
        error.hint = Some("Look for a loop that never ends. If the frame is only slow, raise `--timeout`.".into());
        error
    }

    fn began(&self) -> MutexGuard<'_, Instant> {
        self.began.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work`, and interrupts its script when start-up or one frame lasts longer than `limit`.
pub fn with_watchdog<T>(control: &Control, limit: Duration, work: impl FnOnce(&Watchdog) -> Checked<T>) -> Checked<T> {
    let watchdog = &Watchdog { began: Mutex::new(Instant::now()), limit, has_fired: AtomicBool::new(false) };
    let result = std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            let time_left = || limit.checked_sub(watchdog.began().elapsed());
            while let Some(left) = time_left() {
                if finished.recv_timeout(left) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
            watchdog.has_fired.store(true, SeqCst);
            control.interrupt();
        });
        work(watchdog)
    });
    result.map_err(|error| if error.is_interruption() { watchdog.reword(error) } else { error })
}
