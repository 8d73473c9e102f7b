//! Text that a spreadsheet will read.

use std::borrow::Cow;

/// `text` as a cell of a CSV file, before quoting. What a spreadsheet would run as a formula, or turn into a number,
/// a date or a truth value, gets an apostrophe in front.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let bare = text.trim();
    let is_figure = bare.contains(|letter: char| letter.is_ascii_digit())
        && !bare.starts_with(['e', 'E'])
        && bare.chars().all(|letter| letter.is_ascii_digit() || " .,:/+-%$()eE".contains(letter));
    let is_truth = ["true", "false"].iter().any(|word| bare.eq_ignore_ascii_case(word));
    if is_formula(text) || is_figure || is_truth { format!("'{text}").into() } else { text.into() }
}

/// Whether a spreadsheet might run this cell.
pub fn is_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r', '\n']) || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
