//! One font file at one weight and slant: shapes runs of text, and outlines their glyphs.

use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use rustc_hash::FxHashMap;
use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider, Tag};
use vello_common::kurbo::{Affine, BezPath, Diagonal2, Join, Point, Rect, Shape, Vec2, expand_path};

use super::file::FontFile;
use super::font::Cut;
use super::run::{GlyphRun, ShapedGlyph};
use super::typesetter::TextLine;
use crate::canvas::raster::MaskCache;

/// How far a made-up italic leans, as browsers make it.
const SLANT: f64 = 0.25;
/// How far a made-up bold spreads on each side, at a text size of 1.
const SPREAD: f64 = 1.0 / 64.0;

/// One character's picture.
#[derive(Debug)]
pub struct Glyph {
    /// At a text size of 1, with y down from the baseline.
    pub outline: BezPath,
    pub bounds: Rect,
    pub(in crate::canvas) masks: MaskCache,
}

/// How far a font reaches from the baseline, at a text size of 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub ascent: f64,
    pub descent: f64,
    /// The share of the em square above the baseline, which is what browsers align by.
    pub em_ascent: f64,
    pub cap_height: Option<f64>,
}

pub(super) struct Face {
    pub file: FontFile,
    pub extent: Extent,
    shaping: harfrust::Font,
    /// Where on its axes a variable font stands.
    location: Location,
    /// Takes font units to a text size of 1, with y down.
    to_unit: Affine,
    /// Whether the file lacks the weight asked for.
    thicken: bool,
    /// Whether the file lacks the slant asked for.
    lean: bool,
    glyphs: FxHashMap<u32, Arc<Glyph>>,
}

impl Face {
    pub fn new(file: FontFile, cut: Cut) -> Option<Self> {
        let tables = file.tables()?;
        let weight_axis = Tag::new(b"wght");
        let location = tables.axes().location([(weight_axis, f32::from(cut.weight))]);
        let metrics = tables.metrics(Size::unscaled(), &location);
        let unit = 1.0 / f64::from(metrics.units_per_em);
        let (above, below) = match tables.os2() {
            Ok(table) => (table.s_typo_ascender().into(), table.s_typo_descender().into()),
            Err(_) => (metrics.ascent, metrics.descent),
        };
        let attributes = tables.attributes();
        let can_be_bold = attributes.weight.value() > 500.0 || tables.axes().get_by_tag(weight_axis).is_some();
        Some(Self {
            shaping: file
                .for_shaping()?
                .instance_builder()
                .normalized_coords(location.coords().iter().copied())
                .build(),
            location,
            to_unit: Affine::scale_non_uniform(unit, -unit),
            extent: Extent {
                ascent: f64::from(metrics.ascent) * unit,
                descent: -f64::from(metrics.descent) * unit,
                em_ascent: if above > below { f64::from(above / (above - below)) } else { 1.0 },
                cap_height: metrics.cap_height.filter(|height| *height > 0.0).map(|height| f64::from(height) * unit),
            },
            thicken: cut.is_bold() && !can_be_bold,
            lean: cut.italic && attributes.style == skrifa::attribute::Style::Normal,
            glyphs: FxHashMap::default(),
            file,
        })
    }

    /// Whether it can draw `cluster`, a letter with its marks, whole or in parts.
    pub fn covers(&self, cluster: &str) -> bool {
        let Some(charmap) = self.file.tables().map(|tables| tables.charmap()) else { return false };
        cluster.chars().all(|character| charmap.map(character).is_some_and(|id| id != GlyphId::NOTDEF))
            || self.shape(cluster, false).is_some_and(|shaped| shaped.glyph_infos().iter().all(|it| it.glyph_id != 0))
    }

    fn shape(&self, text: &str, right_to_left: bool) -> Option<Buffer> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        harfrust::shape(&ShaperFont::new(&self.shaping), &mut buffer, ShapeOptions::new()).ok()?;
        Some(buffer)
    }

    /// Adds `text`, which is in one script, at the right of `line`.
    pub fn append(&mut self, text: &str, right_to_left: bool, line: &mut TextLine) {
        let Some(shaped) = self.shape(text, right_to_left) else { return };
        let scale = self.to_unit;
        let to_unit = |x: i32, y: i32| (scale * Point::new(x.into(), y.into())).to_vec2();
        let mut glyphs = Vec::with_capacity(shaped.glyph_infos().len());
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let glyph = self.glyph(info.glyph_id);
            let offset = Vec2::new(line.advance, 0.0) + to_unit(position.x_offset, position.y_offset);
            let advance = to_unit(position.x_advance, 0).x;
            line.advance += advance;
            glyphs.push(ShapedGlyph { id: info.glyph_id, cluster: info.cluster as usize, offset, advance });
            if !glyph.outline.is_empty() {
                let ink = glyph.bounds + offset;
                line.bounds = if line.glyphs.is_empty() { ink } else { line.bounds.union(ink) };
                line.glyphs.push((glyph, offset));
            }
        }
        line.runs.push(GlyphRun {
            font_file: Arc::clone(&self.file.bytes),
            font_index: self.file.index,
            is_synthetic: self.thicken || self.lean,
            text: text.to_owned(),
            glyphs,
        });
    }

    fn glyph(&mut self, id: u32) -> Arc<Glyph> {
        if let Some(glyph) = self.glyphs.get(&id) {
            return Arc::clone(glyph);
        }
        let outline = self.outline(id).unwrap_or_default();
        let glyph = Arc::new(Glyph { bounds: outline.bounding_box(), outline, masks: MaskCache::default() });
        self.glyphs.insert(id, Arc::clone(&glyph));
        glyph
    }

    fn outline(&self, id: u32) -> Option<BezPath> {
        let mut pen = PathPen(BezPath::new());
        let glyph = self.file.tables()?.outline_glyphs().get(GlyphId::new(id))?;
        glyph.draw(DrawSettings::unhinted(Size::unscaled(), &self.location), &mut pen).ok()?;
        let mut outline = self.to_unit * pen.0;
        if self.thicken {
            outline = expand_path(&outline, Diagonal2::new(SPREAD, SPREAD), Join::Miter, 4.0, 1e-4);
        }
        if self.lean {
            outline.apply_affine(Affine::skew(-SLANT, 0.0));
        }
        outline.is_finite().then_some(outline)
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
