//! Going back in time.
//!
//! The whole state is kept only now and then, as a keyframe. For the frames between, what came from outside is
//! kept: input, clock readings and edits. A sketch is deterministic, so running from a keyframe with those gives
//! any frame exactly.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Instant;

use super::{Event, Sketch};
use crate::api::{Button, FULL_RATE, Moment, Readings};
use crate::script::{Checked, Version};

/// What keyframes may take in all, though two are kept whatever their size.
const BUDGET_BYTES: usize = 24 << 20;
/// They take no more than this where that is enough to reach back as far as is aimed at.
const USUAL_BYTES: usize = 16 << 20;
/// Copying more variables and objects than this would be seen as a stutter, so such a sketch has no history.
const MOST_STATE_BYTES: usize = 16 << 20;
const MOST_KEYFRAME_BYTES: usize = 64 << 20;
/// The keyframes are spread over this many frames where they can be, and kept for this many at most.
const AIM: usize = 11 * FULL_RATE as usize;
const LONGEST: u64 = 60 * FULL_RATE as u64;
/// Frames from one keyframe to the next. A step back runs up to that many again.
const SPACING: RangeInclusive<u64> = 20..=150;
/// The share of the time that keyframes may take.
const TIME_SHARE: f64 = 0.05;

/// Something from outside, between two frames.
#[derive(Clone)]
pub(super) enum Happening {
    Event(Event),
    Edit(Version),
    /// A stopped sketch drew once, to show an edit.
    Refresh,
}

#[derive(Clone)]
struct LoggedFrame {
    before: Vec<Happening>,
    readings: Readings,
}

struct Keyframe {
    frame: u64,
    moment: Moment,
    code: Version,
    bytes: usize,
}

#[derive(Default)]
pub(super) struct History {
    keyframes: VecDeque<Keyframe>,
    /// Every frame after the first keyframe.
    log: VecDeque<LoggedFrame>,
    /// What has happened since the last frame.
    pending: Vec<Happening>,
    next_keyframe: u64,
    /// Whether the sketch has been moved by `seek`, and has not carried on yet.
    is_displaced: bool,
}

impl History {
    fn first(&self) -> Option<u64> {
        self.keyframes.front().map(|keyframe| keyframe.frame)
    }

    fn logged(&self, frame: u64) -> Option<LoggedFrame> {
        self.log.get(frame.checked_sub(self.first()? + 1)? as usize).cloned()
    }

    pub fn note(&mut self, happening: Happening) {
        self.pending.extend(self.first().map(|_| happening));
    }

    /// What failed may have been interrupted, which would not happen again. So it must never be run again.
    pub fn distrust_this_frame(&mut self) {
        self.next_keyframe = 0;
    }

    fn forget_oldest(&mut self) {
        let dropped = self.keyframes.pop_front().zip(self.first()).map(|(oldest, next)| (next - oldest.frame) as usize);
        self.log.drain(..dropped.unwrap_or(self.log.len()));
    }

    /// Edits count too, since a long drag in the panel makes one for each frame.
    fn bytes(&self) -> usize {
        let edits = self.log.iter().flat_map(|frame| &frame.before).map(|happening| match happening {
            Happening::Edit(code) => code.bytes(),
            _ => size_of::<Happening>(),
        });
        self.keyframes.iter().map(|keyframe| keyframe.bytes).chain(edits).sum()
    }
}

impl Sketch {
    /// How many frames have passed.
    pub fn frame(&self) -> u64 {
        self.frames_passed
    }

    /// The frames that [`Sketch::seek`] can reach.
    pub fn history(&self) -> RangeInclusive<u64> {
        self.past
            .first()
            .map_or(self.frames_passed..=self.frames_passed, |first| first..=first + self.past.log.len() as u64)
    }

    /// Notes the frame that has just passed, or start-up.
    pub(super) fn remember_frame(&mut self, readings: Readings) {
        let (frame, past) = (self.frames_passed, &mut self.past);
        let before = std::mem::take(&mut past.pending);
        past.log.extend(past.first().map(|_| LoggedFrame { before, readings }));
        if !self.launch.is_in_window || frame < past.next_keyframe {
            return;
        }
        let (state, [width, height]) = (self.cx.heap.store.bytes(), self.cx.canvas.pixel_size());
        let bytes = state + 4 * width as usize * height as usize;
        if state > MOST_STATE_BYTES || bytes > MOST_KEYFRAME_BYTES {
            *past = History { next_keyframe: frame + SPACING.end(), ..History::default() };
            return;
        }
        let began = Instant::now();
        past.keyframes.push_back(Keyframe { frame, moment: self.cx.moment(), code: self.script.version(), bytes });
        let for_time = began.elapsed().as_secs_f64() * FULL_RATE / TIME_SHARE;
        let for_memory = AIM.div_ceil((USUAL_BYTES / bytes).saturating_sub(1).max(1));
        past.next_keyframe = frame + (for_time as u64).max(for_memory as u64).clamp(*SPACING.start(), *SPACING.end());
        while past.keyframes.len() > 2 {
            let has_spare = frame - past.keyframes[1].frame >= AIM as u64;
            if past.bytes() <= if has_spare { USUAL_BYTES } else { BUDGET_BYTES } && past.log.len() as u64 <= LONGEST {
                break;
            }
            past.forget_oldest();
        }
    }

    /// Goes back or forward to the end of a frame in the history. The code stays the newest.
    pub fn seek(&mut self, frame: u64) -> Checked<()> {
        let frame = frame.clamp(*self.history().start(), *self.history().end());
        let keyframe = self.past.keyframes.iter().rfind(|keyframe| keyframe.frame <= frame);
        let Some(keyframe) = keyframe.filter(|_| frame != self.frames_passed) else { return Ok(()) };
        let newest = self.script.version();
        let is_on_the_way = self.past.pending.is_empty() && (keyframe.frame..frame).contains(&self.frames_passed);
        if !is_on_the_way {
            self.cx.return_to(&keyframe.moment);
            self.script.revert(&mut self.cx, &keyframe.code);
            self.frames_passed = keyframe.frame;
        }
        self.cx.is_repeating = true;
        let print = std::mem::replace(&mut self.cx.print, Box::new(|_| ()));
        let result = (self.frames_passed + 1..=frame).try_for_each(|frame| self.run_again(frame));
        (self.cx.print, self.cx.is_repeating) = (print, false);
        (self.past.is_displaced, self.has_drawn) = (true, true);
        self.past.pending.clear();
        if self.script.adopt(&mut self.cx, &newest)? {
            self.past.note(Happening::Edit(newest));
        }
        self.cx.clock.forget_gap();
        result
    }

    fn run_again(&mut self, frame: u64) -> Checked<()> {
        let Some(LoggedFrame { before, readings }) = self.past.logged(frame) else { return Ok(()) };
        self.cx.clock.play(&readings);
        for happening in &before {
            match happening {
                Happening::Event(event) => self.react(event)?,
                Happening::Edit(code) => _ = self.script.adopt(&mut self.cx, code)?,
                Happening::Refresh => self.draw()?,
            }
        }
        let result = self.pass_frame();
        self.cx.clock.finish_frame();
        result
    }

    /// Runs the present frame again with the present code, so that an edit shows while the sketch is paused.
    pub fn repeat_frame(&mut self) -> Checked<()> {
        if let Some(LoggedFrame { before, readings }) = self.past.logged(self.frames_passed) {
            self.seek(self.frames_passed - 1)?;
            self.forget_future();
            let events = before
                .into_iter()
                .filter_map(|happening| if let Happening::Event(event) = happening { Some(event) } else { None });
            let result = self.run_frame(&events.collect::<Vec<_>>(), Some(&readings));
            self.past.is_displaced = true;
            result?;
        }
        self.refresh()
    }

    fn forget_future(&mut self) {
        let (frame, past) = (self.frames_passed, &mut self.past);
        past.is_displaced = false;
        past.keyframes.retain(|keyframe| keyframe.frame <= frame);
        past.log.truncate((frame - past.first().unwrap_or(frame)) as usize);
        past.next_keyframe = past.keyframes.back().map_or(0, |last| last.frame + SPACING.start());
        self.record(|recorder| recorder.rewind(frame + 1));
    }

    /// Comes before anything new happens. After a `seek`, that is where time goes on from.
    pub(super) fn carry_on(&mut self) {
        if !self.past.is_displaced {
            return;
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
    }
}
