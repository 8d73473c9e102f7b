//! The interpreter's main loop, with calls, returns and `catch`.

use super::calls::{Arguments, ScriptCall, Target};
use super::code::Op;
use super::stack::Top;
use super::{Code, Interpreter, Observer, Registers, fast, read_operands};
use crate::api::Context;
use crate::script::ir::bytecode::Instruction;
use crate::script::ir::program::{Function, Local};
use crate::script::vm::machine::{MAX_DEPTH, Machine};
use crate::value::{Fault, Outcome, TraceEntry, guarded};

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

impl Suspended<'_> {
    fn trace_entry(&self) -> Option<TraceEntry> {
        self.frame.code.bytecode.code[self.at].trace_entry(self.frame.function.id)
    }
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
        let (frame, mut callers) = (Frame { function, code, registers }, Vec::new());
        // One guard serves every built-in. What unwinds is a stop or a panic, which no `catch` takes.
        let outcome =
            guarded(|| Ok(self.dispatch(cx, frame, at, &mut callers, observer))).unwrap_or_else(|mut fault| {
                fault.trace.push(cx.at);
                fault.trace.extend(callers.iter().rev().filter_map(Suspended::trace_entry));
                Err(fault)
            });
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
        callers: &mut Vec<Suspended<'a>>,
        mut observer: O,
    ) -> Outcome {
        let mut arguments = Arguments::default();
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
                    // The slow path sees to a request to stop.
                    Op::Builtin(site) if !fast::needs_attention(cx) => {
                        let step = TraceEntry { function: function.id, step: site.step };
                        arguments.run(cx, step, &site.entry, &site.operands, registers)
                    }
                    Op::Call(site) => match site.target::<O>(self, &cx.heap, registers) {
                        Some(Target::Builtin(entry)) if !fast::needs_attention(cx) => {
                            let step = TraceEntry { function: function.id, step: site.step };
                            arguments.run(cx, step, &entry, &site.operands, registers)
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
            (frame, at) = self.unwind(fault, frame, at, callers)?;
        }
    }

    /// Performs the instruction `at` by its definition.
    #[inline(never)]
    fn slow_path(&self, cx: &mut Context, frame: Frame, at: usize) -> Outcome {
        let Frame { function, code, registers } = frame;
        let Instruction::Apply { step, ref operation, ref operands, .. } = code.bytecode.code[at] else {
            unreachable!("only steps have a slow path")
        };
        let operands = read_operands(registers, operands);
        self.perform(cx, TraceEntry { function: function.id, step }, operation, &operands)
    }

    /// Opens a call without using the native stack. A first call, or one that must fail, is left to the slow path.
    #[inline(always)]
    fn open_frame(&self, call: &ScriptCall, caller: Registers) -> Option<Frame<'_>> {
        let (function, index) = (self.program.function(call.function)?, call.function.0 as usize);
        let code = self.interpreter.functions[index].code.get()?;
        if !self.ran[index].get() || self.depth.get() >= MAX_DEPTH || call.arguments.len() != function.parameters {
            return None;
        }
        let registers = self.interpreter.stack.push(code.frame_size())?;
        code.initialise(registers);
        registers[Local::CALLEE.0].set(call.callee);
        registers[Local::THIS.0].set(call.this);
        for (index, &argument) in call.arguments.iter().enumerate() {
            registers[Local::FIRST_PARAMETER + index].set(caller[argument as usize].get());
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
            fault.trace.extend(caller.trace_entry());
            (frame, at) = self.return_to(caller);
        }
    }
}

#[cold]
fn out_of_registers() -> Box<Fault> {
    Fault::limit("The calls that are open hold too many values at once.")
        .hint("Move long lists out of a function that calls itself, to the top of the file.")
}
