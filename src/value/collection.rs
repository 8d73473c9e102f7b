//! The contents of a `Map` or a `Set`: entries in order of insertion, found by hashing.
//!
//! A deleted entry leaves a gap, and the gaps are closed once they outnumber the entries.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::text_table::{TextKey, TextTable};
use super::{Native, Value};

/// Roughly what an entry takes: its key, its value, its serial number and its place in a hash table.
const ENTRY_BYTES: usize = 64;

/// What makes two keys the same: JavaScript's SameValueZero. A key constant has both parts, as it equals its code.
#[derive(Clone, Copy)]
pub(super) struct Identity<T> {
    pub text: Option<TextKey<T>>,
    pub bits: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Collection {
    is_map: bool,
    /// Each entry's key and value. A set's value is its key, and a gap holds [`Value::ABSENT`].
    entries: Vec<[Value; 2]>,
    /// For each entry, how many were added before it. A loop keeps its place by these while gaps are closed.
    serials: Vec<u64>,
    added: u64,
    size: usize,
    /// The place of the first entry, so that using it as a queue never searches the gaps at its front.
    first: usize,
    by_text: TextTable,
    by_bits: FxHashMap<u64, usize>,
    /// The rank and the place that [`Collection::nth`] last found.
    bookmark: Cell<Option<(usize, usize)>>,
}

fn is_entry(entry: &[Value; 2]) -> bool {
    entry[0] != Value::ABSENT
}

impl Collection {
    pub fn map() -> Self {
        Self { is_map: true, ..Self::default() }
    }

    pub fn set() -> Self {
        Self::default()
    }

    pub fn is_map(&self) -> bool {
        self.is_map
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// Each key with its value.
    pub fn entries(&self) -> impl Iterator<Item = [Value; 2]> {
        self.entries[self.first..].iter().copied().filter(is_entry)
    }

    /// The entry with `rank` others before it. Asking for each in turn takes linear time in all.
    pub fn nth(&self, rank: usize) -> Option<[Value; 2]> {
        if self.first + self.size == self.entries.len() {
            return self.entries[self.first..].get(rank).copied();
        }
        let (passed, start) = self.bookmark.get().filter(|mark| mark.0 <= rank).unwrap_or((0, self.first));
        let place = self.places_from(start).nth(rank - passed)?;
        self.bookmark.set(Some((rank, place)));
        Some(self.entries[place])
    }

    fn places_from(&self, start: usize) -> impl Iterator<Item = usize> {
        (start.max(self.first)..self.entries.len()).filter(|&place| is_entry(&self.entries[place]))
    }

    /// The first entry whose serial number is at least `serial`, with that number.
    pub(super) fn entry_from(&self, serial: u64) -> Option<(u64, [Value; 2])> {
        // Counting back from the end is exact unless a later gap has been closed.
        let guess = self.serials.len().saturating_sub((self.added - serial) as usize);
        let start = match self.serials.get(guess) == Some(&serial) {
            true => guess,
            false => self.serials.partition_point(|&earlier| earlier < serial),
        };
        self.places_from(start).next().map(|place| (self.serials[place], self.entries[place]))
    }

    #[inline(always)]
    pub(super) fn place_of(&self, key: Identity<&str>) -> Option<usize> {
        key.text.and_then(|text| self.by_text.get(text)).or_else(|| self.by_bits.get(&key.bits?).copied())
    }

    pub(super) fn entry(&self, place: usize) -> [Value; 2] {
        self.entries[place]
    }

    pub(super) fn replace(&mut self, place: usize, value: Value) {
        if self.is_map {
            self.entries[place][1] = value;
        }
    }

    /// Adds an entry whose key is new.
    pub(super) fn push(&mut self, identity: Identity<Rc<str>>, key: Value, value: Value) {
        let place = self.entries.len();
        if let Some(text) = identity.text {
            self.by_text.insert(text, place);
        }
        if let Some(bits) = identity.bits {
            self.by_bits.insert(bits, place);
        }
        self.entries.push([key, if self.is_map { value } else { key }]);
        self.serials.push(self.added);
        self.added += 1;
        self.size += 1;
    }

    /// Deletes the entry at `place`, whose key has this identity.
    pub(super) fn remove(&mut self, place: usize, identity: Identity<Rc<str>>) {
        if let Some(text) = identity.text {
            self.by_text.remove(text);
        }
        if let Some(bits) = identity.bits {
            self.by_bits.remove(&bits);
        }
        self.entries[place] = [Value::ABSENT; 2];
        self.size -= 1;
        self.bookmark.take();
        let first = self.places_from(self.first).next();
        self.first = first.unwrap_or(self.entries.len());
        if self.entries.len() > 2 * self.size + 8 {
            self.close_gaps();
        }
    }

    fn close_gaps(&mut self) {
        let (mut moved_to, mut kept) = (Vec::with_capacity(self.entries.len()), 0);
        for place in 0..self.entries.len() {
            moved_to.push(kept);
            if is_entry(&self.entries[place]) {
                (self.entries[kept], self.serials[kept]) = (self.entries[place], self.serials[place]);
                kept += 1;
            }
        }
        self.first = 0;
        self.entries.truncate(kept);
        self.serials.truncate(kept);
        self.entries.shrink_to(2 * kept);
        self.serials.shrink_to(2 * kept);
        self.by_text.shrink_to(2 * kept);
        self.by_bits.shrink_to(2 * kept);
        self.by_text.places_mut().chain(self.by_bits.values_mut()).for_each(|place| *place = moved_to[*place]);
    }

    /// The size of the block that the next new entry may need.
    pub(super) fn next_block(&self) -> usize {
        let others = [(self.by_bits.len(), self.by_bits.capacity()), (self.entries.len(), self.entries.capacity())];
        let lists = self.by_text.fullness().into_iter().chain(others);
        lists.filter(|(length, capacity)| length == capacity).map(|(length, _)| length * ENTRY_BYTES).sum()
    }

    pub fn clear(&mut self) {
        *self = Self { is_map: self.is_map, added: self.added, ..Self::default() };
    }
}

impl Native for Collection {
    fn class_name(&self) -> &'static str {
        if self.is_map { "Map" } else { "Set" }
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.entries.capacity() * ENTRY_BYTES + self.by_text.text_bytes()
    }

    fn children(&self) -> &[Value] {
        self.entries.as_flattened()
    }
}
