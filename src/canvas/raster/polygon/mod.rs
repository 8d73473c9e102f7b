//! Breaks shapes made of vertices into sides, which `polygon_paint` turns into exact coverage.
//!
//! With no tiles to sort, this is several times as quick as the general path.

mod hairline;
pub(super) mod overlap;

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec2};
use vello_common::kurbo::{PathEl, PathSeg, Rect, segments};

use super::Viewport;
use super::confine::{NEAR, flatten_curve, subpaths};
use super::path::{MAX_TRAVEL, TOLERANCE};
use super::stroke::{Stroker, to_vector};
use crate::canvas::Rgba8;
use crate::canvas::display_list::Pen;
use crate::canvas::frame::{BAND_HEIGHT, TILE_SIDE};
pub(super) use hairline::Hairline;

/// A side that rises less than this many pixels encloses nothing that shows.
const MIN_RISE: f32 = 1e-5;

const EVERYWHERE: Rect = Rect::new(-1e100, -1e100, 1e100, 1e100);

/// A side of a polygon, in pixels.
#[derive(Clone, Copy)]
pub struct Side {
    pub top: Vec2,
    /// The y of the lower end.
    pub bottom: f32,
    /// The change in x for each pixel down.
    pub slope: f32,
    /// 1 if the outline goes down here, and -1 if it goes up.
    pub winding: f32,
}

/// How a slice's coverage is found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// From the area beside each side, by the non-zero rule.
    Area,
    /// The same, corrected where the shape overlaps itself.
    CheckedArea,
    /// From hairlines of this width in pixels.
    Hairlines(f32),
}

/// Whether the strokes of a path's subpaths are known to keep clear of each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subpaths {
    Apart,
    Anywhere,
}

/// The part of a fill or a stroke that lies in one band.
pub(super) struct Slice {
    pub method: Method,
    /// Among the sides of that band, or among its hairlines.
    pub pieces: Range<u32>,
    pub columns: Range<u16>,
    pub color: Rgba8,
}

/// What the slices of one band are made of.
#[derive(Clone, Default)]
struct Pieces {
    sides: Vec<Side>,
    hairlines: Vec<Hairline>,
    /// How many of each belong to earlier slices.
    earlier: [u32; 2],
}

/// The closed outlines of one fill or stroke, or the courses of its hairlines.
#[derive(Default)]
struct Contours {
    corners: Vec<Vec2>,
    /// Where each outline ends in `corners`.
    ends: Vec<usize>,
}

impl Contours {
    /// Returns the corners that were added.
    #[inline]
    fn add(&mut self, corners: impl Iterator<Item = DVec2>, closed: bool, to_pixels: &DAffine2) -> &mut [Vec2] {
        let start = self.corners.len();
        self.corners.extend(corners.map(|corner| to_pixels.transform_point2(corner).as_vec2()));
        if let Some(&first) = self.corners.get(start) {
            self.corners.extend(closed.then_some(first));
            self.ends.push(self.corners.len());
        }
        &mut self.corners[start..]
    }

    fn clear(&mut self) {
        self.corners.clear();
        self.ends.clear();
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
    bands: Vec<Pieces>,
    stroker: Stroker,
    /// The corners of the subpath in hand, with its curves flattened.
    course: Vec<DVec2>,
    /// Of the fill and of the stroke.
    contours: [Contours; 2],
}

impl Polygons {
    pub fn new(viewport: Viewport) -> Self {
        Self {
            viewport,
            bands: vec![Default::default(); viewport.bands()],
            stroker: Stroker::default(),
            course: Vec::new(),
            contours: Default::default(),
        }
    }

    pub fn clear(&mut self) {
        for band in &mut self.bands {
            band.sides.clear();
            band.hairlines.clear();
            band.earlier = [0; 2];
        }
    }

    /// Those of `slice`, which has either sides or hairlines.
    #[inline(always)]
    pub fn sides(&self, band: usize, slice: &Slice) -> (&[Side], &[Hairline]) {
        let (band, range) = (&self.bands[band], slice.pieces.start as usize..slice.pieces.end as usize);
        match slice.method {
            Method::Area | Method::CheckedArea => (&band.sides[range], &[]),
            Method::Hairlines(_) => (&[], &band.hairlines[range]),
        }
    }

    /// Emits the slices of the fill and then of the stroke, each with its band.
    ///
    /// Emits nothing and returns `false` if the shape needs the general path.
    pub fn add(
        &mut self,
        (path, layout): (&[PathEl], Subpaths),
        (fill, pen): (Rgba8, &Pen),
        to_pixels: &DAffine2,
        mut emit: impl FnMut(usize, Slice),
    ) -> bool {
        let matrix = to_pixels.matrix2;
        let scale = matrix.x_axis.length_squared().max(matrix.y_axis.length_squared()).sqrt();
        // The stroker works in sketch units here, which must be of much the same order as pixels.
        if !(1e-4..1e4).contains(&scale) || pen.weight * scale > NEAR {
            return false;
        }
        let [filled, stroked] = &mut self.contours;
        let is_curved = path.iter().any(|element| matches!(element, PathEl::QuadTo(..) | PathEl::CurveTo(..)));
        if is_curved {
            // Curves that reach far out of sight are too costly to flatten whole.
            let controls = segments(path.iter().copied()).map(|segment| segment.to_cubic());
            filled.clear();
            filled.add(controls.flat_map(|c| [c.p0, c.p1, c.p2, c.p3]).map(to_vector), false, to_pixels);
            if filled.bounds().is_none() {
                return false;
            }
        }
        filled.clear();
        stroked.clear();
        let (tolerance, hairline_width) = (TOLERANCE / scale, hairline::width(pen, to_pixels));
        let mut may_overlap = false;
        for (index, subpath) in subpaths(path).enumerate() {
            let closed = matches!(subpath.last(), Some(PathEl::ClosePath));
            flatten(subpath, is_curved, tolerance, &mut self.course);
            let corners = self.course.iter().copied();
            if fill.is_visible() {
                filled.add(corners.clone(), true, to_pixels);
            }
            if !pen.is_visible() {
                continue;
            }
            if hairline_width.is_some() {
                let course = stroked.add(corners, closed, to_pixels);
                if !closed {
                    hairline::add_caps(course, pen.cap);
                }
                continue;
            }
            let outlines = if is_curved {
                self.stroker.expand_subpath(subpath, pen, EVERYWHERE, tolerance)
            } else {
                self.stroker.expand_polyline(corners, closed, pen, tolerance)
            };
            for outline in outlines {
                stroked.add(outline.iter().copied(), true, to_pixels);
            }
            may_overlap = may_overlap || index > 0 && layout == Subpaths::Anywhere || self.stroker.may_overlap();
        }
        let (Some(fill_bounds), Some(stroke_bounds)) = (filled.bounds(), stroked.bounds()) else { return false };
        let by_area = |may_overlap| if may_overlap { Method::CheckedArea } else { Method::Area };
        self.slice(0, fill_bounds, (fill, by_area(fill.is_visible() && overlap::is_mesh(path))), &mut emit);
        self.slice(
            1,
            stroke_bounds,
            (pen.color, hairline_width.map_or(by_area(may_overlap), Method::Hairlines)),
            &mut emit,
        );
        true
    }

    fn slice(
        &mut self,
        layer: usize,
        [low, high]: [Vec2; 2],
        (color, method): (Rgba8, Method),
        emit: &mut impl FnMut(usize, Slice),
    ) {
        let is_hairline = matches!(method, Method::Hairlines(_));
        let margin = if is_hairline { hairline::REACH } else { 0.0 };
        let columns = cells_between(low.x - margin, high.x + margin, TILE_SIDE, self.viewport.columns);
        if columns.is_empty() {
            return;
        }
        let (Contours { corners, ends }, count) = (&self.contours[layer], self.bands.len());
        let bands = |top: f32, bottom: f32| cells_between(top - margin, bottom + margin, BAND_HEIGHT, count);
        let mut start = 0;
        for &end in ends {
            for pair in corners[std::mem::replace(&mut start, end)..end].windows(2) {
                let along = pair[1] - pair[0];
                let upper = usize::from(along.y < 0.0);
                let (top, bottom) = (pair[upper], pair[1 - upper].y);
                if is_hairline {
                    if let Some(line) = Hairline::new([pair[0], pair[1]]) {
                        bands(top.y, bottom).for_each(|band| self.bands[band].hairlines.push(line));
                    }
                } else if along.y.abs() >= MIN_RISE {
                    let side = Side { top, bottom, slope: along.x / along.y, winding: 1f32.copysign(along.y) };
                    bands(top.y, bottom).for_each(|band| self.bands[band].sides.push(side));
                }
            }
        }
        for band in bands(low.y, high.y) {
            let Pieces { sides, hairlines, earlier } = &mut self.bands[band];
            let end = if is_hairline { hairlines.len() } else { sides.len() } as u32;
            let pieces = std::mem::replace(&mut earlier[usize::from(is_hairline)], end)..end;
            if !pieces.is_empty() {
                emit(band, Slice { method, pieces, columns: columns.start as u16..columns.end as u16, color });
            }
        }
    }
}

/// Replaces `corners` with those of a line that follows `subpath`.
#[inline]
fn flatten(subpath: &[PathEl], is_curved: bool, tolerance: f64, corners: &mut Vec<DVec2>) {
    corners.clear();
    if !is_curved {
        return corners.extend(subpath.iter().filter_map(PathEl::end_point).map(to_vector));
    }
    corners.extend(subpath[0].end_point().map(to_vector));
    for segment in segments(subpath.iter().copied()) {
        match segment {
            PathSeg::Line(line) => corners.push(to_vector(line.p1)),
            curve => flatten_curve(curve.to_cubic(), EVERYWHERE, tolerance, &mut |to| corners.push(to_vector(to))),
        }
    }
}

/// Of `count` cells of `size` pixels, those that the stretch from `low` to `high` touches.
#[inline(always)]
fn cells_between(low: f32, high: f32, size: usize, count: usize) -> Range<usize> {
    let cell = |place: f32| (place as i32).max(0).min(count as i32) as usize;
    cell(low / size as f32)..cell(high / size as f32 + 1.0)
}
