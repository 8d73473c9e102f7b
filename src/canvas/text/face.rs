//! One font file at one weight and slant: shapes runs of text, and outlines their glyphs.

use std::sync::Arc;

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{GlyphId, MetadataProvider, Tag};
use vello_common::kurbo::{Affine, BezPath, Diagonal2, Join, Rect, Shape, Vec2, expand_path};

use super::file::FontFile;
use super::font::Cut;
use super::run::{GlyphRun, ShapedGlyph};
use super::shaper::Shaper;
use super::typesetter::{Measures, TextLine};
use super::words::Words;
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
    has_ink: bool,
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
    shaper: Shaper,
    /// Only a bundled font has them.
    words: Option<Words>,
    outliner: Outliner,
}

/// Makes each glyph of a face once.
struct Outliner {
    /// Where on its axes a variable font stands.
    location: Location,
    /// Takes font units to a text size of 1, with y down.
    to_unit: Affine,
    /// Whether the file lacks the weight asked for.
    thicken: bool,
    /// Whether the file lacks the slant asked for.
    lean: bool,
    /// By their numbers in the font.
    glyphs: Vec<Option<Arc<Glyph>>>,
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
        let font = file.for_shaping()?.instance_builder().normalized_coords(location.coords().iter().copied()).build();
        Some(Self {
            shaper: Shaper::new(font),
            words: file.is_bundled().then(Words::default),
            extent: Extent {
                ascent: f64::from(metrics.ascent) * unit,
                descent: -f64::from(metrics.descent) * unit,
                em_ascent: if above > below { f64::from(above / (above - below)) } else { 1.0 },
                cap_height: metrics.cap_height.filter(|height| *height > 0.0).map(|height| f64::from(height) * unit),
            },
            outliner: Outliner {
                location,
                to_unit: Affine::scale_non_uniform(unit, -unit),
                thicken: cut.is_bold() && !can_be_bold,
                lean: cut.italic && attributes.style == skrifa::attribute::Style::Normal,
                glyphs: Vec::new(),
            },
            file,
        })
    }

    /// Whether it can draw `cluster`, a letter with its marks, whole or in parts.
    pub fn covers(&mut self, cluster: &str) -> bool {
        let Some(charmap) = self.file.tables().map(|tables| tables.charmap()) else { return false };
        cluster.chars().all(|character| charmap.map(character).is_some_and(|id| id != GlyphId::NOTDEF))
            || self.shaper.shape_as(cluster, false, None).is_some_and(|shaped| shaped.iter().all(|it| it.id != 0))
    }

    /// Adds `text`, which is in one script, at the right of what `measures` covers, and of `line` if there is one.
    pub fn append(
        &mut self,
        text: &str,
        right_to_left: bool,
        measures: &mut Measures,
        mut line: Option<&mut TextLine>,
    ) {
        let shaped = match &mut self.words {
            Some(words) if !right_to_left && Words::can_shape(text) => words.shape(&mut self.shaper, text),
            _ => self.shaper.shape_as(text, right_to_left, None),
        };
        let Some(shaped) = shaped else { return };
        let [across, _, _, down, ..] = self.outliner.to_unit.as_coeffs();
        let mut glyphs = Vec::new();
        if let Some(line) = &mut line {
            glyphs.reserve_exact(shaped.len());
            line.glyphs.reserve(shaped.len());
        }
        let mut so_far = *measures;
        for placed in shaped {
            let glyph = self.outliner.glyph(&self.file, placed.id);
            let shift = Vec2::new(f64::from(placed.offset[0]) * across, f64::from(placed.offset[1]) * down);
            let (offset, advance) = (Vec2::new(so_far.advance, 0.0) + shift, f64::from(placed.advance) * across);
            so_far.advance += advance;
            if let Some(glyph) = glyph {
                so_far.add_ink(glyph.bounds + offset);
            }
            if let Some(line) = &mut line {
                glyphs.push(ShapedGlyph { id: placed.id, cluster: placed.cluster as usize, offset, advance });
                line.glyphs.extend(glyph.map(|glyph| (Arc::clone(glyph), offset)));
            }
        }
        *measures = so_far;
        self.shaper.shrink();
        if let Some(line) = line {
            line.runs.push(GlyphRun {
                font_file: Arc::clone(&self.file.bytes),
                font_index: self.file.index,
                is_synthetic: self.outliner.thicken || self.outliner.lean,
                text: text.to_owned(),
                glyphs,
            });
        }
    }
}

impl Outliner {
    #[inline]
    fn glyph(&mut self, file: &FontFile, id: u32) -> Option<&Arc<Glyph>> {
        if self.glyphs.get(id as usize).is_none_or(Option::is_none) {
            self.add(file, id);
        }
        self.glyphs.get(id as usize)?.as_ref().filter(|glyph| glyph.has_ink)
    }

    #[cold]
    fn add(&mut self, file: &FontFile, id: u32) {
        // A font that numbers its glyphs past this is damaged.
        let Ok(index) = u16::try_from(id).map(usize::from) else { return };
        let outline = self.outline(file, id).unwrap_or_default();
        let (bounds, has_ink) = (outline.bounding_box(), !outline.is_empty());
        self.glyphs.resize(self.glyphs.len().max(index + 1), None);
        self.glyphs[index] = Some(Arc::new(Glyph { outline, bounds, has_ink, masks: MaskCache::default() }));
    }

    fn outline(&self, file: &FontFile, id: u32) -> Option<BezPath> {
        let mut pen = PathPen(BezPath::new());
        let glyph = file.tables()?.outline_glyphs().get(GlyphId::new(id))?;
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
