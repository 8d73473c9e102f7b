//! Turning strings into positioned glyph outlines, and remembering the results.

use std::sync::Arc;

use harfrust::{Buffer, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use vello_common::kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::canvas::raster::MaskCache;

const LIBERATION_SANS: &[u8] = include_bytes!("../../../assets/fonts/LiberationSans-Regular.ttf");

/// How many glyphs the remembered lines may hold between them before they are forgotten.
const MAX_REMEMBERED_GLYPHS: usize = 100_000;

/// One character's picture.
#[derive(Debug)]
pub struct Glyph {
    /// At a text size of 1, with y down from the baseline.
    pub outline: BezPath,
    pub bounds: Rect,
    pub(in crate::canvas) masks: MaskCache,
}

/// One line of shaped text, at a text size of 1.
#[derive(Debug, Default)]
pub struct TextLine {
    /// Each with its offset from the start of the baseline. Spaces are left out.
    pub glyphs: Vec<(Arc<Glyph>, Vec2)>,
    /// How far the line moves the cursor.
    pub advance: f64,
    /// The box around the ink.
    pub bounds: Rect,
}

/// How far a font reaches from the baseline, at a text size of 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub ascent: f64,
    pub descent: f64,
    /// The share of the em square above the baseline, which is what browsers align by.
    pub em_ascent: f64,
}

/// A font file as the two libraries see it.
struct Face {
    shaping: harfrust::Font,
    outlines: FontRef<'static>,
    /// Takes font units to a text size of 1, with y down.
    to_unit: Affine,
    extent: Extent,
}

impl Face {
    fn parse(data: &'static [u8]) -> Option<Self> {
        let outlines = FontRef::new(data).ok()?;
        let metrics = outlines.metrics(Size::unscaled(), LocationRef::default());
        let unit = 1.0 / f64::from(metrics.units_per_em);
        let (above, below) = match outlines.os2() {
            Ok(table) => (table.s_typo_ascender().into(), table.s_typo_descender().into()),
            Err(_) => (metrics.ascent, metrics.descent),
        };
        Some(Self {
            shaping: harfrust::Font::new(data, 0)?,
            outlines,
            to_unit: Affine::scale_non_uniform(unit, -unit),
            extent: Extent {
                ascent: f64::from(metrics.ascent) * unit,
                descent: -f64::from(metrics.descent) * unit,
                em_ascent: f64::from(above / (above - below)),
            },
        })
    }

    fn glyph(&self, id: u32) -> Glyph {
        let mut pen = PathPen(BezPath::new());
        let drawn = (self.outlines.outline_glyphs().get(GlyphId::new(id)))
            .is_some_and(|glyph| glyph.draw(Size::unscaled(), &mut pen).is_ok());
        let outline = if drawn { self.to_unit * pen.0 } else { BezPath::new() };
        Glyph { bounds: outline.bounding_box(), outline, masks: MaskCache::default() }
    }
}

/// A typeface, with the glyphs and lines that have been asked of it.
pub(in crate::canvas) struct Font {
    /// `None` if the file could not be read, in which case nothing is drawn.
    face: Option<Face>,
    glyphs: FxHashMap<u32, Arc<Glyph>>,
    lines: FxHashMap<Box<str>, Arc<TextLine>>,
    remembered_glyphs: usize,
}

impl Font {
    /// The bundled sans-serif face, which has Arial's measurements.
    pub fn sans() -> Self {
        Self {
            face: Face::parse(LIBERATION_SANS),
            glyphs: FxHashMap::default(),
            lines: FxHashMap::default(),
            remembered_glyphs: 0,
        }
    }

    pub(super) fn extent(&self) -> Extent {
        self.face.as_ref().map(|face| face.extent).unwrap_or_default()
    }

    /// `text`, which has no line breaks, as glyphs.
    pub(super) fn line(&mut self, text: &str) -> Arc<TextLine> {
        if let Some(line) = self.lines.get(text) {
            return Arc::clone(line);
        }
        if self.remembered_glyphs > MAX_REMEMBERED_GLYPHS {
            self.lines.clear();
            self.remembered_glyphs = 0;
        }
        let line = Arc::new(self.shape(text).unwrap_or_default());
        self.remembered_glyphs += text.len() + 1;
        self.lines.insert(text.into(), Arc::clone(&line));
        line
    }

    fn shape(&mut self, text: &str) -> Option<TextLine> {
        let face = self.face.as_ref()?;
        let mut buffer = Buffer::new();
        buffer.push_str(&text.replace('\t', "  "));
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&face.shaping), &mut buffer, ShapeOptions::new()).ok()?;

        let to_unit = |x: i32, y: i32| (face.to_unit * Point::new(x.into(), y.into())).to_vec2();
        let mut line = TextLine::default();
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let glyph = (self.glyphs.entry(info.glyph_id)).or_insert_with(|| Arc::new(face.glyph(info.glyph_id)));
            let offset = Vec2::new(line.advance, 0.0) + to_unit(position.x_offset, position.y_offset);
            line.advance += to_unit(position.x_advance, 0).x;
            if !glyph.outline.is_empty() {
                let ink = glyph.bounds + offset;
                line.bounds = if line.glyphs.is_empty() { ink } else { line.bounds.union(ink) };
                line.glyphs.push((Arc::clone(glyph), offset));
            }
        }
        Some(line)
    }
}

struct PathPen(BezPath);

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.0.curve_to((cx0, cy0), (cx1, cy1), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
