//! Refuses a shape whose outline the rasteriser could not hold.

use vello_common::kurbo::{PathEl, PathSeg, segments};

use super::raster::{NEAR, TOLERANCE};
use super::{Canvas, StrokeJoin, Warning};
use crate::room::{has_room, in_pieces};

/// How many straight pieces one shape's curves and round corners may come to.
pub(super) const MAX_PIECES: usize = 3_000_000;
/// The working space that the rasteriser takes for each piece of a stroke.
pub(super) const BYTES_PER_PIECE: usize = 400;
/// A path with fewer elements than this is always within the limit.
const FEW_ELEMENTS: usize = 1000;

impl Canvas {
    /// Why `path` cannot be drawn with the present style and transform, if it cannot.
    #[inline]
    pub(super) fn obstacle_to(&self, path: &[PathEl]) -> Option<Warning> {
        match if path.len() < FEW_ELEMENTS { 0 } else { self.count_pieces(path) } {
            ..100_000 => None,
            pieces if pieces > MAX_PIECES => Some(Warning::TooIntricate),
            pieces => (!has_room(in_pieces(pieces * BYTES_PER_PIECE))).then_some(Warning::NoMemory),
        }
    }

    fn count_pieces(&self, path: &[PathEl]) -> usize {
        let (matrix, pen) = (self.state.transform.matrix2, self.style().pen);
        let scale = matrix.x_axis.length().max(matrix.y_axis.length()) * self.density();
        // Wang's formula, as when a curve is flattened.
        let steps = |bend: f64| (0.75 * (bend * scale).min(NEAR) / TOLERANCE).sqrt().max(1.0);
        let is_round = pen.is_visible() && pen.join == StrokeJoin::Round;
        let for_corner = if is_round { steps(pen.weight) / 4.0 } else { 0.0 };
        let pieces = segments(path.iter().copied()).map(|segment| match segment {
            PathSeg::Line(_) => for_corner.max(1.0),
            curve => {
                let curve = curve.to_cubic();
                let bends =
                    [(curve.p0 - curve.p1) + (curve.p2 - curve.p1), (curve.p1 - curve.p2) + (curve.p3 - curve.p2)];
                steps(bends[0].hypot2().max(bends[1].hypot2()).sqrt())
            }
        });
        pieces.sum::<f64>() as usize
    }
}
