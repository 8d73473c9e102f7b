//! What a bare name means: a local, a top-level variable, a built-in one, or a function as a value.

use rhai::Position;

use super::{Resolver, constant};
use crate::api::{Constant, Entry, Owner, table};
use crate::script::ir::program::{Expr, Local, Operation, Role};
use crate::script::syntax::hints::hint_for_name;
use crate::value::{Cause, ClassId, Fault, FunctionId, nearest};

/// How many of the latest locals a misspelt name is compared with.
const LOCALS_COMPARED: usize = 256;

impl Resolver<'_> {
    pub(super) fn is_own_variable(&self, name: &str) -> bool {
        self.is_local(name) || self.defined.globals.contains_key(name)
    }

    /// One of the sketch's variables, or a built-in variable or constant.
    pub(super) fn variable(&mut self, name: &str, position: Position) -> Option<Expr> {
        if let Some(variable) = self.local(name) {
            return Some(self.read_local(variable));
        }
        if let Some(declared) = self.defined.globals.get(name) {
            return Some(self.apply(Operation::Global(declared.global), position, Vec::new()));
        }
        if let Some(index) = table().variables.get_index_of(name) {
            return Some(self.apply(Operation::Variable(index), position, Vec::new()));
        }
        Some(match *table().constants.get(name)? {
            Constant::Number(number) => constant(number),
            Constant::Word(word) => self.text(word),
            Constant::Key(word, code) => Expr::Constant(self.names.key(word, code)),
        })
    }

    pub(super) fn name(&mut self, name: &str, position: Position) -> Expr {
        if let Some(variable) = self.variable(name, position) {
            return variable;
        }
        if let Some(function) = self.defined.functions.get(name).and_then(|overloads| overloads.first()) {
            return self.apply(Operation::Closure(function), position, Vec::new());
        }
        if let Some(function) = self.host_as_value(name, position) {
            return function;
        }
        let fault = self.unknown_variable(name);
        self.fail(position, &fault)
    }

    /// A built-in where a function is expected, as in `numbers.map(floor)`. Anywhere else, a name such as
    /// `color` or `size` is far more likely to be a variable that was never declared.
    pub(super) fn builtin_as_value(&mut self, entry: Entry, position: Position) -> Expr {
        let required = entry.forms().map(|form| form.parameters().filter(|parameter| !parameter.optional).count());
        let count = required.min().unwrap_or(0).max(usize::from(entry.accepts(1)));
        self.wrapping_closure(count, position, |resolver, arguments| {
            resolver.apply(Operation::Builtin(entry), position, arguments)
        })
    }

    /// A closure that passes its `count` arguments on to `call`.
    pub(super) fn wrapping_closure(
        &mut self,
        count: usize,
        position: Position,
        call: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let id = self.next_closure();
        self.open(id, Role::Closure(self.unit.id), self.spot(position), &vec!["".into(); count], false);
        let arguments = (0..count).map(|index| Expr::Local(Local(Local::FIRST_PARAMETER + index))).collect();
        let body = call(self, arguments);
        self.close(body);
        self.apply(Operation::Closure(id), position, Vec::new())
    }

    /// A closure is known by the unit it is in, and its ordinal there.
    pub(super) fn next_closure(&mut self) -> FunctionId {
        self.closure_count += 1;
        self.numbering.function(format!("{} closure {}", self.unit.id.0, self.closure_count))
    }

    pub(super) fn unknown_variable(&self, name: &str) -> Box<Fault> {
        let fault = Fault::new(format!("There is no variable `{name}`."));
        if let Some(hint) = hint_for_name(name) {
            return fault.hint(hint);
        }
        let classes = &self.defined.classes;
        // A library's class that only its functions make is unlikely to be what was meant.
        let class = classes.by_name.get(name).filter(|&&id| id != ClassId::MAP);
        if class.is_some_and(|&id| classes.has_instances(id) || table().library(name).is_none()) {
            return fault
                .hint(format!("`{name}` is a class. Make an object first, keep it in a variable, and use that."));
        }
        let fault = match table().function(Owner::Global, name) {
            Some(_) => fault
                .hint(format!("Declare it with `let {name} = …;`, or call the built-in function with `{name}(…)`.")),
            None => fault.hint(format!(
                "Declare it with `let {name} = …;`. To use it in several functions, declare it at the top of the file."
            )),
        };
        fault.because(Cause::UnknownVariable {
            name: name.to_owned(),
            nearest_local: nearest(name, self.local_names().take(LOCALS_COMPARED)).map(str::to_owned),
            is_in_method: matches!(self.unit.role, Role::Method(_)),
        })
    }
}
