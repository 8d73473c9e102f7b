//! An inline cache: where one place in the code last found a field.

use std::cell::Cell;

use super::{Heap, Kind, ShapeId, Symbol, Value};

/// No object has this shape.
const NO_SHAPE: ShapeId = ShapeId(u32::MAX);

pub struct FieldCache {
    name: Symbol,
    /// Objects of this shape keep the field in `slot`.
    shape: Cell<ShapeId>,
    slot: Cell<u32>,
}

impl FieldCache {
    pub fn new(name: Symbol) -> Self {
        Self { name, shape: Cell::new(NO_SHAPE), slot: Cell::new(0) }
    }
}

impl Heap {
    /// The slot of the field in objects of a shape. A dictionary's shape has no fields.
    #[inline(always)]
    fn cached_slot(&self, shape: ShapeId, cache: &FieldCache) -> Option<usize> {
        if cache.shape.get() != shape {
            self.refill(shape, cache)?;
        }
        Some(cache.slot.get() as usize)
    }

    #[inline(never)]
    fn refill(&self, shape: ShapeId, cache: &FieldCache) -> Option<()> {
        cache.slot.set(self.shapes.slot(shape, cache.name)? as u32);
        cache.shape.set(shape);
        Some(())
    }

    /// [`Heap::read_field`] for a shaped object, a vector's axis or an array's length. `None` for anything else.
    #[inline(always)]
    pub fn read_cached(&self, value: Value, cache: &FieldCache) -> Option<Value> {
        if let Some(object) = self.object(value) {
            Some(object[self.cached_slot(object.shape, cache)?])
        } else if let Some(index) = value.index_of(Kind::Vector) {
            Some(self.store.vectors[index].xyz.as_ref()[cache.name.axis()?].into())
        } else {
            Some(self.array(value).filter(|_| cache.name == Symbol::LENGTH)?.len().into())
        }
    }

    /// [`Heap::write_field`] for a field that a shaped object already has, or a vector's axis. `None` for anything else.
    #[inline(always)]
    pub fn write_cached(&mut self, value: Value, cache: &FieldCache, content: Value) -> Option<()> {
        if let Some(shape) = self.shape_of(value) {
            let slot = self.cached_slot(shape, cache)?;
            self.store.objects[value.index()][slot] = content;
        } else {
            self.vector_mut(value)?.as_mut()[cache.name.axis()?] = content.as_number()?;
        }
        Some(())
    }
}
