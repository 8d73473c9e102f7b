//! The real window at other sizes and densities, and under other keyboard layouts.

use super::{Desktop, MONITOR};
use crate::cli::folder_with;
use crate::window::is;

const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// Drawn once. The edge between its colours is in the middle of one of its own pixels.
const HALVES: &str = r#"fn setup() { createCanvas(160, 100); background("blue"); noStroke(); fill("red"); rect(0, 0, 80.5, 100); }
    fn mousePressed() { print(floor(mouseX), floor(mouseY), get(80, 5)); }"#;

const FILLING: &str = r#"fn setup() { createCanvas(windowWidth, windowHeight); print(width, height); }
    fn windowResized() { resizeCanvas(windowWidth, windowHeight); print(width, height, fullscreen()); }
    fn draw() { background("red"); }
    fn keyPressed() { fullscreen(!fullscreen()); }"#;

#[track_caller]
fn await_sharp_edge(desktop: &Desktop, x: i16, y: i16) {
    desktop.await_pixel(x, y, is(BLUE));
    desktop.await_pixel(x - 1, y, is(RED));
}

#[test]
fn a_still_picture_is_fitted_sharply_and_clicks_land_on_it() {
    let folder = folder_with(&[("a.rhai", HALVES)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(5, 5, is(RED));
    desktop.xdotool("mousemove 30 20 click 1");
    let first = desktop.printed.next();
    let mixed = first.strip_prefix("30 20 ").unwrap();

    // Four times the size, with 100 pixels to spare on each side.
    desktop.resize(840, 400);
    await_sharp_edge(&desktop, 100 + 322, 390);
    desktop.xdotool("mousemove 221 201 click 1");
    assert_eq!(desktop.printed.next(), format!("30 50 {mixed}"));

    desktop.xdotool("key F11");
    desktop.await_size(|size| size == MONITOR);
    await_sharp_edge(&desktop, 644, 790);
    desktop.xdotool("key F11");
    desktop.await_size(|size| size == (840, 400));
}

#[test]
fn a_sketch_follows_the_window_and_asks_for_the_whole_screen() {
    let folder = folder_with(&[("a.rhai", FILLING)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(0, 0, is(RED));
    let (width, height) = desktop.await_size(|_| true);
    assert_eq!(desktop.printed.next(), format!("{width} {height}"));
    desktop.resize(500, 300);
    desktop.printed.find("500 300 false");
    desktop.xdotool("key f");
    desktop.printed.find("1280 800");
    desktop.await_pixel(1279, 799, is(RED));
    desktop.xdotool("key f");
    desktop.printed.find("500 300");
    // On Windows, another window has taken the place of the one that filled the screen.
    desktop.await_size(|size| size == (500, 300));
    desktop.maximise();
    let (width, height) = desktop.await_size(|size| size.0 == MONITOR.0);
    desktop.printed.find(&format!("{width} {height} false"));
}

#[test]
fn a_dense_monitor_gets_more_pixels() {
    let folder = folder_with(&[(
        "a.rhai",
        &HALVES.replace("noStroke();", "noStroke(); print(displayDensity(), displayWidth);"),
    )]);
    let Some(desktop) = Desktop::run_dense(folder.path(), "run a", 192) else { return };
    assert_eq!(desktop.printed.next(), "2 640");
    desktop.await_size(|size| size == (320, 200));
    await_sharp_edge(&desktop, 161, 100);
    desktop.xdotool("mousemove 61 41 click 1");
    assert!(desktop.printed.next().starts_with("30 20 "));
}

#[test]
fn a_canvas_larger_than_the_monitor_opens_fitted() {
    let folder = folder_with(&[("a.rhai", r#"fn setup() { createCanvas(600, 3000); background("red"); }"#)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    let (width, height) = desktop.await_size(|_| true);
    assert!(height < MONITOR.1);
    desktop.await_pixel(width as i16 / 2, height as i16 - 2, is(RED));
    assert!(desktop.screenshot().pixels().filter(|pixel| pixel.0 == RED).count() <= usize::from(height).pow(2) / 5);
}

/// Keys are given to xdotool by their places: 24 is Q on a US keyboard, 27 is R, 11 is 2 and 37 is Ctrl.
#[test]
fn keys_keep_their_places_on_other_layouts() {
    let source = r#"let frames = 0;
        fn setup() { background("red"); }
        fn keyPressed() { frames = 0; print("down", key, code, keyCode); }
        fn draw() { if keyIsDown("é") || keyIsDown("к") { frames += 1; if frames == 70 { print("held"); } } }
        fn keyReleased(event) { print("up", event.code); }"#;
    let folder = folder_with(&[("a.rhai", source)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(5, 5, is(RED));
    // Seventy frames are long enough for the server to start repeating the key.
    let holds = |place: u8, down: &str, up: &str| {
        desktop.xdotool(&format!("keydown {place}"));
        assert_eq!([desktop.printed.next(), desktop.printed.next()], [down, "held"]);
        desktop.xdotool(&format!("keyup {place}"));
        assert_eq!(desktop.printed.next(), up);
    };
    desktop.set_layout("fr");
    desktop.xdotool("key 24");
    assert_eq!([desktop.printed.next(), desktop.printed.next()], ["down a KeyQ 65", "up KeyQ"]);
    holds(11, "down é Digit2 50", "up Digit2");
    desktop.set_layout("ru");
    holds(27, "down к KeyR 82", "up KeyR");
    desktop.xdotool("key 37+27");
    desktop.reported.find("Restarted");
}
