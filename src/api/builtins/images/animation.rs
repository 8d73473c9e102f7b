//! Plays an animated GIF, with the timing of p5.js.

use std::sync::Arc;

use super::decode::{Gif, Playhead};
use crate::api::Clock;
use crate::canvas::Bitmap;

/// How far an image has played. A still image has nothing to play.
#[derive(Clone, Default)]
pub struct Animation(Option<Box<Playing>>);

#[derive(Clone)]
struct Playing {
    gif: Arc<Gif>,
    playhead: Playhead,
    index: usize,
    /// When the frame at `index` was first drawn, in milliseconds.
    shown_since: Option<f64>,
    is_finished: bool,
    /// What the sketch has done to every frame.
    size: [u32; 2],
    mask: Option<Bitmap>,
}

impl Animation {
    /// The first frame, and what follows it.
    pub fn start(gif: Gif) -> (Bitmap, Self) {
        let (first, playhead) = gif.picture(0, None);
        let playing = (gif.frame_count() > 1).then(|| Playing {
            gif: Arc::new(gif),
            playhead,
            index: 0,
            shown_since: None,
            is_finished: false,
            size: [first.width, first.height],
            mask: None,
        });
        (first, Self(playing.map(Box::new)))
    }

    pub fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |playing| {
            playing.gif.bytes + playing.playhead.bytes() + playing.mask.as_ref().map_or(0, Bitmap::bytes)
        })
    }

    /// The next picture to show, if it is time for one. The clock starts at the first call.
    pub fn advance(&mut self, clock: &mut Clock) -> Option<Bitmap> {
        let playing = self.0.as_mut().filter(|playing| !playing.is_finished)?;
        let (gif, now) = (&playing.gif, clock.millis());
        let steps = ((now - *playing.shown_since.get_or_insert(now)) / gif.delay(playing.index)) as usize;
        if steps == 0 {
            return None;
        }
        let index = playing.index.saturating_add(steps);
        // Like p5.js, this forgets earlier laps, so a count above 1 loops for ever.
        playing.is_finished = gif.plays.is_some_and(|plays| index / gif.frame_count() >= plays);
        if playing.is_finished {
            return None;
        }
        (playing.index, playing.shown_since) = (index % gif.frame_count(), Some(now));
        let (picture, playhead) = gif.picture(playing.index, Some(&playing.playhead));
        playing.playhead = playhead;
        let picture = picture.resize_in_strips(playing.size[0], playing.size[1]);
        Some(playing.mask.iter().fold(picture, |picture, mask| picture.masked(mask)))
    }

    pub fn mask(&mut self, mask: &Bitmap) {
        if let Some(playing) = &mut self.0 {
            let mask = mask.resize_in_strips(playing.size[0], playing.size[1]);
            playing.mask = Some(playing.mask.iter().fold(mask, |mask, earlier| mask.masked(earlier)));
        }
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        if let Some(playing) = &mut self.0 {
            playing.size = [width, height];
            playing.mask = playing.mask.as_ref().map(|mask| mask.resize_in_strips(width, height));
        }
    }
}
