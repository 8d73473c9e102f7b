//! Runs one version of a sketch's code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::explain::{finish_argument_fault, wrong_count};
use crate::api::{Args, Callback, Context, Entry, Runner};
use crate::script::Control;
use crate::script::engine::Evaluator;
use crate::script::ir::program::{Function, Local, Program};
use crate::script::jit::{Caller, Jit, Thresholds};
use crate::script::resolve::classes::Callee;
use crate::stop::{checkpoint, stoppable};
use crate::value::{ClassId, Closure, Fault, FunctionId, Heap, Outcome, Symbol, Value, guarded, interruption};

/// How many calls may be open at once.
pub const MAX_DEPTH: u32 = 10_000;
/// Stack for the deepest expression of one more call, and for any built-in.
const STACK_RESERVE: usize = 16 << 20;

/// Whether busy functions may be compiled to machine code.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tier {
    Compiled,
    /// Every function is compiled at its first call, so that tests reach the compiler with little work.
    Eager,
    /// Code is compiled from a glimpse of a profile and dropped at its first exit, so that tests lose many bets.
    Hasty,
    /// Everything runs on Rhai's engine.
    Evaluator,
}

pub type Operands = SmallVec<[Value; 8]>;

pub struct Machine {
    pub program: Rc<Program>,
    pub evaluator: Evaluator,
    pub jit: Option<Jit>,
    control: Arc<Control>,
    pub depth: Cell<u32>,
    /// Whether each function has run since last asked.
    pub ran: Vec<Cell<bool>>,
    /// Those that have, so that asking need not look at every function.
    newly_ran: RefCell<Vec<FunctionId>>,
    /// By class, name and number of arguments.
    pub methods: RefCell<FxHashMap<(ClassId, Symbol, usize), Option<Callee>>>,
    /// The fault on its way up through Rhai's engine, which cannot carry it.
    pub pending: Cell<Option<Box<Fault>>>,
}

impl Machine {
    pub fn new(program: Rc<Program>, tier: Tier, control: Arc<Control>) -> Self {
        let count = program.functions.len();
        let pace = match tier {
            Tier::Compiled => Some(Thresholds::USUAL),
            Tier::Eager => Some(Thresholds::BLIND),
            Tier::Hasty => Some(Thresholds::HASTY),
            Tier::Evaluator => None,
        };
        Self {
            program,
            evaluator: Evaluator::new(count),
            jit: pace.map(|pace| Jit::new(count, pace)),
            control,
            depth: Cell::new(0),
            ran: vec![Cell::new(false); count],
            newly_ran: RefCell::default(),
            methods: RefCell::default(),
            pending: Cell::new(None),
        }
    }

    /// The functions that have run since this was last called.
    pub fn take_ran(&self) -> impl Iterator<Item = FunctionId> {
        let ran = self.newly_ran.take().into_iter().inspect(|id| self.ran[id.0 as usize].set(false));
        // Compiled code does not note its calls, so the next call of each must not be one of those.
        ran.inspect(|&id| self.jit.iter().for_each(|jit| jit.forget(id)))
    }

    /// The fault that compiled code has failed with.
    pub fn take_pending(&self) -> Box<Fault> {
        self.pending.take().unwrap_or_else(|| Fault::new("The sketch stopped."))
    }

    #[inline]
    pub fn function(&self, id: FunctionId) -> Outcome<&Function> {
        self.program.function(id).ok_or_else(|| Fault::new("This function is no longer in the sketch."))
    }

    /// Calls a function with its callee and `this`. Arguments that it has no parameters for are dropped, and those that
    /// it lacks are `()`.
    pub fn invoke(&self, cx: &mut Context, id: FunctionId, start: [Value; 2], args: &[Value]) -> Outcome {
        self.caller(id)?(cx, start, args)
    }

    /// What [`Machine::invoke`] does, with the part that is the same for all calls from one place done now.
    #[inline(always)]
    fn caller(&self, id: FunctionId) -> Outcome<impl Fn(&mut Context, [Value; 2], &[Value]) -> Outcome> {
        let (function, depth) = (self.function(id)?, self.depth.get());
        let stack_left = stacker::remaining_stack().unwrap_or(usize::MAX).checked_sub(STACK_RESERVE);
        let stack_left = stack_left.filter(|_| depth < MAX_DEPTH).ok_or_else(too_deep)?;
        let accept = move || self.jit.as_ref()?.accept(self, function, stack_left);
        let (ran, accepted) = (&self.ran[id.0 as usize], accept());
        Ok(
            #[inline(always)]
            move |cx: &mut Context, start: [Value; 2], args: &[Value]| {
                // A function that was not busy at its first call is by its second.
                let has_run = ran.replace(true);
                if !has_run {
                    self.newly_ran.borrow_mut().push(id);
                }
                let later = if accepted.is_none() && has_run { accept() } else { None };
                self.depth.set(depth + 1);
                let result = match accepted.as_ref().or(later.as_ref()) {
                    caller if depth == 0 => self.call_from_outside(cx, caller, function, start, args),
                    Some(caller) => caller.call(cx, start, args),
                    None => self.evaluate(cx, function, start, args),
                };
                self.depth.set(depth);
                result
            },
        )
    }

    /// The outermost call. It fails if it was told to stop, even where it then came to its end.
    #[inline(never)]
    fn call_from_outside(
        &self,
        cx: &mut Context,
        caller: Option<&Caller>,
        function: &Function,
        start: [Value; 2],
        args: &[Value],
    ) -> Outcome {
        let call = || match caller {
            Some(caller) => caller.call(cx, start, args),
            None => self.evaluate(cx, function, start, args),
        };
        let result = stoppable(|| guarded(call))?;
        if self.control.signal.is_raised() { Err(interruption()) } else { Ok(result) }
    }

    #[inline(never)]
    fn evaluate(&self, cx: &mut Context, function: &Function, start: [Value; 2], args: &[Value]) -> Outcome {
        let mut frame = [&start, args].concat();
        frame.resize(Local::FIRST_PARAMETER + function.parameters, Value::UNIT);
        self.evaluator.run(self, cx, function, &frame)
    }

    #[inline(always)]
    fn closure(heap: &Heap, callee: Value) -> Outcome<&Closure> {
        heap.closure(callee)
            .ok_or_else(|| Fault::new(format!("Only a function can be called, and this is {}.", heap.describe(callee))))
    }

    /// Calls a function value with exactly the arguments it takes.
    pub fn call_value(&self, cx: &mut Context, callee: Value, this: Value, args: &[Value]) -> Outcome {
        let closure = Self::closure(&cx.heap, callee)?;
        let (function, given) = (self.function(closure.function)?, closure.curried.len() + args.len());
        if given != function.parameters {
            let parameters = function.locals[Local::FIRST_PARAMETER..][..function.parameters].join(", ");
            return Err(wrong_count("", given, &[format!("|{parameters}|")]));
        }
        match closure.curried.is_empty() {
            true => self.invoke(cx, function.id, [callee, this], args),
            false => {
                let all = [&closure.curried, args].concat();
                self.invoke(cx, function.id, [callee, this], &all)
            }
        }
    }

    pub fn collect(&self, cx: &mut Context) -> Outcome<()> {
        let mut roots = cx.roots();
        self.evaluator.add_roots(&mut roots);
        if let Some(jit) = &self.jit {
            jit.add_roots(&mut roots);
        }
        cx.heap.collect_beside(roots, cx.canvas.bytes())
    }

    /// Does whatever has asked for attention. `cx.at` is the running step.
    pub fn poll(&self, cx: &mut Context) -> Outcome<()> {
        if !cx.heap.attention.load(Ordering::Relaxed) {
            return Ok(());
        }
        let place =
            || self.program.spot(cx.at).map(|spot| format!("{}:{}", self.program.sources[spot.file].name, spot.line));
        if self.control.attend(place) {
            return Err(interruption());
        }
        if cx.heap.wants_collection() { self.collect(cx) } else { Ok(()) }
    }
}

#[cold]
pub fn too_deep() -> Box<Fault> {
    Fault::limit(format!("Functions have called each other too deeply: the limit is {MAX_DEPTH} calls."))
        .hint("A function that calls itself needs a case where it stops, such as `if size < 2 { return; }`.")
}

#[inline]
pub fn run_builtin(cx: &mut Context, entry: Entry, args: &[Value]) -> Outcome {
    // A run of slow built-ins need have no loop or call between them.
    checkpoint();
    entry.run(cx, Args(args)).map_err(|fault| finish_argument_fault(fault, &cx.heap, entry, args))
}

impl Runner for Machine {
    fn prepare(
        &self,
        cx: &mut Context,
        function: Value,
        work: &mut dyn FnMut(&mut Context, Callback) -> Outcome,
    ) -> Outcome {
        let closure = Self::closure(&cx.heap, function)?;
        let (call, curried, at) = (self.caller(closure.function)?, closure.curried.clone(), cx.at);
        work(cx, &|cx, this, args| {
            let all = (!curried.is_empty()).then(|| [&curried, args].concat());
            let result = call(cx, [function, this], all.as_deref().unwrap_or(args));
            // The built-in that is calling may still warn, and should do so about its own line.
            cx.at = at;
            result
        })
    }

    fn call_method(&self, cx: &mut Context, name: Symbol, receiver_and_args: &[Value]) -> Outcome {
        let at = cx.at;
        let result = self.send(cx, name, receiver_and_args);
        cx.at = at;
        result
    }

    fn parameter_count(&self, heap: &Heap, function: Value) -> usize {
        let count = |closure: &Closure| {
            Some(self.program.function(closure.function)?.parameters.saturating_sub(closure.curried.len()))
        };
        heap.closure(function).and_then(count).unwrap_or(0)
    }
}
