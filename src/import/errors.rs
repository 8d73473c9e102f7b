//! JavaScript's `Error` classes, as one more script for a sketch that needs them.

use std::path::PathBuf;

use super::script::Script;
use super::tree::Tree;

const BASE: &str = r#"// JavaScript's errors.

class Error {
  constructor(message = "") {
    this.name = "Error";
    this.message = String(message);
  }

  toString() {
    return this.message === "" ? this.name : this.name + ": " + this.message;
  }
}
"#;

const KINDS: [&str; 4] = ["TypeError", "RangeError", "SyntaxError", "ReferenceError"];

pub fn error_classes(tree: &Tree) -> Option<Script> {
    // An error of our own is caught as a `TypeError`.
    let is_needed = |name: &&str| tree.free_names.contains(*name) || *name == "TypeError" && tree.reads_caught_value;
    let class = |name: &str| {
        format!(
            "\nclass {name} extends Error {{\n  constructor(message) {{\n    super(message);\n    this.name = \"{name}\";\n  }}\n}}\n"
        )
    };
    let kinds: String = KINDS.into_iter().filter(is_needed).map(class).collect();
    let target = PathBuf::from("javascript-errors.rhai");
    (is_needed(&"Error") || !kinds.is_empty())
        .then(|| Script::new(target.with_extension("js"), format!("{BASE}{kinds}"), target))
}
