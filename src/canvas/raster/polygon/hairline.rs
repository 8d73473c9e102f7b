//! Strokes of one pixel or less, which browsers draw piece by piece, with no outline and no joins.
//!
//! Each step along a piece's longer axis shares one pixel of ink between the two pixels nearest to it.

use std::f32::consts::FRAC_PI_8;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::{DAffine2, DVec2, Vec2};

use crate::canvas::StrokeCap;
use crate::canvas::display_list::Pen;
use crate::canvas::frame::{BAND_ROWS, TILE_SIDE};
use crate::canvas::raster::BandTiles;
use crate::canvas::raster::formula_paint::{PIXEL_X, PIXEL_Y};
use crate::canvas::raster::ink::Paint;

const SIDE: f32 = TILE_SIDE as f32;
/// How far from its course, in pixels, a hairline can leave ink.
pub(super) const REACH: f32 = 1.5;
/// Ends are rounded to this many places in a pixel, so that no piece is too short to leave its ink.
const PLACES: f32 = 64.0;

/// The pen's width in pixels, if it draws hairlines.
pub(super) fn width(pen: &Pen, to_pixels: &DAffine2) -> Option<f32> {
    // Chromium's estimate of a length, which keeps a turned stroke of weight 1 from being a hairline.
    let estimate = |axis: DVec2| pen.weight * (axis.abs().max_element() + axis.abs().min_element() / 2.0);
    let [across, down] = [to_pixels.matrix2.x_axis, to_pixels.matrix2.y_axis].map(estimate);
    (across.max(down) <= 1.0).then_some((across + down) as f32 / 2.0)
}

/// Lengthens an open line at both ends, by as much ink as its caps hold.
pub(super) fn add_caps(corners: &mut [Vec2], cap: StrokeCap) {
    let length = match cap {
        StrokeCap::Butt => return,
        StrokeCap::Round => FRAC_PI_8,
        StrokeCap::Project => 0.5,
    };
    for _ in 0..2 {
        let Some(&end) = corners.first() else { return };
        let Some(inner) = corners.iter().position(|&corner| corner != end) else { return };
        let moved = end + (end - corners[inner]).normalize_or_zero() * length;
        corners[..inner].fill(moved);
        corners.reverse();
    }
}

/// A straight piece, in pixels. Its points are given along the longer axis first, and then across it.
#[derive(Clone, Copy)]
pub struct Hairline {
    start: Vec2,
    end: f32,
    slope: f32,
    is_steep: bool,
}

impl Hairline {
    #[inline]
    pub fn new(ends: [Vec2; 2]) -> Option<Self> {
        let [from, to] = ends.map(|end| (end * PLACES).as_ivec2().as_vec2() / PLACES);
        let is_steep = (to.y - from.y).abs() >= (to.x - from.x).abs();
        let [from, to] = [from, to].map(|end| if is_steep { Vec2::new(end.y, end.x) } else { end });
        let (start, end) = if from.x < to.x { (from, to) } else { (to, from) };
        (start.x < end.x).then(|| Self { start, end: end.x, slope: (end.y - start.y) / (end.x - start.x), is_steep })
    }

    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, ink: &impl Paint<S>, width: f32, band: &mut BandTiles) {
        let Self { start, end, slope, is_steep } = *self;
        let (columns, rows) =
            ([0, band.columns as i32], [band.first_row, band.first_row + BAND_ROWS].map(|row| row as i32));
        let (along_tiles, across_tiles) = if is_steep { (rows, columns) } else { (columns, rows) };
        let (along_offsets, across_offsets) = if is_steep { (&PIXEL_Y, &PIXEL_X) } else { (&PIXEL_X, &PIXEL_Y) };
        let (along_offsets, across_offsets) =
            (f32x16::load_array(simd, *along_offsets), f32x16::load_array(simd, *across_offsets));
        // The tiles that hold a pixel whose centre is between two places.
        let tiles = |low: f32, high: f32, [first, end]: [i32; 2]| {
            (((low + 0.5) / SIDE) as i32).max(first)..(((high + 3.499) / SIDE) as i32).min(end)
        };
        let (mut first, mut last) = (start.x - 0.5, end + 0.5);
        if !is_steep && (slope * (last - first)).abs() > 2.0 * SIDE {
            // Only a stretch of a long, shallow line lies in this band.
            let [top, bottom] =
                [rows[0] as f32 * SIDE - 1.0, rows[1] as f32 * SIDE + 1.0].map(|y| start.x + (y - start.y) / slope);
            (first, last) = (first.max(top.min(bottom)), last.min(top.max(bottom)));
        }
        for along in tiles(first, last, along_tiles) {
            let middle = (along as f32 + 0.5) * SIDE;
            let course = |place: f32| start.y + (place.max(start.x - 0.5).min(end + 0.5) - start.x) * slope;
            let (one, other) = (course(middle - 1.5), course(middle + 1.5));
            let centers = along_offsets + middle;
            let strength = ((centers + 0.5).min(end) - (centers - 0.5).max(start.x)).max(0.0) * width;
            let offsets = across_offsets - (centers - start.x).mul_add(slope, start.y);
            for across in tiles(one.min(other) - 1.0, one.max(other) + 1.0, across_tiles) {
                let nearness = (-(offsets + (across as f32 + 0.5) * SIDE).abs() + 1.0).max(0.0);
                let (column, row) = if is_steep { (across, along) } else { (along, across) };
                let (column, row) = (column as usize, row as usize);
                ink.paint_at(&mut band.row(row)[column], [column, row], nearness * strength);
            }
        }
    }
}
