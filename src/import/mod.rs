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
mod libraries;
mod loops;
mod operators;
mod project;
mod statements;
mod variables;
mod writer;

use std::collections::BTreeSet;
use std::path::PathBuf;

use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

pub use project::Project;

use crate::diagnostic::{Checked, Diagnostic};
use facts::Facts;
use project::Script;
use writer::{Writer, quoted};

pub struct Translation {
    /// Paths from the new sketch's folder, and texts.
    pub files: Vec<(PathBuf, String)>,
    /// An error for each thing that was not translated, and a warning for each that may differ.
    pub problems: Vec<Diagnostic>,
}

pub fn translate(project: &Project) -> Checked<Translation> {
    let allocator = Allocator::default();
    let parse = |script: &'_ Script| {
        let options = ParseOptions { preserve_parens: false, ..ParseOptions::default() };
        let text = allocator.alloc_str(&script.text);
        let parsed = Parser::new(&allocator, text, SourceType::script()).with_options(options).parse();
        match parsed.diagnostics.iter().next() {
            Some(error) => {
                let at = error.labels.first().map_or(0, |label| label.offset() as usize);
                Err(Box::new(script.diagnose(at, format!("This is not valid JavaScript: {}", error.message))))
            }
            None => Ok(parsed.program),
        }
    };
    let mut programs = project.scripts.iter().map(parse).collect::<Checked<Vec<_>>>()?;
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
    let mut translation = Translation { files: Vec::new(), problems: project.problems.clone() };
    let imports = |scripts: &[Script]| -> String {
        let name = |script: &Script| script.target.with_extension("").to_string_lossy().replace('\\', "/");
        scripts.iter().map(|script| format!("import {};\n", quoted(&name(script)))).collect()
    };
    let files = write(&undeclared);
    let helpers = files.iter().flat_map(|written| written.helpers.clone()).collect();
    for (index, (script, written)) in project.scripts.iter().zip(files).enumerate() {
        let mut parts = vec![written.heading];
        if index == project.main {
            parts.push(imports(&project.scripts[..index]));
            parts.push(undeclared.iter().map(|name| format!("let {};\n", writer::identifier(name))).collect());
        }
        parts.push(written.code);
        parts.extend((index == project.main).then(|| imports(&project.scripts[index + 1..])));
        parts.extend((index == project.main).then(|| libraries::helper_functions(&helpers)));
        parts.retain(|part| !part.trim().is_empty());
        let text = parts.iter().map(|part| format!("{}\n", part.trim_matches('\n'))).collect::<Vec<_>>().join("\n");
        translation.files.push((script.target.clone(), text));
        translation.problems.extend(written.problems);
    }
    Ok(translation)
}
