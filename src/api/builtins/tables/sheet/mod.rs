//! The cells of a loaded file. They never change, so a table, its rows and its snapshots all share them.

mod guard;
mod header;
mod numbers;
mod read;
mod records;
mod separator;

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::FxHashSet;

pub use guard::guarded;
pub use numbers::{Flaw, Marks};
pub use read::{Layout, read};

#[derive(Default)]
pub struct Sheet {
    /// The name that the sketch loaded it by.
    pub file: String,
    /// Every cell, one after another.
    text: String,
    /// Where each cell ends in `text`.
    ends: Vec<u32>,
    rows: Vec<Span>,
    /// The cells that an apostrophe marked as text.
    guarded: FxHashSet<u32>,
    /// One for each column.
    marks: Vec<Marks>,
}

/// A row's part of [`Sheet::ends`], which leaves out its last cells if they are empty.
#[derive(Clone, Copy)]
struct Span {
    first: u32,
    count: u32,
    line: u32,
}

impl Sheet {
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.marks.len()
    }

    /// The line of the file on which a row starts, counted from 1.
    pub fn line(&self, row: usize) -> u32 {
        self.rows[row].line
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.index(row, column).map_or("", |index| self.text_at(index))
    }

    /// The cells of a row, which may be fewer than the columns.
    pub fn cells(&self, row: usize) -> impl Iterator<Item = &str> {
        let Span { first, count, .. } = self.rows[row];
        (first..first + count).map(|index| self.text_at(index))
    }

    pub fn is_guarded(&self, row: usize, column: usize) -> bool {
        self.index(row, column).is_some_and(|index| self.guarded.contains(&index))
    }

    #[inline]
    pub fn marks(&self, column: usize) -> Marks {
        self.marks.get(column).copied().unwrap_or(Marks::PLAIN)
    }

    /// One holder's share of the memory.
    pub fn share_of_bytes(self: &Rc<Self>) -> usize {
        (self.text.len() + size_of_val(&self.ends[..]) + size_of_val(&self.rows[..])) / Rc::strong_count(self)
    }

    /// A copy in which each cell is what `edit` makes of its column and its text.
    pub fn edited(&self, edit: impl Fn(usize, &str) -> Cow<'_, str>) -> Self {
        self.rebuilt(self.marks.clone(), |column, text| Some(edit(column, text)))
    }

    pub fn without_column(&self, unwanted: usize) -> Self {
        let marks = self.marks.iter().enumerate().filter(|(column, _)| *column != unwanted).map(|(_, &marks)| marks);
        self.rebuilt(marks.collect(), |column, text| (column != unwanted).then_some(text.into()))
    }

    fn rebuilt(&self, marks: Vec<Marks>, edit: impl Fn(usize, &str) -> Option<Cow<'_, str>>) -> Self {
        let mut copy = Self { file: self.file.clone(), marks, ..Self::default() };
        for row in 0..self.row_count() {
            let cells = self.cells(row).enumerate();
            let kept = cells.filter_map(|(column, text)| Some((edit(column, text)?, self.is_guarded(row, column))));
            copy.push_row(self.line(row), kept);
        }
        copy
    }

    /// Each cell comes with whether it is guarded.
    fn push_row(&mut self, line: u32, cells: impl Iterator<Item = (impl AsRef<str>, bool)>) {
        let first = self.ends.len() as u32;
        for (text, is_guarded) in cells {
            if is_guarded {
                self.guarded.insert(self.ends.len() as u32);
            }
            self.text.push_str(text.as_ref());
            self.ends.push(self.text.len() as u32);
        }
        self.rows.push(Span { first, count: self.ends.len() as u32 - first, line });
    }

    #[inline]
    fn index(&self, row: usize, column: usize) -> Option<u32> {
        let Span { first, count, .. } = self.rows[row];
        (column < count as usize).then(|| first + column as u32)
    }

    #[inline]
    fn text_at(&self, index: u32) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.text[start as usize..self.ends[index as usize] as usize]
    }

    /// Whether the last row is labelled as a total, and holds the sum of some column.
    pub fn ends_in_totals(&self) -> bool {
        const LABELS: [&str; 9] =
            ["total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "total général"];
        let Some(last) = self.row_count().checked_sub(1).filter(|&last| last > 1) else { return false };
        let label = self.cells(last).find(|text| !text.is_empty()).unwrap_or_default();
        let number = |row, column| self.marks(column).number(self.cell(row, column)).ok();
        let is_sum = |column| {
            number(last, column).is_some_and(|total| {
                crate::stop::checkpoint();
                let sum: f64 = (0..last).filter_map(|row| number(row, column)).sum();
                // The cells may have been rounded for display.
                (sum - total).abs() <= total.abs() * 0.01
            })
        };
        LABELS.contains(&label.to_lowercase().trim_end_matches(':')) && (0..self.width()).any(is_sum)
    }
}
