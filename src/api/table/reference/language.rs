//! The page about the language, cut into the parts that `sketch doc` shows.

use super::slug;

const PAGE: &str = include_str!("../../../../docs/language.md");

/// Starts the line that lists the words by which a part can be looked up.
const WORDS_LABEL: &str = "Look up with:";

pub struct Part {
    pub title: &'static str,
    body: &'static str,
}

impl Part {
    /// The keywords and signs that lead to it.
    pub fn words(&self) -> impl Iterator<Item = &'static str> + use<> {
        let list = self.body.lines().find_map(|line| line.strip_prefix(WORDS_LABEL));
        list.unwrap_or_default().split('`').skip(1).step_by(2)
    }

    fn is_called(&self, name: &str) -> bool {
        let singular = |title| slug(title).trim_end_matches('s').to_owned();
        self.words().any(|word| word == name) || singular(self.title) == singular(name)
    }
}

/// What stands under each heading.
pub fn parts() -> impl Iterator<Item = Part> {
    PAGE.split("\n##").skip(1).filter_map(|part| {
        let (title, body) = part.trim_start_matches(['#', ' ']).split_once('\n')?;
        Some(Part { title: title.trim_end(), body })
    })
}

/// The parts that a keyword or a title means, or the whole page for `language`.
pub fn explain(name: &str) -> Vec<String> {
    if matches!(slug(name).as_str(), "language" | "the-language" | "syntax" | "rhai") {
        return vec![plain_text(PAGE)];
    }
    let found = parts().filter(|part| part.is_called(name));
    found.map(|part| format!("{}\n\n{}", part.title, plain_text(part.body))).collect()
}

/// Indents the examples, as the reference's are in a terminal.
fn plain_text(markdown: &str) -> String {
    let mut is_code = false;
    let lines = markdown.lines().filter(|line| !line.starts_with(WORDS_LABEL)).filter_map(|line| {
        let is_fence = line.starts_with("```");
        is_code ^= is_fence;
        (!is_fence).then(|| if is_code && !line.is_empty() { format!("    {line}") } else { line.to_owned() })
    });
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned()
}
