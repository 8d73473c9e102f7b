//! A PNG for each frame.

use std::fs::{self, File};
use std::io::{Error, Result};
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use tempfile::TempDir;

use super::parallel::encode_in_order;
use super::shots::{Shot, Shots};
use super::still::write_png_quickly;
use crate::files::{nearest_folder, neighbours};

/// A file name with a place for a number, such as `frames/%04d.png`.
pub struct Numbering {
    pattern: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

/// Holds the files until all are written, so that a failure replaces none.
pub(super) struct Staging {
    folder: TempDir,
    numbering: Numbering,
}

impl Numbering {
    pub fn of(path: &Path) -> Option<Self> {
        let parts = Regex::new(r"(?s)^(.*)%(\d{0,2})d(.*)$").ok()?.captures(path.file_name()?.to_str()?)?;
        let digits = parts[2].parse().unwrap_or(0);
        Some(Self { pattern: path.into(), before: parts[1].into(), digits, after: parts[3].into() })
    }

    pub(super) fn stage(self) -> Result<Staging> {
        let pattern = std::path::absolute(&self.pattern)?;
        // The whole error would name a folder that the user has never heard of.
        let folder = TempDir::new_in(nearest_folder(&pattern)).map_err(|error| error.kind())?;
        Ok(Staging { folder, numbering: self })
    }

    /// The files with such names that are there already, and their numbers.
    pub fn existing(&self) -> impl Iterator<Item = (u64, PathBuf)> {
        neighbours(&self.pattern).filter_map(|other| {
            let name = other.file_name()?.to_str()?;
            let digits = name.get(self.before.len()..name.len().checked_sub(self.after.len())?)?;
            // Asking the disk leaves letter case to it.
            digits.parse().ok().map(|number| (number, self.path(number))).filter(|(_, path)| path.exists())
        })
    }

    pub fn path(&self, number: u64) -> PathBuf {
        let Self { pattern, before, digits, after } = self;
        pattern.with_file_name(format!("{before}{number:0digits$}{after}"))
    }
}

pub(super) fn write(Staging { folder, numbering }: Staging, shots: Shots) -> Result<()> {
    let staged = |number: u64| folder.path().join(number.to_string());
    let save = |(Shot { frame, .. }, number)| {
        let path = numbering.path(number);
        if path.is_dir() {
            return Err(Error::other(format!("{} is a folder", path.display())));
        }
        write_png_quickly(File::create_new(staged(number))?, frame.width, frame.height, &frame.to_rgba())
    };
    let mut count = 0;
    let jobs = shots.zip(1..).map(|(shot, number)| shot.map(|shot| (shot, number)));
    encode_in_order(jobs.inspect(|_| count += 1), save, Ok)?;
    numbering.pattern.parent().map_or(Ok(()), fs::create_dir_all)?;
    (1..=count).try_for_each(|number| fs::rename(staged(number), numbering.path(number)))
}
