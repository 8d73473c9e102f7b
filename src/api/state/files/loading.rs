//! Reads a file for a sketch.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::loads::Access;
use super::record::numbered;
use super::{Contents, Files, unreadable};
use crate::api::Context;
use crate::files::disk;
use crate::files::read::{check_size, decode_text};
use crate::value::{Fault, MAX_TEXT_BYTES, Outcome};

/// No kind of file is loaded beyond this size.
const MOST_PRESERVED_BYTES: u64 = 300_000_000;

impl Context {
    pub fn load_text(&mut self, name: &str) -> Outcome<String> {
        let bytes = self.files.load(name, Access::Text, MAX_TEXT_BYTES as u64)?;
        decode_text(&bytes).map_err(|error| unreadable(&self.files.path_of(name), error))
    }

    /// The bytes of a picture or a font. They may come from anywhere, so the caller must let nothing of them reach
    /// the sketch, or an error's message, unless they decode as one.
    pub fn load_file(&mut self, name: &str, most_bytes: u64) -> Outcome<(PathBuf, Vec<u8>)> {
        let bytes = self.files.load(name, Access::Media, most_bytes)?;
        Ok((self.files.path_of(name), Rc::unwrap_or_clone(bytes)))
    }
}

impl Files {
    fn load(&mut self, name: &str, access: Access, most_bytes: u64) -> Contents {
        let request = (name.to_owned(), access);
        let contents = self.log.played(&request).unwrap_or_else(|| self.load_afresh(name, access, most_bytes));
        self.log.note(request, &contents, self.past.has_snapshots());
        contents
    }

    fn load_afresh(&self, name: &str, access: Access, most_bytes: u64) -> Contents {
        // On Windows, two slashes begin the name of another computer.
        if name.contains("://") || name.replace('\\', "/").starts_with("//") {
            return Err(Fault::new("A sketch cannot load from the internet.")
                .hint("Download the file, and put it beside the sketch."));
        }
        let path = self.path_of(name);
        if access == Access::Text {
            self.rules.check_text(self.folder(), &path)?;
        }
        (self.loading)(&path);
        let real = disk::real_path(&path);
        // What the user has changed since the sketch's last save belongs to no abandoned future.
        let bytes = match self.past.get(&real).filter(|_| self.rules.is_rehearsal || self.saved_last(&real)) {
            Some(earlier) => earlier.clone()?,
            None => match self.stand_in(&real) {
                Some((number, bytes)) => {
                    let copy = numbered(&path, number);
                    (self.loading)(&copy);
                    let line = format!("Loaded {}, which the sketch saved in place of {name}.", copy.display());
                    self.rules.tell_once(&copy, &line);
                    Rc::new(bytes)
                }
                None if disk::exists(&path) => read(&path, most_bytes)?,
                None => return Err(self.suggest(&path, missing(&path))),
            },
        };
        check_size(bytes.len() as u64, most_bytes).map_err(|error| unreadable(&path, error))?;
        Ok(bytes)
    }

    /// Whether what the name gives on disk is the sketch's own last save.
    fn saved_last(&self, real: &Path) -> bool {
        self.own_file(real).is_some_and(|entry| entry.number == 1 || entry.stands_in_for(real))
    }

    /// The number and the bytes of the file that the sketch saved because this name was taken.
    fn stand_in(&self, real: &Path) -> Option<(u32, Vec<u8>)> {
        let entries = self.rules.record.entries(&self.sketch, real);
        entries.filter(|entry| entry.stands_in_for(real)).find_map(|entry| Some((entry.number, entry.unchanged(real)?)))
    }

    /// What loading this name would give if the sketch had never gone back in time.
    pub(super) fn on_disk(&self, path: &Path, real: &Path) -> Contents {
        match self.stand_in(real) {
            Some((_, bytes)) => Ok(Rc::new(bytes)),
            None if disk::exists(path) => read(path, MOST_PRESERVED_BYTES),
            None => Err(missing(path)),
        }
    }

    /// Adds the likely fix to a file that was not found, from among the names that the sketch may see.
    fn suggest(&self, path: &Path, fault: Box<Fault>) -> Box<Fault> {
        let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_listable = self.rules.check_text(self.folder(), &path.with_file_name("any")).is_ok();
        let names: Vec<_> = disk::neighbours(path).take_while(|_| is_listable).map(|other| name_of(&other)).collect();
        fault.suggest(&name_of(path), names.iter().map(String::as_str).filter(|name| !name.starts_with('.')))
    }
}

fn read(path: &Path, most_bytes: u64) -> Contents {
    disk::read(path, most_bytes).map(Rc::new).map_err(|error| unreadable(path, error))
}

fn missing(path: &Path) -> Box<Fault> {
    Fault::new(format!("There is no file {}.", path.display())).hint(match cfg!(target_family = "wasm") {
        true => "A web page has only the files that were put in it. `sketch render` adds more with --embed.",
        false => "A file's name is counted from the sketch's folder.",
    })
}
