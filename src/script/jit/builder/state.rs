//! What the builder knows at one point of the code, and the snapshots of it that deoptimisation needs.
//!
//! A snapshot lists the live registers of each open call. A guard need not have its own: it can send the interpreter
//! back to any earlier snapshot, provided that nothing in between had a side effect. So guards share one until a side
//! effect forces a new one.

use super::Builder;
use super::escape::VirtualObject;
use crate::script::jit::graph::{Id, OpenCall, Regions, Snapshot};
use crate::value::Value;

#[derive(Clone)]
pub struct State {
    pub block: usize,
    /// The registers of each open call, outermost first.
    pub registers: Vec<Id>,
    pub virtuals: Vec<VirtualObject>,
    /// When each region of memory last changed, by the builder's clock.
    pub changed: [u32; 64],
    /// The snapshot that a failed guard resumes from. Nothing since has had a side effect, so it is safe to repeat.
    pub resume: Option<usize>,
}

impl Default for State {
    fn default() -> Self {
        Self { block: 0, registers: Vec::new(), virtuals: Vec::new(), changed: [0; 64], resume: None }
    }
}

impl State {
    pub fn last_change(&self, regions: Regions) -> u32 {
        regions.members().map(|region| self.changed[region]).max().unwrap_or(0)
    }

    pub fn virtual_object(&self, id: Id) -> Option<&VirtualObject> {
        self.virtuals.iter().find(|object| object.id == id)
    }

    pub fn virtual_object_mut(&mut self, id: Id) -> Option<&mut VirtualObject> {
        self.virtuals.iter_mut().find(|object| object.id == id)
    }
}

impl Builder<'_> {
    /// Clears the current call's registers that are not `needed`.
    pub(super) fn forget(&mut self, needed: impl Fn(usize) -> bool) {
        let unit = self.constant(Value::UNIT);
        let own = self.state.registers[self.call.base..].iter_mut().take(self.call.routine.bytecode.registers);
        own.enumerate().filter(|(register, _)| !needed(*register)).for_each(|(_, held)| *held = unit);
    }

    pub(super) fn forget_unreachable(&mut self) {
        let State { virtuals, registers, .. } = &mut self.state;
        virtuals.retain(|object| registers.contains(&object.id));
    }

    /// Each open call with its live registers: before the current instruction or, with `has_begun`, during it.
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
        let held = self.state.virtuals.iter().filter(|object| is_held(object.id));
        let (virtuals, ids) = held.map(|object| ((object.allocation, object.parts.to_vec()), object.id)).unzip();
        self.graph.snapshots.push((Snapshot { calls, virtuals }, ids));
        self.graph.snapshots.len() - 1
    }

    /// Takes a snapshot from which the interpreter resumes at the current instruction.
    pub(super) fn snapshot(&mut self) -> usize {
        self.snapshot_of(self.open_calls(false))
    }

    /// The snapshot for a guard at this point. A new one is taken only if the last cannot be reused.
    pub(super) fn resume(&mut self) -> usize {
        let resume = self.state.resume.unwrap_or_else(|| self.snapshot());
        *self.state.resume.insert(resume)
    }
}
