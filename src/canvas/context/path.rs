//! The path that `moveTo`, `arc` and the like build up.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::{DAffine2, DVec2, dvec2};
use vello_common::kurbo::{Affine, Arc, PathEl, Shape};

use super::LastShape;
use crate::canvas::display_list::to_point;
use crate::canvas::{Canvas, MAX_VERTICES, Warning};

/// How far the curves of an arc may stray from it, for a radius of 1.
const ARC_TOLERANCE: f64 = 1e-5;

/// Its points are in the canvas's own coordinates, since each follows the transform of the moment that it was added.
#[derive(Clone, Default)]
pub struct ContextPath {
    pub(super) elements: Vec<PathEl>,
    /// Where the open subpath starts, and where it has got to.
    ends: Option<[DVec2; 2]>,
    transform: DAffine2,
    /// Whether it has been filled, stroked or clipped to since it was last added to.
    pub(super) is_used: bool,
    /// The last of p5's shapes, unless the path was begun or used after it.
    pub(super) last_shape: Option<LastShape>,
}

pub(super) fn to_affine(transform: DAffine2) -> Affine {
    Affine::new(transform.to_cols_array())
}

impl Canvas {
    pub fn begin_path(&mut self) {
        self.forget_last_shape();
        self.path.elements.clear();
        self.path.ends = None;
    }

    /// Lets `add` extend the path, if the `numbers` that it works from are finite.
    pub fn extend_path<const N: usize>(&mut self, numbers: [f64; N], add: impl FnOnce(&mut ContextPath)) {
        if self.path.elements.len() >= MAX_VERTICES {
            self.warning = Some(Warning::PathTooLong);
        } else if self.all_finite(numbers) {
            (self.path.transform, self.path.is_used) = (self.state.transform, false);
            add(&mut self.path);
        }
    }
}

impl ContextPath {
    pub(in crate::canvas) fn bytes(&self) -> usize {
        self.elements.capacity() * size_of::<PathEl>()
    }

    pub fn move_to(&mut self, to: DVec2) {
        let to = self.transform.transform_point2(to);
        if let Some(PathEl::MoveTo(_)) = self.elements.last() {
            self.elements.pop();
        }
        self.elements.push(PathEl::MoveTo(to_point(to)));
        self.ends = Some([to; 2]);
    }

    /// Adds a line or a curve. On an empty path it starts at `first`.
    fn add(&mut self, first: DVec2, element: PathEl) {
        if self.ends.is_none() {
            self.move_to(first);
        }
        let element = to_affine(self.transform) * element;
        if let (Some([start, end]), Some(to)) = (&mut self.ends, element.end_point()) {
            if self.elements.last() == Some(&PathEl::ClosePath) {
                self.elements.push(PathEl::MoveTo(to_point(*start)));
            }
            self.elements.push(element);
            *end = dvec2(to.x, to.y);
        }
    }

    /// As in a browser, a line of no length is left out.
    pub fn line_to(&mut self, to: DVec2) {
        match self.ends {
            None => self.move_to(to),
            Some([_, end]) if self.is_under_way() && end.abs_diff_eq(self.transform.transform_point2(to), 1e-9) => {}
            Some(_) => self.add(to, PathEl::LineTo(to_point(to))),
        }
    }

    fn is_under_way(&self) -> bool {
        !matches!(self.elements.last(), None | Some(PathEl::MoveTo(_) | PathEl::ClosePath))
    }

    pub fn quadratic_to(&mut self, [control, to]: [DVec2; 2]) {
        self.add(control, PathEl::QuadTo(to_point(control), to_point(to)));
    }

    pub fn cubic_to(&mut self, [first, second, to]: [DVec2; 3]) {
        self.add(first, PathEl::CurveTo(to_point(first), to_point(second), to_point(to)));
    }

    pub fn close(&mut self) {
        if self.is_under_way() {
            self.elements.push(PathEl::ClosePath);
            self.ends = self.ends.map(|[start, _]| [start; 2]);
        }
    }

    /// Adds a line to the start of an ellipse's arc, and then the arc.
    pub fn arc(&mut self, center: DVec2, radii: DVec2, tilt: f64, [start, stop]: [f64; 2], anticlockwise: bool) {
        let direction = if anticlockwise { -1.0 } else { 1.0 };
        let turn = (stop - start) * direction;
        // Browsers draw `arc(x, y, r, 0, TWO_PI, true)` whole too.
        let sweep = match turn.rem_euclid(TAU) {
            part if turn < TAU && (part > 0.0 || turn == 0.0) => part,
            _ => TAU,
        };
        self.sweep(DAffine2::from_scale_angle_translation(radii, tilt, center), start % TAU, sweep * direction);
    }

    /// Adds part of the circle of radius 1, as `place` moves and stretches it.
    fn sweep(&mut self, place: DAffine2, start: f64, sweep: f64) {
        let first = place.transform_point2(DVec2::from_angle(start));
        self.line_to(first);
        for curve in Arc::new((0.0, 0.0), (1.0, 1.0), start, sweep, 0.0).path_elements(ARC_TOLERANCE).skip(1) {
            self.add(first, to_affine(place) * curve);
        }
    }

    fn round_corner(&mut self, center: DVec2, radii: DVec2, start: f64, sweep: f64) {
        self.sweep(DAffine2::from_scale_angle_translation(radii, 0.0, center), start, sweep);
    }

    /// Heads for `corner`, and rounds it off so as to face `toward`.
    pub fn arc_to(&mut self, corner: DVec2, toward: DVec2, radius: f64) {
        let from = self.ends.map_or(corner, |[_, end]| self.transform.inverse().transform_point2(end));
        let (back, on) = ((from - corner).normalize_or_zero(), (toward - corner).normalize_or_zero());
        let bend = back.perp_dot(on);
        if radius == 0.0 || bend.abs() < 1e-9 {
            return self.line_to(corner);
        }
        let angle = bend.abs().atan2(back.dot(on));
        let inward = back.perp() * bend.signum();
        let center = corner + back * (radius / (angle / 2.0).tan()) + inward * radius;
        self.round_corner(center, DVec2::splat(radius), (-inward).to_angle(), (angle - PI) * bend.signum());
    }

    /// `radii` go round from the corner at `origin`. They shrink together if they do not fit.
    pub fn rect(&mut self, origin: DVec2, size: DVec2, radii: [f64; 4]) {
        let room = |side: usize| size[side % 2].abs() / (radii[side] + radii[(side + 1) % 4]);
        let shrink = (0..4).map(room).fold(1.0, f64::min);
        self.move_to(origin + DVec2::Y * size.signum() * radii[0] * shrink);
        for (index, corner) in [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].into_iter().enumerate() {
            let radii = size.signum() * radii[index] * shrink;
            let center = origin + corner * size + (1.0 - 2.0 * corner) * radii;
            if radii != DVec2::ZERO {
                self.round_corner(center, radii, PI + index as f64 * FRAC_PI_2, FRAC_PI_2);
            } else if index > 0 {
                self.line_to(center);
            }
        }
        self.close();
        self.ends = Some([self.transform.transform_point2(origin); 2]);
    }
}
