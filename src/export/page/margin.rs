//! The colour of the page around a canvas.

use crate::canvas::{Frame, Rgba8};

/// How far in from its edges a picture is looked at, as shares of its sides. A thin border is outvoted.
const DEPTHS: [f64; 5] = [0.0, 0.015, 0.03, 0.045, 0.06];
const SAMPLES_ALONG_EDGE: u32 = 200;
/// How many levels grain or a faded trail may be off the background, and still count as it.
const TOLERANCE: u8 = 16;

/// The background, which is the colour that most of the picture's rim has. Without one, the paper stays white.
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
    let middle = rim.len() / 2;
    let median = [0, 1, 2, 3].map(|channel| rim.select_nth_unstable_by_key(middle, |color| color[channel]).1[channel]);
    let is_near = |color: &&[u8; 4]| color.iter().zip(median).all(|(level, usual)| level.abs_diff(usual) <= TOLERANCE);
    if rim.iter().filter(is_near).count() > middle { Rgba8(median) } else { Rgba8::WHITE }
}
