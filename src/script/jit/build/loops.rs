//! The head and the latch of a loop, and what is learnt between them.

use rustc_hash::FxHashMap;

use super::super::graph::{End, Id, Loop, Regions, Span, Type};
use super::super::listing::{Instruction, Operand};
use super::super::profile::Bet;
use super::Builder;
use crate::script::program::Operation;
use crate::value::{FunctionId, Kind, Operator};

/// What earlier attempts found a loop to do.
#[derive(Default)]
pub struct Lesson {
    writes: Regions,
    /// By position among the carried registers, where the first guess was too narrow.
    types: FxHashMap<usize, Type>,
}

pub struct OpenLoop {
    path: Vec<(FunctionId, usize)>,
    /// The instruction that jumps back.
    pub latch: usize,
    /// The block before the head, and the snapshot at its end.
    pub before: usize,
    pub resume: usize,
    pub head: usize,
    /// What it is taken to write, and what it has been seen to.
    pub assumed: Regions,
    pub written: Regions,
}

/// For unrolling: the passes of one loop, the instructions of one pass, and those of all in one unit.
const MOST_UNROLLED_PASSES: f64 = 5.0;
const MOST_IN_UNROLLED_PASS: usize = 80;
const MOST_UNROLLED: usize = 2000;

impl Builder<'_> {
    /// Whether the next pass should simply be written out, since the loop is short and counts a few known steps.
    pub(super) fn unrolls(&mut self, latch: usize) -> bool {
        let (function, pass) = (self.call.function, &self.call.routine.listing.code[self.call.at..latch]);
        let operation = |instruction: &Instruction| match instruction {
            Instruction::Apply { step, .. } => Some(function.operation(*step)),
            _ => None,
        };
        let number = |operand: &Operand| match *operand {
            Operand::Register(register) => {
                self.graph.constant(self.state.registers[self.call.base + register])?.as_number()
            }
            Operand::Constant(value) => value.as_number(),
        };
        let [_, _, test, Instruction::Unless(..), ..] = pass else { return false };
        let (Some(Operation::Binary(Operator::Less | Operator::LessOrEqual)), [counter, end]) =
            (operation(test), test.operands())
        else {
            return false;
        };
        let is_call = |operation: &Operation| {
            matches!(operation, Operation::Call(_) | Operation::CallValue | Operation::Method(_))
        };
        let is_worth_it =
            number(counter).zip(number(end)).is_some_and(|(counter, end)| end - counter <= MOST_UNROLLED_PASSES)
                && pass.len() <= MOST_IN_UNROLLED_PASS.min(MOST_UNROLLED - self.unrolled)
                && !pass.iter().filter_map(operation).any(is_call);
        self.unrolled += usize::from(is_worth_it) * pass.len();
        is_worth_it
    }

    pub(super) fn open_loop(&mut self, latch: usize) {
        self.settle_at_head();
        let resume = self.resume();
        let path: Vec<_> = self.callers.iter().chain([&self.call]).map(|call| (call.function.id, call.at)).collect();
        let lesson = self.lessons.loops.entry(path.clone()).or_default();
        let (assumed, learnt) = (lesson.writes, lesson.types.clone());
        let first_values: Vec<_> =
            (0..self.operand_count()).map(|index| self.first_value(index, learnt.get(&index))).collect();
        let before = self.state.block;
        let head = self.graph.new_block(before);
        self.end_block(End::Jump(head, first_values.iter().map(|first| first.0).collect()));
        (self.state.block, self.state.resume) = (head, None);
        for (operand, (_, ty)) in self.instruction().operands().iter().zip(first_values) {
            if let Operand::Register(register) = operand {
                self.state.registers[self.call.base + register] = self.parameter(ty, Span::SMALL);
            }
        }
        self.loops.push(OpenLoop { path, latch, before, resume, head, assumed, written: Regions::default() });
        self.note_change(assumed);
    }

    fn settle_at_head(&mut self) {
        let (listing, at) = (&self.call.routine.listing, self.call.at);
        self.forget(|register| listing.is_live(at, register));
        self.forget_unreachable();
        self.escape_all();
    }

    /// What a carried register starts with, and the type that it has all through the loop.
    fn first_value(&mut self, index: usize, learnt: Option<&Type>) -> (Id, Type) {
        let (value, seen) = (self.operand(index), self.profile.operand(index));
        let own = self.graph[value].ty;
        let guess = match seen.plain_type() {
            _ if seen.is_empty() || !self.profile.trusts(Bet::Quickness) => own,
            _ if seen.is_whole() => Type::Integer,
            ty => ty,
        };
        let guess = if self.profile.trusts(Bet::Wholeness) { guess } else { guess.kind().map_or(guess, Type::of) };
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
        let (path, before, block, writes) = (open.path.clone(), open.before, open.head, open.assumed);
        self.call.at = head;
        self.profile = self.call.routine.profiles[head].borrow().clone();
        self.settle_at_head();
        self.resume();
        let mut values = Vec::new();
        for (index, parameter) in self.graph.blocks[block].parameters.clone().into_iter().enumerate() {
            let value = self.operand(index);
            let (ty, own) = (self.graph[parameter].ty, self.graph[value].ty);
            let may_check = own == Type::Any && self.profile.is_reached() && self.profile.trusts(Bet::Quickness);
            if !may_check && ty.with(own) != ty {
                self.lessons.loops.entry(path.clone()).or_default().types.insert(index, ty.with(own));
                self.lessons.has_changed = true;
            }
            values.push(self.carry(value, ty));
        }
        self.end_block(End::Jump(block, values));
        self.graph.loops.push(Loop {
            before,
            head: block,
            latch: self.state.block,
            end: self.graph.blocks.len(),
            writes,
        });
    }

    /// Call this after a loop's last instruction, whether or not that was reached.
    pub(super) fn finish_loop(&mut self) {
        if let Some(open) = self.loops.pop().filter(|open| open.written != open.assumed) {
            self.lessons.loops.entry(open.path).or_default().writes = open.written;
            self.lessons.has_changed = true;
        }
    }
}
