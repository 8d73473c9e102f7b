//! Neural networks. The expected numbers are ml5 1.4's, which works in single precision.

use sketch::runtime::Query;
use sketch::script::{Tier, with_deep_stack};

use crate::builtins::assert_fails;
use crate::support::{Session, printed};

/// `fix` gives a network the weights that ml5's were given, and `weights` lists them.
const HELPERS: &str = r#"
fn fix(brain) { let seen = []; brain.mutate(1, |_old| { seen.push(0); ((seen.length - 1) * 7 % 11 - 5) / 10 }); }
fn weights(brain) { let all = []; brain.mutate(1, |weight| { all.push(weight); weight }); all }
fn evolving(inputs, outputs) { ml5.neuralNetwork(#{ inputs: inputs, outputs: outputs, neuroEvolution: true }) }
fn changed(a, b) { weights(a).zip(weights(b), |x, y| x != y).filter(|it| it).length }
"#;

fn prints(source: &str) -> String {
    printed(&format!("{source}{HELPERS}"))
}

/// What is printed in start-up and some frames. All tiers must agree on it.
fn after(frames: u64, source: &str) -> Result<String, String> {
    let outputs = [Tier::Evaluator, Tier::Interpreter, Tier::Eager, Tier::Hasty].map(|tier| {
        with_deep_stack(|| {
            let session = Session::start(&format!("{source}{HELPERS}"), tier);
            let output = session.and_then(|mut session| session.advance(frames).map(|()| session.take_output()));
            // The report names a temporary folder.
            output.map_err(|error| error.to_string().lines().filter(|line| !line.contains("main.rhai")).collect())
        })
    });
    assert!(outputs.iter().all(|output| *output == outputs[0]), "the tiers disagree: {outputs:#?}");
    outputs[0].clone()
}

/// Compares word by word, and numbers to within `tolerance`.
#[track_caller]
fn assert_near(output: &str, expected: &str, tolerance: f64) {
    let agree = |(a, b): (&str, &str)| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= tolerance,
        _ => a == b,
    };
    let (ours, theirs) = (output.split_whitespace(), expected.split_whitespace());
    assert!(ours.clone().count() == theirs.clone().count() && ours.zip(theirs).all(agree), "{output}\n{expected}");
}

#[test]
fn answers_are_ml5s() {
    let predict = r#"ml5.setBackend("cpu"); ml5.tf.setBackend("cpu"); let brain = evolving(3, 2); fix(brain);
        for it in brain.predictSync([0.5, -1, 2]) { print(it.label, it.value, it[it.label]); }"#;
    assert_near(&prints(predict), "0 0.3989121 0.3989121 1 0.6467994 0.6467994", 1e-6);
    let classify = r#"let brain = evolving(3, ["a", "b", "c"]); fix(brain);
        for it in brain.classifySync([0.5, -1, 2]) { print(it.label, it.confidence); }"#;
    assert_near(&prints(classify), "c 0.4861554 a 0.2818932 b 0.2319515", 1e-6);
}

#[test]
fn training_takes_ml5s_steps() {
    let labels = (r#"[["a"], ["b"], ["c"], ["a"], ["b"]]"#, "classifySync", "confidence");
    let numbers = ("[[1, 50], [4, 20], [2, 30], [9, 10], [5, 0]]", "predictSync", "value");
    let layers = |first: &str, last: &str| {
        format!(
            r#"layers: [#{{ type: "dense", units: 4, activation: "{first}" }},
                #{{ units: 3, activation: "sigmoid" }}, #{{ activation: "{last}" }}]"#
        )
    };
    for ((answers, ask, field), options, expected) in [
        (
            labels,
            r#"task: "classification""#.to_owned(),
            "0 1.421350 0.796274 1 1.141324 1.051029 2 1.064938 1.238618 a 0.563340 c 0.219951 b 0.216709",
        ),
        (
            numbers,
            r#"task: "regression", learningRate: 0.02"#.to_owned(),
            "0 0.163085 0.107198 1 0.143027 0.104975 2 0.136457 0.101073 0 5.743998 1 24.873832",
        ),
        (
            labels,
            layers("tanh", "sigmoid"),
            "0 1.130365 0.884600 1 1.112855 0.915461 2 1.099365 0.944776 b 0.587995 a 0.560868 c 0.359269",
        ),
        (
            numbers,
            format!("learningRate: 0.02, {}", layers("softmax", "linear")),
            "0 0.540542 0.381527 1 0.423537 0.316990 2 0.332681 0.265920 0 -0.144278 1 17.200936",
        ),
    ] {
        let source = format!(
            "fn setup() {{
                let brain = ml5.neuralNetwork(#{{ {options} }});
                for (row, i) in [[13, 7], [21, 2], [47, 9], [30, 4], [38, 1]] {{ brain.addData(row, {answers}[i]); }}
                brain.normalizeData();
                brain.train(#{{ epochs: 3, batchSize: 3, shuffle: false, validationSplit: 0.2 }},
                    |epoch, report| print(epoch, report.loss, report.val_loss),
                    || {{ for it in brain.{ask}([25, 5]) {{ print(it.label, it.{field}); }} }});
                fix(brain);
            }}"
        );
        assert_near(&after(1, &source).unwrap(), expected, 1e-4);
    }
}

#[test]
fn first_weights_are_spread_as_ml5s() {
    let source = "let brain = ml5.neuralNetwork(#{ inputs: 200, outputs: 1, hiddenUnits: 200, noTraining: true });
        let all = weights(brain).slice(0, 10000);
        print(sqrt(all.reduce(|sum, it| sum + it * it, 0) / all.length), max(all));";
    assert_near(&prints(source), "0.0623 0.1414", 0.002);
}

#[test]
fn children_mix_and_mutate_and_leave_their_parents_alone() {
    // Of 1,634 weights, 18 are biases, which start at 0 in both parents. 80 is four deviations.
    let source = "let a = evolving(99, 2); let b = evolving(99, 2); let before = a.copy();
        let child = a.crossover(b); let mutant = a.copy(); mutant.mutate(0.25);
        print(changed(a, child), changed(b, child), changed(a, mutant));
        print(changed(a, before) == 0, changed(a, child) + changed(b, child) == 1616, max(weights(mutant)) == 1);";
    assert_near(&prints(source), "808 808 408 true true true", 80.0);
}

#[test]
fn weights_follow_the_seed_and_take_none_of_its_numbers() {
    let busy = "let a = evolving(2, 2); a.crossover(evolving(2, 2)).mutate(1); print(random());";
    assert_eq!(prints(busy), printed("print(random());"));
    let seeded = "fn seeded(seed) { randomSeed(seed); evolving(2, 2) }
        let a = seeded(1); print(changed(a, seeded(1)), changed(a, seeded(2)), changed(seeded(1), evolving(2, 2)));
        let twins = [a.copy(), a.copy()]; for twin in twins { twin.mutate(1); } print(changed(twins[0], twins[1]) > 40);
        let children = [1, 2].map(|_n| { randomSeed(5); a.crossover(twins[0]) });
        print(changed(children[0], children[1]) > 10);";
    assert_eq!(prints(seeded), "0 64 64\ntrue\ntrue");
}

#[test]
fn a_population_evolves_exclusive_or() {
    let source = "fn miss(brain) {
            [[0, 0], [0, 1], [1, 0], [1, 1]].reduce(|sum, it| sum + sq(brain.predictSync(it)[0].value - abs(it[0] - it[1])), 0)
        }
        let brains = [].pad(20, 0).map(|_n| evolving(2, 1));
        for _generation in 0..40 {
            let best = brains.map(|it| [miss(it), it]).sort(|a, b| a[0] - b[0]).slice(0, 4).map(|it| it[1]);
            brains = brains.map(|_it| { let child = random(best).crossover(random(best)); child.mutate(0.05); child });
            brains[0] = best[0];
        }
        print([[0, 0], [0, 1], [1, 0], [1, 1]].map(|it| round(brains[0].predictSync(it)[0].value)));";
    assert_eq!(prints(source), "[0, 1, 1, 0]");
}

#[test]
fn a_classifier_learns_every_label_and_a_regression_a_line() {
    let classifier = r#"let brain = ml5.neuralNetwork(#{ inputs: ["x", "y", "same"], task: "classification", debug: true });
        for it in [[90, 2, "east"], [-80, 9, "west"], [3, 70, "south"], [-6, -90, "north"]] {
            brain.addData(#{ x: it[0], y: it[1], same: 5 }, #{ way: it[2] });
        }
        brain.normalizeData();
        brain.train(#{ epochs: 200 }, trained);
        fn trained() { brain.classify([#{ y: -60, x: 0, same: 5 }, [70, 0, 5], [-70, 0, 5], [0, 60, 5]], got); }
        fn got(results, error) { print(results.map(|it| it[0].label).join(" "), error == ()); }"#;
    assert_eq!(after(3, classifier).unwrap(), "north east west south true");
    let regression = r#"let brain = ml5.neuralNetwork(#{ inputs: ["x", "kind"], outputs: ["y"], learningRate: 0.02 });
        for x in 0..11 { brain.addData([x, "low"], [100 + 10 * x]); brain.addData([x, "high"], [150 + 10 * x]); }
        brain.normalizeData();
        brain.train(#{ epochs: 150 }, || print(brain.predictSync([4.5, "low"])[0].y, brain.predictSync([4.5, "high"])[0].y));"#;
    assert_near(&after(3, regression).unwrap(), "145 195", 6.0);
}

#[test]
fn callbacks_come_after_the_frame() {
    let source = r#"let brain = ml5.neuralNetwork(#{ inputs: 1, outputs: ["a", "b"], neuroEvolution: true }, |it| print(it));
        fn setup() { ask(); print("asked"); }
        fn ask() { brain.classify([1], |_results| { print("got"); ask(); }); }
        fn draw() { print(frameCount); }"#;
    assert_eq!(after(2, source).unwrap(), "asked\n1\nNeuralNetwork(1-16-2)\ngot\n2\ngot");
}

/// Its training takes several frames.
const LONG: &str = r#"
let brain;
let epochs = 0;
fn setup() {
    brain = ml5.neuralNetwork(#{ task: "classification" });
    for x in 0..9 { brain.addData([x / 9], [x < 4]); }
    brain.train(#{ epochs: 500, batchSize: 4 }, |epoch| epochs = epoch + 1, trained);
}
fn trained() { print("done", epochs); }
fn draw() {
    let child = brain.crossover(brain);
    child.mutate(0.5);
    print(epochs, brain.predictSync([0.5])[0].value, child.predictSync([0.5])[0].value);
}"#;

#[test]
fn training_goes_back_with_a_rewind_and_on_through_a_reload() {
    with_deep_stack(|| {
        let mut session = Session::start(LONG, Tier::Interpreter).unwrap();
        session.advance(2).unwrap();
        session.take_output();
        session.advance(8).unwrap();
        let straight = session.take_output();
        assert!(straight.find("done 500").is_some_and(|position| position > 0), "{straight}");

        session.sketch.seek(2).unwrap();
        session.take_output();
        session.save(&LONG.replace("done", "over")).unwrap();
        session.take_output();
        session.advance(10 - session.sketch.frame()).unwrap();
        assert_eq!(session.take_output(), straight.replace("done", "over"));

        let rows = session.sketch.inspect(&Query { rows: 0..10, ..Query::default() }).rows;
        assert!(rows[0].text.contains("NeuralNetwork"), "{}", rows[0].text);
    });
}

#[test]
fn mistakes_are_explained() {
    let start = r#"let brain = evolving(2, ["up", "down"]); let blank = ml5.neuralNetwork(#{ task: "regression" });"#;
    for (mistake, words) in [
        ("brain.classifySync([1, 2, 3]);", "has 2 inputs, but it was given 3"),
        ("brain.classifySync([1, 0.0 / 0.0]);", "input at index 1 is NaN"),
        ("brain.classifySync([1, ()]);", "must be a number, but it is nothing"),
        ("brain.classifySync(createVector(1, 2));", "not a vector"),
        ("evolving([\"x\", \"y\"], 1).predictSync(#{ x: 1 });", "has no `y`"),
        ("brain.addData([1, 2], [\"dwon\"]);", "Did you mean `down`?"),
        ("evolving(2, 2).classifySync([1, 2]);", "no labels to choose from"),
        ("brain.crossover(evolving(3, 2));", "layers 2-16-2 and 3-16-2"),
        ("brain.crossover(evolving(2, [\"down\", \"up\"]));", "the labels"),
        ("brain.crossover(#{ brain: brain });", "a neural network"),
        ("brain.mutate(1, |_weight| ());", "must give the new weight"),
        ("blank.predictSync([1]);", "has not been trained"),
        ("blank.addData(#{ y: 1, x: 2 }, [1]); blank.addData([1, 2], [1]);", "they have no order"),
        ("let one = ml5.neuralNetwork(#{}); one.addData([1], [\"a\"]); one.train();", "at least two labels"),
        ("blank.train();", "no examples to learn from"),
        ("blank.addData([1], [\"up\"]);", "task: \"classification\""),
        ("blank.addData([1], [1]); blank.addData([1], [1, 0]);", "has 1 output, but it was given 2"),
        ("blank.addData([1], [1]); blank.train(#{ epoch: 5 });", "Did you mean `epochs`?"),
        ("blank.addData([1], [1]); blank.train(#{ validationSplit: 0.5 });", "leaves none"),
        ("blank.addData([1], [1]); blank.train(); blank.train();", "still being trained"),
        ("ml5.neuralNetwork(#{ neuroevolution: true });", "Did you mean `neuroEvolution`?"),
        ("ml5.neuralNetwork(#{ task: \"imageClassification\" });", "\"classification\" or \"regression\""),
        ("evolving(0, 1);", "a count from 1"),
        ("ml5.neuralNetwork(#{ inputs: 9000, outputs: 1, hiddenUnits: 900, noTraining: true });", "at most 1000000"),
    ] {
        assert_fails(&format!("{start} {mistake}{HELPERS}"), words);
    }
}

#[test]
fn a_refused_example_leaves_no_trace() {
    let source = r#"let brain = ml5.neuralNetwork(#{ task: "classification" });
        try { brain.addData(["a", 2, 3], [()]); } catch { print("refused"); }
        brain.addData([1], ["one"]); brain.addData([2], ["two"]); brain.train(); print(brain);"#;
    assert_eq!(prints(source), "refused\nNeuralNetwork(1-16-2)");
}

#[test]
fn training_that_blows_up_says_so() {
    let source = r#"let brain = ml5.neuralNetwork(#{ task: "classification" });
        brain.addData([1e300], ["a"]); brain.addData([2e300], ["b"]); brain.train();"#;
    assert!(after(1, source).unwrap_err().contains("normalizeData"));
}
