//! Replaces a file all at once, or not at all.

use std::fs::File;
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// A file being written under another name. Dropping it leaves no trace.
pub struct Draft {
    pub file: NamedTempFile,
    destination: PathBuf,
}

impl Draft {
    pub fn of(path: &Path) -> Result<Self> {
        // Write through a symbolic link rather than replace it.
        let destination = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let existing = destination.metadata().ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Error::other("it is not a file"));
        }
        // Opened like any new file, since tempfile's own can be read by their owner alone.
        let file = tempfile::Builder::new().make_in(nearest_folder(&destination), |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, destination })
    }

    /// Gives the file its real name, making its folder if need be.
    pub fn commit(self) -> Result<()> {
        self.destination.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        self.file.persist(&self.destination)?;
        Ok(())
    }
}

/// The innermost folder of an absolute path that exists already.
pub fn nearest_folder(path: &Path) -> &Path {
    path.ancestors().skip(1).find(|folder| folder.exists()).unwrap_or(path)
}
