//! Statements.

use oxc_ast::ast::{self, Expression, ForStatementInit, ForStatementLeft, Statement as Syntax};
use oxc_span::{GetSpan, Span};

use super::Lowering;
use crate::import::tree::StatementKind::*;
use crate::import::tree::{self, Block, Case, ExprKind, Role, Statement, StatementKind, VariableId};

impl Lowering {
    pub fn statements(&mut self, statements: &[Syntax]) -> Vec<Statement> {
        statements.iter().map(|statement| self.statement(statement)).collect()
    }

    /// The statements of a body, with or without braces of its own.
    fn body(&mut self, body: &Syntax) -> Block {
        self.body_after(body, |_| Vec::new())
    }

    fn body_after(&mut self, body: &Syntax, first: impl FnOnce(&mut Self) -> Vec<Statement>) -> Block {
        let statements =
            if let Syntax::BlockStatement(block) = body { &block.body } else { std::slice::from_ref(body) };
        self.block(body.span(), |lowering| first(lowering).into_iter().chain(lowering.statements(statements)).collect())
    }

    fn braces(&mut self, block: &ast::BlockStatement) -> Block {
        self.block(block.span, |lowering| lowering.statements(&block.body))
    }

    pub fn statement(&mut self, statement: &Syntax) -> Statement {
        let (span, label) =
            (statement.span(), |label: &Option<ast::LabelIdentifier>| Some(label.as_ref()?.name.to_string()));
        let kind = match statement {
            Syntax::EmptyStatement(_) | Syntax::DebuggerStatement(_) => Group(Vec::new()),
            Syntax::BlockStatement(block) => StatementKind::Block(self.braces(block)),
            Syntax::ExpressionStatement(statement) => self.effect(&statement.expression).kind,
            Syntax::VariableDeclaration(declaration) => Group(self.declaration(declaration)),
            Syntax::FunctionDeclaration(function) => return self.function_declaration(function),
            Syntax::ClassDeclaration(class) => match &class.id {
                Some(name) => self.class(self.bound(name), class),
                None => return self.refuse_statement(span, "This class has no name"),
            },
            Syntax::IfStatement(branch) => If(
                self.expression(&branch.test),
                self.body(&branch.consequent),
                branch.alternate.as_ref().map(|otherwise| self.body(otherwise)),
            ),
            Syntax::ReturnStatement(exit) => Return(exit.argument.as_ref().map(|value| self.expression(value))),
            Syntax::ThrowStatement(throw) => Throw(self.expression(&throw.argument)),
            Syntax::BreakStatement(exit) => Break(label(&exit.label)),
            Syntax::ContinueStatement(skip) => Continue(label(&skip.label)),
            Syntax::LabeledStatement(it) => Labelled(it.label.name.to_string(), Box::new(self.statement(&it.body))),
            Syntax::SwitchStatement(switch) => self.switch(switch),
            Syntax::TryStatement(attempt) => self.attempt(attempt),
            Syntax::ForStatement(it) => {
                self.repeat(it.init.as_ref(), it.test.as_ref(), it.update.as_ref(), &it.body, false)
            }
            Syntax::WhileStatement(repeat) => self.repeat(None, Some(&repeat.test), None, &repeat.body, false),
            Syntax::DoWhileStatement(repeat) => self.repeat(None, Some(&repeat.test), None, &repeat.body, true),
            Syntax::ForOfStatement(each) => self.each(&each.left, &each.right, &each.body, false),
            Syntax::ForInStatement(each) => self.each(&each.left, &each.right, &each.body, true),
            _ => return self.refuse_statement(span, "This is a `with` or a module's statement"),
        };
        Statement { span, kind }
    }

    /// An expression whose value is not used.
    pub fn effect(&mut self, expr: &Expression) -> Statement {
        let kind = match expr {
            Expression::SequenceExpression(list) => {
                Group(list.expressions.iter().map(|part| self.effect(part)).collect())
            }
            Expression::AssignmentExpression(assignment) => {
                self.definition(assignment).unwrap_or_else(|| Effect(self.expression(expr)))
            }
            _ => Effect(self.expression(expr)),
        };
        Statement { span: expr.span(), kind }
    }

    fn declaration(&mut self, declaration: &ast::VariableDeclaration) -> Vec<Statement> {
        let (mut statements, is_constant) = (Vec::new(), declaration.kind.is_const());
        for declarator in &declaration.declarations {
            let (span, variable) =
                (declarator.span, declarator.id.get_binding_identifier().map(|name| self.bound(name)));
            match (variable, &declarator.init) {
                (Some(variable), None) if self.tree.variables[variable].role == Role::Plain => {
                    statements.push(self.declare(span, variable, None, false));
                }
                (_, None) => {}
                (Some(variable), Some(value)) if let Some(kind) = self.class_value(variable, value) => {
                    statements.push(Statement { span, kind });
                }
                (_, Some(value)) => {
                    let value = self.expression(value);
                    self.bind(&declarator.id, value, is_constant, &mut statements);
                }
            }
        }
        statements
    }

    fn repeat(
        &mut self,
        start: Option<&ForStatementInit>,
        test: Option<&Expression>,
        update: Option<&Expression>,
        body: &Syntax,
        tests_last: bool,
    ) -> StatementKind {
        let mut rest = None;
        self.placement.loop_depth += 1;
        let start = self.block(Span::empty(body.span().start), |lowering| {
            let statements = match start {
                Some(ForStatementInit::VariableDeclaration(declaration)) => lowering.declaration(declaration),
                other => Vec::from_iter(other.and_then(ForStatementInit::as_expression).map(|it| lowering.effect(it))),
            };
            let [test, update] = [test, update].map(|part| part.map(|part| lowering.expression(part)));
            let first = lowering.tree.expression_count;
            let body = lowering.body(body);
            rest = Some((test, update, body, first..lowering.tree.expression_count));
            statements
        });
        self.placement.loop_depth -= 1;
        let (test, update, body, inside) = rest.unwrap_or_default();
        Loop(Box::new(tree::Loop { start, test, update, body, tests_last, inside, depth: self.placement.loop_depth }))
    }

    fn each(&mut self, left: &ForStatementLeft, source: &Expression, body: &Syntax, takes_keys: bool) -> StatementKind {
        let (span, mut source) = (left.span(), self.expression(source));
        if !takes_keys {
            source = self.node(source.span, ExprKind::Items(Box::new(source)));
        }
        let pattern = match left {
            ForStatementLeft::VariableDeclaration(declaration) => declaration.declarations.first().map(|it| &it.id),
            _ => None,
        };
        let own = pattern.and_then(|pattern| pattern.get_binding_identifier()).map(|name| self.bound(name));
        let variable = own.unwrap_or_else(|| self.invent("item"));
        self.placement.loop_depth += 1;
        let body = self.body_after(body, |lowering| {
            let mut statements = Vec::new();
            lowering.placement.declare_item(&lowering.tree, variable, lowering.function);
            match (own, pattern, left.as_assignment_target()) {
                (None, Some(pattern), _) => {
                    let item = lowering.mention(span, variable, false);
                    lowering.bind(pattern, item, false, &mut statements);
                }
                (None, _, Some(target)) => {
                    let item = lowering.mention(span, variable, false);
                    lowering.assign_pattern(target, item, &mut statements);
                }
                _ => {}
            }
            vec![Statement { span: Span::empty(body.span().start), kind: Group(statements) }]
        });
        self.placement.loop_depth -= 1;
        Each(Box::new(tree::Each { variable, source, takes_keys, body }))
    }

    fn switch(&mut self, switch: &ast::SwitchStatement) -> StatementKind {
        let subject = self.expression(&switch.discriminant);

        let mut case = |case: &ast::SwitchCase| {
            let test = case.test.as_ref().map(|test| self.expression(test));
            let body = match &case.consequent[..] {
                [Syntax::BlockStatement(block)] => self.braces(block),
                statements => self.block(case.span, |lowering| lowering.statements(statements)),
            };
            Case { test, body }
        };
        Switch(subject, switch.cases.iter().map(&mut case).collect())
    }

    fn attempt(&mut self, attempt: &ast::TryStatement) -> StatementKind {
        let (body, mut caught) = (self.braces(&attempt.block), None::<VariableId>);
        let handler = attempt.handler.as_ref().map(|handler| {
            self.block(handler.body.span, |lowering| {
                let mut statements = Vec::new();
                caught = handler.param.as_ref().map(|it| lowering.parameter(&it.pattern, "problem", &mut statements));
                statements.into_iter().chain(lowering.statements(&handler.body.body)).collect()
            })
        });
        self.tree.reads_caught_value |= caught.is_some_and(|it| !self.tree.variables[it].mentions.is_empty());
        let finalizer = attempt.finalizer.as_ref().map(|block| self.braces(block));
        Try(Box::new(tree::Try { body, caught, handler, finalizer }))
    }
}
