//! What is put in a constructor function's prototype, and objects that need a class for their accessors.

use oxc_ast::ast::{self, Expression, ObjectPropertyKind};
use oxc_span::{GetSpan, Span};

use super::Lowering;
use super::classes::{is_accessor, key_name};
use super::survey::{prototype_of, prototype_parent};
use crate::import::tree::StatementKind::{Effect, Extends, Group};
use crate::import::tree::*;

impl Lowering {
    /// An assignment that defines a function, a class, a method or a parent.
    pub fn definition(&mut self, assignment: &ast::AssignmentExpression) -> Option<StatementKind> {
        let (span, value) = (assignment.span, &assignment.right);
        if let ast::AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left {
            let variable = self.resolve(name).filter(|_| assignment.operator.is_assign())?;
            let is_function =
                value.is_function() && self.placement.is_top_level() && self.survey.writes[&variable] == 1;
            return self.class_value(variable, value).or_else(|| {
                let value = is_function.then(|| self.expression(value))?;
                Some(self.declare(name.span, variable, Some(value), false).kind)
            });
        }
        let member = assignment.left.as_member_expression()?;
        if let Some(class) = prototype_of(member).and_then(|class| self.class_named(class)) {
            return Some(match value {
                _ if prototype_parent(value).is_some() => Extends(class),
                Expression::NewExpression(_) if self.function.is_none() => {
                    let (target, value) = (self.shared_fields(class, span, true), self.expression(value));
                    let mut statements = vec![Statement { span, kind: Extends(class) }];
                    self.push_assignment(target, value, &mut statements);
                    Group(statements)
                }
                Expression::ObjectExpression(object) => {
                    Group(object.properties.iter().map(|entry| self.prototype_entry(class, entry)).collect())
                }
                _ => Effect(self.refuse(span, "This makes a prototype of something other than its methods")),
            });
        }
        let class = self.class_named(prototype_of(member.object().as_member_expression()?)?)?;
        Some(self.prototype_member(class, member.static_property_name(), MethodKind::Plain, value))
    }

    pub fn class_named(&self, expr: &Expression) -> Option<ClassId> {
        let variable = self.resolve(expr.get_identifier_reference()?)?;
        if let Role::Class(class) = self.tree.variables[variable].role { Some(class) } else { None }
    }

    pub fn prototype_entry(&mut self, class: ClassId, entry: &ObjectPropertyKind) -> Statement {
        let ObjectPropertyKind::ObjectProperty(property) = entry else {
            return self.refuse_statement(entry.span(), "This spreads an object into a prototype");
        };
        let kind = match property.kind {
            ast::PropertyKind::Init => MethodKind::Plain,
            ast::PropertyKind::Get => MethodKind::Getter,
            ast::PropertyKind::Set => MethodKind::Setter,
        };
        let kind = self.prototype_member(class, key_name(&property.key).as_deref(), kind, &property.value);
        Statement { span: property.span, kind }
    }

    pub fn prototype_member(
        &mut self,
        class: ClassId,
        name: Option<&str>,
        kind: MethodKind,
        value: &Expression,
    ) -> StatementKind {
        // Its own constructor runs before any instance can call the parent's method of that name.
        let holder = self.tree.this_holder(self.function).and_then(|it| self.tree.functions[it].method.as_ref());
        let is_repeat = name.is_some_and(|name| match holder.is_some_and(|it| it.class == class) {
            true => self.tree.classes[class].methods.contains_key(&(name.to_owned(), kind)),
            false => self.tree.method(class, name, kind).is_some(),
        });
        let is_repeat = is_repeat || kind == MethodKind::Plain && holder.is_some_and(|it| it.name != "constructor");
        match (name, value) {
            (Some("constructor"), _) => {
                self.tree.classes[class].has_prototype_methods = true;
                Group(Vec::new())
            }
            _ if is_repeat && self.function.is_some() => {
                Effect(self.refuse(value.span(), "This replaces a method while the sketch runs"))
            }
            (Some(name), Expression::FunctionExpression(function)) => {
                self.tree.classes[class].has_prototype_methods = true;
                self.method(class, name, kind, function)
            }
            (Some(name), _)
                if self.function.is_none() && self.survey.sharing.contains(&self.tree.classes[class].variable) =>
            {
                let (span, shared) = (value.span(), self.shared_fields(class, value.span(), false));
                let (target, value) = (self.read(shared, Key::Name(name.to_owned())), self.expression(value));
                Effect(Expr { span, ..self.assign(target, value) })
            }
            _ => Effect(self.refuse(value.span(), "This puts something other than a method in a prototype")),
        }
    }

    /// The object that holds the values of a prototype. Each instance starts with a copy of its fields.
    pub fn shared_fields(&mut self, class: ClassId, span: Span, assigns: bool) -> Expr {
        let variable = self.static_variable(self.tree.classes[class].variable, "prototype");
        self.mention(span, variable, assigns)
    }

    /// What a constructor does first, so that its instance has the values of its prototypes.
    pub fn take_shared_fields(&mut self, class: ClassId, span: Span) -> Vec<Statement> {
        let sharing: Vec<_> = self
            .tree
            .lineage(class)
            .filter(|&it| self.survey.sharing.contains(&self.tree.classes[it].variable))
            .collect();
        if sharing.is_empty() {
            return Vec::new();
        }
        self.tree.classes[class].has_unlike_keys = true;
        // A child's constructor may have set some already, so the instance's own come last.
        let own = self.this(span);
        let own = self.node(span, ExprKind::Object(vec![Entry { span, key: None, value: own }]));
        let mut arguments = vec![self.this(span)];
        arguments.extend(sharing.into_iter().rev().map(|class| self.shared_fields(class, span, false)));
        arguments.push(own);
        vec![Statement { span, kind: Effect(self.call_free(span, "Object.assign", arguments)) }]
    }

    pub fn declare_shared_fields(&mut self, class: ClassId, span: Span) -> Option<Statement> {
        let owner = Some(self.tree.classes[class].variable).filter(|owner| self.survey.sharing.contains(owner))?;
        let (variable, value) =
            (self.static_variable(owner, "prototype"), self.node(span, ExprKind::Object(Vec::new())));
        Some(self.declare(span, variable, Some(value), false))
    }

    /// An object literal with getters or setters, as the one instance of a class that has them.
    pub fn object_with_accessors(&mut self, object: &ast::ObjectExpression) -> Expr {
        let (span, variable, class) = (object.span, self.invent("Accessors"), self.tree.classes.len());
        (self.tree.variables[variable].role, self.tree.variables[variable].is_global) = (Role::Class(class), true);
        self.tree.classes.push(Class { variable, has_unlike_keys: true, ..Class::default() });
        let method = Method { class, name: "constructor".to_owned(), kind: MethodKind::Plain };
        let constructor =
            self.enter(Function { method: Some(method.clone()), ..Function::default() }, Span::default(), |_, _| {
                Vec::new()
            });
        self.tree.classes[class].methods.insert((method.name, method.kind), constructor);
        let (accessors, plain): (Vec<_>, Vec<_>) = object.properties.iter().partition(|entry| is_accessor(entry));
        let mut statements = vec![Statement { span, kind: StatementKind::Method(constructor) }];
        statements.extend(accessors.into_iter().map(|entry| self.prototype_entry(class, entry)));
        let (class, entries) =
            (self.mention(span, variable, false), plain.into_iter().map(|entry| self.entry(entry)).collect());
        let parts =
            [ExprKind::New(Box::new(class), Vec::new()), ExprKind::Object(entries)].map(|kind| self.node(span, kind));
        let whole = self.call_free(span, "Object.assign", parts.into());
        self.node(span, ExprKind::Sequence(statements, Box::new(whole)))
    }
}
