//! The shapes that take one call.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};
use vello_common::kurbo::PathEl;

use super::display_list::{Geometry, add_polygon, to_point};
use super::{Canvas, Rgba8, ShapeMode};

/// How the two ends of an arc are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArcMode {
    /// Filled like `Pie`, but stroked only along the curve.
    #[default]
    OpenPie,
    /// Filled like `Chord`, but stroked only along the curve.
    Open,
    /// By a straight line.
    Chord,
    /// Through the centre.
    Pie,
}

impl Canvas {
    #[inline]
    pub fn point(&mut self, x: f64, y: f64) {
        self.line(x, y, x, y);
    }

    #[inline]
    pub fn line(&mut self, x1: f64, y1: f64, x2: f64, y2: f64) {
        if self.all_finite([x1, y1, x2, y2]) {
            let (from, to) = (dvec2(x1, y1), dvec2(x2, y2));
            self.draw_with(Geometry::Line { from, to }, Rgba8::TRANSPARENT, self.style().pen);
        }
    }

    #[inline]
    pub fn circle(&mut self, x: f64, y: f64, diameter: f64) {
        self.ellipse(x, y, diameter, diameter);
    }

    #[inline]
    pub fn ellipse(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.all_finite([x, y, width, height]) {
            let (center, radii) = self.center_and_radii(dvec2(x, y), dvec2(width, height));
            self.draw(Geometry::Ellipse { center, radii });
        }
    }

    /// Draws the part of the ellipse `[x, y, width, height]` from `start` clockwise to `stop`.
    pub fn arc(&mut self, ellipse: [f64; 4], start: f64, stop: f64, mode: ArcMode) {
        /// Ends that are this close, in radians, make a whole ellipse.
        const SAME_ANGLE: f64 = 1e-5;
        let [x, y, width, height] = ellipse;
        if !self.all_finite([x, y, width, height, start, stop]) || start == stop {
            return;
        }
        let (center, radii) = self.center_and_radii(dvec2(x, y), dvec2(width, height));
        if !(SAME_ANGLE..=TAU - SAME_ANGLE).contains(&(stop - start).rem_euclid(TAU)) {
            return self.draw(Geometry::Ellipse { center, radii });
        }
        // The angles given are directions on the canvas, which stretching a circle would bend.
        let unstretch = |angle: f64| (radii.x * angle.sin()).atan2(radii.y * angle.cos());
        let (start, stop) = (unstretch(start), unstretch(stop));
        self.draw(Geometry::Arc { center, radii, start, sweep: (stop - start).rem_euclid(TAU), mode });
    }

    #[inline]
    fn center_and_radii(&self, first: DVec2, second: DVec2) -> (DVec2, DVec2) {
        let half = second.abs() / 2.0;
        match self.style().ellipse_mode {
            ShapeMode::Center => (first, half),
            ShapeMode::Radius => (first, second.abs()),
            ShapeMode::Corner => (first + half, half),
            ShapeMode::Corners => (first.midpoint(second), (second - first).abs() / 2.0),
        }
    }

    #[inline]
    pub fn rect(&mut self, x: f64, y: f64, width: f64, height: f64) {
        if self.all_finite([x, y, width, height]) {
            let (from, to) = self.style().rect_mode.corners(dvec2(x, y), dvec2(width, height));
            if self.style().effects.as_ref().is_some_and(|effects| effects.dash.is_some()) && to.cmplt(from).any() {
                // Dashes start at the corner that was given, which a `Rect` forgets.
                return self.polygon(&[from, from.with_x(to.x), to, from.with_y(to.y)]);
            }
            self.draw(Geometry::Rect { min: from.min(to), max: from.max(to), radius: 0.0 });
        }
    }

    /// Draws the rectangle `[x, y, width, height]` with `radii` clockwise from the top left.
    pub fn rounded_rect(&mut self, rect: [f64; 4], radii: [f64; 4]) {
        if !self.all_finite(rect) || !self.all_finite(radii) {
            return;
        }
        let [x, y, width, height] = rect;
        let (from, to) = self.style().rect_mode.corners(dvec2(x, y), dvec2(width, height));
        let (min, max) = (from.min(to), from.max(to));
        let largest = (max - min).min_element() / 2.0;
        let mut radii = radii.map(|radius| radius.min(largest).max(0.0));
        // A negative size mirrors the rectangle, corners and all.
        if to.x < from.x {
            radii = [radii[1], radii[0], radii[3], radii[2]];
        }
        if to.y < from.y {
            radii.reverse();
        }
        let radius = radii[0];
        self.draw(if radii == [radius; 4] {
            Geometry::Rect { min, max, radius }
        } else {
            let radii = radii.map(|radius| radius as f32);
            Geometry::UnevenRect { min, max, radii }
        });
    }

    /// Draws a triangle, a quad or any other closed figure with straight sides.
    #[inline]
    pub fn polygon(&mut self, corners: &[DVec2]) {
        if self.all_points_finite(corners) {
            let path = self.list.add_path(|path| add_polygon(path, corners));
            self.draw(path);
        }
    }

    /// Strokes a line through the points. A shape that has been begun is left alone.
    pub fn polyline(&mut self, points: &[DVec2]) {
        let Some((&first, rest)) = points.split_first().filter(|_| self.all_points_finite(points)) else { return };
        let path = self.list.add_path(|path| {
            path.push(PathEl::MoveTo(to_point(first)));
            path.extend(rest.iter().map(|&point| PathEl::LineTo(to_point(point))));
        });
        self.draw_with(path, Rgba8::TRANSPARENT, self.style().pen);
    }

    /// Draws a cubic Bézier curve from the first point to the last.
    pub fn bezier(&mut self, points: [DVec2; 4]) {
        if self.all_points_finite(&points) {
            let [start, first, second, end] = points.map(to_point);
            let elements = [PathEl::MoveTo(start), PathEl::CurveTo(first, second, end)];
            let path = self.list.add_path(|path| path.extend(elements));
            self.draw(path);
        }
    }

    #[inline]
    fn all_points_finite(&mut self, points: &[DVec2]) -> bool {
        points.iter().all(|point| self.all_finite(point.to_array()))
    }
}
