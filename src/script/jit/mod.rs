//! The second tier: busy functions as machine code.
//!
//! Compiled code does the common case of each [`Operation`](super::program::Operation) itself, and hands every
//! other case to [`Machine::perform`]. So it can be faster than the evaluator, but not different.
//!
//! - `emit` turns a function into Cranelift's instructions.
//! - `helpers` are what those instructions call.
//! - `known` and `wholes` say which values need no checks, and which can be integers.
//! - `layout` says where they find things in memory.
//! - `backend` owns Cranelift and the executable memory.
//!
//! Each call has a frame on a stack of values: the callee, `this`, the arguments, the other locals that may be
//! handles, then temporaries. A callee's frame starts where its caller put the operands. The collector reads that
//! stack, so compiled code writes every handle there that it needs after a call.

#![allow(unsafe_code, reason = "this is the compiled tier")]

mod backend;
mod emit;
mod helpers;
mod known;
mod layout;
mod wholes;

use std::cell::{Cell, OnceCell, RefCell};

use self::backend::Backend;
use super::machine::{MAX_DEPTH, Machine};
use super::program::{Expr, Function, Local};
use crate::api::Context;
use crate::value::{Fault, FunctionId, Outcome, Value};

/// A compiled function. It gives `Value::ABSENT` when it fails, and leaves the fault in `Machine::pending`.
type Code = unsafe extern "C" fn(*mut Context, *mut Value) -> Value;

/// A function without a loop is compiled at this call: by then the evaluator has spent about as long on it.
const CALLS_UNTIL_BUSY: u32 = 30;
/// The most values in one frame.
const MAX_FRAME: usize = 1024;
/// More than the processor's stack frame of any function that is small enough to compile.
const NATIVE_FRAME_BYTES: usize = 16 << 10;

/// Which parameters have always been numbers, and which small whole ones. The code checks that they still are.
struct Seen {
    numeric: Vec<bool>,
    whole: Vec<bool>,
}

#[derive(Default)]
struct Progress {
    /// Read by compiled callers.
    code: Cell<Option<Code>>,
    calls: Cell<u32>,
    seen: RefCell<Option<Seen>>,
    /// Why it stays with the evaluator.
    declined: OnceCell<String>,
}

pub struct Jit {
    calls_until_busy: u32,
    functions: Box<[Progress]>,
    backend: OnceCell<Result<RefCell<Backend>, String>>,
    /// Zeroed by the system, so only the part that is used takes memory.
    stack: OnceCell<Box<[Cell<u64>]>>,
    /// Just past the values that are in use, or null when no compiled code is running.
    top: Cell<*mut Value>,
}

impl Jit {
    /// With `eagerly`, every function is compiled at its first call.
    pub fn new(function_count: usize, eagerly: bool) -> Self {
        Self {
            calls_until_busy: if eagerly { 1 } else { CALLS_UNTIL_BUSY },
            functions: (0..function_count).map(|_| Progress::default()).collect(),
            backend: OnceCell::new(),
            stack: OnceCell::new(),
            top: Cell::new(std::ptr::null_mut()),
        }
    }

    fn progress(&self, id: FunctionId) -> &Progress {
        &self.functions[id.0 as usize]
    }

    /// Why a busy function was not compiled.
    pub fn declined(&self, id: FunctionId) -> Option<&str> {
        self.progress(id).declined.get().map(String::as_str)
    }

    fn stack(&self) -> &[Cell<u64>] {
        self.stack.get_or_init(|| {
            let zeroed = vec![0u64; (MAX_DEPTH as usize + 2) * MAX_FRAME].into_boxed_slice();
            // SAFETY: `Cell<u64>` has the layout of `u64`.
            unsafe { Box::from_raw(Box::into_raw(zeroed) as *mut [Cell<u64>]) }
        })
    }

    pub fn add_roots(&self, roots: &mut Vec<Value>) {
        if let Some(stack) = self.stack.get() {
            let used = self.top.get().addr().saturating_sub(stack.as_ptr().addr()) / size_of::<Value>();
            roots.extend(stack[..used].iter().map(|bits| Value::from_bits(bits.get())));
        }
    }

    /// Runs the function as machine code, if it is busy and can be compiled.
    #[inline]
    pub fn run(
        &self,
        machine: &Machine,
        cx: &mut Context,
        function: &Function,
        frame: &[Value],
        stack_left: usize,
    ) -> Option<Outcome> {
        let code = self.progress(function.id).code.get().or_else(|| self.warm_up(machine, cx, function, frame))?;
        // Compiled functions call each other without looking at the stack, so there must be room for all they may.
        if stack_left < (MAX_DEPTH + 1 - machine.depth.get()) as usize * NATIVE_FRAME_BYTES {
            return None;
        }
        let outer = self.top.get();
        let base = if outer.is_null() { self.stack().as_ptr().cast_mut().cast() } else { outer };
        // SAFETY: the stack has room for a frame at every depth, and nothing past `top` is in use. The code was
        // compiled for this function of this machine, which is borrowed while it runs.
        let result = unsafe {
            base.copy_from_nonoverlapping(frame.as_ptr(), frame.len());
            code(cx, base)
        };
        self.top.set(outer);
        Some(match result {
            Value::ABSENT => Err(machine.pending.take().unwrap_or_else(|| Fault::new("The sketch stopped."))),
            value => Ok(value),
        })
    }

    /// Notes a call of a function that has no code, and compiles it if that makes it busy.
    #[cold]
    fn warm_up(&self, machine: &Machine, cx: &mut Context, function: &Function, frame: &[Value]) -> Option<Code> {
        let progress = self.progress(function.id);
        if progress.declined.get().is_some() {
            return None;
        }
        let mut seen = progress.seen.borrow_mut();
        let all = || vec![true; function.parameters];
        let seen = seen.get_or_insert_with(|| Seen { numeric: all(), whole: all() });
        for (index, &argument) in frame[Local::FIRST_PARAMETER..].iter().enumerate() {
            seen.numeric[index] &= argument.as_number().is_some();
            seen.whole[index] &= wholes::Span::PARAMETER.holds(argument);
        }
        progress.calls.set(progress.calls.get().saturating_add(1));
        // A call cannot change tier half-way, and one loop can be a whole frame's work.
        let has_loop = || function.body.any(&|expr| matches!(expr, Expr::Loop(_)));
        if progress.calls.get() < self.calls_until_busy && !(progress.calls.get() == 1 && has_loop()) {
            return None;
        }
        let compiled = match self.backend.get_or_init(|| Backend::new(self.calls_until_busy == 1).map(RefCell::new)) {
            Ok(backend) => backend.borrow_mut().compile(machine, self, cx, function, seen),
            Err(reason) => Err(reason.clone()),
        };
        progress.code.set(compiled.map_err(|reason| progress.declined.set(reason)).ok());
        progress.code.get()
    }

    /// Drops a function's code, so that its next call compiles it again. Calls that are running go on.
    fn discard(&self, id: FunctionId) {
        self.progress(id).code.set(None);
        self.progress(id).calls.set(self.calls_until_busy);
    }
}
