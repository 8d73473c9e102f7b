//! Loading a table, and starting an empty one.

use std::path::Path;

use super::TITLE;
use super::row::Row;
use super::sheet::{Layout, Sheet, read};
use super::table::{listed_rows, new_table};
use crate::api::state::files::unreadable;
use crate::api::{Args, Builtin, Context, Effects, Topic};
use crate::value::{Fault, Heap, Kind, Outcome, Value};

pub static TOPIC: Topic = Topic {
    title: TITLE,
    functions: &[
        Builtin {
            name: "loadTable",
            forms: &["file, [separator], [header], [then], [otherwise]"],
            summary: "Loads a CSV or TSV file as a table. With \"header\" or `true`, its first line names the \
                      columns. Commas, semicolons and tabs are recognised; give any other separator as a string. \
                      `then` is called with the table, and `otherwise` with the error's message.",
            example: "saveStrings([\"name,legs\", \"ant,6\"], \"animals.csv\");\n\
                      let table = loadTable(\"animals.csv\", \"header\");\nprint(table.getNum(0, \"legs\"));",
            effects: Effects::CALLS_BACK,
            run: load_table,
        },
        Builtin {
            name: "Table",
            forms: &["[rows]"],
            summary: "Makes a table, which is empty unless it is given an array of rows.",
            example: "let table = Table();\ntable.addColumn(\"x\");\ntable.addRow().setNum(\"x\", 12);",
            effects: Effects::HEAP,
            run: make_table,
        },
        Builtin {
            name: "TableRow",
            forms: &["[cells]", "line, [separator]"],
            summary: "Makes a row for `addRow`, from an array or from a line with commas between its cells.",
            example: with_table!("table.addRow(TableRow(\"cat,4\"));"),
            effects: Effects::HEAP,
            run: make_row,
        },
    ],
    ..Topic::EMPTY
};

fn separator_named(word: &str) -> Option<u8> {
    match word.to_ascii_lowercase().as_bytes() {
        b"csv" => Some(b','),
        b"ssv" => Some(b';'),
        b"tsv" => Some(b'\t'),
        [b'"' | b'\n' | b'\r'] => None,
        &[separator] => Some(separator),
        _ => None,
    }
}

/// The separator that an argument names or is.
pub fn separator_at(heap: &Heap, args: Args, index: usize) -> Outcome<u8> {
    let separator = heap.text(args.get(index)).and_then(separator_named);
    separator.ok_or_else(|| args.wrong(index, "\"csv\", \"tsv\" or one separator, such as \";\""))
}

/// As in p5.js 1.11, the options may come in any order.
fn load_table(cx: &mut Context, args: Args) -> Outcome {
    let name = args.text(&cx.heap, 0)?.to_owned();
    let extension = Path::new(&name).extension().and_then(|it| it.to_str()).filter(|it| it.len() > 1).unwrap_or("");
    let mut layout = Layout { separator: separator_named(extension).unwrap_or(b','), has_header: false };
    let mut callbacks = Vec::new();
    for (index, &option) in args.0.iter().enumerate().skip(1) {
        match (option.kind(), cx.heap.text(option)) {
            (Kind::Unit, _) => {}
            (Kind::Function, _) => callbacks.push(option),
            (Kind::Boolean, _) => layout.has_header = option == Value::TRUE,
            (_, Some(word)) if word.eq_ignore_ascii_case("header") => layout.has_header = true,
            (_, word) => {
                let expected = "\"header\", \"csv\", \"tsv\", one separator such as \";\", or a function";
                layout.separator = word.and_then(separator_named).ok_or_else(|| args.wrong(index, expected))?;
            }
        }
    }
    let is_workbook = ["xlsx", "xls", "ods", "numbers"].iter().any(|known| extension.eq_ignore_ascii_case(known));
    let loaded = match is_workbook {
        true => Err(unreadable(name.as_ref(), "it is a workbook. Save it from the spreadsheet as CSV in UTF-8")),
        false => load(cx, &name, layout),
    };
    match (loaded, &callbacks[..]) {
        (Ok(table), &[then, ..]) => cx.keeping(table, |cx| cx.call(then, &[table])).map(|_| table),
        (Err(fault), &[_, otherwise, ..]) => {
            let message = cx.heap.new_text(fault.message);
            cx.call(otherwise, &[message]).map(|_| Value::UNIT)
        }
        (result, _) => result,
    }
}

fn load(cx: &mut Context, name: &str, layout: Layout) -> Outcome {
    let text = cx.load_text(name)?;
    // A cell may take one byte of the file, and eight while it is parsed.
    Heap::check_room(2, text.len() * size_of::<usize>())?;
    let (titles, sheet) = read(name, &text, layout).map_err(|cause| unreadable(name.as_ref(), cause))?;
    if sheet.ends_in_totals() {
        let line = sheet.line(sheet.row_count() - 1);
        cx.warn(|| {
            Fault::new(format!(
                "Line {line} of {name} holds the totals of the rows above, and is loaded as one more row."
            ))
            .hint("Delete it from the file, or leave it out with `table.removeRow(table.getRowCount() - 1)`.")
        });
    }
    let mut titles: Vec<_> = titles.into_iter().map(|title| cx.heap.new_text(title)).collect();
    titles.resize(sheet.width(), Value::UNIT);
    new_table(&mut cx.heap, titles, sheet)
}

fn make_table(cx: &mut Context, args: Args) -> Outcome {
    let rows = if args.is_empty() { Vec::new() } else { args.array(&cx.heap, 0)?.to_vec() };
    let table = new_table(&mut cx.heap, Vec::new(), Sheet::default())?;
    // So that the sketch may set `rows` before it has read them.
    listed_rows(&mut cx.heap, Args(&[table]))?;
    for row in rows {
        crate::stop::checkpoint();
        cx.heap.check_overdraft()?;
        let added = super::editing::add_row(&mut cx.heap, table, row)?;
        added.ok_or_else(|| args.wrong(0, "an array of rows, or of arrays"))?;
    }
    Ok(table)
}

fn make_row(cx: &mut Context, args: Args) -> Outcome {
    let cells = match (cx.heap.array(args.get(0)), cx.heap.text(args.get(0))) {
        (Some(cells), _) => cells.to_vec(),
        (_, Some(line)) if !line.is_empty() => {
            let separator = char::from(if args.len() > 1 { separator_at(&cx.heap, args, 1)? } else { b',' });
            Heap::check_working_space(line.matches(separator).count() * super::cells::CELL_BYTES)?;
            let line = line.to_owned();
            line.split(separator).map(|cell| cx.heap.new_text(cell)).collect()
        }
        (_, None) if !args.is_empty() => return Err(args.wrong(0, "an array or a string")),
        _ => Vec::new(),
    };
    let (titles, cells) = (cx.heap.new_array(Vec::new()), cx.heap.new_array(cells));
    Ok(cx.heap.new_native(Row::new(titles, cells, None)))
}
