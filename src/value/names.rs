//! Interned names and string literals.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Kind, Value};

/// A name or a literal, stored once. It keeps its number across reloads.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, PartialOrd, Ord)]
pub struct Symbol(pub(super) u32);

const ASCII: u32 = 128;

macro_rules! known_symbols {
    ($($constant:ident $text:literal)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant),* }
        const KNOWN: &[&str] = &[$($text),*];
        impl Symbol { $(pub const $constant: Self = Self(ASCII + Known::$constant as u32);)* }
    };
}

// Names that built-ins use without looking them up. Single letters come from `Symbol::letter`.
known_symbols! {
    LENGTH "length"
    POSITION "position"
    VELOCITY "velocity"
    ACCELERATION "acceleration"
    MASS "mass"
    RADIUS "radius"
    DAMPING "damping"
    TOP_SPEED "topSpeed"
    ANGLE "angle"
    ANGLE_VELOCITY "angleVelocity"
    ANGLE_ACCELERATION "angleAcceleration"
    ANCHOR "anchor"
    REST_LENGTH "restLength"
    PIVOT "pivot"
    GRAVITY "gravity"
    BALLR "ballr"
    AMPLITUDE "amplitude"
    CENTER "center"
    APPLY_FORCE "applyForce"
}

/// The names that built-ins give to fields and methods of their own accord.
pub fn known_names<'a>() -> impl Iterator<Item = &'a str> {
    KNOWN.iter().copied()
}

impl Symbol {
    /// The name that is one ASCII character long.
    pub const fn letter(character: u8) -> Self {
        Self((character & 0x7F) as u32)
    }

    /// The symbol as a string value.
    pub const fn text(self) -> Value {
        Value::handle(Kind::Literal, self.0)
    }

    /// Which of a vector's `x`, `y` and `z` this names.
    #[inline]
    pub fn axis(self) -> Option<usize> {
        let axis = self.0.wrapping_sub(b'x'.into());
        (axis < 3).then_some(axis as usize)
    }
}

/// The text of every [`Symbol`].
pub struct Names {
    texts: IndexSet<Rc<str>, FxBuildHasher>,
    /// Lengths in characters.
    lengths: Vec<u32>,
    key_codes: FxHashMap<Symbol, f64>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { texts: IndexSet::default(), lengths: Vec::new(), key_codes: FxHashMap::default() };
        for code in 0..ASCII as u8 {
            names.intern(char::from(code).encode_utf8(&mut [0; 4]));
        }
        for text in KNOWN {
            names.intern(text);
        }
        names
    }
}

impl Names {
    /// Symbols are never freed, so this is for names in the source and not for computed text.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            self.lengths.push(text.chars().count() as u32);
            Symbol(self.texts.insert_full(text.into()).0 as u32)
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.texts.get_index_of(text).map(|index| Symbol(index as u32))
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }

    pub(super) fn length(&self, symbol: Symbol) -> usize {
        self.lengths[symbol.0 as usize] as usize
    }

    /// A string that also equals `code`, so that both `key` and `keyCode` compare with it.
    pub fn key(&mut self, name: &str, code: u8) -> Value {
        let symbol = self.intern(name);
        self.key_codes.insert(symbol, code.into());
        Value::handle(Kind::Key, symbol.0)
    }

    pub(super) fn key_code(&self, value: Value) -> Option<f64> {
        self.key_codes.get(&Symbol(value.index_of(Kind::Key)?)).copied()
    }
}
