//! Text that can be searched and copied, in fonts that are embedded as far as they are used.

use glam::DVec2;
use krilla::geom::Point;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use rustc_hash::FxHashMap;

use super::convert::number;
use crate::canvas::display_list::TextLine;

pub struct Fonts {
    embeds: bool,
    /// By the address of the file's bytes, the index in it, and the weight.
    opened: FxHashMap<(usize, u32, u16), Option<Font>>,
}

impl Fonts {
    pub fn embedding() -> Self {
        Self { embeds: true, opened: FxHashMap::default() }
    }

    /// Leaves all text to be drawn as outlines.
    pub fn outlining() -> Self {
        Self { embeds: false, ..Self::embedding() }
    }

    /// The font of each of the line's runs, if all can be embedded.
    pub fn of(&mut self, line: &TextLine) -> Option<Vec<Font>> {
        if !self.embeds || line.runs.is_empty() {
            return None;
        }
        let fonts = line.runs.iter().map(|run| {
            let key = ((*run.font_file).as_ref().as_ptr().addr(), run.font_index, line.weight);
            let axes = [(Tag::new(b"wght"), f32::from(line.weight))];
            let open = || Font::new_variable(run.font_file.clone().into(), run.font_index, &axes);
            self.opened.entry(key).or_insert_with(open).clone()
        });
        fonts.collect()
    }
}

/// Sets `line` in the surface's fill, with each glyph where the canvas put it.
pub fn set_line(surface: &mut Surface, line: &TextLine, fonts: Vec<Font>, origin: DVec2, size: f64) {
    for (run, font) in line.runs.iter().zip(fonts) {
        let mut clusters: Vec<usize> = run.glyphs.iter().map(|glyph| glyph.cluster).collect();
        clusters.sort_unstable();
        let mut cursor = run.glyphs.first().map_or(0.0, |glyph| glyph.offset.x);
        let start = Point::from_xy(number(origin.x + cursor * size), number(origin.y));
        let glyphs = run.glyphs.iter().map(|glyph| {
            let next = clusters.get(clusters.partition_point(|cluster| *cluster <= glyph.cluster));
            let characters = glyph.cluster..next.copied().unwrap_or(run.text.len());
            let [advance, across, up] = [glyph.advance, glyph.offset.x - cursor, -glyph.offset.y].map(number);
            cursor += glyph.advance;
            KrillaGlyph::new(GlyphId::new(glyph.id), advance, across, up, 0.0, characters, None)
        });
        surface.draw_glyphs(start, &glyphs.collect::<Vec<_>>(), font, &run.text, number(size), false);
    }
}
