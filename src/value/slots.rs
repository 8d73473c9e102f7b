//! The contents of an object's fields. The first few lie in the object itself, so most objects allocate nothing.

use std::ops::{Index, IndexMut};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{ShapeId, Value};

pub(super) type Keys = IndexSet<Box<str>, FxBuildHasher>;

/// As many as fill a line of the processor's cache.
pub const NEAR_SLOTS: usize = 6;

/// An instance of a class. A map is an instance of [`ClassId::MAP`](super::ClassId::MAP).
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Object {
    pub(crate) shape: ShapeId,
    pub(crate) count: u32,
    pub(crate) near: [Value; NEAR_SLOTS],
    pub(crate) far: Option<Box<Far>>,
}

#[derive(Clone, Default)]
pub struct Far {
    pub(crate) slots: Vec<Value>,
    /// The name of each slot, for an object that is used as a dictionary. Its shape then has no fields.
    pub(super) keys: Option<Box<Keys>>,
}

impl Object {
    #[inline]
    pub(super) fn new(shape: ShapeId, slots: &[Value]) -> Self {
        let near = std::array::from_fn(|slot| slots.get(slot).copied().unwrap_or_default());
        let far = (slots.len() > NEAR_SLOTS).then(|| Box::new(Far { slots: slots[NEAR_SLOTS..].to_vec(), keys: None }));
        Self { shape, count: slots.len() as u32, near, far }
    }

    #[inline]
    pub(super) fn keys(&self) -> Option<&Keys> {
        self.far.as_ref()?.keys.as_deref()
    }

    /// The slots in order, in two runs.
    #[inline]
    pub(super) fn runs(&self) -> [&[Value]; 2] {
        [&self.near[..NEAR_SLOTS.min(self.count as usize)], self.far.as_ref().map_or(&[], |far| &far.slots)]
    }

    #[inline]
    pub(super) fn push(&mut self, content: Value) {
        match self.near.get_mut(self.count as usize) {
            Some(slot) => *slot = content,
            None => self.far.get_or_insert_default().slots.push(content),
        }
        self.count += 1;
    }

    /// Takes a slot out, and puts the last in its place.
    pub(super) fn swap_remove(&mut self, slot: usize) -> Value {
        self.count -= 1;
        let (removed, last) = (self[slot], self[self.count as usize]);
        self[slot] = last;
        self.far.iter_mut().for_each(|far| _ = far.slots.pop());
        removed
    }

    /// The memory that it has outside itself.
    #[inline]
    pub(super) fn owned_bytes(&self) -> usize {
        self.far.as_ref().map_or(0, |far| {
            let keys = far.keys.iter().flat_map(|keys| keys.iter()).map(|key| key_bytes(key));
            size_of::<Far>() + far.slots.capacity() * size_of::<Value>() + keys.sum::<usize>()
        })
    }
}

/// Roughly what a dictionary spends on a key.
pub(super) fn key_bytes(key: &str) -> usize {
    key.len() + 48
}

impl Index<usize> for Object {
    type Output = Value;

    #[inline]
    fn index(&self, slot: usize) -> &Value {
        self.near.get(slot).unwrap_or_else(|| &self.runs()[1][slot - NEAR_SLOTS])
    }
}

impl IndexMut<usize> for Object {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Value {
        match slot.checked_sub(NEAR_SLOTS) {
            None => &mut self.near[slot],
            Some(beyond) => &mut self.far.get_or_insert_default().slots[beyond],
        }
    }
}
