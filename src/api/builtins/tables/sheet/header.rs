//! Finds the header under a title, or under notes on the export.

use super::numbers::is_figure;
use super::records::Record;

pub const SAMPLED_RECORDS: usize = 200;

/// How many of a file's first records stand above its header. In doubt, none do.
pub fn count_titles(records: &[Record]) -> usize {
    let width = usual_width(&records[records.len() / 2..]);
    let is_note = |record: &Record| record.cells[0].starts_with('#') && record.cells.len() != width;
    let Some(count) = records.iter().position(|record| record.cells.len() >= width && !is_note(record)) else {
        return 0;
    };
    let (above, header, below) = (&records[..count], &records[count], &records[count + 1..]);
    if let [next, rows @ ..] = below
        && heads_figures(next, rows)
    {
        return count + 1;
    }
    let is_sparse = |record: &Record| is_note(record) || 2 * record.filled().count() <= header.cells.len();
    let is_year = |cell: &str| cell.len() == 4 && cell.parse::<u16>().is_ok();
    let has_only_names = header.filled().all(|cell| is_year(cell) || !is_figure(cell));
    let has_a_name = !header.cells.iter().all(is_figure);
    // One name above rows of text, such as `Smith, J`, may be the header of cells that lack their quotation marks.
    let stands_apart = above.iter().all(|record| is_note(record) || record.written > 1)
        || below.iter().any(|record| record.filled().any(is_figure));
    let is_header = match (header.follows_empty_row, above.iter().all(is_sparse)) {
        (true, true) => has_a_name,
        (true, false) => has_a_name && has_only_names,
        (false, true) => has_a_name && has_only_names && stands_apart,
        (false, false) => false,
    };
    if is_header { count } else { 0 }
}

/// Whether a record that follows a gap names a column of numbers. A title as wide as the table shows in no other way.
fn heads_figures(record: &Record, rows: &[Record]) -> bool {
    let is_numeric = |column| rows.iter().all(|row| row.cells.get(column).is_some_and(is_figure));
    record.follows_empty_row
        && rows.len() > 1
        && !rows[0].follows_empty_row
        && record.cells.iter().all(|cell| cell.starts_with(char::is_alphabetic))
        && (0..record.cells.len()).any(is_numeric)
}

/// The commonest number of cells, and the larger of two that are as common.
fn usual_width(records: &[Record]) -> usize {
    let widths = || records.iter().map(|record| record.cells.len());
    widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width)).unwrap_or(0)
}
