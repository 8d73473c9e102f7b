//! Statements, apart from loops and declarations.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::expressions::is_pure;
use super::facts::{Effects, name_of};
use super::functions::{Callable, always_leaves};
use super::operators::POSTFIX;
use super::writer::{Writer, braced, identifier};

impl Writer<'_> {
    pub fn top_level(&mut self, statement: &Statement) -> String {
        if let Some((name, function)) = self.facts.function_statement(statement) {
            return match self.facts.functions.get(name) {
                // Of two functions with one name, JavaScript keeps the last.
                Some(&(_, start)) if start != function.span.start => String::new(),
                Some(_) => self.function(&identifier(name), &function, ""),
                None => self.method(name, "constructor", &function, ""),
            };
        }
        match statement {
            Statement::ClassDeclaration(class) => self.class(class),
            _ => self.prototype_statement(statement).unwrap_or_else(|| self.statement(statement)),
        }
    }

    pub fn statements(&mut self, statements: &[Statement], end: u32) -> String {
        self.scoped(|writer| {
            // A function that is used above its declaration moves to the top.
            let effects =
                Effects::of(|effects| statements.iter().for_each(|statement| effects.visit_statement(statement)));
            let is_early = |statement: &Statement| {
                let Statement::FunctionDeclaration(function) = statement else { return false };
                let name = function.id.as_ref().map_or("", |name| name.name.as_str());
                effects.mentions.iter().any(|mention| mention.0 == name && mention.1 < function.span.start)
            };
            let early: String = statements
                .iter()
                .filter(|statement| is_early(statement))
                .map(|statement| format!("{}\n", writer.statement(statement)))
                .collect();
            let rest = writer.sequence(statements, end, |writer, statement| {
                if is_early(statement) { String::new() } else { writer.statement(statement) }
            });
            format!("{early}{rest}")
        })
    }

    fn statement(&mut self, statement: &Statement) -> String {
        match statement {
            Statement::EmptyStatement(_) | Statement::DebuggerStatement(_) => String::new(),
            Statement::BlockStatement(_) => braced(&self.body(statement)),
            Statement::ExpressionStatement(statement) => self.effect(&statement.expression),
            Statement::VariableDeclaration(declaration) => self.declaration(declaration),
            Statement::FunctionDeclaration(function) => {
                let name = self.declare(function.id.as_ref().map_or("", |name| name.name.as_str()));
                format!("let {name} = {};", self.closure(&Callable::of_function(function), false))
            }
            Statement::IfStatement(branch) => {
                let then = format!("if {} {}", self.condition(&branch.test, 0), braced(&self.body(&branch.consequent)));
                match &branch.alternate {
                    Some(next @ Statement::IfStatement(_)) => format!("{then} else {}", self.statement(next)),
                    Some(otherwise) => format!("{then} else {}", braced(&self.body(otherwise))),
                    None => then,
                }
            }
            Statement::ReturnStatement(exit) => exit
                .argument
                .as_ref()
                .map_or("return;".to_owned(), |value| format!("return {};", self.expression(value, 0))),
            Statement::ThrowStatement(throw) => format!("throw {};", self.expression(&throw.argument, 0)),
            Statement::BreakStatement(exit) if exit.label.is_none() => "break;".to_owned(),
            Statement::ContinueStatement(skip) if skip.label.is_none() => format!("{}continue;", self.within.update),
            Statement::SwitchStatement(switch) => self.switch(switch),
            Statement::TryStatement(attempt) if attempt.finalizer.is_none() => self.attempt(attempt),
            Statement::ForStatement(repeat) => self.counting_loop(repeat),
            Statement::ForOfStatement(each) => self.each(&each.left, &each.right, &each.body, false),
            Statement::ForInStatement(each) => self.each(&each.left, &each.right, &each.body, true),
            Statement::WhileStatement(repeat) => {
                format!("while {} {}", self.condition(&repeat.test, 0), braced(&self.loop_body(&repeat.body, "")))
            }
            Statement::DoWhileStatement(repeat) => {
                format!("do {} while {};", braced(&self.loop_body(&repeat.body, "")), self.condition(&repeat.test, 0))
            }
            Statement::TryStatement(_) => format!("{};", self.refuse(statement.span(), "This has a `finally`")),
            Statement::ClassDeclaration(_) => {
                format!("{};", self.refuse(statement.span(), "This is a class inside a block"))
            }
            _ => format!("{};", self.refuse(statement.span(), "This is a label, a `with` or a module's statement")),
        }
    }

    /// An expression whose value is not used.
    pub fn effect(&mut self, expr: &Expression) -> String {
        match expr {
            Expression::AssignmentExpression(assignment) => self.assignment(assignment).0,
            Expression::UpdateExpression(update) => self.update(update).0,
            Expression::SequenceExpression(list) => {
                list.expressions.iter().map(|expr| self.effect(expr)).collect::<Vec<_>>().join("\n")
            }
            Expression::ConditionalExpression(choice) => {
                format!(
                    "if {} {} else {}",
                    self.condition(&choice.test, 0),
                    braced(&self.effect(&choice.consequent)),
                    braced(&self.effect(&choice.alternate))
                )
            }
            Expression::LogicalExpression(logical) if logical.operator.is_and() => {
                format!("if {} {}", self.condition(&logical.left, 0), braced(&self.effect(&logical.right)))
            }
            Expression::CallExpression(call) if self.only_places_the_canvas(call) => call
                .callee
                .as_member_expression()
                .map(MemberExpression::object)
                .filter(|canvas| !is_pure(canvas))
                .map(|canvas| self.effect(canvas))
                .unwrap_or_default(),
            _ if is_pure(expr) => String::new(),
            _ => format!("{};", self.expression(expr, 0)),
        }
    }

    fn only_places_the_canvas(&self, call: &CallExpression) -> bool {
        let Some(member) = call.callee.as_member_expression() else { return false };
        let is_canvas = match member.object() {
            Expression::CallExpression(call) => call.callee.is_specific_id("createCanvas"),
            other => name_of(other).is_some_and(|name| self.facts.canvases.contains(&name)),
        };
        is_canvas
            && matches!(
                member.static_property_name(),
                Some("parent" | "position" | "style" | "id" | "class" | "center")
            )
    }

    fn attempt(&mut self, attempt: &TryStatement) -> String {
        let body = braced(&self.statements(&attempt.block.body, attempt.block.span.end));
        let Some(handler) = &attempt.handler else { return body };
        self.scoped(|writer| {
            let name = handler.param.as_ref().and_then(|parameter| parameter.pattern.get_identifier_name());
            let caught = name.map(|name| format!("({}) ", writer.declare(&name))).unwrap_or_default();
            format!(
                "try {body} catch {caught}{}",
                braced(&writer.statements(&handler.body.body, handler.body.span.end))
            )
        })
    }

    /// A chain of `if`s, since Rhai's `switch` takes only literals and does not fall through.
    fn switch(&mut self, switch: &SwitchStatement) -> String {
        let (mut subject, mut before) = (self.expression(&switch.discriminant, POSTFIX), String::new());
        if !is_pure(&switch.discriminant) {
            let holder = self.fresh("choice");
            before = format!("let {holder} = {};\n", std::mem::replace(&mut subject, holder.clone()));
        }
        let (mut arms, mut otherwise, mut tests, mut is_default) = (Vec::new(), None, Vec::new(), false);
        for (index, case) in switch.cases.iter().enumerate() {
            is_default |= case.test.is_none();
            tests.extend(
                case.test
                    .as_ref()
                    .map(|test| format!("{subject} == {}", self.expression(test, super::operators::EQUALITY + 1))),
            );
            if case.consequent.is_empty() && index + 1 < switch.cases.len() {
                continue;
            }
            let mut body = String::new();
            for reached in &switch.cases[index..] {
                let statements = match &reached.consequent[..] {
                    [Statement::BlockStatement(block)] => &block.body[..],
                    statements => statements,
                };
                let length = statements
                    .iter()
                    .position(|statement| matches!(statement, Statement::BreakStatement(_)))
                    .unwrap_or(statements.len());
                body.push_str(&self.statements(&statements[..length], 0));
                if let Some(inner) = statements[..length].iter().find(|statement| breaks_out(statement)) {
                    body = format!("{};\n", self.refuse(inner.span(), "This has a `break` in the middle of a case"));
                }
                if length < statements.len() || statements.last().is_some_and(always_leaves) {
                    break;
                }
            }
            let test = std::mem::take(&mut tests).join(" || ");
            if std::mem::take(&mut is_default) {
                otherwise = Some(braced(&body))
            } else {
                arms.push(format!("if {test} {}", braced(&body)))
            }
        }
        arms.extend(otherwise);
        format!("{before}{}", arms.join(" else "))
    }
}

fn breaks_out(statement: &Statement) -> bool {
    match statement {
        Statement::BreakStatement(_) => true,
        Statement::BlockStatement(block) => block.body.iter().any(breaks_out),
        Statement::TryStatement(attempt) => attempt.block.body.iter().any(breaks_out),
        Statement::IfStatement(branch) => {
            breaks_out(&branch.consequent) || branch.alternate.as_ref().is_some_and(breaks_out)
        }
        _ => false,
    }
}
