//! Functions that are written into the sketch, because no built-in means quite the same.

use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::*;

/// Each paragraph of `helpers.rhai`, by the name of its function or class.
static HELPERS: LazyLock<IndexMap<&str, &str>> = LazyLock::new(|| {
    let paragraphs = include_str!("helpers.rhai").split("\n\n");
    let name = |text: &'static str| text.lines().find_map(|line| line.strip_prefix("fn ")?.split(['(', '.']).next());
    paragraphs.filter_map(|text| Some((name(text)?, text.trim_end()))).collect()
});

/// What the writer calls itself, and the helpers that it makes for each sketch.
const ALSO_USED: [&str; 11] =
    ["boolean", "range", "round", "str", "print", "Number", "Array", "Object", "methodsOf", "Map", "Set"];

/// The names that a piece of Rhai calls or passes on.
fn called(code: &str) -> impl Iterator<Item = &str> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.';
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    code.flat_map(move |line| line.split_inclusive(move |it| !is_word(it))).filter_map(|word| word.strip_suffix('('))
}

pub fn reserved_names() -> FxHashSet<&'static str> {
    let plain = HELPERS.values().flat_map(|code| called(code)).filter(|name| !name.contains('.'));
    plain.chain(HELPERS.keys().copied()).chain(ALSO_USED).collect()
}

pub fn parameter_count(name: &str) -> Option<usize> {
    let line = HELPERS.get(name)?.lines().find(|line| line.starts_with("fn "))?;
    Some(line.split(')').next()?.split(',').count())
}

impl Writer<'_> {
    pub(super) fn helper(&mut self, name: &str, arguments: impl IntoIterator<Item = Code>) -> Code {
        self.helpers.insert(name.to_owned());
        Code::call(name, arguments)
    }

    pub(super) fn helper_functions(&mut self) -> String {
        let mut queue = Vec::from_iter(self.helpers.iter().cloned());
        while let Some(name) = queue.pop() {
            let code = HELPERS.get(&*name).copied().unwrap_or_default();
            let needed = called(code).chain(code.contains(" null").then_some("Null"));
            queue.extend(needed.filter(|name| self.helpers.insert((*name).to_owned())).map(str::to_owned));
        }
        let used = HELPERS.iter().filter(|(name, _)| self.helpers.contains(**name));
        let mut parts: Vec<_> = used.map(|(_, code)| (*code).to_owned()).collect();
        parts.extend(self.helpers.contains("methodsOf").then(|| self.method_table()));
        if parts.is_empty() {
            String::new()
        } else {
            format!("// These do what JavaScript does.\n\n{}", parts.join("\n\n"))
        }
    }

    /// `methodsOf`, which gives the names of an instance's methods, and `()` for any other value.
    fn method_table(&mut self) -> String {
        let tree = self.tree;
        let arms = (0..tree.classes.len()).map(|class| {
            let names = tree.lineage(class).flat_map(|it| tree.classes[it].methods.keys()).map(|key| &key.0);
            let names = BTreeSet::from_iter(names.filter(|&name| name != "constructor"));
            format!(
                "{} => [{}],",
                quoted(&self.class_name(class)),
                listed(names.iter().map(|name| Code::atom(quoted(name))))
            )
        });
        let arms = lines(arms.chain(["\"map\" => [],".to_owned(), "_ => (),".to_owned()]));
        format!("fn methodsOf(value) {}", braced(&format!("switch type_of(value) {}", braced(&arms))))
    }
}
