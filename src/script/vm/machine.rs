//! Runs one version of a sketch's code.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::explain::{finish_argument_fault, wrong_count};
use super::interpreter::{Code, Interpreter, Unobserved, pass_arguments};
use crate::api::{Args, Callback, Context, Entry, Runner};
use crate::script::Control;
use crate::script::engine::Evaluator;
use crate::script::ir::program::{Function, Local, Program};
use crate::script::jit::{Caller, Jit};
use crate::script::resolve::classes::Callee;
use crate::stop::{checkpoint, stoppable};
use crate::value::{
    ClassId, Closure, Fault, FunctionId, Heap, Outcome, Symbol, TraceEntry, Value, guarded, interruption,
};

/// How many calls may be open at once.
pub const MAX_DEPTH: u32 = 10_000;

/// What runs a sketch's functions. The results are the same on each.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Tier {
    /// Busy functions are compiled to machine code. In a build without the `jit` feature, they are interpreted.
    Compiled,
    /// For tests: every function is compiled at its first call, so that little work reaches the compiler.
    #[cfg_attr(not(feature = "internals"), allow(dead_code, reason = "only tests choose it"))]
    Eager,
    /// For tests: code is compiled from a short profile and dropped at its first exit, so that it often deoptimises.
    #[cfg_attr(not(feature = "internals"), allow(dead_code, reason = "only tests choose it"))]
    Hasty,
    /// Everything runs on the interpreter, and no machine code is made.
    Interpreter,
    /// Everything runs on Rhai's engine.
    Evaluator,
}

/// The tier that takes a call.
enum Route<'a> {
    Engine,
    Interpreter(&'a Code),
    /// Machine code if there is some yet, and otherwise the interpreter with a profiler.
    Compiler(Caller<'a>),
}

pub type Operands = SmallVec<[Value; 8]>;

pub struct Machine {
    pub program: Rc<Program>,
    pub evaluator: Evaluator,
    pub interpreter: Interpreter,
    pub jit: Option<Jit>,
    tier: Tier,
    control: Arc<Control>,
    pub depth: Cell<u32>,
    /// Whether each function has run since last asked.
    pub ran: Vec<Cell<bool>>,
    /// Those that have, so that asking need not look at every function.
    newly_ran: RefCell<Vec<FunctionId>>,
    /// By class, name and number of arguments.
    pub methods: RefCell<FxHashMap<(ClassId, Symbol, usize), Option<Callee>>>,
    /// The computed fields, by class and name.
    pub properties: RefCell<FxHashMap<(ClassId, Symbol), Option<Entry>>>,
    /// The fault on its way up through Rhai's engine, which cannot carry it.
    pub pending: Cell<Option<Box<Fault>>>,
}

impl Machine {
    pub fn new(program: Rc<Program>, tier: Tier, control: Arc<Control>) -> Self {
        let count = program.functions.len();
        Self {
            program,
            evaluator: Evaluator::new(count),
            interpreter: Interpreter::new(count, matches!(tier, Tier::Interpreter | Tier::Eager)),
            jit: Jit::for_tier(tier, count),
            tier,
            control,
            depth: Cell::new(0),
            ran: vec![Cell::new(false); count],
            newly_ran: RefCell::default(),
            methods: RefCell::default(),
            properties: RefCell::default(),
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
    #[cfg(feature = "jit")]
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

    /// Chooses a tier once, for any number of calls like [`Machine::invoke`]'s from the present depth.
    #[inline(always)]
    fn caller(&self, id: FunctionId) -> Outcome<impl Fn(&mut Context, [Value; 2], &[Value]) -> Outcome> {
        let (function, depth) = (self.function(id)?, self.depth.get());
        let stack_left = self.spare_stack().filter(|_| depth < MAX_DEPTH).ok_or_else(too_deep)?;
        let (ran, first_route) = (&self.ran[id.0 as usize], self.route(function, stack_left));
        Ok(
            #[inline(always)]
            move |cx: &mut Context, start: [Value; 2], args: &[Value]| {
                let has_run = ran.replace(true);
                if !has_run {
                    self.newly_ran.borrow_mut().push(id);
                }
                // A function that was not busy at its first call is by its second.
                let route = match first_route {
                    Route::Engine if has_run => &self.route(function, stack_left),
                    _ => &first_route,
                };
                self.depth.set(depth + 1);
                let result = match route {
                    _ if depth == 0 => self.call_from_outside(cx, route, function, start, args),
                    Route::Compiler(caller) => caller.call(cx, start, args),
                    _ => self.call_by(cx, route, function, start, args),
                };
                self.depth.set(depth);
                result
            },
        )
    }

    /// The bytes of native stack that are left for further calls, if there is room for one.
    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn spare_stack(&self) -> Option<usize> {
        /// For the deepest expression of one more call, and for any built-in.
        const RESERVE: usize = 16 << 20;
        stacker::remaining_stack().unwrap_or(usize::MAX).checked_sub(RESERVE)
    }

    /// WebAssembly cannot measure its stack. Only calls through a built-in, such as `map`, use it, so those are counted.
    #[cfg(target_family = "wasm")]
    #[inline(always)]
    fn spare_stack(&self) -> Option<usize> {
        const MAX_NESTING: u32 = 250;
        (self.interpreter.nesting.get() < MAX_NESTING).then_some(0)
    }

    #[inline(always)]
    fn route<'a>(&'a self, function: &'a Function, stack_left: usize) -> Route<'a> {
        let code = if self.tier == Tier::Evaluator { None } else { self.interpreter.accept(&self.program, function) };
        let Some(code) = code else { return Route::Engine };
        let caller = self.jit.as_ref().and_then(|jit| jit.accept(self, function, code, stack_left));
        caller.map_or(Route::Interpreter(code), Route::Compiler)
    }

    #[inline(never)]
    fn call_by(
        &self,
        cx: &mut Context,
        route: &Route,
        function: &Function,
        start: [Value; 2],
        args: &[Value],
    ) -> Outcome {
        match route {
            Route::Engine => self.evaluate(cx, function, start, args),
            Route::Interpreter(code) => self.interpret(cx, (function, code), 0, Unobserved, |registers| {
                pass_arguments(registers, function, start, args);
            }),
            Route::Compiler(caller) => caller.call(cx, start, args),
        }
    }

    /// The outermost call. It fails if it was told to stop, even where it then came to its end.
    #[inline(never)]
    fn call_from_outside(
        &self,
        cx: &mut Context,
        route: &Route,
        function: &Function,
        start: [Value; 2],
        args: &[Value],
    ) -> Outcome {
        let result = stoppable(|| guarded(|| self.call_by(cx, route, function, start, args)))?;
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
        self.interpreter.add_roots(&mut roots);
        if let Some(jit) = &self.jit {
            jit.add_roots(&mut roots);
        }
        cx.heap.collect_beside(roots, cx.canvas.bytes())
    }

    /// Does whatever has asked for attention. `cx.at` is the running step.
    pub fn poll(&self, cx: &mut Context) -> Outcome<()> {
        if !cx.heap.needs_attention() {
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

/// Gives a built-in's fault what [`Machine::perform`] would have, for a tier that has called the built-in directly.
#[cold]
#[inline(never)]
pub fn trace_builtin_fault(
    cx: &Context,
    fault: Box<Fault>,
    at: TraceEntry,
    entry: Entry,
    args: &[Value],
) -> Box<Fault> {
    let mut fault = finish_argument_fault(fault, &cx.heap, entry, args);
    fault.trace.push(at);
    fault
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

    fn sort_keys(&self, cx: &mut Context, compare: Value, items: &[Value]) -> Option<Vec<f64>> {
        // Rhai's engine defines the result, so it takes no short cut.
        (self.tier != Tier::Evaluator).then(|| self.keys_for(cx, compare, items))?
    }

    fn parameter_count(&self, heap: &Heap, function: Value) -> usize {
        let count = |closure: &Closure| {
            Some(self.program.function(closure.function)?.parameters.saturating_sub(closure.curried.len()))
        };
        heap.closure(function).and_then(count).unwrap_or(0)
    }
}
