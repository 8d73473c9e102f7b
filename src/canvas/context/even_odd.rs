//! The even-odd rule, for a display list that knows only the non-zero rule.

use glam::DVec2;
use i_overlay::float::simplify::SimplifyShape;
use vello_common::kurbo::{PathEl, flatten};

use crate::canvas::display_list::add_polygon;

/// Finding the crossings takes time and memory that grow with the square of this.
pub const MAX_EVEN_ODD_CORNERS: usize = 4000;
/// How far a straight piece may stray from its curve, in sketch units.
const TOLERANCE: f64 = 0.02;
/// Further out than this, points would leave too few digits for those on the canvas.
const FAR: f64 = 1e6;

/// Which of the areas that a path encloses count as inside.
#[derive(Clone, Copy, PartialEq)]
pub enum FillRule {
    NonZero,
    EvenOdd,
}

/// Polygons that cover by the non-zero rule what `path` covers by the even-odd rule. `None` if it is past the limit.
pub(super) fn to_non_zero(path: &[PathEl]) -> Option<Vec<PathEl>> {
    let is_near = |point: &vello_common::kurbo::Point| point.x.abs().max(point.y.abs()) <= FAR;
    let fits = |element: &PathEl| match element {
        PathEl::MoveTo(to) | PathEl::LineTo(to) => is_near(to),
        PathEl::QuadTo(control, to) => [control, to].into_iter().all(is_near),
        PathEl::CurveTo(first, second, to) => [first, second, to].into_iter().all(is_near),
        PathEl::ClosePath => true,
    };
    if path.len() > MAX_EVEN_ODD_CORNERS || !path.iter().all(fits) {
        return None;
    }
    let mut polygons: Vec<Vec<[f64; 2]>> = Vec::new();
    flatten(path.iter().copied(), TOLERANCE, |element| match (element, polygons.last_mut()) {
        (PathEl::MoveTo(to), _) => polygons.push(vec![[to.x, to.y]]),
        (PathEl::LineTo(to), Some(polygon)) => polygon.push([to.x, to.y]),
        _ => {}
    });
    if polygons.iter().map(Vec::len).sum::<usize>() > MAX_EVEN_ODD_CORNERS {
        return None;
    }
    let mut outline = Vec::new();
    for polygon in polygons.simplify_shape(i_overlay::core::fill_rule::FillRule::EvenOdd).into_iter().flatten() {
        add_polygon(&mut outline, &polygon.into_iter().map(DVec2::from).collect::<Vec<_>>());
    }
    Some(outline)
}
