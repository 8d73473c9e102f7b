//! Turns display lists into pixels, in two steps that each use every core.
//!
//! 1. The list is cut into batches. Each `batch` works out which pixels its shapes cover, and
//!    files the resulting marks under the bands of the picture that they touch.
//! 2. Each band paints its marks, batch by batch, which keeps the drawing order.
//!
//! Coverage comes from a distance formula (`formula`), from the straight sides of a `polygon`, from
//! a glyph's stored mask (`mask`), or from Vello's path rasteriser (`path`). All of it reaches the
//! pixels through `ink`, so kinds of shape can alternate freely. A pixel's value never depends on
//! how the work was shared out.
//!
//! Before all that, `shadow` turns shadows and blurred shapes into images.

mod batch;
mod blend;
pub(super) mod confine;
mod formula;
mod formula_paint;
mod image;
mod ink;
mod long_text;
mod mask;
pub(super) mod outline;
mod path;
mod polygon;
mod polygon_paint;
mod shadow;
mod stroke;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;
use vello_common::kurbo::PathEl;

pub(super) use confine::NEAR;
pub(super) use mask::MaskCache;
pub(super) const TOLERANCE: f64 = path::TOLERANCE;

use super::display_list::{Command, DisplayList};
use super::frame::{BAND_ROWS, Band, TILE_SIDE, Tile, plain_band};
use super::{Blend, Frame};
use crate::stop::{Deadline, is_stop};
use batch::Batch;

/// How many batches are prepared before they are painted. Only a clip's list has more.
const MAX_BATCHES: usize = 32;
/// More working space than this is given back after a list is drawn.
const MAX_SCRATCH_BYTES: usize = 128 << 20;

/// The size of the picture, and how sketch units map onto it.
#[derive(Clone, Copy)]
struct Viewport {
    /// Tiles across.
    columns: usize,
    /// Tiles down.
    rows: usize,
    density: f64,
}

impl Viewport {
    fn bands(&self) -> usize {
        self.rows.div_ceil(BAND_ROWS)
    }
}

/// The tiles of one band, addressed by their place in the whole picture.
struct BandTiles<'a> {
    tiles: &'a mut [Tile],
    columns: usize,
    first_row: usize,
    /// The mode of the marks now being painted.
    blend: Blend,
}

impl BandTiles<'_> {
    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [Tile] {
        &mut self.tiles[(row - self.first_row) * self.columns..][..self.columns]
    }

    /// Those of `rows` that lie in this band.
    #[inline(always)]
    fn rows_within(&self, rows: &std::ops::Range<usize>) -> std::ops::Range<usize> {
        rows.start.max(self.first_row)..rows.end.min(self.first_row + BAND_ROWS)
    }
}

/// A picture, and the scratch space for drawing on it.
pub(super) struct Rasterizer {
    pixels: Frame,
    viewport: Viewport,
    level: Level,
    batches: Vec<Batch>,
    /// A band in the latest background colour, shared by all the bands that show nothing else.
    backdrop: Option<(u32, Band)>,
}

impl Rasterizer {
    pub fn new(pixels: Frame, density: f64) -> Self {
        Self {
            viewport: Viewport {
                columns: (pixels.width as usize).div_ceil(TILE_SIDE),
                rows: (pixels.height as usize).div_ceil(TILE_SIDE),
                density,
            },
            pixels,
            level: crate::math::simd::level(),
            batches: Vec::new(),
            backdrop: None,
        }
    }

    pub fn pixels(&self) -> &Frame {
        &self.pixels
    }

    /// Roughly the working space that is kept from one list to the next.
    pub fn scratch_bytes(&self) -> usize {
        self.batches.iter().map(Batch::bytes).sum()
    }

    /// Leaves the picture partly drawn if the deadline passes.
    pub fn draw(&mut self, list: &DisplayList, deadline: &Deadline) {
        let drawn = catch_unwind(AssertUnwindSafe(|| {
            let mut base = list.base.map(|color| u32::from_le_bytes(color.0));
            let pieces = list.batches().collect::<Vec<_>>();
            for pieces in pieces.chunks(MAX_BATCHES).chain(pieces.is_empty().then_some(&[][..])) {
                if pieces.iter().any(|commands| commands.iter().any(Command::is_soft)) {
                    self.draw_soft(base.take(), pieces, &list.path_elements, deadline);
                } else {
                    self.draw_batches(base.take(), pieces, &list.path_elements, deadline);
                }
            }
        }));
        self.batches.iter_mut().for_each(Batch::release_shared);
        if drawn.is_err() || self.scratch_bytes() > MAX_SCRATCH_BYTES {
            self.batches.clear();
        }
        if let Some(panic) = drawn.err().filter(|payload| !is_stop(&**payload)) {
            resume_unwind(panic);
        }
    }

    fn draw_batches(
        &mut self,
        base: Option<u32>,
        pieces: &[&[Command]],
        path_elements: &[PathEl],
        deadline: &Deadline,
    ) {
        let (viewport, level) = (self.viewport, self.level);
        if self.batches.len() < pieces.len() {
            self.batches.resize_with(pieces.len(), || Batch::new(viewport, level));
        }
        let batches = &mut self.batches[..pieces.len()];
        (batches.par_iter_mut().zip(pieces))
            .for_each(|(batch, commands)| batch.prepare(commands, path_elements, deadline));

        let batches = &*batches;
        let mut touched = Vec::new();
        for (index, band) in self.pixels.bands.iter_mut().enumerate() {
            if batches.iter().any(|batch| batch.touches(index)) {
                touched.push((index, band));
            } else if let Some(pixel) = base {
                self.backdrop.take_if(|(earlier, _)| *earlier != pixel);
                let (_, plain) = self.backdrop.get_or_insert_with(|| (pixel, plain_band(viewport.columns, pixel)));
                *band = Arc::clone(plain);
            }
        }
        touched.into_par_iter().with_max_len(1).for_each(|(index, band)| {
            if let Some(pixel) = base {
                wipe(band, pixel);
            }
            let mut tiles = BandTiles {
                tiles: Arc::make_mut(band),
                columns: viewport.columns,
                first_row: index * BAND_ROWS,
                blend: Blend::Normal,
            };
            dispatch!(level, simd => paint_band(simd, batches, index, &mut tiles, deadline));
        });
    }
}

fn wipe(band: &mut Band, pixel: u32) {
    match Arc::get_mut(band) {
        Some(tiles) => tiles.fill(Tile([pixel; _])),
        None => *band = plain_band(band.len() / BAND_ROWS, pixel),
    }
}

/// Gives SIMD `work` a function of its own. One vast function would be slow to compile, and short of registers.
#[inline(never)]
fn apart<S: Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work);
}

/// Everything called from here is inlined or set [`apart`], so that it is compiled for the chosen instruction set.
#[inline(always)]
fn paint_band<S: Simd>(simd: S, batches: &[Batch], index: usize, tiles: &mut BandTiles, deadline: &Deadline) {
    for batch in batches {
        batch.paint(simd, index, tiles, deadline);
    }
}
