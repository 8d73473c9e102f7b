//! Paints a [`FormulaShape`], sixteen pixels at a time.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, i32x16};
use glam::Vec2;

use super::formula::{Edge, Formula, FormulaShape};
use super::ink::{Brush, Paint};
use super::{BandTiles, apart};
use crate::canvas::frame::{BAND_ROWS, TILE_SIDE, Tile};

const SIDE: f32 = TILE_SIDE as f32;
/// The centres of a tile's pixels, from the centre of the tile.
pub(super) const PIXEL_X: [f32; 16] =
    [-1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5];
pub(super) const PIXEL_Y: [f32; 16] =
    [-1.5, -1.5, -1.5, -1.5, -0.5, -0.5, -0.5, -0.5, 0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5];
/// For a shape this many tiles wide or less, finding which tiles to skip costs more than it saves.
const NARROW: usize = 4;

/// The centre of each row of tiles in a band, twice over.
const ROW_CENTERS: [f32; 16] = [2., 6., 10., 14., 18., 22., 26., 30., 2., 6., 10., 14., 18., 22., 26., 30.];
const _: () = assert!(BAND_ROWS == 8 && TILE_SIDE == 4);

impl FormulaShape {
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, simd: S, brush: impl Brush<S>, band: &mut BandTiles) {
        // Passing a constant gives each form a loop of its own.
        match self.form {
            Formula::Disc => apart(
                simd,
                #[inline(always)]
                || self.paint_as(Formula::Disc, simd, brush, band),
            ),
            Formula::Box => apart(
                simd,
                #[inline(always)]
                || self.paint_as(Formula::Box, simd, brush, band),
            ),
            Formula::UprightBox => apart(
                simd,
                #[inline(always)]
                || self.paint_as(Formula::UprightBox, simd, brush, band),
            ),
            Formula::RoundedBox => apart(
                simd,
                #[inline(always)]
                || self.paint_as(Formula::RoundedBox, simd, brush, band),
            ),
            Formula::Oval => apart(
                simd,
                #[inline(always)]
                || self.paint_as(Formula::Oval, simd, brush, band),
            ),
        }
    }

    #[inline(always)]
    fn paint_as<S: Simd>(&self, form: Formula, simd: S, brush: impl Brush<S>, band: &mut BandTiles) {
        let inks = [brush.ink(simd, self.fill, band.blend), brush.ink(simd, self.stroke, band.blend)];
        let [starts, ends] = self.tiles_in_rows(form, simd, band.first_row);
        let span = |lane: usize| starts[lane] as usize..ends[lane] as usize;
        for row in band.rows_within(&self.rows) {
            let y = (row as i32 as f32 + 0.5) * SIDE - self.center.y;
            let (touched, inside) = (span(row % BAND_ROWS), span(row % BAND_ROWS + BAND_ROWS));
            let tiles = band.row(row);
            let y = f32x16::load_array(simd, PIXEL_Y) + y;
            let mut columns = touched.clone();
            if !inside.is_empty() {
                self.paint_tiles(form, simd, &inks, (tiles, row), touched.start..inside.start, y);
                columns.start = inside.end;
                if self.fill.is_visible() {
                    inks[0].cover_from(&mut tiles[inside.clone()], [inside.start, row]);
                }
            }
            self.paint_tiles(form, simd, &inks, (tiles, row), columns, y);
        }
    }

    #[inline(always)]
    fn paint_tiles<S: Simd>(
        &self,
        form: Formula,
        simd: S,
        inks: &[impl Paint<S>; 2],
        (tiles, row): (&mut [Tile], usize),
        columns: Range<usize>,
        y: f32x16<S>,
    ) {
        let mut x = f32x16::load_array(simd, PIXEL_X) + ((columns.start as i32 as f32 + 0.5) * SIDE - self.center.x);
        for (offset, tile) in tiles.get_mut(columns.clone()).unwrap_or_default().iter_mut().enumerate() {
            self.paint_tile(form, inks, tile, [columns.start + offset, row], [x, y]);
            x += SIDE;
        }
    }

    /// `x` and `y` go from the shape's centre to each pixel's.
    #[inline(always)]
    fn paint_tile<S: Simd>(
        &self,
        form: Formula,
        [fill, stroke]: &[impl Paint<S>; 2],
        tile: &mut Tile,
        at: [usize; 2],
        [x, y]: [f32x16<S>; 2],
    ) {
        let place = if form == Formula::UprightBox {
            [x.abs(), y.abs()]
        } else if form == Formula::Disc {
            [x.mul_add(x, y * y).sqrt(); 2]
        } else {
            let Vec2 { x: cos, y: sin } = self.axis;
            let place = [x.mul_add(cos, y * sin).abs(), x.mul_add(-sin, y * cos).abs()];
            if form == Formula::Oval { [ellipse_distance(self.body.half, place); 2] } else { place }
        };
        if self.fill.is_visible() {
            fill.paint_at(tile, at, coverage(form, &self.body, place));
        }
        if self.stroke.is_visible() {
            let ring = coverage(form, &self.outer, place) - coverage(form, &self.inner, place);
            stroke.paint_at(tile, at, ring.max(0.0));
        }
    }

    /// Where two runs of tiles start and end in each row of a band: in the first eight lanes, those that
    /// the shape may touch, and in the rest, those among them that are wholly inside its inner edge.
    #[inline(always)]
    fn tiles_in_rows<S: Simd>(&self, form: Formula, simd: S, first_row: usize) -> [[i32; 16]; 2] {
        let (first, end) = (self.columns.start as i32, self.columns.end as i32);
        if self.columns.len() <= NARROW {
            return [[first; 16], std::array::from_fn(|lane| if lane < BAND_ROWS { end } else { first })];
        }
        // From a tile's centre to its furthest pixel's, plus the half pixel over which edges fade.
        let margin = match form {
            Formula::Disc => 1.5 * std::f32::consts::SQRT_2 + 0.5,
            _ => 1.5 * self.axis.abs().element_sum() + 0.5,
        };
        // A box this much smaller than a rounded box clears its corners.
        let corner = match form {
            Formula::RoundedBox => Vec2::splat(0.3 * self.inner.radius),
            Formula::Oval => 0.3 * self.inner.half,
            Formula::Disc | Formula::Box | Formula::UprightBox => Vec2::ZERO,
        };
        // Both runs are the tiles whose centres lie in a disc or box.
        let (outer, inner) = (self.outer.half + margin, self.inner.half - margin - corner);
        let half_width = f32x8::splat(simd, outer.x).combine(f32x8::splat(simd, inner.x));
        let half_height = f32x8::splat(simd, outer.y).combine(f32x8::splat(simd, inner.y));
        let y = f32x16::load_array(simd, ROW_CENTERS) + (first_row as i32 as f32 * SIDE - self.center.y);
        let (low, high) = if form == Formula::Disc {
            let reach = ((half_width - y.abs()).max(0.0) * (half_width + y.abs()).max(0.0)).sqrt();
            (-reach, reach)
        } else {
            let along = solve_within(self.axis.x, y * self.axis.y, half_width);
            let across = solve_within(-self.axis.y, y * self.axis.x, half_height);
            (along.0.max(across.0), along.1.min(across.1))
        };
        let shift = self.center.x / SIDE + 0.5;
        let low = low.mul_add(1.0 / SIDE, shift).max(first as f32).min(end as f32);
        let high = high.mul_add(1.0 / SIDE, shift).max(first as f32).min(end as f32);
        [low.to_int::<i32x16<S>>().to_array(), high.to_int::<i32x16<S>>().to_array()]
    }
}

/// The least and greatest x at which `slope * x + offset` is within `limit` of 0.
#[inline(always)]
fn solve_within<S: Simd>(slope: f32, offset: f32x16<S>, limit: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let inverse = 1.0 / slope.abs().max(1e-12);
    let offset = offset * 1f32.copysign(slope);
    ((limit + offset) * -inverse, (limit - offset) * inverse)
}

/// Roughly how far outside an ellipse each place is: its level, divided by how steeply that rises.
#[inline(always)]
fn ellipse_distance<S: Simd>(half: Vec2, [x, y]: [f32x16<S>; 2]) -> f32x16<S> {
    let inverse = half.recip();
    // Off the very centre, where the slope is 0.
    let (x, y) = ((x + 1e-3) * inverse.x, y * inverse.y);
    let level = (x * x + y * y).sqrt();
    let (x, y) = (x * inverse.x, y * inverse.y);
    (level - 1.0) * level / (x * x + y * y).sqrt()
}

/// How much of each pixel lies inside `edge`, from 0 to 1.
///
/// `x` and `y` are distances from the centre along the shape's axes. For a disc, `x` is the whole
/// distance, and for an oval the distance from its edge.
#[inline(always)]
fn coverage<S: Simd>(form: Formula, edge: &Edge, [x, y]: [f32x16<S>; 2]) -> f32x16<S> {
    match form {
        Formula::Disc | Formula::Oval => overlap(x, edge.radius, 1.0) * edge.gain,
        Formula::Box | Formula::UprightBox => {
            let most = (edge.half * 2.0).min(Vec2::ONE);
            overlap(x, edge.half.x, most.x) * overlap(y, edge.half.y, most.y)
        }
        Formula::RoundedBox => {
            // Distances are taken from the box left when the rounding is pared off all round.
            // Paring half a pixel at least keeps the fading edge outside that box.
            let radius = edge.radius.max(0.5);
            let x = (x - (edge.half.x - radius)).max(0.0);
            let y = (y - (edge.half.y - radius)).max(0.0);
            overlap((x * x + y * y).sqrt(), radius, 1.0) * edge.gain
        }
    }
}

/// How much of a pixel at `distance` falls short of `limit`, up to `most`.
#[inline(always)]
fn overlap<S: Simd>(distance: f32x16<S>, limit: f32, most: f32) -> f32x16<S> {
    (f32x16::splat(distance.simd, limit + 0.5) - distance).max(0.0).min(most)
}
