//! The last frame as vector shapes.

mod document;
mod images;
mod shapes;

use std::io::Result;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Settings, VectorExport};
use crate::canvas::{PendingFrame, Tap};
use crate::files::write_atomically;
use document::Document;

#[derive(Clone)]
pub struct Svg(Arc<Mutex<Document>>);

impl VectorExport for Svg {
    fn new(_: &Settings) -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(Document::new()?))))
    }

    fn tap(&self) -> Tap {
        let svg = self.clone();
        Arc::new(move |step| svg.document().take(step))
    }

    fn write(&self, picture: &PendingFrame, path: &Path) -> Result<Option<String>> {
        let mut document = self.document();
        let obstacle = document.obstacle();
        if obstacle.is_some() {
            document.replace_with(&picture.wait())?;
        }
        write_atomically(path, |out| document.finish(out))?;
        Ok(obstacle.map(|obstacle| format!("holds pixels, since SVG cannot show {obstacle}.")))
    }
}

impl Svg {
    fn document(&self) -> MutexGuard<'_, Document> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
