//! The second tier: busy functions and loops as machine code.
//!
//! 1. `flatten` turns a busy function into a `bytecode` of numbered instructions.
//! 2. `interpreter` runs those one by one through [`Machine::perform`], and notes in a `profile` what each has met.
//! 3. `build` bets that the future is like the past, and makes a `graph` in which every bet has a guard.
//! 4. `emit` turns the graph into Cranelift's instructions, running inner loops `ahead` where it can. `assembly` turns
//!    those into bytes, and `backend` owns their memory.
//! 5. When a guard fails, an `exit` hands the call back to the interpreter. After many, the code is built again.
//!
//! So compiled code never has to get a rare case right: it only has to notice one.
//!
//! Each call has a frame on a stack of values: its registers, then whatever compiled code puts by. A callee's frame
//! starts where its caller put the operands. The collector reads that stack, so compiled code writes every handle
//! there that it needs after a call.

#![allow(unsafe_code, reason = "this is the compiled tier")]

mod ahead;
mod assembly;
mod backend;
mod builder;
mod deoptimise;
mod emit;
mod graph;
mod helpers;
mod interpreter;
mod layout;
mod profile;
mod routine;
mod stack;

use std::cell::{Cell, OnceCell, RefCell};

use self::backend::Backend;
use self::interpreter::Interpreter;
pub use self::routine::Thresholds;
use self::routine::{Routine, Unit};
use self::stack::{Frame, Stack};
use crate::api::Context;
use crate::script::ir::program::{Expr, Function, Local};
use crate::script::vm::machine::{MAX_DEPTH, Machine};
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
    was_called: Cell<bool>,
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
    interpreter: Interpreter<'a>,
    unit: &'a Unit,
    /// That of the stack, between the calls.
    top: *mut Value,
}

impl Caller<'_> {
    /// Takes what [`Machine::invoke`] does.
    #[inline(always)]
    pub fn call(&self, cx: &mut Context, start: [Value; 2], args: &[Value]) -> Outcome {
        let Interpreter { machine, jit, function, routine, frame } = self.interpreter;
        frame.set(Local::CALLEE.0, start[0]);
        frame.set(Local::THIS.0, start[1]);
        for index in 0..function.parameters {
            frame.set(Local::FIRST_PARAMETER + index, args.get(index).copied().unwrap_or_default());
        }
        let outcome = match jit.code(machine, cx, routine, self.unit, None) {
            Some(code) => enter(machine, cx, code, frame),
            None => self.interpreter.start(cx),
        };
        jit.stack.top.set(self.top);
        outcome
    }
}

impl Jit {
    pub fn new(function_count: usize, pace: Thresholds) -> Self {
        let functions = (0..function_count).map(|_| Progress::default()).collect();
        Self { pace, functions, backend: OnceCell::new(), stack: Stack::default() }
    }

    #[inline]
    fn progress(&self, id: FunctionId) -> &Progress {
        &self.functions[id.0 as usize]
    }

    /// The function as the interpreter and the compiler see it, once it is busy.
    #[inline]
    fn routine(&self, id: FunctionId) -> Option<&Routine> {
        self.progress(id).routine.get()?.as_ref()
    }

    /// Why a busy function was not compiled.
    pub fn declined(&self, id: FunctionId) -> Option<&str> {
        self.progress(id).declined.get().map(String::as_str)
    }

    pub fn add_roots(&self, roots: &mut Vec<Value>) {
        roots.extend(self.stack.in_use());
    }

    /// Drops what is known of a function, so that nothing can run it again without [`Machine::invoke`] noticing.
    pub fn forget(&self, id: FunctionId) {
        self.progress(id).whole.reset();
        self.routine(id).into_iter().for_each(Routine::forget);
    }

    /// A way to make calls from where the sketch is now, if the function is busy and can be compiled.
    #[inline(always)]
    pub fn accept<'a>(&'a self, machine: &'a Machine, function: &'a Function, stack_left: usize) -> Option<Caller<'a>> {
        // Compiled functions call each other without looking at the stack, so there must be room for all they may.
        if stack_left < (MAX_DEPTH - machine.depth.get()) as usize * NATIVE_FRAME_BYTES {
            return None;
        }
        let routine = self.routine(function.id).or_else(|| self.warm_up(function))?;
        let interpreter = Interpreter { machine, jit: self, function, routine, frame: self.stack.next_frame() };
        Some(Caller { interpreter, unit: &self.progress(function.id).whole, top: self.stack.top.get() })
    }

    /// Notes a call on Rhai's engine. A function is busy if it has a loop, or once it is called again.
    #[cold]
    fn warm_up(&self, function: &Function) -> Option<&Routine> {
        let progress = self.progress(function.id);
        let is_busy = progress.was_called.replace(true)
            || self.pace.is_blind()
            || function.body.any(&|expr| matches!(expr, Expr::Loop(_)));
        let prepare = || {
            let routine = self.backend().and_then(|_| Routine::new(function));
            routine.map_err(|reason| progress.declined.set(reason)).ok()
        };
        is_busy.then(|| progress.routine.get_or_init(prepare).as_ref())?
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
