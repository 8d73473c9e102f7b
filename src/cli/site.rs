//! `sketch site`.

use std::path::Path;

use super::{Bundled, bundled};
use crate::diagnostic::{Checked, Diagnostic};
use crate::files::is_hidden;
use crate::runtime::report;
use crate::script::Tweaks;
use crate::web::{Contents, Example, Runtime, is_page, write_site};

pub fn write(folder: &Path) -> Checked<()> {
    let (runtime, index) = (Runtime::built_in()?, folder.join("index.html"));
    let is_in_use =
        folder.read_dir().is_ok_and(|entries| entries.flatten().any(|entry| !is_hidden(&entry.file_name())));
    if is_in_use && !(is_page(&index) && folder.join("gallery").is_dir()) {
        let mut error = Diagnostic::error(format!("{} has other files in it.", folder.display()));
        error.hint = Some("Give a new or empty folder after -o.".to_owned());
        return Err(error.into());
    }
    let example = |sketch: &Bundled| {
        Ok(Example { card: sketch.card(), contents: Contents::gather(&sketch.origin(), &Tweaks::default(), &[], &[])? })
    };
    let gallery = bundled().iter().map(example).collect::<Checked<Vec<_>>>()?;
    let count = write_site(folder, &runtime, &gallery)
        .map_err(|error| Diagnostic::error(format!("{} cannot be written: {error}.", folder.display())))?;
    report(format_args!("Wrote {count} editable examples. Open {}.", index.display()));
    Ok(())
}
