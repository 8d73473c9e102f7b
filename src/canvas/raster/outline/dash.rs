//! Cuts an outline into dashes. Kurbo does the cutting, on those stretches that can be seen.

use std::f64::consts::{PI, TAU};

use vello_common::kurbo::{self, Affine, ParamCurve, ParamCurveArclen, PathEl, PathSeg, Point, Rect, segments};

use super::map_points;
use crate::canvas::display_list::{Geometry, Pen};
use crate::canvas::raster::confine::subpaths;
use crate::canvas::raster::stroke::MITER_LIMIT;
use crate::canvas::{Dash, StrokeCap, StrokeJoin};

/// How many straight pieces the edges of one shape's dashes may come to.
const MAX_PIECES: f64 = 2e6;
/// Dashes that repeat within this many tolerances cannot be told apart.
const FINEST_SPACING: f64 = 8.0;
/// A segment that is still far larger than the view after so many halvings is too vast to measure.
const MAX_HALVINGS: u32 = 48;
/// Kurbo cuts to a fixed accuracy, a thousandth of this. Outlines are scaled so that their tolerance comes to this.
const TOLERANCE: f64 = 1e-3;
/// Past these lengths, at that scale, rounding would keep Kurbo from ever reaching its accuracy.
const MAX_CUT_LENGTH: f64 = 1e8;
const MAX_MEASURED_LENGTH: f64 = 1e100;

impl Dash {
    /// The dashes along `outline` that `pen` can show in `view`, each as a subpath, true to within `tolerance`.
    ///
    /// `None` if they are too fine or too many. The outline is then best stroked whole, faded by [`Self::ink_share`].
    pub fn cut(&self, outline: &[PathEl], pen: &Pen, view: Rect, tolerance: f64) -> Option<Vec<PathEl>> {
        let spacing = self.spacing();
        if !spacing.is_finite() || spacing < FINEST_SPACING * tolerance {
            return None;
        }
        let reach = pen.weight * if pen.join == StrokeJoin::Miter { MITER_LIMIT / 2.0 } else { 1.0 };
        let for_caps = if pen.cap == StrokeCap::Round { TAU * (pen.weight / (16.0 * tolerance)).sqrt() } else { 0.0 };
        let scale = TOLERANCE / tolerance;
        let mut cutter = Cutter {
            lengths: self.lengths.iter().map(|length| length * scale).collect(),
            view: view.inflate(reach, reach).scale_from_origin(scale),
            allowance: MAX_PIECES / (4.0 + for_caps) * spacing * scale,
            stretch: Vec::new(),
            stretch_start: 0.0,
            distance: 0.0,
            dashes: Vec::new(),
        };
        let outline: Vec<_> = outline.iter().map(|&element| Affine::scale(scale) * element).collect();
        for subpath in subpaths(&outline) {
            cutter.add_subpath(subpath, self.offset.rem_euclid(self.period()) * scale)?;
        }
        if pen.cap != StrokeCap::Butt {
            lengthen_dots(&mut cutter.dashes);
        }
        let back = Affine::scale(scale.recip());
        map_points(&mut cutter.dashes, |point| back * point);
        Some(cutter.dashes)
    }

    /// How much of a stroke its dashes and their caps cover, from 0 to 1.
    pub fn ink_share(&self, pen: &Pen) -> f64 {
        let bare: f64 = self.gaps(pen).map(|gap| gap.max(0.0)).sum();
        1.0 - bare / self.period()
    }

    /// Roughly how many dashes there are round `geometry`.
    #[inline(never)]
    pub(in crate::canvas) fn count(&self, geometry: &Geometry, path_elements: &[PathEl]) -> usize {
        let length = match geometry {
            Geometry::Ellipse { radii, .. } | Geometry::Arc { radii, .. } => PI * radii.element_sum(),
            Geometry::Rect { min, max, .. } | Geometry::UnevenRect { min, max, .. } => 2.0 * (max - min).element_sum(),
            Geometry::Line { from, to } => from.distance(*to),
            Geometry::Path(range) => segments(path_elements[range.clone()].iter().copied()).map(longest_length).sum(),
            Geometry::Text { line, size, .. } => 4.0 * size * line.glyphs.len() as f64,
            Geometry::Image(_) => 0.0,
        };
        (length / self.spacing()) as usize
    }

    /// What the caps leave of each gap. It is below 0 where they overlap.
    pub(in crate::canvas::raster) fn gaps(&self, pen: &Pen) -> impl Iterator<Item = f64> {
        let caps = if pen.cap == StrokeCap::Butt { 0.0 } else { pen.weight };
        self.lengths.iter().skip(1).step_by(2).map(move |gap| gap - caps)
    }

    /// The mean distance from the start of one dash to that of the next.
    fn spacing(&self) -> f64 {
        self.period() / (self.lengths.len() / 2) as f64
    }

    fn period(&self) -> f64 {
        self.lengths.iter().sum()
    }
}

/// Works at the scale that suits [`TOLERANCE`].
struct Cutter {
    lengths: Vec<f64>,
    view: Rect,
    /// How much more of the outline may be cut.
    allowance: f64,
    /// The latest segments, which are all in view and not yet cut.
    stretch: Vec<PathEl>,
    /// How far into the pattern the stretch starts, and how far it ends.
    stretch_start: f64,
    distance: f64,
    dashes: Vec<PathEl>,
}

impl Cutter {
    fn add_subpath(&mut self, subpath: &[PathEl], offset: f64) -> Option<()> {
        let (mut length, mut is_in_view) = (0.0, true);
        for segment in segments(subpath.iter().copied()) {
            length += longest_length(segment);
            is_in_view &= self.view.contains_rect(hull(segment));
        }
        if is_in_view {
            self.spend(length)?;
            self.dashes.extend(kurbo::dash(subpath.iter().copied(), offset, &self.lengths));
            return Some(());
        }
        let first = self.dashes.len();
        self.distance = offset;
        for segment in segments(subpath.iter().copied()) {
            self.add_segment(segment, 0)?;
        }
        self.cut_stretch();
        if let [PathEl::MoveTo(start), .., PathEl::ClosePath] = subpath {
            self.join_at(*start, first);
        }
        Some(())
    }

    fn spend(&mut self, length: f64) -> Option<()> {
        self.allowance -= length;
        (self.allowance >= 0.0 && length < MAX_CUT_LENGTH).then_some(())
    }

    fn add_segment(&mut self, segment: PathSeg, halvings: u32) -> Option<()> {
        let hull = hull(segment);
        let is_seen = hull.overlaps(self.view);
        if is_seen && hull.size().max_side() > 2.0 * self.view.size().max_side() {
            let (first, second) = Some(segment.subdivide()).filter(|_| halvings < MAX_HALVINGS)?;
            self.add_segment(first, halvings + 1)?;
            return self.add_segment(second, halvings + 1);
        }
        let accuracy = (TOLERANCE / 100.0).max(hull.size().max_side() * 1e-12);
        let length = Some(segment).filter(|_| longest_length(segment) < MAX_MEASURED_LENGTH)?.arclen(accuracy);
        if is_seen {
            self.spend(length)?;
            if self.stretch.is_empty() {
                self.stretch.push(PathEl::MoveTo(segment.start()));
                self.stretch_start = self.distance;
            }
            self.stretch.push(segment.as_path_el());
        } else {
            self.cut_stretch();
        }
        self.distance += length;
        Some(())
    }

    fn cut_stretch(&mut self) {
        if !self.stretch.is_empty() {
            self.dashes.extend(kurbo::dash(self.stretch.drain(..), self.stretch_start, &self.lengths));
        }
    }

    /// Of the dashes from element `first` on, makes one of the two that meet where a closed subpath starts.
    fn join_at(&mut self, start: Point, first: usize) {
        let is_start = |element: &PathEl| element.end_point().is_some_and(|at| at.distance(start) < TOLERANCE / 1e3);
        let (mut leaving, mut arriving, mut end) = (None, None, first);
        for dash in subpaths(&self.dashes[first..]) {
            let range = end..end + dash.len();
            end = range.end;
            if leaving.is_none() && is_start(&dash[0]) {
                leaving = Some(range);
            } else if dash.last().is_some_and(is_start) {
                arriving = Some(end);
            }
        }
        let (Some(leaving), Some(arriving)) = (leaving, arriving) else { return };
        let place = if arriving > leaving.start { arriving - leaving.len() } else { arriving };
        let rest: Vec<_> = self.dashes.drain(leaving).skip(1).collect();
        self.dashes.splice(place..place, rest);
    }
}

/// Gives each dash of no length a trace of one, so that it has caps. As in browsers, square ones stand upright.
fn lengthen_dots(dashes: &mut [PathEl]) {
    const TRACE: f64 = TOLERANCE / 10.0;
    for dash in dashes.chunk_by_mut(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        if let [PathEl::MoveTo(start), only] = dash
            && only.end_point().is_some_and(|end| end.distance(*start) < TRACE / 100.0)
        {
            *only = PathEl::LineTo(*start + (TRACE, 0.0));
        }
    }
}

/// A box that holds `segment`.
fn hull(segment: PathSeg) -> Rect {
    let curve = segment.to_cubic();
    Rect::from_points(curve.p0, curve.p1).union(Rect::from_points(curve.p2, curve.p3))
}

/// The way through the control points, which no curve is longer than.
fn longest_length(segment: PathSeg) -> f64 {
    let curve = segment.to_cubic();
    curve.p0.distance(curve.p1) + curve.p1.distance(curve.p2) + curve.p2.distance(curve.p3)
}
