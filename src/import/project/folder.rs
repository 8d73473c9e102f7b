//! From the addresses in a page or a script to files.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};

pub use crate::files::normalized;

use rustc_hash::FxHashMap;

use crate::api::FileRules;
use crate::diagnostic::Checked;
use crate::value::Outcome;

pub struct Folder {
    pub root: PathBuf,
    rules: FileRules,
    /// For each folder that was listed, its files' names by their lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, OsString>>,
}

impl Folder {
    pub fn new(root: &Path, rules: &FileRules) -> Self {
        Self { root: root.to_owned(), rules: rules.clone(), listings: FxHashMap::default() }
    }

    /// Whether the file may be read.
    pub fn check(&self, relative: &Path) -> Outcome<()> {
        self.rules.check_text(&self.root, &self.root.join(relative))
    }

    /// The page or the script that a folder starts from: one of the usual name, or else the only one.
    pub fn entry(&mut self) -> Checked<PathBuf> {
        let mut usual = ["index.html", "index.htm", "sketch.js"].map(|name| self.locate(Path::new(name))).into_iter();
        let found = usual.find(|name| self.root.join(name).exists());
        let root = self.root.clone();
        let mut only = |extension| {
            let names =
                self.listing(&root).iter().filter(|(name, _)| !name.starts_with("p5.") && !name.starts_with('.'));
            let names: Vec<_> =
                names.map(|(_, name)| PathBuf::from(name)).filter(|it| has_extension(it, &[extension])).collect();
            <[_; 1]>::try_from(names).ok().map(|[name]| name)
        };
        let name = found.or_else(|| only("html")).or_else(|| only("js")).unwrap_or_else(|| "sketch.js".into());
        self.check(&name).map_err(|fault| fault.diagnose())?;
        Ok(self.root.join(name))
    }

    /// The path in the letter case that the files have, since the author's system may not have cared.
    pub fn locate(&mut self, relative: &Path) -> PathBuf {
        let mut found = PathBuf::new();
        for part in relative.components() {
            let (parent, name) = (self.root.join(&found), part.as_os_str());
            let is_misspelt = !parent.join(name).exists() && self.check(&found).is_ok();
            let real = is_misspelt.then(|| self.listing(&parent).get(&name.to_string_lossy().to_lowercase()).cloned());
            found.push(real.flatten().as_deref().unwrap_or(name));
        }
        found
    }

    fn listing(&mut self, folder: &Path) -> &FxHashMap<String, OsString> {
        self.listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
            let mut names: Vec<_> = entries.map(|entry| entry.file_name()).collect();
            names.sort();
            names.into_iter().map(|name| (name.to_string_lossy().to_lowercase(), name)).collect()
        })
    }
}

pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|end| extensions.iter().any(|known| end.eq_ignore_ascii_case(known)))
}

pub fn is_remote(address: &str) -> bool {
    address.starts_with("//") || address.contains("://")
}

pub fn is_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// An address as a browser reads it: with no query, `%20` as a space, and no `.` or needless `..`.
pub fn path_of(address: &str) -> PathBuf {
    let address = address.split(['?', '#']).next().unwrap_or_default().replace('\\', "/");
    let mut pieces = address.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok()) {
            Some(byte) => bytes.extend(std::iter::once(byte).chain(piece[2..].bytes())),
            None => bytes.extend(std::iter::once(b'%').chain(piece.bytes())),
        }
    }
    normalized(Path::new(&*String::from_utf8_lossy(&bytes)))
}
