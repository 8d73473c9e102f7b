//! The last frame as vector shapes.

mod document;
mod images;
mod shapes;

use std::io::Result;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::canvas::{PendingFrame, Tap};
use crate::files::write_atomically;
use document::Document;

/// Gathers what is drawn on a canvas that has its [`tap`](Svg::tap).
#[derive(Clone)]
pub struct Svg(Arc<Mutex<Document>>);

impl Svg {
    pub fn new() -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Document::new()?))))
    }

    pub fn tap(&self) -> Tap {
        let svg = self.clone();
        Arc::new(move |step| svg.document().take(step))
    }

    /// Writes the canvas's latest `picture`. If it had to be written as pixels, returns what SVG could not show.
    pub fn write(&self, picture: &PendingFrame, path: &Path) -> Result<Option<&'static str>> {
        let mut document = self.document();
        let obstacle = document.obstacle();
        if obstacle.is_some() {
            document.replace_with(&picture.wait())?;
        }
        write_atomically(path, |out| document.finish(out))?;
        Ok(obstacle)
    }

    fn document(&self) -> MutexGuard<'_, Document> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
