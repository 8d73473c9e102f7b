//! Finds a p5.js sketch's scripts, the parts of libraries that it uses, and its assets.

mod assets;
mod extract;
mod folder;
mod libraries;
mod names;
mod page;
mod sources;
mod syntax;

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

pub(super) use names::{Namer, declared_globals, is_browser_name, is_hook, is_p5_name, words};
pub(super) use syntax::{Callable, Edits, Syntax, remove_items};

use super::libraries::needed_scripts;
use super::script::Script;
use crate::api::FileRules;
use crate::diagnostic::{Checked, Diagnostic};
use crate::files::MAIN_FILE;
use folder::Folder;
use libraries::Library;
use sources::Loader;

pub struct Project {
    /// In the order they load.
    pub(super) scripts: Vec<Script>,
    /// The addresses by which the page loads p5.js and its own add-ons.
    pub(super) p5_sources: Vec<String>,
    pub(super) folder: PathBuf,
    /// Each file to copy, and its path from the new folder.
    pub assets: Vec<(PathBuf, PathBuf)>,
    pub(super) problems: Vec<Diagnostic>,
    /// For a module's path and an address in it, the path of the module that it imports.
    pub(super) imports: FxHashMap<(PathBuf, String), PathBuf>,
    libraries: Vec<Library>,
    rules: FileRules,
}

impl Project {
    /// From a script, a page, or a folder with an `index.html` or a `sketch.js`.
    /// What that leads to is taken only where `rules` would let a sketch in the same folder read it.
    pub fn find(path: &Path, rules: &FileRules) -> Checked<Self> {
        let root = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let mut project = Self {
            scripts: Vec::new(),
            p5_sources: Vec::new(),
            folder: root.to_owned(),
            assets: Vec::new(),
            problems: Vec::new(),
            imports: FxHashMap::default(),
            libraries: Vec::new(),
            rules: rules.clone(),
        };
        let mut folder = Folder::new(root, rules);
        let first = if path.is_dir() { folder.entry()? } else { path.to_owned() };
        let first = Script::read(first, PathBuf::new())?;
        let mut loader = Loader::new(&mut project, folder);
        if folder::has_extension(&first.path, &["html", "htm"]) {
            loader.read_page(&first)?;
        } else {
            for name in if path.is_dir() { needed_scripts(root, &first.text, rules) } else { Vec::new() } {
                loader.add(Script::read(root.join(&name), name.with_extension("rhai"))?)?;
            }
            let target = Path::new(if path.is_dir() { MAIN_FILE } else { "main.rhai" }).to_owned();
            loader.add(Script::new(first.path, first.text, target))?;
        }
        project.choose_main(path)?;
        if path.is_dir() {
            project.add_assets(Path::new(""))?;
        }
        Ok(project)
    }

    /// Gives one script the name `sketch.rhai`, and each of the others a name of its own.
    fn choose_main(&mut self, path: &Path) -> Checked<()> {
        let scripts = &mut self.scripts;
        let is_named = |script: &Script| script.target.as_os_str().eq_ignore_ascii_case(MAIN_FILE);
        let main = (scripts.iter().position(is_named))
            .or_else(|| scripts.iter().rposition(|script| script.text.contains("function setup")))
            .or_else(|| scripts.iter().rposition(|script| script.text.contains(".setup")))
            .or(scripts.len().checked_sub(1));
        let Some(main) = main else {
            let refusal = self.libraries.iter().find_map(Library::refusal_of_own);
            let error = || Diagnostic::error(format!("{} has no script of its own.", path.display()));
            return Err(refusal.or_else(|| self.problems.pop().map(as_error)).unwrap_or_else(error).into());
        };
        let mut counts = FxHashMap::from_iter([(MAIN_FILE.to_owned(), 1)]);
        for (index, script) in scripts.iter_mut().enumerate() {
            script.target = if index == main { MAIN_FILE.into() } else { unique(&script.target, &mut counts) };
        }
        Ok(())
    }
}

fn as_error(problem: Diagnostic) -> Diagnostic {
    Diagnostic { severity: crate::diagnostic::Severity::Error, ..problem }
}

/// The path, with a number if it is taken in any letter case.
fn unique(target: &Path, counts: &mut FxHashMap<String, usize>) -> PathBuf {
    let key = |path: &Path| path.to_string_lossy().to_lowercase();
    let mut path = target.to_owned();
    while counts.contains_key(&key(&path)) {
        let count = counts.entry(key(target)).or_default();
        *count += 1;
        path = format!("{}-{count}.rhai", target.with_extension("").display()).into();
    }
    counts.insert(key(&path), 1);
    path
}
