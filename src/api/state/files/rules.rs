//! What the user allows, and so what a sketch may read as text.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Encoders;
use super::record::Record;
use super::recordings::Recordings;
use crate::files::{disk, is_hidden};
use crate::value::{Fault, Outcome};

/// What the user allows a sketch beyond the defaults, and what the host does for its files. It lasts through restarts.
#[derive(Clone, Default)]
pub struct FileRules {
    /// The real paths of the other folders whose text may be read.
    readable: Vec<PathBuf>,
    pub(super) record: Record,
    pub(super) encoders: Option<&'static dyn Encoders>,
    pub(super) recordings: Recordings,
    pub(super) is_rehearsal: bool,
    tell: Option<fn(&str)>,
    told: Arc<Mutex<BTreeSet<PathBuf>>>,
}

impl FileRules {
    /// Lets text be read in these folders, as in the sketch's own.
    pub fn reading(folders: &[PathBuf]) -> Self {
        Self { readable: folders.iter().map(|folder| disk::real_path(folder)).collect(), ..Self::default() }
    }

    /// Keeps the record of saved files in `folder`. Without one, it is forgotten when the program ends.
    pub fn remembering_in(self, folder: Option<PathBuf>) -> Self {
        Self { record: Record::kept_in(folder), ..self }
    }

    /// Without `encoders`, a sketch can save neither vectors nor an animated GIF.
    pub fn encoding_with(self, encoders: &'static dyn Encoders) -> Self {
        Self { encoders: Some(encoders), ..self }
    }

    /// Saves reach no disk, though the sketch can load them again.
    pub fn rehearsing(self) -> Self {
        Self { is_rehearsal: true, ..self }
    }

    /// `tell` takes the lines which say that a numbered file stands in for another, or that a recording was cut short.
    pub fn telling(self, tell: fn(&str)) -> Self {
        Self { tell: Some(tell), ..self }
    }

    pub(super) fn tell_once(&self, about: &Path, line: &str) {
        if self.told.lock().unwrap_or_else(PoisonError::into_inner).insert(about.to_owned()) {
            self.tell(line);
        }
    }

    pub(super) fn tell(&self, line: &str) {
        self.tell.inspect(|tell| tell(line));
    }

    /// Refuses a file that is hidden, or is outside both `folder` and the allowed ones, wherever links put it.
    /// The answer is the same whether or not the file exists.
    pub fn check_text(&self, folder: &Path, path: &Path) -> Outcome<()> {
        let (own, real) = (disk::real_path(folder), disk::real_path(path));
        let inside: Vec<_> = self.readable.iter().chain([&own]).flat_map(|root| real.strip_prefix(root)).collect();
        if inside.iter().any(|rest| !rest.iter().any(is_hidden)) {
            return Ok(());
        }
        let why = if inside.is_empty() { "is outside the sketch's folder" } else { "is hidden" };
        let needed = real.parent().filter(|_| !real.file_name().is_some_and(is_hidden)).unwrap_or(&real);
        let needed = needed.display().to_string();
        let is_plain = needed.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
        // The user may paste this into a shell, and a stranger may have chosen the name.
        let quoted = if is_plain { needed } else { format!("'{}'", needed.replace('\'', r"'\''")) };
        Err(Fault::new(format!("{} {why}, so it is read only with --allow-read.", path.display()))
            .hint(format!("If you trust the sketch, add this to the command: --allow-read {quoted}")))
    }
}
