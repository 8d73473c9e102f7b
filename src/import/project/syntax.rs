//! A script's syntax tree and scopes, and the edits that several passes make.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{AstNodes, NodeId, Scoping, Semantic, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, SourceType, Span};

use crate::diagnostic::{Checked, Diagnostic};
use crate::import::script::Script;

pub type Edits = Vec<(Span, String)>;

pub struct Syntax<'a> {
    pub script: &'a Script,
    pub program: &'a Program<'a>,
    semantic: Semantic<'a>,
}

impl<'a> Syntax<'a> {
    /// Takes a module as well as a plain script.
    pub fn of(script: &'a Script, allocator: &'a Allocator) -> Checked<Self> {
        let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
        let parsed = Parser::new(allocator, &script.text, SourceType::unambiguous()).with_options(options).parse();
        let program = if parsed.diagnostics.is_empty() { parsed.program } else { script.parse(allocator)? };
        let program = &*allocator.alloc(program);
        Ok(Self { script, program, semantic: SemanticBuilder::new().with_build_nodes(true).build(program).semantic })
    }

    pub fn of_all(scripts: &'a [Script], allocator: &'a Allocator) -> Checked<Vec<Self>> {
        scripts.iter().map(|script| Self::of(script, allocator)).collect()
    }

    pub fn nodes(&self) -> &AstNodes<'a> {
        self.semantic.nodes()
    }

    pub fn scoping(&self) -> &Scoping {
        self.semantic.scoping()
    }

    /// Every node, with a parent before its children.
    pub fn kinds(&self) -> impl Iterator<Item = AstKind<'a>> {
        self.nodes().iter().map(|node| node.kind())
    }

    /// A node and all that is in it.
    pub fn within(&self, node: NodeId) -> impl Iterator<Item = AstKind<'a>> {
        let all = (node.index()..self.nodes().len()).map(NodeId::from_usize);
        all.take_while(move |&id| id == node || self.nodes().parent_id(id) >= node).map(|id| self.nodes().kind(id))
    }

    pub fn kind(&self, expression: &Expression) -> AstKind<'a> {
        self.nodes().kind(expression.node_id())
    }

    pub fn parent(&self, kind: AstKind) -> AstKind<'a> {
        self.nodes().parent_kind(kind.node_id())
    }

    pub fn text(&self, span: Span) -> &'a str {
        span.source_text(&self.script.text)
    }

    pub fn error(&self, span: Span, message: &str, hint: &str) -> Box<Diagnostic> {
        let mut error = self.script.diagnose(span.start as usize, message.to_owned());
        error.hint = Some(hint.to_owned());
        error.into()
    }

    pub fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.scoping().get_reference(name.reference_id.get()?).symbol_id()
    }

    pub fn is_written(&self, name: &IdentifierReference) -> bool {
        name.reference_id.get().is_some_and(|id| self.scoping().get_reference(id).is_write())
    }

    pub fn is_top_level(&self, symbol: SymbolId) -> bool {
        self.scoping().symbol_scope_id(symbol) == self.scoping().root_scope_id()
    }

    pub fn top_level_symbols(&self) -> impl Iterator<Item = SymbolId> {
        self.scoping().symbol_ids().filter(|&symbol| self.is_top_level(symbol))
    }

    /// The uses of names that this script does not declare.
    pub fn free_references(&self) -> impl Iterator<Item = &'a IdentifierReference<'a>> {
        self.kinds().filter_map(AstKind::as_identifier_reference).filter(|name| self.symbol(name).is_none())
    }

    /// The nearest function or arrow function round a node.
    pub fn function_of(&self, node: NodeId) -> Option<AstKind<'a>> {
        self.nodes().ancestor_kinds(node).find(|&kind| Callable::of(kind).is_some())
    }

    /// The function or class that gives `this` its meaning at a node.
    pub fn owner_of_this(&self, node: NodeId) -> Option<AstKind<'a>> {
        self.nodes().ancestor_kinds(node).find(|kind| matches!(kind, AstKind::Function(_) | AstKind::Class(_)))
    }

    /// The object and the name of `a.b` or `a["b"]`.
    pub fn member(&self, kind: AstKind<'a>) -> Option<(AstKind<'a>, &'a str)> {
        match kind {
            AstKind::StaticMemberExpression(member) => Some((self.kind(&member.object), member.property.name.as_str())),
            AstKind::ComputedMemberExpression(member) => {
                Some((self.kind(&member.object), member.static_property_name()?.as_str()))
            }
            _ => None,
        }
    }

    /// What an assignment writes to, which is its first child.
    pub fn target(&self, assignment: &AssignmentExpression) -> AstKind<'a> {
        self.nodes().kind(NodeId::from_usize(assignment.node_id.get().index() + 1))
    }

    /// The `=` that writes to this node.
    pub fn assignment_to(&self, kind: AstKind) -> Option<&'a AssignmentExpression<'a>> {
        let assignment = self.parent(kind).as_assignment_expression()?;
        (assignment.operator.is_assign() && assignment.left.span() == kind.span()).then_some(assignment)
    }

    /// Whether this is one of the global names, and not a variable that the script declares.
    pub fn is_free(&self, kind: AstKind, names: &[&str]) -> bool {
        kind.as_identifier_reference().is_some_and(|it| names.contains(&it.name.as_str()) && self.symbol(it).is_none())
    }

    /// Gives one declaration or use of a name another text. `{ a }` becomes `{ a: b }`.
    pub fn replace(&self, kind: AstKind<'a>, new: &str) -> (Span, String) {
        let mut parent = self.parent(kind);
        if parent.as_assignment_pattern().is_some_and(|pattern| pattern.left.span() == kind.span()) {
            parent = self.parent(parent);
        }
        let is_shorthand = match parent {
            AstKind::ObjectProperty(property) => property.shorthand,
            AstKind::BindingProperty(property) => property.shorthand,
            AstKind::AssignmentTargetPropertyIdentifier(property) => property.binding.span == kind.span(),
            _ => false,
        };
        (kind.span(), if is_shorthand { format!("{}: {new}", self.text(kind.span())) } else { new.to_owned() })
    }

    /// Renames each declaration and use for which `new_name` has an answer. A free name has no symbol.
    pub fn rename(&self, new_name: impl Fn(Option<SymbolId>, &str) -> Option<String>) -> Edits {
        let edit = |kind| {
            let (symbol, name) = match kind {
                AstKind::BindingIdentifier(name) => (name.symbol_id.get(), name.name.as_str()),
                AstKind::IdentifierReference(name) => (self.symbol(name), name.name.as_str()),
                _ => return None,
            };
            new_name(symbol, name).filter(|new| new != name).map(|new| self.replace(kind, &new))
        };
        self.kinds().filter_map(edit).collect()
    }

    /// Removes a statement, with its line if it has one to itself.
    pub fn remove(&self, statement: AstKind) -> (Span, String) {
        let (span, text) = (statement.span(), &self.script.text);
        let parent = self.parent(statement);
        use AstKind::{BlockStatement, FunctionBody, Program, SwitchCase};
        if !matches!(parent, Program(_) | FunctionBody(_) | BlockStatement(_) | SwitchCase(_)) {
            return (span, "{}".to_owned());
        }
        let before = text[..span.start as usize].trim_end_matches([' ', '\t']);
        let after = text[span.end as usize..].trim_start_matches([' ', '\t']);
        // Without a semicolon, such a line would continue the one before.
        if after.trim_start().starts_with(['(', '[', '`']) {
            (span, ";".to_owned())
        } else if after.starts_with('\n') && (before.is_empty() || before.ends_with('\n')) {
            (Span::new(before.len() as u32, (text.len() - after.len() + 1) as u32), String::new())
        } else {
            (span, String::new())
        }
    }
}

/// A function of either kind.
#[derive(Clone, Copy)]
pub struct Callable<'a> {
    pub node: NodeId,
    pub parameters: &'a FormalParameters<'a>,
    /// An arrow function may have `result` in its place.
    pub body: Option<&'a FunctionBody<'a>>,
    pub result: Option<&'a Expression<'a>>,
    pub is_arrow: bool,
}

impl<'a> Callable<'a> {
    pub fn of(kind: AstKind<'a>) -> Option<Self> {
        let (parameters, body, result, is_arrow) = match kind {
            AstKind::Function(function) => (&*function.params, function.body.as_deref(), None, false),
            AstKind::ArrowFunctionExpression(it) => (&*it.params, it.get_function_body(), it.get_expression(), true),
            _ => return None,
        };
        Some(Self { node: kind.node_id(), parameters, body, result, is_arrow })
    }

    pub fn parameter(&self, index: usize) -> Option<SymbolId> {
        self.parameters.items.get(index)?.pattern.get_binding_identifier()?.symbol_id.get()
    }
}

/// The edits that take some items out of a list with commas. At least the brackets stay.
pub fn remove_items(items: &[Span], is_removed: impl Fn(usize) -> bool) -> Edits {
    let last_kept = (0..items.len()).rfind(|&index| !is_removed(index));
    let stretch = |index: usize| match items.get(index + 1) {
        Some(next) if last_kept.is_none_or(|kept| index < kept) => Span::new(items[index].start, next.start),
        _ if last_kept.is_some() => Span::new(items[index - 1].end, items[index].end),
        _ => items[index],
    };
    (0..items.len()).filter(|&index| is_removed(index)).map(|index| (stretch(index), String::new())).collect()
}
