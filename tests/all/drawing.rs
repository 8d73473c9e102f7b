//! The drawing built-ins, against what p5.js draws and returns.
//!
//! `tools/regenerate-references` has p5.js draw the pictures again.

use std::fs;

use sketch::canvas::Frame;
use sketch::math::AngleMode;
use sketch::script::{Origin, Tier, with_deep_stack};

use crate::picture::{Picture, in_project};
use crate::support::{Started, failure, printed};

/// The picture that `calls` draw, and the warnings that they give.
pub fn run(calls: &str) -> (Frame, Vec<String>) {
    let origin = Origin::Text { name: "scene.rhai".to_owned(), text: in_setup(calls) };
    with_deep_stack(|| {
        let started = Started::in_folder(&origin, Tier::Eager, Some(in_project("tests/pictures")));
        let Started { mut cx, .. } = started.unwrap_or_else(|error| panic!("{error}"));
        (cx.canvas.end_frame().wait(), cx.warnings.iter().map(|warning| warning.fault.message.clone()).collect())
    })
}

pub fn in_setup(calls: &str) -> String {
    format!("fn setup() {{\n{calls}\n}}")
}

pub fn assert_draws_as_p5(scene: &str, tolerance: i32) {
    let path = in_project("tests/pictures").join(scene);
    let (frame, warnings) = run(&fs::read_to_string(path.with_extension("rhai")).unwrap());
    assert_eq!(warnings, [""; 0]);
    Picture::of(&frame).assert_like(&Picture::read(&path.with_extension("png")), tolerance, scene);
}

#[test]
fn shapes_are_drawn_as_p5_draws_them() {
    for scene in ["arcs", "curves", "ellipses", "rectangles", "shape_kinds", "strokes", "transforms"] {
        assert_draws_as_p5(scene, 44);
    }
}

#[test]
fn a_stroke_that_overlaps_itself_is_no_heavier_than_p5s() {
    assert_draws_as_p5("overlaps", 30);
}

#[test]
fn colours_are_p5s_but_for_rounding() {
    assert_draws_as_p5("colors", 2);
}

#[test]
fn text_is_placed_as_p5_places_it() {
    // The browser bends letters to fit the pixels, and we do not.
    assert_draws_as_p5("text", 78);
}

#[test]
fn colours_and_text_settings_read_back_as_in_p5() {
    let calls = r#"
        let orange = color(255, 100, 20);
        print(orange, color(127, 127), green(orange), saturation(orange), alpha(orange), blue("tomato"));
        colorMode(HSB);
        print(hue(color(100, 0, 50)), alpha(color(50, 0.5)), red(color(50)), colorMode());
        print(textSize(), textLeading(), textAscent(), textDescent());
        textSize(20);
        print(textLeading(), textAscent(), textDescent());"#;
    assert_eq!(printed(&in_setup(calls)), "#ff6414 #7f7f7f7f 100 100 255 71\n100 0.5 127.5 hsb\n12 15 11 3\n25.5 18 4");
}

#[test]
fn older_spellings_draw_the_same_as_the_new() {
    for (old, new) in [
        ("bezierVertex(0, 90, 90, 90, 90, 0);", "bezierVertex(0, 90); bezierVertex(90, 90); bezierVertex(90, 0);"),
        ("quadraticVertex(50, 90, 90, 0);", "bezierOrder(2); bezierVertex(50, 90); bezierVertex(90, 0);"),
        (
            "beginShape(); for i in 0..6 { curveVertex(i * 20, i % 2 * 50); }",
            "splineProperty(\"ends\", EXCLUDE); beginShape(); for i in 0..6 { splineVertex(i * 20, i % 2 * 50); }",
        ),
    ] {
        let [old, new] = [old, new].map(|calls| run(&format!("beginShape(); vertex(5, 5); {calls} endShape();")).0);
        assert!(old.to_rgba() == new.to_rgba() && old.to_rgba().contains(&255));
    }
    let (frame, _) =
        run("size(20, 30); pushMatrix(); translate(50, 0); fill(255, 0, 0); popMatrix(); square(0, 0, 9);");
    assert_eq!((frame.width, frame.height, frame.pixel(4, 4)), (20, 30, Some([255, 0, 0, 255])));
}

#[test]
fn angles_follow_the_angle_mode() {
    let text = "fn draw() { translate(50, 50); rotate(90); arc(0, 0, 80, 80, 0, 90); }".to_owned();
    let frame = with_deep_stack(|| {
        let mut started = Started::new(&Origin::Text { name: "turn.rhai".to_owned(), text }, Tier::Evaluator).unwrap();
        started.cx.angle_mode = AngleMode::Degrees;
        started.draw().unwrap();
        started.cx.canvas.end_frame().wait()
    });
    let quarters = [(53, 53), (47, 53), (47, 47), (53, 47)].map(|(x, y)| frame.pixel(x, y).unwrap()[3]);
    assert_eq!(quarters, [0, 255, 0, 0]);
}

#[test]
fn a_doubtful_call_warns_once() {
    let (_, warnings) = run("for i in 0..3 { circle(0 / 0, 1, 1); pop(); vertex(1, 1); }");
    assert_eq!(warnings.len(), 3, "{warnings:?}");
    assert!(warnings[0].contains("NaN") && warnings[1].contains("push()") && warnings[2].contains("beginShape()"));
}

#[test]
fn mistakes_are_explained() {
    for (calls, words) in [
        ("fill(\"tomatoe\");", "Did you mean `tomato`?"),
        ("rectMode(ROUND);", "CORNER, CORNERS, CENTER, RADIUS"),
        ("createCanvas(50000, 10);", "too large"),
        ("createCanvas(-5, 10);", "at least 1 wide"),
        ("colorMode(RGB, 0);", "above 0"),
    ] {
        let report = failure(&in_setup(calls));
        assert!(report.contains(words), "{report}");
    }
    assert!(failure("let middle = width / 2;").contains("`setup`"));
}
