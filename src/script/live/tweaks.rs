//! Top-level literals that are changed while the sketch runs, before they are written to its files.
//!
//! A tweak replaces a literal in the text as it is read, so all the rest treats it as any other edit.

mod given;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexMap;
use regex_lite::Regex;
use rhai::{AST, Stmt};
use serde_json::Value as Json;

use crate::canvas::Color;
use crate::diagnostic::{Checked, Diagnostic};
use crate::files::{disk, write_atomically};
use crate::script::ir::program::Program;
use crate::script::syntax::parse::spelling;
use crate::script::syntax::sources::{Source, Spot};
use crate::script::{Code, Origin};
use crate::value::{Heap, Value, format_number};

/// A value that a panel can show and change.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum TweakValue {
    Number(f64),
    Switch(bool),
    /// Red, green, blue and alpha.
    Color([u8; 4]),
}

/// The literal that is a variable's first value.
#[derive(Clone, Copy)]
pub struct Literal {
    /// Whether it is written with a point or an exponent, as `1.0` is.
    pub is_fraction: bool,
    pub is_tweaked: bool,
}

/// By variable: the literal in the file, and the one that stands in for it.
#[derive(Clone, Default, Debug)]
pub struct Tweaks(IndexMap<String, (String, String)>);

/// The literal initialisers of one file as it is saved, by variable.
#[derive(Default)]
pub struct Literals {
    text: String,
    spans: IndexMap<String, Range<usize>>,
}

impl TweakValue {
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        let color = || heap.color(value).copied().or_else(|| css_color(heap.text(value)?));
        let plain = value.as_number().map(Self::Number).or(value.as_bool().map(Self::Switch));
        plain.or_else(|| Some(Self::Color(color()?.to_rgba8().0)))
    }

    /// Whether both are numbers, both booleans or both colours.
    pub fn is_like(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }

    pub fn to_json(self) -> Json {
        match self {
            Self::Number(number) => number.into(),
            Self::Switch(is_on) => is_on.into(),
            Self::Color(levels) => levels.as_slice().into(),
        }
    }

    pub fn from_json(json: &Json) -> Option<Self> {
        let color = || serde_json::from_value(json.clone()).ok().map(Self::Color);
        json.as_f64().map(Self::Number).or(json.as_bool().map(Self::Switch)).or_else(color)
    }

    fn read(literal: &str) -> Option<Self> {
        let inner = literal.strip_prefix("color(").and_then(|rest| rest.strip_suffix(')')).map(str::trim);
        if let Some(css) = inner.unwrap_or(literal).strip_prefix('"') {
            return Some(Self::Color(css_color(css.trim_end_matches('"'))?.to_rgba8().0));
        }
        let number = |text: &str| text.trim().replace('_', "").parse::<f64>().ok();
        let Some(inner) = inner else {
            return literal.parse().map(Self::Switch).ok().or(number(literal).map(Self::Number));
        };
        let levels = inner.split(',').map(|level| Some(number(level)?.round() as u8)).collect::<Option<Vec<_>>>()?;
        Some(Self::Color(match levels[..] {
            [gray] => [gray, gray, gray, 255],
            [gray, alpha] => [gray, gray, gray, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => levels.try_into().ok()?,
        }))
    }

    /// As source, in the manner of `model`. `None` if that is another kind of literal.
    fn write(self, model: &str) -> Option<String> {
        match (self, Self::read(model)?) {
            (_, written) if written == self => Some(model.to_owned()),
            (Self::Number(number), Self::Number(_)) => number.is_finite().then(|| {
                let digits = format_number(number);
                if is_fraction(model) && !is_fraction(&digits) { digits + ".0" } else { digits }
            }),
            (Self::Switch(is_on), Self::Switch(_)) => Some(is_on.to_string()),
            (Self::Color(levels), Self::Color(_)) => {
                let levels = levels[..if levels[3] == 255 { 3 } else { 4 }].iter();
                let hex: String = levels.clone().map(|level| format!("{level:02x}")).collect();
                Some(match (model.starts_with('"'), model.contains('"')) {
                    (true, _) => format!("\"#{hex}\""),
                    (_, true) => format!("color(\"#{hex}\")"),
                    _ => format!("color({})", levels.map(u8::to_string).collect::<Vec<_>>().join(", ")),
                })
            }
            _ => None,
        }
    }
}

fn is_fraction(number: &str) -> bool {
    number.contains(['.', 'e'])
}

/// A word such as "face" is hexadecimal too, but no colour.
fn css_color(text: &str) -> Option<Color> {
    Some(text).filter(|text| text.len() < 64 && !text.chars().all(|c| c.is_ascii_hexdigit())).and_then(Color::parse)
}

/// The top-level variables, each with where its name starts in the text.
fn declarations<'a>(source: &'a Source, tree: &'a AST) -> impl Iterator<Item = (&'a str, usize)> {
    tree.statements().iter().filter_map(|statement| {
        let Stmt::Var(variable, ..) = statement else { return None };
        let spot = Spot::new(0, variable.0.pos);
        Some((spelling(&variable.0.name), source.text.len() - source.from(spot.line, spot.column).len()))
    })
}

impl Literals {
    /// An initialiser that is no literal counts too, if it has one of `tweaks`.
    pub fn find(source: &Source, tree: &AST, tweaks: &Tweaks) -> Self {
        const LITERAL: &str = r#"^[^\s=;]+\s*=\s*(-?\d[\d_]*(?:\.[\d_]+)?(?:e[+-]?\d+)?|true|false|"[^"\\\n]*"|color\((?:[\d., ]+|"[^"\\\n]*")\))\s*(?:;|$)"#;
        let (pattern, mut spans) = (Regex::new(LITERAL).ok(), IndexMap::new());
        for (name, at) in declarations(source, tree) {
            let found = pattern.as_ref().and_then(|pattern| pattern.captures(&source.text[at..])?.get(1));
            let literal = found.filter(|found| TweakValue::read(found.as_str()).is_some());
            let span = literal.map(|found| at + found.start()..at + found.end());
            if let Some(span) = span.or_else(|| tweaks.0.get(name).and_then(|_| given::initialiser(&source.text, at))) {
                spans.entry(name.to_owned()).or_insert(span);
            }
        }
        Self { text: source.text.clone(), spans }
    }

    fn get(&self, name: &str) -> Option<&str> {
        Some(&self.text[self.spans.get(name)?.clone()])
    }

    /// The replacements that apply here, last first. A literal that has been edited in the file keeps that edit.
    fn changes<'a>(&'a self, tweaks: &'a Tweaks) -> impl Iterator<Item = (Range<usize>, &'a str)> {
        self.spans.iter().rev().filter_map(|(name, span)| {
            let (_, new) = tweaks.0.get(name).filter(|(old, _)| *old == self.text[span.clone()])?;
            Some((span.clone(), new.as_str()))
        })
    }

    /// The file's text with the tweaks in it, if any apply.
    pub fn tweaked(&self, tweaks: &Tweaks) -> Option<String> {
        let mut text = None;
        for (span, new) in self.changes(tweaks) {
            text.get_or_insert_with(|| self.text.clone()).replace_range(span, new);
        }
        text
    }

    /// Puts the tweaks in the file, leaving every other byte as it is, line ends included.
    fn write(&self, path: &Path, tweaks: &Tweaks) -> std::io::Result<usize> {
        let changes: Vec<_> = self.changes(tweaks).collect();
        if changes.is_empty() {
            return Ok(0);
        }
        let read = || std::io::read_to_string(disk::open(path, u64::MAX)?);
        let saved = read()?;
        // Where each byte of the text that was read comes from.
        let is_dropped = |at: usize| saved.as_bytes()[at..].starts_with(b"\r\n");
        let start = saved.len() - saved.trim_start_matches('\u{feff}').len();
        let places: Vec<_> = (start..saved.len()).filter(|&at| !is_dropped(at)).collect();
        let newer = || std::io::Error::other("it has been saved since it was read");
        if saved[start..].replace("\r\n", "\n").replace('\r', "\n") != self.text {
            return Err(newer());
        }
        let mut text = saved.clone();
        for (span, new) in &changes {
            text.replace_range(places[span.start]..=places[span.end - 1], new);
        }
        write_atomically(path, |file| {
            file.write_all(text.as_bytes())?;
            // Again, as late as can be.
            if read()? == saved { Ok(()) } else { Err(newer()) }
        })?;
        Ok(changes.len())
    }
}

impl Code {
    /// Drops the tweaks whose literals have changed in the file.
    pub(in crate::script) fn new(program: Program, mut tweaks: Tweaks, literals: Vec<(PathBuf, Literals)>) -> Rc<Self> {
        let mut code = Self { program: Rc::new(program), tweaks: Tweaks::default(), literals };
        tweaks.0.retain(|name, (old, _)| code.literal(name) == Some(old));
        code.tweaks = tweaks;
        Rc::new(code)
    }

    pub fn tweaks(&self) -> &Tweaks {
        &self.tweaks
    }

    fn literal(&self, name: &str) -> Option<&str> {
        self.literals.iter().find_map(|(_, literals)| literals.get(name))
    }

    /// The variable's literal, unless the sketch has since given it `live`, a value of another kind.
    pub fn literal_for(&self, name: &str, heap: &Heap, live: Value) -> Option<Literal> {
        let text = self.literal(name)?;
        let literal = Literal { is_fraction: is_fraction(text), is_tweaked: self.tweaks.0.contains_key(name) };
        TweakValue::read(text)?.is_like(TweakValue::of(heap, live)?).then_some(literal)
    }

    pub fn tweak_count(&self) -> usize {
        self.tweaks.0.len()
    }

    /// The tweaks, with one more variable's literal changed.
    pub fn tweaks_with(&self, name: &str, setting: TweakValue) -> Checked<Tweaks> {
        let change = self.literal(name).and_then(|old| Some((old.to_owned(), setting.write(old)?)));
        let Some((old, new)) = change else {
            return Err(Diagnostic::error(format!("`{name}` cannot be tweaked to that.")).into());
        };
        let mut tweaks = self.tweaks.clone();
        if old == new {
            tweaks.0.shift_remove(name);
        } else {
            tweaks.0.insert(name.to_owned(), (old, new));
        }
        Ok(tweaks)
    }

    /// Writes the tweaks to the sketch's files, and says how many there were.
    pub fn write_tweaks(&self, origin: &Origin) -> Checked<usize> {
        if let Origin::Bundled { name, .. } | Origin::Text { name, .. } = origin {
            let message =
                format!("{name} is bundled, so it has no file. `sketch new mine --from {name}` makes a copy.");
            return Err(Diagnostic::error(message).into());
        }
        let written = self.literals.iter().map(|(path, literals)| {
            let refused = |error| {
                Diagnostic::error(format!("The values were not written to {}: {error}.", path.display())).into()
            };
            literals.write(path, &self.tweaks).map_err(refused)
        });
        written.sum()
    }
}
