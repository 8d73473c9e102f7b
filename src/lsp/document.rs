//! One file's text and tokens, and the editor's positions in it.

use std::ops::Range;

use lsp_types::Position;

use super::tokens::{KEYWORDS, Kind, Token, scan};

pub struct Document {
    pub text: String,
    /// Without the comments.
    pub tokens: Vec<Token>,
    comments: Vec<Token>,
    line_starts: Vec<usize>,
}

impl Document {
    pub fn new(text: &str) -> Self {
        // A space in place of a byte-order mark keeps the editor's columns.
        let text = text.strip_prefix('\u{feff}').map_or_else(|| text.to_owned(), |rest| format!(" {rest}"));
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (comments, tokens) = scan(&text).into_iter().partition(|token| token.kind == Kind::Comment);
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, tokens, comments, line_starts }
    }

    /// A token's text, which is empty past either end of the file.
    pub fn spelling(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.span.clone()])
    }

    /// The text of the token `steps` before this one.
    pub fn before(&self, index: usize, steps: usize) -> &str {
        self.spelling(index.wrapping_sub(steps))
    }

    pub fn is_name(&self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| token.kind == Kind::Word)
            && !KEYWORDS.contains(&self.spelling(index))
    }

    /// Whether typing here adds to a comment, a string or a number.
    pub fn is_in_literal(&self, offset: usize) -> bool {
        let mut literals = self.comments.iter().chain(&self.tokens);
        literals.any(|Token { kind, span, is_open }| match kind {
            Kind::Word | Kind::Sign => false,
            _ => span.start < offset && offset < span.end + usize::from(*is_open || *kind == Kind::Number),
        })
    }

    /// The comments on lines of their own directly above an offset's line, without their marks.
    pub fn comment_above(&self, offset: usize) -> String {
        let mut line = self.line_of(offset);
        let earlier = &self.comments[..self.comments.partition_point(|comment| comment.span.start < offset)];
        let mut lines = Vec::new();
        for Token { span, .. } in earlier.iter().rev() {
            let first = self.line_of(span.start);
            if self.line_of(span.end) + 1 != line || !self.text[self.line_starts[first]..span.start].trim().is_empty() {
                break;
            }
            let inside = self.text[span.clone()].trim_end_matches("*/").lines().rev();
            lines.extend(inside.map(|line| line.trim().trim_start_matches(['/', '*']).trim()));
            line = first;
        }
        lines.reverse();
        lines.join("\n").trim().to_owned()
    }

    fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    /// The line that holds an offset.
    pub fn line_at(&self, offset: usize) -> &str {
        self.line(self.line_of(offset)).1
    }

    /// Where a line starts, and its text. Past the last one is the end of the file.
    fn line(&self, line: usize) -> (usize, &str) {
        let start = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        (start, self.text[start..].lines().next().unwrap_or(""))
    }

    /// The offset of a line and a count of characters, both from 0.
    pub fn offset_of_column(&self, line: usize, column: usize) -> usize {
        let (start, text) = self.line(line);
        start + text.char_indices().nth(column).map_or(text.len(), |(at, _)| at)
    }

    /// An editor counts columns in UTF-16 units.
    pub fn offset(&self, position: Position) -> usize {
        let (start, text) = self.line(position.line as usize);
        let mut units = 0;
        let found = text.char_indices().find(|(_, c)| {
            units += c.len_utf16();
            units > position.character as usize
        });
        start + found.map_or(text.len(), |(at, _)| at)
    }

    pub fn range(&self, span: &Range<usize>) -> lsp_types::Range {
        let position = |offset| {
            let line = self.line_of(offset);
            Position::new(line as u32, self.text[self.line_starts[line]..offset].encode_utf16().count() as u32)
        };
        lsp_types::Range::new(position(span.start), position(span.end))
    }
}
