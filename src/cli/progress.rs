//! Shows how far a long render has come.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

/// A quick render shows nothing.
const FIRST_DELAY: Duration = Duration::from_millis(500);
const INTERVAL: Duration = Duration::from_millis(100);

/// A line on standard error, if that is a terminal. It is rubbed out when dropped.
pub struct Progress {
    /// What is counted, such as "Frame".
    unit: &'static str,
    total: u64,
    began: Instant,
    due: Option<Instant>,
}

impl Progress {
    pub fn new(unit: &'static str, total: u64) -> Self {
        let began = Instant::now();
        Self { unit, total, began, due: stderr().is_terminal().then(|| began + FIRST_DELAY) }
    }

    pub fn show(&mut self, done: u64) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            self.due = Some(Instant::now() + INTERVAL);
            let part = done as f64 / self.total as f64;
            let left = (self.began.elapsed().as_secs_f64() * (1.0 / part - 1.0)).ceil();
            replace_line(&format!("{} {done} of {} ({:.0}%), {left} s left", self.unit, self.total, part * 100.0));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.due.is_some_and(|due| due > self.began + FIRST_DELAY) {
            replace_line("");
        }
    }
}

/// Rubs out the line, as other output must before it takes its place.
pub fn clear_line() {
    if stderr().is_terminal() {
        replace_line("");
    }
}

fn replace_line(text: &str) {
    _ = stderr().write_all(format!("\x1b[K{text}\r").as_bytes());
}
