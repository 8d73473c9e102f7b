//! Top-level variables, built-in variables, and variables that closures capture.
//!
//! A top-level number that no function assigns to is folded into the code. The others are loads and stores.

use super::Builder;
use super::memory::{Region, Slot, VALUE};
use crate::script::ir::program::Global;
use crate::script::jit::graph::{CallKind, Id, Regions, Type};
use crate::script::jit::layout;
use crate::value::Kind;

impl Builder<'_> {
    fn global_slot(&mut self, global: Global) -> Slot {
        let address = self.in_context(layout::GLOBALS, Regions::default());
        Slot { address, offset: (VALUE * global.0) as i32, regions: self.regions(Region::Global(global)) }
    }

    pub(super) fn global(&mut self, global: Global) -> Id {
        // Folding is safe under reloading, because any edit throws all compiled code away.
        let is_settled = !self.cx.at_top_level && !self.machine.program.assigned.contains(&global);
        if is_settled && self.cx.globals[global.0].as_number().is_some() {
            return self.constant(self.cx.globals[global.0]);
        }
        let slot = self.global_slot(global);
        self.load_result(slot)
    }

    pub(super) fn set_global(&mut self, global: Global) -> Id {
        let (value, slot) = (self.escaped_operand(0), self.global_slot(global));
        self.store(slot, value)
    }

    pub(super) fn variable(&mut self, index: usize) -> Id {
        self.hoistable_read(CallKind::Variable(index), index, &[])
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
            (self.address_of(closure, Kind::Function), self.integer(index as i64), Regions::default());
        let address = self.vec_item(Slot { address, offset: layout::CLOSURE_CAPTURES, regions }, index, VALUE);
        Some(self.load_result(Slot { address, offset: 0, regions }))
    }
}
