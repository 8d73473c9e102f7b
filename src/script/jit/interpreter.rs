//! Runs a bytecode one instruction at a time: before there is code for it, and after code has given up.

use super::routine::Routine;
use super::stack::Frame;
use super::{Jit, enter};
use crate::api::Context;
use crate::script::ir::bytecode::{Instruction, Operand};
use crate::script::ir::program::{Function, Local, Operation};
use crate::script::vm::machine::{Machine, Operands};
use crate::value::{Outcome, TraceEntry, Value};

#[derive(Clone, Copy)]
pub struct Interpreter<'a> {
    pub machine: &'a Machine,
    pub jit: &'a Jit,
    pub function: &'a Function,
    pub routine: &'a Routine,
    pub frame: Frame<'a>,
}

impl Interpreter<'_> {
    fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.frame.get(register),
            Operand::Constant(value) => value,
        }
    }

    fn read_all(&self, operands: &[Operand]) -> Operands {
        operands.iter().map(|&operand| self.read(operand)).collect()
    }

    #[inline(never)]
    pub fn start(&self, cx: &mut Context) -> Outcome {
        self.frame.clear(Local::FIRST_PARAMETER + self.function.parameters..self.routine.bytecode.registers);
        self.walk(cx, 0, false)
    }

    /// Runs from an instruction to the end of the call. With `is_resuming`, compiled code has just refused that one.
    pub fn walk(&self, cx: &mut Context, mut at: usize, mut is_resuming: bool) -> Outcome {
        loop {
            let instruction = &self.routine.bytecode.code[at];
            let may_enter = !std::mem::take(&mut is_resuming);
            at = match *instruction {
                Instruction::Move(register, operand) => {
                    self.frame.set(register, self.read(operand));
                    at + 1
                }
                Instruction::Apply { step, ref operands, .. } => {
                    let outcome = self.apply(cx, at, step, &self.read_all(operands));
                    self.settle(at, outcome)?
                }
                Instruction::Loop { ref carried, .. } => {
                    self.routine.profiles[at].borrow_mut().see_operands(&self.read_all(carried));
                    match may_enter
                        .then(|| self.jit.code(self.machine, cx, self.routine, &self.routine.loops[&at], Some(at)))
                        .flatten()
                    {
                        Some(code) => {
                            is_resuming = true;
                            enter(self.machine, cx, code, self.frame)?.as_count().unwrap_or(at)
                        }
                        None => at + 1,
                    }
                }
                Instruction::Unless(condition, _) if self.read(condition) == Value::TRUE => at + 1,
                Instruction::Unless(_, to) | Instruction::Jump(to) => to,
                Instruction::Return(result) => return Ok(self.read(result)),
            };
        }
    }

    fn apply(&self, cx: &mut Context, at: usize, step: u32, operands: &[Value]) -> Outcome {
        let (operation, profile) = (self.function.operation(step), &self.routine.profiles[at]);
        profile.borrow_mut().see_operands(operands);
        profile.borrow_mut().see_heap(&cx.heap, operation, operands);
        self.jit.stack.top.set(self.frame.after(self.routine.bytecode.registers));
        let result = self.machine.perform(cx, TraceEntry { function: self.function.id, step }, operation, operands)?;
        if !matches!(operation, Operation::SetItem) {
            profile.borrow_mut().see_result(result);
        }
        Ok(result)
    }

    /// Takes the outcome of an instruction, and gives the next one: that of a `catch`, after a failure.
    pub fn settle(&self, at: usize, outcome: Outcome) -> Outcome<usize> {
        let bytecode = &self.routine.bytecode;
        match (outcome, bytecode.handlers[at]) {
            (Ok(value), _) => {
                bytecode.code[at].result().into_iter().for_each(|register| self.frame.set(register, value));
                Ok(at + 1)
            }
            (Err(fault), Some(handler)) => {
                self.machine.pending.set(Some(fault));
                Ok(handler)
            }
            (Err(fault), None) => Err(fault),
        }
    }

    /// Adds an instruction to the trace of a failure in the function that it called.
    pub fn trace(&self, at: usize, outcome: Outcome) -> Outcome {
        outcome.map_err(|mut fault| {
            if let Instruction::Apply { step, .. } = self.routine.bytecode.code[at] {
                fault.trace.push(TraceEntry { function: self.function.id, step });
            }
            fault
        })
    }
}
