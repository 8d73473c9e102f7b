//! Makes a blurred image of one fill or stroke.
//!
//! A blur leaves no fine detail, so the shape is drawn on a grid of cells that grow with the blur, and the image is
//! enlarged as it is painted. The blur is then only a few cells wide, however many pixels that is.

use std::sync::Arc;

use glam::{DAffine2, DVec2};
use vello_common::kurbo::{Affine, PathEl, Rect};

use super::Surface;
use super::bounds::bounds;
use super::cells::Cells;
use crate::canvas::bitmap::scale;
use crate::canvas::blur::{MAX_NARROW, blur_narrowly, reach};
use crate::canvas::display_list::{Command, Geometry, Pen, Placement, to_point};
use crate::canvas::raster::{Rasterizer, mask};
use crate::canvas::{Bitmap, Blend, Effects, Frame, MAX_SIDE, Rgba8};
use crate::stop::Deadline;

/// In pixels. So wide a blur is flat across any picture.
const MAX_DEVIATION: f64 = 1e8;
/// A path with more elements may cross itself within a cell, which would spoil the cell's coverage.
const MAX_PLAIN_ELEMENTS: usize = 24;
/// The most samples along each side of a cell.
const MAX_SAMPLES: f64 = 32.0;
/// How many samples a patch may take, beyond twice the pixels of the picture.
const SPARE_SAMPLES: f64 = 1e6;

pub(super) struct Patch {
    /// Its transform leads to cells.
    shape: Command,
    /// The colour to give to the shape's alpha, or `None` to keep its own.
    tint: Option<Rgba8>,
    /// In cells, as are the boxes.
    deviation: f64,
    /// What is drawn.
    ink: Rect,
    /// What is blurred: the ink, and as far as it spreads.
    area: Rect,
    /// Along each side of a cell.
    samples: usize,
    cells_to_units: DAffine2,
}

impl Patch {
    /// `deviation` is in sketch units. `None` if nothing would show.
    pub fn new(
        mut shape: Command,
        tint: Option<Rgba8>,
        deviation: f64,
        path_elements: &[PathEl],
        surface: Surface,
    ) -> Option<Self> {
        let deviation = (deviation * surface.density).min(MAX_DEVIATION);
        // Larger cells get a wider blur, so that the eye finds no facets.
        let cell = (deviation / (deviation / 4.0).clamp(1.5, 4.0)).round().max(1.0);
        // Averaging over a cell and enlarging it both blur a little already.
        let blurred_already = if cell > 1.0 { 0.25 } else { 0.0 };
        let deviation = ((deviation / cell).powi(2) - blurred_already).sqrt().min(MAX_NARROW);

        let mut to_pixels = DAffine2::from_scale(DVec2::splat(surface.density)) * shape.transform;
        let ink = bounds(&shape, Affine::new(to_pixels.to_cols_array()), path_elements);
        // The grid moves with the shape. On a shared one, the rounding of many faint shadows would add up to squares.
        let grid_through = |place: f64| if place.is_finite() { place.rem_euclid(cell) - cell } else { 0.0 };
        let mut corner = DVec2::new(ink.x0, ink.y0).floor().map(grid_through);
        let is_plain = match &shape.geometry {
            Geometry::Image(_) => false,
            Geometry::Path(elements) => elements.len() <= MAX_PLAIN_ELEMENTS,
            Geometry::Text { .. } if shape.pen.is_visible() => false,
            Geometry::Text { origin, size, .. } if cell > 1.0 => {
                // Glyphs are stamped with their baseline on a whole pixel, so it must lie on a whole cell too.
                let baseline = to_pixels.transform_point2(*origin).y;
                let snapped = if mask::upright_size(*size, &to_pixels).is_some() { baseline.round() } else { baseline };
                to_pixels.translation.y += snapped - baseline;
                corner.y = grid_through(snapped);
                true
            }
            _ => true,
        };
        let cells_to_pixels = DAffine2::from_scale_angle_translation(DVec2::splat(cell), 0.0, corner);
        shape.transform = cells_to_pixels.inverse() * to_pixels;

        // Ink outside the picture counts as far as it spreads into it.
        let (end, margin) = ((surface.size - corner) / cell, reach(deviation) as f64 + 1.0);
        let view = Rect::new(0.0, 0.0, end.x, end.y).expand().inflate(margin, margin);
        let ink = (ink - to_point(corner).to_vec2()).scale_from_origin(cell.recip());
        let ink = ink.inflate(0.75, 0.75).intersect(view);
        if !(ink.area() > 0.0 && shape.transform.is_finite()) {
            return None;
        }
        let ink = ink.expand();
        let affordable = ((2.0 * surface.size.element_product() + SPARE_SAMPLES) / ink.area()).sqrt();
        let affordable = affordable.min(1.5 * f64::from(MAX_SIDE) / ink.size().max_side());
        Some(Self {
            shape,
            tint,
            deviation,
            ink,
            area: ink.inflate(margin - 1.0, margin - 1.0).intersect(view),
            samples: if is_plain { 1 } else { cell.min(affordable).clamp(1.0, MAX_SAMPLES) as usize },
            cells_to_units: DAffine2::from_scale(DVec2::splat(surface.density.recip())) * cells_to_pixels,
        })
    }

    /// Roughly how many pixels it takes to make.
    pub fn pixels(&self) -> usize {
        self.area.area() as usize + self.ink.area() as usize * self.samples * self.samples
    }

    /// `None` if it comes out blank.
    pub fn into_image(mut self, path_elements: &[PathEl], deadline: &Deadline) -> Option<Command> {
        deadline.check();
        let effects = self.shape.effects.clone();
        let sampled = self.sample(path_elements, deadline);
        let (bitmap, start) = match self.tint {
            Some(tint) => {
                let tint = scale(u32::from_le_bytes(tint.0) | 0xff00_0000, tint.alpha().into());
                let alphas = self.blurred(sampled, |pixel| [(pixel >> 24) as u8], deadline);
                alphas.trimmed(127 / (tint >> 24).max(1) as u8, |[alpha]| scale(tint, alpha.into()))
            }
            None => self.blurred(sampled, u32::to_le_bytes, deadline).trimmed(0, u32::from_le_bytes),
        }?;
        let start = DVec2::new(self.area.x0, self.area.y0) + start;
        let size = DVec2::new(bitmap.width.into(), bitmap.height.into());
        let target = [start, start + size].map(|corner| self.cells_to_units.transform_point2(corner));
        let placement = Placement { bitmap, source: [DVec2::ZERO, size], target, smooth: true, layer: None };
        let geometry = Geometry::Image(Box::new(placement));
        Some(Command { geometry, transform: DAffine2::IDENTITY, fill: Rgba8::WHITE, pen: Pen::NONE, effects })
    }

    /// Draws the shape on nothing, free of clips and blend modes.
    fn sample(&mut self, path_elements: &[PathEl], deadline: &Deadline) -> Bitmap {
        let shape = &mut self.shape;
        shape.transform.translation -= DVec2::new(self.ink.x0, self.ink.y0);
        let changes_ink = |effects: &Arc<Effects>| {
            effects.dash.is_some() || effects.fill_gradient.is_some() || effects.stroke_gradient.is_some()
        };
        shape.effects = shape.effects.take().filter(changes_ink).map(|effects| {
            Arc::new(Effects { chosen: Blend::Normal, erasing: None, clip: None, ..(*effects).clone() })
        });
        let [width, height] = [self.ink.width(), self.ink.height()].map(|cells| cells as u32 * self.samples as u32);
        let mut rasterizer = Rasterizer::new(Frame::blank(width, height), self.samples as f64);
        rasterizer.draw_batches(None, &[std::slice::from_ref(shape)], path_elements, deadline);
        rasterizer.pixels.to_bitmap()
    }

    /// The cells of the area, with the `levels` that count.
    fn blurred<const CHANNELS: usize>(
        &self,
        sampled: Bitmap,
        levels: impl Fn(u32) -> [u8; CHANNELS],
        deadline: &Deadline,
    ) -> Cells<CHANNELS> {
        let mut cells = Cells::blank(self.area.width() as usize, self.area.height() as usize);
        let start = self.ink.origin() - self.area.origin();
        cells.fill_from(sampled, [start.x as usize, start.y as usize], self.samples, levels);
        blur_narrowly(&mut cells.levels, cells.width, self.deviation, &|| deadline.check());
        cells
    }
}
