//! What a row can do. A table does the same to a row that it is given the number of.

use super::TITLE;
use super::cells::{Cell, Cells};
use super::row::{CLASS, Row, cells_of, copy_row, own_cells};
use super::sheet::Marks;
use super::table::{Grid, Table, row_value};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "get",
            forms: &["column"],
            summary: "Gives a cell as it is, by its column's title or number. A cell from a file is a string.",
            example: with_table!("print(table.getRow(0).get(\"name\"));"),
            effects: Effects::READS,
            run: get,
        },
        Builtin {
            name: "getNum",
            forms: &["column"],
            summary: "Gives a cell as a number. If it holds anything else, that is an error.",
            example: with_table!("print(table.getRow(0).getNum(\"legs\") / 2);"),
            effects: Effects::READS,
            run: get_number,
        },
        Builtin {
            name: "getString",
            forms: &["column"],
            summary: "Gives a cell as a string.",
            example: with_table!("print(table.getRow(0).getString(\"legs\").length);"),
            effects: Effects::READS,
            run: get_string,
        },
        Builtin {
            name: "set",
            forms: &["column, value"],
            summary: "Puts any value in a cell.",
            example: with_table!("table.getRow(0).set(\"name\", \"bee\");"),
            effects: Effects::HEAP,
            run: set,
        },
        Builtin {
            name: "setNum",
            forms: &["column, number"],
            summary: "Puts a number in a cell.",
            example: with_table!("table.getRow(0).setNum(\"legs\", 5);"),
            effects: Effects::HEAP,
            run: set_number,
        },
        Builtin {
            name: "setString",
            forms: &["column, text"],
            summary: "Puts a value in a cell as text, which it stays in a spreadsheet.",
            example: with_table!("table.getRow(0).setString(\"name\", \"007\");"),
            effects: Effects::HEAP,
            run: set_string,
        },
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate row, which is in no table.",
            example: with_table!("table.addRow(table.getRow(0).copy());"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let titles = cells_of(&cx.heap, args.get(0))?.titles.to_vec();
                let titles = cx.heap.new_array(titles);
                copy_row(&mut cx.heap, args.get(0), titles)
            },
        },
        Builtin {
            name: "equals",
            forms: &["other"],
            summary: "Tells whether two rows have the same cells.",
            example: with_table!("print(table.getRow(0).equals(table.getRow(1)));"),
            effects: Effects::READS,
            run: |cx, args| {
                let own = cells_of(&cx.heap, args.get(0))?;
                Ok(cells_of(&cx.heap, args.get(1)).is_ok_and(|other| are_alike(own, other)).into())
            },
        },
    ],
    properties: &[
        Builtin {
            name: "arr",
            forms: &[],
            summary: "The row's cells, as an array. Changing an item changes the row.",
            example: with_table!("print(table.getRow(0).arr);"),
            effects: Effects::HEAP,
            run: |cx, args| own_cells(&mut cx.heap, args.get(0)),
        },
        Builtin {
            name: "obj",
            forms: &[],
            summary: "A copy of the row, as a map from each column's title to its cell.",
            example: with_table!("print(table.getRow(0).obj[\"legs\"]);"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let entries = entries(cells_of(&cx.heap, args.get(0))?);
                Ok(into_map(&mut cx.heap, entries))
            },
        },
        Builtin {
            name: "table",
            forms: &[],
            summary: "The table that the row is in, or `()`.",
            example: with_table!("print(table.getRow(0).table == table);"),
            effects: Effects::READS,
            run: |cx, args| {
                let owner = args.native::<Row>(&cx.heap, 0, "a row")?.owner();
                Ok(cx.heap.native::<Table>(owner).map_or(Value::UNIT, |_| owner))
            },
        },
    ],
    ..Topic::EMPTY
};

/// Cells count as alike if they are shown alike, so a number equals its text in a file.
pub fn are_alike(one: Cells, other: Cells) -> bool {
    (0..one.count().max(other.count())).all(|column| one.shown(column) == other.shown(column))
}

/// Each cell, with its column's title or else its number.
pub fn entries(cells: Cells) -> Vec<(String, Cell<'static>)> {
    let key = |column: usize| {
        let title = cells.titles.get(column).and_then(|&title| cells.heap.key(title));
        title.map_or_else(|| column.to_string(), String::from)
    };
    (0..cells.count().max(cells.titles.len())).map(|column| (key(column), cells.get(column).into_owned())).collect()
}

pub fn into_map(heap: &mut Heap, entries: Vec<(String, Cell)>) -> Value {
    let map = heap.new_map();
    for (key, cell) in entries {
        let value = cell.into_value(heap);
        heap.put_entry(map, &key, value);
    }
    map
}

/// The row and the column that a call on a row or on a table names.
#[inline]
fn locate<'h>(heap: &'h Heap, args: Args) -> Outcome<(Cells<'h>, usize)> {
    let (cells, index) = match heap.native::<Table>(args.get(0)) {
        Some(_) => {
            let grid = Grid::of(heap, args)?;
            (grid.cells(grid.row_at(args, 1)?)?, 2)
        }
        None => (cells_of(heap, args.get(0))?, 1),
    };
    Ok((cells, cells.column_at(args, index)?))
}

pub fn get(cx: &mut Context, args: Args) -> Outcome {
    let (cells, column) = locate(&cx.heap, args)?;
    let cell = cells.get(column).into_owned();
    Ok(cell.into_value(&mut cx.heap))
}

pub fn get_number(cx: &mut Context, args: Args) -> Outcome {
    let (cells, column) = locate(&cx.heap, args)?;
    cells.number(column).map(Value::from)
}

pub fn get_string(cx: &mut Context, args: Args) -> Outcome {
    let cell = get(cx, args)?;
    as_text(&mut cx.heap, cell)
}

fn as_text(heap: &mut Heap, value: Value) -> Outcome {
    if value.is_text() { Ok(value) } else { heap.concatenate(&[value]) }
}

pub fn set(cx: &mut Context, args: Args) -> Outcome {
    store(&mut cx.heap, args, args.get(args.len() - 1))
}

pub fn set_number(cx: &mut Context, args: Args) -> Outcome {
    let last = args.len() - 1;
    let number = match cx.heap.text(args.get(last)) {
        Some(text) => Marks::PLAIN.number(text).map_err(|_| args.wrong(last, "a number"))?,
        None => args.number(last)?,
    };
    store(&mut cx.heap, args, number.into())
}

pub fn set_string(cx: &mut Context, args: Args) -> Outcome {
    let text = as_text(&mut cx.heap, args.get(args.len() - 1))?;
    store(&mut cx.heap, args, text)
}

fn store(heap: &mut Heap, args: Args, value: Value) -> Outcome {
    let (_, column) = locate(heap, args)?;
    let row = match heap.native::<Table>(args.get(0)) {
        Some(_) => row_value(heap, args, args.count(1)?)?,
        None => args.get(0),
    };
    let own = own_cells(heap, row)?;
    let missing = (column + 1).saturating_sub(heap.length(own).unwrap_or(0));
    let cells = heap.grow_array(own, missing)?;
    cells.resize(cells.len() + missing, Value::UNIT);
    cells[column] = value;
    Ok(Value::UNIT)
}
