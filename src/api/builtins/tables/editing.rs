//! The methods that change a table.

use std::borrow::Cow;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::TITLE;
use super::cells::{Cell, into_values};
use super::row::{Row, cells_of, copy_row};
use super::row_methods::{are_alike, set, set_number, set_string};
use super::sheet::Sheet;
use super::table::{CLASS, Grid, Table, set_array, slots_mut, stored, with_slots};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "set",
            forms: &["row, column, value"],
            summary: "Puts any value in a cell.",
            example: with_table!("table.set(0, \"name\", \"bee\");"),
            effects: Effects::HEAP,
            run: set,
        },
        Builtin {
            name: "setNum",
            forms: &["row, column, number"],
            summary: "Puts a number in a cell.",
            example: with_table!("table.setNum(0, \"legs\", 5);"),
            effects: Effects::HEAP,
            run: set_number,
        },
        Builtin {
            name: "setString",
            forms: &["row, column, text"],
            summary: "Puts a value in a cell as text, which it stays in a spreadsheet.",
            example: with_table!("table.setString(0, \"name\", \"007\");"),
            effects: Effects::HEAP,
            run: set_string,
        },
        Builtin {
            name: "addRow",
            forms: &["[row]"],
            summary: "Adds a row at the end, and gives it. It is empty, unless it is given as a row or an array. A \
                      row that is in a table already is copied.",
            example: with_table!("let row = table.addRow();\nrow.setString(\"name\", \"cat\");"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let given = if args.len() > 1 { args.get(1) } else { cx.heap.new_array(Vec::new()) };
                add_row(&mut cx.heap, args.get(0), given)?.ok_or_else(|| args.wrong(1, "a row or an array"))
            },
        },
        Builtin {
            name: "removeRow",
            forms: &["row"],
            summary: "Takes out a row by its number. The later ones move up.",
            example: with_table!("table.removeRow(0);"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let row = Grid::of(&cx.heap, args)?.row_at(args, 1)?;
                remove_rows(&mut cx.heap, args, row..row + 1)
            },
        },
        Builtin {
            name: "clearRows",
            forms: &[""],
            summary: "Takes out every row, and keeps the columns.",
            example: with_table!("table.clearRows();"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let count = Grid::of(&cx.heap, args)?.slots.len();
                remove_rows(&mut cx.heap, args, 0..count)
            },
        },
        Builtin {
            name: "addColumn",
            forms: &["[title]"],
            summary: "Adds an empty column at the end.",
            example: with_table!("table.addColumn(\"wings\");\ntable.setNum(1, \"wings\", 2);"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let columns = stored(&cx.heap, args.get(0), "columns").unwrap_or_default();
                cx.heap.grow_array(columns, 1)?.push(args.get(1));
                Ok(Value::UNIT)
            },
        },
        Builtin {
            name: "removeColumn",
            forms: &["column"],
            summary: "Takes out a column, by its title or number.",
            example: with_table!("table.removeColumn(\"legs\");"),
            effects: Effects::HEAP,
            run: remove_column,
        },
        Builtin {
            name: "removeTokens",
            forms: &["letters, [column]"],
            summary: "Takes each of these letters out of the text in one column, or in all.",
            example: with_table!("table.removeTokens(\"$%\", \"name\");"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let unwanted: FxHashSet<_> = args.text(&cx.heap, 1)?.chars().collect();
                edit_text(&mut cx.heap, args, 2, |text| text.replace(|letter| unwanted.contains(&letter), "").into())
            },
        },
        Builtin {
            name: "trim",
            forms: &["[column]"],
            summary: "Takes the spaces off both ends of the text in one column, or in all.",
            example: with_table!("table.trim();"),
            effects: Effects::HEAP,
            run: |cx, args| edit_text(&mut cx.heap, args, 1, |text| text.trim().into()),
        },
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate table, with separate rows.",
            example: with_table!("let spare = table.copy();\ntable.clearRows();\nprint(spare.getRowCount());"),
            effects: Effects::HEAP,
            run: copy,
        },
    ],
    ..Topic::EMPTY
};

/// Returns the row as it is in the table, or `None` if `given` is neither a row nor an array.
pub fn add_row(heap: &mut Heap, table: Value, given: Value) -> Outcome<Option<Value>> {
    let row = if heap.array(given).is_some() {
        let cells = heap.shallow_copy(given);
        heap.new_native(Row::new(table, cells, None))
    } else if heap.native::<Row>(given).is_some() {
        adopt(heap, table, given)?
    } else {
        return Ok(None);
    };
    slots_mut(heap, Args(&[table]), 1)?.push(row);
    Ok(Some(row))
}

/// Each cell stays under its title. A table with no columns yet takes those of the row.
fn adopt(heap: &mut Heap, table: Value, given: Value) -> Outcome {
    let (header, cells) = (Grid::of(heap, Args(&[table]))?.header(), cells_of(heap, given)?);
    let own_header = super::cells::Cells { own: Some(cells.titles), source: None, ..cells };
    let mut places = Vec::new();
    if !are_alike(header, own_header) {
        for column in 0..header.count() {
            checkpoint();
            places.push(header.text(column).map_or(Ok(None), |title| cells.column_titled(title))?);
        }
    }
    if places.iter().any(Option::is_some) {
        let cell = |place: Option<usize>| place.map_or(Cell::Held(Value::UNIT), |it| cells.get(it).into_owned());
        let moved = places.into_iter().map(cell).collect();
        let (moved, source) = (into_values(heap, moved), heap.native::<Row>(given).and_then(|row| row.source.clone()));
        return Ok(heap.new_native(Row::new(table, moved, source)));
    }
    if header.count() == 0 && !cells.titles.is_empty() {
        let titles = cells.titles.to_vec();
        set_array(heap, table, "columns", titles)?;
    }
    let is_free = heap.native::<Row>(given).is_some_and(|row| heap.array(row.owner()).is_some());
    match heap.native_mut::<Row>(given).filter(|_| is_free) {
        Some(row) => row.set_owner(table),
        None => return copy_row(heap, given, table),
    }
    Ok(given)
}

/// A row that the sketch still holds keeps its cells and their titles.
fn remove_rows(heap: &mut Heap, args: Args, rows: std::ops::Range<usize>) -> Outcome {
    let titles = Grid::of(heap, args)?.titles.to_vec();
    let titles = heap.new_array(titles);
    let removed: Vec<_> = slots_mut(heap, args, 0)?.drain(rows).collect();
    for slot in removed {
        if let Some(row) = heap.native_mut::<Row>(slot).filter(|row| row.owner() == args.get(0)) {
            row.set_owner(titles);
        }
    }
    Ok(Value::UNIT)
}

fn remove_column(cx: &mut Context, args: Args) -> Outcome {
    let column = Grid::of(&cx.heap, args)?.column_at(args, 1)?;
    let mut arrays = replace_sheets(&mut cx.heap, args, |sheet| sheet.without_column(column))?;
    arrays.extend(stored(&cx.heap, args.get(0), "columns"));
    for array in arrays {
        if let Some(cells) = cx.heap.array_mut(array).filter(|cells| column < cells.len()) {
            cells.remove(column);
        }
    }
    Ok(Value::UNIT)
}

/// Edits the strings of the column at `args[index]`, or of all if that is left out.
fn edit_text(heap: &mut Heap, args: Args, index: usize, edit: impl Fn(&str) -> Cow<'_, str>) -> Outcome {
    let only = (args.len() > index).then(|| Grid::of(heap, args)?.column_at(args, index)).transpose()?;
    let is_chosen = |column| only.is_none_or(|only| only == column);
    let edited = |sheet: &Sheet| sheet.edited(|column, text| if is_chosen(column) { edit(text) } else { text.into() });
    for array in replace_sheets(heap, args, edited)? {
        for column in (0..heap.length(array).unwrap_or(0)).filter(|&column| is_chosen(column)) {
            checkpoint();
            heap.check_overdraft()?;
            let text = heap.array(array).and_then(|cells| heap.text(cells[column]));
            if let Some(text) = text.and_then(|text| Some(edit(text)).filter(|new| new != text)).map(Cow::into_owned) {
                let text = heap.new_text(text);
                heap.write_item(array, column.into(), text)?;
            }
        }
    }
    Ok(Value::UNIT)
}

/// Changes each sheet that the table's rows come from, and returns the arrays of the rows with cells of their own.
fn replace_sheets(heap: &mut Heap, args: Args, change: impl Fn(&Sheet) -> Sheet) -> Outcome<FxHashSet<Value>> {
    let grid = Grid::of(heap, args)?;
    let rows: FxHashSet<_> = grid.slots.iter().copied().filter(|slot| slot.as_number().is_none()).collect();
    let (mut changed, mut arrays) = (FxHashMap::default(), FxHashSet::default());
    let mut replace = |sheet: &mut Rc<Sheet>| {
        // The old one is kept, so that no new one gets its address.
        let (_, new) = changed.entry(Rc::as_ptr(sheet)).or_insert_with(|| (sheet.clone(), Rc::new(change(sheet))));
        *sheet = new.clone();
    };
    if let Some(table) = heap.native_mut::<Table>(args.get(0)) {
        replace(&mut table.sheet);
    }
    for row in rows {
        let Some(row) = heap.native_mut::<Row>(row) else { continue };
        row.source.iter_mut().for_each(|source| replace(&mut source.sheet));
        arrays.insert(row.own_cells());
    }
    heap.charge(changed.values().map(|(_, new)| new.share_of_bytes() * Rc::strong_count(new)).sum());
    Ok(arrays)
}

fn copy(cx: &mut Context, args: Args) -> Outcome {
    let grid = Grid::of(&cx.heap, args)?;
    grid.rows().try_for_each(|cells| cells.map(drop))?;
    let (titles, sheet, mut slots) = (grid.titles.to_vec(), grid.sheet.clone(), grid.slots.to_vec());
    let table = with_slots(&mut cx.heap, titles, sheet, Vec::new())?;
    for slot in slots.iter_mut().filter(|slot| slot.as_number().is_none()) {
        cx.heap.check_overdraft()?;
        *slot = copy_row(&mut cx.heap, *slot, table)?;
    }
    let count = slots.len();
    *slots_mut(&mut cx.heap, Args(&[table]), count)? = slots;
    Ok(table)
}
