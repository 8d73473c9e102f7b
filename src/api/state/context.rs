//! Everything a built-in can reach.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::api::{Clock, Controls, Files, HostFunctions, HostLog, Input, Plots, Surface, Task, table};
use crate::canvas::{Canvas, Color, LiveWindow};
use crate::math::{AngleMode, Noise, Random};
use crate::physics::Grab;
use crate::value::{Fault, Heap, Outcome, Symbol, TraceEntry, Value};

/// A function of the sketch's that is ready to be called with `this` and some arguments.
pub type Callback<'a> = &'a dyn Fn(&mut Context, Value, &[Value]) -> Outcome;

/// Runs the sketch's own code for a built-in that calls back into it.
pub trait Runner {
    fn prepare(
        &self,
        cx: &mut Context,
        function: Value,
        work: &mut dyn FnMut(&mut Context, Callback) -> Outcome,
    ) -> Outcome;
    fn call_method(&self, cx: &mut Context, name: Symbol, receiver_and_args: &[Value]) -> Outcome;
    /// A number for each item, never NaN, if `compare` does nothing but put the items in the rising order of those.
    fn sort_keys(&self, cx: &mut Context, compare: Value, items: &[Value]) -> Option<Vec<f64>>;
    fn parameter_count(&self, heap: &Heap, function: Value) -> usize;
}

/// Something that looks like a mistake but does not stop the sketch.
pub struct Warning {
    pub at: TraceEntry,
    pub fault: Box<Fault>,
}

/// The state of one running sketch, apart from its code.
pub struct Context {
    pub heap: Heap,
    /// The sketch's top-level variables.
    pub globals: Vec<Value>,
    /// Boxed, so that an image's can be swapped in cheaply.
    pub canvas: Box<Canvas>,
    pub surface: Surface,
    pub(in crate::api) pushes: super::pushes::Pushes,
    /// The colours that string literals stand for.
    pub(in crate::api) parsed_colors: RefCell<FxHashMap<Value, Color>>,
    pub is_in_window: bool,
    pub window: Option<Arc<LiveWindow>>,
    pub has_read_window_size: bool,
    /// Whether frames may be run again, for a rewind or an edit.
    pub keeps_history: bool,
    /// True while frames that have passed once are run again, which must save, print and warn of nothing.
    pub is_repeating: bool,
    pub input: Input,
    pub controls: Controls,
    pub clock: Clock,
    pub angle_mode: AngleMode,
    /// The seed that the run began with, whatever `randomSeed` has done since. Saved pictures hold it.
    pub first_seed: u32,
    pub random: Random,
    pub noise: Noise,
    pub grab: Grab,
    pub plots: Plots,
    pub tasks: Vec<Task>,
    pub settings: super::settings::Settings,
    /// True while top-level statements run, when the canvas does not have its size yet.
    pub at_top_level: bool,
    pub files: Files,
    pub host: Rc<HostFunctions>,
    pub host_log: HostLog,
    /// Takes each line that the sketch prints.
    pub print: Box<dyn FnMut(&str)>,
    /// The step that called the running built-in.
    pub at: TraceEntry,
    /// Warnings that have not been shown yet.
    pub warnings: Vec<Warning>,
    warned: Vec<TraceEntry>,
    /// The table's variables by position: `Value::ABSENT` until read.
    pub variables: Vec<Value>,
    kept: Vec<Value>,
    pub runner: Option<Rc<dyn Runner>>,
}

impl Context {
    pub fn new(canvas: Canvas, print: Box<dyn FnMut(&str)>) -> Self {
        Self {
            heap: Heap::default(),
            globals: Vec::new(),
            canvas: Box::new(canvas),
            surface: Surface::default(),
            pushes: Default::default(),
            parsed_colors: RefCell::default(),
            is_in_window: false,
            window: None,
            has_read_window_size: false,
            keeps_history: false,
            is_repeating: false,
            input: Input::default(),
            controls: Controls::default(),
            clock: Clock::default(),
            angle_mode: AngleMode::default(),
            first_seed: 0,
            random: Random::new(0),
            noise: Noise::new(0),
            grab: Grab::default(),
            plots: Plots::default(),
            tasks: Vec::new(),
            settings: Default::default(),
            at_top_level: false,
            files: Files::default(),
            host: Rc::default(),
            host_log: HostLog::default(),
            print,
            at: TraceEntry::default(),
            warnings: Vec::new(),
            warned: Vec::new(),
            variables: vec![Value::ABSENT; table().variables.len()],
            kept: Vec::new(),
            runner: None,
        }
    }

    /// Begins a run, as `randomSeed` and `noiseSeed` would.
    pub fn seed(&mut self, seed: u32) {
        self.first_seed = seed;
        self.random = Random::new(seed);
        self.noise.seed(seed);
    }

    /// Every value held here, which a collection must keep.
    pub fn roots(&self) -> Vec<Value> {
        let mut roots =
            [&self.globals[..], &self.variables, &self.kept, &[self.surface.pixels], &self.controls.roots()].concat();
        roots.extend(self.tasks.iter().map(|task| task.subject));
        roots
    }

    /// Call this after changing anything that a built-in variable shows.
    pub fn variables_changed(&mut self) {
        self.variables.fill(Value::ABSENT);
    }

    /// Warns about the running call, once for each place in the source.
    #[cold]
    pub fn warn(&mut self, warning: impl FnOnce() -> Box<Fault>) {
        if !self.is_repeating && !self.warned.contains(&self.at) {
            self.warned.push(self.at);
            self.warnings.push(Warning { at: self.at, fault: warning() });
        }
    }

    /// Lets every place warn again, as it should once the code has changed.
    pub fn forget_warnings(&mut self) {
        self.warned.clear();
    }

    /// Keeps `value` alive while `work` calls back into the sketch. A built-in's arguments are kept anyway.
    #[inline]
    pub fn keeping<T>(&mut self, value: Value, work: impl FnOnce(&mut Self) -> T) -> T {
        self.kept.push(value);
        let result = work(self);
        self.kept.pop();
        result
    }

    #[inline]
    fn runner(&self) -> Outcome<Rc<dyn Runner>> {
        self.runner.clone().ok_or_else(|| Fault::new("No sketch is running."))
    }

    /// Calls a function of the sketch's, dropping the arguments it has no parameters for.
    /// Values that nothing else holds may be freed meanwhile: see [`Context::keeping`].
    #[inline]
    pub fn call(&mut self, function: Value, args: &[Value]) -> Outcome {
        self.call_on(function, Value::UNIT, args)
    }

    /// Like [`Context::call`], for a function that may use `this`.
    #[inline]
    pub fn call_on(&mut self, function: Value, this: Value, args: &[Value]) -> Outcome {
        self.with_callback(function, |cx, call| call(cx, this, args))
    }

    /// For calling a function many times: it is looked up only once.
    pub fn with_callback(&mut self, function: Value, mut work: impl FnMut(&mut Self, Callback) -> Outcome) -> Outcome {
        self.runner()?.prepare(self, function, &mut work)
    }

    /// Calls a method as the sketch would, so that its own version is the one that runs.
    pub fn call_method(&mut self, name: Symbol, receiver_and_args: &[Value]) -> Outcome {
        self.runner()?.call_method(self, name, receiver_and_args)
    }

    /// See [`Runner::sort_keys`].
    pub fn sort_keys(&mut self, compare: Value, items: &[Value]) -> Option<Vec<f64>> {
        self.runner.clone()?.sort_keys(self, compare, items)
    }

    /// How many arguments a function value takes.
    pub fn parameter_count(&self, function: Value) -> usize {
        self.runner.as_ref().map_or(0, |runner| runner.parameter_count(&self.heap, function))
    }
}
