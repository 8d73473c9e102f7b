//! The HTML of one sketch's page. All that is the user's goes in as JSON, or is escaped.

use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use html_escape::encode_text;
use serde_json::json;
use sha2::{Digest, Sha256};

use super::packing::{in_script, packed};
use super::runtime::STYLE;
use super::{Contents, Runtime};
use crate::canvas::BundledFont;

/// How every HTML file that we write begins.
pub(super) const OPENING: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="sketch">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
"#;

const STAGE: &str = r#"<main id="stage" tabindex="0" aria-label="The sketch">
<canvas id="panels"></canvas>
<canvas id="picture" hidden></canvas>
<input id="typing" tabindex="-1" autocapitalize="off" autocomplete="off" spellcheck="false" aria-label="Type in the sketch's field">
<p id="notice" role="status" hidden></p>
<p id="spoken" role="alert"></p>
</main>
<noscript>This sketch needs JavaScript.</noscript>"#;

const EDITOR: &str = r#"<div id="files"></div>
<button id="restart" title="Run the sketch from the start">Restart</button>
<button id="download" title="Save the code as a file">Download</button>
<button id="revert" title="Go back to the code that this page came with">Revert</button>
<button id="earlier" title="Download your edits of an earlier version of this page" hidden>Earlier work</button>
</header>
<p id="unkept" role="alert" hidden>This browser does not keep your work. Download it before you leave.</p>
<div id="code"></div>"#;

/// Whether we wrote this file, so that replacing it loses nothing.
pub fn is_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = crate::files::disk::open(path, u64::MAX).and_then(|file| file.take(200).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(r#"<meta name="generator" content="sketch">"#)
}

/// How a page runs its sketch.
#[derive(Default)]
pub struct PageSettings {
    pub is_editable: bool,
    /// Without one, each visit gets its own, and the clock is real.
    pub seed: Option<u32>,
    /// Pixels to each of the sketch's units, if not 1.
    pub scale: Option<f64>,
    /// It pauses there.
    pub last_frame: Option<u64>,
    /// The text of an input file.
    pub input: Option<String>,
    /// Whether everything is left to Rhai's evaluator.
    pub evaluates: bool,
}

pub struct Page<'a> {
    pub contents: &'a Contents,
    pub settings: &'a PageSettings,
}

impl Page<'_> {
    /// With all that it needs inside it.
    pub fn standalone(&self, runtime: &Runtime) -> String {
        // What the user will write cannot be known.
        let fonts = if self.settings.is_editable { BundledFont::ALL.into() } else { self.contents.fonts() };
        let script = runtime.script(&fonts, self.settings.is_editable);
        self.html(&format!("<style>\n{STYLE}</style>"), "", &format!("<script>\n{script}</script>"))
    }

    /// One folder down in a site. `back` is the link to the page that lists it.
    pub(super) fn in_site(&self, back: &str) -> String {
        self.html(r#"<link rel="stylesheet" href="../page.css">"#, back, r#"<script src="../runtime.js"></script>"#)
    }

    fn html(&self, style: &str, back: &str, script: &str) -> String {
        let Self { contents: Contents { name, scripts, assets, .. }, settings } = self;
        let data = json!({
            "name": name,
            "scripts": scripts,
            "version": BASE64_URL_SAFE_NO_PAD.encode(&Sha256::digest(json!(scripts).to_string())[..12]),
            "files": Vec::from_iter(assets.iter().map(|(name, bytes)| json!([name, packed(bytes)]))),
            "settings": {
                "main": scripts.first().map(|script| &script.0),
                "assets": Vec::from_iter(assets.keys()),
                "isEditable": settings.is_editable,
                "showsConsole": settings.is_editable && scripts.iter().any(|script| script.1.contains("print(")),
                "seed": settings.seed,
                "countsFrames": settings.seed.is_some() || settings.input.is_some(),
                "scale": settings.scale,
                "lastFrame": settings.last_frame,
                "input": settings.input,
                "evaluates": settings.evaluates,
            },
        });
        let editor = match settings.is_editable {
            true => format!("<section id=\"editor\">\n<header>{back}\n{EDITOR}\n</section>\n"),
            false => String::new(),
        };
        let (title, data) = (encode_text(name), in_script(&data));
        format!(
            "{OPENING}<title>{title}</title>\n{style}\n{STAGE}\n{editor}\
             <script id=\"sketch\" type=\"application/json\">{data}</script>\n{script}\n"
        )
    }
}
