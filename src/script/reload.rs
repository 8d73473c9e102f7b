//! Takes in an edit: swaps code under the running state where it can, and asks for a restart where it must.

use std::collections::BTreeSet;
use std::rc::{Rc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};

use super::explain::title;
use super::loaded::Startup;
use super::machine::Machine;
use super::program::{Function, Global, Operation, Program, Role};
use super::resolve::resolve;
use super::sources::Files;
use super::{Checked, Diagnostic, Script};
use crate::api::Context;
use crate::value::{FunctionId, Heap, Value};

/// What an edit came to. The text says why.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Reload {
    Unchanged,
    Swapped(String),
    Restart(String),
}

/// The sketch's code at one time.
#[derive(Clone)]
pub struct Version {
    program: Rc<Program>,
    /// Its machine code, while that is still in use.
    machine: Weak<Machine>,
}

impl Version {
    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> usize {
        const FOR_EACH_STEP: usize = 200;
        self.program.all_functions().map(|function| function.steps.len() * FOR_EACH_STEP).sum()
    }
}

/// The reason why an edit cannot be swapped in.
struct Restart(String);

impl Script {
    /// Reads the files again. After an error, the old code is still in place.
    pub fn reload(&mut self, cx: &mut Context) -> Checked<Reload> {
        let files = Files::load(&self.origin, &self.tweaks)?;
        let before = &self.machine;
        let had_text =
            |name: &str| before.program.sources.iter().any(|old| old.name == name && !old.text.trim().is_empty());
        if let Some(emptied) =
            files.sources.iter().find(|source| source.text.trim().is_empty() && had_text(&source.name))
        {
            return Err(Box::new(Diagnostic::error(format!("{} is empty.", emptied.name))));
        }
        let program = resolve(&files, &mut cx.heap, &mut self.numbering)?;
        if !self.startup.finished {
            return Ok(Reload::Restart("start-up had not finished".to_owned()));
        }
        let reload = self.swap_in(cx, Rc::new(program), false)?;
        self.literals = files.literals;
        self.forget_stale_tweaks();
        Ok(reload)
    }

    pub fn version(&self) -> Version {
        Version { program: self.machine.program.clone(), machine: Rc::downgrade(&self.machine) }
    }

    /// Goes back to the code that ran when the context was as it now is.
    pub fn revert(&mut self, cx: &mut Context, version: &Version) {
        self.install(cx, version.machine.upgrade().unwrap_or_else(|| self.machine_for(version.program.clone())));
    }

    /// Takes in a version as an edit, with no restart whatever it changes. False if it is running already.
    pub fn adopt(&mut self, cx: &mut Context, version: &Version) -> Checked<bool> {
        let is_new = !Rc::ptr_eq(&self.machine.program, &version.program);
        if is_new { self.swap_in(cx, version.program.clone(), true).map(|_| true) } else { Ok(false) }
    }

    fn swap_in(&mut self, cx: &mut Context, program: Rc<Program>, regardless: bool) -> Checked<Reload> {
        let before = self.machine.clone();
        // Being over the memory limit is the running code's fault, which it will report itself.
        _ = before.collect(cx);
        let edit = Edit::between(&before.program, &program, &self.startup);
        let stale = edit.stale_variables(&cx.heap);
        let moves =
            match edit.check_startup(&stale).and(edit.check_classes(&cx.heap)).and(edit.closure_moves(&mut cx.heap)) {
                Ok(moves) => moves,
                Err(_) if regardless => FxHashMap::default(),
                Err(Restart(reason)) => return Ok(Reload::Restart(reason)),
            };
        let summary = edit.summary(&stale);

        // Even unchanged code is replaced, so that errors point at today's lines.
        let globals = cx.heap.new_array(cx.globals.clone());
        self.install(cx, self.machine_for(program));
        let unmoved: Vec<_> = cx.heap.closures_mut().map(|closure| closure.function).collect();
        for closure in cx.heap.closures_mut() {
            closure.function = moves.get(&closure.function).copied().unwrap_or(closure.function);
        }
        let is_stale = |role| matches!(role, Role::Declaration(global) if stale.contains(&global));
        // An initialiser must mean what it would at start-up, before `setup` has chosen any modes.
        let modes = (std::mem::take(&mut cx.canvas.style_mut().color_mode), std::mem::take(&mut cx.angle_mode));
        let initialised = cx.keeping(globals, |cx| self.run_units(cx, is_stale));
        (cx.canvas.style_mut().color_mode, cx.angle_mode) = modes;
        if let Err(error) = initialised {
            cx.heap.closures_mut().zip(unmoved).for_each(|(closure, function)| closure.function = function);
            cx.globals = cx.heap.array(globals).unwrap_or_default().to_vec();
            self.install(cx, before);
            return Err(error);
        }
        let declared = &self.machine.program.defined.globals;
        for (_, removed) in before.program.defined.globals.iter().filter(|(name, _)| !declared.contains_key(*name)) {
            cx.globals[removed.global.0] = Value::UNIT;
        }
        Ok(summary.map_or(Reload::Unchanged, |summary| {
            cx.forget_warnings();
            Reload::Swapped(summary)
        }))
    }
}

/// The difference between two versions of a sketch.
struct Edit<'a> {
    old: &'a Program,
    new: &'a Program,
    startup: &'a Startup,
    /// Changed and added functions, then removed ones.
    changed: Vec<&'a Function>,
}

impl<'a> Edit<'a> {
    fn between(old: &'a Program, new: &'a Program, startup: &'a Startup) -> Self {
        let differs =
            |function: &&Function| old.function(function.id).map(Function::fingerprint) != Some(function.fingerprint());
        let mut changed: Vec<_> = new.all_functions().filter(differs).collect();
        changed.sort_by_key(|function| function.spot());
        let removed = old.all_functions().filter(|function| new.function(function.id).is_none());
        Self { old, new, startup, changed: changed.into_iter().chain(removed).collect() }
    }

    /// The top-level variables whose initialisers changed, and those that are worked out from them.
    fn stale_variables(&self, heap: &Heap) -> BTreeSet<Global> {
        let mut stale = BTreeSet::new();
        for function in self.new.top_level.iter().filter_map(|&id| self.new.function(id)) {
            if let Role::Declaration(global) = function.role
                && (self.changed.iter().any(|changed| changed.id == function.id)
                    || !stale.is_empty()
                        && self.reach(heap, function).iter().any(|run| reads(run).any(|read| stale.contains(&read))))
            {
                stale.insert(global);
            }
        }
        stale
    }

    /// A function and all that it may call at once. A closure that it only makes and keeps does not count.
    fn reach(&self, heap: &Heap, start: &'a Function) -> Vec<&'a Function> {
        let mut reached = vec![start];
        let mut next = 0;
        while let Some(&function) = reached.get(next) {
            next += 1;
            for other in self.new.all_functions() {
                let ran = || self.startup.ran.contains(&other.id);
                let calls = |operation: &Operation| match operation {
                    Operation::Call(id) => *id == other.id,
                    Operation::Closure(id) => *id == other.id && ran(),
                    Operation::CallValue => matches!(other.role, Role::Closure(_)) && ran(),
                    Operation::Method(name) => ran() && short_name(other) == heap.names.text(*name),
                    _ => false,
                };
                if !reached.iter().any(|known| known.id == other.id) && function.operations().any(calls) {
                    reached.push(other);
                }
            }
        }
        reached
    }

    fn check_startup(&self, stale: &BTreeSet<Global>) -> Result<(), Restart> {
        let ran = || self.old.all_functions().filter(|function| self.startup.ran.contains(&function.id));
        for &function in &self.changed {
            let is_new = self.old.function(function.id).is_none();
            let reason = match function.role {
                Role::Declaration(_) => continue,
                Role::Statement => "changed",
                Role::Function if matches!(&*function.name, "setup" | "preload") => "changed",
                _ if self.startup.ran.contains(&function.id) => "changed, and start-up ran it",
                Role::Method(_)
                    if is_new
                        && ran()
                            .any(|other| other.role != Role::Function && short_name(other) == short_name(function)) =>
                {
                    "replaces a method that start-up ran"
                }
                _ => continue,
            };
            return Err(Restart(format!("{} {reason}", title(function))));
        }
        for reader in self.startup.readers.iter().filter_map(|&id| self.old.function(id)) {
            if let Some(global) = reads(reader).find(|global| stale.contains(global)) {
                return Err(Restart(format!(
                    "{} changed, and {} read it at start-up",
                    self.new.global_name(global),
                    title(reader)
                )));
            }
        }
        Ok(())
    }

    fn check_classes(&self, heap: &Heap) -> Result<(), Restart> {
        let (old, new) = (&self.old.defined.classes, &self.new.defined.classes);
        if let Some(class) =
            new.by_id.iter().find(|(id, class)| old.by_id.get(*id).and_then(|old| old.parent) != class.parent)
        {
            return Err(Restart(format!("the parent of {} changed", class.1.name)));
        }
        let live: FxHashSet<_> = heap.object_classes().collect();
        for function in self.changed.iter().filter(|function| short_name(function) == "constructor") {
            let Role::Method(class) = function.role else { continue };
            let name = heap.shapes.class_name(class);
            // By name, since a new constructor may hide the built-in class that the live objects have.
            if live.iter().any(|&id| old.lineage(id).any(|(_, ancestor)| ancestor.name == name)) {
                return Err(Restart(format!("{} changed, and objects made by it are alive", function.name)));
            }
        }
        Ok(())
    }

    /// The new number of each live closure whose ordinal has shifted.
    fn closure_moves(&self, heap: &mut Heap) -> Result<FxHashMap<FunctionId, FunctionId>, Restart> {
        let live: BTreeSet<_> = heap.closures_mut().map(|closure| closure.function).collect();
        let mut moves = FxHashMap::default();
        for old in live.into_iter().filter_map(|id| self.old.function(id)) {
            let siblings = |program: &'a Program| program.all_functions().filter(|other| other.role == old.role);
            let is_shifted =
                matches!(old.role, Role::Closure(_)) && siblings(self.old).count() != siblings(self.new).count();
            let twin = siblings(self.new).filter(|_| is_shifted).find(|new| new.fingerprint() == old.fingerprint());
            match twin.or(self.new.function(old.id)) {
                Some(new) if new.captures == old.captures && new.parameters == old.parameters => {
                    _ = moves.insert(old.id, new.id)
                }
                // Its variable is about to get a new value, or is gone.
                _ if self.is_replaced_with_its_variable(old) => _ = moves.insert(old.id, FunctionId::default()),
                Some(_) => return Err(Restart(format!("{} now takes other variables", title(old)))),
                None => return Err(Restart(format!("{} is gone, and the sketch still holds it", title(old)))),
            }
        }
        Ok(moves)
    }

    fn is_replaced_with_its_variable(&self, closure: &Function) -> bool {
        self.changed
            .iter()
            .any(|unit| closure.role == Role::Closure(unit.id) && matches!(unit.role, Role::Declaration(_)))
    }

    fn summary(&self, stale: &BTreeSet<Global>) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let code = self.changed.iter().filter(|function| match function.role {
            Role::Declaration(_) => self.new.function(function.id).is_none(),
            Role::Closure(unit) => !self.changed.iter().any(|other| other.id == unit),
            _ => true,
        });
        let mut names: Vec<_> = stale.iter().map(|&global| self.new.global_name(global).to_owned()).collect();
        names.extend(code.map(|function| {
            if matches!(function.role, Role::Closure(_)) { title(function) } else { function.name.clone() }
        }));
        names.dedup();
        let more = names.len().saturating_sub(MOST_NAMED);
        names.truncate(MOST_NAMED);
        let rest = if more > 0 { format!(" and {more} more") } else { String::new() };
        (!names.is_empty()).then(|| format!("{}{rest} changed", names.join(", ")))
    }
}

fn short_name(function: &Function) -> &str {
    function.name.rsplit('.').next().unwrap_or_default()
}

fn reads(function: &Function) -> impl Iterator<Item = Global> {
    function.operations().filter_map(|operation| match operation {
        Operation::Global(global) => Some(*global),
        _ => None,
    })
}
