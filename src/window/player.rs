//! The sketch's thread: paces frames, and takes in edits and input between them.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::link::{Link, Note, Order, Request, Status};
use super::pacer::{Pacer, RateMeter};
use crate::api::FULL_RATE;
use crate::canvas::PendingFrame;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Event, Launch, Loaded, Reload, Sketch, report};

struct Player<'a> {
    launch: &'a Launch,
    link: &'a Link,
    capture: &'a Capture,
    /// `None` until a start-up has succeeded.
    sketch: Option<Sketch>,
    /// Why a restart is owed, until one succeeds.
    owed_restart: Option<String>,
    /// `None` when a frame is due at once.
    pacer: Option<Pacer>,
    meter: RateMeter,
    lists_tweaks: bool,
}

/// Returns when the window has closed.
pub fn play(launch: &Launch, link: &Link, capture: &Capture) {
    let mut player = Player {
        launch,
        link,
        capture,
        sketch: None,
        owed_restart: None,
        pacer: None,
        meter: RateMeter::default(),
        lists_tweaks: false,
    };
    let result = player.restart();
    player.check(result);
    loop {
        let (request, mut orders) = link.wait(player.next_wake());
        let result = match request {
            Some(Request::Close) => return,
            Some(Request::Restart) => {
                // What came before the restart was not meant for the fresh sketch.
                if let Some(sketch) = &mut player.sketch {
                    orders.retain(|order| {
                        let Order::Deliver(event) = order else { return true };
                        sketch.absorb(event);
                        false
                    });
                }
                player.restart().map(|()| report("Restarted: Ctrl+R"))
            }
            Some(Request::CheckAssets) => player.check_assets(),
            Some(Request::Reload) => player.reload(None),
            None => Ok(()),
        };
        player.check(result);
        for order in orders {
            let result = player.obey(order);
            player.check(result);
        }
        let result = player.step();
        player.check(result);
        player.show_status();
    }
}

impl Player<'_> {
    /// Input is delivered at the full rate, however slowly the sketch draws.
    fn next_wake(&self) -> Instant {
        let soon = Instant::now() + Duration::from_secs_f64(1.0 / FULL_RATE);
        match (&self.sketch, &self.pacer) {
            (Some(sketch), _) if sketch.is_halted() || sketch.is_paused => soon,
            (Some(sketch), Some(pacer)) => pacer.next_due(sketch.period()).min(soon),
            (Some(_), None) => Instant::now(),
            _ => soon,
        }
    }

    fn restart(&mut self) -> Checked<()> {
        match &mut self.sketch {
            Some(sketch) => {
                sketch.cx.canvas.frame();
                sketch.restart()?;
                self.launch.control.take_dropped_drawing();
            }
            None => {
                let sketch = self.sketch.insert(Sketch::start(self.launch)?);
                // Opens the window at its size, even if the first frame never ends.
                self.link.show_picture(sketch.picture(), sketch.cx.input.cursor);
            }
        }
        (self.owed_restart, self.pacer) = (None, None);
        self.link.show_error(None);
        Ok(())
    }

    fn check_assets(&mut self) -> Checked<()> {
        let Some((loaded, path)) = self.launch.assets.as_ref().and_then(|assets| assets.take_change()) else {
            return Ok(());
        };
        let what = format!("{} changed", path.strip_prefix(".").unwrap_or(&path).display());
        if loaded == Loaded::AtStartUp {
            self.owed_restart = Some(format!("{what}, and start-up loaded it"));
        }
        self.reload(Some(what))
    }

    /// Takes in the code as it now is. `asset_change` tells of a loaded file that has changed as well.
    fn reload(&mut self, asset_change: Option<String>) -> Checked<()> {
        if let Some(sketch) = &mut self.sketch {
            // A save does not wait long for the rasteriser, so part of the picture may be missing for good.
            sketch.cx.canvas.frame();
            if self.launch.control.take_dropped_drawing() {
                self.owed_restart = Some("the last frame was cut short".to_owned());
            }
        }
        if let Some(why) = self.owed_restart.clone() {
            return self.restart().map(|()| report(format_args!("Restarted: {why}")));
        }
        let Some(sketch) = &mut self.sketch else {
            return self.restart().map(|()| report("Restarted: start-up had not finished"));
        };
        let reload = match asset_change {
            Some(what) => sketch.reload_with_asset(what)?,
            None => sketch.reload()?,
        };
        match &reload {
            Reload::Unchanged => report("Reloaded: the code is the same"),
            Reload::Swapped(what) => report(format_args!("Reloaded: {what}")),
            Reload::Restart(why) => report(format_args!("Restarted: {why}")),
        }
        if reload != Reload::Unchanged {
            self.pacer = None;
        }
        self.link.show_error(None);
        Ok(())
    }

    fn obey(&mut self, order: Order) -> Checked<()> {
        if let Order::ListTweaks(lists_tweaks) = order {
            self.lists_tweaks = lists_tweaks;
        }
        let Some(sketch) = &mut self.sketch else { return Ok(()) };
        let frame = sketch.frame();
        match order {
            Order::ListTweaks(_) => {}
            // Live input would make a replay differ from its recording.
            Order::Deliver(_) if sketch.is_replaying() => {}
            // The strip still works during a pause.
            Order::Deliver(event)
                if sketch.is_halted() || sketch.is_paused && !matches!(event, Event::Control { .. }) =>
            {
                sketch.absorb(&event)
            }
            Order::Deliver(event) => sketch.deliver(&event)?,
            Order::TogglePause => {
                sketch.cx.clock.forget_gap();
                (sketch.is_paused, self.pacer, self.meter) = (!sketch.is_paused, None, RateMeter::default());
            }
            Order::StepForward if frame >= *sketch.history().end() => {
                sketch.is_paused = true;
                self.advance()?;
            }
            Order::StepForward => self.seek(frame + 1)?,
            Order::StepBack => self.seek(frame.saturating_sub(1))?,
            Order::Seek(frame) => self.seek(frame)?,
            Order::Tweak(name, setting) => {
                if let Reload::Restart(_) = sketch.tweak(&name, setting)? {
                    self.pacer = None;
                }
                self.link.show_error(None);
            }
            Order::WriteTweaks => self.link.tell(match sketch.write_tweaks() {
                Ok(0) => Note::news("No value has been tweaked. F2 opens the panel.".to_owned()),
                Ok(1) => Note::news("Wrote 1 value to the sketch".to_owned()),
                Ok(count) => Note::news(format!("Wrote {count} values to the sketch")),
                Err(error) => Note::problem(format!("{} {}", error.message, error.hint.as_deref().unwrap_or_default())),
            }),
        }
        Ok(())
    }

    /// Pauses at the nearest frame that can be reached. Going back from an error leaves it behind.
    fn seek(&mut self, frame: u64) -> Checked<()> {
        let Some(sketch) = &mut self.sketch else { return Ok(()) };
        sketch.is_paused = true;
        let (first, last) = timeline(sketch);
        let frame = frame.max(first).min(last);
        if frame == sketch.frame() {
            return Ok(());
        }
        let was_halted = sketch.is_halted();
        sketch.seek(frame)?;
        if was_halted {
            self.link.show_error(None);
        }
        let picture = sketch.picture();
        self.show(Some(picture), Duration::ZERO);
        Ok(())
    }

    /// Runs a frame if one is due, and shows whatever has been drawn unless it failed.
    fn step(&mut self) -> Checked<()> {
        let Some(sketch) = self.sketch.as_mut().filter(|sketch| !sketch.is_halted()) else { return Ok(()) };
        let (now, period) = (Instant::now(), sketch.period());
        // A sketch that has just restarted has nothing to show until its first frame.
        let is_due = sketch.frame() == 0 && sketch.is_paused
            || !sketch.is_paused
                && self.pacer.get_or_insert_with(|| Pacer::starting(now, period)).take_frame(now, period);
        if is_due {
            self.meter.count_frame(now);
            return self.advance();
        }
        let picture = sketch.new_picture();
        self.show(picture, Duration::ZERO);
        Ok(())
    }

    fn advance(&mut self) -> Checked<()> {
        let Some(sketch) = self.sketch.as_mut().filter(|sketch| !sketch.is_halted()) else { return Ok(()) };
        if sketch.is_paused {
            sketch.cx.clock.forget_gap();
        }
        sketch.advance()?;
        let (picture, period) = (sketch.new_picture(), sketch.period());
        self.show(picture, period);
        Ok(())
    }

    /// `passed` is how much of the sketch's time the picture stands for.
    fn show(&self, picture: Option<PendingFrame>, passed: Duration) {
        if let Some(ending) = self.capture.add(picture.as_ref(), passed) {
            self.link.is_recording.store(false, Ordering::Relaxed);
            self.link.tell(ending);
        }
        if let (Some(picture), Some(sketch)) = (picture, &self.sketch) {
            self.link.show_picture(picture, sketch.cx.input.cursor);
        }
    }

    fn show_status(&mut self) {
        let Some(sketch) = &mut self.sketch else { return };
        let is_moving = !sketch.is_halted() && sketch.cx.clock.is_animating();
        self.link.show_status(Status {
            is_paused: sketch.is_paused,
            frame_count: sketch.cx.clock.frame_count,
            rate: is_moving.then(|| self.meter.rate.unwrap_or(1.0 / sketch.period().as_secs_f64())),
            frame: sketch.frame(),
            history: timeline(sketch),
            tweaks: if self.lists_tweaks { sketch.tweaks() } else { Vec::new() },
            widgets: sketch.cx.controls.widgets(),
        });
    }

    /// An interruption is no fault of the sketch's: the request behind it comes next.
    fn check(&self, result: Checked<()>) {
        if let Some(error) = result.err().filter(|error| !error.is_interruption()) {
            report(&error);
            self.link.show_error(Some(Diagnostic::clone(&error)));
        }
    }
}

/// The first and last frames that the user can go to. Frame 0 is left out, as nothing has been drawn in it.
fn timeline(sketch: &Sketch) -> (u64, u64) {
    let (first, last) = sketch.history().into_inner();
    (first.max(1).min(last), last)
}
