//! Sorts the scripts that a page or a module loads into p5.js, libraries and the sketch's own.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use regex_lite::Regex;
use rustc_hash::FxHashSet;

use super::folder::{Folder, is_inside, is_remote, normalized, path_of};
use super::libraries::{Library, Whereabouts};
use super::page::{inline_script, is_boilerplate, script_tags};
use super::{Project, Syntax};
use crate::diagnostic::Checked;
use crate::files::read_bytes;
use crate::import::libraries::is_library_script;
use crate::import::script::Script;

const MAX_LIBRARY_BYTES: u64 = 10_000_000;
/// Bounds the work for a page that alternates between its own code and files, and the depth of imports.
const MAX_SCRIPTS_OF_PAGE: usize = 200;
const LIBRARY_FOLDERS: [&str; 8] =
    ["libraries", "library", "lib", "libs", "vendor", "addons", "node_modules", "bower_components"];
const COMPATIBILITY_ADD_ONS: [&str; 4] = ["preload.js", "shapes.js", "data.js", "events.js"];
const BUNDLE_MARKS: [&str; 6] =
    ["define.amd", "__webpack_require__", "MODULE_NOT_FOUND", "typeof exports", "@license", "/*!"];

pub struct Loader<'p> {
    project: &'p mut Project,
    folder: Folder,
    seen: FxHashSet<PathBuf>,
    depth: usize,
}

impl<'p> Loader<'p> {
    pub fn new(project: &'p mut Project, folder: Folder) -> Self {
        Self { project, folder, seen: FxHashSet::default(), depth: 0 }
    }

    pub fn read_page(&mut self, page: &Script) -> Checked<()> {
        let mut tags = script_tags(&page.text);
        tags.retain(|tag| tag.source.is_some() || !is_boilerplate(tag.code.source_text(&page.text)));
        let runs = tags.chunk_by(|a, b| a.source.is_none() && b.source.is_none() && a.at < b.at);
        let mut inline_count = 0;
        for run in runs {
            if let Some(source) = &run[0].source {
                self.load(source, Path::new(""), page, run[0].at)?;
                continue;
            }
            inline_count += 1;
            if inline_count > MAX_SCRIPTS_OF_PAGE {
                let message =
                    format!("The page has code in more than {MAX_SCRIPTS_OF_PAGE} places. Move it to a file.");
                return Err(page.diagnose(run[0].at, message).into());
            }
            self.add(inline_script(page, &run.iter().map(|tag| tag.code).collect::<Vec<_>>()))?;
        }
        Ok(())
    }

    /// Adds one of the sketch's own scripts, after the modules that it imports.
    pub fn add(&mut self, script: Script) -> Checked<()> {
        let relative = normalized(script.path.strip_prefix(&self.folder.root).unwrap_or(&script.path));
        self.seen.insert(relative.clone());
        if script.text.contains("import") || script.text.contains("export") {
            let allocator = Allocator::default();
            for kind in Syntax::of(&script, &allocator)?.kinds() {
                let source = match kind {
                    AstKind::ImportDeclaration(it) => &it.source,
                    AstKind::ExportFromDeclaration(it) => &it.source,
                    AstKind::ExportAllDeclaration(it) => &it.source,
                    _ => continue,
                };
                let (address, at) = (source.value.as_str(), source.span.start as usize);
                if self.depth > MAX_SCRIPTS_OF_PAGE {
                    return Err(script.diagnose(at, "These modules import one another too deeply.".to_owned()).into());
                }
                self.depth += 1;
                let path = self.load(address, relative.parent().unwrap_or(&relative), &script, at)?;
                self.depth -= 1;
                self.project.imports.extend(path.map(|path| ((script.path.clone(), address.to_owned()), path)));
            }
        }
        self.project.scripts.push(script);
        Ok(())
    }

    /// Takes in what `from` loads at a byte. Gives its path, if that is local.
    fn load(&mut self, address: &str, base: &Path, from: &Script, at: usize) -> Checked<Option<PathBuf>> {
        let written = path_of(address);
        let name = written.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_package = self.depth > 0 && !address.starts_with(['.', '/']);
        let mut relative = match written.strip_prefix("/") {
            Ok(rest) => rest.to_owned(),
            Err(_) => normalized(&base.join(&written)),
        };
        if self.depth > 0 && relative.extension().is_none() {
            relative.set_extension("js");
        }
        let is_local = !is_remote(address) && !is_package;
        let relative = if is_local { self.folder.locate(&relative) } else { relative };
        let path = self.folder.root.join(&relative);
        if !self.seen.insert(relative.clone()) {
            return Ok(Some(path));
        }
        let lower = address.to_lowercase();
        if is_p5(&lower, &name.to_lowercase()) {
            self.project.p5_sources.push(address.to_owned());
            return Ok(None);
        }
        if is_library_script(address, &self.folder.root, &relative, &self.project.rules) {
            return Ok(None);
        }
        let whereabouts = match is_local.then(|| self.folder.check(&relative)) {
            None => Whereabouts::Remote,
            Some(Err(fault)) => Whereabouts::Forbidden(from.refuse(at, *fault)),
            Some(Ok(())) => match read_bytes(&path, MAX_LIBRARY_BYTES) {
                Ok(bytes) => Whereabouts::Read(encoding_rs::UTF_8.decode(&bytes).0.replace("\r\n", "\n")),
                Err(_) if !path.exists() => Whereabouts::Missing,
                Err(error) => Whereabouts::Unreadable(error.to_string()),
            },
        };
        let text = if let Whereabouts::Read(text) = &whereabouts { Some(text.as_str()) } else { None };
        let is_named_so = !is_local || is_library_name(&relative);
        let is_add_on = COMPATIBILITY_ADD_ONS.contains(&name.to_lowercase().as_str())
            && text.map_or(is_named_so || lower.contains("compat"), |text| text.contains("registerAddon"));
        let is_sketch = text.is_some_and(|text| self.depth > 0 || is_sketch(&name, text));
        if is_add_on {
            self.project.p5_sources.push(address.to_owned());
        } else if !is_sketch && (is_named_so || text.is_some_and(is_bundle))
            || matches!(whereabouts, Whereabouts::Forbidden(_))
        {
            self.project.libraries.push(Library { name, path, whereabouts, may_be_own: !is_named_so });
        } else if matches!(whereabouts, Whereabouts::Missing) {
            self.project.problems.push(from.warning(at, format!("{} is missing, so it is left out.", path.display())));
        } else {
            let target = if is_inside(&relative) { relative } else { name.into() };
            self.add(Script::read(path.clone(), target.with_extension("rhai"))?)?;
            return Ok(Some(path));
        }
        Ok(None)
    }
}

/// p5.js itself, p5.dom or p5.sound. The web editor puts that in every page, and using it is reported where it happens.
fn is_p5(address: &str, name: &str) -> bool {
    static NAME: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"^p5(js)?([.@_-]+(v?\d\w*|latest|min|esm|dom|sound|beta|rc))*(\.m?js)?$").ok());
    NAME.as_ref().is_some_and(|pattern| pattern.is_match(name)) || address.contains("/p5@") && name.starts_with('+')
}

fn is_library_name(relative: &Path) -> bool {
    let path = relative.to_string_lossy().to_lowercase();
    let mut parts = path.rsplit(['/', '\\']);
    let name = parts.next().unwrap_or_default();
    name.starts_with("p5.")
        || name.starts_with("jquery")
        || name.split(['.', '-', '_']).skip(1).any(|word| ["min", "lib", "library", "bundle", "umd"].contains(&word))
        || parts.any(|folder| LIBRARY_FOLDERS.contains(&folder))
}

fn is_bundle(text: &str) -> bool {
    BUNDLE_MARKS.iter().any(|mark| text.contains(mark))
}

/// Whether it is the sketch itself, wherever it is kept.
fn is_sketch(name: &str, text: &str) -> bool {
    name.to_lowercase().starts_with("sketch.")
        || text.lines().any(|line| {
            ["function setup(", "function draw(", "async function setup(", "new p5("]
                .iter()
                .any(|it| line.starts_with(it))
        })
}
