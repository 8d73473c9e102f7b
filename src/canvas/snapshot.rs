//! Copies of a canvas, for going back in time.

use super::size::Size;
use super::{Canvas, PendingFrame, State};

/// A canvas as it was between two frames. It shares pixels with the canvas until they change.
#[derive(Clone)]
pub struct Snapshot {
    size: Size,
    state: State,
    pixels: PendingFrame,
}

impl Canvas {
    /// An independent canvas with the same picture and settings.
    pub fn duplicate(&mut self) -> Self {
        let mut copy = Self::with_pixels(self.size, self.frame().clone());
        copy.state = self.state.clone();
        copy
    }

    /// Keeps the size, the style, the transform and the pixels for [`Canvas::restore`].
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { size: self.size, state: self.state.clone(), pixels: self.end_frame() }
    }

    /// Goes back to a snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.replace_pixels(snapshot.size, snapshot.pixels.wait());
        self.state = snapshot.state.clone();
        self.saved.clear();
        self.shape.abandon();
    }
}
