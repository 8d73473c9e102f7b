//! Finds a p5.js sketch's scripts and assets.

use std::path::{Component, Path, PathBuf};

use regex_lite::Regex;

use super::libraries::{is_library_script, needed_scripts};
use super::script::Script;
use crate::api::FileRules;
use crate::diagnostic::{Checked, Diagnostic, Severity};

const MAX_ASSETS: usize = 10_000;

pub struct Project {
    /// In the order they load.
    pub(super) scripts: Vec<Script>,
    /// The addresses by which the page loads p5.js and its own add-ons.
    pub(super) p5_sources: Vec<String>,
    pub(super) folder: PathBuf,
    /// Each file to copy, and its path from the new folder.
    pub assets: Vec<(PathBuf, PathBuf)>,
    pub(super) problems: Vec<Diagnostic>,
}

impl Project {
    /// From a script, or from a folder with an `index.html` or a `sketch.js`.
    /// What that leads to is taken only where `rules` would let a sketch in the same folder read it.
    pub fn find(path: &Path, rules: &FileRules) -> Checked<Self> {
        let mut project = Self {
            scripts: Vec::new(),
            p5_sources: Vec::new(),
            folder: PathBuf::new(),
            assets: Vec::new(),
            problems: Vec::new(),
        };
        let is_page = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("html"));
        let (folder, page) = if path.is_dir() {
            (path, path.join("index.html"))
        } else {
            (path.parent().unwrap_or(path), path.to_owned())
        };
        let has_page = (is_page || path.is_dir()) && page.exists();
        let first = if path.is_dir() && !has_page { path.join("sketch.js") } else { page };
        if path.is_dir() {
            rules.check_text(folder, &first).map_err(|fault| {
                let mut error = Diagnostic::error(fault.message);
                error.hint = fault.hint;
                error
            })?;
        }
        let first = Script::read(first, PathBuf::new())?;
        if has_page {
            project.read_page(folder, &first, rules)?;
        } else {
            for name in if path.is_dir() { needed_scripts(folder, &first.text, rules) } else { Vec::new() } {
                project.scripts.push(Script::read(folder.join(&name), name.with_extension("rhai"))?);
            }
            project.scripts.push(first);
        }
        let scripts = &mut project.scripts;
        let named = scripts.iter().position(|script| script.target == Path::new("sketch.rhai"));
        let main = named
            .or_else(|| scripts.iter().position(|script| script.text.contains("function setup")))
            .or(scripts.len().checked_sub(1));
        let main = main.ok_or_else(|| Diagnostic::error(format!("{} has no script of its own.", path.display())))?;
        scripts[main].target = "sketch.rhai".into();
        project.folder = folder.to_owned();
        if path.is_dir() {
            project.add_assets(folder, Path::new(""))?;
        } else {
            project.add_named_assets(folder, rules);
        }
        Ok(project)
    }

    fn read_page(&mut self, folder: &Path, page: &Script, rules: &FileRules) -> Checked<()> {
        let pattern =
            Regex::new(r#"(?is)<!--.*?-->|<script\b(?:[^>]*?\bsrc\s*=\s*["']?([^"'\s>]+))?[^>]*>(.*?)</script"#);
        for found in pattern.iter().flat_map(|pattern| pattern.captures_iter(&page.text)) {
            let at = found.get(0).map_or(0, |whole| whole.start());
            let mut refuse = |message: String| self.problems.push(page.diagnose(at, message));
            let Some(source) = found.get(1).and_then(|source| source.as_str().split(['?', '#']).next()) else {
                if found.get(2).is_some_and(|code| !code.as_str().trim().is_empty()) {
                    refuse("Code inside the page is not translated. Move it to a script of its own.".to_owned());
                }
                continue;
            };
            let name = source.rsplit('/').next().unwrap_or(source).to_lowercase();
            // The web editor puts p5.sound in every page. Using it is reported where that happens.
            let is_p5 = ["p5.js", "p5.min.js", "p5.sound.js", "p5.sound.min.js", "p5.dom.js", "p5.dom.min.js"]
                .contains(&&*name)
                || name.starts_with("p5@");
            let relative = PathBuf::from(source.trim_start_matches('/').replace("%20", " "));
            if is_p5 {
                self.p5_sources.push(source.to_owned());
            } else if is_library_script(source, folder, &relative, rules) {
                continue;
            } else if source.contains("//") || name.ends_with(".min.js") || source.contains("libraries/") {
                refuse(format!("{name} is another library, which is not translated."));
            } else {
                rules.check_text(folder, &folder.join(&relative)).map_err(|fault| page.refuse(at, *fault))?;
                let target = if is_inside(&relative) { relative.clone() } else { name.into() };
                self.scripts.push(Script::read(folder.join(relative), target.with_extension("rhai"))?);
            }
        }
        Ok(())
    }

    fn add_assets(&mut self, folder: &Path, inside: &Path) -> Checked<()> {
        for entry in folder.join(inside).read_dir().into_iter().flatten().flatten() {
            let (name, relative) = (entry.file_name().to_string_lossy().to_lowercase(), inside.join(entry.file_name()));
            let is_page_part = name.starts_with('.')
                || name == "node_modules"
                || [".js", ".html", ".css", ".rhai"].iter().any(|end| name.ends_with(end));
            match entry.file_type().ok().filter(|_| !is_page_part) {
                Some(kind) if kind.is_dir() => self.add_assets(folder, &relative)?,
                Some(kind) if kind.is_file() => self.assets.push((entry.path(), relative)),
                _ => {}
            }
            if self.assets.len() > MAX_ASSETS {
                return Err(Diagnostic::error(format!(
                    "{} holds more than {MAX_ASSETS} files, which no sketch does.",
                    folder.display()
                ))
                .into());
            }
        }
        Ok(())
    }

    /// A lone script may be among unrelated files, so only those that it loads by name are taken.
    fn add_named_assets(&mut self, folder: &Path, rules: &FileRules) {
        let Ok(pattern) = Regex::new(r#"load\w+\(\s*["'`]([^"'`]+)"#) else { return };
        for script in &self.scripts {
            for name in pattern.captures_iter(&script.text).filter_map(|found| found.get(1)) {
                let asset = (folder.join(name.as_str()), PathBuf::from(name.as_str()));
                if !is_inside(&asset.1) || !asset.0.is_file() || self.assets.contains(&asset) {
                    continue;
                }
                match rules.check_text(folder, &asset.0) {
                    Ok(()) => self.assets.push(asset),
                    Err(fault) => {
                        let mut warning = script.refuse(name.start(), *fault);
                        warning.severity = Severity::Warning;
                        self.problems.push(warning);
                    }
                }
            }
        }
    }
}

fn is_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}
