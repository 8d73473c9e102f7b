//! Any geometry as a Bézier path.

mod dash;

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use vello_common::kurbo::{Affine, Arc, PathEl, Point, Shape};

use crate::canvas::ArcMode;
use crate::canvas::display_list::{Geometry, add_polygon, to_point};

/// What an outline is wanted for. Arcs are closed differently for each.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Fill,
    Stroke,
}

/// Appends the outline of `geometry`, true to within `tolerance`.
///
/// It starts where a browser's does and goes the same way round, which decides where dashes fall.
pub fn add_outline(
    path: &mut Vec<PathEl>,
    geometry: &Geometry,
    path_elements: &[PathEl],
    purpose: Purpose,
    tolerance: f64,
) {
    // Asking more than this of a vast curve would take countless pieces, and gain nothing.
    let tolerance_for = |radius: f64| tolerance.max(radius * 1e-12);
    let mut add_arc = |center: DVec2, radii: DVec2, start: f64, sweep: f64| {
        let arc = Arc::new(to_point(center), (radii.x, radii.y), start, sweep, 0.0);
        path.extend(arc.path_elements(tolerance_for(radii.max_element())));
    };
    match *geometry {
        Geometry::Ellipse { radii, .. } | Geometry::Arc { radii, .. } if !radii.is_finite() || radii == DVec2::ZERO => {
        }
        Geometry::Image(_) => {}
        Geometry::Ellipse { center, radii } => {
            add_arc(center, radii, 0.0, TAU);
            path.push(PathEl::ClosePath);
        }
        Geometry::Arc { center, radii, start, sweep, mode } => {
            add_arc(center, radii, start, sweep);
            match (mode, purpose) {
                (ArcMode::Pie, _) | (ArcMode::OpenPie, Purpose::Fill) => {
                    path.extend([PathEl::LineTo(to_point(center)), PathEl::ClosePath]);
                }
                (ArcMode::Chord, _) => path.push(PathEl::ClosePath),
                (ArcMode::Open | ArcMode::OpenPie, _) => {}
            }
        }
        Geometry::Rect { min, max, radius: 0.0 } => {
            add_polygon(path, &[min, min.with_x(max.x), max, min.with_y(max.y)]);
        }
        Geometry::Rect { min, max, radius } => add_rounded_rect(path, min, max, [radius; 4], tolerance_for),
        Geometry::UnevenRect { min, max, radii } => {
            add_rounded_rect(path, min, max, radii.map(f64::from), tolerance_for);
        }
        Geometry::Line { from, to } => {
            // A point needs a trace of length to have a direction for its caps.
            let to = if from == to { to + DVec2::X * tolerance / 100.0 } else { to };
            path.extend([PathEl::MoveTo(to_point(from)), PathEl::LineTo(to_point(to))]);
        }
        Geometry::Path(ref range) => path.extend_from_slice(&path_elements[range.clone()]),
        Geometry::Text { ref line, origin, size } => {
            let place = Affine::scale(size).then_translate(to_point(origin).to_vec2());
            for (glyph, offset) in &line.glyphs {
                let place = place.pre_translate(*offset);
                path.extend(glyph.outline.iter().map(|element| place * element));
            }
        }
    }
}

fn add_rounded_rect(
    path: &mut Vec<PathEl>,
    min: DVec2,
    max: DVec2,
    radii: [f64; 4],
    tolerance_for: impl Fn(f64) -> f64,
) {
    let largest = radii.into_iter().fold(0.0, f64::max);
    if !largest.is_finite() {
        return;
    }
    let corners = [min, min.with_x(max.x), max, min.with_y(max.y)];
    path.push(PathEl::MoveTo(to_point(min + DVec2::X * radii[0])));
    for (side, along) in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].into_iter().enumerate() {
        let (corner, radius) = (corners[(side + 1) % 4], radii[(side + 1) % 4]);
        let bend = corner - along * radius;
        path.push(PathEl::LineTo(to_point(bend)));
        if radius > 0.0 {
            let (center, start) = (to_point(bend + along.perp() * radius), (side as f64 - 1.0) * FRAC_PI_2);
            path.extend(Arc::new(center, (radius, radius), start, FRAC_PI_2, 0.0).append_iter(tolerance_for(largest)));
        }
    }
    path.push(PathEl::ClosePath);
}

/// Replaces every point of `path`, control points included.
#[inline]
pub(super) fn map_points(path: &mut [PathEl], mut map: impl FnMut(Point) -> Point) {
    for element in path {
        match element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => *to = map(*to),
            PathEl::QuadTo(a, to) => (*a, *to) = (map(*a), map(*to)),
            PathEl::CurveTo(a, b, to) => (*a, *b, *to) = (map(*a), map(*b), map(*to)),
            PathEl::ClosePath => {}
        }
    }
}
