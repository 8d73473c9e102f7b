//! The gallery and the reference as a static site. Every example is an editable page, and all share one runtime.

use std::io::Result;
use std::path::Path;

use html_escape::{encode_double_quoted_attribute as encode_attribute, encode_text};
use indexmap::IndexMap;

use super::page::OPENING;
use super::runtime::STYLE;
use super::{Contents, Page, PageSettings, Runtime};
use crate::api::reference::{self, Article, slug};
use crate::canvas::BundledFont;
use crate::files::disk;
use crate::ui::gallery::Card;

/// The picture that the reference's examples load.
const SAMPLE: (&str, &[u8]) = ("sample.png", include_bytes!("../../assets/sample.png"));

/// A bundled sketch.
pub struct Example {
    pub card: Card,
    pub contents: Contents,
}

struct Site<'a> {
    folder: &'a Path,
}

/// Returns how many editable pages there are.
pub fn write_site(folder: &Path, runtime: &Runtime, gallery: &[Example]) -> Result<usize> {
    let site = Site { folder };
    // The index comes first, since it is what marks the folder as ours.
    site.write_gallery(gallery)?;
    site.write("page.css", STYLE)?;
    site.write("site.css", include_str!("../../assets/page/site.css"))?;
    site.write("runtime.js", runtime.script(&BundledFont::ALL.into(), true))?;
    Ok(gallery.len() + site.write_reference()?)
}

impl Site<'_> {
    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<()> {
        disk::replace(&self.folder.join(name), contents.as_ref())
    }

    fn write_list(&self, name: &str, title: &str, body: &str) -> Result<()> {
        let (title, top) = (encode_text(title), if name.contains('/') { "../" } else { "" });
        let html = format!(
            "{OPENING}<title>{title}</title>\n<link rel=\"stylesheet\" href=\"{top}site.css\">\n\
             <nav><a href=\"{top}index.html\">Gallery</a><a href=\"{top}reference/index.html\">Reference</a></nav>\n\
             <h1>{title}</h1>\n{body}"
        );
        self.write(name, html)
    }

    fn write_example(&self, name: &str, contents: &Contents, list: &str) -> Result<()> {
        let back = format!(
            r#"<a href="../{}" title="Back to the list" aria-label="Back to the list">←</a>"#,
            encode_attribute(list)
        );
        let settings = &PageSettings { is_editable: true, ..PageSettings::default() };
        self.write(name, Page { contents, settings }.in_site(&back))
    }

    fn write_gallery(&self, gallery: &[Example]) -> Result<()> {
        let mut body = "<p>Open a sketch, and change its code while it runs.</p>\n".to_owned();
        for topic in gallery.chunk_by(|a, b| a.card.topic == b.card.topic) {
            body += &format!("<h2>{}</h2>\n<div class=\"cards\">\n", encode_text(topic[0].card.topic));
            for Example { card: Card { name, summary, .. }, .. } in topic {
                body += &format!(
                    "<a class=\"card\" href=\"gallery/{name}.html\"><img src=\"gallery/{name}.png\" alt=\"\" loading=\"lazy\">\
                     <b>{name}</b><span>{}</span></a>\n",
                    prose(summary)
                );
            }
            body += "</div>\n";
        }
        self.write_list("index.html", "Gallery", &body)?;
        gallery.iter().try_for_each(|Example { card, contents }| {
            self.write(&format!("gallery/{}.png", card.name), card.thumbnail)?;
            self.write_example(&format!("gallery/{}.html", card.name), contents, "index.html")
        })
    }

    /// Returns how many examples there are.
    fn write_reference(&self) -> Result<usize> {
        let mut index = "<p>An argument in square brackets may be left out, and <code>...</code> stands for any number of them.</p>\n".to_owned();
        // Some systems take `map` and `Map` for one name, so a repeat gets a number.
        let (mut uses, mut examples) = (IndexMap::<String, usize>::new(), 0);
        for (title, articles) in reference::topics() {
            let (list, mut body, mut links) = (format!("{}.html", slug(title)), String::new(), Vec::new());
            for article in articles {
                let stem = slug(&article.heading());
                let count = *uses.entry(stem.clone()).and_modify(|count| *count += 1).or_insert(1);
                let id = if count == 1 { stem } else { format!("{stem}-{count}") };
                links.push(format!("<a href=\"{list}#{id}\">{}</a>", encode_text(&article.heading())));
                body += &entry(article, &id);
                if let Some(code) = article.runnable_example() {
                    let assets =
                        code.contains(SAMPLE.0).then(|| (SAMPLE.0.to_owned(), SAMPLE.1.to_vec())).into_iter().collect();
                    let contents = Contents {
                        scripts: vec![(format!("{id}.rhai"), code)],
                        name: id.clone(),
                        assets,
                        ..Contents::default()
                    };
                    self.write_example(&format!("examples/{id}.html"), &contents, &format!("reference/{list}#{id}"))?;
                    examples += 1;
                }
            }
            index += &format!("<h2><a href=\"{list}\">{}</a></h2>\n<p>{}</p>\n", encode_text(title), links.join(", "));
            self.write_list(&format!("reference/{list}"), title, &body)?;
        }
        self.write_list("reference/index.html", "Reference", &index).map(|()| examples)
    }
}

fn entry(article: &Article, id: &str) -> String {
    let usage: Vec<_> = article.usage.iter().map(|usage| format!("<code>{}</code>", encode_text(usage))).collect();
    let example = article.example.map(|code| {
        format!("<pre>{}</pre>\n<p><a href=\"../examples/{id}.html\">Run and edit</a></p>\n", encode_text(code))
    });
    let (heading, description) = (article.heading(), prose(&article.description()));
    let (heading, usage) = (encode_text(&heading), usage.join("<br>"));
    format!("<h2 id=\"{id}\">{heading}</h2>\n<p>{usage}</p>\n<p>{description}</p>\n{}", example.unwrap_or_default())
}

/// What stands between backticks is set as code.
fn prose(text: &str) -> String {
    let set = |(index, piece): (usize, &str)| match index % 2 {
        0 => encode_text(piece).into_owned(),
        _ => format!("<code>{}</code>", encode_text(piece)),
    };
    text.split('`').enumerate().map(set).collect()
}
