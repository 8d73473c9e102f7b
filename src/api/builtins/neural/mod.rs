//! Small neural networks, under ml5's names.

mod answers;
mod creating;
mod evolving;
mod examples;
mod later;
mod network;
pub(super) mod options;
mod rows;
mod training;

use answers::{Question, ask};

use crate::api::{Builtin, Effects, Owner, Topic};
use crate::value::Value;

pub static TOPICS: &[&Topic] = &[&CREATING, &METHODS];

const TITLE: &str = "Neural networks";
const MAKES_WEIGHTS: Effects = Effects::HEAP.and(Effects::RANDOM);

/// An example that starts with a network which has weights.
macro_rules! with_brain {
    ($rest:literal) => {
        concat!("let brain = ml5.neuralNetwork(#{ inputs: 2, outputs: 1, neuroEvolution: true });\n", $rest)
    };
}

/// An example that starts with a network which chooses between two labels.
macro_rules! with_chooser {
    ($rest:literal) => {
        concat!(
            "let brain = ml5.neuralNetwork(#{ inputs: 2, outputs: [\"jump\", \"wait\"], neuroEvolution: true });\n",
            $rest
        )
    };
}

/// An example that starts with a network which has examples.
macro_rules! with_examples {
    ($rest:literal) => {
        concat!(
            "let brain = ml5.neuralNetwork(#{ task: \"classification\" });\n",
            "brain.addData([10, 50], [\"left\"]);\nbrain.addData([90, 40], [\"right\"]);",
            $rest
        )
    };
}

static CREATING: Topic = Topic {
    title: TITLE,
    functions: &[
        Builtin {
            name: "ml5.neuralNetwork",
            forms: &["options, [ready]", "inputs, outputs, [ready]"],
            summary: "Makes a neural network. `inputs` and `outputs` are counts or arrays of names. `task` is \
                      \"classification\", to choose a label, or \"regression\", to give numbers. With \
                      `neuroEvolution: true` it starts with random weights; otherwise it must be trained. \
                      `hiddenUnits` (16) or `layers` sets its size.",
            example: with_brain!("print(brain.predictSync([0.2, 0.9])[0].value);"),
            effects: MAKES_WEIGHTS,
            run: creating::create,
        },
        Builtin {
            name: "ml5.setBackend",
            forms: &["name"],
            summary: "Does nothing: networks always run on the processor.",
            example: "ml5.setBackend(\"cpu\");",
            effects: Effects::READS,
            run: |_, _| Ok(Value::UNIT),
        },
    ],
    aliases: &[("ml5.tf.setBackend", "ml5.setBackend")],
    ..Topic::EMPTY
};

static METHODS: Topic = Topic {
    title: TITLE,
    owner: Owner::Class(network::CLASS),
    functions: &[
        Builtin {
            name: "predictSync",
            forms: &["inputs"],
            summary: "Gives an array with an item for each output, whose `value` is from 0 to 1, or in the range of \
                      the examples after `normalizeData`. `inputs` is an array or a map.",
            example: with_brain!("let outputs = brain.predictSync([0.2, 0.9]);\nprint(outputs[0].value);"),
            effects: Effects::HEAP,
            run: |cx, args| ask(cx, args, Question::Predict),
        },
        Builtin {
            name: "classifySync",
            forms: &["inputs"],
            summary: "Gives an array with a `label` and a `confidence` for each label, the likeliest first. The \
                      confidences add up to 1.",
            example: with_chooser!("print(brain.classifySync([0.2, 0.9])[0].label);"),
            effects: Effects::HEAP,
            run: |cx, args| ask(cx, args, Question::Classify),
        },
        Builtin {
            name: "predict",
            forms: &["inputs, [gotResults]"],
            summary: "Like `predictSync`, but hands the results to a function at the end of the frame. Given an \
                      array of several sets of inputs, it gives results for each.",
            example: with_brain!("brain.predict([0.2, 0.9], |results| print(results[0].value));"),
            effects: Effects::HEAP,
            run: |cx, args| ask(cx, args, Question::Predict),
        },
        Builtin {
            name: "classify",
            forms: &["inputs, [gotResults]"],
            summary: "Like `classifySync`, but hands the results to a function at the end of the frame.",
            example: with_chooser!("brain.classify([0.2, 0.9], |results| print(results[0].label));"),
            effects: Effects::HEAP,
            run: |cx, args| ask(cx, args, Question::Classify),
        },
        Builtin {
            name: "copy",
            forms: &[""],
            summary: "Makes a separate network with the same weights.",
            example: with_brain!("let child = brain.copy();\nchild.mutate(0.1);"),
            effects: Effects::HEAP,
            run: evolving::copy,
        },
        Builtin {
            name: "crossover",
            forms: &["other"],
            summary: "Makes a child that has each weight from one of two parents, chosen at random. They must have \
                      the same shape.",
            example: with_brain!("let mate = brain.copy();\nmate.mutate(1);\nlet child = brain.crossover(mate);"),
            effects: MAKES_WEIGHTS,
            run: evolving::crossover,
        },
        Builtin {
            name: "mutate",
            forms: &["[rate], [change]"],
            summary: "Changes each weight with a chance of `rate` (0.1). It adds a Gaussian random number and keeps \
                      the sum between -1 and 1, unless a function `change` gives the new weight for the old.",
            example: with_brain!("brain.mutate(0.01);\nbrain.mutate(0.5, |weight| weight + random(-0.1, 0.1));"),
            effects: Effects::CALLS_BACK.and(Effects::RANDOM),
            run: evolving::mutate,
        },
        Builtin {
            name: "addData",
            forms: &["inputs, outputs"],
            summary: "Adds an example to learn from: some inputs, and the label or the numbers that they should give.",
            example: with_examples!(""),
            effects: Effects::HEAP,
            run: examples::add,
        },
        Builtin {
            name: "normalizeData",
            forms: &[""],
            summary: "Has `train` scale each input and output to run from 0 to 1, which a network learns best. You \
                      go on giving and getting numbers in your own units.",
            example: with_examples!("\nbrain.normalizeData();"),
            effects: Effects::HEAP,
            run: examples::normalize,
        },
        Builtin {
            name: "train",
            forms: &["[options], [finished]", "options, whileTraining, finished", "whileTraining, finished"],
            summary: "Learns from the examples while the sketch runs on, then calls `finished`. The options are \
                      `epochs` (10), `batchSize` (32), `learningRate` (0.2), `validationSplit` (0) and `shuffle` \
                      (true). After each epoch, `whileTraining` gets its number and a map with its `loss`.",
            example: with_examples!(
                "\nbrain.normalizeData();\n\
                 brain.train(#{ epochs: 50 }, || print(brain.classifySync([20, 50])[0].label));"
            ),
            effects: MAKES_WEIGHTS,
            run: training::start,
        },
        Builtin {
            name: "dispose",
            forms: &[""],
            summary: "Does nothing: a network's memory is freed once the sketch no longer holds it.",
            example: with_brain!("brain.dispose();"),
            effects: Effects::READS,
            run: |_, _| Ok(Value::UNIT),
        },
    ],
    aliases: &[("predictMultiple", "predict"), ("classifyMultiple", "classify")],
    ..Topic::EMPTY
};
