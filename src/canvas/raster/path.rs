//! The general way to a shape's coverage: outline it, and let Vello's rasteriser scan it.

use std::ops::Range;

use fearless_simd::Level;
use glam::DAffine2;
use vello_common::geometry::RectU16;
use vello_common::kurbo::{Affine, PathEl, Rect};
use vello_common::peniko::Fill;
use vello_common::strip::{StripFillSegment, visit_strip_fill_segments};
use vello_common::strip_generator::{GenerationMode, StripGenerator, StripStorage};

use super::outline::{Purpose, add_outline};
use super::stroke::Stroker;
use super::{Viewport, confine};
use crate::canvas::Rgba8;
use crate::canvas::display_list::{Command, Pen};
use crate::canvas::frame::TILE_SIDE;

/// How far, in pixels, a curve may stray from its true course. Vello's own 0.25 shows facets.
pub(super) const TOLERANCE: f64 = 0.05;
/// Vello cannot number many more lines than this in one path.
const MAX_LINES: usize = 1 << 24;

/// Vello keeps a record for every tile that every line crosses. A path that is longer than this, in
/// pixels, is scanned a slab of rows at a time.
pub(super) const MAX_TRAVEL: f64 = 1e7;

const _: () = assert!(vello_common::tile::Tile::WIDTH as usize == TILE_SIDE);
const _: () = assert!(vello_common::tile::Tile::HEIGHT as usize == TILE_SIDE);

/// How many pixels long the longer of a shape's two units is.
pub(super) fn largest_scale(to_pixels: Affine) -> f64 {
    let [a, b, c, d, ..] = to_pixels.as_coeffs();
    a.hypot(b).max(c.hypot(d))
}

/// Neighbouring tiles in one row that a path covers.
pub(super) struct Span {
    pub row: u16,
    pub columns: Range<u16>,
    /// Where its coverage starts, or `None` if every pixel is covered.
    first_level: Option<u32>,
}

impl Span {
    /// Which of a tile's coverage levels belongs to each pixel: Vello goes column by column.
    pub const PIXEL_ORDER: [u32; 16] = [0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15];

    fn new(segment: StripFillSegment, first_level: Option<u32>) -> Self {
        Self { row: segment.tile_y, columns: segment.tile_x0..segment.tile_x1, first_level }
    }
}

/// Turns paths into spans, and holds their coverage until it is cleared.
pub(super) struct PathRasterizer {
    /// The picture, in tiles.
    bounds: RectU16,
    generator: StripGenerator,
    storage: StripStorage,
    stroker: Stroker,
    outline: Vec<PathEl>,
    lines: Vec<PathEl>,
}

impl PathRasterizer {
    pub fn new(viewport: Viewport, level: Level) -> Self {
        let [columns, rows, side] = [viewport.columns, viewport.rows, TILE_SIDE].map(|n| n as u16);
        Self {
            bounds: RectU16::new(0, 0, columns, rows),
            generator: StripGenerator::new(columns * side, rows * side, level),
            storage: StripStorage::new(GenerationMode::Replace),
            stroker: Stroker::default(),
            outline: Vec::new(),
            lines: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.storage.clear();
    }

    /// The coverage of each tile in `span`, or `None` if it is full.
    #[inline(always)]
    pub fn levels(&self, span: &Span) -> Option<&[[u8; 16]]> {
        Some(self.storage.alphas[span.first_level? as usize..].as_chunks().0)
    }

    /// Emits the spans of the command's fill, then those of its stroke.
    pub fn rasterize(
        &mut self,
        command: &Command,
        to_pixels: &DAffine2,
        path_elements: &[PathEl],
        mut emit: impl FnMut(Span, Rgba8),
    ) {
        let to_pixels = Affine::new(to_pixels.to_cols_array());
        let scale = largest_scale(to_pixels);
        for (purpose, color, visible) in [
            (Purpose::Fill, command.fill, command.fill.is_visible()),
            (Purpose::Stroke, command.pen.color, command.pen.is_visible()),
        ] {
            if !visible || !scale.is_normal() {
                continue;
            }
            self.outline.clear();
            add_outline(&mut self.outline, &command.geometry, path_elements, purpose, TOLERANCE / scale);
            let mut to_pixels = to_pixels;
            if purpose == Purpose::Stroke {
                to_pixels = to_pixels.pre_scale(1.0 / scale);
                self.expand_stroke(&command.pen, scale, to_pixels);
            }
            self.scan(to_pixels, |span| emit(span, color));
        }
    }

    /// Emits the spans that fill `path`.
    pub fn fill(&mut self, path: &[PathEl], to_pixels: Affine, emit: impl FnMut(Span)) {
        self.outline.clear();
        self.outline.extend_from_slice(path);
        self.scan(to_pixels, emit);
    }

    /// The picture and a little more, in pixels.
    pub fn view(&self) -> Rect {
        Rect::new(0.0, 0.0, self.generator.width().into(), self.generator.height().into()).inflate(1.0, 1.0)
    }

    /// Replaces the outline with the edge of its stroke, enlarged by `scale`. Working at the size
    /// it will be seen keeps the stroker's numbers in a range where it is quick and exact.
    fn expand_stroke(&mut self, pen: &Pen, scale: f64, enlarged_to_pixels: Affine) {
        if confine::transform(&mut self.outline, Affine::scale(scale)).is_none() {
            return self.outline.clear();
        }
        let pen = Pen { weight: (pen.weight * scale).min(confine::FAR), ..*pen };
        let view = enlarged_to_pixels.inverse().transform_rect_bbox(self.view());
        self.stroker.expand(&mut self.outline, &pen, view, TOLERANCE);
    }

    fn scan(&mut self, to_pixels: Affine, mut emit: impl FnMut(Span)) {
        let Some(size) = confine::transform(&mut self.outline, to_pixels) else { return };
        let (view, lines) = (self.view(), &mut self.lines);
        lines.clear();
        confine::flatten_within(&self.outline, size, view, TOLERANCE, lines);
        if lines.is_empty() || lines.len() > MAX_LINES {
            return;
        }
        let slabs = (confine::travel(lines) / MAX_TRAVEL).ceil() as u16;
        if slabs <= 1 {
            return self.scan_lines(self.bounds, &mut emit);
        }
        let (all, rows) = (self.bounds, self.bounds.y1.div_ceil(slabs));
        for top in (0..all.y1).step_by(rows.into()) {
            let bounds = RectU16::new(0, top, all.x1, (top + rows).min(all.y1));
            let [y0, y1] = [bounds.y0, bounds.y1].map(|row| f64::from(row) * TILE_SIDE as f64);
            self.lines.clear();
            confine::flatten_within(&self.outline, confine::FAR, Rect { y0, y1, ..view }, TOLERANCE, &mut self.lines);
            self.scan_lines(bounds, &mut emit);
        }
    }

    fn scan_lines(&mut self, bounds: RectU16, mut emit: impl FnMut(Span)) {
        let (lines, storage) = (self.lines.iter().copied(), &mut self.storage);
        self.generator.generate_filled_path(lines, Fill::NonZero, Affine::IDENTITY, None, storage, None);
        visit_strip_fill_segments(
            &storage.strips,
            bounds,
            &mut emit,
            |emit, edge| emit(Span::new(edge.fill, Some(edge.alpha_idx))),
            |emit, inside| emit(Span::new(inside, None)),
        );
    }
}
