//! Brings to the top level the body of the function that `new p5` is given, and of those round `new p5`.
//!
//! The instance is called [`INSTANCE`] from then on.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_semantic::SymbolId;
use oxc_span::{GetSpan, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{INSTANCE, rewrite};
use crate::diagnostic::Checked;
use crate::import::project::{Callable, Edits, Namer, Syntax, declared_globals, is_hook};
use crate::import::script::Script;

const MOST_WRAPPERS: usize = 8;
const PLAIN_FORM: &str = "Write `new p5(sketch);` outside any function, with `sketch` a function of one parameter.";

/// A function that runs once, and the place that runs it.
struct Wrapper<'a> {
    file: usize,
    function: Callable<'a>,
    /// The top-level statement that holds the function.
    statement: AstKind<'a>,
    /// What its parameters stand for.
    arguments: Vec<&'a str>,
}

/// Gives whether the sketch was in instance mode.
pub fn lift(scripts: &mut [Script]) -> Checked<bool> {
    if !scripts.iter().any(|script| ["p5", "window"].iter().any(|word| script.text.contains(word))) {
        return Ok(false);
    }
    for _ in 0..MOST_WRAPPERS {
        let mut waiting = None;
        rewrite(scripts, |files| {
            let mut edits = vec![Edits::new(); files.len()];
            waiting = lift_starter(files, &mut edits);
            Ok(edits)
        })?;
        match waiting {
            // It ran after all the page's scripts.
            Some((file, true)) => scripts[file..].rotate_left(1),
            Some(_) => {}
            None => break,
        }
    }
    let mut is_instance_mode = false;
    rewrite(scripts, |files| {
        let mut edits = vec![Edits::new(); files.len()];
        is_instance_mode = lift_sketch(files, &mut edits)?;
        Ok(edits)
    })?;
    Ok(is_instance_mode)
}

fn as_new_p5<'a>(file: &Syntax<'a>, kind: AstKind<'a>) -> Option<&'a NewExpression<'a>> {
    let new = kind.as_new_expression()?;
    (file.is_free(file.kind(&new.callee), &["p5"]) || file.text(new.callee.span()) == "window.p5").then_some(new)
}

fn top_statement<'a>(file: &Syntax<'a>, kind: AstKind<'a>) -> AstKind<'a> {
    let inner = file.nodes().ancestor_kinds(kind.node_id()).take_while(|kind| kind.as_program().is_none());
    inner.last().unwrap_or(kind)
}

/// The functions that top-level statements give a name to.
fn named_functions<'a>(files: &[Syntax<'a>]) -> FxHashMap<&'a str, (usize, AstKind<'a>)> {
    let mut functions = FxHashMap::default();
    for (index, file) in files.iter().enumerate() {
        for kind in file.kinds().filter(|&kind| Callable::of(kind).is_some()) {
            let name = match (kind, file.parent(kind)) {
                (AstKind::Function(function), AstKind::Program(_)) => function.name(),
                (_, AstKind::VariableDeclarator(declarator)) => declarator.id.get_identifier_name(),
                (_, AstKind::AssignmentExpression(it)) => file.target(it).as_identifier_reference().map(|it| it.name),
                _ => None,
            };
            let name = name.filter(|_| file.function_of(kind.node_id()).is_none());
            functions.extend(name.map(|name| (name.as_str(), (index, kind))));
        }
    }
    functions
}

/// The function that a statement runs at once or when the page has loaded, and whether it waits for that.
fn started_by<'a>(file: &Syntax<'a>, kind: AstKind<'a>) -> Option<(AstKind<'a>, bool, Vec<&'a str>)> {
    let source = |span| file.text(span).trim_start_matches("window.");
    match kind {
        AstKind::UnaryExpression(unary) => started_by(file, file.kind(&unary.argument)),
        AstKind::AssignmentExpression(it) if ["onload", "document.body.onload"].contains(&source(it.left.span())) => {
            Some((file.kind(&it.right), true, Vec::new()))
        }
        AstKind::CallExpression(call) => {
            let handler = |index| {
                Some((file.kind(call.arguments.get(index).and_then(Argument::as_expression)?), true, Vec::new()))
            };
            match (source(call.callee.span()), call.arguments.first()) {
                ("addEventListener" | "document.addEventListener", Some(Argument::StringLiteral(event))) => {
                    handler(1).filter(|_| ["load", "DOMContentLoaded"].contains(&event.value.as_str()))
                }
                ("$" | "jQuery" | "$(document).ready" | "jQuery(document).ready", _) => handler(0),
                _ => {
                    let names = call.arguments.iter().map(|argument| match argument {
                        Argument::Identifier(name) => Some(name.name.as_str()),
                        Argument::ThisExpression(_) => Some("window"),
                        _ => None,
                    });
                    Some((file.kind(&call.callee), false, names.collect::<Option<_>>()?))
                }
            }
        }
        _ => None,
    }
}

/// Lifts the first function that starts the sketch. Gives its file, and whether it waited for the page.
fn lift_starter(files: &[Syntax], edits: &mut [Edits]) -> Option<(usize, bool)> {
    let mut named = named_functions(files);
    for (index, file) in files.iter().enumerate() {
        for statement in &file.program.body {
            let Statement::ExpressionStatement(it) = statement else { continue };
            let Some((callee, waits, arguments)) = started_by(file, file.kind(&it.expression)) else { continue };
            let name = callee.as_identifier_reference().map(|name| name.name.as_str());
            let Some((home, kind)) = name.map_or(Some((index, callee)), |name| named.remove(name)) else { continue };
            let Some(function) = Callable::of(kind) else { continue };
            let starts = |kind| {
                let hook = files[home].member(kind).filter(|(_, name)| is_hook(name));
                let is_global =
                    |(object, _)| files[home].text(GetSpan::span(&object)) == "window" || !arguments.is_empty();
                as_new_p5(&files[home], kind).is_some()
                    || hook.is_some_and(is_global) && files[home].assignment_to(kind).is_some()
            };
            if !files[home].within(function.node).any(starts) || name.is_some_and(|name| count_uses(files, name) > 1) {
                continue;
            }
            let wrapper = Wrapper { file: home, function, statement: top_statement(&files[home], kind), arguments };
            let call = AstKind::ExpressionStatement(it);
            if wrapper.lift(files, (index, call.span()), String::new(), edits).is_some() {
                edits[index].extend(name.map(|_| file.remove(call)));
                return Some((home, waits));
            }
        }
    }
    None
}

/// How often a global is read.
fn count_uses(files: &[Syntax], name: &str) -> usize {
    let count = |file: &Syntax| {
        let uses = file.kinds().filter_map(AstKind::as_identifier_reference).filter(|it| it.name == name);
        uses.filter(|it| !file.is_written(it) && file.symbol(it).is_none_or(|symbol| file.is_top_level(symbol))).count()
    };
    files.iter().map(count).sum()
}

fn lift_sketch(files: &[Syntax], edits: &mut [Edits]) -> Checked<bool> {
    let mut has_instance = false;
    for (index, file) in files.iter().enumerate() {
        for new in file.kinds().filter_map(|kind| as_new_p5(file, kind)) {
            let given = new.arguments.first().and_then(Argument::as_expression).filter(|it| !it.is_null_or_undefined());
            let Some(given) = given.map(|given| file.kind(given)) else {
                edits[index].push((new.span, INSTANCE.to_owned()));
                continue;
            };
            if std::mem::replace(&mut has_instance, true) {
                let hint = "Give each instance a folder of its own, and import them one by one.";
                return Err(file.error(new.span, "This is a second p5 instance, and a sketch has one canvas.", hint));
            }
            let site = AstKind::NewExpression(new);
            let is_repeated = |kind: AstKind| kind.is_iteration_statement() || kind.is_function_like();
            if file.nodes().ancestor_kinds(site.node_id()).any(is_repeated) {
                let message = "This may make more than one p5 instance, and a sketch has one canvas.";
                return Err(file.error(new.span, message, PLAIN_FORM));
            }
            let name = given.as_identifier_reference().map(|name| name.name.as_str());
            let found = name.map_or(Some((index, given)), |name| named_functions(files).remove(name));
            let lifted = found.and_then(|(home, kind)| {
                let statement = top_statement(&files[home], kind);
                let wrapper =
                    Wrapper { file: home, function: Callable::of(kind)?, statement, arguments: vec![INSTANCE] };
                let without = |part: Span, new: &str| {
                    let before = files[home].text(Span::new(statement.span().start, part.start));
                    format!(
                        "{before}{new}{};",
                        files[home].text(Span::new(part.end, statement.span().end)).trim_end_matches(';')
                    )
                };
                let rest = match statement {
                    _ if name.is_none() => without(new.span, INSTANCE),
                    AstKind::VariableDeclaration(it) if it.declarations.len() > 1 => without(kind.span(), "null"),
                    _ => String::new(),
                };
                wrapper.lift(files, (index, top_statement(file, site).span()), rest, edits)
            });
            if lifted.is_none() {
                return Err(file.error(given.span(), "This sketch cannot be turned into global mode.", PLAIN_FORM));
            }
            edits[index].extend(name.map(|_| (new.span, INSTANCE.to_owned())));
        }
    }
    Ok(has_instance)
}

impl Wrapper<'_> {
    /// Puts the body in the statement's place, after `rest`. `start` is the file and the statement that ran it.
    fn lift(&self, files: &[Syntax], start: (usize, Span), mut rest: String, edits: &mut [Edits]) -> Option<()> {
        let (file, edits, whole) = (&files[self.file], &mut edits[self.file], self.statement.span());
        let mut returns = file.within(self.function.node).filter_map(AstKind::as_return_statement);
        let last = self.function.body.and_then(|body| body.statements.last()).map(GetSpan::span);
        let is_own = |it: &&ReturnStatement| {
            file.function_of(it.node_id.get()).is_some_and(|kind| kind.node_id() == self.function.node)
        };
        if let Some(exit) = returns.find(is_own) {
            let is_plain = exit.argument.as_ref().is_none_or(Expression::is_identifier_reference);
            (is_plain && Some(exit.span) == last).then(|| edits.push((exit.span, String::new())))?;
        }
        let inner = match self.function.body {
            Some(body) => Span::new(body.span.start + 1, body.span.end - 1),
            None => self.function.result?.span(),
        };
        // What stood between the function and its start ran before its body.
        let until = if start.0 == self.file { start.1.start } else { u32::MAX };
        for between in file.program.body.iter().filter(|it| (whole.end..until).contains(&it.span().start)) {
            if !matches!(between, Statement::FunctionDeclaration(_)) {
                rest = format!("{rest}{}\n", file.text(between.span()));
                edits.push((between.span(), String::new()));
            }
        }
        edits.push((Span::new(whole.start, inner.start), rest));
        let is_open = last.is_none_or(|last| !file.text(last).ends_with(';'));
        edits.push((Span::new(inner.end, whole.end), if is_open { ";" } else { "" }.to_owned()));
        let directives = self.function.body.iter().flat_map(|body| &body.directives);
        edits.extend(directives.map(|directive| (directive.span, String::new())));
        let names = self.new_names(files);
        edits.extend(file.rename(|symbol, _| names.get(&symbol?).cloned()));
        Some(())
    }

    /// For the parameters, and for the variables that would clash at the top level.
    fn new_names(&self, files: &[Syntax]) -> FxHashMap<SymbolId, String> {
        let (file, mut namer) = (&files[self.file], Namer::beside(files));
        let mut globals: FxHashSet<&str> = declared_globals(files);
        globals.extend(files.iter().flat_map(Syntax::free_references).map(|name| name.name.as_str()));
        let scoping = file.scoping();
        let is_inner = |&symbol: &SymbolId| scoping.get_node_id(scoping.symbol_scope_id(symbol)) == self.function.node;
        let clashes = scoping.symbol_ids().filter(is_inner).filter(|&it| globals.contains(scoping.symbol_name(it)));
        let mut names: FxHashMap<_, _> = clashes.map(|it| (it, namer.instead_of(scoping.symbol_name(it)))).collect();
        for index in 0..self.function.parameters.items.len() {
            let value = self.arguments.get(index).unwrap_or(&"undefined");
            names.extend(self.function.parameter(index).map(|symbol| (symbol, (*value).to_owned())));
        }
        names
    }
}
