//! The layout of charts, and `drawPlots`.

use glam::{DVec2, dvec2};
use sketch::api::chart::{Area, Ink, Mark, lay_out};
use sketch::script::Tier;

use super::{after, drawing};
use crate::support::{Session, seeds};

fn width_of(text: &str) -> f64 {
    6.0 * text.chars().count() as f64
}

fn marks_in(session: &Session, size: DVec2) -> Vec<Mark> {
    lay_out(&session.sketch.plots(), Area { min: DVec2::ZERO, max: size }, &mut width_of)
}

/// After `frames` frames, in an area that has room for about five steps up.
fn marks(frames: u64, body: &str) -> Vec<Mark> {
    let mut marks = Vec::new();
    after(frames, &drawing(body), |session| marks = marks_in(session, dvec2(600.0, 160.0)));
    marks
}

/// The labels up the left edge, from the bottom.
fn levels(marks: &[Mark]) -> String {
    let label = |mark: &Mark| match mark {
        Mark::Text { text, left_middle: at, ink: Ink::Faint } if (20.0..145.0).contains(&at.y) && at.x < 90.0 => {
            Some(text.clone())
        }
        _ => None,
    };
    marks.iter().filter_map(label).collect::<Vec<_>>().join(" ")
}

/// How many points each of the series' lines has, leaving out the legend's.
fn line_lengths(marks: &[Mark]) -> Vec<usize> {
    let length = |mark: &Mark| match mark {
        Mark::Line { points, ink: Ink::Series(_), weight } if *weight < 2.0 => Some(points.len()),
        _ => None,
    };
    marks.iter().filter_map(length).collect()
}

#[test]
fn ticks_are_round_at_any_size() {
    for (values, expected) in [
        ("3, 97", "0 20 40 60 80 100"),
        ("0.1 + 0.2, 0.7", "0.3 0.4 0.5 0.6 0.7"),
        ("-1.2, 0.9", "-1.5 -1 -0.5 0 0.5 1"),
        ("0, 0", "-1 -0.5 0 0.5 1"),
        ("50, 50.00000000000001", "44 46 48 50 52 54 56"),
        ("1000.001, 1000.004", "1000.001 1000.002 1000.003 1000.004"),
        ("0, 2.4e-20", "0 5e-21 1e-20 1.5e-20 2e-20 2.5e-20"),
        ("-1.7e308, 1.7e308", "-2e308 -1e308 0 1e308 2e308"),
        ("0.0 / 0.0, 1.0 / 0.0", "-1 -0.5 0 0.5 1"),
    ] {
        assert_eq!(levels(&marks(2, &format!(r#"plot("a", [{values}][frameCount - 1]);"#))), expected, "{values}");
    }
}

#[test]
fn what_is_not_finite_breaks_a_line_and_a_skipped_frame_does_not() {
    let values = "[1, 2, 3, 0.0 / 0.0, 5, 1.0 / 0.0, 7, 8]";
    assert_eq!(line_lengths(&marks(8, &format!(r#"plot("a", {values}[frameCount - 1]);"#))), [3, 2]);
    assert_eq!(line_lengths(&marks(20, r#"if frameCount % 5 == 0 { plot("a", 1); }"#)), [4]);
}

#[test]
fn series_share_axes_only_if_they_are_of_about_one_size() {
    let heights = |small: f64| {
        let marks = marks(40, &format!(r#"plot("a", 100 * (frameCount % 2)); plot("b", {small} * (frameCount % 2));"#));
        let height = |mark: &Mark| match mark {
            Mark::Line { points, .. } if points.len() == 40 => Some((points[0].y - points[1].y).abs()),
            _ => None,
        };
        marks.iter().filter_map(height).collect::<Vec<_>>()
    };
    let (shared, apart) = (heights(25.0), heights(0.001));
    assert!((shared[0] / shared[1] - 4.0).abs() < 1e-9, "{shared:?}");
    assert!((apart[0] / apart[1] - 1.0).abs() < 1e-9, "{apart:?}");
}

#[test]
fn every_mark_stays_inside_an_area_of_any_size() {
    const VALUES: [&str; 9] = ["0", "1", "-7.5", "5e-324", "1e-200", "1e15", "1.79e308", "-1.79e308", "0.0 / 0.0"];
    for mut rng in seeds(0..20).map(fastrand::Rng::with_seed) {
        let mut body = String::new();
        for index in 0..rng.usize(..33) {
            let mut value = || format!("[{}][frameCount % 2]", [0, 1].map(|_| VALUES[rng.usize(..9)]).join(", "));
            let values = [value(), value()][..rng.usize(1..3)].join(", ");
            body += &format!(r#"plot("{index}{}", {values});"#, "é\\n".repeat(rng.usize(..7).pow(2)));
        }
        after(32, &drawing(&body), |session| {
            for _ in 0..20 {
                let size = dvec2(rng.f64().powi(2) * 900.0, rng.f64().powi(2) * 600.0);
                for mark in marks_in(session, size) {
                    let corners = match &mark {
                        Mark::Line { points, .. } => points.clone(),
                        Mark::Dot { centre, radius, .. } => vec![*centre - *radius, *centre + *radius],
                        Mark::Text { text, left_middle, .. } => {
                            vec![*left_middle - dvec2(0.0, 5.0), *left_middle + dvec2(width_of(text), 5.0)]
                        }
                    };
                    let is_inside = |point: &DVec2| point.cmpge(DVec2::ZERO).all() && point.cmple(size).all();
                    assert!(corners.iter().all(is_inside), "{mark:?} in {size}");
                }
            }
        });
    }
}

fn picture(body: &str) -> Vec<u8> {
    sketch::script::with_deep_stack(|| {
        let mut session = Session::start(&drawing(&format!("background(0); {body}")), Tier::Interpreter).unwrap();
        session.advance(3).unwrap();
        session.pixels()
    })
}

const PLOTS: &str = r#"plot("a", frameCount); plot("b", 4 - frameCount);"#;

#[test]
fn charts_fill_their_rectangle_and_no_more() {
    let pixels = picture(&format!("{PLOTS} drawPlots(10, 20, 85, 70);"));
    for (index, pixel) in pixels.as_chunks::<4>().0.iter().enumerate() {
        let is_inside = (10..95).contains(&(index % 100)) && (20..90).contains(&(index / 100));
        assert_eq!(*pixel != [0, 0, 0, 255], is_inside, "pixel {index}");
    }
}

#[test]
fn names_choose_the_plots_on_the_canvas_or_a_layer() {
    let only_a = picture(r#"plot("a", frameCount); drawPlots(0, 0, 100, 100);"#);
    assert!(picture(&format!(r#"{PLOTS} drawPlots(0, 0, 100, 100, "a");"#)) == only_a);
    let on_layer = r#"let g = createGraphics(100, 100); g.drawPlots(0, 0, 100, 100, ["a"]); image(g, 0, 0);"#;
    assert!(picture(&format!("{PLOTS} {on_layer}")) == only_a);
    assert!(picture(&format!("{PLOTS} drawPlots(0, 0, 100, 100);")) != only_a);
}

#[test]
fn charts_neither_take_nor_change_the_style() {
    let style = "blendMode(ADD); rectMode(CENTER); textSize(30); textAlign(RIGHT); fill(200, 0, 0); strokeWeight(9);";
    let (chart, shapes) = ("drawPlots(0, 0, 100, 60);", r#"rect(20, 85, 20, 10); text("a", 90, 95);"#);
    let plain = picture(&format!("{PLOTS} {chart} push(); {style} {shapes} pop();"));
    assert!(picture(&format!("{PLOTS} push(); {style} {chart} {shapes} pop();")) == plain);
}
