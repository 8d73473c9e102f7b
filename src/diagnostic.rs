//! An error or a warning as the user sees it.

use std::fmt;

/// A result whose error is ready to show.
pub type Checked<T> = Result<T, Box<Diagnostic>>;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Severity {
    /// It stops the sketch.
    Error,
    /// It looks wrong, but the sketch goes on.
    Warning,
}

/// A stretch of one line. Lines and columns count characters from 1.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Place {
    /// The file, as it was named.
    pub file: String,
    /// The number of the line.
    pub line: usize,
    /// Where the stretch starts.
    pub column: usize,
    /// How many characters it has.
    pub length: usize,
    /// The whole line.
    pub source_line: String,
}

/// An error or a warning. `Display` shows it in full, with its line of code.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Diagnostic {
    /// Whether it is an error or a warning.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The likely fix.
    pub hint: Option<String>,
    /// Where it is, if it is in the code.
    pub place: Option<Place>,
    /// The calls that led to the place, innermost first, each as a line of text.
    pub calls: Vec<String>,
    pub(crate) interrupted: bool,
}

impl Diagnostic {
    /// An error with no place.
    pub fn error(message: impl Into<String>) -> Self {
        let message = message.into();
        Self { severity: Severity::Error, message, hint: None, place: None, calls: Vec::new(), interrupted: false }
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub(crate) fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// Whether the script stopped because it was told to from outside.
    pub fn is_interruption(&self) -> bool {
        self.interrupted
    }
}

impl Place {
    /// The source line cut to about `width` characters round the place, and a row of markers to go under it.
    pub(crate) fn excerpt(&self, width: usize) -> (String, String) {
        let skipped = (self.column + self.length.min(width / 2)).saturating_sub(width);
        let characters = || self.source_line.chars().skip(skipped);
        let shown = |c: char| if c.is_control() { ' ' } else { c };
        let lead = if skipped > 0 { "…" } else { "" };
        let tail = if characters().nth(width).is_some() { "…" } else { "" };
        let line: String = characters().take(width).map(shown).collect();
        let indent = " ".repeat(self.column.saturating_sub(1 + skipped) + lead.chars().count());
        (format!("{lead}{line}{tail}"), indent + "^".repeat(self.length.min(width).max(1)).as_str())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{label}: {}", self.message)?;
        if let Some(place) = &self.place {
            let (line, marker) = place.excerpt(110);
            write!(f, "\n{:>5} | {line}\n      | {marker}", place.line)?;
        }
        for call in &self.calls {
            write!(f, "\n  {call}")?;
        }
        if let Some(hint) = &self.hint {
            write!(f, "\n  hint: {}", hint.replace('\n', "\n        "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
