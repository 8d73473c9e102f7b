//! Parses a long file a few hundred lines at a time.
//!
//! For each name that it meets, Rhai's parser searches all the variables and functions so far. That takes quadratic
//! time, and the resolver has no use for the answer.

use rhai::{AST, Engine};

const LINES_IN_PIECE: usize = 400;

/// A function that is added after each piece. It parses only if the piece ends at top level, between statements.
const END_MARKER: &str = "__end_of_piece";

/// The tree of a long file. `None` if it is short, has a mistake or cannot be cut, and so is to be parsed whole.
pub fn parse_in_pieces(engine: &Engine, text: &str) -> Option<AST> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let starts_definition = |&line: &usize| ["let ", "const ", "fn "].iter().any(|word| lines[line].starts_with(word));
    let next_cut = |start: usize| (start + LINES_IN_PIECE..lines.len()).find(starts_definition);
    next_cut(0)?;
    let (mut tree, mut start, mut function_count) = (AST::empty(), 0, 0);
    while start < lines.len() {
        let end = next_cut(start).unwrap_or(lines.len());
        // The empty lines keep every position as it is in the file.
        let code = format!("{}{}\nfn {END_MARKER}() {{}}", "\n".repeat(start), lines[start..end].concat());
        let mut piece = engine.compile(code).ok()?;
        piece.iter_fn_def().find(|function| function.name == END_MARKER)?;
        piece.retain_functions(|_, _, name, _| name != END_MARKER);
        function_count += piece.iter_fn_def().count();
        tree.combine(piece);
        start = end;
    }
    // A function that is defined twice has replaced the first.
    (tree.iter_fn_def().count() == function_count).then_some(tree)
}
