//! `predict` and `classify`, and the shape of their results.

use std::rc::Rc;

use smallvec::SmallVec;

use super::later::call_later;
use super::network::Network;
use super::rows::Side;
use crate::api::{Args, Context};
use crate::neural::{Model, Table, encode};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Symbol, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Predict,
    Classify,
}

/// Gives the results, or hands them to the callback after this frame.
pub fn ask(cx: &mut Context, args: Args, question: Question) -> Outcome {
    let callback = (args.len() > 2).then(|| args.function(2)).transpose()?;
    let heap = &mut cx.heap;
    let network = Network::at(heap, args, 0)?;
    let (model, table) = (Rc::clone(network.model()?), Rc::clone(&network.table));
    if question == Question::Classify && !network.classifies() {
        return Err(Fault::new("This network gives numbers, so it has no labels to choose from.")
            .hint("Use `predict` or `predictSync`, or make it with `task: \"classification\"`."));
    }
    let is_row = |row: &Value| row.is(Kind::Array) || row.is(Kind::Object);
    let results = match heap.array(args.get(1)).filter(|rows| !rows.is_empty() && rows.iter().all(is_row)) {
        None => answer(heap, &model, &table, args.get(1), question)?,
        // As in ml5, the results for a list of one are not in a list.
        Some(&[row]) => answer(heap, &model, &table, row, question)?,
        Some(rows) => {
            let mut each = rows.to_vec();
            for row in &mut each {
                checkpoint();
                heap.check_overdraft()?;
                *row = answer(heap, &model, &table, *row, question)?;
            }
            heap.new_array(each)
        }
    };
    let Some(callback) = callback else { return Ok(results) };
    call_later(cx, callback, results);
    Ok(Value::UNIT)
}

fn answer(heap: &mut Heap, model: &Model, table: &Table, row: Value, question: Question) -> Outcome {
    let side = Side { noun: "input", columns: &table.inputs };
    let mut cells = SmallVec::<[f64; 32]>::new();
    for (column, &value) in table.inputs.iter().zip(side.values(heap, row)?.iter()) {
        cells.push(side.cell(heap, column, value)?);
    }
    let mut signals = Vec::with_capacity(model.signal_count());
    encode(&table.inputs, &cells, &mut signals);
    let outputs = model.forward(&mut signals);
    if !outputs.iter().all(|output| output.is_finite()) {
        return Err(Fault::new("These inputs are so large that the network's sums overflow.")
            .hint("Scale each input to lie between about -1 and 1."));
    }

    let measure = if question == Question::Classify { "confidence" } else { "value" };
    let fields = ["label", measure].map(|name| heap.names.intern(name));
    let mut items = Vec::with_capacity(outputs.len());
    if let Some(column) = table.outputs.first().filter(|column| column.has_labels()) {
        let mut ranked: SmallVec<[_; 8]> = column.labels.iter().zip(outputs).collect();
        if question == Question::Classify {
            ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        }
        items.extend(ranked.into_iter().map(|(label, &output)| item(heap, fields, label, output)));
    } else {
        for (column, &output) in table.outputs.iter().zip(outputs) {
            let item = item(heap, fields, &column.name, column.decode(output));
            if column.range.is_some() {
                let name = heap.names.intern("unNormalizedValue");
                heap.put_field(item, name, output.into());
            }
            items.push(item);
        }
    }
    Ok(heap.new_array(items))
}

/// `#{ label: "up", confidence: 0.9, up: 0.9 }`
fn item(heap: &mut Heap, [label_field, number_field]: [Symbol; 2], label: &str, number: f64) -> Value {
    let (item, symbol) = (heap.new_map(), heap.names.find(label));
    let text = symbol.map_or_else(|| heap.new_text(label), Symbol::text);
    heap.put_field(item, label_field, text);
    heap.put_field(item, number_field, number.into());
    match symbol {
        Some(symbol) if symbol == label_field => {}
        Some(symbol) => heap.put_field(item, symbol, number.into()),
        None => heap.put_entry(item, label, number.into()),
    }
    item
}
