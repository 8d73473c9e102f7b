//! The value that `ml5.neuralNetwork` gives.

use std::rc::Rc;

use crate::api::{Args, Context};
use crate::math::Random;
use crate::neural::{Activation, Column, Epoch, Layer, Model, Optimizer, Schedule, Table, Training, unit_count};
use crate::value::{Fault, Heap, Native, NativeField, Outcome, Value, plural};

pub const CLASS: &str = "NeuralNetwork";
pub const MOST_WEIGHTS: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Classification,
    Regression,
}

/// A layer, before the examples have shown how many inputs and outputs there are.
#[derive(Clone, Copy)]
pub struct PlannedLayer {
    /// The last layer may leave it to the outputs.
    pub units: Option<usize>,
    pub activation: Activation,
}

/// Its large parts are shared with its copies and with the history, until one of them changes.
#[derive(Clone)]
pub struct Network {
    /// If the options do not tell, the first example does.
    pub purpose: Option<Purpose>,
    pub hidden_units: usize,
    /// Empty for the usual two layers.
    pub plan: Vec<PlannedLayer>,
    pub schedule: Schedule,
    pub table: Rc<Table>,
    /// Whether the options list all the labels of a classifier.
    pub has_listed_labels: bool,
    pub should_normalize: bool,
    /// There is none until it is trained, unless it is made for evolving.
    pub model: Option<Rc<Model>>,
    pub optimizer: Option<Rc<Optimizer>>,
    pub training: Option<Rc<Training>>,
    /// To call after each epoch, and after the last. Either may be `()`.
    pub callbacks: [Value; 2],
    pub last_epoch: Option<Epoch>,
    /// Keeps its mutations new in a sketch that calls `randomSeed` in each generation.
    pub salt: u32,
}

impl Network {
    pub fn at<'h>(heap: &'h Heap, args: Args, index: usize) -> Outcome<&'h Self> {
        args.native(heap, index, "a neural network")
    }

    pub fn of(heap: &mut Heap, value: Value) -> Outcome<&mut Self> {
        heap.native_mut(value).ok_or_else(|| Fault::new("This is not a neural network."))
    }

    /// Random numbers that follow the sketch's seed, and leave what `random` gives as it was.
    pub fn random(cx: &mut Context, value: Value) -> Outcome<Random> {
        let network = Self::of(&mut cx.heap, value)?;
        let random = cx.random.fork(network.salt);
        network.salt = random.state;
        Ok(random)
    }

    pub fn classifies(&self) -> bool {
        self.purpose == Some(Purpose::Classification)
    }

    pub fn model(&self) -> Outcome<&Rc<Model>> {
        self.model.as_ref().ok_or_else(no_weights)
    }

    pub fn model_mut(&mut self) -> Outcome<&mut Model> {
        self.model.as_mut().map(Rc::make_mut).ok_or_else(no_weights)
    }

    /// A copy that is not being trained.
    pub fn at_rest(&self) -> Self {
        Self { training: None, callbacks: [Value::UNIT; 2], ..self.clone() }
    }

    /// Its layers, now that its inputs and outputs are known.
    pub fn layers(&self) -> Outcome<Vec<Layer>> {
        let last = if self.classifies() { Activation::Softmax } else { Activation::Sigmoid };
        let usual = [
            PlannedLayer { units: Some(self.hidden_units), activation: Activation::Relu },
            PlannedLayer { units: None, activation: last },
        ];
        let (mut inputs, outputs) = (unit_count(&self.table.inputs), unit_count(&self.table.outputs));
        let mut layers = Vec::new();
        for planned in if self.plan.is_empty() { &usual[..] } else { &self.plan } {
            let units = planned.units.unwrap_or(outputs);
            layers.push(Layer { inputs, units, activation: planned.activation });
            inputs = units;
        }
        if inputs != outputs {
            let (units, outputs) = (plural(inputs, "unit"), plural(outputs, "output"));
            return Err(Fault::new(format!("The last layer has {units}, but the network has {outputs}."))
                .hint("Leave `units` out of the last layer, and it gets one for each output."));
        }
        if layers.iter().map(|layer| layer.weight_count()).fold(0, usize::saturating_add) > MOST_WEIGHTS {
            return Err(Fault::limit(format!(
                "A network can have at most {MOST_WEIGHTS} weights, and layers of {} need more.",
                sizes(&layers)
            ))
            .hint("Use fewer inputs or fewer hidden units."));
        }
        Ok(layers)
    }
}

#[cold]
fn no_weights() -> Box<Fault> {
    Fault::new("This network has no weights yet, because it has not been trained.").hint(
        "Call `addData` and `train` first. For a network that evolves, add `neuroEvolution: true` to its options.",
    )
}

/// The number of inputs and of each layer's units: "4-16-2".
pub fn sizes(layers: &[Layer]) -> String {
    let counts = layers.first().map(|first| first.inputs).into_iter().chain(layers.iter().map(|layer| layer.units));
    counts.map(|count| count.to_string()).collect::<Vec<_>>().join("-")
}

/// The first few, for a message or the inspector.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    const MOST: usize = 8;
    let names = names.into_iter().take(MOST + 1).enumerate();
    names
        .map(|(index, name)| if index < MOST { format!("{name:?}") } else { "…".into() })
        .collect::<Vec<_>>()
        .join(", ")
}

pub fn names(columns: &[Column]) -> String {
    listed(columns.iter().map(|column| &column.name))
}

impl Native for Network {
    fn class_name(&self) -> &'static str {
        CLASS
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn display(&self) -> String {
        format!("{CLASS}({})", self.model.as_ref().map_or("untrained".to_owned(), |model| sizes(model.layers())))
    }

    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.table.bytes() / Rc::strong_count(&self.table)
            + self.model.as_ref().map_or(0, |model| size_of_val(&model.weights[..]))
            + self.optimizer.as_ref().map_or(0, |optimizer| optimizer.bytes())
            + self.training.as_ref().map_or(0, |training| training.bytes())
    }

    fn children(&self) -> &[Value] {
        &self.callbacks
    }

    fn fields(&self) -> Vec<(&'static str, NativeField)> {
        use NativeField::{Text, Value as Plain};
        const SHOWN_WEIGHTS: usize = 6;
        let mut fields = vec![("inputs", Text(names(&self.table.inputs)))];
        fields.push(match self.table.outputs.first() {
            Some(column) if self.classifies() => ("labels", Text(listed(&column.labels))),
            _ => ("outputs", Text(names(&self.table.outputs))),
        });
        if let Some(model) = &self.model {
            let first: String = model.weights.iter().take(SHOWN_WEIGHTS).map(|it| format!(" {it:.2}")).collect();
            fields.push(("layers", Text(sizes(model.layers()))));
            fields.push(("weights", Text(format!("{}, starting{first}", model.weights.len()))));
        }
        fields.push(("examples", Plain(self.table.example_count().into())));
        fields.push(("training", Plain(self.training.is_some().into())));
        if let Some(epoch) = self.last_epoch {
            fields.extend([("epoch", Plain(epoch.number.into())), ("loss", Plain(epoch.taught.loss().into()))]);
        }
        fields
    }
}
