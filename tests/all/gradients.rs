//! How gradients and dashes are painted, against p5.js and against their formulas.

use sketch::canvas::Frame;

use crate::drawing::{assert_draws_as_p5, run};

/// Red at x = 0 and blue at x = 100, as `g`.
const RED_TO_BLUE: &str = r#"let c = drawingContext; let g = c.createLinearGradient(0, 0, 100, 0);
    g.addColorStop(0, "red"); g.addColorStop(1, "blue");"#;

fn drawn(calls: &str) -> Frame {
    run(&format!("createCanvas(100, 40); {calls}")).0
}

/// Dither moves a level by less than 1, and a stroke over a fill rounds it once more.
#[track_caller]
fn assert_near(frame: &Frame, (x, y): (u32, u32), expected: [f64; 4]) {
    let pixel = frame.pixel(x, y).unwrap();
    let is_near = pixel.iter().zip(expected).all(|(&level, expected)| (f64::from(level) - expected).abs() < 2.0);
    assert!(is_near, "({x}, {y}) is {pixel:?}, not {expected:?}");
}

fn red_to_blue(place: f64) -> [f64; 4] {
    [255.0 * (1.0 - place), 0.0, 255.0 * place, 255.0]
}

/// Which pixels of a row are mostly inked.
fn inked(frame: &Frame, y: u32) -> Vec<bool> {
    (0..frame.width).map(|x| frame.pixel(x, y).unwrap()[3] > 127).collect()
}

#[test]
fn every_kind_of_gradient_has_p5s_colours() {
    assert_draws_as_p5("gradient_kinds", 2);
}

#[test]
fn gradients_paint_every_shape_as_in_p5() {
    assert_draws_as_p5("gradient_shapes", 44);
}

#[test]
fn dashes_fall_where_p5s_do() {
    assert_draws_as_p5("dashes", 44);
    // The browser measures a curve by its chords, so its dashes run ahead by up to a pixel.
    assert_draws_as_p5("dashed_curves", 100);
}

#[test]
fn text_takes_the_gradient_wherever_it_is_solid() {
    // From stored masks, from outlines, and stroked.
    for setting in ["textSize(40);", "textSize(120);", "textSize(40); stroke(0); strokeWeight(4); c.strokeStyle = g;"] {
        let frame = drawn(&format!(r#"{RED_TO_BLUE} fill(0); c.fillStyle = g; {setting} text("HHH", 0, 35);"#));
        let solid: Vec<_> = (0..100).filter(|&x| frame.pixel(x, 20).unwrap()[3] == 255).collect();
        assert!(solid.len() > 10, "{setting}");
        solid.into_iter().for_each(|x| assert_near(&frame, (x, 20), red_to_blue((f64::from(x) + 0.5) / 100.0)));
    }
}

#[test]
fn density_changes_neither_a_gradient_nor_dashes() {
    let frame = drawn(&format!(
        "pixelDensity(2); {RED_TO_BLUE} strokeWeight(8); strokeCap(SQUARE); c.strokeStyle = g;
        c.setLineDash([15, 5]); line(0, 20, 100, 20);"
    ));
    for x in 0..200 {
        let expected = if x % 40 < 30 { red_to_blue((f64::from(x) + 0.5) / 200.0) } else { [0.0; 4] };
        assert_near(&frame, (x, 40), expected);
    }
}

#[test]
fn each_of_many_stops_is_met() {
    let frame = drawn(
        "let g = drawingContext.createLinearGradient(0.5, 0, 100.5, 0);
        for i in 0..=100 { g.addColorStop(i / 100, `rgb(${i * 37 % 256}, 0, 0)`); }
        noStroke(); drawingContext.fillStyle = g; rect(0, 0, 100, 40);",
    );
    (0..100).for_each(|x| assert_near(&frame, (x, 9), [f64::from(x * 37 % 256), 0.0, 0.0, 255.0]));
}

#[test]
fn dashes_keep_their_places_on_vast_shapes() {
    let expected: Vec<_> = (0..100).map(|x| x % 4 < 2).collect();
    let pen = "noFill(); strokeWeight(4); strokeCap(SQUARE); drawingContext.setLineDash([2, 2]);";
    // The offset takes back the quarter turn before the circle's bottom, which runs from right to left.
    let circle = "drawingContext.lineDashOffset = -HALF_PI * 1e6; scale(-1, 1); circle(0, 20 - 1e6, 2e6);";
    for shape in ["line(-4e9, 20, 4e9, 20);", "rect(-4e9, 20, 8e9, 8e9);", circle] {
        assert_eq!(inked(&drawn(&format!("{pen} {shape}")), 20), expected, "{shape}");
    }
}

#[test]
fn dashes_beyond_counting_become_a_faded_stroke() {
    for (lengths, shape) in [("1e-9, 3e-9", "line(0, 20, 100, 20)"), ("1, 3", "line(-1e30, 20, 1e30, 20)")] {
        let pen = format!("strokeWeight(4); strokeCap(SQUARE); drawingContext.setLineDash([{lengths}]);");
        assert_near(&drawn(&format!("{pen} {shape};")), (50, 20), [0.0, 0.0, 0.0, 255.0 / 4.0]);
    }
}
