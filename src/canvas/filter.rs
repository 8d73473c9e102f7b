//! p5's whole-picture filters.

use std::sync::Arc;

use super::Bitmap;
use super::bitmap::scale;
use super::frame::unpremultiply;
use crate::stop::checkpoint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    Threshold,
    Gray,
    Opaque,
    Invert,
    Posterize,
    Blur,
    Erode,
    Dilate,
}

impl Filter {
    /// The setting that is used when none is given.
    pub fn usual_amount(self) -> f64 {
        if self == Self::Threshold { 0.5 } else { 4.0 }
    }
}

fn luminance([red, green, blue, _]: [u8; 4]) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

impl Bitmap {
    /// `amount` is the cut-off from 0 to 1, the number of levels, or the blur's standard deviation in pixels.
    pub fn filtered(&self, filter: Filter, amount: f64) -> Self {
        let gray = |level: u8, pixel: [u8; 4]| [level, level, level, pixel[3]];
        let channels = |[r, g, b, a]: [u8; 4], change: &dyn Fn(u8) -> u8| [change(r), change(g), change(b), a];
        match filter {
            Filter::Threshold => {
                let cut = (amount * 255.0).floor() as f32;
                self.map(|pixel| gray(if luminance(pixel) >= cut { 255 } else { 0 }, pixel))
            }
            Filter::Gray => self.map(|pixel| gray((luminance(pixel) + 0.5) as u8, pixel)),
            Filter::Opaque => self.map(|[r, g, b, _]| [r, g, b, 255]),
            Filter::Invert => self.map(|[r, g, b, a]| [!r, !g, !b, a]),
            Filter::Posterize => {
                let levels = amount.clamp(2.0, 255.0).max(2.0) as u32;
                self.map(|pixel| {
                    channels(pixel, &|level| (((u32::from(level) * levels) >> 8) * 255 / (levels - 1)) as u8)
                })
            }
            Filter::Blur if amount >= 0.3 => self.blurred(amount),
            Filter::Blur => self.clone(),
            Filter::Erode => self.spread(-1),
            Filter::Dilate => self.spread(1),
        }
    }

    fn map(&self, change: impl Fn([u8; 4]) -> [u8; 4]) -> Self {
        self.remade(|y, out| {
            let row = &self.pixels[(y * self.width) as usize..][..self.width as usize];
            let changed = row.iter().map(|&pixel| u32::from_le_bytes(change(unpremultiply(pixel))));
            out.extend(
                changed.map(|pixel| if pixel >> 24 == 255 { pixel } else { scale(pixel | 0xff00_0000, pixel >> 24) }),
            );
        })
    }

    /// A picture of the same size, to which `add_row` appends each row in turn.
    fn remade(&self, add_row: impl Fn(u32, &mut Vec<u32>)) -> Self {
        let mut pixels = Vec::with_capacity(self.pixels.len());
        for y in 0..self.height {
            checkpoint();
            add_row(y, &mut pixels);
        }
        Self { pixels: Arc::new(pixels), ..*self }
    }

    /// Each pixel becomes the lightest of itself and its four neighbours, or with a `sign` of -1 the darkest.
    fn spread(&self, sign: i32) -> Self {
        let at = |x: u32, y: u32| self.pixels[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) as usize];
        let rank = |pixel: &u32| {
            let [red, green, blue, _] = unpremultiply(*pixel).map(i32::from);
            sign * (77 * red + 151 * green + 28 * blue)
        };
        let chosen = |x: u32, y: u32| {
            let around = [at(x, y + 1), at(x, y.saturating_sub(1)), at(x + 1, y), at(x.saturating_sub(1), y), at(x, y)];
            around.into_iter().max_by_key(rank).unwrap_or_default()
        };
        self.remade(|y, out| out.extend((0..self.width).map(|x| chosen(x, y))))
    }
}
