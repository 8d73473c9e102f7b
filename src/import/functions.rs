//! Functions and closures.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::Span;

use super::facts::Effects;
use super::writer::{Surroundings, Writer, braced};

/// A function or an arrow.
pub struct Callable<'b, 'a> {
    pub span: Span,
    pub parameters: &'b FormalParameters<'a>,
    pub statements: &'b [Statement<'a>],
    /// The body of an arrow that has no braces.
    result: Option<&'b Expression<'a>>,
    is_generator: bool,
}

impl<'b, 'a> Callable<'b, 'a> {
    pub fn of(expr: &'b Expression<'a>) -> Option<Self> {
        match expr {
            Expression::FunctionExpression(function) => Some(Self::of_function(function)),
            Expression::ArrowFunctionExpression(arrow) => {
                let statements =
                    if let ArrowFunctionBody::FunctionBody(body) = &arrow.body { &body.statements[..] } else { &[] };
                Some(Self {
                    span: arrow.span,
                    parameters: &arrow.params,
                    statements,
                    result: arrow.body.as_expression(),
                    is_generator: false,
                })
            }
            _ => None,
        }
    }

    pub fn of_function(function: &'b Function<'a>) -> Self {
        let statements = function.body.as_ref().map_or(&[][..], |body| &body.statements[..]);
        Self {
            span: function.span,
            parameters: &function.params,
            statements,
            result: None,
            is_generator: function.generator,
        }
    }

    pub fn effects(&self) -> Effects {
        Effects::of(|effects| {
            self.statements.iter().for_each(|statement| effects.visit_statement(statement));
            self.result.into_iter().for_each(|result| effects.visit_expression(result));
        })
    }
}

pub fn always_leaves(statement: &Statement) -> bool {
    match statement {
        Statement::ReturnStatement(_) | Statement::ThrowStatement(_) | Statement::ContinueStatement(_) => true,
        Statement::BlockStatement(block) => block.body.last().is_some_and(always_leaves),
        Statement::IfStatement(branch) => {
            always_leaves(&branch.consequent) && branch.alternate.as_ref().is_some_and(always_leaves)
        }
        _ => false,
    }
}

fn gives_result(statement: &Statement) -> bool {
    struct Search(bool);
    impl<'a> Visit<'a> for Search {
        fn visit_return_statement(&mut self, exit: &ReturnStatement<'a>) {
            self.0 |= exit.argument.is_some();
        }

        fn visit_expression(&mut self, _: &Expression<'a>) {}
    }
    let mut search = Search(false);
    search.visit_statement(statement);
    search.0
}

impl Writer<'_> {
    /// The parameters' names, and the body's lines. With `is_test`, a bare result is a condition.
    fn parts(&mut self, function: &Callable, prologue: &str, is_test: bool) -> (String, String) {
        let inner = Surroundings {
            class: self.within.class.clone(),
            method: self.within.method.clone(),
            ..Surroundings::default()
        };
        let outer = std::mem::replace(&mut self.within, inner);
        let parts = self.scoped(|writer| {
            let (mut names, mut lines) = (Vec::new(), Vec::new());
            if function.is_generator || function.parameters.rest.is_some() {
                lines.push(format!(
                    "{};",
                    writer.refuse(function.span, "This is a generator, or takes any number of arguments")
                ));
            }
            for (index, parameter) in function.parameters.items.iter().enumerate() {
                let own = parameter.pattern.get_identifier_name();
                let name = own.map_or(writer.fresh(&format!("given{}", index + 1)), |name| name.to_string());
                let name = writer.declare(&name);
                lines.extend(parameter.initializer.as_ref().map(|default| {
                    format!("{name} = {name} ?? {};", writer.expression(default, super::operators::RANGE))
                }));
                if !parameter.pattern.is_binding_identifier() {
                    lines.push(writer.bind("let", &parameter.pattern, Some(name.clone())));
                }
                names.push(name);
            }
            for name in writer.hoist_vars(function.statements) {
                lines.push(format!("let {};", writer.declare(&name)));
            }
            let mut body = match function.result {
                Some(result @ (Expression::AssignmentExpression(_) | Expression::UpdateExpression(_))) if !is_test => {
                    writer.effect(result)
                }
                Some(result) if is_test => writer.condition(result, 0),
                Some(result) => writer.expression(result, 0),
                None => writer.statements(function.statements, function.span.end),
            };
            // Rhai gives the last statement's value where JavaScript gives nothing.
            if function.statements.iter().any(gives_result)
                && function.statements.last().is_some_and(|last| !always_leaves(last))
            {
                body.push_str("return;\n");
            }
            // A class's fields are set once its parent's constructor has run.
            let inherited = body.find("this.inherited(").and_then(|at| Some(at + body[at..].find(";\n")? + 2));
            body.insert_str(inherited.unwrap_or(0), prologue);
            lines.push(body);
            (names.join(", "), lines.join("\n"))
        });
        self.within = outer;
        parts
    }

    pub fn function(&mut self, name: &str, function: &Callable, prologue: &str) -> String {
        let (parameters, body) = self.parts(function, prologue, false);
        format!("fn {name}({parameters}) {}", braced(&body))
    }

    pub fn closure(&mut self, function: &Callable, is_test: bool) -> String {
        let (parameters, body) = self.parts(function, "", is_test);
        let is_bare =
            function.result.is_some() && !body.ends_with(';') && !body.contains('\n') && !body.starts_with("if ");
        format!("|{parameters}| {}", if is_bare { body } else { braced(&body) })
    }
}
