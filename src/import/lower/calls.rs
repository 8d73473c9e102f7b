//! Calls, with `call`, `apply` and `bind` spelt out.

use oxc_ast::ast::{Argument, CallExpression, Expression, MemberExpression};
use oxc_span::{GetSpan, Span};

use super::Lowering;
use super::survey::{library_parent, prototype_of};
use crate::import::tree::ExprKind::*;
use crate::import::tree::{self, Expr, Key, Role};
use crate::import::vocabulary::{callback_parameters, is_among};

fn takes_this(method: &str) -> bool {
    is_among("forEach map flatMap filter find findLast findIndex findLastIndex some every", method)
}

impl Lowering {
    pub fn arguments(&mut self, arguments: &[Argument]) -> Vec<Expr> {
        let mut argument = |argument: &Argument| match argument {
            Argument::SpreadElement(spread) => {
                let source = self.expression(&spread.argument);
                self.spread(spread.span, source)
            }
            given => self.expression(given.to_expression()),
        };
        arguments.iter().map(&mut argument).collect()
    }

    pub fn invoke(&mut self, span: Span, callee: Expr, this: Option<Expr>, arguments: Vec<Expr>) -> Expr {
        if let Function(function) = callee.kind {
            self.placement.called_at_once.insert(function);
        }
        self.node(span, Call(Box::new(tree::Call { callee, this, arguments })))
    }

    pub fn call_free(&mut self, span: Span, name: &str, arguments: Vec<Expr>) -> Expr {
        let callee = self.free(span, name);
        self.invoke(span, callee, None, arguments)
    }

    /// A built-in function or a class that is passed on becomes a closure that calls it.
    pub fn as_value(&mut self, expr: Expr) -> Expr {
        let span = expr.span;
        if let Some(count) = expr.free_name().and_then(callback_parameters) {
            return self.closure(span, Some(count), |lowering, given| lowering.invoke(span, expr, None, given));
        }
        expr
    }

    pub fn call(&mut self, call: &CallExpression) -> Expr {
        let (span, member) = (call.span, call.callee.as_member_expression());
        let name = member.and_then(MemberExpression::static_property_name);
        match (&call.callee, member.map(MemberExpression::object), name) {
            (Expression::Super(_), ..) => return self.call_parent(span, "constructor", &call.arguments),
            (_, Some(Expression::Super(_)), Some(name)) => return self.call_parent(span, name, &call.arguments),
            (_, Some(function), Some(way @ ("call" | "apply" | "bind"))) if !self.survey.members.contains(way) => {
                return self.call_with_this(span, function, way, &call.arguments);
            }
            // The second argument of `forEach` and its like is the callback's `this`.
            (_, _, Some(name))
                if let [function, this] = &call.arguments[..]
                    && takes_this(name)
                    && !self.survey.members.contains(name)
                    && !function.is_spread() =>
            {
                let (callee, bound) = (
                    self.callee(&call.callee),
                    self.bind_this(span, function.to_expression(), this.as_expression(), &[]),
                );
                return self.invoke(span, callee, None, vec![bound]);
            }
            _ => {}
        }
        let test = call.optional.then(|| self.expression(&call.callee));
        let (callee, arguments) = (self.callee(&call.callee), self.arguments(&call.arguments));
        // JavaScript's errors can be made without `new`.
        let class = callee.variable().map(|it| &self.tree.variables[it]).filter(|it| matches!(it.role, Role::Class(_)));
        if class.is_some_and(|class| class.name.ends_with("Error")) {
            return self.node(span, New(Box::new(callee), arguments));
        }
        let result = self.invoke(span, callee, None, arguments);
        let Some(test) = test else { return result };
        self.tree.optional_calls.insert(result.id);
        let nothing = self.node(span, Undefined);
        self.node(span, Choice(Box::new([test, result, nothing])))
    }

    fn call_parent(&mut self, span: Span, name: &str, arguments: &[Argument]) -> Expr {
        let arguments = self.arguments(arguments);
        self.inherited(span, name, arguments)
    }

    pub fn inherited(&mut self, span: Span, name: &str, arguments: Vec<Expr>) -> Expr {
        self.this(span);
        let holder = self.tree.this_holder(self.function);
        let Some(method) = holder.and_then(|holder| self.tree.functions[holder].method.clone()) else {
            return self.refuse(span, "This calls a parent's method from outside a method");
        };
        if method.name != name || holder != self.function {
            self.tree.borrowed_methods.insert(name.to_owned());
        }
        self.node(span, Inherited(method.class, name.to_owned(), arguments))
    }

    fn call_with_this(&mut self, span: Span, function: &Expression, way: &str, arguments: &[Argument]) -> Expr {
        let this = arguments.first().and_then(Argument::as_expression).filter(|this| !this.is_null_or_undefined());
        let rest = arguments.get(1..).unwrap_or_default();
        if way == "bind" {
            return self.bind_this(span, function, this, rest);
        }
        let given = |lowering: &mut Self| match (way, lowering.arguments(rest)) {
            ("apply", given) => given.into_iter().take(1).map(|all| lowering.spread(span, all)).collect(),
            (_, given) => given,
        };
        // `Class.prototype.name` or `[].name`
        let member = function.as_member_expression();
        let name = member.and_then(MemberExpression::static_property_name);
        let class = member.and_then(|member| prototype_of(member.object().as_member_expression()?));
        let is_of_array = matches!(member.map(MemberExpression::object), Some(Expression::ArrayExpression(_)));
        if matches!(this, Some(Expression::ThisExpression(_))) && self.is_parent(class.unwrap_or(function)) {
            let given = given(self);
            return self.inherited(span, name.filter(|_| class.is_some()).unwrap_or("constructor"), given);
        }
        let is_builtin = is_of_array
            || class.is_some_and(|class| ["Array", "Object", "String"].iter().any(|it| class.is_specific_id(it)));
        if let (Some(name), Some(this), true) = (name.filter(|&name| name != "toString"), this, is_builtin) {
            let receiver = self.expression(this);
            let (callee, given) = (self.read(receiver, Key::Name(name.to_owned())), given(self));
            return self.invoke(span, callee, None, given);
        }
        let (callee, this) = (self.callee(function), this.map(|this| self.expression(this)));
        let given = given(self);
        let is_usual =
            |this: &Expr| callee.free_name().is_some() || callee.member().is_some_and(|it| it.object.is_same(this));
        let this = this.filter(|this| !is_usual(this));
        self.invoke(span, callee, this, given)
    }

    /// Whether this names the parent of the class whose method is being lowered.
    fn is_parent(&self, class: &Expression) -> bool {
        let method =
            self.tree.this_holder(self.function).and_then(|holder| self.tree.functions[holder].method.as_ref());
        let Some(own) = method.map(|method| &self.tree.classes[method.class]) else { return false };
        match class.get_identifier_reference().and_then(|name| self.resolve(name)) {
            Some(variable) => {
                own.parent.is_some_and(|parent| self.tree.variables[variable].role == Role::Class(parent))
            }
            None => own.library_parent.is_some() && own.library_parent.as_deref() == library_parent(class),
        }
    }

    fn bind_this(&mut self, span: Span, function: &Expression, this: Option<&Expression>, first: &[Argument]) -> Expr {
        let (mut statements, mut callee) = (Vec::new(), self.callee(function));
        let this = this.map(|this| self.expression(this));
        let name = match (callee.member(), &this) {
            (Some(member), Some(this)) if member.object.is_same(this) => member.key.name().map(str::to_owned),
            _ => None,
        };
        let is_free = callee.free_name().is_some();
        let held = (name.is_none() && !is_free).then(|| {
            let value = std::mem::replace(&mut callee, self.node(span, Undefined));
            self.hold("unbound", value, &mut statements)
        });
        let this = this.filter(|_| !is_free).map(|this| self.hold("receiver", this, &mut statements));
        let first: Vec<_> =
            self.arguments(first).into_iter().map(|it| self.hold("given", it, &mut statements)).collect();
        let closure = self.closure(span, None, |lowering, rest| {
            let given = first.iter().map(|&it| lowering.mention(function.span(), it, false)).chain(rest).collect();
            let mut this = this.map(|this| lowering.mention(span, this, false));
            let callee = match (held, name, this.take_if(|_| held.is_none())) {
                (Some(held), ..) => lowering.mention(span, held, false),
                (_, Some(name), Some(this)) => lowering.read(this, Key::Name(name)),
                _ => callee,
            };
            lowering.invoke(span, callee, this, given)
        });
        self.node(span, Sequence(statements, Box::new(closure)))
    }
}
