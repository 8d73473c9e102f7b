//! Takes out of a library what a sketch uses, as a small plain script.
//!
//! This is partial evaluation. `statements` and `expressions` run the library's loading code, be it a wrapper or a
//! bundler's loader, as far as its values are known, and keep the rest as code. That leaves a `heap` of variables and
//! objects. `needs` marks what the sketch can reach in it, and `output` writes that down in the order it was made.

mod calls;
mod expressions;
mod heap;
mod needs;
mod output;
mod paths;
mod statements;

use oxc_allocator::Allocator;
use oxc_span::Span;

use super::Syntax;
use super::libraries::Uses;
use crate::diagnostic::{Checked, Diagnostic};
use crate::import::script::Script;

/// Far more than any library nests, and few enough for the parser's stack.
const DEEPEST_BRACKETS: i32 = 5_000;

pub struct Extract {
    /// Empty if the library has none of the names.
    pub code: String,
    /// For the sketch's files, by their numbers: `lib.sort` becomes the name that the function has in `code`.
    pub edits: Vec<(usize, Span, String)>,
}

pub fn extract(library: &Script, sketch: &[Syntax], uses: &Uses) -> Checked<Extract> {
    let step = |letter| i32::from(b"([{".contains(&letter)) - i32::from(b")]}".contains(&letter));
    let mut depths = library.text.bytes().scan(0, |depth, letter| {
        *depth += step(letter);
        Some(*depth)
    });
    if depths.any(|depth| depth > DEEPEST_BRACKETS) {
        return Err(Diagnostic::error("it is nested too deeply").into());
    }
    let allocator = Allocator::default();
    let file = Syntax::of(library, &allocator)?;
    let mut heap = heap::Heap::new(&file, &allocator);
    heap.load();
    let needs = needs::Needs::of(&mut heap, sketch, uses);
    if needs.needs_page {
        return Err(Diagnostic::error("it works on the web page, and a sketch has none").into());
    }
    Ok(output::write(&heap, &needs, sketch))
}
