//! How much memory a canvas holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Canvas;

/// Adds up the memory of things that are shared, or freed on other threads.
#[derive(Clone, Debug, Default)]
pub(super) struct Tally(Arc<AtomicUsize>);

/// Bytes that count in a [`Tally`] until this is dropped.
#[derive(Debug)]
pub(super) struct Counted(Tally, usize);

impl Tally {
    pub fn count(&self, bytes: usize) -> Counted {
        self.0.fetch_add(bytes, Relaxed);
        Counted(self.clone(), bytes)
    }

    pub fn total(&self) -> usize {
        self.0.load(Relaxed)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.0.fetch_sub(self.1, Relaxed);
    }
}

pub(super) fn capacity_bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}

impl Canvas {
    /// Roughly the memory that the canvas holds: pixels, clips, text, and drawing that waits to be rasterised.
    pub fn bytes(&self) -> usize {
        /// The least working space of a rasteriser.
        const OVERHEAD: usize = 16 << 10;
        let pixels = self.pixel_bytes();
        let is_used = self.settled.is_some() || !self.list.is_empty();
        // The bitmap that is kept is often the very one that the list draws.
        let copies = self.kept_bitmap().map_or(0, |_| pixels).max(self.list.shared_bytes());
        pixels
            + copies
            + usize::from(is_used) * OVERHEAD
            + capacity_bytes(&self.saved)
            + self.list.own_bytes()
            + self.clipping.as_ref().map_or(0, |clipping| clipping.drawing.bytes())
            + self.written.as_ref().map_or(0, |written| written.bytes())
            + self.clips.total()
            + self.queue.bytes()
            + self.typesetters.bytes()
            + self.shape.bytes()
            + self.path.bytes()
    }

    /// The size of one copy of the picture.
    pub fn pixel_bytes(&self) -> usize {
        let [width, height] = self.pixel_size();
        width as usize * height as usize * 4
    }
}
