//! Which functions each step may call, as far as can be told without running it.

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::script::ir::program::{Function, Operation, Program};
use crate::value::{FunctionId, Names, Symbol};

pub struct CallGraph {
    /// Methods, and closures that are written as the value of a field.
    members: FxHashMap<Symbol, Vec<FunctionId>>,
    /// Closures, and functions that are used as values.
    pub values: Vec<FunctionId>,
    /// Rhai's method for calling a function value.
    call: Option<Symbol>,
    callees: FxHashMap<FunctionId, Vec<FunctionId>>,
    callers: FxHashMap<FunctionId, Vec<FunctionId>>,
}

impl CallGraph {
    pub fn of(program: &Program, names: &Names) -> Self {
        let (members, callees, callers) = Default::default();
        let mut graph = Self { members, values: Vec::new(), call: names.find("call"), callees, callers };
        program.all_functions().for_each(|function| graph.find_targets(function, names));
        for function in program.all_functions() {
            let callees: FxHashSet<_> = function.operations().flat_map(|it| graph.targets(it)).copied().collect();
            callees.iter().for_each(|&callee| graph.callers.entry(callee).or_default().push(function.id));
            graph.callees.insert(function.id, callees.into_iter().collect());
        }
        graph
    }

    fn find_targets(&mut self, function: &Function, names: &Names) {
        if let Some(name) = names.find(function.short_name()).filter(|_| function.is_method()) {
            self.members.entry(name).or_default().push(function.id);
        }
        function.body.walk(&mut |expr| {
            let (fields, contents) = match function.applied(expr) {
                Some((Operation::Closure(id), _)) => return self.values.push(*id),
                Some((Operation::Map(names), contents)) => (&names[..], contents),
                Some((Operation::SetField(name), operands)) => (std::slice::from_ref(name), &operands[1..]),
                _ => return,
            };
            for (&name, content) in fields.iter().zip(contents) {
                if let Some((Operation::Closure(id), _)) = function.applied(content) {
                    self.members.entry(name).or_default().push(*id);
                }
            }
        });
    }

    /// Making a closure counts as calling it, since a built-in such as `map` may do so at once.
    pub fn targets<'a>(&'a self, operation: &'a Operation) -> &'a [FunctionId] {
        match operation {
            Operation::Call(id) | Operation::Closure(id) => std::slice::from_ref(id),
            Operation::CallValue => &self.values,
            Operation::Method(name) if Some(*name) == self.call => &self.values,
            Operation::Method(name) => self.members.get(name).map_or(&[], Vec::as_slice),
            _ => &[],
        }
    }

    /// These functions, and all that they may call.
    pub fn below(&self, roots: impl IntoIterator<Item = FunctionId>) -> FxHashSet<FunctionId> {
        reachable(&self.callees, roots)
    }

    /// These functions, and all that may call them.
    pub fn above(&self, leaves: impl IntoIterator<Item = FunctionId>) -> FxHashSet<FunctionId> {
        reachable(&self.callers, leaves)
    }
}

fn reachable<T: Copy + Eq + Hash>(edges: &FxHashMap<T, Vec<T>>, starts: impl IntoIterator<Item = T>) -> FxHashSet<T> {
    let (mut queue, mut reached): (Vec<_>, FxHashSet<_>) = (starts.into_iter().collect(), FxHashSet::default());
    while let Some(node) = queue.pop() {
        if reached.insert(node) {
            queue.extend(edges.get(&node).into_iter().flatten());
        }
    }
    reached
}
