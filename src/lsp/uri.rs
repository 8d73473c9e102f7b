//! Between an editor's names for files and paths.

use std::path::{Path, PathBuf};

use lsp_types::Uri;

use crate::script::identity;

/// Whether a buffer holds the text of the file at its path. A `git:` copy or an `untitled:` buffer does not.
pub fn is_file(uri: &Uri) -> bool {
    uri.scheme().is_some_and(|scheme| scheme.as_str().eq_ignore_ascii_case("file"))
}

/// The path in a URI of any scheme. For `untitled:1` it is only a name.
pub fn to_path(uri: &Uri) -> PathBuf {
    let path = uri.path().as_estr().decode().into_string_lossy();
    // On Windows the path is written `/c:/folder`.
    identity(Path::new(if cfg!(windows) { path.trim_start_matches('/') } else { &path }))
}

pub fn from_path(path: &Path) -> Option<Uri> {
    let path = path.to_str()?;
    let path = if cfg!(windows) { path.trim_start_matches(r"\\?\").replace('\\', "/") } else { path.to_owned() };
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    format!("file:///{}", path.trim_start_matches('/').bytes().map(escape).collect::<String>()).parse().ok()
}
