//! A sketch's code as the runtime sees it.

use std::rc::Rc;
use std::sync::Arc;

use super::{Code, Control, Origin, Tier, Tweaks, Unsaved};
use crate::api::{Context, HostFunctions, Progress, Registration};
use crate::diagnostic::{Checked, Diagnostic};
use crate::script::engine::host::host_functions;
use crate::script::ir::program::{Numbering, Program};
use crate::script::live::StartUp;
use crate::script::resolve::check::check_hosted;
use crate::script::resolve::resolve;
use crate::script::syntax::sources::SourceFiles;
use crate::script::vm::explain::title;
use crate::script::vm::machine::Machine;
use crate::stop::stoppable;
use crate::value::{FunctionId, Value, guarded};

/// The loaded code of one sketch. Use it inside [`with_deep_stack`](super::with_deep_stack).
pub struct Script {
    pub(super) origin: Origin,
    pub(super) code: Rc<Code>,
    pub(super) machine: Rc<Machine>,
    pub(super) numbering: Numbering,
    pub(super) start_up: Rc<StartUp>,
    tier: Tier,
    control: Arc<Control>,
}

impl Script {
    /// Reads and resolves the sketch for a fresh context. Nothing runs yet.
    #[cfg(feature = "internals")]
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
        let files = SourceFiles::load(origin, &tweaks)?;
        let mut numbering = Numbering::default();
        let code = Code::new(resolve(&files, &cx.host, &mut cx.heap, &mut numbering)?, tweaks, files.literals);
        cx.files.belong_to(origin.file(), origin.folder());
        control.attach(cx);
        let machine = Rc::new(Machine::new(code.program.clone(), tier, control.clone()));
        let mut script =
            Self { origin: origin.clone(), code, machine, numbering, start_up: Rc::default(), tier, control };
        script.install(cx, script.code.clone(), Some(script.machine.clone()));
        Ok(script)
    }

    /// Builds the table of a host's functions, which goes into the context before the sketch is loaded.
    pub fn host_functions(registrations: &[Registration]) -> Checked<HostFunctions> {
        host_functions(registrations)
    }

    /// The mistakes in a sketch that may call a host's functions.
    pub fn check(origin: &Origin, host: &[Registration]) -> Checked<Vec<Diagnostic>> {
        Ok(check_hosted(origin, &Unsaved::new(), &host_functions(host)?))
    }

    /// Makes this the sketch that a stop reaches on this thread, which may run others too.
    pub fn attach(&self, cx: &mut Context) {
        self.control.attach(cx);
    }

    pub fn set_origin(&mut self, origin: Origin) {
        self.origin = origin;
    }

    /// Resolves a new reading of the files, and keeps the numbers of what was there before.
    pub(super) fn resolve(&mut self, files: &SourceFiles, cx: &mut Context) -> Checked<Program> {
        resolve(files, &cx.host, &mut cx.heap, &mut self.numbering)
    }

    /// Makes `code` the code that runs, on the machine that it had before or else a new one.
    pub(super) fn install(&mut self, cx: &mut Context, code: Rc<Code>, machine: Option<Rc<Machine>>) {
        let new_machine = || Rc::new(Machine::new(code.program.clone(), self.tier, self.control.clone()));
        self.machine = machine.unwrap_or_else(new_machine);
        self.code = code;
        cx.globals.resize(self.numbering.global_count(), Value::UNIT);
        cx.runner = Some(self.machine.clone());
        if self.may_save_vectors(&cx.heap) {
            cx.canvas.keep_vectors();
        }
    }

    pub(super) fn run(&self, cx: &mut Context, id: FunctionId, args: &[Value]) -> Checked<()> {
        cx.settings.root = id;
        let result = self.machine.invoke(cx, id, [Value::UNIT; 2], args);
        cx.settings.root = FunctionId::default();
        result.map(drop).map_err(|fault| self.explain(cx, &fault))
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

    /// Gives each waiting [task](crate::api::Task) one turn.
    pub fn run_tasks(&self, cx: &mut Context) -> Checked<()> {
        let mut index = 0;
        for _ in 0..cx.tasks.len() {
            // It stays listed while it runs, which keeps its subject alive.
            let Some(&task) = cx.tasks.get(index) else { break };
            cx.at = task.at;
            let turn = || (task.step)(cx, task.subject).and_then(|progress| self.machine.poll(cx).map(|()| progress));
            match stoppable(|| guarded(turn)) {
                Ok(Progress::Ongoing) => index += 1,
                Ok(Progress::Finished) => drop(cx.tasks.remove(index)),
                Err(mut fault) => {
                    fault.trace.push(task.at);
                    return Err(self.explain(cx, &fault));
                }
            }
        }
        Ok(())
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
    pub fn doubts(&self, cx: &Context) -> Vec<Diagnostic> {
        self.machine.program.doubts(&cx.heap)
    }

    pub fn take_warnings(&self, cx: &mut Context) -> Vec<Diagnostic> {
        let warnings = std::mem::take(&mut cx.warnings).into_iter().map(|mut warning| {
            // A warning from outside any call has no place.
            warning.fault.trace.extend(self.machine.program.spot(warning.at).map(|_| warning.at));
            self.explain(cx, &warning.fault).into_warning()
        });
        warnings.collect()
    }
}
