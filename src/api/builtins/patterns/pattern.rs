//! Compiled patterns, and the cache that lets a sketch make the same one again and again.

use std::cell::RefCell;
use std::sync::Arc;

use regress::Regex;
use rustc_hash::FxHashMap;

use super::cost::Reach;
use crate::value::{Fault, Outcome};

const MAX_SOURCE_BYTES: usize = 50_000;
/// The compiler recurses once for each.
const MAX_BARS: usize = 5_000;
/// The cache is emptied when it holds this many patterns, or this much of their text.
const CACHED_PATTERNS: usize = 256;
const CACHED_SOURCE_BYTES: usize = 2 * MAX_SOURCE_BYTES;

/// A bit for each of [`Flags::LETTERS`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u8);

impl Flags {
    const LETTERS: &str = "gimsuy";

    pub fn parse(letters: &str) -> Outcome<Self> {
        letters.chars().try_fold(Self::default(), |flags, letter| match Self::LETTERS.find(letter) {
            Some(_) if flags.has(letter) => Err(Fault::new(format!("The flag `{letter}` is given twice."))),
            Some(bit) => Ok(Self(flags.0 | 1 << bit)),
            None => {
                Err(Fault::new(format!("A pattern has no flag `{letter}`.")).hint("The flags are g, i, m, s, u and y."))
            }
        })
    }

    pub fn has(self, letter: char) -> bool {
        Self::LETTERS.find(letter).is_some_and(|bit| self.0 & 1 << bit != 0)
    }

    pub fn letters(self) -> String {
        Self::LETTERS.chars().filter(|&letter| self.has(letter)).collect()
    }
}

pub struct Pattern {
    pub source: String,
    pub flags: Flags,
    pub regex: Regex,
    /// For the `y` flag, which the engine lacks: the pattern, or else an empty group. That matches wherever it is first
    /// tried, and the group tells whether the pattern failed there. The extra group could change what `\1` and its kin
    /// mean, so a pattern with those goes without.
    pub sticky: Option<Regex>,
    pub reach: Reach,
}

#[derive(Default)]
struct Cache {
    patterns: FxHashMap<(String, Flags), Arc<Pattern>>,
    source_bytes: usize,
}

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

impl Pattern {
    pub fn new(source: &str, flags: Flags) -> Outcome<Arc<Self>> {
        let key = (source.to_owned(), flags);
        CACHE.with_borrow_mut(|cache| {
            if let Some(pattern) = cache.patterns.get(&key) {
                return Ok(pattern.clone());
            }
            let pattern = Arc::new(Self::compile(source, flags)?);
            if cache.patterns.len() >= CACHED_PATTERNS || cache.source_bytes >= CACHED_SOURCE_BYTES {
                *cache = Cache::default();
            }
            cache.source_bytes += source.len();
            cache.patterns.insert(key, pattern.clone());
            Ok(pattern)
        })
    }

    /// A string in place of a `RegExp` has nowhere else for flags, so it may begin with some, as in `(?i)`.
    pub fn from_string(text: &str, is_global: bool) -> Outcome<Arc<Self>> {
        let leading = text.strip_prefix("(?").and_then(|rest| rest.split_once(')'));
        let leading = leading.filter(|(flags, _)| !flags.is_empty() && flags.chars().all(|flag| "imsu".contains(flag)));
        let (flags, source) = leading.unwrap_or(("", text));
        Self::new(source, Flags::parse(&[flags, if is_global { "g" } else { "" }].concat())?)
    }

    fn compile(source: &str, flags: Flags) -> Outcome<Self> {
        if source.len() > MAX_SOURCE_BYTES || source.matches('|').count() > MAX_BARS {
            return Err(unusable(&format!("it has more than {MAX_SOURCE_BYTES} bytes or {MAX_BARS} of `|`")));
        }
        let build = |source: &str| Regex::with_flags(source, &*flags.letters()).map_err(|error| unusable(&error.text));
        let regex = build(source)?;
        let has_numbers =
            source.split('\\').skip(1).any(|rest| rest.starts_with(|letter: char| letter.is_ascii_digit()));
        let sticky = (flags.has('y') && !has_numbers).then(|| build(&format!("{source}|()"))).transpose()?;
        Ok(Self { source: source.to_owned(), flags, regex, sticky, reach: Reach::of(source, flags.has('u')) })
    }

    /// The source as it would stand between slashes in JavaScript.
    pub fn escaped_source(&self) -> String {
        if self.source.is_empty() {
            return "(?:)".to_owned();
        }
        let (mut escaped, mut is_escaped, mut is_in_class) = (String::new(), false, false);
        for letter in self.source.chars() {
            let name = match letter {
                '/' if !is_in_class => Some("/"),
                '\n' => Some("n"),
                '\r' => Some("r"),
                '\u{2028}' => Some("u2028"),
                '\u{2029}' => Some("u2029"),
                _ => None,
            };
            match name {
                Some(name) => escaped.extend([if is_escaped { "" } else { "\\" }, name]),
                None => escaped.push(letter),
            }
            if !is_escaped && matches!(letter, '[' | ']') {
                is_in_class = letter == '[';
            }
            is_escaped = !is_escaped && letter == '\\';
        }
        escaped
    }
}

fn unusable(reason: &str) -> Box<Fault> {
    let (first, rest) = reason.split_at_checked(1).unwrap_or(("", reason));
    Fault::new(format!("This pattern cannot be used: {}{rest}.", first.to_lowercase()))
}
