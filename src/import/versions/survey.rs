//! Lists the places where a sketch uses a name that may be p5's.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Checked;
use crate::import::script::Script;

/// The reading of a global that the sketch does not declare, or of any member.
pub struct Use {
    pub script: usize,
    pub name: String,
    pub name_span: Span,
    pub receiver: Option<Receiver>,
    pub call: Option<Call>,
    /// The name of the top-level function that it is in.
    pub within: String,
    /// The name on the other side of an `==` or a `case`, or of the function whose last argument it is.
    pub compared_with: Option<String>,
    /// Whether it is both the key and the value in `{ name }`.
    pub is_shorthand: bool,
}

pub struct Receiver {
    pub start: u32,
    /// As [`last_name`] gives it.
    pub name: String,
}

pub struct Call {
    pub span: Span,
    pub arguments: Vec<Given>,
}

pub struct Given {
    pub span: Span,
    pub kind: ArgumentKind,
    pub name: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ArgumentKind {
    Text,
    Number,
    Object,
    Function,
    Other,
}

/// A function that is declared at the top level.
pub struct Declared {
    pub script: usize,
    pub is_async: bool,
    /// With their brackets.
    pub parameters: Span,
    pub first_parameter: Option<String>,
    /// With its braces.
    pub body: Span,
}

#[derive(Default)]
pub struct Survey {
    /// In the order of the text, but the outer before the inner.
    pub uses: Vec<Use>,
    pub functions: FxHashMap<String, Declared>,
    /// The names of the sketch's own fields and methods.
    pub members: FxHashSet<String>,
    /// Whether any string has more than one line.
    pub has_line_breaks: bool,
    globals: FxHashSet<String>,
    used_names: FxHashSet<String>,
    /// Each variable or field that is given the result of a call, with that call's name.
    results: FxHashSet<(String, String)>,
}

impl Use {
    pub fn arguments(&self) -> &[Given] {
        self.call.as_ref().map_or(&[], |call| &call.arguments)
    }

    pub fn argument_kinds(&self) -> Vec<ArgumentKind> {
        self.arguments().iter().map(|given| given.kind).collect()
    }
}

impl Survey {
    pub fn of(scripts: &[Script]) -> Checked<Self> {
        let mut survey = Self::default();
        for (index, script) in scripts.iter().enumerate() {
            let allocator = Allocator::default();
            let program = script.parse(&allocator)?;
            let scoping = SemanticBuilder::new().build(&program).semantic.into_scoping();
            let declared = scoping.iter_bindings_in(scoping.root_scope_id());
            survey.globals.extend(declared.map(|symbol| scoping.symbol_name(symbol).to_owned()));
            let (within, compared) = Default::default();
            let mut surveyor = Surveyor { survey: &mut survey, scoping: &scoping, script: index, within, compared };
            program.body.iter().for_each(|statement| surveyor.top_level(statement));
        }
        survey.uses.retain(|used| used.receiver.is_some() || !survey.globals.contains(&used.name));
        survey.used_names = survey.uses.iter().map(|used| used.name.clone()).collect();
        Ok(survey)
    }

    pub fn declares(&self, name: &str) -> bool {
        self.globals.contains(name)
    }

    pub fn uses_global(&self, name: &str) -> bool {
        self.uses.iter().any(|used| used.receiver.is_none() && used.name == name)
    }

    pub fn uses_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.used_names.contains(*name))
    }

    /// Whether what goes by `name` is ever the result of one of these functions.
    pub fn is_made_by(&self, name: &str, makers: &[&str]) -> bool {
        makers
            .iter()
            .map(|maker| format!("{maker}()"))
            .any(|call| name == call || self.results.contains(&(name.into(), call)))
    }
}

/// `b` for `b`, `a.b` and `b[0]`, and `b()` for a call of those.
fn last_name(expression: &Expression) -> String {
    match expression {
        Expression::Identifier(name) => name.name.to_string(),
        Expression::ThisExpression(_) => "this".to_owned(),
        Expression::StaticMemberExpression(member) => member.property.name.to_string(),
        Expression::ComputedMemberExpression(member) => last_name(&member.object),
        Expression::CallExpression(call) => last_name(&call.callee) + "()",
        Expression::NewExpression(new) => last_name(&new.callee) + "()",
        _ => String::new(),
    }
}

fn given(argument: &Argument) -> Given {
    let kind = match argument {
        Argument::StringLiteral(_) => ArgumentKind::Text,
        Argument::NumericLiteral(_) => ArgumentKind::Number,
        Argument::ObjectExpression(_) => ArgumentKind::Object,
        Argument::FunctionExpression(_) | Argument::ArrowFunctionExpression(_) => ArgumentKind::Function,
        _ => ArgumentKind::Other,
    };
    Given { span: argument.span(), kind, name: argument.as_expression().map(last_name).unwrap_or_default() }
}

struct Surveyor<'s> {
    survey: &'s mut Survey,
    scoping: &'s Scoping,
    script: usize,
    within: String,
    compared: FxHashMap<Span, String>,
}

impl Surveyor<'_> {
    fn top_level(&mut self, statement: &Statement) {
        self.within.clear();
        if let Statement::FunctionDeclaration(function) = statement
            && let (Some(id), Some(body)) = (&function.id, &function.body)
        {
            let first = function.params.items.first().and_then(|first| first.pattern.get_identifier_name());
            let declared = Declared {
                script: self.script,
                is_async: function.r#async,
                parameters: function.params.span,
                first_parameter: first.map(|name| name.to_string()),
                body: body.span,
            };
            self.within = id.name.to_string();
            self.survey.functions.insert(self.within.clone(), declared);
        }
        self.visit_statement(statement);
    }

    fn is_global(&self, name: &IdentifierReference) -> bool {
        name.reference_id.get().is_none_or(|id| !self.scoping.has_binding(id))
    }

    /// Notes `expression` if it is a global or a member, and visits what is inside it.
    fn note<'a>(&mut self, expression: &Expression<'a>, call: Option<Call>, is_shorthand: bool) {
        let found = match expression {
            Expression::Identifier(name) if self.is_global(name) => Some((name.name.to_string(), name.span, None)),
            Expression::StaticMemberExpression(member) => {
                let receiver = Receiver { start: member.span.start, name: last_name(&member.object) };
                Some((member.property.name.to_string(), member.property.span, Some(receiver)))
            }
            _ => None,
        };
        if let Some((name, name_span, receiver)) = found {
            let compared_with = self.compared.remove(&call.as_ref().map_or(name_span, |call| call.span));
            let (script, within) = (self.script, self.within.clone());
            self.survey.uses.push(Use { script, name, name_span, receiver, call, within, compared_with, is_shorthand });
        }
        walk::walk_expression(self, expression);
    }
}

impl<'a> Visit<'a> for Surveyor<'_> {
    fn visit_expression(&mut self, expression: &Expression<'a>) {
        self.note(expression, None, false);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let arguments = call.arguments.iter().map(given).collect();
        self.note(&call.callee, Some(Call { span: call.span, arguments }), false);
        if let Some(last) = call.arguments.last() {
            self.compared.insert(last.span(), last_name(&call.callee));
        }
        self.visit_arguments(&call.arguments);
    }

    fn visit_binary_expression(&mut self, binary: &BinaryExpression<'a>) {
        if binary.operator.is_equality() {
            self.compared.insert(binary.left.span(), last_name(&binary.right));
            self.compared.insert(binary.right.span(), last_name(&binary.left));
        }
        walk::walk_binary_expression(self, binary);
    }

    fn visit_switch_statement(&mut self, switch: &SwitchStatement<'a>) {
        let tests = switch.cases.iter().filter_map(|case| case.test.as_ref());
        self.compared.extend(tests.map(|test| (test.span(), last_name(&switch.discriminant))));
        walk::walk_switch_statement(self, switch);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.visit_property_key(&property.key);
        self.note(&property.value, None, property.shorthand);
    }

    fn visit_property_key(&mut self, key: &PropertyKey<'a>) {
        self.survey.members.extend(key.static_name().map(|name| name.to_string()));
        walk::walk_property_key(self, key);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        if let (Some(name), Some(value)) = (declarator.id.get_identifier_name(), &declarator.init) {
            self.survey.results.insert((name.to_string(), last_name(value)));
        }
        walk::walk_variable_declarator(self, declarator);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        let name = match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(name) => {
                if self.is_global(name) {
                    self.survey.globals.insert(name.name.to_string());
                }
                name.name.to_string()
            }
            AssignmentTarget::StaticMemberExpression(member) => {
                self.survey.members.insert(member.property.name.to_string());
                member.property.name.to_string()
            }
            AssignmentTarget::ComputedMemberExpression(member) => last_name(&member.object),
            _ => String::new(),
        };
        self.survey.results.insert((name, last_name(&assignment.right)));
        walk::walk_assignment_expression(self, assignment);
    }

    fn visit_string_literal(&mut self, literal: &StringLiteral<'a>) {
        self.survey.has_line_breaks |= literal.value.contains('\n');
    }

    fn visit_template_element(&mut self, part: &TemplateElement<'a>) {
        self.survey.has_line_breaks |= part.value.cooked.as_ref().is_some_and(|text| text.contains('\n'));
    }
}
