//! Fast paths for the items of arrays and of `pixels`.
//!
//! An access is a bounds check and a load or store. A constant index into a virtual array needs neither.

use super::Builder;
use super::memory::{Region, Slot, VALUE};
use crate::script::jit::graph::{CallKind, Id, Interval, Op, Predicate, Regions, Type, Width};
use crate::script::jit::profile::{Kinds, Speculation};
use crate::value::{Kind, Value};

impl Builder<'_> {
    /// The `Vec` of the first operand, if that is an array or `pixels`. It must not be virtual.
    pub(super) fn sequence(&mut self, kind: Kind) -> Option<Slot> {
        let handle = self.operand_as(0, Type::Handle(kind))?;
        let regions = self.regions(if kind == Kind::Array { Region::Lengths } else { Region::Setting });
        Some(Slot { address: self.address_of(handle, kind), offset: 0, regions })
    }

    pub(super) fn length(&mut self) -> Option<Id> {
        let (owner, kind) = (self.operand(0), self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?);
        match self.state.virtual_object(owner) {
            Some(object) => Some(self.integer(object.parts.len() as i64)),
            None => self.sequence(kind).map(|vec| self.vec_length(vec)),
        }
    }

    /// Only a native can need a cursor. Anything else is its own.
    pub(super) fn cursor(&mut self) -> Option<Id> {
        let items = self.operand(0);
        match self.graph[items].ty.kind() {
            Some(kind) => (kind != Kind::Native).then_some(items),
            None => self.operand_as(0, Type::Handle(Kind::Array)),
        }
    }

    /// The first operand and a position among its parts, if it is virtual and the index is a constant in range.
    fn virtual_position(&mut self, index: Id) -> Option<(Id, usize)> {
        let (owner, position) = (self.operand(0), self.graph.constant(index)?.as_count()?);
        self.state.virtual_object(owner).filter(|object| position < object.parts.len()).map(|_| (owner, position))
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

    fn byte_slot(&mut self, vec: Slot, index: Id) -> Slot {
        Slot { address: self.vec_item(vec, index, 1), offset: 0, regions: self.regions(Region::Bytes) }
    }

    fn byte(&mut self, vec: Slot, index: Id) -> Id {
        let slot = self.byte_slot(vec, index);
        let byte = self.load(Width::Byte, Type::Integer, slot);
        self.known_within(byte, Interval(0, 255))
    }

    pub(super) fn item(&mut self) -> Option<Id> {
        let kind = self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?;
        let index = self.index(1)?;
        if kind == Kind::Array {
            return self.array_item(index);
        }
        self.sequence(kind).map(|vec| self.byte(vec, index))
    }

    /// The item of an object. Unlike that of a `Map`, it is never a new array, so the call changes nothing.
    pub(super) fn entry(&mut self) -> Option<Id> {
        self.operand_as(0, Type::Handle(Kind::Object))?;
        Some(self.call_with_operands(CallKind::Item, None, Some(Regions::default())))
    }

    /// The left side of `??`. Until that has given `()`, it is speculated to be an ordinary item.
    pub(super) fn item_if_any(&mut self) -> Option<Id> {
        if !self.profile.result.has(Kinds::only(Kind::Unit)) {
            return self.item().or_else(|| self.letter());
        }
        let kind = self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?;
        let (index, _) = (self.index(1)?, self.escaped_operand(0));
        let length = self.length()?;
        let is_inside = self.compare(Predicate::Below, index, length);
        let vec = self.sequence(kind)?;
        // The bounds check must stay inside the branch.
        self.profile.distrust(Speculation::Hoisting);
        Some(self.only_if(is_inside, |builder| match kind {
            Kind::Array => {
                let regions = builder.all_of([Region::NumberItems, Region::OtherItems]);
                let address = builder.vec_item(vec, index, VALUE);
                builder.load_value(Slot { address, offset: 0, regions }, Type::Any)
            }
            _ => builder.byte(vec, index),
        }))
    }

    pub(super) fn array_item(&mut self, index: Id) -> Option<Id> {
        match self.virtual_position(index) {
            Some((owner, position)) => Some(self.state.virtual_object(owner)?.parts[position]),
            None => self.item_slot(index, self.profile.result.plain_type()).map(|slot| self.load_result(slot)),
        }
    }

    pub(super) fn set_item(&mut self) -> Option<Id> {
        let kind = self.kind(0).filter(|kind| matches!(kind, Kind::Array | Kind::Bytes))?;
        let index = self.index(1)?;
        if kind == Kind::Array {
            return self.set_array_item(index, 2);
        }
        let (level, vec) = (self.numeric_operand(2)?, self.sequence(kind)?);
        let (byte, slot) = (self.clamped_byte(level), self.byte_slot(vec, index));
        self.append(Op::Store(Width::Byte, 0), Type::Any, &[slot.address, byte]);
        self.note_effect(slot.regions);
        Some(self.constant(Value::UNIT))
    }

    /// A number or an integer, clamped and rounded to a byte. NaN gives 0.
    pub(super) fn clamped_byte(&mut self, mut level: Id) -> Id {
        let ty = self.graph[level].ty;
        let [least, most] = [0, 255].map(|bound| self.integer(bound)).map(|bound| self.expect(bound, ty));
        let is_above = self.compare(Predicate::Less, least, level);
        level = self.pure(Op::Select, ty, &[is_above, level, least]);
        let is_below = self.compare(Predicate::Less, level, most);
        level = self.pure(Op::Select, ty, &[is_below, level, most]);
        if ty == Type::Integer { level } else { self.wrap(level) }
    }

    pub(super) fn set_array_item(&mut self, index: Id, content: usize) -> Option<Id> {
        let value = self.escaped_operand(content);
        if let Some((owner, position)) = self.virtual_position(index) {
            self.state.virtual_object_mut(owner)?.parts[position] = value;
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
            let is_new = self.compare(Predicate::Equal, index, length);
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
}
