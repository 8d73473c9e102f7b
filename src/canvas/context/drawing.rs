//! Filling, stroking and clipping with the context's path and rectangles. `no_fill` and `no_stroke` do not apply.

use std::rc::Rc;
use std::sync::Arc;

use glam::{DAffine2, dvec2};
use vello_common::kurbo::PathEl;

use super::even_odd::to_non_zero;
use super::path::to_affine;
use super::{FillRule, Part};
use crate::canvas::display_list::{Command, Geometry, Pen};
use crate::canvas::{Blend, Canvas, Rgba8, Warning};

/// One of p5's shapes, taken out of its display list.
#[derive(Clone)]
pub(super) struct LastShape {
    geometry: Geometry,
    transform: DAffine2,
    path_elements: Rc<[PathEl]>,
}

impl Canvas {
    /// Looks for the last shape before the list is handed over or wiped. So drawing a shape costs nothing more.
    #[cold]
    #[inline(never)]
    pub(in crate::canvas) fn keep_last_shape(&mut self) {
        let seen = std::mem::replace(&mut self.list.searched, self.list.commands.len());
        let is_shape = |command: &&Command| !matches!(command.geometry, Geometry::Image(_) | Geometry::Text { .. });
        if let Some(command) = self.list.commands.iter().skip(seen).rfind(is_shape) {
            let (geometry, path_elements) = match &command.geometry {
                Geometry::Path(range) => (Geometry::Path(0..range.len()), &self.list.path_elements[range.clone()]),
                other => (other.clone(), &[][..]),
            };
            let path_elements = path_elements.into();
            self.path.last_shape = Some(LastShape { geometry, transform: command.transform, path_elements });
        }
    }

    pub(in crate::canvas) fn forget_last_shape(&mut self) {
        (self.path.last_shape, self.list.searched) = (None, self.list.commands.len());
    }

    /// Appends commands that do not count as p5's shapes.
    pub(in crate::canvas) fn keeping_last_shape(&mut self, draw: impl FnOnce(&mut Self)) {
        self.keep_last_shape();
        let last_shape = self.path.last_shape.take();
        draw(self);
        (self.path.last_shape, self.list.searched) = (last_shape, self.list.commands.len());
    }

    fn draw_part(&mut self, geometry: Geometry, part: Part) {
        let (color, pen) = (self.style().color(part), self.style().pen);
        match part {
            Part::Fill => self.draw_with(geometry, color, Pen::NONE),
            Part::Stroke => self.draw_with(geometry, Rgba8::TRANSPARENT, Pen { color, ..pen }),
        }
    }

    fn plain_rect(&mut self, [x, y, width, height]: [f64; 4]) -> Option<Geometry> {
        let (from, to) = (dvec2(x, y), dvec2(x + width, y + height));
        let rect = Geometry::Rect { min: from.min(to), max: from.max(to), radius: 0.0 };
        self.all_finite([x, y, width, height]).then_some(rect)
    }

    /// Fills or strokes `[x, y, width, height]`, whatever the rectangle mode.
    pub fn draw_context_rect(&mut self, rect: [f64; 4], part: Part) {
        if let Some(rect) = self.plain_rect(rect) {
            self.keeping_last_shape(|canvas| canvas.draw_part(rect, part));
        }
    }

    /// Makes `[x, y, width, height]` transparent. Only the transform and the clip apply.
    pub fn clear_rect(&mut self, rect: [f64; 4]) {
        let Some(geometry) = self.plain_rect(rect).filter(|_| self.clipping.is_none()) else { return };
        let (transform, effects) = (self.transform(), Some(Arc::new(self.clip_alone(Blend::Remove))));
        let command = Command { geometry, transform, fill: Rgba8::BLACK, pen: Pen::NONE, effects };
        self.keeping_last_shape(|canvas| canvas.append(command));
    }

    /// Fills or strokes the context's path.
    pub fn draw_path(&mut self, part: Part, rule: FillRule) {
        let elements = std::mem::take(&mut self.path.elements);
        self.draw_outline(&elements, part, rule);
        (self.path.elements, self.path.is_used) = (elements, true);
        self.forget_last_shape();
    }

    /// `outline` is in the canvas's own coordinates. Pens and gradients follow the transform, so that is undone.
    fn draw_outline(&mut self, outline: &[PathEl], part: Part, rule: FillRule) {
        if rule == FillRule::EvenOdd {
            return match to_non_zero(outline) {
                Some(outline) => self.draw_outline(&outline, part, FillRule::NonZero),
                None => self.warning = Some(Warning::EvenOddTooIntricate),
            };
        }
        let (back, start) = (to_affine(self.transform()).inverse(), self.list.path_elements.len());
        let path = self.list.add_path(|path| path.extend(outline.iter().map(|&element| back * element)));
        let added = &self.list.path_elements[start..];
        let can_be_drawn = added.len() > 1 && added.iter().all(PathEl::is_finite);
        match can_be_drawn.then(|| self.obstacle_to(added)) {
            Some(None) => self.draw_part(path, part),
            obstacle => {
                self.warning = obstacle.flatten().or(self.warning);
                self.list.path_elements.truncate(start);
            }
        }
    }

    /// Confines drawing to the context's path, or to the last of p5's shapes if the path is empty or has served
    /// already. Returns false between `begin_clip` and `end_clip`.
    pub fn clip_to_path(&mut self, rule: FillRule) -> bool {
        self.keep_last_shape();
        if !self.begin_clip(false) {
            return false;
        }
        let last_shape = self.path.last_shape.take().filter(|_| self.path.is_used || self.path.elements.is_empty());
        let transform = std::mem::take(&mut self.state.transform);
        match &last_shape {
            None => self.draw_path(Part::Fill, rule),
            Some(LastShape { geometry: Geometry::Path(_), transform, path_elements }) => {
                let outline: Vec<_> = path_elements.iter().map(|&element| to_affine(*transform) * element).collect();
                self.draw_outline(&outline, Part::Fill, rule);
            }
            // No other kind of shape overlaps itself, so the rule makes no difference.
            Some(LastShape { geometry, transform, .. }) => {
                self.state.transform = *transform;
                self.draw_part(geometry.clone(), Part::Fill);
            }
        }
        (self.state.transform, self.path.last_shape) = (transform, last_shape);
        self.end_clip()
    }
}
