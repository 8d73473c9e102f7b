//! Cuts any text into tokens. Rhai's own tokenizer needs its parser to find the way through a template string.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Word,
    Number,
    /// A string, or a stretch of a template string between its `${ }` parts.
    Text,
    Comment,
    Sign,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In bytes.
    pub span: Range<usize>,
    /// Whether it is a string or a comment that more typing at its end would lengthen.
    pub is_open: bool,
}

pub const KEYWORDS: [&str; 22] = [
    "let", "const", "fn", "if", "else", "switch", "for", "in", "while", "do", "until", "loop", "break", "continue",
    "return", "throw", "try", "catch", "import", "true", "false", "this",
];
const PAIRS: [&str; 9] = ["..", "#{", "||", "==", "!=", "<=", ">=", "=>", "${"];

pub fn scan(text: &str) -> Vec<Token> {
    let mut tokens: Vec<Token> = Vec::new();
    // For each open brace, whether a template string goes on after it.
    let mut braces = Vec::new();
    let mut is_in_template = false;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
        let (kind, (length, is_open)) = match first {
            _ if std::mem::take(&mut is_in_template) => (Kind::Text, template(rest, 0)),
            _ if first.is_whitespace() => {
                at += first.len_utf8();
                continue;
            }
            '`' => (Kind::Text, template(rest, 1)),
            '"' | '\'' => (Kind::Text, quoted(rest, first)),
            '/' if rest.starts_with("//") => (Kind::Comment, (until(|c| c == '\n'), true)),
            '/' if rest.starts_with("/*") => (Kind::Comment, block_comment(rest)),
            '0'..='9' => (Kind::Number, (number(rest), false)),
            _ if is_letter(first) => (Kind::Word, (until(|c| !is_letter(c)), false)),
            _ if PAIRS.iter().any(|pair| rest.starts_with(pair)) => (Kind::Sign, (2, false)),
            _ => (Kind::Sign, (first.len_utf8(), false)),
        };
        match (kind, &rest[..length]) {
            (Kind::Sign, sign @ ("{" | "#{" | "${")) => braces.push(sign == "${"),
            (Kind::Sign, "}") => is_in_template = braces.pop() == Some(true),
            _ => {}
        }
        tokens.push(Token { kind, span: at..at + length, is_open });
        at += length;
    }
    tokens
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The length of a number. It includes the dot of `1.5` and of a half-typed `1.`, but not those of `1..5` or `1.abs()`.
fn number(text: &str) -> usize {
    let digits = |text: &str| text.find(|c| !is_letter(c)).unwrap_or(text.len());
    let whole = digits(text);
    match text[whole..].strip_prefix('.') {
        Some(rest) if !rest.starts_with(|c: char| c == '.' || c.is_alphabetic()) => whole + 1 + digits(rest),
        _ => whole,
    }
}

/// A string with no closing quote ends with its line.
fn quoted(text: &str, quote: char) -> (usize, bool) {
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            '\\' => _ = characters.next(),
            '\n' => return (at, true),
            _ if c == quote => return (at + 1, false),
            _ => {}
        }
    }
    (text.len(), true)
}

fn template(text: &str, start: usize) -> (usize, bool) {
    let end = (start..text.len()).find_map(|at| match text.as_bytes()[at..] {
        [b'`', ..] => Some((at + 1, false)),
        [b'$', b'{', ..] => Some((at, true)),
        _ => None,
    });
    end.unwrap_or((text.len(), true))
}

/// The length of a `/* */` comment, which may hold others, and whether it is left open.
fn block_comment(text: &str) -> (usize, bool) {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 && at < text.len() {
        (depth, at) = match text.as_bytes()[at..] {
            [b'/', b'*', ..] => (depth + 1, at + 2),
            [b'*', b'/', ..] => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
    }
    (at, depth > 0)
}
