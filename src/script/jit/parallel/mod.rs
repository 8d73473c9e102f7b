//! Runs the passes of a counted loop on every core, by speculating that they are independent.
//!
//! A loop that only calculates, loads and stores gets a second copy of its code, the *worker*, which runs a chunk of
//! passes and changes nothing: it writes its stores to a [`log`]. Threads take chunks in turn, and apply their logs in
//! the order of the passes. So of two stores to one place the later wins, as it would on one core.
//!
//! What can go wrong is a load that should have seen an earlier store. So loads from memory that the loop may write
//! are logged too, and checked when the log is applied. A chunk that fails the check is dropped with all that follow.
//!
//! A worker never deoptimises. At a failed guard, a `break` or the end of the loop, it reports the passes that it has
//! completed. The ordinary loop then goes on from the first pass that is not done, so it alone handles exits and errors.

pub mod log;
mod plan;
mod team;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

pub use self::plan::{Check, ParallelPlan, find};
pub use self::team::slots;
use self::team::{Counter, Report, Task};
use super::assembly::Assembly;
use super::graph::{Graph, Type};
use super::{Jit, MachineCode};
use crate::api::Context;
use crate::script::vm::machine::Machine;
use crate::value::{FunctionId, Value, guarded};

/// A loop that takes less is over before another thread has woken.
const SHORTEST: Duration = Duration::from_micros(120);
/// About how many nodes run in that time.
const LEAST_WEIGHT: f64 = 400_000.0;
/// After each setback in a row, twice as many runs are left to the ordinary loop, up to this power of two.
const MOST_SETBACKS: u32 = 9;

/// One loop in compiled code that may run on several threads.
pub struct ParallelLoop {
    /// These two outlive it, since it belongs to the machine's `Jit`.
    machine: *const Machine,
    jit: *const Jit,
    /// The function, and the head of its compiled loop if that is not the whole of it.
    unit: (FunctionId, Option<usize>),
    pub graph: Rc<Graph>,
    pub plan: ParallelPlan,
    /// Compiled code calls [`enter`] only if the counter is at least this far from its bound.
    pub least_span: Cell<f64>,
    /// It is compiled when it is first wanted.
    worker: Cell<Option<MachineCode>>,
    coming: RefCell<Option<Assembly>>,
    /// How many passes make a chunk, as last found.
    chunk: Cell<usize>,
    setbacks: Cell<u32>,
    resting: Cell<u32>,
}

/// How many threads may share a loop.
pub fn thread_count() -> usize {
    #[cfg(feature = "internals")]
    if let Some(count) = super::backend::probe::Probe::current().and_then(|probe| probe.threads.get()) {
        return count;
    }
    rayon::current_num_threads()
}

impl ParallelLoop {
    pub fn new(
        machine: &Machine,
        jit: &Jit,
        unit: (FunctionId, Option<usize>),
        graph: Rc<Graph>,
        plan: ParallelPlan,
    ) -> Self {
        let least_span = Cell::new(if jit.pace.is_for_tests { 0.0 } else { (LEAST_WEIGHT / plan.weight).max(4.0) });
        let (worker, coming, setbacks, resting) = Default::default();
        Self { machine, jit, unit, graph, plan, least_span, worker, coming, chunk: Cell::new(1), setbacks, resting }
    }

    fn worker(&self, machine: &Machine, jit: &Jit, cx: &Context) -> Result<Option<MachineCode>, String> {
        if self.worker.get().is_none() {
            let (mut backend, routine) =
                (jit.backend()?.borrow_mut(), jit.routine(self.unit.0).ok_or_else(String::new)?);
            let coming = self.coming.take();
            let coming =
                coming.map_or_else(|| backend.start_worker(machine, jit, cx, (routine, self.unit.1), self), Ok)?;
            match coming.outcome() {
                Some(bytes) => self.worker.set(Some(backend.finish(bytes.as_ref()?)?)),
                None => *self.coming.borrow_mut() = Some(coming),
            }
        }
        Ok(self.worker.get())
    }

    /// `values` are the bound, each counter, each step, and the worker's inputs. It moves the counters on.
    fn run(&self, machine: &Machine, jit: &Jit, cx: &mut Context, values: &mut [u64]) {
        if self.resting.replace(self.resting.get().saturating_sub(1)) > 0 {
            return;
        }
        let worker = self.worker(machine, jit, cx).inspect_err(|_| self.least_span.set(f64::NAN));
        let Ok(Some(code)) = worker else { return };
        let count = self.plan.counters.len();
        let counter = |(index, induction): (usize, &plan::Induction)| Counter {
            value: f64::from_bits(values[1 + index]),
            step: f64::from_bits(values[1 + count + index]) * if induction.subtracts { -1.0 } else { 1.0 },
            is_integer: self.graph[induction.parameter].ty == Type::Integer,
        };
        let counters: Vec<_> = self.plan.counters.iter().enumerate().map(counter).collect();
        let step = counters[0].step;
        // Only a guess, since the worker makes the loop's own test.
        let passes = ((f64::from_bits(values[0]) - counters[0].value) / step).ceil() as usize;
        let calls_builtins = self.plan.calls_builtins;
        let inputs = values[1 + 2 * count..].to_vec();
        let chunk = (!jit.pace.is_for_tests).then_some(self.chunk.get());
        let (has_checks, slack) = (!self.plan.checks.is_empty(), self.plan.most_entries);
        let report =
            Task { code, counters, passes, inputs, chunk, calls_builtins, has_checks, slack }.run(cx, thread_count());
        for (value, counter) in values[1..].iter_mut().zip(&report.counters) {
            *value = counter.value.to_bits();
        }
        #[cfg(feature = "internals")]
        if let Some(probe) = super::backend::probe::Probe::current() {
            probe.parallel_passes.update(|passes| passes + report.passes as u64);
        }
        if !jit.pace.is_for_tests {
            self.learn(&report, passes, step);
        }
    }

    fn learn(&self, report: &Report, passes: usize, step: f64) {
        // Writing a log takes about as long as applying it, and the ordinary loop does neither.
        let alone = report.working.saturating_sub(report.applying);
        if report.passes > passes / 2 {
            self.chunk.set(report.chunk);
            self.least_span
                .set((SHORTEST.div_duration_f64(report.working) * report.passes as f64).max(4.0) * step.abs());
        }
        let has_paid = report.passes > passes / 2 && report.elapsed < alone;
        self.setbacks.update(|count| if has_paid { 0 } else { (count + 1).min(MOST_SETBACKS) });
        // One setback may only mean that the other cores were busy.
        self.resting.set((1 << self.setbacks.get()) / 4);
    }
}

/// Compiled code calls this ahead of the loop, with one spare value and then those for [`ParallelLoop::run`].
pub unsafe extern "C" fn enter(cx: &mut Context, subject: &ParallelLoop, first: *mut u64) -> Value {
    let count = 1 + 2 * subject.plan.counters.len() + subject.plan.inputs.len();
    // SAFETY: the machine is alive because its code is running, and that code has written `count` values there.
    let (machine, jit, values) =
        unsafe { (&*subject.machine, &*subject.jit, std::slice::from_raw_parts_mut(first.add(1), count)) };
    let run = || {
        subject.run(machine, jit, cx, values);
        Ok(Value::UNIT)
    };
    guarded(run).unwrap_or(Value::ABSENT)
}
