//! `sketch import`, against what Node prints for the programs in `tests/imports/programs/`.
//! `tools/javascript-programs/compare --answers` rewrites the answers.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::picture::in_project;

/// The standard output of a command that succeeds, or else its standard error.
fn sketch(folder: &Path, args: &[&str]) -> Result<String, String> {
    let output = Command::new(crate::cli::program()).current_dir(folder).args(args).output().unwrap();
    if output.status.success() {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(String::from_utf8(output.stderr).unwrap())
    }
}

fn compare_with_node(program: &Path) -> Result<(), String> {
    let folder = tempfile::tempdir().unwrap();
    sketch(folder.path(), &["import", program.to_str().unwrap(), "-o", "out"])?;
    let printed = sketch(folder.path(), &["render", "out", "--seed", "1", "-o", "out.svg"])?;
    let answer = fs::read_to_string(program.with_extension("txt")).unwrap();
    if printed.lines().eq(answer.lines()) {
        Ok(())
    } else {
        Err(format!("Node prints\n{answer}but this prints\n{printed}"))
    }
}

#[test]
fn imported_programs_print_what_node_prints() {
    let mut programs: Vec<_> = fs::read_dir(in_project("tests/imports/programs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "js"))
        .collect();
    programs.sort();
    assert!(!programs.is_empty());
    let failures: Vec<_> = programs
        .iter()
        .filter_map(|program| compare_with_node(program).err().map(|why| format!("{}:\n{why}", program.display())))
        .collect();
    assert!(failures.is_empty(), "{} of {} differ:\n\n{}", failures.len(), programs.len(), failures.join("\n"));
}
