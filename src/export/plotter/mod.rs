//! The last frame as lines for a pen plotter.
//!
//! The `scene` hears of all drawing, and has a `surface` `trace` each shape into strokes, which a pen draws, and covers,
//! which hide earlier strokes. At the end each stroke is `cut` to what shows, and goes in the `document`.

mod boxes;
mod cut;
mod document;
mod drawing;
mod omissions;
mod paint;
mod region;
mod scene;
mod sheet;
mod surface;
mod trace;

use std::io::{Error, Result};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Settings, VectorExport};
use crate::canvas::{PendingFrame, Step, Tap};
use crate::files::write_atomically;
use document::Document;
use drawing::MAX_BYTES;
use scene::Scene;
use sheet::Sheet;

/// More layers than this are likelier to come from shades of a colour than from a box of pens.
const MANY_LAYERS: usize = 24;

#[derive(Clone)]
pub struct Plotter {
    settings: Settings,
    scene: Arc<Mutex<Scene>>,
}

impl Plotter {
    fn scene(&self) -> MutexGuard<'_, Scene> {
        self.scene.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl VectorExport for Plotter {
    fn new(settings: &Settings) -> Result<Self> {
        let scene = Scene::new(Sheet::new([1; 2], 1.0, None));
        Ok(Self { settings: settings.clone(), scene: Arc::new(Mutex::new(scene)) })
    }

    fn tap(&self) -> Tap {
        let plotter = self.clone();
        Arc::new(move |step| match step {
            Step::Blank { pixels, density } => {
                *plotter.scene() = Scene::new(Sheet::new(pixels, density, plotter.settings.page));
            }
            Step::Draw(list) => plotter.scene().draw(list),
        })
    }

    fn write(&self, _: &PendingFrame, path: &Path) -> Result<Option<String>> {
        let mut scene = self.scene();
        let mut drawing = scene.finish();
        if drawing.is_too_large() {
            let size = MAX_BYTES / 1_000_000;
            return Err(Error::other(format!("its lines take more than {size} MB. Draw fewer, or run fewer frames")));
        }
        let document = Document::new(&mut drawing, scene.sheet);
        let (layers, omissions) = (document.layer_count(), drawing.omissions.list());
        if layers == 0 {
            let reason = omissions.map_or(String::new(), |list| format!(", and a plot leaves out {list}"));
            let advice = "Call `stroke` before drawing shapes, or leave out `--plotter`";
            return Err(Error::other(format!("the picture has no strokes for a pen to draw{reason}. {advice}")));
        }
        write_atomically(path, |out| document.write(out, self.settings.seed))?;
        let pens = (layers > MANY_LAYERS).then(|| format!("needs {layers} pens, one for each colour"));
        let remarks: Vec<_> = pens.into_iter().chain(omissions.map(|list| format!("leaves out {list}"))).collect();
        Ok((!remarks.is_empty()).then(|| format!("{}.", remarks.join(", and "))))
    }
}
