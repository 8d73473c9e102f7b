//! `sketch new`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::Bundled;
use super::lookup::no_such_sketch;
use crate::diagnostic::{Checked, Diagnostic};
use crate::files::MAIN_FILE;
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
    let path = write(&args.name, model.as_ref())?;
    let shown = path.display();
    report(format_args!("Made {shown}. Start it with `sketch run {shown}`, then edit it and save."));
    Ok(())
}

/// Copies a bundled sketch into a folder, under the first name that is free. Gives the copy's main file.
pub fn copy_into(folder: &Path, model: &Bundled) -> Checked<PathBuf> {
    let is_free =
        |stem: &PathBuf| [stem, &stem.with_added_extension("rhai")].iter().all(|it| it.symlink_metadata().is_err());
    let numbered = (2..).map(|number| format!("{}-{number}", model.name));
    let mut stems = std::iter::once(model.name.to_owned()).chain(numbered).map(|name| folder.join(name));
    let path = write(&stems.find(is_free).unwrap_or_default(), Some(model))?;
    Ok(if model.files.len() > 1 { path.join(MAIN_FILE) } else { path })
}

/// Gives the file or folder that it made.
fn write(name: &Path, model: Option<&Bundled>) -> Checked<PathBuf> {
    let has_extension = name.extension().is_some_and(|extension| extension == "rhai");
    let stem = if has_extension { name.with_extension("") } else { name.components().collect() };
    let (path, files) = match model {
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
    Ok(path)
}

fn write_new(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    File::create_new(path)?.write_all(content)
}
