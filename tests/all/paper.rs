//! Pages: `--size`, `--dpi`, and the seed in a file's metadata.

mod pdf;

use std::fs::{self, File};
use std::io::BufReader;

use tempfile::TempDir;

use crate::cli::{folder_with, run};
use crate::picture::Picture;
use crate::svg::draw_svg;

const NAVY: [u8; 4] = [0, 0, 128, 255];
const RED: [u8; 4] = [255, 0, 0, 255];

fn sketch(setup: &str) -> TempDir {
    folder_with(&[("a.rhai", &format!("fn setup() {{ {setup} }}"))])
}

fn png_info(folder: &TempDir) -> png::Info<'static> {
    let file = BufReader::new(File::open(folder.path().join("out.png")).unwrap());
    png::Decoder::new(file).read_info().unwrap().info().clone()
}

fn render_png(folder: &TempDir, options: &str) -> Picture {
    run(folder, &format!("render a.rhai -o out.png {options}"), 0);
    Picture::read(&folder.path().join("out.png"))
}

fn pixel(picture: &Picture, x: usize, y: usize) -> [u8; 4] {
    picture.rgba.as_chunks().0[y * picture.width + x]
}

#[test]
fn a3_has_its_pixels_and_says_its_dpi() {
    let folder = sketch("createCanvas(300, 400); print(width, height, pixelDensity());");
    assert_eq!(run(&folder, "render a.rhai -o out.png --size A3 --seed 7", 0).0, "300 400 1\n");
    let info = png_info(&folder);
    let dimensions = info.pixel_dims.unwrap();
    assert_eq!((info.size(), dimensions.xppu, dimensions.yppu), ((3508, 4961), 11811, 11811));
    assert_eq!(dimensions.unit, png::Unit::Meter);
}

#[test]
fn sizes_are_read_as_people_write_them_and_turn_with_the_canvas() {
    for (canvas, size, pixels) in [
        ("40, 30", "a4", (117, 83)),
        ("30, 40", "A0", (331, 468)),
        ("30, 30", "LETTER", (85, 110)),
        ("30, 30", "11x8.5in", (110, 85)),
        ("30, 40", "254×127MM", (50, 100)),
        ("40, 30", "25.4cmX5in", (100, 50)),
        ("4000, 1", "Tabloid", (170, 110)),
    ] {
        let folder = sketch(&format!("createCanvas({canvas});"));
        render_png(&folder, &format!("--size {size} --dpi 10"));
        assert_eq!(png_info(&folder).size(), pixels, "{size}");
    }
}

#[test]
fn the_canvas_is_centred_and_drawn_at_the_size_of_the_page() {
    let draw = "background(\"navy\"); noStroke(); fill(255, 0, 0); rect(-9, 4.1, 99, 2); rect(4, -9, 2, 10);";
    let in_layer = "createCanvas(10, 10); background(\"navy\"); let g = createGraphics(10, 10); g.noStroke();
        g.fill(255, 0, 0); g.rect(-9, 4.1, 99, 2); g.rect(4, -9, 2, 10); image(g, 0, 0);";
    let sketches = [
        format!("createCanvas(10, 10); {draw}"),
        format!("createCanvas(10, 10); pixelDensity(2); {draw}"),
        format!("createCanvas(70, 20); resizeCanvas(10, 10); {draw}"),
        format!("scale(10); {draw}"),
        in_layer.to_owned(),
    ];
    for setup in sketches {
        // Ten pixels to a unit, under a margin of fifty.
        let page = render_png(&sketch(&setup), "--size 1x2in --dpi 100");
        let rows = [0, 49, 50, 59, 60, 90, 91, 110, 111, 199].map(|y| pixel(&page, 50, y));
        assert_eq!(rows, [NAVY, NAVY, RED, RED, NAVY, NAVY, RED, RED, NAVY, NAVY], "{setup}");
    }
}

#[test]
fn a_layer_that_is_larger_than_the_canvas_stays_within_the_limit() {
    let folder =
        sketch("createCanvas(2, 2); let g = createGraphics(400, 400); g.background(255, 0, 0); image(g, 0, 0);");
    assert_eq!(pixel(&render_png(&folder, "--size 1x1in --dpi 100"), 50, 50), RED);
}

#[test]
fn margins_have_the_colour_of_the_background() {
    for (draw, margin) in [
        ("background(\"navy\"); noFill(); rect(0, 0, 100, 100); fill(255); circle(50, 50, 100);", NAVY),
        ("background(0, 255, 255); filter(INVERT);", RED),
        ("circle(50, 50, 80);", [0; 4]),
        (
            "noStroke(); for x in 0..100 { fill(x * 2, 0, 0); rect(x, 0, 1, 50); fill(0, x * 2, 0); rect(x, 50, 1, 50); }",
            [255; 4],
        ),
    ] {
        assert_eq!(pixel(&render_png(&sketch(draw), "--size 1x2in --dpi 100"), 50, 10), margin, "{draw}");
    }
}

#[test]
fn rounding_leaves_no_hairline_of_margin() {
    let stripes = "createCanvas(210, 297); for x in 0..210 { stroke(x, 0, 0); line(x + 0.5, -9, x + 0.5, 309); }";
    let page = render_png(&sketch(stripes), "--size A4 --dpi 50");
    assert!(page.rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[1] == 0));
}

/// It spills over the canvas's edges, and has a hole.
const SPILLING: &str = "createCanvas(60, 48); background(\"navy\"); fill(\"gold\"); noStroke(); circle(0, 25, 30);
    circle(55, 0, 20); erase(); circle(35, 25, 20);";

#[test]
fn an_svg_has_its_size_in_millimetres_and_looks_like_the_png() {
    let folder = sketch(SPILLING);
    // A viewer draws 96 pixels to the inch.
    let png = render_png(&folder, "--size 1x2in --dpi 96");
    run(&folder, "render a.rhai -o out.svg --size 1x2in", 0);
    let svg = fs::read_to_string(folder.path().join("out.svg")).unwrap();
    assert!(svg.contains(r#"width="50.8mm" height="25.4mm""#), "{svg}");
    draw_svg(&svg).assert_like(&png, 45, "the page");
}

#[test]
fn bad_pages_are_refused_before_the_sketch_runs() {
    let folder = sketch("print(1);");
    for (options, status, wanted) in [
        ("-o out.png --size A9", 2, "A0 to A6"),
        ("-o out.png --size 300x400", 2, "must end in mm, cm or in"),
        ("-o out.png --size 0x400mm", 2, "each side must be from"),
        ("-o out.pdf --size NaNx1e99cm", 2, "each side must be from"),
        ("-o out.png --size A4 --dpi 0", 2, "above 0"),
        ("-o out.png --dpi 300", 2, "--size"),
        ("-o out.png --size A4 --scale 2", 2, "cannot be used with"),
        ("-o out.svg --size A4 --dpi 72 --plotter", 2, "cannot be used with"),
        ("-o out.png --size A4 --dpi 0.01", 1, "higher --dpi"),
        ("-o out.png --size A0", 1, "9933 by 14043 pixels"),
        ("-o out.png --size A1", 1, "--dpi 294 or less"),
        ("-o out.pdf --size A4 --dpi 1e30", 1, "or less"),
        ("-o out.gif --size A4", 1, "one picture on a page"),
        ("-o out%d.png --size A4", 1, "one picture on a page"),
        ("-o out.csv --size A4", 1, "one picture on a page"),
    ] {
        let (printed, error) = run(&folder, &format!("render a.rhai {options}"), status);
        assert!(printed.is_empty() && error.contains(wanted), "{options}: {error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn png_and_svg_hold_the_seed() {
    let folder = sketch("");
    render_png(&folder, "--seed 4000000000");
    let texts = png_info(&folder).uncompressed_latin1_text;
    assert_eq!((&*texts[0].keyword, &*texts[0].text), ("Seed", "4000000000"));
    run(&folder, "render a.rhai -o out.svg --seed 12", 0);
    assert!(fs::read_to_string(folder.path().join("out.svg")).unwrap().contains("<metadata>Seed: 12</metadata>"));
}
