//! Classes and their static members.

use oxc_ast::ast::{self, ClassElement, Expression, MemberExpression, MethodDefinitionKind, ObjectPropertyKind};
use oxc_span::{GetSpan, Span};

use super::Lowering;

use crate::import::tree::StatementKind::{Effect, Extends, Group};
use crate::import::tree::*;

pub fn private_name(name: &str) -> String {
    format!("private_{name}")
}

pub fn key_name(key: &ast::PropertyKey) -> Option<String> {
    key.private_name().map(|name| private_name(&name)).or_else(|| Some(key.static_name()?.into_owned()))
}

pub fn is_accessor(entry: &ObjectPropertyKind) -> bool {
    matches!(entry, ObjectPropertyKind::ObjectProperty(it) if it.kind != ast::PropertyKind::Init)
}

impl Lowering {
    pub fn has_children(&self, class: ClassId) -> bool {
        self.tree.classes.iter().any(|other| other.parent == Some(class))
    }

    pub fn method(&mut self, class: ClassId, name: &str, kind: MethodKind, function: &ast::Function) -> StatementKind {
        let id = self.plain_function(function, Some(Method { class, name: name.to_owned(), kind }), None);
        self.tree.classes[class].methods.insert((name.to_owned(), kind), id);
        let is_inheriting = name == "constructor" && self.tree.classes[class].is_unlinked;
        let statements = is_inheriting.then_some(Extends(class)).into_iter().chain([StatementKind::Method(id)]);
        let shared =
            (name == "constructor").then(|| self.declare_shared_fields(class, Span::empty(function.span.start)));
        Group(
            shared
                .flatten()
                .into_iter()
                .chain(statements.map(|kind| Statement { span: function.span, kind }))
                .collect(),
        )
    }

    /// The definition of a class, if that is what giving `value` to `variable` is.
    pub fn class_value(&mut self, variable: VariableId, value: &Expression) -> Option<StatementKind> {
        match (self.tree.variables[variable].role, value) {
            (Role::Class(_), Expression::ClassExpression(class)) => Some(self.class(variable, class)),
            (Role::Class(class), Expression::FunctionExpression(function)) => {
                Some(self.method(class, "constructor", MethodKind::Plain, function))
            }
            _ => None,
        }
    }

    pub fn class(&mut self, variable: VariableId, syntax: &ast::Class) -> StatementKind {
        let Role::Class(class) = self.tree.variables[variable].role else {
            return Effect(self.refuse(syntax.span, "This class shares its name with a parameter"));
        };
        let (mut statements, start) = (Vec::new(), Span::empty(syntax.span.start));
        let has_parent = self.tree.classes[class].parent.is_some() || self.tree.classes[class].library_parent.is_some();
        match &syntax.heritage {
            Some(_) if has_parent => statements.push(Statement { span: start, kind: Extends(class) }),
            Some(heritage) => {
                let what = match heritage.expression.get_identifier_reference() {
                    Some(class) => format!("This extends `{}`", class.name),
                    None => "This extends a class that is not the sketch's own".to_owned(),
                };
                statements.push(self.refuse_statement(heritage.expression.span(), &what));
            }
            None => {}
        }
        statements.extend(self.declare_shared_fields(class, start));
        self.tree.classes[class].has_unlike_keys |=
            syntax.body.body.iter().any(|it| it.property_key().is_some_and(ast::PropertyKey::is_private_identifier));
        let is_field = |it: &ClassElement| matches!(it, ClassElement::PropertyDefinition(field) if !field.r#static);
        let is_constructor = |it: &ClassElement| it.method_definition_kind() == Some(MethodDefinitionKind::Constructor);
        // With no constructor, a class named `Mover` would add to the built-in one.
        if !syntax.body.body.iter().any(is_constructor)
            && (!has_parent || self.tree.extends_vector(class) || syntax.body.body.iter().any(is_field))
        {
            statements.push(Statement { span: start, kind: self.constructor(class, syntax, None) });
        }
        for element in syntax.body.body.iter().filter(|element| !is_field(element)) {
            let kind = match (element, element.property_key().and_then(key_name)) {
                (ClassElement::MethodDefinition(it), _) if is_constructor(element) => {
                    self.constructor(class, syntax, Some(&it.value))
                }
                (ClassElement::MethodDefinition(it), Some(name)) if !it.r#static => {
                    let kind = match it.kind {
                        MethodDefinitionKind::Get => MethodKind::Getter,
                        MethodDefinitionKind::Set => MethodKind::Setter,
                        _ => MethodKind::Plain,
                    };
                    self.method(class, &name, kind, &it.value)
                }
                (ClassElement::MethodDefinition(it), Some(name)) if it.kind.is_method() => {
                    let function = self.plain_function(&it.value, None, Some(class));
                    let (value, variable) =
                        (self.node(it.span, ExprKind::Function(function)), self.static_variable(variable, &name));
                    self.declare(start, variable, Some(value), false).kind
                }
                (ClassElement::PropertyDefinition(field), Some(name)) => {
                    let outer = self.static_class.replace(class);
                    let value = field.value.as_ref().map(|value| self.expression(value));
                    self.static_class = outer;
                    let variable = self.static_variable(variable, &name);
                    self.declare(start, variable, value, false).kind
                }
                _ => Effect(self.refuse(element.span(), "This is a static block or accessor, or a computed member")),
            };
            statements.push(Statement { span: element.span(), kind });
        }
        Group(statements)
    }

    /// The class's constructor, which also sets its fields, once its parent's has run.
    fn constructor(&mut self, class: ClassId, syntax: &ast::Class, written: Option<&ast::Function>) -> StatementKind {
        let (name, kind) = ("constructor".to_owned(), MethodKind::Plain);
        let span = written.map_or(Span::empty(syntax.span.start), |written| written.span);
        let function = Function { method: Some(Method { class, name: name.clone(), kind }), ..Function::default() };
        let id = self.enter(function, span, |lowering, id| {
            let mut statements = written.map(|it| lowering.parameters(id, &it.params)).unwrap_or_default();
            statements.extend(lowering.take_shared_fields(class, Span::empty(span.start)));
            if written.is_none() && syntax.heritage.is_some() {
                let given = lowering.forwarded(id, span, None);
                statements.push(Statement { span, kind: Effect(lowering.inherited(span, "constructor", given)) });
            }
            let body = written.and_then(|it| it.body.as_ref()).map_or(&[][..], |body| &body.statements);
            let calls_parent = |statement: &ast::Statement| {
                matches!(statement, ast::Statement::ExpressionStatement(it) if it.expression.is_super_call_expression())
            };
            let (before, after) = body.split_at(body.iter().position(calls_parent).map_or(0, |at| at + 1));
            statements.extend(lowering.statements(before));
            let fields = lowering.fields(syntax);
            statements.push(Statement { span: Span::empty(span.start), kind: Group(fields) });
            statements.into_iter().chain(lowering.statements(after)).collect()
        });
        self.tree.classes[class].methods.insert((name, kind), id);
        StatementKind::Method(id)
    }

    fn fields(&mut self, class: &ast::Class) -> Vec<Statement> {
        let mut statements = Vec::new();
        for element in class.body.body.iter().filter(|element| !element.r#static()) {
            let ClassElement::PropertyDefinition(field) = element else { continue };
            let (this, key) = (self.this(field.span), self.key(&field.key));
            let target = self.read(this, key);
            let value = field.value.as_ref().map(|value| self.expression(value));
            let value = value.unwrap_or_else(|| self.node(field.span, ExprKind::Undefined));
            self.push_assignment(target, value, &mut statements);
        }
        statements
    }

    /// The top-level variable that stands for `Class.member`.
    pub fn static_variable(&mut self, owner: VariableId, name: &str) -> VariableId {
        let key = (owner, name.to_owned());
        let variable = self.statics.get(&key).copied();
        let variable = variable.unwrap_or_else(|| self.invent(&format!("{}_{name}", self.tree.variables[owner].name)));
        self.tree.variables[variable].is_global = true;
        self.tree.variables[variable].is_hoisted = !self.tree.variables[owner].is_global;
        *self.statics.entry(key).insert_entry(variable).get()
    }

    /// A member of a class or of a function itself, and not of an instance.
    pub fn class_member(&mut self, member: &MemberExpression, name: &str, assigns: bool) -> Option<Expr> {
        let (span, object) = (member.span(), member.object());
        let owner = match object {
            Expression::ThisExpression(_) => {
                self.tree.classes[self.static_class.filter(|&class| !self.has_children(class))?].variable
            }
            _ => self.resolve(object.get_identifier_reference()?)?,
        };
        let owners: Vec<_> = match self.tree.variables[owner].role {
            Role::Class(class) => self.tree.lineage(class).map(|class| self.tree.classes[class].variable).collect(),
            _ if self.survey.functions.contains(&owner)
                && self.survey.writes[&owner] == 1
                && self.tree.variables[owner].is_global =>
            {
                vec![owner]
            }
            _ => return None,
        };
        let mut definers = owners.into_iter().filter(|&owner| self.survey.statics.contains(&(owner, name.to_owned())));
        let (definer, is_inherited) = (definers.next(), definers.next().is_some());
        Some(match (name, definer) {
            ("prototype", _) => self.refuse(span, "This uses a prototype as an object"),
            ("name", None) => self.node(span, ExprKind::Text(self.tree.variables[owner].name.clone())),
            ("length", None) => return None,
            _ if assigns && is_inherited => self.refuse(span, "This changes a static member that a parent has too"),
            _ => {
                let variable = self.static_variable(definer.unwrap_or(owner), name);
                self.mention(span, variable, assigns)
            }
        })
    }
}
