//! `sketch import`, against what p5.js prints and draws for the JavaScript in `tests/imports/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::picture::{Picture, in_project};

/// The exit status, standard output and standard error.
fn sketch(folder: &Path, args: &[&str]) -> (i32, String, String) {
    let output = Command::new(crate::cli::program()).current_dir(folder).args(args).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn import(folder: &Path, source: &Path) -> (i32, String) {
    let (status, _, report) = sketch(folder, &["import", source.to_str().unwrap(), "-o", "out"]);
    (status, report)
}

#[test]
fn javascripts_habits_keep_their_meaning() {
    let folder = tempfile::tempdir().unwrap();
    let (status, report) = import(folder.path(), &in_project("tests/imports/habits.js"));
    assert_eq!(status, 0, "{report}");
    let (_, printed, report) = sketch(folder.path(), &["render", "out", "--seed", "7", "-o", "out.png"]);
    assert_eq!((printed, report), (fs::read_to_string(in_project("tests/imports/habits.txt")).unwrap(), String::new()));
    assert_eq!(sketch(folder.path(), &["check", "out"]).2, "");
}

#[test]
fn a_folder_keeps_its_files_comments_and_assets_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (source, main) = (in_project("tests/imports/folder"), folder.path().join("out/sketch.rhai"));
    assert_eq!(import(folder.path(), &source).0, 0);
    let code = fs::read_to_string(&main).unwrap();
    assert!(
        code.starts_with("import \"parts/swarm\";") && code.contains("    swarm.add(); // One more each frame.\n"),
        "{code}"
    );
    assert_eq!(sketch(folder.path(), &["render", "out", "--seed", "7", "--frames", "30", "-o", "out.png"]).2, "");
    Picture::read(&folder.path().join("out.png")).assert_like(
        &Picture::read(&source.with_extension("png")),
        44,
        "the swarm",
    );

    fs::write(&main, "// Mine.").unwrap();
    let (status, report) = import(folder.path(), &source);
    assert!(status == 1 && report.contains("there already"), "{report}");
    assert_eq!(fs::read_to_string(main).unwrap(), "// Mine.");
}

#[test]
fn a_script_outside_the_folder_is_taken_only_when_allowed() {
    let folder = crate::cli::folder_with(&[
        ("p/index.html", "<script src=\"../private/keys.js\"></script><script src=\"sketch.js\"></script>"),
        ("p/sketch.js", "function setup() { print(secret); }"),
        ("private/keys.js", "let secret = 'hunter2';"),
    ]);
    #[cfg_attr(not(unix), allow(unused_mut, reason = "only Unix adds links"))]
    let mut sources = vec!["p", "p/index.html"];
    #[cfg(unix)]
    {
        fs::create_dir(folder.path().join("linked")).unwrap();
        std::os::unix::fs::symlink("../private/keys.js", folder.path().join("linked/sketch.js")).unwrap();
        sources.push("linked");
    }
    for source in sources {
        let (status, report) = import(folder.path(), Path::new(source));
        assert!(status == 1 && report.contains("--allow-read") && !report.contains("hunter2"), "{report}");
        assert!(!folder.path().join("out").exists());
    }
    assert_eq!(sketch(folder.path(), &["import", "p", "-o", "out", "--allow-read", "private"]).0, 0);
    assert_eq!(sketch(folder.path(), &["render", "out", "-o", "out.png"]).1, "hunter2\n");
}

#[test]
fn a_lone_script_brings_no_hidden_file() {
    let script = "function setup() { loadStrings('.env'); loadStrings('words.txt'); }";
    let folder = crate::cli::folder_with(&[("a.js", script), (".env", "secret"), ("words.txt", "word")]);
    let (status, report) = import(folder.path(), Path::new("a.js"));
    assert!(status == 0 && report.contains(".env is hidden"), "{report}");
    assert!(folder.path().join("out/words.txt").exists() && !folder.path().join("out/.env").exists());
}

#[test]
fn running_javascript_leads_to_import() {
    let folder = crate::cli::folder_with(&[("a.js", "function setup() {}"), ("p/sketch.js", "function setup() {}")]);
    for (command, name, source) in [("run", "a.js", "a.js"), ("check", "a", "a.js"), ("bench", "p", "p")] {
        let (status, _, report) = sketch(folder.path(), &[command, name]);
        assert!(status == 1 && report.contains(&format!("sketch import {source} -o")), "{report}");
    }
}

#[test]
fn what_cannot_be_translated_is_named_with_its_line() {
    for (code, words) in [
        ("createCanvas(9, 9, WEBGL);", "WEBGL"),
        ("loadSound(\"a.mp3\");", "sound"),
        ("Tone.start();", "`Tone`"),
        ("function* count() { yield 1; }", "generator"),
        ("let = = 3;", "not valid JavaScript"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.js"), format!("\u{feff}function setup() {{\r\n  {code}\r\n}}")).unwrap();
        let (status, report) = import(folder.path(), Path::new("a.js"));
        assert!(status == 1 && report.starts_with("a.js:2:") && report.contains(words), "{report}");
    }
}

#[test]
fn every_benchmark_imports_without_a_mistake() {
    let folder = tempfile::tempdir().unwrap();
    let sets =
        ["bench/sketches", "bench/drawing"].map(|set| std::fs::read_dir(crate::picture::in_project(set)).unwrap());
    for file in
        sets.into_iter().flatten().map(|entry| entry.unwrap().path()).filter(|it| it.extension().unwrap() == "js")
    {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let import = crate::cli::command(folder.path(), &format!("import -o {name}")).arg(&file).output().unwrap();
        let check = crate::cli::command(folder.path(), &format!("check {name}")).output().unwrap();
        assert!(import.status.success() && check.status.success(), "{name}: {import:?} {check:?}");
    }
}

/// Imports a script of `tests/imports/`, checks that it prints what p5.js does, and gives its code.
fn imported(name: &str, frames: &str) -> String {
    let (folder, source) = (tempfile::tempdir().unwrap(), in_project(&format!("tests/imports/{name}.js")));
    assert_eq!(import(folder.path(), &source).0, 0);
    let (_, printed, report) = sketch(folder.path(), &["render", "out", "--frames", frames, "-o", "out.png"]);
    assert_eq!(printed, fs::read_to_string(source.with_extension("txt")).unwrap(), "{report}");
    fs::read_to_string(folder.path().join("out/sketch.rhai")).unwrap()
}

#[test]
fn everyday_code_needs_no_exact_form() {
    let code = imported("plain", "2");
    for form in ["??", "while", "boolean(", "Number(", "toText", "pad(", "return;"] {
        assert!(!code.contains(form), "{form} in {code}");
    }
}

#[test]
fn pixels_and_typed_arrays_are_copied_in_runs() {
    assert!(imported("pixel_copies", "1").contains("picture.pixels.set(pixels)"));
}

#[test]
fn the_habits_of_older_sketches_keep_their_meaning() {
    assert!(imported("old_habits", "1").contains("fn Vector.drift(wind)"));
}

#[test]
fn a_mistake_fails_the_import_only_if_its_line_is_sure_to_run() {
    for (code, status) in [
        ("function draw() { if (mouseX > 900) explode(); }", 0),
        ("function draw() {} function keyPressed() { explode(); }", 0),
        ("function draw() { step(); } function step() { explode(); }", 1),
    ] {
        let folder = crate::cli::folder_with(&[("a.js", code)]);
        let (given, report) = import(folder.path(), Path::new("a.js"));
        assert!(given == status && report.contains("`explode`"), "{code}: {report}");
    }
}

#[test]
fn a_function_given_to_the_canvas_gets_its_clicks() {
    let code = "function setup() { createCanvas(50, 50).mousePressed(() => print(mouseX)); } function draw() {}";
    let folder = crate::cli::folder_with(&[("a.js", code)]);
    assert_eq!(import(folder.path(), Path::new("a.js")).0, 0);
    let translation = fs::read_to_string(folder.path().join("out/sketch.rhai")).unwrap();
    fs::write(folder.path().join("out/sketch.rhai"), translation.replace("fn draw() {", "fn draw() { mousePressed();"))
        .unwrap();
    assert_eq!(sketch(folder.path(), &["render", "out", "-o", "out.png"]).1, "0\n");
}

/// What a script prints once it is imported, and the report of that run.
fn printed_by(code: &str) -> (String, String) {
    let folder = crate::cli::folder_with(&[("a.js", &format!("function setup() {{ {code} }}"))]);
    assert_eq!(import(folder.path(), Path::new("a.js")).0, 0, "{code}");
    let (_, printed, report) = sketch(folder.path(), &["render", "out", "--frames", "1", "-o", "out.png"]);
    (printed, report)
}

#[test]
fn an_item_before_the_start_is_dropped_only_if_nothing_can_find_it() {
    let start = "let a = [], n = 0; a[n - 1] = 5;";
    assert_eq!(printed_by(&format!("{start} for (let i = 0; i < 1; i++) console.log(a[i + 1]);")).0, "undefined\n");
    for look in [
        "console.log(a[n - 1]);",
        "if (a[-1]) console.log(1);",
        "for (let i = 0; i < 1; i++) { i -= 1; console.log(a[i]); break; }",
        "console.log(Object.keys(a).length);",
        "for (let key in a) console.log(key);",
        "console.log(-1 in a);",
        "console.log(a.hasOwnProperty(-1));",
    ] {
        let (printed, report) = printed_by(&format!("{start} a.push(0); {look}"));
        assert!(printed.is_empty() && report.contains("-1"), "{look}: {printed} {report}");
    }
}

#[test]
fn a_new_array_has_holes_for_whatever_looks_while_it_is_filled() {
    for (value, expected) in [
        (r#""" + c[(i + 1) % 2]"#, "undefined|undefined"),
        (r#""" + c[i]"#, "undefined|undefined"),
        (r#""" + last()"#, "undefined|undefined"),
    ] {
        let code = format!(
            "let c; const last = () => c[1]; c = new Array(2);
            for (let i = 0; i < 2; i++) c[i] = {value};
            console.log(c.join('|'));"
        );
        assert_eq!(printed_by(&code).0.trim(), expected, "{value}");
    }
}

#[test]
fn a_gap_is_made_only_after_the_value_has_been_worked_out() {
    let code = "let a = [1]; const count = () => a.length; a[4] = count(); console.log(a[4]);";
    assert_eq!(printed_by(code).0, "1\n");
}

#[test]
fn what_cannot_be_kept_the_same_is_reported() {
    for (code, words) in [
        ("function setup() { print(Object.assign({}, { get a() { return 1; } }).a); }", "may differ"),
        ("let q = [1]; function setup() { let c = q[9]; try { print(c.length); } catch {} }", "throws nothing"),
        (
            "function A() {} A.prototype.go = function () {}; function B() {} B.prototype = Object.create(A.prototype);
            function keyPressed() { B.prototype.go = function () {}; } function setup() { new B().go(); }",
            "replaces a method",
        ),
    ] {
        let report = import(crate::cli::folder_with(&[("a.js", code)]).path(), Path::new("a.js")).1;
        assert!(report.contains(words), "{code}: {report}");
    }
}
