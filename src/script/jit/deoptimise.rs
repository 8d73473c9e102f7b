//! Deoptimisation: compiled code hands a call back to the interpreter, with the registers that it would have had.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Jit;
use super::graph::{Allocation, Snapshot, Type};
use super::profile::Speculation;
use super::profiler::Subject;
use super::routine::Routine;
use super::stack::Frame;
use crate::api::Context;
use crate::script::vm::machine::Machine;
use crate::value::{Fault, FunctionId, Outcome, Value};

#[derive(Clone, Copy)]
pub enum Reason {
    /// A guard failed. It was made for this version of the profile of this instruction.
    Lost { speculation: Speculation, function: FunctionId, at: usize, version: u32 },
    /// A calculation gave NaN, so one of its operands may not have been a number.
    NotNumber,
    /// The code ahead had never run.
    Unseen,
    /// The compiled loop is over.
    Finished,
    /// The instruction failed, and the fault is pending.
    Failed,
    /// The same, where the fault's trace does not have the instruction yet.
    CalleeFailed,
}

/// Where an exit finds a value.
#[derive(Clone, Copy)]
pub enum Source {
    Constant(Value),
    /// In a register of the frame, as the code found it.
    Register(usize),
    /// Among those that the code wrote after the registers as it left, still unboxed.
    Saved(usize, Type),
    /// Not made yet. It has this position in [`Snapshot::virtuals`].
    Virtual(usize),
}

/// One way out of one unit's code.
pub struct Exit {
    /// These two outlive the exit, which belongs to the machine's `Jit`.
    pub machine: *const Machine,
    pub jit: *const Jit,
    /// The head of the compiled loop, if it is not a whole function.
    pub head: Option<usize>,
    pub generation: u32,
    pub snapshot: Rc<Snapshot<Source>>,
    pub reason: Reason,
}

/// A call that compiled code had open, with its registers rebuilt on the compiler's stack.
#[derive(Clone, Copy)]
struct Rebuilt<'a> {
    subject: Subject<'a>,
    frame: Frame<'a>,
    at: usize,
}

impl Rebuilt<'_> {
    fn register_count(&self) -> usize {
        self.subject.routine.bytecode.registers
    }

    /// Takes the outcome of its instruction, and gives the next one: that of a `catch`, after a failure.
    fn settle(&self, outcome: Outcome, is_from_callee: bool) -> Outcome<usize> {
        let Subject { machine, routine, .. } = self.subject;
        let instruction = &routine.bytecode.code[self.at];
        let mut fault = match outcome {
            Ok(value) => {
                instruction.result().into_iter().for_each(|register| self.frame.set(register, value));
                return Ok(self.at + 1);
            }
            Err(fault) => fault,
        };
        fault.trace.extend(instruction.trace_entry(routine.id).filter(|_| is_from_callee));
        let Some(handler) = routine.bytecode.handlers[self.at] else { return Err(fault) };
        machine.pending.set(Some(fault));
        Ok(handler)
    }

    /// Interprets the rest of the call. The frames of its callers stay where the collector finds them.
    fn finish(&self, cx: &mut Context, at: usize) -> Outcome {
        self.subject.jit.stack.top.set(self.frame.address());
        self.subject.interpret(cx, at, true, |registers| {
            (0..self.register_count()).for_each(|register| registers[register].set(self.frame.get(register)));
        })
    }
}

impl Exit {
    /// Gives what the code would have: a function's result, or the place to go on from after a loop.
    pub fn take(&self, machine: &Machine, jit: &Jit, cx: &mut Context, frame: Frame) -> Outcome {
        let calls = self.rebuild(machine, jit, cx, frame)?;
        self.learn(jit, calls[0].subject.routine);
        let mut outcome =
            matches!(self.reason, Reason::Failed | Reason::CalleeFailed).then(|| Err(machine.take_pending()));
        let mut is_from_callee = matches!(self.reason, Reason::CalleeFailed);
        // The inlined calls finish one by one, from the innermost.
        for (depth, call) in calls.iter().enumerate().rev() {
            let next = outcome.map_or(Ok(call.at), |outcome| call.settle(outcome, is_from_callee));
            if depth == 0 && self.head.is_some() {
                return next.map(Value::from);
            }
            machine.depth.update(|outer| outer + depth as u32);
            (outcome, is_from_callee) = (Some(next.and_then(|next| call.finish(cx, next))), true);
            machine.depth.update(|inner| inner - depth as u32);
        }
        outcome.unwrap_or(Ok(Value::UNIT))
    }

    fn learn(&self, jit: &Jit, outermost: &Routine) {
        if let Reason::Lost { speculation, function, at, version } = self.reason
            && let Some(routine) = jit.routine(function)
        {
            routine.profiles[at].borrow_mut().lose(speculation, version);
        }
        let unit = jit.unit(outermost, self.head);
        unit.nan_exits.update(|exits| exits.saturating_add(matches!(self.reason, Reason::NotNumber).into()));
        if matches!(self.reason, Reason::Lost { .. } | Reason::NotNumber | Reason::Unseen) {
            unit.note_exit(self.generation, jit.pace);
        }
    }

    /// Gives each inlined call a frame of its own, and fills the registers of all.
    fn rebuild<'a>(
        &self,
        machine: &'a Machine,
        jit: &'a Jit,
        cx: &mut Context,
        frame: Frame<'a>,
    ) -> Outcome<SmallVec<[Rebuilt<'a>; 2]>> {
        let (mut calls, mut next) = (SmallVec::<[_; 2]>::new(), frame.address());
        for call in &self.snapshot.calls {
            let routine = jit.routine(call.function).ok_or_else(|| Fault::new("This function was never prepared."))?;
            let (function, frame) = (machine.function(call.function)?, jit.stack.frame_at(next));
            let subject =
                Subject { machine, jit, function, code: machine.interpreter.code(&machine.program, function), routine };
            calls.push(Rebuilt { subject, frame, at: call.at });
            next = frame.after(routine.bytecode.registers);
        }
        let first_saved = calls[0].register_count();
        let read = |source: Source, made: &[Value]| match source {
            Source::Constant(value) => value,
            Source::Register(register) => frame.get(register),
            Source::Saved(index, ty) => ty.boxed(frame.get(first_saved + index).bits()),
            Source::Virtual(index) => made[index],
        };
        let make = |(form, parts): &(Allocation, Vec<Source>)| {
            form.make(&mut cx.heap, &parts.iter().map(|&part| read(part, &[])).collect::<Vec<_>>())
        };
        let made: Vec<_> = self.snapshot.virtuals.iter().map(make).collect();
        // All are read before any is written, since the new frames lie over the saved values.
        let mut contents = SmallVec::<[_; 16]>::new();
        for (call, rebuilt) in self.snapshot.calls.iter().zip(&calls) {
            contents.extend(
                call.registers.iter().map(|&(register, source)| (rebuilt.frame, register, read(source, &made))),
            );
        }
        calls[1..].iter().for_each(|call| call.frame.clear(0..call.register_count()));
        contents.into_iter().for_each(|(frame, register, value)| frame.set(register, value));
        Ok(calls)
    }
}
