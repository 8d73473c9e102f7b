//! The contents of an object's fields. The first few lie in the object itself, so most objects allocate nothing.

use std::ops::{Index, IndexMut};

use compact_str::CompactString;

use super::text_table::{TextKey, TextTable};
use super::{ShapeId, Value};

/// The name of each slot of a dictionary.
#[derive(Clone, Default)]
pub(super) struct Keys {
    /// With each, how many were added before it. Removing one moves the last into its slot, so slots are not in order.
    pub names: Vec<(CompactString, u64)>,
    pub slots: TextTable,
    added: u64,
}

impl Keys {
    pub fn push(&mut self, key: &str) {
        self.slots.insert(TextKey::of(key).owned(), self.names.len());
        self.names.push((key.into(), self.added));
        self.added += 1;
    }

    pub fn swap_remove(&mut self, slot: usize) {
        self.slots.remove(TextKey::of(&self.names.swap_remove(slot).0).owned());
        if let Some((moved, _)) = self.names.get(slot) {
            self.slots.insert(TextKey::of(moved).owned(), slot);
        }
    }
}

/// As many as fill a line of the processor's cache.
pub const NEAR_SLOTS: usize = 6;
/// How many more are one step away.
pub const FAR_SLOTS: usize = 10;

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
    pub(crate) slots: [Value; FAR_SLOTS],
    pub(crate) rest: Vec<Value>,
    /// The name of each slot, for an object that is used as a dictionary. Its shape then has no fields.
    pub(super) keys: Option<Box<Keys>>,
}

impl Object {
    #[inline]
    pub(super) fn new(shape: ShapeId, slots: &[Value]) -> Self {
        let near = std::array::from_fn(|slot| slots.get(slot).copied().unwrap_or_default());
        let mut object = Self { shape, count: slots.len().min(NEAR_SLOTS) as u32, near, far: None };
        slots.iter().skip(NEAR_SLOTS).for_each(|&content| object.push(content));
        object
    }

    #[inline]
    pub(super) fn keys(&self) -> Option<&Keys> {
        self.far.as_ref()?.keys.as_deref()
    }

    /// The slots in order, in runs.
    #[inline]
    pub(super) fn runs(&self) -> [&[Value]; 3] {
        let near = &self.near[..NEAR_SLOTS.min(self.count as usize)];
        let beyond = self.count as usize - near.len();
        self.far.as_ref().map_or([near, &[], &[]], |far| [near, &far.slots[..FAR_SLOTS.min(beyond)], &far.rest])
    }

    #[inline]
    pub(super) fn push(&mut self, content: Value) {
        match self.count as usize {
            slot if slot < NEAR_SLOTS + FAR_SLOTS => self[slot] = content,
            _ => self.far.get_or_insert_default().rest.push(content),
        }
        self.count += 1;
    }

    /// Takes a slot out, and puts the last in its place.
    pub(super) fn swap_remove(&mut self, slot: usize) -> Value {
        let (removed, last) = (self[slot], self[self.count as usize - 1]);
        self[slot] = last;
        self.count -= 1;
        self.far.iter_mut().for_each(|far| _ = far.rest.pop());
        removed
    }

    /// The memory that it has outside itself.
    #[inline]
    pub(super) fn owned_bytes(&self) -> usize {
        self.far.as_ref().map_or(0, |far| {
            let keys = far.keys.as_ref().map_or(0, |keys| key_bytes(keys.names.len(), keys.slots.text_bytes()));
            size_of::<Far>() + far.rest.capacity() * size_of::<Value>() + keys
        })
    }
}

/// Roughly what a dictionary spends on some keys.
pub(super) fn key_bytes(count: usize, text_bytes: usize) -> usize {
    64 * count + 2 * text_bytes
}

impl Index<usize> for Object {
    type Output = Value;

    #[inline]
    fn index(&self, slot: usize) -> &Value {
        match &self.far {
            Some(far) if slot >= NEAR_SLOTS => {
                far.slots.get(slot - NEAR_SLOTS).unwrap_or_else(|| &far.rest[slot - NEAR_SLOTS - FAR_SLOTS])
            }
            _ => &self.near[slot],
        }
    }
}

impl IndexMut<usize> for Object {
    #[inline]
    fn index_mut(&mut self, slot: usize) -> &mut Value {
        match slot.checked_sub(NEAR_SLOTS) {
            None => &mut self.near[slot],
            Some(beyond @ ..FAR_SLOTS) => &mut self.far.get_or_insert_default().slots[beyond],
            Some(beyond) => &mut self.far.get_or_insert_default().rest[beyond - FAR_SLOTS],
        }
    }
}
