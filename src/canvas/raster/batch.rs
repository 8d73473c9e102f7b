//! A run of commands, worked into marks that each band can paint on its own.

use std::ops::Range;

use fearless_simd::{Level, Simd};
use glam::DAffine2;
use vello_common::kurbo::PathEl;

use super::formula::FormulaShape;
use super::ink::{Ink, byte_coverage};
use super::mask::{self, PlacedMask};
use super::path::{PathRasterizer, Span};
use super::{BandTiles, Viewport};
use crate::canvas::Rgba8;
use crate::canvas::display_list::{Command, Geometry};
use crate::canvas::frame::BAND_ROWS;

/// Something to paint in one band.
enum Mark {
    /// An index into `Batch::formulas`.
    Formula(u32),
    /// An index into `Batch::masks`.
    Mask(u32),
    Span(Span, Rgba8),
}

pub(super) struct Batch {
    viewport: Viewport,
    /// For each band, its marks in drawing order.
    marks: Vec<Vec<Mark>>,
    formulas: Vec<FormulaShape>,
    masks: Vec<PlacedMask>,
    paths: PathRasterizer,
}

impl Batch {
    pub fn new(viewport: Viewport, level: Level) -> Self {
        Self {
            viewport,
            marks: (0..viewport.rows.div_ceil(BAND_ROWS)).map(|_| Vec::new()).collect(),
            formulas: Vec::new(),
            masks: Vec::new(),
            paths: PathRasterizer::new(viewport, level),
        }
    }

    /// Replaces the marks with those of `commands`.
    pub fn prepare(&mut self, commands: &[Command], path_elements: &[PathEl]) {
        self.marks.iter_mut().for_each(Vec::clear);
        self.formulas.clear();
        self.masks.clear();
        self.paths.clear();
        for command in commands {
            let to_pixels = DAffine2 {
                matrix2: command.transform.matrix2 * self.viewport.density,
                translation: command.transform.translation * self.viewport.density,
            };
            let has_ink = command.fill.is_visible() || command.pen.is_visible();
            if has_ink && to_pixels.is_finite() && to_pixels.matrix2.determinant() != 0.0 {
                self.add(command, &to_pixels, path_elements);
            }
        }
    }

    #[inline]
    fn add(&mut self, command: &Command, to_pixels: &DAffine2, path_elements: &[PathEl]) {
        let marks = &mut self.marks;
        if let Some(shape) = FormulaShape::new(command, to_pixels, &self.viewport) {
            if !shape.columns.is_empty() {
                let index = self.formulas.len() as u32;
                file_under_rows(marks, &shape.rows, || Mark::Formula(index));
                self.formulas.push(shape);
            }
        } else if let Geometry::Text { line, origin, size } = &command.geometry
            && !command.pen.is_visible()
            && let Some(size) = mask::upright_size(*size, to_pixels)
        {
            let origin = to_pixels.transform_point2(*origin);
            for mask in mask::place_line(line, origin, size, command.fill, self.viewport) {
                let index = self.masks.len() as u32;
                file_under_rows(marks, &mask.rows, || Mark::Mask(index));
                self.masks.push(mask);
            }
        } else {
            self.paths.rasterize(command, to_pixels, path_elements, |span, color| {
                marks[usize::from(span.row) / BAND_ROWS].push(Mark::Span(span, color));
            });
        }
    }

    pub fn touches(&self, band: usize) -> bool {
        !self.marks[band].is_empty()
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, band: usize, tiles: &mut BandTiles) {
        for mark in &self.marks[band] {
            match mark {
                Mark::Formula(index) => self.formulas[*index as usize].paint(simd, tiles),
                Mark::Mask(index) => self.masks[*index as usize].paint(simd, tiles),
                Mark::Span(span, color) => {
                    let ink = Ink::new(simd, *color);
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

#[inline]
fn file_under_rows(marks: &mut [Vec<Mark>], rows: &Range<usize>, mark: impl Fn() -> Mark) {
    if !rows.is_empty() {
        for band in &mut marks[rows.start / BAND_ROWS..rows.end.div_ceil(BAND_ROWS)] {
            band.push(mark());
        }
    }
}
