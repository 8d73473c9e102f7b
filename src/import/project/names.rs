//! Which global names are p5's, JavaScript's or the sketch's, and new names that are nobody's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Syntax;
use crate::api::{Owner, table, unsupported};

/// The functions that p5.js calls.
const HOOKS: &str = "preload setup draw mousePressed mouseReleased mouseClicked mouseMoved mouseDragged mouseWheel \
    doubleClicked keyPressed keyReleased keyTyped touchStarted touchMoved touchEnded windowResized";
/// Besides those of the language itself.
const BROWSER_NAMES: &str = "p5 console arguments undefined self globalThis performance event canvas Matter toxi ml5 \
    decomp";

pub fn is_hook(name: &str) -> bool {
    HOOKS.split(' ').any(|hook| hook == name)
}

/// Whether it is built in here, or known as a part of p5.js or the page that is not.
pub fn is_p5_name(name: &str) -> bool {
    table().function(Owner::Global, name).is_some()
        || table().variables.contains_key(name)
        || table().constants.contains_key(name)
        || unsupported(name).is_some()
        || is_hook(name)
}

pub fn is_browser_name(name: &str) -> bool {
    oxc_syntax::keyword::is_global_object(name) || BROWSER_NAMES.split(' ').any(|known| known == name)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter)).filter(|word| !word.is_empty())
}

/// The names that the scripts declare at their top level.
pub fn declared_globals<'s>(files: &'s [Syntax]) -> FxHashSet<&'s str> {
    files.iter().flat_map(|file| file.top_level_symbols().map(|symbol| file.scoping().symbol_name(symbol))).collect()
}

/// Makes names that clash with no other.
pub struct Namer {
    taken: FxHashSet<String>,
    last_numbers: FxHashMap<String, usize>,
}

impl Namer {
    pub fn avoiding<'s>(names: impl Iterator<Item = &'s str>) -> Self {
        Self { taken: names.map(str::to_owned).collect(), last_numbers: FxHashMap::default() }
    }

    pub fn beside(files: &[Syntax]) -> Self {
        Self::avoiding(files.iter().flat_map(|file| words(&file.script.text)))
    }

    /// `myWidth` for `width`.
    pub fn instead_of(&mut self, name: &str) -> String {
        let mut letters = name.chars();
        let first = letters.next().unwrap_or('_');
        let prefix = if first.is_uppercase() { "My" } else { "my" };
        self.like(&format!("{prefix}{}{}", first.to_uppercase(), letters.as_str()))
    }

    /// The name itself if it is free, or else with a number.
    pub fn like(&mut self, stem: &str) -> String {
        let number = self.last_numbers.entry(stem.to_owned()).or_insert(1);
        let mut name = stem.to_owned();
        let is_reserved = |name: &str| oxc_syntax::keyword::is_reserved_keyword(name) || is_browser_name(name);
        while is_p5_name(&name) || is_reserved(&name) || !self.taken.insert(name.clone()) {
            *number += 1;
            name = format!("{stem}{number}");
        }
        name
    }
}
