//! The files that the editor has open, and which sketch each belongs to.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lsp_types::Uri;

use super::document::Document;
use super::outline::{Outline, Role};
use super::uri;
use crate::files::read_text;
use crate::script::{MAX_FILE_BYTES, Unsaved, identity, imported_path};

pub struct File {
    pub path: PathBuf,
    pub uri: Uri,
    pub document: Document,
    pub outline: Outline,
}

impl File {
    fn new(path: PathBuf, uri: Uri, text: &str) -> Rc<Self> {
        let document = Document::new(text);
        Rc::new(Self { path, uri, outline: Outline::new(&document), document })
    }

    fn is_main(&self) -> bool {
        let mut functions = self.outline.definitions.iter().filter(|definition| definition.role == Role::Function);
        functions.any(|function| matches!(function.name.as_str(), "setup" | "draw"))
    }
}

#[derive(Default)]
pub struct Workspace {
    open: BTreeMap<PathBuf, Rc<File>>,
    /// Buffers that are not files, such as an earlier version from `git:`. No other buffer sees their text.
    detached: Vec<Rc<File>>,
}

impl Workspace {
    pub fn open(&mut self, uri: Uri, text: &str) {
        // A new file's path can change when it is first saved, as links in it are then followed.
        self.close(&uri);
        let path = uri::to_path(&uri);
        let file = File::new(path.clone(), uri, text);
        if uri::is_file(&file.uri) {
            self.open.insert(path, file);
        } else {
            self.detached.push(file);
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.retain(|_, file| file.uri != *uri);
        self.detached.retain(|file| file.uri != *uri);
    }

    pub fn detached_files(&self) -> &[Rc<File>] {
        &self.detached
    }

    /// The files as one buffer sees them. A detached buffer stands in for the file at its path.
    pub fn seen_from(&self, uri: &Uri) -> Self {
        let mut open = self.open.clone();
        open.extend(self.detached.iter().filter(|file| file.uri == *uri).map(|file| (file.path.clone(), file.clone())));
        Self { open, detached: Vec::new() }
    }

    pub fn open_files(&self) -> impl Iterator<Item = &Rc<File>> {
        self.open.values()
    }

    pub fn unsaved(&self) -> Unsaved {
        self.open_files().map(|file| (file.path.clone(), file.document.text.clone())).collect()
    }

    /// The editor's text if it has one, and else what is on disk.
    pub fn file(&self, path: &Path) -> Option<Rc<File>> {
        let saved = || Some(File::new(path.to_owned(), uri::from_path(path)?, &read_text(path, MAX_FILE_BYTES).ok()?));
        self.open.get(path).cloned().or_else(saved)
    }

    /// Every file of the sketch that `path` is part of, the main one first.
    pub fn sketch_of(&self, path: &Path) -> Vec<Rc<File>> {
        let folders = path.ancestors().skip(1);
        let neighbours = folders.flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path());
        let scripts = neighbours.filter(|path| path.extension().is_some_and(|extension| extension == "rhai"));
        let mut candidates: Vec<_> = scripts.map(|path| identity(&path)).chain(self.open.keys().cloned()).collect();
        candidates.sort();
        candidates.dedup();
        let sketches = candidates.iter().map(|main| self.with_imports(main));
        let owners = sketches.filter(|files| files.iter().any(|file| file.path == path));
        let rank = |files: &Vec<Rc<File>>| {
            (
                files.iter().any(|file| file.is_main()),
                files.len(),
                files[0].is_main(),
                self.open.contains_key(&files[0].path),
            )
        };
        owners.max_by_key(rank).unwrap_or_default()
    }

    fn with_imports(&self, main: &Path) -> Vec<Rc<File>> {
        let mut files = Vec::from_iter(self.file(main));
        let mut next = 0;
        while let Some(file) = files.get(next).cloned() {
            for name in &file.outline.imports {
                let path = identity(&imported_path(&file.path, name));
                if files.iter().all(|known| known.path != path) {
                    files.extend(self.file(&path));
                }
            }
            next += 1;
        }
        files
    }
}
