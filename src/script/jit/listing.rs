//! A function as a flat list of instructions, so that one number says how far a call has got.

use fixedbitset::FixedBitSet;

use crate::script::program::{Expr, Function, Operation};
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

pub struct Listing {
    pub code: Vec<Instruction>,
    pub registers: usize,
    /// For each instruction, the `catch` that its failure goes to.
    pub handlers: Vec<Option<usize>>,
    /// For each instruction, the registers whose content may still be read.
    live: Vec<FixedBitSet>,
    /// The instructions whose results go to make an index, and so are best worked out as integers.
    pub indexing: FixedBitSet,
}

impl Listing {
    pub fn of(function: &Function) -> Self {
        let top = function.locals.len();
        let mut writer = Writer { top, registers: top, ..Writer::default() };
        let result = writer.operand(&function.body);
        writer.push(Instruction::Return(result));
        let Writer { mut code, handlers, labels, registers, .. } = writer;
        for instruction in &mut code {
            if let Instruction::Unless(_, to) | Instruction::Jump(to) | Instruction::Loop { latch: to, .. } =
                instruction
            {
                *to = labels[*to];
            }
        }
        let handlers = handlers.into_iter().map(|handler| handler.map(|label| labels[label])).collect();
        let mut listing = Self {
            live: vec![FixedBitSet::with_capacity(registers); code.len()],
            code,
            registers,
            handlers,
            indexing: FixedBitSet::new(),
        };
        while listing.spread_liveness() {}
        (0..listing.code.len()).for_each(|at| listing.find_carried(at));
        listing.find_indexing(function);
        listing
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

/// Until the end, jumps name labels and not places.
#[derive(Default)]
struct Writer {
    code: Vec<Instruction>,
    handlers: Vec<Option<usize>>,
    handler: Option<usize>,
    labels: Vec<usize>,
    /// The first free register, and the most there have been.
    top: usize,
    registers: usize,
    /// For each open loop: its latch, its end, and where its value goes.
    loops: Vec<(usize, usize, Option<usize>)>,
}

impl Writer {
    fn push(&mut self, instruction: Instruction) {
        self.code.push(instruction);
        self.handlers.push(self.handler);
    }

    fn new_labels<const N: usize>(&mut self) -> [usize; N] {
        let first = self.labels.len();
        self.labels.resize(first + N, 0);
        std::array::from_fn(|index| first + index)
    }

    fn bind(&mut self, label: usize) {
        self.labels[label] = self.code.len();
    }

    fn operand(&mut self, expr: &Expr) -> Operand {
        match expr {
            Expr::Constant(value) => Operand::Constant(*value),
            Expr::Local(local) => Operand::Register(local.0),
            _ => self.temporary(expr),
        }
    }

    fn temporary(&mut self, expr: &Expr) -> Operand {
        let register = self.top;
        // Only the last thing that an expression does sets its result, so its own operands may share the register.
        self.write(expr, Some(register));
        self.top = register + 1;
        self.registers = self.registers.max(self.top);
        Operand::Register(register)
    }

    fn operands(&mut self, all: &[Expr]) -> Vec<Operand> {
        let is_set_later = |index: usize| {
            let sets =
                |expr: &Expr| matches!((expr, &all[index]), (Expr::SetLocal(set, _), Expr::Local(own)) if set == own);
            matches!(all[index], Expr::Local(_)) && all[index + 1..].iter().any(|later| later.any(&sets))
        };
        let each = all.iter().enumerate();
        each.map(|(index, expr)| if is_set_later(index) { self.temporary(expr) } else { self.operand(expr) }).collect()
    }

    /// Evaluates an expression into a register, or with none for its effects.
    fn write(&mut self, expr: &Expr, result: Option<usize>) {
        let top = self.top;
        match expr {
            Expr::Constant(_) | Expr::Local(_) => {
                let operand = self.operand(expr);
                result.into_iter().for_each(|register| self.push(Instruction::Move(register, operand)));
            }
            Expr::SetLocal(local, value) => {
                self.write(value, Some(local.0));
                self.write(&Expr::UNIT, result);
            }
            Expr::Apply(step, operands) => {
                let operands = self.operands(operands);
                self.push(Instruction::Apply { step: *step, operands, result });
            }
            Expr::Block(items) => {
                let (last, rest) = items.split_last().unwrap_or((&Expr::UNIT, &[]));
                rest.iter().for_each(|item| self.write(item, None));
                self.write(last, result);
            }
            Expr::If(parts) => self.fork(parts, |writer, branch| writer.write(branch, result)),
            Expr::Loop(body) => {
                let [head, latch, end] = self.new_labels();
                self.bind(head);
                self.push(Instruction::Loop { latch, carried: Vec::new() });
                self.loops.push((latch, end, result));
                self.write(body, None);
                self.loops.pop();
                self.bind(latch);
                self.push(Instruction::Jump(head));
                self.bind(end);
            }
            Expr::Break(_) | Expr::Continue | Expr::Return(_) => self.leave(expr),
            Expr::Try(parts) => {
                let [caught, end] = self.new_labels();
                let outer = self.handler.replace(caught);
                self.write(&parts[0], None);
                self.handler = outer;
                self.push(Instruction::Jump(end));
                self.bind(caught);
                self.write(&parts[1], None);
                self.bind(end);
                self.write(&Expr::UNIT, result);
            }
        }
        self.top = top;
    }

    fn leave(&mut self, expr: &Expr) {
        let value = expr.children().first().unwrap_or(&Expr::UNIT);
        let instruction = match (expr, self.loops.last().copied()) {
            (Expr::Break(_), Some((_, end, result))) => {
                self.write(value, result);
                Instruction::Jump(end)
            }
            (Expr::Continue, Some((latch, ..))) => Instruction::Jump(latch),
            _ => Instruction::Return(self.operand(value)),
        };
        self.push(instruction);
    }

    fn fork(&mut self, [condition, then, otherwise]: &[Expr; 3], mut branch: impl FnMut(&mut Self, &Expr)) {
        let [other, end] = self.new_labels();
        self.test(condition, other);
        branch(self, then);
        self.push(Instruction::Jump(end));
        self.bind(other);
        branch(self, otherwise);
        self.bind(end);
    }

    /// Goes on if a condition holds, and to `otherwise` if not.
    fn test(&mut self, condition: &Expr, otherwise: usize) {
        let top = self.top;
        match condition {
            Expr::Constant(Value::TRUE) => {}
            Expr::Constant(_) => self.push(Instruction::Jump(otherwise)),
            Expr::If(parts) => self.fork(parts, |writer, branch| writer.test(branch, otherwise)),
            _ => {
                let operand = self.operand(condition);
                self.push(Instruction::Unless(operand, otherwise));
            }
        }
        self.top = top;
    }
}
