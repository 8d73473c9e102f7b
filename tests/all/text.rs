//! Fonts, wrapping and the measures of text. The numbers expected are what p5.js prints.

use std::fs;

use sketch::canvas::{Canvas, Font};

use crate::drawing::{assert_draws_as_p5, in_setup, run};
use crate::picture::in_project;
use crate::support::{failure, printed};

const SERIF: &str = "assets/fonts/LiberationSerif-Regular.ttf";

fn picture(calls: &str) -> Vec<u8> {
    let rgba = run(calls).0.to_rgba();
    assert!(rgba.iter().any(|&level| level > 0), "nothing is drawn by {calls}");
    rgba
}

fn with_serif(calls: &str) -> String {
    format!("let font = loadFont({:?}); {calls}", in_project(SERIF))
}

#[track_caller]
fn assert_prints_near(calls: &str, expected: &[f64], tolerance: f64) {
    let output = printed(&in_setup(calls));
    let numbers: Vec<f64> = output.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert_eq!(numbers.len(), expected.len(), "{output}");
    assert!(numbers.iter().zip(expected).all(|(ours, theirs)| (ours - theirs).abs() <= tolerance), "{output}");
}

/// Whether the system can draw `letter`, rather than the box for a missing one. CI always can.
fn system_has(letter: &str) -> bool {
    let [wanted, missing] = [letter, "\u{10fffd}"].map(|text| picture(&format!("text(\"{text}\", 9, 50);")));
    if wanted == missing {
        assert!(std::env::var_os("CI").is_none(), "no installed font has {letter}");
        eprintln!("skipped: no installed font has {letter}");
    }
    wanted != missing
}

#[test]
fn families_styles_and_directions_are_drawn_as_p5_draws_them() {
    assert_draws_as_p5("text_fonts", 90);
}

#[test]
fn wrapping_and_bounds_are_as_in_p5() {
    // The browser moves baselines and boxes to whole pixels.
    assert_draws_as_p5("text_boxes", 110);
}

#[test]
fn settings_read_back_and_are_restored_by_pop() {
    let calls = r#"
        let show = || print(textFont().name, textSize(), textStyle(), textWeight(), textWrap(), textDirection());
        push();
        textFont("Georgia", 30); textStyle(BOLDITALIC); textWrap(CHAR); textDirection("rtl");
        show.call();
        pop();
        show.call();"#;
    assert_eq!(printed(&in_setup(calls)), "Georgia 30 bold italic 700 CHAR rtl\nsans-serif 12 normal 400 WORD ltr");
}

#[test]
fn a_missing_family_gives_way_to_the_next_or_warns() {
    let write = |name: &str| format!("textFont(\"{name}\"); text(\"Hi\", 9, 50);");
    assert!(picture(&write("No Such Font, 'COURIER NEW'")) == picture(&write("monospace")));
    assert!(picture(&write("No Such Font")) == picture(&write("serif")));
    assert!(run(&write("No Such Font")).1[0].contains("No Such Font"));
}

#[test]
fn a_loaded_font_draws_as_its_bundled_twin_and_can_be_made_bold() {
    let write = "textSize(60); text(\"Hi\", 9, 70);";
    let plain = picture(&with_serif(&format!("textFont(font); {write}")));
    assert!(plain == picture(&format!("textFont(\"serif\"); {write}")));
    assert!(plain == picture(&format!("loadFont({:?}, |font| textFont(font)); {write}", in_project(SERIF))));
    let bold = picture(&with_serif(&format!("textFont(font); textStyle(BOLD); {write}")));
    assert!(bold.iter().zip(&plain).all(|(bold, plain)| bold.saturating_add(8) >= *plain) && bold != plain);
}

#[test]
fn a_family_without_italics_leans() {
    let calls = r#"
        textFont("monospace", 100);
        let upright = textBounds("|", 0, 0);
        textStyle(ITALIC);
        print((textBounds("|", 0, 0).w - upright.w) / upright.h);"#;
    assert_prints_near(calls, &[0.25], 0.001);
}

#[test]
fn outlines_are_sampled_as_in_p5() {
    let calls = r#"
        textSize(100);
        let p = font.textToPoints("Bo", 20, 280);
        print(p.len(), p[0].x, p[0].y, p[0].angle, p[5].x, p[5].y, p[5].angle);
        print(font.textToContours("Bo", 20, 280).len());"#;
    assert_prints_near(&with_serif(calls), &[74.0, 66.78, 230.39, -1.57, 40.70, 236.99, 1.57, 5.0], 0.15);
    let calls =
        "textSize(100); textAlign(CENTER, CENTER); let p = font.textToPoints(\"Bo\", 300, 250)[0]; print(p.x, p.y);";
    assert_prints_near(&with_serif(calls), &[288.43, 233.13], 0.15);
    // The browser rounds the box outwards to whole pixels.
    let calls = "textSize(100); let b = font.textBounds(\"Bo\", 20, 280); print(b.x, b.y, b.w, b.h);";
    assert_prints_near(&with_serif(calls), &[22.0, 215.0, 111.7, 66.0], 2.0);
}

#[test]
fn sampling_options_thin_the_points_and_have_a_limit() {
    let count = |options: &str| format!("textSize(99); print(textFont().textToPoints(\"l\", 0, 0, {options}).len());");
    // The letter is a rectangle, 2 * (1484 + 180) / 2048 of the size around.
    assert_prints_near(&count("#{ sampleFactor: 2 }"), &[322.0], 0.0);
    assert_prints_near(&count("#{ sampleFactor: 2, simplifyThreshold: 0.1 }"), &[7.0], 2.0);
    assert!(failure(&in_setup(&count("#{ sampleFactor: 1e12 }"))).contains("smaller `sampleFactor`"));
}

#[test]
fn decomposed_accents_look_as_composed_ones_do() {
    let [composed, decomposed] = ["éÅệ", "e\u{301}A\u{30a}e\u{323}\u{302}"]
        .map(|text| picture(&format!("textSize(40); text(\"{text}\", 5, 60);")));
    assert!(composed == decomposed);
}

#[test]
fn thai_marks_stack_on_their_consonant() {
    if system_has("ก") {
        let mut canvas = Canvas::new(9, 9, 1.0).unwrap();
        assert_eq!(canvas.font_width("ที่"), canvas.font_width("ท"));
        assert!(canvas.text_ascent("ที่") > canvas.text_ascent("ที") && canvas.text_ascent("ที") > canvas.text_ascent("ท"));
    }
}

#[test]
fn chinese_and_japanese_wrap_without_spaces_but_not_before_punctuation() {
    if system_has("日") {
        let (mut canvas, mut lines) = (Canvas::new(9, 9, 1.0).unwrap(), Vec::new());
        // Each character is as wide as the text size, 12.
        canvas.wrap("日本語。中文字体", 37.0, &mut lines);
        assert_eq!(lines, ["日本", "語。中", "文字体"]);
    }
}

#[test]
fn thai_wraps_without_parting_a_vowel_from_its_consonant() {
    let (mut canvas, mut lines) = (Canvas::new(9, 9, 1.0).unwrap(), Vec::new());
    canvas.wrap("ภาษาไทยเป็นที่รัก", 1.0, &mut lines);
    assert_eq!(lines, ["ภา", "ษา", "ไทย", "เป็น", "ที่", "รัก"]);
}

#[test]
fn a_file_that_is_no_font_is_refused_by_name() {
    let whole = fs::read(in_project(SERIF)).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("title.ttf");
    for (bytes, words) in [(&whole[..whole.len() / 2], "damaged"), (b"", "damaged"), (b"wOF2....", "WOFF")] {
        fs::write(&path, bytes).unwrap();
        let report = failure(&in_setup(&format!("loadFont({path:?});")));
        assert!(report.contains(words) && report.contains("title.ttf"), "{report}");
    }
}

#[test]
fn damaged_fonts_are_refused_or_drawn_without_a_panic() {
    let whole = fs::read(in_project(SERIF)).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let mut drawn = 0;
    for round in 0..200 {
        let mut bytes = whole.clone();
        // The tables that describe the rest come first.
        let (reach, count) = if round % 2 == 0 { (600, 4) } else { (bytes.len(), 4000) };
        (0..count).for_each(|_| bytes[random.usize(..reach)] = random.u8(..));
        let Ok(font) = Font::from_bytes(bytes) else { continue };
        let mut canvas = Canvas::new(200, 40, 1.0).unwrap();
        canvas.style_mut().text.font = font;
        canvas.text_weight(if round % 3 == 0 { 700.0 } else { 400.0 });
        canvas.text("The quick AVA office é\u{323}", 5.0, 25.0);
        drawn += usize::from(canvas.end_frame().wait().to_rgba().iter().any(|&level| level > 0));
    }
    assert!(drawn > 50, "only {drawn} were drawn");
}

#[test]
fn each_wrapped_line_takes_all_the_words_that_fit() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut canvas = Canvas::new(10, 10, 1.0).unwrap();
    for _ in 0..40 {
        let mut word = || {
            let length = if random.u8(..10) == 0 { 40 } else { random.usize(1..8) };
            (0..length).map(|_| random.choice(['i', 'W', 'A', 'V', 'f', '.']).unwrap()).collect::<String>() + " "
        };
        let words: Vec<_> = (0..60).map(|_| word()).collect();
        let (page, width) = (words.concat(), random.f64() * 400.0);
        let mut expected = vec![String::new()];
        for word in &words {
            let last = expected.last_mut().unwrap();
            if last.is_empty() || canvas.text_width(&format!("{last}{word}")) <= width {
                last.push_str(word);
            } else {
                expected.push(word.clone());
            }
        }
        let mut wrapped = Vec::new();
        canvas.wrap(&page, width, &mut wrapped);
        assert_eq!(wrapped, expected.iter().map(|line| line.trim()).collect::<Vec<_>>());
    }
}

/// A bundled font's lines are put together from words, and a loaded font's are shaped whole.
#[test]
fn a_line_made_of_words_is_the_same_as_one_shaped_whole() {
    let mut random = fastrand::Rng::with_seed(18);
    let mut letter =
        || if random.bool() { random.char(' '..='~') } else { random.choice(*b"  AVTYfi1.").unwrap().into() };
    let lines: Vec<String> = (0..60).map(|_| (0..60).map(|_| letter()).collect()).collect();
    let pairs = (' '..='~').map(|letter| format!("a {letter} {letter}a{letter} "));
    let lines = format!("{:?}", lines.into_iter().chain(pairs).collect::<Vec<_>>());
    for entry in fs::read_dir(in_project("assets/fonts")).unwrap() {
        let path = entry.unwrap().path();
        let Some((family, cut)) = path.file_stem().unwrap().to_str().unwrap().split_once('-') else { continue };
        let (family, style) =
            (family.replace("Liberation", "Liberation "), cut.to_uppercase().replace("REGULAR", "NORMAL"));
        let [whole, by_words] =
            [format!("textFont(loadFont({path:?}));"), format!("textFont({family:?}); textStyle({style});")].map(
                |choice| {
                    let measure =
                        format!("{choice} for line in {lines} {{ print(textWidth(line), fontWidth(line)); }}");
                    let draw = format!("{choice} textSize(5); for (line, y) in {lines} {{ text(line, 0, y); }}");
                    (printed(&in_setup(&measure)), picture(&draw))
                },
            );
        assert!(whole == by_words, "{family} {cut}");
    }
}
