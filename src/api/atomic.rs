//! Replaces a file all at once, or not at all.

use std::io::{BufWriter, Error, Result, Write};
use std::path::Path;

/// Makes `path`'s folder if need be. If `write` fails, a file that was there stays as it was.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    // Write through a symbolic link rather than replace it.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(Error::other("it is not a file"));
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    // Opened like any new file, since tempfile's own can be read by their owner alone.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    let mut buffered = BufWriter::new(file.as_file_mut());
    write(&mut buffered)?;
    buffered.into_inner()?;
    file.persist(&path)?;
    Ok(())
}
