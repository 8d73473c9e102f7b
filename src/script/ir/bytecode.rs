//! A function as a flat list of instructions, so that one number says how far a call has got.

use super::lower::lower;
use crate::script::ir::program::{Function, Operation, Program};
use crate::value::{FunctionId, TraceEntry, Value};

#[derive(Clone, Copy)]
pub enum Operand {
    /// The function's locals come first, then temporaries.
    Register(usize),
    Constant(Value),
}

impl Operand {
    #[cfg(feature = "jit")]
    pub fn register(&self) -> Option<usize> {
        if let Self::Register(register) = *self { Some(register) } else { None }
    }
}

pub enum Instruction {
    Move(usize, Operand),
    /// The operation is that of the function's step, or one of the several that the step is written out as.
    Apply {
        step: u32,
        operation: Operation,
        operands: Vec<Operand>,
        result: Option<usize>,
    },
    /// The head of a loop. The only jump back to it is at `latch`, and `carried` may differ from pass to pass.
    /// Only the compiler's copy has `carried` filled in.
    Loop {
        latch: usize,
        #[cfg_attr(not(feature = "jit"), expect(dead_code))]
        carried: Vec<Operand>,
    },
    /// Jumps if a boolean is false.
    Unless(Operand, usize),
    Jump(usize),
    Return(Operand),
}

impl Instruction {
    /// Its line in a call stack, if it is a step of `function`.
    pub fn trace_entry(&self, function: FunctionId) -> Option<TraceEntry> {
        if let Self::Apply { step, .. } = *self { Some(TraceEntry { function, step }) } else { None }
    }

    pub fn operation(&self) -> Option<&Operation> {
        if let Self::Apply { operation, .. } = self { Some(operation) } else { None }
    }

    #[cfg(feature = "jit")]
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
}

impl Bytecode {
    pub fn of(program: &Program, function: &Function) -> Self {
        let (code, handlers, registers) = lower(program, function);
        Self { code, registers, handlers }
    }
}
