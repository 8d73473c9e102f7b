//! Literals and names.

use super::names::is_identifier;
use super::*;
use crate::value::format_number;

impl<'t> Writer<'t> {
    pub(super) fn expr(&mut self, expr: &'t Expr) -> Code {
        match &expr.kind {
            ExprKind::Number(number) => Code::atom(match self.source(expr.span) {
                _ if *number >= 1e15 => format!("{number:?}").replace("inf", "Infinity"),
                hex if hex.starts_with("0x") && hex.len() <= 10 => hex.to_owned(),
                _ => format_number(*number),
            }),
            ExprKind::Text(text) => Code::atom(quoted(text)),
            ExprKind::Boolean(truth) => Code::atom(truth.to_string()),
            ExprKind::Null if self.is_null_distinct => self.null(),
            ExprKind::Null | ExprKind::Undefined | ExprKind::Hole => Code::unit(),
            ExprKind::Template(texts, parts) => self.template(texts, parts),
            ExprKind::Variable(variable) => self.variable(*variable),
            ExprKind::Free(name) => self.builtin_value(expr, name),
            ExprKind::This if self.tree.this_holder(self.within.function).is_none() => {
                self.refuse(expr.span, "This is `this` outside a function")
            }
            ExprKind::This => Code::atom("this"),
            ExprKind::Current => self.within.current.clone().unwrap_or_else(Code::unit),
            ExprKind::Array(_) if self.flow.is_dictionary(self.values(expr)) => Code::atom("#{}"),
            ExprKind::Array(items) => self.array(expr.span, items),
            ExprKind::Object(entries) => self.object(expr.span, entries),
            ExprKind::Spread(items) => self.expr(items),
            ExprKind::Items(source) => {
                let code = self.expr(source);
                if self.is_copied(expr) { Code::call("Array.from", [code]) } else { code }
            }
            ExprKind::Function(function) => self.closure_with_own_this(*function),
            ExprKind::Member(member) => self.member(expr, member),
            ExprKind::Call(call) => self.call(expr, call, true),
            ExprKind::New(class, arguments) => self.construct(expr, class, arguments),
            ExprKind::Inherited(class, name, arguments) => self.call_inherited(expr, *class, name, arguments),
            ExprKind::Unary(operator, operand) => self.unary(operator, operand),
            ExprKind::Binary(operator, left, right) => self.binary(operator, left, right),
            ExprKind::Logical(operator, left, right) => self.logical(expr, operator, left, right),

            ExprKind::Choice(parts) => {
                Code::choice(&self.condition(&parts[0]), &self.expr(&parts[1]), &self.expr(&parts[2]))
            }
            ExprKind::Assign(assignment) => {
                let (statements, value) = self.assignment(expr, assignment, true);
                value.after(&statements)
            }
            ExprKind::Sequence(statements, last) => self.scoped(|writer| {
                let statements = lines(statements.iter().map(|statement| writer.statement(statement)));
                writer.expr(last).after(&statements)
            }),
            ExprKind::Refused(what) => self.refuse(expr.span, what),
        }
    }

    /// Whether evaluating it twice, or not at all, makes no difference.
    pub(super) fn is_pure(&self, expr: &Expr) -> bool {
        use ExprKind::*;
        match &expr.kind {
            Number(_) | Text(_) | Boolean(_) | Null | Undefined | Variable(_) | Free(_) | This | Current => true,
            Member(member) if !self.accessor_classes(member, MethodKind::Getter).is_empty() => false,
            Unary("delete", _) => false,
            Member(_) | Unary(..) | Binary(..) | Items(_) | Spread(_) => {
                expr.parts().iter().all(|part| self.is_pure(part))
            }
            _ => false,
        }
    }

    /// Whether what is spread or unpacked has to be made into an array first.
    fn is_copied(&self, items: &Expr) -> bool {
        match &items.kind {
            ExprKind::Spread(inner) | ExprKind::Items(inner) => self.is_copied(inner),
            _ => self.values(items).has(TEXT) || !self.flow.things(self.values(items)).all(Thing::is_array),
        }
    }

    pub(super) fn variable(&mut self, variable: VariableId) -> Code {
        match self.is_kept_as_value(variable) {
            true => Code::atom(format!("{}_value", self.name(variable))),
            false => self.fresh_value(variable),
        }
    }

    /// Each mention of a function's name makes a new value here. So one that is compared is kept in a variable.
    pub(super) fn is_kept_as_value(&self, variable: VariableId) -> bool {
        match self.tree.variables[variable].role {
            Role::Function(function) => self.flow.is_compared(Thing::Function(function)),
            Role::Class(class) => self.flow.is_compared(Thing::Class(class)),
            _ => false,
        }
    }

    pub(super) fn fresh_value(&mut self, variable: VariableId) -> Code {
        let name = self.name(variable);
        let Role::Class(class) = self.tree.variables[variable].role else { return Code::atom(name) };
        self.forwarder(self.constructor_signature(class), |given| Code::call(&name, given))
    }

    fn template(&mut self, texts: &[String], parts: &'t [Expr]) -> Code {
        let mut text = String::from("`");
        for (index, plain) in texts.iter().enumerate() {
            // Rhai has no escapes between backticks.
            let needs_quotes = plain.contains(['`', '\\', '$']) || plain.contains(char::is_control);
            text.push_str(&if needs_quotes { format!("${{{}}}", quoted(plain)) } else { plain.clone() });
            text.extend(parts.get(index).map(|part| format!("${{{}}}", self.text(part).text)));
        }
        Code::atom(text + "`")
    }

    pub(super) fn array(&mut self, span: Span, items: &'t [Expr]) -> Code {
        if !items.iter().any(Expr::is_spread) {
            return Code::atom(format!(
                "[{}]",
                self.list(span, items, |item| item.span, "", |writer, item| writer.expr(item).text)
            ));
        }
        let mut whole = None::<Code>;
        for run in items.chunk_by(|a, b| !a.is_spread() && !b.is_spread()) {
            let codes: Vec<_> = run.iter().map(|item| self.expr(item)).collect();
            let part = if run[0].is_spread() { codes[0].clone() } else { Code::atom(format!("[{}]", listed(codes))) };
            whole = Some(match whole {
                Some(whole) => whole.method("concat", [part]),
                None if run[0].is_spread() && !self.is_copied(&run[0]) => Code::call("Array.from", [part]),
                None => part,
            });
        }
        whole.unwrap_or_else(Code::unit)
    }

    fn object(&mut self, span: Span, entries: &'t [Entry]) -> Code {
        let name = |entry: &'t Entry| entry.key.as_ref()?.name();
        let mut seen = BTreeSet::new();
        if entries.iter().all(|entry| name(entry).is_some_and(|name| seen.insert(name))) {
            let entries = self.list(
                span,
                entries,
                |entry| entry.span,
                " ",
                |writer, entry| writer.entry(name(entry).unwrap_or_default(), &entry.value),
            );
            return Code::atom(format!("#{{{entries}}}"));
        }
        let mut parts = vec![Code::atom("#{}")];
        for entry in entries {
            parts.push(match &entry.key {
                Some(Key::Name(name)) => Code::atom(format!("#{{ {} }}", self.entry(name, &entry.value))),
                Some(Key::Computed(key)) => {
                    let pair = listed([self.text(key), self.expr(&entry.value)]);
                    Code::atom(format!("Object.fromEntries([[{pair}]])"))
                }
                None => {
                    if !matches!(entry.value.kind, ExprKind::This) {
                        self.check_keys(&entry.value, self.values(&entry.value), false);
                    }
                    self.without_null(&entry.value)
                }
            });
        }
        Code::call("Object.assign", parts)
    }

    fn entry(&mut self, name: &str, value: &'t Expr) -> String {
        let code = match value.kind {
            // Straight inside a map, a closure's `this` would be the map.
            ExprKind::Function(id) if self.tree.functions[id].is_arrow && self.tree.functions[id].uses_this => {
                format!("{{ {} }}", self.closure(id, false).text)
            }
            ExprKind::Function(id) => self.closure(id, false).text,
            _ => self.expr(value).text,
        };
        format!("{}: {code}", if is_identifier(name) { name.to_owned() } else { quoted(name) })
    }
}
