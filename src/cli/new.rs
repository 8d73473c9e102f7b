//! `sketch new`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Bundled;
use super::lookup::no_such_sketch;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::report;

const STARTER: &str = include_str!("starter.rhai");

#[derive(clap::Args)]
pub struct NewArgs {
    /// What to call it; .rhai is added
    name: PathBuf,
    /// Start from a copy of a sketch in `sketch list`
    #[arg(long, value_name = "BUNDLED")]
    from: Option<PathBuf>,
}

/// Makes one file, or a folder for a sketch that has several. It never replaces anything.
pub fn create(args: &NewArgs) -> Checked<()> {
    if args.name.file_name().is_none() {
        return Err(Diagnostic::error(format!("`{}` cannot be a sketch's name.", args.name.display())).into());
    }
    let find = |name| Bundled::named(name).ok_or_else(|| no_such_sketch(name, Vec::new()));
    let model = args.from.as_deref().map(find).transpose()?;
    let has_extension = args.name.extension().is_some_and(|extension| extension == "rhai");
    let stem = if has_extension { args.name.with_extension("") } else { args.name.components().collect() };
    let (path, files) = match &model {
        Some(model) if model.files.len() > 1 => {
            let inside = |path: &Path| stem.join(path.strip_prefix(model.name).unwrap_or(path));
            (stem.clone(), model.files.iter().map(|file| (inside(file.path()), file.contents())).collect())
        }
        _ => {
            let path = stem.with_added_extension("rhai");
            let content = model.map_or(STARTER.as_bytes(), |model| model.files[0].contents());
            (path.clone(), vec![(path, content)])
        }
    };
    let shown = path.display();
    if path.symlink_metadata().is_ok() {
        return Err(Diagnostic::error(format!("{shown} already exists. Choose another name.")).into());
    }
    let written = files.iter().try_for_each(|(path, content)| write_new(path, content));
    written.map_err(|error| Diagnostic::error(format!("{shown} cannot be written: {error}.")))?;
    report(format_args!("Made {shown}. Start it with `sketch run {shown}`, then edit it and save."));
    Ok(())
}

fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::create_new(path)?.write_all(content)
}
