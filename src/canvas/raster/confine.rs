//! Tames huge coordinates, which would cost Vello its precision, or time and memory without bound.

use vello_common::kurbo::{Affine, CubicBez, Line, ParamCurve, PathEl, PathSeg, Point, Rect, segments};

use super::outline::map_points;

/// Within this many pixels of the origin, a path is rasterised as it is.
pub(in crate::canvas) const NEAR: f64 = 32_768.0;
/// Up to here, `f64` still resolves a hundredth of a pixel.
pub(super) const FAR: f64 = 1e13;

/// Transforms `path`, pulling any point beyond [`FAR`] back to it.
///
/// Returns the largest coordinate, or `None` if one is NaN.
pub(super) fn transform(path: &mut [PathEl], affine: Affine) -> Option<f64> {
    let (mut largest, mut has_nan) = (0.0, false);
    map_points(path, |point| {
        let mut point = affine * point;
        let size = point.x.abs().max(point.y.abs());
        has_nan |= point.is_nan();
        if size > largest {
            largest = size.min(FAR);
            if size > FAR {
                point = pull_back(point);
            }
        }
        point
    });
    (!has_nan).then_some(largest)
}

/// Keeps the point's direction as seen from the canvas, and any coordinate that is modest, so
/// that slanting and upright edges both stay where they were.
#[cold]
fn pull_back(point: Point) -> Point {
    const MODEST: f64 = 1e6;
    let [x, y] = [point.x, point.y].map(|c| c.clamp(f64::MIN, f64::MAX));
    let shrink = FAR / x.abs().max(y.abs());
    let pull = |c: f64| (c.abs() * shrink).max(c.abs().min(MODEST)).copysign(c);
    Point::new(pull(x), pull(y))
}

/// The stretches of `path` that each begin with a move.
pub fn subpaths(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

/// Appends straight lines that fill the same part of `view` as `path`, whose largest coordinate is `size`.
pub(super) fn flatten_within(path: &[PathEl], size: f64, view: Rect, tolerance: f64, out: &mut Vec<PathEl>) {
    let is_near = size <= NEAR;
    for subpath in subpaths(path) {
        let PathEl::MoveTo(mut from) = subpath[0] else { continue };
        out.push(PathEl::MoveTo(if is_near { from } else { clamp(from, view) }));
        let mut line_to = |to| {
            if is_near {
                out.push(PathEl::LineTo(to));
            } else {
                add_line(Line::new(std::mem::replace(&mut from, to), to), view, out);
            }
        };
        for segment in segments(subpath.iter().copied().chain([PathEl::ClosePath])) {
            match segment {
                PathSeg::Line(line) => line_to(line.p1),
                curve => flatten_curve(curve.to_cubic(), view, tolerance, &mut line_to),
            }
        }
        out.push(PathEl::ClosePath);
    }
}

/// How far the pen travels along straight `lines`, across and down together.
pub(super) fn travel(lines: &[PathEl]) -> f64 {
    let step = |pair: &[PathEl]| match (pair[0].end_point(), pair[1]) {
        (Some(from), PathEl::LineTo(to)) => (to.x - from.x).abs() + (to.y - from.y).abs(),
        _ => 0.0,
    };
    lines.windows(2).map(step).sum()
}

/// Follows `curve` with straight lines: closely within `view`, and roughly elsewhere.
pub(super) fn flatten_curve(curve: CubicBez, view: Rect, tolerance: f64, line_to: &mut impl FnMut(Point)) {
    let CubicBez { p0, p1, p2, p3 } = curve;
    let hull = Rect::from_points(p0, p1).union(Rect::from_points(p2, p3));
    if !hull.overlaps(view) {
        line_to(p3);
    } else if hull.size().max_side() > view.size().max_side().max(NEAR) {
        let (first, second) = curve.subdivide();
        flatten_curve(first, view, tolerance, line_to);
        flatten_curve(second, view, tolerance, line_to);
    } else {
        // Wang's formula for the number of even steps, which is far quicker than fitting them.
        let bend = ((p0 - p1) + (p2 - p1)).hypot2().max(((p1 - p2) + (p3 - p2)).hypot2()).sqrt();
        let steps = (0.75 * bend / tolerance).sqrt().ceil();
        (1..steps as usize).for_each(|step| line_to(curve.eval(step as f64 / steps)));
        line_to(p3);
    }
}

/// Presses the parts of the line that are outside `view` onto its border, which leaves the
/// winding of every point inside unchanged.
fn add_line(line: Line, view: Rect, out: &mut Vec<PathEl>) {
    let (from, along) = (line.p0, line.p1 - line.p0);
    let mut crossings = [
        (view.x0 - from.x) / along.x,
        (view.x1 - from.x) / along.x,
        (view.y0 - from.y) / along.y,
        (view.y1 - from.y) / along.y,
    ];
    crossings.sort_by(f64::total_cmp);
    let bends = crossings.into_iter().filter(|&t| t > 0.0 && t < 1.0).map(|t| line.eval(t));
    out.extend(bends.chain([line.p1]).map(|point| PathEl::LineTo(clamp(point, view))));
}

fn clamp(point: Point, view: Rect) -> Point {
    Point::new(point.x.clamp(view.x0, view.x1), point.y.clamp(view.y0, view.y1))
}
