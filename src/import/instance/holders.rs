//! Finds the variables, parameters and fields that hold the p5 instance, by following assignments and calls.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_semantic::{NodeId, SymbolId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::INSTANCE;
use crate::import::project::{Callable, Syntax};

const LONGEST_ANCESTRY: usize = 32;

/// A place that holds a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot<'a> {
    Instance,
    Global(&'a str),
    Local(usize, SymbolId),
    /// A field of any object.
    Field(&'a str),
    /// A field of `this` in a class.
    OwnField(&'a str, &'a str),
    This(usize, NodeId),
    /// An argument of the functions in a slot. Methods of one name count as one function.
    Argument(usize, usize),
    /// Any value that is not followed.
    Other,
}

#[derive(Default)]
pub struct Holders<'a> {
    flows: FxHashMap<Slot<'a>, Vec<Slot<'a>>>,
    /// A number for each slot that is called or holds a function.
    callees: FxHashMap<Slot<'a>, usize>,
    /// For each class with no constructor, its parent.
    inherited: FxHashMap<Slot<'a>, Slot<'a>>,
    assigned: FxHashSet<Slot<'a>>,
    holding: FxHashSet<Slot<'a>>,
    /// Those that hold something else, at least at times.
    mixed: FxHashSet<Slot<'a>>,
}

impl<'a> Holders<'a> {
    pub fn of(files: &[Syntax<'a>]) -> Self {
        let mut holders = Self::default();
        for (index, file) in files.iter().enumerate() {
            file.kinds().for_each(|kind| holders.survey(index, file, kind));
        }
        for (index, file) in files.iter().enumerate() {
            file.kinds().for_each(|kind| _ = holders.follow(index, file, kind));
        }
        holders.holding = holders.reached_from(vec![Slot::Instance]);
        let others = holders.flows.keys().filter(|slot| !holders.holding.contains(slot));
        let others = others.filter(|slot| !matches!(slot, Slot::This(..)));
        holders.mixed = holders.reached_from(others.copied().collect());
        holders
    }

    pub fn may_hold(&self, slot: Slot<'a>) -> bool {
        self.holding.contains(&slot)
    }

    pub fn always_holds(&self, slot: Slot<'a>) -> bool {
        self.may_hold(slot) && !self.mixed.contains(&slot)
    }

    /// Whether the calls of a function always have the instance here, and nothing else may call it.
    pub fn is_needless(&self, callee: Slot<'a>, position: usize) -> bool {
        let is_passed_on = !matches!(callee, Slot::Field(_)) && self.flows.contains_key(&callee);
        let is_here = |&number| {
            let argument = Slot::Argument(number, position);
            self.always_holds(argument) && self.flows.contains_key(&argument)
        };
        !is_passed_on && self.callees.get(&callee).is_some_and(is_here)
    }

    fn reached_from(&self, mut pending: Vec<Slot<'a>>) -> FxHashSet<Slot<'a>> {
        let mut reached: FxHashSet<_> = pending.iter().copied().collect();
        while let Some(slot) = pending.pop() {
            pending.extend(self.flows.get(&slot).into_iter().flatten().filter(|&&next| reached.insert(next)));
        }
        reached
    }

    pub fn slot(&self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>) -> Slot<'a> {
        let variable = |symbol: Option<SymbolId>, name| match symbol {
            Some(symbol) if !file.is_top_level(symbol) => Slot::Local(index, symbol),
            _ => Slot::Global(name),
        };
        match (kind, file.member(kind)) {
            (AstKind::IdentifierReference(name), _) if name.name == INSTANCE => Slot::Instance,
            (AstKind::IdentifierReference(name), _) => variable(file.symbol(name), name.name.as_str()),
            (AstKind::BindingIdentifier(name), _) => variable(name.symbol_id.get(), name.name.as_str()),
            (AstKind::ThisExpression(_), _) => {
                file.owner_of_this(kind.node_id()).map_or(Slot::Other, |owner| Slot::This(index, owner.node_id()))
            }
            (_, Some((object, "instance" | "prototype"))) if file.is_free(object, &["p5"]) => Slot::Instance,
            (_, Some((object, name))) if file.is_free(object, &["window", "globalThis"]) => Slot::Global(name),
            (_, Some((_, name))) => {
                own_field(file, kind).filter(|it| self.assigned.contains(it)).unwrap_or(Slot::Field(name))
            }
            _ => Slot::Other,
        }
    }

    /// The slot whose functions a call or a `new` runs, and its arguments.
    pub fn call(&self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>) -> Option<(Slot<'a>, &'a [Argument<'a>])> {
        let (callee, arguments) = match kind {
            AstKind::CallExpression(call) => (file.kind(&call.callee), &call.arguments[..]),
            AstKind::NewExpression(new) => (file.kind(&new.callee), &new.arguments[..]),
            _ => return None,
        };
        let (callee, arguments) = match (callee, file.member(callee)) {
            (AstKind::Super(_), _) => {
                let class = file.nodes().ancestor_kinds(kind.node_id()).find_map(AstKind::as_class)?;
                (file.kind(class.heritage_expression()?), arguments)
            }
            (_, Some((function, "call"))) => (function, arguments.get(1..)?),
            _ => (callee, arguments),
        };
        let first = any_object(self.slot(index, file, callee));
        let ancestry = std::iter::successors(Some(first), |class| self.inherited.get(class).copied());
        Some((ancestry.take(LONGEST_ANCESTRY).last()?, arguments))
    }

    /// The slot by which a function is called.
    pub fn home(&self, index: usize, file: &Syntax<'a>, function: AstKind<'a>) -> Option<Slot<'a>> {
        let field = |key: &'a PropertyKey<'a>| match key {
            PropertyKey::StaticIdentifier(name) => Some(Slot::Field(name.name.as_str())),
            _ => None,
        };
        let named = |name| Some(self.slot(index, file, AstKind::BindingIdentifier(name)));
        match (function, file.parent(function)) {
            (_, AstKind::VariableDeclarator(declarator)) => named(declarator.id.get_binding_identifier()?),
            (_, AstKind::AssignmentExpression(it)) => Some(any_object(self.slot(index, file, file.target(it)))),
            (_, AstKind::ObjectProperty(property)) => field(&property.key),
            (_, AstKind::PropertyDefinition(property)) => field(&property.key),
            (_, method @ AstKind::MethodDefinition(it)) if it.kind.is_constructor() => {
                self.home(index, file, file.parent(file.parent(method)))
            }
            (_, AstKind::MethodDefinition(method)) => field(&method.key),
            (AstKind::Function(function), _) => named(function.id.as_ref()?),
            (AstKind::Class(class), _) => named(class.id.as_ref()?),
            _ => None,
        }
    }

    fn survey(&mut self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>) {
        if let AstKind::AssignmentExpression(assignment) = kind {
            self.assigned.extend(own_field(file, file.target(assignment)));
        } else if let AstKind::Class(class) = kind
            && let Some(parent) = class.heritage_expression()
            && !class.body.body.iter().any(|it| it.method_definition_kind() == Some(MethodDefinitionKind::Constructor))
            && let Some(home) = self.home(index, file, kind)
        {
            self.inherited.insert(home, self.slot(index, file, file.kind(parent)));
        }
    }

    fn argument(&mut self, callee: Slot<'a>, position: usize) -> Slot<'a> {
        let next = self.callees.len();
        Slot::Argument(*self.callees.entry(callee).or_insert(next), position)
    }

    fn flow(&mut self, from: Slot<'a>, to: Slot<'a>) {
        if to != Slot::Other && to != Slot::Instance {
            self.flows.entry(from).or_default().extend([to, any_object(to)]);
        }
    }

    fn follow(&mut self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>) -> Option<()> {
        let (value, to) = match kind {
            AstKind::VariableDeclarator(it) => {
                (it.init.as_ref()?, self.slot(index, file, AstKind::BindingIdentifier(it.id.get_binding_identifier()?)))
            }
            AstKind::ObjectProperty(ObjectProperty { key: PropertyKey::StaticIdentifier(name), value, .. }) => {
                (value, Slot::Field(name.name.as_str()))
            }
            AstKind::AssignmentExpression(assignment) => {
                let target = file.target(assignment);
                if let (Some((object, _)), Expression::FunctionExpression(method)) =
                    (file.member(target), &assignment.right)
                {
                    self.flow(self.slot(index, file, object), Slot::This(index, method.node_id.get()));
                }
                (&assignment.right, self.slot(index, file, target))
            }
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                let (function, home) = (Callable::of(kind)?, self.home(index, file, kind)?);
                for position in 0..function.parameters.items.len() {
                    let from = self.argument(home, position);
                    self.flow(from, function.parameter(position).map_or(Slot::Other, |it| Slot::Local(index, it)));
                }
                return None;
            }
            _ => {
                let (callee, arguments) = self.call(index, file, kind)?;
                for (position, argument) in arguments.iter().enumerate() {
                    let from = self.slot(index, file, file.nodes().kind(argument.node_id()));
                    let to = self.argument(callee, position);
                    self.flow(from, to);
                }
                return None;
            }
        };
        if !value.is_null_or_undefined() {
            self.flow(self.slot(index, file, file.kind(value)), to);
        }
        None
    }
}

fn any_object(slot: Slot) -> Slot {
    if let Slot::OwnField(_, name) = slot { Slot::Field(name) } else { slot }
}

/// `this.name`, in a class, a constructor function or a method of its prototype.
fn own_field<'a>(file: &Syntax<'a>, kind: AstKind<'a>) -> Option<Slot<'a>> {
    let (AstKind::ThisExpression(_), name) = file.member(kind)? else { return None };
    let class = file.nodes().ancestor_kinds(kind.node_id()).find_map(|outer| match outer {
        AstKind::Class(class) => class.name(),
        AstKind::Function(function) if function.is_declaration() => function.name(),
        AstKind::AssignmentExpression(assignment) => match file.member(file.member(file.target(assignment))?.0)? {
            (AstKind::IdentifierReference(class), "prototype") => Some(class.name),
            _ => None,
        },
        _ => None,
    })?;
    Some(Slot::OwnField(class.as_str(), name))
}
