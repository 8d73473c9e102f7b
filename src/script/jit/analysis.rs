//! What the compiler needs to know about bytecode: which registers are live where, and which values make indices.

use fixedbitset::FixedBitSet;

use crate::script::ir::bytecode::{Bytecode, Instruction, Operand};
use crate::script::ir::program::Operation;

/// The compiler's copy of a [`Bytecode`]. Its instructions are in the same places, but its registers may be renumbered.
#[derive(Default)]
pub struct Analysed {
    pub code: Vec<Instruction>,
    pub registers: usize,
    pub handlers: Vec<Option<usize>>,
    /// For each instruction, the registers whose content may still be read.
    live: Vec<FixedBitSet>,
    /// The instructions whose results go to make an index, and so are best worked out as integers.
    pub indexing: FixedBitSet,
}

fn renumbered(instruction: &Instruction, renumber: impl Fn(usize) -> usize) -> Instruction {
    let operand = |operand: &Operand| operand.register().map_or(*operand, |it| Operand::Register(renumber(it)));
    match *instruction {
        Instruction::Move(to, from) => Instruction::Move(renumber(to), operand(&from)),
        Instruction::Apply { step, ref operation, ref operands, result } => {
            let operands = operands.iter().map(operand).collect();
            Instruction::Apply { step, operation: operation.clone(), operands, result: result.map(&renumber) }
        }
        Instruction::Loop { latch, .. } => Instruction::Loop { latch, carried: Vec::new() },
        Instruction::Unless(condition, to) => Instruction::Unless(operand(&condition), to),
        Instruction::Jump(to) => Instruction::Jump(to),
        Instruction::Return(result) => Instruction::Return(operand(&result)),
    }
}

impl Analysed {
    /// `renumber` gives each of the bytecode's registers a number below `registers`.
    pub fn new(bytecode: &Bytecode, registers: usize, renumber: impl Fn(usize) -> usize) -> Self {
        let mut analysed = Self {
            code: bytecode.code.iter().map(|instruction| renumbered(instruction, &renumber)).collect(),
            registers,
            handlers: bytecode.handlers.clone(),
            live: vec![FixedBitSet::with_capacity(registers); bytecode.code.len()],
            indexing: FixedBitSet::new(),
        };
        while analysed.spread_liveness() {}
        (0..analysed.code.len()).for_each(|at| analysed.find_carried(at));
        analysed.find_indexing();
        analysed
    }

    /// The result is only a hint, so one backward pass that ignores jumps is enough.
    fn find_indexing(&mut self) {
        let mut wanted = FixedBitSet::with_capacity(self.registers);
        for (at, instruction) in self.code.iter().enumerate().rev() {
            if let Some(result) = instruction.result().filter(|&result| wanted.contains(result)) {
                wanted.remove(result);
                self.indexing.grow_and_insert(at);
            }
            let Instruction::Apply { operation, operands, .. } = instruction else { continue };
            let sources = match operation {
                Operation::Item | Operation::SetItem => &operands[1..2],
                Operation::Binary(_) if self.indexing.contains(at) => operands,
                _ => &[],
            };
            wanted.extend(sources.iter().filter_map(Operand::register));
        }
    }

    /// One backward pass of liveness analysis. Says whether it changed anything.
    fn spread_liveness(&mut self) -> bool {
        let (mut has_changed, mut live) = (false, FixedBitSet::with_capacity(self.registers));
        for (at, instruction) in self.code.iter().enumerate().rev() {
            live.clear();
            if let Instruction::Jump(to) | Instruction::Unless(_, to) = *instruction {
                live.union_with(&self.live[to]);
            }
            if !matches!(instruction, Instruction::Jump(_) | Instruction::Return(_)) {
                live.union_with(&self.live[at + 1]);
            }
            instruction.result().into_iter().for_each(|register| live.remove(register));
            self.handlers[at].into_iter().for_each(|handler| live.union_with(&self.live[handler]));
            live.extend(instruction.operands().iter().filter_map(Operand::register));
            has_changed |= live != self.live[at];
            std::mem::swap(&mut self.live[at], &mut live);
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
