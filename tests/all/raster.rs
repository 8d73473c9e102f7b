//! Properties of the rasteriser, over seeded random shapes.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use fastrand::Rng;
use glam::dvec2;
use sketch::canvas::{ArcMode, Bitmap, Canvas, Closure, Color, ShapeKind, StrokeCap, StrokeJoin};

use crate::canvas::{BLACK, WHITE, ink, page, picture};

/// Too slight to see, but enough to send any shape down the general path.
const SLIGHT_SHEAR: f64 = 1e-5;

fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + rng.f64() * (high - low)
}

fn random_style(canvas: &mut Canvas, rng: &mut Rng) {
    let [fill, stroke] =
        [(); 2].map(|()| Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), [0, 90, 255][rng.usize(..3)]));
    canvas.fill(fill);
    canvas.stroke(stroke);
    canvas.stroke_cap([StrokeCap::Round, StrokeCap::Butt, StrokeCap::Project][rng.usize(..3)]);
    canvas.stroke_join([StrokeJoin::Miter, StrokeJoin::Miter, StrokeJoin::Round, StrokeJoin::Bevel][rng.usize(..4)]);
}

/// Kinds below 6 have a formula.
fn draw_kind(canvas: &mut Canvas, kind: u8, [a, b, c, d, e, f]: [f64; 6]) {
    match kind {
        0 => canvas.circle(a, b, c),
        1 => canvas.point(a, b),
        2 => canvas.line(a, b, c, d),
        3 => canvas.rect(a, b, c, d),
        4 => canvas.rounded_rect([a, b, c, d], [e.abs() / 2.0; 4]),
        5 => canvas.ellipse(a, b, c, d),
        6 => canvas.polygon(&[dvec2(a, b), dvec2(c, d), dvec2(e, f)]),
        7 => canvas.bezier([dvec2(a, b), dvec2(c, d), dvec2(e, f), dvec2(b, c)]),
        8 => canvas.arc([a, b, c, d], e, f, ArcMode::Pie),
        9 => canvas.rounded_rect([a, b, c, d], [e, f, a, b]),
        _ => {
            canvas.text_size(c);
            canvas.text("gÅ", a, b);
        }
    }
}

/// For each pixel, the most that one of its channels differs.
fn differences(one: &[u8], other: &[u8]) -> Vec<u8> {
    let difference = |(a, b): (&[u8], &[u8])| a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
    one.chunks(4).zip(other.chunks(4)).map(difference).collect()
}

#[test]
fn formulas_agree_with_the_general_path() {
    for seed in 0..3000 {
        let [formula, general] = [0.0, SLIGHT_SHEAR].map(|shear| {
            let rng = &mut Rng::with_seed(seed);
            let mut canvas = page(67, 45);
            random_style(&mut canvas, rng);
            canvas.stroke_weight(between(rng, 0.5, 4.0).powi(2));
            canvas.translate(between(rng, 0.0, 67.0), between(rng, 0.0, 45.0));
            canvas.rotate(if rng.bool() { between(rng, 0.0, TAU) } else { 0.0 });
            let scale = between(rng, 0.3, 2.5);
            canvas.scale(scale, [scale, -scale, 1.0][rng.usize(..3)]);
            canvas.shear_x(shear);
            let mut numbers = [15.0, 15.0, 50.0, 50.0, 40.0, 0.0].map(|n| between(rng, -n, n));
            // The general path counts an edge twice where two sides of one stroke share a pixel.
            numbers[2..4].iter_mut().for_each(|side| *side += side.signum());
            draw_kind(&mut canvas, rng.u8(..6), numbers);
            picture(&mut canvas).to_rgba()
        });
        let differences = differences(&formula, &general);
        let above = |limit: u8| differences.iter().filter(|&&difference| difference > limit).count();
        // Along an edge the two are close. Each only estimates the pixel at a corner, of which a stroke has 8.
        assert!(above(40) <= 8 && above(100) == 0, "seed {seed}: {} pixels differ", above(40));
    }
}

#[test]
fn polygons_agree_with_the_general_path() {
    for seed in 0..1500 {
        let [straight, general] = [false, true].map(|with_curve| {
            let rng = &mut Rng::with_seed(seed);
            let mut canvas = page(301, 70);
            random_style(&mut canvas, rng);
            canvas.no_stroke();
            let on_grid = rng.u8(..3) == 0;
            if !on_grid {
                canvas.apply_matrix([1.5, 0.5, 0.5, 1.5, 20.0, 20.0].map(|n| between(rng, -n, n)));
            }
            let center = dvec2(between(rng, 0.0, 300.0), between(rng, 0.0, 70.0));
            let reach = [3.0, 30.0, 400.0][rng.usize(..3)];
            canvas.begin_shape(ShapeKind::default());
            for _ in 0..rng.usize(2..12) {
                let corner = center + dvec2(between(rng, -reach, reach), between(rng, -reach, reach));
                let corner = if on_grid { (corner / 4.0).round() * 4.0 } else { corner };
                canvas.vertex(corner.x, corner.y);
            }
            if with_curve {
                // A curve far out of sight sends the whole shape down the general path.
                canvas.begin_contour();
                canvas.vertex(2e9, 2e9);
                (1..4).for_each(|step| canvas.cubic_vertex(2e9 + f64::from(step), 2e9));
                canvas.end_contour(Closure::Open);
            }
            canvas.end_shape(if rng.bool() { Closure::Open } else { Closure::Closed });
            picture(&mut canvas).to_rgba()
        });
        let worst = differences(&straight, &general).into_iter().max().unwrap();
        assert!(worst <= 4, "seed {seed}: a pixel differs by {worst}");
    }
}

#[test]
fn scribbles_and_strips_cover_what_they_do_when_drawn_eight_times_as_finely() {
    for seed in 0..200 {
        let [plain, fine] = [1, 8].map(|density| {
            let rng = &mut Rng::with_seed(seed);
            let mut canvas = Canvas::new(40, 40, density.into()).unwrap();
            random_style(&mut canvas, rng);
            canvas.no_fill();
            canvas.stroke(Color::BLACK);
            canvas.stroke_weight(between(rng, 1.1, 4.0));
            let kind = [ShapeKind::Path, ShapeKind::TriangleStrip, ShapeKind::TriangleFan][rng.usize(..3)];
            if kind == ShapeKind::TriangleStrip && rng.bool() {
                canvas.fill(Color::BLACK);
                canvas.no_stroke();
            }
            let corners = [(); 5].map(|()| dvec2(between(rng, -9.0, 49.0), between(rng, -9.0, 49.0)));
            canvas.begin_shape(kind);
            corners.repeat(rng.usize(2..5)).iter().for_each(|corner| canvas.vertex(corner.x, corner.y));
            canvas.end_shape(Closure::Open);
            picture(&mut canvas)
        });
        for (x, y) in (0..1600).map(|at| (at % 40, at / 40)) {
            let under = (0..64).map(|at| u32::from(fine.pixel(8 * x + at % 8, 8 * y + at / 8).unwrap()[3]));
            let difference = (under.sum::<u32>() / 64).abs_diff(plain.pixel(x, y).unwrap()[3].into());
            // Sixteen samples can miss by four, where they lie in line with an edge.
            assert!(difference <= 68, "seed {seed}: the pixel at {x}, {y} differs by {difference}");
        }
    }
}

#[test]
fn upright_images_agree_with_slanted_ones() {
    for seed in 0..600 {
        let [upright, slanted] = [0.0, SLIGHT_SHEAR].map(|shear| {
            let rng = &mut Rng::with_seed(seed);
            let mut canvas = page(67, 75);
            let (width, height) = (rng.u32(1..40), rng.u32(1..90));
            let rgba: Vec<u8> = (0..width * height * 4).map(|_| rng.u8(..)).collect();
            canvas.tint(if rng.bool() { Color::WHITE } else { Color::rgba(200, 255, 90, 180) });
            canvas.translate(between(rng, 0.0, 67.0), between(rng, 0.0, 75.0));
            let [across, down] = [(); 2].map(|()| between(rng, 0.6, 2.0).powi(2) * if rng.bool() { 1.0 } else { -1.0 });
            canvas.scale(across, down);
            canvas.shear_x(shear);
            let size = dvec2(width.into(), height.into());
            let source = if rng.bool() { [size * 0.0, size] } else { [size * 0.2, size * 0.9] };
            canvas.image(Bitmap::from_rgba(width, height, &rgba), source, [-size / 2.0, size / 2.0], true);
            picture(&mut canvas).to_rgba()
        });
        let worst = differences(&upright, &slanted).into_iter().max().unwrap();
        assert!(worst <= 4, "seed {seed}: a pixel differs by {worst}");
    }
}

#[test]
fn shapes_lay_down_as_much_ink_as_their_area() {
    let check = |area: f64, tolerance: f64, scene: &dyn Fn(&mut Canvas)| {
        let mut canvas = page(100, 100);
        canvas.translate(50.3, 49.8);
        scene(&mut canvas);
        let ink = ink(&picture(&mut canvas));
        assert!((ink / area - 1.0).abs() < tolerance, "{ink} of ink for an area of {area}");
    };
    // The smallest are sampled by only a few pixels.
    for (size, tolerance) in [(0.5, 0.15), (1.0, 0.15), (3.0, 0.03), (60.0, 0.005)] {
        check(PI * size * size / 4.0, tolerance, &|canvas| canvas.circle(0.0, 0.0, size));
        check(size * size, tolerance, &|canvas| canvas.rect(-30.0, -30.0, size, size));
        check(50.0 * size, 0.02, &|canvas| {
            canvas.stroke(Color::BLACK);
            canvas.stroke_weight(size);
            canvas.stroke_cap(StrokeCap::Butt);
            canvas.line(-20.0, -15.0, 20.0, 15.0);
        });
    }
    check(PI * 40.0 * 20.0, 0.005, &|canvas| {
        canvas.scale(80.0, 40.0);
        canvas.circle(0.0, 0.0, 1.0);
    });
    // A stroke wider than its shape covers the shape's perimeter times half the weight, and more.
    let perimeter = 48.442;
    check(PI * 10.0 * 5.0 + perimeter * 25.0 + PI * 25.0 * 25.0, 0.01, &|canvas| {
        canvas.no_fill();
        canvas.stroke(Color::BLACK);
        canvas.stroke_weight(50.0);
        canvas.ellipse(0.0, 0.0, 20.0, 10.0);
    });
}

#[test]
fn pixels_do_not_depend_on_threads_or_on_where_lists_are_cut() {
    let render = |threads: usize, shapes_per_frame: usize| {
        let rng = &mut Rng::with_seed(1);
        let mut canvas = page(150, 150);
        canvas.use_threads(Arc::new(rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap()));
        for index in 1..6000 {
            random_style(&mut canvas, rng);
            canvas.reset_matrix();
            canvas.translate(between(rng, 0.0, 150.0), between(rng, 0.0, 150.0));
            draw_kind(&mut canvas, rng.u8(..11), [(); 6].map(|()| between(rng, -12.0, 12.0)));
            if index % shapes_per_frame == 0 {
                canvas.end_frame();
            }
        }
        picture(&mut canvas).to_rgba()
    };
    let one_by_one = render(1, 1);
    assert!(one_by_one == render(1, usize::MAX) && one_by_one == render(5, usize::MAX));
}

#[test]
fn huge_coordinates_give_the_right_picture() {
    for far in [1e5, 1e9, 1e20, 1e300] {
        let check = |black: (u32, u32), white: (u32, u32), scene: &dyn Fn(&mut Canvas)| {
            let mut canvas = page(40, 40);
            canvas.stroke(Color::BLACK);
            canvas.stroke_weight(4.0);
            scene(&mut canvas);
            let frame = picture(&mut canvas);
            assert_eq!(
                [frame.pixel(black.0, black.1), frame.pixel(white.0, white.1)],
                [Some(BLACK), Some(WHITE)],
                "{far}"
            );
        };
        check((20, 20), (20, 23), &|canvas| canvas.line(-far, 20.0, far, 20.0));
        check((30, 15), (30, 20), &|canvas| canvas.line(0.0, 0.0, far, far / 2.0));
        check((39, 39), (5, 39), &|canvas| canvas.rect(10.0, 10.0, far, far));
        check((30, 10), (10, 30), &|canvas| canvas.polygon(&[dvec2(-far, -far), dvec2(far, far), dvec2(far, -far)]));
        if far < 1e13 {
            check((20, 18), (20, 17), &|canvas| canvas.circle(20.0, 20.0 + far, 2.0 * far));
        }
        let mut canvas = page(40, 40);
        canvas.circle(0.0, 0.0, far);
        assert_eq!(ink(&picture(&mut canvas)), 1600.0, "{far}");
    }
}

#[test]
fn extreme_numbers_leave_the_canvas_working() {
    const SIZES: [f64; 13] = [0.0, 5e-324, 1e-150, 1e-9, 0.5, 1.0, 7.0, 30.0, 3e4, 1e7, 1e15, 1e150, f64::MAX];
    let mut canvas = page(33, 33);
    for seed in 0..4000 {
        let rng = &mut Rng::with_seed(seed);
        canvas.begin_frame();
        random_style(&mut canvas, rng);
        let (kind, transformed) = (rng.u8(..11), rng.u8(..4));
        let mut number = || SIZES[rng.usize(..SIZES.len())] * if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
        canvas.stroke_weight(number());
        match transformed {
            0 => canvas.apply_matrix([(); 6].map(|()| number())),
            1 => canvas.scale(number(), number()),
            _ => {}
        }
        draw_kind(&mut canvas, kind, [(); 6].map(|()| number()));
        picture(&mut canvas);
    }
    canvas.background(Color::WHITE);
    assert_eq!(ink(&picture(&mut canvas)), 0.0);
}

#[test]
fn a_very_long_path_is_drawn_whole() {
    let mut canvas = page(64, 900);
    // Going round one triangle many times covers just the triangle.
    let corners = [dvec2(0.0, 0.0), dvec2(64.0, 0.0), dvec2(0.0, 900.0)];
    canvas.polygon(&corners.repeat(6000));
    let ink = ink(&picture(&mut canvas));
    assert!((ink / (32.0 * 900.0) - 1.0).abs() < 0.03, "{ink}");
}
