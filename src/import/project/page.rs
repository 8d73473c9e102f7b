//! The `<script>` elements of a page.

use oxc_span::Span;
use regex_lite::Regex;

use crate::import::script::Script;

pub struct Tag {
    pub at: usize,
    pub source: Option<String>,
    pub code: Span,
}

/// Those that a browser runs, in the order that it runs them.
pub fn script_tags(page: &str) -> Vec<Tag> {
    let element = Regex::new(r#"(?is)<!--.*?(?:-->|$)|<script\b((?:"[^"]*"|'[^']*'|[^>])*)>(.*?)(?:</script|$)"#);
    let attribute = Regex::new(r#"([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+)))?"#);
    let (Ok(element), Ok(attribute)) = (element, attribute) else { return Vec::new() };
    let (mut tags, mut deferred) = (Vec::new(), Vec::new());
    for found in element.captures_iter(page) {
        let (Some(whole), Some(attributes), Some(code)) = (found.get(0), found.get(1), found.get(2)) else { continue };
        let value = |name: &str| {
            let found = attribute.captures_iter(attributes.as_str()).find(|it| it[1].eq_ignore_ascii_case(name))?;
            Some(found.iter().skip(2).flatten().next().map_or("", |value| value.as_str()).trim().to_owned())
        };
        let (kind, source) = (value("type").unwrap_or_default().to_lowercase(), value("src"));
        let is_code = ["", "module", "text/p5"].contains(&kind.as_str()) || kind.contains("javascript");
        if is_code && value("nomodule").is_none() && !source.as_deref().unwrap_or(code.as_str().trim()).is_empty() {
            let waits = kind == "module" || source.is_some() && value("defer").is_some();
            let tag = Tag { at: whole.start(), source, code: Span::new(code.start() as u32, code.end() as u32) };
            if waits { &mut deferred } else { &mut tags }.push(tag);
        }
    }
    tags.extend(deferred);
    tags
}

/// The code of elements that follow one another, as one script whose messages point into the page.
pub fn inline_script(page: &Script, elements: &[Span]) -> Script {
    let mut script = Script::new(page.path.clone(), page.text.clone(), "page.rhai".into());
    let (mut edits, mut done) = (Vec::new(), 0);
    for code in elements {
        let is_open = done > 0 && !page.text[..done as usize].trim_end().ends_with(';');
        edits.push((Span::new(done, code.start), if is_open { "\n;" } else { "\n" }.to_owned()));
        done = code.end;
    }
    edits.push((Span::new(done, page.text.len() as u32), "\n".to_owned()));
    script.edit(edits);
    script
}

/// Whether it is what a host or a development server adds to a page, which has nothing to do with the sketch.
pub fn is_boilerplate(code: &str) -> bool {
    let marks = ["GoogleAnalyticsObject", "dataLayer", "_gaq", "_paq", "document.write", "livereload", "new WebSocket"];
    marks.iter().any(|mark| code.contains(mark)) && !code.contains("setup") && !code.contains("draw")
}
