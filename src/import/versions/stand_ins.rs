//! Functions in JavaScript that behave as those of p5.js 1 did.
//!
//! In their files a blank line parts each declaration from the next. One named `…OnLayerV1` takes a layer first, and
//! also gives `…V1` for the canvas. `SINCE_…` is replaced with whether the sketch's version has that change.

use std::collections::BTreeSet;

use super::Version;
use crate::import::script::Script;

const FILES: [&str; 5] = [
    include_str!("stand_ins/text.js"),
    include_str!("stand_ins/outlines.js"),
    include_str!("stand_ins/drawing.js"),
    include_str!("stand_ins/data.js"),
    include_str!("stand_ins/events.js"),
];
const CHANGES: [(&str, Version); 3] = [
    ("SINCE_CASED_KEYS", Version::CASED_KEYS),
    ("SINCE_ALIGNED_POINTS", Version::ALIGNED_POINTS),
    ("SINCE_SHORTER_HUES", Version::SHORTER_HUES),
];

fn words(code: &str) -> impl Iterator<Item = &str> {
    let lines = code.lines().filter(|line| !line.starts_with("//"));
    lines.flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric()))
}

/// The word after `function`, `class` or `let`.
fn name(declaration: &str) -> &str {
    words(declaration).nth(1).unwrap_or_default()
}

fn declarations() -> Vec<String> {
    let mut all = Vec::new();
    for declaration in FILES.join("\n").replace('\r', "").split("\n\n").map(str::trim) {
        if name(declaration).ends_with("OnLayerV1") {
            let on_canvas = declaration.replace("(layer)", "()");
            all.push(["OnLayer", "layer, ", "layer."].iter().fold(on_canvas, |code, part| code.replace(part, "")));
        }
        all.push(declaration.to_owned());
    }
    all
}

/// A script with the `needed` declarations, and those that they need in turn.
pub fn script(needed: &BTreeSet<String>, version: Version, beside: &[Script]) -> Script {
    let all = declarations();
    let mut pending: Vec<_> = needed.iter().map(String::as_str).collect();
    let mut taken = BTreeSet::new();
    while let Some(wanted) = pending.pop() {
        if let Some(index) = all.iter().position(|declaration| name(declaration) == wanted)
            && taken.insert(index)
        {
            pending.extend(words(&all[index]).filter(|word| word.ends_with("V1")));
        }
    }
    let mut text = "// These behave as they did before p5.js 2.\n".to_owned();
    text.extend(taken.into_iter().map(|index| format!("\n{}\n", all[index])));
    let text = CHANGES.iter().fold(text, |text, (mark, since)| text.replace(mark, &(version >= *since).to_string()));
    let mut stem = "p5-1".to_owned();
    while beside.iter().any(|script| script.target.file_stem().is_some_and(|taken| taken.eq_ignore_ascii_case(&stem))) {
        stem.push('_');
    }
    Script::new(format!("{stem}.js").into(), text, format!("{stem}.rhai").into())
}
