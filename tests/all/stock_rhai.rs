//! Differential tests: outside the nine rules and their corners, a script means what it means on a stock engine.

mod functions;
mod generated;
mod snippets;

use std::cell::RefCell;
use std::rc::Rc;

/// What a script prints on a stock `rhai::Engine`.
fn printed_by_rhai(source: &str) -> String {
    let (mut engine, output) = (rhai::Engine::new(), Rc::new(RefCell::new(Vec::new())));
    let lines = output.clone();
    engine.on_print(move |line| lines.borrow_mut().push(line.to_owned()));
    engine.set_max_expr_depths(0, 0).set_max_operations(10_000_000);
    engine.run(source).unwrap_or_else(|error| panic!("{error} from Rhai in:\n{source}"));
    output.take().join("\n")
}

/// How our tiers differ from a stock engine on a script, if they do.
fn difference(source: &str) -> Option<String> {
    let (expected, actual) = (printed_by_rhai(source), crate::support::outcome(source));
    (actual.as_ref() != Ok(&expected)).then(|| format!("{source}\n  Rhai: {expected:?}\n  ours: {actual:?}"))
}

#[track_caller]
fn assert_none(differences: impl Iterator<Item = String>) {
    let differences: Vec<_> = differences.collect();
    assert!(differences.is_empty(), "{} differences:\n{}", differences.len(), differences.join("\n"));
}
