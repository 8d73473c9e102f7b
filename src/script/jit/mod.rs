//! The top tier: busy functions and loops as machine code.
//!
//! 1. While the interpreter runs a busy function, the `profiler` records in a `profile` what each instruction meets.
//! 2. The `builder` speculates that later runs will meet the same, and makes a `graph` with a guard for each assumption.
//! 3. `guards` drops the guards that others make needless.
//! 4. `emit` turns the graph into Cranelift's instructions, `assembly` turns those into bytes, and `backend` owns
//!    their memory.
//! 5. When a guard fails, `deoptimise` hands the call back to the interpreter. After many, the code is built again.
//!
//! So compiled code never has to get a rare case right: it only has to notice one.
//!
//! Each compiled call has a frame on a `stack` of values: its registers, then whatever it spills. A callee's frame
//! starts where its caller put the operands. The collector reads that stack, so compiled code writes every handle
//! there that it needs after a call.

#![allow(unsafe_code, reason = "this is the compiled tier")]

mod analysis;
mod array_loops;
mod assembly;
mod backend;
mod builder;
mod deoptimise;
mod emit;
mod graph;
mod guards;
mod helpers;
mod layout;
mod parallel;
mod pictures;
mod profile;
mod profiler;
mod routine;
mod stack;
mod vectorise;

use std::cell::{OnceCell, RefCell};

use self::backend::Backend;
use self::profiler::Subject;
use self::routine::{Routine, Thresholds, Unit};
use self::stack::{Frame, Stack};
use crate::api::Context;
use crate::script::ir::program::Function;
use crate::script::vm::interpreter::{Code, pass_arguments};
use crate::script::vm::machine::{MAX_DEPTH, Machine, Tier};
use crate::value::{FunctionId, Outcome, Value};

/// A compiled function gives its result, and a compiled loop the place to go on from. Either gives `Value::ABSENT`
/// when it fails, and leaves the fault in `Machine::pending`.
type MachineCode = unsafe extern "C" fn(*mut Context, *mut Value) -> Value;

/// The most values in one frame.
const MAX_FRAME: usize = 1024;
/// The most that compiled code may take of the processor's stack, for one call.
const NATIVE_FRAME_BYTES: usize = 16 << 10;
/// How deep calls are inlined. They are not counted as they run, so compiled code keeps this far from the limit.
const MAX_INLINED: u32 = 6;

#[derive(Default)]
struct Progress {
    /// The whole function. Its code is read by compiled callers.
    whole: Unit,
    routine: OnceCell<Option<Routine>>,
    /// Why it is not compiled.
    declined: OnceCell<String>,
}

pub struct Jit {
    pace: Thresholds,
    functions: Box<[Progress]>,
    backend: OnceCell<Result<RefCell<Backend>, String>>,
    stack: Stack,
}

/// All that calling one function from one place needs.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    subject: Subject<'a>,
    unit: &'a Unit,
    frame: Frame<'a>,
    /// The top of the stack, between the calls.
    top: *mut Value,
}

impl Caller<'_> {
    /// Takes what [`Machine::invoke`] does.
    #[inline(always)]
    pub fn call(&self, cx: &mut Context, start: [Value; 2], args: &[Value]) -> Outcome {
        let Subject { machine, jit, function, routine, .. } = self.subject;
        let Some(code) = jit.code(machine, cx, routine, self.unit, None) else {
            return self.subject.interpret(cx, 0, false, |registers| pass_arguments(registers, function, start, args));
        };
        pass_arguments(self.frame.registers(), function, start, args);
        let outcome = enter(machine, cx, code, self.frame);
        jit.stack.top.set(self.top);
        outcome
    }
}

impl Jit {
    /// `None` for a tier that compiles nothing.
    pub fn for_tier(tier: Tier, function_count: usize) -> Option<Self> {
        let pace = match tier {
            Tier::Compiled => Thresholds::USUAL,
            Tier::Eager => Thresholds::BLIND,
            Tier::Hasty => Thresholds::HASTY,
            Tier::Interpreter | Tier::Evaluator => return None,
        };
        let functions = (0..function_count).map(|_| Progress::default()).collect();
        Some(Self { pace, functions, backend: OnceCell::new(), stack: Stack::default() })
    }

    #[inline]
    fn progress(&self, id: FunctionId) -> &Progress {
        &self.functions[id.0 as usize]
    }

    /// The function as the compiler sees it, once it is busy.
    #[inline]
    fn routine(&self, id: FunctionId) -> Option<&Routine> {
        self.progress(id).routine.get()?.as_ref()
    }

    /// Why a busy function was not compiled.
    pub fn declined(&self, id: FunctionId) -> Option<&str> {
        let progress = self.progress(id);
        // A long function that ran once, such as a table of data, was never busy.
        let was_busy = |it: &&Routine| it.has_loop || progress.whole.runs() > self.pace.calls.min(1);
        progress.declined.get().or_else(|| self.routine(id).filter(was_busy)?.excess.as_ref()).map(String::as_str)
    }

    pub fn add_roots(&self, roots: &mut Vec<Value>) {
        roots.extend(self.stack.in_use());
    }

    /// Drops what is known of a function, so that nothing can run it again without [`Machine::invoke`] noticing.
    pub fn forget(&self, id: FunctionId) {
        self.progress(id).whole.reset();
        self.routine(id).into_iter().for_each(Routine::forget);
    }

    /// A way to call a busy function from the present depth. `None` leaves it to the interpreter alone.
    #[inline(always)]
    pub fn accept<'a>(
        &'a self,
        machine: &'a Machine,
        function: &'a Function,
        code: &'a Code,
        stack_left: usize,
    ) -> Option<Caller<'a>> {
        let progress = self.progress(function.id);
        // Compiled functions call each other without looking at the stack, so there must be room for the deepest calls.
        if stack_left < (MAX_DEPTH - machine.depth.get()) as usize * NATIVE_FRAME_BYTES {
            progress.declined.get_or_init(|| "there is too little stack for machine code".to_owned());
            return None;
        }
        let routine = progress.routine.get_or_init(|| self.prepare(function, code)).as_ref()?;
        let subject = Subject { machine, jit: self, function, code, routine };
        Some(Caller { subject, unit: &progress.whole, frame: self.stack.next_frame(), top: self.stack.top.get() })
    }

    #[cold]
    fn prepare(&self, function: &Function, code: &Code) -> Option<Routine> {
        let progress = self.progress(function.id);
        self.backend().map_err(|reason| progress.declined.set(reason)).ok()?;
        let routine = Routine::new(function, &code.bytecode);
        if routine.excess.is_some() {
            progress.whole.decline();
        }
        Some(routine)
    }

    fn backend(&self) -> Result<&RefCell<Backend>, String> {
        self.backend
            .get_or_init(|| Backend::new(self.pace.is_for_tests).map(RefCell::new))
            .as_ref()
            .map_err(String::clone)
    }

    /// The loop that starts at `head`, or with none the whole function.
    #[inline]
    fn unit<'a>(&'a self, routine: &'a Routine, head: Option<usize>) -> &'a Unit {
        head.map_or(&self.progress(routine.id).whole, |head| &routine.loops[&head])
    }

    /// Counts a call or a pass, and gives its code if it has earned some.
    #[inline(always)]
    fn code(
        &self,
        machine: &Machine,
        cx: &mut Context,
        routine: &Routine,
        unit: &Unit,
        head: Option<usize>,
    ) -> Option<MachineCode> {
        if unit.code.get().is_none() && unit.warm(if head.is_some() { self.pace.passes } else { self.pace.calls }) {
            self.compile(machine, cx, routine, head);
        }
        unit.code.get().filter(|_| machine.depth.get() + MAX_INLINED < MAX_DEPTH)
    }

    #[cold]
    fn compile(&self, machine: &Machine, cx: &mut Context, routine: &Routine, head: Option<usize>) {
        let unit = self.unit(routine, head);
        let advance = |backend: &RefCell<Backend>| {
            let coming =
                unit.coming.take().map_or_else(|| backend.borrow_mut().start(machine, self, cx, routine, head), Ok)?;
            match coming.outcome() {
                Some(bytes) => unit.code.set(Some(backend.borrow_mut().finish(bytes.as_ref()?)?)),
                None => *unit.coming.borrow_mut() = Some(coming),
            }
            Ok(())
        };
        if let Err(reason) = self.backend().and_then(advance) {
            unit.decline();
            routine.note_declined(head);
            self.progress(routine.id).declined.get_or_init(|| reason);
        }
    }
}

/// Runs code on a frame of the function that it was compiled from.
#[inline]
fn enter(machine: &Machine, cx: &mut Context, code: MachineCode, frame: Frame) -> Outcome {
    // SAFETY: the code belongs to this machine, which is borrowed while it runs, and it stays inside its frame.
    match unsafe { code(cx, frame.address()) } {
        Value::ABSENT => Err(machine.take_pending()),
        value => Ok(value),
    }
}
