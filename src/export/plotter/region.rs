//! Parts of the sheet, and where a line enters and leaves them.
//!
//! `i_overlay` merges shapes into edges that do not cross. Its own cutting of lines is not used, since that also finds
//! where the lines cross each other, which takes quadratic time.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow::{Break, Continue};

use glam::{DVec2, IVec2, ivec2};
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;
use smallvec::{SmallVec, smallvec};

use super::boxes::{Bounds, BoxTree};
use super::sheet::{EDGE_WIDTH, Polyline};

/// The contours of one shape, filled by the non-zero rule.
pub type Shape = Vec<Polyline>;
/// Stretches of a straight line, in order, where 0 is its start and 1 its end.
pub type Spans = SmallVec<[[f64; 2]; 2]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Side {
    Outside,
    Edge,
    Inside,
}

/// The border of all that `shapes` fill. Each contour ends where it starts, and the inside is to the right on the sheet.
pub fn border(shapes: &[Shape]) -> Vec<Polyline> {
    type Contours = Vec<Vec<IntPoint>>;
    let untangle = |contours: Contours| -> Contours {
        contours[..].simplify(FillRule::NonZero, Default::default()).into_iter().flatten().collect()
    };
    let contour = |line: &Polyline| line.iter().map(|point| IntPoint::new(point.x, point.y)).collect();
    // One at a time at first, or two shapes that wind opposite ways would cancel out.
    let apart = shapes.iter().flat_map(|shape| untangle(shape.iter().map(contour).collect())).collect();
    let merged: Contours = if shapes.len() > 1 { untangle(apart) } else { apart };
    let closed = |points: &Vec<IntPoint>| points.iter().chain(points.first()).map(|at| ivec2(at.x, at.y)).collect();
    merged.iter().map(closed).collect()
}

/// The edges of some shapes, which are worked out only if a line comes near.
pub struct Region<'a> {
    shapes: &'a [Shape],
    pub bounds: Bounds,
    edges: OnceCell<BoxTree<[IVec2; 2]>>,
}

impl<'a> Region<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        Self { shapes, bounds: Bounds::around(shapes.iter().flatten().flatten().copied()), edges: OnceCell::new() }
    }

    fn edges(&self) -> &BoxTree<[IVec2; 2]> {
        self.edges.get_or_init(|| {
            let contours = border(self.shapes);
            let mut edges = Vec::with_capacity(contours.iter().map(Vec::len).sum());
            edges.extend(contours.iter().flat_map(|contour| contour.windows(2)).map(|ends| [ends[0], ends[1]]));
            BoxTree::new(edges, |edge| Bounds::around(*edge))
        })
    }

    /// Adds how far along `line` it meets each edge.
    fn add_crossings(&self, line: [DVec2; 2], crossings: &mut SmallVec<[f64; 8]>) {
        if !self.bounds.is_near(line) {
            return;
        }
        let course = line[1] - line[0];
        let cross = |[start, end]: &[IVec2; 2]| {
            let (edge, offset) = ((end - start).as_dvec2(), start.as_dvec2() - line[0]);
            let turn = course.perp_dot(edge);
            let (along_line, along_edge) = (offset.perp_dot(edge) / turn, offset.perp_dot(course) / turn);
            // Edges reach a little past their ends, so that no line slips through a corner.
            if along_line > 0.0 && along_line < 1.0 && (along_edge - 0.5).abs() <= 0.5 + EDGE_WIDTH / edge.length() {
                crossings.push(along_line);
            }
            Continue(())
        };
        let _ = self.edges().search(|_, bounds| bounds.is_near(line), cross);
    }

    fn side_of(&self, point: DVec2) -> Side {
        if !self.bounds.is_near([point; 2]) {
            return Side::Outside;
        }
        let touch = |[start, end]: &[IVec2; 2]| {
            let (edge, offset) = ((end - start).as_dvec2(), point - start.as_dvec2());
            let nearest = edge * (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            if nearest.distance_squared(offset) <= EDGE_WIDTH * EDGE_WIDTH { Break(()) } else { Continue(()) }
        };
        match self.edges().search(|_, bounds| bounds.is_near([point; 2]), touch) {
            Break(()) => Side::Edge,
            Continue(()) => self.side_by_ray(point),
        }
    }

    /// Goes by which way the nearest edge to the right runs. The ray passes between two steps, so it meets no corner.
    fn side_by_ray(&self, point: DVec2) -> Side {
        let row = point.y.floor() as i32;
        let (nearest, mut side) = (Cell::new(f64::INFINITY), Side::Outside);
        let is_ahead = |_, Bounds { min, max }| {
            (min.y..max.y).contains(&row) && f64::from(max.x) >= point.x && f64::from(min.x) <= nearest.get()
        };
        let hit = |[start, end]: &[IVec2; 2]| {
            if (start.y <= row) != (end.y <= row) {
                let edge = (end - start).as_dvec2();
                let x = f64::from(start.x) + (f64::from(row - start.y) + 0.5) * edge.x / edge.y;
                if (point.x..nearest.get()).contains(&x) {
                    nearest.set(x);
                    side = if edge.y > 0.0 { Side::Inside } else { Side::Outside };
                }
            }
            Continue(())
        };
        let _ = self.edges().search(is_ahead, hit);
        side
    }
}

/// A region, by its index, or all that is outside it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limit {
    pub region: u32,
    pub is_inverted: bool,
}

/// What is within every one of the limits.
pub type Area = SmallVec<[Limit; 2]>;

/// The stretches of `line` that are on the `least` side of `area`, or further in.
pub fn spans_within(line: [DVec2; 2], area: &[Limit], regions: &[Region], least: Side) -> Spans {
    let mut cuts = smallvec![0.0, 1.0];
    area.iter().for_each(|limit| regions[limit.region as usize].add_crossings(line, &mut cuts));
    cuts.sort_unstable_by(f64::total_cmp);
    cuts.dedup();
    let side_at = |along: f64| {
        let point = line[0].lerp(line[1], along);
        let sides = area.iter().map(|limit| match regions[limit.region as usize].side_of(point) {
            Side::Inside if limit.is_inverted => Side::Outside,
            Side::Outside if limit.is_inverted => Side::Inside,
            side => side,
        });
        sides.min().unwrap_or(Side::Inside)
    };
    let mut spans = Spans::new();
    for (&start, &end) in cuts.iter().zip(&cuts[1..]) {
        // One point on an edge may be where the line only grazes it.
        let mut samples = [0.5, 0.19, 0.83].into_iter().map(|share| side_at(start + (end - start) * share));
        if samples.find(|&side| side != Side::Edge).unwrap_or(Side::Edge) >= least {
            match spans.last_mut() {
                Some(last) if last[1] == start => last[1] = end,
                _ => spans.push([start, end]),
            }
        }
    }
    spans
}
