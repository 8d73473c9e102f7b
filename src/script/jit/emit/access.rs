//! Variables, fields and items, read and written in place.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, Type, Value as Register};

use super::super::layout;
use super::arithmetic::WHOLE_SHIFT;
use super::{Emitter, Join};
use crate::script::program::{Expr, Global, Operation};
use crate::value::{CACHE_WAYS, Kind, MAX_ARRAY_LENGTH, SlotCacheEntry, Symbol, Value};

impl Emitter<'_, '_> {
    /// The address of the first item of the `Vec` at `offset` from `owner`.
    fn items(&mut self, owner: Register, offset: i32) -> Register {
        self.load(I64, owner, offset + self.target.vec.pointer)
    }

    fn scaled(&mut self, base: Register, index: Register, size: usize) -> Register {
        let offset = self.b.ins().imul_imm_s(index, size as i64);
        self.b.ins().iadd(base, offset)
    }

    /// The address of what a handle of this kind points to. Any other value goes to `otherwise`.
    pub(super) fn open(&mut self, handle: Register, kind: Kind, otherwise: Block) -> Register {
        let matches = self.is_among(handle, kind, kind);
        self.require(matches, otherwise);
        let (offset, size) = layout::arena(kind);
        let index = self.b.ins().ireduce(I32, handle);
        let (index, items) = (self.b.ins().uextend(I64, index), self.items(self.cx, offset as i32));
        self.scaled(items, index, size)
    }

    /// The address of an item of the `Vec` at `offset` from `owner`, if it has one there.
    fn element(&mut self, owner: Register, offset: i32, index: Register, size: usize, otherwise: Block) -> Register {
        let length = self.load(I64, owner, offset + self.target.vec.length);
        let is_inside = self.b.ins().icmp(IntCC::UnsignedLessThan, index, length);
        self.require(is_inside, otherwise);
        let items = self.items(owner, offset);
        self.scaled(items, index, size)
    }

    /// The entry for an object's shape in a cache whose entries start with a shape.
    pub(super) fn cached<T>(&mut self, cache: *const [T; CACHE_WAYS], object: Register, otherwise: Block) -> Register {
        let shape = self.load(I32, object, layout::OBJECT_SHAPE);
        let way = self.b.ins().band_imm_u(shape, CACHE_WAYS as i64 - 1);
        let (way, cache) = (self.b.ins().uextend(I64, way), self.address(cache));
        let entry = self.scaled(cache, way, size_of::<T>());
        let known = self.load(I32, entry, 0);
        let matches = self.b.ins().icmp(IntCC::Equal, known, shape);
        self.require(matches, otherwise);
        entry
    }

    /// Writes `content` at an address, or with none reads it.
    fn exchange(&mut self, address: Register, offset: i32, content: Option<Register>, want: Type) -> Register {
        let Some(content) = content else { return self.load(want, address, offset) };
        self.store(content, address, offset);
        self.constant(Value::UNIT, want)
    }

    pub(super) fn global(&mut self, global: Global, want: Type) -> Register {
        let globals = self.items(self.cx, layout::GLOBALS);
        self.load(want, globals, 8 * global.0 as i32)
    }

    pub(super) fn set_global(&mut self, global: Global, value: &Expr, want: Type) -> Register {
        let value = self.value(value, self.natural_type(value));
        let globals = self.items(self.cx, layout::GLOBALS);
        self.exchange(globals, 8 * global.0 as i32, Some(value), want)
    }

    pub(super) fn variable(&mut self, step: u32, index: usize, want: Type) -> Register {
        self.quick_or_full(step, &[], want, |emitter, full, _| {
            let variables = emitter.items(emitter.cx, layout::VARIABLES);
            let bits = emitter.load(I64, variables, 8 * index as i32);
            emitter.require_present(bits, full);
            bits
        })
    }

    fn length(&mut self, array: Register, otherwise: Block) -> Register {
        let array = self.open(array, Kind::Array, otherwise);
        let length = self.load(I64, array, self.target.vec.length);
        self.b.ins().fcvt_from_sint(F64, length)
    }

    /// Reads a field, or with a second operand writes it.
    pub(super) fn field(&mut self, step: u32, name: Symbol, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[I64]);
        let (handle, content) = (values[0], values.get(1).copied());
        self.quick_or_full(step, &values, want, |emitter, full, join| {
            if name == Symbol::LENGTH && content.is_none() {
                emitter.first_try(join, |emitter, next| emitter.length(handle, next));
            }
            if let Some(axis) = name.axis() {
                emitter.first_try(join, |emitter, next| {
                    let vector = emitter.open(handle, Kind::Vector, next);
                    if let Some(number) = content.filter(|_| !emitter.numbers.is_number(&operands[1])) {
                        let number = emitter.cast(number, F64);
                        emitter.require_float(FloatCC::Ordered, number, number, full);
                    }
                    emitter.exchange(vector, layout::VECTOR_XYZ + 8 * axis as i32, content, want)
                });
            }
            let object = emitter.open(handle, Kind::Object, full);
            let cache: *const [SlotCacheEntry; CACHE_WAYS] = emitter.now.heap.shapes.slot_cache(name);
            let entry = emitter.cached(cache, object, full);
            let slot = emitter.load(I32, entry, offset_of!(SlotCacheEntry, slot) as i32);
            let (slot, slots) = (emitter.b.ins().uextend(I64, slot), emitter.items(object, layout::OBJECT_SLOTS));
            let address = emitter.scaled(slots, slot, size_of::<Value>());
            emitter.exchange(address, 0, content, want)
        })
    }

    /// One of several quick cases. It gives the result, or goes to the block where the next case starts.
    fn first_try(&mut self, join: Join, case: impl FnOnce(&mut Self, Block) -> Register) {
        let next = self.b.create_block();
        let result = case(self, next);
        self.jump_to(join, result);
        self.b.switch_to_block(next);
    }

    /// Reads an item, or with a third operand writes it.
    pub(super) fn item(&mut self, step: u32, operands: &[Expr], want: Type) -> Register {
        let values = self.operands(operands, &[I64, F64]);
        let (handle, content) = (values[0], values.get(2).copied());
        self.quick_or_full(step, &values, want, |emitter, full, join| {
            let index = emitter.integer_behind(values[1]).unwrap_or_else(|| emitter.whole(values[1], full));
            if emitter.machine.program.uses_pixels {
                emitter.first_try(join, |emitter, next| {
                    let bytes = emitter.open(handle, Kind::Bytes, next);
                    let address = emitter.element(bytes, 0, index, 1, full);
                    emitter.byte(address, content, full)
                });
            }
            let array = emitter.open(handle, Kind::Array, full);
            if content.is_some() {
                emitter.first_try(join, |emitter, past_end| {
                    let address = emitter.element(array, 0, index, size_of::<Value>(), past_end);
                    emitter.exchange(address, 0, content, want)
                });
                emitter.lengthen(array, index, full);
            }
            let address = emitter.element(array, 0, index, size_of::<Value>(), full);
            emitter.exchange(address, 0, content, want)
        })
    }

    /// Makes room for an item at `index`, if that is the array's length and it has the capacity.
    fn lengthen(&mut self, array: Register, index: Register, full: Block) {
        let [length, capacity] =
            [self.target.vec.length, self.target.vec.capacity].map(|word| self.load(I64, array, word));
        let limit = self.b.ins().iconst(I64, MAX_ARRAY_LENGTH as i64);
        for (order, other) in
            [(IntCC::Equal, length), (IntCC::UnsignedLessThan, capacity), (IntCC::UnsignedLessThan, limit)]
        {
            let holds = self.b.ins().icmp(order, index, other);
            self.require(holds, full);
        }
        let length = self.b.ins().iadd_imm_s(length, 1);
        self.store(length, array, self.target.vec.length);
    }

    fn byte(&mut self, address: Register, content: Option<Register>, full: Block) -> Register {
        let Some(content) = content else {
            let byte = self.load(I8, address, 0);
            let byte = self.b.ins().uextend(I32, byte);
            return self.b.ins().fcvt_from_sint(F64, byte);
        };
        let level = self.cast(content, F64);
        self.require_float(FloatCC::Ordered, level, level, full);
        let [least, most, shift] = [0.0, 255.0, WHOLE_SHIFT].map(|number| self.b.ins().f64const(number));
        let is_low = self.b.ins().fcmp(FloatCC::LessThan, level, least);
        let level = self.b.ins().select(is_low, least, level);
        let is_high = self.b.ins().fcmp(FloatCC::LessThan, most, level);
        let level = self.b.ins().select(is_high, most, level);
        let rounded = self.b.ins().fadd(level, shift);
        let bits = self.cast(rounded, I64);
        let byte = self.b.ins().ireduce(I8, bits);
        self.exchange(address, 0, Some(byte), I64)
    }

    /// A closure's capture, or the content of a cell.
    pub(super) fn cell(&mut self, step: u32, operands: &[Expr], want: Type) -> Register {
        let (kind, offset, index) = match self.function.operation(step) {
            Operation::Capture(index) => (Kind::Function, layout::CLOSURE_CAPTURES, *index),
            _ => (Kind::Array, 0, 0),
        };
        let values = self.operands(operands, &[I64]);
        self.quick_or_full(step, &values, want, |emitter, full, _| {
            let (owner, index) = (emitter.open(values[0], kind, full), emitter.b.ins().iconst(I64, index as i64));
            let address = emitter.element(owner, offset, index, size_of::<Value>(), full);
            emitter.exchange(address, 0, values.get(1).copied(), want)
        })
    }
}
