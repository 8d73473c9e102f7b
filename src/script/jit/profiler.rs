//! Watches the interpreter: records what each instruction meets, and runs a loop's machine code once there is some.

use super::routine::Routine;
use super::{Jit, enter};
use crate::api::Context;
use crate::script::ir::bytecode::Instruction;
use crate::script::ir::program::{Function, Operation};
use crate::script::vm::interpreter::{Code, Observer, Registers, read_operands};
use crate::script::vm::machine::{Machine, Operands};
use crate::value::{Outcome, Value};

/// A function, with what each tier keeps about it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub machine: &'a Machine,
    pub jit: &'a Jit,
    pub function: &'a Function,
    pub code: &'a Code,
    pub routine: &'a Routine,
}

impl Subject<'_> {
    /// Interprets a call from the instruction `at`, given its first registers.
    #[inline(never)]
    pub fn interpret(&self, cx: &mut Context, at: usize, is_resuming: bool, fill: impl FnOnce(Registers)) -> Outcome {
        let profiler = Profiler { subject: self, is_resuming };
        self.machine.interpret(cx, (self.function, self.code), at, profiler, fill)
    }
}

struct Profiler<'a> {
    subject: &'a Subject<'a>,
    /// Whether machine code has just refused the next instruction, and so must not be entered there.
    is_resuming: bool,
}

impl Observer for Profiler<'_> {
    #[inline(always)]
    fn before(&mut self, cx: &mut Context, at: usize, registers: Registers) -> Outcome<Option<usize>> {
        let may_enter = !std::mem::take(&mut self.is_resuming);
        if self.subject.routine.is_profiled(at) { self.record(cx, at, registers, may_enter) } else { Ok(None) }
    }

    #[inline(always)]
    fn after(&mut self, at: usize, result: impl FnOnce() -> Value) {
        if self.subject.routine.is_profiled(at) {
            self.record_result(at, result());
        }
    }
}

impl Profiler<'_> {
    #[inline(never)]
    fn record(&mut self, cx: &mut Context, at: usize, registers: Registers, may_enter: bool) -> Outcome<Option<usize>> {
        let Subject { code, routine, .. } = *self.subject;
        match &code.bytecode.code[at] {
            Instruction::Apply { operation, operands, .. } => {
                let (operands, mut profile) = (read_operands(registers, operands), routine.profiles[at].borrow_mut());
                profile.see_operands(&operands);
                profile.see_heap(cx, operation, &operands);
            }
            Instruction::Loop { .. } => {
                let carried = routine.bytecode.code[at].operands().iter().filter_map(|operand| operand.register());
                let carried: Operands = carried.map(|register| registers[routine.homes[register]].get()).collect();
                routine.profiles[at].borrow_mut().see_operands(&carried);
                if may_enter {
                    return self.run_loop(cx, at, registers);
                }
            }
            _ => {}
        }
        Ok(None)
    }

    #[inline(never)]
    fn record_result(&self, at: usize, result: Value) {
        let Subject { code, routine, .. } = *self.subject;
        let Some(operation) = code.bytecode.code[at].operation() else { return };
        match operation {
            // Its profile holds the item that it replaced.
            Operation::SetItem => {}
            // Its fast path writes no result.
            Operation::Poll => routine.profiles[at].borrow_mut().see_result(Value::UNIT),
            _ => routine.profiles[at].borrow_mut().see_result(result),
        }
    }

    /// On-stack replacement: if the loop has machine code, runs that on a copy of the registers.
    fn run_loop(&mut self, cx: &mut Context, head: usize, registers: Registers) -> Outcome<Option<usize>> {
        let Subject { machine, jit, routine, .. } = *self.subject;
        let Some(code) = routine.loops.get(&head).and_then(|unit| jit.code(machine, cx, routine, unit, Some(head)))
        else {
            return Ok(None);
        };
        let (top, frame) = (jit.stack.top.get(), jit.stack.next_frame());
        let homes = || routine.homes.iter().map(|&home| &registers[home]).enumerate();
        // The values are moved, so that the collector does not keep what the loop lets go of.
        homes().for_each(|(slot, home)| frame.set(slot, home.take()));
        let outcome = enter(machine, cx, code, frame);
        homes().for_each(|(slot, home)| home.set(frame.get(slot)));
        jit.stack.top.set(top);
        self.is_resuming = true;
        Ok(Some(outcome?.as_count().unwrap_or(head)))
    }
}
