//! Literals, names and members.

use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::functions::Callable;
use super::operators::{COALESCE, POSTFIX, within};
use super::writer::{Writer, identifier, indented, quoted};
use crate::value::format_number;

/// Whether evaluating it twice, or not at all, makes no difference.
pub fn is_pure(expr: &Expression) -> bool {
    match expr {
        Expression::Identifier(_) | Expression::ThisExpression(_) => true,
        Expression::StaticMemberExpression(member) => is_pure(&member.object),
        Expression::ComputedMemberExpression(item) => is_pure(&item.object) && is_pure(&item.expression),
        Expression::BinaryExpression(binary) => is_pure(&binary.left) && is_pure(&binary.right),
        Expression::UnaryExpression(unary) => unary.operator != UnaryOperator::Delete && is_pure(&unary.argument),
        _ => expr.is_literal(),
    }
}

/// Whether it reads from a body's `plugin`, which holds nothing until the sketch puts something there.
fn is_in_plugin(expr: &Expression) -> bool {
    let holder = expr.as_member_expression().and_then(|member| member.object().as_member_expression());
    holder.is_some_and(|holder| field_name(holder) == "plugin")
}

pub fn field_name<'b>(member: &'b MemberExpression) -> &'b str {
    match member {
        MemberExpression::PrivateFieldExpression(private) => private.field.name.as_str(),
        _ => member.static_property_name().unwrap_or_default(),
    }
}

impl Writer<'_> {
    /// An expression that binds at least as tightly as `tightness`, by brackets if need be.
    pub fn expression(&mut self, expr: &Expression, tightness: u8) -> String {
        if let Some(member) = expr.as_member_expression() {
            let is_lenient = tightness < COALESCE && is_in_plugin(expr);
            return format!("{}{}", self.member(member), if is_lenient { " ?? ()" } else { "" });
        }
        let block =
            |(statements, value): (String, String)| format!("({{ {} {value} }})", statements.replace('\n', " "));
        match expr {
            Expression::BooleanLiteral(truth) => truth.value.to_string(),
            Expression::NullLiteral(_) => "()".to_owned(),
            Expression::NumericLiteral(number) if number.value >= 1e15 => {
                format!("{:?}", number.value).replace("inf", "Infinity")
            }
            Expression::NumericLiteral(number) if self.source(number.span).starts_with("0x") => {
                self.source(number.span).to_owned()
            }
            Expression::NumericLiteral(number) => format_number(number.value),
            Expression::StringLiteral(text) => quoted(&text.value),
            Expression::TemplateLiteral(template) => self.template(template),
            Expression::ThisExpression(_) => "this".to_owned(),
            Expression::Identifier(name) => self.name(name),
            Expression::ArrayExpression(array) => self.array(array),
            Expression::ObjectExpression(object) => self.object(object),
            Expression::AwaitExpression(wait) => self.expression(&wait.argument, tightness),
            Expression::CallExpression(call) => self.call(call),
            Expression::NewExpression(new) => self.construct(new),
            Expression::ChainExpression(chain) => match (&chain.expression, chain.expression.as_member_expression()) {
                (ChainElement::CallExpression(call), _) => self.call(call),
                (_, Some(member)) => within(tightness, COALESCE, format!("{} ?? ()", self.member(member))),
                _ => self.refuse(chain.span, "This is TypeScript"),
            },
            Expression::AssignmentExpression(assignment) => block(self.assignment(assignment)),
            Expression::UpdateExpression(update) => block(self.update(update)),
            Expression::SequenceExpression(list) => {
                let Some((last, first)) = list.expressions.split_last() else { return String::new() };
                block((first.iter().map(|expr| self.effect(expr)).collect(), self.expression(last, 0)))
            }
            Expression::ConditionalExpression(choice) => {
                let (test, yes, no) = (
                    self.condition(&choice.test, 0),
                    self.expression(&choice.consequent, 0),
                    self.expression(&choice.alternate, 0),
                );
                within(tightness, 0, format!("if {test} {{ {yes} }} else {{ {no} }}"))
            }
            Expression::UnaryExpression(unary) => self.unary(unary, tightness),
            Expression::BinaryExpression(binary) => self.binary(binary, tightness),
            Expression::LogicalExpression(logical) => self.logical(expr, logical, tightness),
            Expression::FunctionExpression(function)
                if self.within.method.is_some() && Callable::of_function(function).effects().uses_this =>
            {
                self.refuse(function.span, "This function has a `this` of its own inside a method")
            }
            Expression::RegExpLiteral(_) => self.refuse(expr.span(), "This is a regular expression"),
            _ => match Callable::of(expr) {
                Some(function) => within(tightness, 0, self.closure(&function, false)),
                None => self.refuse(expr.span(), "This is a kind of expression that sketches lack"),
            },
        }
    }

    /// An expression that may name a field or an item which is not there, as JavaScript allows.
    pub fn lenient(&mut self, expr: &Expression, tightness: u8) -> String {
        if self.may_be_missing(expr) {
            within(tightness, COALESCE, format!("{} ?? ()", self.expression(expr, POSTFIX)))
        } else {
            self.expression(expr, tightness)
        }
    }

    pub fn may_be_missing(&self, expr: &Expression) -> bool {
        match expr {
            _ if is_in_plugin(expr) => true,
            Expression::StaticMemberExpression(member) => {
                let name = member.property.name.as_str();
                name != "length"
                    && !self.facts.sure_fields.contains(name)
                    && !self.facts.getters.contains(name)
                    && !member.object.is_specific_id("mouseButton")
            }
            other => matches!(other, Expression::ComputedMemberExpression(_)),
        }
    }

    fn member(&mut self, member: &MemberExpression) -> String {
        if let Some(name) = self.static_member(member).or_else(|| self.library_constant(member)) {
            return name;
        }
        let (object, maybe) = (self.expression(member.object(), POSTFIX), if member.optional() { "?" } else { "" });
        match (member, field_name(member)) {
            (MemberExpression::ComputedMemberExpression(item), _) => {
                format!("{object}{maybe}[{}]", self.expression(&item.expression, 0))
            }
            (_, name) if self.facts.getters.contains(name) && self.facts.fields.contains(name) => {
                self.refuse(member.span(), &format!("`{name}` is both a getter and a field"))
            }
            (_, name) if self.facts.getters.contains(name) => format!("{object}{maybe}.{}()", identifier(name)),
            (_, name @ ("prototype" | "constructor" | "elt" | "canvas")) if !self.facts.fields.contains(name) => {
                self.refuse(member.span(), &format!("This uses `{name}`"))
            }
            (_, name) => format!("{object}{maybe}.{}", identifier(name)),
        }
    }

    fn template(&mut self, template: &TemplateLiteral) -> String {
        let mut text = String::from("`");
        for (index, part) in template.quasis.iter().enumerate() {
            let plain = part.value.cooked.as_ref().unwrap_or(&part.value.raw).as_str();
            // Rhai has no escapes between backticks.
            let needs_quotes = plain.contains(['`', '\\', '$']) || plain.contains(char::is_control);
            text.push_str(&if needs_quotes { format!("${{{}}}", quoted(plain)) } else { plain.to_owned() });
            text.extend(template.expressions.get(index).map(|inner| format!("${{{}}}", self.expression(inner, 0))));
        }
        text.push('`');
        text
    }

    /// On one line, or on a line each if the source has several.
    fn list<T: GetSpan>(
        &mut self,
        span: oxc_span::Span,
        items: &[T],
        pad: &str,
        mut write: impl FnMut(&mut Self, &T) -> String,
    ) -> String {
        let has_own_lines = items
            .windows(2)
            .all(|pair| self.source(oxc_span::Span::new(pair[0].span().end, pair[1].span().start)).contains('\n'));
        if items.is_empty() {
            String::new()
        } else if self.source(span).contains('\n') && has_own_lines {
            format!(
                "\n{}",
                indented(&self.sequence(items, span.end, |writer, item| format!("{},", write(writer, item))))
            )
        } else {
            format!("{pad}{}{pad}", items.iter().map(|item| write(self, item)).collect::<Vec<_>>().join(", "))
        }
    }

    fn array(&mut self, array: &ArrayExpression) -> String {
        let item = |writer: &mut Self, element: &ArrayExpressionElement| {
            element.as_expression().map_or("()".to_owned(), |item| writer.expression(item, 0))
        };
        if !array.elements.iter().any(|element| matches!(element, ArrayExpressionElement::SpreadElement(_))) {
            return format!("[{}]", self.list(array.span, &array.elements, "", item));
        }
        let parts = array.elements.iter().map(|element| match element {
            ArrayExpressionElement::SpreadElement(spread) => {
                format!("Array.from({})", self.expression(&spread.argument, 0))
            }
            other => format!("[{}]", item(self, other)),
        });
        parts.reduce(|whole, part| format!("{whole}.concat({part})")).unwrap_or_default()
    }

    fn object(&mut self, object: &ObjectExpression) -> String {
        let entries = self.list(object.span, &object.properties, " ", |writer, entry| {
            let plain = if let ObjectPropertyKind::ObjectProperty(property) = entry { Some(property) } else { None };
            let Some((property, key)) = plain
                .filter(|property| property.kind == PropertyKind::Init)
                .and_then(|property| Some((property, property.key.static_name()?)))
            else {
                return format!(
                    "untranslated{}: {}",
                    entry.span().start,
                    writer.refuse(entry.span(), "This is a spread, an accessor or a computed key")
                );
            };
            let value = match (&property.value, Callable::of(&property.value)) {
                // Straight inside a map, a closure's `this` would be the map.
                (Expression::ArrowFunctionExpression(_), Some(arrow)) if arrow.effects().uses_this => {
                    format!("{{ {} }}", writer.closure(&arrow, false))
                }
                (_, Some(function)) => writer.closure(&function, false),
                (value, None) => writer.expression(value, 0),
            };
            format!("{}: {value}", if property.key.is_identifier() { identifier(&key) } else { quoted(&key) })
        });
        format!("#{{{entries}}}")
    }
}
