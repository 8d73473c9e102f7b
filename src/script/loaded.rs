//! A sketch's code as the runtime sees it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::explain::title;
use super::machine::Machine;
use super::program::{Numbering, Program, Role};
use super::resolve::resolve;
use super::sources::Files;
use super::tweaks::{Literals, Tweaks};
use super::{Checked, Control, Diagnostic, Origin, Severity, Tier};
use crate::api::Context;
use crate::value::{FunctionId, Value};

/// What ran before the first frame. An edit to any of it needs a restart.
#[derive(Default)]
pub(super) struct Startup {
    pub finished: bool,
    pub ran: FxHashSet<FunctionId>,
    /// Those that ran outside an initialiser, and so cannot be run again when a variable they read changes.
    pub readers: BTreeSet<FunctionId>,
}

/// The loaded code of one sketch. Use it inside [`with_deep_stack`](super::with_deep_stack).
pub struct Script {
    pub(super) origin: Origin,
    pub(super) machine: Rc<Machine>,
    pub(super) numbering: Numbering,
    pub(super) startup: Startup,
    pub tweaks: Tweaks,
    pub(super) literals: Vec<(PathBuf, Literals)>,
    tier: Tier,
    control: Arc<Control>,
}

impl Script {
    /// Reads and resolves the sketch for a fresh context. Nothing runs yet.
    pub fn load(origin: &Origin, cx: &mut Context, tier: Tier, control: Arc<Control>) -> Checked<Self> {
        Self::load_tweaked(origin, Tweaks::default(), cx, tier, control)
    }

    pub fn load_tweaked(
        origin: &Origin,
        tweaks: Tweaks,
        cx: &mut Context,
        tier: Tier,
        control: Arc<Control>,
    ) -> Checked<Self> {
        let files = Files::load(origin, &tweaks)?;
        let mut numbering = Numbering::default();
        let program = Rc::new(resolve(&files, &mut cx.heap, &mut numbering)?);
        cx.files.belong_to(origin.file(), origin.folder());
        control.attach(cx);
        let machine = Rc::new(Machine::new(program, tier, control.clone()));
        let mut script = Self {
            origin: origin.clone(),
            machine: machine.clone(),
            numbering,
            startup: Startup::default(),
            tweaks,
            literals: files.literals,
            tier,
            control,
        };
        script.install(cx, machine);
        script.forget_stale_tweaks();
        Ok(script)
    }

    pub(super) fn machine_for(&self, program: Rc<Program>) -> Rc<Machine> {
        Rc::new(Machine::new(program, self.tier, self.control.clone()))
    }

    pub(super) fn install(&mut self, cx: &mut Context, machine: Rc<Machine>) {
        cx.globals.resize(self.numbering.global_count(), Value::UNIT);
        cx.runner = Some(machine.clone());
        self.machine = machine;
    }

    pub(super) fn run(&self, cx: &mut Context, id: FunctionId, args: &[Value]) -> Checked<()> {
        let result = self.machine.invoke(cx, id, [Value::UNIT; 2], args);
        result.map(drop).map_err(|fault| self.explain(cx, &fault))
    }

    pub fn run_top_level(&mut self, cx: &mut Context) -> Checked<()> {
        self.run_units(cx, |_| true)
    }

    /// Runs the chosen top-level declarations and statements, in order.
    pub(super) fn run_units(&mut self, cx: &mut Context, chosen: impl Fn(Role) -> bool) -> Checked<()> {
        let machine = self.machine.clone();
        let units = machine.program.top_level.iter().filter_map(|&id| machine.program.function(id));
        cx.at_top_level = true;
        cx.variables_changed();
        let result = units.filter(|unit| chosen(unit.role)).try_for_each(|unit| {
            let result = self.run(cx, unit.id, &[]);
            self.note_startup(unit.role == Role::Statement);
            result
        });
        cx.at_top_level = false;
        cx.variables_changed();
        result
    }

    fn note_startup(&mut self, as_readers: bool) {
        for id in self.machine.take_ran() {
            self.startup.ran.insert(id);
            self.startup.readers.extend(as_readers.then_some(id));
        }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.machine.program.defined.functions.contains_key(name)
    }

    /// Calls one of the sketch's functions, if it has it, with the arguments it has parameters for.
    pub fn call(&self, cx: &mut Context, name: &str, args: &[Value]) -> Checked<()> {
        let overloads = self.machine.program.defined.functions.get(name);
        let function =
            overloads.and_then(|overloads| overloads.taking(args.len()).or(overloads.taking(0)).or(overloads.first()));
        function.map_or(Ok(()), |id| self.run(cx, id, args))
    }

    /// Call this after `setup`.
    pub fn finish_startup(&mut self) {
        self.note_startup(true);
        self.startup.finished = true;
    }

    /// A line for each busy function that was not compiled, with the reason.
    pub fn not_compiled(&self) -> Vec<String> {
        let line = |function| {
            Some(format!(
                "{} was not compiled: {}.",
                title(function),
                self.machine.jit.as_ref()?.declined(function.id)?
            ))
        };
        self.machine.program.all_functions().filter_map(line).collect()
    }

    /// The report for a fault that came up in a callback.
    pub fn explain(&self, cx: &Context, fault: &crate::value::Fault) -> Box<Diagnostic> {
        self.machine.program.explain(&cx.heap, fault)
    }

    /// What looks wrong in the code as it stands, but would never fail.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        self.machine.program.misspelt_callbacks()
    }

    pub fn take_warnings(&self, cx: &mut Context) -> Vec<Diagnostic> {
        let warnings = std::mem::take(&mut cx.warnings).into_iter().map(|mut warning| {
            // A warning from outside any call has no place.
            warning.fault.trace.extend(self.machine.program.spot(warning.at).map(|_| warning.at));
            Diagnostic { severity: Severity::Warning, ..*self.explain(cx, &warning.fault) }
        });
        warnings.collect()
    }
}
