//! The methods that find rows.

use super::TITLE;
use super::cells::{Cell, Cells};
use super::table::{CLASS, Grid, row_value};
use crate::api::builtins::patterns::text_test;
use crate::api::{Args, Builtin, Effects, Owner, Topic};
use crate::value::{Heap, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(CLASS),
    functions: &[
        Builtin {
            name: "findRow",
            forms: &["value, column"],
            summary: "Gives the first row with this value in a column, or `()`. Cells from a file are strings, so \
                      look for \"6\" there, and not 6.",
            example: with_table!("print(table.findRow(\"hen\", \"name\").getNum(\"legs\"));"),
            effects: Effects::HEAP,
            run: |cx, args| Ok(find(&mut cx.heap, args, 1)?.pop().unwrap_or_default()),
        },
        Builtin {
            name: "findRows",
            forms: &["value, column"],
            summary: "Makes an array of the rows with this value in a column.",
            example: with_table!("print(table.findRows(6, \"legs\").length);"),
            effects: Effects::HEAP,
            run: |cx, args| find(&mut cx.heap, args, usize::MAX).map(|rows| cx.heap.new_array(rows)),
        },
        Builtin {
            name: "matchRow",
            forms: &["pattern, column"],
            summary: "Gives the first row whose cell in a column matches a regular expression, or `()`.",
            example: with_table!("print(table.matchRow(\"^h\", \"name\").arr);"),
            effects: Effects::HEAP,
            run: |cx, args| Ok(matching(&mut cx.heap, args, 1)?.pop().unwrap_or_default()),
        },
        Builtin {
            name: "matchRows",
            forms: &["pattern, column"],
            summary: "Makes an array of the rows whose cell in a column matches a regular expression.",
            example: with_table!("print(table.matchRows(\"n\", \"name\").length);"),
            effects: Effects::HEAP,
            run: |cx, args| matching(&mut cx.heap, args, usize::MAX).map(|rows| cx.heap.new_array(rows)),
        },
    ],
    ..Topic::EMPTY
};

fn find(heap: &mut Heap, args: Args, most: usize) -> Outcome<Vec<Value>> {
    rows_where(heap, args, most, |cells, column| {
        Ok(match cells.get(column) {
            Cell::Loaded(text) => cells.heap.text(args.get(1)) == Some(&text),
            Cell::Held(value) => cells.heap.same(value, args.get(1)),
        })
    })
}

fn matching(heap: &mut Heap, args: Args, most: usize) -> Outcome<Vec<Value>> {
    let is_match = text_test(heap, args, 1)?;
    rows_where(heap, args, most, |cells, column| is_match(&cells.shown(column)))
}

/// The first `most` rows whose cell in the column passes a test.
fn rows_where(
    heap: &mut Heap,
    args: Args,
    most: usize,
    passes: impl Fn(Cells, usize) -> Outcome<bool>,
) -> Outcome<Vec<Value>> {
    let grid = Grid::of(heap, args)?;
    let (column, mut found) = (grid.column_at(args, 2)?, Vec::new());
    for (row, cells) in grid.rows().enumerate() {
        found.extend(passes(cells?, column)?.then_some(row));
        if found.len() == most {
            break;
        }
    }
    found.into_iter().map(|row| row_value(heap, args, row)).collect()
}
