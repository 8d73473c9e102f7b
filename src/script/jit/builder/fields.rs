//! Fast paths for the fields of objects.
//!
//! An object's shape (its hidden class) says which slot holds each field. So an access is a guard that the shape is one
//! in the profile, then a load or store at a known offset. A field of a virtual object is just a node.

use super::Builder;
use super::memory::{Region, Slot, VALUE};
use crate::api::{Owner, table};
use crate::script::ir::program::Operation;
use crate::script::jit::graph::{Allocation, CallKind, Id, Op, Predicate, Type, Width};
use crate::script::jit::layout;
use crate::script::jit::profile::{MAX_SHAPES, Speculation};
use crate::value::{ClassId, FAR_SLOTS, Kind, NEAR_SLOTS, ShapeId, Symbol, Value};

/// Such a field changes with every `pop`, and a layer's `drawingContext` is made as it is read.
fn is_of_drawing_context(field: &str) -> bool {
    field == "drawingContext" || table().property(Owner::DRAWING_CONTEXT, field).is_some()
}

impl Builder<'_> {
    pub(super) fn shape(&mut self, object: Id) -> Id {
        let regions = self.regions(Region::Shapes);
        self.load(Width::Half, Type::Integer, Slot { address: object, offset: layout::OBJECT_SHAPE, regions })
    }

    pub(super) fn has_shape(&mut self, object: Id, among: &[ShapeId]) -> Id {
        let (shape, mut matches) = (self.shape(object), None);
        for expected in among {
            let expected = self.integer(expected.0.into());
            let is_same = self.compare(Predicate::Equal, shape, expected);
            matches = Some(matches.map_or(is_same, |earlier| self.pure(Op::Or, Type::Boolean, &[earlier, is_same])));
        }
        matches.unwrap_or_else(|| self.constant(Value::FALSE))
    }

    /// The shapes that the first operand has had, if they are few.
    pub(super) fn seen_shapes(&self) -> Option<Vec<ShapeId>> {
        Some(self.profile.shapes.to_vec()).filter(|shapes| (1..=MAX_SHAPES).contains(&shapes.len()))
    }

    /// The address of the first operand, guarded to be an object with one of these shapes.
    pub(super) fn open_object(&mut self, shapes: &[ShapeId]) -> Option<Id> {
        let handle = self.operand_as(0, Type::Handle(Kind::Object))?;
        let object = self.address_of(handle, Kind::Object);
        let matches = self.has_shape(object, shapes);
        Some(self.guard(object, matches, Speculation::FastPath))
    }

    pub(super) fn field_slot(&mut self, name: Symbol) -> Option<Slot> {
        let with_slot = |shape| Some((shape, self.cx.heap.shapes.slot(shape, name)? as i64));
        let places: Vec<_> = self.seen_shapes()?.into_iter().filter_map(with_slot).collect();
        let first = places.first()?.1;
        // Slots are stored in three runs: inside the object, in a block beside it, and in a `Vec`. This gives the first
        // slot of the run that holds `slot`.
        let run = |slot: i64| {
            [NEAR_SLOTS + FAR_SLOTS, NEAR_SLOTS].into_iter().find(|&start| slot >= start as i64).unwrap_or(0)
        };
        places.iter().all(|place| run(place.1) == run(first)).then_some(())?;
        let object = self.open_object(&places.iter().map(|place| place.0).collect::<Vec<_>>())?;
        let (layouts, regions) = (self.regions(Region::Shapes), self.regions(Region::Field(name)));
        let (mut slots, mut offset) = (object, layout::OBJECT_NEAR);
        if run(first) > 0 {
            (slots, offset) = (self.load_word(object, layout::OBJECT_FAR, layouts), layout::FAR_SLOTS);
        }
        if run(first) > NEAR_SLOTS {
            (slots, offset) = (self.load_word(slots, layout::FAR_REST + self.processor.vec.pointer, layouts), 0);
        }
        offset -= (VALUE * run(first)) as i32;
        if places.iter().all(|place| place.1 == first) {
            return Some(Slot { address: slots, offset: offset + VALUE as i32 * first as i32, regions });
        }
        let mut index = self.integer(first);
        for (shape, slot) in places.into_iter().filter(|place| place.1 != first) {
            let (matches, slot) = (self.has_shape(object, &[shape]), self.integer(slot));
            index = self.pure(Op::Select, Type::Integer, &[matches, slot, index]);
        }
        Some(Slot { address: self.pure(Op::Item(VALUE), Type::Integer, &[slots, index]), offset, regions })
    }

    pub(super) fn field(&mut self, name: Symbol) -> Option<Id> {
        let owner = self.operand(0);
        match (self.kind(0)?, self.state.virtual_object(owner).map(|object| object.allocation)) {
            (Kind::Vector, _) => name.axis().and_then(|axis| Some(self.axes(0)?[axis])),
            (Kind::Array | Kind::Bytes, _) if name == Symbol::LENGTH => self.length(),
            (_, Some(Allocation::Object(shape))) => {
                Some(self.state.virtual_object(owner)?.parts[self.cx.heap.shapes.slot(shape, name)?])
            }
            (Kind::Object, _) => self.field_slot(name).map(|slot| self.load_result(slot)),
            // These are worth moving out of loops: `image.pixels`, `image.width`.
            (Kind::Native, None) if !is_of_drawing_context(self.cx.heap.names.text(name)) => {
                let owner = self.operand_as(0, Type::Handle(Kind::Native))?;
                Some(self.hoistable_read(CallKind::Read, name.text().bits() as usize, &[owner]))
            }
            _ => None,
        }
    }

    /// The left side of `??`, where the owner is an object.
    pub(super) fn field_if_any(&mut self, name: Symbol) -> Option<Id> {
        let owner = self.operand(0);
        let shapes = match self.state.virtual_object(owner).map(|object| object.allocation) {
            Some(Allocation::Object(shape)) => vec![shape],
            _ => self.seen_shapes()?,
        };
        let (with, without): (Vec<_>, Vec<_>) =
            shapes.iter().partition(|&&shape| self.cx.heap.shapes.slot(shape, name).is_some());
        if without.is_empty() {
            return self.field(name);
        }
        (name != Symbol::LENGTH && without.iter().all(|&shape| self.lacks_field(shape, name))).then_some(())?;
        let unit = self.constant(Value::UNIT);
        if self.state.virtual_object(owner).is_some() {
            return Some(unit);
        }
        let object = self.open_object(&shapes)?;
        if with.is_empty() {
            return Some(unit);
        }
        let has_field = self.has_shape(object, &with);
        // The guard on the shapes that have the field must stay inside the branch.
        self.profile.distrust(Speculation::Hoisting);
        Some(self.only_if(has_field, |builder| match builder.field_slot(name) {
            Some(slot) => builder.load_value(slot, Type::Any),
            None => builder.perform(&Operation::FieldIfAny(name)),
        }))
    }

    pub(super) fn set_field(&mut self, name: Symbol) -> Option<Id> {
        match self.kind(0)? {
            Kind::Vector => return self.set_axis(name.axis()?),
            Kind::Object => {}
            _ => return None,
        }
        let (value, owner) = (self.escaped_operand(1), self.operand(0));
        if let Some(Allocation::Object(shape)) = self.state.virtual_object(owner).map(|object| object.allocation) {
            let (slot, longer) = (self.cx.heap.shapes.slot(shape, name), self.with_field(shape, name));
            let object = self.state.virtual_object_mut(owner)?;
            match slot {
                Some(slot) => object.parts[slot] = value,
                None => {
                    object.allocation = Allocation::Object(longer?);
                    object.parts.push(value);
                }
            }
            return Some(self.constant(Value::UNIT));
        }
        let shapes = self.seen_shapes()?;
        if shapes.iter().all(|&shape| self.cx.heap.shapes.slot(shape, name).is_some()) {
            return self.field_slot(name).map(|slot| self.store(slot, value));
        }
        let longer = self.with_field(shapes[0], name).filter(|_| shapes.len() == 1)?;
        let slot = self.cx.heap.shapes.slot(longer, name).filter(|&slot| slot < NEAR_SLOTS)?;
        let (object, regions) = (self.open_object(&shapes)?, self.regions(Region::Shapes));
        for (offset, content) in [(layout::OBJECT_SHAPE, longer.0), (layout::OBJECT_COUNT, slot as u32 + 1)] {
            let content = self.integer(content.into());
            self.append(Op::Store(Width::Half, offset), Type::Any, &[object, content]);
        }
        Some(self.store(Slot { address: object, offset: layout::OBJECT_NEAR + (VALUE * slot) as i32, regions }, value))
    }

    /// The shape that setting a new field gives, if it simply adds a slot.
    fn with_field(&mut self, shape: ShapeId, name: Symbol) -> Option<ShapeId> {
        self.lacks_field(shape, name).then(|| self.cx.heap.shapes.extend(shape, name))?
    }

    /// Whether no object of this shape has the field, not even as a computed one.
    pub(super) fn lacks_field(&self, shape: ShapeId, name: Symbol) -> bool {
        let heap = &self.cx.heap;
        let class = heap.shapes.class_of(shape);
        let is_computed = self.machine.program.defined.classes.property(class, heap.names.text(name)).is_some();
        !is_computed && shape != heap.shapes.keyed(class) && heap.shapes.slot(shape, name).is_none()
    }

    pub(super) fn map(&mut self, names: &[Symbol]) -> Option<Id> {
        let empty = self.cx.heap.shapes.empty(ClassId::MAP);
        let shape = names.iter().try_fold(empty, |shape, &name| self.with_field(shape, name))?;
        self.virtual_from_operands(Allocation::Object(shape))
    }
}
