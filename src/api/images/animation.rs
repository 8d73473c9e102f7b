//! The frames of an animated GIF.

use crate::api::Clock;
use crate::canvas::Bitmap;

/// Each frame, with the time at which it ends, in milliseconds. A still image has none.
#[derive(Clone, Default)]
pub struct Animation(pub(super) Vec<(Bitmap, f64)>);

impl Animation {
    pub fn bytes(&self) -> usize {
        self.0.iter().map(|(frame, _)| 4 * frame.width as usize * frame.height as usize).sum()
    }

    pub fn showing(&self, clock: &mut Clock) -> Option<Bitmap> {
        let moment = self.0.last().map(|last| clock.millis() % last.1);
        self.0.iter().find(|frame| moment < Some(frame.1)).map(|frame| frame.0.clone())
    }

    pub fn mask(&mut self, mask: &Bitmap) {
        self.0.iter_mut().for_each(|frame| frame.0 = frame.0.masked(mask));
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        self.0.iter_mut().for_each(|frame| frame.0 = frame.0.resize(width, height));
    }
}
