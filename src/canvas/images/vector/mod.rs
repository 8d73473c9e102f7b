//! Images that come from SVG files.
//!
//! Such an image has pixels like any other. Until they are changed it also keeps its document, and is drawn from that
//! at whatever size it appears.

mod cache;
mod cost;
mod culling;
mod document;
mod load;
mod placement;
mod shapes;

use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};

use super::within;
use crate::canvas::display_list::{Geometry, Pen};
use crate::canvas::{Canvas, CanvasError, LayerDrawing, Rgba8};
use document::{Document, Region};
use load::SvgError;
pub(in crate::canvas) use placement::Screen;
pub use placement::VectorPlacement;

/// What vector output cannot take as shapes gets this many pixels to each unit, which is 384 to a CSS inch.
const EXPORT_DENSITY: f64 = 4.0;
/// A large image gets fewer, so that it has about this many in all.
const EXPORT_PIXELS: f64 = 8e6;

/// An SVG document, or a part of one.
#[derive(Clone)]
pub struct VectorImage {
    document: Arc<Document>,
    /// Two corners, in the document's units.
    area: [DVec2; 2],
}

impl VectorImage {
    /// The width and height that a browser gives the whole document.
    pub fn natural_size(&self) -> [u32; 2] {
        self.document.size.as_uvec2().into()
    }

    /// The first picture that the document links to. No such file is read.
    pub fn linked_file(&self) -> Option<&str> {
        self.document.linked_file.as_deref()
    }

    /// Roughly the document's memory. It counts for the whole image only, since its parts may be many.
    pub fn bytes(&self) -> usize {
        if self.area == [DVec2::ZERO, self.document.size] { self.document.bytes } else { 0 }
    }

    /// The box between two corners, which are given as shares of the width and height.
    pub(super) fn part(&self, shares: [DVec2; 2]) -> Self {
        let [start, end] = self.area;
        Self { document: self.document.clone(), area: shares.map(|share| start + share * (end - start)) }
    }

    /// A canvas that shows the image, stretched to fit.
    pub fn to_canvas(&self, width: u32, height: u32) -> Result<Canvas, CanvasError> {
        let mut canvas = Canvas::new(width, height, 1.0)?;
        let ([start, end], size) = (self.area, UVec2::new(width, height));
        let scale = size.as_dvec2() / (end - start);
        if let Some(bitmap) = self.document.bitmap(Region { scale, corner: start * scale, size }) {
            canvas.put(&bitmap);
        }
        canvas.set_vector(Some(self.clone()));
        Ok(canvas)
    }
}

impl Canvas {
    /// Reads the bytes of an SVG or SVGZ file, and nothing else.
    pub fn read_svg(bytes: &[u8]) -> Result<VectorImage, SvgError> {
        let document = Document::read(bytes)?;
        Ok(VectorImage { area: [DVec2::ZERO, document.size], document: Arc::new(document) })
    }

    /// The SVG that the canvas shows, unless it has been drawn on since.
    #[inline]
    pub fn vector(&self) -> Option<VectorImage> {
        self.settled.as_ref()?.vector.clone()
    }

    pub(in crate::canvas) fn set_vector(&mut self, vector: Option<VectorImage>) {
        if vector.is_some() {
            self.settled.get_or_insert_default().vector = vector;
        }
    }

    /// Stretches the `source` box of `image`, in shares of its width and height, over the `target` box.
    pub fn vector_image(&mut self, image: &VectorImage, source: [DVec2; 2], target: [DVec2; 2], tinted: bool) {
        if !self.all_finite([source, target].map(|[a, b]| (a + b).element_sum())) {
            return;
        }
        let Some([source, target]) = within(DVec2::ONE, source, target) else { return };
        let vector = VectorPlacement { image: image.part(source), target };
        let tint = if tinted { self.style().tint } else { Rgba8::WHITE };
        let is_exported = self.is_kept_as_vectors();
        if is_exported && self.draw_as_shapes(&vector, tint) {
            return;
        }
        let (size, mut density) = (UVec2::new(self.width(), self.height()).as_dvec2(), self.density());
        if is_exported {
            let [start, end] = bounds(self.transform(), target);
            density = density
                .max(EXPORT_DENSITY.min((EXPORT_PIXELS / (end - start).min(size).element_product()).sqrt().floor()));
        }
        let screen = Screen { size: size * density, density };
        if let Some(mut placement) = vector.rasterize(self.transform(), self.style().effects.as_deref(), screen) {
            placement.layer = self.view.is_some().then(|| Arc::new(LayerDrawing::Vector(vector)));
            self.draw_with(Geometry::Image(Box::new(placement)), tint, Pen::NONE);
        }
    }
}

/// Takes the box `from` to the box `to`.
fn box_to_box(from: [DVec2; 2], to: [DVec2; 2]) -> DAffine2 {
    let scale = (to[1] - to[0]) / (from[1] - from[0]);
    DAffine2::from_translation(to[0] - from[0] * scale) * DAffine2::from_scale(scale)
}

/// The upright box around what `transform` makes of a box.
fn bounds(transform: DAffine2, [start, end]: [DVec2; 2]) -> [DVec2; 2] {
    let corners = [start, end, start.with_x(end.x), start.with_y(end.y)].map(|at| transform.transform_point2(at));
    [DVec2::min, DVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick))
}
