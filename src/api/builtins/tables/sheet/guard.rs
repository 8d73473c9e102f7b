//! The apostrophe that keeps a cell as text in a spreadsheet, and that loading takes off again.

use std::borrow::Cow;

use crate::files::spreadsheet_text;

/// Spaces round a cell need it too, since loading trims them. So does text that would pass for guarded.
fn needs_guard(text: &str) -> bool {
    let core = text.trim_start_matches('\'');
    core.trim() != core || spreadsheet_text(core) != core
}

pub fn guarded(text: &str) -> Cow<'_, str> {
    if needs_guard(text) { format!("'{text}").into() } else { text.into() }
}

/// The text that [`guarded`] would have turned into this cell, if it would have changed any.
#[inline]
pub fn unguarded(cell: &str) -> Option<&str> {
    cell.strip_prefix('\'').filter(|text| needs_guard(text))
}
