//! One file of JavaScript.

use std::path::{Path, PathBuf};

use oxc_allocator::Allocator;
use oxc_ast::ast::Program;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::{SourceType, Span};

use crate::diagnostic::{Checked, Diagnostic, Place};
use crate::files::{MAIN_FILE, read_text};
use crate::value::Fault;

const MAX_FILE_BYTES: u64 = 1_000_000;

pub struct Script {
    pub path: PathBuf,
    pub text: String,
    /// Its translation's path from the new folder.
    pub target: PathBuf,
    /// Whether it holds parts of a library, of which the sketch may never run most.
    pub is_library: bool,
    /// The text before any [`Script::edit`], which is what a message shows.
    original: String,
    /// Where each line of the original starts.
    line_starts: Vec<usize>,
    /// For each round of edits: each replaced stretch, and the stretch that took its place.
    edits: Vec<Vec<(Span, Span)>>,
}

impl Script {
    pub fn new(path: PathBuf, text: String, target: PathBuf) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { path, original: text.clone(), text, target, is_library: false, line_starts, edits: Vec::new() }
    }

    pub fn read(path: PathBuf, target: PathBuf) -> Checked<Self> {
        let text = read_text(&path, MAX_FILE_BYTES)
            .map_err(|error| Diagnostic::error(format!("{} cannot be read: {error}.", path.display())))?;
        Ok(Self::new(path, text, target))
    }

    pub fn into_library(self) -> Self {
        Self { is_library: true, ..self }
    }

    pub fn is_main(&self) -> bool {
        self.target == Path::new(MAIN_FILE)
    }

    pub fn parse<'a>(&self, allocator: &'a Allocator) -> Checked<Program<'a>> {
        let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
        let text = allocator.alloc_str(&self.text);
        let parsed = Parser::new(allocator, text, SourceType::script()).with_options(options).parse();
        let Some(error) = parsed.diagnostics.iter().next() else { return Ok(parsed.program) };
        let at = error.labels.first().map_or(0, |label| label.offset() as usize);
        Err(self.diagnose(at, format!("This is not valid JavaScript: {}", error.message)).into())
    }

    /// Replaces stretches of the text. An empty span inserts. One that starts inside an earlier one is dropped.
    pub fn edit(&mut self, mut replacements: Vec<(Span, String)>) {
        replacements.sort_by_key(|(span, _)| (span.start, !span.is_empty(), std::cmp::Reverse(span.end)));
        let (mut text, mut done, mut round) = (String::new(), 0, Vec::new());
        for (span, new) in replacements {
            let Some(kept) = self.text.get(done..span.start as usize) else { continue };
            text.push_str(kept);
            round.push((span, Span::sized(text.len() as u32, new.len() as u32)));
            text.push_str(&new);
            done = span.end as usize;
        }
        text.push_str(&self.text[done..]);
        self.text = text;
        self.edits.push(round);
    }

    /// Where a byte of the text was before the edits.
    fn origin(&self, at: usize) -> usize {
        self.edits.iter().rev().fold(at as u32, |at, round| {
            match round[..round.partition_point(|(_, new)| new.start <= at)].last() {
                Some((old, new)) if at < new.end => old.start,
                Some((old, new)) => old.end + (at - new.end),
                None => at,
            }
        }) as usize
    }

    pub fn refuse(&self, at: usize, fault: Fault) -> Diagnostic {
        let mut error = self.diagnose(at, fault.message);
        error.hint = fault.hint;
        error
    }

    /// An error at a byte of the text.
    pub fn diagnose(&self, at: usize, message: String) -> Diagnostic {
        let at = self.original.floor_char_boundary(self.origin(at));
        let line = self.line_starts.partition_point(|&start| start <= at);
        let start = self.line_starts[line - 1];
        let mut error = Diagnostic::error(message);
        error.place = Some(Place {
            file: self.path.display().to_string(),
            line,
            column: self.original[start..at].chars().count() + 1,
            length: 1,
            source_line: self.original[start..].lines().next().unwrap_or("").to_owned(),
        });
        error
    }

    pub fn warning(&self, at: usize, message: String) -> Diagnostic {
        self.diagnose(at, message).into_warning()
    }
}
