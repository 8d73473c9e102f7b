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
    let (above, header) = (&records[..count], &records[count]);
    let is_sparse = |record: &Record| is_note(record) || 2 * record.filled().count() <= header.cells.len();
    let is_year = |cell: &str| cell.len() == 4 && cell.parse::<u16>().is_ok();
    let has_only_names = header.filled().all(|cell| is_year(cell) || !is_figure(cell));
    let has_a_name = !header.cells.iter().all(is_figure);
    let is_header = match (header.follows_empty_row, above.iter().all(is_sparse)) {
        (true, true) => has_a_name,
        (true, false) | (false, true) => has_a_name && has_only_names,
        (false, false) => false,
    };
    if is_header { count } else { 0 }
}

/// The commonest number of cells, and the larger of two that are as common.
fn usual_width(records: &[Record]) -> usize {
    let widths = || records.iter().map(|record| record.cells.len());
    widths().max_by_key(|&width| (widths().filter(|&other| other == width).count(), width)).unwrap_or(0)
}
