//! Reads a map of options, and says which one is wrong.

use crate::neural::Schedule;
use crate::value::{Fault, Heap, Outcome, Value};

#[derive(Clone, Copy)]
pub struct Options<'h> {
    pub heap: &'h Heap,
    pub map: Value,
}

/// Those that `train` takes. A network takes them too, for all its training.
pub const SCHEDULE: &[&str] = &["epochs", "batchSize", "learningRate", "validationSplit", "shuffle"];

impl Options<'_> {
    /// Refuses any other name, which is most likely a misspelling.
    pub fn allow(self, owner: &str, known: &[&str]) -> Outcome<()> {
        match self.heap.entries(self.map).into_iter().find(|(name, _)| !known.contains(name)) {
            None => Ok(()),
            Some((name, _)) => Err(Fault::new(format!("{owner} has no option `{name}`."))
                .hint(format!("Its options are {}.", known.join(", ")))
                .suggest(name, known.iter().copied())),
        }
    }

    pub fn get(self, name: &str) -> Option<Value> {
        self.heap.entry(self.map, name).filter(|&value| value != Value::UNIT)
    }

    #[cold]
    pub fn wrong(self, name: &str, expected: &str) -> Box<Fault> {
        let given = self.heap.describe(self.get(name).unwrap_or_default());
        Fault::new(format!("The option `{name}` must be {expected}, but it is {given}."))
    }

    fn read<T>(self, name: &str, expected: &str, read: impl FnOnce(Value) -> Option<T>) -> Outcome<Option<T>> {
        self.get(name).map(|value| read(value).ok_or_else(|| self.wrong(name, expected))).transpose()
    }

    pub fn flag(self, name: &str) -> Outcome<Option<bool>> {
        self.read(name, "`true` or `false`", Value::as_bool)
    }

    pub fn count(self, name: &str, most: usize) -> Outcome<Option<usize>> {
        let read = |value: Value| value.as_count().filter(|count| (1..=most).contains(count));
        self.read(name, &format!("a whole number from 1 to {most}"), read)
    }

    /// One of some words, in any letter case.
    pub fn word<T: Copy>(self, name: &str, choices: &[(&str, T)]) -> Outcome<Option<T>> {
        let words: Vec<_> = choices.iter().map(|(word, _)| format!("{word:?}")).collect();
        self.read(name, &words.join(" or "), |value| {
            let text = self.heap.text(value)?;
            choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, meaning)| meaning)
        })
    }

    pub fn schedule(self, usual: Schedule) -> Outcome<Schedule> {
        const MOST: usize = 1_000_000;
        let rate = |value: Value| value.as_number().filter(|rate| *rate > 0.0 && rate.is_finite());
        let share = |value: Value| value.as_number().filter(|share| (0.0..1.0).contains(share));
        Ok(Schedule {
            epochs: self.count("epochs", MOST)?.unwrap_or(usual.epochs),
            batch_size: self.count("batchSize", MOST)?.unwrap_or(usual.batch_size),
            learning_rate: self.read("learningRate", "a number above 0", rate)?.unwrap_or(usual.learning_rate),
            validation_split: (self.read("validationSplit", "at least 0 and less than 1", share)?)
                .unwrap_or(usual.validation_split),
            shuffles: self.flag("shuffle")?.unwrap_or(usual.shuffles),
        })
    }
}
