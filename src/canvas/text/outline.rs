//! Points along the edges of letters.

use glam::{DVec2, dvec2};
use vello_common::kurbo::{Affine, PathEl, flatten};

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
    pub fn text_contours(&mut self, text: &str, place: TextPlace) -> Vec<Contour> {
        /// How far a polygon may stray from its curve, at a text size of 1.
        const TOLERANCE: f64 = 1e-4;
        let size = self.style().text.size;
        let mut contours = Vec::new();
        let (mut corners, mut pieces) = (Vec::new(), 0);
        for (line, origin) in self.lay_out(text, place) {
            for (glyph, offset) in &line.glyphs {
                if pieces > MAX_PIECES {
                    self.warning = Some(Warning::TooIntricate);
                    return Vec::new();
                }
                flatten(Affine::translate(*offset) * &glyph.outline, TOLERANCE, |element| match element {
                    PathEl::MoveTo(to) | PathEl::LineTo(to) => corners.push(origin + dvec2(to.x, to.y) * size),
                    _ => {
                        corners.extend(corners.first().copied());
                        corners.dedup();
                        pieces += corners.len();
                        contours.push(Contour(std::mem::take(&mut corners)));
                    }
                });
            }
        }
        contours.retain(|contour| contour.0.len() > 1);
        contours
    }
}
