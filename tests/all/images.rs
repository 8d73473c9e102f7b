//! Images, pixels, blending, clips and files.

use std::path::Path;

use sketch::canvas::{Bitmap, Frame};
use sketch::runtime::{Launch, Sketch};
use sketch::script::{Origin, with_deep_stack};

use crate::drawing::{assert_draws_as_p5, in_setup, run};
use crate::picture::{Picture, in_project};
use crate::support::{Started, failure, printed};

#[test]
fn images_blends_clips_and_filters_are_drawn_as_p5_draws_them() {
    assert_draws_as_p5("blends", 3);
    assert_draws_as_p5("clips", 44);
    assert_draws_as_p5("images", 44);
    // The blurs are other curves of the same width.
    assert_draws_as_p5("filters", 24);
}

#[test]
fn blending_sees_earlier_frames() {
    let source = "fn setup() { background(0); blendMode(ADD); } fn draw() { background(30, 0, 0); print(get(5, 5)); }";
    with_deep_stack(|| {
        let mut sketch =
            Started::new(&Origin::Text { name: "add".into(), text: source.into() }, sketch::script::Tier::Eager)
                .unwrap();
        assert_eq!([(); 2].map(|()| sketch.draw().unwrap()), ["[30, 0, 0, 255]", "[60, 0, 0, 255]"]);
    });
}

#[test]
fn an_inverted_clip_keeps_drawing_out() {
    let (frame, _) = run("clip(|| circle(50, 50, 40), #{ invert: true }); background(0);");
    assert_eq!([frame.pixel(50, 50), frame.pixel(5, 5)], [Some([0; 4]), Some([0, 0, 0, 255])]);
}

#[test]
fn pixels_are_clamped_bytes() {
    let calls = "background(9); loadPixels(); pixels[0] = 300; pixels[1] = -4; pixels[2] = 2.5; print(get(0, 0));
        updatePixels(); print(get(0, 0), get(-1, 0), pixels.length);
        set(1.9, 0, [1, 2, 3, 255]); set(2, 0, 70); set(500, 0, 0); updatePixels(0, 0, 2, 1); print(get(1, 0), get(2, 0));";
    assert_eq!(
        printed(&in_setup(calls)),
        "[9, 9, 9, 255]\n[255, 0, 2, 255] [0, 0, 0, 0] 40000\n[1, 2, 3, 255] [9, 9, 9, 255]"
    );
    assert!(failure(&in_setup("pixels[0] = 1;")).contains("loadPixels()"));
    assert!(failure(&in_setup("loadPixels(); pixels.set([1, 2], 39999);")).contains("do not fit"));
    assert!(failure(&in_setup("loadPixels(); pixels.set([1], -1);")).contains("do not fit"));
    assert!(failure(&in_setup("loadPixels(); pixels.set([1, \"a\"]);")).contains("an array of numbers"));
    assert!(failure(&in_setup("createGraphics(9, 9).circle(1, \"a\", 2);")).contains("for `y`"));
    assert!(failure(&in_setup("createImage(100000, 5);")).contains("too large"));
}

fn at_scale(scale: f64, calls: &str) -> Frame {
    let origin = Origin::Text { name: "scaled".into(), text: in_setup(calls) };
    with_deep_stack(|| Sketch::start(&Launch { scale, ..Launch::new(origin, 0) }).unwrap().picture().wait())
}

#[test]
fn changed_pixels_are_nearer_the_sharp_picture_than_a_smooth_enlargement_is() {
    let scene = "background(255); circle(50, 50, 60); text(\"grain\", 35, 55);";
    for (change, ideal, most) in [
        ("old[i] + random(-10, 10)", scene.to_owned(), 0.5),
        ("255 - old[i]", format!("{scene} filter(INVERT);"), 0.5),
        // Moved pixels can bring no detail along, and must leave none behind.
        ("old[(i + 12) % 40000]", format!("translate(-3, 0); {scene}"), 1.1),
    ] {
        let calls = format!(
            "{scene} loadPixels(); let old = []; for level in pixels {{ old.push(level); }}
            for i in 0..40000 {{ if i % 4 < 3 {{ pixels[i] = {change}; }} }} updatePixels();"
        );
        let plain = Bitmap::from_rgba(100, 100, &at_scale(1.0, &calls).to_rgba());
        for scale in [1.75, 4.0] {
            let ideal = at_scale(scale, &ideal);
            let error = |rgba: Vec<u8>| -> f64 {
                rgba.iter().zip(ideal.to_rgba()).map(|(level, ideal)| f64::from(level.abs_diff(ideal)).powi(2)).sum()
            };
            let ratio =
                error(at_scale(scale, &calls).to_rgba()) / error(plain.resize(ideal.width, ideal.height).to_rgba());
            assert!(ratio < most, "{change} at {scale}: {ratio}");
        }
    }
}

#[test]
fn pixels_read_back_as_they_were_written_at_any_scale() {
    let calls = "loadPixels(); let written = [];
        for i in 0..40000 { pixels[i] = if i % 4 == 3 { 255 } else { random(255) }; written.push(pixels[i]); }
        updatePixels(); noStroke(); fill(1, 2, 3); rect(0, 80, 100, 20); loadPixels();
        for i in 0..30000 { if pixels[i] != written[i] { throw i; } }
        let part = get(5, 0, 9, 9); part.loadPixels();
        if part.pixels[0] != written[20] || get(5, 0)[0] != written[20] || pixels[39997] != 2 { throw \"wrong\"; }";
    for scale in [0.6, 1.3, 3.0] {
        assert_eq!(at_scale(scale, calls).pixel(1, (90.0 * scale) as u32), Some([1, 2, 3, 255]));
    }
}

#[test]
fn dilating_reaches_as_far_at_any_scale() {
    let frame = at_scale(4.0, "background(0); noStroke(); rect(0, 0, 10, 100); filter(DILATE);");
    assert_eq!([43, 44].map(|x| frame.pixel(x, 9).unwrap()[0]), [255, 0]);
}

#[test]
fn a_sketch_that_sets_pixels_stays_right_and_sharp_when_scaled() {
    let draw = |calls: &str| at_scale(3.0, &format!("background(255); circle(50, 50, 61); {calls}"));
    let by_pixels = draw("loadPixels(); for c in 0..3 { pixels[4 * (2 * width + 1) + c] = 0; } updatePixels();");
    assert!(
        by_pixels.width == 300
            && Picture::of(&by_pixels) == Picture::of(&draw("noStroke(); fill(0); square(1, 2, 1);"))
    );
}

fn run_in(folder: &Path, calls: &str) -> Result<String, String> {
    let path = folder.join("sketch.rhai");
    std::fs::write(&path, in_setup(calls)).unwrap();
    let started = || Started::new(&Origin::File(path), sketch::script::Tier::Eager);
    with_deep_stack(|| started().map(|sketch| sketch.take_output()).map_err(|error| error.to_string()))
}

#[test]
fn every_format_that_is_saved_loads_again() {
    let folder = tempfile::tempdir().unwrap();
    for format in ["png", "jpg", "gif", "webp"] {
        let calls = format!(
            "background(200, 100, 50); saveCanvas(\"é\", \"{format}\"); let back = loadImage(\"é.{format}\"); print(back.width, back.get(9, 9).map(|n| round(n / 10)));"
        );
        assert_eq!(run_in(folder.path(), &calls).unwrap(), "100 [20, 10, 5, 26]");
    }
    std::fs::write(folder.path().join("lines.txt"), "\u{feff}é\r\n\r\nb").unwrap();
    let calls = "saveJSON(#{ a: [1.5, (), true] }, \"data/d\"); print(loadJSON(\"data/d.json\").a, loadStrings(\"lines.txt\")); saveCanvas(); saveCanvas();";
    assert_eq!(run_in(folder.path(), calls).unwrap(), "[1.5, (), true] [\"é\", \"\", \"b\"]");
    assert!(folder.path().join("untitled-2.png").exists());
}

#[test]
fn a_bad_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let sample = std::fs::read(in_project("tests/pictures/sample.png")).unwrap();
    std::fs::write(folder.path().join("Cut.png"), &sample[..sample.len() / 2]).unwrap();
    for (calls, words) in [
        ("loadImage(\"cut.png\");", "`Cut.png`"),
        ("loadImage(\"Cut.png\");", "not a whole PNG"),
        ("loadJSON(\"sketch.rhai\");", "line 1"),
        ("loadImage(\"https://example.invalid/a.png\");", "internet"),
    ] {
        let report = run_in(folder.path(), calls).unwrap_err();
        // A disk that ignores letter case finds the damaged file instead.
        assert!(report.contains(words) || report.contains("not a whole PNG"), "{report}");
    }
}

#[test]
fn a_sketch_writes_only_pictures_and_data_in_its_own_folder() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("sketch");
    std::fs::create_dir(&folder).unwrap();
    let mut names = vec!["../out.txt".to_owned(), "sketch.rhai".into(), "run.sh".into(), ".vscode/tasks.json".into()];
    names.push(outside.path().join("out.txt").display().to_string());
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside.path(), folder.join("door")).unwrap();
        std::os::unix::fs::symlink(folder.join("sketch.rhai"), folder.join("alias.txt")).unwrap();
        names.extend(["door/out.txt".into(), "alias.txt".into()]);
    }
    for name in names {
        let report = run_in(&folder, &format!("saveStrings([\"x\"], {name:?});")).unwrap_err();
        assert!(report.contains("cannot save"), "{report}");
    }
    assert_eq!(outside.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_crop_is_the_pixels_under_it_wherever_it_lies() {
    let mut random = fastrand::Rng::with_seed(7);
    let whole = Bitmap::from_rgba(7, 5, &(0..140).map(|_| random.u8(..)).collect::<Vec<_>>());
    for _ in 0..300 {
        let (x, y, width, height) = (random.i64(-9..9), random.i64(-9..9), random.u32(1..12), random.u32(1..12));
        let part = whole.crop(x, y, width, height);
        for (across, down) in (0..width.into()).flat_map(|across| (0..height.into()).map(move |down| (across, down))) {
            assert_eq!(part.pixel(across, down), whole.pixel(x + across, y + down));
        }
    }
    assert_eq!(whole.crop(i64::MIN, i64::MAX, 1, 1).to_rgba(), [0; 4]);
}
