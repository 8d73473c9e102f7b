//! Chooses the frames that a GIF shows, and for how long.
//!
//! Viewers honour no delay under 1/50 s, so of briefer frames every second one is shown, for the time of both. With
//! an odd number of them, the step from the last back to the first would be half as long as the others. Such a loop is
//! therefore gone round twice, and the second lap shows the frames that the first left out.

use std::io::Result;
use std::time::Duration;

use crate::export::shots::Shot;

/// The unit of a GIF's delays.
const TICK: Duration = Duration::from_millis(10);
/// Viewers stretch a shorter delay to a tenth of a second.
const MIN_TICKS: u64 = 2;
const SHORTEST: Duration = TICK.saturating_mul(MIN_TICKS as u32);

#[derive(Clone, Copy)]
pub enum Lap {
    First,
    Second,
}

pub struct Picture {
    pub shot: Shot,
    /// In ticks.
    pub delay: u16,
    pub lap: Lap,
}

/// Rounds times to ticks, so that the errors do not add up.
#[derive(Default)]
struct Timer {
    drawn: Duration,
    played: u64,
}

impl Timer {
    fn starting_at(drawn: Duration) -> Self {
        Self { drawn, played: ticks(drawn) }
    }

    fn delay(&mut self, time: Duration) -> u16 {
        self.drawn = self.drawn.saturating_add(time);
        let delay = ticks(self.drawn).saturating_sub(self.played).max(MIN_TICKS);
        self.played = self.played.saturating_add(delay);
        delay.try_into().unwrap_or(u16::MAX)
    }
}

fn ticks(time: Duration) -> u64 {
    time.div_duration_f64(TICK).round() as u64
}

/// Gives the pictures of both laps, each lap's in order.
pub struct Pacer<Shots> {
    shots: Shots,
    keeps_every_frame: bool,
    /// The length of the loop, for as long as it may need a second lap.
    odd_length: Option<u64>,
    count: u64,
    timers: [Timer; 2],
    left_out: Option<Shot>,
}

impl<Shots: Iterator<Item = Result<Shot>>> Pacer<Shots> {
    /// `length` is the number of frames, if they are meant as a loop.
    pub fn new(shots: Shots, keeps_every_frame: bool, length: Option<u64>) -> Self {
        let odd_length = length.filter(|&length| !keeps_every_frame && length > 1 && length % 2 == 1);
        Self { shots, keeps_every_frame, odd_length, count: 0, timers: Default::default(), left_out: None }
    }

    /// A slower frame or an early end takes this back, so it is sure only after the last picture.
    pub fn has_second_lap(&self) -> bool {
        self.odd_length.is_some()
    }

    fn next_shot(&mut self) -> Result<Option<Shot>> {
        let Some(shot) = self.shots.next().transpose()? else {
            self.odd_length = self.odd_length.filter(|&length| length == self.count);
            return Ok(None);
        };
        self.odd_length = self.odd_length.filter(|_| shot.shown_for < SHORTEST);
        if let Some(length) = self.odd_length.filter(|_| self.count == 0) {
            let first_lap = shot.shown_for.saturating_mul(length.saturating_add(1).try_into().unwrap_or(u32::MAX));
            self.timers[Lap::Second as usize] = Timer::starting_at(first_lap);
        }
        self.count += 1;
        Ok(Some(shot))
    }

    fn next_picture(&mut self) -> Result<Option<Picture>> {
        if let Some(shot) = self.left_out.take() {
            return Ok(Some(self.timed(shot, Lap::Second)));
        }
        let Some(mut shot) = self.next_shot()? else { return Ok(None) };
        if self.keeps_every_frame {
            shot.shown_for = shot.shown_for.max(SHORTEST);
        } else if shot.shown_for < SHORTEST {
            match self.next_shot()? {
                Some(next) => {
                    shot.shown_for = shot.shown_for.saturating_add(next.shown_for);
                    if next.shown_for >= 2 * SHORTEST {
                        // A picture that is held must not give way to a fleeting one.
                        shot.frame = next.frame;
                    } else if self.has_second_lap() {
                        self.left_out = Some(Shot { frame: next.frame, shown_for: shot.shown_for });
                    }
                }
                None if self.has_second_lap() => shot.shown_for *= 2,
                None => {}
            }
        }
        Ok(Some(self.timed(shot, Lap::First)))
    }

    fn timed(&mut self, shot: Shot, lap: Lap) -> Picture {
        Picture { delay: self.timers[lap as usize].delay(shot.shown_for), shot, lap }
    }
}

impl<Shots: Iterator<Item = Result<Shot>>> Iterator for Pacer<Shots> {
    type Item = Result<Picture>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_picture().transpose()
    }
}
