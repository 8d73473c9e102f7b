//! The part of a page that is the same for every sketch.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use super::packing::{encoded, in_script, packed};
use crate::api::{Owner, reference};
use crate::canvas::BundledFont;
use crate::diagnostic::{Checked, Diagnostic};

pub(super) const STYLE: &str = include_str!("../../assets/page/page.css");
const WORKER: &str = include_str!("../../assets/page/worker.js");
const PACKING: &str = include_str!("../../assets/page/packing.js");
const FZSTD: &str = include_str!("../../assets/page/vendor/fzstd.js");
const PAGE: &str = include_str!("../../assets/page/page.js");
const CODEMIRROR: &str = include_str!("../../assets/page/vendor/codemirror.js");
const EDITOR: &str = include_str!("../../assets/page/editor.js");
const LICENCES: [&str; 2] = [include_str!("../../LICENSE"), include_str!("../../assets/fonts/OFL.txt")];

/// This crate as WebAssembly.
#[derive(Clone, Copy)]
pub struct Runtime {
    /// Compressed with Zstandard.
    pub packed_wasm: &'static [u8],
    /// The JavaScript that calls it.
    pub bindings: &'static str,
}

#[cfg(feature = "web")]
const BUILT_IN: Option<Runtime> = Some(Runtime {
    packed_wasm: include_bytes!(concat!(env!("OUT_DIR"), "/sketch.wasm.zst")),
    bindings: include_str!(concat!(env!("OUT_DIR"), "/sketch.js")),
});
#[cfg(not(feature = "web"))]
const BUILT_IN: Option<Runtime> = None;

impl Runtime {
    pub fn built_in() -> Checked<Self> {
        BUILT_IN.ok_or_else(|| {
            let mut error = Diagnostic::error("This copy of `sketch` was built without web pages.");
            error.hint = Some(
                "In the folder of its source, run: tools/with-wasm cargo install --locked --path . --features web\n\
                 On Windows, run `rustup target add wasm32-unknown-unknown`, and then that from `cargo` on."
                    .to_owned(),
            );
            error.into()
        })
    }

    /// All of a page's code. It may stand inside a `<script>` element.
    pub(super) fn script(&self, fonts: &BTreeSet<BundledFont>, is_editable: bool) -> String {
        let data = json!({
            "worker": format!("{FZSTD}\n{PACKING}\n{}\n{WORKER}", self.bindings),
            "wasm": encoded(self.packed_wasm),
            "fonts": Vec::from_iter(fonts.iter().map(|&font| json!([font as u8, packed(font.bytes())]))),
            "help": is_editable.then(help),
        });
        let editor = if is_editable { [CODEMIRROR, PACKING, EDITOR].join("\n") } else { String::new() };
        format!(
            "/*\n{}*/\n'use strict';\nconst sketchRuntime = {};\n{PAGE}\n{editor}",
            LICENCES.join("\n"),
            in_script(&data)
        )
    }
}

/// What the editor shows for each name. A member's name starts with a dot.
fn help() -> BTreeMap<String, String> {
    let mut help = BTreeMap::<String, Vec<String>>::new();
    for article in reference::articles() {
        let usage = if article.usage.is_empty() { article.heading() } else { article.usage.join("\n") };
        for name in &article.names {
            let is_global = article.owner == Owner::Global || article.heading() == *name;
            let key = match name.rsplit_once('.') {
                None if is_global => name.to_string(),
                split => format!(".{}", split.map_or(*name, |split| split.1)),
            };
            help.entry(key).or_default().push(format!("{usage}\n{}", article.summary.replace('`', "")));
        }
    }
    help.into_iter().map(|(name, texts)| (name, texts[..texts.len().min(3)].join("\n\n"))).collect()
}
