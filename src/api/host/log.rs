//! What the host's functions answered in a frame, so that the frame can run again without calling them.

use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Reply;
use crate::value::Outcome;

type Answer = Rc<Outcome<Reply>>;

/// The answers of one frame in order, each with a hash of the function and its arguments.
#[derive(Clone, Default)]
pub struct Answers {
    given: Vec<(u64, Answer)>,
    bytes: usize,
}

impl Answers {
    /// A frame keeps no more than this.
    pub const MOST_BYTES: usize = 8 << 20;

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Whether some were left out, so that the frame cannot be run again.
    pub fn are_incomplete(&self) -> bool {
        self.bytes > Self::MOST_BYTES
    }
}

#[derive(Default)]
pub struct HostLog {
    /// Only a sketch with a history needs a log.
    pub is_on: bool,
    frame: Answers,
    /// The answers of the last frame if it failed, since its input may be given to older code.
    failed: Option<Answers>,
    playing: FxHashMap<u64, VecDeque<Answer>>,
}

impl HostLog {
    /// Code that is repeating gets the answer that it got before. Only a new question goes to `ask`.
    pub(super) fn answer(
        &mut self,
        question: impl Hash,
        is_repeating: bool,
        ask: impl FnOnce() -> Outcome<Reply>,
    ) -> Answer {
        if !self.is_on {
            return Rc::new(ask());
        }
        let question = BuildHasherDefault::<DefaultHasher>::new().hash_one(question);
        let logged = self.playing.get_mut(&question).filter(|_| is_repeating).and_then(VecDeque::pop_front);
        let answer = logged.unwrap_or_else(|| Rc::new(ask()));
        let held = (*answer).as_ref().map_or_else(|fault| fault.message.len(), |reply| reply.bytes);
        self.frame.bytes = self.frame.bytes.saturating_add(size_of::<(u64, Answer, Outcome<Reply>)>() + held);
        if !self.frame.are_incomplete() {
            self.frame.given.push((question, answer.clone()));
        }
        answer
    }

    /// Answers from `answers` until the frame is finished.
    pub fn play(&mut self, answers: &Answers) {
        self.play_from(answers, 0);
    }

    fn play_from(&mut self, answers: &Answers, first: usize) {
        self.playing.clear();
        for (question, answer) in answers.given.iter().skip(first) {
            self.playing.entry(*question).or_default().push_back(answer.clone());
        }
    }

    /// The answers since the last frame.
    pub fn so_far(&self) -> Answers {
        self.frame.clone()
    }

    /// Goes back to when [`HostLog::so_far`] gave `earlier`. The calls that are undone can be repeated.
    pub fn restore(&mut self, earlier: &Answers) {
        let undone = std::mem::replace(&mut self.frame, earlier.clone());
        let undone = self.failed.take().filter(|_| undone.given.is_empty()).unwrap_or(undone);
        self.play_from(&undone, earlier.given.len());
    }

    pub fn finish_frame(&mut self, has_failed: bool) -> Answers {
        self.playing.clear();
        self.failed = has_failed.then(|| self.so_far());
        std::mem::take(&mut self.frame)
    }
}
