//! What the disk answered in a frame, kept so that the frame can be run again.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use super::Contents;

/// Once one frame has kept this much, its later loads are not kept, and would be read again.
const MOST_BYTES: usize = 128 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Text,
    /// A picture or a font.
    Media,
    /// Only whether it failed is kept.
    Save,
}

/// A name as the sketch gave it, and what it wanted with it.
pub type Request = (String, Access);

/// What one frame loaded, so that it can load the same when it is run again.
#[derive(Clone, Default)]
pub struct Loads {
    /// Pairs of how often the request had been made before, and the answer from then on.
    answers: BTreeMap<Request, Vec<(usize, Contents)>>,
    bytes: usize,
}

impl Loads {
    /// The memory that this frame added. Contents that an earlier frame holds too are counted there.
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

#[derive(Default)]
pub struct Log {
    playing: Loads,
    frame: Loads,
    times_asked: BTreeMap<Request, usize>,
    /// The last contents of each file, for as long as some frame holds them.
    latest: BTreeMap<String, Weak<Vec<u8>>>,
}

impl Log {
    pub fn play(&mut self, loads: &Loads) {
        self.finish_frame();
        self.playing = loads.clone();
    }

    pub fn finish_frame(&mut self) -> Loads {
        self.playing = Loads::default();
        self.times_asked.clear();
        self.latest.retain(|_, bytes| bytes.strong_count() > 0);
        std::mem::take(&mut self.frame)
    }

    /// The answer that this request got the first time.
    pub fn played(&self, request: &Request) -> Option<Contents> {
        let times = self.times_asked.get(request).copied().unwrap_or(0);
        let answers = self.playing.answers.get(request)?;
        answers[..answers.partition_point(|(from, _)| *from <= times)].last().map(|(_, answer)| answer.clone())
    }

    pub fn stop_playing(&mut self, is_stale: impl Fn(&str) -> bool) {
        self.playing.answers.retain(|(name, _), _| !is_stale(name));
    }

    /// Counts the request, and keeps its answer if `is_wanted`.
    pub fn note(&mut self, request: Request, answer: &Contents, is_wanted: bool) {
        if !is_wanted && !self.playing.answers.contains_key(&request) {
            return;
        }
        let times = self.times_asked.entry(request.clone()).or_default();
        let from = std::mem::replace(times, *times + 1);
        if self.frame.bytes > MOST_BYTES {
            self.frame.answers.remove(&request);
            return;
        }
        let answer = answer.clone().map(|bytes| self.share(&request.0, bytes));
        let name_bytes = request.0.len();
        let answers = self.frame.answers.entry(request).or_default();
        let is_unchanged = match (answers.last(), &answer) {
            (Some((_, Ok(last))), Ok(bytes)) => last == bytes,
            (Some((_, Err(last))), Err(fault)) => last.message == fault.message,
            _ => false,
        };
        if !is_unchanged {
            let message_bytes = answer.as_ref().err().map_or(0, |fault| fault.message.len());
            self.frame.bytes += size_of::<(Request, usize, Contents)>() + name_bytes + message_bytes;
            answers.push((from, answer));
        }
    }

    fn share(&mut self, name: &str, bytes: Rc<Vec<u8>>) -> Rc<Vec<u8>> {
        if bytes.is_empty() {
            return bytes;
        }
        self.latest.get(name).and_then(Weak::upgrade).filter(|known| *known == bytes).unwrap_or_else(|| {
            self.latest.insert(name.to_owned(), Rc::downgrade(&bytes));
            self.frame.bytes += bytes.len();
            bytes
        })
    }
}
