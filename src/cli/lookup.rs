//! Finds the sketch that the command line names.

use std::path::{Path, PathBuf};

use super::{Bundled, bundled};
use crate::diagnostic::{Checked, Diagnostic};
use crate::files::MAIN_FILE;
use crate::script::Origin;
use crate::value::nearest;

/// Looks here, then in `./sketches`, then among the bundled sketches.
pub fn find_sketch(name: &Path) -> Checked<Origin> {
    let places = [name.to_owned(), Path::new("sketches").join(name)];
    let mut files =
        places.iter().flat_map(|path| [path.clone(), path.join(MAIN_FILE), path.with_added_extension("rhai")]);
    if let Some(file) = files.find(|file| file.exists() && !file.is_dir()) {
        return if is_javascript(&file) { Err(needs_importing(&file)) } else { Ok(Origin::File(file)) };
    }
    if let Some(sketch) = Bundled::named(name) {
        return Ok(sketch.origin());
    }
    let script = name.with_added_extension("js");
    if script.is_file() {
        return Err(needs_importing(&script));
    }
    if name.join("sketch.js").is_file() || name.join("index.html").is_file() {
        return Err(needs_importing(name));
    }
    if name.is_dir() {
        return Err(Diagnostic::error(format!("The folder {} has no {MAIN_FILE}.", name.display())).into());
    }
    let neighbours = places.iter().flat_map(|path| crate::files::neighbours(path));
    Err(no_such_sketch(name, neighbours.filter(|path| is_sketch(path)).collect()))
}

fn is_javascript(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["js", "mjs", "html"].iter().any(|known| end.eq_ignore_ascii_case(known)))
}

fn needs_importing(path: &Path) -> Box<Diagnostic> {
    let mut error = Diagnostic::error(format!("{} is a JavaScript sketch, and has to be translated.", path.display()));
    error.hint = Some(format!("Use `sketch import {} -o mine`, then `sketch run mine`.", path.display()));
    error.into()
}

fn is_sketch(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "rhai") || path.join(MAIN_FILE).is_file()
}

/// Suggests the nearest of `neighbours` and the bundled sketches.
pub fn no_such_sketch(name: &Path, neighbours: Vec<PathBuf>) -> Box<Diagnostic> {
    fn stem(path: &Path) -> &str {
        path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }
    let names: Vec<_> =
        neighbours.iter().map(|path| stem(path)).chain(bundled().iter().map(|sketch| sketch.name)).collect();
    // The name may be right, and its folder or its extension wrong.
    let meant = names.iter().copied().find(|&known| known == stem(name)).or_else(|| nearest(stem(name), names));
    let suggestion = meant.map(|meant| format!("Did you mean `{meant}`? ")).unwrap_or_default();
    let mut error = Diagnostic::error(format!("There is no sketch called `{}`.", name.display()));
    error.hint = Some(format!("{suggestion}`sketch list` shows the bundled sketches."));
    error.into()
}
