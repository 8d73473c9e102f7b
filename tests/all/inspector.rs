//! The inspector's rows and changes, with no window.

mod panel;

use std::sync::Arc;

use glam::dvec2;
use serde_json::{Value as Json, json};
use sketch::diagnostic::Checked;
use sketch::runtime::{Access, Change, Flaw, Launch, Path, Query, Recorder, Reload, Replay, Row, Sketch, Step};
use sketch::script::{Origin, Tier, TweakValue, with_deep_stack};

use crate::support::Session;

fn running(source: &str, frames: u64, test: impl FnOnce(&mut Session) + Send) {
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(frames).unwrap();
        test(&mut session);
    });
}

/// The rows in view, once every row has been opened `depth` times over.
fn opened(sketch: &mut Sketch, depth: usize) -> Vec<Row> {
    let mut query = Query { rows: 0..400, ..Query::default() };
    for _ in 0..depth {
        let rows = sketch.inspect(&query).rows;
        query.open.extend(rows.into_iter().map(|row| row.path));
    }
    sketch.inspect(&query).rows
}

#[track_caller]
fn row(sketch: &mut Sketch, path: &str) -> Row {
    opened(sketch, 3).into_iter().find(|row| row.path.to_string() == path).unwrap_or_else(|| panic!("no {path}"))
}

fn set(sketch: &mut Sketch, path: Json, setting: Json) -> Checked<Reload> {
    sketch.change(Change { path: Path::from_json(&path).unwrap(), setting: TweakValue::from_json(&setting).unwrap() })
}

#[test]
fn every_kind_of_value_opens_to_its_fields() {
    let source = r#"const HALF = 1 / 2; let ink = color(255, 0, 16); let swing = Pendulum(50, 10, 40); let slider; let dot;
        let things = #{ "two words": [1, true], at: createVector(3, 4), act: || 1, name: "a\nb", span: 2..5 };
        fn setup() { swing.angle = 0; slider = createSlider(0, 9, 7); dot = createImage(2, 1); dot.loadPixels(); }"#;
    running(source, 1, |Session { sketch, .. }| {
        for (path, text, access) in [
            ("HALF", "0.5", Access::ReadOnly),
            ("ink", "#ff0010", Access::Literal { is_tweaked: false }),
            ("ink.blue", "16", Access::Literal { is_tweaked: false }),
            ("swing", "Pendulum at (50, 50)", Access::Live),
            ("swing.r", "40", Access::Live),
            ("swing.bob", "(50, 50)", Access::ReadOnly),
            ("swing.bob.y", "50", Access::ReadOnly),
            ("slider.value", "7", Access::ReadOnly),
            ("dot.width", "2", Access::ReadOnly),
            ("dot.pixels", "8 items", Access::ReadOnly),
            ("things[\"two words\"]", "[1, true]", Access::Live),
            ("things.at.y", "4", Access::Live),
            ("things.act", "function", Access::Live),
            ("things.name", "\"a b\"", Access::Live),
            ("things.span.step", "1", Access::ReadOnly),
        ] {
            let row = row(sketch, path);
            assert_eq!((row.text.as_str(), row.access), (text, access), "{path}");
        }
    });
}

#[test]
fn bodies_have_places_and_flaws_show_on_their_owners() {
    let source = "let ball = Mover(7, 8); let swing = Pendulum(50, 10, 40); let dot = #{ x: 1, y: 2 }; let count = 3;
        let flock = [#{ pos: createVector(1, 0 / 0) }]; let far = [[-1 / 0]]; fn setup() { swing.angle = 0; }";
    running(source, 1, |Session { sketch, .. }| {
        let found: Vec<_> = opened(sketch, 0).into_iter().map(|row| (row.place, row.flaw)).collect();
        let at = |x, y| (Some(dvec2(x, y)), None);
        let flaws = [None, Some(Flaw::NaN), Some(Flaw::Infinity)].map(|flaw| (None, flaw));
        assert_eq!(found, [[at(7.0, 8.0), at(50.0, 50.0), at(1.0, 2.0)], flaws].concat());
        assert_eq!(row(sketch, "ball.mass").place, Some(dvec2(7.0, 8.0)));
        assert_eq!(row(sketch, "flock[0]").place, None);
        assert!(opened(sketch, 3) == opened(sketch, 3), "NaN must not look like a change");
    });
}

#[test]
fn huge_deep_and_circular_values_give_few_short_rows() {
    let source = r#"let big = []; let ring = #{}; let text = "é"; let deep = [];
        fn setup() { big.pad(1000000, 0); big[999999] = 5; ring.me = ring; ring[text] = 1;
            for i in 0..18 { text += text; } ring[text] = 2; for i in 0..500 { deep = [deep]; } }"#;
    running(source, 1, |Session { sketch, .. }| {
        let mut query = Query { rows: 0..usize::MAX, ..Query::default() };
        let mut path = Path(vec![Step::Name("big".to_owned())]);
        for (start, size) in [(990_000, 10_000), (999_900, 100)] {
            query.open.insert(path.clone());
            path = path.then(Step::Group { start, size });
        }
        query.open.insert(path.clone());
        assert_eq!(sketch.inspect(&query).row_count, 4 + 3 * 100);
        query.rows = 300..301;
        let [last] = &sketch.inspect(&query).rows[..] else { panic!("one row is in view") };
        assert_eq!((last.path.to_string(), last.text.as_str()), ("big[999999]".to_owned(), "5"));

        sketch.change(Change { path: last.path.clone(), setting: TweakValue::Number(6.0) }).unwrap();
        assert_eq!(sketch.inspect(&query).rows[0].text, "6");

        let mut query = Query { rows: 1..400, ..Query::default() };
        for _ in 0..100 {
            query.open.extend(sketch.inspect(&query).rows.into_iter().map(|row| row.path));
        }
        let rows = sketch.inspect(&query).rows;
        assert!(rows.len() < 80 && rows.iter().all(|row| format!("{row:?}").len() < 2000));
        assert_eq!((rows[1].text.as_str(), rows[1].can_open), ("same as ring", false));
    });
}

#[test]
fn inspecting_changes_nothing_and_follows_a_rewind() {
    let source = "let swing = Pendulum(50, 0, 60); let n = 0; let dot; let slider; let began = timestamp();
        fn setup() { dot = createImage(1, 1); slider = createSlider(0, 9); }
        fn draw() { n += 1; swing.update(); print(swing, random(), dot.pixels.length, slider.value(), millis()); }";
    let mut expected = String::new();
    running(source, 30, |session| expected = session.take_output());
    running(source, 0, |session| {
        for _ in 0..30 {
            opened(&mut session.sketch, 3);
            session.advance(1).unwrap();
        }
        assert_eq!(session.take_output(), expected);
        session.sketch.seek(12).unwrap();
        assert_eq!(row(&mut session.sketch, "n").text, "12");
    });
}

#[test]
fn fractions_are_written_back_as_fractions() {
    running("let a = 1.0; let b = 1; let c = 1; let n = 0; fn draw() { n += 1; }", 5, |session| {
        for (name, number) in [("a", 2.0), ("b", 2.0), ("c", 2.5), ("n", 0.0)] {
            set(&mut session.sketch, json!([name]), json!(number)).unwrap();
        }
        assert_eq!(row(&mut session.sketch, "a").access, Access::Literal { is_tweaked: true });
        assert_eq!(["a", "b", "n"].map(|name| row(&mut session.sketch, name).text), ["2.0", "2", "0"]);
        assert_eq!(session.sketch.write_tweaks().unwrap(), 3);
        let saved = std::fs::read_to_string(session.folder.path().join("main.rhai")).unwrap();
        assert!(saved.starts_with("let a = 2.0; let b = 2; let c = 2.5; let n = 0;"), "{saved}");
    });
}

const LEVELS: &str = "const TOP = 1 + 1; let red = 5 * 2; let box = #{ at: createVector(0, 20), blues: [30] };
    fn level() { red } fn draw() { background(level(), box.at.y, box.blues[0]); }";

#[test]
fn changes_reach_compiled_code_and_are_replayed_by_a_rewind() {
    for tier in [Tier::Evaluator, Tier::Interpreter, Tier::Eager, Tier::Hasty] {
        with_deep_stack(|| {
            let mut session = Session::start(LEVELS, tier).unwrap();
            session.advance(25).unwrap();
            set(&mut session.sketch, json!(["red"]), json!(11)).unwrap();
            set(&mut session.sketch, json!(["box", "at", "y"]), json!(21)).unwrap();
            set(&mut session.sketch, json!(["box", "blues", 0]), json!(31)).unwrap();
            assert!(set(&mut session.sketch, json!(["TOP"]), json!(3)).is_err());
            assert!(set(&mut session.sketch, json!(["box", "at"]), json!(3)).is_err());
            session.advance(25).unwrap();
            for frame in [49, 25, 26, 3, 50] {
                session.sketch.seek(frame).unwrap();
                let expected = if frame > 25 { [11, 21, 31] } else { [10, 20, 30] };
                assert_eq!(session.pixels()[..3], expected, "{tier:?} at {frame}");
            }
        });
    }
}

#[test]
fn a_change_shows_at_once_in_a_still_sketch_and_lasts_until_its_variable_is_edited() {
    for (source, is_paused) in [(LEVELS.to_owned(), true), (format!("{LEVELS} fn setup() {{ noLoop(); }}"), false)] {
        running(&source, 9, |session| {
            session.sketch.is_paused = is_paused;
            for (path, level) in [(json!(["red"]), 11), (json!(["box", "blues", 0]), 31), (json!(["red"]), 12)] {
                set(&mut session.sketch, path, json!(level)).unwrap();
            }
            assert_eq!((session.sketch.frame(), &session.pixels()[..3]), (9, &[12, 20, 31][..]));
            session.save(&source.replace("5 * 2", "5 * 3")).unwrap();
            assert_eq!(session.pixels()[..3], [15, 20, 31]);
        });
    }
}

#[test]
fn a_change_in_a_pause_follows_an_item_that_the_frame_moved() {
    let source = "let dots = [#{ n: 0 }, #{ n: 0 }, #{ n: 0 }]; let trail = [0, 0, 0];
        fn draw() { dots.shift(); dots.push(#{ n: frameCount }); trail.shift(); trail.push(frameCount); background(dots[0].n, trail[0], 0); }";
    running(source, 9, |session| {
        session.sketch.is_paused = true;
        set(&mut session.sketch, json!(["dots", 0, "n"]), json!(70)).unwrap();
        set(&mut session.sketch, json!(["dots", 2, "n"]), json!(90)).unwrap();
        set(&mut session.sketch, json!(["trail", 0]), json!(71)).unwrap();
        assert_eq!(session.pixels()[..2], [70, 71]);
        let texts = ["dots[0].n", "dots[1].n", "dots[2].n", "trail"].map(|path| row(&mut session.sketch, path).text);
        assert_eq!(texts, ["70", "8", "90", "[71, 8, 9]"]);
    });
}

#[test]
fn a_change_can_mend_an_error_and_one_that_causes_an_error_is_taken_back() {
    let source = "let ball = Mover(5, 5); fn draw() { ball.applyForce(createVector(0, 1)); ball.update(); }";
    running(source, 3, |session| {
        set(&mut session.sketch, json!(["ball", "mass"]), json!(0)).unwrap();
        assert!(session.advance(1).is_err());
        set(&mut session.sketch, json!(["ball", "mass"]), json!(2)).unwrap();
        assert!(!session.sketch.is_halted());
        session.sketch.is_paused = true;
        assert!(set(&mut session.sketch, json!(["ball", "mass"]), json!(0)).is_err());
        assert_eq!(row(&mut session.sketch, "ball.mass").text, "2");
        assert_eq!(row(&mut session.sketch, "ball.velocity.y").text, "3.5");
    });
}

#[test]
fn the_guides_mistake_is_found_and_mended_as_it_says() {
    let (_, chapter) = include_str!("../../docs/guide.md").split_once("## Finding a mistake").unwrap();
    let source = chapter.split("```").nth(1).unwrap().trim_start_matches("rhai").replace("640, 360", "8, 8");
    running(&source, 240, |session| {
        assert_eq!(row(&mut session.sketch, "ball").flaw, Some(Flaw::NaN));
        session.sketch.is_paused = true;
        // It has 400 to go, at 2 a frame.
        session.sketch.seek(201).unwrap();
        assert_eq!(["ball.x", "ball.distance"].map(|path| row(&mut session.sketch, path).text), ["NaN", "0"]);
        let mended = source.replace("ball.x +=", "if ball.distance >= speed { ball.x +=");
        session.save(&mended.replace("background(", "} background(")).unwrap();
        assert_eq!(row(&mut session.sketch, "ball").place, Some(dvec2(500.0, 180.0)));
    });
}

#[test]
fn a_recording_holds_the_changes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.jsonl");
    let text = "let it = #{ n: 0, ink: color(0), on: false }; fn draw() { it.n += 1; }".to_owned();
    let launch = Launch::new(Origin::Text { name: "it".to_owned(), text }, 7);
    with_deep_stack(|| {
        let recorder = Some(Arc::new(Recorder::create(&path, 7).unwrap()));
        let mut sketch = Sketch::start(&Launch { recorder, keeps_history: true, ..launch.clone() }).unwrap();
        set(&mut sketch, json!(["it", "ink"]), json!([1, 2, 3, 255])).unwrap();
        set(&mut sketch, json!(["it", "on"]), json!(true)).unwrap();
        (0..9).for_each(|_| sketch.advance().unwrap());
        sketch.seek(5).unwrap();
        sketch.is_paused = true;
        set(&mut sketch, json!(["it", "n"]), json!(100)).unwrap();
        sketch.advance().unwrap();

        let mut replayed = Sketch::start(&Launch { replay: Arc::new(Replay::read(&path).unwrap()), ..launch }).unwrap();
        (0..6).for_each(|_| replayed.advance().unwrap());
        for sketch in [&mut sketch, &mut replayed] {
            assert_eq!(["it.n", "it.ink", "it.on"].map(|path| row(sketch, path).text), ["101", "#010203", "true"]);
        }
    });
}
