//! The checker's findings, for the editor to underline.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use lsp_types::{DiagnosticSeverity, PublishDiagnosticsParams, Uri};

use super::document::Document;
use super::workspace::Workspace;
use crate::script::{Diagnostic, Origin, Place, Severity, check_unsaved, identity};

#[derive(Default)]
pub struct Publisher {
    /// The files that show something now, and must be told when it is gone.
    marked: Vec<Uri>,
}

impl Publisher {
    /// Checks every sketch that has a file open.
    pub fn check(&mut self, workspace: &Workspace) -> Vec<PublishDiagnosticsParams> {
        let uris = self.marked.drain(..).chain(workspace.open_files().map(|file| file.uri.clone()));
        let mut found: BTreeMap<_, _> =
            uris.map(|uri| (uri.to_string(), PublishDiagnosticsParams::new(uri, Vec::new(), None))).collect();
        let sketches = workspace.open_files().map(|file| workspace.sketch_of(&file.path));
        let mains: BTreeSet<_> = sketches.filter_map(|files| Some(files.first()?.path.clone())).collect();
        let (unsaved, mut files) = (workspace.unsaved(), BTreeMap::new());
        for main in mains {
            for mistake in check_unsaved(&Origin::File(main.clone()), &unsaved) {
                let path = mistake.place.as_ref().map_or(main.clone(), |place| identity(Path::new(&place.file)));
                let Some(file) = files.entry(path).or_insert_with_key(|path| workspace.file(path)) else { continue };
                let empty = || PublishDiagnosticsParams::new(file.uri.clone(), Vec::new(), None);
                let shown = &mut found.entry(file.uri.to_string()).or_insert_with(empty).diagnostics;
                // Two sketches may share a file.
                shown.extend(Some(convert(&mistake, &file.document)).filter(|new| !shown.contains(new)));
            }
        }
        self.marked = found.values().filter(|file| !file.diagnostics.is_empty()).map(|file| file.uri.clone()).collect();
        found.into_values().collect()
    }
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
