//! Which files each sketch has written, so that it replaces those and no others.
//!
//! The record is kept among the user's own settings. Beside the sketch, a stranger could send a forged one with it.
//! Each entry is a small file, so that runs at the same time need no lock.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};

use crate::files::disk;

const MOST_ENTRY_BYTES: u64 = 1000;

/// The last save that one sketch made under one name.
#[derive(Clone)]
pub struct Entry {
    /// 1 if the file has that name, or else the number that was added to it.
    pub number: u32,
    fingerprint: Fingerprint,
    /// The stamp, at that time, of the file that has the name.
    stamp: Option<String>,
}

#[derive(Clone, PartialEq)]
pub struct Fingerprint {
    length: u64,
    digest: String,
}

impl Fingerprint {
    /// Reads a piece at a time, since a GIF can be long.
    pub fn of(contents: impl Read) -> std::io::Result<Self> {
        let (mut contents, mut hasher, mut length) = (BufReader::new(contents), Sha256::new(), 0);
        while let piece @ [_, ..] = contents.fill_buf()? {
            hasher.update(piece);
            let read = piece.len();
            contents.consume(read);
            length += read as u64;
        }
        Ok(Self { length, digest: BASE64_URL_SAFE_NO_PAD.encode(hasher.finalize()) })
    }
}

impl Entry {
    pub fn new(wanted: &Path, number: u32, fingerprint: Fingerprint) -> Self {
        Self { number, fingerprint, stamp: disk::stamp(wanted) }
    }

    pub fn holds(&self, contents: impl Read) -> bool {
        Fingerprint::of(contents).is_ok_and(|fingerprint| fingerprint == self.fingerprint)
    }

    /// Whether the file is still what the sketch saved.
    pub fn is_unchanged(&self, wanted: &Path) -> bool {
        let path = numbered(wanted, self.number);
        !disk::is_link(&path) && disk::open(&path, self.fingerprint.length).is_ok_and(|file| self.holds(file))
    }

    /// The file's bytes, if they are still what the sketch saved.
    pub fn unchanged(&self, wanted: &Path) -> Option<Vec<u8>> {
        let path = numbered(wanted, self.number);
        disk::read(&path, self.fingerprint.length).ok().filter(|bytes| self.holds(&bytes[..]) && !disk::is_link(&path))
    }

    /// Whether this is a numbered file, and newer than the one that it was saved in place of.
    pub fn stands_in_for(&self, wanted: &Path) -> bool {
        self.number > 1 && self.stamp == disk::stamp(wanted)
    }
}

#[derive(Clone, Default)]
pub struct Record {
    folder: Option<PathBuf>,
    this_run: Arc<Mutex<BTreeMap<String, Entry>>>,
}

impl Record {
    pub fn kept_in(folder: Option<PathBuf>) -> Self {
        Self { folder, ..Self::default() }
    }

    /// What this run remembers, then what the latest of any run left. Both paths are real ones.
    pub fn entries(&self, sketch: &Path, wanted: &Path) -> impl Iterator<Item = Entry> + use<> {
        let key = key(sketch, wanted);
        let stored = self.folder.as_ref().and_then(|folder| {
            let json = disk::read(&folder.join(&key), MOST_ENTRY_BYTES).ok()?;
            let (number, length, digest, stamp) = serde_json::from_slice(&json).ok()?;
            Some(Entry { number, fingerprint: Fingerprint { length, digest }, stamp })
        });
        self.this_run().get(&key).cloned().into_iter().chain(stored)
    }

    pub fn add(&self, sketch: &Path, wanted: &Path, entry: Entry) {
        let key = key(sketch, wanted);
        if let Some(folder) = &self.folder {
            let json =
                serde_json::json!([entry.number, entry.fingerprint.length, entry.fingerprint.digest, entry.stamp]);
            // If this fails, the next run takes a new number and nothing is lost.
            _ = disk::replace(&folder.join(&key), json.to_string().as_bytes());
        }
        self.this_run().insert(key, entry);
    }

    fn this_run(&self) -> MutexGuard<'_, BTreeMap<String, Entry>> {
        self.this_run.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `photo.png` for 1, then `photo-2.png` and so on.
pub fn numbered(path: &Path, number: u32) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}

fn key(sketch: &Path, wanted: &Path) -> String {
    let paths = [sketch, wanted].map(|path| path.as_os_str().as_encoded_bytes()).join(&0);
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(paths))
}
