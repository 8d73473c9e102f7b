//! `sketch import` of sketches for an older p5.js, against what p5.js 1.11 prints and draws for them.

use std::fs;

use tempfile::TempDir;

use crate::cli::{folder_with, run};
use crate::picture::{Picture, in_project};

/// A folder in which `out` is the import of one of the sketches in `tests/imports/versions`.
fn imported(name: &str) -> TempDir {
    let read = |file: &str| fs::read_to_string(in_project(&format!("tests/imports/versions/{file}"))).unwrap();
    let folder =
        folder_with(&[("in/sketch.js", &read(&format!("{name}.js"))), ("input.jsonl", &read("answers.jsonl"))]);
    fs::copy(in_project("assets/fonts/LiberationSerif-Regular.ttf"), folder.path().join("in/serif.ttf")).unwrap();
    run(&folder, "import in -o out", 0);
    folder
}

/// What the import reports, and what its result prints.
fn import_and_render(files: &[(&str, &str)], options: &str) -> (String, String) {
    let folder = folder_with(files);
    let report = run(&folder, format!("import in -o out {options}").trim(), 0).1;
    (report, run(&folder, "render out -o out.png", 0).0)
}

#[test]
fn it_prints_what_p5_1_prints() {
    let printed = run(&imported("answers"), "render out --frames 3 --input input.jsonl -o out.png", 0).0;
    let expected = fs::read_to_string(in_project("tests/imports/versions/answers.txt")).unwrap();
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected.lines().collect::<Vec<_>>());
}

#[test]
fn it_draws_what_p5_1_draws() {
    // Our letters sit on whole pixels, and p5's outlines up to half a pixel off them.
    for (name, tolerance) in [("shapes", 44), ("text", 60)] {
        let folder = imported(name);
        run(&folder, "render out -o out.png", 0);
        let expected = Picture::read(&in_project(&format!("tests/imports/versions/{name}.png")));
        Picture::read(&folder.path().join("out.png")).assert_like(&expected, tolerance, name);
    }
}

/// A space has no width in 2.x.
const TELLS_VERSION: &str = "function setup() { print(textWidth(' ') > 0 ? 1 : 2); }";

#[test]
fn the_page_names_the_version() {
    for (source, version) in [
        ("https://example.com/libs/p5.js/0.5.16/p5.min.js", "0.5"),
        ("https://example.com/p5@1.9.4/lib/p5.js", "1.9"),
        ("https://example.com/p5@2/lib/p5.js", "2.4"),
        ("libraries/p5.min.js", "2.1"),
    ] {
        let page = format!(
            "<script src='https://example.com/p5.sound@0.2.0/p5.sound.js'></script>\
             <script src='{source}'></script><script src='sketch.js'></script>"
        );
        let copy = ("in/libraries/p5.min.js", "/*! p5.js v2.1.1 */");
        let (report, printed) =
            import_and_render(&[("in/index.html", &page), ("in/sketch.js", TELLS_VERSION), copy], "");
        assert!(report.contains(&format!("p5.js {version}, because its page")), "{report}");
        assert_eq!(printed.trim() == "2", version.starts_with('2'), "{source}");
    }
}

#[test]
fn a_copy_outside_the_folder_is_not_read() {
    let page = ("in/index.html", "<script src='../p5.js'></script><script src='sketch.js'></script>");
    let (report, _) = import_and_render(&[page, ("in/sketch.js", TELLS_VERSION), ("p5.js", "/*! p5.js v2.1.1 */")], "");
    assert!(report.contains("nothing in it points to 2.x"), "{report}");
}

#[test]
fn without_a_page_the_code_or_the_option_names_it() {
    for (more, options, version, reason) in [
        ("", "", "1", "--p5 2"),
        ("function preload() {}", "", "1", "`preload`"),
        ("function keyPressed() { print(keyCode === UP_ARROW); }", "", "1", "`keyCode === UP_ARROW`"),
        ("function draw() { if (mouseButton.left) clear(); }", "", "2", "`mouseButton.left`"),
        ("function wave() { splineVertex(1, 2); }", "", "2", "`splineVertex`"),
        ("function spline() {} function wave(code) { spline(); print(code); }", "", "1", "--p5 2"),
        ("function preload() {}", "--p5 2.0.5", "2", "`--p5` says so"),
    ] {
        let (report, printed) = import_and_render(&[("in/sketch.js", &format!("{TELLS_VERSION}\n{more}"))], options);
        assert!(report.contains(reason) && printed.trim() == version, "{more}: {report}");
    }
    let refusal = run(&folder_with(&[("a.js", "")]), "import a.js -o out --p5 3", 2).1;
    assert!(refusal.contains("give 0, 1 or 2"), "{refusal}");
}

#[test]
fn what_means_the_same_is_left_alone() {
    let code = "function setup() { textAlign(CENTER, CENTER); text('Hi', 5, 5); fill(color(9)); textWidth(1); }
        function keyPressed() { if (keyCode === LEFT_ARROW || key === 'a') clear(); }
        function textWidth(letters) { return letters; }";
    let folder = folder_with(&[("a.js", code)]);
    assert!(!run(&folder, "import a.js -o old --p5 1", 0).1.contains("p5.js"));
    run(&folder, "import a.js -o new --p5 2", 0);
    let read = |name| fs::read_to_string(folder.path().join(name).join("sketch.rhai")).unwrap();
    assert_eq!(read("old"), read("new"));
}

#[test]
fn changes_within_0_and_1_are_followed() {
    let code = "function setup() {
        print(round(degrees(createVector(1, 0).angleBetween(createVector(0, -1)))));
        colorMode(HSB);
        print(round(hue(lerpColor(color(350, 100, 100), color(50, 100, 100), 0.5))));
        fill(0);
        background(100);
        circle(50, 50, 20);
        print(get(65, 50)[0]);
    }";
    for (version, expected) in [("0.7.3", "90 200 0"), ("1.9.0", "-90 200 255"), ("1.9.1", "-90 20 255")] {
        let printed = import_and_render(&[("in/sketch.js", code)], &format!("--p5 {version}")).1;
        assert_eq!(printed.split_whitespace().collect::<Vec<_>>().join(" "), expected, "{version}");
    }
}

#[test]
fn old_keys_are_capitals_and_a_release_names_its_own_key() {
    let code = "function setup() {} function draw() {} function keyReleased() { print(key, keyCode); }";
    let events = [("keyPressed", "a"), ("keyPressed", "b"), ("keyReleased", "a")]
        .map(|(event, key)| format!("{{\"frame\": 1, \"event\": \"{event}\", \"key\": \"{key}\"}}\n"));
    for (version, expected) in [("0.5.16", "A 65\n"), ("1.4.0", "a 65\n")] {
        let folder = folder_with(&[("a.js", code), ("input.jsonl", &events.concat())]);
        run(&folder, &format!("import a.js -o out --p5 {version}"), 0);
        assert_eq!(run(&folder, "render out --frames 2 --input input.jsonl -o out.png", 0).0, expected);
    }
}
