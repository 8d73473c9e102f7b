//! A row as a value.

use std::rc::Rc;

use super::cells::{Cells, into_values};
use super::sheet::Sheet;
use super::table::titles_of;
use crate::value::{Fault, Heap, Native, NativeField, Outcome, Value};

pub const CLASS: &str = "TableRow";
/// Roughly what a row takes in the heap, without cells of its own.
pub const ROW_BYTES: usize = 100;

/// Where in a file a row came from.
#[derive(Clone)]
pub struct Source {
    pub sheet: Rc<Sheet>,
    pub row: usize,
}

#[derive(Clone)]
pub struct Row {
    /// Its owner, then its own cells.
    held: [Value; 2],
    pub source: Option<Source>,
}

impl Row {
    pub fn new(owner: Value, own_cells: Value, source: Option<Source>) -> Self {
        Self { held: [owner, own_cells], source }
    }

    /// Its table. A row that is in none has an array of titles instead.
    pub fn owner(&self) -> Value {
        self.held[0]
    }

    pub fn set_owner(&mut self, owner: Value) {
        self.held[0] = owner;
    }

    /// An array, or `()` while the source's cells serve.
    pub fn own_cells(&self) -> Value {
        self.held[1]
    }

    #[inline]
    pub fn cells<'h>(&'h self, heap: &'h Heap, titles: &'h [Value]) -> Cells<'h> {
        let source = self.source.as_ref().map(|source| (&*source.sheet, source.row));
        Cells { heap, titles, own: heap.array(self.own_cells()), source }
    }
}

impl Native for Row {
    fn class_name(&self) -> &'static str {
        CLASS
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.source.as_ref().map_or(0, |source| source.sheet.share_of_bytes())
    }

    fn children(&self) -> &[Value] {
        &self.held
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        match &self.source {
            Some(source) if self.own_cells() == Value::UNIT => vec![("arr", preview(&source.sheet, source.row))],
            _ => vec![("arr", NativeField::Value(self.own_cells()))],
        }
    }
}

/// The start of a row, for the inspector.
pub fn preview(sheet: &Sheet, row: usize) -> NativeField {
    const MOST_LETTERS: usize = 200;
    let letters = sheet.cells(row).flat_map(|cell| ", ".chars().chain(cell.chars()));
    NativeField::Text(letters.skip(2).take(MOST_LETTERS).collect())
}

fn row_of(heap: &Heap, value: Value) -> Outcome<&Row> {
    heap.native(value).ok_or_else(|| Fault::new(format!("This needs a row, but got {}.", heap.describe(value))))
}

/// A row's cells, under its owner's titles.
#[inline]
pub fn cells_of(heap: &Heap, value: Value) -> Outcome<Cells<'_>> {
    let row = row_of(heap, value)?;
    let titles = heap.array(row.owner()).map_or_else(|| titles_of(heap, row.owner()), Ok)?;
    Ok(row.cells(heap, titles))
}

/// The array that holds a row's cells from now on.
pub fn own_cells(heap: &mut Heap, value: Value) -> Outcome {
    let own = row_of(heap, value)?.own_cells();
    if own != Value::UNIT {
        return Ok(own);
    }
    let cells = cells_of(heap, value)?.to_vec();
    let own = into_values(heap, cells);
    if let Some(row) = heap.native_mut::<Row>(value) {
        row.held[1] = own;
    }
    Ok(own)
}

/// A separate row with the same cells.
pub fn copy_row(heap: &mut Heap, value: Value, owner: Value) -> Outcome {
    let row = row_of(heap, value)?.clone();
    let own = heap.shallow_copy(row.own_cells());
    Ok(heap.new_native(Row::new(owner, own, row.source)))
}
