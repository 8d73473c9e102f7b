//! Loops that run on several threads, against Rhai's engine. `SKETCH_SEEDS=0..2000` searches further.

use std::sync::Arc;
use std::time::Duration;

use sketch::runtime::{Launch, Sketch, with_watchdog};
use sketch::script::{Origin, Script, Tier, with_deep_stack};

use crate::programs::loops;
use crate::support::{Session, Started, seeds};

const THREADS: [usize; 3] = [1, 2, 5];

fn text(source: &str) -> Origin {
    Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() }
}

/// What `work` gives, and how many passes workers ran meanwhile.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> (T, u64) {
    with_deep_stack(|| {
        Script::with_probe(|probe| {
            probe.threads.set(Some(threads));
            (work(), probe.parallel_passes.get())
        })
    })
}

/// What each of the functions prints, with the whole report of any error.
fn transcript(source: &str, tier: Tier, functions: &[String]) -> Vec<String> {
    let mut sketch = Started::new(&text(source), tier).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let call = |name: &String| {
        let error = sketch.script.call(&mut sketch.cx, name, &[]).err().map(|error| error.to_string());
        sketch.take_output() + error.as_deref().unwrap_or_default()
    };
    let outputs = functions.iter().map(call).collect();
    assert_eq!(sketch.script.not_compiled(), [""; 0], "{source}");
    outputs
}

#[test]
fn random_loops_do_the_same_on_every_tier_and_any_number_of_threads() {
    let functions: Vec<_> =
        (0..loops::LOOPS * loops::CALLS).flat_map(|call| [format!("call{call}"), "report".to_owned()]).collect();
    // Workers need a profile, which `Eager` starts without, so `Hasty` is the tier that uses them most.
    let others = [(Tier::Interpreter, 1), (Tier::Eager, 5), (Tier::Compiled, 2)];
    let settings = [THREADS.map(|threads| (Tier::Hasty, threads)), others].concat();
    let (mut programs, mut passes, mut differences) = (0, 0, Vec::new());
    for seed in seeds(0..8) {
        let source = loops::program(seed);
        let expected = with_deep_stack(|| transcript(&source, Tier::Evaluator, &functions));
        for &(tier, threads) in &settings {
            let (actual, count) = on_threads(threads, || transcript(&source, tier, &functions));
            passes += count;
            if let Some(at) = (0..functions.len()).find(|&at| actual[at] != expected[at]) {
                let file = format!("{}/loops{seed}.rhai", env!("CARGO_TARGET_TMPDIR"));
                std::fs::write(&file, &source).unwrap();
                let lines = actual[at].lines().zip(expected[at].lines()).find(|(actual, expected)| actual != expected);
                let (actual, expected) = lines.unwrap_or((&actual[at], &expected[at]));
                let place = format!("{file}, {tier:?}, {threads} threads, call{}", at / 2);
                differences.push(format!("{place}:\n{actual}\ninstead of\n{expected}"));
            }
        }
        programs += 1;
    }
    println!("workers ran {passes} passes in {programs} programs");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    assert!(passes > 200 * programs, "too few of the loops ran in parallel to show much");
}

const GRIDS: &str = "
    let now = []; let next = []; let line = []; let cells = [];
    fn Cell.constructor(n) { this.heat = n; }
    fn rounds(n) { let count = 0; while n > 1 { n /= 1.5; count += 1; } count }
    fn setup() {
        createCanvas(12, 12); loadPixels();
        for i in 0..12 { now.push([]); next.push([]); line.push(i / 2); cells.push(Cell(i)); }
        for i in 0..144 { now[i % 12].push(i % 7 + 0.5); next[i % 12].push(0.5); }
    }
    fn report() { print(now, next, line, cells.map(|cell| cell.heat)); for i in 0..576 { print(pixels[i]); } }";

#[test]
fn ordinary_loops_run_in_parallel() {
    let frames = ["draw", "draw", "draw", "draw", "report"].map(str::to_owned);
    let mut serial = Vec::new();
    for body in [
        "for y in 0..12 { let at = 4 * (x + y * width); pixels[at] = x * y; pixels[at + 3] = 255; }",
        "for y in 0..12 { pixels[4 * (x + y * width)] += 40; }",
        "for y in 1..11 { next[x][y] = (now[x - 1][y] + now[x + 1][y] + now[x][y - 1] + now[x][y + 1]) / 4; }",
        "for y in 0..12 { now[x][y] = now[x][y] * 0.5 + y; }",
        "line[x] = line[x] * 1.5 + 1;",
        "cells[x].heat += line[x];",
        "for y in 0..12 { next[x][y] = rounds(x * y); }",
        "for y in 0..12 { next[x][y] = noise(x * 0.1, y * 0.1); }",
        "drift += 0.1; line[x] = noise(drift);",
        "for y in 0..12 { set(x, y, x * y); }",
        "for y in 0..12 { set(x, y, color(x * 20, y * 20, 255 * noise(x, y))); }",
    ] {
        let source = format!("{GRIDS} fn draw() {{ let drift = 0.5; for x in 1..11 {{ {body} }} }}");
        let expected = with_deep_stack(|| transcript(&source, Tier::Evaluator, &frames));
        let (_, in_setup) = on_threads(2, || transcript(&source, Tier::Hasty, &[]));
        for threads in [2, 5] {
            let (actual, passes) = on_threads(threads, || transcript(&source, Tier::Hasty, &frames));
            assert_eq!(actual, expected, "{body}");
            // The first frames may go by before the compiler has seen every type.
            if passes < in_setup + 20 {
                serial.push(format!("{passes} passes on {threads} threads: {body}"));
            }
        }
    }
    assert!(serial.is_empty(), "{}", serial.join("\n"));
}

#[test]
fn an_item_at_a_fixed_index_is_shared_between_two_names_for_one_array() {
    let frames = ["draw", "draw", "draw", "report"].map(str::to_owned);
    for body in ["other[x] = line[5] + x;", "other[5] = x; row[x] = line[x];"] {
        let source = format!(
            "{GRIDS} fn run(other, row) {{ for x in 0..12 {{ {body} }} }} fn draw() {{ line[5] = frameCount; run(line, next[0]); }}"
        );
        let expected = with_deep_stack(|| transcript(&source, Tier::Evaluator, &frames));
        for threads in THREADS {
            assert_eq!(on_threads(threads, || transcript(&source, Tier::Hasty, &frames)).0, expected, "{body}");
        }
    }
}

#[test]
fn the_time_limit_stops_an_endless_inner_loop() {
    // The loop ends for as long as every size is positive.
    for inner in ["n *= 2;", "n *= 2; out[i] = n;"] {
        let source = format!(
            "let sizes = Array(40).fill(1.5); let out = Array(40).fill(0.5);
            fn grow() {{ for i in 0..40 {{ let n = sizes[i]; while n < 99 {{ {inner} }} out[i] = n + frameCount; }} }}
            fn draw() {{
                if frameCount == 4 {{ sizes[20] = 0; }}
                if frameCount == 5 {{ print(out[19], out[21], out[39]); sizes[20] = 1; }}
                grow();
            }}"
        );
        for threads in THREADS {
            let (send, printed) = std::sync::mpsc::channel();
            let print = Arc::new(move |line: &str| send.send(line.to_owned()).unwrap());
            let launch = Launch { tier: Tier::Hasty, print, ..Launch::new(text(&source), 7) };
            let ((), passes) = on_threads(threads, || {
                let mut sketch = Sketch::start(&launch).unwrap();
                (1..=3).for_each(|_| sketch.advance().unwrap());
                let result = with_watchdog(&launch.control, Duration::from_millis(200), |_| sketch.advance());
                assert!(result.unwrap_err().is_interruption(), "{inner}");
                launch.control.resume();
                sketch.advance().unwrap();
            });
            // No pass after the endless one has left a trace. On a busy machine, the stop may come before pass 19.
            let line = printed.recv().unwrap();
            assert!(["196 195 195", "195 195 195"].contains(&line.as_str()), "{inner} left {line}");
            assert!(threads == 1 || passes >= 40, "{inner} ran only {passes} passes in parallel");
        }
    }
}

#[test]
fn rewinding_and_running_again_gives_the_same_frames() {
    let source = format!(
        "{GRIDS}
        fn draw() {{
            for x in 1..11 {{ for y in 1..11 {{ next[x][y] = (now[x - 1][y] + now[x][y + 1]) / 2 + noise(x, y, frameCount); }} }}
            for x in 0..12 {{ cells[x].heat += next[x][5]; }}
            let old = now; now = next; next = old;
            loadPixels();
            for i in 0..144 {{ pixels[4 * i] = (now[i % 12][floor(i / 12)] * 40 + cells[i % 12].heat) % 256; pixels[4 * i + 3] = 255; }}
            updatePixels();
        }}"
    );
    let play = |session: &mut Session, frames: usize| -> Vec<_> {
        let step = |_| {
            session.advance(1).unwrap();
            session.pixels()
        };
        (0..frames).map(step).collect()
    };
    let expected = with_deep_stack(|| play(&mut Session::start(&source, Tier::Evaluator).unwrap(), 45));
    assert!(expected[43] != expected[44]);
    for threads in THREADS {
        let ((), passes) = on_threads(threads, || {
            let mut session = Session::start(&source, Tier::Hasty).unwrap();
            assert!(play(&mut session, 45) == expected);
            for frame in [37, 4] {
                session.sketch.seek(frame as u64).unwrap();
                assert!(session.pixels() == expected[frame - 1], "frame {frame}");
                assert!(play(&mut session, 8) == expected[frame..frame + 8], "after frame {frame}");
            }
        });
        assert!(threads == 1 || passes > 45 * 100, "only {passes} passes ran in parallel");
    }
}
