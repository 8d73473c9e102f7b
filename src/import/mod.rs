//! `sketch import`: from p5.js to Rhai that a person can go on editing.
//!
//! `project` finds the files, `facts` surveys all their code, and a `Writer` words each file.
//! Whatever has no faithful translation is reported, and becomes a `throw` in its place.

mod builtins;
mod calls;
mod classes;
mod expressions;
mod facts;
mod functions;
mod instance;
mod libraries;
mod loops;
mod operators;
mod project;
mod script;
mod statements;
mod variables;
mod versions;
mod writer;

use std::collections::BTreeSet;
use std::path::PathBuf;

use oxc_allocator::Allocator;

pub use project::Project;
pub use versions::{Version, VersionChoice};

use crate::diagnostic::{Checked, Diagnostic};
use facts::Facts;
use script::Script;
use writer::{Writer, quoted};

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
    let main = project.scripts.iter().position(Script::is_main).unwrap_or_default();
    let allocator = Allocator::default();
    let mut programs = project.scripts.iter().map(|script| script.parse(&allocator)).collect::<Checked<Vec<_>>>()?;
    libraries::unpack(&allocator, &mut programs);
    let facts = Facts::of(&programs);
    let write = |undeclared: &BTreeSet<String>| -> Vec<_> {
        project
            .scripts
            .iter()
            .zip(&programs)
            .map(|(script, program)| Writer::file(script, program, &facts, undeclared))
            .collect()
    };
    // A name that is assigned with no `let` is a global, which only a first pass over every file can tell.
    let undeclared: BTreeSet<_> = write(&BTreeSet::new()).into_iter().flat_map(|written| written.undeclared).collect();
    let mut translation =
        Translation { files: Vec::new(), assets: project.assets.clone(), problems: project.problems.clone() };
    let imports = |scripts: &[Script]| -> String {
        let name = |script: &Script| script.target.with_extension("").to_string_lossy().replace('\\', "/");
        scripts.iter().map(|script| format!("import {};\n", quoted(&name(script)))).collect()
    };
    let files = write(&undeclared);
    let helpers = files.iter().flat_map(|written| written.helpers.clone()).collect();
    for (index, (script, written)) in project.scripts.iter().zip(files).enumerate() {
        let mut parts = vec![written.heading];
        if index == main {
            parts.push(imports(&project.scripts[..index]));
            parts.push(undeclared.iter().map(|name| format!("let {};\n", writer::identifier(name))).collect());
        }
        parts.push(written.code);
        parts.extend((index == main).then(|| imports(&project.scripts[index + 1..])));
        parts.extend((index == main).then(|| libraries::helper_functions(&helpers)));
        parts.retain(|part| !part.trim().is_empty());
        let text = parts.iter().map(|part| format!("{}\n", part.trim_matches('\n'))).collect::<Vec<_>>().join("\n");
        translation.files.push((script.target.clone(), text));
        translation.problems.extend(written.problems);
    }
    Ok(translation)
}
