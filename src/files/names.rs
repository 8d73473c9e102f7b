//! What can be told from a path alone, without the disk.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};

/// The file that a sketch's folder starts from.
pub const MAIN_FILE: &str = "sketch.rhai";

/// The shortest way to write a path, if none of its folders is a link.
pub fn normalized(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(part),
        }
    }
    normal
}

pub fn is_hidden(name: &OsStr) -> bool {
    name != ".." && name.as_encoded_bytes().starts_with(b".")
}

/// Whether this is a device, as `nul.png` is, or a stream inside another file, as `run.bat:a.png` is.
pub fn is_special_on_windows(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_port = matches!(stem.as_bytes(), [b'C', b'O', b'M', b'1'..=b'9'] | [b'L', b'P', b'T', b'1'..=b'9']);
    is_port || matches!(&*stem, "CON" | "PRN" | "AUX" | "NUL") || name.contains(':')
}

#[cfg(test)]
mod tests {
    use super::is_special_on_windows;

    #[test]
    fn devices_and_streams_are_told_from_files() {
        assert_eq!(["nul.png", "Com1.tar.txt", "aux .csv", "run.bat:a.png"].map(is_special_on_windows), [true; 4]);
        assert_eq!(["null.png", "com10.txt", "a.con", "café.png"].map(is_special_on_windows), [false; 4]);
    }
}
