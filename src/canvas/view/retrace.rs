//! Goes over a canvas's drawing again, for a sketch that saves it as vectors.

use glam::UVec2;

use super::{Journal, Start, View};
use crate::canvas::display_list::{Command, DisplayList};
use crate::canvas::memory::Tally;
use crate::canvas::{Canvas, Step, Tap};

impl Canvas {
    /// From now on, this canvas and its layers keep all the drawing that shows, and not only the latest.
    pub fn keep_vectors(&mut self) {
        if self.view.is_none() {
            let start = Start::Frame(self.end_frame());
            self.view = Some(View::new(Journal::new(start, 0, Tally::default()), Default::default()));
        }
        self.view.iter().for_each(|view| view.keeps_vectors.set(true));
    }

    /// Whether what is drawn may go to vector output.
    pub(in crate::canvas) fn is_kept_as_vectors(&self) -> bool {
        self.queue.tap.is_some() || self.view.as_ref().is_some_and(|view| view.keeps_vectors.get())
    }

    /// Whether some shapes are left only as pixels, though the sketch never replaced them with any.
    pub fn has_lost_vectors(&mut self) -> bool {
        self.update_journal();
        let picture = match self.view.as_ref().map(|view| view.journal.whole().0) {
            Some(Start::Plain(_) | Start::Bitmap(_)) => return false,
            Some(Start::Frame(frame)) => frame.wait().to_bitmap(),
            None => self.bitmap(),
        };
        picture.pixels.iter().any(|&pixel| pixel != 0)
    }

    /// Tells `tap` of the drawing that makes up the picture. What has not been kept comes first, as an image.
    pub fn retrace(&mut self, tap: &Tap) {
        self.update_journal();
        let (pixels, density) = (self.pixel_size(), self.density());
        let start = self.view.as_ref().map(|view| view.journal.whole().0.clone());
        let (base, picture) = start.unwrap_or_else(|| Start::Bitmap(self.bitmap())).parts();
        let mut opening = DisplayList::default();
        opening.restart(base);
        if let Some(picture) = picture.filter(|picture| picture.pixels.iter().any(|&pixel| pixel != 0)) {
            let corner = UVec2::from(pixels).as_dvec2() / density;
            opening.push(Command::covering(picture, corner, true));
        }
        tap(Step::Blank { pixels, density });
        tap(Step::Draw(&opening));
        for list in self.view.iter().flat_map(|view| view.journal.whole().1) {
            crate::stop::checkpoint();
            tap(Step::Draw(list));
        }
    }
}
