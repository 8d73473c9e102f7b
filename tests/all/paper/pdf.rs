//! PDF export, read by Poppler and compared with our own pixels.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use super::{SPILLING, render_png, sketch};
use crate::cli::{folder_with, run};
use crate::picture::{Picture, in_project};
use crate::svg::{
    DASHES, IMAGES, SHAPES, SHARP_SHADOW, SOFT_SHAPES, SOFTENINGS, STOPS, effect_scenes, gradient_scenes,
};

fn has_poppler() -> bool {
    let found = Command::new("pdftoppm").arg("-v").output().is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "the PDF tests need poppler-utils");
        sketch::runtime::report("SKIPPED a PDF test: install poppler-utils to run it");
    }
    found
}

/// What one of Poppler's programs prints. It must have no complaint.
#[track_caller]
fn poppler(folder: &TempDir, command: &str) -> String {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap()).args(words).current_dir(folder).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Poppler moves edges onto whole pixels, so it draws with four times as many each way. An enlarged image
/// still scores 45.
#[track_caller]
fn assert_pdf_like(folder: &TempDir, mut png: Picture, name: &str) {
    let (width, height) = (4 * png.width, png.rgba.len() / png.width);
    poppler(folder, &format!("pdftoppm -png -singlefile -scale-to-x {width} -scale-to-y {height} out.pdf page"));
    for pixel in png.rgba.as_chunks_mut::<4>().0 {
        let on_white = |level: u8| 255 - (u32::from(255 - level) * u32::from(pixel[3]) / 255) as u8;
        *pixel = [on_white(pixel[0]), on_white(pixel[1]), on_white(pixel[2]), 255];
    }
    Picture::read(&folder.path().join("page.png")).shrunk(png.width).assert_like(&png, 50, name);
}

/// The folder with the PDF, which must look like the PNG, and the warnings.
#[track_caller]
fn export(setup: &str, draw: &str, frames: u64) -> (TempDir, String) {
    let text = format!("fn setup() {{ createCanvas(120, 90); {setup} }}\nfn draw() {{ {draw} }}{STOPS}");
    let folder = folder_with(&[("a.rhai", &text)]);
    fs::copy(in_project("assets/fonts/LiberationMono-Regular.ttf"), folder.path().join("own.ttf")).unwrap();
    let options = format!("--frames {frames} --scale 2 --seed 7");
    let (_, warnings) = run(&folder, &format!("render a.rhai -o out.pdf {options}"), 0);
    assert_pdf_like(&folder, render_png(&folder, &options), &text);
    (folder, warnings)
}

/// How many images are drawn, and how many are stored.
fn images(folder: &TempDir) -> [usize; 2] {
    let list = poppler(folder, "pdfimages -list out.pdf");
    let rows = list.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let objects: Vec<_> = rows.filter(|row| row.get(2) == Some(&"image")).map(|row| row[10]).collect();
    [objects.len(), objects.iter().collect::<std::collections::HashSet<_>>().len()]
}

#[test]
fn shapes_gradients_dashes_and_sharp_shadows_are_vectors() {
    if !has_poppler() {
        return;
    }
    for draw in gradient_scenes().chain([SHAPES, DASHES, SHARP_SHADOW].map(str::to_owned)) {
        assert_eq!(images(&export("", &draw, 1).0), [0, 0], "{draw}");
    }
}

#[test]
fn clips_blend_modes_and_erasing_are_vectors() {
    if !has_poppler() {
        return;
    }
    for draw in effect_scenes() {
        // Blending twice magnifies small differences at edges.
        let frames = if draw.contains("erase") { 2 } else { 1 };
        assert_eq!(images(&export("background(90, 160, 120);", &draw, frames).0), [0, 0], "{draw}");
    }
    let mirrored = "beginClip(); circle(50, 45, 50); scale(-1, 1); circle(-70, 45, 50); endClip(); background(0);";
    export("", mirrored, 1);
    export("", "blendMode(DIFFERENCE); fill(200, 50, 0); circle(50, 45, 50); circle(70, 45, 50);", 1);
}

#[test]
fn shadows_and_blur_leave_sharp_shapes_as_vectors() {
    if !has_poppler() {
        return;
    }
    for softening in SOFTENINGS {
        assert_eq!(export("background(90, 160, 120);", &format!("{softening} {SOFT_SHAPES}"), 1).1, "");
    }
    let (folder, _) = export("", &format!("{} {SOFT_SHAPES}", SOFTENINGS[0]), 1);
    assert_eq!(poppler(&folder, "pdftotext out.pdf -").trim(), "Soft");
}

#[test]
fn text_can_be_found_and_its_fonts_are_embedded_in_part() {
    if !has_poppler() {
        return;
    }
    let draw = r#"textSize(13); text("office (é) \\ AVATAR", 2, 14); textFont(loadFont("own.ttf"), 14);
        text("own font", 2, 32); textStyle(BOLDITALIC); text("made up", 2, 50); textStyle(NORMAL);
        textFont("serif", 26); stroke(255, 0, 0); text("One", 2, 80); noFill(); text("two", 70, 80);"#;
    let (folder, _) = export("background(255);", draw, 1);
    let text = poppler(&folder, "pdftotext out.pdf -");
    assert_eq!(text.split_whitespace().collect::<Vec<_>>().join(" "), r"office (é) \ AVATAR own font made up One two");
    let fonts = poppler(&folder, "pdffonts out.pdf");
    assert!(
        fonts.contains("+LiberationMono") && fonts.lines().skip(2).all(|row| row.contains("yes yes yes")),
        "{fonts}"
    );
    assert!(fs::metadata(folder.path().join("out.pdf")).unwrap().len() < 40_000);
}

#[test]
fn an_image_is_stored_once_for_each_tint() {
    if has_poppler() {
        // Poppler shifts an image by half of one of its pixels, so those must be small.
        let draw = IMAGES.replace("noSmooth();", "").replace("g.background", "g.pixelDensity(8); g.background");
        assert_eq!(images(&export("", &draw, 1).0), [4, 2]);
        export("circle(40, 40, 50); filter(INVERT);", "square(50, 50, 20);", 1);
    }
}

#[test]
fn what_pdf_cannot_show_becomes_pixels_with_a_warning() {
    if !has_poppler() {
        return;
    }
    for (draw, wanted) in [
        ("for x in 0..40 { erase(); circle(x * 2, 45, 20); noErase(); point(9, 9); }", "erasing"),
        ("blendMode(ADD); fill(99, 0, 0); circle(50, 45, 60);", "blendMode(ADD)"),
        ("fill(255, 0, 0); rect(50, 50, 1e30, 1e30);", "so vast"),
    ] {
        let (folder, warnings) = export("background(40);", draw, 1);
        assert!(images(&folder) == [1, 1] && warnings.contains(wanted), "{warnings}");
    }
    assert_eq!(export("", "circle(1e30, 0, 9); scale(0); circle(0, 0, 9);", 1).1, "");
}

#[test]
fn a_pdf_has_the_page_and_the_seed() {
    if !has_poppler() {
        return;
    }
    let folder = sketch(SPILLING);
    run(&folder, "render a.rhai -o out.pdf --size A3 --dpi 10 --seed 41", 0);
    let info = poppler(&folder, "pdfinfo out.pdf");
    assert!(info.contains("1190.55 x 841.89 pts (A3)") && info.contains("Seed: 41"), "{info}");
    run(&folder, "render a.rhai -o out.pdf --size 1x2in", 0);
    assert_pdf_like(&folder, render_png(&folder, "--size 1x2in --dpi 96"), "the page");
}

#[test]
fn a_page_too_large_for_a_png_is_no_trouble() {
    let folder = sketch("");
    run(&folder, "render a.rhai -o out.pdf --size A0", 0);
    assert!(fs::read(folder.path().join("out.pdf")).unwrap().starts_with(b"%PDF-"));
}
