//! The checker's findings, for the editor to underline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use lsp_types::{DiagnosticSeverity, PublishDiagnosticsParams, Uri};
use rustc_hash::FxHashSet;

use super::document::Document;
use super::workspace::{File, Workspace};
use crate::diagnostic::{Diagnostic, Place, Severity};
use crate::script::{Origin, check_unsaved, identity};

#[derive(Default)]
pub struct Publisher {
    /// The files that have mistakes marked. The editor keeps those marks until it is sent an empty list.
    marked: Vec<Uri>,
}

impl Publisher {
    /// Checks every sketch that has a file open.
    pub fn check(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let buffers = workspace.open_files().chain(workspace.detached_files());
        let uris = self.marked.drain(..).chain(buffers.map(|file| file.uri.clone()));
        let mut found: BTreeMap<_, _> =
            uris.map(|uri| (uri.to_string(), PublishDiagnosticsParams::new(uri, Vec::new(), None))).collect();
        let mut mistakes = check_sketches(workspace, workspace.open_files());
        for buffer in workspace.detached_files() {
            let all = check_sketches(&workspace.seen_from(&buffer.uri), [buffer].into_iter());
            mistakes.extend(all.into_iter().filter(|(file, _)| file.uri == buffer.uri));
        }
        // Two sketches may share a file, and find the same mistake in it.
        let mut seen = FxHashSet::default();
        for (file, mistake) in mistakes {
            if seen.insert((file.uri.to_string(), mistake.range, mistake.message.clone())) {
                let empty = || PublishDiagnosticsParams::new(file.uri.clone(), Vec::new(), None);
                found.entry(file.uri.to_string()).or_insert_with(empty).diagnostics.push(mistake);
            }
        }
        self.marked = found.values().filter(|file| !file.diagnostics.is_empty()).map(|file| file.uri.clone()).collect();
        found.into_values().collect()
    }
}

/// The mistakes in the sketches that `buffers` belong to, each with the file that it is in.
fn check_sketches<'a>(
    workspace: &Workspace,
    buffers: impl Iterator<Item = &'a Rc<File>>,
) -> Vec<(Rc<File>, lsp_types::Diagnostic)> {
    let mains: BTreeSet<_> =
        buffers.filter_map(|file| Some(workspace.sketch_of(&file.path).first()?.path.clone())).collect();
    let (unsaved, mut files, mut found) = (workspace.unsaved(), BTreeMap::new(), Vec::new());
    for main in mains {
        for mistake in check_unsaved(&Origin::File(main.clone()), &unsaved) {
            let path = mistake.place.as_ref().map_or(main.as_path(), |place| Path::new(&place.file));
            let file = files.entry(path.to_owned()).or_insert_with(|| workspace.file(&identity(path)));
            found.extend(file.as_ref().map(|file| (file.clone(), convert(&mistake, &file.document))));
        }
    }
    found
}

fn convert(mistake: &Diagnostic, document: &Document) -> lsp_types::Diagnostic {
    let span = mistake.place.as_ref().map_or(0..0, |&Place { line, column, length, .. }| {
        let offset = |column: usize| document.offset_of_column(line.saturating_sub(1), column.saturating_sub(1));
        offset(column)..offset(column + length)
    });
    let hint = mistake.hint.as_ref().map(|hint| format!("\n{hint}")).unwrap_or_default();
    lsp_types::Diagnostic {
        range: document.range(&span),
        severity: Some(match mistake.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        source: Some("sketch".to_owned()),
        message: format!("{}{hint}", mistake.message),
        ..Default::default()
    }
}
