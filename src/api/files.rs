//! The files that a sketch may read and write.

use std::path::{Component, Path, PathBuf};

use super::{Context, read_bytes, read_text};
use crate::value::{Fault, MAX_TEXT_BYTES, Outcome};

/// What a sketch may write: pictures and data, and nothing that could be run.
const WRITABLE: [&str; 9] = ["png", "jpg", "jpeg", "webp", "gif", "txt", "json", "csv", "tsv"];

/// What the user allows a sketch beyond the defaults. It lasts through restarts.
#[derive(Clone, Default)]
pub struct FileRules {}

/// What one frame loaded, so that it can load the same when it is run again.
#[derive(Clone, Default)]
pub struct Loads {}

impl Loads {
    pub fn bytes(&self) -> usize {
        0
    }
}

/// A sketch's way to its files.
pub struct Files {
    /// A bundled sketch has no folder.
    pub folder: Option<PathBuf>,
    pub rules: FileRules,
    /// Hears of each file that the sketch is about to load.
    pub loading: Box<dyn Fn(&Path)>,
    /// Hears of each file that the sketch has saved.
    pub saved: Box<dyn Fn(&Path)>,
}

impl Default for Files {
    fn default() -> Self {
        Self { folder: None, rules: FileRules::default(), loading: Box::new(|_| ()), saved: Box::new(|_| ()) }
    }
}

impl Files {
    /// Says whose files these are. `sketch` is the main file, which a bundled sketch lacks.
    pub fn belong_to(&mut self, _sketch: Option<&Path>, folder: Option<PathBuf>) {
        self.folder = folder;
    }

    /// Answers from `loads`, where they have the file, until the frame is finished.
    pub fn play(&mut self, _loads: &Loads) {}

    /// What has been loaded since this was last called.
    pub fn finish_frame(&mut self) -> Loads {
        Loads::default()
    }
}

impl Context {
    /// Where a file that the sketch names is. It is noted, so that saving it reloads the sketch.
    fn locate(&mut self, name: &str) -> Outcome<PathBuf> {
        if name.contains("://") {
            return Err(Fault::new("A sketch cannot load from the internet.")
                .hint("Download the file, and put it beside the sketch."));
        }
        let name = name.replace('\\', "/");
        let path = self.files.folder.as_deref().unwrap_or(Path::new(".")).join(name.trim_start_matches("./"));
        (self.files.loading)(&path);
        if path.exists() {
            return Ok(path);
        }
        let names: Vec<_> = super::neighbours(&path)
            .filter_map(|other| Some(other.file_name()?.to_string_lossy().into_owned()))
            .collect();
        Err(Fault::new(format!("There is no file {}.", path.display()))
            .hint("A file's name is counted from the sketch's folder.")
            .suggest(name.rsplit('/').next().unwrap_or_default(), names.iter().map(String::as_str)))
    }

    pub fn load_text(&mut self, name: &str) -> Outcome<String> {
        let path = self.locate(name)?;
        read_text(&path, MAX_TEXT_BYTES as u64).map_err(|error| unreadable(&path, error))
    }

    /// The bytes of a picture or a font.
    pub fn load_file(&mut self, name: &str, most_bytes: u64) -> Outcome<(PathBuf, Vec<u8>)> {
        let path = self.locate(name)?;
        let bytes = read_bytes(&path, most_bytes).map_err(|error| unreadable(&path, error))?;
        Ok((path, bytes))
    }

    /// Writes a picture or a data file inside the sketch's folder, whole or not at all.
    pub fn save_file(&self, name: &str, bytes: &[u8]) -> Outcome {
        if self.is_repeating {
            return Ok(Default::default());
        }
        let name = Path::new(name);
        let refuse = |why: &str| Fault::new(format!("A sketch cannot save {}: {why}.", name.display()));
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !WRITABLE.contains(&&*extension) {
            return Err(
                refuse("it saves only pictures and data").hint(format!("End the name in .{}.", WRITABLE.join(", .")))
            );
        }
        let mut path = self.files.folder.clone().unwrap_or_else(|| ".".into());
        for part in name.components().filter(|part| *part != Component::CurDir) {
            path.push(part);
            // A link could lead out of the folder, and hidden folders hold the settings of other programs.
            let is_plain = matches!(part, Component::Normal(word) if !word.to_string_lossy().starts_with('.'));
            if !is_plain || path.is_symlink() {
                return Err(
                    refuse("it saves only inside its own folder").hint("Use a plain name, such as \"picture.png\".")
                );
            }
        }
        let written = super::write_atomically(&path, |file| file.write_all(bytes));
        written
            .inspect(|()| (self.files.saved)(&path))
            .map(|()| Default::default())
            .map_err(|error| refuse(&error.to_string()))
    }
}

pub(super) fn unreadable(path: &Path, error: impl std::fmt::Display) -> Box<Fault> {
    Fault::new(format!("{} cannot be read: {error}.", path.display()))
}

/// `stem.extension`, or `stem-2.extension` and so on: the first that is not in the folder yet.
pub fn free_name(folder: Option<&Path>, stem: &str, extension: &str) -> String {
    let name =
        |count: u32| if count == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{count}.{extension}") };
    (1..)
        .map(name)
        .find(|name| folder.unwrap_or(Path::new("")).join(name).symlink_metadata().is_err())
        .unwrap_or_default()
}
