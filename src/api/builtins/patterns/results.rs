//! Turns matches, which are ranges of bytes, into the sketch's values.

use std::ops::Range;
use std::sync::Arc;

use regress::Match;

use crate::api::Args;
use crate::api::builtins::data::string_arguments::as_text;
use crate::value::{Heap, Outcome, Value};

/// The text that is searched, in a form that another thread can read.
#[derive(Clone)]
pub struct Subject {
    pub value: Value,
    pub text: Arc<str>,
    /// The place last asked for, as a letter and a byte. Counting on from there keeps a run of matches linear.
    bookmark: (usize, usize),
}

/// One of the ways to give a match to the sketch.
pub type Describe = fn(&mut Subject, &mut Heap, &Match) -> Outcome;

impl Subject {
    pub fn new(heap: &mut Heap, args: Args, index: usize) -> Outcome<Self> {
        let text = Arc::<str>::from(as_text(heap, args, index)?);
        let value = if args.get(index).is_text() { args.get(index) } else { heap.new_text(&*text) };
        Ok(Self { value, text, bookmark: (0, 0) })
    }

    pub fn letter_at(&mut self, byte: usize) -> usize {
        let (letter, known) = self.bookmark;
        let between = self.text[byte.min(known)..byte.max(known)].chars().count();
        self.bookmark = (if byte < known { letter - between } else { letter + between }, byte);
        self.bookmark.0
    }

    /// Where a letter starts. The end counts as one.
    pub fn byte_at(&mut self, letter: usize) -> Option<usize> {
        let (known, from) = if letter < self.bookmark.0 { (0, 0) } else { self.bookmark };
        let starts = self.text[from..].char_indices().map(|(at, _)| from + at);
        self.bookmark = (letter, starts.chain([self.text.len()]).nth(letter - known)?);
        Some(self.bookmark.1)
    }

    /// A piece of the text, or `()` for a group that took no part.
    pub fn piece(&self, heap: &mut Heap, bytes: Option<Range<usize>>) -> Outcome {
        heap.check_overdraft()?;
        Ok(bytes.map_or(Value::UNIT, |bytes| heap.new_text(&self.text[bytes])))
    }

    /// The whole match, and then each group.
    pub fn groups(&self, heap: &mut Heap, found: &Match) -> Outcome<Vec<Value>> {
        found.groups().map(|group| self.piece(heap, group)).collect()
    }

    /// A map of the groups that have names, or `()` if none has.
    pub fn named_groups(&self, heap: &mut Heap, found: &Match) -> Outcome {
        let mut map = Value::UNIT;
        for (name, group) in found.named_groups() {
            if map == Value::UNIT {
                map = heap.new_map();
            }
            let piece = self.piece(heap, group)?;
            heap.put_entry(map, name, piece);
        }
        Ok(map)
    }

    pub fn whole(&mut self, heap: &mut Heap, found: &Match) -> Outcome {
        self.piece(heap, Some(found.range()))
    }

    pub fn array(&mut self, heap: &mut Heap, found: &Match) -> Outcome {
        let groups = self.groups(heap, found)?;
        Ok(heap.new_array(groups))
    }

    /// JavaScript's match is an array with fields. Ours have none, so this is a map that can be indexed like one.
    pub fn details(&mut self, heap: &mut Heap, found: &Match) -> Outcome {
        let (map, groups) = (heap.new_map(), self.groups(heap, found)?);
        for (number, &group) in groups.iter().enumerate() {
            heap.put_entry(map, &number.to_string(), group);
        }
        let (index, named) = (self.letter_at(found.start()).into(), self.named_groups(heap, found)?);
        for (key, value) in
            [("length", groups.len().into()), ("index", index), ("input", self.value), ("groups", named)]
        {
            heap.put_entry(map, key, value);
        }
        Ok(map)
    }
}
