//! Splits a file into records of trimmed cells, and passes over the empty ones.

use csv::{Reader, ReaderBuilder, StringRecord};

use super::guard::unguarded;

#[derive(Default)]
pub struct Record {
    pub line: u32,
    /// Up to the last that is not empty.
    pub cells: StringRecord,
    /// How many cells the line has, with the empty ones at its end.
    pub written: usize,
    pub follows_empty_row: bool,
}

impl Record {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

pub struct Records<'a> {
    text: &'a str,
    separator: char,
    /// How many lines of the file come before `text`.
    lines_above: u32,
    reader: Reader<&'a [u8]>,
    fields: StringRecord,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: u8, lines_above: u32) -> Self {
        let reader =
            ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
        Self { text, separator: separator.into(), lines_above, reader, fields: StringRecord::new() }
    }

    /// The first few records, as far as they can be read.
    pub fn sample(mut self, count: usize) -> Vec<Record> {
        let next = || {
            let mut record = Record::default();
            self.read(&mut record).ok()?.then_some(record)
        };
        std::iter::from_fn(next).take(count).collect()
    }

    /// Tells whether there was another record. Errors are worded to follow "cannot be read: ".
    pub fn read(&mut self, record: &mut Record) -> Result<bool, String> {
        record.follows_empty_row = false;
        loop {
            let start = self.reader.position().clone();
            if !self.reader.read_record(&mut self.fields).map_err(|error| error.to_string())? {
                return Ok(false);
            }
            let consumed = self.text.get(start.byte() as usize..self.reader.position().byte() as usize).unwrap_or("");
            let raw = consumed.trim_start_matches('\n');
            let empty_lines = consumed.len() - raw.len();
            record.line = self.lines_above + start.line() as u32 + empty_lines as u32;
            record.follows_empty_row |= empty_lines > 0;
            if raw.contains('"') && self.has_open_quote(raw) {
                return Err(format!("a quotation mark on line {} opens a cell, and none closes it", record.line));
            }
            if self.fields.iter().any(opens_after_space) && raw.matches('"').count() % 2 == 1 {
                return Err(format!(
                    "a quotation mark on line {} is not closed on that line. For a cell of several lines, take out \
                     the space before it",
                    record.line
                ));
            }
            let filled = self.tidy(&mut record.cells);
            record.written = record.cells.len();
            if !self.keeps_empty_end(raw.trim_end_matches('\n')) {
                record.cells.truncate(filled);
            }
            if !record.cells.is_empty() {
                return Ok(true);
            }
            record.follows_empty_row = true;
        }
    }

    /// The parser lets a stray quotation mark swallow the lines that follow it.
    fn has_open_quote(&self, raw: &str) -> bool {
        let mut rest = raw;
        self.fields.iter().filter(|field| field.contains('\n')).any(|field| {
            let after = rest.split_once(&format!("\"{}\"", field.replace('"', "\"\"")));
            after.map(|(_, after)| rest = after).is_none()
        })
    }

    /// A last cell of `""`, on a line that does not quote every cell, is meant. That is how an empty row is saved.
    fn keeps_empty_end(&self, line: &str) -> bool {
        let before = line.strip_suffix("\"\"");
        before.is_some_and(|before| before.is_empty() || before.ends_with(self.separator) && !before.starts_with('"'))
    }

    /// Fills `cells`, and returns how many there are up to the last that is not empty.
    fn tidy(&self, cells: &mut StringRecord) -> usize {
        cells.clear();
        let (mut fields, mut filled) = (self.fields.iter(), 0);
        while let Some(field) = fields.next() {
            let rejoined;
            let cell = match field.trim() {
                _ if unguarded(field).is_some() => field,
                trimmed if opens_after_space(field) => {
                    rejoined = self.quoted_after_space(field, &mut fields);
                    rejoined.as_deref().unwrap_or(trimmed)
                }
                trimmed => trimmed,
            };
            cells.push_field(cell);
            if !cell.is_empty() {
                filled = cells.len();
            }
        }
        filled
    }

    /// In `a, "b, c"` the parser takes the quotation marks for text, and splits the cell.
    fn quoted_after_space<'f>(
        &self,
        first: &str,
        rest: &mut (impl Iterator<Item = &'f str> + Clone),
    ) -> Option<String> {
        const MOST_PARTS: usize = 100;
        let (mut cell, mut ahead) = (first.trim_start().to_owned(), rest.clone());
        let mut quotes = cell.matches('"').count();
        for _ in 0..MOST_PARTS {
            if quotes.is_multiple_of(2) {
                let inside = cell.trim_end().strip_prefix('"')?.strip_suffix('"')?;
                *rest = ahead;
                return Some(inside.trim().replace("\"\"", "\""));
            }
            let part = ahead.next()?;
            quotes += part.matches('"').count();
            cell.push(self.separator);
            cell.push_str(part);
        }
        None
    }
}

fn opens_after_space(field: &str) -> bool {
    field.starts_with(' ') && field.trim_start().starts_with('"')
}
