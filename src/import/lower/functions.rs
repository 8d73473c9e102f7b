//! Functions, their parameters, and `this`.

use oxc_ast::ast::{self, BindingPattern, FormalParameters};
use oxc_span::{GetSpan, Span};

use super::Lowering;
use crate::import::tree::*;

impl Lowering {
    /// Lowers a function. `inside` may fill in its parameters, and gives its statements.
    pub fn enter(
        &mut self,
        function: Function,
        span: Span,
        inside: impl FnOnce(&mut Self, FunctionId) -> Vec<Statement>,
    ) -> FunctionId {
        let id = self.tree.functions.len();
        let static_class = self.static_class;
        self.static_class = static_class.filter(|_| function.is_arrow);
        self.tree.functions.push(Function { parent: self.function, ..function });
        self.placement.functions.insert(id, (self.tree.expression_count, self.placement.next_block()));
        let (outer, loop_depth) = (self.function.replace(id), std::mem::take(&mut self.placement.loop_depth));
        self.tree.functions[id].body = self.block(span, |lowering| inside(lowering, id));
        (self.function, self.placement.loop_depth, self.static_class) = (outer, loop_depth, static_class);
        id
    }

    pub fn provide(&mut self, variable: VariableId) -> VariableId {
        self.tree.variables[variable].role = Role::Parameter;
        self.placement.provide(variable, self.function);
        variable
    }

    /// The variable that receives a parameter. A pattern takes its parts from that, with statements.
    pub fn parameter(&mut self, pattern: &BindingPattern, name: &str, into: &mut Vec<Statement>) -> VariableId {
        if let BindingPattern::BindingIdentifier(own) = pattern {
            return self.provide(self.bound(own));
        }
        let variable = self.invent(name);
        let given = self.mention(pattern.span(), variable, false);
        self.bind(pattern, given, false, into);
        self.provide(variable)
    }

    pub fn parameters(&mut self, id: FunctionId, parameters: &FormalParameters) -> Vec<Statement> {
        let mut statements = Vec::new();
        for parameter in &parameters.items {
            let default = parameter.initializer.as_ref().map(|default| self.expression(default));
            let variable = self.parameter(&parameter.pattern, "given", &mut statements);
            self.tree.functions[id].parameters.push(Parameter { variable, default });
        }
        let rest = parameters.rest.as_ref().map(|rest| self.parameter(&rest.rest.argument, "rest", &mut statements));
        self.tree.functions[id].rest = rest;
        vec![Statement { span: Span::empty(parameters.span.end), kind: StatementKind::Group(statements) }]
    }

    /// `static_class` is what `this` means in it, if it is a static method.
    pub fn plain_function(
        &mut self,
        function: &ast::Function,
        method: Option<Method>,
        static_class: Option<ClassId>,
    ) -> FunctionId {
        self.enter(
            Function { method, is_async: function.r#async, ..Function::default() },
            function.span,
            |lowering, id| {
                lowering.static_class = static_class;
                let mut statements = lowering.parameters(id, &function.params);
                let method = lowering.tree.functions[id].method.as_ref();
                if let Some(class) = method.filter(|it| it.name == "constructor").map(|it| it.class) {
                    statements.extend(lowering.take_shared_fields(class, Span::empty(function.span.start)));
                }
                if function.generator {
                    return vec![lowering.refuse_statement(function.span, "This is a generator")];
                }
                statements.extend(function.body.iter().flat_map(|body| lowering.statements(&body.statements)));
                statements
            },
        )
    }

    pub fn arrow(&mut self, arrow: &ast::ArrowFunctionExpression) -> FunctionId {
        let function = Function {
            is_arrow: true,
            is_async: arrow.r#async,
            is_bare: arrow.body.as_expression().is_some(),
            ..Function::default()
        };
        self.enter(function, arrow.span, |lowering, id| {
            let mut statements = lowering.parameters(id, &arrow.params);
            match &arrow.body {
                ast::ArrowFunctionBody::FunctionBody(body) => statements.extend(lowering.statements(&body.statements)),
                result => statements.extend(result.as_expression().map(|result| Statement {
                    span: result.span(),
                    kind: StatementKind::Return(Some(lowering.expression(result))),
                })),
            }
            statements
        })
    }

    /// Gives a function `count` parameters, or any number, and gives them as the arguments for a call.
    pub fn forwarded(&mut self, id: FunctionId, span: Span, count: Option<usize>) -> Vec<Expr> {
        let mut given = Vec::new();
        for _ in 0..count.unwrap_or(1) {
            let variable = self.invent(if count.is_some() { "value" } else { "values" });
            let value = self.mention(span, variable, false);
            self.provide(variable);
            if count.is_some() {
                self.tree.functions[id].parameters.push(Parameter { variable, default: None });
                given.push(value);
            } else {
                self.tree.functions[id].rest = Some(variable);
                given.push(self.spread(span, value));
            }
        }
        given
    }

    /// An arrow of the importer's own, which hands its arguments on.
    pub fn closure(
        &mut self,
        span: Span,
        count: Option<usize>,
        result: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Expr {
        let function = Function { is_arrow: true, is_bare: true, ..Function::default() };
        let id = self.enter(function, Span::empty(span.start), |lowering, id| {
            let given = lowering.forwarded(id, span, count);
            vec![Statement { span, kind: StatementKind::Return(Some(result(lowering, given))) }]
        });
        self.node(span, ExprKind::Function(id))
    }

    pub fn function_declaration(&mut self, function: &ast::Function) -> Statement {
        let span = function.span;
        let Some(variable) = function.id.as_ref().map(|name| self.bound(name)) else {
            return self.refuse_statement(span, "This function has no name");
        };
        if let Role::Class(class) = self.tree.variables[variable].role {
            return Statement { span, kind: self.method(class, "constructor", MethodKind::Plain, function) };
        }
        let id = self.plain_function(function, None, None);
        let value = self.node(span, ExprKind::Function(id));
        self.declare(span, variable, Some(value), false)
    }

    pub fn function_expression(&mut self, function: &ast::Function) -> Expr {
        let (span, id) = (function.span, self.plain_function(function, None, None));
        let value = self.node(span, ExprKind::Function(id));
        let own_name = function.id.as_ref().map(|name| self.bound(name));
        let Some(variable) = own_name.filter(|&it| !self.tree.variables[it].mentions.is_empty()) else { return value };
        let declaration = self.declare(span, variable, Some(value), false);
        let value = self.mention(span, variable, false);
        self.node(span, ExprKind::Sequence(vec![declaration], Box::new(value)))
    }

    pub fn all_arguments(&mut self) -> Option<VariableId> {
        let holder = self.tree.this_holder(self.function)?;
        let variable = self.tree.functions[holder].all_arguments.unwrap_or_else(|| self.invent("arguments"));
        self.tree.variables[variable].role = Role::Parameter;
        self.placement.provide(variable, Some(holder));
        Some(*self.tree.functions[holder].all_arguments.insert(variable))
    }

    pub fn this(&mut self, span: Span) -> Expr {
        if let Some(class) = self.static_class {
            return match self.has_children(class) {
                true => self.refuse(span, "This is `this` in a static member of a class that is extended"),
                false => self.mention(span, self.tree.classes[class].variable, false),
            };
        }
        let mut function = self.function;
        while let Some(inner) = function.map(|inner| &mut self.tree.functions[inner]) {
            inner.uses_this = true;
            function = inner.parent.filter(|_| inner.is_arrow);
        }
        self.node(span, ExprKind::This)
    }
}
