//! The table as documentation: for `docs/reference/`, `sketch doc` and an editor's hover.

pub mod language;

use std::sync::LazyLock;

use indexmap::IndexMap;

use crate::api::{Builtin, Entry, Owner, Topic, builtins};
use crate::value::nearest;

/// What there is to say about one function, method, variable or group of constants.
pub struct Article {
    /// The title of its page.
    pub topic: &'static str,
    pub owner: Owner,
    /// What a sketch writes for it, with no receiver. A group of constants has several.
    pub names: Vec<&'static str>,
    pub aliases: Vec<&'static str>,
    /// Each way to write it.
    pub usage: Vec<String>,
    pub summary: &'static str,
    pub example: Option<&'static str>,
}

impl Article {
    /// `circle`, `array.push` or `ROUND, SQUARE, PROJECT`.
    pub fn heading(&self) -> String {
        match self.owner {
            Owner::Class(class) if self.names != [class] => format!("{}{}", receiver(self.owner), self.names[0]),
            Owner::Objects | Owner::Everything => format!("{}{}", receiver(self.owner), self.names[0]),
            _ => self.names.join(", "),
        }
    }

    /// The body, without the heading.
    pub fn markdown(&self) -> String {
        let usage: Vec<_> = self.usage.iter().map(|usage| format!("`{usage}`")).collect();
        let example = self.example.map(|example| format!("```rust\n{example}\n```"));
        paragraphs([Some(usage.join("\\\n")), Some(self.description()), example])
    }

    pub fn plain_text(&self) -> String {
        let usage = if self.usage.is_empty() { self.heading() } else { self.usage.join("\n") };
        let indented = |text: &str| format!("    {}", text.replace('\n', "\n    "));
        paragraphs([Some(usage), Some(self.description()), self.example.map(indented)])
    }

    /// The example as a whole sketch.
    pub fn runnable_example(&self) -> Option<String> {
        self.example.map(|example| match example.contains("fn ") {
            true => format!("{example}\n"),
            false => format!("fn setup() {{\n    {}\n}}\n", example.replace('\n', "\n    ")),
        })
    }

    pub fn description(&self) -> String {
        if self.aliases.is_empty() {
            return self.summary.to_owned();
        }
        format!("{} Also written `{}`.", self.summary, self.aliases.join("`, `"))
    }

    /// Its names and aliases, each bare and after its class or receiver.
    fn spellings(&self) -> impl Iterator<Item = String> {
        let class = match self.owner {
            Owner::Class(class) => format!("{class}."),
            _ => String::new(),
        };
        let prefixes = [String::new(), class, receiver(self.owner)];
        let names = self.names.iter().chain(&self.aliases);
        names.flat_map(move |name| prefixes.clone().map(|prefix| prefix + *name))
    }
}

/// Every article, in the order of the table.
pub fn articles() -> &'static [Article] {
    static ARTICLES: LazyLock<Vec<Article>> = LazyLock::new(|| builtins::topics().flat_map(articles_of).collect());
    &ARTICLES
}

/// The articles that `name` may mean: `circle`, `CENTER`, `Array.push`, or `push` for every owner's.
pub fn lookup(name: &str) -> Vec<&'static Article> {
    articles().iter().filter(|article| article.spellings().any(|spelling| spelling == name)).collect()
}

/// The titles of the pages, each with its articles.
pub fn topics() -> IndexMap<&'static str, Vec<&'static Article>> {
    let mut topics = IndexMap::<_, Vec<_>>::new();
    for article in articles() {
        topics.entry(article.topic).or_default().push(article);
    }
    topics
}

/// What a terminal shows for a keyword, a built-in, a class or a topic. Letter case matters, except in a topic.
pub fn explain(name: &str) -> Option<String> {
    let mut parts = language::explain(name);
    parts.extend(lookup(name).iter().map(|article| article.plain_text()));
    let is_in_group = |own: &&str| own.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
    let is_member = |article: &&Article| match article.owner {
        Owner::Class(class) => class == name,
        _ => article.names.iter().chain(&article.aliases).any(is_in_group),
    };
    let members: Vec<_> = articles().iter().filter(is_member).collect();
    if let Some((title, articles)) = topics().iter().find(|(title, _)| slug(title) == slug(name)) {
        parts.push(contents(title, articles));
    } else if !members.is_empty() {
        parts.push(contents(name, &members));
    }
    (!parts.is_empty()).then(|| parts.join("\n\n---\n\n"))
}

/// The name or topic that a misspelling was meant to be.
pub fn nearest_name(name: &str) -> Option<String> {
    let titles = topics().into_keys().map(str::to_owned);
    let classes = crate::api::table().classes().chain(crate::api::table().groups()).map(str::to_owned);
    let keywords = language::parts().flat_map(|part| part.words().chain([part.title])).map(str::to_owned);
    let known: Vec<_> =
        articles().iter().flat_map(Article::spellings).chain(titles).chain(classes).chain(keywords).collect();
    let qualified = known.iter().map(String::as_str).find(|known| known.rsplit('.').next() == Some(name));
    qualified.or_else(|| nearest(name, known.iter().map(String::as_str))).map(str::to_owned)
}

/// The files of `docs/reference/`, by name.
#[cfg(feature = "internals")]
pub fn pages() -> IndexMap<String, String> {
    const NOTICE: &str = "<!-- Generated from src/api/ by `UPDATE_REFERENCE=1 cargo test --test all reference`. -->";
    let mut index = format!(
        "{NOTICE}\n\n# Reference\n\n`sketch doc NAME` shows any entry in the terminal. An argument in square brackets \
         may be left out, and `...` stands\nfor any number of them. An example with no `fn` goes inside `setup`.\n\n\
         | Topic | Holds |\n|---|---|\n"
    );
    let mut pages = IndexMap::new();
    for (title, articles) in topics() {
        let file = format!("{}.md", slug(title));
        let mut page = format!("{NOTICE}\n\n# {title}\n");
        for article in &articles {
            page += &format!("\n## {}\n\n{}\n", article.heading(), article.markdown());
        }
        let headings: indexmap::IndexSet<_> = articles.iter().map(|article| article.heading()).collect();
        index += &format!("| [{title}]({file}) | {} |\n", Vec::from_iter(headings).join(", "));
        pages.insert(file, page);
    }
    pages.insert("README.md".to_owned(), index);
    pages
}

fn articles_of(topic: &'static Topic) -> impl Iterator<Item = Article> {
    let article = |owner, names, usage, summary, example| Article {
        topic: topic.title,
        owner,
        names,
        aliases: Vec::new(),
        usage,
        summary,
        example,
    };
    let builtins = topic.functions.iter().chain(topic.properties).map(move |builtin: &'static Builtin| {
        let entry = Entry { owner: topic.owner, builtin, is_borrowed: false };
        let receiver = if builtin.name == "constructor" { String::new() } else { receiver(topic.owner) };
        let usage = if builtin.forms.is_empty() { vec![builtin.name.to_owned()] } else { entry.signatures() };
        let usage = usage.iter().map(|usage| format!("{receiver}{usage}")).collect();
        Article {
            aliases: topic.aliases.iter().filter(|alias| alias.1 == builtin.name).map(|alias| alias.0).collect(),
            ..article(topic.owner, vec![entry.name()], usage, builtin.summary, Some(builtin.example))
        }
    });
    let variables = topic.variables.iter().map(move |variable| {
        article(Owner::Global, vec![variable.name], Vec::new(), variable.summary, Some(variable.example))
    });
    let constants = topic.constants.iter().map(move |group| {
        article(Owner::Global, group.values.iter().map(|value| value.0).collect(), Vec::new(), group.summary, None)
    });
    builtins.chain(variables).chain(constants)
}

/// What stands before a method's name where its use is shown.
fn receiver(owner: Owner) -> String {
    match owner {
        Owner::Global => String::new(),
        Owner::DRAWING_CONTEXT => "drawingContext.".to_owned(),
        Owner::Class("CanvasGradient") => "gradient.".to_owned(),
        Owner::Class(class) => format!("{}.", class.to_lowercase()),
        Owner::Objects => "map.".to_owned(),
        Owner::Everything => "value.".to_owned(),
    }
}

/// A line for each article, with the first sentence of its summary.
fn contents(title: &str, articles: &[&Article]) -> String {
    // A name that is both a method and a field has two articles.
    let headed: IndexMap<_, _> = articles.iter().map(|article| (article.heading(), article)).collect();
    let lines = headed.values().map(|article| {
        let sentence = article.summary.split_inclusive(". ").next().unwrap_or_default().trim_end();
        format!("\n  {:24}  {sentence}", article.heading())
    });
    format!("{title}\n{}", lines.collect::<String>())
}

fn paragraphs(parts: [Option<String>; 3]) -> String {
    parts.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// A title as the name of a file.
pub fn slug(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}
