//! Tweaks that are given as text, as `--set name=value` gives them.

use std::ops::Range;
use std::rc::Rc;

use rhai::Stmt;

use super::{Tweaks, css_color, declarations};
use crate::diagnostic::{Checked, Diagnostic};
use crate::script::syntax::parse::parse;
use crate::script::syntax::sources::{Source, SourceFiles};
use crate::script::{Origin, with_deep_stack};
use crate::value::nearest;

impl Tweaks {
    /// Gives top-level variables other first values.
    pub fn given(origin: &Origin, values: &[(String, String)]) -> Checked<Self> {
        with_deep_stack(|| {
            let files = SourceFiles::load(origin, &Self::default())?;
            let declared: Vec<_> = (files.sources.iter().zip(&files.trees))
                .flat_map(|(source, tree)| declarations(source, tree).map(move |(name, at)| (name, source, at)))
                .collect();
            let mut tweaks = Self::default();
            for (name, value) in values {
                let Some((_, source, at)) = declared.iter().find(|found| found.0 == name) else {
                    return Err(unknown(name, declared.iter().map(|found| found.0).collect()));
                };
                let refuse = |why: &str| Diagnostic::error(format!("`{name}` cannot be set to `{value}`: {why}."));
                let span = initialiser(&source.text, *at)
                    .ok_or_else(|| refuse("its `let` gives it no first value, so other code would set it again"))?;
                let old = &source.text[span];
                // The lines below keep their numbers.
                let new = written_like(old, value).map_err(refuse)? + "\n".repeat(old.matches('\n').count()).as_str();
                tweaks.0.insert(name.clone(), (old.to_owned(), new));
            }
            Ok(tweaks)
        })
    }
}

fn unknown(name: &str, known: Vec<&str>) -> Box<Diagnostic> {
    const MOST_LISTED: usize = 12;
    let mut error = Diagnostic::error(format!("The sketch has no top-level value called `{name}`."));
    error.hint = Some(match nearest(name, known.iter().copied()) {
        Some(meant) => format!("Did you mean `{meant}`?"),
        None if known.is_empty() => format!("Write `let {name} = …;` above `setup`."),
        None if known.len() > MOST_LISTED => format!("It has {}, and more.", known[..MOST_LISTED].join(", ")),
        None => format!("It has {}.", known.join(", ")),
    });
    error.into()
}

/// `value` as source. Where the old value is a string or a colour, it needs no quotes.
fn written_like(old: &str, value: &str) -> Result<String, &'static str> {
    let is_quoted = |code: &str| code.len() > 1 && ["\"", "`"].iter().any(|q| code.starts_with(q) && code.ends_with(q));
    let is_code = !value.contains('\n') && is_expression(value);
    let is_switch = |code: &str| code.parse::<bool>().is_ok();
    let is_word = value.chars().all(char::is_alphanumeric) && value.parse::<f64>().is_err();
    match value {
        _ if is_quoted(old) && !(is_code && value.starts_with('"') && value.ends_with('"')) => Ok(quoted(value)),
        _ if old.starts_with("color(") && css_color(value).is_some() => Ok(format!("color({})", quoted(value))),
        _ if is_switch(old) && !is_switch(value) => Err("it is `true` or `false`"),
        _ if old.parse::<f64>().is_ok() && (!is_code || is_quoted(value) || is_word && !is_constant(value)) => {
            Err("it is a number, such as 2 or 0.5")
        }
        _ if is_code => Ok(value.trim().to_owned()),
        _ => Err("that is not a value as a sketch would write it, such as 2, \"text\" or [1, 2]"),
    }
}

fn is_constant(name: &str) -> bool {
    crate::api::table().constants.contains_key(name)
}

fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\x{:02x}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// Whether `code` is one whole expression. The statement after it shows up an open comment or string.
fn is_expression(code: &str) -> bool {
    const AFTER: &str = "the_end";
    let source = Rc::new(Source::new(String::new(), format!("let x = {code}; let {AFTER} = 0;")));
    let is_whole = |tree: rhai::AST| matches!(tree.statements(), [_, Stmt::Var(last, ..)] if last.0.name == AFTER);
    !code.trim_end().ends_with(';') && parse(&source).is_ok_and(is_whole)
}

/// The first value of the variable whose name starts at `at`.
pub(super) fn initialiser(text: &str, at: usize) -> Option<Range<usize>> {
    let after_name = text[at..].trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    let rest = after_name.trim_start().strip_prefix('=')?.trim_start();
    let ends = rest.match_indices(';').map(|(end, _)| end).chain([rest.len()]);
    let value = ends.map(|end| rest[..end].trim_end()).find(|value| is_expression(value))?;
    let start = text.len() - rest.len();
    Some(start..start + value.len())
}
