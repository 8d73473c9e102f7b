//! Breaks polygons and polylines into sides, which `polygon_paint` turns into exact coverage.
//!
//! With no curves to flatten and no tiles to sort, this is several times as quick as the general path.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2};
use vello_common::kurbo::PathEl;

use super::Viewport;
use super::confine::{NEAR, subpaths};
use super::path::{MAX_TRAVEL, TOLERANCE};
use super::stroke::{Stroker, to_vector};
use crate::canvas::Rgba8;
use crate::canvas::display_list::Pen;
use crate::canvas::frame::{BAND_HEIGHT, TILE_SIDE};

/// A side that rises less than this many pixels encloses nothing that shows.
const MIN_RISE: f32 = 1e-5;

/// A side of a polygon, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub top: Vec2,
    /// The y of the lower end.
    pub bottom: f32,
    /// The change in x for each pixel down.
    pub slope: f32,
    /// 1 if the outline goes down here, and -1 if it goes up.
    pub winding: f32,
}

/// The part of a polygon that lies in one band, filled by the non-zero rule.
pub(super) struct Slice {
    /// Among the sides of that band.
    pub sides: Range<u32>,
    pub columns: Range<u16>,
    pub color: Rgba8,
}

/// The closed outlines of one fill or stroke.
#[derive(Default)]
struct Contours {
    corners: Vec<Vec2>,
    /// Where each outline ends in `corners`, having come back to its start.
    ends: Vec<usize>,
}

impl Contours {
    #[inline]
    fn add(&mut self, corners: impl Iterator<Item = DVec2>, to_pixels: &DAffine2) {
        let start = self.corners.len();
        self.corners.extend(corners.map(|corner| to_pixels.transform_point2(corner).as_vec2()));
        if let Some(&first) = self.corners.get(start) {
            self.corners.push(first);
            self.ends.push(self.corners.len());
        }
    }

    /// The top left and bottom right, unless the outlines are too far off or too long to be kept as sides.
    fn bounds(&self) -> Option<[Vec2; 2]> {
        let mut previous = self.corners.first().copied().unwrap_or_default();
        let (mut low, mut high, mut travel) = (previous, previous, Vec2::ZERO);
        for &corner in &self.corners {
            (low, high) = (low.min(corner), high.max(corner));
            travel += (corner - std::mem::replace(&mut previous, corner)).abs();
        }
        // A NaN anywhere spoils `travel`.
        (travel.element_sum() < MAX_TRAVEL as f32 && high.max(-low).max_element() < NEAR as f32).then_some([low, high])
    }
}

/// Holds the sides of polygons, band by band, until it is cleared.
pub(super) struct Polygons {
    viewport: Viewport,
    /// With how many of them belong to earlier polygons.
    bands: Vec<(Vec<Side>, u32)>,
    stroker: Stroker,
    /// Of the fill and of the stroke.
    contours: [Contours; 2],
}

impl Polygons {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            bands: vec![Default::default(); viewport.bands()],
            stroker: Stroker::default(),
            contours: Default::default(),
        }
    }

    pub fn clear(&mut self) {
        for (sides, earlier) in &mut self.bands {
            sides.clear();
            *earlier = 0;
        }
    }

    #[inline(always)]
    pub fn sides(&self, band: usize, slice: &Slice) -> &[Side] {
        &self.bands[band].0[slice.sides.start as usize..slice.sides.end as usize]
    }

    /// Emits the slices of the fill and then of the stroke, each with its band.
    ///
    /// Emits nothing and returns `false` if the shape needs the general path.
    pub fn add(
        &mut self,
        path: &[PathEl],
        (fill, pen): (Rgba8, &Pen),
        to_pixels: &DAffine2,
        mut emit: impl FnMut(usize, Slice),
    ) -> bool {
        let matrix = to_pixels.matrix2;
        let scale = matrix.x_axis.length_squared().max(matrix.y_axis.length_squared()).sqrt();
        let is_curve = |element: &PathEl| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..));
        // The stroker works in sketch units here, which must be of much the same order as pixels.
        if !(1e-4..1e4).contains(&scale) || pen.weight * scale > NEAR || path.iter().any(is_curve) {
            return false;
        }
        for contours in &mut self.contours {
            contours.corners.clear();
            contours.ends.clear();
        }
        let [filled, stroked] = &mut self.contours;
        for subpath in subpaths(path) {
            let corners = subpath.iter().filter_map(PathEl::end_point).map(to_vector);
            if fill.is_visible() {
                filled.add(corners.clone(), to_pixels);
            }
            if pen.is_visible() {
                let closed = matches!(subpath.last(), Some(PathEl::ClosePath));
                for outline in self.stroker.expand_polyline(corners, closed, pen, TOLERANCE / scale) {
                    stroked.add(outline.iter().copied(), to_pixels);
                }
            }
        }
        let (Some(fill_bounds), Some(stroke_bounds)) = (filled.bounds(), stroked.bounds()) else { return false };
        self.slice(0, fill_bounds, fill, &mut emit);
        self.slice(1, stroke_bounds, pen.color, &mut emit);
        true
    }

    fn slice(&mut self, layer: usize, [low, high]: [Vec2; 2], color: Rgba8, emit: &mut impl FnMut(usize, Slice)) {
        let columns = cells_between(low.x, high.x, TILE_SIDE, self.viewport.columns);
        if columns.is_empty() {
            return;
        }
        let (Contours { corners, ends }, count) = (&self.contours[layer], self.bands.len());
        let mut start = 0;
        for &end in ends {
            for pair in corners[std::mem::replace(&mut start, end)..end].windows(2) {
                let along = pair[1] - pair[0];
                if along.y.abs() < MIN_RISE {
                    continue;
                }
                let upper = usize::from(along.y < 0.0);
                let (top, bottom) = (pair[upper], pair[1 - upper].y);
                let side = Side { top, bottom, slope: along.x / along.y, winding: 1f32.copysign(along.y) };
                for band in cells_between(top.y, bottom, BAND_HEIGHT, count) {
                    self.bands[band].0.push(side);
                }
            }
        }
        for band in cells_between(low.y, high.y, BAND_HEIGHT, count) {
            let (sides, earlier) = &mut self.bands[band];
            let sides = std::mem::replace(earlier, sides.len() as u32)..*earlier;
            if !sides.is_empty() {
                emit(band, Slice { sides, columns: columns.start as u16..columns.end as u16, color });
            }
        }
    }
}

/// Of `count` cells of `size` pixels, those that the stretch from `low` to `high` touches.
#[inline(always)]
fn cells_between(low: f32, high: f32, size: usize, count: usize) -> Range<usize> {
    let cell = |place: f32| (place as i32).max(0).min(count as i32) as usize;
    cell(low / size as f32)..cell(high / size as f32 + 1.0)
}
