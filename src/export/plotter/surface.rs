//! Reads the commands of the canvas, or of one layer, as strokes and covers.

use std::sync::{Arc, Weak};

use glam::DAffine2;
use rustc_hash::FxHashMap;
use vello_common::kurbo::PathEl;

use super::boxes::Bounds;
use super::drawing::{Cover, Drawing, Order, Stroke};
use super::omissions::Omission;
use super::paint::{blend, has_fill_gradient, has_opaque_fill, ink, note_effects};
use super::region::{Area, Limit, Shape, border};
use super::sheet::Polyline;
use super::trace::Tracer;
use crate::canvas::display_list::{Command, DisplayList, Geometry, TextLine};
use crate::canvas::{Bitmap, Blend, ClipOutline, Effects, Purpose, Rgba8, StrokeCap};

/// A canvas keeps the outlines of only so many nested clips.
const MAX_CLIPS: usize = 16;

pub struct Surface {
    /// From its own units to steps.
    pub transform: DAffine2,
    canvas: Bounds,
    /// Where it shows on the canvas.
    pub window: Area,
    pub tint: Rgba8,
    /// The colour that it was last wiped with. A shape of this colour only hides, so nobody misses it.
    pub paper: Rgba8,
    /// When its drawing began.
    pub start: Order,
    pub now: Order,
    /// Kept only for a layer.
    pub opacity: Option<Opacity>,
    /// The text that the last command stroked. The next one fills it.
    stroked_text: Option<Arc<TextLine>>,
    /// By the address of each clip's outline, its limit and a hold that keeps the address from being used again.
    clips: FxHashMap<usize, (Limit, Weak<ClipOutline>)>,
    /// Likewise, whether each bitmap is opaque.
    bitmaps: FxHashMap<usize, (bool, Weak<Vec<u32>>)>,
}

/// Where a layer hides what it is drawn over.
#[derive(Default)]
pub struct Opacity {
    pub filled: Vec<Area>,
    pub erased: Vec<Shape>,
}

impl Surface {
    pub fn new(transform: DAffine2, canvas: Bounds, start: Order) -> Self {
        let (window, clips, bitmaps) = Default::default();
        let (tint, paper) = (Rgba8::WHITE, Rgba8::TRANSPARENT);
        Self {
            transform,
            canvas,
            window,
            tint,
            paper,
            start,
            now: start,
            opacity: None,
            stroked_text: None,
            clips,
            bitmaps,
        }
    }

    fn tracer(&self, transform: DAffine2) -> Option<Tracer> {
        Tracer::new(self.transform * transform, self.canvas)
    }

    /// Fills the shape, then strokes it. Both are of one moment, so a shape never hides its own outline.
    pub fn draw(&mut self, drawing: &mut Drawing, command: &Command, list: &DisplayList) {
        self.now += 1;
        let Command { geometry, fill, pen, effects, .. } = command;
        let effects = effects.as_deref();
        let text = if let Geometry::Text { line, .. } = geometry { Some(line) } else { None };
        let stroked = std::mem::replace(&mut self.stroked_text, text.filter(|_| pen.is_visible()).cloned());
        let is_seen = (fill.is_visible() || pen.is_visible()) && !drawing.is_too_large();
        let Some(tracer) = self.tracer(command.transform).filter(|_| is_seen) else { return };
        let clip = self.clip(drawing, effects);
        if let Geometry::Image(image) = geometry {
            if has_opaque_fill(command) && self.is_opaque(&image.bitmap) {
                self.cover(drawing, self.shape(command, &[]), &clip);
            }
            return drawing.omissions.note(Omission::Image);
        }
        let outline = |purpose| tracer.outline(geometry, &list.path_elements, purpose);
        let course = |drawing: &mut Drawing| {
            let whole = outline(Purpose::Stroke);
            let Some(dash) = effects.and_then(|effects| effects.dash.as_ref()) else { return whole };
            tracer.dashes(&whole, dash, pen).unwrap_or_else(|| {
                drawing.omissions.note(Omission::FineDashes);
                whole
            })
        };
        if blend(command) == Blend::Remove {
            self.erase(drawing, *fill, &clip, || tracer.shape(&outline(Purpose::Fill)));
            if pen.is_visible() {
                let course = course(drawing);
                self.erase(drawing, pen.color, &clip, || tracer.band(&course, pen));
            }
            return;
        }
        note_effects(drawing, effects);
        if has_opaque_fill(command) {
            self.cover(drawing, tracer.shape(&outline(Purpose::Fill)), &clip);
        }
        if pen.is_visible() {
            let gradient = effects.and_then(|effects| effects.stroke_gradient.as_deref());
            let Some(color) = ink(drawing, pen.color, gradient) else { return };
            let width = tracer.width(pen.weight);
            // A dot shows only its caps.
            let shows = |line: &Polyline| line[0] != line[1] || pen.cap != StrokeCap::Butt;
            for line in tracer.lines(&course(drawing)).filter(shows) {
                self.stroke(drawing, line, color, width, &clip);
            }
        } else if let Some(text) = text {
            if stroked.is_some_and(|stroked| Arc::ptr_eq(&stroked, text)) {
                return;
            }
            let gradient = effects.and_then(|effects| effects.fill_gradient.as_deref());
            let Some(color) = ink(drawing, *fill, gradient) else { return };
            let width = self.transform.matrix2.determinant().abs().sqrt();
            for contour in border(&[tracer.shape(&outline(Purpose::Fill))]) {
                self.stroke(drawing, contour, color, width, &clip);
            }
        } else if (*fill != self.paper || has_fill_gradient(command)) && !self.is_wiped_by(command) {
            drawing.omissions.note(Omission::BareFill);
        }
    }

    pub fn is_opaque(&mut self, bitmap: &Bitmap) -> bool {
        let identity = bitmap.identity();
        self.bitmaps.entry(identity.as_ptr().addr()).or_insert_with(|| (bitmap.is_opaque(), identity)).0
    }

    /// Whether `command` is a rectangle over the whole canvas, as a background is.
    pub fn is_wiped_by(&self, command: &Command) -> bool {
        let (min, max) = match &command.geometry {
            Geometry::Rect { min, max, radius: 0.0 } => (*min, *max),
            Geometry::Image(placement) => placement.target.into(),
            _ => return false,
        };
        let inverse = (self.transform * command.transform).inverse();
        // A step in, since the canvas's own bounds are rounded.
        let (near, far) = (self.canvas.min + 1, self.canvas.max - 1);
        let corners = [near, near.with_x(far.x), far, near.with_y(far.y)];
        corners
            .map(|corner| inverse.transform_point2(corner.as_dvec2()))
            .iter()
            .all(|at| at.cmpge(min).all() && at.cmple(max).all())
    }

    fn stroke(&self, drawing: &mut Drawing, line: Polyline, color: Rgba8, width: f64, clip: &Area) {
        if Bounds::around(line.iter().copied()).intersection(self.canvas).is_none() {
            return;
        }
        let ink = [0, 1, 2].map(|channel| (u16::from(color.0[channel]) * u16::from(self.tint.0[channel]) / 255) as u8);
        drawing.add_stroke(Stroke { line, ink, clip: clip.clone() }, self.now, width);
    }

    fn cover(&mut self, drawing: &mut Drawing, shape: Shape, clip: &Area) {
        let area = self.hide(drawing, shape, clip);
        if let Some(opacity) = &mut self.opacity {
            opacity.filled.extend(area);
        }
    }

    fn erase(&mut self, drawing: &mut Drawing, strength: Rgba8, clip: &Area, shape: impl FnOnce() -> Shape) {
        if strength.is_opaque() {
            let shape = shape();
            self.opacity.iter_mut().for_each(|opacity| opacity.erased.push(shape.clone()));
            self.hide(drawing, shape, clip);
        } else if strength.is_visible() {
            drawing.omissions.note(Omission::FaintErasing);
        }
    }

    /// Hides what this surface has so far under `shape`. Gives the area, unless it misses the canvas.
    fn hide(&self, drawing: &mut Drawing, shape: Shape, clip: &Area) -> Option<Area> {
        Bounds::around(shape.iter().flatten().copied()).intersection(self.canvas)?;
        let mut area = clip.clone();
        area.push(drawing.add_region(vec![shape], false));
        drawing.add_cover(Cover { area: area.clone(), since: self.start }, self.now);
        Some(area)
    }

    /// Where a command with `effects` may draw.
    pub fn clip(&mut self, drawing: &mut Drawing, effects: Option<&Effects>) -> Area {
        let outlines = effects.and_then(|effects| effects.clip.as_ref()).map_or(&[][..], |clip| &clip.outlines);
        if outlines.len() > MAX_CLIPS {
            drawing.omissions.note(Omission::DeepClip);
        }
        let mut area = self.window.clone();
        area.extend(outlines.iter().map(|outline| self.limit(drawing, outline)));
        area
    }

    fn limit(&mut self, drawing: &mut Drawing, outline: &Arc<ClipOutline>) -> Limit {
        let address = Arc::as_ptr(outline).addr();
        if let Some(&(limit, _)) = self.clips.get(&address) {
            return limit;
        }
        let mut shapes = Vec::new();
        for command in &outline.shapes.commands {
            if matches!(command.geometry, Geometry::Image(_)) {
                drawing.omissions.note(Omission::ImageClip);
            }
            shapes.push(self.shape(command, &outline.shapes.path_elements));
        }
        let limit = drawing.add_region(shapes, outline.inverted);
        self.clips.insert(address, (limit, Arc::downgrade(outline)));
        limit
    }

    /// What `command` fills. An image fills its box.
    pub fn shape(&self, command: &Command, elements: &[PathEl]) -> Shape {
        let geometry = match &command.geometry {
            Geometry::Image(image) => &Geometry::Rect { min: image.target[0], max: image.target[1], radius: 0.0 },
            other => other,
        };
        let trace = |tracer: Tracer| tracer.shape(&tracer.outline(geometry, elements, Purpose::Fill));
        self.tracer(command.transform).map_or(Shape::new(), trace)
    }
}
