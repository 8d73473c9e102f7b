//! What the inspector needs to know of a sketch's top-level variables and classes.

use crate::api::{Context, Entry};
use crate::script::{Code, Script};
use crate::value::{ClassId, Value};

pub struct Variable<'a> {
    pub name: &'a str,
    /// Its position in `Context::globals`.
    pub slot: usize,
    pub is_constant: bool,
}

impl Code {
    /// In the order in which they are declared.
    pub fn variables(&self) -> impl Iterator<Item = Variable<'_>> {
        let globals = self.program.defined.globals.iter();
        globals.map(|(name, declared)| Variable { name, slot: declared.global.0, is_constant: declared.constant })
    }

    pub fn variable(&self, name: &str) -> Option<Variable<'_>> {
        self.variables().find(|variable| variable.name == name)
    }
}

impl Script {
    /// Sets a top-level variable from outside, between two calls. `None` if it is a constant, or is not there.
    pub fn set_variable(&mut self, cx: &mut Context, name: &str, value: Value) -> Option<()> {
        let global = self.code.program.defined.globals.get(name).filter(|declared| !declared.constant)?.global;
        cx.globals[global.0] = value;
        // Machine code has such a variable folded in. The history's earlier states keep to the earlier machine.
        if !self.code.program.assigned.contains(&global) {
            self.install(cx, self.code.clone(), None);
        }
        Some(())
    }

    /// The built-ins that work out the computed fields of a class.
    pub fn properties(&self, class: ClassId) -> Vec<Entry> {
        let classes = &self.code.program.defined.classes;
        classes.property_names(class).into_iter().filter_map(|name| classes.property(class, name)).collect()
    }

    /// For use between two calls. Being over the memory limit is for the running code to report.
    pub fn collect_if_due(&self, cx: &mut Context) {
        if cx.heap.wants_collection() {
            _ = self.machine.collect(cx);
        }
    }
}
