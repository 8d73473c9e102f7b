//! `addData` and `normalizeData`.

use std::rc::Rc;

use super::network::{Network, Purpose};
use super::rows::{Side, label};
use crate::api::{Args, Context};
use crate::neural::{Column, Table};
use crate::value::{Fault, Heap, Kind, Outcome, Value};

/// The most inputs, outputs, or labels of one of them.
pub const MOST_COLUMNS: usize = 10_000;
const MOST_CELLS: usize = 10_000_000;

/// An example that has been checked, and is yet to be stored.
#[derive(Default)]
struct Example {
    cells: Vec<f64>,
    /// Each with the position of its column, counting the inputs first.
    new_labels: Vec<(usize, String)>,
}

impl Example {
    /// `may_extend` says whether a column can take this value as a label that it has not seen.
    fn read(
        &mut self,
        heap: &Heap,
        side: Side,
        row: Value,
        may_extend: impl Fn(&Column, Value) -> bool,
    ) -> Outcome<()> {
        for (column, &value) in side.columns.iter().zip(side.values(heap, row)?.iter()) {
            let text = if may_extend(column, value) { label(heap, value) } else { None };
            match text.filter(|text| !column.labels.contains(&**text)) {
                None => self.cells.push(side.cell(heap, column, value)?),
                Some(_) if column.labels.len() == MOST_COLUMNS => {
                    return Err(Fault::limit(format!("A network can tell at most {MOST_COLUMNS} labels apart."))
                        .hint("For an answer that is a number, use `task: \"regression\"`."));
                }
                Some(text) => {
                    self.new_labels.push((self.cells.len(), text.into_owned()));
                    self.cells.push(column.labels.len() as f64);
                }
            }
        }
        Ok(())
    }

    fn store(self, table: &mut Table) {
        let Table { inputs, outputs, cells } = table;
        for (position, label) in self.new_labels {
            let column = match position.checked_sub(inputs.len()) {
                Some(position) => &mut outputs[position],
                None => &mut inputs[position],
            };
            column.labels.insert(label);
        }
        cells.extend(self.cells);
    }
}

pub fn add(cx: &mut Context, args: Args) -> Outcome {
    let (heap, [inputs, outputs]) = (&cx.heap, [args.get(1), args.get(2)]);
    let network = Network::at(heap, args, 0)?;
    let is_unbuilt = network.model.is_none();
    let is_first = is_unbuilt && network.table.cells.is_empty();
    let first = is_first.then(|| first_table(heap, network, inputs, outputs)).transpose()?;
    let (purpose, table) = match &first {
        Some((purpose, table)) => (Some(*purpose), table),
        None => (network.purpose, &*network.table),
    };
    if table.cells.len() + table.inputs.len() + table.outputs.len() > MOST_CELLS {
        return Err(Fault::limit(format!("A network's examples can hold at most {MOST_CELLS} values in all."))
            .hint("Look for an `addData` that runs in every frame."));
    }

    let mut example = Example::default();
    let takes_text = |column: &Column, value: Value| is_unbuilt && value.is_text() && (is_first || column.has_labels());
    example.read(heap, Side { noun: "input", columns: &table.inputs }, inputs, takes_text)?;
    let finds_labels = is_unbuilt && purpose == Some(Purpose::Classification) && !network.has_listed_labels;
    example.read(heap, Side { noun: "output", columns: &table.outputs }, outputs, |_, _| finds_labels)?;

    let labels: usize = example.new_labels.iter().map(|(_, label)| label.len()).sum();
    cx.heap.charge(size_of_val(&example.cells[..]) + labels);
    let network = Network::of(&mut cx.heap, args.get(0))?;
    if let Some((purpose, table)) = first {
        (network.purpose, network.table) = (Some(purpose), Rc::new(table));
    }
    example.store(Rc::make_mut(&mut network.table));
    Ok(Value::UNIT)
}

/// Settles, by the first example, what the options have left open.
fn first_table(heap: &Heap, network: &Network, inputs: Value, outputs: Value) -> Outcome<(Purpose, Table)> {
    let mut table = Table {
        inputs: columns(heap, &network.table.inputs, inputs, "input")?,
        outputs: columns(heap, &network.table.outputs, outputs, "output")?,
        cells: Vec::new(),
    };
    let answers = Side { noun: "output", columns: &table.outputs }.values(heap, outputs);
    let is_label = heap.array(outputs).map_or(outputs.is_text(), |items| matches!(items, [only] if only.is_text()))
        || answers.is_ok_and(|answers| answers.iter().any(|answer| answer.is_text()));
    let purpose = network.purpose.unwrap_or(if is_label { Purpose::Classification } else { Purpose::Regression });
    if network.purpose.is_none() && is_label && table.outputs.len() > 1 {
        // The option `outputs` has counted or listed the labels.
        table.outputs = columns(heap, &[], outputs, "output")?;
    }
    match purpose {
        Purpose::Classification if table.outputs.len() > 1 => {
            Err(Fault::new(format!("An example for a classifier has one label, not {}.", table.outputs.len()))
                .hint("Name it, as in `addData([1, 0], [\"right\"])`. For numbers, use `task: \"regression\"`."))
        }
        Purpose::Regression if is_label => {
            Err(Fault::new("The outputs of a regression are numbers, but this example has a label.")
                .hint("To choose between labels, use `task: \"classification\"`."))
        }
        _ => Ok((purpose, table)),
    }
}

/// The `declared` columns, or else those of the row. A map gives names to columns that were only counted.
fn columns(heap: &Heap, declared: &[Column], row: Value, noun: &str) -> Outcome<Vec<Column>> {
    let is_map = row.is(Kind::Object);
    let count = if is_map { heap.field_count(row) } else { heap.array(row).map_or(1, <[_]>::len) };
    let column = |position: usize| match heap.entry_at(row, position) {
        Some((name, _)) => Column { is_in_order: count == 1, ..Column::new(name) },
        None => Column::new(position.to_string()),
    };
    let are_counted = declared.iter().enumerate().all(|(position, column)| column.name == position.to_string());
    if !declared.is_empty() {
        let mut columns = declared.to_vec();
        if are_counted && count == columns.len() {
            for (position, own) in columns.iter_mut().enumerate() {
                *own = Column { labels: std::mem::take(&mut own.labels), ..column(position) };
            }
        }
        return Ok(columns);
    }
    if !(1..=MOST_COLUMNS).contains(&count) {
        return Err(Fault::new(format!("An example needs from 1 to {MOST_COLUMNS} {noun}s, but this has {count}.")));
    }
    Ok((0..count).map(column).collect())
}

pub fn require_some(network: &Network, purpose: &str) -> Outcome<()> {
    match network.table.example_count() {
        0 => Err(Fault::new(format!("This network has no examples to {purpose}."))
            .hint("Give it some first, as in `addData([1, 0], [\"right\"])`.")),
        _ => Ok(()),
    }
}

/// The ranges are measured when training starts, so that they cover examples that are added before then.
pub fn normalize(cx: &mut Context, args: Args) -> Outcome {
    let network = Network::of(&mut cx.heap, args.get(0))?;
    require_some(network, "normalize")?;
    network.should_normalize = true;
    Ok(Value::UNIT)
}
