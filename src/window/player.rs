//! The sketch's thread: paces frames, and takes in edits and input between them.

use std::time::{Duration, Instant};

use super::link::{Link, Request};
use super::pacer::Pacer;
use crate::api::FULL_RATE;
use crate::runtime::{Event, Launch, Loaded, Sketch, report};
use crate::script::{Checked, Diagnostic, Reload};

struct Player<'a> {
    launch: &'a Launch,
    link: &'a Link,
    /// `None` until a start-up has succeeded.
    sketch: Option<Sketch>,
    /// After an error in running code, nothing runs until the next good save.
    halted: bool,
    /// Why a restart is owed, until one succeeds.
    owed_restart: Option<String>,
    /// `None` when a frame is due at once.
    pacer: Option<Pacer>,
}

/// Returns when the window has closed.
pub fn play(launch: &Launch, link: &Link) {
    let mut player = Player { launch, link, sketch: None, halted: false, owed_restart: None, pacer: None };
    if let Err(error) = player.restart() {
        player.fail(&error);
    }
    loop {
        let (request, mut events) = link.wait(player.next_wake());
        let result = match request {
            Some(Request::Close) => return,
            Some(Request::Restart) => {
                // What came before the restart was not meant for the fresh sketch.
                if let Some(sketch) = &mut player.sketch {
                    events.drain(..).for_each(|event| sketch.absorb(&event));
                }
                player.restart().map(|()| report("Restarted: Ctrl+R"))
            }
            Some(Request::CheckAssets) => player.check_assets(),
            Some(Request::Reload) => player.reload(None),
            None => Ok(()),
        };
        for error in [result, player.step(&events)].into_iter().filter_map(Result::err) {
            player.fail(&error);
        }
    }
}

impl Player<'_> {
    /// Input is delivered at the full rate, however slowly the sketch draws.
    fn next_wake(&self) -> Instant {
        let soon = Instant::now() + Duration::from_secs_f64(1.0 / FULL_RATE);
        match (&self.sketch, &self.pacer) {
            (Some(sketch), Some(pacer)) if !self.halted => pacer.next_due(sketch.period()).min(soon),
            (Some(_), None) if !self.halted => Instant::now(),
            _ => soon,
        }
    }

    fn restart(&mut self) -> Checked<()> {
        match &mut self.sketch {
            Some(sketch) => sketch.restart()?,
            None => {
                let sketch = self.sketch.insert(Sketch::start(self.launch)?);
                // Opens the window at its size, even if the first frame never ends.
                self.link.show_picture(sketch.picture(), sketch.cx.input.cursor);
            }
        }
        (self.halted, self.owed_restart, self.pacer) = (false, None, None);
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
        if let Some(why) = self.owed_restart.clone() {
            return self.restart().map(|()| report(format_args!("Restarted: {why}")));
        }
        let Some(sketch) = &mut self.sketch else {
            return self.restart().map(|()| report("Restarted: start-up had not finished"));
        };
        let reload = match (sketch.reload()?, asset_change) {
            (Reload::Unchanged, Some(what)) => Reload::Swapped(what),
            (reload, _) => reload,
        };
        match &reload {
            Reload::Unchanged => report("Reloaded: the code is the same"),
            Reload::Swapped(what) => report(format_args!("Reloaded: {what}")),
            Reload::Restart(why) => report(format_args!("Restarted: {why}")),
        }
        let must_show = self.halted || reload != Reload::Unchanged;
        self.link.show_error(None);
        if std::mem::take(&mut self.halted) {
            sketch.cx.clock.forget_gap();
        }
        if must_show {
            self.pacer = None;
            sketch.refresh().inspect_err(|_| self.halted = true)?;
        }
        Ok(())
    }

    /// Delivers the events, runs a frame if one is due, and shows the result unless it failed.
    fn step(&mut self, events: &[Event]) -> Checked<()> {
        let Some(sketch) = &mut self.sketch else { return Ok(()) };
        let mut result = Ok(());
        // Live input would make a replay differ from its recording.
        for event in if sketch.is_replaying() { &[] } else { events } {
            if self.halted || result.is_err() {
                sketch.absorb(event);
            } else {
                result = sketch.deliver(event);
            }
        }
        if self.halted {
            return Ok(());
        }
        let (now, period) = (Instant::now(), sketch.period());
        if result.is_ok() && self.pacer.get_or_insert_with(|| Pacer::starting(now, period)).take_frame(now, period) {
            result = sketch.advance();
        }
        self.halted = result.is_err();
        result?;
        if let Some(picture) = sketch.new_picture() {
            self.link.show_picture(picture, sketch.cx.input.cursor);
        }
        Ok(())
    }

    /// An interruption is no fault of the sketch's: the request behind it comes next.
    fn fail(&self, error: &Diagnostic) {
        if !error.is_interruption() {
            report(error);
            self.link.show_error(Some(error.clone()));
        }
    }
}
