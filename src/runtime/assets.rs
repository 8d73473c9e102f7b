//! The images, fonts and data that a sketch has loaded, and whether they have changed since.
//!
//! They can be large, so a change is told from a file's size, date and identity, and never by reading it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

/// One version of a file. A missing file has the default.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
    inode: u64,
}

impl Stamp {
    fn of(path: &Path) -> Self {
        let Ok(metadata) = path.metadata() else { return Self::default() };
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino(&metadata);
        #[cfg(not(unix))]
        let inode = 0;
        Self { bytes: metadata.len(), modified: metadata.modified().ok(), inode }
    }

    pub fn is_empty(&self) -> bool {
        self.bytes == 0
    }
}

/// When a file was loaded, which decides what a change to it does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loaded {
    InFrames,
    AtStartUp,
}

struct Asset {
    stamp: Stamp,
    loaded: Loaded,
    /// Only a run that a restart is replacing has loaded it.
    is_left_over: bool,
}

/// Lasts through restarts, so that the file that a failed start-up missed is watched too.
#[derive(Default)]
pub struct Assets(Mutex<BTreeMap<PathBuf, Asset>>);

impl Assets {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Asset>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin_start_up(&self) {
        self.files().values_mut().for_each(|asset| asset.is_left_over = true);
    }

    pub(super) fn finish_start_up(&self) {
        self.files().retain(|_, asset| !asset.is_left_over);
    }

    pub(super) fn note_load(&self, path: &Path, loaded: Loaded) {
        let mut files = self.files();
        match files.get_mut(path) {
            Some(asset) if !asset.is_left_over || loaded == Loaded::InFrames => asset.loaded = asset.loaded.max(loaded),
            _ => _ = files.insert(path.to_owned(), Asset { stamp: Stamp::of(path), loaded, is_left_over: false }),
        }
    }

    /// What the sketch itself saves is no edit, by whichever name it loaded the file.
    pub(super) fn note_save(&self, path: &Path) {
        let saved = Stamp::of(path);
        for (_, asset) in self.files().iter_mut().filter(|(path, _)| Stamp::of(path) == saved) {
            asset.stamp = saved;
        }
    }

    /// Every file that the sketch has tried to load.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.files().keys().cloned().collect()
    }

    /// The files that differ from what the sketch knows, as they now are.
    pub fn changes(&self) -> Vec<(PathBuf, Stamp)> {
        // A slow drive must not hold the lock that the sketch needs.
        let known: Vec<_> = self.files().iter().map(|(path, asset)| (path.clone(), asset.stamp)).collect();
        let changed =
            |(path, old): (PathBuf, _)| Some(Stamp::of(&path)).filter(|&new| new != old).map(|new| (path, new));
        known.into_iter().filter_map(changed).collect()
    }

    /// Accepts every change, and returns the one that matters most.
    pub fn take_change(&self) -> Option<(Loaded, PathBuf)> {
        let changes = self.changes();
        let mut files = self.files();
        let accept = |(path, stamp): (PathBuf, Stamp)| {
            let asset = files.get_mut(&path)?;
            asset.stamp = stamp;
            Some((asset.loaded, path))
        };
        changes.into_iter().filter_map(accept).max()
    }
}
