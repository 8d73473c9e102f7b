//! The window's own keys and panels, worked in the real window.

use std::fs;

use image::AnimationDecoder;

use crate::cli::folder_with;
use crate::desktop::Desktop;
use crate::window::is;

/// Any input that reaches the sketch is printed.
const LISTENERS: &str = r#"
    fn keyPressed() { print("key", key); }
    fn mousePressed() { print("mouse", mouseX, mouseY); }
    fn mouseWheel() { print("wheel"); }"#;

#[test]
fn a_paused_sketch_is_scrubbed_stepped_edited_and_resumed() {
    let source = |blue: u8| {
        format!("let n = 0; fn draw() {{ n += 1; background(min(n, 200), 9, {blue}); if n == 30 {{ print(n); }} }}")
    };
    let folder = folder_with(&[("a.rhai", &source(0))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_size(|size| size == (100, 100));
    desktop.printed.find("30");
    desktop.xdotool("mousemove 50 50 key F5");
    desktop.await_size(|(_, height)| height > 100);
    desktop.xdotool("mousemove 300 120 mousedown 1 mousemove 5 120 mouseup 1");
    desktop.await_pixel(5, 5, is([1, 9, 0]));
    desktop.xdotool("key F7 F7 F7 F7 F6");
    desktop.await_pixel(5, 5, is([4, 9, 0]));
    fs::write(folder.path().join("a.rhai"), source(255)).unwrap();
    desktop.await_pixel(5, 5, is([4, 9, 255]));
    desktop.xdotool("key F7");
    desktop.await_pixel(5, 5, is([5, 9, 255]));
    desktop.xdotool("key F5");
    desktop.await_size(|size| size == (100, 100));
    desktop.await_pixel(5, 5, |[red, _, blue]| red > 30 && blue == 255);
}

#[test]
fn tweaks_change_the_sketch_and_are_written_only_on_request() {
    let source = |level: u8, is_lit: bool, ink: &str| {
        format!(
            "let level = {level}; // grey\nlet lit = {is_lit};\nlet ink = \"{ink}\";
            fn draw() {{ background(level); fill(ink); if lit {{ rect(20, 20, 60, 60); }} }} {LISTENERS}"
        )
    };
    let folder = folder_with(&[("a.rhai", &source(100, false, "#0000ff"))]);
    let saved = || fs::read_to_string(folder.path().join("a.rhai")).unwrap();
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(5, 5, is([100; 3]));
    desktop.xdotool("mousemove 50 50 key F2");
    desktop.await_pixel(266, 101, is([0, 0, 255]));
    desktop.xdotool("mousemove 300 49 mousedown 1 mousemove 350 49 mouseup 1");
    desktop.await_pixel(5, 5, is([150; 3]));
    desktop.xdotool("mousemove 340 75 click 1 click 5");
    desktop.await_pixel(50, 50, is([0, 0, 255]));
    desktop.xdotool("mousemove 300 101 click 1");
    desktop.await_pixel(171, 127, |[red, ..]| red > 200);
    desktop.xdotool("mousemove 200 127 mousedown 1 mousemove 365 127 mouseup 1");
    desktop.await_pixel(50, 50, is([255, 0, 255]));
    assert_eq!(saved(), source(100, false, "#0000ff"));

    desktop.xdotool("mousemove 10 20 click 1 key ctrl+s");
    assert_eq!(desktop.printed.next(), "mouse 10 20");
    desktop.reported.find("Wrote 3 values");
    assert_eq!(saved(), source(150, true, "#ff00ff"));
}

#[test]
fn a_long_list_of_tweaks_scrolls() {
    let source: String = (0..40).map(|index| format!("let n{index} = 1;\n")).collect();
    let folder =
        folder_with(&[("a.rhai", &format!("let a = \"#ff0000\"; {source} let z = \"#00ff00\"; fn draw() {{}}"))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(5, 5, is([255; 3]));
    desktop.xdotool("mousemove 50 50 key F2");
    desktop.await_pixel(266, 49, is([255, 0, 0]));
    desktop.xdotool("mousemove 200 200 click --repeat 20 --delay 1 5");
    desktop.await_pixel(266, 295, is([0, 255, 0]));
}

#[test]
fn the_strip_works_the_controls_and_our_keys_stay_ours() {
    let source = r#"let red; let green; let blue = 0;
        fn setup() {
            createCanvas(400, 100);
            red = createSlider(0, 200, 50);
            green = createCheckbox("green", false);
            createButton("blue").mousePressed(|| blue = 255);
        }
        fn draw() { background(red.value(), if green.checked() { 255 } else { 0 }, blue); }"#;
    let folder = folder_with(&[("a.rhai", &format!("{source}{LISTENERS}"))]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(5, 5, is([50, 0, 0]));
    let plain = desktop.await_size(|(_, height)| height > 100);
    desktop.xdotool("mousemove 82 119 mousedown 1");
    desktop.await_pixel(5, 5, is([100, 0, 0]));
    desktop.xdotool("mousemove 300 50 mouseup 1 mousemove 228 119 click 1 mousemove 310 119 click 1");
    desktop.await_pixel(5, 5, is([200, 255, 255]));
    desktop.xdotool("key F5 mousemove 228 119 click 1 key F7");
    desktop.await_pixel(5, 5, is([200, 0, 255]));
    desktop.xdotool("key F5 F1");
    desktop.await_size(|(width, _)| width > 400);
    desktop.xdotool("key F1 F3");
    desktop.await_size(|(width, height)| width == 400 && height > plain.1);
    desktop.xdotool("key F3 x");
    desktop.await_size(|size| size == plain);
    assert_eq!(desktop.printed.next(), "key x");
}

#[test]
fn screenshots_and_gifs_hold_the_canvas_alone_and_overwrite_nothing() {
    let source = "fn draw() { background(frameCount % 2 * 255, 0, 255); } fn keyPressed() { print(frameCount); }";
    let folder = folder_with(&[("art/a.rhai", source), ("art/a.png", "mine"), ("art/a.gif", "mine")]);
    let path = |name: &str| folder.path().join("art").join(name);
    let Some(mut desktop) = Desktop::run(folder.path(), "run art/a.rhai") else { return };
    desktop.await_pixel(5, 5, is([0, 0, 255]));
    desktop.xdotool("mousemove 50 50 key F1 F8 F9");
    assert_eq!(desktop.reported.next(), "Saved art/a-2.png");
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
