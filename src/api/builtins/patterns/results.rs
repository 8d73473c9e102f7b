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
}

/// One of the ways to give a match to the sketch.
pub type Describe = fn(&Subject, &mut Heap, &Match) -> Outcome;

impl Subject {
    pub fn new(heap: &mut Heap, args: Args, index: usize) -> Outcome<Self> {
        let text = Arc::<str>::from(as_text(heap, args, index)?);
        let value = if args.get(index).is_text() { args.get(index) } else { heap.new_text(&*text) };
        Ok(Self { value, text })
    }

    pub fn letter_at(&self, heap: &Heap, byte: usize) -> usize {
        heap.letter_of_byte(self.value, byte)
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

    pub fn whole(&self, heap: &mut Heap, found: &Match) -> Outcome {
        self.piece(heap, Some(found.range()))
    }

    pub fn array(&self, heap: &mut Heap, found: &Match) -> Outcome {
        let groups = self.groups(heap, found)?;
        Ok(heap.new_array(groups))
    }

    /// JavaScript's match is an array with fields. Ours have none, so this is a map that can be indexed like one.
    pub fn details(&self, heap: &mut Heap, found: &Match) -> Outcome {
        let (map, groups) = (heap.new_map(), self.groups(heap, found)?);
        for (number, &group) in groups.iter().enumerate() {
            heap.put_entry(map, &number.to_string(), group);
        }
        let (index, named) = (self.letter_at(heap, found.start()).into(), self.named_groups(heap, found)?);
        for (key, value) in
            [("length", groups.len().into()), ("index", index), ("input", self.value), ("groups", named)]
        {
            heap.put_entry(map, key, value);
        }
        Ok(map)
    }
}
