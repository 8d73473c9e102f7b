//! How far a shape's ink can reach.

use std::f64::consts::SQRT_2;

use glam::DVec2;
use vello_common::kurbo::{Affine, PathEl, Point, Rect};

use crate::canvas::display_list::{Command, Geometry, to_point};
use crate::canvas::{StrokeCap, StrokeJoin};

/// How far a mitred corner can stick out, in half weights.
const MITER_REACH: f64 = 10.0;

/// A box round all that `shape` draws, with `transform` in the place of its own.
pub(super) fn bounds(shape: &Command, transform: Affine, path_elements: &[PathEl]) -> Rect {
    let [a, b, c, d, ..] = transform.as_coeffs();
    let between =
        |from: DVec2, to: DVec2| transform.transform_rect_bbox(Rect::from_points(to_point(from), to_point(to)));
    let (body, has_points) = match shape.geometry {
        Geometry::Ellipse { center, radii } | Geometry::Arc { center, radii, .. } => {
            let half = [(a, c), (b, d)].map(|(x, y)| DVec2::new(x * radii.x, y * radii.y).length());
            let center = transform * to_point(center);
            let body = Rect::from_points(center, center).inflate(half[0], half[1]);
            (body, matches!(shape.geometry, Geometry::Arc { .. }))
        }
        Geometry::Rect { min, max, .. } | Geometry::UnevenRect { min, max, .. } => (between(min, max), false),
        Geometry::Line { from, to } => (Rect::from_points(transform * to_point(from), transform * to_point(to)), false),
        Geometry::Image(ref placement) => (between(placement.target[0], placement.target[1]), false),
        Geometry::Path(ref range) => (hull(&path_elements[range.clone()], transform), true),
        Geometry::Text { ref line, origin, size } => {
            let ink = line.bounds.scale_from_origin(size) + to_point(origin).to_vec2();
            (transform.transform_rect_bbox(ink), true)
        }
    };
    let pen = &shape.pen;
    let half_weights = match shape.geometry {
        _ if !pen.is_visible() => return body,
        _ if has_points && pen.join == StrokeJoin::Miter => MITER_REACH,
        Geometry::Ellipse { .. } if pen.cap != StrokeCap::Project => 1.0,
        _ => SQRT_2,
    };
    let reach = half_weights * pen.weight / 2.0;
    body.inflate(reach * DVec2::new(a, c).length(), reach * DVec2::new(b, d).length())
}

/// The box round a path's points, control points included.
fn hull(path: &[PathEl], transform: Affine) -> Rect {
    let mut hull = Rect::new(f64::INFINITY, f64::INFINITY, f64::NEG_INFINITY, f64::NEG_INFINITY);
    let mut add = |points: &[Point]| points.iter().for_each(|&point| hull = hull.union_pt(transform * point));
    for element in path {
        match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => add(&[to]),
            PathEl::QuadTo(control, to) => add(&[control, to]),
            PathEl::CurveTo(first, second, to) => add(&[first, second, to]),
            PathEl::ClosePath => {}
        }
    }
    hull
}
