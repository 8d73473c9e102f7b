//! Brings in the parts of the page's libraries that the sketch uses, or says why it cannot.

use std::collections::BTreeMap;
use std::path::PathBuf;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::IdentifierReference;
use oxc_span::GetSpan;

use super::extract::extract;
use super::{Edits, Project, Syntax, declared_globals, is_browser_name, is_p5_name, unique, words};
use crate::api::table;
use crate::diagnostic::{Checked, Diagnostic, Severity};
use crate::import::script::Script;

/// Globals that their library's file name does not give away.
const KNOWN_GLOBALS: [(&str, &str); 5] =
    [("$", "jquery"), ("_", "lodash"), ("_", "underscore"), ("RiString", "rita"), ("QuickSettings", "quicksettings")];
/// Libraries may need one another, but not without end.
const MOST_ROUNDS: usize = 4;
/// For a name that no library's file name gives away.
const MOST_GUESSES: usize = 3;

pub struct Library {
    pub name: String,
    pub path: PathBuf,
    pub whereabouts: Whereabouts,
    /// It was not read, and nothing in its address says that it is a library.
    pub may_be_own: bool,
}

pub enum Whereabouts {
    Read(String),
    Remote,
    Missing,
    Unreadable(String),
    /// With the error that names the option which allows it.
    Forbidden(Diagnostic),
}

/// For each name that no script declares, its uses and their files.
pub type Uses<'a> = BTreeMap<&'a str, Vec<(usize, &'a IdentifierReference<'a>)>>;

impl Library {
    pub fn refusal_of_own(&self) -> Option<Diagnostic> {
        match &self.whereabouts {
            Whereabouts::Forbidden(refusal) if self.may_be_own => Some(refusal.clone()),
            _ => None,
        }
    }

    /// By the name of its file, or by that name's initials.
    fn seems_to_have(&self, global: &str) -> bool {
        let (file, lower) = (self.name.to_lowercase(), global.to_lowercase());
        let initials: String = words(&file).filter_map(|word| word.chars().next()).collect();
        words(&file).any(|word| word == lower || word.len() > 3 && lower.starts_with(word))
            || lower.len() > 1 && initials.starts_with(&lower)
            || KNOWN_GLOBALS.iter().any(|(known, library)| *known == global && file.contains(library))
    }
}

impl Project {
    /// Gives whether any script was added.
    pub(in crate::import) fn add_libraries(&mut self) -> Checked<bool> {
        let own_count = self.scripts.len();
        let mut libraries = std::mem::take(&mut self.libraries);
        for _ in 0..MOST_ROUNDS {
            let before = self.scripts.len();
            // A later library may replace an earlier one's names, and use the rest.
            for library in libraries.iter_mut().rev() {
                self.add_library(library)?;
            }
            if self.scripts.len() == before {
                break;
            }
        }
        libraries.retain(|library| !matches!(library.whereabouts, Whereabouts::Read(_)));
        if !libraries.is_empty() {
            self.report_absent(&libraries)?;
        }
        Ok(self.scripts.len() > own_count)
    }

    fn add_library(&mut self, library: &mut Library) -> Checked<()> {
        let Whereabouts::Read(text) = &mut library.whereabouts else { return Ok(()) };
        // It is emptied once its parts are taken.
        if text.is_empty() {
            return Ok(());
        }
        let allocator = Allocator::default();
        let files = Syntax::of_all(&self.scripts, &allocator)?;
        // p5.js puts its own functions over a library's. A class that is built in here only gives way.
        let mut uses = undeclared(&files);
        uses.retain(|name, _| !is_browser_name(name) && (!is_p5_name(name) || is_class_name(name)));
        if !words(text).any(|word| uses.contains_key(word)) {
            return Ok(());
        }
        let source = Script::new(library.path.clone(), text.clone(), PathBuf::new());
        let found = match extract(&source, &files, &uses) {
            Ok(found) if found.code.is_empty() => return Ok(()),
            Ok(found) => found,
            Err(error) => {
                library.whereabouts = Whereabouts::Unreadable(error.message.trim_end_matches('.').to_owned());
                return Ok(());
            }
        };
        text.clear();
        let mut edits = vec![Edits::new(); self.scripts.len()];
        found.edits.into_iter().for_each(|(index, span, name)| edits[index].push((span, name)));
        self.scripts.iter_mut().zip(edits).for_each(|(script, edits)| script.edit(edits));
        let mut taken = self.scripts.iter().map(|it| (it.target.to_string_lossy().to_lowercase(), 1)).collect();
        let target = unique(&PathBuf::from(library.name.replace(".min.", ".")).with_extension("rhai"), &mut taken);
        let path = format!("{} (the parts in use)", library.path.display());
        self.scripts.insert(0, Script::new(path.into(), found.code, target).into_library());
        Ok(())
    }

    /// Says, for each unknown name, which of the libraries that could not be read probably has it.
    fn report_absent(&mut self, absent: &[Library]) -> Checked<()> {
        let allocator = Allocator::default();
        let files = Syntax::of_all(&self.scripts, &allocator)?;
        let mut unknown = undeclared(&files);
        let is_built_in =
            |name: &str| is_browser_name(name) || is_p5_name(name) || table().classes().any(|it| it == name);
        unknown.retain(|name, uses| !is_built_in(name) && !uses.iter().any(|&(index, it)| files[index].is_written(it)));
        let has_sketch = declared_globals(&files).iter().any(|name| ["setup", "draw"].contains(name));
        let mut refusals: Vec<_> = absent.iter().filter_map(Library::refusal_of_own).collect();
        let is_unexplained = |name: &&str| !absent.iter().any(|it| !it.may_be_own && it.seems_to_have(name));
        let is_needed = unknown.iter().any(|(name, uses)| {
            is_unexplained(name) && uses.iter().any(|&(index, name)| always_runs(&files[index], name))
        });
        if !refusals.is_empty() && (is_needed || !has_sketch) {
            return Err(refusals.swap_remove(0).into());
        }
        self.problems.extend(refusals.into_iter().map(Diagnostic::into_warning));
        for (name, uses) in unknown {
            let mut likely: Vec<_> = absent.iter().filter(|it| it.seems_to_have(name)).take(1).collect();
            let is_sure = !likely.is_empty();
            if !is_sure {
                likely.extend(
                    absent.iter().filter(|it| !it.may_be_own && !matches!(it.whereabouts, Whereabouts::Remote)),
                );
            }
            let certain = uses.iter().find(|&&(index, name)| always_runs(&files[index], name));
            let &(index, place) = certain.unwrap_or(&uses[0]);
            for library in likely.into_iter().take(MOST_GUESSES) {
                let (why, hint) = match &library.whereabouts {
                    Whereabouts::Forbidden(refusal) => (refusal.message.clone(), refusal.hint.clone()),
                    Whereabouts::Unreadable(why) => (format!("That cannot be translated: {why}."), None),
                    Whereabouts::Missing => (format!("{} is missing.", library.path.display()), None),
                    _ => ("That is on the web, and nothing is downloaded.".to_owned(), Some(DOWNLOAD.to_owned())),
                };
                let message = format!(
                    "`{name}` {} from {}. {why}",
                    if is_sure { "probably comes" } else { "may come" },
                    library.name
                );
                let warning = files[index].script.warning(place.span.start as usize, message);
                let severity = if is_sure && certain.is_some() { Severity::Error } else { Severity::Warning };
                self.problems.push(Diagnostic { severity, hint, ..warning });
            }
        }
        Ok(())
    }
}

const DOWNLOAD: &str = "Put a copy in the sketch's folder and name it in the page, to translate the parts in use.";

fn is_class_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

fn undeclared<'a>(files: &[Syntax<'a>]) -> Uses<'a> {
    let (declared, mut uses) = (declared_globals(files), Uses::new());
    for (index, file) in files.iter().enumerate() {
        for name in file.free_references().filter(|name| !declared.contains(name.name.as_str())) {
            uses.entry(name.name.as_str()).or_default().push((index, name));
        }
    }
    uses
}

/// Whether a use is at the top level or straight in `preload`, `setup` or `draw`, under no condition.
fn always_runs(file: &Syntax, name: &IdentifierReference) -> bool {
    file.nodes().ancestor_kinds(name.node_id.get()).all(|kind| match kind {
        AstKind::Function(it) => it.name().is_some_and(|name| ["preload", "setup", "draw"].contains(&name.as_str())),
        AstKind::IfStatement(it) => it.test.span().contains_inclusive(name.span),
        AstKind::UnaryExpression(it) => !it.operator.is_typeof(),
        AstKind::ArrowFunctionExpression(_) | AstKind::Class(_) | AstKind::TryStatement(_) => false,
        AstKind::ConditionalExpression(_) | AstKind::LogicalExpression(_) | AstKind::SwitchCase(_) => false,
        _ => true,
    })
}
