//! Going back in time, and carrying on from there.

use std::rc::Rc;

use super::history::Happening;
use super::running::Playback;
use super::{Event, Sketch};
use crate::api::Button;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::script::Refusal;

impl Sketch {
    /// Goes back or forward to the end of a frame in the history. The code stays the newest.
    pub fn seek(&mut self, frame: u64) -> Checked<()> {
        let frame = frame.clamp(*self.history().start(), *self.history().end());
        if frame == self.frames_passed {
            return Ok(());
        }
        self.end_trial();
        self.go_to(frame)?;
        if !Rc::ptr_eq(self.script.code(), &self.newest) {
            match self.playing(Playback::Seeking, |sketch| sketch.adopt(sketch.newest.clone())) {
                Ok(()) => {}
                Err(Refusal::Restart(why)) => self.owed_restart = Some(why),
                Err(Refusal::Failed(_)) => self.owed_restart = Some("the code has changed since this frame".to_owned()),
            }
        }
        self.cx.clock.forget_gap();
        Ok(())
    }

    /// Goes to the end of a frame, with the code that ran then.
    pub(super) fn go_to(&mut self, frame: u64) -> Checked<()> {
        let Some(keyframe) = self.past.keyframe_for(frame).cloned() else { return Ok(()) };
        let is_untouched = self.past.pending.is_empty() && !self.is_halted && self.owed_restart.is_none();
        if !(is_untouched && (keyframe.frame..=frame).contains(&self.frames_passed)) {
            self.return_to(&keyframe);
        }
        self.past.pending.clear();
        (self.past.is_displaced, self.owed_restart) = (true, None);
        let mut frames = self.frames_passed + 1..=frame;
        let result = self.playing(Playback::Seeking, |sketch| frames.try_for_each(|frame| sketch.run_again(frame)));
        self.is_halted = result.is_err();
        result
    }

    fn run_again(&mut self, frame: u64) -> Checked<()> {
        let logged = self.past.log.get(&frame).cloned().unwrap_or_default();
        self.cx.clock.play(&logged.readings);
        self.cx.files.play(&logged.loads);
        self.cx.host_log.play(&logged.answers);
        let result = logged.before.iter().try_for_each(|happening| match happening {
            Happening::Event(event) => self.react(event),
            Happening::Edit(code) => self.script.adopt(&mut self.cx, code).map_err(|refusal| match refusal {
                Refusal::Failed(error) => error,
                Refusal::Restart(why) => Diagnostic::error(format!("This frame cannot be reached: {why}.")).into(),
            }),
        });
        let result = result.and_then(|()| self.pass_frame());
        self.cx.clock.finish_frame();
        self.cx.files.finish_frame();
        self.cx.host_log.finish_frame(false);
        result
    }

    pub(super) fn forget_future(&mut self) {
        let frame = self.frames_passed;
        self.past.forget_after(frame);
        self.record(move |recorder| recorder.rewind(frame + 1));
    }

    /// Comes before anything new happens. After a `seek`, that is where time goes on from.
    pub(super) fn carry_on(&mut self) -> Checked<()> {
        if !self.past.is_displaced {
            return Ok(());
        }
        self.forget_future();
        if !self.is_replaying() {
            // What was held down then is not held now.
            let input = &self.cx.input;
            let buttons = Button::ALL.into_iter().filter(|&button| input.is_held(button)).map(Event::MouseReleased);
            let held: Vec<_> = buttons.chain(input.held_keys().iter().cloned().map(Event::KeyReleased)).collect();
            self.absorbed.retain(|event| matches!(event, Event::MouseMoved(_)));
            self.absorbed.splice(..0, held);
        }
        if let Some(why) = self.owed_restart.take() {
            self.restart()?;
            let mut note =
                Diagnostic::error(format!("The newest code cannot carry on from there, so it restarted: {why}."));
            note.severity = Severity::Warning;
            (self.launch.warn)(&note);
        }
        Ok(())
    }
}
