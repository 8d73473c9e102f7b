//! Controls through rewinds, reloads, restarts and recordings.

use std::sync::{Arc, Mutex};

use sketch::api::{ControlValue, Gesture};
use sketch::runtime::{Event, Launch, Recorder, Replay, Sketch};
use sketch::script::with_deep_stack;

use super::origin;
use crate::picture::in_project;

const FORM: &str = r#"let all;
fn setup() {
    createCanvas(4, 4);
    all = [createInput("Ada"), createSelect(), createRadio(), createColorPicker()];
    for name in ["a", "b", "c"] { all[1].option(name); all[2].option(name); }
    all[1].selected("b");
    all[2].selected("b");
    show();
}
fn show() { print(all.map(|control| control.value()).join(" ")); }
fn draw() { show(); }"#;
const UNTOUCHED: &str = "Ada b b #000000";
const FILLED: &str = "Zoë \"} a c #008080";

/// The sketch, and a function that takes what it has printed.
fn start(launch: Launch) -> (Sketch, impl Fn() -> Vec<String>) {
    let lines = Arc::new(Mutex::new(Vec::new()));
    let sink = lines.clone();
    let print = Arc::new(move |line: &str| sink.lock().unwrap().push(line.to_owned()));
    let sketch = Sketch::start(&Launch { print, keeps_history: true, ..launch }).unwrap();
    (sketch, move || std::mem::take(&mut *lines.lock().unwrap()))
}

fn replaying(source: &str, replay: Replay) -> Launch {
    let launch = Launch::new(origin(source), replay.seed.unwrap());
    Launch { replay: Arc::new(replay), ..launch }
}

fn fill_in(sketch: &mut Sketch) {
    for (index, text) in ["Zoë \"}", "a", "c", "teal"].into_iter().enumerate() {
        sketch.deliver(&Event::Gesture(index, Gesture::Edit(ControlValue::Text(text.to_owned())))).unwrap();
        sketch.deliver(&Event::Gesture(index, Gesture::Finish)).unwrap();
    }
}

#[test]
fn values_are_rewound_and_are_kept_until_an_edit_changes_their_default() {
    with_deep_stack(|| {
        let (mut sketch, printed) = start(Launch::new(origin(FORM), 7));
        sketch.advance().unwrap();
        fill_in(&mut sketch);
        sketch.advance().unwrap();
        sketch.seek(1).unwrap();
        sketch.advance().unwrap();
        assert_eq!(printed(), [UNTOUCHED, UNTOUCHED, FILLED, UNTOUCHED]);

        fill_in(&mut sketch);
        sketch.set_origin(origin(&FORM.replace("draw() {", "draw() { background(9);")));
        sketch.reload().unwrap();
        sketch.advance().unwrap();
        sketch.restart().unwrap();
        sketch.restart().unwrap();
        assert_eq!(printed(), [FILLED; 3]);

        // The menu gets another default, and the radio buttons lose the option that was chosen.
        sketch.set_origin(origin(&FORM.replace("\"c\"]", "\"d\"]").replace("[1].selected(\"b", "[1].selected(\"d")));
        sketch.reload().unwrap();
        assert_eq!(printed(), ["Zoë \"} d b #008080"]);
    });
}

#[test]
fn a_sketch_with_no_draw_can_reset_a_value_that_was_kept() {
    let source = "let size = createSlider(0, 9, 1); fn doubleClicked() { print(size.value(), size.value(1).value()); }";
    with_deep_stack(|| {
        let (mut sketch, printed) = start(Launch::new(origin(source), 7));
        sketch.deliver(&Event::Gesture(0, super::set(7.0))).unwrap();
        sketch.restart().unwrap();
        sketch.deliver(&Event::DoubleClicked).unwrap();
        assert_eq!(printed(), ["7 1"]);
    });
}

#[test]
fn a_recording_holds_texts_and_a_new_seed_wherever_it_is_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let (path, source) = (folder.path().join("run.jsonl"), FORM.replace("draw() {", "draw() { print(random());"));
    with_deep_stack(|| {
        let recorder = Some(Arc::new(Recorder::create(&path, 7).unwrap()));
        let (mut sketch, printed) = start(Launch { recorder, ..Launch::new(origin(&source), 7) });
        sketch.advance().unwrap();
        printed();
        sketch.restart_with_seed(8).unwrap();
        fill_in(&mut sketch);
        sketch.advance().unwrap();
        let live = printed();
        assert_eq!(live[2], FILLED);

        let (mut again, printed) = start(replaying(&source, Replay::read(&path).unwrap()));
        again.advance().unwrap();
        assert_eq!((again.seed(), printed()), (8, live));
    });
    let text = std::fs::read_to_string(&path).unwrap();
    for (end, _) in text.char_indices().skip(text.find('\n').unwrap()) {
        assert!(Replay::parse("cut", &text[..end]).is_ok(), "{}", &text[..end]);
    }
}

#[test]
fn version_2_recordings_still_play() {
    let source = r#"let ball = #{ mass: 1 };
        createInput().changed(|event| print(event.target.value()));
        let menu = createSelect(true).option("a").option("b").option("c");
        print(windowWidth, displayHeight, displayDensity());
        fn windowResized() { print(windowWidth, fullscreen()); }
        fn draw() { print(menu.selected().join("+"), ball.mass); }"#;
    with_deep_stack(|| {
        let replay = Replay::read(&in_project("tests/recordings/version-2.jsonl")).unwrap();
        let (mut sketch, printed) = start(replaying(source, replay));
        (0..2).for_each(|_| sketch.advance().unwrap());
        assert_eq!(sketch.seed(), 9);
        assert_eq!(printed(), ["800 1080 2", " 1", "Zoë", "1920 true", "a+c 3"]);
    });
}
