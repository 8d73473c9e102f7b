//! SVG export, drawn by resvg and compared with our own pixels.

use resvg::{tiny_skia, usvg};

use crate::cli::{command, folder_with};
use crate::picture::{Picture, in_project};

fn draw_svg(svg: &str) -> Picture {
    let font = &usvg::FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_fonts_dir(in_project("assets/fonts"));
        fonts
    });
    let tree = usvg::Tree::from_str(svg, &Default::default(), &usvg::Resolvers { font, ..Default::default() }).unwrap();
    let size = tree.size().to_int_size();
    let mut pixmap = tiny_skia::Pixmap::new(size.width(), size.height()).unwrap();
    resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
    let straight = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba = straight.flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]).collect();
    Picture { width: size.width() as usize, rgba }
}

/// The SVG, which must look like the PNG, and the warnings.
#[track_caller]
fn export(setup: &str, draw: &str, frames: u64) -> (String, String) {
    let text = format!("fn setup() {{ createCanvas(120, 90); {setup} }}\nfn draw() {{ {draw} }}");
    let folder = folder_with(&[("a.rhai", &text)]);
    let [_, warnings] = ["png", "svg"].map(|format| {
        let arguments = format!("render a.rhai -o out.{format} --frames {frames} --scale 2");
        let output = command(folder.path(), &arguments).output().unwrap();
        let complaints = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{complaints}");
        complaints
    });
    let svg = std::fs::read_to_string(folder.path().join("out.svg")).unwrap();
    draw_svg(&svg).assert_like(&Picture::read(&folder.path().join("out.png")), 45, &text);
    (svg, warnings)
}

#[test]
fn shapes_are_vectors() {
    let draw = "background(230); strokeWeight(3); fill(255, 0, 0, 128);
        circle(20, 20, 25); ellipse(50, 20, 25, 12); rect(70, 8, 20, 20, 5); rect(95, 28, 20, -20, 0, 3, 6, 9);
        for (mode, i) in [OPEN, CHORD, PIE] { arc(15 + 28 * i, 45, 22, 18, 0, 4, mode); } arc(100, 45, 22, 18, 0, 4);
        point(5, 85); rect(10, 70, 0, 15); bezier(15, 85, 20, 50, 30, 99, 40, 70);
        strokeCap(PROJECT); line(45, 70, 55, 85); strokeJoin(BEVEL); triangle(60, 85, 65, 65, 70, 85);
        translate(95, 75); rotate(0.5); scale(20000, 10000); strokeWeight(0.0002); square(0, 0, 0.0007);";
    let (svg, _) = export("", draw, 1);
    for tag in ["<circle ", "<ellipse ", "<rect ", "<line ", "<path "] {
        assert!(svg.contains(tag), "no {tag}");
    }
    assert!(!svg.contains("<image"));
}

#[test]
fn trails_stay_and_what_a_background_hides_goes() {
    let ball = "circle(frameCount * 15, 45, 20);";
    let circles = |draw: String| export("background(0); circle(9, 9, 9);", &draw, 6).0.matches("<circle").count();
    assert_eq!(circles(format!("background(0, 60); {ball}")), 7);
    assert_eq!(circles(format!("for i in 0..9000 {{ {ball} }} background(90); {ball}")), 1);
    assert_eq!(circles(format!("blendMode(REPLACE); noStroke(); {ball}")), 1);
}

#[test]
fn text_stays_text() {
    let draw = r#"textSize(14); text("<a>  & \"é\"\x01]]>", 4, 16); textAlign(RIGHT); textStyle(BOLDITALIC);
        textFont("Georgia", 22); stroke(255, 0, 0); text("One\ntwo", 110, 45); text("\uffff", -50, 0);"#;
    let (svg, _) = export("background(255);", draw, 1);
    assert!(svg.contains(">&lt;a&gt;  &amp; &quot;é&quot;]]&gt;</text>") && svg.contains(">two</text>"), "{svg}");
}

#[test]
fn an_image_is_embedded_once() {
    let draw = "let g = createGraphics(20, 20); g.background(0, 200, 255); g.circle(10, 10, 14);
        image(g, 5, 5); image(g, 30, 5, 40, 30, 0, 0, 10, 15); noSmooth(); image(g, 75, 5, 40, 40);
        tint(255, 90, 200, 150); rotate(0.2); image(g, 30, 40, 30, 30);";
    assert_eq!(export("", draw, 1).0.matches("<image").count(), 1);
    export("circle(40, 40, 50); filter(INVERT);", "square(50, 50, 20);", 1);
}

#[test]
fn clips_blend_modes_and_erasing_are_vectors() {
    let shapes = "fill(250, 120, 30); stroke(30, 90, 200); strokeWeight(6); circle(50, 45, 60); square(60, 30, 40);";
    let clips =
        "beginClip(); circle(60, 45, 70); endClip(); beginClip(#{invert: true}); rect(50, 0, 9, 90); endClip();";
    let modes =
        "ADD DARKEST LIGHTEST DIFFERENCE EXCLUSION MULTIPLY SCREEN OVERLAY HARD_LIGHT SOFT_LIGHT DODGE BURN REMOVE";
    let blends = modes.split(' ').map(|mode| format!("blendMode({mode});"));
    for effect in blends.chain(["", "erase(150, 255);"].map(str::to_owned)) {
        for clip in ["", clips] {
            let draw = format!("push(); {clip} {effect} {shapes} pop(); circle(30 * frameCount, 45, 15);");
            assert!(!export("background(90, 160, 120);", &draw, 2).0.contains("<image"), "{draw}");
        }
    }
}

#[test]
fn what_svg_cannot_show_becomes_pixels_with_a_warning() {
    let erasing = "for x in 0..40 { erase(); circle(x * 2, 45, 20); noErase(); point(9, 9); }";
    let (svg, warnings) = export("background(40);", erasing, 1);
    assert!(svg.contains("<image") && warnings.contains("erasing"), "{warnings}");
    assert!(!export(&format!("{erasing} get(0, 0);"), "background(9);", 1).0.contains("<image"));
}

#[test]
fn render_writes_svg_and_a_failure_leaves_the_old_file() {
    let folder = folder_with(&[("a.rhai", "fn draw() { circle(9, 9, 9); if frameCount == 2 { throw 1; } }")]);
    for (frames, succeeds) in [(1, true), (2, false)] {
        let output = command(folder.path(), &format!("render a.rhai -o out.SVG --frames {frames}")).output().unwrap();
        let svg = std::fs::read_to_string(folder.path().join("out.SVG")).unwrap();
        assert_eq!((output.status.success(), svg.matches("<circle").count()), (succeeds, 1));
    }
}
