//! Reads a user's text file.

use std::io::{Error, ErrorKind, Read, Result};
use std::path::Path;

use super::disk;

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

pub fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    disk::open(path, most_bytes)?.take(most_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn check_size(bytes: u64, most_bytes: u64) -> Result<()> {
    if bytes > most_bytes {
        return Err(Error::other(format!("it is larger than the limit of {} MB", most_bytes / 1_000_000)));
    }
    Ok(())
}
