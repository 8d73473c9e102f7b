//! A running sketch, as a program drives it.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use super::Input;
use super::options::text_origin;
use crate::Result;
use crate::canvas::Frame;
use crate::diagnostic::Diagnostic;
use crate::runtime::{self, Launch, Reload};
use crate::script::{Control, Origin, with_deep_stack};

/// A running sketch, which [`Options::start`](crate::Options::start) gives. It stays on the thread that started it.
///
/// Its clock follows its frames, so the same seed and input give the same pictures. After an error it can still be
/// used: reload it, restart it, or step on.
pub struct Sketch {
    /// `None` only while it is dropped.
    running: Option<runtime::Sketch>,
    control: Arc<Control>,
    time_limit: Option<Duration>,
}

/// What a reload came to.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Reloaded {
    /// The code means what it did before.
    Unchanged,
    /// The new code carries on with the state. The text says what changed.
    Swapped(String),
    /// The sketch started again with the same seed. The text says why it had to.
    Restarted(String),
}

/// The canvas at one moment. It is cheap to clone, and can be sent to another thread.
#[derive(Clone)]
pub struct Picture(Frame);

impl Sketch {
    pub(super) fn start(launch: &Launch, time_limit: Option<Duration>) -> Result<Self> {
        // It would wait there for drawing that is queued behind it.
        if rayon::current_thread_index().is_some() {
            return Err(Diagnostic::error("A sketch cannot run on one of Rayon's threads. Use `std::thread`.").into());
        }
        let running = supervise(&launch.control, time_limit, || runtime::Sketch::start(launch))?;
        Ok(Self { running: Some(running), control: launch.control.clone(), time_limit })
    }

    fn running(&self) -> &runtime::Sketch {
        self.running.as_ref().expect("it has not been dropped")
    }

    fn running_mut(&mut self) -> &mut runtime::Sketch {
        self.running.as_mut().expect("it has not been dropped")
    }

    fn run<T>(&mut self, work: impl FnOnce(&mut runtime::Sketch) -> Result<T>) -> Result<T> {
        let (control, time_limit, running) = (self.control.clone(), self.time_limit, self.running_mut());
        running.script.attach(&mut running.cx);
        supervise(&control, time_limit, || work(running))
    }

    /// Passes one frame, which calls `draw` unless the sketch has stopped looping.
    pub fn step(&mut self) -> Result<()> {
        self.run(runtime::Sketch::advance)
    }

    /// Tells the sketch of some input, and calls its functions for that, such as `mousePressed`.
    pub fn send(&mut self, input: Input) -> Result<()> {
        let event = input.to_event()?;
        self.run(|sketch| sketch.deliver(&event))
    }

    /// The canvas as it now is. Frames that nobody asks for may never be drawn, which saves time.
    pub fn picture(&mut self) -> Picture {
        Picture(self.running_mut().picture().wait())
    }

    /// How many frames have passed.
    pub fn frame(&self) -> u64 {
        self.running().frame()
    }

    /// The time from one frame to the next that the sketch has asked for.
    pub fn frame_period(&self) -> Duration {
        self.running().period()
    }

    /// Reads the sketch's files again. If the new code fails, now or in its first frame, the old code carries on.
    pub fn reload(&mut self) -> Result<Reloaded> {
        Ok(match self.run(runtime::Sketch::reload)? {
            Reload::Unchanged => Reloaded::Unchanged,
            Reload::Swapped(what) => Reloaded::Swapped(what),
            Reload::Restart(why) => Reloaded::Restarted(why),
        })
    }

    /// Like [`Sketch::reload`], with new code for a sketch that came from text.
    pub fn reload_text(&mut self, code: &str) -> Result<Reloaded> {
        let Origin::Text { name, .. } = self.running().origin() else {
            return Err(Diagnostic::error("This sketch came from a file. Change the file, and call `reload`.").into());
        };
        let origin = text_origin(name, code)?;
        self.running_mut().set_origin(origin);
        self.reload()
    }

    /// Starts again with the same seed.
    pub fn restart(&mut self) -> Result<()> {
        self.run(runtime::Sketch::restart)
    }

    /// The frames that [`Sketch::seek`] can reach. See [`Options::keep_history`](crate::Options::keep_history).
    pub fn history(&self) -> RangeInclusive<u64> {
        self.running().history()
    }

    /// Goes back or forward to the end of a frame in the history. A step from there replaces the frames after it.
    pub fn seek(&mut self, frame: u64) -> Result<()> {
        let kept = self.history();
        if !kept.contains(&frame) {
            let message = format!("Frame {frame} is not kept. The history has {} to {}.", kept.start(), kept.end());
            return Err(Diagnostic::error(message).into());
        }
        self.run(|sketch| sketch.seek(frame))
    }
}

impl Drop for Sketch {
    /// Deeply nested code is dropped by recursion.
    fn drop(&mut self) {
        with_deep_stack(|| self.running = None);
    }
}

/// WebAssembly has no second thread to keep the time.
#[cfg(target_family = "wasm")]
fn supervise<T>(_: &Control, _: Option<Duration>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    with_deep_stack(work)
}

/// Runs a sketch's code on a deep stack, and within the time limit.
#[cfg(not(target_family = "wasm"))]
fn supervise<T>(control: &Control, time_limit: Option<Duration>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(limit) = time_limit else { return with_deep_stack(work) };
    let result = runtime::with_watchdog(control, limit, |_| with_deep_stack(work));
    control.resume();
    result.map_err(|mut error| {
        if error.is_interruption() {
            error.hint = Some("Look for a loop that never ends.".to_owned());
        }
        error
    })
}

impl Picture {
    /// In pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// In pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }

    /// Red, green, blue and straight alpha, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        self.0.pixel(x, y)
    }

    /// Red, green, blue and straight alpha for each pixel, row by row from the top.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.0.to_rgba()
    }
}
