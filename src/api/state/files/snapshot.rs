//! The files as they were at an earlier time.
//!
//! Going back in time never changes the disk. Instead, a snapshot is an overlay on it: just before the sketch saves
//! a file, each snapshot that lacks that file is given what it held.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::{Rc, Weak};

use super::{Contents, unreadable};

/// An overlay that holds this much takes no more files, and loading one of those is an error.
const MOST_BYTES: usize = 64 << 20;

/// The files that differ from the disk, by their real paths.
#[derive(Clone, Default)]
struct Overlay {
    files: BTreeMap<PathBuf, Contents>,
    bytes: usize,
}

impl Overlay {
    fn insert(&mut self, path: &Path, mut contents: Contents) {
        self.remove(path);
        if self.bytes > MOST_BYTES && contents.is_ok() {
            contents = Err(unreadable(path, "it was saved later, and the history had no room for what it held"));
        }
        self.bytes += contents.as_ref().map_or(0, |bytes| bytes.len());
        self.files.insert(path.to_owned(), contents);
    }

    fn remove(&mut self, path: &Path) {
        self.bytes -= self.files.remove(path).and_then(Result::ok).map_or(0, |bytes| bytes.len());
    }
}

/// The files as a sketch saw them at one moment. Clones share their contents.
#[derive(Clone, Default)]
pub struct FilesSnapshot(Rc<RefCell<Overlay>>);

impl FilesSnapshot {
    /// Its share of the memory that old contents take. That grows as the sketch saves over files.
    pub fn bytes(&self) -> usize {
        self.0.borrow().files.values().flatten().map(|bytes| bytes.len() / Rc::strong_count(bytes)).sum()
    }
}

#[derive(Default)]
pub struct Past {
    /// Empty unless the sketch has gone back.
    present: Overlay,
    snapshots: RefCell<Vec<Weak<RefCell<Overlay>>>>,
}

impl Past {
    pub fn snapshot(&self) -> FilesSnapshot {
        let overlay = Rc::new(RefCell::new(self.present.clone()));
        let mut snapshots = self.snapshots.borrow_mut();
        snapshots.retain(|snapshot| snapshot.strong_count() > 0);
        snapshots.push(Rc::downgrade(&overlay));
        FilesSnapshot(overlay)
    }

    pub fn restore(&mut self, snapshot: &FilesSnapshot) {
        self.present = snapshot.0.borrow().clone();
    }

    pub fn has_snapshots(&self) -> bool {
        self.snapshots.borrow().iter().any(|snapshot| snapshot.strong_count() > 0)
    }

    /// What the sketch should see in place of what is on disk.
    pub fn get(&self, path: &Path) -> Option<&Contents> {
        self.present.files.get(path)
    }

    pub fn pretend(&mut self, path: &Path, bytes: &[u8]) {
        self.present.insert(path, Ok(Rc::new(bytes.to_vec())));
    }

    pub fn follow_disk(&mut self, path: &Path) {
        self.present.remove(path);
    }

    /// Comes before `path` is saved. `read` is called only if a snapshot needs it.
    pub fn preserve(&self, path: &Path, read: impl Fn() -> Contents) {
        let mut old = None;
        for snapshot in self.snapshots.borrow().iter().filter_map(Weak::upgrade) {
            if !snapshot.borrow().files.contains_key(path) {
                snapshot.borrow_mut().insert(path, old.get_or_insert_with(&read).clone());
            }
        }
    }
}
