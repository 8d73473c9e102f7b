//! Operators and truth. Brackets follow Rhai's precedence, which is not quite JavaScript's.

use oxc_ast::ast::*;

use super::expressions::{field_name, is_pure};
use super::facts::{is_plainly_boolean, name_of};
use super::libraries::library_class;
use super::writer::{Writer, quoted};

const OR: u8 = 1;
const AND: u8 = 2;
pub const EQUALITY: u8 = 3;
const IN: u8 = 4;
const ORDER: u8 = 5;
pub const COALESCE: u8 = 6;
pub const RANGE: u8 = 7;
const SUM: u8 = 8;
const PRODUCT: u8 = 9;
const POWER: u8 = 10;
const SHIFT: u8 = 11;
pub const UNARY: u8 = 12;
pub const POSTFIX: u8 = 13;

const BOOLEAN_BUILTINS: &str = "mouseIsPressed keyIsPressed keyIsDown() isLooping() isNaN() includes() some() every() startsWith() endsWith() equals() checked()";

/// `text`, which binds with `own` tightness, where `wanted` is needed.
pub fn within(wanted: u8, own: u8, text: String) -> String {
    if own < wanted { format!("({text})") } else { text }
}

impl Writer<'_> {
    pub fn is_boolean(&self, expr: &Expression) -> bool {
        let name = match expr {
            Expression::LogicalExpression(logical) => {
                return self.is_boolean(&logical.left) && self.is_boolean(&logical.right);
            }
            Expression::CallExpression(call) => name_of(&call.callee).map(|name| format!("{name}()")),
            _ if self.may_be_missing(expr) => None,
            _ => name_of(expr),
        };
        let is_known = |name: String| {
            self.facts
                .booleans
                .get(&name)
                .copied()
                .unwrap_or_else(|| BOOLEAN_BUILTINS.split(' ').any(|known| known == name))
        };
        is_plainly_boolean(expr) || name.is_some_and(is_known)
    }

    /// An expression as `true` or `false`, by JavaScript's rules.
    pub fn condition(&mut self, expr: &Expression, tightness: u8) -> String {
        match expr {
            Expression::LogicalExpression(logical) if !logical.operator.is_coalesce() => {
                let own = if logical.operator.is_and() { AND } else { OR };
                within(
                    tightness,
                    own,
                    format!(
                        "{} {} {}",
                        self.condition(&logical.left, own),
                        logical.operator.as_str(),
                        self.condition(&logical.right, own)
                    ),
                )
            }
            _ if self.is_boolean(expr) => self.expression(expr, tightness),
            _ => format!("boolean({})", self.lenient(expr, 0)),
        }
    }

    pub fn logical(&mut self, expr: &Expression, logical: &LogicalExpression, tightness: u8) -> String {
        if logical.operator.is_coalesce() {
            return within(
                tightness,
                COALESCE,
                format!("{} ?? {}", self.expression(&logical.left, COALESCE), self.expression(&logical.right, RANGE)),
            );
        }
        if self.is_boolean(expr) {
            return self.condition(expr, tightness);
        }
        let (first, other) = (self.lenient(&logical.left, 0), self.expression(&logical.right, 0));
        let held = if is_pure(&logical.left) { first.clone() } else { self.fresh("first") };
        let kept = if logical.operator.is_or() { held.trim_end_matches(" ?? ()") } else { &held };
        let (yes, no) = if logical.operator.is_or() { (kept, &*other) } else { (&*other, kept) };
        let choice = format!("if boolean({held}) {{ {yes} }} else {{ {no} }}");
        if held == first { within(tightness, 0, choice) } else { format!("({{ let {held} = {first}; {choice} }})") }
    }

    pub fn unary(&mut self, unary: &UnaryExpression, tightness: u8) -> String {
        let text = match (unary.operator, unary.argument.as_member_expression()) {
            (UnaryOperator::LogicalNot, _) => format!("!{}", self.condition(&unary.argument, POSTFIX)),
            (UnaryOperator::UnaryNegation, _) => format!("-{}", self.expression(&unary.argument, POSTFIX)),
            (UnaryOperator::UnaryPlus, _) => return format!("float({})", self.expression(&unary.argument, 0)),
            (UnaryOperator::BitwiseNot, _) => return format!("({} ^ -1)", self.bits(&unary.argument)),
            (UnaryOperator::Void, _) if is_pure(&unary.argument) => return "()".to_owned(),
            (UnaryOperator::Delete, Some(member))
                if !self.facts.start_empty.contains(&name_of(member.object()).unwrap_or_default()) =>
            {
                let key = match member {
                    MemberExpression::ComputedMemberExpression(item) => {
                        format!("str({})", self.expression(&item.expression, 0))
                    }
                    _ => quoted(field_name(member)),
                };
                return format!("{}.remove({key})", self.expression(member.object(), POSTFIX));
            }
            _ => return self.refuse(unary.span, &format!("This is an unusual `{}`", unary.operator.as_str())),
        };
        within(tightness, UNARY, text)
    }

    /// JavaScript's bit operators drop a fraction, and ours refuse one.
    fn bits(&mut self, expr: &Expression) -> String {
        let is_whole = match expr {
            Expression::NumericLiteral(number) => number.value.fract() == 0.0,
            Expression::BinaryExpression(binary) => binary.operator.is_bitwise(),
            _ => false,
        };
        if is_whole { self.expression(expr, POSTFIX) } else { format!("int({})", self.expression(expr, 0)) }
    }

    pub fn binary(&mut self, binary: &BinaryExpression, tightness: u8) -> String {
        let (left, right, spelling) = (&binary.left, &binary.right, binary.operator.as_str());
        let own = match spelling {
            "==" | "===" | "!=" | "!==" => return within(tightness, EQUALITY, self.equality(binary, &spelling[..2])),
            "&" | "|" | "^" | "<<" | ">>" => {
                let own = if spelling.len() == 2 { SHIFT } else { 0 };
                return within(tightness, own, format!("{} {spelling} {}", self.bits(left), self.bits(right)));
            }
            "instanceof" => return self.instance_of(binary),
            ">>>" => return self.refuse(binary.span, "This is `>>>`"),
            "in" => IN,
            "+" | "-" => SUM,
            "*" | "/" | "%" => PRODUCT,
            "**" => POWER,
            _ => ORDER,
        };
        let is_joining = [left, right].iter().any(|side| side.is_string_literal());
        let are_both_text =
            [left, right].iter().all(|side| side.is_string_literal() || self.facts.is_control_text(side));
        let needs_numbers = spelling != "+" && own != IN && !(own == ORDER && are_both_text);
        let mut operand = |side: &Expression, tightness: u8| match own {
            // JavaScript counts `true` as 1.
            SUM | PRODUCT if is_plainly_boolean(side) && !is_joining => format!("int({})", self.expression(side, 0)),
            _ if needs_numbers && self.facts.is_control_text(side) => format!("float({})", self.expression(side, 0)),
            _ => self.expression(side, tightness),
        };
        within(
            tightness,
            own,
            format!("{} {spelling} {}", operand(left, own + u8::from(own == POWER)), operand(right, own + 1)),
        )
    }

    fn equality(&mut self, binary: &BinaryExpression, spelling: &str) -> String {
        let is_loose = binary.operator.as_str().len() == 2;
        let (left, right) = match (&binary.left, &binary.right) {
            (Expression::UnaryExpression(unary), Expression::StringLiteral(kind)) if unary.operator.is_typeof() => {
                match kind.value.as_str() {
                    "undefined" => (self.lenient(&unary.argument, POSTFIX), "()".to_owned()),
                    "number" | "string" => {
                        (format!("type_of({})", self.lenient(&unary.argument, 0)), quoted(&kind.value))
                    }
                    _ => return self.refuse(binary.span, "This is an unusual `typeof`"),
                }
            }
            (left, Expression::NumericLiteral(digit)) if is_loose && left.is_specific_id("key") => {
                ("key".to_owned(), quoted(&digit.value.to_string()))
            }
            (text, number @ Expression::NumericLiteral(_)) | (number @ Expression::NumericLiteral(_), text)
                if is_loose && self.facts.is_control_text(text) =>
            {
                (format!("float({})", self.expression(text, 0)), self.expression(number, EQUALITY + 1))
            }
            (left, Expression::BooleanLiteral(truth)) if is_loose && !self.is_boolean(left) => {
                (format!("int({} ?? -1)", self.expression(left, POSTFIX)), u8::from(truth.value).to_string())
            }
            (left, right) if right.is_null_or_undefined() => (self.lenient(left, POSTFIX), "()".to_owned()),
            (left, right) => {
                if is_loose
                    && matches!(right, Expression::StringLiteral(text) if text.value.parse::<f64>().is_ok())
                    && !left.is_specific_id("key")
                    && !self.facts.is_control_text(left)
                {
                    self.warn(
                        binary.span,
                        "Here a number never equals a string. If this compares one, write the number without quotes.",
                    );
                }
                (self.expression(left, EQUALITY + 1), self.expression(right, EQUALITY + 1))
            }
        };
        format!("{left} {spelling} {right}")
    }

    fn instance_of(&mut self, binary: &BinaryExpression) -> String {
        let (classes, wanted) = (&self.facts.classes, name_of(&binary.right).unwrap_or_default());
        let descends = |name: &&String| {
            self.facts.lineage(name).any(|class| classes.get(&wanted).is_some_and(|wanted| std::ptr::eq(class, wanted)))
        };
        let mut names: Vec<_> = classes.keys().filter(descends).map(|name| quoted(name)).collect();
        if let Some(class) = library_class(&wanted) {
            let children = classes.keys().filter(|name| self.facts.builtin_ancestor(name) == Some(class));
            names.extend(children.map(String::as_str).chain([class.name()]).map(quoted));
        }
        if names.is_empty() {
            return self.refuse(binary.span, "This asks for a class that is not the sketch's own");
        }
        format!("(type_of({}) in [{}])", self.lenient(&binary.left, 0), names.join(", "))
    }
}
