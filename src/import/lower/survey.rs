//! What must be known before any code is lowered: which names are classes, and how they are related.

use oxc_ast::ast::{self, *};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::ScopeFlags;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scopes::Scopes;
use crate::import::libraries::library_class;
use crate::import::tree::{self, Role, Tree, VariableId};

#[derive(Default)]
pub struct Survey {
    /// How often each variable is declared with a value or assigned.
    pub writes: FxHashMap<VariableId, usize>,
    /// Variables that are given a `function`.
    pub functions: FxHashSet<VariableId>,
    /// The names that the sketch gives to fields and methods of its own.
    pub members: FxHashSet<String>,
    /// Each `Class.member` that is given a value.
    pub statics: FxHashSet<(VariableId, String)>,
    /// The constructors whose prototypes hold values that are not methods.
    pub sharing: FxHashSet<VariableId>,
    classes: Vec<VariableId>,
    constructed: Vec<VariableId>,
    /// A class, its parent, and whether their prototypes are linked.
    parents: Vec<(VariableId, Parent, bool)>,
}

enum Parent {
    Own(VariableId),
    Library(String),
}

struct Surveyor<'s> {
    found: Survey,
    scopes: &'s Scopes,
    /// The named functions that enclose the code.
    enclosing: Vec<VariableId>,
}

impl Survey {
    pub fn of(programs: &[Program], scopes: &mut Scopes, tree: &mut Tree) -> Self {
        let mut found = Self::default();
        for (file, program) in programs.iter().enumerate() {
            scopes.file = file;
            let mut surveyor = Surveyor { found, scopes, enclosing: Vec::new() };
            surveyor.visit_program(program);
            found = surveyor.found;
        }
        let is_function = |variable: &&VariableId| found.functions.contains(variable) && found.writes[variable] == 1;
        for &variable in found.classes.iter().chain(found.constructed.iter().filter(is_function)) {
            if tree.variables[variable].role == Role::Plain {
                tree.variables[variable].role = Role::Class(tree.classes.len());
                tree.classes.push(tree::Class { variable, is_unlinked: true, ..tree::Class::default() });
            }
        }
        for (child, parent, is_linked) in &found.parents {
            let Role::Class(child) = tree.variables[*child].role else { continue };
            let class = &mut tree.classes[child];
            if class.is_unlinked {
                match parent {
                    Parent::Library(path) => class.library_parent = Some(path.clone()),
                    Parent::Own(parent) => {
                        let Role::Class(parent) = tree.variables[*parent].role else { continue };
                        class.parent = Some(parent).filter(|&parent| parent != child);
                    }
                }
                class.is_unlinked = !is_linked;
            }
        }
        found
    }
}

/// `Class` in `Class.prototype`.
pub fn prototype_of<'b, 'a>(member: &'b MemberExpression<'a>) -> Option<&'b Expression<'a>> {
    (member.static_property_name() == Some("prototype")).then(|| member.object())
}

/// `Class` in `Object.create(Class.prototype)`.
pub fn prototype_parent<'b, 'a>(value: &'b Expression<'a>) -> Option<&'b Expression<'a>> {
    let Expression::CallExpression(call) = value else { return None };
    let prototype = call.arguments.first()?.as_member_expression()?;
    prototype_of(prototype).filter(|_| call.callee.is_specific_member_access("Object", "create"))
}

/// The full path of a built-in class that can be extended.
pub fn library_parent<'b>(class: &'b Expression) -> Option<&'b str> {
    let path = class.get_identifier_reference().map(|name| name.name.as_str());
    path.filter(|path| library_class(path).is_some())
        .or(class.is_specific_member_access("p5", "Vector").then_some(tree::VECTOR))
}

impl Surveyor<'_> {
    fn variable(&self, expr: &Expression) -> Option<VariableId> {
        self.scopes.reference(expr.get_identifier_reference()?)
    }

    fn link(&mut self, child: Option<VariableId>, parent: &Expression, is_linked: bool) {
        let path = library_parent(parent);
        let own = self.variable(parent);
        self.found.constructed.extend(own.filter(|_| is_linked));
        let parent = own.map(Parent::Own).or(path.map(|path| Parent::Library(path.to_owned())));
        self.found.parents.extend(child.zip(parent).map(|(child, parent)| (child, parent, is_linked)));
    }

    fn note_class(&mut self, variable: VariableId, class: &ast::Class) {
        self.found.classes.push(variable);
        class.heritage.iter().for_each(|heritage| self.link(Some(variable), &heritage.expression, true));
        for element in class.body.body.iter().filter(|element| element.r#static()) {
            let name = element.property_key().and_then(super::classes::key_name);
            self.found.statics.extend(name.map(|name| (variable, name)));
        }
    }

    fn note_value(&mut self, variable: Option<VariableId>, value: &Expression, visit: impl FnOnce(&mut Self)) {
        let depth = self.enclosing.len();
        match (variable, value) {
            (Some(variable), Expression::FunctionExpression(_)) => {
                self.found.functions.insert(variable);
                self.enclosing.push(variable);
            }
            (Some(variable), Expression::ClassExpression(class)) => self.note_class(variable, class),
            _ => {}
        }
        visit(self);
        self.enclosing.truncate(depth);
    }

    fn note_write(&mut self, variable: Option<VariableId>) {
        variable.into_iter().for_each(|variable| *self.found.writes.entry(variable).or_default() += 1);
    }
}

impl<'a> Visit<'a> for Surveyor<'_> {
    fn visit_function(&mut self, function: &ast::Function<'a>, flags: ScopeFlags) {
        let depth = self.enclosing.len();
        if let Some(name) = function.id.as_ref().filter(|_| function.is_declaration()) {
            let variable = self.scopes.binding(name);
            self.found.functions.insert(variable);
            self.note_write(Some(variable));
            self.enclosing.push(variable);
        }
        walk::walk_function(self, function, flags);
        self.enclosing.truncate(depth);
    }

    fn visit_class(&mut self, class: &ast::Class<'a>) {
        if let Some(name) = class.id.as_ref().filter(|_| class.is_declaration()) {
            self.note_class(self.scopes.binding(name), class);
        }
        walk::walk_class(self, class);
    }

    fn visit_variable_declarator(&mut self, declarator: &VariableDeclarator<'a>) {
        let variable = declarator.id.get_binding_identifier().map(|name| self.scopes.binding(name));
        let Some(value) = &declarator.init else { return };
        self.note_write(variable);
        self.note_value(variable, value, |surveyor| walk::walk_variable_declarator(surveyor, declarator));
    }

    fn visit_simple_assignment_target(&mut self, target: &SimpleAssignmentTarget<'a>) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
            self.note_write(self.scopes.reference(name));
        } else if let Some(member) = target.as_member_expression()
            && let Some(name) = member.static_property_name()
        {
            self.found.members.insert(name.to_owned());
            self.found.statics.extend(self.variable(member.object()).map(|owner| (owner, name.to_owned())));
        }
        walk::walk_simple_assignment_target(self, target);
    }

    fn visit_assignment_expression(&mut self, assignment: &AssignmentExpression<'a>) {
        if let Some(child) = assignment.left.as_member_expression().and_then(prototype_of)
            && let Some(parent) = prototype_parent(&assignment.right)
        {
            self.link(self.variable(child), parent, true);
        }
        let member = assignment.left.as_member_expression();
        if let (Some(child), Expression::NewExpression(new)) = (member.and_then(prototype_of), &assignment.right) {
            self.link(self.variable(child), &new.callee, true);
            self.found.sharing.extend(self.variable(child));
        }
        let class = member
            .filter(|it| it.static_property_name() != Some("constructor"))
            .and_then(|it| prototype_of(it.object().as_member_expression()?));
        if !matches!(assignment.right, Expression::FunctionExpression(_)) {
            self.found.sharing.extend(class.and_then(|class| self.variable(class)));
        }
        let variable = match &assignment.left {
            AssignmentTarget::AssignmentTargetIdentifier(name) => self.scopes.reference(name),
            _ => None,
        };
        self.note_value(variable, &assignment.right, |surveyor| walk::walk_assignment_expression(surveyor, assignment));
    }

    fn visit_property_key(&mut self, key: &PropertyKey<'a>) {
        self.found.members.extend(super::classes::key_name(key));
        walk::walk_property_key(self, key);
    }

    fn visit_member_expression(&mut self, member: &MemberExpression<'a>) {
        self.found.constructed.extend(prototype_of(member).and_then(|class| self.variable(class)));
        walk::walk_member_expression(self, member);
    }

    fn visit_new_expression(&mut self, new: &NewExpression<'a>) {
        self.found.constructed.extend(self.variable(&new.callee));
        walk::walk_new_expression(self, new);
    }

    fn visit_call_expression(&mut self, call: &CallExpression<'a>) {
        if let Some(member) = call.callee.as_member_expression()
            && matches!(member.static_property_name(), Some("call" | "apply"))
            && matches!(call.arguments.first(), Some(Argument::ThisExpression(_)))
        {
            self.link(self.enclosing.last().copied(), member.object(), false);
        }
        walk::walk_call_expression(self, call);
    }
}
