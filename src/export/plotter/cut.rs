//! Cuts strokes down to what shows: on the canvas, within their clips, and under no later cover.
//!
//! A line along an edge shows, since half of its width does.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use glam::DVec2;

use super::boxes::{Bounds, BoxTree};
use super::drawing::{Cover, Drawing, Order, Stroke};
use super::region::{Limit, Region, Side, Spans, spans_within};
use super::sheet::{DOT_LENGTH, Polyline};

#[derive(Clone, Copy)]
struct PlacedCover<'a> {
    cover: &'a Cover,
    order: Order,
    bounds: Bounds,
}

pub struct Cutter<'a> {
    regions: Vec<Region<'a>>,
    canvas: Limit,
    covers: BoxTree<PlacedCover<'a>>,
    /// The latest cover's order in each branch.
    latest: Vec<Order>,
    /// The cover that last hid a whole segment, and so is likely to hide the next.
    likeliest: Cell<Option<PlacedCover<'a>>>,
}

impl<'a> Cutter<'a> {
    pub fn new(drawing: &'a Drawing, canvas: Limit) -> Self {
        let regions: Vec<_> = drawing.regions.iter().map(|shapes| Region::new(shapes)).collect();
        let bounds_of = |limit: &Limit| regions[limit.region as usize].bounds;
        let placed = drawing.covers.iter().filter_map(|(cover, &order)| {
            let mut limits = cover.area.iter().filter(|limit| !limit.is_inverted).map(bounds_of);
            Some(PlacedCover { cover, order, bounds: limits.try_fold(bounds_of(&canvas), Bounds::intersection)? })
        });
        let covers = BoxTree::new(placed.collect(), |placed| placed.bounds);
        let latest = covers.branches().map(|branch| branch.iter().map(|placed| placed.order).fold(0, Order::max));
        Self { latest: latest.collect(), regions, canvas, covers, likeliest: Cell::new(None) }
    }

    /// What shows of `stroke`, which was drawn at `order`.
    pub fn pieces(&self, stroke: &Stroke, order: Order) -> Vec<Polyline> {
        let mut clip = stroke.clip.clone();
        clip.push(self.canvas);
        let Bounds { min, max } = self.regions[self.canvas.region as usize].bounds;
        let mut pieces: Vec<Polyline> = Vec::new();
        let (mut is_pen_down, mut is_whole) = (false, true);
        for ends in stroke.line.windows(2) {
            let segment = [ends[0].as_dvec2(), ends[1].as_dvec2()];
            let is_on_canvas = ends.iter().all(|end| end.clamp(min, max) == *end);
            let mut spans =
                spans_within(segment, if is_on_canvas { &stroke.clip } else { &clip }, &self.regions, Side::Edge);
            self.remove_hidden(&mut spans, segment, order);
            let point = |along: f64| segment[0].lerp(segment[1], along).round().as_ivec2().clamp(min, max);
            for &[start, end] in &spans {
                match pieces.last_mut() {
                    Some(piece) if is_pen_down && start == 0.0 => piece.push(point(end)),
                    _ => pieces.push(vec![point(start), point(end)]),
                }
            }
            is_pen_down = spans.last().is_some_and(|last| last[1] == 1.0);
            is_whole &= spans[..] == [[0.0, 1.0]];
        }
        if is_whole {
            return pieces;
        }
        // A loop is broken where it is cut, and not also where it began.
        if let [first, .., last] = &mut pieces[..]
            && last.last() == first.first()
        {
            last.extend_from_slice(&first[1..]);
            pieces.remove(0);
        }
        // A crumb would be a blot.
        pieces.retain(|piece| length(piece) >= DOT_LENGTH);
        pieces
    }

    fn remove_hidden(&self, spans: &mut Spans, segment: [DVec2; 2], order: Order) {
        if spans.is_empty() {
            return;
        }
        let mut hide = |placed: &PlacedCover<'a>| {
            if (placed.cover.since..placed.order).contains(&order) && placed.bounds.is_near(segment) {
                for hidden in spans_within(segment, &placed.cover.area, &self.regions, Side::Inside) {
                    remove(spans, hidden);
                }
            }
            if !spans.is_empty() {
                return Continue(());
            }
            self.likeliest.set(Some(*placed));
            Break(())
        };
        if self.likeliest.take().is_none_or(|placed| hide(&placed).is_continue()) {
            let _ = self.covers.search(|branch, bounds| self.latest[branch] > order && bounds.is_near(segment), hide);
        }
    }
}

fn remove(spans: &mut Spans, [start, end]: [f64; 2]) {
    let touched = spans.partition_point(|span| span[1] <= start)..spans.partition_point(|span| span[0] < end);
    if !touched.is_empty() {
        let remains = [[spans[touched.start][0], start], [end, spans[touched.end - 1][1]]];
        spans.drain(touched.clone());
        spans.insert_many(touched.start, remains.into_iter().filter(|[start, end]| start < end));
    }
}

pub fn length(line: &Polyline) -> f64 {
    line.windows(2).map(|ends| (ends[1] - ends[0]).as_dvec2().length()).sum()
}
