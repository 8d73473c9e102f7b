//! What a file defines, read from its tokens in one pass that no mistake can stop.

use std::ops::Range;

use super::document::Document;
use super::tokens::Kind;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Role {
    Variable,
    Function,
    /// The `Ball` of `fn Ball.constructor`.
    Class,
    Method,
    Field,
}

pub struct Definition {
    pub name: String,
    pub role: Role,
    pub span: Range<usize>,
    /// The class of a method, or of a field set through `this`.
    pub class: Option<String>,
    pub parameters: Vec<String>,
    /// Where a local can be used.
    pub scope: Option<Range<usize>>,
}

#[derive(Default)]
pub struct Outline {
    pub definitions: Vec<Definition>,
    pub imports: Vec<String>,
    /// Each class that extends another, with its parent.
    pub parents: Vec<(String, String)>,
    /// Each name that is given a value, with the function that makes the value. An array's is `[`.
    pub makers: Vec<(String, Option<String>)>,
    /// Where each function starts, with its class.
    functions: Vec<(usize, Option<String>)>,
}

impl Outline {
    pub fn new(document: &Document) -> Self {
        let mut reader = Reader { document, outline: Self::default(), open: Vec::new(), waiting: Vec::new() };
        let mut index = 0;
        while index < document.tokens.len() {
            index = reader.read(index) + 1;
        }
        reader.return_to_top(usize::MAX);
        reader.outline
    }

    /// The class of `this`.
    pub fn class_at(&self, offset: usize) -> Option<&str> {
        self.functions.iter().rfind(|(start, _)| *start <= offset)?.1.as_deref()
    }
}

/// A bracket that is not closed yet, with the locals that end when it is.
struct Bracket<'a> {
    sign: &'a str,
    locals: Vec<usize>,
}

struct Reader<'a> {
    document: &'a Document,
    outline: Outline,
    open: Vec<Bracket<'a>>,
    /// Parameters and loop variables, which belong to the next block.
    waiting: Vec<usize>,
}

impl<'a> Reader<'a> {
    /// Reads the construct that starts at a token, and gives the index of its last token.
    fn read(&mut self, index: usize) -> usize {
        let document = self.document;
        let (offset, next) = (document.tokens[index].span.start, document.spelling(index + 1));
        match document.spelling(index) {
            "fn" => return self.function(index),
            "let" | "const" if document.is_name(index + 1) => {
                while self.close_inner(offset) {}
                let variable = self.define(index + 1, Role::Variable, None);
                if let Some(bracket) = self.open.last_mut() {
                    self.outline.definitions[variable].scope = Some(offset..usize::MAX);
                    bracket.locals.push(variable);
                }
            }
            "for" | "catch" => return self.parameters(index + usize::from(next == "(")),
            "|" if !self.follows_value(index) => {
                let last = self.parameters(index);
                if document.spelling(last + 2) != "{"
                    && let Some(bracket) = self.open.last_mut()
                {
                    bracket.locals.append(&mut self.waiting);
                }
                return last + usize::from(document.spelling(last + 1) == "|");
            }
            "import" if next.starts_with('"') => self.outline.imports.push(next.trim_matches('"').to_owned()),
            "extends" if document.before(index, 1) == "." && next == "(" => {
                self.outline.parents.push((document.before(index, 2).into(), document.spelling(index + 2).into()));
            }
            "{" => self.open.push(Bracket { sign: "{", locals: std::mem::take(&mut self.waiting) }),
            sign @ ("#{" | "${" | "(" | "[") => self.open.push(Bracket { sign, locals: Vec::new() }),
            ")" | "]" => _ = self.close_inner(offset),
            sign @ (";" | "}") => {
                while self.close_inner(offset) {}
                if sign == "}" {
                    self.close(offset);
                }
            }
            _ if document.is_name(index) => self.name(index),
            _ => {}
        }
        index
    }

    fn function(&mut self, keyword: usize) -> usize {
        let document = self.document;
        let offset = document.tokens[keyword].span.start;
        // Functions stand only at the top level, so whatever is still open was left so by mistake.
        self.return_to_top(offset);
        let is_method = document.spelling(keyword + 2) == ".";
        let class = is_method.then(|| document.spelling(keyword + 1).to_owned());
        self.outline.functions.push((offset, class.clone()));
        let name = keyword + if is_method { 3 } else { 1 };
        if !document.is_name(name) || document.spelling(name + 1) != "(" {
            return keyword;
        }
        let function = match document.spelling(name) {
            "constructor" if is_method => self.define(keyword + 1, Role::Class, None),
            _ => self.define(name, if is_method { Role::Method } else { Role::Function }, class),
        };
        let last = self.parameters(name + 1);
        let definitions = &mut self.outline.definitions;
        definitions[function].parameters = definitions[function + 1..].iter().map(|it| it.name.clone()).collect();
        last
    }

    /// Reads the list of names after a token, and gives its last token.
    fn parameters(&mut self, mut last: usize) -> usize {
        while self.document.is_name(last + 1) {
            let index = self.define(last + 1, Role::Variable, None);
            let parameter = &mut self.outline.definitions[index];
            parameter.scope = Some(parameter.span.start..usize::MAX);
            self.outline.makers.push((parameter.name.clone(), None));
            self.waiting.push(index);
            if self.document.spelling(last + 2) != "," {
                return last + 1;
            }
            last += 2;
        }
        last
    }

    fn name(&mut self, index: usize) {
        let document = self.document;
        let is_set = document.spelling(index + 1) == "=";
        let is_key = document.spelling(index + 1) == ":" && self.open.last().is_some_and(|open| open.sign == "#{");
        if is_key || is_set && document.before(index, 1) == "." {
            let class = self.outline.functions.last().and_then(|(_, class)| class.clone());
            self.define(index, Role::Field, class.filter(|_| is_set && document.before(index, 2) == "this"));
        }
        if is_key || is_set {
            let value = document.spelling(index + 2);
            let maker = (value == "[" || document.spelling(index + 3) == "(").then(|| value.to_owned());
            self.outline.makers.push((document.spelling(index).to_owned(), maker));
        }
    }

    fn define(&mut self, index: usize, role: Role, class: Option<String>) -> usize {
        let (name, span) = (self.document.spelling(index).to_owned(), self.document.tokens[index].span.clone());
        self.outline.definitions.push(Definition { name, role, span, class, parameters: Vec::new(), scope: None });
        self.outline.definitions.len() - 1
    }

    /// Tells the `|` of `a | b` from the one that opens a closure.
    fn follows_value(&self, index: usize) -> bool {
        let Some(previous) = index.checked_sub(1) else { return false };
        self.document.is_name(previous)
            || self.document.tokens[previous].kind == Kind::Number
            || matches!(self.document.spelling(previous), ")" | "]" | "true" | "false")
    }

    /// Closes the last bracket if it is round or square.
    fn close_inner(&mut self, offset: usize) -> bool {
        let is_inner = self.open.last().is_some_and(|open| matches!(open.sign, "(" | "["));
        if is_inner {
            self.close(offset);
        }
        is_inner
    }

    fn close(&mut self, offset: usize) {
        for local in self.open.pop().into_iter().flat_map(|bracket| bracket.locals) {
            let local = &mut self.outline.definitions[local];
            local.scope = Some(local.span.start..offset);
        }
    }

    /// Ends every scope. In a block that was never closed, a `let` at the margin was meant for the top level.
    fn return_to_top(&mut self, offset: usize) {
        for local in self.open.drain(..).flat_map(|bracket| bracket.locals).chain(self.waiting.drain(..)) {
            let local = &mut self.outline.definitions[local];
            let before = &self.document.text[..local.span.start];
            let is_global = before.ends_with("\nlet ") || before.ends_with("\nconst ");
            local.scope = (!is_global).then_some(local.span.start..offset);
        }
    }
}
