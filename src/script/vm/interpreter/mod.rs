//! The interpreter: runs the bytecode of a function of any size, with or without a compiler above it.
//!
//! `code` picks a specialised op for each instruction, and `dispatch` runs them. `fast` has the usual case of each,
//! such as adding two numbers, `loops` fuses the start of a `for`, and `calls` finds what a call goes to. Every other
//! case is left to `Machine::perform`, which defines the steps and makes the errors. Registers live on a `stack`.

mod calls;
mod code;
mod dispatch;
mod fast;
mod loops;
mod stack;

use std::cell::{Cell, OnceCell};

pub use self::code::Code;
pub use self::stack::Registers;
use self::stack::Stack;
use super::machine::Operands;
use crate::api::Context;
use crate::script::ir::bytecode::Operand;
use crate::script::ir::program::{Expr, Function, Local, Program};
use crate::value::{Outcome, Value};

/// Rhai's parser takes time that grows with the square of a function's locals, so it gets no longer function.
const LONGEST_FOR_ENGINE: usize = 1000;

/// Watches one call as it is interpreted, and may run parts of it by other means. The compiler's profiler is one.
pub trait Observer {
    /// With an observer, no step is skipped and calls go through the machine, which may have compiled the callee.
    const IS_PRESENT: bool = true;

    /// Comes before the instruction `at`. If it runs some of the function itself, it gives the place to go on from.
    fn before(&mut self, _cx: &mut Context, _at: usize, _registers: Registers) -> Outcome<Option<usize>> {
        Ok(None)
    }

    /// Comes after the instruction `at`, unless it failed.
    fn after(&mut self, _at: usize, _result: impl FnOnce() -> Value) {}
}

pub struct Unobserved;

impl Observer for Unobserved {
    const IS_PRESENT: bool = false;
}

#[derive(Default)]
struct Preparation {
    was_called: Cell<bool>,
    code: OnceCell<Code>,
}

/// What the interpreter keeps for one machine.
pub struct Interpreter {
    functions: Box<[Preparation]>,
    /// Whether it leaves no first call to Rhai's engine.
    takes_all: bool,
    stack: Stack,
    /// How many runs of the interpreter are open on the native stack.
    pub nesting: Cell<u32>,
}

impl Interpreter {
    pub fn new(function_count: usize, takes_all: bool) -> Self {
        let functions = (0..function_count).map(|_| Preparation::default()).collect();
        Self { functions, takes_all, stack: Stack::default(), nesting: Cell::new(0) }
    }

    pub fn add_roots(&self, roots: &mut Vec<Value>) {
        roots.extend(self.stack.in_use());
    }

    /// Notes a call, and gives the function's code unless Rhai's engine should run it.
    #[inline]
    pub fn accept(&self, program: &Program, function: &Function) -> Option<&Code> {
        let preparation = &self.functions[function.id.0 as usize];
        preparation.code.get().or_else(|| self.is_busy(function, preparation).then(|| self.code(program, function)))
    }

    /// A function is busy if it is long or has a loop, or once it is called again.
    #[cold]
    fn is_busy(&self, function: &Function, preparation: &Preparation) -> bool {
        preparation.was_called.replace(true)
            || self.takes_all
            || function.steps.len() + function.locals.len() > LONGEST_FOR_ENGINE
            || function.body.any(&|expr| matches!(expr, Expr::Loop(_)))
    }

    pub fn code(&self, program: &Program, function: &Function) -> &Code {
        self.functions[function.id.0 as usize].code.get_or_init(|| Code::new(program, function))
    }
}

/// Puts the callee, `this` and the arguments in a call's first registers. Missing arguments are `()`.
#[inline(always)]
pub fn pass_arguments(registers: Registers, function: &Function, start: [Value; 2], args: &[Value]) {
    registers[Local::CALLEE.0].set(start[0]);
    registers[Local::THIS.0].set(start[1]);
    for (index, register) in registers[Local::FIRST_PARAMETER..][..function.parameters].iter().enumerate() {
        register.set(args.get(index).copied().unwrap_or_default());
    }
}

#[inline(always)]
pub fn read_operands(registers: Registers, operands: &[Operand]) -> Operands {
    let read = |operand: &Operand| match *operand {
        Operand::Register(register) => registers[register].get(),
        Operand::Constant(value) => value,
    };
    let mut inline = [Value::UNIT; 8];
    if operands.len() > inline.len() {
        return operands.iter().map(read).collect();
    }
    operands.iter().enumerate().for_each(|(index, operand)| inline[index] = read(operand));
    Operands::from_buf_and_len(inline, operands.len())
}
