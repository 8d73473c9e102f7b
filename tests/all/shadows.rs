//! Shadows and the blur filter of `drawingContext`, against p5.js and the Gaussian's formula.

use sketch::canvas::Frame;

use crate::drawing::{assert_draws_as_p5, run};
use crate::picture::Picture;

/// A canvas with nothing on it, and a black shadow for whatever `calls` draw.
fn with_shadow(calls: &str) -> Frame {
    run(&format!("createCanvas(60, 40); noStroke(); drawingContext.shadowColor = \"black\"; {calls}")).0
}

fn alpha(frame: &Frame, x: u32, y: u32) -> u8 {
    frame.pixel(x, y).unwrap()[3]
}

/// The level at `distance` inside a straight edge. Chromium's blurs are 0.95 of the width that is asked for.
fn blurred_edge(distance: f64, deviation: f64) -> f64 {
    127.5 * (1.0 + libm::erf(distance / (0.95 * deviation) / std::f64::consts::SQRT_2))
}

#[test]
fn shadows_fall_as_in_p5() {
    // The browser smooths the edges of sharp curves differently.
    assert_draws_as_p5("shadows", 24);
    // The browser moves letters to fit the pixels, and we do not.
    assert_draws_as_p5("shadows_of_paints", 20);
}

#[test]
fn shapes_and_images_blur_as_in_p5() {
    assert_draws_as_p5("blurs", 14);
}

#[test]
fn an_edge_fades_as_a_gaussian_at_any_width_and_density() {
    for (blur, density) in [(3.0, 1), (5.0, 1), (12.0, 1), (12.0, 3), (50.0, 1), (200.0, 2)] {
        let frame = with_shadow(&format!(
            "pixelDensity({density}); noStroke(); drawingContext.shadowColor = \"black\";
            drawingContext.shadowBlur = {blur}; drawingContext.shadowOffsetY = 1e9; rect(31, -2e9, 1e9, 2e9);"
        ));
        assert_eq!(frame.width, 60 * density);
        for x in 0..frame.width {
            let expected = blurred_edge((f64::from(x) + 0.5) / f64::from(density) - 31.0, blur / 2.0);
            let found = f64::from(alpha(&frame, x, 20));
            assert!((found - expected).abs() < 8.0, "blur {blur} at {x}: {found}, not {expected}");
        }
    }
}

#[test]
fn a_vast_blur_leaves_half_of_a_half_plane() {
    for setting in ["shadowBlur = 1e300", "filter = \"blur(1000000px)\"", "filter = \"blur(1e30px)\""] {
        let frame = with_shadow(&format!(
            "drawingContext.shadowColor = \"{}\"; drawingContext.{setting}; rect(31, -1e12, 1e12, 2e12);",
            if setting.starts_with("shadow") { "black" } else { "transparent" }
        ));
        assert!(alpha(&frame, 30, 20).abs_diff(127) < 5, "{setting}: {}", alpha(&frame, 30, 20));
    }
}

#[test]
fn fine_stripes_blur_to_their_mean() {
    let (frame, _) = run("createCanvas(80, 80);
        let stripes = createGraphics(80, 80);
        stripes.background(255); stripes.noStroke(); stripes.fill(0);
        for x in 0..20 { stripes.rect(4 * x, 0, 1, 80); }
        drawingContext.filter = \"blur(10px)\"; image(stripes, 0, 0);");
    assert!(frame.pixel(40, 40).unwrap()[0].abs_diff(191) < 3, "{:?}", frame.pixel(40, 40));
}

#[test]
fn many_shadows_keep_their_order() {
    // Each square's shadow is hidden by the next, so only the last of them shows.
    let squares = "drawingContext.shadowBlur = 2;
        for i in 0..700 { noStroke(); fill(255); drawingContext.shadowOffsetX = 0; rect(-50, -50, 200, 200);
            drawingContext.shadowOffsetX = 9; fill(i % 256); square(i % 40, 15, 8); }";
    let last = squares.replace("0..700", "699..700");
    Picture::of(&with_shadow(squares)).assert_like(&Picture::of(&with_shadow(&last)), 0, "the last square");
}

#[test]
fn a_shape_that_replaces_the_canvas_has_no_shadow() {
    let frame = with_shadow("background(9); drawingContext.shadowOffsetX = 30; blendMode(REPLACE); square(5, 5, 20);");
    assert_eq!([10, 28, 45].map(|x| alpha(&frame, x, 10)), [255, 0, 0]);
}
