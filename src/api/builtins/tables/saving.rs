//! Writes a table as CSV, TSV or HTML.

use std::borrow::Cow;
use std::path::Path;

use super::TITLE;
use super::cells::{Cell, Cells};
use super::loading::separator_at;
use super::sheet::{Flaw, guarded};
use super::table::{Grid, Table};
use crate::api::builtins::images::saving::file_name;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::files::is_formula;
use crate::value::{Fault, Heap, Kind, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    functions: &[Builtin {
        name: "saveTable",
        forms: &["table, name, [extension]"],
        summary: "Saves a table as csv, unless the name or the extension says tsv or html. Text that a spreadsheet \
                  would take for a formula or a number gets an apostrophe in front, which `loadTable` takes off.",
        example: with_table!("saveTable(table, \"animals.csv\");"),
        effects: Effects::OUTSIDE.and(Effects::HEAP),
        run: save_table,
    }],
    ..Topic::EMPTY
};

pub fn is_table(heap: &Heap, value: Value) -> bool {
    heap.native::<Table>(value).is_some()
}

pub fn save_table(cx: &mut Context, args: Args) -> Outcome {
    let (grid, name) = (Grid::of(&cx.heap, args)?, file_name(cx, args, 1, "csv")?);
    let mut text = match &*Path::new(&name).extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "csv" | "txt" => separated(&grid, ',')?,
        "tsv" => separated(&grid, '\t')?,
        "html" => {
            let page = page(&grid)?;
            return cx.save_markup(&name, page.as_bytes());
        }
        _ => {
            return Err(
                Fault::new(format!("A table cannot be saved as {name}.")).hint("End the name in .csv, .tsv or .html.")
            );
        }
    };
    // Without a byte-order mark, Excel does not read the file as UTF-8.
    if !text.is_ascii() {
        text.insert(0, '\u{feff}');
    }
    cx.save_file(&name, text.as_bytes())
}

pub fn to_string(cx: &mut Context, args: Args) -> Outcome {
    let separator = if args.len() > 1 { separator_at(&cx.heap, args, 1)? } else { b',' };
    let mut text = separated(&Grid::of(&cx.heap, args)?, separator.into())?;
    text.pop();
    Ok(cx.heap.new_text(text))
}

/// The header, unless no column has a title.
fn header<'h>(grid: &Grid<'h>) -> Option<Cells<'h>> {
    grid.titles.iter().any(|&title| title != Value::UNIT).then(|| grid.header())
}

fn width(grid: &Grid) -> Outcome<usize> {
    grid.rows().try_fold(grid.titles.len(), |width, cells| Ok(width.max(cells?.count())))
}

/// This does its own quoting, since the `csv` crate's writer knows only the one separator. A spreadsheet in another
/// country would split `a;=1+1`, and run the second half.
fn separated(grid: &Grid, separator: char) -> Outcome<String> {
    let (width, mut out) = (width(grid)?, String::new());
    for (line, cells) in header(grid).map(Ok).into_iter().chain(grid.rows()).enumerate() {
        let (cells, start) = (cells?, out.len());
        for column in 0..width {
            out.extend((column > 0).then_some(separator));
            let text = spreadsheet_cell(cells, column);
            let is_last_and_empty = text.is_empty() && column + 1 == width;
            // Loading drops empty rows and empty last columns, unless they end in `""`.
            let is_quoted = is_last_and_empty && (line == 0 || out.len() - start == column)
                || text.contains([separator, ',', ';', '\t', '"', '\n', '\r'])
                || out.is_empty() && (text.starts_with("```") || text.to_lowercase().starts_with("sep="));
            match is_quoted {
                true => out.extend(["\"", &text.replace('"', "\"\""), "\""]),
                false => out.push_str(&text),
            }
            Heap::check_text_length(out.len())?;
        }
        out.push('\n');
    }
    Ok(out)
}

fn spreadsheet_cell(cells: Cells<'_>, column: usize) -> Cow<'_, str> {
    let text = cells.shown(column);
    let is_bare = match cells.get(column) {
        Cell::Held(value) if !value.is_text() => {
            value.is(Kind::Boolean) || value.as_number().is_some_and(f64::is_finite)
        }
        _ => stays_as_loaded(cells, column, &text),
    };
    match text {
        _ if is_bare => text,
        Cow::Borrowed(text) => guarded(text),
        Cow::Owned(text) => guarded(&text).into_owned().into(),
    }
}

/// Numbers and dates from a file are strings here, but go back as they came.
fn stays_as_loaded(cells: Cells, column: usize, text: &str) -> bool {
    const EXACT_DIGITS: usize = 15;
    let Some((sheet, row, column)) = cells.origin(column) else { return false };
    // A spreadsheet would drop the zeros of a postcode, and the end of a long serial number.
    let is_code = text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() > EXACT_DIGITS || text.len() > 1 && text.starts_with('0'));
    !sheet.is_guarded(row, column)
        && match sheet.marks(column).number(text) {
            Ok(number) => number.is_finite() && !is_code,
            Err(Flaw::Ambiguous(_)) => false,
            Err(_) => !is_formula(text) && !text.starts_with('\'') && text.trim() == text,
        }
}

fn page(grid: &Grid) -> Outcome<String> {
    const TOP: &str = "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n<title>Table</title>\n\
                       <style>th, td { white-space: pre-wrap; }</style>\n</head>\n<body>\n<table>\n";
    let (width, mut out) = (width(grid)?, TOP.to_owned());
    let titles = header(grid).map(|cells| ("th", Ok(cells)));
    for (tag, cells) in titles.into_iter().chain(grid.rows().map(|cells| ("td", cells))) {
        let cells = cells?;
        out.push_str("<tr>");
        for column in 0..width {
            out.extend(["<", tag, ">", &html_escape::encode_text(&cells.shown(column)), "</", tag, ">"]);
            Heap::check_text_length(out.len())?;
        }
        out.push_str("</tr>\n");
    }
    Ok(out + "</table>\n</body>\n</html>\n")
}
