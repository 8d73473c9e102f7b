//! The pictures, fonts and data to copy, and those that cannot be.

use std::path::{Component, Path, PathBuf};

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::{GetSpan, Span};
use rustc_hash::FxHashSet;

use super::folder::{Folder, has_extension, is_inside, is_remote, path_of};
use super::{Edits, Project, Syntax};
use crate::diagnostic::{Checked, Diagnostic};

const MAX_ASSETS: usize = 10_000;
/// Where in the new folder the files from outside the old one go.
const BROUGHT_IN: &str = "outside";

/// A text in the code that may name a file.
struct Mention<'a> {
    /// Without the quotes.
    span: Span,
    text: &'a str,
    /// More is joined to it, as in `"frames/" + i`.
    is_prefix: bool,
    /// It is given straight to a function such as `loadImage`.
    is_loaded: bool,
}

type Assets = Vec<(PathBuf, PathBuf)>;

impl Project {
    /// Everything in a folder that is no part of the page.
    pub(super) fn add_assets(&mut self, inside: &Path) -> Checked<()> {
        list(&self.folder.join(inside), inside, "", &mut self.assets)
    }

    /// The files that the code names. A lone script may be among unrelated files, so it brings only these.
    pub(in crate::import) fn add_named_assets(&mut self) -> Checked<()> {
        let mut bringer = Bringer {
            folder: Folder::new(&self.folder, &self.rules),
            assets: Vec::new(),
            listed: FxHashSet::default(),
        };
        if !self.scripts.iter().any(|script| script.text.contains("load")) {
            return Ok(());
        }
        for script in &mut self.scripts {
            let (allocator, mut edits) = (Allocator::default(), Edits::new());
            let file = Syntax::of(script, &allocator)?;
            for mention in file.kinds().filter_map(|kind| mention(&file, kind)) {
                match bringer.bring(&mention) {
                    Ok(Some(path)) if path != mention.text => edits.push((mention.span, escaped(&path))),
                    Ok(_) => {}
                    Err(problem) => {
                        let place = file.script.diagnose(mention.span.start as usize - 1, String::new()).place;
                        self.problems.push(problem.at(place).into_warning());
                    }
                }
            }
            script.edit(edits);
        }
        let mut targets: FxHashSet<_> = self.assets.iter().map(|(_, to)| to.clone()).collect();
        self.assets.extend(bringer.assets.into_iter().filter(|(_, to)| targets.insert(to.clone())));
        Ok(())
    }
}

struct Bringer {
    folder: Folder,
    assets: Assets,
    listed: FxHashSet<(PathBuf, String)>,
}

impl Bringer {
    /// Notes the files to copy, and gives the text that names them in the new folder.
    fn bring(&mut self, mention: &Mention) -> Checked<Option<String>> {
        if is_remote(mention.text) {
            let hint = "Download it into the new sketch's folder, and write its file name here.";
            let message = format!("{} is on the web, and a sketch loads only files.", mention.text);
            return Err(Diagnostic::error(message).hint(hint).into());
        }
        let cut = if mention.is_prefix { mention.text.rfind('/').map_or(0, |at| at + 1) } else { mention.text.len() };
        let (whole, start) = mention.text.split_at(cut);
        let mut relative = if self.folder.root.join(whole).exists() {
            super::folder::normalized(Path::new(whole))
        } else {
            path_of(whole)
        };
        // On a server, `/` is the sketch's folder.
        if let Some(rest) = relative.strip_prefix("/").ok().map(|rest| self.folder.locate(rest))
            && self.folder.root.join(&rest).exists()
        {
            relative = rest;
        }
        let relative = self.folder.locate(&relative);
        let path = self.folder.root.join(&relative);
        let checked = if mention.is_prefix { relative.join(format!("{start}…")) } else { relative.clone() };
        match self.folder.check(&checked) {
            Err(_) if !mention.is_loaded && is_inside(&relative) => return Ok(None),
            Err(fault) => return Err(fault.diagnose().into()),
            Ok(()) => {}
        }
        let target = target_of(&relative);
        let mut text = target.to_string_lossy().replace('\\', "/");
        if path.is_file() {
            self.assets.push((path, target));
        } else if path.is_dir() && (mention.is_prefix || whole.ends_with('/')) && !(text.is_empty() && start.is_empty())
        {
            if self.listed.insert((path.clone(), start.to_owned())) {
                list(&path, &target, start, &mut self.assets)?;
            }
            text = if text.is_empty() { start.to_owned() } else { format!("{text}/{start}") };
        } else if mention.is_loaded && !is_inside(&relative) {
            return Err(Diagnostic::error(format!("{} is missing.", path.display())).into());
        } else {
            return Ok(None);
        }
        // A text that is not loaded here may be shown or compared, so it is changed only if it has to be.
        Ok(Some(text)
            .filter(|_| mention.is_loaded || !self.folder.root.join(whole).exists() || !is_inside(Path::new(whole))))
    }
}

/// `outside/data/a.png` for `../data/a.png`, and `outside-2/…` for `../../…`.
fn target_of(relative: &Path) -> PathBuf {
    let names = relative.components().filter(|part| matches!(part, Component::Normal(_)));
    let first = match relative.components().filter(|part| *part == Component::ParentDir).count() {
        _ if is_inside(relative) => return relative.to_owned(),
        1 => BROUGHT_IN.to_owned(),
        levels => format!("{BROUGHT_IN}-{levels}"),
    };
    let mut target = PathBuf::from(first);
    target.extend(names);
    target
}

/// The text as it may stand between any of JavaScript's quotes.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\'' | '`' | '\\' | '$' | '\0'..='\x1f' => format!("\\x{:02x}", letter as u32),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

fn mention<'a>(file: &Syntax<'a>, kind: AstKind<'a>) -> Option<Mention<'a>> {
    let (text, length, mut is_prefix) = match kind {
        AstKind::StringLiteral(it) => (it.value.as_str(), it.span.size() - 2, false),
        AstKind::TemplateLiteral(it) => {
            let first = &it.quasis.first()?.value;
            (first.cooked.as_ref()?.as_str(), first.raw.len() as u32, it.quasis.len() > 1)
        }
        _ => return None,
    };
    let mut outer = kind;
    while let AstKind::BinaryExpression(sum) = file.parent(outer) {
        (sum.operator == BinaryOperator::Addition && sum.left.span() == outer.span()).then_some(())?;
        (outer, is_prefix) = (file.parent(outer), true);
    }
    let is_loaded = file.parent(outer).as_call_expression().is_some_and(|call| {
        let is_loader = |name: &str| name.starts_with("load") && super::is_p5_name(name);
        call.callee_name().is_some_and(is_loader) && call.arguments.first().is_some_and(|it| it.span() == outer.span())
    });
    let has_file_name = Path::new(text).extension().is_some_and(|end| (2..=5).contains(&end.len()));
    let looks_like_path =
        text.starts_with("../") || !text.starts_with('/') && !is_remote(text) && (has_file_name || text.ends_with('/'));
    let is_path = !text.is_empty() && !text.starts_with("data:") && (is_loaded || looks_like_path && text.len() < 256);
    is_path.then(|| Mention { span: Span::sized(kind.span().start + 1, length), text, is_prefix, is_loaded })
}

/// Adds the files of a folder whose names begin with `start`, and all that is in such folders. Links are left out.
fn list(folder: &Path, target: &Path, start: &str, assets: &mut Assets) -> Checked<()> {
    for entry in Path::new(".").join(folder).read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name(), folder.join(entry.file_name()));
        let text = name.to_string_lossy();
        let is_page_part = text.starts_with('.')
            || text == "node_modules"
            || has_extension(&path, &["js", "mjs", "html", "htm", "css", "rhai"]);
        match entry.file_type().ok().filter(|_| !is_page_part && text.starts_with(start)) {
            Some(kind) if kind.is_dir() => list(&path, &target.join(&name), "", assets)?,
            Some(kind) if kind.is_file() => assets.push((path, target.join(&name))),
            _ => {}
        }
        if assets.len() > MAX_ASSETS {
            let message = format!("{} holds more than {MAX_ASSETS} files, which no sketch does.", folder.display());
            return Err(Diagnostic::error(message).into());
        }
    }
    Ok(())
}
