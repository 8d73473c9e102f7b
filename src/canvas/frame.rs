//! Pixels: how they are stored, and how they are read.

use std::sync::Arc;

use super::bitmap::{Bitmap, scale, truncated};

/// The side of a tile, in pixels.
pub(super) const TILE_SIDE: usize = 4;
/// Rows of tiles in a band.
pub(super) const BAND_ROWS: usize = 8;
/// The height of a band, in pixels.
pub(super) const BAND_HEIGHT: usize = BAND_ROWS * TILE_SIDE;

/// A square of premultiplied pixels, row by row, with red in the lowest byte.
///
/// It is one cache line and one 16-lane vector, and wastes few lanes on a small shape.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Tile(pub [u32; TILE_SIDE * TILE_SIDE]);

/// A strip across the picture, row of tiles by row. One thread at a time draws on it.
pub(super) type Band = Arc<[Tile]>;

/// A band in one colour, `columns` tiles wide.
pub(super) fn plain_band(columns: usize, pixel: u32) -> Band {
    let (tile, count) = (Tile([pixel; _]), columns * BAND_ROWS);
    // In WebAssembly each copy of a tile is a call, so a few long copies are quicker.
    if cfg!(target_family = "wasm") { [tile].repeat(count).into() } else { std::iter::repeat_n(tile, count).collect() }
}

/// A picture. Clones share their pixels, and drawing copies only the bands that it touches.
#[derive(Clone)]
pub struct Frame {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    pub(super) bands: Vec<Band>,
}

impl Frame {
    pub(super) fn blank(width: u32, height: u32) -> Self {
        let band = plain_band((width as usize).div_ceil(TILE_SIDE), 0);
        Self { width, height, bands: vec![band; (height as usize).div_ceil(BAND_HEIGHT)] }
    }

    /// Red, green, blue and straight alpha, or `None` outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> Option<[u8; 4]> {
        (x < self.width && y < self.height).then(|| {
            let (x, y) = (x as usize, y as usize);
            let tile = &self.tiles_at(y)[x / TILE_SIDE];
            unpremultiply(tile.0[y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE])
        })
    }

    /// Red, green, blue and straight alpha for each pixel, row by row.
    pub fn to_rgba(&self) -> Vec<u8> {
        let mut rgba = Vec::new();
        self.write_rgba(&mut rgba);
        rgba
    }

    /// Like [`Frame::to_rgba`], into memory that is used again.
    pub fn write_rgba(&self, out: &mut Vec<u8>) {
        out.resize(4 * self.area(), 0);
        self.write_rows(out.as_chunks_mut().0, u32::to_le_bytes);
        unpremultiply_all(out.as_chunks_mut().0);
    }

    /// The pixels as they are stored.
    #[cfg(target_family = "wasm")]
    pub fn tile_pixels(&self) -> Vec<u32> {
        self.bands.iter().flat_map(|band| band.iter()).flat_map(|tile| tile.0).collect()
    }

    /// `fill` gives back what [`Frame::tile_pixels`] gave, a tile at a time.
    #[cfg(target_family = "wasm")]
    pub fn from_tiles<E>(
        width: u32,
        height: u32,
        mut fill: impl FnMut(&mut [u32]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut frame = Self::blank(width, height);
        frame.bands.iter_mut().flat_map(Arc::make_mut).try_for_each(|tile| fill(&mut tile.0))?;
        Ok(frame)
    }

    fn area(&self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The memory of the bands that nothing else shares.
    pub(super) fn own_bytes(&self) -> usize {
        self.bands.iter().filter(|band| Arc::strong_count(band) == 1).map(|band| size_of_val(&**band)).sum()
    }

    pub(super) fn to_bitmap(&self) -> Bitmap {
        let mut pixels = vec![0; self.area()];
        self.write_rows(&mut pixels, |pixel| pixel);
        Bitmap { width: self.width, height: self.height, pixels: Arc::new(pixels) }
    }

    /// For a mask, where only alpha counts.
    pub(super) fn invert_alpha(&mut self) {
        for band in &mut self.bands {
            Arc::make_mut(band).iter_mut().flat_map(|tile| &mut tile.0).for_each(|pixel| *pixel ^= 0xff00_0000);
        }
    }

    /// Leaves of this mask what `other` covers too.
    pub(super) fn multiply_alpha(&mut self, other: &Self) {
        for (band, other) in self.bands.iter_mut().zip(&other.bands) {
            for (tile, other) in Arc::make_mut(band).iter_mut().zip(other.iter()) {
                tile.0 = std::array::from_fn(|at| scale(tile.0[at], other.0[at] >> 24));
            }
        }
    }

    /// Replaces `out` with the picture over a white page, as `0x00RRGGBB`, row by row.
    pub fn write_0rgb(&self, out: &mut Vec<u32>) {
        out.resize(self.area(), 0);
        self.write_rows(out, |pixel| {
            // No channel exceeds alpha, so adding the white that shows through cannot carry.
            let over_white = pixel.wrapping_add((!pixel >> 24) * 0x01_01_01);
            (over_white & 0xff) << 16 | over_white & 0xff00 | (over_white >> 16) & 0xff
        });
    }

    fn write_rows<T: Copy>(&self, out: &mut [T], convert: impl Fn(u32) -> T) {
        for (y, row) in out.chunks_exact_mut(self.width as usize).enumerate() {
            let tiles = self.tiles_at(y);
            let read = |tile: &Tile| -> [T; TILE_SIDE] {
                std::array::from_fn(|x| convert(tile.0[y % TILE_SIDE * TILE_SIDE + x]))
            };
            let (whole, rest) = row.as_chunks_mut();
            for (pixels, tile) in whole.iter_mut().zip(tiles) {
                *pixels = read(tile);
            }
            if let Some(tile) = tiles.get(whole.len()) {
                rest.copy_from_slice(&read(tile)[..rest.len()]);
            }
        }
    }

    /// The row of tiles that holds the pixels at height `y`.
    pub(super) fn tiles_at(&self, y: usize) -> &[Tile] {
        let band = &self.bands[y / BAND_HEIGHT];
        let columns = band.len() / BAND_ROWS;
        &band[y % BAND_HEIGHT / TILE_SIDE * columns..][..columns]
    }
}

/// Most pictures are opaque, and a run of such pixels is passed over at once.
pub(super) fn unpremultiply_all(pixels: &mut [[u8; 4]]) {
    for run in pixels.chunks_mut(64) {
        if run.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 != 255 {
            run.iter_mut().for_each(|pixel| *pixel = packed(straight_levels(u32::from_le_bytes(*pixel))).to_le_bytes());
        }
    }
}

#[inline]
pub(super) fn unpremultiply(pixel: u32) -> [u8; 4] {
    u32::to_le_bytes(if matches!(pixel >> 24, 0 | 255) { pixel } else { packed(straight_levels(pixel)) })
}

/// Red, green, blue and straight alpha. It has no branch and no narrow number, so a loop over it vectorises.
#[inline(always)]
pub(super) fn straight_levels(pixel: u32) -> [u32; 4] {
    let alpha = pixel >> 24;
    let gain = 255.0 / (if alpha == 0 { 255 } else { alpha }) as i32 as f32;
    let level = |shift: u32| truncated((pixel >> shift & 0xff) as i32 as f32 * gain + 0.5).min(255);
    [level(0), level(8), level(16), alpha]
}

#[inline(always)]
pub(super) fn packed([red, green, blue, alpha]: [u32; 4]) -> u32 {
    red | green << 8 | blue << 16 | alpha << 24
}
