//! Keeps a render from replacing a file that it was made from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Checked, Diagnostic};
use crate::export::Animation;

/// Fails if writing `frames` frames to `output` would replace one of `sources`, under any of its names.
pub fn refuse_to_overwrite(output: &Path, frames: u64, sources: impl FnOnce() -> Vec<PathBuf>) -> Checked<()> {
    let targets = match Animation::numbered_files(output) {
        Some(files) => files.into_iter().filter(|file| (1..=frames).contains(&file.0)).map(|file| file.1).collect(),
        None => vec![output.to_owned()],
    };
    // Only files of one size can be the same file, which saves trying every pair.
    let size = |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
    let mut by_size = BTreeMap::<u64, Vec<PathBuf>>::new();
    for target in targets {
        if let Some(size) = size(&target) {
            by_size.entry(size).or_default().push(target);
        }
    }
    if by_size.is_empty() {
        return Ok(());
    }
    let replaced = sources().into_iter().find_map(|source| {
        by_size.get(&size(&source)?)?.iter().find(|target| same_file::is_same_file(&source, target).unwrap_or(false))
    });
    let Some(target) = replaced else { return Ok(()) };
    let mut error = Diagnostic::error(format!("{} is not replaced, since the render reads it.", target.display()));
    error.hint = Some("Give another name after -o.".to_owned());
    Err(error.into())
}
