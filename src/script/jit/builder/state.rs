//! What is known at one point of the code, and values that have not been made yet.

use super::memory::Region;
use super::{Builder, Ids};
use crate::script::jit::graph::{Allocation, Id, Op, OpenCall, Regions, Snapshot, Type};
use crate::value::Value;

/// A vector, array, object or closure that only registers refer to. Most never reach the heap.
#[derive(Clone)]
pub struct Fresh {
    /// The node that stands for it.
    pub id: Id,
    pub form: Allocation,
    /// None of these is fresh itself.
    pub parts: Ids,
}

#[derive(Clone)]
pub struct State {
    pub block: usize,
    /// Those of each open call, one after another.
    pub registers: Vec<Id>,
    pub fresh: Vec<Fresh>,
    /// When each region of memory last changed, by the builder's clock.
    pub changed: [u32; 64],
    /// The snapshot that a failed guard goes back to. Nothing since has had an effect, so all may be done again.
    pub resume: Option<usize>,
}

impl Default for State {
    fn default() -> Self {
        Self { block: 0, registers: Vec::new(), fresh: Vec::new(), changed: [0; 64], resume: None }
    }
}

impl State {
    pub fn last_change(&self, regions: Regions) -> u32 {
        regions.members().map(|region| self.changed[region]).max().unwrap_or(0)
    }

    pub fn fresh(&self, id: Id) -> Option<&Fresh> {
        self.fresh.iter().find(|fresh| fresh.id == id)
    }

    pub fn fresh_mut(&mut self, id: Id) -> Option<&mut Fresh> {
        self.fresh.iter_mut().find(|fresh| fresh.id == id)
    }
}

impl Builder<'_> {
    pub(super) fn fresh(&mut self, form: Allocation, parts: Ids) -> Id {
        let id = self.unplaced(Op::Fresh, Type::Handle(form.kind()), &[]);
        self.state.fresh.push(Fresh { id, form, parts });
        id
    }

    pub(super) fn fresh_from_operands(&mut self, form: Allocation) -> Option<Id> {
        const MOST_PARTS: usize = 64;
        (self.operand_count() <= MOST_PARTS).then(|| {
            let parts = self.escaped_operands();
            self.fresh(form, parts)
        })
    }

    /// The value as something that is in the heap. If it is fresh, it is made now.
    pub(super) fn escape(&mut self, id: Id) -> Id {
        let Some(position) = self.state.fresh.iter().position(|fresh| fresh.id == id) else { return id };
        let Fresh { form, parts, .. } = self.state.fresh.remove(position);
        let made = self.in_order(Op::Make(form), self.graph[id].ty, &parts);
        let moved = self.regions(Region::Arena(form.kind()));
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

    /// Empties those of the present call's registers that are not `needed`.
    pub(super) fn forget(&mut self, needed: impl Fn(usize) -> bool) {
        let unit = self.constant(Value::UNIT);
        let own = self.state.registers[self.call.base..].iter_mut().take(self.call.routine.bytecode.registers);
        own.enumerate().filter(|(register, _)| !needed(*register)).for_each(|(_, held)| *held = unit);
    }

    pub(super) fn forget_unreachable(&mut self) {
        let State { fresh, registers, .. } = &mut self.state;
        fresh.retain(|fresh| registers.contains(&fresh.id));
    }

    /// Each open call with its registers that matter: before the instruction in hand, or once it has begun.
    pub(super) fn open_calls(&self, has_begun: bool) -> Vec<OpenCall<Id>> {
        let calls = self.callers.iter().map(|call| (call, true)).chain([(&self.call, has_begun)]);
        let open = calls.map(|(call, has_begun)| {
            let bytecode = &call.routine.bytecode;
            let matters = |register| {
                if has_begun { bytecode.outlives(call.at, register) } else { bytecode.is_live(call.at, register) }
            };
            let registers = (0..bytecode.registers).filter(|&register| matters(register));
            let registers = registers.map(|register| (register, self.state.registers[call.base + register])).collect();
            OpenCall { function: call.function.id, at: call.at, registers }
        });
        open.collect()
    }

    pub(super) fn snapshot_of(&mut self, calls: Vec<OpenCall<Id>>) -> usize {
        let is_held = |id: Id| calls.iter().flat_map(|call| &call.registers).any(|register| register.1 == id);
        let held = self.state.fresh.iter().filter(|fresh| is_held(fresh.id));
        let (fresh, ids) = held.map(|fresh| ((fresh.form, fresh.parts.to_vec()), fresh.id)).unzip();
        self.graph.snapshots.push((Snapshot { calls, fresh }, ids));
        self.graph.snapshots.len() - 1
    }

    /// A snapshot from which the interpreter starts with the instruction in hand.
    pub(super) fn snapshot(&mut self) -> usize {
        self.snapshot_of(self.open_calls(false))
    }

    /// Where a guard that stands here goes back to.
    pub(super) fn resume(&mut self) -> usize {
        let resume = self.state.resume.unwrap_or_else(|| self.snapshot());
        *self.state.resume.insert(resume)
    }
}
