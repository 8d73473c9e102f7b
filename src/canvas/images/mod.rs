//! Drawing images on a canvas, and reading and replacing its pixels.

mod detail;
#[cfg(feature = "jit")]
mod rows;
mod stretch;
mod vector;
mod written;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use vector::VectorImage;
pub(super) use vector::{Screen, VectorPlacement};
pub(super) use written::Written;

use super::display_list::{Command, Geometry, Pen, Placement};
use super::view::Start;
use super::{Bitmap, Canvas, CanvasError, Color, Frame, LayerDrawing, Rgba8};

/// The canvas's pixels in whichever forms are to hand, kept until something is drawn.
#[derive(Default)]
pub(super) struct Settled {
    frame: Option<Frame>,
    /// See [`Canvas::row_table`].
    #[cfg(feature = "jit")]
    rows: Vec<usize>,
    bitmap: Option<Bitmap>,
    /// At the size of `pixels`, where that is not the canvas's.
    view: Option<Bitmap>,
    pub drawing: Option<Arc<LayerDrawing>>,
    /// The SVG that the pixels were made from.
    vector: Option<VectorImage>,
}

impl Canvas {
    /// A canvas that starts as `bitmap`, with `density` of its pixels to each unit.
    pub fn from_bitmap(bitmap: &Bitmap, density: f64) -> Result<Self, CanvasError> {
        let units = |pixels: u32| (f64::from(pixels) / density).round().max(1.0) as u32;
        let mut canvas = Self::new(units(bitmap.width), units(bitmap.height), density)?;
        canvas.put(bitmap);
        Ok(canvas)
    }

    /// The width and height in pixels.
    pub fn pixel_size(&self) -> [u32; 2] {
        self.size.in_pixels().map(|side| side as u32)
    }

    /// The picture so far, once the rasteriser has caught up.
    pub fn frame(&mut self) -> &Frame {
        let kept = self.settled.as_mut().and_then(|settled| settled.frame.take());
        let frame = kept.unwrap_or_else(|| self.end_frame().wait());
        self.settled.get_or_insert_default().frame.insert(frame)
    }

    /// The picture so far, in the form that is drawn from. Straight after [`Canvas::put`], that needs no waiting.
    pub fn bitmap(&mut self) -> Bitmap {
        let kept = self.kept_bitmap().cloned();
        let bitmap = kept.unwrap_or_else(|| self.frame().to_bitmap());
        // A layer has no frames, so its chapters end when it is used.
        self.close_full_chapter(1);
        self.settled.get_or_insert_default().bitmap.insert(bitmap).clone()
    }

    pub(super) fn kept_bitmap(&self) -> Option<&Bitmap> {
        self.settled.as_ref()?.bitmap.as_ref()
    }

    /// Replaces `out` with red, green, blue and straight alpha for each pixel, row by row.
    pub fn write_rgba(&mut self, out: &mut Vec<u8>) {
        let background = self.list.base.filter(|_| self.list.commands.is_empty() && self.clipping.is_none());
        match (self.kept_bitmap(), background) {
            (Some(bitmap), _) => bitmap.write_rgba(out),
            (_, Some(color)) => {
                let [width, height] = self.pixel_size();
                out.resize(4 * width as usize * height as usize, 0);
                out.as_chunks_mut().0.fill(color.0);
            }
            _ => self.frame().write_rgba(out),
        }
    }

    /// Replaces every pixel, whatever the style. A bitmap of another size is stretched to fit.
    pub fn put(&mut self, bitmap: &Bitmap) {
        self.abandon_clip();
        let [width, height] = self.pixel_size();
        let bitmap = bitmap.resize(width, height);
        self.list.restart(Rgba8::TRANSPARENT);
        self.list.push(Command::covering(bitmap.clone(), dvec2(width.into(), height.into()) / self.density(), false));
        self.restart_journal(Start::Bitmap(bitmap.clone()));
        if self.list.is_full() {
            self.submit_full_list();
        }
        self.settled = Some(Box::new(Settled { bitmap: Some(bitmap), ..Settled::default() }));
    }

    /// Multiplies the colours of later images. White leaves them as they are.
    pub fn tint(&mut self, color: Color) {
        self.state.style.tint = self.checked_color(color);
    }

    /// Two opposite corners of the box that an image's four numbers describe.
    pub fn image_box(&self, [x, y, width, height]: [f64; 4]) -> [DVec2; 2] {
        self.style().image_mode.corners(dvec2(x, y), dvec2(width, height)).into()
    }

    /// Stretches the `source` box of `bitmap`, in its pixels, over the `target` box.
    pub fn image(&mut self, bitmap: Bitmap, source: [DVec2; 2], target: [DVec2; 2], tinted: bool) {
        self.layer_image(bitmap, None, source, target, tinted);
    }

    /// Like `image`, with the [`Canvas::drawing`] of the layer that `bitmap` is from.
    pub fn layer_image(
        &mut self,
        bitmap: Bitmap,
        layer: Option<Arc<LayerDrawing>>,
        source: [DVec2; 2],
        target: [DVec2; 2],
        tinted: bool,
    ) {
        if !self.all_finite([source, target].map(|[a, b]| (a + b).element_sum())) {
            return;
        }
        if let Some([source, target]) = within(dvec2(bitmap.width.into(), bitmap.height.into()), source, target) {
            let smooth = self.style().smooth_images;
            // Pixel art keeps its squares.
            let layer = layer.filter(|_| smooth);
            let placement = Placement { bitmap, source, target, smooth, layer };
            let tint = if tinted { self.style().tint } else { Rgba8::WHITE };
            self.draw_with(Geometry::Image(Box::new(placement)), tint, Pen::NONE);
        }
    }
}

/// Leaves out the part of `source` that lies outside a picture of `size`, and shrinks `target` with it.
#[inline]
fn within(size: DVec2, source: [DVec2; 2], target: [DVec2; 2]) -> Option<[[DVec2; 2]; 2]> {
    let ordered = |[a, b]: [DVec2; 2]| [a.min(b), a.max(b)];
    let (asked, [start, end]) = (ordered(source), ordered(target));
    let source = asked.map(|corner| corner.clamp(DVec2::ZERO, size));
    let target = source.map(|corner| start + (corner - asked[0]) / (asked[1] - asked[0]) * (end - start));
    (source[0].cmplt(source[1]).all() && target[0].cmplt(target[1]).all()).then_some([source, target])
}
