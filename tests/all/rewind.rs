//! Going back in time, recordings and tweaks, with no window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::dvec2;
use sketch::api::{Button, ControlValue, Gesture, Key};
use sketch::runtime::{Access, Event, Inspection, Launch, Pace, Query, Recorder, Reload, Replay, Sketch};
use sketch::script::{Origin, Tier, TweakValue, with_deep_stack};

use crate::picture::{Picture, in_project};
use crate::support::Session;

/// Leans on everything that has to go back: objects, closures, both random streams, the clock, a control,
/// a graphics, the style and the canvas itself.
const BUSY: &str = r##"
let size = 6;
let dots = [];
let layer;
let slider;
fn setup() { createCanvas(120, 90); background(255); layer = createGraphics(30, 30); slider = createSlider(0, 50, 5); }
fn draw() {
    let drift = randomGaussian();
    dots.push(#{ at: createVector(random(width), mouseY), move: || this.at.add(drift, noise(frameCount)) });
    for dot in dots.slice(-8) { dot.move(); circle(dot.at.x, dot.at.y, size); }
    layer.point(random(30), millis() * 7 % 30);
    image(layer, slider.value(), second());
    if frameCount % 25 == 0 { stroke(random(255), 0, 0); }
}
fn keyPressed() { fill(0, keyCode, 200); }
"##;

fn save(folder: &Path, text: &str) -> PathBuf {
    let path = folder.join("sketch.rhai");
    std::fs::write(&path, text).unwrap();
    path
}

fn in_window(path: PathBuf) -> Launch {
    Launch { is_in_window: true, pace: Pace::RealTime, ..Launch::new(Origin::File(path), 7) }
}

fn picture(sketch: &mut Sketch) -> Picture {
    Picture::of(&sketch.picture().wait())
}

fn variables(sketch: &mut Sketch) -> Inspection {
    sketch.inspect(&Query { rows: 0..10, ..Query::default() })
}

/// Plays on to `last` with some input, and gives the picture after each frame.
fn play(sketch: &mut Sketch, last: u64) -> Vec<Picture> {
    let frames = sketch.frame() + 1..=last;
    let step = |frame: u64| {
        sketch.deliver(&Event::MouseMoved(dvec2(3.5, (frame * 7 % 90) as f64))).unwrap();
        match frame % 30 {
            3 => sketch.deliver(&Event::KeyPressed(Key::named("é").unwrap())).unwrap(),
            4 => sketch.deliver(&Event::KeyReleased(Key::named("é").unwrap())).unwrap(),
            9 => sketch.deliver(&Event::Gesture(0, Gesture::Set(ControlValue::Number(frame as f64 / 3.0)))).unwrap(),
            _ => {}
        }
        sketch.advance().unwrap();
        picture(sketch)
    };
    frames.map(step).collect()
}

#[test]
fn seeking_shows_each_frame_as_it_was_even_across_an_edit() {
    for tier in [Tier::Evaluator, Tier::Eager] {
        let folder = tempfile::tempdir().unwrap();
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&Launch { tier, ..in_window(save(folder.path(), BUSY)) }).unwrap();
            let mut pictures = play(&mut sketch, 50);
            sketch.tweak("size", TweakValue::Number(15.0)).unwrap();
            pictures.extend(play(&mut sketch, 90));
            for frame in [89, 3, 41, 42, 55, 50, 90, 1] {
                sketch.seek(frame).unwrap();
                assert!(picture(&mut sketch) == pictures[frame as usize - 1], "frame {frame}");
                assert_eq!(variables(&mut sketch).rows[0].text, "15");
            }
        });
    }
}

#[test]
fn rewinding_and_running_again_gives_the_same_pixels() {
    for tier in [Tier::Evaluator, Tier::Eager] {
        let folder = tempfile::tempdir().unwrap();
        let launch =
            Launch { tier, pace: Pace::Frames, ..in_window(save(folder.path(), &BUSY.replace("second()", "9"))) };
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&launch).unwrap();
            let first = play(&mut sketch, 70);
            sketch.seek(27).unwrap();
            assert!(play(&mut sketch, 60) == first[27..60]);
            assert_eq!(sketch.history(), 0..=60);
        });
    }
}

#[test]
fn ten_seconds_are_kept_and_a_huge_sketch_keeps_none() {
    let folder = tempfile::tempdir().unwrap();
    let reach = |source: &str, frames: u64| {
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&in_window(save(folder.path(), source))).unwrap();
            (0..frames).for_each(|_| sketch.advance().unwrap());
            frames - sketch.history().start()
        })
    };
    for size in ["640, 360", "1280, 720"] {
        assert!((600..1500).contains(&reach(
            &format!("fn setup() {{ createCanvas({size}); }} fn draw() {{ point(frameCount, 5); }}"),
            2000
        )));
    }
    assert_eq!(reach("let big = []; big.pad(34000000, 0); fn draw() { }", 200), 0);
}

#[test]
fn an_edit_while_paused_draws_the_same_frame_again_and_no_button_sticks() {
    let folder = tempfile::tempdir().unwrap();
    let source = "let n = 0; fn draw() { n += 1; background(n, 0, if mouseIsPressed { 9 } else { 0 }); }";
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&in_window(save(folder.path(), source))).unwrap();
        sketch.deliver(&Event::MousePressed(Button::Left)).unwrap();
        (0..30).for_each(|_| sketch.advance().unwrap());
        sketch.seek(12).unwrap();
        save(folder.path(), &source.replace("n, 0,", "n, 200,"));
        sketch.is_paused = true;
        sketch.reload().unwrap();
        assert_eq!((sketch.frame(), &picture(&mut sketch).rgba[..3]), (12, &[12, 200, 9][..]));
        sketch.advance().unwrap();
        assert_eq!(picture(&mut sketch).rgba[..3], [13, 200, 0]);
    });
}

#[test]
fn going_back_restores_open_pushes_shapes_and_clips_and_what_files_held() {
    let sketches = [
        "let g; fn setup() { g = createGraphics(9, 9); g.fill(255, 0, 0); g.push(); g.fill(0, 0, 255); }
         fn draw() { g.pop(); g.noStroke(); g.rect(0, 0, 9, 9); print(g.get(4, 4)); g.push(); g.fill(0, 0, 255); }",
        "let g; fn setup() { g = createGraphics(9, 9); g.beginShape(); g.vertex(0, 0); g.vertex(9, 0); }
         fn draw() { g.vertex(9, 9); g.fill(frameCount); g.endShape(); print(g.get(7, 3)); g.beginShape(); g.vertex(0, 0); g.vertex(9, 0); }",
        "let g; fn setup() { g = createGraphics(9, 9); g.push(); g.beginClip(); g.rect(0, 0, 4, 9); }
         fn draw() { g.endClip(); g.background(frameCount); g.pop(); print(g.get(1, 1), g.get(7, 1)); g.push(); g.beginClip(); g.rect(0, 0, 4, 9); }",
        r#"let total = 0; fn setup() { saveJSON(#{ n: 0 }, "count.json"); }
         fn draw() { if frameCount % 10 == 0 { let d = loadJSON("count.json"); d.n += 1; total += d.n; saveJSON(d, "count.json"); } print(total); }"#,
    ];
    for source in sketches {
        with_deep_stack(|| {
            let mut session = Session::start(source, Tier::Compiled).unwrap();
            session.advance(55).unwrap();
            let first = session.take_output();
            for frame in [33, 20, 12] {
                session.sketch.seek(frame).unwrap();
                session.advance(55 - frame).unwrap();
                assert!(first.lines().skip(frame as usize).eq(session.take_output().lines()), "{frame}: {source}");
            }
        });
    }
}

fn replayed(path: PathBuf, recording: &Path, frames: u64) -> Picture {
    let replay = Replay::read(recording).unwrap();
    let launch = Launch::new(Origin::File(path), replay.seed.unwrap());
    let mut sketch = Sketch::start(&Launch { replay: Arc::new(replay), ..launch }).unwrap();
    (0..frames).for_each(|_| sketch.advance().unwrap());
    picture(&mut sketch)
}

#[test]
fn a_recording_replays_to_the_same_pixels_through_restarts_and_rewinds() {
    let folder = tempfile::tempdir().unwrap();
    let (path, recording) = (save(folder.path(), BUSY), folder.path().join("run.jsonl"));
    with_deep_stack(|| {
        let recorder = Some(Arc::new(Recorder::create(&recording, 7).unwrap()));
        let mut sketch = Sketch::start(&Launch { recorder, ..in_window(path.clone()) }).unwrap();
        play(&mut sketch, 15);
        sketch.restart().unwrap();
        play(&mut sketch, 60);
        sketch.seek(33).unwrap();
        let last = play(&mut sketch, 80).pop().unwrap();
        // As if the process had been killed in the middle of a line.
        std::fs::write(
            &recording,
            std::fs::read_to_string(&recording).unwrap() + "{\"frame\":81,\"ev".to_owned().as_str(),
        )
        .unwrap();
        assert!(replayed(path.clone(), &recording, 80) == last);
    });
    assert!(Recorder::create(&path, 7).is_err(), "a sketch is not a recording");
}

#[test]
fn version_1_recordings_still_play() {
    let folder = tempfile::tempdir().unwrap();
    let source = "let s; fn setup() { s = createSlider(0, 99, 1); } fn draw() { background(millis(), mouseX + keyCode, s.value() + minute()); }";
    let last =
        with_deep_stack(|| replayed(save(folder.path(), source), &in_project("tests/recordings/version-1.jsonl"), 2));
    assert_eq!(last.rgba[..3], [40, 10 + 65, 30 + 2]);
    assert!(Replay::parse("new", "{\"version\": 99, \"seed\": 1}").err().unwrap().message.contains("newer"));
}

const TWEAKABLE: &str = "\u{feff}// é\r\nlet speed = 1.50; // fast\r\nconst INK = \"teal\"; let on = true;\r\nlet sky = color(1, 2, 3);\r\n\
    let twice = speed * 2;\r\nlet side = 40;\r\nlet name = \"bead\";\r\nfn setup() { createCanvas(side, side); colorMode(HSB); }\r\n";

#[test]
fn tweaks_act_as_edits_and_are_written_back_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = save(folder.path(), TWEAKABLE);
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&in_window(path.clone())).unwrap();
        let listed: Vec<_> = variables(&mut sketch)
            .rows
            .into_iter()
            .filter(|row| row.access != Access::Live)
            .map(|row| row.label)
            .collect();
        assert_eq!(listed, ["speed", "INK", "on", "sky", "side"]);
        sketch.tweak("speed", TweakValue::Number(-4.0)).unwrap();
        sketch.tweak("INK", TweakValue::Color([255, 0, 16, 255])).unwrap();
        sketch.tweak("sky", TweakValue::Color([200, 100, 50, 9])).unwrap();
        assert_eq!(variables(&mut sketch).rows[3].text, "#c8643209");
        assert!(matches!(sketch.tweak("side", TweakValue::Number(60.0)).unwrap(), Reload::Restart(_)));
        assert_eq!((sketch.cx.canvas.width(), variables(&mut sketch).rows[4].text.as_str()), (60, "-8"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), TWEAKABLE);

        let newer = TWEAKABLE.replace("= 40", "= 45");
        save(folder.path(), &newer);
        assert!(sketch.write_tweaks().unwrap_err().message.contains("saved since"));
        sketch.reload().unwrap();
        assert_eq!((sketch.cx.canvas.width(), sketch.write_tweaks().unwrap()), (45, 3));
        let expected = newer.replace("1.50", "-4.0").replace("teal", "#ff0010").replace("1, 2, 3", "200, 100, 50, 9");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
        assert_eq!(sketch.reload().unwrap(), Reload::Unchanged);
        assert_eq!(variables(&mut sketch).tweak_count, 0);
    });
}
