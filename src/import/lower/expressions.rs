//! Expressions, apart from calls.

use oxc_ast::ast::{self, ArrayExpressionElement, ChainElement, Expression, MemberExpression, ObjectPropertyKind};
use oxc_span::{GetSpan, Span};

use super::Lowering;
use super::classes::{is_accessor, key_name};
use crate::import::tree::ExprKind::*;
use crate::import::tree::{self, Assignment, Entry, Expr, ExprKind, Key};

/// Objects of JavaScript and p5 that only hold functions and constants.
const NAMESPACES: [&str; 10] =
    ["Math", "Number", "Object", "JSON", "Array", "String", "Date", "console", "p5", "p5.Vector"];

/// Whether a `?.` comes anywhere earlier in a chain, which then skips this link too.
fn follows_optional(expr: &Expression) -> bool {
    match expr {
        Expression::CallExpression(call) => call.optional || follows_optional(&call.callee),
        _ => expr.as_member_expression().is_some_and(|member| member.optional() || follows_optional(member.object())),
    }
}

impl Lowering {
    pub fn expression(&mut self, expr: &Expression) -> Expr {
        let lowered = self.callee(expr);
        self.as_value(lowered)
    }

    fn boxed(&mut self, expr: &Expression) -> Box<Expr> {
        Box::new(self.expression(expr))
    }

    /// Like `expression`, but leaves a built-in function or a class as its bare name.
    pub fn callee(&mut self, expr: &Expression) -> Expr {
        let span = expr.span();
        let kind = match expr {
            _ if let Some(member) = expr.as_member_expression() => return self.member(member, false),
            Expression::BooleanLiteral(truth) => Boolean(truth.value),
            Expression::NullLiteral(_) => Null,
            Expression::NumericLiteral(number) => Number(number.value),
            Expression::StringLiteral(text) => Text(text.value.to_string()),
            Expression::RegExpLiteral(literal) => {
                let parts = [literal.regex.pattern.text.to_string(), literal.regex.flags.to_string()];
                self.tree.has_optional_group |=
                    parts[0].contains('(') && ["|", ")?", ")*"].iter().any(|it| parts[0].contains(it));
                let arguments =
                    parts.into_iter().filter(|part| !part.is_empty()).map(|it| self.node(span, Text(it))).collect();
                return self.call_free(span, "RegExp", arguments);
            }
            Expression::TemplateLiteral(template) => Template(
                template.quasis.iter().map(|part| part.value.cooked.unwrap_or(part.value.raw).to_string()).collect(),
                template.expressions.iter().map(|part| self.expression(part)).collect(),
            ),
            Expression::ThisExpression(_) => return self.this(span),
            Expression::Identifier(name) => return self.name(name, false),
            Expression::ArrayExpression(array) => Array(array.elements.iter().map(|item| self.element(item)).collect()),
            Expression::ObjectExpression(object) if object.properties.iter().any(is_accessor) => {
                return self.object_with_accessors(object);
            }
            Expression::ObjectExpression(object) => Object(object.properties.iter().map(|it| self.entry(it)).collect()),
            Expression::AwaitExpression(wait) => {
                let value = self.expression(&wait.argument);
                self.tree.awaited.insert(value.id);
                return value;
            }
            Expression::CallExpression(call) => return self.call(call),
            Expression::NewExpression(new) => New(Box::new(self.callee(&new.callee)), self.arguments(&new.arguments)),
            Expression::ChainExpression(chain) => match (&chain.expression, chain.expression.as_member_expression()) {
                (ChainElement::CallExpression(call), _) => return self.call(call),
                (_, Some(member)) => return self.member(member, false),
                _ => Refused("This is TypeScript".to_owned()),
            },
            Expression::AssignmentExpression(assignment) => return self.assignment(assignment),
            Expression::UpdateExpression(update) => self.update(update),
            Expression::SequenceExpression(list) => match list.expressions.split_last() {
                Some((last, first)) => Sequence(first.iter().map(|part| self.effect(part)).collect(), self.boxed(last)),
                None => Undefined,
            },
            Expression::ConditionalExpression(it) => {
                Choice(Box::new([&it.test, &it.consequent, &it.alternate].map(|part| self.expression(part))))
            }
            Expression::UnaryExpression(unary) => Unary(unary.operator.as_str(), self.boxed(&unary.argument)),
            Expression::BinaryExpression(it) if it.operator.is_instance_of() => {
                Binary("instanceof", self.boxed(&it.left), Box::new(self.callee(&it.right)))
            }
            Expression::BinaryExpression(it) => {
                Binary(it.operator.as_str(), self.boxed(&it.left), self.boxed(&it.right))
            }
            Expression::LogicalExpression(it) => {
                Logical(it.operator.as_str(), self.boxed(&it.left), self.boxed(&it.right))
            }
            Expression::FunctionExpression(function) => return self.function_expression(function),
            Expression::ArrowFunctionExpression(arrow) => Function(self.arrow(arrow)),
            Expression::ClassExpression(_) => Refused("This is a class that is not given a name of its own".to_owned()),
            _ => Refused("This is a kind of expression that sketches lack".to_owned()),
        };
        self.node(span, kind)
    }

    pub fn name(&mut self, name: &ast::IdentifierReference, assigns: bool) -> Expr {
        match (self.resolve(name), name.name.as_str()) {
            (Some(variable), _) => self.mention(name.span, variable, assigns),
            (None, "undefined") => self.node(name.span, Undefined),
            (None, "arguments") if let Some(all) = self.all_arguments() => self.mention(name.span, all, false),
            (None, free) => self.free(name.span, free),
        }
    }

    pub fn free(&mut self, span: Span, name: &str) -> Expr {
        self.tree.free_names.insert(name.to_owned());
        self.node(span, Free(name.to_owned()))
    }

    pub fn member(&mut self, member: &MemberExpression, assigns: bool) -> Expr {
        let (span, name) = match member {
            MemberExpression::PrivateFieldExpression(it) => {
                (it.span, Some(super::classes::private_name(&it.field.name)))
            }
            _ => (member.span(), member.static_property_name().map(str::to_owned)),
        };
        if let Some(value) = name.as_ref().and_then(|name| self.class_member(member, name, assigns)) {
            return value;
        }
        let object = self.callee(member.object());
        if let (Some(space), Some(name)) = (object.free_name().filter(|space| NAMESPACES.contains(space)), &name) {
            return self.free(span, &format!("{space}.{name}"));
        }
        let key = match (member, name) {
            (MemberExpression::ComputedMemberExpression(item), name)
                if name.as_deref().is_none_or(|it| it.parse::<f64>().is_ok()) =>
            {
                Key::Computed(self.expression(&item.expression))
            }
            (_, name) => Key::Name(name.unwrap_or_default()),
        };
        let is_optional = member.optional() || follows_optional(member.object());
        self.node(span, Member(Box::new(tree::Member { object, key, is_optional })))
    }

    pub fn read(&mut self, object: Expr, key: Key) -> Expr {
        self.node(object.span, Member(Box::new(tree::Member { object, key, is_optional: false })))
    }

    pub fn spread(&mut self, span: Span, source: Expr) -> Expr {
        let items = self.node(span, Items(Box::new(source)));
        self.node(span, Spread(Box::new(items)))
    }

    fn element(&mut self, element: &ArrayExpressionElement) -> Expr {
        match (element, element.as_expression()) {
            (_, Some(item)) => self.expression(item),
            (ArrayExpressionElement::SpreadElement(spread), _) => {
                let source = self.expression(&spread.argument);
                self.spread(spread.span, source)
            }
            _ => self.node(element.span(), Hole),
        }
    }

    pub fn key(&mut self, key: &ast::PropertyKey) -> Key {
        match (key_name(key), key.as_expression()) {
            (None, Some(computed)) => Key::Computed(self.expression(computed)),
            (name, _) => Key::Name(name.unwrap_or_default()),
        }
    }

    pub fn entry(&mut self, entry: &ObjectPropertyKind) -> Entry {
        let (key, value) = match entry {
            ObjectPropertyKind::SpreadProperty(spread) => (None, self.expression(&spread.argument)),
            ObjectPropertyKind::ObjectProperty(it) => (Some(self.key(&it.key)), self.expression(&it.value)),
        };
        Entry { span: entry.span(), key, value }
    }

    pub fn target(&mut self, target: &ast::SimpleAssignmentTarget) -> Expr {
        match (target, target.as_member_expression()) {
            (ast::SimpleAssignmentTarget::AssignmentTargetIdentifier(name), _) => self.name(name, true),
            (_, Some(member)) => self.member(member, true),
            _ => self.refuse(target.span(), "This is TypeScript"),
        }
    }

    fn assignment(&mut self, assignment: &ast::AssignmentExpression) -> Expr {
        let span = assignment.span;
        let Some(target) = assignment.left.as_simple_assignment_target() else {
            let (mut statements, value) = (Vec::new(), self.expression(&assignment.right));
            let whole = self.hold("parts", value, &mut statements);
            let value = self.mention(span, whole, false);
            self.assign_pattern(&assignment.left, value, &mut statements);
            let value = self.mention(span, whole, false);
            return self.node(span, Sequence(statements, Box::new(value)));
        };
        let (target, operator) = (self.target(target), assignment.operator);
        let (current, mut value) = (Box::new(self.node(span, Current)), self.expression(&assignment.right));
        if let Some(binary) = operator.to_binary_operator() {
            value = self.node(span, Binary(binary.as_str(), current, Box::new(value)));
        } else if let Some(logical) = operator.to_logical_operator() {
            value = self.node(span, Logical(logical.as_str(), current, Box::new(value)));
        }
        let assignment = Assignment { target, value, reads_target: !operator.is_assign(), gives_old_value: false };
        self.node(span, Assign(Box::new(assignment)))
    }

    pub fn assign(&mut self, target: Expr, value: Expr) -> Expr {
        let span = target.span;
        self.node(span, Assign(Box::new(Assignment { target, value, reads_target: false, gives_old_value: false })))
    }

    fn update(&mut self, update: &ast::UpdateExpression) -> ExprKind {
        let (span, target) = (update.span, self.target(&update.argument));
        let current = Box::new(self.node(span, Current));
        let [number, one] = [Unary("+", current), Number(1.0)].map(|kind| Box::new(self.node(span, kind)));
        let value = self.node(span, Binary(&update.operator.as_str()[1..], number, one));
        Assign(Box::new(Assignment { target, value, reads_target: true, gives_old_value: !update.prefix }))
    }
}
