//! The colour of the page around a canvas.

use crate::canvas::{Frame, Rgba8};

/// How far in from its edges a picture is looked at, as shares of its sides. A thin border is outvoted.
const DEPTHS: [f64; 5] = [0.0, 0.015, 0.03, 0.045, 0.06];
const SAMPLES_ALONG_EDGE: u32 = 200;
/// How many levels grain or a faded trail may be off the background, and still count as it.
const TOLERANCE: u8 = 16;

/// The background, which is the commonest colour of the picture's rim if it has a third of it. Otherwise white.
///
/// It is read from the pixels, since veils, filters and layers all make backgrounds too.
pub fn margin_color(frame: &Frame) -> Rgba8 {
    let pixel = |(x, y): (f64, f64)| {
        frame.pixel((x * f64::from(frame.width - 1)) as u32, (y * f64::from(frame.height - 1)) as u32)
    };
    let places = (0..SAMPLES_ALONG_EDGE).flat_map(|step| {
        let along = (f64::from(step) + 0.5) / f64::from(SAMPLES_ALONG_EDGE);
        DEPTHS.map(|depth| [(along, depth), (along, 1.0 - depth), (depth, along), (1.0 - depth, along)])
    });
    let mut rim: Vec<[u8; 4]> = places.flatten().filter_map(pixel).collect();
    rim.sort_unstable();
    let commonest = rim.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).map_or(Rgba8::WHITE.0, |run| run[0]);
    let is_near = |color: &&[u8; 4]| color.iter().zip(commonest).all(|(own, usual)| own.abs_diff(usual) <= TOLERANCE);
    if 3 * rim.iter().filter(is_near).count() > rim.len() { Rgba8(commonest) } else { Rgba8::WHITE }
}
