//! Calls of the host's functions. They hide built-in functions, and the sketch's own names hide them.

use rhai::Position;

use super::{Resolver, constant};
use crate::api::{HostFunction, Owner, table};
use crate::script::ir::program::{Expr, Operation};
use crate::script::vm::explain::wrong_count;
use crate::value::{Kind, nearest};

impl Resolver<'_> {
    pub(super) fn host_takes(&self, name: &str, count: usize) -> bool {
        self.host.get(name).is_some_and(|function| function.accepts(count))
    }

    /// The host must have a function of this name.
    pub(super) fn call_host(&mut self, name: &str, mut operands: Vec<Expr>, position: Position) -> Expr {
        if !self.host_takes(name, operands.len()) {
            let fault = wrong_count(name, operands.len(), &self.host[name].signatures(name));
            return self.fail_before(operands, position, &fault);
        }
        operands.splice(..0, self.host.get_index_of(name).map(constant));
        self.apply(Operation::Builtin(HostFunction::entry()), position, operands)
    }

    /// Whether `value.name(…)` may mean the host's `name(value, …)`: no class or value has such a method.
    pub(super) fn is_host_method(&self, name: &str, count: usize) -> bool {
        self.host_takes(name, count + 1)
            && !self.defined.functions.contains_key(name)
            && !self.defined.classes.by_id.values().any(|class| class.methods.contains_key(name))
            && !table().owners().any(|owner| owner != Owner::Global && table().function(owner, name).is_some())
    }

    /// A closure in the receiver's field of that name comes first.
    pub(super) fn call_host_method(&mut self, name: &str, operands: Vec<Expr>, position: Position) -> Expr {
        let mut block = Vec::new();
        let held: Vec<_> = operands.into_iter().map(|value| Expr::Local(self.hold(&mut block, value))).collect();
        let symbol = self.names.intern(name);
        let field = self.apply(Operation::FieldIfAny(symbol), position, held[..1].to_vec());
        let is_function = self.apply(Operation::Is(Kind::Function), position, vec![field]);
        let field = self.apply(Operation::FieldIfAny(symbol), position, held[..1].to_vec());
        let own = self.apply(Operation::CallValue, position, [&[field], &held[..]].concat());
        block.push(Expr::choose(is_function, own, self.call_host(name, held, position)));
        Expr::Block(block)
    }

    /// A host's function where a function is expected, as in `numbers.map(twice)`.
    pub(super) fn host_as_value(&mut self, name: &str, position: Position) -> Option<Expr> {
        let counts = self.host.get(name)?.forms.iter().map(Vec::len);
        let count = counts.min_by_key(|&count| (count == 0, count))?;
        Some(
            self.wrapping_closure(count, position, |resolver, arguments| resolver.call_host(name, arguments, position)),
        )
    }

    /// The host's function that `name` is a misspelling of, unless another function is closer.
    pub(super) fn nearest_host_function(&self, name: &str) -> Option<&str> {
        let host = nearest(name, self.host.keys().map(String::as_str))?;
        let built_in = table().function_names(Owner::Global).map(|name| -> &str { name });
        nearest(name, self.defined.functions.keys().map(String::as_str).chain(built_in).chain([host]))
            .filter(|&closest| closest == host)
    }
}
