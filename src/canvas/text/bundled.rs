//! The bytes of the fonts that come with the program. A web page brings only those that its sketch may use.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::file::FontFile;
use super::font::Generic;

/// One file of the bundled families.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum BundledFont {
    Sans,
    SansBold,
    SansItalic,
    Serif,
    SerifBold,
    SerifItalic,
    SerifBoldItalic,
    Mono,
    MonoBold,
}

#[cfg(not(target_family = "wasm"))]
macro_rules! liberation {
    ($($name:literal),*) => { [$(include_bytes!(concat!("../../../assets/fonts/Liberation", $name, ".ttf"))),*] };
}

/// In the order of [`BundledFont`].
#[cfg(not(target_family = "wasm"))]
static FILES: [&[u8]; 9] = liberation!(
    "Sans-Regular",
    "Sans-Bold",
    "Sans-Italic",
    "Serif-Regular",
    "Serif-Bold",
    "Serif-Italic",
    "Serif-BoldItalic",
    "Mono-Regular",
    "Mono-Bold"
);

#[cfg(target_family = "wasm")]
static SUPPLIED: [std::sync::OnceLock<Vec<u8>>; 9] = [const { std::sync::OnceLock::new() }; 9];

impl BundledFont {
    /// The regular, bold and monospace fonts that the panels share with sketches.
    pub const FOR_PANELS: [Self; 3] = [Self::Sans, Self::SansBold, Self::Mono];
    pub const ALL: [Self; 9] = [
        Self::Sans,
        Self::SansBold,
        Self::SansItalic,
        Self::Serif,
        Self::SerifBold,
        Self::SerifItalic,
        Self::SerifBoldItalic,
        Self::Mono,
        Self::MonoBold,
    ];

    #[cfg(not(target_family = "wasm"))]
    pub fn bytes(self) -> &'static [u8] {
        FILES[self as usize]
    }

    /// The plain sans-serif stands in for one that the page lacks.
    #[cfg(target_family = "wasm")]
    pub fn bytes(self) -> &'static [u8] {
        SUPPLIED[self as usize].get().or(SUPPLIED[Self::Sans as usize].get()).map_or(&[], Vec::as_slice)
    }

    #[cfg(target_family = "wasm")]
    pub fn supply(number: usize, bytes: Vec<u8>) {
        SUPPLIED.get(number).map(|slot| slot.set(bytes));
    }

    /// Those that a sketch may use, going by the words in its code and data.
    pub fn named_by<'a>(words: impl IntoIterator<Item = &'a str>) -> BTreeSet<Self> {
        let (mut families, mut may_be_bold, mut may_lean) = (FxHashSet::from_iter([Generic::Sans]), false, false);
        for word in words.into_iter().map(str::to_ascii_lowercase) {
            families.extend(Generic::standing_for(&word));
            // A family that is not installed gives way to serif.
            families.extend(matches!(&*word, "textfont" | "font" | "svg").then_some(Generic::Serif));
            may_be_bold |=
                word.contains("bold") || word.ends_with("weight") && word != "strokeweight" || word == "font";
            may_lean |= word.contains("italic") || word == "oblique";
        }
        let cuts = [(false, false), (may_be_bold, false), (false, may_lean), (may_be_bold, may_lean)];
        families.into_iter().flat_map(|family| cuts.map(|(is_bold, leans)| family.member(is_bold, leans))).collect()
    }
}

impl FontFile {
    pub(super) fn is_bundled(&self) -> bool {
        BundledFont::ALL.iter().any(|font| std::ptr::eq(font.bytes(), (*self.bytes).as_ref()))
    }
}
