//! The head and the latch of a loop, and what is learnt between them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Builder;
use super::state::Fresh;
use crate::script::jit::graph::{Allocation, End, Id, Loop, Regions, Span, Type};
use crate::script::jit::profile::Speculation;
use crate::value::{FunctionId, Kind};

/// What earlier attempts found a loop to do.
#[derive(Clone, Default, PartialEq)]
pub struct Lesson {
    writes: Regions,
    /// By position among the carried registers, where the first guess was too narrow.
    types: FxHashMap<usize, Type>,
    /// The registers whose values cannot stay fresh from pass to pass.
    escaping: FxHashSet<usize>,
    /// For those that can, the type of each part that changes: by the first such register, the form and the position.
    parts: FxHashMap<(usize, Allocation, usize), Type>,
}

pub struct OpenLoop {
    path: Vec<(FunctionId, usize)>,
    /// The instruction that jumps back.
    pub latch: usize,
    /// The block before the head, and the snapshot at its end.
    pub before: usize,
    pub resume: usize,
    pub head: usize,
    /// What it is taken to write.
    pub assumed: Regions,
    /// What it was known to do, and what it has been seen to since.
    lesson: Lesson,
    /// The position among the carried registers of each that has a parameter.
    carried: Vec<usize>,
    /// What is fresh at the head, and in which registers.
    fresh: Vec<(Fresh, Vec<usize>)>,
}

impl OpenLoop {
    pub fn note_write(&mut self, regions: Regions) {
        self.lesson.writes = self.lesson.writes.with(regions);
    }
}

impl Builder<'_> {
    pub(super) fn open_loop(&mut self, latch: usize) {
        let path: Vec<_> = self.callers.iter().chain([&self.call]).map(|call| (call.function.id, call.at)).collect();
        let lesson = self.lessons.loops.entry(path.clone()).or_default().clone();
        self.forget_dead();
        for register in 0..self.state.registers.len() {
            if lesson.escaping.contains(&register) {
                self.escape(self.state.registers[register]);
            }
        }
        let resume = self.resume();
        let is_real = |&index: &usize| self.state.fresh(self.state.registers[self.carried_register(index)]).is_none();
        let carried: Vec<_> = (0..self.operand_count()).filter(is_real).collect();
        let (mut values, types): (Vec<_>, Vec<_>) =
            carried.iter().map(|index| self.first_value(*index, lesson.types.get(index))).unzip();
        let before = self.state.block;
        let head = self.graph.new_block(before);
        (self.state.block, self.state.resume) = (head, None);
        for (&index, ty) in carried.iter().zip(types) {
            let register = self.carried_register(index);
            self.state.registers[register] = self.parameter(ty, Span::SMALL);
        }
        let mut fresh = Vec::new();
        for mut value in std::mem::take(&mut self.state.fresh) {
            let holders = self.holders(value.id);
            for (position, part) in value.parts.iter_mut().enumerate() {
                if let Some(ty) = lesson.parts.get(&(holders[0], value.form, position)) {
                    values.push(*part);
                    *part = self.parameter(ty.with(self.graph[*part].ty), Span::ALL);
                }
            }
            self.state.fresh.push(value.clone());
            fresh.push((value, holders));
        }
        self.graph.blocks[before].end = Some(End::Jump(head, values));
        let assumed = lesson.writes;
        self.loops.push(OpenLoop { path, latch, before, resume, head, assumed, lesson, carried, fresh });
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
            _ if seen.is_empty() || !self.profile.trusts(Speculation::Quickness) => own,
            _ if seen.is_whole() => Type::Integer,
            ty => ty,
        };
        let guess =
            if self.profile.trusts(Speculation::Wholeness) { guess } else { guess.kind().map_or(guess, Type::of) };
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
        let (mut lesson, carried, fresh) = (open.lesson.clone(), open.carried.clone(), open.fresh.clone());
        let (before, block, writes) = (open.before, open.head, open.assumed);
        self.call.at = head;
        self.profile = self.call.routine.profiles[head].borrow().clone();
        self.forget_dead();
        carried.iter().for_each(|&index| _ = self.escaped_operand(index));
        self.resume();
        let mut values = Vec::new();
        for (index, parameter) in carried.into_iter().zip(self.graph.blocks[block].parameters.clone()) {
            let value = self.operand(index);
            let (ty, own) = (self.graph[parameter].ty, self.graph[value].ty);
            let may_check =
                own == Type::Any && self.profile.is_reached() && self.profile.trusts(Speculation::Quickness);
            if !may_check && ty.with(own) != ty {
                lesson.types.insert(index, ty.with(own));
            }
            values.push(self.carry(value, ty));
        }
        fresh.iter().for_each(|(value, holders)| self.carry_fresh(value, holders, &mut lesson, &mut values));
        self.end_block(End::Jump(block, values));
        self.graph.loops.push(Loop {
            before,
            head: block,
            latch: self.state.block,
            end: self.graph.blocks.len(),
            writes,
        });
        if let Some(open) = self.loops.last_mut() {
            open.lesson = Lesson { writes: open.lesson.writes, ..lesson };
        }
    }

    /// Hands on the parts of what has taken the place of a value that was fresh at the head, if that is like it.
    fn carry_fresh(&self, first: &Fresh, holders: &[usize], lesson: &mut Lesson, values: &mut Vec<Id>) {
        let is_alike = |last: &&Fresh| {
            (last.form, last.parts.len()) == (first.form, first.parts.len()) && self.holders(last.id) == holders
        };
        let Some(last) = self.state.fresh(self.state.registers[holders[0]]).filter(is_alike) else {
            return lesson.escaping.extend(holders);
        };
        for (position, (&was, &is)) in first.parts.iter().zip(&last.parts).enumerate() {
            let key = (holders[0], first.form, position);
            if was != is || lesson.parts.contains_key(&key) {
                // Never an integer, which would need a bound.
                let ty = self.graph[was].ty.with(self.graph[is].ty);
                lesson.parts.insert(key, ty.kind().map_or(ty, Type::of));
                values.push(is);
            }
        }
    }

    /// Call this after a loop's last instruction, whether or not that was reached.
    pub(super) fn finish_loop(&mut self) {
        if let Some(OpenLoop { path, lesson, .. }) = self.loops.pop() {
            self.lessons.has_changed |= self.lessons.loops.insert(path, lesson.clone()) != Some(lesson);
        }
    }
}
