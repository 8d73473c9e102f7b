//! What has been drawn, as shapes in sketch units.
//!
//! Each command carries its own style and transform, so any part of a list can be read alone.

use std::ops::Range;
use std::sync::Arc;

use glam::{DAffine2, DVec2};
use vello_common::kurbo::{PathEl, Point};

use super::memory::capacity_bytes;
pub use super::text::{Glyph, TextLine};
use super::{ArcMode, Bitmap, Effects, LayerDrawing, Rgba8, StrokeCap, StrokeJoin};

/// The [cost](Geometry::cost) at which a list is handed to the rasteriser.
const FULL_COST: usize = 8192;
/// The cost of the commands that one thread prepares at a time.
const BATCH_COST: usize = 512;
/// This many dashes cost as much as a circle, so that a list is handed over before they fill the memory.
const DASHES_PER_COST: usize = 4;

/// How an outline is stroked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub color: Rgba8,
    pub weight: f64,
    pub cap: StrokeCap,
    pub join: StrokeJoin,
}

impl Pen {
    /// p5's first pen, without ink.
    pub const NONE: Self =
        Self { color: Rgba8::TRANSPARENT, weight: 1.0, cap: StrokeCap::Round, join: StrokeJoin::Miter };

    pub fn is_visible(&self) -> bool {
        self.color.is_visible() && self.weight > 0.0
    }
}

/// The form of a shape, before the transform.
#[derive(Clone, Debug)]
pub enum Geometry {
    Ellipse {
        center: DVec2,
        radii: DVec2,
    },
    /// Part of an ellipse, clockwise. The angles are those of the circle it was stretched from.
    Arc {
        center: DVec2,
        radii: DVec2,
        start: f64,
        sweep: f64,
        mode: ArcMode,
    },
    /// `radius` rounds the corners, and is at most half the shorter side.
    Rect {
        min: DVec2,
        max: DVec2,
        radius: f64,
    },
    /// A rectangle whose corners differ. The radii go clockwise from the top left.
    UnevenRect {
        min: DVec2,
        max: DVec2,
        radii: [f32; 4],
    },
    /// A point is a line of no length, which shows only its caps.
    Line {
        from: DVec2,
        to: DVec2,
    },
    /// A range of [`DisplayList::path_elements`], filled by the non-zero rule.
    Path(Range<usize>),
    /// The command's fill is its tint.
    Image(Box<Placement>),
    /// `origin` is the left end of the baseline.
    Text {
        line: Arc<TextLine>,
        origin: DVec2,
        size: f64,
    },
}

/// A part of a bitmap, and where it goes. Each box is its top left and bottom right corner.
#[derive(Clone, Debug)]
pub struct Placement {
    pub bitmap: Bitmap,
    /// In the bitmap's pixels, and within it.
    pub source: [DVec2; 2],
    pub target: [DVec2; 2],
    pub smooth: bool,
    /// Lets a view draw the bitmap again, with more pixels.
    pub layer: Option<Arc<LayerDrawing>>,
}

impl Geometry {
    /// Roughly how much work and memory rasterising takes, where a circle is 1.
    #[inline]
    pub(super) fn cost(&self) -> usize {
        match self {
            Self::Ellipse { .. } | Self::Rect { .. } | Self::Line { .. } => 1,
            Self::Arc { .. } | Self::UnevenRect { .. } => 8,
            // A list keeps its bitmaps alive, so it must not take many large ones.
            Self::Image(placement) => 2 + placement.bitmap.pixels.len() / 4096,
            Self::Path(elements) => 4 + elements.len(),
            Self::Text { line, .. } => 1 + line.glyphs.len(),
        }
    }

    /// The size of the bitmap or the line of text, unless so many hold it that an earlier command has counted it.
    #[inline]
    fn shared_bytes(&self) -> usize {
        /// Its owner, the owner's own list or the caller, and this.
        const FIRST_HOLDERS: usize = 3;
        match self {
            Self::Image(placement) if Arc::strong_count(&placement.bitmap.pixels) <= FIRST_HOLDERS => {
                capacity_bytes(&placement.bitmap.pixels)
            }
            Self::Text { line, .. } if Arc::strong_count(line) <= FIRST_HOLDERS => line.bytes(),
            _ => 0,
        }
    }
}

/// One shape: filled first, then stroked.
#[derive(Clone, Debug)]
pub struct Command {
    pub geometry: Geometry,
    pub transform: DAffine2,
    pub fill: Rgba8,
    pub pen: Pen,
    /// `None` for ordinary drawing.
    pub effects: Option<Arc<Effects>>,
}

impl Command {
    /// Stretches all of `bitmap` from the origin to `corner`.
    pub(super) fn covering(bitmap: Bitmap, corner: DVec2, smooth: bool) -> Self {
        let source = [DVec2::ZERO, DVec2::new(bitmap.width.into(), bitmap.height.into())];
        let placement = Placement { bitmap, source, target: [DVec2::ZERO, corner], smooth, layer: None };
        let geometry = Geometry::Image(Box::new(placement));
        Self { geometry, transform: DAffine2::IDENTITY, fill: Rgba8::WHITE, pen: Pen::NONE, effects: None }
    }
}

/// A stretch of drawing, in order.
#[derive(Clone, Debug, Default)]
pub struct DisplayList {
    /// If set, this replaces every pixel before the commands are drawn. Opaque or transparent.
    pub base: Option<Rgba8>,
    pub commands: Vec<Command>,
    pub path_elements: Vec<PathEl>,
    cost: usize,
    shared_bytes: usize,
    /// Whether it held commands when a frame began.
    is_from_earlier_frame: bool,
    /// The index of the command after each full batch.
    batch_ends: Vec<usize>,
    /// How many commands a view has copied, once it has seen the base.
    pub(super) journaled: Option<usize>,
    /// How many commands have been searched for the last shape.
    pub(super) searched: usize,
}

impl DisplayList {
    #[inline(always)]
    pub(super) fn push(&mut self, command: Command) {
        let full_batches = self.cost / BATCH_COST;
        self.cost += command.geometry.cost();
        self.shared_bytes += command.geometry.shared_bytes();
        // Each clip holds a mask, so a list must not take many.
        let clip = |command: &Command| command.effects.as_ref()?.clip.as_ref().map(Arc::as_ptr);
        if clip(&command).is_some() && clip(&command) != self.commands.last().and_then(clip) {
            self.cost += FULL_COST / 8;
        }
        if let Some(dash) = command.effects.as_ref().and_then(|effects| effects.dash.as_ref())
            && command.pen.is_visible()
        {
            self.cost += (dash.count(&command.geometry, &self.path_elements) / DASHES_PER_COST).min(FULL_COST);
        }
        self.commands.push(command);
        if self.cost / BATCH_COST > full_batches {
            self.batch_ends.push(self.commands.len());
        }
    }

    /// Appends one of the commands of `other`.
    #[inline]
    pub(super) fn push_from(&mut self, other: &Self, mut command: Command) {
        if let Geometry::Path(range) = &command.geometry {
            command.geometry = self.add_path(|path| path.extend_from_slice(&other.path_elements[range.clone()]));
        }
        self.push(command);
    }

    /// The commands, in runs of about equal cost.
    pub(super) fn batches(&self) -> impl Iterator<Item = &[Command]> {
        let mut start = 0;
        let ends = self.batch_ends.iter().copied().chain([self.commands.len()]);
        ends.map(move |end| &self.commands[std::mem::replace(&mut start, end)..end]).filter(|run| !run.is_empty())
    }

    /// Stores the elements that `build` appends, and returns the geometry that refers to them.
    #[inline]
    pub(super) fn add_path(&mut self, build: impl FnOnce(&mut Vec<PathEl>)) -> Geometry {
        let start = self.path_elements.len();
        build(&mut self.path_elements);
        Geometry::Path(start..self.path_elements.len())
    }

    /// The memory of the list itself, which it keeps when it is cleared.
    pub(super) fn own_bytes(&self) -> usize {
        capacity_bytes(&self.commands) + capacity_bytes(&self.path_elements)
    }

    /// The memory of the bitmaps and text that it keeps alive.
    pub(super) fn shared_bytes(&self) -> usize {
        self.shared_bytes
    }

    pub(super) fn bytes(&self) -> usize {
        self.own_bytes() + self.shared_bytes
    }

    /// Notes that a frame begins, and says whether the list has had commands since the one before began.
    pub(super) fn outlives_frame(&mut self) -> bool {
        std::mem::replace(&mut self.is_from_earlier_frame, !self.commands.is_empty())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.base.is_none() && self.commands.is_empty()
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.cost >= FULL_COST
    }

    /// Drops the commands, which `base` would hide.
    pub(super) fn restart(&mut self, base: Rgba8) {
        self.clear();
        self.base = Some(base);
    }

    pub(super) fn clear(&mut self) {
        self.base = None;
        self.commands.clear();
        self.path_elements.clear();
        self.cost = 0;
        self.shared_bytes = 0;
        self.is_from_earlier_frame = false;
        self.batch_ends.clear();
        self.journaled = None;
        self.searched = 0;
    }
}

#[inline]
pub(super) fn to_point(position: DVec2) -> Point {
    Point::new(position.x, position.y)
}

/// Appends a closed polygon.
#[inline]
pub(super) fn add_polygon(path: &mut Vec<PathEl>, corners: &[DVec2]) {
    if let Some((&first, rest)) = corners.split_first() {
        path.push(PathEl::MoveTo(to_point(first)));
        path.extend(rest.iter().map(|&corner| PathEl::LineTo(to_point(corner))));
        path.push(PathEl::ClosePath);
    }
}
