//! Rewrites the syntax trees so that they name the libraries in full, and hold no aliases.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast::builder::AstBuilder;
use oxc_ast_visit::{Visit, VisitMut, walk, walk_mut};
use oxc_span::GetSpan;

use super::aliases::{Aliases, path_of};
use super::calls::{builtin_name, is_library_path};

type Names = std::collections::BTreeSet<String>;

/// The name that an expression goes by: `b` for `a.b`.
fn name_of(expr: &Expression) -> Option<String> {
    let variable = expr.get_identifier_reference().map(|name| name.name.as_str());
    variable.or_else(|| expr.as_member_expression()?.static_property_name()).map(str::to_owned)
}

pub fn unpack<'a>(allocator: &'a Allocator, programs: &mut [Program<'a>]) {
    let aliases = Aliases::of(programs);
    let mut unpacker = Unpacker { allocator, aliases: &aliases, file: 0, used: Names::new() };
    for program in programs.iter_mut() {
        unpacker.visit_program(program);
        unpacker.file += 1;
    }
    let mut elements = Elements::default();
    if ["Mouse", "MouseConstraint", "Render"].iter().any(|name| unpacker.used.contains(*name)) {
        programs.iter().for_each(|program| elements.visit_program(program));
    }
    let clashes = unpacker.used.into_iter().filter(|name| aliases.is_declared(name) && !is_library_path(name));
    let mut tidier = Tidier { allocator, aliases: &aliases, clashes: clashes.collect(), elements };
    programs.iter_mut().for_each(|program| tidier.visit_program(program));
}

struct Unpacker<'a, 's> {
    allocator: &'a Allocator,
    aliases: &'s Aliases,
    file: usize,
    /// The first part of each built-in's name: `Body` for `Body.setAngle`.
    used: Names,
}

impl Unpacker<'_, '_> {
    fn resolve(&self, expr: &Expression) -> Option<String> {
        self.aliases.resolve(&path_of(expr)?, (self.file, expr.span().start))
    }

    fn is_alias(&self, name: &str, span: Span) -> bool {
        self.aliases.resolve(&[name.to_owned()], (self.file, span.start)).is_some()
    }

    /// Whether all that it does is to name a part of a library, or to hand poly-decomp to Matter.js.
    fn only_unpacks(&self, expr: &Expression) -> bool {
        match expr {
            Expression::SequenceExpression(list) => list.expressions.iter().all(|part| self.only_unpacks(part)),
            Expression::CallExpression(call) => {
                self.resolve(&call.callee).is_some_and(|path| path == "Matter.Common.setDecomp")
            }
            Expression::AssignmentExpression(assignment) => match &assignment.left {
                AssignmentTarget::AssignmentTargetIdentifier(name) => self.is_alias(&name.name, name.span),
                AssignmentTarget::ObjectAssignmentTarget(_) => self.resolve(&assignment.right).is_some(),
                _ => self.resolve(&assignment.right).is_some_and(|path| path == "decomp"),
            },
            _ => false,
        }
    }
}

impl<'a> VisitMut<'a> for Unpacker<'a, '_> {
    fn visit_variable_declaration(&mut self, declaration: &mut VariableDeclaration<'a>) {
        declaration.declarations.retain(|declarator| {
            let names = declarator.id.get_binding_identifiers();
            names.is_empty() || !names.iter().all(|name| self.is_alias(&name.name, name.span))
        });
        walk_mut::walk_variable_declaration(self, declaration);
    }

    fn visit_expression(&mut self, expr: &mut Expression<'a>) {
        let builder = AstBuilder::new(self.allocator);
        if self.only_unpacks(expr) {
            *expr = Expression::new_null_literal(expr.span(), &builder);
        } else if let Some(path) = self.resolve(expr) {
            self.used.extend(builtin_name(&path).split('.').next().map(str::to_owned));
            *expr = Expression::new_identifier(expr.span(), self.allocator.alloc_str(&path), &builder);
        } else {
            walk_mut::walk_expression(self, expr);
        }
    }
}

/// The parts of the web page that Matter.js is given to listen to or to draw on. Here that is always the canvas.
#[derive(Default)]
struct Elements {
    /// The names that they go by, which tell what to leave out of `let page = document.body`.
    names: Names,
}

fn takes_element(call: &CallExpression) -> bool {
    call.callee.is_specific_id("Matter.Mouse.create")
}

fn holds_element(property: &ObjectProperty) -> bool {
    matches!(property.key.static_name().as_deref(), Some("canvas" | "element" | "context"))
}

/// `canvas.elt`, `document.body`, `select("canvas").elt` and the like.
fn is_of_page(expr: &Expression, aliases: &Aliases) -> bool {
    match expr {
        Expression::Identifier(name) => {
            ["document", "window", "canvas", "drawingContext", "select", "defaultCanvas0"].contains(&name.name.as_str())
                && !aliases.is_declared(&name.name)
        }
        Expression::CallExpression(call) => is_of_page(&call.callee, aliases),
        _ => expr.as_member_expression().is_some_and(|member| {
            matches!(member.static_property_name(), Some("elt" | "canvas" | "drawingContext"))
                || is_of_page(member.object(), aliases)
        }),
    }
}

impl<'a> Visit<'a> for Elements {
    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        let element = call.arguments.first().and_then(Argument::as_expression).filter(|_| takes_element(call));
        self.names.extend(element.map(|element| name_of(element).unwrap_or_default()));
        walk::walk_call_expression(self, call);
    }

    fn visit_object_property(&mut self, property: &ObjectProperty<'a>) {
        self.names.extend(holds_element(property).then(|| name_of(&property.value).unwrap_or_default()));
        walk::walk_object_property(self, property);
    }
}

/// Leaves out the web page, and renames what the sketch calls by the name of a built-in that it also needs.
struct Tidier<'a, 's> {
    allocator: &'a Allocator,
    aliases: &'s Aliases,
    clashes: Names,
    elements: Elements,
}

impl<'a> Tidier<'a, '_> {
    fn rename(&self, name: &mut Ident<'a>) {
        if self.clashes.contains(name.as_str()) {
            let mut own = format!("My{}", name.as_str());
            while self.aliases.is_declared(&own) {
                own.push('_');
            }
            *name = self.allocator.alloc_str(&own).into();
        }
    }

    fn leave_out_element(&self, expr: &mut Expression<'a>) {
        if self.elements.names.is_empty() || !is_of_page(expr, self.aliases) {
            return;
        }
        let (span, builder) = (expr.span(), AstBuilder::new(self.allocator));
        let mut kept = std::mem::replace(expr, Expression::new_null_literal(span, &builder));
        // `createCanvas(…).elt` still has to make the canvas.
        if let Expression::StaticMemberExpression(member) = &mut kept
            && matches!(&member.object, Expression::CallExpression(call) if call.callee.is_specific_id("createCanvas"))
        {
            std::mem::swap(expr, &mut member.object);
        }
    }
}

impl<'a> VisitMut<'a> for Tidier<'a, '_> {
    fn visit_binding_identifier(&mut self, name: &mut BindingIdentifier<'a>) {
        self.rename(&mut name.name);
    }

    fn visit_identifier_reference(&mut self, name: &mut IdentifierReference<'a>) {
        self.rename(&mut name.name);
    }

    fn visit_call_expression(&mut self, call: &mut CallExpression<'a>) {
        if takes_element(call)
            && let Some(element) = call.arguments.first_mut().and_then(Argument::as_expression_mut)
        {
            self.leave_out_element(element);
        }
        walk_mut::walk_call_expression(self, call);
    }

    fn visit_object_property(&mut self, property: &mut ObjectProperty<'a>) {
        if holds_element(property) {
            self.leave_out_element(&mut property.value);
        }
        walk_mut::walk_object_property(self, property);
    }

    fn visit_variable_declarator(&mut self, declarator: &mut VariableDeclarator<'a>) {
        if declarator.id.get_identifier_name().is_some_and(|name| self.elements.names.contains(name.as_str())) {
            declarator.init.iter_mut().for_each(|value| self.leave_out_element(value));
        }
        walk_mut::walk_variable_declarator(self, declarator);
    }

    fn visit_assignment_expression(&mut self, assignment: &mut AssignmentExpression<'a>) {
        if assignment.left.get_identifier_name().is_some_and(|name| self.elements.names.contains(name)) {
            self.leave_out_element(&mut assignment.right);
        }
        walk_mut::walk_assignment_expression(self, assignment);
    }
}
