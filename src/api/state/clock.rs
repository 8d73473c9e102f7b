//! The sketch's sense of time.

use std::time::Duration;

use chrono::{DateTime, Local, NaiveDateTime};
use web_time::Instant;

use super::tape::{Readings, Tape};

/// Frames a second, unless the sketch asks for fewer.
pub const FULL_RATE: f64 = 60.0;

/// Times are in milliseconds. The default clock follows the frames.
#[derive(Clone)]
pub struct Clock {
    pub frame_count: u64,
    pub looping: bool,
    /// Extra calls of `draw` that the sketch has asked for.
    pub redraws: u64,
    pub(in crate::api) target_rate: f64,
    pub(in crate::api) delta: f64,
    /// For a clock that follows real time: an instant, and what the clock read then.
    started: Option<(Instant, f64)>,
    millis: Tape,
    calendar: Tape,
    /// The local time at which the clock read 0, going by the last look at the calendar.
    calendar_at_zero: Option<f64>,
    now: f64,
    last_drawn: f64,
    /// Unlike `frame_count`, this leaves out `redraw`, and goes up for a sketch with no `draw`.
    frames_drawn: u64,
    /// Until so many frames have been drawn, `noLoop` has no effect.
    draws_until: u64,
    /// What `frameCount` is ahead of `frame_count` by.
    count_shift: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self {
            frame_count: 0,
            looping: true,
            redraws: 0,
            target_rate: FULL_RATE,
            delta: 0.0,
            started: None,
            millis: Tape::default(),
            calendar: Tape::default(),
            calendar_at_zero: None,
            now: 0.0,
            last_drawn: 0.0,
            frames_drawn: 0,
            draws_until: 0,
            count_shift: 0.0,
        }
    }
}

impl Clock {
    /// Counts from 0, following real time or else the frames.
    pub fn start(&mut self, in_real_time: bool) {
        (self.now, self.started) = (0.0, in_real_time.then(|| (Instant::now(), 0.0)));
    }

    pub fn millis(&mut self) -> f64 {
        let in_microseconds = |passed: Duration| passed.as_micros() as f64 / 1000.0;
        let started = self.started;
        self.now = self
            .millis
            .read(1.0, || started.map(|(instant, then)| then + in_microseconds(instant.elapsed())))
            .unwrap_or(self.now);
        self.now + time_spent_waiting(self.millis.unanswered())
    }

    /// The date and the time of day where the computer is. A clock that follows the frames reads that once, and from
    /// then on keeps step with `millis`.
    pub fn calendar(&mut self) -> NaiveDateTime {
        let local = || Local::now().naive_local().and_utc().timestamp_millis() as f64;
        let passed = (self.now + time_spent_waiting(self.calendar.asked())).floor();
        let in_step = self.calendar_at_zero.filter(|_| self.started.is_none()).map(|at_zero| at_zero + passed);
        // Half a millisecond, since a whole one is not exact in seconds.
        let seconds = self.calendar.read(0.0005, || Some(in_step.unwrap_or_else(local) / 1000.0));
        let millis = (seconds.unwrap_or_default() * 1000.0).round();
        self.calendar_at_zero = Some(millis - passed);
        DateTime::from_timestamp_millis(millis as i64).unwrap_or_default().naive_utc()
    }

    /// Answers from `readings`, if it has any, until the frame is finished.
    pub fn play(&mut self, readings: &Readings) {
        self.millis.play(&readings.millis);
        self.calendar.play(&readings.calendar);
    }

    /// What the clocks have answered since this was last called.
    pub fn finish_frame(&mut self) -> Readings {
        Readings { millis: self.millis.finish(), calendar: self.calendar.finish() }
    }

    /// The time from one frame to the next. Frames pass at the full rate while none is drawn.
    pub fn period(&self) -> f64 {
        const SLOWEST_RATE: f64 = 1e-6;
        1000.0 / if self.target_rate > 0.0 { self.target_rate.clamp(SLOWEST_RATE, FULL_RATE) } else { FULL_RATE }
    }

    /// Whether `draw` is called without being asked for.
    pub fn is_animating(&self) -> bool {
        self.looping && self.target_rate > 0.0 || self.frames_drawn < self.draws_until
    }

    pub(in crate::api) fn frames_drawn(&self) -> u64 {
        self.frames_drawn
    }

    /// Keeps `draw` going, even if the sketch has stopped, until so many frames have been drawn in all.
    pub(in crate::api) fn draw_until(&mut self, frames_drawn: u64) {
        self.draws_until = self.draws_until.max(frames_drawn);
    }

    /// What the sketch sees as `frameCount`.
    pub fn shown_frame_count(&self) -> f64 {
        self.frame_count as f64 + self.count_shift
    }

    /// Sets `frameCount`. The count that plots and controls go by never goes back.
    pub(in crate::api) fn count_frames_from(&mut self, count: f64) {
        self.count_shift = count - self.frame_count as f64;
    }

    pub fn pass_frame(&mut self) {
        self.now += self.period();
    }

    /// Notes that a frame is being drawn now.
    pub fn measure_frame(&mut self) {
        self.frames_drawn += 1;
        let now = self.millis();
        self.delta = now - std::mem::replace(&mut self.last_drawn, now);
        // The first frame follows `setup` at once, which would read as thousands of frames a second.
        if self.frame_count == 0 && self.looping {
            self.delta = self.period();
        }
    }

    /// Leaves out the time for which the sketch has stood still, so that motion does not jump.
    pub fn forget_gap(&mut self) {
        self.started = self.started.map(|_| (Instant::now(), self.now + self.period()));
    }

    pub(in crate::api) fn frame_rate(&self) -> f64 {
        if self.delta > 0.0 { 1000.0 / self.delta } else { 0.0 }
    }
}

/// A sketch that asks very often in one frame is waiting for the clock, so even a stopped one must move.
fn time_spent_waiting(questions: u64) -> f64 {
    const WAITING: u64 = 1_000_000;
    (questions.saturating_sub(WAITING) / 1000) as f64
}
