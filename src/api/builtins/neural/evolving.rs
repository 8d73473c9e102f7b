//! `copy`, `crossover` and `mutate`.

use std::rc::Rc;

use super::network::{Network, listed, sizes};
use crate::api::{Args, Context};
use crate::neural::{Layer, nudged};
use crate::value::{Fault, Outcome, Value, format_number};

pub fn copy(cx: &mut Context, args: Args) -> Outcome {
    let copy = Network::at(&cx.heap, args, 0)?.at_rest();
    Ok(cx.heap.new_native(copy))
}

pub fn crossover(cx: &mut Context, args: Args) -> Outcome {
    let (mut child, other) = (Network::at(&cx.heap, args, 0)?.at_rest(), Network::at(&cx.heap, args, 1)?);
    check_alike(&child, other)?;
    let other = Rc::clone(other.model()?);
    let mut random = Network::random(cx, args.get(0))?;
    child.model_mut()?.cross_with(&other, &mut random);
    child.salt = random.state;
    Ok(cx.heap.new_native(child))
}

fn check_alike(one: &Network, other: &Network) -> Outcome<()> {
    let layers = [one.model()?.layers(), other.model()?.layers()];
    let labels = [one, other].map(|network| network.table.outputs.iter().flat_map(|column| &column.labels));
    let activations = |layers: &[Layer]| layers.iter().map(|it| it.activation.name()).collect::<Vec<_>>().join("-");
    let (what, [ours, theirs]) = match (layers.map(sizes), labels) {
        (sizes, _) if sizes[0] != sizes[1] => ("layers", sizes),
        _ if layers[0] != layers[1] => ("activations", layers.map(activations)),
        (_, labels) if labels[0].clone().ne(labels[1].clone()) => ("labels", labels.map(listed)),
        _ => return Ok(()),
    };
    Err(Fault::new(format!("Only networks of one shape can be crossed. These have the {what} {ours} and {theirs}."))
        .hint("Make both parents with the same options."))
}

pub fn mutate(cx: &mut Context, args: Args) -> Outcome {
    let rate = args.number_or(1, 0.1)?;
    if rate.is_nan() {
        return Err(args.wrong(1, "a number from 0 to 1"));
    }
    if !(0.0..=1.0).contains(&rate) {
        cx.warn(|| {
            Fault::new(format!("The rate of mutation is a chance from 0 to 1, but it is {}.", format_number(rate)))
                .hint("To change one weight in a hundred, use 0.01.")
        });
    }
    let change = (args.len() > 2).then(|| args.function(2)).transpose()?;
    // Changed apart from the network, which the sketch's function may use meanwhile.
    let mut model = Rc::clone(Network::at(&cx.heap, args, 0)?.model()?);
    let mut random = Network::random(cx, args.get(0))?;
    cx.heap.charge(size_of_val(&model.weights[..]));
    for weight in &mut Rc::make_mut(&mut model).weights {
        if random.unit() < rate {
            *weight = match change {
                Some(change) => changed_by(cx, change, *weight)?,
                None => nudged(*weight, &mut random),
            };
        }
    }
    Network::of(&mut cx.heap, args.get(0))?.model = Some(model);
    Ok(Value::UNIT)
}

fn changed_by(cx: &mut Context, change: Value, weight: f64) -> Outcome<f64> {
    let changed = cx.call(change, &[weight.into()])?;
    changed.as_number().filter(|number| number.is_finite()).ok_or_else(|| {
        Fault::new(format!("The function must give the new weight, but it gave {}.", cx.heap.describe(changed)))
            .hint("Write it like `|weight| weight + randomGaussian(0, 0.1)`.")
    })
}
