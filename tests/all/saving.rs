//! What a sketch saves of its own picture: GIFs, frames and vectors.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use image::ImageDecoder;
use sketch::Options;
use sketch::diagnostic::Diagnostic;
use sketch::runtime::{Launch, Sketch};
use sketch::script::with_deep_stack;
use tempfile::TempDir;

use crate::cli::{folder_with, run};
#[cfg(target_os = "linux")]
use crate::desktop::Desktop;
use crate::export::{decode_animation, greys, holds, names};

/// Each picture's grey is its `frameCount`.
fn counting(setup: &str, draw: &str) -> String {
    format!("fn setup() {{ createCanvas(8, 6); {setup} }}\nfn draw() {{ background(frameCount); {draw} }}")
}

fn folder_of(source: &str) -> TempDir {
    folder_with(&[("a.rhai", source)])
}

/// What is printed, and what is reported.
#[track_caller]
fn render(folder: &TempDir, frames: u32) -> (String, String) {
    run(folder, &format!("render a.rhai --seed 7 --frames {frames} -o out.png"), 0)
}

fn gif(folder: &Path, name: &str) -> Vec<usize> {
    greys(&decode_animation(&folder.join(name)).0)
}

fn text(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap()
}

/// Runs `a.rhai` as a window at twice its size would, and gives the warnings.
fn in_window(folder: &TempDir, work: impl FnOnce(&mut Sketch) + Send) -> Vec<String> {
    let warnings = Arc::new(Mutex::new(Vec::new()));
    let sink = warnings.clone();
    let launch = Launch {
        is_in_window: true,
        view: Some(2.0),
        print: Arc::new(|_| ()),
        warn: Arc::new(move |warning: &Diagnostic| sink.lock().unwrap().push(warning.message.clone())),
        ..Options::from_file(folder.path().join("a.rhai")).to_launch().unwrap()
    };
    with_deep_stack(|| work(&mut Sketch::start(&launch).unwrap()));
    warnings.lock().unwrap().clone()
}

fn show(sketch: &mut Sketch, frames: u32) {
    for _ in 0..frames {
        sketch.advance().unwrap();
        sketch.picture();
    }
}

#[test]
fn a_gif_has_the_frames_that_its_options_ask_for() {
    let cases: [(&str, &str, &[usize]); 10] = [
        (r#"saveGif("g", 0.1);"#, "", &[1, 3, 5]),
        (r#"frameRate(10); saveGif("g.gif", 0.3);"#, "", &[1, 2, 3]),
        (r#"saveGif("g", 5, #{ units: "frames" });"#, "", &[1, 3, 5, 2, 4]),
        (r#"saveGif("g", 3, #{ units: "frames", everyFrame: true, silent: true });"#, "", &[1, 2, 3]),
        (r#"saveGif("g", 4, #{ units: "frames", delay: 100 });"#, "", &[101, 103]),
        (r#"frameRate(10); saveGif("g", 0.2, #{ delay: 0.5, reset: false });"#, "", &[6, 7]),
        (r#"saveGif("g", 0.1); noLoop();"#, "", &[1, 3, 5]),
        ("", r#"if frameCount == 1 { saveGif("g", 0.1); }"#, &[1, 3, 5]),
        ("", r#"if frameCount == 4 { saveGif("g", 0.1, #{ reset: false }); }"#, &[5, 7, 9]),
        (r#"let layer = createGraphics(2, 2); layer.background(99); layer.saveGif("g", 0.05);"#, "", &[99, 99, 99]),
    ];
    for (setup, draw, expected) in cases {
        let folder = folder_of(&counting(setup, draw));
        assert_eq!(render(&folder, 12), Default::default(), "{setup}{draw}");
        assert_eq!(gif(folder.path(), "g.gif"), expected, "{setup}{draw}");
        assert_eq!(names(folder.path()), ["a.rhai", "g.gif", "out.png"]);
    }
}

#[test]
fn a_saved_gif_is_the_one_that_render_makes() {
    let folder = folder_of(&counting(r#"saveGif("g", 9, #{ units: "frames" });"#, "circle(random(8), 3, 4);"));
    run(&folder, "render a.rhai --seed 7 --frames 9 -o out.gif", 0);
    assert!(fs::read(folder.path().join("g.gif")).unwrap() == fs::read(folder.path().join("out.gif")).unwrap());
}

#[test]
fn a_gif_that_is_cut_short_is_kept_and_never_replaces_a_whole_one() {
    let folder = folder_of(&counting(r#"saveGif("g", 9, #{ units: "frames" });"#, ""));
    assert!(render(&folder, 0).1.contains("g.gif is not saved"));
    assert_eq!(render(&folder, 5).1, "The run ended before the recording did: g.gif has 5 of the 9 frames.\n");
    assert_eq!(gif(folder.path(), "g.gif"), [1, 3, 5]);
    assert_eq!(render(&folder, 9).1, "");
    assert!(render(&folder, 2).1.contains("g-partial.gif has 2 of the 9 frames"));
    assert_eq!([gif(folder.path(), "g.gif").len(), gif(folder.path(), "g-partial.gif").len()], [9, 1]);
}

#[test]
fn a_fault_or_a_new_size_keeps_the_frames_so_far() {
    for (then, status, words) in [("resizeCanvas(3, 3);", 0, "changed size"), ("throw 1;", 1, "run ended")] {
        let folder = folder_of(&counting(r#"saveGif("g", 1);"#, &format!("if frameCount == 5 {{ {then} }}")));
        let said = run(&folder, "render a.rhai --frames 8 -o out.png", status).1;
        assert!(said.contains(words) && said.contains("g.gif has 4 of the 60 frames"), "{said}");
        assert_eq!(gif(folder.path(), "g.gif"), [1, 3]);
    }
}

#[test]
fn frames_are_taken_in_the_sketchs_time() {
    for (setup, expected) in [("", [3, 6, 9, 12]), ("frameRate(10);", [1, 1, 2, 2])] {
        let folder = folder_of(&counting(&format!(r#"{setup} saveFrames("f/a", "png", 0.2, 20);"#), ""));
        assert_eq!(render(&folder, 20).1, "");
        let (frames, files) = (folder.path().join("f"), ["a0.png", "a1.png", "a2.png", "a3.png"]);
        assert_eq!(names(&frames), files);
        assert_eq!(greys(&files.map(|name| image::open(frames.join(name)).unwrap().into_rgba8())), expected);
    }
    let folder = folder_of(&counting(r#"saveFrames("a", "jpg");"#, ""));
    assert!(render(&folder, 9).1.contains("has taken 2 of its 45 pictures"));
    assert_eq!(names(folder.path()), ["a.rhai", "a0.jpg", "a1.jpg", "out.png"]);
}

#[test]
fn a_callback_gets_the_frames_in_place_of_the_disk() {
    let show =
        r#"|all| for it in all { print(it.filename, it.ext, it.imageData.split(",")[1].starts_with("iVBORw0KGgo")); }"#;
    let folder = folder_of(&counting(&format!(r#"saveFrames("a", "png", 0.1, 20, {show});"#), ""));
    assert_eq!(render(&folder, 9), ("a0 png true\na1 png true\n".to_owned(), String::new()));
    assert_eq!(names(folder.path()), ["a.rhai", "out.png"]);
}

#[test]
fn bad_calls_are_refused_at_once() {
    for (call, words) in [
        (r#"saveGif("g", 0);"#, "above 0"),
        (r#"saveGif("g", 1e9);"#, "up to 36000 frames"),
        (r#"saveGif("g", 1, "frames");"#, "a map"),
        (r#"saveGif("g", 1, #{ unit: "frames" });"#, "`units`"),
        (r#"saveGif("g", 1, #{ units: "hours" });"#, "\"seconds\" or \"frames\""),
        (r#"saveGif("g", 1, #{ delay: -1 });"#, "0 or more"),
        (r#"saveGif("../g", 1);"#, "own folder"),
        (r#"for i in 0..9 { saveGif("g" + i, 1); }"#, "8 others"),
        (r#"saveFrames("f", "exe", 1, 1);"#, "\"png\""),
        (r#"saveFrames(".hidden/f", "png", 1, 1);"#, "own folder"),
        (r#"save("../g.svg");"#, "own folder"),
        (r#"saveStrings(["<svg/>"], "g.svg");"#, "only pictures and data"),
    ] {
        let folder = folder_of(&counting(call, ""));
        let said = run(&folder, "render a.rhai -o out.png", 1).1;
        assert!(said.contains(words), "{call}: {said}");
        assert_eq!(names(folder.path()), ["a.rhai"]);
    }
}

#[test]
fn no_save_replaces_a_users_file() {
    let source = counting(r#"saveGif("g", 0.1); saveFrames("f", "png", 0.1, 10); save("v.svg");"#, "");
    let folder = folder_with(&[("a.rhai", &source), ("g.gif", "mine"), ("f0.png", "mine"), ("v.svg", "mine")]);
    for _ in 0..2 {
        render(&folder, 6);
        let expected = ["a.rhai", "f0-2.png", "f0.png", "g-2.gif", "g.gif", "out.png", "v-2.svg", "v.svg"];
        assert_eq!(names(folder.path()), expected);
        assert_eq!(["g.gif", "f0.png", "v.svg"].map(|name| text(folder.path(), name)), ["mine"; 3]);
    }
}

#[test]
fn saved_pictures_hold_the_seed_of_the_run() {
    let saves = r#"randomSeed(1); for kind in ["png", "jpg", "webp", "gif"] { saveCanvas("p", kind); }"#;
    let folder = folder_of(&counting(saves, ""));
    render(&folder, 1);
    let path = |name: &str| folder.path().join(name);
    assert!(holds(&fs::read(path("p.png")).unwrap(), b"tEXtSeed\x007"));
    assert!(fs::read(path("p.gif")).unwrap().ends_with(b"\x21\xfe\x07Seed: 7\0;"));
    assert_eq!(gif(folder.path(), "p.gif").len(), 1);
    for name in ["p.jpg", "p.webp"] {
        let mut decoder = image::ImageReader::open(path(name)).unwrap().into_decoder().unwrap();
        assert_eq!(decoder.exif_metadata().unwrap().unwrap()[26..], *b"Seed: 7\0", "{name}");
    }
}

const TRAILS: &str = "
fn setup() { createCanvas(20, 20); background(200); }
fn draw() {
    push(); beginClip(); rect(0, 0, 15, 15); endClip(); triangle(0, 0, 9, random(20), 20, 9); pop();
    circle(random(20), 10, 4);
    if frameCount == 3 { SAVE }
}";

#[test]
fn saved_vectors_are_those_that_render_writes() {
    for call in [r#"save("v.svg");"#, r#"saveCanvas("v", "svg");"#, r#"let n = "v"; saveCanvas(`${n}.svg`);"#] {
        let folder = folder_of(&TRAILS.replace("SAVE", call));
        assert_eq!(run(&folder, "render a.rhai --seed 7 --frames 3 -o out.svg", 0).1, "");
        assert_eq!(text(folder.path(), "v.svg"), text(folder.path(), "out.svg"), "{call}");
        assert_eq!(text(folder.path(), "v.svg").matches("<circle").count(), 3);
    }
}

#[test]
fn a_layer_saves_its_own_shapes_and_an_image_its_pixels() {
    let calls = r#"rect(1, 1, 2, 2); let layer = createGraphics(30, 40); layer.circle(5, 5, 4);
        layer.save("a.svg"); save(layer, "b.SVG"); get().save("c.svg");"#;
    let folder = folder_of(&counting(calls, ""));
    assert_eq!(render(&folder, 1).1, "");
    let [a, b, c] = ["a.svg", "b.SVG", "c.svg"].map(|name| text(folder.path(), name));
    assert!(a == b && a.contains("<circle") && !a.contains("<rect") && a.contains(r#"viewBox="0 0 30 40""#), "{a}");
    assert!(c.contains("<image"), "{c}");
}

#[test]
fn a_saved_pdf_has_shapes_and_no_pixels() {
    let folder = folder_of(&TRAILS.replace("SAVE", r#"save("v.pdf");"#));
    assert_eq!(render(&folder, 3).1, "");
    let pdf = fs::read(folder.path().join("v.pdf")).unwrap();
    assert!(pdf.starts_with(b"%PDF") && !holds(&pdf, b"/Subtype /Image") && !holds(&pdf, b"/Subtype/Image"));
}

/// A veil over the whole canvas is so much work that a view keeps only the last hundred or so.
const VEILED: &str = r#"
fn setup() { createCanvas(4, 4); background(200); }
fn draw() { for i in 0..10 { background(0, 1); } circle(2, 2, 2); if frameCount == 30 { save("v.svg"); } }"#;

#[test]
fn a_window_keeps_all_the_shapes_of_a_sketch_that_saves_them() {
    let folder = folder_of(VEILED);
    assert_eq!(in_window(&folder, |sketch| show(sketch, 30)), [""; 0]);
    let svg = text(folder.path(), "v.svg");
    assert_eq!((svg.matches("<circle").count(), svg.contains("<image")), (30, false));
}

#[test]
fn shapes_that_were_not_kept_are_saved_as_pixels_with_a_warning() {
    let folder = folder_of(&VEILED.replace(r#"save("v.svg");"#, "print(1);"));
    let warnings = in_window(&folder, |sketch| {
        show(sketch, 25);
        fs::write(folder.path().join("a.rhai"), VEILED).unwrap();
        sketch.reload().unwrap();
        show(sketch, 5);
    });
    assert!(matches!(&warnings[..], [warning] if warning.contains("older drawing as pixels")), "{warnings:?}");
    let svg = text(folder.path(), "v.svg");
    assert!(svg.contains("<image") && svg.matches("<circle").count() >= 5);
}

#[test]
fn going_back_saves_nothing_and_repeats_no_frame() {
    let setup = r#"saveGif("g", 8, #{ units: "frames", everyFrame: true }); saveFrames("f", "png", 0.05, 20);"#;
    let folder = folder_of(&counting(setup, r#"if frameCount == 2 { save("v.svg"); }"#));
    in_window(&folder, |sketch| {
        show(sketch, 6);
        ["v.svg", "f0.png"].iter().for_each(|name| fs::remove_file(folder.path().join(name)).unwrap());
        sketch.seek(4).unwrap();
        show(sketch, 4);
        assert_eq!(gif(folder.path(), "g.gif"), [1, 2, 3, 4, 5, 6, 7, 8]);
        fs::remove_file(folder.path().join("g.gif")).unwrap();
        for frame in [1, 8, 5] {
            sketch.seek(frame).unwrap();
        }
        show(sketch, 5);
    });
    assert_eq!(names(folder.path()), ["a.rhai"]);
}

#[test]
fn a_restart_begins_the_gif_again() {
    let folder = folder_of(&counting(r#"saveGif("g", 0.1);"#, ""));
    in_window(&folder, |sketch| {
        show(sketch, 3);
        sketch.restart().unwrap();
        show(sketch, 5);
        assert_eq!(names(folder.path()), ["a.rhai"]);
        show(sketch, 1);
    });
    assert_eq!(gif(folder.path(), "g.gif"), [1, 3, 5]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_saves_in_a_real_window_and_closing_it_keeps_the_gif() {
    let source = r#"
        let is_recording = false;
        fn draw() { background(0, 0, 255); circle(50, 50, 9); if is_recording && frameCount == 5 { print("fifth"); } }
        fn keyPressed() { save("v.svg"); saveGif("g", 500); is_recording = true; }"#;
    let folder = folder_of(source);
    let Some(mut desktop) = Desktop::run(folder.path(), "run a.rhai") else { return };
    desktop.await_pixel(5, 5, |pixel| pixel == [0, 0, 255]);
    desktop.xdotool("mousemove 50 50 key x");
    desktop.printed.find("Recording g.gif");
    desktop.printed.find("fifth");
    assert!(desktop.close());
    desktop.reported.find("of the 30000 frames");
    assert!(gif(folder.path(), "g.gif").len() >= 2);
    assert_eq!(text(folder.path(), "v.svg").matches("<circle").count(), 1);
}
