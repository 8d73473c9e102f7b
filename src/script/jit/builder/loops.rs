//! Loops: the head, the latch that jumps back to it, and the values that are carried from pass to pass.
//!
//! The head is built before the body has been seen, so it starts from the best case: the loop writes no memory, each
//! carried register keeps its type, and virtual objects stay virtual. At the latch we record in [`LoopFacts`] where the
//! body did otherwise. If that adds anything, the whole graph is built again. Facts only ever widen, but for the
//! writes, which start afresh when more escapes. So this ends.

use rustc_hash::{FxHashMap, FxHashSet};

use super::escape::VirtualObject;
use super::{Builder, Findings};
use crate::script::jit::graph::{Allocation, End, Id, Interval, Loop, Regions, Type};
use crate::script::jit::profile::Speculation;
use crate::value::{FunctionId, Kind};

/// What earlier builds of the graph found that a loop does.
#[derive(Clone, Default, PartialEq)]
pub struct LoopFacts {
    writes: Regions,
    /// The carried registers that need a wider type than the first guess, by their position among the carried.
    types: FxHashMap<usize, Type>,
    /// The registers whose objects cannot stay virtual from pass to pass.
    escaping: FxHashSet<usize>,
    /// For objects that stay virtual, the type of each part that changes. The key is the first register that holds the
    /// object, its sort, and the position of the part.
    parts: FxHashMap<(usize, Allocation, usize), Type>,
}

impl Findings {
    /// Whether the graph that has just been built rests on a wrong assumption.
    pub fn call_for_rebuilding(&mut self) -> bool {
        // An object that was wrongly taken to stay virtual got allocated in later loops, where it really never is.
        if std::mem::take(&mut self.has_new_escapes) {
            self.loops.values_mut().for_each(|facts| facts.writes = Regions::default());
        }
        std::mem::take(&mut self.has_changed)
    }
}

pub struct OpenLoop {
    path: Vec<(FunctionId, usize)>,
    /// The instruction that jumps back.
    pub latch: usize,
    /// The preheader, where hoisted nodes go, and the snapshot at its end.
    pub before: usize,
    pub resume: usize,
    pub head: usize,
    /// The regions that the loop is assumed to write.
    pub assumed: Regions,
    /// The facts from earlier builds, and those found in this one so far.
    facts: LoopFacts,
    /// The carried registers that became parameters of the head, by their position among the carried.
    carried: Vec<usize>,
    /// The objects that are virtual at the head, each with the registers that hold it.
    virtuals: Vec<(VirtualObject, Vec<usize>)>,
}

impl OpenLoop {
    pub fn note_write(&mut self, regions: Regions) {
        self.facts.writes = self.facts.writes.with(regions);
    }
}

impl Builder<'_> {
    pub(super) fn open_loop(&mut self, latch: usize) {
        let path: Vec<_> = self.callers.iter().chain([&self.call]).map(|call| (call.function.id, call.at)).collect();
        let facts = self.findings.loops.entry(path.clone()).or_default().clone();
        self.forget_dead();
        for register in 0..self.state.registers.len() {
            if facts.escaping.contains(&register) {
                self.escape(self.state.registers[register]);
            }
        }
        let resume = self.resume();
        let is_real =
            |&index: &usize| self.state.virtual_object(self.state.registers[self.carried_register(index)]).is_none();
        let carried: Vec<_> = (0..self.operand_count()).filter(is_real).collect();
        let (mut values, types): (Vec<_>, Vec<_>) =
            carried.iter().map(|index| self.first_value(*index, facts.types.get(index))).unzip();
        let before = self.state.block;
        let head = self.graph.new_block(before);
        (self.state.block, self.state.resume) = (head, None);
        for (&index, ty) in carried.iter().zip(types) {
            let register = self.carried_register(index);
            self.state.registers[register] = self.parameter(ty, Interval::SMALL);
        }
        let mut virtuals = Vec::new();
        for mut value in std::mem::take(&mut self.state.virtuals) {
            let holders = self.holders(value.id);
            for (position, part) in value.parts.iter_mut().enumerate() {
                if let Some(ty) = facts.parts.get(&(holders[0], value.allocation, position)) {
                    values.push(*part);
                    *part = self.parameter(ty.with(self.graph[*part].ty), Interval::ALL);
                }
            }
            self.state.virtuals.push(value.clone());
            virtuals.push((value, holders));
        }
        self.graph.blocks[before].end = Some(End::Jump(head, values));
        let assumed = facts.writes;
        self.loops.push(OpenLoop { path, latch, before, resume, head, assumed, facts, carried, virtuals });
        self.note_change(assumed);
    }

    fn forget_dead(&mut self) {
        let (bytecode, at) = (&self.call.routine.bytecode, self.call.at);
        self.forget(|register| bytecode.is_live(at, register));
        self.forget_unreachable();
    }

    /// Where one of the loop's carried registers is among the state's.
    fn carried_register(&self, index: usize) -> usize {
        self.call.base + self.instruction().operands()[index].register().unwrap_or(0)
    }

    fn holders(&self, id: Id) -> Vec<usize> {
        (0..self.state.registers.len()).filter(|&register| self.state.registers[register] == id).collect()
    }

    /// What a carried register starts with, and the type that it has all through the loop.
    fn first_value(&mut self, index: usize, learnt: Option<&Type>) -> (Id, Type) {
        let (value, seen) = (self.operand(index), self.profile.operand(index));
        let own = self.graph[value].ty;
        let guess = match seen.plain_type() {
            _ if seen.is_empty() || !self.profile.trusts(Speculation::FastPath) => own,
            _ if seen.is_whole() => Type::Integer,
            ty => ty,
        };
        let guess =
            if self.profile.trusts(Speculation::Integers) { guess } else { guess.kind().map_or(guess, Type::of) };
        let ty = learnt.map_or(guess, |learnt| guess.with(*learnt));
        let can_be_checked = own == Type::Any || own.kind() == Some(Kind::Number) && ty == Type::Integer;
        let ty = if can_be_checked { ty } else { ty.with(own) };
        (self.carry(value, ty), ty)
    }

    fn carry(&mut self, value: Id, ty: Type) -> Id {
        match ty {
            Type::Any => value,
            Type::Integer => {
                let whole = self.expect(value, ty);
                self.narrow(whole)
            }
            _ => self.expect(value, ty),
        }
    }

    /// Jumps back to the instruction `head`.
    pub(super) fn close_loop(&mut self, head: usize) {
        let Some(open) = self.loops.last() else { return };
        let (mut facts, carried, virtuals) = (open.facts.clone(), open.carried.clone(), open.virtuals.clone());
        let (before, block, writes, resume) = (open.before, open.head, open.assumed, open.resume);
        self.call.at = head;
        self.profile = self.call.routine.profiles[head].borrow().clone();
        self.forget_dead();
        carried.iter().for_each(|&index| _ = self.escaped_operand(index));
        self.resume();
        let mut values = Vec::new();
        for (index, parameter) in carried.into_iter().zip(self.graph.blocks[block].parameters.clone()) {
            let value = self.operand(index);
            let (ty, own) = (self.graph[parameter].ty, self.graph[value].ty);
            let may_check = own == Type::Any && self.profile.is_reached() && self.profile.trusts(Speculation::FastPath);
            if !may_check && ty.with(own) != ty {
                facts.types.insert(index, ty.with(own));
            }
            values.push(self.carry(value, ty));
        }
        virtuals.iter().for_each(|(value, holders)| self.carry_virtual(value, holders, &mut facts, &mut values));
        self.end_block(End::Jump(block, values));
        self.graph.loops.push(Loop {
            before,
            head: block,
            latch: self.state.block,
            end: self.graph.blocks.len(),
            writes,
            range_exit: self.profile.trusts(Speculation::Range).then(|| (resume, self.losing(Speculation::Range))),
        });
        if let Some(open) = self.loops.last_mut() {
            open.facts = LoopFacts { writes: open.facts.writes, ..facts };
        }
    }

    /// Passes the changed parts of a virtual object back to the head. If its registers no longer hold a virtual object
    /// of the same sort, records that it must be allocated before the loop.
    fn carry_virtual(&self, first: &VirtualObject, holders: &[usize], facts: &mut LoopFacts, values: &mut Vec<Id>) {
        let is_alike = |last: &&VirtualObject| {
            (last.allocation, last.parts.len()) == (first.allocation, first.parts.len())
                && self.holders(last.id) == holders
        };
        let Some(last) = self.state.virtual_object(self.state.registers[holders[0]]).filter(is_alike) else {
            return facts.escaping.extend(holders);
        };
        for (position, (&was, &is)) in first.parts.iter().zip(&last.parts).enumerate() {
            let key = (holders[0], first.allocation, position);
            if was != is || facts.parts.contains_key(&key) {
                // Never an integer, since its interval could grow with every pass.
                let ty = self.graph[was].ty.with(self.graph[is].ty);
                facts.parts.insert(key, ty.kind().map_or(ty, Type::of));
                values.push(is);
            }
        }
    }

    /// Call this after a loop's last instruction, whether or not that was reached.
    pub(super) fn finish_loop(&mut self) {
        if let Some(OpenLoop { path, facts, .. }) = self.loops.pop() {
            let before = self.findings.loops.insert(path, facts.clone()).unwrap_or_default();
            self.findings.has_changed |= before != facts;
            self.findings.has_new_escapes |= before.escaping != facts.escaping;
        }
    }
}
