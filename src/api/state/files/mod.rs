//! The files that a sketch may read and write.
//!
//! `rules` says what may be read, and `record` which files the sketch wrote itself. `loads` and `snapshot` let a
//! frame be run again. `encoders` is the way to the host's formats, and `recordings` has the unfinished animations.

mod encoders;
mod loading;
mod loads;
mod record;
mod recordings;
mod rules;
mod saving;
mod snapshot;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use encoders::{Encoders, GifEncoder, GifPlan, VectorFormat, seed_comment};
pub use loads::Loads;
pub use recordings::{GifDraft, Order};
pub use rules::FileRules;
pub use saving::{free_name, unsaved};
pub use snapshot::FilesSnapshot;

use crate::files::disk;
use crate::value::{Fault, Outcome};

/// What loading a file gave.
type Contents = Outcome<Rc<Vec<u8>>>;

/// A sketch's way to its files.
pub struct Files {
    /// A bundled sketch has no folder.
    pub folder: Option<PathBuf>,
    pub rules: FileRules,
    /// Hears of each file that the sketch is about to load.
    pub loading: Box<dyn Fn(&Path)>,
    /// Hears of each file that the sketch has saved.
    pub saved: Box<dyn Fn(&Path)>,
    /// The real path of the main file, or an empty one.
    sketch: PathBuf,
    run: recordings::RunId,
    log: loads::Log,
    past: snapshot::Past,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            folder: None,
            rules: FileRules::default(),
            loading: Box::new(|_| ()),
            saved: Box::new(|_| ()),
            sketch: PathBuf::new(),
            run: recordings::RunId::new(),
            log: loads::Log::default(),
            past: snapshot::Past::default(),
        }
    }
}

impl Files {
    /// Says whose files these are. `sketch` is the main file, which a bundled sketch lacks.
    pub fn belong_to(&mut self, sketch: Option<&Path>, folder: Option<PathBuf>) {
        self.sketch = sketch.map(disk::real_path).unwrap_or_default();
        self.folder = folder;
    }

    /// Answers from `loads`, where they have the file, until the frame is finished.
    pub fn play(&mut self, loads: &Loads) {
        self.log.play(loads);
    }

    /// What has been loaded since this was last called.
    /// Loads are kept only while a snapshot exists, since without one no frame can be run again.
    pub fn finish_frame(&mut self) -> Loads {
        self.log.finish_frame()
    }

    /// The files as the sketch sees them now. Nothing is copied until the sketch saves over one.
    pub fn snapshot(&self) -> FilesSnapshot {
        self.past.snapshot()
    }

    /// Hides from loads all that the sketch has saved since `snapshot`. The disk stays as it is.
    pub fn restore(&mut self, snapshot: &FilesSnapshot) {
        self.past.restore(snapshot);
    }

    fn folder(&self) -> &Path {
        self.folder.as_deref().unwrap_or(Path::new("."))
    }

    /// Where a name in the sketch points. Either kind of slash works on every system.
    fn path_of(&self, name: &str) -> PathBuf {
        self.folder().join(name.replace('\\', "/").trim_start_matches("./"))
    }
}

pub(in crate::api) fn unreadable(path: &Path, error: impl std::fmt::Display) -> Box<Fault> {
    Fault::new(format!("{} cannot be read: {error}.", path.display()))
}
