//! A function as the interpreter runs it: one specialised [`Op`] for each instruction of its bytecode.
//!
//! A call's registers are those of the bytecode, then one for unwanted results, then the constants. So every operand
//! of an op is a register. Preparing a function takes time in proportion to its length.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Registers;
use super::calls::{BuiltinSite, CallSite};
use super::loops::{Limit, Pass, fuse};
use crate::script::ir::bytecode::{Bytecode, Instruction, Operand};
use crate::script::ir::program::{Function, Operation, Program};
use crate::value::{FieldCache, Operator, Value};

/// A call with more operands than this takes the slow path.
pub const MAX_ARGUMENTS: usize = 16;

pub type Register = u32;

/// Where a step's result goes, and its first two operands.
#[derive(Clone, Copy)]
pub struct Io {
    pub to: Register,
    pub a: Register,
    pub b: Register,
}

/// Where to go next, by a boolean. A comparison has the branch of the `Unless` that follows it, which saves a dispatch.
#[derive(Clone, Copy)]
pub struct Branch {
    pub then: u32,
    pub otherwise: u32,
}

/// Most of these are the [`Operation`] or [`Instruction`] of the same name.
#[repr(u8)]
pub enum Op {
    /// A step with no fast path.
    Slow,
    Move(Io),
    Jump(u32),
    Unless(Register, Branch),
    /// The head of a loop, followed by a `Poll`.
    Loop,
    For(Limit, Pass),
    Poll,
    Return(Register),
    Add(Io),
    Subtract(Io),
    Multiply(Io),
    Divide(Io),
    Remainder(Io),
    Bitwise(Operator, Io),
    Negate(Io),
    Less(Io, Branch),
    LessOrEqual(Io, Branch),
    Equal(Io, Branch),
    NotEqual(Io, Branch),
    Not(Io, Branch),
    Condition(Io, Branch),
    Bound(Io),
    Global(Io, u32),
    SetGlobal(Io, u32),
    Variable(Io, u32),
    Field(Io, FieldCache),
    SetField(Io, FieldCache),
    Item(Io),
    SetItem(Io, Register),
    Cursor(Io),
    Count(Io),
    Capture(Io, u32),
    Builtin(Box<BuiltinSite>),
    Call(Box<CallSite>),
}

pub struct Code {
    pub bytecode: Bytecode,
    pub(super) ops: Box<[Op]>,
    /// For each instruction, the register that takes its result.
    results: Box<[Register]>,
    locals: usize,
    constants: Box<[Value]>,
}

impl Code {
    pub fn new(program: &Program, function: &Function) -> Self {
        let bytecode = Bytecode::of(program, function);
        let result = |instruction: &Instruction| instruction.result().unwrap_or(bytecode.registers) as Register;
        let results: Box<[_]> = bytecode.code.iter().map(result).collect();
        let mut selector =
            Selector { bytecode: &bytecode, landings: landings(&bytecode), constants: IndexSet::default() };
        let mut ops: Box<[_]> = results.iter().enumerate().map(|(at, &to)| selector.op(at, to)).collect();
        fuse(&mut ops, function.locals.len());
        let constants = selector.constants.into_iter().collect();
        Self { bytecode, ops, results, locals: function.locals.len(), constants }
    }

    #[inline]
    pub(super) fn frame_size(&self) -> usize {
        self.bytecode.registers + 1 + self.constants.len()
    }

    /// Readies the registers of a new call. Temporaries are always written before they are read.
    #[inline(always)]
    pub(super) fn initialise(&self, registers: Registers) {
        registers[..self.locals].iter().for_each(|local| local.set(Value::UNIT));
        let mut next = self.bytecode.registers;
        for &constant in &self.constants {
            next += 1;
            registers[next].set(constant);
        }
    }

    #[inline]
    pub(super) fn result(&self, at: usize) -> usize {
        self.results[at] as usize
    }
}

/// Jump threading: for each instruction, the first from there on that is not a jump.
fn landings(bytecode: &Bytecode) -> Vec<u32> {
    let mut landings: Vec<_> = (0..bytecode.code.len() as u32).collect();
    for (at, instruction) in bytecode.code.iter().enumerate().rev() {
        // A jump backwards goes to the head of a loop, which is no jump.
        if let Instruction::Jump(to) = *instruction {
            landings[at] = landings[to];
        }
    }
    landings
}

/// Picks the op for each instruction.
struct Selector<'a> {
    bytecode: &'a Bytecode,
    landings: Vec<u32>,
    constants: IndexSet<Value, FxBuildHasher>,
}

impl Selector<'_> {
    fn register(&mut self, operand: Operand) -> Register {
        match operand {
            Operand::Register(register) => register as Register,
            Operand::Constant(value) => (self.bytecode.registers + 1 + self.constants.insert_full(value).0) as Register,
        }
    }

    fn io(&mut self, to: Register, operands: &[Operand]) -> Io {
        let [a, b] = [0, 1].map(|index| operands.get(index).map_or(to, |&operand| self.register(operand)));
        Io { to, a, b }
    }

    /// Where the instruction `at` leads, if `condition` holds a boolean.
    fn branch(&self, at: usize, condition: Register) -> Branch {
        match self.bytecode.code[at] {
            Instruction::Unless(Operand::Register(tested), to) if tested == condition as usize => {
                Branch { then: self.landings[at + 1], otherwise: self.landings[to] }
            }
            _ => Branch { then: at as u32, otherwise: at as u32 },
        }
    }

    fn is_poll(&self, at: usize) -> bool {
        matches!(self.bytecode.code[at], Instruction::Apply { operation: Operation::Poll, result: None, .. })
    }

    fn op(&mut self, at: usize, to: Register) -> Op {
        match self.bytecode.code[at] {
            Instruction::Move(_, from) => Op::Move(self.io(to, &[from])),
            Instruction::Jump(_) => Op::Jump(self.landings[at]),
            Instruction::Unless(condition, otherwise) => {
                let branch = Branch { then: self.landings[at + 1], otherwise: self.landings[otherwise] };
                Op::Unless(self.register(condition), branch)
            }
            Instruction::Loop { .. } if self.is_poll(at + 1) => Op::Loop,
            Instruction::Loop { .. } => Op::Jump(at as u32 + 1),
            Instruction::Return(result) => Op::Return(self.register(result)),
            Instruction::Apply { .. } if self.is_poll(at) => Op::Poll,
            Instruction::Apply { step, ref operation, ref operands, .. } => {
                self.step(step, operation, to, operands, self.branch(at + 1, to))
            }
        }
    }

    fn step(&mut self, step: u32, operation: &Operation, to: Register, operands: &[Operand], branch: Branch) -> Op {
        let zero = Operand::Constant(0.0.into());
        let mut io = || self.io(to, operands);
        match *operation {
            Operation::Binary(operator) => binary(operator, io(), branch),
            Operation::Negate => Op::Negate(io()),
            Operation::Not => Op::Not(io(), branch),
            Operation::Condition | Operation::Verdict => Op::Condition(io(), branch),
            Operation::Bound => Op::Bound(io()),
            Operation::Global(global) => Op::Global(io(), global.0 as u32),
            Operation::SetGlobal(global) => Op::SetGlobal(io(), global.0 as u32),
            Operation::Variable(index) => Op::Variable(io(), index as u32),
            Operation::Field(name) | Operation::FieldIfAny(name) => Op::Field(io(), FieldCache::new(name)),
            Operation::SetField(name) => Op::SetField(io(), FieldCache::new(name)),
            Operation::Item | Operation::ItemIfAny => Op::Item(io()),
            Operation::SetItem => Op::SetItem(io(), self.register(operands[2])),
            Operation::Cursor => Op::Cursor(io()),
            Operation::Count => Op::Count(io()),
            Operation::Capture(index) => Op::Capture(io(), index as u32),
            // A cell is an array of one item.
            Operation::Cell => Op::Item(self.io(to, &[operands[0], zero])),
            Operation::SetCell => Op::SetItem(self.io(to, &[operands[0], zero]), self.register(operands[1])),
            // Like the bound of a range, a number passes through and all else takes the slow path.
            Operation::Builtin(entry) if entry.builtin.name == "Number" && operands.len() == 1 => Op::Bound(io()),
            Operation::Builtin(entry) if operands.len() <= MAX_ARGUMENTS => {
                let operands = operands.iter().map(|&operand| self.register(operand)).collect();
                Op::Builtin(Box::new(BuiltinSite { step, operands, entry }))
            }
            _ => CallSite::new(step, operation, operands, |operand| self.register(operand)).map_or(Op::Slow, Op::Call),
        }
    }
}

fn binary(operator: Operator, io: Io, branch: Branch) -> Op {
    use Operator::*;
    let swapped = Io { a: io.b, b: io.a, ..io };
    match operator {
        Add | Append => Op::Add(io),
        Subtract => Op::Subtract(io),
        Multiply => Op::Multiply(io),
        Divide => Op::Divide(io),
        Remainder => Op::Remainder(io),
        BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight => Op::Bitwise(operator, io),
        Less => Op::Less(io, branch),
        LessOrEqual => Op::LessOrEqual(io, branch),
        Greater => Op::Less(swapped, branch),
        GreaterOrEqual => Op::LessOrEqual(swapped, branch),
        Equal => Op::Equal(io, branch),
        NotEqual => Op::NotEqual(io, branch),
        _ => Op::Slow,
    }
}
