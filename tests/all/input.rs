//! Time, the mouse and the keyboard. What p5.js 2.4 also does was taken from its output.

use std::sync::{Arc, Mutex};

use sketch::runtime::{Launch, Replay, Sketch};
use sketch::script::{Origin, with_deep_stack};

/// The printed lines. Each event is a frame, a name and the rest of its JSON fields.
fn play(source: &str, frames: u32, events: &[(u32, &str, &str)]) -> Vec<String> {
    let line =
        |(frame, event, rest): &(u32, &str, &str)| format!("{{\"frame\":{frame},\"event\":\"{event}\",{rest}}}\n");
    let printed = Arc::new(Mutex::new(Vec::new()));
    let lines = printed.clone();
    let launch = Launch {
        replay: Arc::new(Replay::parse("test.jsonl", &events.iter().map(line).collect::<String>()).unwrap()),
        print: Arc::new(move |line| lines.lock().unwrap().push(line.to_owned())),
        ..Launch::new(Origin::Text { name: "test.rhai".into(), text: source.into() }, 7)
    };
    with_deep_stack(|| {
        let played = Sketch::start(&launch).and_then(|mut sketch| (0..frames).try_for_each(|_| sketch.advance()));
        played.unwrap_or_else(|error| panic!("{error}"));
    });
    printed.lock().unwrap().clone()
}

#[test]
fn the_clock_follows_the_frames() {
    let draw = "fn draw() { print(frameCount, round(millis()), round(deltaTime), round(frameRate())); }";
    let setup = "fn setup() { print(frameCount, millis(), deltaTime, frameRate(), getTargetFrameRate()); }";
    assert_eq!(play(&format!("{setup} {draw}"), 2, &[]), ["0 0 0 0 60", "1 17 17 60", "2 33 17 60"]);
    assert_eq!(play(&format!("fn setup() {{ frameRate(30); }} {draw}"), 2, &[]), ["1 33 33 30", "2 67 33 30"]);
}

#[test]
fn no_loop_draws_once_and_redraw_waits_for_its_caller() {
    let source = r#"fn setup() { noLoop(); redraw(); }
        fn draw() { print(frameCount, isLooping()); redraw(); }
        fn keyPressed() { redraw(2); print("asked"); }"#;
    assert_eq!(play(source, 6, &[(5, "keyPressed", r#""key":"a""#)]), ["1 false", "asked", "2 false", "3 false"]);
}

#[test]
fn loop_carries_on_from_the_same_count() {
    let source = "fn draw() { print(frameCount); if frameCount == 2 { noLoop(); } } fn mousePressed() { loop(); }";
    assert_eq!(play(source, 10, &[(9, "mousePressed", r#""x":1,"y":1"#)]), ["1", "2", "3", "4"]);
}

#[test]
fn a_drag_calls_back_in_order() {
    let source = r#"fn draw() { print("draw", mouseX, pmouseX, mouseIsPressed); }
        fn mouseMoved() { print("moved", mouseX, pmouseX); }
        fn mouseDragged() { print("dragged", mouseX, pmouseX, movedX); }
        fn mousePressed() { print("pressed", mouseX, mouseIsPressed, mouseButton.left); }
        fn mouseReleased() { print("released", mouseX, mouseIsPressed, mouseButton.left); }
        fn mouseClicked() { print("clicked"); }"#;
    let events = [
        (1, "mouseMoved", r#""x":10,"y":20"#),
        (2, "mousePressed", r#""x":30,"y":20"#),
        (3, "mouseMoved", r#""x":35,"y":20"#),
        (4, "mouseReleased", r#""x":35,"y":20"#),
    ];
    let expected = "moved 10 10|draw 10 10 false|moved 30 10|pressed 30 true true|draw 30 10 true|dragged 35 30 5|\
        draw 35 30 true|released 35 false false|clicked|draw 35 35 false";
    assert_eq!(play(source, 4, &events).join("|"), expected);
}

#[test]
fn other_buttons_and_the_wheel_make_no_click() {
    let source = r#"fn mousePressed() { print(mouseButton == RIGHT, mouseButton.right, mouseButton.left); }
        fn mouseClicked() { print("clicked"); }
        fn mouseWheel(event) { print(event.delta); }"#;
    let right = r#""button":"right""#;
    let events = [(1, "mousePressed", right), (1, "mouseReleased", right), (1, "mouseWheel", r#""delta":-100"#)];
    assert_eq!(play(source, 1, &events), ["true true false", "-100"]);
}

#[test]
fn keys_have_the_browsers_names_and_numbers() {
    let source = r#"fn keyPressed() { print("down", key, code, keyCode, keyIsPressed); }
        fn keyTyped() { print("typed", key); }
        fn keyReleased(event) { print("up", key, event.key, keyCode, keyIsPressed); }"#;
    let (a, left) = (r#""key":"a""#, r#""key":"ArrowLeft""#);
    let events = [
        (1, "keyPressed", a),
        (1, "keyPressed", left),
        (1, "keyReleased", a),
        (1, "keyReleased", left),
        (1, "keyPressed", r#""key":"?""#),
    ];
    let expected = "down a KeyA 65 true|typed a|down ArrowLeft ArrowLeft 37 true|up ArrowLeft a 37 true|\
        up ArrowLeft ArrowLeft 37 true|down ? Slash 191 true|typed ?";
    assert_eq!(play(source, 1, &events).join("|"), expected);
}

#[test]
fn old_and_new_ways_to_ask_for_a_key_agree() {
    let source = r#"fn draw() { print(key == LEFT_ARROW, keyIsDown(LEFT_ARROW), keyIsDown(37), keyIsDown("KeyW")); }
        fn keyPressed() { print(keyCode == LEFT_ARROW); switch key { "W" => print("w"), _ => () } }"#;
    let events = [
        (1, "keyPressed", r#""key":"W""#),
        (1, "keyPressed", r#""key":"ArrowLeft""#),
        (2, "keyReleased", r#""key":"w""#),
        (2, "keyReleased", r#""key":"ArrowLeft""#),
    ];
    assert_eq!(play(source, 2, &events), ["false", "w", "true", "true true true true", "false false false false"]);
}

#[test]
fn a_bad_input_line_is_named() {
    for (line, cause) in [
        ("click", "not one JSON object"),
        (r#"{"frame":0,"event":"mousePressed"}"#, "counted from 1"),
        (r#"{"frame":1,"event":"mousepressed"}"#, "`mousePressed`"),
        (r#"{"frame":1,"event":"mouseMoved","x":1}"#, "needs `y`"),
        (r#"{"frame":1,"event":"keyPressed","key":"enter"}"#, "`Enter`"),
    ] {
        let error = Replay::parse("in.jsonl", &format!("\n{line}")).err().unwrap().to_string();
        assert!(error.starts_with("in.jsonl:2:") && error.contains(cause), "{error}");
    }
}
