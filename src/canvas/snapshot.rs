//! Copies of a canvas, for going back in time.

use std::rc::Rc;
use std::sync::Arc;

use super::display_list::DisplayList;
use super::effects::Clipping;
use super::images::Written;
use super::size::Size;
use super::vertices::ShapeBuilder;
use super::view::KeptJournal;
use super::{Canvas, ContextPath, PendingFrame, State};

/// A canvas as it was between two frames. It shares pixels with the canvas until they change.
#[derive(Clone)]
pub struct Snapshot {
    size: Size,
    pixels: PendingFrame,
    journal: KeptJournal,
    rest: Rest,
}

/// All but the pixels. A layer may be left with pushes, a shape or a clip open.
#[derive(Clone)]
struct Rest {
    state: State,
    saved: Vec<State>,
    shape: ShapeBuilder,
    path: ContextPath,
    /// With the shapes of the clip so far.
    clipping: Option<(Clipping, DisplayList)>,
    written: Option<Arc<Written>>,
    after_start_up: Option<Rc<State>>,
}

impl Canvas {
    /// An independent canvas with the same picture and settings.
    pub fn duplicate(&mut self) -> Self {
        let mut copy = Self::with_pixels(self.size, self.frame().clone());
        copy.view = self.duplicate_view();
        copy.set_rest(self.rest());
        copy.set_vector(self.vector());
        copy
    }

    /// Keeps everything for [`Canvas::restore`].
    pub fn snapshot(&mut self) -> Snapshot {
        Snapshot { size: self.size, pixels: self.end_frame(), journal: self.keep_journal(), rest: self.rest() }
    }

    /// Goes back to a snapshot.
    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.replace_pixels(snapshot.size, snapshot.pixels.wait());
        self.restore_journal(&snapshot.journal, &snapshot.pixels);
        self.set_rest(snapshot.rest.clone());
    }

    fn rest(&self) -> Rest {
        Rest {
            state: self.state.clone(),
            saved: self.saved.clone(),
            shape: self.shape.clone(),
            path: self.path.clone(),
            clipping: self.clipping.clone().map(|clipping| (clipping, self.list.clone())),
            written: self.written.clone(),
            after_start_up: self.after_start_up.clone(),
        }
    }

    fn set_rest(&mut self, Rest { state, saved, shape, path, clipping, written, after_start_up }: Rest) {
        (self.state, self.saved, self.shape, self.path) = (state, saved, shape, path);
        (self.written, self.after_start_up) = (written, after_start_up);
        if let Some((clipping, shapes)) = clipping {
            (self.clipping, self.list) = (Some(clipping), shapes);
        }
    }
}
