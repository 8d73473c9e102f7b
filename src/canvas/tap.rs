//! Lets vector output hear of everything that goes to the rasteriser.

use std::sync::Arc;

use super::Canvas;
use super::display_list::DisplayList;

pub enum Step<'a> {
    /// The picture starts again, transparent and of this size.
    Blank {
        pixels: [u32; 2],
        density: f64,
    },
    Draw(&'a DisplayList),
}

pub type Tap = Arc<dyn Fn(Step) + Send + Sync>;

impl Canvas {
    /// Tells `tap` of each step from now on. The canvas must be blank, and must not be restored to a snapshot.
    pub fn tap(&mut self, tap: Tap) {
        tap(Step::Blank { pixels: self.pixel_size(), density: self.density() });
        self.queue.tap = Some(tap);
    }
}
