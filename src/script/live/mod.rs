//! Takes in an edit: swaps code under the running state where it can, and asks for a restart where it must.
//!
//! The rule is that the sketch goes on to draw what the new code draws, given the state that running has built up.
//! So what the old code left behind has to go: [`settings`] takes back what it set or plotted, and
//! [`initialisers`] works its variables out again. [`closures`] decides which live closures get new bodies, and [`edit`]
//! finds what needs a restart.

mod call_graph;
mod closures;
mod edit;
mod initialisers;
mod plots;
mod settings;
mod slices;
pub mod tweaks;
mod variables;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::rc::{Rc, Weak};

use self::edit::Edit;
pub(in crate::script) use self::initialisers::StartUp;
use super::Script;
use crate::api::Context;
use crate::diagnostic::{Checked, Diagnostic};
use crate::script::ir::program::Program;
use crate::script::live::tweaks::{Literals, Tweaks};
use crate::script::syntax::sources::SourceFiles;
use crate::script::vm::explain::title;
use crate::script::vm::machine::Machine;
use crate::value::{FunctionId, Value};

/// One reading of a sketch's files.
pub struct Code {
    pub(in crate::script) program: Rc<Program>,
    pub(in crate::script) tweaks: Tweaks,
    pub(in crate::script) literals: Vec<(PathBuf, Literals)>,
}

impl Code {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        const FOR_EACH_STEP: usize = 200;
        self.program.all_functions().map(|function| function.steps.len() * FOR_EACH_STEP).sum()
    }
}

/// The code that was running at one time, and what start-up had done with it.
#[derive(Clone)]
pub struct Version {
    code: Rc<Code>,
    start_up: Rc<StartUp>,
    /// Its machine code, while that is still in use.
    machine: Weak<Machine>,
}

/// Why an edit was not swapped in.
pub enum Refusal {
    /// Only a restart can show it, for this reason.
    Restart(String),
    Failed(Box<Diagnostic>),
}

impl From<Box<Diagnostic>> for Refusal {
    fn from(error: Box<Diagnostic>) -> Self {
        Self::Failed(error)
    }
}

impl Script {
    /// Reads the files again, as the next version after `previous`. Nothing changes until [`Script::adopt`].
    pub fn read_edit(&mut self, cx: &mut Context, previous: &Code, tweaks: &Tweaks) -> Checked<Rc<Code>> {
        let files = SourceFiles::load(&self.origin, tweaks)?;
        let had_text =
            |name: &str| previous.program.sources.iter().any(|old| old.name == name && !old.text.trim().is_empty());
        if let Some(emptied) = files.sources.iter().find(|new| new.text.trim().is_empty() && had_text(&new.name)) {
            return Err(Box::new(Diagnostic::error(format!("{} is empty.", emptied.name))));
        }
        let mut program = self.resolve(&files, cx)?;
        closures::renumber(&previous.program, &mut program, &mut self.numbering);
        Ok(Code::new(program, tweaks.clone(), files.literals))
    }

    /// Names what `code` would change, if anything.
    pub fn changes(&self, code: &Code) -> Option<String> {
        Edit::between(&self.code.program, &code.program, &self.start_up).summary()
    }

    pub fn code(&self) -> &Rc<Code> {
        &self.code
    }

    pub fn version(&self) -> Version {
        Version { code: self.code.clone(), start_up: self.start_up.clone(), machine: Rc::downgrade(&self.machine) }
    }

    /// Goes back to the code that ran when the context was as it now is.
    pub fn revert(&mut self, cx: &mut Context, version: &Version) {
        self.start_up = version.start_up.clone();
        self.install(cx, version.code.clone(), version.machine.upgrade());
    }

    /// Swaps `code` in. After a refusal the old code is in place, but the state may have been changed in part.
    pub fn adopt(&mut self, cx: &mut Context, code: &Rc<Code>) -> Result<(), Refusal> {
        let (before, machine) = (self.version(), self.machine.clone());
        // Being over the memory limit is the running code's fault, which it will report itself.
        _ = machine.collect(cx);
        let edit = Edit::between(&before.code.program, &code.program, &before.start_up);
        edit.check(&cx.heap).map_err(Refusal::Restart)?;
        // Even unchanged code is replaced, so that errors point at today's lines.
        self.install(cx, code.clone(), None);
        self.carry_state_over(cx, &edit).inspect_err(|_| self.revert(cx, &before))
    }

    fn carry_state_over(&mut self, cx: &mut Context, edit: &Edit) -> Result<(), Refusal> {
        if edit.changed.is_empty() {
            return Ok(());
        }
        self.initialise_again(cx, edit)?;
        let declared = &edit.new.defined.globals;
        for (_, removed) in edit.old.defined.globals.iter().filter(|(name, _)| !declared.contains_key(*name)) {
            cx.globals[removed.global.0] = Value::UNIT;
        }
        self.check_live_closures(cx, edit)?;
        settings::revise(cx, edit)?;
        cx.forget_warnings();
        Ok(())
    }

    fn check_live_closures(&self, cx: &mut Context, edit: &Edit) -> Result<(), Refusal> {
        let orphan = |cx: &mut Context| {
            let is_orphan = |id: &FunctionId| edit.new.function(*id).is_none();
            cx.heap
                .closures_mut()
                .map(|closure| closure.function)
                .filter(is_orphan)
                .find_map(|id| edit.old.function(id))
        };
        // An initialiser that has just run may have dropped it.
        if orphan(cx).is_some() {
            _ = self.machine.collect(cx);
        }
        orphan(cx).map_or(Ok(()), |held| {
            Err(Refusal::Restart(format!("the sketch still holds {}, which has no clear match now", title(held))))
        })
    }
}

fn hash(parts: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}
