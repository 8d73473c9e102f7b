//! Upright text of ordinary size, stamped from glyphs that are rasterised only once.

use std::ops::Range;
use std::sync::{Arc, PoisonError, RwLock};

use fearless_simd::{Level, Simd};
use glam::{DAffine2, DVec2};
use rustc_hash::FxHashMap;
use vello_common::kurbo::Affine;

use super::formula::tiles_between;
use super::ink::{Brush, Paint, byte_coverage};
use super::path::{PathRasterizer, Span};
use super::{BandTiles, Viewport};
use crate::canvas::Rgba8;
use crate::canvas::display_list::{Glyph, TextLine};
use crate::canvas::frame::TILE_SIDE;

/// Larger text, in pixels, is drawn from its outlines.
const MAX_SIZE: f64 = 96.0;
/// How many positions within a pixel a glyph can take, from left to right.
const PHASES: f64 = 4.0;
/// A glyph forgets its masks once they are both this many and this large together.
const MAX_MASKS: usize = 64;
const MAX_MASK_BYTES: usize = 96 << 10;
/// The blank border that lets any tile touching the glyph be read whole.
const BORDER: usize = TILE_SIDE;

/// A glyph's coverage, row by row.
#[derive(Debug)]
struct Mask {
    /// From the glyph's origin to the top left pixel, border included.
    offset: [i32; 2],
    width: usize,
    levels: Vec<u8>,
}

/// A glyph's masks, by the bits of the size and by phase.
///
/// The drawing threads write to its lock, so it must not share a cache line with what the sketch's thread uses.
#[derive(Debug, Default)]
#[repr(align(64))]
pub(in crate::canvas) struct MaskCache(RwLock<Masks>);

#[derive(Debug, Default)]
struct Masks {
    by_key: FxHashMap<(u32, u8), Arc<Mask>>,
    bytes: usize,
}

/// A mask at its place in the picture.
pub(super) struct PlacedMask {
    mask: Arc<Mask>,
    /// The pixel under the mask's top left.
    corner: [i32; 2],
    color: Rgba8,
    columns: Range<usize>,
    pub rows: Range<usize>,
}

/// The size in pixels of text that can be stamped.
pub(super) fn upright_size(size: f64, to_pixels: &DAffine2) -> Option<f32> {
    let [across, b, c, down] = to_pixels.matrix2.to_cols_array();
    let upright = b == 0.0 && c == 0.0 && across == down && across > 0.0;
    (upright && size * across <= MAX_SIZE).then_some((size * across) as f32)
}

/// The glyphs of `line` that can be seen. As in browsers, the baseline falls on a whole pixel.
pub(super) fn place_line(
    line: &TextLine,
    origin: DVec2,
    size: f32,
    color: Rgba8,
    viewport: Viewport,
) -> impl Iterator<Item = PlacedMask> {
    let view = DVec2::new(viewport.columns as f64, viewport.rows as f64) * TILE_SIDE as f64;
    line.glyphs.iter().filter_map(move |(glyph, offset)| {
        let at = origin + DVec2::new(offset.x, offset.y) * f64::from(size);
        let from_middle = (at - view / 2.0).abs();
        if !from_middle.cmplt(view / 2.0 + 4.0 * MAX_SIZE).all() {
            return None;
        }
        let x = (at.x * PHASES).round() / PHASES;
        let mask = mask_of(glyph, size, ((x - x.floor()) * PHASES) as u8);
        let corner = [x.floor() as i32 + mask.offset[0], at.y.round() as i32 + mask.offset[1]];
        let tiles = |start: i32, length: usize, count: usize| {
            let (start, border) = (start as f32, BORDER as f32);
            tiles_between(start + border, start + length as f32 - border, count)
        };
        Some(PlacedMask {
            columns: tiles(corner[0], mask.width, viewport.columns),
            rows: tiles(corner[1], mask.levels.len() / mask.width, viewport.rows),
            mask,
            corner,
            color,
        })
    })
}

fn mask_of(glyph: &Glyph, size: f32, phase: u8) -> Arc<Mask> {
    let (cache, key) = (&glyph.masks.0, (size.to_bits(), phase));
    if let Some(mask) = cache.read().unwrap_or_else(PoisonError::into_inner).by_key.get(&key) {
        return Arc::clone(mask);
    }
    let mask = Arc::new(Mask::new(glyph, size.into(), f64::from(phase) / PHASES));
    let mut masks = cache.write().unwrap_or_else(PoisonError::into_inner);
    if masks.by_key.len() >= MAX_MASKS && masks.bytes >= MAX_MASK_BYTES {
        masks.by_key.clear();
        masks.bytes = 0;
    }
    masks.bytes += 2 * size_of::<Mask>() + mask.levels.len();
    masks.by_key.insert(key, Arc::clone(&mask));
    mask
}

impl Mask {
    fn new(glyph: &Glyph, size: f64, shift: f64) -> Self {
        let place = Affine::scale(size).then_translate((shift, 0.0).into());
        let border = BORDER as f64;
        let area = place.transform_rect_bbox(glyph.bounds).expand().inflate(border, border);
        let (width, height) = (area.width() as usize, area.height() as usize);
        let viewport = Viewport { columns: width.div_ceil(TILE_SIDE), rows: height.div_ceil(TILE_SIDE), density: 1.0 };
        let mut paths = PathRasterizer::new(viewport, Level::new());
        let mut spans = Vec::new();
        let place = place.then_translate(-area.origin().to_vec2());
        paths.fill(glyph.outline.elements(), place, |span| spans.push(span));

        let mut levels = vec![0; width * height];
        for span in spans {
            for (index, column) in span.columns.clone().enumerate() {
                let tile = paths.levels(&span).map_or([255; 16], |tiles| tiles[index]);
                for (pixel, source) in Span::PIXEL_ORDER.into_iter().enumerate() {
                    let x = usize::from(column) * TILE_SIDE + pixel % TILE_SIDE;
                    let y = usize::from(span.row) * TILE_SIDE + pixel / TILE_SIDE;
                    if x < width && y < height {
                        levels[y * width + x] = tile[source as usize];
                    }
                }
            }
        }
        Self { offset: [area.x0 as i32, area.y0 as i32], width, levels }
    }
}

impl PlacedMask {
    #[inline(always)]
    pub fn paint<S: Simd>(&self, simd: S, brush: impl Brush<S>, band: &mut BandTiles) {
        const IN_ORDER: [u32; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        let ink = brush.ink(simd, self.color, band.blend);
        let Mask { width, levels, .. } = &*self.mask;
        for row in band.rows_within(&self.rows) {
            let y = ((row * TILE_SIDE) as i32 - self.corner[1]) as usize;
            for column in self.columns.clone() {
                let x = ((column * TILE_SIDE) as i32 - self.corner[0]) as usize;
                let mut tile = [0; 16];
                for (line, out) in tile.chunks_exact_mut(TILE_SIDE).enumerate() {
                    out.copy_from_slice(&levels[(y + line) * width + x..][..TILE_SIDE]);
                }
                ink.paint_at(&mut band.row(row)[column], [column, row], byte_coverage(simd, tile, IN_ORDER));
            }
        }
    }
}
