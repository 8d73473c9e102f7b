//! Takes in edits and tweaks.
//!
//! New code is on trial until it has drawn a frame. If it fails before then, all that it did is rolled back and the
//! old code carries on. A sketch that stands still has no next frame, so its last one is drawn again.

use std::rc::Rc;

use super::history::{Happening, History, Keyframe};
use super::running::Playback;
use super::{Event, Loaded, Recorder, Sketch};
use crate::diagnostic::Checked;
use crate::script::{Code, Refusal, Tweak, TweakValue, Tweaks};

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

    /// The top-level numbers, booleans and colours.
    pub fn tweaks(&self) -> Vec<Tweak> {
        self.newest.list_tweaks(&self.cx)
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
        let stands_still = self.is_paused || self.is_halted || !self.cx.clock.is_animating();
        let draws_again = changes.is_some() && stands_still && self.frames_passed > 0;

        let (state, past, newest) = (self.keyframe(true).map(Box::new), self.past.clone(), self.newest.clone());
        let outer =
            self.trial.replace(Trial::after(Earlier::Swapped { state, past, newest, is_halted: self.is_halted }));
        let result = if draws_again { self.draw_again_with(code.clone()) } else { self.adopt(code.clone()) };
        if let Err(refusal) = result {
            self.roll_back();
            self.trial = outer;
            return match refusal {
                Refusal::Restart(why) => self.restart_with(code.tweaks().clone()).map(|()| Reload::Restart(why)),
                Refusal::Failed(error) => Err(error),
            };
        }
        let is_proved = draws_again || changes.is_none() && outer.is_none();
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
        self.newest = code;
        changes.iter().for_each(|_| self.voice_doubts());
        Ok(changes.map_or(Reload::Unchanged, Reload::Swapped))
    }

    pub(super) fn adopt(&mut self, code: Rc<Code>) -> Result<(), Refusal> {
        // An edited initialiser runs again, and is part of start-up.
        self.count_loads_as(Loaded::AtStartUp);
        let result = self.script.adopt(&mut self.cx, &code);
        self.count_loads_as(Loaded::InFrames);
        result.map(|()| self.past.note(Happening::Edit(code)))
    }

    /// Goes back to before the last frame that was drawn, swaps the code in there, and gives it the input since.
    fn draw_again_with(&mut self, code: Rc<Code>) -> Result<(), Refusal> {
        let (first, last) = (self.last_drawn, self.frames_passed);
        if self.past.keyframe_for(first - 1).is_none() {
            return match self.cx.clock.is_animating() {
                true => self.adopt(code),
                false => Err(Refusal::Restart("the state before its last frame could not be kept".to_owned())),
            };
        }
        let (log, pending) = (self.past.log.clone(), self.past.pending.clone());
        let (was_displaced, pending_answers) = (self.past.is_displaced, self.cx.host_log.so_far());
        // What failed has not had its effect yet.
        let newest_playback = if self.is_halted { Playback::Live } else { Playback::Redrawing };
        self.go_to(first - 1)?;
        self.forget_future();
        self.keep_extra_keyframe();
        self.adopt(code)?;

        for frame in first..=last {
            let logged = log.get(&frame).cloned().unwrap_or_default();
            let (events, playback) =
                (events_in(&logged.before), if frame == last { newest_playback } else { Playback::Redrawing });
            self.cx.host_log.play(&logged.answers);
            // If the sketch no longer stops, the frames that it stood still for must not all be drawn now.
            if frame == self.frames_passed + 1 && (frame == first || !self.cx.clock.is_animating()) {
                self.playing(playback, |sketch| sketch.run_frame(&events, Some(&logged.readings)))?;
            } else if frame > self.launch.replay.last_frame() {
                self.deliver_again(&events, playback)?;
            }
        }
        self.cx.host_log.play(&pending_answers);
        self.deliver_again(&events_in(&pending), newest_playback)?;
        self.past.is_displaced = was_displaced;
        self.cx.clock.forget_gap();
        Ok(())
    }

    fn deliver_again(&mut self, events: &[Event], playback: Playback) -> Checked<()> {
        self.playing(playback, |sketch| events.iter().try_for_each(|event| sketch.log_and_react(event)))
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

fn events_in(happenings: &[Happening]) -> Vec<Event> {
    happenings
        .iter()
        .filter_map(|it| if let Happening::Event(event) = it { Some(event.clone()) } else { None })
        .collect()
}
