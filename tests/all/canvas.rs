//! The canvas's state, frames, limits, colours and text, without a script.

use sketch::canvas::{Canvas, CanvasError, Closure, Color, ColorSpace, Frame, ShapeKind, Warning};

pub const WHITE: [u8; 4] = [255; 4];
pub const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

/// A white canvas that fills in black and does not stroke.
pub fn page(width: u32, height: u32) -> Canvas {
    let mut canvas = Canvas::new(width, height, 1.0).unwrap();
    canvas.background(Color::WHITE);
    canvas.fill(Color::BLACK);
    canvas.no_stroke();
    canvas
}

pub fn picture(canvas: &mut Canvas) -> Frame {
    canvas.end_frame().wait()
}

/// How many pixels' worth of black there is on a white page.
pub fn ink(frame: &Frame) -> f64 {
    frame.to_rgba().chunks(4).map(|pixel| 1.0 - f64::from(pixel[0]) / 255.0).sum()
}

#[test]
fn pixels_and_style_last_from_frame_to_frame_but_the_transform_does_not() {
    let mut canvas = page(20, 10);
    canvas.fill(Color::rgb(255, 0, 0));
    canvas.translate(10.0, 0.0);
    canvas.rect(0.0, 0.0, 5.0, 5.0);
    let first = canvas.end_frame();
    canvas.begin_frame();
    canvas.rect(0.0, 0.0, 5.0, 5.0);
    let (second, first) = (picture(&mut canvas), first.wait());
    assert_eq!([first.pixel(2, 2), first.pixel(12, 2)], [Some(WHITE), Some(RED)]);
    assert_eq!([second.pixel(2, 2), second.pixel(12, 2)], [Some(RED); 2]);
}

#[test]
fn a_frame_forgets_open_pushes_and_a_stray_pop_is_reported() {
    let mut canvas = page(1, 1);
    canvas.push();
    canvas.push();
    canvas.begin_frame();
    canvas.pop();
    assert_eq!([canvas.take_warning(), canvas.take_warning()], [Some(Warning::UnmatchedPop), None]);
}

#[test]
fn numbers_that_are_not_finite_skip_the_shape_and_warn() {
    let scenes: [fn(&mut Canvas, f64); 4] = [
        |canvas, bad| canvas.rect(0.0, 0.0, bad, 5.0),
        |canvas, bad| canvas.circle(5.0, 5.0, bad),
        |canvas, bad| {
            canvas.rotate(bad);
            canvas.circle(0.0, 0.0, 9.0);
        },
        |canvas, bad| {
            canvas.begin_shape(ShapeKind::Path);
            for (x, y) in [(0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (bad, 9.0)] {
                canvas.vertex(x, y);
            }
            canvas.end_shape(Closure::Closed);
        },
    ];
    for scene in scenes {
        for bad in [f64::NAN, f64::INFINITY] {
            let mut canvas = page(10, 10);
            scene(&mut canvas, bad);
            assert_eq!(canvas.take_warning(), Some(Warning::NotFinite));
            assert_eq!(ink(&picture(&mut canvas)), 0.0);
        }
    }
}

#[test]
fn an_8k_canvas_works_and_impossible_ones_are_refused() {
    let mut canvas = Canvas::new(3840, 2160, 2.0).unwrap();
    canvas.circle(3840.0, 2160.0, 20.0);
    assert_eq!(picture(&mut canvas).pixel(7679, 4319), Some(WHITE));
    assert!(matches!(Canvas::new(10_000, 10_000, 1.0), Err(CanvasError::TooLarge { .. })));
    assert!(matches!(Canvas::new(u32::MAX, 1, 1.0), Err(CanvasError::TooLarge { .. })));
    assert!(matches!(Canvas::new(0, 10, 1.0), Err(CanvasError::Empty)));
    assert!(matches!(Canvas::new(10, 10, f64::NAN), Err(CanvasError::BadDensity(_))));
}

#[test]
fn trails_under_a_veil_fade_all_the_way() {
    for alpha in [1, 10, 100] {
        let mut canvas = page(9, 9);
        for _ in 0..255 {
            canvas.background(Color::rgba(20, 30, 40, alpha));
        }
        assert_eq!(picture(&mut canvas).to_rgba(), [20, 30, 40, 255].repeat(81));
    }
}

#[test]
fn frames_give_straight_alpha_or_a_white_page() {
    let mut canvas = Canvas::new(5, 2, 1.0).unwrap();
    canvas.background(Color::rgba(255, 0, 0, 51));
    let frame = picture(&mut canvas);
    assert_eq!(frame.to_rgba(), [255, 0, 0, 51].repeat(10));
    let mut shown = vec![1; 99];
    frame.write_0rgb(&mut shown);
    assert_eq!(shown, [0xff_cc_cc; 10]);
}

#[test]
fn drawing_after_a_snapshot_leaves_it_alone() {
    let mut canvas = page(8, 8);
    let snapshot = canvas.snapshot();
    canvas.rect(0.0, 0.0, 8.0, 8.0);
    canvas.no_fill();
    canvas.end_frame();
    canvas.restore(&snapshot);
    canvas.rect(0.0, 0.0, 2.0, 2.0);
    assert_eq!(ink(&picture(&mut canvas)), 4.0);
}

#[test]
fn colours_convert_and_mix_as_in_p5() {
    let near = |got: [f64; 3], scale: [f64; 3], p5: [f64; 3]| {
        assert!((0..3).all(|i| (got[i] * scale[i] - p5[i]).abs() < 1e-9), "{got:?} is not {p5:?}");
    };
    let hsb = |h: f64, s: f64, b: f64| Color::new(ColorSpace::Hsb, [h / 360.0, s / 100.0, b / 100.0], 1.0);
    let tomato = Color::parse("tomato").unwrap();
    near(tomato.channels(ColorSpace::Hsl), [360.0, 100.0, 100.0], [9.130434782608695, 100.0, 63.921568627450974]);
    near(hsb(400.0, 50.0, 80.0).channels(ColorSpace::Rgb), [255.0; 3], [204.0, 102.0, 102.0]);
    let mixed = hsb(10.0, 100.0, 100.0).lerp(hsb(300.0, 50.0, 50.0), 0.3, ColorSpace::Hsb);
    near(mixed.channels(ColorSpace::Rgb), [255.0; 3], [216.75, 32.5125, 66.289375]);
}

#[test]
fn text_has_arials_measurements_and_kerning() {
    let mut canvas = page(1, 1);
    canvas.text_size(2048.0);
    assert_eq!(canvas.font_width("Hi"), 1479.0 + 455.0);
    assert!(canvas.font_width("AV") < canvas.font_width("A") + canvas.font_width("V"));
    assert_eq!([canvas.font_ascent(), canvas.font_descent()], [1854.0, 434.0]);
}
