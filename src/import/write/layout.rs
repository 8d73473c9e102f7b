//! Files, blocks, comments and blank lines.

use std::fmt::Write;

use super::*;
use crate::api::CALLBACKS;

impl<'t> Writer<'t> {
    /// The comment at the very top, and the rest.
    pub(super) fn file(&mut self, file: &'t Block) -> (String, String) {
        let start = file.statements.first().map_or(0, |first| first.span.start as usize);
        let heading = self.comments_in(0, self.script.text[..start].find("\n\n").unwrap_or(0) as u32);
        let code = self.sequence(
            file.span,
            &file.statements,
            |statement| statement.span,
            |writer, statement| {
                let code = writer.statement(statement);
                let lifted = std::mem::take(&mut writer.lifted);
                std::iter::once(code).chain(lifted).collect::<Vec<_>>().join("\n\n")
            },
        );
        (heading, lines([self.hoisted(file), code]))
    }

    /// The globals that have no declaration which comes early enough.
    pub(super) fn head(&mut self) -> String {
        let mut parts = Vec::from_iter(self.helpers.contains("Null").then(|| "let null = Null();".to_owned()));
        for (id, variable) in self
            .tree
            .variables
            .iter()
            .enumerate()
            .filter(|(_, it)| it.is_global && matches!(it.role, Role::Plain | Role::Parameter))
        {
            let name = self.name(id);
            parts.extend(variable.is_hoisted.then(|| format!("let {name};")));
            let held = self.flow.held(Place::Variable(id));
            if let Some(function) = self.flow.functions(&held).next().filter(|_| CALLBACKS.contains(&&*name)) {
                let call = Code::atom(&name).method("call", self.fitted(Vec::new(), self.flow.signature(function)));
                parts.push(format!("fn {name}() {{ if {name} != () {{ {}; }} }}", call.text));
            }
        }
        for event in &self.canvas_events {
            parts.push(format!("let canvas_{event} = || {{}};\nfn {event}() {{ canvas_{event}(); }}"));
        }
        for id in (0..self.tree.variables.len()).filter(|&id| self.is_kept_as_value(id)).collect::<Vec<_>>() {
            parts.push(format!("let {}_value = {};", self.name(id), self.fresh_value(id).text));
        }
        lines(parts)
    }

    pub(super) fn name(&mut self, variable: VariableId) -> String {
        self.names.of(variable, &self.tree.variables[variable].name)
    }

    /// The name of a variable that comes into force here.
    pub(super) fn introduce(&mut self, variable: VariableId) -> String {
        let name = self.name(variable);
        self.names.visible.extend((!self.tree.variables[variable].is_global).then(|| name.clone()));
        name
    }

    pub(super) fn hoisted(&mut self, block: &Block) -> String {
        lines(self.tree.hoisted[block.index].iter().map(|&variable| format!("let {};", self.introduce(variable))))
    }

    pub(super) fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.names.visible.len();
        self.names.depth += 1;
        let result = inside(self);
        self.names.depth -= 1;
        self.names.visible.truncate(count);
        result
    }

    pub(super) fn block(&mut self, block: &'t Block) -> String {
        self.block_up_to(block, block.statements.len())
    }

    pub(super) fn block_up_to(&mut self, block: &'t Block, count: usize) -> String {
        self.scoped(|writer| {
            let (hoisted, (moved, rest)) = (writer.hoisted(block), block.statements[..count].split_at(block.moved));
            let moved = lines(moved.iter().map(|statement| writer.statement(statement)));
            lines([hoisted, moved, writer.sequence(block.span, rest, |statement| statement.span, Self::statement)])
        })
    }

    pub(super) fn source(&self, span: Span) -> &'t str {
        self.script.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    fn follows_blank_line(&self, at: u32) -> bool {
        let before = self.source(Span::new(0, at));
        before[before.trim_end().len()..].matches('\n').count() > 1
    }

    /// Block comments become line comments, since Rhai's nest and JavaScript's do not.
    fn take_comment(&mut self, comment: Comment) -> Vec<String> {
        self.comments.remove(&comment.span.start);
        if comment.is_line() {
            return vec![self.source(comment.span).trim_end().to_owned()];
        }
        let lines = self.source(comment.content_span()).trim_matches(['*', ' ', '\n']).lines();
        lines.map(|line| format!("// {}", line.trim().trim_start_matches('*').trim()).trim_end().to_owned()).collect()
    }

    fn comments_in(&mut self, start: u32, end: u32) -> String {
        let mut text = String::new();
        while let Some((_, &comment)) = self.comments.range(start..end.max(start)).next() {
            text.extend(self.follows_blank_line(comment.span.start).then_some('\n'));
            self.take_comment(comment).iter().for_each(|line| _ = writeln!(text, "{line}"));
        }
        text
    }

    /// Items on lines of their own, with the comments and the blank lines round them.
    pub(super) fn sequence<T>(
        &mut self,
        whole: Span,
        items: &'t [T],
        span_of: impl Fn(&T) -> Span,
        mut write: impl FnMut(&mut Self, &'t T) -> String,
    ) -> String {
        let mut text = String::new();
        for item in items {
            let span = span_of(item);
            text.push_str(&self.comments_in(whole.start, span.start));
            let code = write(self, item);
            if code.trim().is_empty() {
                continue;
            }
            let is_apart = self.follows_blank_line(span.start) || code.starts_with("fn ") && text.ends_with("}\n");
            text.extend((is_apart && !span.is_empty()).then_some('\n'));
            text.push_str(code.trim_matches('\n'));
            let next = self.comments.range(span.end..).next().map(|next| *next.1).filter(|_| !span.is_empty());
            let is_beside =
                |it: &Comment| self.source(Span::new(span.end, it.span.start)).chars().all(|it| " \t,".contains(it));
            if let Some(comment) = next.filter(is_beside) {
                _ = write!(text, " {}", self.take_comment(comment).join("\n"));
            }
            text.push('\n');
        }
        text.push_str(&self.comments_in(whole.start, whole.end));
        text.trim_start_matches('\n').to_owned()
    }

    /// On one line, or on a line each if the source has several.
    pub(super) fn list<T>(
        &mut self,
        whole: Span,
        items: &'t [T],
        span_of: impl Fn(&T) -> Span,
        pad: &str,
        mut write: impl FnMut(&mut Self, &'t T) -> String,
    ) -> String {
        let is_apart = |pair: &[T]| {
            self.source(Span::new(span_of(&pair[0]).end.min(span_of(&pair[1]).start), span_of(&pair[1]).start))
                .contains('\n')
        };
        if items.is_empty() {
            String::new()
        } else if self.source(whole).contains('\n') && items.windows(2).all(is_apart) {
            let rows = self.sequence(whole, items, &span_of, |writer, item| format!("{},", write(writer, item)));
            format!("\n{}", code::indented(&rows))
        } else {
            format!("{pad}{}{pad}", items.iter().map(|item| write(self, item)).collect::<Vec<_>>().join(", "))
        }
    }
}
