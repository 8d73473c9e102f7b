//! SVG export, drawn by resvg and compared with our own pixels.

use resvg::{tiny_skia, usvg};

use crate::cli::{command, folder_with};
use crate::picture::{Picture, in_project};

pub fn draw_svg(svg: &str) -> Picture {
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
    let text = format!("fn setup() {{ createCanvas(120, 90); {setup} }}\nfn draw() {{ {draw} }}{STOPS}");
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

/// Every kind of shape, and one that is enlarged from a speck.
pub const SHAPES: &str = "background(230); strokeWeight(3); fill(255, 0, 0, 128);
        circle(20, 20, 25); ellipse(50, 20, 25, 12); rect(70, 8, 20, 20, 5); rect(95, 28, 20, -20, 0, 3, 6, 9);
        for (mode, i) in [OPEN, CHORD, PIE] { arc(15 + 28 * i, 45, 22, 18, 0, 4, mode); } arc(100, 45, 22, 18, 0, 4);
        point(5, 85); rect(85, 60, 0, 0); bezier(5, 62, 5, 62, 5, 62, 5, 62);
        rect(10, 70, 0, 15); bezier(15, 85, 20, 50, 30, 99, 40, 70);
        strokeCap(PROJECT); line(45, 70, 55, 85); strokeJoin(BEVEL); triangle(60, 85, 65, 65, 70, 85);
        translate(95, 75); rotate(0.5); scale(20000, 10000); strokeWeight(0.0002); square(0, 0, 0.0007);";

/// Defines `stops(gradient)`, with a hard edge, and `fading(gradient)`.
pub const STOPS: &str = r#"
    fn stops(g) {
        for stop in [[0.1, "red"], [0.5, "gold"], [0.5, "gray"], [1, "white"]] { g.addColorStop(stop[0], stop[1]); }
        g
    }
    fn fading(g) { g.addColorStop(0, "rgba(255,0,0,0.1)"); g.addColorStop(1, "blue"); g }"#;

const GRADIENTS: [&str; 7] = [
    "createLinearGradient(10, 10, 100, 70)",
    "createLinearGradient(10, 10, 10, 10)",
    "createRadialGradient(60, 45, 10, 60, 45, 50)",
    "createRadialGradient(60, 45, 50, 60, 45, 0)",
    "createRadialGradient(45, 40, 5, 60, 45, 50)",
    "createConicGradient(1, 55, 40)",
    "createConicGradient(-2, 130, 45)",
];

/// A drawing for each of [`GRADIENTS`], opaque and fading, on a fill, a stroke and text.
pub fn gradient_scenes() -> impl Iterator<Item = String> {
    GRADIENTS.iter().flat_map(|gradient| {
        ["stops", "fading"].map(|colors| {
            format!(
                "background(90, 160, 120); fill(0); translate(8, -4); rotate(0.1); strokeWeight(8);
                let g = {colors}(drawingContext.{gradient}); drawingContext.fillStyle = g; noStroke();
                circle(55, 45, 60); textSize(30); text(\"Hi\", 85, 30); stroke(0); drawingContext.strokeStyle = g;
                drawingContext.globalAlpha = 0.7; line(10, 10, 10, 80); point(100, 60);"
            )
        })
    })
}

/// In grey, since resvg measures curves roughly and its dashes drift by half a pixel.
pub const DASHES: &str = "background(255); stroke(100);
    strokeWeight(3); strokeCap(SQUARE); drawingContext.setLineDash([9, 5, 2]);
    drawingContext.lineDashOffset = -4; circle(25, 25, 36); rect(50, 8, 30, 30, 8); rect(88, 8, 25, 30);
    bezier(5, 80, 30, 30, 50, 99, 70, 55); strokeCap(ROUND); drawingContext.setLineDash([0, 8]); line(75, 50, 115, 85);
    strokeCap(SQUARE); drawingContext.setLineDash([0.001, 0.001]); line(5, 86, 60, 86);";

/// Shapes whose fill and stroke each cast a shadow or are blurred, an image, and a shape that is out of sight.
pub const SOFT_SHAPES: &str = r#"fill(250, 200, 30, 200); strokeWeight(3); push(); scale(2); rotate(0.2);
    square(10, 3, 15); pop(); let g = createGraphics(40, 40); g.noStroke(); g.circle(20, 20, 30); image(g, 70, 10, 30, 30);
    circle(-12, 60, 20); noStroke(); textSize(24); text("Soft", 45, 72);"#;

pub const SOFTENINGS: [&str; 4] = [
    r#"drawingContext.shadowColor = "navy"; drawingContext.shadowBlur = 6; drawingContext.shadowOffsetX = 16;"#,
    r#"drawingContext.filter = "blur(2px)";"#,
    r#"drawingContext.filter = "blur(1px)"; drawingContext.shadowColor = "red"; drawingContext.shadowOffsetY = 8;
        blendMode(MULTIPLY); beginClip(); circle(60, 45, 90); endClip();"#,
    r#"drawingContext.shadowColor = "red"; drawingContext.shadowBlur = 8; blendMode(REMOVE);"#,
];

pub const SHARP_SHADOW: &str = r#"background(255); drawingContext.shadowColor = "rgba(0,0,90,0.6)";
    drawingContext.shadowOffsetX = 9; drawingContext.shadowOffsetY = 6; strokeWeight(4); circle(50, 40, 50);"#;

#[test]
fn gradients_and_dashes_are_vectors() {
    for draw in gradient_scenes().chain([DASHES.to_owned()]) {
        assert!(!export("", &draw, 1).0.contains("<image"), "{draw}");
    }
}

#[test]
fn a_gradient_is_defined_once() {
    let draw = "fill(0); drawingContext.fillStyle = stops(drawingContext.createLinearGradient(0, 0, 120, 0));
        for x in 0..6 { circle(10 + 20 * x, 45, 18); }";
    assert_eq!(export("", draw, 1).0.matches("<linearGradient").count(), 1);
}

#[test]
fn shadows_and_blur_are_filters() {
    for softening in SOFTENINGS {
        let (svg, _) = export("background(90, 160, 120);", &format!("{softening} {SOFT_SHAPES}"), 1);
        assert!(svg.contains("<feGaussianBlur") && svg.matches("<image").count() == 1, "{softening}");
        assert_eq!(svg.matches(">Soft</text>").count(), 1);
    }
    assert!(!export("", SHARP_SHADOW, 1).0.contains("<filter"));
}

#[test]
fn shapes_are_vectors() {
    let (svg, _) = export("", SHAPES, 1);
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

/// One image whole, in part, unsmoothed and tinted.
pub const IMAGES: &str = "let g = createGraphics(20, 20); g.background(0, 200, 255); g.circle(10, 10, 14);
        image(g, 5, 5); image(g, 30, 5, 40, 30, 0, 0, 10, 15); noSmooth(); image(g, 75, 5, 40, 40);
        tint(255, 90, 200, 150); rotate(0.2); image(g, 30, 40, 30, 30);";

#[test]
fn an_image_is_embedded_once() {
    assert_eq!(export("", IMAGES, 1).0.matches("<image").count(), 1);
    export("circle(40, 40, 50); filter(INVERT);", "square(50, 50, 20);", 1);
}

/// Each blend mode but `ADD`, and erasing, with and without clips.
pub fn effect_scenes() -> Vec<String> {
    let shapes = "fill(250, 120, 30); stroke(30, 90, 200); strokeWeight(6); circle(50, 45, 60); square(60, 30, 40);";
    let clips =
        "beginClip(); circle(60, 45, 70); endClip(); beginClip(#{invert: true}); rect(50, 0, 9, 90); endClip();";
    let modes = "DARKEST LIGHTEST DIFFERENCE EXCLUSION MULTIPLY SCREEN OVERLAY HARD_LIGHT SOFT_LIGHT DODGE BURN REMOVE";
    let blends = modes.split(' ').map(|mode| format!("blendMode({mode});"));
    let mut scenes = Vec::new();
    for effect in blends.chain(["", "erase(150, 255);"].map(str::to_owned)) {
        for clip in ["", clips] {
            scenes.push(format!("push(); {clip} {effect} {shapes} pop(); circle(30 * frameCount, 45, 15);"));
        }
    }
    scenes
}

#[test]
fn clips_blend_modes_and_erasing_are_vectors() {
    for draw in effect_scenes().into_iter().chain(["blendMode(ADD); fill(99, 0, 0); circle(50, 45, 60);".to_owned()]) {
        assert!(!export("background(90, 160, 120);", &draw, 2).0.contains("<image"), "{draw}");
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
