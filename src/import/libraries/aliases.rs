//! Which of a sketch's names stand for a part of a library.

use std::collections::BTreeMap;

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

/// The global that each library makes, and its package.
pub const ROOTS: [(&str, &str); 4] =
    [("Matter", "matter-js"), ("toxi", "toxiclibsjs"), ("ml5", "ml5"), ("decomp", "poly-decomp")];
/// Ends a circle such as `a = b; b = a`.
const LONGEST_CHAIN: usize = 16;

/// A file and a byte in it.
pub type Place = (usize, u32);
/// The file and the stretch in which a name is visible, or nothing for a global.
type Reach = Option<(usize, Span)>;
/// A name and the fields that follow it.
type Path = Vec<String>;

#[derive(Default)]
pub struct Aliases {
    declared: BTreeMap<String, Vec<Reach>>,
    /// Where each name is given a value, and that value if it is a path.
    given: BTreeMap<String, Vec<(Place, Option<Path>)>>,
    file: usize,
    /// The blocks round the code being surveyed, and whether each is a function.
    blocks: Vec<(Span, bool)>,
}

pub fn path_of(expr: &Expression) -> Option<Path> {
    match expr {
        Expression::Identifier(name) => Some(vec![name.name.to_string()]),
        Expression::CallExpression(call) if call.callee.is_specific_id("require") => {
            let [Argument::StringLiteral(package)] = &call.arguments[..] else { return None };
            let (root, _) = ROOTS.iter().find(|(_, known)| package.value == *known)?;
            Some(vec!["window".to_owned(), (*root).to_owned()])
        }
        _ => {
            let member = expr.as_member_expression()?;
            // These belong to JavaScript, and come after the library's part of a path.
            let field = member.static_property_name().filter(|field| !matches!(*field, "prototype" | "call"))?;
            joined(path_of(member.object()), Some(field))
        }
    }
}

fn joined(path: Option<Path>, field: Option<&str>) -> Option<Path> {
    Some([path?, vec![field?.to_owned()]].concat())
}

impl Aliases {
    pub fn of(programs: &[Program]) -> Self {
        let mut aliases = Self::default();
        for program in programs {
            aliases.visit_program(program);
            aliases.file += 1;
        }
        aliases
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains_key(name) || self.given.contains_key(name)
    }

    /// The full path in its library of what a path at this place means.
    pub fn resolve(&self, path: &[String], place: Place) -> Option<String> {
        self.follow(path, place, LONGEST_CHAIN)
    }

    fn follow(&self, path: &[String], place: Place, steps: usize) -> Option<String> {
        let (name, fields) = path.split_first()?;
        let reach = self.reach(name, place);
        let mut values = self.given.get(name).into_iter().flatten().filter(|(at, _)| self.reach(name, *at) == reach);
        let is_root = |name: &String| ROOTS.iter().any(|root| root.0 == name.as_str());
        let start = match values.next() {
            Some((at, first)) if values.all(|(_, other)| other == first) => {
                self.follow(first.as_ref()?, *at, steps.checked_sub(1)?)?
            }
            None if matches!(name.as_str(), "window" | "globalThis") => {
                return fields.first().is_some_and(is_root).then(|| fields.join("."));
            }
            None if is_root(name) && reach.is_none() => name.clone(),
            _ => return None,
        };
        Some([&[start], fields].concat().join("."))
    }

    /// The innermost declaration of a name that is visible at a place.
    fn reach(&self, name: &str, (file, at): Place) -> Reach {
        let locals = self.declared.get(name)?.iter().flatten();
        let visible = locals.filter(|(own, span)| *own == file && (span.start..span.end).contains(&at));
        visible.min_by_key(|(_, span)| span.size()).copied()
    }

    fn declare(&mut self, name: &str, is_hoisted: bool) {
        let block = self.blocks.iter().rfind(|(_, is_function)| *is_function || !is_hoisted);
        self.declared.entry(name.to_owned()).or_default().push(block.map(|&(span, _)| (self.file, span)));
    }

    fn give(&mut self, name: &str, span: Span, value: Option<Path>) {
        self.given.entry(name.to_owned()).or_default().push(((self.file, span.start), value));
    }

    /// Declares a parameter, a function or a class, none of which is an alias.
    fn declare_own(&mut self, name: &BindingIdentifier) {
        self.declare(&name.name, false);
        self.give(&name.name, name.span, None);
    }

    fn bind(&mut self, pattern: &BindingPattern, value: Option<Path>) {
        match pattern {
            BindingPattern::BindingIdentifier(name) => self.give(&name.name, name.span, value),
            BindingPattern::ObjectPattern(object) => {
                for property in &object.properties {
                    self.bind(&property.value, joined(value.clone(), property.key.static_name().as_deref()));
                }
                object.rest.iter().for_each(|rest| self.bind(&rest.argument, value.clone()));
            }
            _ => pattern.get_binding_identifiers().iter().for_each(|name| self.give(&name.name, name.span, None)),
        }
    }

    fn assign(&mut self, target: &AssignmentTarget, value: Option<Path>) {
        match target {
            AssignmentTarget::AssignmentTargetIdentifier(name) => self.give(&name.name, name.span, value),
            AssignmentTarget::ObjectAssignmentTarget(object) => {
                for property in &object.properties {
                    match property {
                        AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(short) => {
                            let name = short.binding.name.as_str();
                            self.give(name, short.span, joined(value.clone(), Some(name)));
                        }
                        AssignmentTargetProperty::AssignmentTargetPropertyProperty(long) => {
                            if let Some(inner) = long.binding.as_assignment_target() {
                                self.assign(inner, joined(value.clone(), long.name.static_name().as_deref()));
                            }
                        }
                    }
                }
            }
            _ => {}
        }
    }
}

/// For a node that has names of its own, whether it is a function.
fn block_kind(node: AstKind) -> Option<bool> {
    match node {
        AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => Some(true),
        AstKind::BlockStatement(_)
        | AstKind::ForStatement(_)
        | AstKind::ForInStatement(_)
        | AstKind::ForOfStatement(_)
        | AstKind::SwitchStatement(_)
        | AstKind::CatchClause(_) => Some(false),
        _ => None,
    }
}

impl<'a> Visit<'a> for Aliases {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::Function(function) => function.id.iter().for_each(|name| self.declare_own(name)),
            AstKind::Class(class) => class.id.iter().for_each(|name| self.declare_own(name)),
            AstKind::FormalParameter(FormalParameter { pattern, .. })
            | AstKind::CatchParameter(CatchParameter { pattern, .. }) => {
                pattern.get_binding_identifiers().iter().for_each(|name| self.declare_own(name));
            }
            AstKind::VariableDeclaration(declaration) => {
                for declarator in &declaration.declarations {
                    for name in declarator.id.get_binding_identifiers() {
                        self.declare(&name.name, declaration.kind.is_var());
                    }
                    declarator.init.iter().for_each(|value| self.bind(&declarator.id, path_of(value)));
                }
            }
            AstKind::AssignmentExpression(assignment) => self.assign(&assignment.left, path_of(&assignment.right)),
            _ => {}
        }
        self.blocks.extend(block_kind(node).map(|is_function| (node.span(), is_function)));
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if block_kind(node).is_some() {
            self.blocks.pop();
        }
    }
}
