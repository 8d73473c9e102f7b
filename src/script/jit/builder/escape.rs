//! Escape analysis: keeps new vectors, colours, arrays, objects and closures out of the heap for as long as it can.
//!
//! A new object starts out virtual: the builder only remembers the node for each of its parts, so reading or writing
//! one costs nothing. It escapes, and is allocated at that point, when it is stored in another object or a variable
//! outside the function, or passed to a call that is not inlined. Snapshots describe virtual objects, so that
//! deoptimisation can allocate them.

use super::memory::Region;
use super::{Builder, Ids};
use crate::script::jit::graph::{Allocation, Id, Op, Type};

/// A vector, colour, array, object or closure that has not been allocated, because only registers refer to it.
#[derive(Clone)]
pub struct VirtualObject {
    /// The node that stands for it.
    pub id: Id,
    pub allocation: Allocation,
    /// Its axes, channels, items, fields or captures. None of these is virtual itself.
    pub parts: Ids,
}

impl Builder<'_> {
    pub(super) fn new_virtual(&mut self, allocation: Allocation, parts: Ids) -> Id {
        let id = self.unscheduled(Op::Virtual, Type::Handle(allocation.kind()), &[]);
        self.state.virtuals.push(VirtualObject { id, allocation, parts });
        id
    }

    pub(super) fn virtual_from_operands(&mut self, allocation: Allocation) -> Option<Id> {
        const MOST_PARTS: usize = 64;
        (self.operand_count() <= MOST_PARTS).then(|| {
            let parts = self.escaped_operands();
            self.new_virtual(allocation, parts)
        })
    }

    /// Allocates a value if it is virtual, and gives the node of the real one.
    pub(super) fn escape(&mut self, id: Id) -> Id {
        let Some(position) = self.state.virtuals.iter().position(|object| object.id == id) else { return id };
        let VirtualObject { allocation, parts, .. } = self.state.virtuals.remove(position);
        let made = self.append(Op::Allocate(allocation), self.graph[id].ty, &parts);
        let moved = self.regions(Region::Arena(allocation.kind()));
        self.note_change(moved);
        self.state.registers.iter_mut().filter(|held| **held == id).for_each(|held| *held = made);
        made
    }

    pub(super) fn escaped_operand(&mut self, index: usize) -> Id {
        let operand = self.operand(index);
        self.escape(operand)
    }

    pub(super) fn escaped_operands(&mut self) -> Ids {
        (0..self.operand_count()).map(|index| self.escaped_operand(index)).collect()
    }
}
