//! Interned names and string literals.

use rustc_hash::FxHashMap;

use super::letter_index::LetterIndex;
use super::packed::Packed;
use super::text_table::{TextKey, TextTable};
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

/// The fields of rigid bodies and their world. They are given only to a sketch that uses those.
#[rustfmt::skip]
const RIGID: &[&str] = &[
    "_engine", "_mice", "_physics", "_position", "_pressed", "anchors", "angleA", "angleB", "angularSpeed",
    "angularStiffness", "angularVelocity", "area", "background", "bodies", "body", "bodyA", "bodyB", "canvas",
    "category", "chamfer", "circleRadius", "collision", "collisionFilter", "composites", "constraint",
    "constraintIterations", "constraints", "delta", "density", "depth", "element", "enableSleeping", "enabled",
    "engine", "events", "fillStyle", "force", "friction", "frictionAir", "frictionStatic", "group", "height", "id",
    "inertia", "inverseInertia", "inverseMass", "isSensor", "isSleeping", "isStatic", "label", "lastDelta",
    "lineWidth", "mask", "max", "min", "mouse", "name", "normal", "opacity", "options", "pairs", "parent", "parentA",
    "parentB", "parts", "pixelRatio", "plugin", "pointA", "pointB", "positionIterations", "quality", "qualityMax",
    "qualityMin", "render", "restitution", "scale", "showAngleIndicator", "showVelocity", "source", "speed",
    "stiffness", "strokeStyle", "supports", "timeBuffer", "timeScale", "timestamp", "timing", "torque", "type",
    "velocityIterations", "vertices", "visible", "width", "wireframeBackground", "wireframeStrokeStyle", "wireframes",
    "world",
];

/// The names that rigid bodies and their world give to fields, besides [`known_names`].
pub fn rigid_names<'a>() -> impl Iterator<Item = &'a str> {
    RIGID.iter().copied()
}

impl Symbol {
    /// One of [`known_names`] or [`rigid_names`]. Use it in a constant, where any other name fails to compile.
    pub const fn built_in(name: &str) -> Self {
        if let &[letter] = name.as_bytes() {
            return Self::letter(letter);
        }
        let mut index = 0;
        while !name.eq_ignore_ascii_case(if index < KNOWN.len() { KNOWN[index] } else { RIGID[index - KNOWN.len()] }) {
            index += 1;
        }
        Self(ASCII + index as u32)
    }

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
    texts: Vec<Box<str>>,
    symbols: TextTable,
    /// How many letters each has, and where they start.
    letters: Vec<(u32, LetterIndex)>,
    packed: Vec<Option<Packed>>,
    key_codes: FxHashMap<Symbol, f64>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self {
            texts: Vec::new(),
            symbols: TextTable::default(),
            letters: Vec::new(),
            packed: Vec::new(),
            key_codes: FxHashMap::default(),
        };
        for code in 0..ASCII as u8 {
            names.intern(char::from(code).encode_utf8(&mut [0; 4]));
        }
        for text in KNOWN.iter().chain(RIGID) {
            names.intern(text);
        }
        debug_assert_eq!(names.texts.len(), ASCII as usize + KNOWN.len() + RIGID.len(), "a name is listed twice");
        names
    }
}

impl Names {
    /// Symbols are never freed, so this is for names in the source and not for computed text.
    pub fn intern(&mut self, text: &str) -> Symbol {
        self.find(text).unwrap_or_else(|| {
            self.letters.push((text.chars().count() as u32, LetterIndex::default()));
            self.packed.push(Packed::of_text(text));
            self.symbols.insert(TextKey::of(text).owned(), self.texts.len());
            self.texts.push(text.into());
            Symbol(self.texts.len() as u32 - 1)
        })
    }

    pub fn find(&self, text: &str) -> Option<Symbol> {
        self.find_key(TextKey::of(text))
    }

    #[inline]
    pub(super) fn find_key(&self, key: TextKey<&str>) -> Option<Symbol> {
        self.symbols.get(key).map(|index| Symbol(index as u32))
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }

    #[inline]
    pub(super) fn packed(&self, symbol: Symbol) -> Option<Packed> {
        self.packed[symbol.0 as usize]
    }

    #[inline]
    pub(super) fn length(&self, symbol: Symbol) -> usize {
        self.letters[symbol.0 as usize].0 as usize
    }

    #[inline]
    pub(super) fn index(&self, symbol: Symbol) -> &LetterIndex {
        &self.letters[symbol.0 as usize].1
    }

    /// A string that also equals `code`, so that both `key` and `keyCode` compare with it.
    pub fn key(&mut self, name: &str, code: u8) -> Value {
        let symbol = self.intern(name);
        self.key_codes.insert(symbol, code.into());
        Value::handle(Kind::Key, symbol.0)
    }

    #[inline]
    pub(super) fn key_code(&self, value: Value) -> Option<f64> {
        self.key_codes.get(&Symbol(value.index_of(Kind::Key)?)).copied()
    }
}
