//! Which of a sketch's names stand for a part of a library.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

/// The global that each library makes, and its package.
pub const ROOTS: [(&str, &str); 4] =
    [("Matter", "matter-js"), ("toxi", "toxiclibsjs"), ("ml5", "ml5"), ("decomp", "poly-decomp")];
/// Ends a circle such as `a = b; b = a`.
const LONGEST_CHAIN: usize = 16;

/// A file and a byte in it.
pub type Place = (usize, u32);
/// A name, and for a local its file and symbol.
type Variable = (String, Option<(usize, SymbolId)>);
/// A name and the fields that follow it.
type Path = Vec<String>;

#[derive(Default)]
pub struct Aliases {
    declared: FxHashSet<String>,
    /// The symbol of the local that is named at each place.
    locals: FxHashMap<Place, SymbolId>,
    /// The path that each variable is given, and where, if it is always the same one.
    given: FxHashMap<Variable, Option<(Place, Path)>>,
    file: usize,
    /// Where the value starts that is being given.
    value_start: u32,
    scoping: Scoping,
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
            aliases.scoping = SemanticBuilder::new().build(program).semantic.into_scoping();
            aliases.visit_program(program);
            aliases.file += 1;
        }
        aliases
    }

    pub fn is_declared(&self, name: &str) -> bool {
        self.declared.contains(name)
    }

    /// The full path in its library of what a path at this place means.
    pub fn resolve(&self, path: &[String], place: Place) -> Option<String> {
        self.follow(path, place, LONGEST_CHAIN)
    }

    fn follow(&self, path: &[String], place: Place, steps: usize) -> Option<String> {
        let (name, fields) = path.split_first()?;
        let variable = self.variable(name, place);
        let is_root = |name: &String| ROOTS.iter().any(|root| root.0 == name.as_str());
        let start = match self.given.get(&variable) {
            Some(Some((at, path))) => self.follow(path, *at, steps.checked_sub(1)?)?,
            None if matches!(name.as_str(), "window" | "globalThis") => {
                return fields.first().is_some_and(is_root).then(|| fields.join("."));
            }
            None if is_root(name) && variable.1.is_none() => name.clone(),
            _ => return None,
        };
        Some([&[start], fields].concat().join("."))
    }

    fn variable(&self, name: &str, place: Place) -> Variable {
        (name.to_owned(), self.locals.get(&place).map(|&symbol| (place.0, symbol)))
    }

    fn note_name(&mut self, span: Span, symbol: Option<SymbolId>) {
        let local = symbol.filter(|&symbol| self.scoping.symbol_scope_id(symbol) != self.scoping.root_scope_id());
        self.locals.extend(local.map(|symbol| ((self.file, span.start), symbol)));
    }

    fn give(&mut self, name: &str, span: Span, value: Option<Path>) {
        let place = (self.file, span.start);
        self.declared.insert(name.to_owned());
        let known = self
            .given
            .entry(self.variable(name, place))
            .or_insert(value.clone().map(|path| ((self.file, self.value_start), path)));
        known.take_if(|known| Some(&known.1) != value.as_ref());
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

impl<'a> Visit<'a> for Aliases {
    fn leave_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::BindingIdentifier(name) => {
                self.declared.insert(name.name.to_string());
                self.note_name(name.span, Some(name.symbol_id()));
            }
            AstKind::IdentifierReference(name) => {
                self.note_name(name.span, self.scoping.get_reference(name.reference_id()).symbol_id());
            }
            // A parameter, a function or a class is never an alias.
            AstKind::Function(Function { id, .. }) | AstKind::Class(Class { id, .. }) => {
                id.iter().for_each(|name| self.give(&name.name, name.span, None));
            }
            AstKind::FormalParameter(FormalParameter { pattern, .. })
            | AstKind::CatchParameter(CatchParameter { pattern, .. }) => self.bind(pattern, None),
            AstKind::VariableDeclarator(declarator) => {
                let Some(value) = &declarator.init else { return };
                self.value_start = value.span().start;
                self.bind(&declarator.id, path_of(value));
            }
            AstKind::AssignmentExpression(assignment) => {
                self.value_start = assignment.right.span().start;
                self.assign(&assignment.left, path_of(&assignment.right));
            }
            _ => {}
        }
    }
}
