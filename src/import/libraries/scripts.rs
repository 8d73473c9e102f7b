//! Tells a library's script from the sketch's own.

use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::api::FileRules;
use crate::files::read_text;

/// More than any of the libraries takes, even before it is minified.
const MAX_LIBRARY_BYTES: u64 = 50_000_000;
/// Less than the smallest takes when it is.
const MIN_LIBRARY_BYTES: usize = 4_000;
const NAMES: [&str; 4] = ["matter", "toxi", "ml5", "decomp"];
/// For each library, some of its inner names, which minifying keeps and no sketch has all of.
const FINGERPRINTS: [[&str; 3]; 4] = [
    ["positionImpulse", "constraintImpulse", "collisionActive"],
    ["VerletConstrainedSpring2D", "applyBehaviors", "applyConstraints"],
    ["ml5", "registerBackend", "neuralNetwork"],
    ["quickDecomp", "removeCollinearPoints", "isSimple"],
];

/// Whether a page's script is one of the libraries, by its address or by what is in it.
pub fn is_library_script(source: &str, folder: &Path, relative: &Path, rules: &FileRules) -> bool {
    let source = source.to_lowercase();
    let is_named = |text: &str| NAMES.iter().any(|name| text.contains(name));
    if source.contains("//") {
        return is_named(&source);
    }
    let path = folder.join(relative);
    let text = rules.check_text(folder, &path).ok().and_then(|()| read_text(&path, MAX_LIBRARY_BYTES).ok());
    let name = source.rsplit('/').next().unwrap_or_default();
    match text {
        // A sketch may have a `matter.js` or a `toxi-names.js` of its own.
        Some(text) => {
            is_library_code(&text) || is_named(name) && (name.contains(".min.") || declared(&text).is_empty())
        }
        None => is_named(name),
    }
}

fn is_library_code(text: &str) -> bool {
    text.len() > MIN_LIBRARY_BYTES && FINGERPRINTS.iter().any(|names| names.iter().all(|name| text.contains(name)))
}

/// The names that a script declares at the start of a line, with all those of a list or a pattern.
fn declared(text: &str) -> Vec<&str> {
    let pattern = Regex::new(
        r"(?m)^(?:(?:async +)?function|class|let|const|var)\b\s*(\{[^=]*|\w+)|^\s*(\w+) *= *(?:Matter|toxi)\.",
    );
    let lists = pattern.iter().flat_map(|pattern| pattern.captures_iter(text));
    lists.filter_map(|found| found.get(1).or(found.get(2))).flat_map(|list| words(list.as_str())).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// With no page to list them: the scripts of a folder that declare what `main` uses, or what those use in turn.
pub fn needed_scripts(folder: &Path, main: &str, rules: &FileRules) -> Vec<PathBuf> {
    let names = folder.read_dir().into_iter().flatten().flatten().map(|entry| PathBuf::from(entry.file_name()));
    let mut names: Vec<_> = names.filter(|name| name.extension().is_some_and(|end| end == "js")).collect();
    names.sort();
    let read = |name: PathBuf| {
        let path = folder.join(&name);
        rules.check_text(folder, &path).ok()?;
        let text = read_text(&path, MAX_LIBRARY_BYTES).ok()?;
        let file = name.to_string_lossy().to_lowercase();
        let is_foreign = is_library_code(&text) || file.ends_with(".min.js") || file.starts_with("p5.");
        let is_sketch = file == "sketch.js" || declared(&text).iter().any(|name| matches!(*name, "setup" | "draw"));
        (!is_foreign && !is_sketch).then_some((name, text))
    };
    let (mut others, mut needed): (Vec<_>, _) = (names.into_iter().filter_map(read).collect(), Vec::new());
    let mut code = main.to_owned();
    loop {
        let known = declared(&code);
        let is_wanted = |name: &&str| !known.contains(name) && words(&code).any(|word| word == *name);
        let Some(next) = others.iter().position(|(_, text)| declared(text).iter().any(is_wanted)) else { break };
        let (name, text) = others.remove(next);
        code = format!("{code}\n{text}");
        // What a script needs loads before it.
        needed.insert(0, name);
    }
    needed
}
