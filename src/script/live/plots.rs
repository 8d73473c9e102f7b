//! Finds out which plots the edited code still makes.

use super::call_graph::CallGraph;
use crate::api::{CALLBACKS, CallAfterEdit, SettingCall};
use crate::script::ir::program::{Expr, Operation, Program};
use crate::value::Heap;

/// The first arguments of the calls of `plot` that can be reached: `None` for a name that is worked out.
pub struct PlottedNames<'a>(Vec<Option<&'a str>>);

impl<'a> PlottedNames<'a> {
    pub fn of(program: &Program, heap: &'a Heap) -> Self {
        let graph = CallGraph::of(program, &heap.names);
        let callbacks = CALLBACKS.iter().filter_map(|name| program.defined.functions.get(*name));
        let roots = callbacks.flat_map(|overloads| &overloads.0).map(|signature| signature.id);
        let mut names = Vec::new();
        for function in
            graph.below(roots.chain(graph.values.iter().copied())).iter().filter_map(|&id| program.function(id))
        {
            function.body.walk(&mut |expr| match function.applied(expr) {
                Some((Operation::Builtin(entry), [name, ..])) if entry.name() == "plot" => {
                    names.push(if let Expr::Constant(name) = name { heap.text(*name) } else { None });
                }
                _ => {}
            });
        }
        Self(names)
    }

    /// `unchanged` is where the call that plotted `name` now is, if the edit has not touched it.
    pub fn judge(&self, name: &str, unchanged: Option<SettingCall>) -> CallAfterEdit {
        match unchanged {
            Some(call) => CallAfterEdit::Same(call),
            None if self.0.contains(&Some(name)) => CallAfterEdit::Named,
            None if self.0.contains(&None) => CallAfterEdit::Unknown,
            None => CallAfterEdit::Gone,
        }
    }
}
