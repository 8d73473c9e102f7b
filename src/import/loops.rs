//! `for` loops: a range where that is sure to mean the same, and otherwise a `while`.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::facts::{Effects, name_of};
use super::operators::{POSTFIX, RANGE, UNARY};
use super::writer::{Writer, braced, identifier};

fn whole_literal(expr: &Expression) -> Option<f64> {
    match expr {
        Expression::NumericLiteral(number) => Some(number.value).filter(|number| number.fract() == 0.0),
        _ => None,
    }
}

fn is_whole(expr: &Expression) -> bool {
    match expr {
        Expression::BinaryExpression(sum) if matches!(sum.operator.as_str(), "+" | "-") => {
            is_whole(&sum.left) && is_whole(&sum.right)
        }
        _ => whole_literal(expr).is_some() || expr.is_member_expression() && name_of(expr).as_deref() == Some("length"),
    }
}

impl Writer<'_> {
    pub fn loop_body(&mut self, body: &Statement, update: &str) -> String {
        let outer = std::mem::replace(&mut self.within.update, update.to_owned());
        let text = format!("{}{update}", self.body(body));
        self.within.update = outer;
        text
    }

    pub fn counting_loop(&mut self, repeat: &ForStatement) -> String {
        self.scoped(|writer| writer.as_range(repeat).unwrap_or_else(|| writer.as_while(repeat)))
    }

    /// Whether an expression is sure to give the same on each pass of a loop with these effects.
    fn is_steady(&self, expr: &Expression, effects: &Effects) -> bool {
        let steady = |inner: &Expression| self.is_steady(inner, effects);
        let keeps = |is_local| name_of(expr).is_some_and(|name| !self.facts.may_change(effects, &name, is_local));
        match expr {
            Expression::NumericLiteral(_) | Expression::ThisExpression(_) => true,
            Expression::Identifier(name) => keeps(self.is_local(&name.name)),
            Expression::UnaryExpression(unary) => steady(&unary.argument),
            Expression::BinaryExpression(binary) => steady(&binary.left) && steady(&binary.right),
            Expression::StaticMemberExpression(member) if member.property.name == "length" => steady(&member.object),
            Expression::StaticMemberExpression(member) => steady(&member.object) && keeps(false),
            Expression::ComputedMemberExpression(item) => {
                steady(&item.object) && steady(&item.expression) && keeps(false)
            }
            Expression::CallExpression(call) => {
                matches!(
                    name_of(&call.callee).as_deref(),
                    Some("floor" | "ceil" | "min" | "max" | "abs" | "sqrt" | "int" | "round")
                ) && call.arguments.iter().all(|argument| argument.as_expression().is_some_and(steady))
            }
            _ => false,
        }
    }

    fn as_range(&mut self, repeat: &ForStatement) -> Option<String> {
        let ForStatementInit::VariableDeclaration(declaration) = repeat.init.as_ref()? else { return None };
        let [VariableDeclarator { id: BindingPattern::BindingIdentifier(counter), init: Some(start), .. }] =
            &declaration.declarations[..]
        else {
            return None;
        };
        let (name, Expression::BinaryExpression(test)) = (counter.name.as_str(), repeat.test.as_ref()?) else {
            return None;
        };
        let is_counter = |target: &SimpleAssignmentTarget| matches!(target, SimpleAssignmentTarget::AssignmentTargetIdentifier(own) if own.name == name);
        let (is_rising, step) = match repeat.update.as_ref()? {
            Expression::UpdateExpression(update) if is_counter(&update.argument) => {
                (update.operator == UpdateOperator::Increment, None)
            }
            Expression::AssignmentExpression(update)
                if is_counter(update.left.as_simple_assignment_target()?)
                    && matches!(update.operator.as_str(), "+=" | "-=") =>
            {
                (update.operator.as_str() == "+=", Some(&update.right).filter(|step| whole_literal(step) != Some(1.0)))
            }
            _ => return None,
        };
        let mut effects = Effects::of(|effects| effects.visit_statement(&repeat.body));
        // All the closures made in a loop share one `var`.
        let is_shared =
            self.within.assigning.contains(&counter.span.start) || declaration.kind.is_var() && effects.has_closure;
        let end = &test.right;
        if !effects.changed.insert(name.to_owned())
            || is_shared
            || !test.left.is_specific_id(name)
            || !std::iter::once(end).chain(step).all(|part| self.is_steady(part, &effects))
        {
            return None;
        }
        let range = match (test.operator.as_str(), is_rising, step) {
            (order @ ("<" | "<="), true, None) => {
                format!("{}..{}{}", self.expression(start, RANGE + 1), &order[1..], self.expression(end, RANGE + 1))
            }
            ("<", true, Some(step)) => format!(
                "range({}, {}, {})",
                self.expression(start, 0),
                self.expression(end, 0),
                self.expression(step, 0)
            ),
            (">", false, _) => {
                let step = step.map_or("1".to_owned(), |step| self.expression(step, UNARY + 1));
                format!("range({}, {}, -{step})", self.expression(start, 0), self.expression(end, 0))
            }
            (">=", false, None) if is_whole(start) && whole_literal(end).is_some() => {
                format!("range({}, {}, -1)", self.expression(start, 0), whole_literal(end)? - 1.0)
            }
            _ => return None,
        };
        let (name, outer) = (self.declare(name), self.within.counters.clone());
        self.within.counters.remove(&name);
        self.within.counters.extend(range.starts_with("0..").then(|| name.clone()));
        let body = braced(&self.loop_body(&repeat.body, ""));
        self.within.counters = outer;
        // A sketch's own `range` would be called instead.
        Some(format!("for {name} in {range} {body}"))
            .filter(|_| !(range.starts_with("range(") && self.facts.functions.contains_key("range")))
    }

    fn as_while(&mut self, repeat: &ForStatement) -> String {
        let (mut hides, mut copies) = (self.scopes.len() == 1, String::new());
        let start = match &repeat.init {
            Some(ForStatementInit::VariableDeclaration(declaration)) => {
                let effects = Effects::of(|effects| effects.visit_statement(&repeat.body));
                for name in
                    declaration.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers())
                {
                    hides |= self.is_variable(&name.name) && !declaration.kind.is_var();
                    // Each pass has a `let` of its own, which closures keep.
                    if effects.has_closure
                        && !declaration.kind.is_var()
                        && !effects.changed.contains(name.name.as_str())
                        && !self.source(repeat.body.span()).contains("continue")
                    {
                        copies = format!("{copies}let {0} = {0};\n", identifier(&name.name));
                    }
                }
                self.declaration(declaration)
            }
            other => other
                .as_ref()
                .and_then(ForStatementInit::as_expression)
                .map(|start| self.effect(start))
                .unwrap_or_default(),
        };
        let head = repeat.test.as_ref().map_or("loop".to_owned(), |test| format!("while {}", self.condition(test, 0)));
        let update = repeat.update.as_ref().map(|update| format!("{}\n", self.effect(update))).unwrap_or_default();
        let declares_again = |statement: &Statement| {
            let Statement::VariableDeclaration(inner) = statement else { return false };
            let mut names = inner.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
            names.any(|name| {
                repeat
                    .update
                    .as_ref()
                    .is_some_and(|update| Effects::of(|effects| effects.visit_expression(update)).mentions(&name.name))
            })
        };
        let hides_counter =
            matches!(&repeat.body, Statement::BlockStatement(block) if block.body.iter().any(declares_again));
        let body = match &repeat.body {
            _ if hides_counter || !copies.is_empty() => {
                let inner = self.loop_body(&repeat.body, &update);
                format!("{}\n{update}", braced(&format!("{copies}{}", inner.strip_suffix(&update).unwrap_or(&inner))))
            }
            body => self.loop_body(body, &update),
        };
        let text = format!("{start}\n{head} {}", braced(&body)).trim_start().to_owned();
        if hides { braced(&text) } else { text }
    }

    /// `for … of`, or with `keys` `for … in`.
    pub fn each(&mut self, left: &ForStatementLeft, items: &Expression, body: &Statement, keys: bool) -> String {
        let mut source = self.expression(items, if keys { POSTFIX } else { 0 });
        if keys {
            self.warn(items.span(), super::builtins::SORTED_KEYS);
            source.push_str(".keys()");
        }
        self.scoped(|writer| {
            let item = writer.fresh("item");
            let (name, first) = match left {
                ForStatementLeft::VariableDeclaration(declaration) => {
                    match declaration.declarations.first().map(|declarator| &declarator.id) {
                        Some(BindingPattern::BindingIdentifier(name))
                            if !writer.within.assigning.contains(&name.span.start) =>
                        {
                            (writer.declare(&name.name), String::new())
                        }
                        pattern => (
                            item.clone(),
                            pattern.map(|pattern| writer.bind("let", pattern, Some(item))).unwrap_or_default(),
                        ),
                    }
                }
                _ => match left.as_simple_assignment_target().map(|target| writer.target(target, true)) {
                    Some((before, place)) => (item.clone(), format!("{before}{place} = {item};")),
                    None => (item, format!("{};", writer.refuse(left.span(), "This assigns to a pattern"))),
                },
            };
            format!("for {name} in {source} {}", braced(&format!("{first}\n{}", writer.loop_body(body, ""))))
        })
    }
}
