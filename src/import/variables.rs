//! Declarations, assignments and destructuring.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::expressions::is_pure;
use super::facts::{Effects, Names, name_of};
use super::operators::POSTFIX;
use super::writer::{Writer, identifier};

/// Each `var` of one function: its name, and the stretch in which a `let` in its place would be visible.
#[derive(Default)]
struct Vars {
    found: Vec<(String, Span)>,
    ends: Vec<u32>,
}

impl<'a> Visit<'a> for Vars {
    fn visit_statement(&mut self, statement: &Statement<'a>) {
        match statement {
            Statement::FunctionDeclaration(_) | Statement::ClassDeclaration(_) => {}
            Statement::VariableDeclaration(declaration) => self.visit_variable_declaration(declaration),
            _ => {
                self.ends.push(statement.span().end);
                walk::walk_statement(self, statement);
                self.ends.pop();
            }
        }
    }

    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        let names = declaration.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers());
        let end = self.ends.last().copied().unwrap_or(u32::MAX);
        self.found.extend(
            names
                .filter(|_| declaration.kind.is_var())
                .map(|name| (name.name.to_string(), Span::new(name.span.start, end))),
        );
    }

    fn visit_expression(&mut self, _: &Expression<'a>) {}
}

impl Writer<'_> {
    /// The `var`s that reach further than a `let` would, and so are declared at the top.
    pub fn hoist_vars(&mut self, statements: &[Statement]) -> Names {
        let mut vars = Vars::default();
        statements.iter().for_each(|statement| vars.visit_statement(statement));
        let effects = Effects::of(|effects| statements.iter().for_each(|statement| effects.visit_statement(statement)));
        let is_covered =
            |name: &str, at: u32| vars.found.iter().any(|var| var.0 == name && var.1.start < at && at < var.1.end);
        let is_top_level = self.scopes.is_empty();
        let escapes = |(name, reach): &&(String, Span)| {
            let mut mentions = effects.mentions.iter().filter(|mention| mention.0 == *name);
            !(is_top_level && reach.end == u32::MAX || self.is_parameter(name))
                && mentions.any(|mention| !is_covered(name, mention.1))
        };
        let hoisted: Names = vars.found.iter().filter(escapes).map(|var| var.0.clone()).collect();
        let repeats = vars
            .found
            .iter()
            .filter(|(name, reach)| hoisted.contains(name) || is_covered(name, reach.start) || self.is_parameter(name));
        self.within.assigning = repeats.map(|var| var.1.start).collect();
        hoisted
    }

    fn is_parameter(&self, name: &str) -> bool {
        self.scopes.last().is_some_and(|scope| scope.contains(name))
    }

    pub fn declaration(&mut self, declaration: &VariableDeclaration) -> String {
        let keyword = if declaration.kind.is_const() { "const" } else { "let" };
        let mut lines = Vec::new();
        for declarator in &declaration.declarations {
            let name = declarator.id.get_identifier_name();
            // A function may call itself.
            if let (Some(name), true) = (&name, declarator.init.as_ref().is_some_and(Expression::is_function)) {
                self.declare(name);
            }
            let is_tested = name.is_some_and(|name| self.facts.tested.contains(name.as_str()));
            let value = declarator
                .init
                .as_ref()
                .map(|value| if is_tested { self.lenient(value, 0) } else { self.expression(value, 0) });
            lines.push(self.bind(keyword, &declarator.id, value));
        }
        lines.retain(|line| !line.is_empty());
        lines.join("\n")
    }

    pub fn bind(&mut self, keyword: &str, pattern: &BindingPattern, value: Option<String>) -> String {
        let (whole, mut lines) = (self.fresh(&format!("parts{}", self.nesting(pattern))), Vec::new());
        match (pattern, value) {
            (BindingPattern::BindingIdentifier(name), value) if self.within.assigning.contains(&name.span.start) => {
                return value.map(|value| format!("{} = {value};", identifier(&name.name))).unwrap_or_default();
            }
            (BindingPattern::BindingIdentifier(name), Some(value)) => {
                return format!("{keyword} {} = {value};", self.declare(&name.name));
            }
            (BindingPattern::BindingIdentifier(name), None) => return format!("let {};", self.declare(&name.name)),
            (BindingPattern::AssignmentPattern(default), value) => {
                let value = format!("{} ?? {}", value.unwrap_or_default(), self.expression(&default.right, POSTFIX));
                return self.bind(keyword, &default.left, Some(value));
            }
            (BindingPattern::ArrayPattern(array), Some(value)) => {
                lines.push(format!("let {whole} = {value};"));
                for (index, element) in array.elements.iter().enumerate() {
                    lines.extend(
                        element.as_ref().map(|element| self.bind(keyword, element, Some(format!("{whole}[{index}]")))),
                    );
                }
                let rest = format!("{whole}.slice({})", array.elements.len());
                lines.extend(array.rest.as_ref().map(|element| self.bind(keyword, &element.argument, Some(rest))));
            }
            (BindingPattern::ObjectPattern(object), Some(value))
                if object.rest.is_none() && object.properties.iter().all(|property| !property.computed) =>
            {
                lines.push(format!("let {whole} = {value};"));
                for property in &object.properties {
                    let field = identifier(&property.key.static_name().unwrap_or_default());
                    lines.push(self.bind(keyword, &property.value, Some(format!("{whole}.{field}"))));
                }
            }
            _ => lines.push(format!("{};", self.refuse(pattern.span(), "This is a rest or computed pattern"))),
        }
        lines.join("\n")
    }

    /// Tells a pattern's temporary from that of the pattern round it.
    fn nesting(&self, pattern: &BindingPattern) -> String {
        let depth = self.source(pattern.span()).matches(['[', '{']).count();
        if depth > 1 { depth.to_string() } else { String::new() }
    }

    /// What is assigned to, and the statements that must come first.
    pub fn target(&mut self, target: &SimpleAssignmentTarget, is_read_too: bool) -> (String, String) {
        if let SimpleAssignmentTarget::AssignmentTargetIdentifier(name) = target {
            if !self.is_local(&name.name) && !self.facts.globals.contains(name.name.as_str()) {
                if self.facts.functions.contains_key(name.name.as_str())
                    || crate::api::table().variables.contains_key(name.name.as_str())
                {
                    return (
                        format!("{};\n", self.refuse(name.span, &format!("This assigns to `{}`", name.name))),
                        "let unused".to_owned(),
                    );
                }
                self.written.undeclared.insert(name.name.to_string());
            }
            return (String::new(), identifier(&name.name));
        }
        let Some(member) = target.as_member_expression() else {
            return (String::new(), self.refuse(target.span(), "This is TypeScript"));
        };
        if let Some(name) = self.static_member(member) {
            return (String::new(), name);
        }
        let mut root = member.object();
        while let Some(inner) = root.as_member_expression() {
            root = inner.object();
        }
        let (mut object, mut before) = (self.expression(member.object(), POSTFIX), String::new());
        // Rhai assigns only through a chain that starts at a variable and has no call in it.
        if !matches!(root, Expression::Identifier(_) | Expression::ThisExpression(_))
            || object.contains("()")
            || object.starts_with('(')
        {
            let holder = self.fresh("target");
            before = format!("let {holder} = {};\n", std::mem::replace(&mut object, holder.clone()));
        }
        let MemberExpression::ComputedMemberExpression(item) = member else {
            return (before, format!("{object}.{}", identifier(super::expressions::field_name(member))));
        };
        let index = self.expression(&item.expression, 0);
        // JavaScript fills the gap when an index is past the end.
        let name = name_of(&item.object).unwrap_or_default();
        let is_next = self.within.counters.contains(&index) || index == "0" || index.ends_with(".length");
        if !is_read_too
            && !is_next
            && is_pure(&item.expression)
            && self.facts.start_empty.contains(&name)
            && !self.facts.all.resized.contains(&name)
        {
            before = format!("{before}{object}.pad({index}, ());\n");
        }
        (before, format!("{object}[{index}]"))
    }

    /// The statements of an assignment, and an expression for its value afterwards.
    pub fn assignment(&mut self, assignment: &AssignmentExpression) -> (String, String) {
        let Some(target) = assignment.left.as_simple_assignment_target() else { return self.destructure(assignment) };
        let operator = assignment.operator;
        let (mut before, place) = self.target(target, operator != AssignmentOperator::Assign);
        let is_tested = self.facts.tested.contains(&place);
        let value = match &assignment.right {
            Expression::AssignmentExpression(inner) => {
                let (statements, value) = self.assignment(inner);
                before = format!("{before}{statements}\n");
                value
            }
            Expression::FunctionExpression(function) if place.starts_with("this.") => {
                self.closure(&super::functions::Callable::of_function(function), false)
            }
            value if is_tested => self.lenient(value, 0),
            value => self.expression(value, 0),
        };
        let statement = match operator {
            AssignmentOperator::LogicalNullish => format!("{place} = {place} ?? ({value});"),
            AssignmentOperator::LogicalOr => format!("if !boolean({place} ?? ()) {{ {place} = {value}; }}"),
            AssignmentOperator::LogicalAnd => format!("if boolean({place} ?? ()) {{ {place} = {value}; }}"),
            AssignmentOperator::ShiftRightZeroFill => format!("{};", self.refuse(assignment.span, "This is `>>>=`")),
            _ => format!("{place} {} {value};", operator.as_str()),
        };
        (format!("{before}{statement}"), place)
    }

    fn destructure(&mut self, assignment: &AssignmentExpression) -> (String, String) {
        let whole = self.fresh("parts");
        let mut lines = vec![format!("let {whole} = {};", self.expression(&assignment.right, 0))];
        let AssignmentTarget::ArrayAssignmentTarget(array) = &assignment.left else {
            return (format!("{};", self.refuse(assignment.span, "This assigns to an object pattern")), whole);
        };
        for (index, element) in
            array.elements.iter().enumerate().filter_map(|(index, element)| Some((index, element.as_ref()?)))
        {
            lines.push(match element.as_simple_assignment_target().filter(|_| array.rest.is_none()) {
                Some(target) => {
                    let (before, place) = self.target(target, true);
                    format!("{before}{place} = {whole}[{index}];")
                }
                None => format!("{};", self.refuse(element.span(), "This assigns to a nested pattern")),
            });
        }
        (lines.join("\n"), whole)
    }

    /// The statements of `++` or `--`, and an expression for its value afterwards.
    pub fn update(&mut self, update: &UpdateExpression) -> (String, String) {
        let (before, place) = self.target(&update.argument, true);
        let (sign, back) = if update.operator == UpdateOperator::Increment { ('+', '-') } else { ('-', '+') };
        (format!("{before}{place} {sign}= 1;"), if update.prefix { place } else { format!("{place} {back} 1") })
    }
}
