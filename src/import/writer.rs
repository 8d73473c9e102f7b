//! Lays out one file: blocks, comments, blank lines and names.

use std::fmt::Write;

use oxc_ast::ast::{Comment, Program, Statement};
use oxc_span::{GetSpan, Span};

use super::facts::{Facts, Names};
use super::script::Script;
use crate::diagnostic::{Diagnostic, Severity};

/// Rhai's keywords that JavaScript allows as names, or as fields.
const KEYWORDS: &str = "fn until as private export import in if else for while do switch let const return throw try catch break continue this true false";

#[derive(Default)]
pub struct Written {
    /// The comment at the very top.
    pub heading: String,
    pub code: String,
    pub undeclared: Names,
    /// The functions that have to be added to the sketch.
    pub helpers: Names,
    pub problems: Vec<Diagnostic>,
}

/// What the code being written is inside.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub class: Option<String>,
    pub method: Option<String>,
    /// The starts of the `var`s that only assign, because their name is declared already.
    pub assigning: Vec<u32>,
    /// What a `continue` must do first, in a loop that has become a `while`.
    pub update: String,
    /// Loop variables that count 0, 1, 2 and so on.
    pub counters: Names,
}

pub struct Writer<'w> {
    script: &'w Script,
    pub facts: &'w Facts,
    pub undeclared: &'w Names,
    /// Those not written yet.
    comments: &'w [Comment],
    pub scopes: Vec<Names>,
    pub within: Surroundings,
    pub written: Written,
}

impl<'w> Writer<'w> {
    pub fn file(script: &'w Script, program: &'w Program, facts: &'w Facts, undeclared: &'w Names) -> Written {
        let (comments, within, written) = (&program.comments[..], Surroundings::default(), Written::default());
        let mut writer = Self { script, facts, undeclared, comments, scopes: Vec::new(), within, written };
        let start = program.body.first().map_or(0, |first| first.span().start as usize);
        writer.written.heading = writer.comments_before(script.text[..start].find("\n\n").unwrap_or(0) as u32);
        let hoisted = writer.hoist_vars(&program.body);
        writer.written.undeclared.extend(hoisted.into_iter().filter(|name| !facts.globals.contains(name)));
        writer.written.code = writer.sequence(&program.body, program.span.end, Self::top_level);
        writer.written
    }

    pub fn source(&self, span: Span) -> &'w str {
        &self.script.text[span.start as usize..span.end as usize]
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.script.text.contains(word)
    }

    /// Reports something that has no translation, and gives an expression that fails in its place.
    pub fn refuse(&mut self, span: Span, what: &str) -> String {
        let message = format!("{what}, which cannot be translated.");
        let problem = self.script.diagnose(span.start as usize, message.clone());
        if !self.written.problems.contains(&problem) {
            self.written.problems.push(problem);
        }
        format!("({{ throw {}; }})", quoted(&message))
    }

    pub fn warn(&mut self, span: Span, message: &str) {
        let mut warning = self.script.diagnose(span.start as usize, message.to_owned());
        warning.severity = Severity::Warning;
        self.written.problems.push(warning);
    }

    fn follows_blank_line(&self, at: u32) -> bool {
        let before = &self.script.text[..at as usize];
        before[before.trim_end().len()..].matches('\n').count() > 1
    }

    /// Block comments become line comments, since Rhai's nest and JavaScript's do not.
    fn take_comment(&mut self, comment: &Comment) -> Vec<String> {
        self.comments = &self.comments[1..];
        if comment.is_line() {
            return vec![self.source(comment.span).trim_end().to_owned()];
        }
        let lines = self.source(comment.content_span()).trim_matches(['*', ' ', '\n']).lines();
        lines.map(|line| format!("// {}", line.trim().trim_start_matches('*').trim()).trim_end().to_owned()).collect()
    }

    pub fn comments_before(&mut self, end: u32) -> String {
        let mut text = String::new();
        while let Some(comment) = self.comments.first().filter(|comment| comment.span.start < end) {
            text.extend(self.follows_blank_line(comment.span.start).then_some('\n'));
            self.take_comment(comment).iter().for_each(|line| _ = writeln!(text, "{line}"));
        }
        text
    }

    /// Items on lines of their own, with the comments and the blank lines round them.
    pub fn sequence<T: GetSpan>(
        &mut self,
        items: &[T],
        end: u32,
        mut write: impl FnMut(&mut Self, &T) -> String,
    ) -> String {
        let mut text = String::new();
        for item in items {
            let span = item.span();
            text.push_str(&self.comments_before(span.start));
            let code = write(self, item);
            if code.is_empty() {
                continue;
            }
            text.extend(self.follows_blank_line(span.start).then_some('\n'));
            text.push_str(&code);
            let is_beside = |comment: &&Comment| {
                comment.span.start >= span.end
                    && self.source(Span::new(span.end, comment.span.start)).trim_matches([' ', '\t', ',']).is_empty()
            };
            if let Some(comment) = self.comments.first().filter(is_beside) {
                _ = write!(text, " {}", self.take_comment(comment).join("\n"));
            }
            text.push('\n');
        }
        text.push_str(&self.comments_before(end));
        text
    }

    pub fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Names::new());
        let result = inside(self);
        self.scopes.pop();
        result
    }

    /// The statements of a body, with or without braces of its own.
    pub fn body(&mut self, body: &Statement) -> String {
        match body {
            Statement::BlockStatement(block) => self.statements(&block.body, block.span.end),
            single => self.statements(std::slice::from_ref(single), 0),
        }
    }

    pub fn declare(&mut self, name: &str) -> String {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name.to_owned());
        }
        identifier(name)
    }

    pub fn is_local(&self, name: &str) -> bool {
        self.scopes.iter().any(|scope| scope.contains(name))
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.is_local(name) || self.facts.globals.contains(name) || self.undeclared.contains(name)
    }

    /// A name like `wanted` that the sketch does not use.
    pub fn fresh(&self, wanted: &str) -> String {
        let names = (1..).map(|count| if count == 1 { wanted.to_owned() } else { format!("{wanted}{count}") });
        names.into_iter().find(|name| !self.facts.all.mentions(name)).unwrap_or_default()
    }
}

pub fn indented(text: &str) -> String {
    text.trim_matches('\n')
        .lines()
        .map(|line| if line.is_empty() { "\n".to_owned() } else { format!("    {line}\n") })
        .collect()
}

pub fn braced(text: &str) -> String {
    if text.trim().is_empty() { "{}".to_owned() } else { format!("{{\n{}}}", indented(text)) }
}

pub fn identifier(name: &str) -> String {
    let name = name.replace('$', "S");
    if KEYWORDS.split(' ').any(|word| word == name) {
        format!("{name}_")
    } else if name.trim_start_matches('_').starts_with(char::is_alphabetic) {
        name
    } else {
        format!("unused{name}")
    }
}

pub fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
