//! The colours along a gradient.
//!
//! They are worked out from the stops for each pixel. A table would take longer to fill than a small shape to paint.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::canvas::Rgba8;

/// A hard stop is this wide, and ends at its place, so that pixels right on it all take the later colour.
const HARD_STOP: f32 = 1e-6;
/// Up to this many intervals, it is quicker to try them all than to search.
const FEW_INTERVALS: usize = 3;

/// The stretch from one stop to the next. Channels are unpremultiplied, from 0 to 255.
pub(super) struct Interval {
    start: f32,
    /// One over its length.
    slope: f32,
    from: [f32; 4],
    change: [f32; 4],
}

/// One at least, if there is a stop.
pub(super) fn intervals(stops: &[(f64, Rgba8)]) -> impl Iterator<Item = Interval> {
    let next = stops.iter().skip(usize::from(stops.len() > 1));
    stops.iter().zip(next).map(|(&(start, from), &(end, to))| {
        let (from, to) = (from.0.map(f32::from), to.0.map(f32::from));
        let length = (end - start) as f32;
        let (start, slope) =
            if length > HARD_STOP { (start as f32, length.recip()) } else { (end as f32 - HARD_STOP, 2.0 / HARD_STOP) };
        Interval { start, slope, from, change: std::array::from_fn(|channel| to[channel] - from[channel]) }
    })
}

/// Red, green, blue and alpha at each of `places`. `ramp` must not be empty.
#[inline(always)]
pub(super) fn colors_at<S: Simd>(mut ramp: &[Interval], places: f32x16<S>) -> [f32x16<S>; 4] {
    if ramp.len() > FEW_INTERVALS {
        let (low, high) = (places.reduce_min() - HARD_STOP, places.reduce_max() + HARD_STOP);
        ramp = &ramp[ramp[1..].partition_point(|interval| interval.start < low)..];
        ramp = &ramp[..1 + ramp[1..].iter().take_while(|interval| interval.start < high).count()];
    }
    let (simd, [red, green, blue, alpha]) = (places.simd, ramp[0].from);
    let mut color =
        [f32x16::splat(simd, red), f32x16::splat(simd, green), f32x16::splat(simd, blue), f32x16::splat(simd, alpha)];
    for interval in ramp {
        let progress = ((places - interval.start) * interval.slope).max(0.0).min(1.0);
        for (channel, change) in color.iter_mut().zip(interval.change) {
            *channel = progress.mul_add(change, *channel);
        }
    }
    color
}
