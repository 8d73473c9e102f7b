//! The window's own keys and panels, worked in the real window.
//!
//! xdotool sleeps after a press, since a move is lost while the window manager is looking at the press.

use std::fs;

use image::AnimationDecoder;
use sketch::ui::theme;

use crate::cli::folder_with;
use crate::desktop::Desktop;
use crate::window::{is, is_panel};

/// Any input that reaches the sketch is printed.
const LISTENERS: &str = r#"
    fn keyPressed() { print("key", key); }
    fn mousePressed() { print("mouse", mouseX, mouseY); }
    fn mouseWheel() { print("wheel"); }"#;

/// The heights of the toolbar and the status bar, and the width of the inspector.
const TOOLBAR: u16 = 36;
const STATUS: u16 = 38;
const SIDE: u16 = 320;

/// Waits for a pixel of this colour below and to the right of `from`, and returns the first.
#[track_caller]
fn find(desktop: &Desktop, color: [u8; 3], from: (u32, u32)) -> (u32, u32) {
    let start = std::time::Instant::now();
    loop {
        let picture = desktop.screenshot();
        let mut pixels = picture.enumerate_pixels().filter(|(x, y, _)| *x >= from.0 && *y >= from.1);
        if let Some((x, y, _)) = pixels.find(|(.., pixel)| pixel.0 == color) {
            return (x, y);
        }
        assert!(start.elapsed().as_secs() < 30, "no pixel is {color:?}");
    }
}

/// Windows makes no window as narrow as 100 pixels.
fn fits_first_canvas((width, height): (u16, u16)) -> bool {
    (100..140).contains(&width) && height == 100
}

fn levels(color: egui::Color32) -> [u8; 3] {
    [color.r(), color.g(), color.b()]
}

#[test]
fn a_paused_sketch_is_scrubbed_stepped_edited_and_resumed() {
    let source = |blue: u8| {
        format!("let n = 0; fn draw() {{ n += 1; background(min(n, 200), 9, {blue}); if n == 30 {{ print(n); }} }}")
    };
    let folder = folder_with(&[("a.rhai", &source(0))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_size(fits_first_canvas);
    desktop.printed.find("30");
    desktop.xdotool("mousemove 50 50 key F5");
    desktop.await_size(|size| size == (400, 160 + STATUS));
    desktop.await_pixel(1, 190, is_panel);
    desktop.xdotool("mousemove 300 170 mousedown 1 sleep 0.3 mousemove 5 170 mouseup 1");
    desktop.await_pixel(200, 80, is([1, 9, 0]));
    desktop.xdotool("key F7 F7 ctrl+f ctrl+f ctrl+f F6 ctrl+b");
    desktop.await_pixel(200, 80, is([4, 9, 0]));
    fs::write(folder.path().join("a.rhai"), source(255)).unwrap();
    desktop.await_pixel(200, 80, is([4, 9, 255]));
    desktop.xdotool("key F7");
    desktop.await_pixel(200, 80, is([5, 9, 255]));
    desktop.xdotool("key ctrl+p");
    desktop.await_size(fits_first_canvas);
    desktop.await_pixel(20, 5, |[red, _, blue]| red > 30 && blue == 255);
}

#[test]
fn clicks_reach_the_sketch_in_its_own_coordinates_and_only_from_the_canvas() {
    let source = "fn setup() { createCanvas(200, 100); background(200); noStroke(); fill(0); rect(0, 0, 50, 25); }";
    let folder = folder_with(&[("a.rhai", &format!("{source}{LISTENERS}"))]);
    let Some(desktop) = Desktop::run_with_toolbar(folder.path(), "run a") else { return };
    desktop.await_size(|size| size == (400, TOOLBAR + 160 + STATUS));
    desktop.await_pixel(200, 116, is([200; 3]));
    // Four times the size, with 100 pixels to spare on each side. The rectangle's corner stays sharp.
    desktop.resize(1000, TOOLBAR + 400 + STATUS);
    desktop.await_pixel(899, 435, is([200; 3]));
    desktop.await_pixel(299, 135, is([0; 3]));
    desktop.await_pixel(300, 135, is([200; 3]));
    desktop.await_pixel(99, 135, is(levels(theme::BACKDROP)));
    desktop.xdotool(
        "mousemove 50 200 click 1 click 5 sleep 0.3 mousemove 600 20 click 1 sleep 0.3 mousemove 500 236 click 1",
    );
    assert_eq!(desktop.printed.next(), "mouse 100 50");
}

#[test]
fn the_toolbar_gives_a_new_seed_that_a_recording_keeps() {
    let source = "fn setup() { createCanvas(640, 200); print(random()); } fn draw() { background(90); }";
    let folder = folder_with(&[("a.rhai", &format!("{source}{LISTENERS}"))]);
    let Some(mut desktop) = Desktop::run_with_toolbar(folder.path(), "run a --seed 1 --record r.jsonl") else { return };
    let first = desktop.printed.next();
    desktop.await_pixel(5, 40, is([90; 3]));
    desktop.xdotool("mousemove 237 15 click 1");
    let second = desktop.printed.next();
    assert!(second != first && !second.starts_with("mouse"));
    desktop.xdotool("mousemove 149 15 click 1");
    assert_eq!(desktop.printed.next(), second);
    desktop.xdotool("key F4");
    desktop.await_size(|size| size == (640, 200));
    assert!(desktop.close());
    let replay = crate::cli::command(folder.path(), "render a --input r.jsonl -o a.png").output().unwrap();
    assert_eq!(String::from_utf8(replay.stdout).unwrap().trim(), second);
}

#[test]
fn the_inspector_opens_beside_the_canvas_and_takes_a_typed_number() {
    let source = |level: u8| {
        format!(
            "let level = {level}; // grey\nfn setup() {{ createCanvas(400, 400); }} fn draw() {{ background(level); }}{LISTENERS}"
        )
    };
    let folder = folder_with(&[("a.rhai", &source(100))]);
    let saved = || fs::read_to_string(folder.path().join("a.rhai")).unwrap();
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(20, 5, is([100; 3]));
    let window = desktop.window();
    desktop.xdotool("mousemove 50 50 key F2");
    desktop.await_size(|size| size == (400 + SIDE, 400));
    let (x, y) = find(&desktop, levels(theme::RAISED), (600, 24));
    desktop.xdotool(&format!("mousemove {} {} click 1 sleep 0.2 key 1 5 0 Return", x + 20, y + 8));
    desktop.await_pixel(399, 399, is([150; 3]));
    assert_eq!((desktop.window(), saved()), (window, source(100)));

    desktop.xdotool("mousemove 10 20 click 1 key ctrl+s");
    assert_eq!(desktop.printed.next(), "mouse 10 20");
    desktop.reported.find("Wrote 1 value");
    assert_eq!(saved(), source(150));
}

#[test]
fn what_is_typed_in_a_field_does_not_reach_the_sketch_as_keys() {
    let source = r#"let field;
        fn setup() { createCanvas(400, 100); field = createInput(""); }
        fn draw() { background(if field.value() == "Hi 5" { 200 } else { 100 }); }"#;
    let folder = folder_with(&[("a.rhai", &format!("{source}{LISTENERS}"))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(20, 5, is([100; 3]));
    desktop.xdotool("mousemove 40 119 click 1 key shift+h i x BackSpace space 5");
    desktop.await_pixel(20, 5, is([200; 3]));
    desktop.xdotool("mousemove 10 20 click 1 key F3 F3 x");
    assert_eq!([(); 2].map(|()| desktop.printed.next()), ["mouse 10 20", "key x"]);
}

#[test]
fn a_poster_opens_fitted_and_panels_shrink_it_where_the_screen_ends() {
    let source = "fn setup() { createCanvas(1000, 2000); background(200, 0, 0); }";
    let folder = folder_with(&[("a.rhai", source)]);
    let Some(desktop) = Desktop::run_with_toolbar(folder.path(), "run a") else { return };
    desktop.await_pixel(200, 100, is([200, 0, 0]));
    let (_, height) = desktop.await_size(|(width, height)| width == 400 && height <= 800);
    desktop.xdotool("mousemove 200 100 key F12");
    desktop.await_pixel(200, (height - STATUS - 10) as i16, is_panel);
    let picture = desktop.screenshot();
    let is_canvas = |x, y| picture.get_pixel(x, y).0 == [200, 0, 0];
    let across = (0..picture.width()).filter(|&x| is_canvas(x, 100)).count();
    let down = (0..picture.height()).filter(|&y| is_canvas(200, y)).count();
    assert_eq!((picture.height(), across), (height.into(), down / 2));
}

#[test]
fn the_console_shows_a_warning_that_the_terminal_gets_too() {
    let source = "fn setup() { createCanvas(400, 200); background(90); circle(sqrt(-1), 0, 5); }";
    let folder = folder_with(&[("a.rhai", source)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.reported.find("warning");
    desktop.await_pixel(20, 5, is([90; 3]));
    desktop.xdotool("mousemove 5 5 key ctrl+j");
    desktop.await_pixel(1, 340, is_panel);
    assert!(desktop.screenshot().pixels().any(|&image::Rgb([red, _, blue])| red > 200 && blue < 110));
}

#[test]
fn screenshots_and_gifs_hold_the_canvas_alone_and_overwrite_nothing() {
    let source = "fn draw() { background(frameCount % 2 * 255, 0, 255); } fn keyPressed() { print(frameCount); }";
    let folder = folder_with(&[("art/a.rhai", source), ("art/a.png", "mine"), ("art/a.gif", "mine")]);
    let path = |name: &str| folder.path().join("art").join(name);
    let Some(mut desktop) = Desktop::run(folder.path(), "run art/a.rhai") else { return };
    desktop.await_pixel(20, 5, is([0, 0, 255]));
    desktop.xdotool("mousemove 50 50 key F1 F8 F9");
    assert_eq!(desktop.reported.next().replace('\\', "/"), "Saved art/a-2.png");
    desktop.reported.find("Recording");
    let frame_count = || {
        desktop.xdotool("key x");
        desktop.printed.next().parse::<u32>().unwrap()
    };
    let first = frame_count();
    while frame_count() < first + 12 {}
    assert!(desktop.close());

    let screenshot = image::open(path("a-2.png")).unwrap().into_rgba8();
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(fs::read(path("a-2.gif")).unwrap())).unwrap();
    let frames = gif.into_frames().collect_frames().unwrap();
    assert!(frames.len() > 1);
    for picture in frames.iter().map(|frame| frame.buffer()).chain([&screenshot]) {
        assert_eq!(picture.dimensions(), (100, 100));
        assert!(picture.pixels().all(|pixel| pixel.0[1..] == [0, 255, 255]));
    }
    assert_eq!(["a.png", "a.gif"].map(|name| fs::read_to_string(path(name)).unwrap()), ["mine"; 2]);
    assert_eq!(fs::read_dir(path("")).unwrap().count(), 5);
}

#[test]
fn graphs_open_under_the_canvas_while_the_sketch_plots() {
    const GRAPHS: u16 = 200;
    let source = |call: &str| {
        format!("fn setup() {{ createCanvas(400, 200); }} fn draw() {{ background(90); {call} }}{LISTENERS}")
    };
    let folder = folder_with(&[("a.rhai", &source(r#"plot("a", 1);"#))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_size(|size| size == (400, 200 + GRAPHS));
    desktop.await_pixel(399, 199, is([90; 3]));
    find(&desktop, levels(theme::ACCENT), (0, 200));
    desktop.xdotool("mousemove 50 50 key F10");
    desktop.await_size(|size| size == (400, 200));
    desktop.xdotool("key F10");
    desktop.await_size(|size| size == (400, 200 + GRAPHS));
    fs::write(folder.path().join("a.rhai"), source("")).unwrap();
    desktop.await_size(|size| size == (400, 200));
    desktop.xdotool("key F10");
    assert_eq!(desktop.printed.next(), "key F10");
}

#[test]
fn keys_and_buttons_step_through_the_seeds_and_keep_what_was_set() {
    let folder = folder_with(&[("a.rhai", "let n = 1; fn setup() { createCanvas(640, 200); print(n * random()); }")]);
    let Some(desktop) = Desktop::run_with_toolbar(folder.path(), "run a --seed 5 --set n=2") else { return };
    let expect = |seed| assert_eq!(desktop.printed.next(), (2.0 * crate::seeds::first_random(seed)).to_string());
    expect(5);
    desktop.await_pixel(5, 40, is([255; 3]));
    for (action, seed) in
        [("mousemove 50 100 key ctrl+Right", 6), ("mousemove 275 15 click 1", 7), ("key ctrl+Left", 6)]
    {
        desktop.xdotool(action);
        expect(seed);
    }
    desktop.xdotool("mousemove 199 15 click 1");
    expect(5);
}
