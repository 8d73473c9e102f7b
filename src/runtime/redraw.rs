//! A sketch that stands still has no next frame to show an edit or a change in, so its last one is drawn again.

use std::rc::Rc;

use super::history::Happening;
use super::running::Playback;
use super::{Change, Event, Path, Sketch};
use crate::diagnostic::Checked;
use crate::script::{Code, Refusal};

/// A change from the inspector, to be made just before the frame.
pub(super) struct Amendment<'a> {
    pub change: Change,
    /// Where the same value is once the frame has run, which may have moved it within an array.
    pub later_path: &'a Path,
}

impl Amendment<'_> {
    /// Whether it takes the place of an earlier change, such as the last step of the same drag.
    fn replaces(&self, path: &Path, is_before_frame: bool, is_after_frame: bool) -> bool {
        is_before_frame && *path == self.change.path || is_after_frame && path == self.later_path
    }
}

impl Sketch {
    /// Goes back to before the last frame that was drawn, swaps the code in there, and gives it the input since.
    pub(super) fn draw_again_with(&mut self, code: Rc<Code>, amendment: Option<Amendment>) -> Result<(), Refusal> {
        let (first, last) = (self.last_drawn, self.frames_passed);
        if self.past.keyframe_for(first - 1).is_none() {
            return match self.cx.clock.is_animating() && amendment.is_none() {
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
        let globals = self.cx.globals.clone();
        if !Rc::ptr_eq(self.script.code(), &code) {
            self.adopt(code.clone())?;
        }
        // What the inspector did to a variable must not hide the edit of its first value.
        let is_renewed = |slot: usize| globals.get(slot) != self.cx.globals.get(slot);
        let renewed: Vec<_> = code.variables().filter(|it| is_renewed(it.slot)).map(|it| it.name).collect();
        let events_in = |happenings: &[Happening], frame: u64| -> Vec<Event> {
            let is_outdated = |Change { path, .. }: &Change| {
                renewed.iter().any(|name| path.variable() == Some(name))
                    || amendment.as_ref().is_some_and(|it| it.replaces(path, frame == first, frame > last.min(first)))
            };
            let still_counts = |happening: &Happening| match happening {
                Happening::Event(Event::Changed(change)) if is_outdated(change) => None,
                Happening::Event(event) => Some(event.clone()),
                Happening::Edit(_) => None,
            };
            happenings.iter().filter_map(still_counts).collect()
        };
        if let Some(amendment) = &amendment {
            self.log_and_react(&Event::Changed(amendment.change.clone()))?;
        }

        for frame in first..=last {
            let logged = log.get(&frame).cloned().unwrap_or_default();
            let (events, playback) =
                (events_in(&logged.before, frame), if frame == last { newest_playback } else { Playback::Redrawing });
            self.cx.host_log.play(&logged.answers);
            // If the sketch no longer stops, the frames that it stood still for must not all be drawn now.
            if frame == self.frames_passed + 1 && (frame == first || !self.cx.clock.is_animating()) {
                self.playing(playback, |sketch| sketch.run_frame(&events, Some(&logged.readings)))?;
            } else if frame > self.launch.replay.last_frame() {
                self.deliver_again(&events, playback)?;
            }
        }
        self.cx.host_log.play(&pending_answers);
        self.deliver_again(&events_in(&pending, last + 1), newest_playback)?;
        self.past.is_displaced = was_displaced;
        self.cx.clock.forget_gap();
        Ok(())
    }

    pub(super) fn deliver_again(&mut self, events: &[Event], playback: Playback) -> Checked<()> {
        self.playing(playback, |sketch| events.iter().try_for_each(|event| sketch.log_and_react(event)))
    }
}
