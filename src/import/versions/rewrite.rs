//! The edits that bring a sketch up to date. Each is small, so that edits inside its arguments survive.

use std::collections::BTreeSet;

use oxc_span::Span;

use super::detect::Library;
use super::rules::Habits;
use super::survey::{Survey, Use};
use crate::diagnostic::Diagnostic;
use crate::import::script::Script;

pub struct Rewrite<'s> {
    pub scripts: &'s [Script],
    pub survey: &'s Survey,
    pub library: Library,
    /// For each script.
    pub edits: Vec<Vec<(Span, String)>>,
    /// The names of the stand-ins that the edits call.
    pub needed: BTreeSet<String>,
    pub warnings: Vec<Diagnostic>,
}

impl<'s> Rewrite<'s> {
    pub fn of(scripts: &'s [Script], survey: &'s Survey, library: Library) -> Self {
        let edits = vec![Vec::new(); scripts.len()];
        let mut rewrite = Self { scripts, survey, library, edits, needed: BTreeSet::new(), warnings: Vec::new() };
        let habits = Habits::of(survey);
        survey.uses.iter().for_each(|used| rewrite.apply_rules(used, &habits));
        rewrite.translate_events();
        rewrite
    }

    pub fn replace(&mut self, script: usize, span: Span, text: impl Into<String>) {
        self.edits[script].push((span, text.into()));
    }

    pub fn insert(&mut self, script: usize, at: u32, text: impl Into<String>) {
        self.replace(script, Span::empty(at), text);
    }

    pub fn rename(&mut self, used: &Use, name: &str) {
        let text = if used.is_shorthand { format!("{}: {name}", used.name) } else { name.to_owned() };
        self.replace(used.script, used.name_span, text);
    }

    /// Gives back `name`, and has the stand-in of that name added.
    pub fn need(&mut self, name: &str) -> String {
        self.needed.insert(name.to_owned());
        name.to_owned()
    }

    /// `f(a)` becomes `name(a)`, and `r.f(a)` becomes `name(r, a)`.
    pub fn stand_in(&mut self, used: &Use, name: &str) {
        let name = self.need(name);
        let Some(receiver) = &used.receiver else { return self.rename(used, &name) };
        let (before, after) = self.scripts[used.script].text.split_at(used.name_span.start as usize);
        let dot = before.rfind('.').map_or(before.len(), |dot| before[..dot].trim_end_matches('?').len());
        let (end, text) = match (&used.call, after.find('(')) {
            (Some(call), Some(open)) => {
                (used.name_span.start + open as u32 + 1, if call.arguments.is_empty() { "" } else { ", " })
            }
            _ => (used.name_span.end, ")"),
        };
        self.insert(used.script, receiver.start, format!("{name}("));
        self.replace(used.script, Span::new(dot as u32, end), text);
    }

    /// Puts a stretch of the text inside a call of `name`.
    pub fn wrap(&mut self, script: usize, span: Span, name: &str) {
        self.insert(script, span.start, format!("{name}("));
        self.insert(script, span.end, ")");
    }

    pub fn warn(&mut self, used: &Use, message: String) {
        self.warnings.push(self.scripts[used.script].warning(used.name_span.start as usize, message));
    }
}
