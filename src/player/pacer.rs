//! Decides when frames are due, and measures how often they come.

use std::time::Duration;

use web_time::Instant;

/// A hiccup up to this long is made up for. After a longer one, hurrying would show as a jump.
const MOST_CATCHING_UP: Duration = Duration::from_millis(50);

/// Counts from when each frame was due rather than when it ran, so lateness does not add up.
pub struct Pacer {
    last_due: Instant,
}

impl Pacer {
    /// The first frame is due at `now`.
    pub fn starting(now: Instant, period: Duration) -> Self {
        Self { last_due: now.checked_sub(period).unwrap_or(now) }
    }

    pub fn next_due(&self, period: Duration) -> Instant {
        self.last_due + period
    }

    /// Whether a frame is due. If so, it counts as run.
    pub fn take_frame(&mut self, now: Instant, period: Duration) -> bool {
        let due = self.next_due(period);
        let Some(late) = now.checked_duration_since(due) else { return false };
        self.last_due = if late > MOST_CATCHING_UP { now } else { due };
        true
    }
}

/// Averages over long enough for the figure to be read.
#[derive(Default)]
pub struct RateMeter {
    since: Option<Instant>,
    frames: u32,
    /// Frames a second, once that is known.
    pub rate: Option<f64>,
}

impl RateMeter {
    pub fn count_frame(&mut self, now: Instant) {
        let elapsed = (now - *self.since.get_or_insert(now)).as_secs_f64();
        if elapsed >= 0.5 {
            *self = Self { since: Some(now), frames: 0, rate: Some(f64::from(self.frames) / elapsed) };
        }
        self.frames += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(20);

    #[test]
    fn waking_late_does_not_drift() {
        let start = Instant::now();
        let mut pacer = Pacer::starting(start, PERIOD);
        for _ in 0..1000 {
            assert!(pacer.take_frame(pacer.next_due(PERIOD) + Duration::from_millis(3), PERIOD));
        }
        assert_eq!(pacer.next_due(PERIOD), start + 1000 * PERIOD);
    }

    #[test]
    fn a_long_stall_is_not_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::starting(start, PERIOD);
        let later = start + Duration::from_secs(5);
        assert!(pacer.take_frame(later, PERIOD));
        assert!(!pacer.take_frame(later, PERIOD));
    }
}
