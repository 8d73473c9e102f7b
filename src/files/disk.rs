//! The computer's own file system.

use std::fs::{self, File};
use std::io::{BufWriter, Error, Read, Result, Seek, Write};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use tempfile::TempPath;

use super::Draft;
use super::read::check_size;
pub use super::read_bytes as read;

/// The one path that all names of a file share.
pub fn identity(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// The absolute path with its links followed, as far as it exists.
pub fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let resolve = |known: &Path| {
        let mut real = dunce::canonicalize(known).ok()?;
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

/// Makes `path`'s folder if need be. If `write` fails, a file that was there stays as it was.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let draft = Draft::of(path)?;
    let mut buffered = BufWriter::new(draft.file.as_file());
    write(&mut buffered)?;
    buffered.into_inner()?;
    draft.commit()
}

/// What is in the same folder as a path, for suggesting a name in place of one that is not there.
pub fn neighbours(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    path.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A file with no name, for what is too long to keep in memory.
pub type Spool = File;

pub fn spool() -> Result<Spool> {
    tempfile::tempfile()
}

pub fn empty(spool: &mut Spool) -> Result<()> {
    spool.rewind().and_then(|()| spool.set_len(0))
}

/// The path of a hidden file, which is removed when this is dropped.
pub struct Scratch(TempPath);

impl Scratch {
    pub fn new(extension: &str) -> Result<Self> {
        Ok(Self(tempfile::Builder::new().suffix(&format!(".{extension}")).tempfile()?.into_temp_path()))
    }

    /// One that can be kept in `folder`.
    pub fn in_folder(folder: &Path, extension: &str) -> Result<Self> {
        let suffix = format!(".{extension}");
        Ok(Self(
            tempfile::Builder::new().suffix(&suffix).make_in(folder, |path| File::create_new(path))?.into_temp_path(),
        ))
    }

    /// Fails if the name is taken.
    pub fn keep_as(self, path: &Path) -> Result<()> {
        Ok(self.0.persist_noclobber(path)?)
    }
}

impl Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}
