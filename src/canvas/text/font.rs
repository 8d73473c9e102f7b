//! Choosing a font: a bundled one, one of the system's, or a file.

use std::fmt;
use std::sync::Arc;

use skrifa::MetadataProvider;
use skrifa::string::StringId;

use super::bundled::BundledFont;
use super::file::FontFile;
use super::system;

/// One member of a family.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub weight: u16,
    pub italic: bool,
}

impl Cut {
    pub const REGULAR: u16 = 400;
    pub const BOLD: u16 = 700;

    pub fn is_bold(self) -> bool {
        self.weight > 500
    }
}

/// The bundled families, which have the measurements of Arial, Times New Roman and Courier New.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Generic {
    Sans,
    Serif,
    Mono,
}

impl Generic {
    /// The family that stands for `name` on every machine, so that a sketch looks the same on each.
    pub fn standing_for(name: &str) -> Option<Self> {
        match name.to_ascii_lowercase().as_str() {
            "sans-serif" | "sans" | "sansserif" | "system-ui" | "ui-sans-serif" | "arial" | "helvetica"
            | "helvetica neue" | "verdana" | "tahoma" | "liberation sans" => Some(Self::Sans),
            "serif" | "ui-serif" | "times" | "times new roman" | "georgia" | "liberation serif" | "cursive"
            | "fantasy" => Some(Self::Serif),
            "monospace" | "mono" | "monospaced" | "ui-monospace" | "courier" | "courier new" | "consolas" | "menlo"
            | "monaco" | "liberation mono" => Some(Self::Mono),
            _ => None,
        }
    }

    /// Italics that are only the upright letters leaning are not bundled.
    pub fn member(self, is_bold: bool, is_italic: bool) -> BundledFont {
        match (self, is_bold, is_italic) {
            (Self::Sans, false, false) => BundledFont::Sans,
            (Self::Sans, false, true) => BundledFont::SansItalic,
            (Self::Sans, true, _) => BundledFont::SansBold,
            (Self::Serif, false, false) => BundledFont::Serif,
            (Self::Serif, false, true) => BundledFont::SerifItalic,
            (Self::Serif, true, false) => BundledFont::SerifBold,
            (Self::Serif, true, true) => BundledFont::SerifBoldItalic,
            (Self::Mono, false, _) => BundledFont::Mono,
            (Self::Mono, true, _) => BundledFont::MonoBold,
        }
    }

    pub fn file(self, cut: Cut) -> FontFile {
        FontFile { bytes: Arc::new(self.member(cut.is_bold(), cut.italic).bytes()), index: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Family {
    Bundled(Generic),
    System(&'static str),
    Loaded(FontFile),
}

impl Family {
    /// A loaded font has none, since it is not installed.
    pub fn css_name(&self) -> Option<&'static str> {
        match self {
            Self::Bundled(Generic::Sans) => Some("sans-serif"),
            Self::Bundled(Generic::Serif) => Some("serif"),
            Self::Bundled(Generic::Mono) => Some("monospace"),
            Self::System(name) => Some(name),
            Self::Loaded(_) => None,
        }
    }

    pub fn file(&self, cut: Cut) -> Option<FontFile> {
        match self {
            Self::Bundled(generic) => Some(generic.file(cut)),
            Self::System(name) => system::file_of(name, cut),
            Self::Loaded(file) => Some(file.clone()),
        }
    }
}

/// A family and what it is called. The default is the bundled sans-serif, and costs nothing to clone.
#[derive(Clone, Debug, Default)]
pub struct Font(Option<Arc<(String, Family)>>);

/// Why a file cannot be used as a font. It reads as the end of a sentence about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FontError {
    Compressed,
    Unreadable,
}

impl fmt::Display for FontError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Compressed => "it is a WOFF font, which is packed for the web",
            Self::Unreadable => "it is damaged, or is not a font with outlines",
        })
    }
}

impl std::error::Error for FontError {}

impl Font {
    /// The first family that exists in a list such as `"Futura, sans-serif"`.
    pub fn named(names: &str) -> Option<Self> {
        let family = names.split(',').map(|name| name.trim().trim_matches(['"', '\''])).find_map(|name| {
            Generic::standing_for(name).map(Family::Bundled).or_else(|| system::family(name).map(Family::System))
        })?;
        Some(Self(Some(Arc::new((names.to_owned(), family)))))
    }

    /// The font in a TTF or OTF file, or the first in a collection.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, FontError> {
        if bytes.starts_with(b"wOF") {
            return Err(FontError::Compressed);
        }
        let file = FontFile { bytes: Arc::new(bytes), index: 0 };
        let tables = file.tables().filter(|_| file.is_usable()).ok_or(FontError::Unreadable)?;
        let name = tables.localized_strings(StringId::FULL_NAME).english_or_first();
        let name = name.map(|name| name.to_string()).unwrap_or_default();
        Ok(Self(Some(Arc::new((name, Family::Loaded(file))))))
    }

    pub fn name(&self) -> &str {
        self.0.as_ref().map_or("sans-serif", |named| &named.0)
    }

    /// The size of the file, if it was loaded from one.
    pub fn file_size(&self) -> Option<usize> {
        match self.family() {
            Family::Loaded(file) => Some((*file.bytes).as_ref().len()),
            _ => None,
        }
    }

    pub(super) fn family(&self) -> Family {
        self.0.as_ref().map_or(Family::Bundled(Generic::Sans), |named| named.1.clone())
    }
}
