//! The edges of letters, as curves and as points.

use glam::{DVec2, dvec2};
use vello_common::kurbo::{Affine, BezPath, PathEl, flatten};

use super::TextPlace;
use crate::canvas::intricacy::MAX_PIECES;
use crate::canvas::{Canvas, Warning};

/// One closed edge of a letter, as the corners of a fine polygon that ends where it starts.
pub struct Contour(Vec<DVec2>);

pub struct OutlinePoint {
    pub at: DVec2,
    /// The way the edge runs here, in radians.
    pub angle: f64,
}

impl Contour {
    pub fn length(&self) -> f64 {
        self.0.windows(2).map(|side| side[0].distance(side[1])).sum()
    }

    /// `count` evenly spaced points, from the start all the way round to the start again.
    pub fn sample(&self, count: usize) -> Vec<OutlinePoint> {
        let step = self.length() / count.saturating_sub(1).max(1) as f64;
        let (mut corners, mut passed) = (self.0.as_slice(), 0.0);
        let point = |index| {
            let distance = index as f64 * step;
            while corners.len() > 2 && passed + corners[0].distance(corners[1]) < distance {
                passed += corners[0].distance(corners[1]);
                corners = &corners[1..];
            }
            let direction = (corners[1] - corners[0]).normalize_or_zero();
            OutlinePoint { at: corners[0] + direction * (distance - passed), angle: direction.to_angle() }
        };
        (0..count).map(point).collect()
    }
}

impl Canvas {
    /// The edges of the letters that `text` would draw at `place`.
    pub fn text_path(&mut self, text: &str, place: TextPlace) -> Vec<PathEl> {
        let mut path = Vec::new();
        let is_whole = self.each_letter(text, place, |outline, placed| {
            let is_cubic = outline.iter().any(|element| matches!(element, PathEl::CurveTo(..)));
            for edge in outline.subpaths() {
                let ends = edge.first().and_then(PathEl::end_point).zip(edge.iter().rev().find_map(PathEl::end_point));
                let Some((start, end)) = ends else { continue };
                // p5 begins a TrueType edge with the line that closes it.
                let opening: &[_] =
                    if is_cubic || start == end { &edge[..1] } else { &[PathEl::MoveTo(end), PathEl::LineTo(start)] };
                path.extend(opening.iter().chain(&edge[1..]).map(|&element| placed * element));
            }
            path.len()
        });
        if is_whole { path } else { Vec::new() }
    }

    /// The same edges as polygons.
    pub fn text_contours(&mut self, text: &str, place: TextPlace) -> Vec<Contour> {
        /// How far a polygon may stray from its curve, at a text size of 1.
        const TOLERANCE: f64 = 1e-4;
        let (mut contours, mut corners, mut pieces) = (Vec::new(), Vec::new(), 0);
        let is_whole = self.each_letter(text, place, |outline, placed| {
            flatten(outline, TOLERANCE, |element| match placed * element {
                PathEl::MoveTo(to) | PathEl::LineTo(to) => corners.push(dvec2(to.x, to.y)),
                _ => {
                    corners.extend(corners.first().copied());
                    corners.dedup();
                    pieces += corners.len();
                    contours.push(Contour(std::mem::take(&mut corners)));
                }
            });
            pieces
        });
        contours.retain(|contour| is_whole && contour.0.len() > 1);
        contours
    }

    /// Gives `add` each letter's outline at a size of 1, and what puts it in place. `add` returns how many pieces it
    /// has so far. If they become too many, this warns and returns false.
    fn each_letter(&mut self, text: &str, place: TextPlace, mut add: impl FnMut(&BezPath, Affine) -> usize) -> bool {
        let size = self.style().text.size;
        for (line, origin) in self.lay_out(text, place) {
            let to_line = Affine::translate((origin.x, origin.y)) * Affine::scale(size);
            for (glyph, offset) in &line.glyphs {
                if add(&glyph.outline, to_line * Affine::translate(*offset)) > MAX_PIECES {
                    self.warning = Some(Warning::TooIntricate);
                    return false;
                }
            }
        }
        true
    }
}
