//! A function as a flat list of instructions, so that one number says how far a call has got.

use fixedbitset::FixedBitSet;

use super::lower::lower;
use crate::script::ir::program::{Function, Operation};
use crate::value::Value;

#[derive(Clone, Copy)]
pub enum Operand {
    /// The function's locals come first, then temporaries.
    Register(usize),
    Constant(Value),
}

impl Operand {
    pub fn register(&self) -> Option<usize> {
        if let Self::Register(register) = *self { Some(register) } else { None }
    }
}

pub enum Instruction {
    Move(usize, Operand),
    Apply {
        step: u32,
        operands: Vec<Operand>,
        result: Option<usize>,
    },
    /// The head of a loop. The only jump back to it is at `latch`, and `carried` may differ from pass to pass.
    Loop {
        latch: usize,
        carried: Vec<Operand>,
    },
    /// Jumps if a boolean is false.
    Unless(Operand, usize),
    Jump(usize),
    Return(Operand),
}

impl Instruction {
    pub fn operands(&self) -> &[Operand] {
        match self {
            Self::Move(_, operand) | Self::Unless(operand, _) | Self::Return(operand) => std::slice::from_ref(operand),
            Self::Apply { operands, .. } | Self::Loop { carried: operands, .. } => operands,
            Self::Jump(_) => &[],
        }
    }

    pub fn result(&self) -> Option<usize> {
        match *self {
            Self::Move(register, _) => Some(register),
            Self::Apply { result, .. } => result,
            _ => None,
        }
    }
}

pub struct Bytecode {
    pub code: Vec<Instruction>,
    pub registers: usize,
    /// For each instruction, the `catch` that its failure goes to.
    pub handlers: Vec<Option<usize>>,
    /// For each instruction, the registers whose content may still be read.
    live: Vec<FixedBitSet>,
    /// The instructions whose results go to make an index, and so are best worked out as integers.
    pub indexing: FixedBitSet,
}

impl Bytecode {
    pub fn of(function: &Function) -> Self {
        let (code, handlers, registers) = lower(function);
        let mut bytecode = Self {
            live: vec![FixedBitSet::with_capacity(registers); code.len()],
            code,
            registers,
            handlers,
            indexing: FixedBitSet::new(),
        };
        while bytecode.spread_liveness() {}
        (0..bytecode.code.len()).for_each(|at| bytecode.find_carried(at));
        bytecode.find_indexing(function);
        bytecode
    }

    /// It is only a hint, so it goes straight from the end to the start and ignores jumps.
    fn find_indexing(&mut self, function: &Function) {
        let mut wanted = FixedBitSet::with_capacity(self.registers);
        for (at, instruction) in self.code.iter().enumerate().rev() {
            if let Some(result) = instruction.result().filter(|&result| wanted.contains(result)) {
                wanted.remove(result);
                self.indexing.grow_and_insert(at);
            }
            let Instruction::Apply { step, operands, .. } = instruction else { continue };
            let sources = match function.operation(*step) {
                Operation::Item | Operation::SetItem => &operands[1..2],
                Operation::Binary(_) if self.indexing.contains(at) => operands,
                _ => &[],
            };
            wanted.extend(sources.iter().filter_map(Operand::register));
        }
    }

    /// One pass from the end to the start. Says whether it changed anything.
    fn spread_liveness(&mut self) -> bool {
        let mut has_changed = false;
        for (at, instruction) in self.code.iter().enumerate().rev() {
            let mut live = match *instruction {
                Instruction::Return(_) => FixedBitSet::with_capacity(self.registers),
                Instruction::Jump(to) => self.live[to].clone(),
                Instruction::Unless(_, to) => &self.live[to] | &self.live[at + 1],
                _ => self.live[at + 1].clone(),
            };
            instruction.result().into_iter().for_each(|register| live.remove(register));
            self.handlers[at].into_iter().for_each(|handler| live.union_with(&self.live[handler]));
            live.extend(instruction.operands().iter().filter_map(Operand::register));
            has_changed |= live != self.live[at];
            self.live[at] = live;
        }
        has_changed
    }

    fn find_carried(&mut self, head: usize) {
        let Instruction::Loop { latch, .. } = self.code[head] else { return };
        let written: FixedBitSet = self.code[head..latch].iter().filter_map(Instruction::result).collect();
        let carried = written.intersection(&self.live[head]).map(Operand::Register).collect();
        self.code[head] = Instruction::Loop { latch, carried };
    }

    /// Whether the instruction, or one after it, may read what a register holds now.
    pub fn is_live(&self, at: usize, register: usize) -> bool {
        self.live[at].contains(register)
    }

    /// Whether what a register holds is still needed once the instruction has its operands.
    pub fn outlives(&self, at: usize, register: usize) -> bool {
        self.is_live(at + 1, register) && self.code[at].result() != Some(register)
            || self.handlers[at].is_some_and(|handler| self.is_live(handler, register))
    }
}
