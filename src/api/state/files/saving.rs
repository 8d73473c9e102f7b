//! Writes a file for a sketch, and never over one that is not its own.

use std::io::{Cursor, ErrorKind, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::Files;
use super::loads::Access;
use super::record::{Entry, Fingerprint, numbered};
use crate::api::Context;
use crate::files::{Scratch, disk, is_hidden, is_special_on_windows};
use crate::value::{Fault, Outcome, Value};

/// What a sketch may fill with any bytes: pictures and data, and nothing that could be run. An SVG or a PDF can hold a
/// script, so those come only from an encoder.
const WRITABLE: [&str; 9] = ["png", "jpg", "jpeg", "webp", "gif", "txt", "json", "csv", "tsv"];

impl Context {
    /// Writes a picture or a data file inside the sketch's folder, whole or not at all.
    pub fn save_file(&mut self, name: &str, bytes: &[u8]) -> Outcome {
        check_kind(name)?;
        self.save_bytes(name, bytes)
    }

    /// Like [`Context::save_file`], and allows a web page too. All of the sketch's text in it must have been escaped.
    pub fn save_markup(&mut self, name: &str, bytes: &[u8]) -> Outcome {
        if extension(name) == "html" { self.save_bytes(name, bytes) } else { self.save_file(name, bytes) }
    }

    fn save_bytes(&mut self, name: &str, bytes: &[u8]) -> Outcome {
        self.logging_save(name, |cx| match cx.is_repeating {
            true => cx.files.save_again(name, Some(bytes)),
            false => cx.files.save(name, Cursor::new(bytes)),
        })
    }

    /// Like [`Context::save_file`], for the temporary file that `encode` writes. A frame that is run again skips that.
    pub(in crate::api) fn save_draft(
        &mut self,
        name: &str,
        encode: impl FnOnce(&mut Self) -> std::io::Result<Scratch>,
    ) -> Outcome {
        self.logging_save(name, |cx| {
            if cx.is_repeating {
                return cx.files.save_again(name, None);
            }
            cx.files.destination(name)?;
            let draft = encode(cx).map_err(|error| unsaved(name, &error))?;
            cx.files.save_copy(name, &draft)
        })
    }

    /// A save that has failed fails again when its frame is run again.
    fn logging_save(&mut self, name: &str, save: impl FnOnce(&mut Self) -> Outcome<()>) -> Outcome {
        let request = (name.to_owned(), Access::Save);
        let result = match self.files.log.played(&request) {
            Some(Err(fault)) if self.is_repeating => Err(fault),
            _ => save(self),
        };
        let files = &mut self.files;
        files.log.note(request, &result.clone().map(|()| Rc::default()), files.past.has_snapshots());
        result.map(|()| Value::default())
    }
}

impl Files {
    pub(super) fn save_copy(&mut self, name: &str, draft: &Path) -> Outcome<()> {
        self.save(name, disk::open(draft, u64::MAX).map_err(|error| unsaved(name, &error))?)
    }

    fn save(&mut self, name: &str, mut contents: impl Read + Seek) -> Outcome<()> {
        let path = self.destination(name)?;
        let real = disk::real_path(&path);
        if self.rules.is_rehearsal {
            let mut bytes = Vec::new();
            contents.read_to_end(&mut bytes).map_err(|error| unsaved(name, &error))?;
            self.past.pretend(&real, &bytes);
            return Ok(());
        }
        self.past.preserve(&real, || self.on_disk(&path, &real));
        let fingerprint = Fingerprint::of(&mut contents).map_err(|error| unsaved(name, &error))?;
        let number = self.write(&real, contents).map_err(|error| unsaved(name, &error))?;
        let written = numbered(&path, number);
        (self.saved)(&written);
        self.rules.record.add(&self.sketch, &real, Entry::new(&real, number, fingerprint));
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
    fn write(&self, real: &Path, mut contents: impl Read + Seek) -> std::io::Result<u32> {
        contents.rewind()?;
        if disk::is_taken(real)
            && let Some(entry) = self.own_file(real)
        {
            return disk::replace(&numbered(real, entry.number), contents).map(|()| entry.number);
        }
        loop {
            let number = free_number(real);
            let path = numbered(real, number);
            match disk::create(&path, &mut contents) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists && disk::is_taken(&path) => {}
                result => return result.map(|()| number),
            }
        }
    }

    /// A frame that is run again writes nothing, but later loads must see what it saved. Without `bytes`, they see the disk.
    fn save_again(&mut self, name: &str, bytes: Option<&[u8]>) -> Outcome<()> {
        let real = disk::real_path(&self.destination(name)?);
        let last = self.rules.record.entries(&self.sketch, &real).next();
        match bytes.filter(|&bytes| last.is_some_and(|last| !last.holds(bytes))) {
            Some(bytes) => self.past.pretend(&real, bytes),
            None => self.past.follow_disk(&real),
        }
        Ok(())
    }

    /// The sketch's last save under this name, if nothing has changed that file since.
    pub(super) fn own_file(&self, real: &Path) -> Option<Entry> {
        self.rules.record.entries(&self.sketch, real).find(|entry| entry.is_unchanged(real))
    }

    /// Where a name leads, unless a sketch may not save there.
    pub(in crate::api) fn destination(&self, name: &str) -> Outcome<PathBuf> {
        let relative = PathBuf::from(name.replace('\\', "/"));
        let mut path = self.folder().to_owned();
        for part in relative.components().filter(|part| *part != Component::CurDir) {
            path.push(part);
            // A link could lead out of the folder, and hidden folders hold the settings of other programs.
            if !matches!(part, Component::Normal(word) if !is_hidden(word)) || disk::is_link(&path) {
                return Err(refusal(name, "it saves only inside its own folder")
                    .hint("Use a plain name, such as \"picture.png\"."));
            }
            if cfg!(windows) && is_special_on_windows(&part.as_os_str().to_string_lossy()) {
                return Err(refusal(name, "Windows has another use for that name"));
            }
        }
        Ok(path)
    }
}

fn extension(name: &str) -> String {
    Path::new(&name.replace('\\', "/")).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn check_kind(name: &str) -> Outcome<()> {
    if WRITABLE.contains(&&*extension(name)) {
        return Ok(());
    }
    Err(refusal(name, "it saves only pictures and data").hint(format!("End the name in .{}.", WRITABLE.join(", ."))))
}

pub fn unsaved(name: &str, error: &std::io::Error) -> Box<Fault> {
    refusal(name, &error.to_string())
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
