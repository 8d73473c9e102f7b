//! Turns `setup = function () {…}` into `function setup() {…}`.

use std::collections::BTreeMap;

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashMap;

use crate::diagnostic::Checked;
use crate::import::project::{Callable, Edits, Namer, Syntax, declared_globals, is_hook};

pub fn declare(files: &[Syntax]) -> Checked<Vec<Edits>> {
    let declared = declared_globals(files);
    let mut writes = BTreeMap::<_, Vec<_>>::new();
    for (index, file) in files.iter().enumerate() {
        for name in file.free_references().filter(|it| file.is_written(it) && !declared.contains(it.name.as_str())) {
            writes.entry(name.name.as_str()).or_default().push((index, name));
        }
    }
    let (mut edits, mut namer, mut variables) = (vec![Edits::new(); files.len()], None, FxHashMap::default());
    for (name, places) in writes {
        let (index, first) = places[0];
        if let Some(found) = as_declaration(&files[index], first).filter(|_| places.len() == 1) {
            edits[index].extend(found);
        } else if is_hook(name) {
            // p5 looks the function up at each call, so one that is set later is called through a variable.
            let variable = namer.get_or_insert_with(|| Namer::beside(files)).instead_of(name);
            let event = if name == "mouseWheel" { "event" } else { "" };
            let code = format!(
                "var {variable} = null;\nfunction {name}({event}) {{ if ({variable}) {variable}({event}); }}\n"
            );
            let start = files[index].program.body.first().map_or(0, |statement| statement.span().start);
            edits[index].push((Span::empty(start), code));
            variables.insert(name, variable);
        }
    }
    for (file, edits) in files.iter().zip(&mut edits).filter(|_| !variables.is_empty()) {
        edits.extend(file.rename(|symbol, name| variables.get(name).filter(|_| symbol.is_none()).cloned()));
    }
    Ok(edits)
}

/// The edits for a top-level statement that gives a function to this name.
fn as_declaration<'a>(file: &Syntax<'a>, name: &'a IdentifierReference<'a>) -> Option<Edits> {
    let assignment = file.assignment_to(AstKind::IdentifierReference(name))?;
    let statement = file.parent(AstKind::AssignmentExpression(assignment));
    file.parent(statement).as_program().and(statement.as_expression_statement())?;
    let function = Callable::of(file.kind(&assignment.right))?;
    let is_async = match &assignment.right {
        Expression::FunctionExpression(it) => {
            let own_name = it.id.as_ref().filter(|own| own.name != name.name).and_then(|own| own.symbol_id.get());
            let is_plain = !it.generator && own_name.is_none_or(|symbol| file.scoping().symbol_is_unused(symbol));
            is_plain.then_some(it.r#async)?
        }
        other => matches!(other, Expression::ArrowFunctionExpression(it) if it.r#async),
    };
    let (whole, parameters) = (statement.span(), file.text(function.parameters.span));
    let parameters = if parameters.starts_with('(') { parameters.to_owned() } else { format!("({parameters})") };
    let head = format!("{}function {}{parameters} ", if is_async { "async " } else { "" }, name.name);
    let (inner, open, close) = match function.body {
        Some(body) => (body.span, "", ""),
        None => (function.result?.span(), if is_hook(&name.name) { "{ " } else { "{ return " }, "; }"),
    };
    Some(vec![(Span::new(whole.start, inner.start), head + open), (Span::new(inner.end, whole.end), close.to_owned())])
}
