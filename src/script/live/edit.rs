//! The difference between two versions of a sketch, and whether it needs a restart.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::StartUp;
use crate::script::ir::program::{Function, Global, Operation, Program, Role};
use crate::script::vm::explain::title;
use crate::value::{FunctionId, Heap, Symbol};

pub struct Edit<'a> {
    pub old: &'a Program,
    pub new: &'a Program,
    pub start_up: &'a StartUp,
    /// Changed and added functions, then removed ones.
    pub changed: Vec<&'a Function>,
    /// The top-level variables whose initialisers changed, and those that are worked out from them.
    pub stale: BTreeSet<Global>,
}

impl<'a> Edit<'a> {
    pub fn between(old: &'a Program, new: &'a Program, start_up: &'a StartUp) -> Self {
        let differs =
            |function: &&Function| old.function(function.id).map(Function::fingerprint) != Some(function.fingerprint());
        let mut changed: Vec<_> = new.all_functions().filter(differs).collect();
        changed.sort_by_key(|function| function.spot());
        changed.extend(old.all_functions().filter(|function| new.function(function.id).is_none()));

        let changed_ids: FxHashSet<_> = changed.iter().map(|function| function.id).collect();
        let mut stale = BTreeSet::new();
        for unit in new.top_level.iter().filter_map(|&id| new.function(id)) {
            let mut ran = start_up.ran_for(unit.id).iter().filter_map(|&id| old.function(id));
            if let Role::Declaration(global) = unit.role
                && (changed_ids.contains(&unit.id) || ran.any(|run| run.reads().any(|read| stale.contains(&read))))
            {
                stale.insert(global);
            }
        }
        Self { old, new, start_up, changed, stale }
    }

    /// The reason why only a restart can show this edit, if there is one.
    pub fn check(&self, heap: &Heap) -> Result<(), String> {
        self.check_functions(heap)?;
        self.check_variables()?;
        self.check_order()?;
        self.check_classes(heap)
    }

    fn ran_at_start_up(&self) -> impl Iterator<Item = &'a Function> {
        self.old.all_functions().filter(|function| self.start_up.ran.contains(&function.id))
    }

    fn check_functions(&self, heap: &Heap) -> Result<(), String> {
        let mut methods_called = FxHashSet::default();
        for operation in self.ran_at_start_up().flat_map(Function::operations) {
            if let Operation::Method(name) = *operation {
                methods_called.insert(heap.names.text(name));
            }
        }
        // Built-in methods call this one.
        if ["connect", "attract", "applyFriction", "applyDrag"].iter().any(|name| methods_called.contains(name)) {
            methods_called.insert(heap.names.text(Symbol::APPLY_FORCE));
        }
        for &function in &self.changed {
            let is_new = self.old.function(function.id).is_none();
            let reason = match function.role {
                Role::Declaration(_) => continue,
                Role::Statement => "changed",
                Role::Function if matches!(&*function.name, "setup" | "preload") => "changed",
                Role::Function if function.name == "draw" && !self.new.defined.functions.contains_key("draw") => {
                    "is gone"
                }
                _ if self.start_up.ran.contains(&function.id) => "changed, and start-up ran it",
                _ if is_new && function.is_method() && methods_called.contains(function.short_name()) => {
                    "replaces a method that start-up called"
                }
                _ => continue,
            };
            return Err(format!("{} {reason}", title(function)));
        }
        Ok(())
    }

    /// An initialiser can be run again, but what the rest of start-up did with its variable cannot.
    fn check_variables(&self) -> Result<(), String> {
        for function in self.ran_at_start_up() {
            let is_stale = |global: &Global| self.stale.contains(global);
            let read = function.reads().find(is_stale).filter(|_| self.start_up.ran_outside.contains(&function.id));
            let used = read.map(|global| (global, "read")).or(function.assigns().find(is_stale).map(|it| (it, "set")));
            if let Some((global, verb)) = used {
                let name = self.new.global_name(global);
                return Err(format!("{name} changed, and {} {verb} it at start-up", title(function)));
            }
        }
        Ok(())
    }

    /// Top-level code runs in order, which matters to all but a plain value that no other top-level code uses.
    fn check_order(&self) -> Result<(), String> {
        let ran = self.old.top_level.iter().flat_map(|&unit| self.start_up.ran_for(unit));
        let used: BTreeSet<_> =
            ran.filter_map(|&id| self.old.function(id)).flat_map(|run| run.reads().chain(run.assigns())).collect();
        let matters = |id: &&FunctionId| {
            let (Some(unit), Some(_)) = (self.old.function(**id), self.new.function(**id)) else { return false };
            let is_plain = unit.operations().all(|operation| {
                use Operation::*;
                matches!(operation, Poll | SetGlobal(_) | Array | Map(_) | Negate | Binary(_))
            });
            !matches!(unit.role, Role::Declaration(global) if is_plain && !used.contains(&global))
        };
        let is_kept = self.old.top_level.iter().filter(matters).eq(self.new.top_level.iter().filter(matters));
        if is_kept { Ok(()) } else { Err("the order of the top-level code changed".to_owned()) }
    }

    fn check_classes(&self, heap: &Heap) -> Result<(), String> {
        let (old, new) = (&self.old.defined.classes, &self.new.defined.classes);
        let live: FxHashSet<_> = heap.object_classes().collect();
        let mut classes = new.by_id.iter().chain(&old.by_id);
        if let Some((_, class)) = classes.find(|(id, _)| {
            let [before, after] = [old, new].map(|classes| classes.by_id.get(*id).and_then(|class| class.parent));
            // A class that nothing has used yet may come and go freely.
            before != after && (live.contains(id) || old.by_id.contains_key(*id) && new.by_id.contains_key(*id))
        }) {
            return Err(format!("the parent of {} changed", class.name));
        }
        for function in self.changed.iter().filter(|function| function.short_name() == "constructor") {
            let Role::Method(class) = function.role else { continue };
            let name = heap.shapes.class_name(class);
            // By name, since a new constructor may hide the built-in class that the live objects have.
            if live.iter().any(|&id| old.lineage(id).any(|(_, ancestor)| ancestor.name == name)) {
                return Err(format!("{} changed, and objects made by it are alive", function.name));
            }
        }
        Ok(())
    }

    /// Names what changed, if anything did.
    pub fn summary(&self) -> Option<String> {
        const MOST_NAMED: usize = 4;
        let changed_ids: FxHashSet<_> = self.changed.iter().map(|function| function.id).collect();
        let code = self.changed.iter().filter(|function| match function.role {
            Role::Declaration(_) => self.new.function(function.id).is_none(),
            Role::Closure(unit) => !changed_ids.contains(&unit),
            _ => true,
        });
        let globals = self.new.defined.globals.iter().filter(|(_, declared)| self.stale.contains(&declared.global));
        let mut names: Vec<_> = globals.map(|(name, _)| name.clone()).collect();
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
