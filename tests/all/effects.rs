//! Calls every built-in with many arguments, and fails if it has an effect that its entry leaves out.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use sketch::api::{Args, Constant, Context, Effects, Entry, Owner, table};
use sketch::script::{Origin, Tier, with_deep_stack};
use sketch::value::{Kind, Value};

use crate::support::Started;

/// One global of each class, and a function that prints when it is called back.
const SAMPLES: &str = r#"
    let samples = [
        Vec2D(3, 4), Rect(0, 0, 2, 2), VerletPhysics2D(), VerletParticle2D(1, 2), GravityBehavior(Vec2D()),
        ConstantForceBehavior(Vec2D()), AttractionBehavior(Vec2D(), 9, 1, 1),
        VerletSpring2D(VerletParticle2D(), VerletParticle2D(), 1, 1),
        VerletMinDistanceSpring2D(VerletParticle2D(), VerletParticle2D(), 1, 1),
        VerletConstrainedSpring2D(VerletParticle2D(), VerletParticle2D(), 1, 1),
        [1, 2, 0.5], ["a", "b"], [[color(0), 0], [color(9), 1]], "a b", "12", "a.txt", "tightness", #{ tightness: 1 }, true,
        createVector(3, 4), createVector(1, 0), color(9, 8, 7), 0..3, |a, b| { print(); true },
        createImage(2, 2), createGraphics(2, 2), textFont(), createSlider(0, 9, 1),
        createSelect().option(1), createColorPicker(),
        ml5.neuralNetwork(#{ inputs: 3, outputs: ["a", "b"], neuroEvolution: true }),
        Bodies.circle(2, 2, 2), Engine.create().world, Mouse.create(), MouseConstraint.create(Engine.create()),
        Constraint.create(#{ pointA: createVector(), bodyB: Bodies.circle(2, 2, 2) }),
        drawingContext, drawingContext.createLinearGradient(0, 0, 1, 1), "red", "blur(1px)",
        { let t = Table(); t.addColumn("a b"); t.addColumn("12"); t.addRow(["1", "2"]); t.addRow([3, 4]); t },
        { let t = Table(); t.addColumn("a b"); t.addColumn("12"); t.addRow(["1", 2]) }, createWriter("w.txt"),
        Map([[1, 2]]), Set([1, "a"]),
        RegExp("a", "g"),
        Mover(1, 2), Spring(1, 2, 3), Pendulum(1, 2, 3),
    ];
    fn Mover.applyForce(force) { print(); }
    fn setup() { createCanvas(4, 4); loadPixels(); samples += [pixels, Oscillator(), timestamp(), Date(0)]; saveStrings(["1"], "a.txt"); }
"#;

/// What each effect shows in.
#[derive(PartialEq)]
struct Observed {
    vectors: (String, [usize; 2]),
    heap: (String, [usize; 4], Vec<Value>),
    random: sketch::math::Random,
    outside: (usize, u64, bool),
}

fn observe(cx: &mut Context, samples: &[Value], saves: &Cell<u64>) -> Observed {
    let shown = |is_vector: bool| {
        let chosen = samples.iter().filter(|sample| sample.is(Kind::Vector) == is_vector);
        chosen.map(|&sample| cx.heap.display(sample)).collect()
    };
    let count = |kind| cx.heap.count_of(kind);
    Observed {
        vectors: (shown(true), [Kind::Vector, Kind::Array].map(count)),
        heap: (
            shown(false),
            [Kind::Object, Kind::Function, Kind::Bytes, Kind::Native].map(count),
            cx.variables.clone(),
        ),
        random: cx.random.clone(),
        outside: (
            cx.controls.widgets().len(),
            saves.get() + cx.clock.redraws,
            cx.clock.finish_frame() != Default::default(),
        ),
    }
}

fn settings(cx: &mut Context) -> String {
    let (noise, corner) = (cx.noise.at([0.3]), cx.canvas.transform());
    format!(
        "{:?}",
        (cx.canvas.style(), corner, cx.angle_mode, noise, cx.clock.period(), cx.clock.looping, cx.input.cursor)
    )
}

/// Adds what is wrong with an entry to `faults`.
fn try_out(entry: Entry, rng: &mut fastrand::Rng, faults: &mut BTreeSet<String>) {
    let (effects, name, folder) = (entry.effects(), entry.builtin.name, tempfile::tempdir().unwrap());
    let origin = Origin::Text { name: "samples".to_owned(), text: SAMPLES.to_owned() };
    let mut started = Started::in_folder(&origin, Tier::Evaluator, Some(folder.path().to_owned())).unwrap();
    let saves = Rc::new(Cell::new(0));
    let counter = saves.clone();
    started.cx.files.saved = Box::new(move |_| counter.update(|count| count + 1));
    let samples = started.cx.heap.array(started.cx.globals[0]).unwrap().to_vec();
    let heap = &mut started.cx.heap;
    let class = |sample: &&Value| match entry.owner {
        Owner::Class(class) => heap.shapes.class_name(heap.class_of(**sample)) == class,
        Owner::Objects => sample.is(Kind::Object),
        _ => true,
    };
    let numbers = [1.0, 2.0, 0.0, 0.5, 3.0, 16.0].map(Value::from);
    let receivers: Vec<_> = samples.iter().chain(&numbers).filter(class).copied().collect();
    let mut words = Vec::new();
    for constant in table().constants.values() {
        words.extend(if let Constant::Word(word) = constant { Some(heap.names.intern(word).text()) } else { None });
    }
    if name == "endClip" {
        started.cx.canvas.begin_clip(false);
    }
    let start = started.cx.snapshot();
    let before = settings(&mut started.cx);

    let mut successes = 0;
    let suits_field = |count| entry.builtin.forms.is_empty() && count <= usize::from(entry.is_assignable());
    for count in (0..11).filter(|&count| entry.accepts(count) || suits_field(count)) {
        let rounds = 4 * samples.len() + if effects.settings[0].is_some() { 300 } else { 50 };
        for round in 0..10 * rounds {
            // The further rounds are for a built-in that random arguments seldom suit.
            if round >= rounds && (successes > 0 || effects.may_change_anything()) {
                break;
            }
            let receiver = (entry.owner != Owner::Global).then(|| rng.choice(&receivers).copied().expect(name));
            // Most built-ins take some values of one kind, and then numbers.
            let (leading, lead) = (round / samples.len(), samples[round % samples.len()]);
            let mut argument = |index| match rng.u8(..4) {
                _ if round < 4 * samples.len() && index < leading => lead,
                _ if round < 4 * samples.len() => numbers[index % numbers.len()],
                0 => numbers[rng.usize(..numbers.len())],
                1 if effects.settings[0].is_some() || name.ends_with("Shape") => words[rng.usize(..words.len())],
                _ => samples[rng.usize(..samples.len())],
            };
            let args: Vec<_> = receiver.into_iter().chain((0..count).map(&mut argument)).collect();
            // It is pure only for numbers.
            if effects == Effects::PURE && args.iter().any(|it| it.as_number().is_none()) {
                continue;
            }
            let cx = &mut started.cx;
            cx.variables.fill(Value::TRUE);
            cx.at.step = 1;
            let (old, picture) = (observe(cx, &samples, &saves), cx.canvas.frame().to_rgba());
            let result = entry.run(cx, Args(&args));
            let new = observe(cx, &samples, &saves);
            let mut check =
                |holds: bool, fault: &str| faults.extend((!holds).then(|| format!("{:?} {name} {fault}", entry.owner)));
            check(effects.has(Effects::VECTORS) || old.vectors == new.vectors, "needs VECTORS");
            check(effects.has(Effects::HEAP) || old.heap == new.heap, "needs HEAP");
            check(effects.has(Effects::RANDOM) || old.random == new.random, "needs RANDOM");
            check(effects.has(Effects::OUTSIDE) || old.outside == new.outside, "needs OUTSIDE");
            check(effects.has(Effects::DRAWS) || picture == cx.canvas.frame().to_rgba(), "needs DRAWS");
            check(
                effects != Effects::PURE || entry.run(cx, Args(&args)).ok() == result.as_ref().ok().copied(),
                "is not PURE",
            );
            // Taking back what it says it sets must leave nothing.
            if result.is_ok() && cx.revise_settings(|_, _| None) {
                check(settings(cx) == before, "makes a setting that it does not name");
            }
            successes += usize::from(result.is_ok());
            if result.is_ok() || old != new || effects.settings[0].is_some() {
                cx.return_to(&start);
            }
            check(
                started.take_output_count() == 0 || effects.has(Effects::CALLS_BACK) || name == "print",
                "needs CALLS_BACK",
            );
        }
    }
    faults.extend((successes == 0 && !effects.may_change_anything()).then(|| format!("{name} never ran")));
}

#[test]
fn no_built_in_has_an_effect_that_its_entry_leaves_out() {
    let table = table();
    let mut faults = BTreeSet::new();
    for owner in table.owners() {
        let functions = table
            .function_names(owner)
            .filter_map(|name| table.function(owner, name).filter(|it| it.builtin.name == name));
        for entry in functions.chain(table.property_names(owner).filter_map(|name| table.property(owner, name))) {
            if !entry.is_borrowed || owner == Owner::DRAWING_CONTEXT {
                with_deep_stack(|| try_out(entry, &mut fastrand::Rng::with_seed(1), &mut faults));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
