//! From a file's text to its titles and its [`Sheet`].

use super::Sheet;
use super::guard::unguarded;
use super::header::{SAMPLED_RECORDS, count_titles};
use super::records::{Record, Records};
use super::separator::find_separator;
use crate::stop::checkpoint;

const MAX_ROWS: usize = 5_000_000;
const MAX_COLUMNS: usize = 20_000;

/// What the sketch says of a file.
#[derive(Clone, Copy)]
pub struct Layout {
    /// It gives way if the file clearly has another.
    pub separator: u8,
    pub has_header: bool,
}

/// `text` has `\n` line ends. There may be fewer titles than columns. Errors are worded to follow "cannot be read: ".
pub fn read(file: &str, text: &str, layout: Layout) -> Result<(Vec<String>, Sheet), String> {
    let (text, declared, lines_above) = without_wrapping(text);
    let separator = declared.unwrap_or_else(|| find_separator(text, layout));
    let open = || Records::new(text, separator, lines_above);
    let (mut records, mut record, mut titles) = (open(), Record::default(), Vec::new());
    let mut header = None;
    if layout.has_header {
        for _ in 0..=count_titles(&open().sample(SAMPLED_RECORDS)) {
            if !records.read(&mut record)? {
                return Err("it is empty, so it has no header".to_owned());
            }
        }
        check_limits(&record, 0)?;
        titles.extend(record.cells.iter().map(|cell| unguarded(cell).unwrap_or(cell).to_owned()));
        header = Some((record.line, record.written));
    }
    let (mut sheet, mut width) = (Sheet { file: file.to_owned(), ..Sheet::default() }, titles.len());
    while records.read(&mut record)? {
        checkpoint();
        check_limits(&record, sheet.row_count())?;
        let (line, count) = (record.line, record.cells.len());
        if let Some((header_line, most)) = header.filter(|&(_, most)| count > most) {
            return Err(format!(
                "line {line} has {count} cells, but the header on line {header_line} has only {most}. Give each \
                 column a title, put quotation marks round a cell that has {:?} in it, and leave an empty line under \
                 a heading",
                char::from(separator)
            ));
        }
        width = width.max(count);
        sheet
            .push_row(line, record.cells.iter().map(|cell| unguarded(cell).map_or((cell, false), |text| (text, true))));
    }
    Ok((titles, sheet.with_numbers_settled(width, separator)))
}

fn check_limits(record: &Record, rows_so_far: usize) -> Result<(), String> {
    if record.cells.len() > MAX_COLUMNS {
        return Err(format!("line {} has more than the limit of {MAX_COLUMNS} cells", record.line));
    }
    if rows_so_far == MAX_ROWS {
        return Err(format!("it has more than the limit of {MAX_ROWS} rows"));
    }
    Ok(())
}

/// Takes off Excel's `sep=;` line, or the fence round a table that was copied from Markdown. Returns the rest, the
/// separator if one was declared, and how many lines went from the top.
fn without_wrapping(text: &str) -> (&str, Option<u8>, u32) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.as_bytes().split_at_checked(4) {
        Some((word, &[separator])) if word.eq_ignore_ascii_case(b"sep=") => (rest, Some(separator), 1),
        _ if first.starts_with("```") => (rest.trim_end().strip_suffix("```").unwrap_or(rest), None, 1),
        _ => (text, None, 0),
    }
}
