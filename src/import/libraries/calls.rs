//! What the full paths mean that `unpack` leaves in place of a library's names.

use super::aliases::ROOTS;
use crate::api::{Entry, Owner, table};

pub fn is_library_path(name: &str) -> bool {
    ROOTS.iter().any(|root| name.split('.').next() == Some(root.0))
}

/// A path without its library's namespaces: `Bodies.circle`, `Vec2D` or `ml5.neuralNetwork`.
pub fn builtin_name(path: &str) -> &str {
    match path.split_once('.') {
        Some(("Matter", name)) => name,
        // The 3D behaviours share their names with the 2D ones.
        Some(("toxi", name)) if !name.starts_with("physics3d") => name.trim_start_matches(|c: char| !c.is_uppercase()),
        _ => path,
    }
}

/// The function or the constructor that a path stands for.
pub fn library_function(path: &str) -> Option<Entry> {
    let name = Some(builtin_name(path)).filter(|name| is_library_path(path) && table().library(name).is_some())?;
    let class = table().classes().find(|&class| class == name);
    class
        .and_then(|class| table().function(Owner::Class(class), "constructor"))
        .or(table().function(Owner::Global, name))
}

/// The constructor of the built-in class that a path stands for.
pub fn library_class(path: &str) -> Option<Entry> {
    library_function(path).filter(|entry| entry.owner != Owner::Global)
}

/// The name of the helper that may stand for a path: `Vector_add` for `Matter.Vector.add`.
pub fn library_helper(path: &str) -> String {
    path.strip_prefix("Matter.").unwrap_or(path).replace('.', "_")
}

/// The start of a message, and a hint, for a part of a library that is not built in.
pub fn missing_from_library(path: &str) -> (String, String) {
    let name = builtin_name(path);
    match library_function(path).is_some() || table().members_of(name).next().is_some() || !path.contains('.') {
        true => (format!("This uses `{path}` as a value"), "Call it, or one of its functions, by name.".to_owned()),
        false => (format!("This uses `{path}`"), table().hint_for_missing(path, name)),
    }
}
