//! What a beginner reads. `tests/messages.txt` holds sketches, each followed by what running it and checking it say.
//!
//! After a change of wording, run `UPDATE_MESSAGES=1 cargo test messages` and read the difference.

use std::fs;
use std::sync::{Arc, Mutex};

use sketch::api::reference::{articles, explain, language};
use sketch::cli::bundled;
use sketch::diagnostic::Severity;
use sketch::runtime::{Launch, Sketch};
use sketch::script::{Origin, Tier, check, with_deep_stack};

use crate::picture::in_project;
use crate::support::printed;

fn origin(source: &str) -> Origin {
    Origin::Text { name: "mine.rhai".to_owned(), text: source.to_owned() }
}

/// The warnings and the error of start-up and two frames.
fn run(source: &str, tier: Tier) -> String {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let warnings = reports.clone();
    let warn =
        Arc::new(move |warning: &sketch::diagnostic::Diagnostic| warnings.lock().unwrap().push(warning.to_string()));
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

/// A sketch whose `draw` is `body`, with a few things to use in it.
fn drawing(body: &str) -> String {
    format!(
        "let x = 1; let balls = [1, 2]; let slider = createSlider(0, 9); let tick = createCheckbox();\nfn draw() {{\n{body}\n}}"
    )
}

fn checked(source: &str) -> String {
    check(&origin(source)).iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// Running each `draw` and checking it must both give a hint that has these words.
#[track_caller]
fn assert_hints(cases: &[(&str, &str)]) {
    for (body, words) in cases {
        for report in [run(&drawing(body), Tier::Evaluator), checked(&drawing(body))] {
            assert!(report.split_once("hint: ").is_some_and(|(_, hint)| hint.contains(words)), "{body}\n{report}");
        }
    }
}

#[test]
fn loops_from_javascript_are_translated() {
    assert_hints(&[
        ("for (let b of balls) { }", "`for b in balls {"),
        ("for (const b of [\"é\", f(2)]) print(b);", "`for b in [\"é\", f(2)] {"),
        ("for b of balls { }", "`for b in balls {"),
        ("for let b in balls { }", "`for b in balls {"),
        ("for (var b in balls) { }", "`0..balls.length`"),
        ("for (Ball b : balls) { }", "`for b in balls {"),
        ("for (const [i, b] of balls.entries()) { }", "`for (b, i) in balls {"),
        ("for (const k of Object.keys(m)) { }", "`for k in m.keys() {"),
        ("for (const { x, y } of balls) { }", "let x = item.x;"),
        ("for (i = 0;\n i < balls.length;\n ++i) { }", "`for i in 0..balls.length {"),
        ("for (let i = 0; i < width; i += 20) { }", "`for i in range(0, width, 20) {"),
        ("for (let i = balls.length - 1; i >= 0; i--) { }", "range(balls.length - 1, -1, -1)"),
        ("for (let i = 1; i < 99; i *= 2) { }", "`let i = 1; while i < 99 { … i *= 2; }`"),
        ("for (;;) { }", "`loop { … }`"),
        ("for b in balls { var c = b; }", "`let c"),
    ]);
}

#[test]
fn an_assignment_in_a_condition_leads_to_a_comparison() {
    let bodies = [
        "if (x = 5) { }",
        "while (balls[0] = 5) { }",
        "if x > 9 { } else if (x > 1 &&\n x = 5) { }",
        "do { } until (x = 5);",
        "switch x { 1 if x = 5 => 1 }",
        "let same = (x = 5);",
    ];
    assert_hints(&bodies.map(|body| (body, "`==`")));
}

#[test]
fn bare_colours_lead_to_quotes() {
    assert_hints(&[
        ("fill(red);", "\"red\""),
        ("background(DarkBlue);", "\"darkblue\""),
        ("lerpColor(color(0), tan, 0.5);", "\"tan\""),
        ("stroke(purpel);", "\"purple\""),
        ("fill(#ff0000);", "\"#ff0000\""),
        ("let all = [#08F, 1];", "\"#08F\""),
        ("fill(ff0000);", "\"#ff0000\""),
        ("fill(00ff00);", "\"#00ff00\""),
        ("fill(rgb(1, 2, 3));", "quotes"),
    ]);
}

#[test]
fn a_control_in_place_of_its_value_leads_to_its_method() {
    assert_hints(&[
        ("circle(5, 5, slider);", ".value()"),
        ("fill(slider);", ".value()"),
        ("x += slider;", ".value()"),
        ("print(-slider);", ".value()"),
        ("if slider > 3 { }", ".value()"),
        ("balls[slider];", ".value()"),
        ("let own = #{ knob: createSlider(0, 1) }; sin(own.knob);", ".value()"),
        ("if tick { }", ".checked()"),
    ]);
    for body in ["if slider == 5 { }", "text(slider, 5, 5);", "print(`at ${slider}`);", "for i in 0..slider { }"] {
        assert!(checked(&drawing(body)).contains("`slider.value()`"), "{body}");
    }
    assert_eq!(checked(&drawing("balls += slider; if slider != () { print(slider in balls, slider == tick); }")), "");
}

#[test]
fn a_backwards_range_is_a_warning() {
    for (range, mended) in [
        ("10..0", "range(10, 0, -1)"),
        ("5..=-5", "range(5, -6, -1)"),
        ("range(10, 0)", "range(10, 0, -1)"),
        ("range(0, 10, -2)", "range(0, 10, 2)"),
        ("balls.length - 1..=0", "length - 1, -1, -1)"),
    ] {
        let source = drawing(&format!("for i in {range} {{ }}"));
        let [found] = &check(&origin(&source))[..] else { panic!("{range}") };
        assert!(found.severity == Severity::Warning && found.to_string().contains(mended), "{found}");
        assert!(!run(&source, Tier::Eager).contains("error"));
    }
    assert!(checked("let down = 3..1;").contains("range(3, 1, -1)"));
    assert_eq!(checked(&drawing("for i in 0..0 { } for i in -x..0 { } for i in range(9, 0, -1) { }")), "");
}

#[test]
fn missing_parts_of_p5_lead_to_what_there_is() {
    assert_hints(&[
        ("p5.Oscillator(\"sine\");", "no sound"),
        ("let wave = new p5.Oscillator(\"sine\");", "no sound"),
        ("Oscillator(\"sine\");", "no sound"),
        ("p5.FFT();", "no sound"),
        ("let v = new p5.Vector(1, 2);", "createVector"),
        ("p5.Camera();", "WEBGL"),
        ("p5.random(3);", "write `random`"),
        ("p5.disableFriendlyErrors = true;", "Delete"),
    ]);
}

#[test]
fn doc_explains_every_keyword_with_examples_that_run() {
    let keywords = "let const fn if else switch for in while do until loop break continue return throw try catch \
                    import true false this class new extends";
    for keyword in keywords.split_whitespace() {
        assert!(explain(keyword).is_some_and(|text| text.contains(keyword)), "{keyword}");
    }
    assert!(explain("for").unwrap().contains("    for i in 0..3"));
    assert!(explain("closure").unwrap().starts_with("Closures"));
    assert!(language::parts().all(|part| explain(part.title).is_some()));
    for example in fs::read_to_string(in_project("docs/language.md")).unwrap().split("```rhai").skip(1) {
        let code = example.split("```").next().unwrap();
        let source = if code.contains("fn ") { code.to_owned() } else { format!("fn setup() {{ {code} }}") };
        assert_eq!(checked(&source) + &run(&source, Tier::Evaluator)[..], "");
    }
}

#[test]
fn a_field_that_is_set_under_a_misspelt_name_is_a_warning() {
    let ball = "fn Ball.constructor() { this.speed = 1; this.speeds = []; this.sizeX = 1; this.height = 1; }
        fn Ball.show() { print(this.speed, this.sizeX, this.height); }";
    let report = |body: &str| checked(&format!("{ball} let b; fn setup() {{ {body} }}"));
    for (body, meant) in [
        ("b = Mover(50, 50); b.velocty = createVector(3, 0); b.x = 10;", "velocity"),
        ("b = Mover(50, 50); b.vel = createVector(3, 0);", "velocity"),
        ("b = Ball(); b.sped = 2;", "speed"),
        ("b = createVector(); b.X = 2;", "x"),
    ] {
        let report = report(body);
        assert!(report.matches("warning").count() == 1 && report.ends_with(&format!("mean `{meant}`?")), "{report}");
    }
    for body in ["b.sizeY = 2; b.weight = 2; b.label = 2;", "b.sped = 2; print(b[\"sped\"]);", "b.mask = 2;"] {
        assert_eq!(report(&format!("b = Ball(); {body}")), "");
    }
}

#[test]
fn each_of_very_many_misspelt_names_gets_its_suggestion() {
    let mut random = fastrand::Rng::with_seed(1);
    let names: Vec<String> = (0..600).map(|_| (0..10).map(|_| random.lowercase()).collect()).collect();
    let declared: String = names.iter().map(|name| format!("let {name} = 1;\n")).collect();
    let misspelt: String = names
        .iter()
        .zip((0..10).cycle())
        .map(|(name, at)| format!("{}0{};\n", &name[..at + 1], &name[at + 1..]))
        .collect();
    let hints: Vec<_> =
        check(&origin(&(declared + &misspelt[..]))).into_iter().filter_map(|found| found.hint).collect();
    assert_eq!(hints, names.iter().map(|name| format!("Did you mean `{name}`?")).collect::<Vec<_>>());
}

#[test]
fn a_long_file_means_the_same_as_a_short_one() {
    let filler: String = (0..900).map(|index| format!("let v{index} = {index};\n")).collect();
    let source = format!("fn twice(n) {{ n * 2 }}\nlet first = || v899;\n{filler}print(twice(first() + v0));");
    assert_eq!(printed(&source), "1798");
    assert_eq!(printed(&format!("let v899 = 1;\n/*\n{filler}// */ print(v899);")), "1");
    assert!(checked(&format!("{filler}print(nothing);")).starts_with("mine.rhai:901:7: error"));
    assert!(checked(&format!("fn f() {{ }}\n{filler}fn f() {{ }}")).contains("defined twice"));
    assert!(checked(&filler.replace("= 399;", "= 399")).contains("semicolon"));
}

#[test]
fn check_finds_nothing_in_correct_sketches() {
    let folders =
        ["tests/cases", "bench/sketches"].into_iter().flat_map(|folder| fs::read_dir(in_project(folder)).unwrap());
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
