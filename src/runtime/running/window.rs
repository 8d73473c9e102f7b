//! A sketch and the window that shows it.

use std::sync::Arc;

use super::{Event, Launch, Sketch};
use crate::api::Series;
use crate::canvas::{Display, PendingFrame};

impl Launch {
    /// What start-up is told. Input on file that names no size was made for the default one.
    pub(super) fn first_display(&self) -> Display {
        let live = self.window.as_ref().filter(|_| self.replay.last_frame() == 0).map(|window| window.display());
        self.replay.display().or(live).unwrap_or_default()
    }
}

impl Sketch {
    /// How the real window differs from what the sketch knows, as it may after a pause or a rewind too.
    pub(super) fn window_changes(&self) -> Vec<Event> {
        let Some(window) = self.launch.window.as_ref().filter(|_| !self.is_replaying()) else { return Vec::new() };
        let (real, known) = (window.display(), self.cx.input.display);
        let filled = (real.is_fullscreen != known.is_fullscreen).then_some(Event::Fullscreen(real.is_fullscreen));
        filled.into_iter().chain((real.window != known.window).then_some(Event::WindowResized(real.window))).collect()
    }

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

    /// What has been plotted up to the frame that is showing.
    pub fn plots(&self) -> Vec<Arc<Series>> {
        self.cx.plots.after_frame(self.cx.clock.frame_count)
    }

    /// Whether the canvas may follow the window's size, so that the window must not follow the canvas's.
    pub fn uses_window_size(&self) -> bool {
        self.cx.has_read_window_size || self.script.defines("windowResized")
    }
}
