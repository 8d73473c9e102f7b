//! Stops a frame that takes too long.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::script::{Checked, Control};

/// Knows when the frame now running began.
pub struct Watchdog(Mutex<Instant>);

impl Watchdog {
    /// Gives the next frame the whole time limit.
    pub fn begin_frame(&self) {
        *self.began() = Instant::now();
    }

    fn began(&self) -> MutexGuard<'_, Instant> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `work`, and interrupts its script when start-up or one frame lasts longer than `limit`.
pub fn with_watchdog<T>(control: &Control, limit: Duration, work: impl FnOnce(&Watchdog) -> Checked<T>) -> Checked<T> {
    let watchdog = &Watchdog(Mutex::new(Instant::now()));
    let result = std::thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            let time_left = || limit.checked_sub(watchdog.began().elapsed());
            while let Some(left) = time_left() {
                if finished.recv_timeout(left) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
            control.interrupt();
        });
        work(watchdog)
    });
    result.map_err(|mut error| {
        if error.is_interruption() {
            error.message =
                format!("The sketch was stopped after {} s without finishing a frame.", limit.as_secs_f64());
            error.hint = Some("Look for a loop that never ends. If the frame is only slow, raise `--timeout`.".into());
        }
        error
    })
}
