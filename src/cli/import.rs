//! `sketch import`.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::launch::AllowedFolders;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::files::MAIN_FILE;
use crate::import::{Project, Version, VersionChoice, translate};
use crate::runtime::report;
use crate::script::{identity, with_deep_stack};
use crate::value::plural;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// A .js file, or a folder as the p5.js web editor downloads it
    #[arg(value_name = "P5_FILE_OR_FOLDER")]
    source: PathBuf,
    /// Where to write sketch.rhai and its companions
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// The version of p5.js that it was written for, such as 1, 2 or 0.5.16 [default: from its page or its code]
    #[arg(long, value_name = "VERSION")]
    p5: Option<Version>,
    #[command(flatten)]
    allowed: AllowedFolders,
}

pub fn import(args: &ImportArgs) -> Checked<()> {
    let mut version = VersionChoice { asked: args.p5, note: None };
    let translation = with_deep_stack(|| translate(Project::find(&args.source, &args.allowed.rules())?, &mut version))?;
    // Assets that are in the right place already, as when a folder is imported into itself, stay as they are.
    let is_in_place =
        |(from, to): &&(PathBuf, PathBuf)| from.canonicalize().ok() == args.output.join(to).canonicalize().ok();
    let assets: Vec<_> = translation.assets.iter().filter(|asset| !is_in_place(asset)).collect();
    let mut targets = translation
        .files
        .iter()
        .map(|file| &file.0)
        .chain(assets.iter().map(|asset| &asset.1))
        .map(|name| args.output.join(name));
    if let Some(taken) = targets.find(|path| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::error(format!(
            "{} is there already, so nothing was written. Choose another folder.",
            taken.display()
        ))
        .into());
    }
    for (name, text) in &translation.files {
        create(&args.output.join(name), |file| file.write_all(text.as_bytes()))?;
    }
    let mut copied = HashSet::new();
    for (from, name) in assets {
        // A file may be wanted under two spellings, which Windows and macOS take for one.
        let (path, is_new) = (args.output.join(name), copied.insert(identity(from)));
        if is_new || !path.exists() {
            create(&path, |file| std::io::copy(&mut std::fs::File::open(from)?, file).map(drop))?;
        }
    }
    version.note.iter().for_each(report);
    translation.problems.iter().for_each(report);
    let main = args.output.join(MAIN_FILE);
    match translation.problems.iter().filter(|problem| problem.severity == Severity::Error).count() {
        0 => {
            report(format_args!("Wrote {}. Start it with `sketch run {}`.", main.display(), args.output.display()));
            Ok(())
        }
        count => Err(Diagnostic::error(format!(
            "{} could not be translated. The rest is in {}.",
            plural(count, "part"),
            main.display()
        ))
        .into()),
    }
}

fn create(path: &Path, write: impl FnOnce(&mut std::fs::File) -> std::io::Result<()>) -> Checked<()> {
    let written = std::fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| write(&mut std::fs::File::create_new(path)?));
    written.map_err(|error| Diagnostic::error(format!("{} cannot be written: {error}.", path.display())).into())
}
