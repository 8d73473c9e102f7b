//! Takes in edits and tweaks.
//!
//! New code is on trial until it has drawn a frame. If it fails before then, all that it did is rolled back and the
//! old code carries on.

use std::rc::Rc;

use super::history::{Happening, History, Keyframe};
use super::running::Playback;
use super::{Event, Loaded, Recorder, Sketch};
use crate::diagnostic::Checked;
use crate::script::{Code, Refusal, TweakValue, Tweaks};

/// What an edit came to. The text says why.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Reload {
    Unchanged,
    Swapped(String),
    Restart(String),
}

type RecordingLine = Box<dyn FnOnce(&Recorder) -> std::io::Result<()>>;

/// What is needed to roll an edit back.
pub(super) struct Trial {
    earlier: Earlier,
    /// The input since the edit, which the old code must get too.
    pub events: Vec<Event>,
    /// A recording hears of nothing that may yet be rolled back.
    withheld: Vec<RecordingLine>,
}

enum Earlier {
    /// `state` is `None` for a sketch that is too large to copy.
    Swapped {
        state: Option<Box<Keyframe>>,
        past: History,
        newest: Rc<Code>,
        is_halted: bool,
    },
    Restarted(Box<Sketch>),
}

impl Trial {
    fn after(earlier: Earlier) -> Box<Self> {
        Box::new(Self { earlier, events: Vec::new(), withheld: Vec::new() })
    }
}

impl Sketch {
    /// Takes in the sketch's files as they now are, restarting if it must. An error leaves the old code in place.
    pub fn reload(&mut self) -> Checked<Reload> {
        self.edit(&self.newest.tweaks().clone(), None)
    }

    /// Like [`Sketch::reload`], when a file that a frame has loaded has changed too. `what` says which.
    pub fn reload_with_asset(&mut self, what: String) -> Checked<Reload> {
        self.edit(&self.newest.tweaks().clone(), Some(what))
    }

    /// Changes a variable as an edit to its initialiser would, but leaves the file alone.
    pub fn tweak(&mut self, name: &str, setting: TweakValue) -> Checked<Reload> {
        self.edit(&self.newest.tweaks_with(name, setting)?, None)
    }

    pub fn write_tweaks(&self) -> Checked<usize> {
        self.newest.write_tweaks(&self.launch.origin)
    }

    /// Starts afresh with the same seed. If start-up or the first frame fails, the sketch stays as it was.
    pub fn restart(&mut self) -> Checked<()> {
        self.restart_with(self.newest.tweaks().clone())
    }

    fn restart_with(&mut self, tweaks: Tweaks) -> Checked<()> {
        let fresh = Self::start_up(&self.launch, tweaks, Some(self))?;
        let earlier = std::mem::replace(self, fresh);
        self.trial = Some(Trial::after(Earlier::Restarted(Box::new(earlier))));
        self.record(|recorder| recorder.rewind(0));
        self.finish_frame();
        Ok(())
    }

    fn edit(&mut self, tweaks: &Tweaks, asset_change: Option<String>) -> Checked<Reload> {
        let code = self.script.read_edit(&mut self.cx, &self.newest, tweaks)?;
        let changes = self.script.changes(&code).or(asset_change);
        let draws_again = changes.is_some() && self.stands_still();
        let is_proved = draws_again || changes.is_none() && self.trial.is_none();
        let result = self.on_trial(is_proved, |sketch| match draws_again {
            true => sketch.draw_again_with(code.clone(), None),
            false => sketch.adopt(code.clone()),
        });
        match result {
            Ok(()) => self.newest = code,
            Err(Refusal::Restart(why)) => {
                return self.restart_with(code.tweaks().clone()).map(|()| Reload::Restart(why));
            }
            Err(Refusal::Failed(error)) => return Err(error),
        }
        changes.iter().for_each(|_| self.voice_doubts());
        Ok(changes.map_or(Reload::Unchanged, Reload::Swapped))
    }

    /// Whether a frame is showing, and no other is about to follow.
    pub(super) fn stands_still(&self) -> bool {
        (self.is_paused || self.is_halted || !self.cx.clock.is_animating()) && self.frames_passed > 0
    }

    /// Gives the trial that was already open, if any.
    fn begin_trial(&mut self) -> Option<Box<Trial>> {
        let (state, past, newest) = (self.keyframe(true).map(Box::new), self.past.clone(), self.newest.clone());
        self.trial.replace(Trial::after(Earlier::Swapped { state, past, newest, is_halted: self.is_halted }))
    }

    /// Rolls `work` back if it is refused. Otherwise it stays on trial until the next frame, unless it `is_proved`.
    pub(super) fn on_trial(
        &mut self,
        is_proved: bool,
        work: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let outer = self.begin_trial();
        if let Err(refusal) = work(self) {
            self.roll_back();
            self.trial = outer;
            return Err(refusal);
        }
        // Edits with no frame between them stand or fall together.
        if let Some(mut outer) = outer {
            outer.withheld.extend(self.trial.take().into_iter().flat_map(|trial| trial.withheld));
            self.trial = Some(outer);
        }
        if is_proved {
            self.end_trial();
        }
        if std::mem::take(&mut self.is_halted) {
            self.cx.clock.forget_gap();
        }
        Ok(())
    }

    /// Does `work` only for its answer, and rolls it back.
    pub(super) fn rehearse<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, owed_restart) = (self.begin_trial(), self.owed_restart.clone());
        let answer = work(self);
        self.roll_back();
        (self.trial, self.owed_restart) = (outer, owed_restart);
        answer
    }

    pub(super) fn adopt(&mut self, code: Rc<Code>) -> Result<(), Refusal> {
        // An edited initialiser runs again, and is part of start-up.
        self.count_loads_as(Loaded::AtStartUp);
        let result = self.script.adopt(&mut self.cx, &code);
        self.count_loads_as(Loaded::InFrames);
        result.map(|()| self.past.note(Happening::Edit(code)))
    }

    /// Ends a step of running code. A failure halts the sketch, or rolls back the edit that is on trial.
    pub(super) fn judge(&mut self, result: Checked<()>) -> Checked<()> {
        result.inspect_err(|_| {
            self.is_halted = true;
            self.roll_back();
        })
    }

    /// Keeps the code that is on trial.
    pub(super) fn end_trial(&mut self) {
        let Some(trial) = self.trial.take() else { return };
        trial.withheld.into_iter().for_each(|line| self.record(line));
    }

    fn roll_back(&mut self) {
        let Some(trial) = self.trial.take() else { return };
        match trial.earlier {
            Earlier::Swapped { state: None, .. } => {
                return trial.withheld.into_iter().for_each(|line| self.record(line));
            }
            Earlier::Swapped { state: Some(state), past, newest, is_halted } => {
                self.return_to(&state);
                (self.past, self.newest, self.is_halted) = (past, newest, is_halted);
                self.cx.files.finish_frame();
            }
            Earlier::Restarted(earlier) => {
                let failed = std::mem::replace(self, *earlier);
                (self.absorbed, self.is_paused, self.has_drawn) = (failed.absorbed, failed.is_paused, true);
                self.cx.clock.forget_gap();
            }
        }
        for event in &trial.events {
            if self.is_halted || self.past.is_displaced {
                self.absorb(event);
            } else {
                self.is_halted = self.deliver_again(std::slice::from_ref(event), Playback::Redrawing).is_err();
            }
        }
    }

    /// A recording that can no longer be written is given up, and the sketch goes on.
    pub(super) fn record(&mut self, write: impl FnOnce(&Recorder) -> std::io::Result<()> + 'static) {
        let Some(recorder) = &self.launch.recorder else { return };
        if let Some(trial) = &mut self.trial {
            trial.withheld.push(Box::new(write));
        } else if let Err(error) = write(recorder) {
            self.launch.recorder = None;
            (self.launch.warn)(&crate::diagnostic::Diagnostic::error(format!("The recording has stopped: {error}.")));
        }
    }
}
