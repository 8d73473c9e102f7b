//! Chains of fields, indices and method calls: `a.b[i].c()`.

use rhai::{ASTFlags, Expr as Syntax, Position};

use super::{Resolver, constant};
use crate::api::{Owner, table};
use crate::script::ir::program::{Expr, Operation};
use crate::script::syntax::hints::missing_from_p5;
use crate::script::syntax::parse::spelling;
use crate::value::{Fault, FunctionId, Operator};

#[derive(Clone, Copy)]
pub(super) enum Access<'a> {
    Field(&'a str),
    Item(&'a Syntax),
    Method(&'a str, &'a [Syntax]),
}

#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    pub access: Access<'a>,
    /// `?.` or `?[`: the chain ends here if what comes before is `()`.
    pub optional: bool,
    pub position: Position,
}

/// The start of a chain and its links, in order. Rhai's tree nests `a.b.c` as `a.(b.c)`. Its `BREAK` flag marks an index
/// whose right side is the index itself, as in `a[b.c]`, and not more links.
pub(super) fn flatten(syntax: &Syntax) -> (&Syntax, Vec<Link<'_>>) {
    let (Syntax::Dot(first, ..) | Syntax::Index(first, ..)) = syntax else { return (syntax, Vec::new()) };
    let (root, mut links) = flatten(&first.lhs);
    let mut node = Some(syntax);
    while let Some(current @ (Syntax::Dot(pair, flags, _) | Syntax::Index(pair, flags, _))) = node {
        let is_index = matches!(current, Syntax::Index(..));
        let (part, next) = match &pair.rhs {
            Syntax::Dot(rest, ..) | Syntax::Index(rest, ..) if !(is_index && flags.contains(ASTFlags::BREAK)) => {
                (&rest.lhs, Some(&pair.rhs))
            }
            last => (last, None),
        };
        let access = match part {
            Syntax::Property(property, _) if !is_index => Access::Field(spelling(&property.2)),
            Syntax::MethodCall(call, _) if !is_index => Access::Method(spelling(&call.name), &call.args),
            index => Access::Item(index),
        };
        links.push(Link { access, optional: flags.contains(ASTFlags::NEGATED), position: part.start_position() });
        node = next;
    }
    (root, links)
}

impl Resolver<'_> {
    /// With `lenient`, a missing last field or item gives `()`.
    pub(super) fn chain(&mut self, syntax: &Syntax, lenient: bool) -> Expr {
        let (root, links) = flatten(syntax);
        self.follow_from(root, &links, lenient)
    }

    pub(super) fn follow_from(&mut self, root: &Syntax, links: &[Link], lenient: bool) -> Expr {
        if let Some(first) = links.first()
            && let Some((value, used)) =
                self.special(root, first).map(|it| (it, 1)).or_else(|| self.dotted(root, links))
        {
            return self.follow(value, &links[used..], lenient);
        }
        let value = self.expression(root);
        self.follow(value, links, lenient)
    }

    /// The error for `p5.Something`, if that is how a chain starts.
    pub(super) fn p5_member(&self, root: &Syntax, link: &Link) -> Option<Box<Fault>> {
        let Syntax::Variable(variable, ..) = root else { return None };
        let (Access::Field(member) | Access::Method(member, _)) = link.access else { return None };
        (variable.1 == "p5" && !self.is_own_variable("p5")).then(|| missing_from_p5(member))
    }

    /// Resolves a start of `this.inherited()` or `p5.Something`.
    fn special(&mut self, root: &Syntax, link: &Link) -> Option<Expr> {
        if let Some(fault) = self.p5_member(root, link) {
            return Some(self.fail(root.position(), &fault));
        }
        let (Syntax::ThisPtr(_), Access::Method("inherited", arguments)) = (root, link.access) else { return None };
        Some(self.call_inherited(arguments, link.position))
    }

    /// Resolves a start such as `Vector.sub(a, b)` or `ml5.tf.setBackend(name)`, where the dots are part of one name.
    /// Also gives the number of links in that name.
    fn dotted(&mut self, root: &Syntax, links: &[Link]) -> Option<(Expr, usize)> {
        let Syntax::Variable(variable, ..) = root else { return None };
        let mut group = spelling(&variable.1).to_owned();
        if self.is_own_variable(&group) {
            return None;
        }
        for (index, link) in links.iter().enumerate() {
            let (Access::Field(member) | Access::Method(member, _)) = link.access else { return None };
            let name = format!("{group}.{member}");
            let found = match (link.access, table().function(Owner::Global, &name)) {
                (Access::Method(_, arguments), Some(entry)) => Some(self.call_builtin(entry, arguments, link.position)),
                (Access::Field(_), _) => self.variable(&name, link.position),
                _ => None,
            };
            if found.is_none() && index + 1 < links.len() && table().members_of(&name).next().is_some() {
                group = name;
                continue;
            }
            let value = found.or_else(|| {
                let fault = self.unknown_member(&group, member)?;
                Some(self.fail(link.position, &fault))
            });
            return Some((value?, index + 1));
        }
        None
    }

    /// The error for `group.member`, unless `group` is no group of built-ins.
    fn unknown_member(&self, group: &str, member: &str) -> Option<Box<Fault>> {
        if member == "extends" {
            return Some(self.unknown_variable(member));
        }
        if table().members_of(group).next().is_none() || self.defined.functions.contains_key(group) {
            return None;
        }
        let name = format!("{group}.{member}");
        if table().function(Owner::Global, &name).is_some() {
            return Some(Fault::new(format!("`{name}` is a function.")).hint(format!("Call it: `{name}(…)`.")));
        }
        if group == "Math" {
            // Most of it goes by p5's names here, which the hint for `Math` says.
            return None;
        }
        let classes = &self.defined.classes;
        if classes.by_name.get(group).is_some_and(|class| classes.by_id[class].owner.is_none()) {
            return None;
        }
        let fault = Fault::new(format!("There is no function `{name}`."));
        let Some(library) = table().library(group) else {
            return Some(fault.suggest(member, table().members_of(group)));
        };
        Some(fault.hint(match table().nearest_member(&name) {
            Some(meant) => format!("Did you mean `{meant}`?"),
            None => format!("Only a part of {library} is built in. `sketch doc {group}` lists what there is."),
        }))
    }

    fn follow(&mut self, mut value: Expr, links: &[Link], lenient: bool) -> Expr {
        for (index, link) in links.iter().enumerate() {
            let rest = &links[index + 1..];
            let lenient_here = rest.first().map_or(lenient, |next| next.optional && lenient);
            if link.optional {
                let present = |resolver: &mut Self, held| {
                    let value = resolver.access(held, link, lenient_here);
                    resolver.follow(value, rest, lenient)
                };
                return self.unless_unit(value, present, |_| Expr::UNIT);
            }
            value = self.access(value, link, lenient_here);
        }
        value
    }

    pub(super) fn access(&mut self, value: Expr, link: &Link, lenient: bool) -> Expr {
        let mut operands = vec![value];
        let operation = match link.access {
            Access::Field(name) if lenient => Operation::FieldIfAny(self.names.intern(name)),
            Access::Field(name) => Operation::Field(self.names.intern(name)),
            Access::Item(index) => {
                operands.push(self.expression(index));
                if lenient { Operation::ItemIfAny } else { Operation::Item }
            }
            Access::Method(name, arguments) => {
                let receiver = operands.remove(0);
                return match self.callback_by_name(name, arguments) {
                    Some(callback) => self.call_with_named(receiver, name, callback, arguments, link.position),
                    None => self.call_method(receiver, name, arguments, link.position),
                };
            }
        };
        self.apply(operation, link.position, operands)
    }

    /// The function that a call such as `items.map("double")` names, for the array methods where Rhai allows that.
    fn callback_by_name(&self, method: &str, arguments: &[Syntax]) -> Option<FunctionId> {
        let Syntax::StringConstant(name, _) = arguments.first()? else { return None };
        let parameter_counts: &[usize] = match method {
            "map" | "filter" | "some" | "all" | "drain" | "retain" => &[0, 1, 2],
            "reduce" | "reduce_rev" => &[1, 2, 3],
            "sort" | "dedup" => &[2],
            // `modes.index_of("draw")` must not call `draw`.
            "index_of" => &[1, 2],
            _ => return None,
        };
        let overloads = self.defined.functions.get(name.as_str())?;
        parameter_counts.iter().find_map(|&count| overloads.taking(count))
    }

    /// Calls a method with `callback` in place of its first argument, the callback's name. The name stays a string if
    /// the receiver is not an array, or if `index_of` can find it as an item.
    fn call_with_named(
        &mut self,
        receiver: Expr,
        method: &str,
        callback: FunctionId,
        arguments: &[Syntax],
        at: Position,
    ) -> Expr {
        let mut block = Vec::new();
        let receiver = Expr::Local(self.hold(&mut block, receiver));
        let (name, array) = (self.expression(&arguments[0]), self.text("array"));
        let kind = self.general_builtin("type_of", at, vec![receiver.clone()]);
        let is_array = self.binary(Operator::Equal, at, kind, array);
        let is_item = match method {
            "index_of" => self.binary(Operator::Contains, at, receiver.clone(), name.clone()),
            _ => constant(false),
        };
        let callback = self.apply(Operation::Closure(callback), at, Vec::new());
        let first = Expr::choose(Expr::choose(is_array, is_item, constant(true)), name, callback);
        let operands = [vec![receiver, first], self.expressions(&arguments[1..])].concat();
        let method = self.names.intern(method);
        block.push(self.apply(Operation::Method(method), at, operands));
        Expr::Block(block)
    }

    /// Calls one of the methods that every value has, even where the sketch has replaced it.
    pub(super) fn general_builtin(&mut self, name: &str, position: Position, operands: Vec<Expr>) -> Expr {
        let entry = table().function(Owner::Everything, name).expect("the table has this method");
        self.apply(Operation::Builtin(entry), position, operands)
    }
}
