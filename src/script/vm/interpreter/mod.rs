//! The interpreter: runs the bytecode of a function of any size, with or without a compiler above it.
//!
//! `code` picks a specialised [`Op`] for each instruction. `fast` has the usual case of each, such as adding two
//! numbers, and `calls` finds what a call goes to. Every other case is left to [`Machine::perform`], which defines the
//! steps and makes the errors. Registers live on the interpreter's own `stack`.

mod calls;
mod code;
mod fast;
mod stack;

use std::cell::{Cell, OnceCell};

use self::calls::Target;
pub use self::code::Code;
use self::code::Op;
pub use self::stack::Registers;
use self::stack::{Stack, Top};
use super::machine::{MAX_DEPTH, Machine, Operands, run_builtin_at};
use crate::api::Context;
use crate::script::ir::bytecode::{Instruction, Operand};
use crate::script::ir::program::{Expr, Function, Local};
use crate::value::{Fault, Outcome, TraceEntry, Value, guarded};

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

/// An open call.
#[derive(Clone, Copy)]
struct Frame<'a> {
    function: &'a Function,
    code: &'a Code,
    registers: Registers<'a>,
}

/// A call that waits at an instruction for its callee.
struct Suspended<'a> {
    frame: Frame<'a>,
    at: usize,
    top: Top,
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
    pub fn accept(&self, function: &Function) -> Option<&Code> {
        let preparation = &self.functions[function.id.0 as usize];
        preparation.code.get().or_else(|| self.is_busy(function, preparation).then(|| self.code(function)))
    }

    /// A function is busy if it is long or has a loop, or once it is called again.
    #[cold]
    fn is_busy(&self, function: &Function, preparation: &Preparation) -> bool {
        preparation.was_called.replace(true)
            || self.takes_all
            || function.steps.len() + function.locals.len() > LONGEST_FOR_ENGINE
            || function.body.any(&|expr| matches!(expr, Expr::Loop(_)))
    }

    pub fn code(&self, function: &Function) -> &Code {
        self.functions[function.id.0 as usize].code.get_or_init(|| Code::new(function))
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
    operands.iter().map(read).collect()
}

impl Machine {
    /// Runs a call from the instruction `at` to its end, once `fill` has set its registers.
    #[inline]
    pub fn interpret(
        &self,
        cx: &mut Context,
        (function, code): (&Function, &Code),
        at: usize,
        observer: impl Observer,
        fill: impl FnOnce(Registers),
    ) -> Outcome {
        let Interpreter { stack, nesting, .. } = &self.interpreter;
        let (top, depth) = (stack.top(), self.depth.get());
        let registers = stack.push(code.frame_size()).ok_or_else(out_of_registers)?;
        code.initialise(registers);
        fill(registers);
        nesting.update(|open| open + 1);
        let outcome = guarded(|| self.dispatch(cx, Frame { function, code, registers }, at, observer));
        nesting.update(|open| open - 1);
        self.depth.set(depth);
        stack.pop_to(top);
        outcome
    }

    #[inline(never)]
    fn dispatch<'a, O: Observer>(
        &'a self,
        cx: &mut Context,
        mut frame: Frame<'a>,
        mut at: usize,
        mut observer: O,
    ) -> Outcome {
        let mut callers = Vec::<Suspended>::new();
        let mut buffer = [Value::UNIT; code::MAX_ARGUMENTS];
        'calls: loop {
            let (Frame { function, code, registers }, ops) = (frame, &*frame.code.ops);
            let fault = loop {
                if let Some(next) = observer.before(cx, at, registers)? {
                    at = next;
                    continue;
                }
                let op = &ops[at];
                if let Some(next) = fast::run::<O>(op, at, cx, registers) {
                    observer.after(at, || registers[code.result(at)].get());
                    at = next;
                    continue;
                }
                let outcome = match op {
                    &Op::Return(result) => {
                        let value = registers[result as usize].get();
                        let Some(caller) = callers.pop() else { return Ok(value) };
                        (frame, at) = self.return_to(caller);
                        frame.registers[frame.code.result(at)].set(value);
                        at += 1;
                        continue 'calls;
                    }
                    Op::Call(site) => match site.target::<O>(self, &cx.heap, registers) {
                        // The slow path sees to a request to stop.
                        Some(Target::Builtin(entry)) if !fast::needs_attention(cx) => {
                            let step = TraceEntry { function: function.id, step: site.step };
                            run_builtin_at(cx, step, entry, site.gather(registers, &mut buffer))
                        }
                        Some(Target::Script(call)) => {
                            let top = self.interpreter.stack.top();
                            if let Some(callee) = self.open_frame(&call, registers) {
                                callers.push(Suspended { frame, at, top });
                                (frame, at) = (callee, 0);
                                continue 'calls;
                            }
                            self.slow_path(cx, frame, at)
                        }
                        _ => self.slow_path(cx, frame, at),
                    },
                    _ => self.slow_path(cx, frame, at),
                };
                let value = match outcome {
                    Ok(value) => value,
                    Err(fault) => break fault,
                };
                registers[code.result(at)].set(value);
                observer.after(at, || value);
                at += 1;
            };
            (frame, at) = self.unwind(fault, frame, at, &mut callers)?;
        }
    }

    /// Performs the instruction `at` by its definition.
    #[inline(never)]
    fn slow_path(&self, cx: &mut Context, frame: Frame, at: usize) -> Outcome {
        let Frame { function, code, registers } = frame;
        let Instruction::Apply { step, ref operands, .. } = code.bytecode.code[at] else {
            unreachable!("only steps have a slow path")
        };
        let operands = read_operands(registers, operands);
        self.perform(cx, TraceEntry { function: function.id, step }, function.operation(step), &operands)
    }

    /// Opens a call without using the native stack. A first call, or one that must fail, is left to the slow path.
    #[inline(always)]
    fn open_frame(&self, call: &calls::ScriptCall, caller: Registers) -> Option<Frame<'_>> {
        let (function, index) = (self.program.function(call.function)?, call.function.0 as usize);
        let code = self.interpreter.functions[index].code.get()?;
        if !self.ran[index].get() || self.depth.get() >= MAX_DEPTH || call.arguments.len() != function.parameters {
            return None;
        }
        let registers = self.interpreter.stack.push(code.frame_size())?;
        code.initialise(registers);
        registers[Local::CALLEE.0].set(call.callee);
        registers[Local::THIS.0].set(call.this);
        for (parameter, &argument) in registers[Local::FIRST_PARAMETER..].iter().zip(call.arguments) {
            parameter.set(caller[argument as usize].get());
        }
        self.depth.update(|depth| depth + 1);
        Some(Frame { function, code, registers })
    }

    #[inline(always)]
    fn return_to<'a>(&self, caller: Suspended<'a>) -> (Frame<'a>, usize) {
        self.interpreter.stack.pop_to(caller.top);
        self.depth.update(|depth| depth - 1);
        (caller.frame, caller.at)
    }

    /// Finds the `catch` for a fault, and adds each call that it leaves to the trace.
    #[cold]
    fn unwind<'a>(
        &self,
        mut fault: Box<Fault>,
        mut frame: Frame<'a>,
        mut at: usize,
        callers: &mut Vec<Suspended<'a>>,
    ) -> Outcome<(Frame<'a>, usize)> {
        loop {
            if let Some(handler) = frame.code.bytecode.handlers[at] {
                self.pending.set(Some(fault));
                return Ok((frame, handler));
            }
            let Some(caller) = callers.pop() else { return Err(fault) };
            (frame, at) = self.return_to(caller);
            fault.trace.extend(frame.code.bytecode.code[at].trace_entry(frame.function.id));
        }
    }
}

#[cold]
fn out_of_registers() -> Box<Fault> {
    Fault::limit("The calls that are open hold too many values at once.")
        .hint("Move long lists out of a function that calls itself, to the top of the file.")
}
