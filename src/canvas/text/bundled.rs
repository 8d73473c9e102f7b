//! The bytes of the fonts that come with the program.

use super::file::FontFile;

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

macro_rules! liberation {
    ($($name:literal),*) => { [$(include_bytes!(concat!("../../../assets/fonts/Liberation", $name, ".ttf"))),*] };
}

/// In the order of [`BundledFont`].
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

impl BundledFont {
    pub fn bytes(self) -> &'static [u8] {
        FILES[self as usize]
    }
}

impl FontFile {
    pub(super) fn is_bundled(&self) -> bool {
        FILES.iter().any(|file| std::ptr::eq(*file, (*self.bytes).as_ref()))
    }
}
