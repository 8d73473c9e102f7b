//! Assignments. As in JavaScript, the left side is evaluated before the right.

use rhai::{Expr as Syntax, FnCallExpr, Position};

use super::Resolver;
use super::chain::{Access, Link, flatten};
use super::scope::Variable;
use crate::api::{Owner, table};
use crate::script::ir::program::{Expr, Global, Operation};
use crate::script::syntax::hints::constant_assigned;
use crate::script::syntax::parse::spelling;
use crate::value::{Fault, Operator, Outcome, Symbol};

/// The methods that change a string in place in Rhai. Our strings are immutable, so these return a new one, and a call
/// that is a whole statement assigns it back. Only these spellings do so: `make_upper`, but not its alias `toUpperCase`.
const TEXT_EDITS: [&str; 11] =
    ["trim", "replace", "make_upper", "make_lower", "pad", "crop", "truncate", "clear", "remove", "append", "set"];

/// Something to assign to, with its operands ready to be used more than once.
enum Assignee {
    Local(Variable),
    Global(Global, Position),
    Field(Expr, Symbol, Position),
    Item(Expr, Expr, Position),
}

impl Resolver<'_> {
    pub(super) fn assignment(
        &mut self,
        left: &Syntax,
        operator: Option<Operator>,
        right: &Syntax,
        position: Position,
    ) -> Expr {
        let (root, links) = flatten(left);
        let mut block = Vec::new();
        let target = match self.target(root, &links, operator.is_some().then_some(&mut block)) {
            Ok(target) => target,
            Err(fault) => return self.fail(root.position(), &fault),
        };
        let current = operator.map(|operator| (operator, self.read_target(&target)));
        let mut value = self.expression(right);
        if let Some((operator, current)) = current {
            value = self.binary(operator, position, current, value);
        }
        block.push(self.write_target(target, value));
        Expr::Block(block)
    }

    /// The statement `text.trim();` and its like, if that is what this is.
    pub(super) fn text_edit(&mut self, syntax: &Syntax) -> Option<Expr> {
        if let Syntax::FnCall(call, position) = syntax {
            return self.text_edit_as_function(call, *position);
        }
        let (root, links) = flatten(syntax);
        let (last, path) = links.split_last()?;
        let plain = links.iter().all(|link| !link.optional)
            && path.iter().all(|link| !matches!(link.access, Access::Method(..)));
        let is_own = matches!(root, Syntax::Variable(name, ..) if self.is_own_variable(spelling(&name.1)));
        let edits = matches!(last.access, Access::Method(name, _) if TEXT_EDITS.contains(&name));
        if !(plain && edits && (is_own || matches!(root, Syntax::ThisPtr(_)))) {
            return None;
        }
        self.edit_in_place(root, path, last)
    }

    /// The statement `make_upper(text);`, which Rhai reads as `text.make_upper();` unless the name means something else.
    pub(super) fn text_edit_as_function(&mut self, call: &FnCallExpr, position: Position) -> Option<Expr> {
        let (name, (root, arguments)) = (call.name.as_str(), call.args.split_first()?);
        let is_edit = TEXT_EDITS.contains(&name)
            && matches!(root, Syntax::Variable(variable, ..) if self.is_own_variable(spelling(&variable.1)))
            && !self.is_own_variable(name)
            && !self.defined.functions.contains_key(name)
            && !self.defined.classes.by_id.values().any(|class| class.methods.contains_key(name))
            && !table().function(Owner::Global, name).is_some_and(|entry| entry.accepts(call.args.len()));
        let link = Link { access: Access::Method(name, arguments), optional: false, position };
        is_edit.then(|| self.edit_in_place(root, &[], &link))?
    }

    /// Calls the method `last` on what `root` and `path` lead to, and assigns the result there if that held a string.
    fn edit_in_place(&mut self, root: &Syntax, path: &[Link], last: &Link) -> Option<Expr> {
        let mut block = Vec::new();
        let target = self.target(root, path, Some(&mut block)).ok()?;
        let receiver = self.read_target(&target);
        let receiver = Expr::Local(self.hold(&mut block, receiver));
        let result = self.access(receiver.clone(), last, false);
        let result = Expr::Local(self.hold(&mut block, result));
        let is_text = self.apply(Operation::IsText, last.position, vec![receiver]);
        block.extend([Expr::choose(is_text, self.write_target(target, result.clone()), Expr::UNIT), result]);
        Some(Expr::Block(block))
    }

    /// With `held_in`, the container and the index are first stored in temporaries in that block, so the target can be
    /// both read and written. Without it, the target may be used only once.
    fn target(&mut self, root: &Syntax, links: &[Link], mut held_in: Option<&mut Vec<Expr>>) -> Outcome<Assignee> {
        let Some((last, path)) = links.split_last() else { return self.named_target(root) };
        if let Some(fault) = self.p5_member(root, &links[0]) {
            return Err(fault);
        }
        let mut ready = |resolver: &mut Self, value: Expr| match (&mut held_in, value) {
            (_, value @ (Expr::Constant(_) | Expr::Local(crate::script::ir::program::Local::THIS))) | (None, value) => {
                value
            }
            (Some(block), value) => Expr::Local(resolver.hold(block, value)),
        };
        let container = self.follow_from(root, path, false);
        let container = ready(self, container);
        match last.access {
            Access::Field(name) => Ok(Assignee::Field(container, self.names.intern(name), last.position)),
            Access::Item(index) => {
                let index = self.expression(index);
                Ok(Assignee::Item(container, ready(self, index), last.position))
            }
            Access::Method(..) => Err(Fault::new("The result of a call cannot be assigned to.")),
        }
    }

    fn named_target(&mut self, root: &Syntax) -> Outcome<Assignee> {
        let Syntax::Variable(variable, _, position) = root else {
            return Err(Fault::new("`this` cannot be given a new value.")
                .hint("Change one of its fields, or return the new value."));
        };
        let name = spelling(&variable.1);
        let (target, constant) = match (self.local(name), self.defined.globals.get(name)) {
            (Some(variable), _) => (Assignee::Local(variable), self.bindings[variable.binding].constant),
            (_, Some(declared)) => (Assignee::Global(declared.global, *position), declared.constant),
            _ if table().variables.contains_key(name) || table().constants.contains_key(name) => {
                return Err(Fault::new(format!("`{name}` is built in, and can only be read."))
                    .hint("Keep your own value in a variable of another name, made with `let`."));
            }
            _ => return Err(self.unknown_variable(name)),
        };
        if constant { Err(constant_assigned(name)) } else { Ok(target) }
    }

    fn read_target(&mut self, target: &Assignee) -> Expr {
        match target {
            Assignee::Local(variable) => self.read_local(*variable),
            Assignee::Global(global, at) => self.apply(Operation::Global(*global), *at, Vec::new()),
            Assignee::Field(object, name, at) => self.apply(Operation::Field(*name), *at, vec![object.clone()]),
            Assignee::Item(container, index, at) => {
                self.apply(Operation::Item, *at, vec![container.clone(), index.clone()])
            }
        }
    }

    fn write_target(&mut self, target: Assignee, value: Expr) -> Expr {
        match target {
            Assignee::Local(variable) => self.write_local(variable, value),
            Assignee::Global(global, at) => self.apply(Operation::SetGlobal(global), at, vec![value]),
            Assignee::Field(object, name, at) => self.apply(Operation::SetField(name), at, vec![object, value]),
            Assignee::Item(container, index, at) => self.apply(Operation::SetItem, at, vec![container, index, value]),
        }
    }
}
