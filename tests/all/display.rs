//! The canvas at any size of window. The pictures to match are those of a run with no window, at `--scale`.

use std::path::Path;
use std::sync::{Arc, Mutex};

use glam::dvec2;
use sketch::canvas::{Display, Frame, LiveWindow};
use sketch::runtime::{Launch, Recorder, Replay, Sketch};
use sketch::script::{Origin, with_deep_stack};

const SHAPES: &str = r#"fn setup() { createCanvas(40, 30); }
    fn draw() { background(240); circle(frameCount * 3, 9, 11); triangle(2, 28, 9, 14, 30, 25); text("Ag", 20, 14); }"#;
const STILL: &str = "fn setup() { createCanvas(40, 30); line(1, 2, 38, 21); bezier(0, 0, 40, 0, 0, 30, 40, 30); }";
const TRAILS: &str = "fn setup() { createCanvas(40, 30); background(255); }
    fn draw() { background(0, 9); circle(frameCount * 7 % 40, frameCount * 3 % 30, 7); }";
const CLIPS: &str = "fn setup() { createCanvas(40, 30); }
    fn draw() {
        background(200); push(); clip(|| circle(20, 15, 26)); rect(3, 3, 20, 9);
        clip(|| circle(frameCount + 12, 15, 9), #{ invert: true }); blendMode(MULTIPLY); background(255, 0, 0); pop();
        erase(); circle(5, 25, 7); noErase();
    }";
const LAYERS: &str = "let layer; fn setup() { createCanvas(40, 30); layer = createGraphics(20, 20); }
    fn draw() { background(90); image(layer, 0, 0); layer.circle(frameCount * 3, 9, 7); image(layer, 20, 10); }";
const SHARP: [&str; 5] = [SHAPES, STILL, TRAILS, CLIPS, LAYERS];

type Printed = Arc<Mutex<Vec<String>>>;

fn headless(source: &str) -> Launch {
    Launch::new(Origin::Text { name: "test.rhai".into(), text: source.into() }, 7)
}

fn in_window(source: &str) -> Launch {
    Launch { is_in_window: true, ..headless(source) }
}

fn listening(launch: Launch) -> (Launch, Printed) {
    let printed = Printed::default();
    let lines = printed.clone();
    (Launch { print: Arc::new(move |line| lines.lock().unwrap().push(line.to_owned())), ..launch }, printed)
}

/// Takes each frame's picture, as the window does.
fn play(sketch: &mut Sketch, frames: u64) {
    for _ in 0..frames {
        sketch.advance().unwrap();
        sketch.new_picture();
    }
}

fn rendered(source: &str, frames: u64, scale: f64) -> Frame {
    let mut sketch = Sketch::start(&Launch { scale, ..headless(source) }).unwrap();
    (0..frames).for_each(|_| sketch.advance().unwrap());
    sketch.picture().wait()
}

fn largest_difference(a: &Frame, b: &Frame) -> u8 {
    assert_eq!((a.width, a.height), (b.width, b.height));
    a.to_rgba().into_iter().zip(b.to_rgba()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[track_caller]
fn assert_shows(sketch: &mut Sketch, source: &str, frames: u64, scale: f64) {
    let shown = sketch.picture().wait();
    assert_eq!(largest_difference(&shown, &rendered(source, frames, scale)), 0, "frame {frames} at {scale}: {source}");
}

#[test]
fn a_running_or_paused_sketch_is_sharp_at_each_new_size() {
    with_deep_stack(|| {
        for source in SHARP {
            let mut sketch = Sketch::start(&in_window(source)).unwrap();
            play(&mut sketch, 3);
            sketch.set_view(3.0);
            assert!(sketch.new_picture().is_some());
            assert_shows(&mut sketch, source, 3, 3.0);
            play(&mut sketch, 3);
            for scale in [3.0, 1.5, 1.0, 2.0] {
                sketch.set_view(scale);
                assert_shows(&mut sketch, source, 6, scale);
            }
            sketch.restart().unwrap();
            play(&mut sketch, 1);
            assert_shows(&mut sketch, source, 1, 2.0);
        }
    });
}

#[test]
fn a_rewind_is_sharp_and_so_is_what_follows() {
    with_deep_stack(|| {
        for source in SHARP {
            let mut sketch = Sketch::start(&Launch { view: Some(2.0), ..in_window(source) }).unwrap();
            play(&mut sketch, 24);
            for frame in [21, 20, 2, 23, 5] {
                sketch.seek(frame).unwrap();
                assert_shows(&mut sketch, source, frame, 2.0);
            }
            play(&mut sketch, 2);
            assert_shows(&mut sketch, source, 7, 2.0);
        }
    });
}

#[test]
fn a_failed_edit_leaves_no_mark_on_the_view() {
    with_deep_stack(|| {
        for source in [TRAILS, LAYERS] {
            let mut sketch = Sketch::start(&Launch { view: Some(2.0), ..in_window(source) }).unwrap();
            play(&mut sketch, 4);
            sketch.set_origin(headless(&source.replace("fn draw() {", "fn draw() { square(0, 0, 30); [][0];")).origin);
            sketch.reload().unwrap();
            assert!(sketch.advance().is_err());
            assert_shows(&mut sketch, source, 4, 2.0);
        }
    });
}

#[test]
fn what_a_sketch_reads_does_not_depend_on_the_view() {
    let source = "let layer; fn setup() { createCanvas(24, 16); layer = createGraphics(12, 12); }
        fn draw() {
            if frameCount % 4 == 0 { background(220); }
            circle(random(24), random(16), 9); layer.line(0, frameCount, 12, 3); image(layer, 3.5, 2);
            if frameCount == 2 { filter(BLUR, 1); }
            if frameCount == 5 { for n in 0..9000 { point(n % 24, n % 7); } }
            if frameCount % 3 == 0 { loadPixels(); pixels[frameCount * 4] = 9; for level in pixels { print(level); } updatePixels(); }
            print(get(11, 8), layer.get(5, 3), pixelDensity());
        }";
    with_deep_stack(|| {
        let [plain, viewed] = [headless(source), in_window(source)].map(|launch| {
            let (launch, printed) = listening(launch);
            let mut sketch = Sketch::start(&launch).unwrap();
            for scale in [2.7, 2.7, 0.4, 1.0, 3.0, 3.0, 1.3] {
                sketch.set_view(scale);
                play(&mut sketch, 1);
            }
            (printed.lock().unwrap().clone(), sketch.canvas_picture().wait().to_rgba())
        });
        assert_eq!(plain, viewed);
    });
}

#[test]
fn written_pixels_fill_the_view_and_later_shapes_are_sharp() {
    let source = "fn setup() { createCanvas(20, 10); background(0, 255, 255); filter(INVERT); noStroke(); rect(5.5, 0, 5, 10); }";
    let shown =
        with_deep_stack(|| Sketch::start(&Launch { view: Some(4.07), ..in_window(source) }).unwrap().picture().wait());
    assert_eq!((shown.width, shown.height), (81, 40));
    // The rectangle's edge is at 5.5 × 4.07 = 22.4.
    assert_eq!([(0, 0), (80, 39), (21, 9)].map(|(x, y)| shown.pixel(x, y).unwrap()), [[255, 0, 0, 255]; 3]);
    assert_eq!(shown.pixel(23, 9), Some([255; 4]));
}

#[test]
fn drawing_too_old_to_be_kept_survives_a_resize() {
    let source = "fn setup() { createCanvas(20, 10); noStroke(); fill(0, 0, 255); rect(0, 0, 8, 10); fill(255, 0, 0); }
        fn draw() { rect(12, 0, 100, 100); circle(14, 5, 7); }";
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&Launch { view: Some(2.0), ..in_window(source) }).unwrap();
        play(&mut sketch, 130);
        assert_shows(&mut sketch, source, 130, 2.0);
        sketch.set_view(4.0);
        let shown = sketch.picture().wait();
        let colors = [2, 36, 78].map(|x| shown.pixel(x, 38).unwrap());
        assert_eq!(colors, [[0, 0, 255, 255], [0; 4], [255, 0, 0, 255]]);
    });
}

const FILLING: &str =
    "fn setup() { createCanvas(windowWidth, windowHeight); print(width, height, displayWidth, displayDensity()); }
    fn windowResized() { resizeCanvas(windowWidth, windowHeight); print(frameCount, width, height, fullscreen()); }
    fn draw() { if frameCount == 2 { fullscreen(true); } }";

fn live_window(width: f64, height: f64) -> Arc<LiveWindow> {
    let window = Arc::new(LiveWindow::default());
    let screen = dvec2(90.0, 80.0);
    window.set_display(Display { window: dvec2(width, height), screen, density: 2.0, is_fullscreen: false });
    window
}

fn replayed(replay: Replay, frames: u64) -> Vec<String> {
    let (launch, printed) = listening(Launch { replay: Arc::new(replay), ..headless(FILLING) });
    play(&mut Sketch::start(&launch).unwrap(), frames);
    printed.lock().unwrap().clone()
}

#[test]
fn the_windows_size_is_told_recorded_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path: &Path = &folder.path().join("run.jsonl");
    with_deep_stack(|| {
        let (window, recorder) = (live_window(50.0, 40.0), Some(Arc::new(Recorder::create(path, 7).unwrap())));
        let (launch, printed) = listening(Launch { window: Some(window.clone()), recorder, ..in_window(FILLING) });
        let mut sketch = Sketch::start(&launch).unwrap();
        assert!(sketch.uses_window_size());
        play(&mut sketch, 2);
        assert_eq!(window.take_fullscreen_request(), Some(true));
        window.set_display(Display { window: dvec2(90.0, 80.0), is_fullscreen: true, ..window.display() });
        play(&mut sketch, 2);
        let expected = ["50 40 90 2", "2 90 80 true"];
        assert_eq!(*printed.lock().unwrap(), expected);
        assert_eq!(replayed(Replay::read(path).unwrap(), 9), expected);
    });
}

#[test]
fn the_real_size_comes_back_after_a_rewind_and_a_restart() {
    with_deep_stack(|| {
        let window = live_window(50.0, 40.0);
        let (launch, printed) = listening(Launch { window: Some(window.clone()), ..in_window(FILLING) });
        let mut sketch = Sketch::start(&launch).unwrap();
        play(&mut sketch, 3);
        window.take_fullscreen_request();
        window.set_display(Display { window: dvec2(30.0, 20.0), ..window.display() });
        play(&mut sketch, 2);
        sketch.seek(2).unwrap();
        assert_eq!((sketch.cx.canvas.width(), window.take_fullscreen_request()), (50, None));
        play(&mut sketch, 1);
        sketch.restart().unwrap();
        play(&mut sketch, 1);
        assert_eq!(*printed.lock().unwrap(), ["50 40 90 2", "3 30 20 false", "2 30 20 false", "30 20 90 2"]);
    });
}

#[test]
fn a_stopped_sketch_draws_again_when_it_resizes_its_canvas() {
    let source =
        "fn setup() { noLoop(); } fn draw() { print(width); } fn windowResized() { resizeCanvas(windowWidth, 9); }";
    let window = live_window(50.0, 40.0);
    let (launch, printed) = listening(Launch { window: Some(window.clone()), ..in_window(source) });
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&launch).unwrap();
        play(&mut sketch, 2);
        window.set_display(Display { window: dvec2(30.0, 20.0), ..window.display() });
        play(&mut sketch, 2);
    });
    assert_eq!(*printed.lock().unwrap(), ["100", "30"]);
}

#[test]
fn a_first_version_recording_has_the_size_it_was_made_with() {
    let recording = "{\"version\":1,\"seed\":7}\n{\"frame\":3,\"event\":\"mouseMoved\",\"x\":1,\"y\":1}\n";
    let replay = Arc::new(Replay::parse("old.jsonl", recording).unwrap());
    let (launch, printed) = listening(Launch { replay, window: Some(live_window(50.0, 40.0)), ..in_window(FILLING) });
    with_deep_stack(|| play(&mut Sketch::start(&launch).unwrap(), 4));
    assert_eq!(*printed.lock().unwrap(), ["1280 720 1280 1", "3 50 40 false"]);
}
