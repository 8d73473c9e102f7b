//! Variables, fields and items, read and written in place.

use super::super::graph::{Form, Id, Op, Order, Regions, Span, Type, Way, Width};
use super::super::layout;
use super::super::profile::{Bet, Kinds, MAX_SHAPES};
use super::Builder;
use super::memory::{Region, Slot};
use crate::script::program::Global;
use crate::value::{ClassId, FAR_SLOTS, Kind, NEAR_SLOTS, ShapeId, Symbol, Value};

const VALUE: usize = size_of::<Value>();

impl Builder<'_> {
    fn load_result(&mut self, slot: Slot) -> Id {
        self.load_value(slot, self.profile.result.plain_type())
    }

    fn store(&mut self, slot: Slot, value: Id) -> Id {
        self.store_value(slot, value);
        self.constant(Value::UNIT)
    }

    fn global_slot(&mut self, global: Global) -> Slot {
        let address = self.in_context(layout::GLOBALS, Regions::default());
        Slot { address, offset: (VALUE * global.0) as i32, regions: self.regions(Region::Global(global)) }
    }

    pub(super) fn global(&mut self, global: Global) -> Id {
        // An edit to a number that nothing assigns to makes a new machine, so it is a constant here.
        let is_settled = !self.now.at_top_level && !self.machine.program.assigned.contains(&global);
        if is_settled && self.now.globals[global.0].as_number().is_some() {
            return self.constant(self.now.globals[global.0]);
        }
        let slot = self.global_slot(global);
        self.load_result(slot)
    }

    pub(super) fn set_global(&mut self, global: Global) -> Id {
        let (value, slot) = (self.escaped_operand(0), self.global_slot(global));
        self.store(slot, value)
    }

    pub(super) fn variable(&mut self, index: usize) -> Id {
        self.ask(Way::Variable(index), index, &[])
    }

    pub(super) fn shape(&mut self, object: Id) -> Id {
        let regions = self.regions(Region::Shapes);
        self.load(Width::Half, Type::Integer, Slot { address: object, offset: layout::OBJECT_SHAPE, regions })
    }

    pub(super) fn has_shape(&mut self, object: Id, among: &[ShapeId]) -> Id {
        let (shape, mut matches) = (self.shape(object), None);
        for expected in among {
            let expected = self.integer(expected.0.into());
            let is_same = self.compare(Order::Equal, shape, expected);
            matches = Some(matches.map_or(is_same, |earlier| self.pure(Op::Or, Type::Truth, &[earlier, is_same])));
        }
        matches.unwrap_or_else(|| self.constant(Value::FALSE))
    }

    /// The shapes that the first operand has had, if they are few.
    pub(super) fn seen_shapes(&self) -> Option<Vec<ShapeId>> {
        Some(self.profile.shapes.to_vec()).filter(|shapes| (1..=MAX_SHAPES).contains(&shapes.len()))
    }

    /// The address of the first operand, which is checked to be an object with one of these shapes.
    pub(super) fn open_object(&mut self, shapes: &[ShapeId]) -> Option<Id> {
        let handle = self.operand_as(0, Type::Handle(Kind::Object))?;
        let object = self.open(handle, Kind::Object);
        let matches = self.has_shape(object, shapes);
        Some(self.guard(object, matches, Bet::Quickness))
    }

    pub(super) fn field_slot(&mut self, name: Symbol) -> Option<Slot> {
        let with_slot = |shape| Some((shape, self.now.heap.shapes.slot(shape, name)? as i64));
        let places: Vec<_> = self.seen_shapes()?.into_iter().filter_map(with_slot).collect();
        let first = places.first()?.1;
        // The first slot of the run that a slot is in.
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
            (slots, offset) = (self.load_word(slots, layout::FAR_REST + self.target.vec.pointer, layouts), 0);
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
        match (self.kind(0)?, self.state.fresh(owner).map(|fresh| fresh.form)) {
            (Kind::Vector, _) => name.axis().and_then(|axis| Some(self.axes(0)?[axis])),
            (Kind::Array | Kind::Bytes, _) if name == Symbol::LENGTH => self.length(),
            (_, Some(Form::Object(shape))) => {
                Some(self.state.fresh(owner)?.parts[self.now.heap.shapes.slot(shape, name)?])
            }
            (Kind::Object, _) => self.field_slot(name).map(|slot| self.load_result(slot)),
            // These are worth moving out of loops: `image.pixels`, `image.width`.
            (Kind::Native, _) => {
                let owner = self.operand_as(0, Type::Handle(Kind::Native))?;
                Some(self.ask(Way::Ask, name.text().bits() as usize, &[owner]))
            }
            _ => None,
        }
    }

    pub(super) fn set_field(&mut self, name: Symbol) -> Option<Id> {
        match self.kind(0)? {
            Kind::Vector => return self.set_axis(name.axis()?),
            Kind::Object => {}
            _ => return None,
        }
        let (value, owner) = (self.escaped_operand(1), self.operand(0));
        if let Some(Form::Object(shape)) = self.state.fresh(owner).map(|fresh| fresh.form) {
            let (slot, longer) = (self.now.heap.shapes.slot(shape, name), self.with_field(shape, name));
            let fresh = self.state.fresh_mut(owner)?;
            match slot {
                Some(slot) => fresh.parts[slot] = value,
                None => {
                    fresh.form = Form::Object(longer?);
                    fresh.parts.push(value);
                }
            }
            return Some(self.constant(Value::UNIT));
        }
        let shapes = self.seen_shapes()?;
        if shapes.iter().all(|&shape| self.now.heap.shapes.slot(shape, name).is_some()) {
            return self.field_slot(name).map(|slot| self.store(slot, value));
        }
        let longer = self.with_field(shapes[0], name).filter(|_| shapes.len() == 1)?;
        let slot = self.now.heap.shapes.slot(longer, name).filter(|&slot| slot < NEAR_SLOTS)?;
        let (object, regions) = (self.open_object(&shapes)?, self.regions(Region::Shapes));
        for (offset, content) in [(layout::OBJECT_SHAPE, longer.0), (layout::OBJECT_COUNT, slot as u32 + 1)] {
            let content = self.integer(content.into());
            self.in_order(Op::Store(Width::Half, offset), Type::Any, &[object, content]);
        }
        Some(self.store(Slot { address: object, offset: layout::OBJECT_NEAR + (VALUE * slot) as i32, regions }, value))
    }

    /// The shape that setting a new field gives, if it simply adds a slot.
    fn with_field(&mut self, shape: ShapeId, name: Symbol) -> Option<ShapeId> {
        let heap = &mut self.now.heap;
        let class = heap.shapes.class_of(shape);
        let is_computed = self.machine.program.defined.classes.property(class, heap.names.text(name)).is_some();
        let is_plain = !is_computed && shape != heap.shapes.keyed(class) && heap.shapes.slot(shape, name).is_none();
        is_plain.then(|| heap.shapes.extend(shape, name))?
    }

    pub(super) fn map(&mut self, names: &[Symbol]) -> Option<Id> {
        let empty = self.now.heap.shapes.empty(ClassId::MAP);
        let shape = names.iter().try_fold(empty, |shape, &name| self.with_field(shape, name))?;
        self.fresh_from_operands(Form::Object(shape))
    }

    /// The `Vec` of the first operand, if that is an array or `pixels`. It must not be fresh.
    pub(super) fn sequence(&mut self, kind: Kind) -> Option<Slot> {
        let handle = self.operand_as(0, Type::Handle(kind))?;
        let regions = self.regions(if kind == Kind::Array { Region::Lengths } else { Region::Setting });
        Some(Slot { address: self.open(handle, kind), offset: 0, regions })
    }

    pub(super) fn length(&mut self) -> Option<Id> {
        let (owner, kind) = (self.operand(0), self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?);
        match self.state.fresh(owner) {
            Some(fresh) => Some(self.integer(fresh.parts.len() as i64)),
            None => self.sequence(kind).map(|vec| self.vec_length(vec)),
        }
    }

    /// The position in the first operand's parts, if it is fresh and the index is one of them.
    fn fresh_position(&mut self, index: Id) -> Option<(Id, usize)> {
        let (owner, position) = (self.operand(0), self.graph.constant(index)?.as_count()?);
        self.state.fresh(owner).filter(|fresh| position < fresh.parts.len()).map(|_| (owner, position))
    }

    fn item_slot(&mut self, index: Id, ty: Type) -> Option<Slot> {
        self.escaped_operand(0);
        let vec = self.sequence(Kind::Array)?;
        let regions = match ty {
            Type::Any => self.all_of([Region::NumberItems, Region::OtherItems]),
            Type::Number => self.regions(Region::NumberItems),
            _ => self.regions(Region::OtherItems),
        };
        Some(Slot { address: self.vec_item(vec, index, VALUE), offset: 0, regions })
    }

    fn byte_slot(&mut self, index: Id) -> Option<Slot> {
        let vec = self.sequence(Kind::Bytes)?;
        Some(Slot { address: self.vec_item(vec, index, 1), offset: 0, regions: self.regions(Region::Bytes) })
    }

    pub(super) fn item(&mut self) -> Option<Id> {
        let kind = self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?;
        let index = self.index(1)?;
        if kind == Kind::Array {
            return self.array_item(index);
        }
        let slot = self.byte_slot(index)?;
        let byte = self.load(Width::Byte, Type::Integer, slot);
        Some(self.within(byte, Span(0, 255)))
    }

    fn array_item(&mut self, index: Id) -> Option<Id> {
        match self.fresh_position(index) {
            Some((owner, position)) => Some(self.state.fresh(owner)?.parts[position]),
            None => self.item_slot(index, self.profile.result.plain_type()).map(|slot| self.load_result(slot)),
        }
    }

    pub(super) fn set_item(&mut self) -> Option<Id> {
        let kind = self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?;
        let index = self.index(1)?;
        if kind == Kind::Array {
            return self.set_array_item(index, 2);
        }
        let (byte, slot) = (self.level(2)?, self.byte_slot(index)?);
        self.in_order(Op::Store(Width::Byte, 0), Type::Any, &[slot.address, byte]);
        self.note_effect(slot.regions);
        Some(self.constant(Value::UNIT))
    }

    /// An operand rounded to a byte. NaN gives 0.
    fn level(&mut self, index: usize) -> Option<Id> {
        let operand = self.operand(index);
        let ty = if self.graph[operand].ty == Type::Integer { Type::Integer } else { Type::Number };
        let mut level = self.operand_as(index, ty)?;
        let [least, most] = [0, 255].map(|bound| self.integer(bound)).map(|bound| self.expect(bound, ty));
        let is_above = self.compare(Order::Less, least, level);
        level = self.pure(Op::Select, ty, &[is_above, level, least]);
        let is_below = self.compare(Order::Less, level, most);
        level = self.pure(Op::Select, ty, &[is_below, level, most]);
        Some(if ty == Type::Integer { level } else { self.wrap(level) })
    }

    fn set_array_item(&mut self, index: Id, content: usize) -> Option<Id> {
        let value = self.escaped_operand(content);
        if let Some((owner, position)) = self.fresh_position(index) {
            self.state.fresh_mut(owner)?.parts[position] = value;
            return Some(self.constant(Value::UNIT));
        }
        let replaced = self.profile.result;
        if content == 2 && replaced.kind() == Some(Kind::Number) && self.kind(content) == Some(Kind::Number) {
            let value = if self.graph[value].ty == Type::Any { self.expect(value, Type::Number) } else { value };
            let slot = self.item_slot(index, Type::Number)?;
            // Checks that what it replaces is a number.
            self.load_value(slot, Type::Number);
            return Some(self.store(slot, value));
        }
        let mut ways = Vec::new();
        if replaced.has(Kinds::ABSENT) {
            self.escaped_operand(0);
            let vec = self.sequence(Kind::Array)?;
            let length = self.vec_length(vec);
            let is_new = self.compare(Order::Equal, index, length);
            let otherwise = self.branch(is_new);
            self.vec_push(vec, value);
            ways.push(std::mem::replace(&mut self.state, otherwise));
        }
        let slot = self.item_slot(index, Type::Any)?;
        self.store_value(slot, value);
        ways.push(std::mem::take(&mut self.state));
        self.merge(ways, |_| true);
        Some(self.constant(Value::UNIT))
    }

    /// A cell is an array of one item.
    pub(super) fn cell(&mut self) -> Option<Id> {
        let first = self.integer(0);
        self.kind(0).filter(|&kind| kind == Kind::Array).and_then(|_| self.array_item(first))
    }

    pub(super) fn set_cell(&mut self) -> Option<Id> {
        let first = self.integer(0);
        self.kind(0).filter(|&kind| kind == Kind::Array).and_then(|_| self.set_array_item(first, 1))
    }

    /// A closure's captures never change while code runs.
    pub(super) fn capture(&mut self, index: usize) -> Option<Id> {
        let closure = self.operand_as(0, Type::Handle(Kind::Function))?;
        if let Some((_, captures)) = self.made_closure(closure) {
            return captures.get(index).copied();
        }
        let (address, index, regions) =
            (self.open(closure, Kind::Function), self.integer(index as i64), Regions::default());
        let address = self.vec_item(Slot { address, offset: layout::CLOSURE_CAPTURES, regions }, index, VALUE);
        Some(self.load_result(Slot { address, offset: 0, regions }))
    }
}
