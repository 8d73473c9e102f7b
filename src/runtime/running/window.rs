//! A sketch and the window that shows it.

use super::Sketch;
use crate::canvas::PendingFrame;

impl Sketch {
    /// Sets the pixels to each unit of later pictures. Nothing that the sketch can read depends on it.
    pub fn set_view(&mut self, pixels_per_unit: f64) {
        self.has_drawn |= self.launch.view.replace(pixels_per_unit) != Some(pixels_per_unit);
    }

    /// Starts rasterising the canvas as it now is, for the view. Frames that nobody asks for may never be rasterised.
    pub fn picture(&mut self) -> PendingFrame {
        self.has_drawn = false;
        self.cx.canvas.view_frame(self.launch.view.unwrap_or(self.cx.canvas.density()))
    }

    /// The picture, if it may have changed since it was last taken.
    pub fn new_picture(&mut self) -> Option<PendingFrame> {
        self.has_drawn.then(|| self.picture())
    }

    /// The canvas's own pixels, whatever the view.
    pub fn canvas_picture(&mut self) -> PendingFrame {
        self.cx.canvas.end_frame()
    }

    /// Whether the canvas may follow the window's size, so that the window must not follow the canvas's.
    pub fn uses_window_size(&self) -> bool {
        self.cx.has_read_window_size || self.script.defines("windowResized")
    }
}
