//! The interpreter and compiled code against Rhai's engine. `SKETCH_SEEDS=0..2000` searches further.

mod callbacks;
mod guards;
mod intrinsics;

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use sketch::api::Context;
use sketch::canvas::Canvas;
use sketch::runtime::with_watchdog;
#[cfg(feature = "jit")]
use sketch::runtime::{Launch, Reload, Sketch};
use sketch::script::{Control, Origin, Script, Tier, with_deep_stack};
use sketch::value::Heap;

use crate::programs::{steady, wild};
#[cfg(feature = "jit")]
use crate::support::Session;
use crate::support::{Started, seeds};

const FRAMES: usize = 3;

fn text(source: &str) -> Origin {
    Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() }
}

fn start(source: &str, tier: Tier) -> Started {
    Started::new(&text(source), tier).unwrap_or_else(|error| panic!("{error}"))
}

pub fn transcript(source: &str, tier: Tier) -> Vec<String> {
    frames_of(start(source, tier))
}

/// The lines that some frames print, with the whole report of each that fails.
fn frames_of(mut sketch: Started) -> Vec<String> {
    let frames =
        [(); FRAMES].map(|()| sketch.draw().unwrap_or_else(|error| format!("{}\n{error}", sketch.take_output())));
    assert_eq!(sketch.script.not_compiled(), [""; 0]);
    frames.iter().flat_map(|frame| frame.lines()).map(str::to_owned).collect()
}

const TIERS: [Tier; 4] = [Tier::Interpreter, Tier::Eager, Tier::Hasty, Tier::Compiled];

#[test]
fn random_wild_programs_do_the_same_on_every_tier() {
    compare_tiers("wild", wild::program, 200, 0..8, &transcript);
}

#[test]
fn random_steady_programs_do_the_same_on_every_tier() {
    compare_tiers("steady", steady::program, 20, 0..8, &transcript);
}

#[test]
fn random_programs_do_the_same_with_a_collection_at_every_poll() {
    let total = Cell::new(0);
    let run = |source: &str, tier| {
        let (lines, collections) = Heap::collecting_at_every_poll(|| {
            let sketch = start(source, tier);
            sketch.cx.heap.attention.store(true, Ordering::Relaxed);
            frames_of(sketch)
        });
        total.update(|total| total + collections);
        lines
    };
    compare_tiers("wild", wild::program, 200, 8..12, &run);
    compare_tiers("steady", steady::program, 20, 8..10, &run);
    assert!(total.get() > 1000, "only {} collections", total.get());
}

#[cfg(feature = "jit")]
#[test]
fn random_programs_do_the_same_with_only_baseline_instructions() {
    let run = |source: &str, tier| {
        Script::with_probe(|probe| {
            probe.is_baseline.set(true);
            sketch::math::simd::USES_BASELINE.set(true);
            let lines = transcript(source, tier);
            sketch::math::simd::USES_BASELINE.set(false);
            assert!(tier != Tier::Eager || probe.polls.get() > 0, "no machine code ran");
            lines
        })
    };
    compare_tiers("wild", wild::program, 200, 12..15, &run);
    compare_tiers("steady", steady::program, 20, 12..16, &run);
}

/// Checks that `run` gives, on each tier, the lines that Rhai's engine prints under ordinary conditions.
fn compare_tiers(
    name: &str,
    program: fn(u64) -> String,
    usual_lines: usize,
    usual_seeds: Range<u64>,
    run: &dyn Fn(&str, Tier) -> Vec<String>,
) {
    let (mut programs, mut lines, mut differences) = (0, 0, Vec::new());
    for seed in seeds(usual_seeds) {
        let source = program(seed);
        let expected = with_deep_stack(|| transcript(&source, Tier::Evaluator));
        for tier in TIERS {
            let actual = with_deep_stack(|| run(&source, tier));
            if let Some(at) = (0..expected.len().max(actual.len())).find(|&at| expected.get(at) != actual.get(at)) {
                let file = format!("{}/{name}{seed}.rhai", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&file, &source).unwrap();
                let (actual, expected) = (actual.get(at), expected.get(at));
                differences.push(format!("{file}, {tier:?}, printed line {at}: {actual:?} instead of {expected:?}"));
            }
        }
        programs += 1;
        lines += expected.len();
    }
    println!("{programs} programs printed {lines} lines");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(lines > usual_lines * programs, "the programs stop too soon to show much");
}

#[test]
fn every_operator_does_the_same_with_every_pair_of_awkward_values() {
    let origin = text(&wild::operator_table());
    let [expected, interpreted, eager, hasty] = with_deep_stack(|| {
        let frame = |tier| Started::new(&origin, tier)?.draw();
        [Tier::Evaluator, Tier::Interpreter, Tier::Eager, Tier::Hasty]
            .map(|tier| frame(tier).unwrap_or_else(|error| panic!("{error}")))
    });
    for actual in [interpreted, eager, hasty] {
        expected.lines().zip(actual.lines()).for_each(|(expected, actual)| assert_eq!(expected, actual));
        assert_eq!(expected.lines().count(), actual.lines().count());
    }
}

/// What some frames print at the usual pace, which must be what the evaluator prints.
fn usual_transcript(source: &str) -> Vec<String> {
    let [expected, actual] = with_deep_stack(|| [Tier::Evaluator, Tier::Compiled].map(|tier| transcript(source, tier)));
    assert_eq!(expected, actual);
    actual
}

/// What some frames print, which must be the same on every tier.
fn agreed_transcript(source: &str) -> Vec<String> {
    with_deep_stack(|| {
        let expected = transcript(source, Tier::Evaluator);
        TIERS.into_iter().for_each(|tier| assert_eq!(transcript(source, tier), expected, "{tier:?}: {source}"));
        expected
    })
}

#[test]
fn a_failure_in_inlined_calls_has_their_stack() {
    let lines = usual_transcript(
        "let sizes = [];
        fn Box.constructor(side) { this.side = side; }
        fn Box.area() { this.side * this.side }
        fn cost(side) { 2 * Box(side).area() }
        fn draw() { for i in 0..400 { sizes[i] = i; } sizes[390] = [1]; let sum = 0; for size in sizes { sum += cost(size); } }",
    );
    let calls: Vec<_> = lines.iter().filter_map(|line| line.trim().strip_prefix("called from ")).take(2).collect();
    assert!(calls[0].starts_with("cost at test.rhai:4") && calls[1].starts_with("draw at test.rhai:5"), "{lines:?}");
}

#[test]
fn inlined_calls_count_towards_the_limit_on_depth() {
    let source = "
        let deepest = 0;
        fn down(n) { across(n + 1) } fn across(n) { aside(n + 1) } fn aside(n) { deepest = n; down(n + 1) }
        fn draw() { if deepest > 0 { print(deepest); } down(2); }";
    // `draw` is the first call, and `aside` makes every third after it.
    assert!(usual_transcript(source).contains(&"10000".to_owned()));
}

#[cfg(feature = "jit")]
#[test]
fn vectorised_loops_give_what_the_formula_does() {
    let source = "
        fn escape(x, y) { let a = x; let b = y; for n in 0..60 { if a * a + b * b > 4 { return n; }
            let next = a * a - b * b - 0.8; b = 2 * a * b + 0.156; a = next; } 60 }
        fn draw() { let sum = 0; for row in 0..23 { let x = -1.5; for column in 0..37 {
            sum += column * escape(x, row / 11 - 1); x += 0.083; } } print(sum); }";
    let escape = |x: f64, y: f64| {
        let orbit = std::iter::successors(Some((x, y)), |(a, b)| Some((a * a - b * b - 0.8, 2.0 * a * b + 0.156)));
        orbit.take(60).take_while(|(a, b)| a * a + b * b <= 4.0).count()
    };
    let across = || std::iter::successors(Some(-1.5), |x| Some(x + 0.083)).take(37).enumerate();
    let row = |row: i32| across().map(|(column, x)| column * escape(x, f64::from(row) / 11.0 - 1.0)).sum::<usize>();
    for is_baseline in [false, true] {
        Script::with_probe(|probe| {
            probe.is_baseline.set(is_baseline);
            assert_eq!(usual_transcript(source), vec![(0..23).map(row).sum::<usize>().to_string(); FRAMES]);
            // Each group of four columns takes a pass at least, and all but the first frame is compiled throughout.
            assert!(probe.vector_passes.get() >= 2 * 23 * 37 / 4, "{} vector passes", probe.vector_passes.get());
        });
    }
}

#[cfg(feature = "jit")]
#[test]
fn a_long_loop_goes_on_while_it_is_compiled() {
    let pass: String = (1..=200).map(|step| format!("cells[{}] += {step};", step % 4)).collect();
    let source = format!("fn draw() {{ let cells = [0, 0, 0, 0]; for i in 0..2000 {{ {pass} }} print(cells[0]); }}");
    with_deep_stack(|| {
        Script::with_probe(|probe| {
            let mut sketch = start(&source, Tier::Compiled);
            // The code arrives when the other thread is done. The bound only keeps a broken build from hanging.
            let has_run_compiled = (0..2000).any(|_| {
                assert_eq!(sketch.draw().unwrap(), (2000 * 4 * 1275).to_string());
                assert!(probe.background_jobs.get() > 0, "nothing went to the background thread");
                probe.polls.take() >= 2000
            });
            assert!(has_run_compiled, "the code never arrived");
            assert_eq!(sketch.script.not_compiled(), [""; 0]);
        })
    });
}

#[cfg(feature = "jit")]
#[test]
fn every_bundled_sketch_is_compiled() {
    for bundled in sketch::cli::bundled() {
        let launch = Launch { print: Arc::new(|_| ()), tier: Tier::Eager, ..Launch::new(bundled.origin(), 7) };
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&launch).unwrap();
            (0..FRAMES).try_for_each(|_| sketch.advance()).unwrap();
            assert_eq!(sketch.script.not_compiled(), [""; 0], "in {}", bundled.name);
        });
    }
}

#[cfg(feature = "jit")]
#[test]
fn a_function_that_is_too_large_is_named_and_still_runs() {
    let source = format!("let n = 0; fn huge() {{ {} }} fn draw() {{ huge(); print(n); }}", "n += 1;\n".repeat(6000));
    with_deep_stack(|| {
        let mut sketch = Started::new(&text(&source), Tier::Eager).unwrap();
        assert_eq!(sketch.draw().unwrap(), "6000");
        let lines = sketch.script.not_compiled();
        assert!(matches!(&lines[..], [line] if line.contains("huge") && line.contains("too long")), "{lines:?}");
    });
}

#[test]
fn endless_compiled_code_is_interrupted() {
    for endless in [
        "loop {}",
        "let n = 0; while n >= 0 { n += 1; continue; }",
        "for i in 0..1e15 {}",
        "let sum = 0; for i in 0..2e9 { for j in 0..1e6 { sum += j; } }",
        "loop { try { loop {} } catch {} }",
        "fork(200);",
    ] {
        let source = format!("fn fork(n) {{ if n > 0 {{ fork(n - 1); fork(n - 1); }} }} fn draw() {{ {endless} }}");
        with_deep_stack(|| {
            let control = Arc::new(Control::default());
            let mut cx = Context::new(Canvas::new(1, 1, 1.0).unwrap(), Box::new(|_| ()));
            let script = Script::load(&text(&source), &mut cx, Tier::Eager, control.clone()).unwrap();
            let result = with_watchdog(&control, Duration::from_millis(100), |_| script.call(&mut cx, "draw", &[]));
            assert!(result.unwrap_err().is_interruption(), "{endless}");
            assert_eq!(script.not_compiled(), [""; 0]);
        });
    }
}

#[cfg(feature = "jit")]
#[test]
fn reloading_replaces_compiled_code_and_folded_constants() {
    let mut source = "
        const STEP = 1; let gain = 10; let ball; let bonus;
        fn Ball.constructor() {}
        fn Ball.size() { 100 }
        fn extra() { 1000 }
        fn setup() { ball = Ball(); bonus = || 10000; }
        fn draw() {
            let sum = 0;
            for i in 0..5000 { sum += STEP + gain + ball.size() + extra() + bonus.call(); }
            print(sum / 5000);
        }"
    .to_owned();
    with_deep_stack(|| {
        Script::with_probe(|probe| {
            let check_frame = |session: &mut Session, expected| {
                probe.polls.set(0);
                session.advance(1).unwrap();
                assert_eq!(session.take_output(), expected);
                assert!(probe.polls.get() > 4500, "machine code ran {} of the 5000 passes", probe.polls.get());
            };
            let mut session = Session::start(&source, Tier::Compiled).unwrap();
            check_frame(&mut session, "11111");
            for (from, to, expected) in [
                ("STEP = 1", "STEP = 2", "11112"),
                ("gain = 10", "gain = 20", "11122"),
                ("{ 100 }", "{ 200 }", "11222"),
                ("{ 1000 }", "{ 2000 }", "12222"),
                ("|| 10000", "|| 20000", "22222"),
                ("let sum = 0;", "let sum = 0; gain = 30;", "22232"),
            ] {
                source = source.replacen(from, to, 1);
                assert!(matches!(session.save(&source), Ok(Reload::Swapped(_))), "{to}");
                check_frame(&mut session, expected);
            }
        })
    });
}
