//! `render --plotter`. Where lines are cut is worked out from geometry.

use std::f64::consts::PI;

use glam::{DVec2, dvec2};
use resvg::usvg::roxmltree;

use crate::cli::{folder_with, run};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// In sketch units. Curves are traced to within 0.02, and a cut may be 0.03 from an edge.
const CLOSE: f64 = 0.06;

type Line = Vec<DVec2>;

struct Plot {
    text: String,
    /// Each with its label.
    layers: Vec<(String, Vec<Line>)>,
    warnings: String,
}

fn sketch(draw: &str) -> String {
    format!("fn setup() {{ createCanvas(200, 100); noFill(); }}\nfn draw() {{ {draw} }}")
}

#[track_caller]
fn plot(draw: &str) -> Plot {
    plot_with(draw, "")
}

/// Also checks that the file holds nothing but layers of stroked paths.
#[track_caller]
fn plot_with(draw: &str, options: &str) -> Plot {
    let folder = folder_with(&[("a.rhai", &sketch(draw))]);
    let (_, warnings) = run(&folder, &format!("render a.rhai -o a.svg --plotter --seed 7 {options}"), 0);
    let text = std::fs::read_to_string(folder.path().join("a.svg")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let groups = document.root_element().children().filter(|node| node.is_element() && !node.has_tag_name("metadata"));
    let layer = |group: roxmltree::Node| {
        assert_eq!((group.attribute((INKSCAPE, "groupmode")), group.attribute("fill")), (Some("layer"), Some("none")));
        let label = group.attribute((INKSCAPE, "label")).unwrap();
        assert!(label.ends_with(group.attribute("stroke").unwrap()) && !group.has_attribute("transform"));
        (label.to_owned(), group.children().filter(|node| node.is_element()).map(read_path).collect())
    };
    Plot { layers: groups.map(layer).collect(), text: text.clone(), warnings }
}

fn read_path(path: roxmltree::Node) -> Line {
    assert!(path.has_tag_name("path") && path.attributes().all(|it| ["d", "stroke-width"].contains(&it.name())));
    let mut line = Line::new();
    for word in path.attribute("d").unwrap().split(' ') {
        let point = word[1..].split_once(',').map(|(x, y)| dvec2(x.parse().unwrap(), y.parse().unwrap()));
        line.push(point.unwrap_or_else(|| line[0]));
    }
    line
}

fn length(line: &Line) -> f64 {
    line.windows(2).map(|ends| ends[0].distance(ends[1])).sum()
}

impl Plot {
    fn lines(&self) -> Vec<Line> {
        self.layers.iter().flat_map(|(_, lines)| lines.clone()).collect()
    }

    fn length(&self) -> f64 {
        self.lines().iter().map(length).sum()
    }

    /// Each of the first layer's lines must run between the two points of one of `expected`, in order.
    #[track_caller]
    fn assert_ends(&self, expected: &[[f64; 4]]) {
        let ends: Vec<_> = self.layers[0].1.iter().map(|line| [line[0], line[line.len() - 1]]).collect();
        let is_close = |([from, to], &[x1, y1, x2, y2]): (&[DVec2; 2], &[f64; 4])| {
            from.distance(dvec2(x1, y1)) < CLOSE && to.distance(dvec2(x2, y2)) < CLOSE
        };
        assert!(ends.len() == expected.len() && ends.iter().zip(expected).all(is_close), "{ends:?}\nnot {expected:?}");
    }
}

/// After `before`, a black line is drawn across the middle, and after `after` these stretches of it must be left.
#[track_caller]
fn assert_middle(before: &str, after: &str, stretches: &[[f64; 2]]) {
    let expected: Vec<_> = stretches.iter().map(|&[from, to]| [from, 50.0, to, 50.0]).collect();
    plot(&format!("{before} stroke(0); line(-50, 50, 250, 50); stroke(255, 0, 0); {after}")).assert_ends(&expected);
}

#[test]
fn each_colour_has_a_numbered_layer() {
    let plot = plot(
        "background(230); stroke(255, 0, 0); line(1, 2, 3, 4); stroke(0, 0, 255); fill(9); rect(50, 10, 20, 30);
        stroke(255, 0, 0, 100); translate(100, 50); rotate(HALF_PI); scale(2); line(0, 0, 10, 0);",
    );
    let layers: Vec<_> = plot.layers.iter().map(|(label, lines)| (label.as_str(), lines.len())).collect();
    assert_eq!(layers, [("1 #ff0000", 2), ("2 #0000ff", 1)]);
    plot.assert_ends(&[[1.0, 2.0, 3.0, 4.0], [100.0, 50.0, 100.0, 70.0]]);
    assert_eq!(length(&plot.layers[1].1[0]), 100.0);
    assert!(plot.text.contains("<metadata>Seed: 7</metadata>") && plot.text.contains(r#"stroke-width="2""#));
    assert_eq!(plot.warnings, "");
}

#[test]
fn paper_is_in_millimetres_and_curves_are_smooth_on_it() {
    // The canvas is 297 by 148.5 mm, so it starts 30.75 mm down.
    let plot = plot_with("line(100, -99, 100, 999); stroke(9); circle(100, 50, 80);", "--size A4");
    assert!(plot.text.contains(r#"width="297mm" height="210mm" viewBox="0 0 297 210""#), "{}", plot.text);
    plot.assert_ends(&[[148.5, 30.75, 148.5, 179.25]]);
    for ends in plot.layers[1].1[0].windows(2) {
        for point in [ends[0], ends[0].midpoint(ends[1])] {
            assert!((point.distance(dvec2(148.5, 105.0)) - 59.4).abs() < 0.025, "{point}");
        }
    }
}

#[test]
fn lines_are_cut_at_the_edge() {
    plot("line(-100, -25, 300, 175); line(-1e30, 7, 1e30, 7); line(9, 1e300, 9, 40); line(-5, 3, 3, -5);")
        .assert_ends(&[[0.0, 25.0, 150.0, 100.0], [0.0, 7.0, 200.0, 7.0], [9.0, 100.0, 9.0, 40.0]]);
    // The circle starts on the canvas, and is still one piece.
    let half = plot("circle(0, 50, 60);");
    half.assert_ends(&[[0.0, 20.0, 0.0, 80.0]]);
    assert!((half.length() - 30.0 * PI).abs() < 0.2);
    plot("circle(100, 1e7 + 50, 2e7); circle(100, 50, 1e200);").assert_ends(&[[0.0, 50.0, 200.0, 50.0]]);
    assert_eq!(plot("rect(0, 0, width, height);").length(), 600.0);
}

#[test]
fn lines_are_cut_at_clips() {
    let (disc, hole) = ("beginClip(); circle(100, 32, 60); endClip();", "beginClip(#{ invert: true });");
    assert_middle(disc, "", &[[76.0, 124.0]]);
    assert_middle(&format!("{hole} circle(100, 32, 60); endClip();"), "", &[[0.0, 76.0], [124.0, 200.0]]);
    assert_middle(&format!("{disc} {hole} rect(90, 0, 5, 99); endClip();"), "", &[[76.0, 90.0], [95.0, 124.0]]);
    let notched = "beginShape(); for p in [[0, 0], [50, 80], [100, 0], [100, 99], [0, 99]] { vertex(p[0], p[1]); }";
    assert_middle(&format!("beginClip(); {notched} endShape(CLOSE); endClip();"), "", &[[0.0, 31.25], [68.75, 100.0]]);
    // They wind opposite ways, and the line passes through the corners of the last.
    let three = "quad(10, 0, 40, 0, 40, 99, 10, 99); quad(30, 0, 30, 99, 60, 99, 60, 0);
        quad(100, 50, 120, 30, 140, 50, 120, 70);";
    assert_middle(&format!("beginClip(); {three} endClip();"), "", &[[10.0, 60.0], [100.0, 140.0]]);
    assert_middle("beginClip(); rect(20, 50, 30, 30); endClip();", "", &[[20.0, 50.0]]);
    let own_outline = plot(&format!("{disc} circle(100, 32, 60);"));
    assert!(own_outline.lines().len() == 1 && (own_outline.length() - 60.0 * PI).abs() < 0.2);
}

#[test]
fn hatching_under_a_clip_has_the_length_of_its_area() {
    let hatch = "for i in -200..400 { line(i * 0.5, 0, i * 0.5 + 100, 100); }";
    let area = |clip: &str| plot(&format!("{clip} endClip(); {hatch}")).length() * 0.5 / 2_f64.sqrt();
    assert!((area("beginClip(); circle(100, 50, 80);") / (1600.0 * PI) - 1.0).abs() < 0.005);
    let letters = r#"textSize(90); text("B8o", 10, 80);"#;
    let (inside, outside) =
        (area(&format!("beginClip(); {letters}")), area(&format!("beginClip(#{{ invert: true }}); {letters}")));
    assert!(inside > 1500.0 && inside < 5000.0 && (inside + outside - 20_000.0).abs() < 40.0, "{inside}, {outside}");
}

#[test]
fn opaque_fills_and_erasing_hide_earlier_lines() {
    let (whole, parted) = (&[[0.0, 200.0]], &[[0.0, 76.0], [124.0, 200.0]]);
    assert_middle("", "fill(255); circle(100, 32, 60);", parted);
    assert_middle("", "fill(255); noStroke(); erase(); circle(100, 32, 60);", parted);
    assert_middle("", "beginClip(); circle(100, 32, 60); endClip(); background(9);", parted);
    assert_middle("", "erase(); strokeWeight(48); line(100, 0, 100, 99);", parted);
    assert_middle("", "erase(); strokeWeight(60); point(100, 32);", parted);
    assert_middle("", "fill(9); rect(76, 0, 24, 99); rect(100, 0, 24, 99);", parted);
    let photo = "let g = createGraphics(9, 9); g.background(9); let photo = g.get();";
    assert_middle(photo, "image(photo, 76, 0, 48, 99);", parted);
    assert_middle(photo, "tint(255, 99); image(photo, 76, 0, 48, 99);", whole);
    assert_middle("", "image(createImage(9, 9), 76, 0, 48, 99);", whole);
    assert_middle("", "fill(255, 100); circle(100, 32, 60); background(0, 20);", whole);
    assert_middle("", "fill(9); blendMode(MULTIPLY); circle(100, 32, 60);", whole);
    assert_middle("fill(9); noStroke(); circle(100, 32, 60);", "", whole);
    assert_middle("", "fill(9); circle(100, 32, 60); stroke(0); line(-50, 50, 250, 50);", whole);
}

#[test]
fn wiped_lines_are_gone_and_repeated_ones_written_once() {
    for wipe in ["background(200);", "clear();", "push(); noStroke(); fill(9); rect(0, 0, 200, 100); pop();"] {
        let plot = plot_with(&format!("{wipe} line(frameCount, 0, 5, 9);"), "--frames 3");
        plot.assert_ends(&[[3.0, 0.0, 5.0, 9.0]]);
        assert_eq!(plot.warnings, "");
    }
    let draw = "line(1, 1, 9, 9); line(9, 9, 1, 1); line(frameCount, 20, 5, 29);
        push(); beginClip(); rect(50, 0, 50, 99); endClip(); fill(255); circle(100, 50, 40); pop();";
    assert_eq!(plot_with(draw, "--frames 4").lines().len(), 1 + 4 + 1);
}

#[test]
fn a_point_is_a_very_short_line() {
    let plot = plot("point(10, 20); point(-5, 20); point(60, 60); fill(9); noStroke(); circle(60, 60, 9);");
    plot.assert_ends(&[[10.0, 20.0, 10.0, 20.0]]);
    assert!(plot.length() > 0.05);
}

#[test]
fn text_is_its_outline() {
    let filled = plot(r#"noStroke(); fill(0, 128, 0); textSize(80); text("o", 20, 80);"#);
    let stroked = plot(r#"stroke(0, 0, 255); fill(0, 128, 0); textSize(80); text("o", 20, 80);"#);
    for (plot, label) in [(&filled, "1 #008000"), (&stroked, "1 #0000ff")] {
        let [(own_label, rings)] = &plot.layers[..] else { panic!("{}", plot.text) };
        assert!(own_label == label && rings.len() == 2 && rings.iter().all(|ring| ring.first() == ring.last()));
        assert_eq!(plot.warnings, "");
    }
    assert!((filled.length() - stroked.length()).abs() < 0.1);
}

#[test]
fn dashes_are_separate_lines() {
    let dashed = "drawingContext.setLineDash([50, 30]);";
    assert_middle(dashed, "", &[[30.0, 80.0], [110.0, 160.0], [190.0, 200.0]]);
    plot(&format!("{dashed} drawingContext.lineDashOffset = 10; scale(2, 1); line(-8e8, 5, 8e8, 5);"))
        .assert_ends(&[[0.0, 5.0, 80.0, 5.0], [140.0, 5.0, 200.0, 5.0]]);
    let ring =
        plot("drawingContext.setLineDash([4 * PI, 4 * PI]); drawingContext.lineDashOffset = -1; circle(99, 50, 80);");
    assert!(ring.lines().len() == 10 && ring.lines().iter().all(|dash| (length(dash) - 4.0 * PI).abs() < CLOSE));
    assert_eq!(plot("drawingContext.setLineDash([0, 10]); line(5, 5, 100, 5);").lines().len(), 10);
    assert_middle("drawingContext.setLineDash([1e-9, 1e-9]);", "", &[[0.0, 200.0]]);
}

#[test]
fn layers_are_plotted_as_lines() {
    let layer = "let g = createGraphics(40, 40);";
    let scaled = plot(&format!(
        "{layer} g.line(-99, 10, 99, 10); image(g, 100, 0, 80, 80); image(g, 0, 0, 9, 40, 5, 0, 9, 40);"
    ));
    scaled.assert_ends(&[[100.0, 20.0, 180.0, 20.0], [0.0, 10.0, 9.0, 10.0]]);
    assert_eq!(scaled.warnings, "");
    let shown = |drawing: &str| format!("g.noStroke(); {drawing} image(g, 80, 30);");
    assert_middle(layer, &shown("g.rect(10, 0, 20, 40);"), &[[0.0, 90.0], [110.0, 200.0]]);
    assert_middle(layer, &shown("g.erase(); g.rect(10, 0, 20, 40);"), &[[0.0, 200.0]]);
    let window = shown("g.background(9); g.erase(); g.rect(10, 0, 20, 40);");
    assert_middle(layer, &window, &[[0.0, 80.0], [90.0, 110.0], [120.0, 200.0]]);
}

#[test]
fn one_warning_names_what_is_left_out() {
    let plot = plot(
        r#"image(createImage(5, 5), 0, 0); fill(9); noStroke(); circle(150, 50, 9); stroke(0);
        let ramp = drawingContext.createLinearGradient(0, 0, 99, 0); ramp.addColorStop(0, "red"); ramp.addColorStop(1, "blue");
        drawingContext.strokeStyle = ramp; drawingContext.shadowColor = "black"; drawingContext.shadowBlur = 2;
        line(0, 9, 99, 9);"#,
    );
    assert_eq!(plot.layers[0].0, "1 #ff0000");
    let list = "a fill but no stroke, images, all but the first colour of each gradient and shadows.";
    assert!(plot.warnings.contains(list) && plot.warnings.matches("leaves out").count() == 1, "{}", plot.warnings);
}

#[test]
fn a_picture_with_no_strokes_is_an_error() {
    for draw in ["noStroke(); fill(9); circle(50, 50, 9);", "line(-9, -9, -1, -1);", "line(0, 0, 9, 9); background(0);"]
    {
        let folder = folder_with(&[("a.rhai", &sketch(draw)), ("a.svg", "old")]);
        let (_, error) = run(&folder, "render a.rhai -o a.svg --plotter", 1);
        assert!(error.contains("no strokes for a pen to draw"), "{error}");
        assert_eq!(std::fs::read_to_string(folder.path().join("a.svg")).unwrap(), "old");
    }
}
