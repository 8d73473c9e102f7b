//! Turns a path into the outline of its stroke.
//!
//! Kurbo's stroker leaves holes where a stroke is wider than a bend is tight, as round a small
//! ellipse or along a scribble. This one flattens first, so a stroke is a union of plain pieces.

use glam::DVec2;
use vello_common::kurbo::{ParamCurve, PathEl, PathSeg, Point, Rect, segments};

use super::confine::{flatten_curve, subpaths};
use super::polygon::overlap::never_returns;
use crate::canvas::display_list::{Pen, add_polygon};
use crate::canvas::{StrokeCap, StrokeJoin};

/// As in browsers, a corner whose point would be longer than this many half weights is bevelled.
pub(super) const MITER_LIMIT: f64 = 10.0;

/// One end of a [`Piece`].
#[derive(Clone, Copy)]
struct End {
    at: DVec2,
    /// The direction of the path here. `None` in the middle of a curve.
    tangent: Option<DVec2>,
}

/// A straight stretch of the centre line.
#[derive(Clone, Copy)]
struct Piece {
    start: End,
    end: End,
    direction: DVec2,
    length: f64,
}

impl Piece {
    /// The direction to stroke across at `end`: the true one, unless that would twist the piece.
    fn direction_at(&self, end: End, reach: f64) -> DVec2 {
        let fits = |tangent: &DVec2| reach * tangent.distance(self.direction) < self.length / 2.0;
        end.tangent.filter(|tangent| *tangent == self.direction || fits(tangent)).unwrap_or(self.direction)
    }
}

#[derive(Default)]
pub(super) struct Stroker {
    pieces: Vec<Piece>,
    edges: Edges,
    outline: Vec<PathEl>,
}

impl Stroker {
    /// Replaces `path` with an outline to be filled by the non-zero rule. It is exact within `view`.
    pub fn expand(&mut self, path: &mut Vec<PathEl>, pen: &Pen, view: Rect, tolerance: f64) {
        let reach = pen.weight / 2.0;
        let view = view.inflate(reach * MITER_LIMIT, reach * MITER_LIMIT);
        // This bounds the number of pieces under a vast pen or a very lopsided transform.
        let tolerance = tolerance.max(view.size().max_side().max(reach * MITER_LIMIT) * 1e-6);
        self.outline.clear();
        for subpath in subpaths(path) {
            self.expand_subpath(subpath, pen, view, tolerance);
            self.edges.sides.iter().for_each(|side| add_polygon(&mut self.outline, side));
        }
        std::mem::swap(path, &mut self.outline);
    }

    /// The outlines of the stroke along one subpath, whose curves are followed only within `view`.
    pub fn expand_subpath(&mut self, subpath: &[PathEl], pen: &Pen, view: Rect, tolerance: f64) -> &[Vec<DVec2>] {
        (self.edges.reach, self.edges.tolerance) = (pen.weight / 2.0, tolerance);
        self.pieces.clear();
        for segment in segments(subpath.iter().copied()) {
            self.add_pieces(segment, view, tolerance);
        }
        self.trace(pen, subpath.last() == Some(&PathEl::ClosePath));
        &self.edges.sides
    }

    /// Whether the stroke of the latest subpath may cover some place twice.
    pub fn may_overlap(&self) -> bool {
        self.edges.is_crowded || !never_returns(self.pieces.iter().map(|piece| [piece.start.at, piece.end.at]))
    }

    /// The outlines of the stroke through `corners`, to be filled together by the non-zero rule.
    pub fn expand_polyline(
        &mut self,
        mut corners: impl Iterator<Item = DVec2>,
        closed: bool,
        pen: &Pen,
        tolerance: f64,
    ) -> &[Vec<DVec2>] {
        let Some(start) = corners.next() else { return &[] };
        (self.edges.reach, self.edges.tolerance) = (pen.weight / 2.0, tolerance);
        self.pieces.clear();
        let mut from = start;
        for to in corners.chain(closed.then_some(start)) {
            add_piece(&mut self.pieces, &mut from, to, true);
        }
        self.trace(pen, closed);
        &self.edges.sides
    }

    fn add_pieces(&mut self, segment: PathSeg, view: Rect, tolerance: f64) {
        let (first, mut from) = (self.pieces.len(), to_vector(segment.start()));
        let is_line = matches!(segment, PathSeg::Line(_));
        let mut add = |to| add_piece(&mut self.pieces, &mut from, to_vector(to), is_line);
        if is_line {
            return add(segment.end());
        }
        let curve = segment.to_cubic();
        flatten_curve(curve, view, tolerance, &mut add);
        let [a, b, c, d] = [curve.p0, curve.p1, curve.p2, curve.p3].map(to_vector);
        let tangent = |chords: [DVec2; 3]| chords.into_iter().find(|chord| chord.length() > 1e-9).map(DVec2::normalize);
        if let Some(last) = self.pieces.len().checked_sub(1).filter(|&last| last >= first) {
            self.pieces[first].start.tangent = tangent([b - a, c - a, d - a]);
            self.pieces[last].end.tangent = tangent([d - c, d - b, d - a]);
        }
    }

    /// Leaves the outline of the pieces as two polygons in `edges.sides`, either of which may be empty.
    fn trace(&mut self, pen: &Pen, closed: bool) {
        let edges = &mut self.edges;
        edges.sides.iter_mut().for_each(Vec::clear);
        edges.is_crowded = false;
        let (Some(first), Some(last)) = (self.pieces.first(), self.pieces.last()) else { return };
        if closed {
            edges.join(last, first, pen.join);
        } else {
            edges.cap(RIGHT, first.start.at, -first.direction_at(first.start, edges.reach), pen.cap);
            edges.sides[RIGHT].reverse();
        }
        for pair in self.pieces.windows(2) {
            edges.join(&pair[0], &pair[1], pen.join);
        }
        if !closed {
            edges.cap(LEFT, last.end.at, last.direction_at(last.end, edges.reach), pen.cap);
        }
        let [left, right] = &mut edges.sides;
        right.reverse();
        if !closed {
            left.append(right);
        }
    }
}

/// Adds a piece and moves `from` to its end, unless it is too short to have a direction.
#[inline(always)]
fn add_piece(pieces: &mut Vec<Piece>, from: &mut DVec2, to: DVec2, is_line: bool) {
    let length = from.distance(to);
    if length > 1e-9 {
        let direction = (to - *from) / length;
        let end = |at| End { at, tangent: is_line.then_some(direction) };
        pieces.push(Piece { start: end(*from), end: end(to), direction, length });
        *from = to;
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// The two sides of a stroke, each in the direction of the path.
#[derive(Default)]
struct Edges {
    sides: [Vec<DVec2>; 2],
    /// Half the weight.
    reach: f64,
    tolerance: f64,
    /// Whether some corner is too tight for the pen, so that its pieces overlap.
    is_crowded: bool,
}

impl Edges {
    fn join(&mut self, before: &Piece, after: &Piece, join: StrokeJoin) {
        let at = after.start.at;
        let (incoming, outgoing) =
            (before.direction_at(before.end, self.reach), after.direction_at(after.start, self.reach));
        let (sin, cos) = (incoming.perp_dot(outgoing), incoming.dot(outgoing));
        let (outer, inner, outward) = if sin > 0.0 { (LEFT, RIGHT, -self.reach) } else { (RIGHT, LEFT, self.reach) };
        let (from, to) = (incoming.perp() * outward, outgoing.perp() * outward);
        let miter = (from + to) / (1.0 + cos);

        // The inner sides may stop where they cross, if both pieces are long enough to get there.
        if 2.0 * self.reach * sin.abs() < before.length.min(after.length) * (1.0 + cos) && cos > -0.99 {
            self.sides[inner].push(at - miter);
        } else {
            self.sides[inner].extend([at - from, at, at - to]);
            self.is_crowded = true;
        }

        let is_corner = before.end.tangent.zip(after.start.tangent).is_some_and(|(a, b)| a.dot(b) < 0.9999);
        let is_slight = self.reach * (1.0 - cos) < 2.0 * self.tolerance && cos > 0.5;
        let join = if is_corner { join } else { StrokeJoin::Round };
        if is_slight || join == StrokeJoin::Miter && (1.0 + cos) * MITER_LIMIT * MITER_LIMIT >= 2.0 {
            self.sides[outer].push(at + miter);
        } else if join == StrokeJoin::Round {
            self.arc(outer, at, from, sin.abs().atan2(cos).copysign(-outward));
        } else {
            self.sides[outer].extend([at + from, at + to]);
        }
    }

    /// Goes round the end of the path, clockwise. `direction` points away from the path.
    fn cap(&mut self, side: usize, at: DVec2, direction: DVec2, cap: StrokeCap) {
        let (across, beyond) = (direction.perp() * self.reach, direction * self.reach);
        match cap {
            StrokeCap::Round => self.arc(side, at, -across, std::f64::consts::PI),
            StrokeCap::Butt => self.sides[side].extend([at - across, at + across]),
            StrokeCap::Project => self.sides[side].extend([at + beyond - across, at + beyond + across]),
        }
    }

    fn arc(&mut self, side: usize, center: DVec2, mut spoke: DVec2, angle: f64) {
        // A chord over an angle a falls short of the arc by about reach * a² / 8.
        let steps = (angle.abs() * (self.reach / (8.0 * self.tolerance)).sqrt()).ceil().max(2.0);
        let turn = DVec2::from_angle(angle / steps);
        for _ in 0..=steps as usize {
            self.sides[side].push(center + spoke);
            spoke = turn.rotate(spoke);
        }
    }
}

#[inline]
pub(super) fn to_vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}
