//! `ml5.neuralNetwork`: from options to a network.

use std::rc::Rc;

use indexmap::IndexSet;

use super::examples::MOST_COLUMNS;
use super::later::call_later;
use super::network::{MOST_WEIGHTS, Network, PlannedLayer, Purpose};
use super::options::{Options, SCHEDULE};
use crate::api::{Args, Context};
use crate::neural::{Activation, Column, Model, Schedule, Table};
use crate::value::{Fault, Kind, Outcome, Value};

const OPTIONS: &[&str] =
    &["inputs", "outputs", "task", "neuroEvolution", "noTraining", "hiddenUnits", "layers", "debug"];
const HIDDEN_UNITS: usize = 16;
/// ml5's, except that it keeps the last tenth of the examples from the network, which may be all those of one label.
const USUAL_SCHEDULE: Schedule =
    Schedule { epochs: 10, batch_size: 32, learning_rate: 0.2, validation_split: 0.0, shuffles: true };

pub fn create(cx: &mut Context, args: Args) -> Outcome {
    let (map, callback_at) = match args.get(0) {
        map if map.is(Kind::Object) => (map, 1),
        _ if args.len() == 1 => return Err(args.wrong(0, "a map of options, such as `#{ task: \"regression\" }`")),
        _ => {
            let map = cx.heap.new_map();
            cx.heap.put_entry(map, "inputs", args.get(0));
            cx.heap.put_entry(map, "outputs", args.get(1));
            (map, 2)
        }
    };
    let callback = (callback_at < args.len()).then(|| args.function(callback_at)).transpose()?;
    let options = Options { heap: &cx.heap, map };
    if let Some(name) = ["dataUrl", "modelUrl"].into_iter().find(|name| options.get(name).is_some()) {
        return Err(Fault::new(format!("The option `{name}` is not supported: a network cannot load a file."))
            .hint("Read the examples with `loadJSON` or `loadStrings`, and give each to `addData`."));
    }
    options.allow("A neural network", &[OPTIONS, SCHEDULE].concat())?;
    let evolves = options.flag("neuroEvolution")? == Some(true) || options.flag("noTraining")? == Some(true);
    let mut network = describe(options, evolves)?;
    if evolves {
        if network.table.inputs.is_empty() || network.table.outputs.is_empty() {
            return Err(Fault::new("A network that evolves needs the options `inputs` and `outputs`.")
                .hint("Say how many there are, as in `inputs: 4, outputs: 2`."));
        }
        network.model = Some(Rc::new(Model::new(network.layers()?, &mut cx.random.fork(0))));
    }
    let network = cx.heap.new_native(network);
    if let Some(callback) = callback {
        call_later(cx, callback, network);
    }
    Ok(network)
}

fn describe(options: Options, evolves: bool) -> Outcome<Network> {
    let purposes = [("classification", Purpose::Classification), ("regression", Purpose::Regression)];
    let (inputs, outputs) = (names(options, "inputs")?, names(options, "outputs")?);
    let is_list = options.get("outputs").is_some_and(|outputs| outputs.is(Kind::Array));
    let evident = if is_list { Purpose::Classification } else { Purpose::Regression };
    let purpose = options.word("task", &purposes)?.or(evolves.then_some(evident));

    // Where examples will bring the labels, a count says nothing, and a single word is the name of their column.
    let classifies = purpose == Some(Purpose::Classification);
    let has_listed_labels = classifies && !outputs.is_empty() && (evolves || is_list && outputs.len() > 1);
    let outputs = match classifies {
        true if has_listed_labels => vec![Column { labels: outputs.into_iter().collect(), ..Column::new("0") }],
        true if !is_list => Vec::new(),
        _ => outputs.into_iter().map(Column::new).collect(),
    };
    Ok(Network {
        purpose,
        hidden_units: options.count("hiddenUnits", MOST_WEIGHTS)?.unwrap_or(HIDDEN_UNITS),
        plan: plan(options)?,
        schedule: options.schedule(USUAL_SCHEDULE)?,
        table: Rc::new(Table { inputs: inputs.into_iter().map(Column::new).collect(), outputs, cells: Vec::new() }),
        has_listed_labels,
        should_normalize: false,
        model: None,
        optimizer: None,
        training: None,
        callbacks: [Value::UNIT; 2],
        last_epoch: None,
        salt: 0,
    })
}

/// Those that the option lists, or "0", "1" and so on for a count.
fn names(options: Options, option: &str) -> Outcome<IndexSet<String>> {
    let wrong = || options.wrong(option, &format!("a count from 1 to {MOST_COLUMNS}, or an array of names"));
    let Some(value) = options.get(option) else { return Ok(IndexSet::new()) };
    let Some(items) = options.heap.array(value).filter(|items| items.len() <= MOST_COLUMNS) else {
        let count = value.as_count().filter(|count| (1..=MOST_COLUMNS).contains(count)).ok_or_else(wrong)?;
        return Ok((0..count).map(|position| position.to_string()).collect());
    };
    let mut names = IndexSet::new();
    for &item in items {
        let name = options.heap.text(item).ok_or_else(|| {
            Fault::new(format!("The names in `{option}` must be strings, but one is {}.", options.heap.describe(item)))
                .hint(format!("To say only how many there are, give a number, as in `{option}: 3`."))
        })?;
        if !names.insert(name.to_owned()) {
            return Err(Fault::new(format!("The option `{option}` has {name:?} twice.")));
        }
    }
    Ok(names)
}

fn plan(options: Options) -> Outcome<Vec<PlannedLayer>> {
    const MOST_LAYERS: usize = 32;
    let Some(value) = options.get("layers") else { return Ok(Vec::new()) };
    let are_layers = |maps: &&[Value]| maps.len() <= MOST_LAYERS && maps.iter().all(|map| map.is(Kind::Object));
    let maps = options.heap.array(value).filter(are_layers).ok_or_else(|| {
        Fault::new(format!("The option `layers` must be an array of at most {MOST_LAYERS} maps."))
            .hint("A layer looks like `#{ units: 8, activation: \"relu\" }`.")
    })?;
    let activations = Activation::ALL.map(|activation| (activation.name(), activation));
    let read = |(position, &map): (usize, &Value)| {
        let layer = Options { map, ..options };
        layer.word("type", &[("dense", ())])?;
        layer.allow("A layer", &["type", "units", "activation", "inputShape"])?;
        let units = layer.count("units", MOST_WEIGHTS)?;
        if units.is_none() && position + 1 < maps.len() {
            return Err(Fault::new("Each layer but the last needs the option `units`."));
        }
        Ok(PlannedLayer { units, activation: layer.word("activation", &activations)?.unwrap_or(Activation::Linear) })
    };
    maps.iter().enumerate().map(read).collect()
}
