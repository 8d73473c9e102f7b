//! Chooses the colours of one frame of a GIF.

use std::cmp::Reverse;

use quantette::PaletteSize;
use quantette::deps::palette::Srgb;
use quantette::wu::{BinnerU8x3, WuU8x3};
use rustc_hash::FxHashMap;

use super::patch::Patch;

/// The index of a pixel that stays as it was.
pub(super) const TRANSPARENT: u8 = 0;
const MAX_COLORS: usize = 255;
/// The rest of the palette is for the commonest colours, exactly, so that a flat fill never shimmers.
const MAX_AVERAGED_COLORS: u8 = 223;

/// A palette of red, green and blue bytes, and each pixel's place in it.
pub(super) fn index_colors(patch: &Patch) -> (Vec<u8>, Vec<u8>) {
    let pixels = || patch.pixels.iter().zip(&patch.is_kept);
    let changed: Vec<u32> = pixels().filter(|(_, is_kept)| !**is_kept).map(|(color, _)| *color).collect();
    let colors = choose(&changed);
    let mut finder = Finder::new(&colors);
    let indices = pixels().map(|(&color, &is_kept)| if is_kept { TRANSPARENT } else { finder.find(color) }).collect();
    (std::iter::once(0).chain(colors).flat_map(channels).collect(), indices)
}

fn channels(color: u32) -> [u8; 3] {
    let [_, channels @ ..] = color.to_be_bytes();
    channels
}

fn choose(pixels: &[u32]) -> Vec<u32> {
    let mut counts = FxHashMap::<u32, usize>::default();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut commonest: Vec<_> = counts.into_iter().map(|(color, count)| (Reverse(count), color)).collect();
    let mut colors = Vec::new();
    if commonest.len() > MAX_COLORS {
        let pixels: Vec<Srgb<u8>> = pixels.iter().map(|&color| channels(color).into()).collect();
        if let Ok(histogram) = WuU8x3::run_slice(&pixels, BinnerU8x3::rgb()) {
            let averages = histogram.palette(PaletteSize::from_u8_clamped(MAX_AVERAGED_COLORS));
            colors.extend(averages.iter().map(|color| u32::from_be_bytes([0, color.red, color.green, color.blue])));
        }
        let room = MAX_COLORS - colors.len();
        commonest.select_nth_unstable(room);
        commonest.truncate(room);
    }
    colors.extend(commonest.into_iter().map(|(_, color)| color));
    colors
}

/// Finds the index of the palette's nearest colour.
struct Finder {
    exact: FxHashMap<u32, u8>,
    colors: Vec<[f32; 3]>,
    /// Answers so far, shared by colours that agree in the top six bits of each channel.
    nearby: Vec<u8>,
}

impl Finder {
    fn new(colors: &[u32]) -> Self {
        Self {
            exact: colors.iter().copied().zip(1..=u8::MAX).collect(),
            colors: colors.iter().map(|&color| channels(color).map(f32::from)).collect(),
            nearby: vec![TRANSPARENT; 1 << 18],
        }
    }

    fn find(&mut self, color: u32) -> u8 {
        if let Some(&index) = self.exact.get(&color) {
            return index;
        }
        let cell = channels(color).iter().fold(0, |cell, level| cell << 6 | usize::from(level >> 2));
        if self.nearby[cell] == TRANSPARENT {
            let [red, green, blue] = channels(color).map(f32::from);
            let distance = |[r, g, b]: &[f32; 3]| (r - red).powi(2) + (g - green).powi(2) + (b - blue).powi(2);
            // Floats above zero are in the order of their bits, and whole distances leave the lowest byte almost free.
            let ranked = self.colors.iter().zip(1u32..).map(|(color, index)| distance(color).to_bits() & !0xff | index);
            self.nearby[cell] = ranked.fold(u32::MAX, u32::min) as u8;
        }
        self.nearby[cell]
    }
}
