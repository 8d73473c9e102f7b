//! Reads the cells of one row, wherever they are kept.

use std::borrow::Cow;

use super::sheet::{Flaw, Marks, Sheet};
use crate::api::Args;
use crate::value::{Fault, Heap, Outcome, Value, plural};

/// Roughly what a cell of text takes in the heap, besides its letters.
pub const CELL_BYTES: usize = 64;

pub enum Cell<'h> {
    /// From a file, and not in the heap.
    Loaded(Cow<'h, str>),
    Held(Value),
}

impl Cell<'_> {
    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Loaded(text) => Cell::Loaded(text.into_owned().into()),
            Self::Held(value) => Cell::Held(value),
        }
    }

    pub fn into_value(self, heap: &mut Heap) -> Value {
        match self {
            Self::Loaded(text) => heap.new_text(text),
            Self::Held(value) => value,
        }
    }
}

/// An array of the cells.
pub fn into_values(heap: &mut Heap, cells: Vec<Cell>) -> Value {
    let values = cells.into_iter().map(|cell| cell.into_value(heap)).collect();
    heap.new_array(values)
}

#[derive(Clone, Copy)]
pub struct Cells<'h> {
    pub heap: &'h Heap,
    pub titles: &'h [Value],
    /// If there are any, these count and not the source's.
    pub own: Option<&'h [Value]>,
    pub source: Option<(&'h Sheet, usize)>,
}

impl<'h> Cells<'h> {
    /// How many cells are stored. Those of any later columns are `()`.
    #[inline]
    pub fn count(&self) -> usize {
        self.own.map_or_else(|| self.source.map_or(0, |(sheet, _)| sheet.width()), <[Value]>::len)
    }

    #[inline]
    pub fn get(&self, column: usize) -> Cell<'h> {
        match (self.own, self.source) {
            (None, Some((sheet, row))) if column < sheet.width() => Cell::Loaded(sheet.cell(row, column).into()),
            (own, _) => Cell::Held(own.and_then(|own| own.get(column)).copied().unwrap_or_default()),
        }
    }

    pub fn to_vec(self) -> Vec<Cell<'static>> {
        (0..self.count()).map(|column| self.get(column).into_owned()).collect()
    }

    /// The cell, if it is a string.
    pub fn text(&self, column: usize) -> Option<&'h str> {
        match self.get(column) {
            Cell::Loaded(Cow::Borrowed(text)) => Some(text),
            Cell::Held(value) => self.heap.text(value),
            Cell::Loaded(Cow::Owned(_)) => None,
        }
    }

    /// The cell as `print` shows it.
    pub fn shown(&self, column: usize) -> Cow<'h, str> {
        match self.get(column) {
            Cell::Loaded(text) => text,
            Cell::Held(value) => self.heap.text(value).map_or_else(|| self.heap.display(value).into(), Cow::from),
        }
    }

    /// The sheet, row and column where the file has this cell's text, unless the sketch has written another.
    #[inline]
    pub fn origin(&self, column: usize) -> Option<(&'h Sheet, usize, usize)> {
        let (sheet, row) = self.source?;
        if self.own.is_none() {
            return Some((sheet, row, column));
        }
        let text = self.text(column)?;
        let is_in_place = sheet.cell(row, column) == text;
        let column = if is_in_place { column } else { sheet.cells(row).position(|cell| cell == text)? };
        Some((sheet, row, column))
    }

    #[inline]
    pub fn number(&self, column: usize) -> Outcome<f64> {
        let number = match self.get(column) {
            Cell::Held(Value::UNIT) => Err(Flaw::Empty),
            Cell::Held(value) if !value.is_text() => {
                value.as_number().filter(|it| !it.is_nan()).ok_or(Flaw::NotANumber)
            }
            _ => {
                let marks = self.origin(column).map_or(Marks::PLAIN, |(sheet, _, column)| sheet.marks(column));
                marks.number(self.text(column).unwrap_or_default())
            }
        };
        number.map_err(|flaw| self.no_number(column, flaw))
    }

    #[cold]
    fn no_number(&self, column: usize, flaw: Flaw) -> Box<Fault> {
        let title = self.titles.get(column).and_then(|&title| self.heap.text(title)).filter(|title| !title.is_empty());
        let name = title.map_or_else(|| column.to_string(), quoted);
        let place = match self.source {
            Some((sheet, row)) => format!("On line {} of {}, column {name}", sheet.line(row), sheet.file),
            None => format!("In this row, column {name}"),
        };
        let text = quoted(&self.shown(column));
        match flaw {
            Flaw::Empty => Fault::new(format!("{place} is empty, so it has no number."))
                .hint("To skip such rows, first ask whether `getString` gives \"\"."),
            Flaw::NotANumber if title.is_none() && self.source.is_some_and(|(_, row)| row == 0) => {
                Fault::new(format!("{place} holds {text}, which is not a number."))
                    .hint("If that line names the columns, load the file with `loadTable(file, \"header\")`.")
            }
            Flaw::NotANumber => Fault::new(format!("{place} holds {text}, which is not a number.")).hint(
                "Read it with `getString`, or take out signs and units first, as in `table.removeTokens(\"$%\")`.",
            ),
            Flaw::Ambiguous(mark) => {
                let word = if mark == '.' { "point" } else { "comma" };
                Fault::new(format!("{place} holds {text}, whose {word} may mark either thousands or decimals.")).hint(
                    format!(
                        "For thousands, call `table.removeTokens(\"{mark}\", {name})` first. For decimals, write one \
                         number of the column with a fourth decimal, such as 1{mark}5000."
                    ),
                )
            }
        }
    }

    /// The number of a column, from an argument that gives its number or its title.
    #[inline]
    pub fn column_at(&self, args: Args, index: usize) -> Outcome<usize> {
        if let Some(title) = self.heap.text(args.get(index)) {
            return self.column_titled(title)?.ok_or_else(|| self.no_column(title));
        }
        let column = args.get(index).as_count().ok_or_else(|| args.wrong(index, "a column's title or number"))?;
        let width = self.titles.len().max(self.count());
        if column < width {
            return Ok(column);
        }
        Err(Fault::new(format!(
            "There is no column {column} in {}, which has {}.",
            self.name(),
            plural(width, "column")
        ))
        .hint("Columns are counted from 0. `addColumn` adds one."))
    }

    /// A title that differs only in letter case or padding will do, if none is the same.
    #[inline]
    pub fn column_titled(&self, wanted: &str) -> Outcome<Option<usize>> {
        if let Some(column) = self.only_column(wanted, |title| title == wanted)? {
            return Ok(Some(column));
        }
        fn folded(title: &str) -> impl Iterator<Item = char> {
            title.trim().chars().flat_map(char::to_lowercase).map(|it| if it.is_whitespace() { ' ' } else { it })
        }
        self.only_column(wanted, |title| folded(title).eq(folded(wanted)))
    }

    #[inline]
    fn only_column(&self, wanted: &str, is_meant: impl Fn(&str) -> bool) -> Outcome<Option<usize>> {
        let is_meant = |&column: &usize| self.heap.key(self.titles[column]).is_some_and(|title| is_meant(&title));
        let mut found = (0..self.titles.len()).filter(is_meant);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => Err(Fault::new(format!(
                "Columns {first} and {second} of {} both have the title {}.",
                self.name(),
                quoted(wanted)
            ))
            .hint("Rename one of them, or ask for the column by its number.")),
            (only, _) => Ok(only),
        }
    }

    #[cold]
    fn no_column(&self, wanted: &str) -> Box<Fault> {
        const MOST_LISTED: usize = 12;
        let titles: Vec<_> = self.titles.iter().filter_map(|&title| self.heap.text(title)).collect();
        let listed: Vec<_> = titles.iter().take(MOST_LISTED).map(|title| quoted(title)).collect();
        let hint = match (titles.len(), self.source) {
            (0, Some(_)) => "To name the columns by the first line, write `loadTable(file, \"header\")`.".to_owned(),
            (0, None) => {
                "Add it to the table with `addColumn`. A row knows its table's columns once it is added.".into()
            }
            (count, _) => {
                format!("It has {}{}.", listed.join(", "), if count > MOST_LISTED { " and more" } else { "" })
            }
        };
        Fault::new(format!("There is no column {} in {}.", quoted(wanted), self.name()))
            .hint(hint)
            .suggest(wanted, titles)
    }

    fn name(&self) -> &str {
        self.source.map_or("this table", |(sheet, _)| &sheet.file)
    }
}

/// The start of a text, for a message.
fn quoted(text: &str) -> String {
    const MOST_LETTERS: usize = 40;
    match text.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
