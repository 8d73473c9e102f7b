//! Stands in for `disk` in a web page: the files that the page brought, and those that the sketch has saved since.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io::{Cursor, ErrorKind, Read, Result, Seek, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::read::check_size;
// There are no links here, and a path starts from the sketch's folder.
pub use super::{normalized as identity, normalized as real_path, read_bytes as read};

/// A sketch can save nothing here, since it is outside its folder.
const SCRATCH_FOLDER: &str = "/.scratch";

type Listener = fn(&Path, &[u8]);

struct Stored {
    bytes: Rc<[u8]>,
    serial: u64,
}

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Stored>> = RefCell::default();
    static SERIALS: Cell<u64> = const { Cell::new(0) };
    static LISTENER: Cell<Option<Listener>> = const { Cell::new(None) };
}

fn next_serial() -> u64 {
    SERIALS.replace(SERIALS.get() + 1)
}

/// `listener` hears of each file that is written from now on.
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

/// Adds or changes a file, and tells nobody.
pub fn put(path: &Path, bytes: &[u8]) {
    FILES.with_borrow_mut(|files| files.insert(real_path(path), Stored { bytes: bytes.into(), serial: next_serial() }));
}

pub use exists as is_taken;

fn with_file<T>(path: &Path, look: impl FnOnce(&Stored) -> T) -> Option<T> {
    FILES.with_borrow(|files| files.get(&real_path(path)).map(look))
}

pub fn exists(path: &Path) -> bool {
    with_file(path, |_| ()).is_some()
}

pub fn is_link(_: &Path) -> bool {
    false
}

pub fn stamp(path: &Path) -> Option<String> {
    with_file(path, |file| file.serial.to_string())
}

pub fn open(path: &Path, most_bytes: u64) -> Result<impl Read + Seek + use<>> {
    let bytes = with_file(path, |file| file.bytes.clone()).ok_or(ErrorKind::NotFound)?;
    check_size(bytes.len() as u64, most_bytes).map(|()| Cursor::new(bytes))
}

pub fn neighbours(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let path = real_path(path);
    let is_beside = |other: &&PathBuf| other.parent() == path.parent();
    FILES.with_borrow(|files| Vec::from_iter(files.keys().filter(is_beside).cloned())).into_iter()
}

pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    put(path, &bytes);
    LISTENER.get().filter(|_| !path.starts_with(SCRATCH_FOLDER)).inspect(|listener| listener(&real_path(path), &bytes));
    Ok(())
}

pub fn replace(path: &Path, mut contents: impl Read) -> Result<()> {
    write_atomically(path, |file| std::io::copy(&mut contents, file).map(drop))
}

pub fn create(path: &Path, contents: impl Read) -> Result<()> {
    if exists(path) { Err(ErrorKind::AlreadyExists.into()) } else { replace(path, contents) }
}

pub type Spool = Cursor<Vec<u8>>;

pub fn spool() -> Result<Spool> {
    Ok(Spool::default())
}

pub fn empty(spool: &mut Spool) -> Result<()> {
    spool.get_mut().clear();
    spool.rewind()
}

pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(extension: &str) -> Result<Self> {
        Ok(Self(format!("{SCRATCH_FOLDER}/{}.{extension}", next_serial()).into()))
    }

    pub fn in_folder(_: &Path, extension: &str) -> Result<Self> {
        Self::new(extension)
    }

    pub fn keep_as(self, path: &Path) -> Result<()> {
        create(path, open(&self, u64::MAX)?)
    }
}

impl Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        FILES.with_borrow_mut(|files| files.remove(&self.0));
    }
}
