//! What `name(…)` calls.

use rhai::{Expr as Syntax, Position};

use super::{Resolver, constant};
use crate::api::{Entry, Owner, table};
use crate::script::ir::program::{Expr, Operation, Role};
use crate::script::resolve::classes::{Callee, Lookup};
use crate::script::syntax::hints::{hint_for_name, missing_from_p5};
use crate::script::syntax::parse::spelling;
use crate::script::vm::explain::wrong_count;
use crate::value::{Cause, ClassId, Fault, Kind};

/// The classes whose methods Rhai also lets a script call as functions: `len(list)`.
const CALLED_EITHER_WAY: [Owner; 5] =
    [Owner::Class("Array"), Owner::Class("String"), Owner::Class("Number"), Owner::Objects, Owner::Everything];

impl Resolver<'_> {
    pub(super) fn call(&mut self, name: &str, arguments: &[Syntax], position: Position) -> Expr {
        let defined = self.defined;
        let overloads = defined.functions.get(name);
        if let Some(function) = overloads.and_then(|overloads| overloads.taking(arguments.len())) {
            let operands = self.expressions(arguments);
            return self.call_on(Callee::Script(function), Expr::UNIT, operands, position);
        }
        let class = defined.classes.by_name.get(name).filter(|&&class| defined.classes.has_instances(class));
        let is_own_class = class.is_some_and(|class| defined.classes.by_id[class].owner.is_none());
        if self.host_takes(name, arguments.len()) && !is_own_class {
            let call = |resolver: &mut Self, operands| resolver.call_host(name, operands, position);
            if self.is_own_variable(name) {
                return self.call_variable_or(name, arguments, position, call);
            }
            let operands = self.expressions(arguments);
            return call(self, operands);
        }
        if let Some(&class) = class {
            if !is_own_class && self.is_own_variable(name) {
                return self.call_variable_or(name, arguments, position, |resolver, operands| {
                    resolver.construct(name, class, operands, position)
                });
            }
            // A wrong call of the sketch's own function is not one of the library's class.
            if is_own_class || overloads.is_none() || table().library(name).is_none() {
                let operands = self.expressions(arguments);
                return self.construct(name, class, operands, position);
            }
        }
        let builtin = table().function(Owner::Global, name);
        if let (Some(entry), None, true) = (builtin, overloads, self.is_own_variable(name)) {
            return self.call_variable_or(name, arguments, position, |resolver, operands| {
                match entry.accepts(operands.len()) {
                    true => resolver.apply(Operation::Builtin(entry), position, operands),
                    false => resolver.fail_if_reached(position, wrong_count(name, operands.len(), &entry.signatures())),
                }
            });
        }
        match (builtin, overloads) {
            (Some(entry), _) if entry.accepts(arguments.len()) => return self.call_builtin(entry, arguments, position),
            (_, Some(overloads)) => {
                return self.fail(position, &wrong_count(name, arguments.len(), &overloads.signatures(name)));
            }
            _ => {}
        }
        if self.is_own_variable(name) {
            let frame = [vec![self.name(name, position), Expr::UNIT], self.expressions(arguments)].concat();
            return self.apply(Operation::CallValue, position, frame);
        }
        let takes =
            |owner: &Owner| table().function(*owner, name).is_some_and(|entry| entry.accepts(arguments.len() - 1));
        let in_method = self.is_own_method(name);
        match (name, arguments, builtin) {
            (_, _, Some(entry)) => self.call_builtin(entry, arguments, position),
            ("Fn", [_], _) => {
                let operands = self.expressions(arguments);
                self.apply(Operation::FunctionNamed, position, operands)
            }
            ("is_def_var", [Syntax::StringConstant(name, _)], _) => constant(self.is_own_variable(name)),
            (_, [_, ..], _)
                if !in_method && (matches!(name, "call" | "curry") || CALLED_EITHER_WAY.iter().any(takes)) =>
            {
                let (method, operands) = (self.names.intern(name), self.expressions(arguments));
                self.apply(Operation::Method(method), position, operands)
            }
            _ if self.host.contains_key(name) => {
                let operands = self.expressions(arguments);
                self.call_host(name, operands, position)
            }
            _ => {
                let (fault, arguments) = (self.unknown_function(name), self.expressions(arguments));
                self.fail_before(arguments, position, &fault)
            }
        }
    }

    pub(super) fn call_builtin(&mut self, entry: Entry, arguments: &[Syntax], position: Position) -> Expr {
        let operands = self.expressions(arguments);
        match entry.accepts(operands.len()) {
            true => self.apply(Operation::Builtin(entry), position, operands),
            false => {
                self.fail_before(operands, position, &wrong_count(entry.name(), arguments.len(), &entry.signatures()))
            }
        }
    }

    /// Where a variable shares its name with a function from outside, calls the variable if it holds a function.
    fn call_variable_or(
        &mut self,
        name: &str,
        arguments: &[Syntax],
        position: Position,
        otherwise: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let mut block = Vec::new();
        let values = [vec![self.name(name, position)], self.expressions(arguments)].concat();
        let mut frame: Vec<_> = values.into_iter().map(|value| Expr::Local(self.hold(&mut block, value))).collect();
        let otherwise = otherwise(self, frame[1..].to_vec());
        let is_function = self.apply(Operation::Is(Kind::Function), position, frame[..1].to_vec());
        frame.insert(1, Expr::UNIT);
        block.push(Expr::choose(is_function, self.apply(Operation::CallValue, position, frame), otherwise));
        Expr::Block(block)
    }

    /// The arguments of a wrong call stay in the program, so that `check` finds their mistakes too.
    pub(super) fn fail_before(&mut self, mut arguments: Vec<Expr>, position: Position, fault: &Fault) -> Expr {
        arguments.insert(0, self.fail(position, fault));
        Expr::Block(arguments)
    }

    /// `receiver.name(arguments)`.
    pub(super) fn call_method(&mut self, receiver: Expr, name: &str, arguments: &[Syntax], position: Position) -> Expr {
        let operands = [vec![receiver], self.method_arguments(name, arguments)].concat();
        if self.is_host_method(name, arguments.len()) {
            return self.call_host_method(name, operands, position);
        }
        let method = self.names.intern(name);
        self.apply(Operation::Method(method), position, operands)
    }

    /// The arguments of a method, where an array's `map` and the like may be given a built-in by name.
    pub(super) fn method_arguments(&mut self, method: &str, arguments: &[Syntax]) -> Vec<Expr> {
        if let [Syntax::Variable(variable, _, position)] = arguments
            && let name = spelling(&variable.1)
            && matches!(method, "map" | "filter" | "forEach" | "for_each" | "some" | "every" | "all" | "find")
            && !self.is_own_variable(name)
            && !self.defined.functions.contains_key(name)
            && !self.host.contains_key(name)
            && let Some(entry) = table().function(Owner::Global, name)
        {
            return vec![self.builtin_as_value(entry, *position)];
        }
        self.expressions(arguments)
    }

    fn call_on(&mut self, callee: Callee, this: Expr, arguments: Vec<Expr>, position: Position) -> Expr {
        let (operation, mut operands) = match callee {
            Callee::Script(function) => (Operation::Call(function), vec![Expr::UNIT, this]),
            Callee::Builtin(entry) => (Operation::Builtin(entry), vec![this]),
        };
        operands.extend(arguments);
        self.apply(operation, position, operands)
    }

    fn construct(&mut self, name: &str, class: ClassId, arguments: Vec<Expr>, position: Position) -> Expr {
        // The built-in `Oscillator` swings. Given the name of a wave, it was taken for p5.sound's.
        if let ("Oscillator", [Expr::Constant(wave), ..]) = (name, &arguments[..])
            && wave.is_text()
            && self.defined.classes.by_id[&class].owner.is_some()
        {
            return self.fail(position, &missing_from_p5(name));
        }
        let mut block = Vec::new();
        let instance = self.apply(Operation::Instance(class), position, Vec::new());
        let instance = Expr::Local(self.hold(&mut block, instance));
        block.push(match self.defined.classes.method(class, "constructor", arguments.len()) {
            Lookup::Found(callee) => self.call_on(callee, instance.clone(), arguments, position),
            Lookup::OtherForms(forms) => self.fail(position, &wrong_count(name, arguments.len(), &forms)),
            Lookup::Missing if arguments.is_empty() => Expr::UNIT,
            Lookup::Missing => {
                let fault = Fault::new(format!("`{name}` has no constructor to take these arguments."))
                    .hint(format!("Define one with `fn {name}.constructor(…) {{ … }}`."));
                self.fail(position, &fault)
            }
        });
        block.push(instance);
        Expr::Block(block)
    }

    pub(super) fn call_inherited(&mut self, arguments: &[Syntax], position: Position) -> Expr {
        let (Role::Method(class), Some((class_name, method))) = (self.unit.role, self.unit.name.rsplit_once('.'))
        else {
            return self.fail(position, &Fault::new("`this.inherited(…)` only works inside a method of a class."));
        };
        let classes = &self.defined.classes;
        let own = &classes.by_id[&class];
        // A method that replaces a built-in one reaches the built-in.
        let replaced =
            own.owner.and_then(|owner| table().function(owner, method)).filter(|entry| entry.accepts(arguments.len()));
        let lookup = match (replaced, own.parent) {
            (Some(entry), _) => Lookup::Found(Callee::Builtin(entry)),
            (_, Some(parent)) => classes.method(parent, method, arguments.len()),
            _ => Lookup::Missing,
        };
        let fault = match lookup {
            Lookup::Found(callee) => {
                let this = self.name("this", position);
                let operands = self.expressions(arguments);
                return self.call_on(callee, this, operands, position);
            }
            Lookup::Missing if own.parent.is_some() && method == "constructor" && arguments.is_empty() => {
                return Expr::UNIT;
            }
            Lookup::OtherForms(forms) => wrong_count("inherited", arguments.len(), &forms),
            Lookup::Missing => Fault::new(format!("`{class_name}` inherits no `{method}`.")).hint(format!(
                "It needs `{class_name}.extends(Parent);` at top level, and a `{method}` in that parent."
            )),
        };
        self.fail(position, &fault)
    }

    /// Whether a method is being resolved, and its class has a method of this name.
    fn is_own_method(&self, name: &str) -> bool {
        matches!(self.unit.role, Role::Method(class) if self.defined.classes.has_method(class, name))
    }

    fn unknown_function(&self, name: &str) -> Box<Fault> {
        let fault = Fault::new(format!("There is no function `{name}`."));
        if self.is_own_method(name) {
            return fault.hint(format!("For the object's method, write `this.{name}(…)`."));
        }
        if table().variables.contains_key(name) || table().constants.contains_key(name) {
            return fault.hint(format!("`{name}` is a variable: write it without brackets."));
        }
        if let Some(member) = table().members_of(name).next().filter(|_| table().library(name).is_some()) {
            return fault.hint(format!("Call one of its functions, such as `{name}.{member}(…)`."));
        }
        if let Some(hint) = hint_for_name(if name == "Vector" { "PVector" } else { name }) {
            return fault.hint(hint);
        }
        if let Some(meant) = self.nearest_host_function(name) {
            return fault.hint(format!("Did you mean `{meant}`?"));
        }
        fault
            .hint(format!("Define it with `fn {name}(…) {{ … }}`, or import the file that has it."))
            .because(Cause::UnknownFunction { name: name.to_owned() })
    }
}
