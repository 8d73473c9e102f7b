//! Writes a file for a sketch, and never over one that is not its own.

use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::Files;
use super::loads::Access;
use super::record::{Entry, numbered};
use super::rules::is_hidden;
use crate::api::Context;
use crate::files::disk;
use crate::value::{Fault, Outcome, Value};

/// What a sketch may write: pictures and data, and nothing that could be run.
const WRITABLE: [&str; 9] = ["png", "jpg", "jpeg", "webp", "gif", "txt", "json", "csv", "tsv"];

impl Context {
    /// Writes a picture or a data file inside the sketch's folder, whole or not at all.
    pub fn save_file(&mut self, name: &str, bytes: &[u8]) -> Outcome {
        let (files, request) = (&mut self.files, (name.to_owned(), Access::Save));
        let result = match files.log.played(&request) {
            Some(Err(fault)) if self.is_repeating => Err(fault),
            _ if self.is_repeating => files.save_again(name, bytes),
            _ => files.save(name, bytes),
        };
        files.log.note(request, &result.clone().map(|()| Rc::default()), files.past.has_snapshots());
        result.map(|()| Value::default())
    }
}

impl Files {
    fn save(&mut self, name: &str, bytes: &[u8]) -> Outcome<()> {
        let path = self.destination(name)?;
        let real = disk::real_path(&path);
        self.past.preserve(&real, || self.on_disk(&path, &real));
        let number = self.write(&real, bytes).map_err(|error| refusal(name, &error.to_string()))?;
        let written = numbered(&path, number);
        (self.saved)(&written);
        self.rules.record.add(&self.sketch, &real, Entry::new(&real, number, bytes));
        self.past.follow_disk(&real);
        let mut log = std::mem::take(&mut self.log);
        log.stop_playing(|loaded| disk::real_path(&self.path_of(loaded)) == real);
        self.log = log;
        if number > 1 {
            let line = format!("Saved {}, so as not to replace {name}.", written.display());
            self.rules.tell_once(&written, &line);
        }
        Ok(())
    }

    /// Returns the number that the name was given.
    fn write(&self, real: &Path, bytes: &[u8]) -> std::io::Result<u32> {
        if disk::is_taken(real)
            && let Some(entry) = self.own_file(real)
        {
            return disk::replace(&numbered(real, entry.number), bytes).map(|()| entry.number);
        }
        loop {
            let number = free_number(real);
            let path = numbered(real, number);
            match disk::create(&path, bytes) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists && disk::is_taken(&path) => {}
                result => return result.map(|()| number),
            }
        }
    }

    /// A frame that is run again writes nothing, but later loads must see what it saved.
    fn save_again(&mut self, name: &str, bytes: &[u8]) -> Outcome<()> {
        let real = disk::real_path(&self.destination(name)?);
        if self.rules.record.entries(&self.sketch, &real).next().is_none_or(|last| last.holds(bytes)) {
            self.past.follow_disk(&real);
        } else {
            self.past.pretend(&real, bytes);
        }
        Ok(())
    }

    /// The sketch's last save under this name, if nothing has changed that file since.
    pub(super) fn own_file(&self, real: &Path) -> Option<Entry> {
        self.rules.record.entries(&self.sketch, real).find(|entry| entry.unchanged(real).is_some())
    }

    fn destination(&self, name: &str) -> Outcome<PathBuf> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let extension = relative.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if !WRITABLE.contains(&&*extension) {
            return Err(refusal(name, "it saves only pictures and data")
                .hint(format!("End the name in .{}.", WRITABLE.join(", ."))));
        }
        let mut path = self.folder().to_owned();
        for part in relative.components().filter(|part| *part != Component::CurDir) {
            path.push(part);
            // A link could lead out of the folder, and hidden folders hold the settings of other programs.
            if !matches!(part, Component::Normal(word) if !is_hidden(word)) || disk::is_link(&path) {
                return Err(refusal(name, "it saves only inside its own folder")
                    .hint("Use a plain name, such as \"picture.png\"."));
            }
        }
        Ok(path)
    }
}

fn refusal(name: &str, why: &str) -> Box<Fault> {
    Fault::new(format!("A sketch cannot save {name}: {why}."))
}

fn free_number(path: &Path) -> u32 {
    (1..u32::MAX).find(|&number| !disk::is_taken(&numbered(path, number))).unwrap_or(u32::MAX)
}

/// `stem.extension`, or `stem-2.extension` and so on: the first that is not in the folder yet.
pub fn free_name(folder: Option<&Path>, stem: &str, extension: &str) -> String {
    let name = Path::new(stem).with_added_extension(extension);
    let number = free_number(&folder.unwrap_or(Path::new("")).join(&name));
    numbered(&name, number).to_string_lossy().into_owned()
}
