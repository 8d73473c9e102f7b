//! Emits allocation, and appending to an array.
//!
//! The usual case is inline: taking a slot from an arena's free list, or writing into an array's spare capacity. A
//! helper does the rest.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value as Register};

use super::Emitter;
use crate::script::jit::graph::{Allocation, Id, Op, Type};
use crate::script::jit::{helpers, layout};
use crate::value::NEAR_SLOTS;

impl Emitter<'_, '_> {
    pub(super) fn allocate(&mut self, allocation: Allocation, parts: &[Id]) -> Register {
        let next = self.b.create_block();
        let is_cold = self.allocate_inline(allocation, parts, next);
        #[cfg(feature = "internals")]
        if !is_cold {
            self.count(|probe| &probe.calls);
        }
        let (first, recipe) = (self.spill_inputs(parts, parts.len()), Rc::new((allocation, parts.len())));
        let (helper, address) = (helpers::make as *const (), self.address(Rc::as_ptr(&recipe)));
        self.kept.push(recipe);
        let made =
            if is_cold { self.trampoline(helper, address, first) } else { self.call_helper(helper, &[address, first]) };
        let made = self.convert(made, Type::Any, Type::Handle(allocation.kind()));
        self.b.ins().jump(next, &[made.into()]);
        self.b.switch_to_block(next);
        self.b.append_block_param(next, I64)
    }

    /// For a vector or a small object, emits inline allocation that jumps to `next`, and returns true. The caller then
    /// continues in a cold block, for when the free list is empty or a collection is due.
    fn allocate_inline(&mut self, allocation: Allocation, parts: &[Id], next: Block) -> bool {
        let (free, first_part) = match allocation {
            Allocation::Vector => (layout::FREE_VECTORS, layout::VECTOR_XYZ),
            Allocation::Object(_) if parts.len() <= NEAR_SLOTS => (layout::FREE_OBJECTS, layout::OBJECT_NEAR),
            _ => return false,
        };
        let ((arena, size), words, cold) =
            (layout::arena(allocation.kind()), self.environment.processor.vec, self.cold_block());
        let [count, allowance] = [(free + words.length, 1), (layout::ALLOWANCE, size)].map(|(offset, cost)| {
            let before = self.load(I64, self.cx, offset);
            let after = self.b.ins().iadd_imm_s(before, -(cost as i64));
            let is_enough = self.b.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, after, 0);
            self.require(is_enough, cold);
            after
        });
        self.store(count, self.cx, free + words.length);
        self.store(allowance, self.cx, layout::ALLOWANCE);
        let [indices, items] = [free, arena].map(|vec| self.load(I64, self.cx, vec + words.pointer));
        let last = self.on_integers(Op::Item(size_of::<u32>()), indices, count);
        let index = self.b.ins().uload32(MemFlagsData::trusted(), last, 0);
        let address = self.on_integers(Op::Item(size), items, index);
        for (position, &part) in (0..).zip(parts) {
            let part = self.storable(part);
            self.store(part, address, first_part + 8 * position);
        }
        if let Allocation::Object(shape) = allocation {
            for (offset, content) in [(layout::OBJECT_SHAPE, shape.0), (layout::OBJECT_COUNT, parts.len() as u32)] {
                let content = self.b.ins().iconst(I32, i64::from(content));
                self.store(content, address, offset);
            }
        }
        self.b.ins().jump(next, &[index.into()]);
        self.b.switch_to_block(cold);
        true
    }

    pub(super) fn push(&mut self, vec: Id, value: Id) {
        let (words, vec) = (self.environment.processor.vec, self.value(vec));
        let [length, capacity] = [words.length, words.capacity].map(|word| self.load(I64, vec, word));
        let (has_room, full, ready) =
            (self.b.ins().icmp(IntCC::NotEqual, length, capacity), self.cold_block(), self.b.create_block());
        self.b.ins().brif(has_room, ready, &[], full, &[]);
        self.b.switch_to_block(full);
        let scratch = self.spill(&[], 0);
        self.trampoline(helpers::grow as *const (), vec, scratch);
        self.b.ins().jump(ready, &[]);
        self.b.switch_to_block(ready);
        let (items, offset) = (self.load(I64, vec, words.pointer), self.b.ins().ishl_imm_u(length, 3));
        let (address, value, longer) =
            (self.b.ins().iadd(items, offset), self.storable(value), self.b.ins().iadd_imm_s(length, 1));
        self.store(value, address, 0);
        self.store(longer, vec, words.length);
    }
}
