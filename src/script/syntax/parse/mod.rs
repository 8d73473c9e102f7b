//! Runs Rhai's parser, letting sketches use Rhai's reserved words as names.

mod key_order;
mod pieces;

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{AST, Engine, OptimizationLevel, Token};

pub use self::key_order::key_and_rank;
use self::key_order::{KeyNumbering, without_ranks};
use super::hints;
use super::sources::{Source, Spot};
use crate::diagnostic::Checked;
use crate::value::Fault;

/// How deep blocks, brackets and chains of operators may nest.
pub const MAX_NESTING: usize = 2000;
/// Rhai keeps a line's number in 16 bits.
const MAX_LINES: usize = 65_000;

/// The suffix that turns a reserved word into a name. Changing the token's kind is not enough, because Rhai checks the
/// text of function names again.
const FREED: &str = "__freed";

/// A name as the sketch spelt it.
pub fn spelling(name: &str) -> &str {
    name.strip_suffix(FREED).unwrap_or(name)
}

/// A message of Rhai's, with names as the sketch spelt them.
pub fn respell(message: &str) -> String {
    without_ranks(message).replace(FREED, "")
}

pub fn parse(source: &Rc<Source>) -> Checked<AST> {
    if source.line_count() > MAX_LINES {
        let fault = Fault::new(format!("A file can have at most {MAX_LINES} lines."))
            .hint("Split it with `import`, or move its data to a file for `loadJSON`.");
        return Err(source.diagnose(Spot { file: 0, line: MAX_LINES + 1, column: 1 }, &fault));
    }
    if let Some(tree) = pieces::parse_in_pieces(&parser(source), &source.text) {
        return Ok(tree);
    }
    parser(source).compile(&source.text).map_err(|error| hints::explain_syntax(source, &error))
}

fn parser(source: &Rc<Source>) -> Engine {
    let mut engine = Engine::new_raw();
    engine.set_optimization_level(OptimizationLevel::None);
    engine.set_max_expr_depths(MAX_NESTING, MAX_NESTING);
    let (text, keys) = (source.clone(), RefCell::new(KeyNumbering::default()));
    #[expect(deprecated, reason = "Rhai marks its unstable hooks so; the version is pinned")]
    engine.on_parse_token(move |token, position, _| {
        let free = |word: &str| Token::Identifier(Box::new(format!("{word}{FREED}").into()));
        let token = match token {
            Token::Reserved(word) if *word != "this" && word.chars().all(|c| c.is_alphabetic() || c == '_') => {
                free(&word)
            }
            // `loop {` is Rhai's, and any other `loop` is p5's function or a name.
            Token::Loop => {
                let spot = Spot::new(0, position);
                let next = text.from(spot.line, spot.column).get("loop".len()..).unwrap_or("").trim_start();
                if next.starts_with('{') || next.starts_with("//") || next.starts_with("/*") {
                    token
                } else {
                    free("loop")
                }
            }
            _ => token,
        };
        keys.borrow_mut().number(token)
    });
    engine
}
