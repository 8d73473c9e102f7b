//! Drops the statements that concern only the page round the canvas, such as its title and its context menu.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::INSTANCE;
use crate::diagnostic::Checked;
use crate::import::project::{Callable, Edits, Syntax};

const SETTINGS: [&str; 3] = ["p5.disableFriendlyErrors", "p5.disableSketchChecker", "document.title"];
const CALLS: [&str; 4] = ["window.focus", "window.scrollTo", "console.clear", "document.body.focus"];
const EVENT_METHODS: [&str; 3] = ["preventDefault", "stopPropagation", "stopImmediatePropagation"];
/// Each name in a browser, and p5's for the same number.
const SIZES: [(&str, &str); 12] = [
    ("innerWidth", "windowWidth"),
    ("innerHeight", "windowHeight"),
    ("document.body.clientWidth", "windowWidth"),
    ("document.body.clientHeight", "windowHeight"),
    ("document.documentElement.clientWidth", "windowWidth"),
    ("document.documentElement.clientHeight", "windowHeight"),
    ("screen.width", "displayWidth"),
    ("screen.height", "displayHeight"),
    ("screen.availWidth", "displayWidth"),
    ("screen.availHeight", "displayHeight"),
    ("devicePixelRatio", "displayDensity()"),
    ("performance.now", "millis"),
];
const LONGEST_PATH: usize = 6;

pub fn remove(files: &[Syntax]) -> Checked<Vec<Edits>> {
    let mut own = crate::import::project::declared_globals(files);
    for file in files {
        own.extend(file.free_references().filter(|name| file.is_written(name)).map(|name| name.name.as_str()));
    }
    let edit = |file: &Syntax| -> Edits {
        let page = Page { file, own: &own };
        file.kinds().filter_map(|kind| page.edit(kind)).collect()
    };
    Ok(files.iter().map(edit).collect())
}

struct Page<'s, 'a> {
    file: &'s Syntax<'a>,
    own: &'s rustc_hash::FxHashSet<&'s str>,
}

impl<'a> Page<'_, 'a> {
    fn edit(&self, kind: AstKind<'a>) -> Option<(oxc_span::Span, String)> {
        if let AstKind::ExpressionStatement(statement) = kind {
            return self.is_harmless(&statement.expression).then(|| self.file.remove(kind));
        }
        let path = self.path(kind)?;
        let (_, name) = SIZES.iter().find(|(size, _)| *size == path.strip_prefix("window.").unwrap_or(&path))?;
        // Through the instance, so that a variable of the same name cannot hide it.
        Some(self.file.replace(kind, &format!("{INSTANCE}.{name}")))
    }

    /// `a.b.c`, where `a` is not the sketch's own.
    fn path(&self, mut kind: AstKind<'a>) -> Option<String> {
        let mut parts = Vec::new();
        while let Some((object, name)) = self.file.member(kind).filter(|_| parts.len() < LONGEST_PATH) {
            parts.insert(0, name);
            kind = object;
        }
        let root = kind.as_identifier_reference()?;
        parts.insert(0, root.name.as_str());
        (self.file.symbol(root).is_none() && !self.own.contains(parts[0])).then(|| parts.join("."))
    }

    fn is_harmless(&self, expression: &Expression<'a>) -> bool {
        match self.file.kind(expression) {
            AstKind::AssignmentExpression(assignment) => {
                let target = self.file.target(assignment);
                let path = self.path(target).unwrap_or_default();
                let name = self.file.member(target).map_or("", |(_, name)| name);
                let is_of_page = path.starts_with("document.") || path.starts_with("window.");
                let is_setting = SETTINGS.contains(&path.as_str())
                    || name == "disableFriendlyErrors"
                    || path.starts_with("document.") && path.contains(".style.");
                let is_handler = name == "oncontextmenu" || is_of_page && name.starts_with("on") && is_lower(name);
                is_setting && !self.has_effects(&assignment.right) || is_handler && self.is_inert(&assignment.right)
            }
            AstKind::CallExpression(call) => {
                let callee = self.file.kind(&call.callee);
                let name = self.file.member(callee).map_or("", |(_, name)| name);
                let handler = call.arguments.get(1).and_then(Argument::as_expression);
                EVENT_METHODS.contains(&name)
                    || self.path(callee).is_some_and(|path| CALLS.contains(&path.as_str()))
                    || name == "addEventListener" && handler.is_some_and(|handler| self.is_inert(handler))
            }
            _ => false,
        }
    }

    /// Whether working it out may change a variable, or draw a random number.
    fn has_effects(&self, value: &Expression) -> bool {
        self.file.within(value.node_id()).any(|kind| match kind {
            AstKind::AssignmentExpression(_) | AstKind::UpdateExpression(_) => true,
            AstKind::IdentifierReference(name) => {
                let is_called =
                    self.file.parent(kind).as_call_expression().is_some_and(|it| it.callee.span() == name.span);
                is_called && (self.own.contains(name.name.as_str()) || name.name.starts_with("random"))
            }
            _ => false,
        })
    }

    /// Whether it is a handler that does nothing but keep the browser from acting.
    fn is_inert(&self, handler: &Expression<'a>) -> bool {
        let is_idle = |value: &Expression<'a>| value.is_literal() || self.is_harmless(value);
        let Some(function) = Callable::of(self.file.kind(handler)) else { return handler.is_null() };
        function.result.is_none_or(is_idle)
            && function.body.iter().flat_map(|body| &body.statements).all(|statement| match statement {
                Statement::ExpressionStatement(statement) => is_idle(&statement.expression),
                Statement::ReturnStatement(statement) => statement.argument.as_ref().is_none_or(is_idle),
                _ => false,
            })
    }
}

fn is_lower(name: &str) -> bool {
    name.bytes().all(|letter| letter.is_ascii_lowercase())
}
