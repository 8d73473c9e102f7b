//! What a sketch may read and replace, and what it sees of its files after going back in time.

use std::fs;

use sketch::api::Context;
use sketch::canvas::Canvas;
use tempfile::TempDir;

use crate::cli::{folder_with, run};
use crate::picture::in_project;

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

fn has(folder: &TempDir, name: &str) -> bool {
    folder.path().join(name).exists()
}

fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) {
    fs::write(folder.path().join(name), contents).unwrap();
}

fn sample() -> Vec<u8> {
    fs::read(in_project("tests/pictures/sample.png")).unwrap()
}

/// Renders `s/a.rhai` with these calls in its `setup`.
#[track_caller]
fn setup(folder: &TempDir, calls: &str, options: &str, status: i32) -> (String, String) {
    fs::create_dir_all(folder.path().join("s")).unwrap();
    write(folder, "s/a.rhai", format!("fn setup() {{ {calls} }}"));
    run(folder, &format!("render s/a.rhai -o out.png {options}"), status)
}

#[test]
fn a_sketch_neither_replaces_nor_reads_what_is_not_its_own() {
    let mine = ["s/notes.txt", "s/project/package.json", "s/holiday.jpg", "private/diary.txt"];
    let folder = folder_with(&mine.map(|name| (name, "precious")));
    let calls = r#"saveStrings([""], "notes.txt"); saveJSON(#{ name: "replaced" }, "project/package.json");
        saveCanvas("holiday.jpg"); print(loadStrings("../private/diary.txt"));"#;
    let (printed, report) = setup(&folder, calls, "", 1);
    assert!(printed.is_empty() && report.contains("--allow-read") && !report.contains("precious"), "{report}");
    for copy in ["notes-2.txt", "package-2.json", "holiday-2.jpg"] {
        assert_eq!(report.matches(copy).count(), 1, "{report}");
    }
    assert_eq!(setup(&folder, calls, "--allow-read private", 0).0, "[\"precious\"]\n");
    assert_eq!(mine.map(|name| text(&folder, name)), ["precious"; 4]);
    assert!(has(&folder, "s/notes-2.txt") && !has(&folder, "s/notes-3.txt"));
}

const COUNT: &str = r#"for i in 0..3 { let d = loadJSON("n.json"); d.n += 1; saveJSON(d, "n.json", true); }
    print(loadJSON("./n.json").n);"#;

#[test]
fn one_numbered_file_stands_in_for_a_taken_name_until_the_user_changes_either() {
    let folder = folder_with(&[("s/n.json", r#"{"n":0}"#)]);
    let (printed, report) = setup(&folder, COUNT, "", 0);
    assert_eq!((&*printed, report.lines().count()), ("3\n", 1), "{report}");
    assert_eq!(setup(&folder, COUNT, "", 0).0, "6\n");
    write(&folder, "s/n.json", r#"{"n":100}"#);
    assert_eq!(setup(&folder, COUNT, "", 0).0, "103\n");
    assert!(!has(&folder, "s/n-3.json"));
    write(&folder, "s/n-2.json", "by hand");
    assert_eq!(setup(&folder, COUNT, "", 0).0, "103\n");
    let texts = ["s/n.json", "s/n-2.json", "s/n-3.json"].map(|name| text(&folder, name));
    assert_eq!(texts, [r#"{"n":100}"#, "by hand", r#"{"n":103}"#]);
}

#[test]
fn a_file_is_replaced_only_by_the_sketch_that_wrote_it_and_only_while_unchanged() {
    let folder = folder_with(&[("s/b.rhai", r#"fn setup() { saveStrings(["b"], "t.txt"); }"#)]);
    for word in ["one", "two"] {
        assert_eq!(setup(&folder, &format!("saveStrings([{word:?}], \"t.txt\");"), "", 0).1, "");
    }
    run(&folder, "render s/b.rhai -o out.png", 0);
    assert_eq!([text(&folder, "s/t.txt"), text(&folder, "s/t-2.txt")], ["two\n", "b\n"]);
    write(&folder, "s/t.txt", "TWO\n");
    setup(&folder, r#"saveStrings(["TWO"], "t.txt"); saveStrings(["gone"], "t.txt");"#, "", 0);
    assert_eq!([text(&folder, "s/t.txt"), text(&folder, "s/t-3.txt")], ["TWO\n", "gone\n"]);
}

#[test]
fn text_is_read_only_where_allowed_and_pictures_anywhere() {
    let secrets = ["s/.env", "s/.git/config", "s-other/x.txt", "far/x.txt"];
    let folder = folder_with(&secrets.map(|name| (name, "precious")));
    let absolute = folder.path().join("far/x.txt").display().to_string();
    #[cfg_attr(not(unix), allow(unused_mut, reason = "only Unix adds links"))]
    let mut names = vec![".env", ".git/config", "../s-other/x.txt", "..\\far\\x.txt", &absolute, "../far/none.txt"];
    #[cfg(unix)]
    for (link, target) in [("link.txt", "../far/x.txt"), ("plain.txt", ".env")] {
        std::os::unix::fs::symlink(target, folder.path().join("s").join(link)).unwrap();
        names.push(link);
    }
    for name in names {
        for load in ["loadStrings", "loadJSON", "loadImage", "loadFont"] {
            let report = setup(&folder, &format!("{load}({name:?});"), "", 1).1;
            let is_text = matches!(load, "loadStrings" | "loadJSON");
            assert!(report.contains("--allow-read") == is_text && !report.contains("precious"), "{report}");
        }
    }
    write(&folder, "far/p.png", sample());
    setup(&folder, r#"loadImage("../far/p.png"); loadStrings("../s/a.rhai");"#, "", 0);
    setup(&folder, r#"loadStrings(".env");"#, "--allow-read .", 1);
    setup(&folder, r#"loadStrings(".env"); loadStrings("../far/x.txt");"#, "--allow-read s/.env --allow-read far", 0);
    run(&folder, "bench s/a.rhai --frames 2 --allow-read s/.env --allow-read far", 0);
    run(&folder, "bench s/a.rhai --allow-read nowhere", 2);
}

#[cfg(unix)]
#[test]
fn an_import_quotes_no_file_but_a_script() {
    let folder = folder_with(&[("diary.txt", "precious words"), ("shared.rhai", "let n = 3;"), ("s/a.rhai", "")]);
    std::os::unix::fs::symlink("../diary.txt", folder.path().join("s/link.rhai")).unwrap();
    for name in ["link", "../diary.txt", "../diary"] {
        write(&folder, "s/a.rhai", format!("import {name:?};"));
        for command in ["check s/a.rhai", "render s/a.rhai -o out.png"] {
            let report = run(&folder, command, 1).1;
            assert!(!report.contains("precious"), "{report}");
        }
    }
    write(&folder, "s/a.rhai", r#"import "../shared"; fn setup() { print(n); }"#);
    assert_eq!(run(&folder, "render s/a.rhai -o out.png", 0).0, "3\n");
}

#[test]
fn a_render_replaces_nothing_that_it_reads() {
    let folder = folder_with(&[("input.svg", r#"{"frame": 1, "event": "doubleClicked"}"#), ("code.gif", "")]);
    let pictures = ["photo.png", "photo.gif", "photo.svg", "f02.png"];
    pictures.iter().for_each(|name| write(&folder, name, sample()));
    fs::hard_link(folder.path().join("photo.png"), folder.path().join("twin.png")).unwrap();
    let mut cases = pictures.map(|name| (name, name)).to_vec();
    cases.extend([("photo.png", "./twin.png"), ("f02.png", "f%02d.png")]);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("photo.png", folder.path().join("link.png")).unwrap();
        cases.extend([("photo.png", "link.png"), ("link.png", "photo.png")]);
    }
    let refused = |arguments: &str| {
        let report = run(&folder, &format!("render {arguments} --frames 3"), 1).1;
        assert!(report.contains("the render reads it"), "{report}");
    };
    for (loaded, output) in cases {
        for when in ["fn setup() {", "fn draw() { if frameCount < 3 { return; }"] {
            write(&folder, "a.rhai", format!("{when} image(loadImage({loaded:?}), 0, 0); filter(GRAY); }}"));
            refused(&format!("a.rhai -o {output}"));
        }
    }
    refused("a.rhai --input input.svg -o input.svg");
    write(&folder, "code.gif", "fn draw() {}");
    refused("code.gif -o code.gif");
    assert!(pictures.iter().all(|name| fs::read(folder.path().join(name)).unwrap() == sample()));
    assert!(!has(&folder, "f01.png"));

    write(&folder, "a.rhai", r#"fn setup() { loadImage("f02.png"); }"#);
    assert!(run(&folder, "render a.rhai -o f%02d.png --frames 1", 0).1.contains("f02.png on are left"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_is_never_replaced() {
    let earlier = "{\"version\":1,\"seed\":7}\n";
    let folder = folder_with(&[("a.rhai", "fn setup() { print(\"up\"); }"), ("r.jsonl", earlier)]);
    for (options, name) in [("", "r-2.jsonl"), ("--input r.jsonl", "r-3.jsonl")] {
        let arguments = format!("run a.rhai --record r.jsonl {options}");
        let Some(desktop) = crate::desktop::Desktop::run(folder.path(), &arguments) else { return };
        desktop.reported.find(name);
        desktop.printed.find("up");
        assert!(text(&folder, name).contains("seed") && text(&folder, "r.jsonl") == earlier);
    }
    assert!(run(&folder, "run a.rhai --record a.rhai", 1).1.contains("there already"));
}

#[test]
fn a_jpeg_is_the_picture_over_black() {
    let calls = r#"clear(); background(200, 100, 40, 128); saveCanvas("p.jpg");"#;
    let folder = folder_with(&[]);
    setup(&folder, calls, "", 0);
    let pixel = image::open(folder.path().join("s/p.jpg")).unwrap().into_rgb8()[(50, 50)].0;
    // Half of each channel, give or take JPEG's rounding.
    assert!(pixel.iter().zip([100, 50, 20]).all(|(got, half)| got.abs_diff(half) <= 2), "{pixel:?}");
}

fn context_in(folder: &TempDir) -> Context {
    let mut cx = Context::new(Canvas::new(1, 1, 1.0).unwrap(), Box::new(|_| ()));
    cx.files.belong_to(None, Some(folder.path().to_owned()));
    cx
}

#[test]
fn a_frame_that_is_run_again_loads_the_same_failures_included() {
    let folder = folder_with(&[]);
    let mut cx = context_in(&folder);
    let _start = cx.files.snapshot();
    let frame = |cx: &mut Context| {
        ["one", "two", "two", "three"].map(|next| {
            let loaded = cx.load_text("t.txt").ok();
            cx.save_file("t.txt", next.as_bytes()).unwrap();
            loaded
        })
    };
    let first = frame(&mut cx);
    assert_eq!(first.each_ref().map(Option::as_deref), [None, Some("one"), Some("two"), Some("two")]);
    let loads = cx.files.finish_frame();
    write(&folder, "t.txt", "by hand");
    cx.is_repeating = true;
    cx.files.play(&loads);
    assert_eq!(frame(&mut cx), first);
    cx.files.finish_frame();
    assert_eq!(cx.load_text("t.txt").unwrap(), "by hand");
}

#[test]
fn frames_share_a_file_that_has_not_changed() {
    let folder = folder_with(&[("big.txt", &"x".repeat(100_000))]);
    let mut cx = context_in(&folder);
    let frame = |cx: &mut Context| cx.load_text("big.txt").map(|_| cx.files.finish_frame()).unwrap();
    assert_eq!(frame(&mut cx).bytes(), 0, "with no snapshot, no frame is run again");
    let _start = cx.files.snapshot();
    let frames: Vec<_> = (0..50).map(|_| frame(&mut cx)).collect();
    assert!((100_000..110_000).contains(&frames.iter().map(|loads| loads.bytes()).sum::<usize>()));
}

#[test]
fn carrying_on_from_the_past_sees_no_save_from_the_future() {
    let folder = folder_with(&[("theirs.txt", "theirs")]);
    let mut cx = context_in(&folder);
    let names = ["own.txt", "theirs.txt", "new.txt"];
    let seen = |cx: &mut Context| names.map(|name| cx.load_text(name).unwrap_or_else(|_| "none".into()));
    let save_all = |cx: &mut Context, word: &str| names.map(|name| cx.save_file(name, word.as_bytes()).unwrap());
    cx.save_file("own.txt", b"0").unwrap();
    let start = cx.files.snapshot();
    save_all(&mut cx, "1");
    save_all(&mut cx, "2");
    let end = cx.files.snapshot();

    cx.files.restore(&start);
    assert_eq!(seen(&mut cx), ["0", "theirs", "none"]);
    cx.is_repeating = true;
    save_all(&mut cx, "1");
    cx.is_repeating = false;
    assert_eq!(seen(&mut cx), ["1"; 3]);
    assert_eq!(text(&folder, "own.txt"), "2");
    cx.save_file("own.txt", b"3").unwrap();
    write(&folder, "new.txt", "by hand");
    assert_eq!(seen(&mut cx), ["3", "1", "by hand"]);
    cx.files.restore(&end);
    assert_eq!(seen(&mut cx), ["2", "2", "by hand"]);
}
