//! Applies a change that was made on one grid of pixels to a picture on another, and keeps the picture's detail.
//!
//! The result is the changed pixels, smoothly enlarged, plus whatever of the old detail still belongs there.
//! Around each pixel we fit a straight line from the old colours to the new. Grain, a tint or a negative fits
//! well, and the same line then maps the detail. Where pixels were moved or replaced, no line fits, and the
//! detail is dropped.

use glam::Vec4;

use super::stretch::{Grid, Tap, levels, pack, stretch};
use crate::canvas::Bitmap;

/// A line must explain this share of the variance in the new colours, if it leaves contrast as it was.
const LEAST_FIT: f32 = 0.65;
/// Up to this much more is asked of any other line, since moved edges fit such lines fairly well.
const EXTRA_FIT: f32 = 0.25;
/// Detail fades in over this range of fit, so that there is no seam.
const FADE: f32 = 0.08;

/// `picture` is on the grid `own`. On the grid `other` it looked like `before`, and now looks like `after`.
pub(super) fn carry_change(picture: &Bitmap, own: Grid, [before, after]: [&Bitmap; 2], other: Grid) -> Bitmap {
    if before.has_pixels_of(after) {
        return picture.clone();
    }
    let [smooth_before, smooth_after] = [before, after].map(|bitmap| stretch(bitmap, other, own));
    if smooth_before.has_pixels_of(picture) {
        return smooth_after;
    }
    let (change, coarse) = if own.is_finer_than(other) {
        (Change { before, after }, other)
    } else {
        (Change { before: &smooth_before, after: &smooth_after }, own)
    };
    let (across, down) = (own.taps(coarse, 0), own.taps(coarse, 1));
    own.picture(|top, rows| {
        let mut fits = Fits { change, rows: [(); 2].map(|()| vec![None; coarse.size[0] as usize]) };
        for (y, row) in (top..).zip(rows.chunks_mut(across.len())) {
            let (sharp, old, new) = (picture.row(y), smooth_before.row(y), smooth_after.row(y));
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = if sharp[x] == old[x] {
                    new[x]
                } else if old[x] == new[x] && change.spares(across[x].nearest(), down[y].nearest()) {
                    sharp[x]
                } else {
                    pack(levels(new[x]) + fits.map(levels(sharp[x]) - levels(old[x]), across[x], down[y]))
                };
            }
        }
    })
}

#[derive(Clone, Copy)]
struct Change<'a> {
    before: &'a Bitmap,
    after: &'a Bitmap,
}

/// How new colours follow old ones around one pixel: a step along `from` has become the step `to`.
#[derive(Clone, Copy, Default)]
struct Fit {
    from: Vec4,
    to: Vec4,
}

impl Change<'_> {
    /// The places of a pixel's 3 by 3 neighbourhood, row by row. At an edge, some repeat.
    fn around(self, x: usize, y: usize) -> [usize; 9] {
        let (width, height) = (self.before.width as usize, self.before.height as usize);
        let near = |at: usize, side: usize| [at.saturating_sub(1), at, (at + 1).min(side - 1)];
        let (columns, rows) = (near(x, width), near(y, height));
        std::array::from_fn(|index| rows[index / 3] * width + columns[index % 3])
    }

    /// Whether a pixel was left alone. One whose neighbours have all changed is the same only by chance.
    fn spares(self, x: usize, y: usize) -> bool {
        let places = self.around(x, y);
        let is_same = |index: usize| self.before.pixels[places[index]] == self.after.pixels[places[index]];
        is_same(4) && [1, 3, 5, 7].into_iter().any(is_same)
    }

    fn fit(self, x: usize, y: usize) -> Fit {
        let places = self.around(x, y);
        let deviations = |bitmap: &Bitmap| {
            let colors = places.map(|place| levels(bitmap.pixels[place]));
            let mean = colors.iter().sum::<Vec4>() / 9.0;
            colors.map(|color| color - mean)
        };
        let (old, new) = (deviations(self.before), deviations(self.after));
        let longer = |a: Vec4, b: Vec4| if b.length_squared() > a.length_squared() { b } else { a };
        let Some(from) = old.into_iter().fold(Vec4::ZERO, longer).try_normalize() else { return Fit::default() };
        // The 1s stand for rounding, and keep flat areas from dividing by nothing.
        let (mut covariance, mut old_variance, mut new_variance) = (Vec4::ZERO, 1.0, 1.0);
        for (old, new) in old.into_iter().zip(new) {
            let along = old.dot(from);
            covariance += new * along;
            old_variance += along * along;
            new_variance += new.length_squared();
        }
        let to = covariance / old_variance;
        let spare_fit = to.dot(covariance) / new_variance - LEAST_FIT - to.distance(from).min(EXTRA_FIT);
        Fit { from, to: to * (spare_fit / FADE).clamp(0.0, 1.0) }
    }
}

/// The fits of two neighbouring rows, each worked out when it is first needed.
struct Fits<'a> {
    change: Change<'a>,
    /// For even and for odd rows, each fit with the row that it is for.
    rows: [Vec<Option<(usize, Fit)>>; 2],
}

impl Fits<'_> {
    /// What becomes of `detail`, at a place between four pixels.
    #[inline]
    fn map(&mut self, detail: Vec4, across: Tap, down: Tap) -> Vec4 {
        let mut mapped = Vec4::ZERO;
        for (y, height) in down.cells.into_iter().zip([256 - down.share, down.share]) {
            for (x, width) in across.cells.into_iter().zip([256 - across.share, across.share]) {
                if width * height > 0 {
                    let slot = &mut self.rows[y % 2][x];
                    let (_, fit) = match slot {
                        Some(known) if known.0 == y => known,
                        _ => slot.insert((y, self.change.fit(x, y))),
                    };
                    mapped += fit.to * (fit.from.dot(detail) * (width * height) as f32);
                }
            }
        }
        mapped / 65536.0
    }
}
