//! What is kept of the past.
//!
//! The whole state is kept only now and then, as a keyframe. For the frames between, what came from outside is
//! kept: input, clock readings, loaded files, a host's answers and edits. A sketch is deterministic, so running from a
//! keyframe with those gives any frame exactly.
//!
//! The keyframe before the last frame that was drawn is never dropped, so that an edit can draw that frame again.

use std::collections::{BTreeMap, VecDeque};
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::time::Duration;

use super::{Event, Sketch};
use crate::api::{Answers, FULL_RATE, Loads, Readings, StateSnapshot};
use crate::script::{Code, Version};

/// What keyframes may take in all, though two are kept whatever their size.
const BUDGET_BYTES: usize = 24 << 20;
/// They take no more than this where that is enough to reach back as far as is aimed at.
const USUAL_BYTES: usize = 16 << 20;
/// Past either of these, a sketch keeps only what it needs to draw its last frame again.
const LARGE_STATE_BYTES: usize = 16 << 20;
const LARGE_KEYFRAME_BYTES: usize = 64 << 20;
/// More variables and objects than this are never copied.
const MOST_STATE_BYTES: usize = 256 << 20;
/// The keyframes are spread over this many frames where they can be, and kept for this many at most.
const AIM: u64 = 11 * FULL_RATE as u64;
const LONGEST: u64 = 60 * FULL_RATE as u64;
/// The most frames with input that a stopped sketch keeps: an hour of moving the mouse.
const MOST_LOGGED: usize = 60 * LONGEST as usize;
/// Frames from one keyframe to the next. A step back runs up to that many again.
const SPACING: RangeInclusive<u64> = 20..=150;
/// A slow sketch gets an extra keyframe after working for this long, which bounds the wait for a step back.
const LEAST_WORK: Duration = Duration::from_millis(100);
/// Copying runs at about 2 MB a millisecond, and may take 5% of the time.
const BYTES_COPIED_FOR_A_MILLISECOND: usize = 100 << 10;

/// Something from outside, between two frames.
#[derive(Clone)]
pub(super) enum Happening {
    Event(Event),
    Edit(Rc<Code>),
}

#[derive(Default)]
pub(super) struct LoggedFrame {
    pub before: Vec<Happening>,
    pub readings: Readings,
    pub loads: Loads,
    pub answers: Answers,
}

pub(super) struct Keyframe {
    pub frame: u64,
    last_drawn: u64,
    snapshot: StateSnapshot,
    code: Version,
    bytes: usize,
    /// Whether it only saves time, and may be dropped from the middle of the history.
    is_extra: bool,
}

#[derive(Clone, Default)]
pub(super) struct History {
    keyframes: VecDeque<Rc<Keyframe>>,
    /// The frames after the first keyframe in which anything happened.
    pub log: BTreeMap<u64, Rc<LoggedFrame>>,
    last: u64,
    /// What has happened since the last frame.
    pub pending: Vec<Happening>,
    next_keyframe: u64,
    /// What the host's answers have taken since a keyframe was last due.
    answer_bytes: usize,
    /// How long the sketch's code has run since the last keyframe.
    pub work: Duration,
    /// What failed may have been interrupted, which would not happen again. So a keyframe must follow it.
    pub has_failed: bool,
    /// Whether deferred work has run in this frame, which changes the state even if `draw` is not called.
    pub has_run_tasks: bool,
    /// Whether the sketch has been moved in time, and has not carried on yet.
    pub is_displaced: bool,
}

impl History {
    /// The keyframe from which a frame is reached.
    pub fn keyframe_for(&self, frame: u64) -> Option<&Rc<Keyframe>> {
        self.keyframes.iter().rfind(|keyframe| keyframe.frame <= frame)
    }

    pub fn note(&mut self, happening: Happening) {
        self.pending.extend(self.keyframes.front().map(|_| happening));
    }

    pub fn forget_after(&mut self, frame: u64) {
        self.keyframes.retain(|keyframe| keyframe.frame <= frame);
        self.log.split_off(&(frame + 1));
        let regular = self.keyframes.iter().rfind(|keyframe| !keyframe.is_extra);
        self.next_keyframe = regular.map_or(0, |last| last.frame + SPACING.start());
        (self.last, self.is_displaced, self.has_failed) = (frame, false, false);
    }

    /// Edits count too, since a long drag in the panel makes one for each frame.
    fn bytes(&self) -> usize {
        let edits = self.log.values().flat_map(|frame| &frame.before).map(|happening| match happening {
            Happening::Edit(code) => code.bytes(),
            Happening::Event(_) => size_of::<Happening>(),
        });
        let keyframes = self
            .keyframes
            .iter()
            .filter(|keyframe| !keyframe.is_extra)
            .map(|keyframe| keyframe.bytes + keyframe.snapshot.file_bytes());
        keyframes.chain(edits).chain(self.log.values().map(|frame| frame.loads.bytes() + frame.answers.bytes())).sum()
    }

    fn thin(&mut self, last_drawn: u64, is_large: bool) {
        let needed = self.keyframe_for(last_drawn - 1).map_or(0, |keyframe| keyframe.frame);
        let last = self.last;
        self.keyframes.retain(|keyframe| !keyframe.is_extra || [needed, last].contains(&keyframe.frame));
        while let (Some(oldest), Some(next)) = (self.keyframes.front(), self.keyframes.get(1)) {
            let budget = if last - next.frame >= AIM { USUAL_BYTES } else { BUDGET_BYTES };
            let is_over = self.keyframes.len() > 2 && (last - oldest.frame > LONGEST || self.bytes() > budget);
            if !(oldest.frame < needed && (is_large || is_over) || self.log.len() > MOST_LOGGED) {
                break;
            }
            self.log = self.log.split_off(&(next.frame + 1));
            self.keyframes.pop_front();
        }
    }
}

impl Sketch {
    /// The frames that [`Sketch::seek`] can reach.
    pub fn history(&self) -> RangeInclusive<u64> {
        let (last, first) = (self.past.last, self.past.keyframes.front());
        first.map_or(self.frames_passed..=self.frames_passed, |first| {
            first.frame.max(last.saturating_sub(LONGEST))..=last
        })
    }

    /// The bytes of the variables and objects, and of those with the canvas and the plots.
    fn state_bytes(&self) -> (usize, usize) {
        let (state, [width, height]) = (self.cx.heap.store.bytes(), self.cx.canvas.pixel_size());
        (state, state + self.cx.plots.bytes() + 4 * width as usize * height as usize)
    }

    /// The whole state as it now is, unless it is too large to copy.
    pub(super) fn keyframe(&mut self, is_extra: bool) -> Option<Keyframe> {
        let (state, bytes) = self.state_bytes();
        let (frame, last_drawn, code) = (self.frames_passed, self.last_drawn, self.script.version());
        (state <= MOST_STATE_BYTES).then(|| Keyframe {
            frame,
            last_drawn,
            snapshot: self.cx.snapshot(),
            code,
            bytes,
            is_extra,
        })
    }

    pub(super) fn return_to(&mut self, keyframe: &Keyframe) {
        self.cx.return_to(&keyframe.snapshot);
        self.script.revert(&mut self.cx, &keyframe.code);
        (self.frames_passed, self.last_drawn, self.has_drawn) = (keyframe.frame, keyframe.last_drawn, true);
    }

    /// Keeps the present frame at hand, since it is about to be gone back to again and again.
    pub(super) fn keep_extra_keyframe(&mut self) {
        if self.past.keyframes.back().is_some_and(|last| last.frame < self.frames_passed) {
            let keyframe = self.keyframe(true);
            self.past.keyframes.retain(|keyframe| !keyframe.is_extra);
            self.past.keyframes.extend(keyframe.map(Rc::new));
        }
    }

    /// Notes the frame that has just passed, or start-up.
    pub(super) fn remember_frame(&mut self, readings: Readings, loads: Loads) {
        let (frame, (state, bytes)) = (self.frames_passed, self.state_bytes());
        let (past, was_drawn) = (&mut self.past, self.last_drawn >= frame);
        let before = std::mem::take(&mut past.pending);
        let answers = self.cx.host_log.finish_frame(past.has_failed);
        let was_idle = !std::mem::take(&mut past.has_run_tasks) && !was_drawn && before.is_empty();
        past.last = frame;
        if !self.cx.keeps_history || was_idle && !past.has_failed {
            return;
        }
        if answers.are_incomplete() {
            *past = History { next_keyframe: frame + SPACING.end(), last: frame, ..History::default() };
            return;
        }
        past.answer_bytes += answers.bytes();
        past.log
            .extend(past.keyframes.front().map(|_| (frame, Rc::new(LoggedFrame { before, readings, loads, answers }))));

        let is_large = state > LARGE_STATE_BYTES || bytes > LARGE_KEYFRAME_BYTES;
        let copy_takes = (bytes / BYTES_COPIED_FOR_A_MILLISECOND) as u64;
        let is_due = frame >= past.next_keyframe || past.answer_bytes > Answers::MOST_BYTES;
        let is_slow = past.work > LEAST_WORK.max(Duration::from_millis(copy_takes));
        if !(is_due || is_slow || past.has_failed) {
            return;
        }
        let is_extra = !(past.has_failed || past.keyframes.is_empty() || is_due && was_drawn);
        (past.work, past.has_failed) = (Duration::ZERO, false);
        if is_due {
            past.answer_bytes = 0;
            let for_time = (copy_takes as f64 * FULL_RATE / 1000.0) as u64;
            let for_memory = AIM.div_ceil((USUAL_BYTES / bytes).saturating_sub(1).max(1) as u64);
            let spacing = for_time.max(for_memory).clamp(*SPACING.start(), *SPACING.end());
            past.next_keyframe = frame + if is_large { LONGEST } else { spacing };
        }
        match self.keyframe(is_extra) {
            Some(keyframe) => self.past.keyframes.push_back(Rc::new(keyframe)),
            None => self.past = History { next_keyframe: frame + SPACING.end(), last: frame, ..History::default() },
        }
        self.past.thin(self.last_drawn, is_large);
    }
}
