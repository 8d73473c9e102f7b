//! Seeded searches for a sketch that panics or hangs. `SKETCH_SEEDS=0..50` searches further.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use fastrand::Rng;
use regex_lite::Regex;
use sketch::api::{Builtin, Form, Owner, topics};
use sketch::runtime::{Launch, Sketch, with_watchdog};
use sketch::script::{Origin, with_deep_stack};

use crate::support::seeds;

/// When an endless loop is interrupted.
const INTERRUPT_AFTER: Duration = Duration::from_millis(100);
/// A sketch that has not answered the interruption by now never will.
const HUNG_AFTER: Duration = Duration::from_secs(30);

/// Whether the sketch gets through a frame with no error.
fn runs(file: &Path) -> bool {
    let launch =
        Launch { print: Arc::new(|_| ()), warn: Arc::new(|_| ()), ..Launch::new(Origin::File(file.into()), 7) };
    let result = with_watchdog(&launch.control, INTERRUPT_AFTER, |_| {
        let mut sketch = Sketch::start(&launch)?;
        sketch.advance()?;
        Ok(sketch.cx.canvas.bitmap())
    });
    result.map_err(|error| error.to_string()).is_ok()
}

/// Runs each sketch in a temporary folder. Fails on a panic or a hang, or if too few got far enough to test anything.
fn assert_all_end(sources: Vec<String>) {
    let (report, reports) = channel();
    let queue = sources.clone();
    std::thread::spawn(move || {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("test.rhai");
        with_deep_stack(|| {
            for source in queue {
                std::fs::write(&file, source).unwrap();
                report.send(catch_unwind(AssertUnwindSafe(|| runs(&file))).ok()).unwrap();
            }
        });
    });
    let (mut panicked, mut finished) = (Vec::new(), 0);
    for source in &sources {
        match reports.recv_timeout(HUNG_AFTER) {
            Ok(Some(ran)) => finished += usize::from(ran),
            Ok(None) | Err(RecvTimeoutError::Disconnected) => panicked.push(source.as_str()),
            Err(RecvTimeoutError::Timeout) => panic!("this hangs:\n{source}\nand these panic:\n{panicked:#?}"),
        }
    }
    assert!(panicked.is_empty(), "these panic:\n{}", panicked.join("\n---\n"));
    assert!(finished * 20 > sources.len(), "only {finished} of {} sketches ran", sources.len());
}

const VALUES: &str = "let a = [3, 1, 2]; let ring = [1]; ring.push(ring); let m = #{ x: 1 }; m.me = m;
let v = createVector(3, 4); let img = createImage(4, 3); let g = createGraphics(5, 5); loadPixels();";

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "2", "3", "-1", "0.5", "-7.5", "50", "255", "1e-300", "4294967296", "1e15", "-1e15", "1e30", "1e308",
    "-1e308", "(0.0 / 0.0)", "(1.0 / 0.0)", "(-1.0 / 0.0)",
];

#[rustfmt::skip]
const OTHERS: &[&str] = &[
    "()", "true", "\"\"", "\"é😀 b\\n\"", "\"#é1\"", "\"a.png\"", "\"(\"", "[]", "[[], [()]]", "[0.0 / 0.0, 1, \"a\"]",
    "#{}", "a", "ring", "m", "v", "createVector(0, 0)", "createVector(0.0 / 0.0, 1e308)", "img", "g", "pixels",
    "color(9)", "(2..1)", "(-5..1e15)", "(|x| x)", "(|| { a.clear(); true })", "(|| { a.push(1); -1 })",
    "(|| random(-1, 1))", "CENTER", "CLOSE", "BLUR", "POSTERIZE", "HSB", "PIE", "TRIANGLE_FAN", "CHAR",
];

/// Calls that put the canvas in an unusual state first, with `#` for a number.
#[rustfmt::skip]
const STATES: &[&str] = &[
    "", "", "", "scale(#);", "strokeWeight(#);", "translate(#, #); rotate(#);", "textSize(#);", "shearX(#);",
    "beginShape(); vertex(#, #);", "colorMode(HSB, #);", "drawingContext.setLineDash([#, 1]);",
    "drawingContext.shadowColor = \"red\"; drawingContext.shadowBlur = #;", "drawingContext.filter = `blur(${#}px)`;",
    "drawingContext.moveTo(#, 0); drawingContext.lineTo(9, #); drawingContext.arc(9, 9, 5, 0, #);",
];

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn receiver(rng: &mut Rng, owner: Owner) -> String {
    let choices: &[&str] = match owner {
        Owner::Global => return String::new(),
        Owner::Everything => OTHERS,
        Owner::Objects => &["m", "#{}"],
        Owner::Class("Array") => &["a", "a", "ring", "[]", "[0.0 / 0.0, 1, \"a\"]"],
        Owner::Class("String") => &["\"\"", "\"é😀 b\\n\"", "\"a,b\""],
        Owner::Class("Number") => NUMBERS,
        Owner::Class("Vector") => &["v", "createVector(0, 0)", "createVector(0.0 / 0.0, 1e308)"],
        Owner::Class("Function") => &["(|x| x)"],
        Owner::Class("Pixels") => &["pixels"],
        Owner::Class("Range") => &["(2..1)", "(-5..1e15)"],
        Owner::Class("Color") => &["color(9)"],
        Owner::Class("Timestamp") => &["timestamp()"],
        Owner::Class("Date") => &["Date()", "Date(-8.64e15)", "Date(8.64e15)", "Date(\"never\")"],
        Owner::Class("RegExp") => &["RegExp(\"(a)|é*\", \"g\")", "RegExp(\"\", \"y\")"],
        Owner::Class("Map") => &["Map()", "Map([[1, a], [ring, m]])"],
        Owner::Class("Set") => &["Set()", "Set(ring)"],
        Owner::Class("Font") => &["textFont()"],
        Owner::Class("Image") => &["img"],
        Owner::Class("Graphics") => &["g"],
        Owner::Class("DrawingContext") => &["drawingContext", "g.drawingContext"],
        Owner::Class("CanvasGradient") => &["drawingContext.createConicGradient(0, 9, 9)"],
        Owner::Class("Table") => &["Table()", "{ let t = Table(); t.addColumn(\"a\"); t.addRow([1]); t }"],
        Owner::Class("TableRow") => &["{ let t = Table(); t.addColumn(\"a\"); t.addRow([1]) }"],
        Owner::Class("PrintWriter") => &["createWriter(\"w.txt\")"],
        Owner::Class("RigidBody") => &["Bodies.circle(5, 5, 3)", "Bodies.rectangle(5, 5, 3, 2)"],
        Owner::Class("Composite") => &["Engine.create().world"],
        Owner::Class("Constraint") => &["Constraint.create(#{ pointA: v, bodyB: Bodies.circle(5, 5, 3) })"],
        Owner::Class("MouseConstraint") => &["MouseConstraint.create(Engine.create())"],
        Owner::Class("RigidMouse") => &["Mouse.create()"],
        Owner::Class("NeuralNetwork") => &["ml5.neuralNetwork(#{ inputs: 3, outputs: 2, neuroEvolution: true })"],
        Owner::Class("Control") => &[
            "createSlider(0, 9)",
            "createButton(\"a\")",
            "createCheckbox()",
            "createP(\"a\")",
            "createInput()",
            "createSelect().option(1)",
            "createRadio().option(1)",
            "createColorPicker()",
        ],
        Owner::Class(class) => {
            let constructor = topics().filter(|topic| topic.owner == owner).flat_map(|topic| topic.functions);
            let constructor = constructor.into_iter().find(|function| function.name == "constructor");
            return format!("let it = {class}({}); it.", arguments(rng, constructor.expect(class), 0));
        }
    };
    format!("let it = {}; it.", pick(rng, choices))
}

/// As many arguments as one of its forms takes, of which about `odd_tenths` in ten are not numbers.
fn arguments(rng: &mut Rng, builtin: &Builtin, odd_tenths: u8) -> String {
    let form = Form(pick(rng, builtin.forms));
    let counts: Vec<_> = (0..=form.parameters().count() + 2).filter(|&count| form.accepts(count)).collect();
    let values = (0..counts[rng.usize(..counts.len())]).map(|_| {
        let choices = if rng.u8(..10) < odd_tenths { OTHERS } else { NUMBERS };
        pick(rng, choices)
    });
    values.collect::<Vec<_>>().join(", ")
}

fn with_awkward_numbers(rng: &mut Rng, source: &str) -> String {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\b\d+(\.\d+)?\b").unwrap());
    let swap = |found: &regex_lite::Captures| if rng.u8(..3) == 0 { pick(rng, NUMBERS) } else { &found[0] }.to_owned();
    NUMBER.replace_all(source, swap).into_owned()
}

#[test]
fn no_builtin_panics_or_hangs_on_awkward_arguments() {
    let mut sources = Vec::new();
    for mut rng in seeds(0..1).map(Rng::with_seed) {
        let rng = &mut rng;
        for topic in topics() {
            let mut bodies = Vec::new();
            for builtin in topic.functions {
                for odd_tenths in [0, 4, 9] {
                    let state = pick(rng, STATES).replace('#', pick(rng, NUMBERS));
                    let (on, given) = (receiver(rng, topic.owner), arguments(rng, builtin, odd_tenths));
                    bodies.push(format!(
                        "{state} {on}{}({given}); rect(9, 9, 20, 20); text(\"a b\", 9, 9);",
                        builtin.name
                    ));
                }
                // The example has the right kinds of argument, so it gets past the first checks.
                if !builtin.example.contains("fn ") {
                    bodies.push(with_awkward_numbers(rng, builtin.example));
                }
            }
            bodies
                .extend(topic.properties.iter().map(|field| format!("{}{};", receiver(rng, topic.owner), field.name)));
            for field in topic.properties.iter().filter(|_| topic.owner == Owner::DRAWING_CONTEXT) {
                bodies.push(format!("drawingContext.{} = {};", field.name, pick(rng, OTHERS)));
                bodies.push(with_awkward_numbers(rng, field.example));
            }
            sources.extend(bodies.iter().map(|body| format!("fn setup() {{ {VALUES}\n{body}\n}}")));
        }
    }
    assert_all_end(sources);
}

/// Drops, repeats, swaps or replaces one token or one line.
fn mutate(rng: &mut Rng, source: &str) -> String {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?s)\s*(\w+|.)").unwrap());
    let mut parts: Vec<_> = match rng.bool() {
        true => source.split_inclusive('\n').collect(),
        false => TOKEN.find_iter(source).map(|token| token.as_str()).collect(),
    };
    let (here, there) = (rng.usize(..parts.len()), rng.usize(..parts.len()));
    match rng.u8(..5) {
        0 => _ = parts.remove(here),
        1 => parts.insert(here, parts[there]),
        2 => parts.swap(here, there),
        3 => parts[here] = pick(rng, OTHERS),
        _ => {
            let changed = with_awkward_numbers(rng, &parts[here.min(there)..here.max(there)].concat());
            return [parts[..here.min(there)].concat(), changed, parts[here.max(there)..].concat()].concat();
        }
    }
    parts.concat()
}

#[test]
fn no_mutation_of_a_bundled_sketch_panics_or_hangs() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("sketches");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.is_file());
    files.sort();
    let mut sources = Vec::new();
    for mut rng in seeds(0..1).map(Rng::with_seed) {
        for file in &files {
            let source = std::fs::read_to_string(file).unwrap();
            sources.extend((0..4).map(|_| mutate(&mut rng, &source)));
        }
    }
    assert_all_end(sources);
}
