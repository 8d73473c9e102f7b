//! The methods that read a table.

use super::cells::{CELL_BYTES, into_values};
use super::row_methods::{are_alike, entries, get, get_number, get_string, into_map};
use super::table::{CLASS, Grid, listed_rows, row_value, stored};
use super::{TITLE, saving};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::stop::checkpoint;
use crate::value::{Heap, Outcome};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "getRowCount",
            forms: &[""],
            summary: "Gives the number of rows. The header is not one.",
            example: with_table!("print(table.getRowCount());"),
            effects: Effects::READS,
            run: |cx, args| Ok(Grid::of(&cx.heap, args)?.slots.len().into()),
        },
        Builtin {
            name: "getColumnCount",
            forms: &[""],
            summary: "Gives the number of columns.",
            example: with_table!("print(table.getColumnCount());"),
            effects: Effects::READS,
            run: |cx, args| Ok(Grid::of(&cx.heap, args)?.titles.len().into()),
        },
        Builtin {
            name: "get",
            forms: &["row, column"],
            summary: "Gives a cell as it is, by its row's number and its column's title or number. A cell from a \
                      file is a string.",
            example: with_table!("print(table.get(1, \"name\"));"),
            effects: Effects::READS,
            run: get,
        },
        Builtin {
            name: "getNum",
            forms: &["row, column"],
            summary: "Gives a cell as a number. If it holds anything else, that is an error.",
            example: with_table!("print(table.getNum(0, \"legs\") + table.getNum(1, 1));"),
            effects: Effects::READS,
            run: get_number,
        },
        Builtin {
            name: "getString",
            forms: &["row, column"],
            summary: "Gives a cell as a string. An empty one is \"\".",
            example: with_table!("text(table.getString(0, \"name\"), 10, 50);"),
            effects: Effects::READS,
            run: get_string,
        },
        Builtin {
            name: "getRow",
            forms: &["row"],
            summary: "Gives a row by its number, counted from 0.",
            example: with_table!("print(table.getRow(1).getNum(\"legs\"));"),
            effects: Effects::HEAP,
            run: |cx, args| {
                let row = Grid::of(&cx.heap, args)?.row_at(args, 1)?;
                row_value(&mut cx.heap, args, row)
            },
        },
        Builtin { name: "getRows", forms: &[""], summary: "Gives the table's `rows`.", ..ROWS },
        Builtin {
            name: "getColumn",
            forms: &["column"],
            summary: "Makes an array of the cells of one column.",
            example: with_table!("print(table.getColumn(\"name\"));"),
            effects: Effects::HEAP,
            run: get_column,
        },
        Builtin {
            name: "getArray",
            forms: &[""],
            summary: "Copies the table into an array, with an array of cells for each row.",
            example: with_table!("print(table.getArray()[1][0]);"),
            effects: Effects::HEAP,
            run: get_array,
        },
        Builtin {
            name: "getObject",
            forms: &["[column]"],
            summary: "Copies the table into a map, with a map of cells for each row. A row's key is its cell in \
                      `column`, or else its number.",
            example: with_table!("print(table.getObject(\"name\")[\"hen\"][\"legs\"]);"),
            effects: Effects::HEAP,
            run: get_object,
        },
        Builtin {
            name: "toString",
            forms: &["[separator]"],
            summary: "Gives the text that `saveTable` would write.",
            example: with_table!("print(table.toString());"),
            effects: Effects::READS,
            run: saving::to_string,
        },
        Builtin {
            name: "equals",
            forms: &["other"],
            summary: "Tells whether two tables have the same titles and cells.",
            example: with_table!("print(table.equals(table.copy()));"),
            effects: Effects::READS,
            run: equals,
        },
    ],
    properties: &[
        ROWS,
        Builtin {
            name: "columns",
            forms: &[],
            summary: "The titles of the columns, as an array that the sketch may change. One with no title has `()`.",
            example: with_table!("print(table.columns);"),
            effects: Effects::READS,
            run: |cx, args| Ok(stored(&cx.heap, args.get(0), "columns").unwrap_or_default()),
        },
    ],
    ..Topic::EMPTY
};

const ROWS: Builtin = Builtin {
    name: "rows",
    forms: &[],
    summary: "The rows, as an array. Sorting or changing it changes the table.",
    example: with_table!("for row in table.rows {\n    print(row.getString(\"name\"));\n}"),
    effects: Effects::HEAP,
    run: |cx, args| listed_rows(&mut cx.heap, args),
};

fn get_column(cx: &mut Context, args: Args) -> Outcome {
    let grid = Grid::of(&cx.heap, args)?;
    let column = grid.column_at(args, 1)?;
    Heap::check_working_space(grid.slots.len() * CELL_BYTES)?;
    let cells = grid.rows().map(|cells| Ok(cells?.get(column).into_owned())).collect::<Outcome<_>>()?;
    Ok(into_values(&mut cx.heap, cells))
}

/// The number of rows, if there is room for a copy of every cell.
fn count_to_copy(heap: &Heap, args: Args) -> Outcome<usize> {
    let grid = Grid::of(heap, args)?;
    Heap::check_working_space(grid.slots.len().saturating_mul(grid.titles.len() + 1).saturating_mul(CELL_BYTES))?;
    Ok(grid.slots.len())
}

fn get_array(cx: &mut Context, args: Args) -> Outcome {
    let mut rows = Vec::new();
    for row in 0..count_to_copy(&cx.heap, args)? {
        checkpoint();
        cx.heap.check_overdraft()?;
        let cells = Grid::of(&cx.heap, args)?.cells(row)?.to_vec();
        rows.push(into_values(&mut cx.heap, cells));
    }
    Ok(cx.heap.new_array(rows))
}

fn get_object(cx: &mut Context, args: Args) -> Outcome {
    let column = (args.len() > 1).then(|| Grid::of(&cx.heap, args)?.column_at(args, 1)).transpose()?;
    let rows = cx.heap.new_map();
    for row in 0..count_to_copy(&cx.heap, args)? {
        checkpoint();
        cx.heap.check_overdraft()?;
        let cells = Grid::of(&cx.heap, args)?.cells(row)?;
        let (key, entries) =
            (column.map_or_else(|| row.to_string(), |it| cells.shown(it).into_owned()), entries(cells));
        let map = into_map(&mut cx.heap, entries);
        cx.heap.put_entry(rows, &key, map);
    }
    Ok(rows)
}

fn equals(cx: &mut Context, args: Args) -> Outcome {
    let own = Grid::of(&cx.heap, args)?;
    let Ok(other) = Grid::of(&cx.heap, Args(&args.0[1..])) else { return Ok(false.into()) };
    let has_same_rows = || own.rows().zip(other.rows()).all(|pair| matches!(pair, (Ok(a), Ok(b)) if are_alike(a, b)));
    let is_same_size = (own.slots.len(), own.titles.len()) == (other.slots.len(), other.titles.len());
    Ok((is_same_size && are_alike(own.header(), other.header()) && has_same_rows()).into())
}
