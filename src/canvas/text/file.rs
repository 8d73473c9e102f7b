//! The bytes of a font, shared between all who use it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One font in a file, which may hold several. Two are equal if they share their bytes.
#[derive(Clone)]
pub(super) struct FontFile {
    pub bytes: Bytes,
    pub index: u32,
}

impl FontFile {
    pub fn tables(&self) -> Option<FontRef<'_>> {
        FontRef::from_index((*self.bytes).as_ref(), self.index).ok()
    }

    pub fn for_shaping(&self) -> Option<harfrust::Font> {
        harfrust::Font::new(Arc::clone(&self.bytes), self.index)
    }

    /// Whether it is whole and has outlines, which fonts of colour pictures lack.
    pub fn is_usable(&self) -> bool {
        self.tables().is_some_and(|tables| {
            let whole = |record: &skrifa::raw::TableRecord| tables.table_data(record.tag()).is_some();
            tables.table_directory().table_records().iter().all(whole)
                && tables.head().is_ok_and(|head| head.units_per_em() >= 16)
                && tables.hmtx().is_ok()
                && tables.charmap().has_map()
                && tables.outline_glyphs().format().is_some()
        })
    }

    fn identity(&self) -> (*const u8, u32) {
        ((*self.bytes).as_ref().as_ptr(), self.index)
    }
}

impl PartialEq for FontFile {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for FontFile {}

impl Hash for FontFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

impl fmt::Debug for FontFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("FontFile")
    }
}
