//! Reads a user's text file.

use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result};
use std::path::{Path, PathBuf};

/// The file's text with `\n` line ends. Errors are worded to follow "cannot be read: ".
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    decode_text(&read_bytes(path, most_bytes)?)
}

pub fn decode_text(bytes: &[u8]) -> Result<String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0) + 1;
        return Err(Error::new(
            ErrorKind::InvalidData,
            format!("line {line} is not UTF-8 text. Save the file as UTF-8"),
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Refuses what is not an ordinary file, since a pipe or a device may never end.
pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Err(Error::other("it is not a file"));
    }
    check_size(metadata.len(), most_bytes)?;
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64, most_bytes: u64) -> Result<()> {
    if bytes > most_bytes {
        return Err(Error::other(format!("it is larger than the limit of {} MB", most_bytes / 1_000_000)));
    }
    Ok(())
}

/// What is in the same folder as a path, for suggesting a name in place of one that is not there.
pub fn neighbours(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    path.with_file_name(".").read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}
