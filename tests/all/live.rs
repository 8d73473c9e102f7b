//! Saves, loaded files, errors and endless loops, in the real window.

use std::fs;
use std::path::Path;

use crate::cli::folder_with;
use crate::desktop::Desktop;
use crate::window::{is, is_panel};

struct Live {
    desktop: Desktop,
    folder: tempfile::TempDir,
}

impl Live {
    /// Runs `source` as `a.rhai`.
    fn start(source: &str, others: &[(&str, &str)]) -> Option<Self> {
        let folder = folder_with(&[&[("a.rhai", source)], others].concat());
        Some(Self { desktop: Desktop::run(folder.path(), "run a")?, folder })
    }

    fn save(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    #[track_caller]
    fn shows(&self, grey: u8) {
        self.desktop.await_pixel(20, 1, is([grey; 3]));
    }

    /// The very next line, so that a save seen twice fails the check after it.
    #[track_caller]
    fn says(&self, line: &str) {
        assert_eq!(self.desktop.reported.next(), line);
    }

    #[track_caller]
    fn prints(&self, line: &str) {
        assert_eq!(self.desktop.printed.next(), line);
    }
}

fn counting(grey: u8) -> String {
    format!("let runs = 0;\nfn draw() {{ runs += 1; print(runs); background({grey}); noLoop(); }}")
}

#[test]
fn each_save_draws_the_frame_of_a_stopped_sketch_again() {
    let Some(live) = Live::start(&counting(101), &[]) else { return };
    let [file, spare, twin] = ["a.rhai", "spare", "far/twin"].map(|name| live.folder.path().join(name));
    live.prints("1");
    fs::create_dir(twin.parent().unwrap()).unwrap();
    type Way<'a> = &'a dyn Fn(&Path, String) -> std::io::Result<()>;
    let ways: [Way; 5] = [
        &|file, text| fs::write(file, text),
        &|file, text| fs::write(&spare, text).and_then(|()| fs::rename(&spare, file)),
        &|file, text| fs::rename(file, &spare).and_then(|()| fs::write(file, text)),
        &|file, text| fs::remove_file(file).and_then(|()| fs::write(file, text)),
        // A write through a hard link elsewhere sends no event, as on a network drive.
        &|file, text| fs::hard_link(file, &twin).and_then(|()| fs::write(&twin, text)),
    ];
    for (way, run) in ways.iter().zip(2..) {
        way(&file, counting(100 + run)).unwrap();
        live.says("Reloaded: draw changed");
        live.prints("1");
        live.shows(100 + run);
    }
    live.save("a.rhai", &format!("// A comment.\n{}", counting(106)));
    live.says("Reloaded: the code is the same");
    live.save("a.rhai", "");
    live.desktop.reported.find("a.rhai is empty");
    live.save("a.rhai", &counting(107));
    live.prints("1");
    (110..=160).for_each(|grey| live.save("a.rhai", &counting(grey)));
    live.shows(160);
}

#[test]
fn a_sketch_without_draw_restarts_and_the_window_follows_the_canvas() {
    let source = |side: u8| format!("fn setup() {{ createCanvas({side}, {side}); background({side}); }}");
    let Some(live) = Live::start(&source(120), &[]) else { return };
    live.shows(120);
    for side in [240, 80] {
        live.save("a.rhai", &source(side));
        assert!(live.desktop.reported.next().starts_with("Restarted: "));
        live.desktop.await_pixel(i16::from(side) - 1, i16::from(side) - 1, is([side; 3]));
    }
}

#[test]
fn an_error_holds_the_last_good_frame() {
    let source = "fn setup() { createCanvas(400, 400); }
        fn draw() { background(100 + frameCount); if frameCount == 3 { [][0]; } }";
    let Some(live) = Live::start(source, &[]) else { return };
    live.desktop.await_pixel(1, 410, is_panel);
    live.shows(102);
    live.save("a.rhai", &source.replace("if frameCount == 3 { [][0]; }", "noLoop();"));
    live.shows(103);
    live.desktop.await_size(|size| size == (400, 400));
}

#[test]
fn the_old_code_keeps_running_under_a_save_that_fails_at_once() {
    let source =
        "fn setup() { createCanvas(400, 400); } fn draw() { background(if mouseIsPressed { 150 } else { 100 }); }";
    let Some(live) = Live::start(source, &[]) else { return };
    live.shows(100);
    live.save("a.rhai", &source.replace("background", "backgruond"));
    live.desktop.await_pixel(1, 410, is_panel);
    live.desktop.xdotool("mousemove 9 9 mousedown 1");
    live.shows(150);
    live.desktop.await_pixel(1, 410, is_panel);
}

#[test]
fn an_image_that_start_up_loads_is_awaited_and_followed() {
    let source = r#"let photo = loadImage("p.png"); fn draw() { image(photo, 0, 0); }"#;
    let Some(live) = Live::start(source, &[]) else { return };
    live.desktop.reported.find("There is no file");
    for grey in [90, 170] {
        let photo = image::GrayImage::from_pixel(40, 20, image::Luma([grey]));
        photo.save(live.folder.path().join("p.png")).unwrap();
        assert_eq!(live.desktop.reported.find("Restarted"), "Restarted: p.png changed, and start-up loaded it");
        live.shows(grey);
        live.save("p.png", "not a picture");
        live.desktop.reported.find("a.rhai:1:");
    }
}

#[test]
fn data_loaded_in_a_frame_keeps_the_state() {
    let source = r#"fn draw() { print(frameCount, loadStrings("d.txt")[0]); noLoop(); }"#;
    let Some(live) = Live::start(source, &[("d.txt", "one")]) else { return };
    live.prints("1 one");
    live.save("d.txt", "two");
    live.says("Reloaded: d.txt changed");
    live.prints("1 two");
}

#[test]
fn a_sketch_is_not_restarted_by_its_own_saves() {
    let source = r#"fn setup() { print(loadStrings("d.txt")[0]); saveStrings(["mine"], "d.txt"); }
        fn draw() { if frameCount == 5 { saveStrings(["again"], "d.txt"); } if frameCount == 50 { print("late"); } }"#;
    let Some(live) = Live::start(source, &[("d.txt", "first")]) else { return };
    live.prints("first");
    live.prints("late");
    live.save("d.txt", "by hand");
    live.prints("by hand");
    live.prints("late");
}

#[test]
fn an_endless_setup_or_callback_is_named_and_interrupted_by_a_save() {
    let Some(live) = Live::start("fn setup() {\n loop { frameCount; }\n}", &[]) else { return };
    assert!(live.desktop.reported.find("still running").contains("a.rhai:2"));
    let source =
        "let clicks = 0; fn draw() { background(100 + clicks); }\n\nfn mousePressed() { clicks += 1; loop {} }";
    live.save("a.rhai", source);
    live.shows(100);
    live.desktop.xdotool("mousemove 9 9 click 1");
    assert!(live.desktop.reported.find("still running").contains("a.rhai:3"));
    live.save("a.rhai", &source.replace("loop {}", ""));
    live.shows(101);
}

#[test]
fn closing_the_window_ends_an_endless_loop() {
    for function in ["setup", "draw", "mouseMoved"] {
        let Some(mut live) = Live::start(&format!("fn {function}() {{ while true {{}} }}"), &[]) else { return };
        live.desktop.await_pixel(20, 98, |_| true);
        live.desktop.xdotool("mousemove 9 9 sleep 0.1 mousemove 20 20");
        live.desktop.reported.find("still running");
        assert!(live.desktop.close());
    }
}

#[test]
fn a_slow_frame_is_left_to_finish() {
    let source = "fn draw() { let end = millis() + 2600; while millis() < end {} background(150); noLoop(); }";
    let Some(live) = Live::start(source, &[]) else { return };
    live.desktop.reported.find("still running");
    live.desktop.await_pixel(20, 98, is([150; 3]));
}
