//! Finds the place of a string among the keys of a dictionary, a `Map` or a `Set`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::packed::Packed;
use super::{Heap, Value};

/// Equal strings always have the same form.
#[derive(Clone, Copy)]
pub(super) enum TextKey<T> {
    Packed(Packed),
    Long(T),
}

impl<'a> TextKey<&'a str> {
    #[inline]
    pub fn of(text: &'a str) -> Self {
        Packed::of_text(text).map_or(Self::Long(text), Self::Packed)
    }

    pub fn owned(self) -> TextKey<Rc<str>> {
        match self {
            Self::Packed(packed) => TextKey::Packed(packed),
            Self::Long(text) => TextKey::Long(text.into()),
        }
    }
}

impl Heap {
    #[inline(always)]
    pub(super) fn text_key(&self, value: Value) -> Option<TextKey<&str>> {
        value.is_text().then_some(())?;
        self.packed(value).map(TextKey::Packed).or_else(|| self.text(value).map(TextKey::of))
    }
}

#[derive(Clone, Default)]
pub(super) struct TextTable {
    packed: FxHashMap<Packed, usize>,
    long: FxHashMap<Rc<str>, usize>,
    long_bytes: usize,
}

impl TextTable {
    #[inline(always)]
    pub fn get(&self, key: TextKey<&str>) -> Option<usize> {
        match key {
            TextKey::Packed(packed) => self.packed.get(&packed).copied(),
            TextKey::Long(text) => self.long.get(text).copied(),
        }
    }

    pub fn insert(&mut self, key: TextKey<Rc<str>>, place: usize) {
        match key {
            TextKey::Packed(packed) => _ = self.packed.insert(packed, place),
            TextKey::Long(text) => {
                let bytes = text.len();
                self.long_bytes += self.long.insert(text, place).map_or(bytes, |_| 0);
            }
        }
    }

    pub fn remove(&mut self, key: TextKey<Rc<str>>) {
        match key {
            TextKey::Packed(packed) => _ = self.packed.remove(&packed),
            TextKey::Long(text) => self.long_bytes -= self.long.remove(&text).map_or(0, |_| text.len()),
        }
    }

    pub fn places_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.packed.values_mut().chain(self.long.values_mut())
    }

    pub fn shrink_to(&mut self, capacity: usize) {
        self.packed.shrink_to(capacity);
        self.long.shrink_to(capacity);
    }

    /// The length and the capacity of each of its parts.
    pub fn fullness(&self) -> [(usize, usize); 2] {
        [(self.packed.len(), self.packed.capacity()), (self.long.len(), self.long.capacity())]
    }

    /// Of the text that it has copied.
    pub fn text_bytes(&self) -> usize {
        self.long_bytes
    }
}
