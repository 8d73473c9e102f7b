//! What a line was set in, for files that embed their fonts.

use std::sync::Arc;

use vello_common::kurbo::Vec2;

/// A stretch of a line in one font and one direction.
#[derive(Clone)]
pub struct GlyphRun {
    pub font_file: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Which of the file's fonts.
    pub font_index: u32,
    /// Whether the font's own outlines were thickened or slanted.
    pub is_synthetic: bool,
    pub text: String,
    /// From left to right, spaces included.
    pub glyphs: Vec<ShapedGlyph>,
}

/// Its lengths are at a text size of 1.
#[derive(Clone, Copy)]
pub struct ShapedGlyph {
    pub id: u32,
    /// Where its characters start in the run's text.
    pub cluster: usize,
    /// From the start of the line's baseline, with y down.
    pub offset: Vec2,
    pub advance: f64,
}

impl GlyphRun {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.text.len() + size_of_val(&self.glyphs[..])
    }
}

impl std::fmt::Debug for GlyphRun {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.text.fmt(f)
    }
}
