//! What a clock said during one frame, so that the frame can be run again.

/// Each answer that differed from the one before, with the number of the question, counted from 0.
pub type Answers = Vec<(u64, f64)>;

/// The answers of both clocks.
#[derive(Clone, Default, PartialEq, Debug)]
pub struct Readings {
    pub millis: Answers,
    /// Local time, in seconds since 1970.
    pub calendar: Answers,
}

#[derive(Clone, Default)]
pub(in crate::api) struct Tape {
    answers: Answers,
    asked: u64,
    is_playing: bool,
}

impl Tape {
    pub fn play(&mut self, answers: &Answers) {
        *self = Self { answers: answers.clone(), asked: 0, is_playing: !answers.is_empty() };
    }

    /// The recorded answer, or failing that the `live` one. That moves by at least `step`, which keeps tapes short.
    pub fn read(&mut self, step: f64, live: impl FnOnce() -> Option<f64>) -> Option<f64> {
        self.asked += 1;
        if self.is_playing {
            let given = self.answers.partition_point(|&(question, _)| question < self.asked);
            return self.answers.get(given.saturating_sub(1)).map(|answer| answer.1);
        }
        let now = live()?;
        if self.answers.last().is_none_or(|last| (now - last.1).abs() >= step) {
            self.answers.push((self.asked - 1, now));
        }
        self.answers.last().map(|answer| answer.1)
    }

    /// How many questions have come in this frame.
    pub fn asked(&self) -> u64 {
        self.asked
    }

    /// How many questions have come since the last answer.
    pub fn unanswered(&self) -> u64 {
        self.asked.saturating_sub(self.answers.last().map_or(0, |last| last.0))
    }

    pub fn finish(&mut self) -> Answers {
        std::mem::take(self).answers
    }
}
