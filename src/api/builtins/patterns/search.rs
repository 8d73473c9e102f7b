//! Runs a pattern over a text, in a way that a stop can cut short.
//!
//! The engine cannot be interrupted. A search that is sure to be quick runs on the spot. Any other goes to a helper
//! thread, which is kept for the next one. A stop leaves that thread behind, to end when its search does.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use regress::backends::{self, PikeVMExecutor};
use regress::{Match, Regex};

use super::pattern::Pattern;
use crate::stop::checkpoint;
use crate::value::{Fault, Outcome};

/// How many groups are gathered before the matches so far are handed over.
const BATCH_GROUPS: usize = 4096;

/// What is still to be searched.
#[derive(Clone)]
pub struct Search {
    pattern: Arc<Pattern>,
    text: Arc<str>,
    /// The byte to go on from. It is past the end when the search is over.
    from: usize,
    /// How many more matches are wanted.
    most: usize,
    heeds_sticky: bool,
}

type Batch = (Vec<Match>, Search);

impl Search {
    /// For all the matches from a byte on.
    pub fn new(pattern: &Arc<Pattern>, text: &Arc<str>, from: usize) -> Self {
        Self { pattern: pattern.clone(), text: text.clone(), from, most: usize::MAX, heeds_sticky: true }
    }

    pub fn ignoring_sticky(self) -> Self {
        Self { heeds_sticky: false, ..self }
    }

    pub fn first(self) -> Outcome<Option<Match>> {
        Ok(Self { most: 1, ..self }.next_batch()?.0.pop())
    }

    pub fn for_each(mut self, mut visit: impl FnMut(Match) -> Outcome<()>) -> Outcome<()> {
        while !self.is_over() {
            let (matches, rest) = self.next_batch()?;
            matches.into_iter().inspect(|_| checkpoint()).try_for_each(&mut visit)?;
            self = rest;
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.most == 0 || self.from > self.text.len()
    }

    fn next_batch(self) -> Outcome<Batch> {
        let (reach, length) = (&self.pattern.reach, Some(self.text.len()));
        if length > reach.longest {
            return Err(Fault::limit("This pattern could need more than 1 GB of memory to search this text.")
                .hint("It repeats a group too often. Search a shorter text, such as a line at a time."));
        }
        if length <= reach.quick {
            return Ok(self.run());
        }
        match HELPER.take().or_else(Helper::start) {
            Some(helper) => helper.run(self),
            None => Ok(self.run()),
        }
    }

    fn run(mut self) -> Batch {
        let (mut matches, mut groups) = (Vec::new(), 0);
        while !self.is_over() && groups < BATCH_GROUPS {
            let Some(found) = self.find() else {
                self.most = 0;
                break;
            };
            // After an empty match, the search moves on by a letter.
            let letter = || self.text[found.end()..].chars().next().map_or(1, char::len_utf8);
            self.from = found.end() + if found.range.is_empty() { letter() } else { 0 };
            self.most -= 1;
            groups += 1 + found.captures.len();
            matches.push(found);
        }
        (matches, self)
    }

    fn find(&self) -> Option<Match> {
        let is_sticky = self.heeds_sticky && self.pattern.flags.has('y');
        let Some(sticky) = self.pattern.sticky.as_ref().filter(|_| is_sticky) else {
            return self.execute(&self.pattern.regex).filter(|found| !is_sticky || found.start() == self.from);
        };
        let mut found = self.execute(sticky)?;
        found.captures.pop()?.is_none().then_some(found)
    }

    /// The usual executor loses count of an inner loop when it backtracks into an earlier pass of the outer one. It
    /// then gives wrong answers, or fills the memory.
    fn execute(&self, regex: &Regex) -> Option<Match> {
        match self.pattern.reach.nests_loops {
            true => backends::find::<PikeVMExecutor>(regex, &self.text, self.from).next(),
            false => regex.find_from(&self.text, self.from).next(),
        }
    }
}

thread_local! {
    static HELPER: Cell<Option<Helper>> = const { Cell::new(None) };
}

/// The thread ends once this is dropped and it has nothing to do.
struct Helper {
    searches: Sender<Search>,
    batches: Receiver<Batch>,
}

impl Helper {
    /// Gives `None` where there are no threads.
    fn start() -> Option<Self> {
        let ((searches, waiting), (finished, batches)) = (channel::<Search>(), channel());
        let work = move || _ = waiting.iter().try_for_each(|search| finished.send(search.run()).ok());
        // The engine recurses into each look-around.
        std::thread::Builder::new().name("patterns".to_owned()).stack_size(8 << 20).spawn(work).ok()?;
        Some(Self { searches, batches })
    }

    fn run(self, search: Search) -> Outcome<Batch> {
        _ = self.searches.send(search);
        loop {
            match self.batches.recv_timeout(Duration::from_millis(20)) {
                Ok(batch) => {
                    HELPER.set(Some(self));
                    return Ok(batch);
                }
                Err(RecvTimeoutError::Timeout) => checkpoint(),
                Err(RecvTimeoutError::Disconnected) => return Err(Fault::new("The search for this pattern failed.")),
            }
        }
    }
}
