//! Paints a [`FormulaShape`], sixteen pixels at a time.

use std::ops::Range;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use glam::Vec2;

use super::BandTiles;
use super::formula::{Edge, Form, FormulaShape};
use super::ink::Ink;
use crate::canvas::frame::{TILE_SIDE, Tile};

const SIDE: f32 = TILE_SIDE as f32;
/// The centres of a tile's pixels, from the centre of the tile.
pub(super) const PIXEL_X: [f32; 16] =
    [-1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5, -1.5, -0.5, 0.5, 1.5];
pub(super) const PIXEL_Y: [f32; 16] =
    [-1.5, -1.5, -1.5, -1.5, -0.5, -0.5, -0.5, -0.5, 0.5, 0.5, 0.5, 0.5, 1.5, 1.5, 1.5, 1.5];
/// For a shape this many tiles wide or less, finding which tiles to skip costs more than it saves.
const NARROW: usize = 7;
/// The same for a shape that may lie aslant, which leaves more to skip.
const NARROW_ASLANT: usize = 5;

impl FormulaShape {
    #[inline(always)]
    pub(super) fn paint<S: Simd>(&self, simd: S, band: &mut BandTiles) {
        // Passing a constant gives each form a loop of its own.
        match self.form {
            Form::Disc => self.paint_as(Form::Disc, simd, band),
            Form::Box => self.paint_as(Form::Box, simd, band),
            Form::UprightBox => self.paint_as(Form::UprightBox, simd, band),
            Form::RoundedBox => self.paint_as(Form::RoundedBox, simd, band),
            Form::Oval => self.paint_as(Form::Oval, simd, band),
        }
    }

    #[inline(always)]
    fn paint_as<S: Simd>(&self, form: Form, simd: S, band: &mut BandTiles) {
        let inks = [Ink::new(simd, self.fill, band.blend), Ink::new(simd, self.stroke, band.blend)];
        for row in band.rows_within(&self.rows) {
            let y = (row as i32 as f32 + 0.5) * SIDE - self.center.y;
            let (touched, inside) = self.tiles_in_row(form, y);
            let tiles = band.row(row);
            let y = f32x16::load_array(simd, PIXEL_Y) + y;
            let mut columns = touched.clone();
            if !inside.is_empty() {
                self.paint_tiles(form, simd, &inks, tiles, touched.start..inside.start, y);
                columns.start = inside.end;
                if self.fill.is_visible() {
                    inks[0].cover(&mut tiles[inside]);
                }
            }
            self.paint_tiles(form, simd, &inks, tiles, columns, y);
        }
    }

    #[inline(always)]
    fn paint_tiles<S: Simd>(
        &self,
        form: Form,
        simd: S,
        inks: &[Ink<S>; 2],
        row: &mut [Tile],
        columns: Range<usize>,
        y: f32x16<S>,
    ) {
        let mut x = f32x16::load_array(simd, PIXEL_X) + ((columns.start as i32 as f32 + 0.5) * SIDE - self.center.x);
        for tile in row.get_mut(columns).unwrap_or_default() {
            self.paint_tile(form, inks, tile, [x, y]);
            x += SIDE;
        }
    }

    /// `x` and `y` go from the shape's centre to each pixel's.
    #[inline(always)]
    fn paint_tile<S: Simd>(&self, form: Form, [fill, stroke]: &[Ink<S>; 2], tile: &mut Tile, [x, y]: [f32x16<S>; 2]) {
        let place = if form == Form::UprightBox {
            [x.abs(), y.abs()]
        } else if form == Form::Disc {
            [x.mul_add(x, y * y).sqrt(); 2]
        } else {
            let Vec2 { x: cos, y: sin } = self.axis;
            let place = [x.mul_add(cos, y * sin).abs(), x.mul_add(-sin, y * cos).abs()];
            if form == Form::Oval { [ellipse_distance(self.body.half, place); 2] } else { place }
        };
        if self.fill.is_visible() {
            fill.paint(tile, coverage(form, &self.body, place));
        }
        if self.stroke.is_visible() {
            let ring = coverage(form, &self.outer, place) - coverage(form, &self.inner, place);
            stroke.paint(tile, ring.max(0.0));
        }
    }

    /// In the row of tiles centred `y` below the shape's centre: those that the shape may touch,
    /// and among them those that are wholly inside its inner edge.
    #[inline(always)]
    fn tiles_in_row(&self, form: Form, y: f32) -> (Range<usize>, Range<usize>) {
        if self.columns.len() <= if matches!(form, Form::Disc | Form::UprightBox) { NARROW } else { NARROW_ASLANT } {
            return (self.columns.clone(), 0..0);
        }
        // From a tile's centre to its furthest pixel's, plus the half pixel over which edges fade.
        let margin = match form {
            Form::Disc => 1.5 * std::f32::consts::SQRT_2 + 0.5,
            _ => 1.5 * self.axis.abs().element_sum() + 0.5,
        };
        // A box this much smaller than a rounded box clears its corners.
        let corner = match form {
            Form::RoundedBox => Vec2::splat(0.3 * self.inner.radius),
            Form::Oval => 0.3 * self.inner.half,
            Form::Disc | Form::Box | Form::UprightBox => Vec2::ZERO,
        };
        let touched = self.tiles_centered_in(form, self.outer.half + margin, y, &self.columns);
        let inside = self.tiles_centered_in(form, self.inner.half - margin - corner, y, &touched);
        (touched, inside)
    }

    /// Those of `columns` whose centres, at height `y`, lie in a disc or box of size `half`.
    #[inline(always)]
    fn tiles_centered_in(&self, form: Form, half: Vec2, y: f32, columns: &Range<usize>) -> Range<usize> {
        if half.x <= 0.0 || half.y <= 0.0 {
            return 0..0;
        }
        let (low, high) = if form == Form::Disc {
            if y.abs() >= half.x {
                return 0..0;
            }
            let reach = ((half.x - y) * (half.x + y)).sqrt();
            (-reach, reach)
        } else {
            let along = solve_within(self.axis.x, y * self.axis.y, half.x);
            let across = solve_within(-self.axis.y, y * self.axis.x, half.y);
            (along.0.max(across.0), along.1.min(across.1))
        };
        let first_after = |x: f32| {
            let column = ((x + self.center.x) / SIDE + 0.5) as i32;
            (column.max(0) as usize).max(columns.start).min(columns.end)
        };
        first_after(low)..first_after(high)
    }
}

/// The least and greatest x at which `slope * x + offset` is within `limit` of 0.
#[inline(always)]
fn solve_within(slope: f32, offset: f32, limit: f32) -> (f32, f32) {
    let inverse = 1.0 / slope.abs().max(1e-12);
    let offset = offset * 1f32.copysign(slope);
    ((-limit - offset) * inverse, (limit - offset) * inverse)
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
fn coverage<S: Simd>(form: Form, edge: &Edge, [x, y]: [f32x16<S>; 2]) -> f32x16<S> {
    match form {
        Form::Disc | Form::Oval => overlap(x, edge.radius, 1.0) * edge.gain,
        Form::Box | Form::UprightBox => {
            let most = (edge.half * 2.0).min(Vec2::ONE);
            overlap(x, edge.half.x, most.x) * overlap(y, edge.half.y, most.y)
        }
        Form::RoundedBox => {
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
