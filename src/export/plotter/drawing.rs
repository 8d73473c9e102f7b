//! The lines of a picture and the shapes that hide them, each kept once however often it was drawn.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

use super::omissions::Omissions;
use super::region::{Area, Limit, Shape};
use super::sheet::Polyline;

/// Past this, the drawing is refused.
pub const MAX_BYTES: usize = 1_000_000_000;
/// What a line or a contour takes besides its points.
const ENTRY_BYTES: usize = 120;

/// A moment in the drawing. What is drawn later has a higher one.
pub type Order = u64;
/// Red, green and blue.
pub type Ink = [u8; 3];

#[derive(PartialEq, Eq, Hash)]
pub struct Stroke {
    pub line: Polyline,
    pub ink: Ink,
    pub clip: Area,
}

/// An opaque fill, or something erased.
#[derive(PartialEq, Eq, Hash)]
pub struct Cover {
    pub area: Area,
    /// It hides nothing that was drawn before this.
    pub since: Order,
}

#[derive(Default)]
pub struct Drawing {
    /// Each with when it was last drawn, and how wide in steps.
    pub strokes: IndexMap<Stroke, (Order, f64), FxBuildHasher>,
    pub covers: IndexMap<Cover, Order, FxBuildHasher>,
    pub regions: IndexSet<Vec<Shape>, FxBuildHasher>,
    pub omissions: Omissions,
    bytes: usize,
}

impl Drawing {
    pub fn is_too_large(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn add_stroke(&mut self, mut stroke: Stroke, order: Order, width: f64) {
        let bytes = bytes_of(&stroke.line);
        // The same line drawn backwards is no new line. Any other keeps the way it was drawn.
        stroke.line.reverse();
        if !self.strokes.contains_key(&stroke) {
            stroke.line.reverse();
        }
        let count = self.strokes.len();
        let latest = self.strokes.entry(stroke).or_default();
        *latest = (latest.0.max(order), latest.1.max(width));
        self.bytes += (self.strokes.len() - count) * bytes;
    }

    pub fn add_cover(&mut self, cover: Cover, order: Order) {
        let count = self.covers.len();
        let latest = self.covers.entry(cover).or_default();
        *latest = order.max(*latest);
        self.bytes += (self.covers.len() - count) * ENTRY_BYTES;
    }

    /// The limit that keeps to what `shapes` fill, or to the rest.
    pub fn add_region(&mut self, shapes: Vec<Shape>, is_inverted: bool) -> Limit {
        let bytes: usize = shapes.iter().flatten().map(bytes_of).sum();
        let (index, is_new) = self.regions.insert_full(shapes);
        // Its edges will take three times as much again.
        self.bytes += usize::from(is_new) * 4 * bytes;
        Limit { region: index as u32, is_inverted }
    }
}

fn bytes_of(line: &Polyline) -> usize {
    ENTRY_BYTES + size_of_val(&line[..])
}
