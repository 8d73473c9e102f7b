//! Lets compiled code read single pixels where the rasteriser has left them.

use crate::canvas::Canvas;
use crate::canvas::frame::{TILE_SIDE, unpremultiply};

impl Canvas {
    /// A row's pixels lie in runs of this many, and each run starts a square of that side.
    pub(crate) const PIXEL_RUN: usize = TILE_SIDE;

    /// The width, the height, and the address of each row's first pixel. They hold until the canvas is changed.
    /// `None` unless [`Canvas::read_pixel`] finds just one pixel for each unit.
    pub(crate) fn row_table(&mut self) -> Option<&[usize]> {
        (self.written.is_none() && self.density() == 1.0).then_some(())?;
        if self.settled.as_ref().is_none_or(|settled| settled.rows.is_empty()) {
            let frame = Some(self.frame()).filter(|frame| frame.width > 0 && frame.height > 0)?;
            let size = [frame.width, frame.height].map(|side| side as usize);
            let start =
                |y| frame.tiles_at(y).as_ptr().expose_provenance() + size_of::<[u32; TILE_SIDE]>() * (y % TILE_SIDE);
            let rows = size.into_iter().chain((0..size[1]).map(start)).collect();
            self.settled.as_mut()?.rows = rows;
        }
        Some(&self.settled.as_ref()?.rows)
    }

    /// Turns the 32 bits of a stored pixel, as a signed number, into those of its straight colour.
    pub(crate) fn straight_pixel(stored: f64) -> f64 {
        i32::from_le_bytes(unpremultiply(stored as i32 as u32)).into()
    }
}
