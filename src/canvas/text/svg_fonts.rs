//! The fonts for text in SVG images. They are the bundled ones, so an image looks the same on every machine.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver, FontStyle};
use skrifa::MetadataProvider;

use super::file::FontFile;
use super::font::{Cut, Generic};

const FAMILIES: [Generic; 3] = [Generic::Sans, Generic::Serif, Generic::Mono];

pub struct BundledFonts;

/// A key has the family's number, then a bit for bold and a bit for italic.
fn key(family: Generic, font: &Font) -> FontKey {
    let cut = Cut { weight: font.weight(), italic: font.style() != FontStyle::Normal };
    FontKey((family as u64) << 2 | u64::from(cut.is_bold()) << 1 | u64::from(cut.italic))
}

fn file(FontKey(key): FontKey) -> Option<FontFile> {
    let cut = Cut { weight: if key & 2 == 0 { Cut::REGULAR } else { Cut::BOLD }, italic: key & 1 == 1 };
    FAMILIES.into_iter().find(|&family| family as u64 == key >> 2).map(|family| family.file(cut))
}

impl FontResolver for BundledFonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let family = font.families().iter().find_map(|family| match family {
            FontFamily::Named(name) => Generic::standing_for(name),
            generic => Generic::standing_for(&generic.to_string()),
        });
        Some(key(family.unwrap_or(Generic::Serif), font))
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let has_letter = |key: &FontKey| file(*key).and_then(|file| file.tables()?.charmap().map(letter)).is_some();
        FAMILIES.into_iter().map(|family| key(family, font)).filter(|key| !used.contains(key)).find(has_letter)
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        file(key).map(|file| FontData { data: file.bytes, index: file.index })
    }
}
