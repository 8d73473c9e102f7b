//! Runs the sketch: paces frames, and takes in edits and input between them.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use glam::DVec2;
use web_time::Instant;

use super::Show;
use super::capture::Capture;
use super::link::{Link, Order, Picture, Request};
use super::pacer::{Pacer, RateMeter};
use crate::api::FULL_RATE;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Launch, Loaded, Query, Reload, Sketch, random_seed, report};
use crate::ui::{Fit, Note, Status};

pub struct Player {
    /// It pauses on reaching this frame.
    pub last_frame: Option<u64>,
    launch: Launch,
    link: Arc<Link>,
    capture: Arc<Capture>,
    /// `None` until a start-up has succeeded.
    sketch: Option<Sketch>,
    /// Why a restart is owed, until one succeeds.
    owed_restart: Option<String>,
    /// `None` when a frame is due at once.
    pacer: Option<Pacer>,
    meter: RateMeter,
    /// What the inspector needs, while it is open.
    query: Option<Query>,
    /// The pixels that the window has for the canvas, once it has said.
    bounds: Option<DVec2>,
    /// Whether any value may have changed since the inspector was last told.
    has_changed: bool,
}

impl Player {
    /// Runs start-up.
    pub fn start(Show { launch, link, capture }: Show) -> Self {
        let mut player = Self {
            last_frame: None,
            launch,
            link,
            capture,
            sketch: None,
            owed_restart: None,
            pacer: None,
            meter: RateMeter::default(),
            query: None,
            bounds: None,
            has_changed: false,
        };
        let result = player.restart();
        player.check(result);
        player.show_status();
        player
    }

    /// Does what has been asked, and runs a frame if one is due. It breaks at a request to close.
    pub fn take_turn(&mut self, (request, mut orders): (Option<Request>, Vec<Order>)) -> ControlFlow<()> {
        self.has_changed |= request.is_some() || !orders.is_empty();
        let result = match request {
            Some(Request::Close) => return ControlFlow::Break(()),
            Some(request @ (Request::Restart | Request::StepSeed | Request::NewSeed)) => {
                // What came before the restart was not meant for the fresh sketch.
                if let Some(sketch) = &mut self.sketch {
                    orders.retain(|order| {
                        let Order::Deliver(event) = order else { return true };
                        sketch.absorb(event);
                        false
                    });
                }
                let stepped = self.launch.seed.wrapping_add_signed(self.link.take_seed_steps());
                match request {
                    Request::StepSeed => self.restart_with_seed(stepped),
                    Request::NewSeed => self.restart_with_seed(random_seed()),
                    _ => self.restart().map(|()| self.link.report("Restarted: Ctrl+R")),
                }
            }
            Some(Request::CheckAssets) => self.check_assets(),
            Some(Request::Reload) => self.reload(None),
            None => Ok(()),
        };
        self.check(result);
        for order in orders {
            let result = self.obey(order);
            self.check(result);
        }
        let result = self.step();
        self.check(result);
        self.show_status();
        ControlFlow::Continue(())
    }

    /// Input is delivered at the full rate, however slowly the sketch draws. `None` while it stands still.
    pub fn next_wake(&self) -> Option<Instant> {
        let sketch = self.sketch.as_ref().filter(|sketch| !sketch.is_halted())?;
        let soon = Instant::now() + Duration::from_secs_f64(1.0 / FULL_RATE);
        match &self.pacer {
            _ if sketch.is_paused => (sketch.frame() == 0).then_some(soon),
            Some(pacer) => Some(pacer.next_due(sketch.period()).min(soon)),
            None => Some(Instant::now()),
        }
    }

    fn restart(&mut self) -> Checked<()> {
        self.restart_by(Sketch::restart)
    }

    fn restart_with_seed(&mut self, seed: u32) -> Checked<()> {
        self.launch.seed = seed;
        self.restart_by(|sketch| sketch.restart_with_seed(seed))?;
        self.link.report(&format!("Restarted: the seed is now {seed}"));
        Ok(())
    }

    fn restart_by(&mut self, restart: impl FnOnce(&mut Sketch) -> Checked<()>) -> Checked<()> {
        match &mut self.sketch {
            Some(sketch) => {
                sketch.cx.canvas.frame();
                restart(sketch)?;
                self.launch.control.take_dropped_drawing();
            }
            None => {
                self.sketch = Some(Sketch::start(&self.launch)?);
                // Opens the window at its size, even if the first frame never ends.
                self.show(true, Duration::ZERO);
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
            return self.restart().map(|()| self.link.report(&format!("Restarted: {why}")));
        }
        let Some(sketch) = &mut self.sketch else {
            return self.restart().map(|()| self.link.report("Restarted: start-up had not finished"));
        };
        let reload = match asset_change {
            Some(what) => sketch.reload_with_asset(what)?,
            None => sketch.reload()?,
        };
        match &reload {
            Reload::Unchanged => self.link.report("Reloaded: the code is the same"),
            Reload::Swapped(what) => self.link.report(&format!("Reloaded: {what}")),
            Reload::Restart(why) => self.link.report(&format!("Restarted: {why}")),
        }
        if reload != Reload::Unchanged {
            self.pacer = None;
        }
        self.link.show_error(None);
        Ok(())
    }

    fn obey(&mut self, order: Order) -> Checked<()> {
        match &order {
            Order::Inspect(query) => self.query.clone_from(query),
            Order::FitInto(bounds) => self.bounds = Some(*bounds),
            _ => {}
        }
        let Some(sketch) = &mut self.sketch else { return Ok(()) };
        let frame = sketch.frame();
        match order {
            Order::Inspect(_) | Order::FitInto(_) => {}
            // Live input would make a replay differ from its recording.
            Order::Deliver(_) if sketch.is_replaying() => {}
            // The strip still works during a pause.
            Order::Deliver(event) if sketch.is_halted() || sketch.is_paused && !event.is_for_control() => {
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
            Order::Change(change) => {
                if let Reload::Restart(_) = sketch.change(change)? {
                    self.pacer = None;
                }
                if !sketch.is_halted() {
                    self.link.show_error(None);
                }
            }
            Order::Screenshot => {
                self.link.tell(self.capture.screenshot(&sketch.canvas_picture().wait(), sketch.seed()))
            }
            Order::ToggleGif => {
                let ending = self
                    .capture
                    .finish_gif()
                    .or_else(|| self.capture.start_gif(sketch.canvas_picture(), sketch.seed()).err());
                self.link.is_recording.store(ending.is_none(), Ordering::Relaxed);
                self.link.tell(ending.unwrap_or_else(|| Note::news("Recording a GIF. F9 stops.".to_owned())));
            }
            Order::WriteTweaks => self.link.tell(match sketch.write_tweaks() {
                Ok(0) => Note::news("No value has been tweaked. F2 opens the inspector.".to_owned()),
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
        self.show(true, Duration::ZERO);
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
        self.show(false, Duration::ZERO);
        Ok(())
    }

    fn advance(&mut self) -> Checked<()> {
        let Some(sketch) = self.sketch.as_mut().filter(|sketch| !sketch.is_halted()) else { return Ok(()) };
        if sketch.is_paused {
            sketch.cx.clock.forget_gap();
        }
        self.has_changed |= sketch.frame() == 0 || sketch.cx.clock.is_animating() || sketch.is_replaying();
        sketch.advance().map_err(|mut error| {
            if !sketch.is_halted() {
                error.message += " The edit was taken back, and the earlier code keeps running.";
            }
            error
        })?;
        sketch.is_paused |= self.last_frame.is_some_and(|last| sketch.frame() == last.max(1));
        let period = sketch.period();
        self.show(false, period);
        Ok(())
    }

    /// Shows the canvas if it has changed, or else if `is_forced`. `passed` is the sketch's time that it stands for.
    fn show(&mut self, is_forced: bool, passed: Duration) {
        let Some(sketch) = &mut self.sketch else { return };
        let size = DVec2::new(sketch.cx.canvas.width().into(), sketch.cx.canvas.height().into());
        self.bounds.into_iter().for_each(|bounds| sketch.set_view(Fit::zoom(size, bounds)));
        let frame = if is_forced { Some(sketch.picture()) } else { sketch.new_picture() };
        if self.link.is_recording.load(Ordering::Relaxed) {
            let for_gif = frame.is_some().then(|| sketch.canvas_picture());
            self.capture.add(for_gif.as_ref(), passed).into_iter().for_each(|ending| self.link.end_recording(ending));
        }
        if let Some(frame) = frame {
            let (cursor, follows_window) = (sketch.cx.input.cursor, sketch.uses_window_size());
            self.link.show_picture(Picture { frame, size, cursor, follows_window });
        }
    }

    fn show_status(&mut self) {
        let Some(sketch) = &mut self.sketch else { return };
        let is_moving = !sketch.is_halted() && sketch.cx.clock.is_animating();
        let status = Status {
            seed: sketch.seed(),
            is_paused: sketch.is_paused,
            frame_count: sketch.cx.clock.shown_frame_count() as u64,
            rate: is_moving.then(|| self.meter.rate.unwrap_or(1.0 / sketch.period().as_secs_f64())),
            frame: sketch.frame(),
            history: timeline(sketch),
            widgets: sketch.cx.controls.widgets(),
            plots: sketch.plots(),
        };
        let has_changed = std::mem::take(&mut self.has_changed);
        self.link.show_status(status, self.query.as_ref().filter(|_| has_changed).map(|query| sketch.inspect(query)));
    }

    /// An interruption is no fault of the sketch's: the request behind it comes next.
    fn check(&self, result: Checked<()>) {
        if let Some(error) = result.err().filter(|error| !error.is_interruption()) {
            report(&error);
            self.link.log(|console| console.push_diagnostic(&error));
            self.link.show_error(Some(Diagnostic::clone(&error)));
        }
    }
}

/// The first and last frames that the user can go to. Frame 0 is left out, as nothing has been drawn in it.
fn timeline(sketch: &Sketch) -> (u64, u64) {
    let (first, last) = sketch.history().into_inner();
    (first.max(1).min(last), last)
}
