//! `train`, which works for a while at the end of each frame.

use std::rc::Rc;

use super::examples::require_some;
use super::later::call_padded;
use super::network::Network;
use super::options::{Options, SCHEDULE};
use crate::api::{Args, Context, Progress};
use crate::math::Random;
use crate::neural::{Activation, Epoch, Loss, Model, Optimizer, Schedule, Training};
use crate::value::{Fault, Heap, Kind, Native, Outcome, Value, plural};

/// A few milliseconds' worth. It is counted and not timed, so training ends in the same frame on every computer.
const WORK_PER_FRAME: usize = 1_500_000;
/// What a call of `whileTraining` counts as.
const CALLBACK_WORK: usize = 15_000;

pub fn start(cx: &mut Context, args: Args) -> Outcome {
    let has_options = args.get(1).is(Kind::Object);
    let functions = (1 + usize::from(has_options)..args.len()).map(|index| args.function(index));
    let callbacks = match functions.collect::<Outcome<Vec<_>>>()?[..] {
        [] => [Value::UNIT; 2],
        [finished] => [Value::UNIT, finished],
        [while_training, finished] => [while_training, finished],
        _ => return Err(args.wrong(1, "a map of options, such as `#{ epochs: 50 }`")),
    };
    let mut network = Network::at(&cx.heap, args, 0)?.clone();
    let options = Options { heap: &cx.heap, map: args.get(1) };
    options.allow("`train`", SCHEDULE)?;
    let schedule = options.schedule(network.schedule)?;
    prepare(&mut network, schedule, cx.random.fork(0))?;
    network.callbacks = callbacks;
    if has_unreachable_outputs(&network)? {
        cx.warn(|| {
            Fault::new("This network's outputs lie between 0 and 1, but some examples ask for other numbers.")
                .hint("Call `normalizeData()` before `train`.")
        });
    }
    cx.heap.charge(network.bytes());
    *Network::of(&mut cx.heap, args.get(0))? = network;
    cx.defer(args.get(0), go_on);
    Ok(Value::UNIT)
}

fn prepare(network: &mut Network, schedule: Schedule, mut random: Random) -> Outcome<()> {
    if network.training.is_some() {
        return Err(Fault::new("This network is still being trained.")
            .hint("Call `train` once, and again only when it has called its `finished` function."));
    }
    require_some(network, "learn from")?;
    if network.table.outputs.iter().any(|column| column.labels.len() == 1) {
        return Err(Fault::new("A classifier needs at least two labels to choose from, but this has only one.")
            .hint("Add examples of another label before `train`."));
    }
    let examples = network.table.example_count();
    if schedule.taught(examples) == 0 {
        let examples = plural(examples, "example");
        return Err(Fault::new(format!("With {examples}, this `validationSplit` leaves none to learn from.")));
    }
    if network.model.is_none() {
        network.model = Some(Rc::new(Model::new(network.layers()?, &mut random)));
    }
    let model = Rc::clone(network.model()?);
    let loss = if network.classifies() { Loss::CrossEntropy } else { Loss::MeanSquaredError };
    if network.classifies() && !matches!(model.last_layer().activation, Activation::Softmax | Activation::Sigmoid) {
        return Err(Fault::new("The last layer of a classifier must give a chance for each label.")
            .hint("Give it `activation: \"softmax\"`."));
    }
    if std::mem::take(&mut network.should_normalize) {
        Rc::make_mut(&mut network.table).normalize();
    }
    network.optimizer.get_or_insert_with(|| {
        Rc::new(match loss {
            Loss::CrossEntropy => Optimizer::GradientDescent,
            Loss::MeanSquaredError => Optimizer::adam(model.weights.len()),
        })
    });
    network.training = Some(Rc::new(Training::new(schedule, loss, &model, examples, random)));
    Ok(())
}

fn has_unreachable_outputs(network: &Network) -> Outcome<bool> {
    let table = &network.table;
    let is_outside = |index| table.example(index).1.iter().any(|cell| !(0.0..=1.0).contains(cell));
    Ok(network.model()?.last_layer().activation == Activation::Sigmoid
        && table.outputs.iter().all(|column| column.range.is_none() && !column.has_labels())
        && (0..table.example_count()).any(is_outside))
}

fn go_on(cx: &mut Context, subject: Value) -> Outcome<Progress> {
    let mut work = WORK_PER_FRAME;
    loop {
        let network = Network::of(&mut cx.heap, subject)?;
        let [while_training, finished] = network.callbacks;
        let (Some(training), Some(model), Some(optimizer)) =
            (&mut network.training, &mut network.model, &mut network.optimizer)
        else {
            return Ok(Progress::Finished);
        };
        if training.is_finished() {
            *network = network.at_rest();
            if finished != Value::UNIT {
                call_padded(cx, finished, &[])?;
            }
            return Ok(Progress::Finished);
        }
        let (model, optimizer) = (Rc::make_mut(model), Rc::make_mut(optimizer));
        let Some(epoch) = Rc::make_mut(training).advance(model, optimizer, &network.table, &mut work) else {
            return Ok(Progress::Ongoing);
        };
        if !epoch.taught.loss().is_finite() || !model.weights.iter().all(|weight| weight.is_finite()) {
            return Err(Fault::new(format!("Training blew up in epoch {}: the numbers overflowed.", epoch.number))
                .hint("Call `normalizeData()` before `train`, or use a smaller `learningRate`."));
        }
        network.last_epoch = Some(epoch);
        if while_training != Value::UNIT {
            work = work.saturating_sub(CALLBACK_WORK);
            let report = report(&mut cx.heap, epoch);
            call_padded(cx, while_training, &[epoch.number.into(), report])?;
        }
    }
}

fn report(heap: &mut Heap, epoch: Epoch) -> Value {
    let report = heap.new_map();
    for (score, [loss, accuracy]) in [(epoch.taught, ["loss", "acc"]), (epoch.validation, ["val_loss", "val_acc"])] {
        if score.count > 0 {
            heap.put_entry(report, loss, score.loss().into());
            heap.put_entry(report, accuracy, score.accuracy().into());
        }
    }
    report
}
