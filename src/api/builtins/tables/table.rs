//! A table as a value.

use std::rc::Rc;

use super::cells::Cells;
use super::row::{Row, Source};
use super::sheet::Sheet;
use crate::api::Args;
use crate::value::{Fault, Heap, Native, NativeField, Outcome, Value, plural};

pub const CLASS: &str = "Table";

/// Its titles are in the ordinary field `columns`, which a sketch may change or replace. Its rows move to the field
/// `rows` when that is first read.
#[derive(Clone, Default)]
pub struct Table {
    pub sheet: Rc<Sheet>,
    /// For each row, a [`Row`] or the number of a row of the sheet.
    slots: Rc<Vec<Value>>,
}

impl Native for Table {
    fn class_name(&self) -> &'static str {
        CLASS
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        if self.sheet.file.is_empty() { CLASS.to_owned() } else { format!("{CLASS}({})", self.sheet.file) }
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + self.sheet.share_of_bytes() + size_of_val(&self.slots[..]) / Rc::strong_count(&self.slots)
    }

    fn children(&self) -> &[Value] {
        &self.slots
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        const SHOWN: [&str; 10] =
            ["row 0", "row 1", "row 2", "row 3", "row 4", "row 5", "row 6", "row 7", "row 8", "row 9"];
        let shown = |slot: &Value| match slot.as_count() {
            Some(row) => super::row::preview(&self.sheet, row),
            None => NativeField::Value(*slot),
        };
        let count = ("rows", NativeField::Value(self.slots.len().into()));
        std::iter::once(count).chain(SHOWN.into_iter().zip(self.slots.iter().map(shown))).collect()
    }
}

/// A table of all the rows of a sheet.
pub fn new_table(heap: &mut Heap, titles: Vec<Value>, sheet: Sheet) -> Outcome {
    let slots = (0..sheet.row_count()).map(Value::from).collect();
    with_slots(heap, titles, Rc::new(sheet), slots)
}

pub fn with_slots(heap: &mut Heap, titles: Vec<Value>, sheet: Rc<Sheet>, slots: Vec<Value>) -> Outcome {
    let table = heap.new_native(Table { sheet, slots: Rc::new(slots) });
    set_array(heap, table, "columns", titles)?;
    Ok(table)
}

pub fn set_array(heap: &mut Heap, table: Value, field: &str, items: Vec<Value>) -> Outcome {
    let (name, array) = (heap.names.intern(field), heap.new_array(items));
    heap.write_field(table, name, array).map(|()| array)
}

#[inline]
pub fn stored(heap: &Heap, table: Value, field: &str) -> Option<Value> {
    heap.entry(heap.fields_of(table)?, field)
}

#[cold]
fn not_an_array(heap: &Heap, field: &str, value: Value) -> Box<Fault> {
    Fault::new(format!("A table's `{field}` must be an array, but is {}.", heap.describe(value)))
}

#[inline]
pub fn titles_of(heap: &Heap, table: Value) -> Outcome<&[Value]> {
    let columns = stored(heap, table, "columns").unwrap_or_default();
    heap.array(columns).ok_or_else(|| not_an_array(heap, "columns", columns))
}

/// A table, opened for reading.
pub struct Grid<'h> {
    pub heap: &'h Heap,
    pub titles: &'h [Value],
    pub slots: &'h [Value],
    pub sheet: &'h Rc<Sheet>,
    is_listed: bool,
}

impl<'h> Grid<'h> {
    /// The table that is the first argument.
    #[inline]
    pub fn of(heap: &'h Heap, args: Args) -> Outcome<Self> {
        let Table { sheet, slots } = args.native(heap, 0, "a table")?;
        let listed = stored(heap, args.get(0), "rows");
        let slots = match listed {
            Some(rows) => heap.array(rows).ok_or_else(|| not_an_array(heap, "rows", rows))?,
            None => slots,
        };
        Ok(Self { heap, titles: titles_of(heap, args.get(0))?, slots, sheet, is_listed: listed.is_some() })
    }

    /// The number of a row, from an argument.
    #[inline]
    pub fn row_at(&self, args: Args, index: usize) -> Outcome<usize> {
        let (row, count) = (args.count(index)?, self.slots.len());
        if row < count {
            return Ok(row);
        }
        Err(Fault::new(format!("There is no row {row} in this table, which has {}.", plural(count, "row")))
            .hint("Rows are counted from 0, and the header is not one of them."))
    }

    /// Where the sheet has a row that is not a value yet.
    #[inline]
    pub fn place_in_sheet(&self, row: usize) -> Option<usize> {
        self.slots[row].as_count().filter(|_| !self.is_listed)
    }

    #[inline]
    pub fn cells(&self, row: usize) -> Outcome<Cells<'h>> {
        if let Some(place) = self.place_in_sheet(row) {
            return Ok(Cells { heap: self.heap, titles: self.titles, own: None, source: Some((self.sheet, place)) });
        }
        match self.heap.native::<Row>(self.slots[row]) {
            Some(row) => Ok(row.cells(self.heap, self.titles)),
            None => Err(Fault::new(format!(
                "A table's `rows` must all be rows, but item {row} is {}.",
                self.heap.describe(self.slots[row])
            ))
            .hint("Add a row with `addRow`.")),
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = Outcome<Cells<'h>>> {
        (0..self.slots.len()).inspect(|_| crate::stop::checkpoint()).map(|row| self.cells(row))
    }

    /// The number of a column, from an argument that gives its number or its title.
    pub fn column_at(&self, args: Args, index: usize) -> Outcome<usize> {
        self.rows().next().unwrap_or(Ok(self.header()))?.column_at(args, index)
    }

    /// The titles, as a row.
    pub fn header(&self) -> Cells<'h> {
        Cells { heap: self.heap, titles: self.titles, own: Some(self.titles), source: None }
    }
}

/// The rows of the table that is the first argument, to which `extra` may be added.
pub fn slots_mut<'h>(heap: &'h mut Heap, args: Args, extra: usize) -> Outcome<&'h mut Vec<Value>> {
    match stored(heap, args.get(0), "rows") {
        Some(rows) => heap.grow_array(rows, extra),
        None => {
            heap.charge(extra * size_of::<Value>());
            let table = heap.native_mut::<Table>(args.get(0)).ok_or_else(|| args.wrong(0, "a table"))?;
            Ok(Rc::make_mut(&mut table.slots))
        }
    }
}

/// A row of the table that is the first argument. It is the same value each time.
pub fn row_value(heap: &mut Heap, args: Args, row: usize) -> Outcome {
    let grid = Grid::of(heap, args)?;
    let Some(place) = grid.place_in_sheet(row) else { return grid.cells(row).map(|_| grid.slots[row]) };
    let source = Source { sheet: grid.sheet.clone(), row: place };
    let value = heap.new_native(Row::new(args.get(0), Value::UNIT, Some(source)));
    slots_mut(heap, args, 0)?[row] = value;
    Ok(value)
}

/// The field `rows` of the table that is the first argument.
pub fn listed_rows(heap: &mut Heap, args: Args) -> Outcome {
    let (table, grid) = (args.get(0), Grid::of(heap, args)?);
    if let Some(rows) = stored(heap, table, "rows") {
        return Ok(rows);
    }
    Heap::check_working_space(grid.slots.len() * super::row::ROW_BYTES)?;
    let sheet = grid.sheet.clone();
    let mut rows = std::mem::take(slots_mut(heap, args, 0)?);
    for slot in &mut rows {
        if let Some(row) = slot.as_count() {
            *slot = heap.new_native(Row::new(table, Value::UNIT, Some(Source { sheet: sheet.clone(), row })));
        }
    }
    set_array(heap, table, "rows", rows)
}
