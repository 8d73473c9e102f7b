//! Tames huge coordinates, which would cost Vello its precision, or time and memory without bound.

use vello_common::kurbo::{Affine, CubicBez, Line, ParamCurve, PathEl, PathSeg, Point, Rect, flatten, segments};

use super::outline::map_points;

/// Within this many pixels of the origin, a path is rasterised as it is.
pub(super) const NEAR: f64 = 32_768.0;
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

/// Appends straight lines within `view` that fill the same part of it as `path` does.
pub(super) fn flatten_within(path: &[PathEl], view: Rect, tolerance: f64, out: &mut Vec<PathEl>) {
    for subpath in path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let PathEl::MoveTo(start) = subpath[0] else { continue };
        out.push(PathEl::MoveTo(clamp(start, view)));
        for segment in segments(subpath.iter().copied().chain([PathEl::ClosePath])) {
            match segment {
                PathSeg::Line(line) => add_line(line, view, out),
                curve => add_curve(curve.to_cubic(), view, tolerance, out),
            }
        }
        out.push(PathEl::ClosePath);
    }
}

/// Halves the curve until each piece is either out of sight or small enough to flatten.
fn add_curve(curve: CubicBez, view: Rect, tolerance: f64, out: &mut Vec<PathEl>) {
    let CubicBez { p0, p1, p2, p3 } = curve;
    let hull = Rect::from_points(p0, p1).union(Rect::from_points(p2, p3));
    if !hull.overlaps(view) {
        add_line(Line::new(p0, p3), view, out);
    } else if hull.width().max(hull.height()) > NEAR {
        let (first, second) = curve.subdivide();
        add_curve(first, view, tolerance, out);
        add_curve(second, view, tolerance, out);
    } else {
        let mut from = p0;
        flatten([PathEl::MoveTo(p0), PathEl::CurveTo(p1, p2, p3)], tolerance, |element| {
            if let PathEl::LineTo(to) = element {
                add_line(Line::new(from, to), view, out);
                from = to;
            }
        });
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
