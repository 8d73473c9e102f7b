//! `sketch import`: from p5.js to Rhai that a person can go on editing.
//!
//! `project` finds the files. `instance` and `versions` rewrite their text as a global-mode sketch for p5.js 2.4.
//! `lower` resolves the names and makes a `tree`, `flow` works out what each expression may give, and `write` words it.
//! Whatever has no faithful translation is reported, and becomes a `throw` in its place.

mod errors;
mod flow;
mod instance;
mod libraries;
mod lower;
mod project;
mod script;
mod tree;
mod versions;
mod vocabulary;
mod write;

use std::path::PathBuf;

use oxc_allocator::Allocator;
use oxc_ast::ast::Comment;

pub use project::Project;
pub use versions::{Version, VersionChoice};

use crate::diagnostic::{Checked, Diagnostic};
use flow::Flow;
use script::Script;
use tree::Tree;
use write::quoted;

pub struct Translation {
    /// Paths from the new sketch's folder, and texts.
    pub files: Vec<(PathBuf, String)>,
    /// Each file to copy, and its path from the new folder.
    pub assets: Vec<(PathBuf, PathBuf)>,
    /// An error for each thing that was not translated, and a warning for each that may differ.
    pub problems: Vec<Diagnostic>,
}

pub fn translate(mut project: Project, version: &mut VersionChoice) -> Checked<Translation> {
    instance::unwrap(&mut project)?;
    versions::translate(&mut project, version)?;
    let Project { mut scripts, assets, mut problems, .. } = project;
    let (mut tree, mut comments) = read(&scripts)?;
    if let Some(classes) = errors::error_classes(&tree) {
        scripts.insert(0, classes);
        (tree, comments) = read(&scripts)?;
    }
    let flow = Flow::of(&tree);
    let written = write::write(&flow, &scripts, &comments).unwrap_or_default();
    let imports = |scripts: &[Script]| -> String {
        let name = |script: &Script| script.target.with_extension("").to_string_lossy().replace('\\', "/");
        scripts.iter().map(|script| format!("import {};\n", quoted(&name(script)))).collect()
    };
    let mut files = Vec::new();
    for (index, (script, (heading, code))) in scripts.iter().zip(written.files).enumerate() {
        let (head, helpers) = (written.head.clone(), written.helpers.clone());
        let mut parts = match script.is_main() {
            true => vec![heading, head, imports(&scripts[..index]), code, imports(&scripts[index + 1..]), helpers],
            false => vec![heading, code],
        };
        parts.retain(|part| !part.trim().is_empty());
        let text = parts.iter().map(|part| format!("{}\n", part.trim_matches('\n'))).collect::<Vec<_>>().join("\n");
        files.push((script.target.clone(), text));
    }
    problems.extend(written.problems);
    Ok(Translation { files, assets, problems })
}

/// The code of all the scripts, and the comments of each.
fn read(scripts: &[Script]) -> Checked<(Tree, Vec<Vec<Comment>>)> {
    let allocator = Allocator::default();
    let mut programs = scripts.iter().map(|script| script.parse(&allocator)).collect::<Checked<Vec<_>>>()?;
    libraries::unpack(&allocator, &mut programs);
    Ok((lower::lower(&programs), programs.iter().map(|program| program.comments.to_vec()).collect()))
}
