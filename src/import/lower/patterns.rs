//! Destructuring, spelt out as reads from a temporary.

use oxc_ast::ast::{self, AssignmentTarget, AssignmentTargetMaybeDefault, AssignmentTargetProperty, BindingPattern};
use oxc_span::Span;

use super::Lowering;
use crate::import::tree::ExprKind::*;
use crate::import::tree::{DEFAULT, Expr, Key, Statement, StatementKind, VariableId};

impl Lowering {
    fn or_default(&mut self, value: Expr, default: &ast::Expression) -> Expr {
        let (span, default) = (value.span, self.expression(default));
        self.node(span, Logical(DEFAULT, Box::new(value), Box::new(default)))
    }

    /// A variable to take the parts of `value` from.
    fn whole(&mut self, value: Expr, is_array: bool, into: &mut Vec<Statement>) -> (Span, VariableId) {
        let span = value.span;
        if let Some(variable) = value.variable().filter(|&it| !is_array && self.tree.variables[it].is_invented) {
            return (span, variable);
        }
        let value = if is_array { self.node(span, Items(Box::new(value))) } else { value };
        (span, self.hold("parts", value, into))
    }

    fn part(&mut self, (span, whole): (Span, VariableId), key: Key) -> Expr {
        let object = self.mention(span, whole, false);
        self.read(object, key)
    }

    fn item(&mut self, whole: (Span, VariableId), index: usize) -> Expr {
        let index = self.node(whole.0, Number(index as f64));
        self.part(whole, Key::Computed(index))
    }

    fn items_after(&mut self, whole: (Span, VariableId), count: usize) -> Expr {
        let (slice, count) =
            (self.part(whole, Key::Name("slice".to_owned())), self.node(whole.0, Number(count as f64)));
        self.invoke(whole.0, slice, None, vec![count])
    }

    /// A copy of an object without the fields that a pattern has taken.
    fn fields_after(
        &mut self,
        whole: (Span, VariableId),
        taken: Vec<Option<String>>,
        into: &mut Vec<Statement>,
    ) -> Expr {
        let (span, value) = (whole.0, self.mention(whole.0, whole.1, false));
        let copy = self.node(span, Object(vec![crate::import::tree::Entry { span, key: None, value }]));
        let others = self.hold("others", copy, into);
        for name in taken {
            let Some(name) = name else { return self.refuse(span, "This pattern has both a computed key and a rest") };
            let field = self.part((span, others), Key::Name(name));
            into.push(Statement {
                span,
                kind: StatementKind::Effect(self.node(span, Unary("delete", Box::new(field)))),
            });
        }
        self.mention(span, others, false)
    }

    pub fn bind(&mut self, pattern: &BindingPattern, value: Expr, is_constant: bool, into: &mut Vec<Statement>) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => {
                into.push(self.declare(name.span, self.bound(name), Some(value), is_constant));
            }
            BindingPattern::AssignmentPattern(it) => {
                let value = self.or_default(value, &it.right);
                self.bind(&it.left, value, is_constant, into);
            }
            BindingPattern::ArrayPattern(array) => {
                let whole = self.whole(value, true, into);
                for (index, element) in array.elements.iter().enumerate() {
                    let Some(element) = element else { continue };
                    let item = self.item(whole, index);
                    self.bind(element, item, is_constant, into);
                }
                if let Some(rest) = &array.rest {
                    let items = self.items_after(whole, array.elements.len());
                    self.bind(&rest.argument, items, is_constant, into);
                }
            }
            BindingPattern::ObjectPattern(object) => {
                let (whole, mut taken) = (self.whole(value, false, into), Vec::new());
                for property in &object.properties {
                    let key = self.key(&property.key);
                    taken.push(key.name().map(str::to_owned));
                    let field = self.part(whole, key);
                    self.bind(&property.value, field, is_constant, into);
                }
                if let Some(rest) = &object.rest {
                    let others = self.fields_after(whole, taken, into);
                    self.bind(&rest.argument, others, is_constant, into);
                }
            }
        }
    }

    pub fn assign_pattern(&mut self, target: &AssignmentTarget, value: Expr, into: &mut Vec<Statement>) {
        match target {
            AssignmentTarget::ArrayAssignmentTarget(array) => {
                let whole = self.whole(value, true, into);
                for (index, element) in array.elements.iter().enumerate() {
                    let Some(element) = element else { continue };
                    let item = self.item(whole, index);
                    self.assign_element(element, item, into);
                }
                if let Some(rest) = &array.rest {
                    let items = self.items_after(whole, array.elements.len());
                    self.assign_pattern(&rest.target, items, into);
                }
            }
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                let (whole, mut taken) = (self.whole(value, false, into), Vec::new());
                for property in &object.properties {
                    taken.push(self.assign_property(property, whole, into));
                }
                if let Some(rest) = &object.rest {
                    let others = self.fields_after(whole, taken, into);
                    self.assign_pattern(&rest.target, others, into);
                }
            }
            simple => {
                let target = self.target(simple.to_simple_assignment_target());
                self.push_assignment(target, value, into);
            }
        }
    }

    pub fn push_assignment(&mut self, target: Expr, value: Expr, into: &mut Vec<Statement>) {
        into.push(Statement { span: target.span, kind: StatementKind::Effect(self.assign(target, value)) });
    }

    /// Gives the name of the field that it takes.
    fn assign_property(
        &mut self,
        property: &AssignmentTargetProperty,
        whole: (Span, VariableId),
        into: &mut Vec<Statement>,
    ) -> Option<String> {
        match property {
            AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(it) => {
                let mut field = self.part(whole, Key::Name(it.binding.name.to_string()));
                if let Some(default) = &it.init {
                    field = self.or_default(field, default);
                }
                let target = self.name(&it.binding, true);
                self.push_assignment(target, field, into);
                Some(it.binding.name.to_string())
            }
            AssignmentTargetProperty::AssignmentTargetPropertyProperty(it) => {
                let key = self.key(&it.name);
                let (name, field) = (key.name().map(str::to_owned), self.part(whole, key));
                self.assign_element(&it.binding, field, into);
                name
            }
        }
    }

    fn assign_element(&mut self, element: &AssignmentTargetMaybeDefault, value: Expr, into: &mut Vec<Statement>) {
        match element {
            AssignmentTargetMaybeDefault::AssignmentTargetWithDefault(it) => {
                let value = self.or_default(value, &it.init);
                self.assign_pattern(&it.binding, value, into);
            }
            target => self.assign_pattern(target.to_assignment_target(), value, into),
        }
    }
}
