//! How much memory a canvas holds.

use super::Canvas;
use super::display_list::Command;

impl Canvas {
    /// Roughly the memory that the canvas holds.
    pub fn bytes(&self) -> usize {
        /// The rasteriser's working space, and a typesetter.
        const OVERHEAD: usize = 16 << 10;
        let [width, height] = self.pixel_size();
        let copies = 1 + usize::from(self.kept_bitmap().is_some());
        let is_used = self.settled.is_some() || !self.list.is_empty();
        width as usize * height as usize * 4 * copies
            + usize::from(is_used) * OVERHEAD
            + self.saved.capacity() * size_of::<super::State>()
            + self.list.commands.capacity() * size_of::<Command>()
            + self.list.path_elements.capacity() * size_of::<vello_common::kurbo::PathEl>()
            + self.shape.bytes()
    }
}
