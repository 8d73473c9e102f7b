//! A run of commands, worked into marks that each band can paint on its own.

mod styled;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, Simd};
use glam::DAffine2;
use vello_common::kurbo::PathEl;

use super::formula::FormulaShape;
use super::image::PlacedImage;
use super::ink::gradient::{PlacedGradient, Ramps};
use super::ink::{Brush, Paint, PlainBrush, apply_clip, byte_coverage};
use super::long_text;
use super::mask::{self, PlacedMask};
use super::path::{PathRasterizer, Span};
use super::polygon::{Polygons, Slice, Subpaths};
use super::{BandTiles, Viewport, apart};
use crate::canvas::display_list::{Command, Geometry};
use crate::canvas::frame::{BAND_ROWS, Band};
use crate::canvas::intricacy::BYTES_PER_PIECE;
use crate::canvas::memory::capacity_bytes;
use crate::canvas::{Blend, Clip, Rgba8};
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
    /// The marks from here on have the setting at this index of `Batch::settings`.
    Setting(u32),
}

/// How marks reach the pixels.
#[derive(Default)]
struct Setting {
    blend: Blend,
    clip: Option<Arc<Clip>>,
    gradient: Option<PlacedGradient>,
}

/// The marks of every band, each in drawing order.
struct Marks {
    /// With the index of the setting that its last mark has.
    bands: Vec<(Vec<Mark>, u32)>,
    /// The index of the setting of the marks being added.
    setting: u32,
}

impl Marks {
    #[inline]
    fn file(&mut self, band: usize, mark: Mark) {
        let (marks, setting) = &mut self.bands[band];
        if std::mem::replace(setting, self.setting) != self.setting {
            marks.push(Mark::Setting(self.setting));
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
    /// The first is that of ordinary drawing.
    settings: Vec<Setting>,
    ramps: Ramps,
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
            marks: Marks { bands: (0..viewport.bands()).map(|_| (Vec::new(), 0)).collect(), setting: 0 },
            settings: Vec::new(),
            ramps: Ramps::default(),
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
            + capacity_bytes(&self.settings)
            + self.ramps.bytes()
            + capacity_bytes(&self.images)
            + capacity_bytes(&self.formulas)
            + capacity_bytes(&self.masks)
            + self.longest_path * BYTES_PER_PIECE
    }

    /// Lets go of the clips, bitmaps and glyphs, once they are painted.
    pub fn release_shared(&mut self) {
        self.settings.clear();
        self.images.clear();
        self.masks.clear();
    }

    /// Replaces the marks with those of `commands`.
    pub fn prepare(&mut self, commands: &[Command], path_elements: &[PathEl], deadline: &Deadline) {
        for (marks, setting) in &mut self.marks.bands {
            marks.clear();
            *setting = 0;
        }
        self.marks.setting = 0;
        self.release_shared();
        self.settings.push(Setting::default());
        self.ramps.clear();
        self.formulas.clear();
        self.polygons.clear();
        self.paths.clear();
        for command in commands {
            let to_pixels = DAffine2 {
                matrix2: command.transform.matrix2 * self.viewport.density,
                translation: command.transform.translation * self.viewport.density,
            };
            let has_ink = command.fill.is_visible() || command.pen.is_visible();
            if !has_ink || !to_pixels.is_finite() || to_pixels.matrix2.determinant() == 0.0 {
                continue;
            }
            if let Some(effects) = &command.effects {
                self.add_styled((command, effects), &to_pixels, path_elements, deadline);
            } else {
                self.marks.setting = 0;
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
                let path = (&path_elements[range.clone()], Subpaths::Anywhere);
                if self.polygons.add(path, (command.fill, &command.pen), to_pixels, file) {
                    return;
                }
            }
            long_text::in_parts(command, to_pixels, self.viewport, |part| {
                self.scan(part, to_pixels, path_elements, deadline);
            });
        }
    }

    /// Adds `command` by the general path.
    fn scan(&mut self, command: &Command, to_pixels: &DAffine2, path_elements: &[PathEl], deadline: &Deadline) {
        self.paths.rasterize(command, to_pixels, path_elements, |span, color| {
            deadline.check();
            self.marks.file(usize::from(span.row) / BAND_ROWS, Mark::Span(span, color));
        });
    }

    pub fn touches(&self, band: usize) -> bool {
        !self.marks.bands[band].0.is_empty()
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, band: usize, tiles: &mut BandTiles, deadline: &Deadline) {
        // A clip costs a copy of the band, so runs in a row that have the same one share that.
        let (mut before, mut mask): (Vec<_>, Option<&Band>) = (Vec::new(), None);
        for run in self.marks.bands[band].0.chunk_by(|_, next| !matches!(next, Mark::Setting(_))) {
            let setting = &self.settings[if let Mark::Setting(index) = run[0] { index as usize } else { 0 }];
            let next_mask = setting.clip.as_ref().and_then(|clip| clip.mask.bands.get(band));
            if next_mask.map(std::ptr::from_ref) != mask.map(std::ptr::from_ref) {
                if let Some(mask) = std::mem::replace(&mut mask, next_mask) {
                    apply_clip(simd, tiles.tiles, &before, mask);
                }
                if mask.is_some() {
                    before.clear();
                    before.extend_from_slice(tiles.tiles);
                }
            }
            tiles.blend = setting.blend;
            match &setting.gradient {
                None => self.paint_marks(simd, PlainBrush, band, run, tiles, deadline),
                Some(gradient) => apart(
                    simd,
                    #[inline(always)]
                    || self.paint_marks(simd, self.ramps.brush(gradient), band, run, tiles, deadline),
                ),
            }
        }
        if let Some(mask) = mask {
            apply_clip(simd, tiles.tiles, &before, mask);
        }
    }

    #[inline(always)]
    fn paint_marks<S: Simd>(
        &self,
        simd: S,
        brush: impl Brush<S>,
        band: usize,
        marks: &[Mark],
        tiles: &mut BandTiles,
        deadline: &Deadline,
    ) {
        for mark in marks {
            deadline.check();
            match mark {
                Mark::Setting(_) => {}
                Mark::Image(index) => self.images[*index as usize].paint(simd, tiles),
                Mark::Formula(index) => self.formulas[*index as usize].paint(simd, brush, tiles),
                Mark::Mask(index) => self.masks[*index as usize].paint(simd, brush, tiles),
                Mark::Polygon(slice) => slice.paint(simd, brush, self.polygons.sides(band, slice), tiles),
                Mark::Span(span, color) => {
                    let ink = brush.ink(simd, *color, tiles.blend);
                    let columns = usize::from(span.columns.start)..usize::from(span.columns.end);
                    let (first, row) = (columns.start, span.row.into());
                    let tiles = &mut tiles.row(row)[columns];
                    let Some(levels) = self.paths.levels(span) else {
                        ink.cover_from(tiles, [first, row]);
                        continue;
                    };
                    for (offset, (tile, &levels)) in tiles.iter_mut().zip(levels).enumerate() {
                        ink.paint_at(tile, [first + offset, row], byte_coverage(simd, levels, Span::PIXEL_ORDER));
                    }
                }
            }
        }
    }
}
