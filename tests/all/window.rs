//! The real window, under Xvfb.

use std::fs;

use crate::cli::folder_with;
use crate::desktop::Desktop;

pub fn is(color: [u8; 3]) -> impl Fn([u8; 3]) -> bool {
    move |pixel| pixel == color
}

pub fn is_panel(pixel: [u8; 3]) -> bool {
    pixel[..] == sketch::ui::theme::PAPER.to_array()[..3]
}

#[test]
fn the_pendulum_is_dragged_edited_broken_and_repaired() {
    const PAPER: [u8; 3] = [246, 242, 233];
    const BOB: [u8; 3] = [226, 92, 70];
    // Without gravity, the bob waits to be picked up at (320, 20) + 260 (sin 45°, cos 45°).
    let source = include_str!("../../sketches/pendulum.rhai").replace("gravity = 0.4", "gravity = 0");
    let folder = folder_with(&[("pendulum.rhai", &source)]);
    let save = |text: &str| fs::write(folder.path().join("pendulum.rhai"), text).unwrap();
    let Some(desktop) = Desktop::run(folder.path(), "run pendulum.rhai") else { return };
    desktop.await_pixel(504, 204, is(BOB));
    desktop.xdotool("mousemove 504 204 mousedown 1 sleep 0.3 mousemove 136 204");
    desktop.await_pixel(136, 204, is(BOB));

    // The bob stays in hand, so the state has lasted.
    let blue = source.replace("fill(226, 92, 70)", "fill(0, 0, 255)");
    save(&blue);
    assert!(desktop.reported.next().starts_with("Reloaded: "));
    desktop.await_pixel(136, 204, is([0, 0, 255]));

    save(&blue.replace("pendulum.update();", "pendulum.update(;"));
    let line = blue.lines().position(|line| line.contains("update")).unwrap() + 1;
    assert!(desktop.reported.next().starts_with(&format!("pendulum.rhai:{line}:")));
    desktop.await_pixel(2, 370, is_panel);
    desktop.xdotool("mousemove 60 20");
    desktop.await_pixel(60, 20, is([0, 0, 255]));

    save(&source.replace("gravity = 0;", "gravity = 0.4;"));
    assert!(desktop.reported.find("Reloaded: ").contains("gravity"));
    desktop.await_pixel(2, 357, is(PAPER));
    desktop.await_pixel(60, 20, is(BOB));
    desktop.xdotool("mouseup 1");
    desktop.await_pixel(320, 280, is(BOB));
}

#[test]
fn no_tap_is_lost_and_ctrl_r_restarts_with_the_same_seed() {
    let source = r#"fn setup() { background(255); print(random()); }
        fn mouseClicked() { print(mouseX, mouseY); }
        fn doubleClicked() { print("double"); }
        fn mouseWheel(event) { print(event.delta); }
        fn keyPressed() { print(key, keyCode); }"#;
    let folder = folder_with(&[("a.rhai", source)]);
    let Some(desktop) = Desktop::run(folder.path(), "run a --scale 2") else { return };
    let first = desktop.printed.next();
    desktop.await_pixel(199, 199, is([255; 3]));
    desktop.xdotool("mousemove 20 40 click 1 mousemove 60 40 click --repeat 2 --delay 1 1 click 5");
    assert_eq!([(); 5].map(|()| desktop.printed.next()), ["10 20", "30 20", "30 20", "double", "100"]);
    desktop.xdotool("key --delay 0 a a 7 space Left shift+b");
    let expected = ["a 65", "a 65", "7 55", "  32", "ArrowLeft 37", "Shift 16", "B 66"];
    assert_eq!(expected.map(|_| desktop.printed.next()), expected);
    desktop.xdotool("key ctrl+r");
    assert!(desktop.reported.next().starts_with("Restarted"));
    desktop.printed.find(&first);
}

#[test]
fn every_way_of_saving_an_import_is_seen_once() {
    let paint = |level: u8| format!("fn paint() {{ background({level}); }}");
    let main = r#"import "paint"; fn draw() { paint(); noLoop(); }"#;
    let folder = folder_with(&[("a.rhai", main), ("paint.rhai", &paint(100)), ("far/real.rhai", &paint(103))]);
    let [file, spare, real] = ["paint.rhai", "spare", "far/real.rhai"].map(|name| folder.path().join(name));
    let Some(desktop) = Desktop::run(folder.path(), "run a") else { return };
    desktop.await_pixel(20, 5, is([100; 3]));
    let shows = |level| {
        desktop.await_pixel(20, 5, is([level; 3]));
        let line = desktop.reported.next();
        assert!(line.starts_with("Reloaded: ") && line.contains("paint"), "{line}");
    };
    fs::write(&spare, paint(101)).and_then(|()| fs::rename(&spare, &file)).unwrap();
    shows(101);
    fs::remove_file(&file).and_then(|()| fs::write(&file, paint(102))).unwrap();
    shows(102);
    fs::remove_file(&file).and_then(|()| std::os::unix::fs::symlink(&real, &file)).unwrap();
    shows(103);
    fs::write(&real, paint(104)).unwrap();
    shows(104);
}

#[test]
fn a_broken_start_an_error_and_an_endless_loop_are_each_mended_by_a_save() {
    let folder = folder_with(&[("a.rhai", "fn draw( {")]);
    let save = |body: &str| {
        let source = format!("let runs = 0;\nfn draw() {{\n runs += 1; {body}\n}}");
        fs::write(folder.path().join("a.rhai"), source).unwrap();
    };
    let Some(desktop) = Desktop::run(folder.path(), "run a --scale 3") else { return };
    desktop.await_pixel(2, 170, is_panel);

    save("background(100 + runs); if runs == 3 { [][0]; }");
    desktop.reported.find("a.rhai:3:");
    desktop.await_pixel(1, 310, is_panel);

    save("print(runs); while true { frameCount; }");
    assert_eq!(desktop.printed.next(), "3");
    assert!(desktop.reported.find("still running").contains("a.rhai:3"));

    save("background(200); print(runs);");
    assert_eq!(desktop.printed.next(), "3");
    desktop.await_pixel(1, 298, is([200; 3]));
}
