//! Turns `p.circle` and `window.circle` into `circle`, and removes what only hands the instance on.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::{Holders, Slot};
use crate::diagnostic::Checked;
use crate::import::project::{
    Callable, Edits, Namer, Syntax, declared_globals, is_browser_name, is_hook, is_p5_name, remove_items,
};

/// Stands for the instance where a value is still needed. Nothing is ever read from it.
const PLACEHOLDER: &str = "({})";
const WINDOW: [&str; 2] = ["window", "globalThis"];

struct Unqualifier<'s, 'a> {
    holders: Holders<'a>,
    /// Holders of other values too, from which something is read that p5 does not have.
    not_p5: FxHashSet<Slot<'a>>,
    has_graphics: bool,
    declared: FxHashSet<&'s str>,
    /// The globals that are made by assignment, and the fields of `window` that are.
    assigned: FxHashSet<&'a str>,
    /// The sketch's names that have to make way.
    hiding_locals: Vec<(usize, SymbolId)>,
    hiding_globals: Vec<&'s str>,
    /// The globals that are handed to p5 under their own name, as in `p.draw = draw`.
    handed_over: FxHashSet<&'a str>,
    local_names: FxHashMap<(usize, SymbolId), String>,
    is_instance_mode: bool,
}

pub fn unqualify(files: &[Syntax], is_instance_mode: bool) -> Checked<Vec<Edits>> {
    let mut it = Unqualifier {
        holders: Holders::of(files),
        not_p5: FxHashSet::default(),
        has_graphics: files.iter().any(|file| file.script.text.contains("createGraphics")),
        declared: declared_globals(files),
        assigned: FxHashSet::default(),
        hiding_locals: Vec::new(),
        hiding_globals: Vec::new(),
        handed_over: FxHashSet::default(),
        local_names: FxHashMap::default(),
        is_instance_mode,
    };
    files.iter().enumerate().for_each(|(index, file)| it.survey(index, file));
    let mut all = vec![Edits::new(); files.len()];
    for (index, file) in files.iter().enumerate() {
        for kind in file.kinds() {
            it.edit(index, file, kind, &mut all[index])?;
        }
    }
    let (mut namer, mut global_names) = (Namer::beside(files), FxHashMap::default());
    let mut hooks: Vec<_> = it.declared.iter().copied().filter(|name| is_instance_mode && is_hook(name)).collect();
    hooks.sort_unstable();
    for name in it.hiding_globals.into_iter().chain(hooks).filter(|name| !it.handed_over.contains(name)) {
        global_names.entry(name).or_insert_with(|| namer.instead_of(name));
    }
    // Locals of one name may share the new one, as they did the old.
    let mut shared = FxHashMap::default();
    for (index, symbol) in it.hiding_locals {
        let name = files[index].scoping().symbol_name(symbol);
        let new = shared
            .entry(name)
            .or_insert_with(|| global_names.get(name).cloned().unwrap_or_else(|| namer.instead_of(name)));
        it.local_names.entry((index, symbol)).or_insert_with(|| new.clone());
    }
    for (index, file) in files.iter().enumerate() {
        all[index].extend(file.rename(|symbol, name| {
            let local = symbol.and_then(|symbol| it.local_names.get(&(index, symbol)));
            let is_global = symbol.is_none_or(|symbol| file.is_top_level(symbol));
            local.or(global_names.get(name).filter(|_| is_global)).cloned()
        }));
    }
    Ok(all)
}

impl<'s, 'a: 's> Unqualifier<'s, 'a> {
    fn survey(&mut self, index: usize, file: &Syntax<'a>) {
        self.assigned
            .extend(file.free_references().filter(|name| file.is_written(name)).map(|name| name.name.as_str()));
        for (kind, (object, name)) in file.kinds().filter_map(|kind| Some((kind, file.member(kind)?))) {
            let is_event = name.starts_with("on") && name.bytes().all(|letter| letter.is_ascii_lowercase());
            if file.is_free(object, &WINDOW) && file.assignment_to(kind).is_some() && !is_event && name != "location" {
                self.assigned.insert(name);
            }
            if !is_p5_name(name) {
                self.not_p5.insert(self.holders.slot(index, file, object));
            }
        }
    }

    fn is_instance(&self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>) -> bool {
        self.holders.always_holds(self.holders.slot(index, file, kind))
    }

    fn edit(&mut self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>, edits: &mut Edits) -> Checked<()> {
        let is_instance = |value: &Expression<'a>| self.is_instance(index, file, file.kind(value));
        match kind {
            AstKind::ExpressionStatement(statement) => {
                let is_idle = match file.kind(&statement.expression) {
                    AstKind::AssignmentExpression(it) => {
                        self.is_instance(index, file, file.target(it)) || self.hands_over(index, file, it)
                    }
                    other => self.is_instance(index, file, other),
                };
                edits.extend(is_idle.then(|| file.remove(kind)));
            }
            AstKind::WithStatement(with) if is_instance(&with.object) => {
                edits.push((Span::new(with.span.start, with.body.span().start), String::new()));
            }
            AstKind::VariableDeclaration(declaration) => {
                let idle: Vec<_> = declaration.declarations.iter().map(|it| self.only_names(index, file, it)).collect();
                if idle.contains(&false) {
                    let spans: Vec<_> = declaration.declarations.iter().map(GetSpan::span).collect();
                    edits.extend(remove_items(&spans, |position| idle[position]));
                } else {
                    edits.push(file.remove(kind));
                }
            }
            AstKind::Function(_) | AstKind::ArrowFunctionExpression(_) => {
                if let (Some(function), Some(home)) = (Callable::of(kind), self.holders.home(index, file, kind)) {
                    let spans: Vec<_> = function.parameters.items.iter().map(GetSpan::span).collect();
                    let is_bare = !file.text(function.parameters.span).starts_with('(');
                    let removals = remove_items(&spans, |position| self.holders.is_needless(home, position));
                    edits.extend(
                        removals.into_iter().map(|(span, _)| (span, if is_bare { "()" } else { "" }.to_owned())),
                    );
                }
            }
            AstKind::CallExpression(_) | AstKind::NewExpression(_) => {
                if let Some((callee, arguments)) = self.holders.call(index, file, kind) {
                    // `Parent.call(this, p)` has one more in front.
                    let all = kind.as_call_expression().map_or(arguments, |call| &call.arguments[..]);
                    let (spans, skipped): (Vec<_>, _) =
                        (all.iter().map(GetSpan::span).collect(), all.len() - arguments.len());
                    edits.extend(remove_items(&spans, |at| {
                        at >= skipped && self.holders.is_needless(callee, at - skipped)
                    }));
                }
            }
            AstKind::BindingIdentifier(_) => {}
            _ if self.is_instance(index, file, kind) => {
                let value = self.parts_taken(index, file, kind).unwrap_or_else(|| PLACEHOLDER.to_owned());
                edits.extend(file.assignment_to(kind).is_none().then(|| file.replace(kind, &value)));
            }
            _ => return self.unqualify_member(index, file, kind, edits),
        }
        Ok(())
    }

    fn unqualify_member(
        &mut self,
        index: usize,
        file: &Syntax<'a>,
        kind: AstKind<'a>,
        edits: &mut Edits,
    ) -> Checked<()> {
        let Some((object, name)) = file.member(kind) else {
            if let AstKind::ComputedMemberExpression(member) = kind
                && self.is_instance(index, file, file.kind(&member.object))
            {
                let message = "This picks a part of p5 by a name that is known only when it runs.";
                return Err(file.error(member.span, message, "Choose between the parts with `if`."));
            }
            return Ok(());
        };
        let slot = self.holders.slot(index, file, object);
        if file.is_free(object, &WINDOW) {
            let is_builtin = is_browser_name(name) || is_p5_name(name);
            if !is_builtin && !self.declared.contains(name) && !self.assigned.contains(name) {
                return Ok(());
            }
        } else if self.holders.always_holds(slot) || self.holders.may_hold(slot) && !self.not_p5.contains(&slot) {
            if self.has_graphics && !self.holders.always_holds(slot) {
                let message = "This is the p5 instance at some times, and something else at others.";
                return Err(file.error(
                    object.span(),
                    message,
                    "Draw on the canvas and on a buffer in separate functions.",
                ));
            }
            if self.declared.contains(name) && (self.is_instance_mode || is_p5_name(name) && !is_hook(name)) {
                self.hiding_globals.push(name);
            }
        } else {
            return Ok(());
        }
        self.make_way(index, file, kind, name);
        let global = match name {
            "constructor" => "p5",
            "Vector" if !self.declared.contains(name) => "p5.Vector",
            _ => name,
        };
        edits.push((kind.span(), global.to_owned()));
        Ok(())
    }

    /// `window.draw = draw`.
    fn hands_over(&mut self, index: usize, file: &Syntax<'a>, assignment: &AssignmentExpression<'a>) -> bool {
        let Some((object, name)) = file.member(file.target(assignment)) else { return false };
        let does = (file.is_free(object, &WINDOW) || self.is_instance(index, file, object))
            && self.declared.contains(name)
            && self.holders.slot(index, file, file.kind(&assignment.right)) == Slot::Global(name);
        self.handed_over.extend(does.then_some(name));
        does
    }

    /// Whether a declaration does no more than name the instance, or take functions and constants out of it.
    fn only_names(&mut self, index: usize, file: &Syntax<'a>, declarator: &'a VariableDeclarator<'a>) -> bool {
        let pattern = match &declarator.id {
            BindingPattern::BindingIdentifier(name) => {
                return self.is_instance(index, file, AstKind::BindingIdentifier(name));
            }
            BindingPattern::ObjectPattern(pattern) => pattern,
            _ => return false,
        };
        if !declarator.init.as_ref().is_some_and(|value| self.is_instance(index, file, file.kind(value))) {
            return false;
        }
        // A variable such as `width` is read there and then, so such a list keeps its declaration.
        let parts = pattern.properties.iter().map(|property| {
            let name =
                property.key.static_name().filter(|name| !crate::api::table().variables.contains_key(&**name))?;
            Some(((index, property.value.get_binding_identifier()?.symbol_id.get()?), name.into_owned()))
        });
        parts.collect::<Option<Vec<_>>>().map(|parts| self.local_names.extend(parts)).is_some()
    }

    /// The object that `const { width, height } = p` takes apart.
    fn parts_taken(&mut self, index: usize, file: &Syntax<'a>, instance: AstKind<'a>) -> Option<String> {
        let BindingPattern::ObjectPattern(pattern) = &file.parent(instance).as_variable_declarator()?.id else {
            return None;
        };
        let mut parts = Vec::new();
        for property in &pattern.properties {
            let PropertyKey::StaticIdentifier(key) = &property.key else { return None };
            self.hiding_globals.extend(self.declared.get(key.name.as_str()));
            self.make_way(index, file, instance, &key.name);
            parts.push(format!("{0}: {0}", key.name));
        }
        Some(format!("{{ {} }}", parts.join(", ")))
    }

    /// Notes the locals that would hide a global at a node.
    fn make_way(&mut self, index: usize, file: &Syntax<'a>, kind: AstKind<'a>, name: &str) {
        let scope = file.nodes().get_node(kind.node_id()).scope_id();
        let visible =
            file.scoping().scope_ancestors(scope).filter_map(|it| file.scoping().get_binding(it, name.into()));
        self.hiding_locals.extend(visible.filter(|&symbol| !file.is_top_level(symbol)).map(|symbol| (index, symbol)));
    }
}
