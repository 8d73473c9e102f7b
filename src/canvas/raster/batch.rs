//! A run of commands, worked into marks that each band can paint on its own.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd};
use glam::DAffine2;
use vello_common::kurbo::PathEl;

use super::formula::FormulaShape;
use super::image::PlacedImage;
use super::ink::{Ink, apply_clip, byte_coverage};
use super::long_text;
use super::mask::{self, PlacedMask};
use super::path::{PathRasterizer, Span};
use super::polygon::{Polygons, Slice};
use super::{BandTiles, Viewport};
use crate::canvas::display_list::{Command, Geometry};
use crate::canvas::frame::BAND_ROWS;
use crate::canvas::intricacy::BYTES_PER_PIECE;
use crate::canvas::memory::capacity_bytes;
use crate::canvas::{Blend, Effects, Rgba8};
use crate::stop::Deadline;

/// Something to paint in one band.
enum Mark {
    /// An index into `Batch::formulas`.
    Formula(u32),
    /// An index into `Batch::masks`.
    Mask(u32),
    /// An index into `Batch::images`.
    Image(u32),
    Polygon(Slice),
    Span(Span, Rgba8),
    /// The marks from here on have the effects at this index of `Batch::effects`.
    Effects(u32),
}

/// The marks of every band, each in drawing order.
struct Marks {
    /// With the index of the effects that its last mark has.
    bands: Vec<(Vec<Mark>, u32)>,
    /// The index of the effects of the command being added.
    effects: u32,
}

impl Marks {
    #[inline]
    fn file(&mut self, band: usize, mark: Mark) {
        let (marks, effects) = &mut self.bands[band];
        if std::mem::replace(effects, self.effects) != self.effects {
            marks.push(Mark::Effects(self.effects));
        }
        marks.push(mark);
    }

    #[inline]
    fn file_under_rows(&mut self, rows: &Range<usize>, mark: impl Fn() -> Mark) {
        if !rows.is_empty() {
            (rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)).for_each(|band| self.file(band, mark()));
        }
    }
}

pub(super) struct Batch {
    viewport: Viewport,
    marks: Marks,
    /// The first is `None`, for ordinary drawing.
    effects: Vec<Option<Arc<Effects>>>,
    images: Vec<PlacedImage>,
    formulas: Vec<FormulaShape>,
    masks: Vec<PlacedMask>,
    polygons: Polygons,
    paths: PathRasterizer,
    /// The most elements that one path has had.
    longest_path: usize,
}

impl Batch {
    pub fn new(viewport: Viewport, level: Level) -> Self {
        Self {
            viewport,
            marks: Marks { bands: (0..viewport.bands()).map(|_| (Vec::new(), 0)).collect(), effects: 0 },
            effects: Vec::new(),
            images: Vec::new(),
            formulas: Vec::new(),
            masks: Vec::new(),
            polygons: Polygons::new(viewport),
            paths: PathRasterizer::new(viewport, level),
            longest_path: 0,
        }
    }

    /// Roughly the memory that it keeps.
    pub fn bytes(&self) -> usize {
        /// A mark comes with sides or coverage, which take about twice as much as it does.
        const WITH_COVERAGE: usize = 3;
        let marks: usize = self.marks.bands.iter().map(|(marks, _)| capacity_bytes(marks)).sum();
        size_of::<Self>()
            + (capacity_bytes(&self.marks.bands) + marks) * WITH_COVERAGE
            + capacity_bytes(&self.images)
            + capacity_bytes(&self.formulas)
            + capacity_bytes(&self.masks)
            + self.longest_path * BYTES_PER_PIECE
    }

    /// Lets go of the clips, bitmaps and glyphs, once they are painted.
    pub fn release_shared(&mut self) {
        self.effects.clear();
        self.images.clear();
        self.masks.clear();
    }

    /// Replaces the marks with those of `commands`.
    pub fn prepare(&mut self, commands: &[Command], path_elements: &[PathEl], deadline: &Deadline) {
        for (marks, effects) in &mut self.marks.bands {
            marks.clear();
            *effects = 0;
        }
        self.marks.effects = 0;
        self.release_shared();
        self.effects.push(None);
        self.formulas.clear();
        self.polygons.clear();
        self.paths.clear();
        for command in commands {
            if command.effects.as_ref().map(Arc::as_ptr)
                != self.effects[self.marks.effects as usize].as_ref().map(Arc::as_ptr)
            {
                self.marks.effects = self.effects.len() as u32;
                self.effects.push(command.effects.clone());
            }
            let to_pixels = DAffine2 {
                matrix2: command.transform.matrix2 * self.viewport.density,
                translation: command.transform.translation * self.viewport.density,
            };
            let has_ink = command.fill.is_visible() || command.pen.is_visible();
            if has_ink && to_pixels.is_finite() && to_pixels.matrix2.determinant() != 0.0 {
                self.add(command, &to_pixels, path_elements, deadline);
            }
        }
    }

    #[inline]
    fn add(&mut self, command: &Command, to_pixels: &DAffine2, path_elements: &[PathEl], deadline: &Deadline) {
        let marks = &mut self.marks;
        if let Some(shape) = FormulaShape::new(command, to_pixels, &self.viewport) {
            if !shape.columns.is_empty() {
                let index = self.formulas.len() as u32;
                marks.file_under_rows(&shape.rows, || Mark::Formula(index));
                self.formulas.push(shape);
            }
        } else if let Geometry::Image(placement) = &command.geometry {
            if let Some(image) = PlacedImage::new(placement, command.fill, to_pixels, &self.viewport) {
                let index = self.images.len() as u32;
                marks.file_under_rows(&image.rows, || Mark::Image(index));
                self.images.push(image);
            }
        } else if let Geometry::Text { line, origin, size } = &command.geometry
            && !command.pen.is_visible()
            && let Some(size) = mask::upright_size(*size, to_pixels)
        {
            let origin = to_pixels.transform_point2(*origin);
            for mask in mask::place_line(line, origin, size, command.fill, self.viewport) {
                deadline.check();
                let index = self.masks.len() as u32;
                marks.file_under_rows(&mask.rows, || Mark::Mask(index));
                self.masks.push(mask);
            }
        } else {
            deadline.check();
            if let Geometry::Path(range) = &command.geometry {
                self.longest_path = self.longest_path.max(range.len());
                let file = |band, slice| marks.file(band, Mark::Polygon(slice));
                if self.polygons.add(&path_elements[range.clone()], (command.fill, &command.pen), to_pixels, file) {
                    return;
                }
            }
            let mut scan = |command: &Command| {
                self.paths.rasterize(command, to_pixels, path_elements, |span, color| {
                    deadline.check();
                    marks.file(usize::from(span.row) / BAND_ROWS, Mark::Span(span, color));
                });
            };
            match &command.geometry {
                Geometry::Text { line, origin, size } if line.glyphs.len() > long_text::MAX_GLYPHS => {
                    long_text::for_visible_parts(command, (line, *origin, *size), to_pixels, self.viewport, scan);
                }
                _ => scan(command),
            }
        }
    }

    pub fn touches(&self, band: usize) -> bool {
        !self.marks.bands[band].0.is_empty()
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, band: usize, tiles: &mut BandTiles, deadline: &Deadline) {
        let mut before = Vec::new();
        for run in self.marks.bands[band].0.chunk_by(|_, next| !matches!(next, Mark::Effects(_))) {
            let effects = match run[0] {
                Mark::Effects(index) => self.effects[index as usize].as_deref(),
                _ => None,
            };
            tiles.blend = effects.map_or(Blend::Normal, Effects::blend);
            let mask = effects.and_then(|effects| effects.clip.as_ref()?.mask.bands.get(band));
            if mask.is_some() {
                before.clear();
                before.extend_from_slice(tiles.tiles);
            }
            self.paint_marks(simd, band, run, tiles, deadline);
            if let Some(mask) = mask {
                apply_clip(simd, tiles.tiles, &before, mask);
            }
        }
    }

    #[inline(always)]
    fn paint_marks<S: Simd>(&self, simd: S, band: usize, marks: &[Mark], tiles: &mut BandTiles, deadline: &Deadline) {
        for mark in marks {
            deadline.check();
            match mark {
                Mark::Effects(_) => {}
                Mark::Image(index) => self.images[*index as usize].paint(simd, tiles),
                Mark::Formula(index) => self.formulas[*index as usize].paint(simd, tiles),
                Mark::Mask(index) => self.masks[*index as usize].paint(simd, tiles),
                Mark::Polygon(slice) => slice.paint(simd, self.polygons.sides(band, slice), tiles),
                Mark::Span(span, color) => {
                    let ink = Ink::new(simd, *color, tiles.blend);
                    let columns = usize::from(span.columns.start)..usize::from(span.columns.end);
                    let tiles = &mut tiles.row(span.row.into())[columns];
                    let Some(levels) = self.paths.levels(span) else {
                        ink.cover(tiles);
                        continue;
                    };
                    for (tile, &levels) in tiles.iter_mut().zip(levels) {
                        ink.paint(tile, byte_coverage(simd, levels, Span::PIXEL_ORDER));
                    }
                }
            }
        }
    }
}
