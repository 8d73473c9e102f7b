//! Finds and parses a sketch's files, following its imports.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rhai::{AST, Expr, Position, Stmt};

use super::parse::parse;
use crate::diagnostic::{Checked, Diagnostic, Place};
pub use crate::files::disk::identity;
use crate::files::{MAIN_FILE, read_text};
use crate::script::live::tweaks::{Literals, Tweaks};
use crate::value::Fault;

pub const MAX_FILE_BYTES: u64 = 4_000_000;
const MAX_FILES: usize = 1000;

/// Texts to use in place of what is on disk, by each file's [`identity`].
pub type Unsaved = BTreeMap<PathBuf, String>;

/// The file that `import "name";` means.
pub fn imported_path(importer: &Path, name: &str) -> PathBuf {
    importer.parent().unwrap_or(Path::new("")).join(format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name)))
}

/// Where a sketch's text comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(PathBuf),
    /// File names and texts, the main one first.
    Bundled {
        name: String,
        files: Vec<(String, &'static str)>,
    },
    Text {
        name: String,
        text: String,
    },
}

impl Origin {
    /// The main file, if it is on disk.
    pub fn file(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// The folder that the sketch's other files are in.
    pub fn folder(&self) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        Some(path.parent().filter(|parent| *parent != Path::new("")).unwrap_or(Path::new(".")).to_owned())
    }

    /// The name of its file, or of its folder if the file has the usual name.
    pub fn title(&self) -> String {
        let file = match self {
            Self::File(path) => std::path::absolute(path).unwrap_or_else(|_| path.clone()),
            Self::Bundled { name, .. } | Self::Text { name, .. } => name.into(),
        };
        let folder = file.parent().and_then(Path::file_name).filter(|_| file.ends_with(MAIN_FILE));
        folder.or(file.file_stem()).unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn main_file(&self) -> PathBuf {
        match self {
            Self::File(path) => path.clone(),
            Self::Bundled { name, files } => files.first().map_or(name, |file| &file.0).into(),
            Self::Text { name, .. } => name.into(),
        }
    }

    fn read(&self, path: &Path) -> std::io::Result<String> {
        let embedded = match self {
            Self::File(_) => return read_text(path, MAX_FILE_BYTES),
            Self::Bundled { files, .. } => files.iter().find(|file| Path::new(&file.0) == path).map(|file| file.1),
            Self::Text { name, text } => (Path::new(name) == path).then_some(text.as_str()),
        };
        embedded.map(str::to_owned).ok_or_else(|| std::io::ErrorKind::NotFound.into())
    }
}

/// A place in one of the sketch's files.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub struct Spot {
    pub file: usize,
    pub line: usize,
    pub column: usize,
}

impl Spot {
    /// Rhai gives no position for what it makes up, such as the `()` of `let x;`. That is line 0.
    pub fn new(file: usize, position: Position) -> Self {
        Self { file, line: position.line().unwrap_or(0), column: position.position().unwrap_or(1) }
    }
}

/// The text of one file.
pub struct Source {
    pub name: String,
    pub text: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(name: String, text: String) -> Self {
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { name, text, line_starts }
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// The text from a line and column to the end of the file.
    pub fn from(&self, line: usize, column: usize) -> &str {
        let start = self.line_starts.get(line.wrapping_sub(1)).map_or("", |&start| &self.text[start..]);
        start.char_indices().nth(column.saturating_sub(1)).map_or("", |(at, _)| &start[at..])
    }

    pub fn line(&self, line: usize) -> &str {
        self.from(line, 1).lines().next().unwrap_or("")
    }

    /// The word or the operator at a spot.
    pub fn place(&self, Spot { line, column, .. }: Spot) -> Place {
        let rest = self.from(line, column);
        let word = rest.chars().take_while(|&c| c.is_alphanumeric() || c == '_').count();
        let operator = rest.chars().take_while(|&c| "+-*/%<>=!&|".contains(c)).count();
        let (file, source_line) = (self.name.clone(), self.line(line).to_owned());
        Place { file, line, column, length: word.max(operator).max(1), source_line }
    }

    pub fn diagnose(&self, spot: Spot, fault: &Fault) -> Box<Diagnostic> {
        Box::new(fault.diagnose().at(Some(self.place(spot))))
    }
}

/// Every file of a sketch, parsed. The main file is first.
#[derive(Default)]
pub struct SourceFiles {
    /// Includes a file that could not be read, so that it is watched.
    pub paths: Vec<PathBuf>,
    pub sources: Vec<Rc<Source>>,
    pub trees: Vec<AST>,
    pub literals: Vec<(PathBuf, Literals)>,
    tweaks: Tweaks,
    unsaved: Unsaved,
    /// The top-level statements as (file, index), in the order they run. An import runs where it stands.
    pub order: Vec<(usize, usize)>,
}

/// The sketch's file and its imports, as far as they can be found.
pub fn files_of(origin: &Origin) -> Vec<PathBuf> {
    if !matches!(origin, Origin::File(_)) {
        return Vec::new();
    }
    crate::script::with_deep_stack(|| {
        let mut files = SourceFiles::default();
        _ = files.add(origin, origin.main_file(), None);
        files.paths
    })
}

impl SourceFiles {
    pub fn load(origin: &Origin, tweaks: &Tweaks) -> Checked<Self> {
        let mut files = Self { tweaks: tweaks.clone(), ..Self::default() };
        files.add(origin, origin.main_file(), None)?;
        Ok(files)
    }

    pub fn load_unsaved(origin: &Origin, unsaved: &Unsaved) -> Checked<Self> {
        let mut files = Self { unsaved: unsaved.clone(), ..Self::default() };
        files.add(origin, origin.main_file(), None)?;
        Ok(files)
    }

    fn add(&mut self, origin: &Origin, path: PathBuf, import: Option<Spot>) -> Checked<()> {
        // Each file is added once, which also ends a cycle of imports.
        let wanted = identity(&path);
        if self.paths.iter().any(|known| known.file_name() == path.file_name() && identity(known) == wanted) {
            return Ok(());
        }
        self.paths.push(path.clone());
        let text = match self.unsaved.remove(&wanted).map_or_else(|| origin.read(&path), Ok) {
            // A link could pass off any file as a script, and an error would then quote it.
            _ if import.is_some() && wanted.extension().is_none_or(|end| !end.eq_ignore_ascii_case("rhai")) => Err(
                Fault::new(format!("{} cannot be imported: it leads to a file that is not a script.", path.display())),
            ),
            Ok(_) if self.paths.len() > MAX_FILES => {
                Err(Fault::new(format!("A sketch can have at most {MAX_FILES} files.")))
            }
            read => read.map_err(|error| unreadable(&path, &error)),
        };
        let text = text.map_err(|fault| match import {
            Some(spot) => self.sources[spot.file].diagnose(spot, &fault),
            None => Box::new(Diagnostic::error(fault.message)),
        })?;
        let mut source = Rc::new(Source::new(path.display().to_string(), text));
        let mut tree = parse(&source)?;
        let literals = Literals::find(&source, &tree, &self.tweaks);
        if let Some(text) = literals.tweaked(&self.tweaks) {
            source = Rc::new(Source::new(source.name.clone(), text));
            tree = parse(&source)?;
        }
        self.literals.push((path.clone(), literals));
        let file = self.sources.len();
        self.sources.push(source.clone());
        self.trees.push(tree.clone());
        for (index, statement) in tree.statements().iter().enumerate() {
            let Stmt::Import(import, position) = statement else {
                self.order.push((file, index));
                continue;
            };
            let spot = Spot::new(file, *position);
            let (Expr::StringConstant(name, _), true) = (&import.0, import.1.is_empty()) else {
                let fault = Fault::new("An import is a file's name in quotes, and nothing more.")
                    .hint("Write `import \"boid\";`. All that boid.rhai defines can then be used by its own name.");
                return Err(source.diagnose(spot, &fault));
            };
            self.add(origin, imported_path(&path, name), Some(spot))?;
        }
        Ok(())
    }
}

fn unreadable(path: &Path, error: &std::io::Error) -> Box<Fault> {
    if error.kind() != std::io::ErrorKind::NotFound {
        return Fault::new(format!("{} cannot be read: {error}.", path.display()));
    }
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let neighbours = crate::files::neighbours(path);
    let stems: Vec<_> =
        neighbours.filter(|path| path.extension().is_some_and(|e| e == "rhai")).map(|path| stem(&path)).collect();
    Fault::new(format!("There is no file {}.", path.display())).suggest(&stem(path), stems.iter().map(String::as_str))
}
