//! What a survey of the code finds. It goes by names alone, which is enough for teaching sketches.

use std::collections::{BTreeMap, BTreeSet};

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};

use super::classes::prototype_member;
use super::functions::Callable;
use super::libraries::library_class;
use crate::api::Entry;

pub type Names = BTreeSet<String>;

const RESIZERS: [&str; 5] = ["push", "pop", "shift", "unshift", "splice"];

/// What some code does, closures inside it included.
#[derive(Default)]
pub struct Effects {
    /// Variables and fields that are assigned, and arrays whose length changes.
    pub changed: Names,
    pub resized: Names,
    pub called: Names,
    /// Each variable that is mentioned, and where.
    pub mentions: Vec<(String, u32)>,
    pub uses_this: bool,
    pub has_closure: bool,
}

/// The name that an expression goes by: `b` for `a.b`, and `a[]` for `a[i]`.
pub fn name_of(expr: &Expression) -> Option<String> {
    match expr {
        Expression::Identifier(name) => Some(name.name.to_string()),
        _ => member_name(expr.as_member_expression()?),
    }
}

fn member_name(member: &MemberExpression) -> Option<String> {
    match member {
        MemberExpression::StaticMemberExpression(member) => Some(member.property.name.to_string()),
        MemberExpression::PrivateFieldExpression(member) => Some(member.field.name.to_string()),
        MemberExpression::ComputedMemberExpression(member) => Some(format!("{}[]", name_of(&member.object)?)),
    }
}

fn target_name(target: &SimpleAssignmentTarget) -> Option<String> {
    match target {
        SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => Some(name.name.to_string()),
        _ => member_name(target.as_member_expression()?),
    }
}

impl<'a> Visit<'a> for Effects {
    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        self.changed.extend(target_name(target));
        if let SimpleAssignmentTarget::ComputedMemberExpression(member) = target
            && name_of(&member.expression).as_deref() == Some("length")
        {
            self.resized.extend(name_of(&member.object));
        }
        walk::walk_simple_assignment_target(self, target);
    }

    fn visit_identifier_reference(&mut self, name: &IdentifierReference<'a>) {
        self.mentions.push((name.name.to_string(), name.span.start));
    }

    fn visit_expression(&mut self, expr: &Expression<'a>) {
        match expr {
            Expression::ThisExpression(_) => self.uses_this = true,
            Expression::NewExpression(new) => self.called.extend(name_of(&new.callee)),
            Expression::ArrowFunctionExpression(_) | Expression::FunctionExpression(_) => self.has_closure = true,
            Expression::CallExpression(call) => {
                let name = name_of(&call.callee);
                if let (Some(member), Some(name)) = (call.callee.as_member_expression(), &name)
                    && RESIZERS.contains(&name.as_str())
                {
                    self.resized.extend(name_of(member.object()));
                }
                self.called.extend(name);
            }
            _ => {}
        }
        walk::walk_expression(self, expr);
    }
}

impl Effects {
    pub fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut effects = Self::default();
        visit(&mut effects);
        effects
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.mentions.iter().any(|mention| mention.0 == name)
    }
}

#[derive(Default)]
pub struct ClassFacts {
    pub parent: Option<String>,
    /// The number of its own constructor's parameters.
    pub constructor: Option<usize>,
    pub methods: BTreeMap<String, usize>,
    pub statics: BTreeMap<String, Option<usize>>,
}

#[derive(Default)]
pub struct Facts {
    pub all: Effects,
    pub globals: Names,
    /// Top-level functions: their number of parameters, and where the last of the name starts.
    pub functions: BTreeMap<String, (usize, u32)>,
    pub classes: BTreeMap<String, ClassFacts>,
    /// The numbers of parameters that methods of each name have, and of arguments that they are given.
    pub methods: BTreeMap<String, BTreeSet<usize>>,
    pub method_calls: BTreeMap<String, BTreeSet<usize>>,
    pub getters: Names,
    pub fields: Names,
    /// Fields that a constructor sets, whatever happens.
    pub sure_fields: Names,
    /// For each variable, field and function, whether all that it is given or gives is plainly `true` or `false`.
    pub booleans: BTreeMap<String, bool>,
    /// Variables that are tested for being there at all.
    pub tested: Names,
    pub start_empty: Names,
    pub canvases: Names,
    /// What each function, method and constructor does. An array passed in as a parameter is named `*`.
    effects: BTreeMap<String, Vec<Effects>>,
    constructed: Names,
    /// Names that hold a field, a menu or radio buttons.
    text_controls: Names,
    /// For each name, whether it is only ever given the value of one of those.
    control_texts: std::collections::BTreeMap<String, bool>,
    enclosing: Vec<String>,
}

impl Facts {
    pub fn of(programs: &[Program]) -> Self {
        let mut facts = Self {
            all: Effects::of(|all| programs.iter().for_each(|program| all.visit_program(program))),
            ..Self::default()
        };
        programs.iter().for_each(|program| facts.visit_program(program));
        for statement in programs.iter().flat_map(|program| &program.body) {
            if let Some((name, function)) = facts.function_statement(statement) {
                let count = function.parameters.items.len();
                if facts.constructed.contains(name) {
                    facts.classes.entry(name.to_owned()).or_default().constructor = Some(count);
                    facts.note_constructor(&function);
                } else {
                    facts.functions.insert(name.to_owned(), (count, function.span.start));
                }
            } else if let Statement::VariableDeclaration(declaration) = statement {
                let names =
                    declaration.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
                facts.globals.extend(names.map(|name| name.name.to_string()));
            }
        }
        facts
    }

    /// `function f() {}`, or a function that is put in a variable for good.
    pub fn function_statement<'b, 'a>(&self, statement: &'b Statement<'a>) -> Option<(&'b str, Callable<'b, 'a>)> {
        match statement {
            Statement::FunctionDeclaration(function) => {
                Some((function.id.as_ref()?.name.as_str(), Callable::of_function(function)))
            }
            Statement::VariableDeclaration(declaration) => {
                let [VariableDeclarator { id: BindingPattern::BindingIdentifier(name), init: Some(value), .. }] =
                    &declaration.declarations[..]
                else {
                    return None;
                };
                Some((name.name.as_str(), Callable::of(value)?)).filter(|(name, _)| !self.all.changed.contains(*name))
            }
            Statement::ExpressionStatement(statement) => {
                let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
                let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left else { return None };
                Some((name.name.as_str(), Callable::of(&assignment.right)?))
                    .filter(|(name, _)| crate::api::CALLBACKS.contains(name))
            }
            _ => None,
        }
    }

    /// The class, then its parent, and so on.
    pub fn lineage(&self, class: &str) -> impl Iterator<Item = &ClassFacts> {
        std::iter::successors(self.classes.get(class), |class| self.classes.get(class.parent.as_ref()?))
            .take(self.classes.len())
    }

    /// How many parameters `new Class` fills, unless a built-in constructor takes them.
    pub fn constructor_of(&self, class: &str) -> Option<usize> {
        let own = self.lineage(class).find_map(|class| class.constructor);
        own.or(self.builtin_ancestor(class).is_none().then_some(0))
    }

    /// The constructor of the library's class that a class is, or descends from.
    pub fn builtin_ancestor(&self, class: &str) -> Option<Entry> {
        library_class(self.lineage(class).last().map_or(Some(class), |oldest| oldest.parent.as_deref())?)
    }

    /// Whether code with these effects, or anything that it calls, may change what `name` holds or its length.
    pub fn may_change(&self, effects: &Effects, name: &str, is_local: bool) -> bool {
        let (mut queue, mut seen) = (Vec::from_iter(&effects.called), Names::new());
        while let Some(called) = queue.pop() {
            for callee in self.effects.get(called).into_iter().flatten().filter(|_| !seen.contains(called)) {
                if callee.resized.contains("*")
                    || callee.resized.contains(name)
                    || !is_local && callee.changed.contains(name)
                {
                    return true;
                }
                queue.extend(&callee.called);
            }
            seen.insert(called.clone());
        }
        effects.changed.contains(name) || effects.resized.contains(name)
    }

    /// Whether this is the value of a field, a menu or radio buttons: a string that sketches often use as a number.
    pub fn is_control_text(&self, expr: &Expression) -> bool {
        let Expression::CallExpression(call) = expr else {
            return name_of(expr).is_some_and(|name| self.control_texts.get(&name) == Some(&true));
        };
        let control = call.callee.as_member_expression().and_then(|member| name_of(member.object()));
        call.arguments.is_empty()
            && matches!(name_of(&call.callee).as_deref(), Some("value" | "selected"))
            && control.is_some_and(|name| self.text_controls.contains(&name))
    }

    fn note_value(&mut self, name: String, value: &Expression) {
        *self.booleans.entry(name.clone()).or_insert(true) &= is_plainly_boolean(value);
        let is_control_text = self.is_control_text(value);
        *self.control_texts.entry(name.clone()).or_insert(true) &= is_control_text;
        match value {
            _ if makes_text_control(value) => _ = self.text_controls.insert(name),
            Expression::ArrayExpression(array) if array.elements.is_empty() => _ = self.start_empty.insert(name),
            Expression::CallExpression(call) if call.callee.is_specific_id("createCanvas") => {
                _ = self.canvases.insert(name)
            }
            _ => {}
        }
    }

    fn note_member(&mut self, name: String, value: &Expression, visit: impl FnOnce(&mut Self)) {
        self.fields.insert(name.clone());
        match Callable::of(value) {
            Some(method) => {
                self.methods.entry(name.clone()).or_default().insert(method.parameters.items.len());
                self.note_function(name, &method, visit);
            }
            None => {
                self.note_value(name, value);
                visit(self);
            }
        }
    }

    fn note_function(&mut self, name: String, function: &Callable, visit: impl FnOnce(&mut Self)) {
        let mut effects = function.effects();
        let mut parameters = function.parameters.items.iter().flat_map(|item| item.pattern.get_binding_identifiers());
        if parameters.any(|parameter| effects.resized.contains(parameter.name.as_str())) {
            effects.resized.insert("*".to_owned());
        }
        self.effects.entry(name.clone()).or_default().push(effects);
        *self.booleans.entry(format!("{name}()")).or_insert(true) &=
            function.statements.last().is_some_and(super::functions::always_leaves);
        self.enclosing.push(name);
        visit(self);
        self.enclosing.pop();
    }

    fn note_constructor(&mut self, constructor: &Callable) {
        for statement in constructor.statements {
            if let Statement::ExpressionStatement(statement) = statement
                && let Expression::AssignmentExpression(assignment) = &statement.expression
                && let AssignmentTarget::StaticMemberExpression(member) = &assignment.left
                && matches!(member.object, Expression::ThisExpression(_))
            {
                self.sure_fields.insert(member.property.name.to_string());
            }
        }
    }

    fn note_test(&mut self, test: &Expression) {
        match test {
            Expression::Identifier(name) => _ = self.tested.insert(name.name.to_string()),
            Expression::UnaryExpression(unary) => self.note_test(&unary.argument),
            Expression::LogicalExpression(logical) => {
                [&logical.left, &logical.right].into_iter().for_each(|side| self.note_test(side))
            }
            Expression::BinaryExpression(binary)
                if binary.right.is_null_or_undefined() || binary.operator == BinaryOperator::Instanceof =>
            {
                self.note_test(&binary.left)
            }
            _ => {}
        }
    }
}

/// Looks through chained calls, as in `createInput().size(80)`.
fn makes_text_control(expr: &Expression) -> bool {
    let Expression::CallExpression(call) = expr else { return false };
    match call.callee.as_member_expression() {
        Some(member) => makes_text_control(member.object()),
        None => matches!(name_of(&call.callee).as_deref(), Some("createInput" | "createSelect" | "createRadio")),
    }
}

pub fn is_plainly_boolean(expr: &Expression) -> bool {
    match expr {
        Expression::BooleanLiteral(_) => true,
        Expression::UnaryExpression(unary) => unary.operator == UnaryOperator::LogicalNot,
        Expression::BinaryExpression(binary) => {
            binary.operator.is_equality() || binary.operator.is_compare() || binary.operator.is_relational()
        }
        Expression::LogicalExpression(logical) => {
            is_plainly_boolean(&logical.left) && is_plainly_boolean(&logical.right)
        }
        _ => false,
    }
}

impl<'a> Visit<'a> for Facts {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::IfStatement(branch) => self.note_test(&branch.test),
            Statement::WhileStatement(repeat) => self.note_test(&repeat.test),
            Statement::ReturnStatement(exit) => {
                let name = format!("{}()", self.enclosing.last().map_or("", String::as_str));
                *self.booleans.entry(name).or_insert(true) &= exit.argument.as_ref().is_some_and(is_plainly_boolean);
            }
            _ => {}
        }
        match self.function_statement(statement) {
            Some((name, function)) => {
                self.note_function(name.to_owned(), &function, |facts| walk::walk_statement(facts, statement))
            }
            None => walk::walk_statement(self, statement),
        }
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        match (&declarator.id, &declarator.init) {
            (BindingPattern::BindingIdentifier(name), Some(value)) => self.note_value(name.name.to_string(), value),
            (pattern, _) => self
                .booleans
                .extend(pattern.get_binding_identifiers().iter().map(|name| (name.name.to_string(), false))),
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_formal_parameter(&mut self, parameter: &FormalParameter<'a>) {
        self.booleans
            .extend(parameter.pattern.get_binding_identifiers().iter().map(|name| (name.name.to_string(), false)));
        walk::walk_formal_parameter(self, parameter);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        let name = property.key.static_name().unwrap_or_default().into_owned();
        self.note_member(name, &property.value, |facts| walk::walk_object_property(facts, property));
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let name = assignment.left.as_simple_assignment_target().and_then(target_name).unwrap_or_default();
        if let Some((class, member)) = prototype_member(&assignment.left) {
            self.constructed.insert(class.to_owned());
            let parent = super::classes::prototype_parent(&assignment.right).filter(|_| member.is_none());
            let known = &mut self.classes.entry(class.to_owned()).or_default().parent;
            *known = parent.map(str::to_owned).or(known.take());
            self.constructed.extend(parent.map(str::to_owned));
        }
        if matches!(assignment.left, AssignmentTarget::AssignmentTargetIdentifier(_)) {
            self.note_value(name, &assignment.right);
            return walk::walk_assignment_expression(self, assignment);
        }
        self.note_member(name, &assignment.right, |facts| walk::walk_assignment_expression(facts, assignment));
    }

    fn visit_expression(&mut self, expr: &Expression<'a>) {
        match expr {
            Expression::NewExpression(new) => self.constructed.extend(name_of(&new.callee)),
            Expression::ConditionalExpression(choice) => self.note_test(&choice.test),
            Expression::LogicalExpression(logical) => self.note_test(&logical.left),
            Expression::CallExpression(call) if call.callee.is_member_expression() => {
                self.method_calls
                    .entry(name_of(&call.callee).unwrap_or_default())
                    .or_default()
                    .insert(call.arguments.len());
            }
            _ => {}
        }
        walk::walk_expression(self, expr);
    }

    fn visit_class(&mut self, class: &Class<'a>) {
        let class_name = class.id.as_ref().map(|name| name.name.to_string()).unwrap_or_default();
        let mut known = ClassFacts {
            parent: class.heritage.as_ref().and_then(|heritage| name_of(&heritage.expression)),
            ..ClassFacts::default()
        };
        for element in &class.body.body {
            let mut name = element.property_key().and_then(PropertyKey::name).unwrap_or_default().into_owned();
            let ClassElement::MethodDefinition(method) = element else {
                if element.r#static() {
                    known.statics.insert(name.clone(), None);
                }
                self.booleans.insert(name.clone(), false);
                self.fields.insert(name.clone());
                self.sure_fields.insert(name);
                self.visit_class_element(element);
                continue;
            };
            let (function, count) = (Callable::of_function(&method.value), method.value.params.items.len());
            match method.kind {
                _ if method.r#static => _ = known.statics.insert(name.clone(), Some(count)),
                MethodDefinitionKind::Constructor => {
                    self.note_constructor(&function);
                    (known.constructor, name) = (Some(count), class_name.clone());
                }
                MethodDefinitionKind::Get => _ = self.getters.insert(name.clone()),
                _ => {
                    self.methods.entry(name.clone()).or_default().insert(count);
                    known.methods.insert(name.clone(), count);
                }
            }
            self.note_function(name, &function, |facts| facts.visit_class_element(element));
        }
        self.classes.insert(class_name, known);
    }
}
