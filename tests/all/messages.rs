//! What a beginner reads. `tests/messages.txt` holds sketches, each followed by what running it and checking it say.
//!
//! After a change of wording, run `UPDATE_MESSAGES=1 cargo test messages` and read the difference.

use std::fs;
use std::sync::{Arc, Mutex};

use sketch::api::reference::articles;
use sketch::cli::bundled;
use sketch::runtime::{Launch, Sketch};
use sketch::script::{Origin, Tier, check, with_deep_stack};

use crate::picture::in_project;

fn origin(source: &str) -> Origin {
    Origin::Text { name: "mine.rhai".to_owned(), text: source.to_owned() }
}

/// The warnings and the error of start-up and two frames.
fn run(source: &str, tier: Tier) -> String {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let warnings = reports.clone();
    let warn = Arc::new(move |warning: &sketch::script::Diagnostic| warnings.lock().unwrap().push(warning.to_string()));
    let launch = Launch { tier, warn, ..Launch::new(origin(source), 7) };
    let result =
        with_deep_stack(|| Sketch::start(&launch).and_then(|mut sketch| (0..2).try_for_each(|_| sketch.advance())));
    let mut reports = reports.lock().unwrap();
    reports.extend(result.err().map(|error| error.to_string()));
    reports.join("\n")
}

#[test]
fn messages_are_as_they_were_last_read() {
    let path = in_project("tests/messages.txt");
    let saved = fs::read_to_string(&path).unwrap();
    let cases = saved.split("\n====\n").map(|case| {
        let source = case.split("\n----\n").next().unwrap().trim_end();
        let report = run(source, Tier::Evaluator);
        assert_eq!(report, run(source, Tier::Eager));
        assert!(report.starts_with("mine.rhai:") && report.contains('^'), "{source}\n{report}");
        let checked: Vec<_> = check(&origin(source)).iter().map(|found| found.message.clone()).collect();
        let verdict = if checked.is_empty() { "nothing".to_owned() } else { checked.join(" ") };
        format!("{source}\n----\n{report}\ncheck: {verdict}")
    });
    let fresh = cases.collect::<Vec<_>>().join("\n====\n") + "\n";
    if std::env::var_os("UPDATE_MESSAGES").is_some() {
        return fs::write(&path, fresh).unwrap();
    }
    fresh.split("\n====\n").zip(saved.split("\n====\n")).for_each(|(fresh, saved)| assert_eq!(fresh, saved));
}

#[test]
fn check_finds_every_mistake_in_code_that_never_runs() {
    let source = "let ball = Ball();
        fn Ball.constructor() { this.speed = 1; }
        fn Ball.move(by) { this.stop(); }
        fn Wall.stop() { }
        fn never(thing) {
            cirle(1, 2, 3);
            thing.positon;
            ball.move();
            thing.nromalize();
            spede = 2;
        }";
    let found: Vec<_> = check(&origin(source)).iter().map(|found| found.place.as_ref().unwrap().line).collect();
    assert_eq!(found, [3, 6, 7, 8, 9, 10]);
}

#[test]
fn check_finds_nothing_in_correct_sketches() {
    let folders = ["tests/cases", "bench/frames", "bench/drawing"]
        .into_iter()
        .flat_map(|folder| fs::read_dir(in_project(folder)).unwrap());
    let files = folders.map(|entry| entry.unwrap().path()).filter(|path| path.extension().unwrap() == "rhai");
    let examples =
        articles().iter().filter_map(|article| article.example).map(|example| match example.contains("fn ") {
            true => origin(example),
            false => origin(&format!("fn setup() {{ {example} }}")),
        });
    let tricky = [
        "fn Shape.show() { this.area(); } fn Disc.area() { 1 } Disc.extends(Shape);",
        "let m = #{}; m[\"slot\" + 1] = 2; print(m.slot1, m.other ?? 0);",
        "let thing = #{ act: || 1 }; thing.act(); let text = \"a\"; fn drawAll() { text(text, 1, 2); }",
        "let it; fn setup() { it = Mover(1, 2); it = [1]; it.pop(); let min = |a| a; min(); }",
        "fn mouseWheel(event) { print(event.delta); for x in range(0, 9, mouseX) { } }",
    ];
    let origins = bundled()
        .iter()
        .map(|sketch| sketch.origin())
        .chain(files.map(Origin::File))
        .chain(examples)
        .chain(tricky.map(origin))
        .collect::<Vec<_>>();
    for origin in origins {
        assert_eq!(check(&origin), []);
    }
}
