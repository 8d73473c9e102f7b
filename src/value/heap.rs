//! Where arrays, vectors, functions and the rest are kept.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use glam::DVec3;

use super::budget::refused_by_system;
use super::native::NativeCell;
use super::text::{Recent, Text};
use super::text_buffer::Buffer;
use super::{Arena, ClassId, Fault, Kind, Names, Object, Outcome, Shapes, Value};

/// Enough for an item for each pixel of an 8K canvas.
pub const MAX_ARRAY_LENGTH: usize = 40_000_000;

/// A function of the sketch's, known by its name or its place. It keeps its number across reloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default, PartialOrd, Ord)]
#[repr(transparent)]
pub struct FunctionId(pub u32);

/// A function as a value.
#[derive(Clone, Default)]
pub struct Closure {
    pub function: FunctionId,
    pub captures: Vec<Value>,
    /// Leading arguments that `curry` has fixed.
    pub curried: Vec<Value>,
}

#[derive(Clone, Copy, Default)]
pub struct Vector {
    pub(crate) xyz: DVec3,
    /// A map of the fields that the sketch has added, or `()`.
    pub(super) extras: Value,
}

/// Everything that handles point to. A clone of it is a snapshot of the sketch's objects.
#[derive(Clone, Default)]
pub struct Store {
    pub(crate) arrays: Arena<Vec<Value>>,
    pub(crate) objects: Arena<Object>,
    pub(crate) vectors: Arena<Vector>,
    pub(crate) closures: Arena<Closure>,
    pub(crate) bytes: Arena<Vec<u8>>,
    pub(super) natives: Arena<Option<NativeCell>>,
    pub(super) texts: Arena<Text>,
    pub(super) buffers: Arena<Buffer>,
    /// What was reachable at the last collection.
    pub(super) live_bytes: usize,
    /// The last `id` given to a rigid body or the like. It is here so that it goes back with them.
    pub(crate) last_id: u32,
    /// How many collision categories have been given out.
    pub(crate) categories: u32,
}

/// The [`Store`], with the names and shapes that give it meaning.
///
/// Allocating never frees anything: it asks for a collection, which the script runs between its steps.
/// So a built-in may hold values freely, unless it calls back into the sketch.
#[derive(Default)]
pub struct Heap {
    pub store: Store,
    pub names: Names,
    pub shapes: Shapes,
    /// Bytes that may be allocated before the next collection.
    pub(crate) allowance: isize,
    /// Raised to make running code pause at its next loop or call.
    pub attention: Arc<AtomicBool>,
    pub(super) native_classes: Vec<(&'static str, ClassId)>,
    /// Working space for joining strings.
    pub(super) scratch: String,
    pub(super) recent: Recent,
}

impl Heap {
    /// Counts memory that a value has taken, so that collections keep up with it.
    #[inline]
    pub fn charge(&mut self, bytes: usize) {
        self.allowance -= bytes as isize;
        if self.allowance < 0 {
            self.attention.store(true, Ordering::Relaxed);
        }
    }

    /// Refuses an array of this length if it is over the limit. Ask before making a long one.
    #[inline]
    pub fn check_array_length(length: usize) -> Outcome<()> {
        Self::check_item_count(length)?;
        Self::check_room(1, length * size_of::<Value>())
    }

    #[inline]
    fn check_item_count(length: usize) -> Outcome<()> {
        if length > MAX_ARRAY_LENGTH {
            return Err(Fault::limit(format!(
                "An array can hold at most {MAX_ARRAY_LENGTH} items, and this one needs {length}."
            ))
            .hint("Look for a loop that keeps adding to it, or a size that is far too large."));
        }
        Ok(())
    }

    #[inline]
    pub fn new_array(&mut self, items: Vec<Value>) -> Value {
        self.charge(size_of::<Vec<Value>>() + items.capacity() * size_of::<Value>());
        Value::handle(Kind::Array, self.store.arrays.insert(items))
    }

    #[inline]
    pub fn array(&self, value: Value) -> Option<&[Value]> {
        Some(&self.store.arrays[value.index_of(Kind::Array)?])
    }

    /// For changes that add nothing. To add items, use [`Heap::grow_array`].
    #[inline]
    pub fn array_mut(&mut self, value: Value) -> Option<&mut Vec<Value>> {
        Some(&mut self.store.arrays[value.index_of(Kind::Array)?])
    }

    /// The array's items, once it is known that `extra` more are within the limit.
    #[inline]
    pub fn grow_array(&mut self, value: Value, extra: usize) -> Outcome<&mut Vec<Value>> {
        let Some(items) = self.array(value) else {
            return Err(Fault::new(format!("This needs an array, but got {}.", self.describe(value))));
        };
        let length = items.len().saturating_add(extra);
        Self::check_item_count(length)?;
        if length > self.store.arrays[value.index()].capacity() {
            self.enlarge_array(value.index(), length)?;
        }
        Ok(&mut self.store.arrays[value.index()])
    }

    fn enlarge_array(&mut self, index: u32, length: usize) -> Outcome<()> {
        let items = &mut self.store.arrays[index];
        let (before, after) = (items.capacity(), Self::next_capacity(items.capacity()).max(length));
        items.try_reserve_exact(after - items.len()).map_err(|_| refused_by_system())?;
        self.charge((after - before) * size_of::<Value>());
        Ok(())
    }

    /// What a full array grows to.
    #[inline]
    pub fn next_capacity(capacity: usize) -> usize {
        (capacity * 2).clamp(4, MAX_ARRAY_LENGTH)
    }

    #[inline(always)]
    pub fn new_vector(&mut self, xyz: DVec3) -> Value {
        self.charge(size_of::<Vector>());
        Value::handle(Kind::Vector, self.store.vectors.insert(Vector { xyz, extras: Value::UNIT }))
    }

    #[inline]
    pub fn vector(&self, value: Value) -> Option<DVec3> {
        Some(self.store.vectors[value.index_of(Kind::Vector)?].xyz)
    }

    #[inline]
    pub fn vector_mut(&mut self, value: Value) -> Option<&mut DVec3> {
        Some(&mut self.store.vectors[value.index_of(Kind::Vector)?].xyz)
    }

    #[inline(always)]
    pub fn new_closure(&mut self, closure: Closure) -> Value {
        self.charge(size_of::<Closure>() + (closure.captures.len() + closure.curried.len()) * size_of::<Value>());
        Value::handle(Kind::Function, self.store.closures.insert(closure))
    }

    #[inline]
    pub fn closure(&self, value: Value) -> Option<&Closure> {
        Some(&self.store.closures[value.index_of(Kind::Function)?])
    }

    pub fn new_bytes(&mut self, bytes: Vec<u8>) -> Value {
        self.charge(size_of::<Vec<u8>>() + bytes.capacity());
        Value::handle(Kind::Bytes, self.store.bytes.insert(bytes))
    }

    #[inline]
    pub fn bytes(&self, value: Value) -> Option<&[u8]> {
        Some(&self.store.bytes[value.index_of(Kind::Bytes)?])
    }

    #[inline]
    pub fn bytes_mut(&mut self, value: Value) -> Option<&mut [u8]> {
        Some(&mut self.store.bytes[value.index_of(Kind::Bytes)?])
    }

    /// Lends out a run of bytes, which is empty until [`Heap::return_bytes`].
    pub fn take_bytes(&mut self, value: Value) -> Vec<u8> {
        value.index_of(Kind::Bytes).map(|index| std::mem::take(&mut self.store.bytes[index])).unwrap_or_default()
    }

    pub fn return_bytes(&mut self, value: Value, bytes: Vec<u8>) {
        if let Some(index) = value.index_of(Kind::Bytes) {
            self.store.bytes[index] = bytes;
        }
    }

    /// The class whose methods a value has.
    #[inline]
    pub fn class_of(&self, value: Value) -> ClassId {
        match value.kind() {
            Kind::Object => self.shapes.class_of(self.store.objects[value.index()].shape),
            Kind::Native => self.native_cell(value).map_or(ClassId::UNIT, |cell| cell.class),
            kind => ClassId::of_kind(kind).unwrap_or(ClassId::UNIT),
        }
    }

    /// A copy that shares nothing with the original at its first level.
    pub fn shallow_copy(&mut self, value: Value) -> Value {
        let index = value.index();
        match value.kind() {
            Kind::Array => self.new_array(self.store.arrays[index].clone()),
            Kind::Vector => self.new_vector(self.store.vectors[index].xyz),
            Kind::Bytes => self.new_bytes(self.store.bytes[index].clone()),
            Kind::Object => {
                let object = self.store.objects[index].clone();
                self.charge(size_of::<Object>() + object.owned_bytes());
                Value::handle(Kind::Object, self.store.objects.insert(object))
            }
            Kind::Native => match self.store.natives[index].clone() {
                Some(cell) => self.insert_native(NativeCell { extras: Value::UNIT, ..cell }),
                None => value,
            },
            _ => value,
        }
    }
}
