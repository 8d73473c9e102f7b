//! The sketch's sense of time.

use std::time::Instant;

/// Frames a second, unless the sketch asks for fewer.
pub const FULL_RATE: f64 = 60.0;

/// Times are in milliseconds. The default clock follows the frames.
#[derive(Clone)]
pub struct Clock {
    pub frame_count: u64,
    pub looping: bool,
    /// Extra calls of `draw` that the sketch has asked for.
    pub redraws: u64,
    pub(super) target_rate: f64,
    pub(super) delta: f64,
    /// When a clock that follows real time read 0.
    started: Option<Instant>,
    now: f64,
    last_drawn: f64,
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
            now: 0.0,
            last_drawn: 0.0,
        }
    }
}

impl Clock {
    /// Follows real time, counting from 0.
    pub fn start_real_time(&mut self) {
        self.started = Some(Instant::now());
    }

    pub fn millis(&self) -> f64 {
        self.started.map_or(self.now, |started| started.elapsed().as_secs_f64() * 1000.0)
    }

    /// The time from one frame to the next. Frames pass at the full rate while none is drawn.
    pub fn period(&self) -> f64 {
        const SLOWEST_RATE: f64 = 1e-6;
        1000.0 / if self.target_rate > 0.0 { self.target_rate.clamp(SLOWEST_RATE, FULL_RATE) } else { FULL_RATE }
    }

    /// Whether `draw` is called without being asked for.
    pub fn is_animating(&self) -> bool {
        self.looping && self.target_rate > 0.0
    }

    pub fn pass_frame(&mut self) {
        self.now += self.period();
    }

    /// Notes that a frame is being drawn now.
    pub fn measure_frame(&mut self) {
        let now = self.millis();
        self.delta = now - std::mem::replace(&mut self.last_drawn, now);
        // The first frame follows `setup` at once, which would read as thousands of frames a second.
        if self.frame_count == 0 && self.looping {
            self.delta = self.period();
        }
    }

    /// Leaves the time since the last frame out of the next `deltaTime`, so that motion does not jump.
    pub fn forget_gap(&mut self) {
        self.last_drawn = self.millis();
    }

    pub(super) fn frame_rate(&self) -> f64 {
        if self.delta > 0.0 { 1000.0 / self.delta } else { 0.0 }
    }
}
