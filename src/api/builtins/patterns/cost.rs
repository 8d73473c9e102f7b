//! Upper bounds on the time and memory of a backtracking search, read off the pattern's text.
//!
//! The engine can be neither stopped nor rationed, so we must know beforehand that a search is safe. The bounds assume
//! that every choice is tried. One that is too high only sends a quick search to the helper thread.

use std::iter::Peekable;
use std::str::Chars;

use crate::value::MAX_TEXT_BYTES;

/// A fraction of a second.
const QUICK_STEPS: f64 = 5e7;
const MAX_BYTES: f64 = 1e9;
/// The size of an entry in the engine's backtracking stack.
const ENTRY_BYTES: f64 = 40.0;

/// The lengths of text, in bytes, up to which a pattern is safe. `None` means not even for an empty text.
pub struct Reach {
    /// The search is sure to end soon.
    pub quick: Option<usize>,
    /// The search is sure to fit in memory.
    pub longest: Option<usize>,
    /// Whether a group with a quantifier stands inside a repeated one. That takes the engine's slower executor, which
    /// copies its whole state at each choice.
    pub nests_loops: bool,
}

impl Reach {
    /// `source` must be a valid pattern.
    pub fn of(source: &str, is_unicode: bool) -> Self {
        let is_quick = |length: usize| {
            let (cost, starts) = (estimate(source, is_unicode, length as f64), length as f64 + 1.0);
            starts * cost.ways * cost.steps <= QUICK_STEPS
        };
        let cost = estimate(source, is_unicode, 0.0);
        let quick = (0..=MAX_TEXT_BYTES.ilog2()).map(|power| 1 << power).take_while(|&length| is_quick(length)).last();
        let (entry_bytes, per_letter) = match cost.nests_loops {
            true => (96.0 + 32.0 * cost.groups, cost.saved_per_letter + 1.0),
            false => (ENTRY_BYTES, cost.saved_per_letter),
        };
        let spare_entries = MAX_BYTES / entry_bytes - cost.saved;
        Self {
            quick: quick.filter(|_| !cost.nests_loops),
            longest: (spare_entries > 0.0).then(|| (spare_entries / per_letter) as usize),
            nests_loops: cost.nests_loops,
        }
    }
}

/// What a part of a pattern may cost at one place in the text.
#[derive(Clone, Copy)]
struct Cost {
    /// In how many ways it may match. What follows it is tried after each.
    ways: f64,
    /// The work for each way.
    steps: f64,
    /// The entries that it leaves on the backtracking stack, however little it matches.
    saved: f64,
    saved_per_letter: f64,
    /// The groups and back-references in it, whose state each repetition saves and clears.
    groups: f64,
    /// A single letter is repeated without saving anything for each time.
    is_letter: bool,
    /// Whether it has a quantifier on anything but a single letter.
    has_loop: bool,
    nests_loops: bool,
}

impl Cost {
    const EMPTY: Self = Self {
        ways: 1.0,
        steps: 1.0,
        saved: 0.0,
        saved_per_letter: 0.0,
        groups: 0.0,
        is_letter: false,
        has_loop: false,
        nests_loops: false,
    };
    const LETTER: Self = Self { is_letter: true, ..Self::EMPTY };

    fn then(self, next: Self) -> Self {
        Self {
            ways: self.ways * next.ways,
            steps: self.steps + next.steps,
            saved: self.saved + next.saved,
            ..self.or(next)
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            ways: self.ways + other.ways,
            steps: self.steps.max(other.steps),
            saved: self.saved.max(other.saved),
            saved_per_letter: self.saved_per_letter.max(other.saved_per_letter),
            groups: self.groups + other.groups,
            is_letter: false,
            has_loop: self.has_loop || other.has_loop,
            nests_loops: self.nests_loops || other.nests_loops,
        }
    }

    /// Each repetition past `least` must take a letter, so there are at most `length` of those.
    fn repeated(self, least: f64, most: f64, length: f64) -> Self {
        let optional = (most - least).clamp(0.0, length);
        let ways = if self.ways == 1.0 { optional + 1.0 } else { 2.0 * self.ways.powf(least + optional) };
        let each = if self.is_letter { 0.0 } else { self.saved + self.groups + 2.0 };
        let (saved, more_per_letter) = if most - least <= 1.0 { (each * most, 0.0) } else { (each * least, each) };
        Self {
            ways,
            steps: (least + 1.0) * (self.steps + 1.0),
            saved: saved + 1.0,
            saved_per_letter: self.saved_per_letter + more_per_letter,
            groups: self.groups,
            is_letter: false,
            has_loop: !self.is_letter,
            nests_loops: self.nests_loops || self.has_loop && most > 1.0,
        }
    }
}

/// A group whose `)` has not been reached.
struct OpenGroup {
    earlier_choices: Option<Cost>,
    sequence: Cost,
}

impl OpenGroup {
    const NEW: Self = Self { earlier_choices: None, sequence: Cost::EMPTY };

    fn choices(&self) -> Cost {
        self.earlier_choices.map_or(self.sequence, |earlier| earlier.or(self.sequence))
    }
}

fn estimate(source: &str, is_unicode: bool, length: f64) -> Cost {
    let (mut letters, mut group, mut outer) = (source.chars().peekable(), OpenGroup::NEW, Vec::new());
    while let Some(letter) = letters.next() {
        let mut atom = match letter {
            '(' => {
                outer.push(std::mem::replace(&mut group, OpenGroup::NEW));
                continue;
            }
            '|' => {
                group = OpenGroup { earlier_choices: Some(group.choices()), ..OpenGroup::NEW };
                continue;
            }
            ')' => {
                let inner = std::mem::replace(&mut group, outer.pop().unwrap_or(OpenGroup::NEW)).choices();
                Cost { saved: inner.saved + 3.0, groups: inner.groups + 1.0, ..inner }
            }
            '[' => skip_class(&mut letters),
            '\\' => escape(&mut letters, is_unicode, length),
            '^' | '$' => Cost::EMPTY,
            _ => Cost::LETTER,
        };
        if let Some((least, most)) = quantifier(&mut letters) {
            letters.next_if_eq(&'?');
            atom = atom.repeated(least, most, length);
        }
        group.sequence = group.sequence.then(atom);
    }
    group.choices()
}

fn skip_class(letters: &mut Peekable<Chars>) -> Cost {
    while let Some(letter) = letters.next().filter(|&letter| letter != ']') {
        if letter == '\\' {
            letters.next();
        }
    }
    Cost::LETTER
}

fn escape(letters: &mut Peekable<Chars>, is_unicode: bool, length: f64) -> Cost {
    let back_reference = Cost { steps: length + 1.0, groups: 1.0, ..Cost::EMPTY };
    match (letters.next(), letters.peek()) {
        (Some('u' | 'p' | 'P'), Some('{')) if is_unicode => {
            letters.find(|&letter| letter == '}');
            Cost::LETTER
        }
        (Some('k'), Some('<')) => {
            while letters.next_if(|letter| !"()[|*+?{>".contains(*letter) && *letter != '\\').is_some() {}
            letters.next_if_eq(&'>');
            back_reference
        }
        (Some('1'..='9'), _) => {
            count(letters);
            back_reference
        }
        (Some('b' | 'B'), _) => Cost::EMPTY,
        _ => Cost::LETTER,
    }
}

/// Reads `*`, `{2,5}` or the like, as the least and the most repetitions.
fn quantifier(letters: &mut Peekable<Chars>) -> Option<(f64, f64)> {
    let mut ahead = letters.clone();
    let range = match ahead.next()? {
        '*' => (0.0, f64::INFINITY),
        '+' => (1.0, f64::INFINITY),
        '?' => (0.0, 1.0),
        '{' => {
            let least = count(&mut ahead)?;
            let most = ahead.next_if_eq(&',').map_or(least, |_| count(&mut ahead).unwrap_or(f64::INFINITY));
            ahead.next_if_eq(&'}').map(|_| (least, most))?
        }
        _ => return None,
    };
    *letters = ahead;
    Some(range)
}

fn count(letters: &mut Peekable<Chars>) -> Option<f64> {
    let digits = std::iter::from_fn(|| letters.next_if(char::is_ascii_digit)?.to_digit(10));
    digits.map(f64::from).reduce(|number, digit| (number * 10.0 + digit).min(1e15))
}
