//! Every call that a sketch's loads and saves make to the file system.

use std::fs::{self, File};
use std::io::{Error, Read, Result, Seek};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use super::read::check_size;
use super::write_atomically;
pub use super::{neighbours, read_bytes as read};

/// The absolute path with its links followed, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolve = |known: &Path| {
        let mut real = known.canonicalize().ok()?;
        real.extend(path.strip_prefix(known).ok()?);
        Some(real)
    };
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.clone())
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn is_link(path: &Path) -> bool {
    path.is_symlink()
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Text that changes when the file does, without the file being read.
pub fn stamp(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    let modified = metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default();
    Some(format!("{} {}", metadata.len(), modified.as_nanos()))
}

/// Refuses what is not an ordinary file, since a pipe or a device may never end.
pub fn open(path: &Path, most_bytes: u64) -> Result<impl Read + Seek + use<>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(Error::other("it is not a file"));
    }
    check_size(metadata.len(), most_bytes)?;
    File::open(path)
}

pub fn replace(path: &Path, mut contents: impl Read) -> Result<()> {
    write_atomically(path, |file| std::io::copy(&mut contents, file).map(drop))
}

/// Takes the name first, so that a file which another program makes meanwhile is not replaced.
pub fn create(path: &Path, contents: impl Read) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?;
    replace(path, contents).inspect_err(|_| _ = fs::remove_file(path))
}
