//! The `sketch` binary, without a display.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The binary, or the script that `SKETCH_PROGRAM` names, which runs it under an emulator.
pub fn program() -> std::ffi::OsString {
    std::env::var_os("SKETCH_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_sketch").into())
}

/// The binary in `folder`, with arguments that have no spaces in them.
pub fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(program());
    command
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env("HOME", folder)
        .stdin(std::process::Stdio::null());
    // The record of saved files must not go to the real home.
    command.envs(["XDG_STATE_HOME", "LOCALAPPDATA"].map(|name| (name, env!("CARGO_TARGET_TMPDIR"))));
    command
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Standard output and standard error, from a run that must end with `status`. A seed left to chance is left out.
#[track_caller]
pub fn run(folder: &TempDir, arguments: &str, status: i32) -> (String, String) {
    let output = command(folder.path(), arguments).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "sketch {arguments}\n{error}");
    let is_about_seed = |line: &str| line.starts_with("The seed was") || line.starts_with("  with --seed");
    (out, error.split_inclusive('\n').filter(|line| arguments.contains("--seed") || !is_about_seed(line)).collect())
}

/// The size and the first pixel of `out.png`.
fn picture(folder: &TempDir) -> (u32, u32, Vec<u8>) {
    let bytes = fs::read(folder.path().join("out.png")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let first = reader.next_row().unwrap().unwrap().data()[..4].to_vec();
    (reader.info().width, reader.info().height, first)
}

#[test]
fn render_saves_the_last_frame() {
    let source =
        "fn setup() { createCanvas(30, 20); } fn draw() { background(frameCount, mouseX, 0); print(frameCount); }";
    let input = "\u{feff}{\"frame\": 3, \"event\": \"mouseMoved\", \"x\": 9, \"y\": 1}\r\n\r\n";
    let folder = folder_with(&[("a.rhai", source), ("in.jsonl", input)]);
    let printed = run(&folder, "render a -o out.png --frames 3 --scale 2 --input in.jsonl --no-jit", 0);
    assert_eq!(printed, ("1\n2\n3\n".to_owned(), String::new()));
    assert_eq!(picture(&folder), (60, 40, vec![3, 9, 0, 255]));
}

#[test]
fn only_a_seed_makes_runs_alike() {
    let folder = folder_with(&[("a.rhai", "print(random());")]);
    // One step of p5's generator.
    let first = (1_664_525.0 * 7.0 + 1_013_904_223.0) / 2f64.powi(32);
    assert_eq!(run(&folder, "render a -o out.png --seed 7", 0).0, format!("{first}\n"));
    assert_ne!(run(&folder, "render a -o out.png", 0), run(&folder, "render a -o out.png", 0));
    assert_eq!(picture(&folder), (100, 100, vec![0; 4]));
}

#[test]
fn nearer_sketches_win() {
    let files = [("a.rhai", "print(1);"), ("sketches/a.rhai", "print(2);"), ("b/sketch.rhai", "print(3);")];
    let folder = folder_with(&[&files[..], &[("sketches/pendulum.rhai", "print(4);")]].concat());
    for (name, printed) in [("a", "1\n"), ("a.rhai", "1\n"), ("b", "3\n"), ("pendulum", "4\n")] {
        assert_eq!(run(&folder, &format!("render {name} -o out.png"), 0).0, printed);
    }
    assert!(run(&folder, "render sprnig -o out.png", 1).1.contains("`spring`"));
}

#[test]
fn every_listed_sketch_renders_from_any_folder() {
    let folder = folder_with(&[]);
    let listed = run(&folder, "list", 0).0;
    assert!(listed.lines().any(|line| line.starts_with("pendulum ") && line.contains("Oscillation")), "{listed}");
    for sketch in sketch::cli::bundled() {
        assert!(!sketch.topic().is_empty(), "{} must open with `// Topic: A summary.`", sketch.name);
        assert!(listed.contains(sketch.summary()));
        assert_eq!(run(&folder, &format!("render {}.rhai -o out.png --frames 5", sketch.name), 0).1, "");
    }
}

#[test]
fn new_makes_a_working_sketch_and_replaces_nothing() {
    let folder = folder_with(&[("mine.rhai", "// mine")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    run(&folder, "new hello", 0);
    run(&folder, "render hello -o out.png", 0);
    run(&folder, "new copy.rhai --from spring", 0);
    assert_eq!(read("copy.rhai"), include_str!("../../sketches/spring.rhai"));
    assert!(run(&folder, "new mine", 1).1.contains("already exists"));
    assert_eq!(read("mine.rhai"), "// mine");
    assert!(run(&folder, "new other --from pendulm", 1).1.contains("`pendulum`"));
}

#[test]
fn a_failed_render_leaves_the_old_file() {
    let files =
        [("bad.rhai", "fn draw() {\n  [][3];\n}"), ("endless.rhai", "fn draw() {\n  while true { frameCount; }\n}")];
    let folder = folder_with(&[&files[..], &[("out.png", "old")]].concat());
    assert!(run(&folder, "render bad -o out.png", 1).1.starts_with("bad.rhai:2:"));
    let error = run(&folder, "render endless -o out.png --timeout 0.2", 1).1;
    assert!(error.starts_with("endless.rhai:2:") && error.contains("--timeout"), "{error}");
    assert_eq!(fs::read(folder.path().join("out.png")).unwrap(), b"old");
}

#[test]
fn a_wrong_command_line_has_status_2() {
    let folder = folder_with(&[]);
    // Elsewhere there is always a display, so the program alone opens the gallery.
    let alone = cfg!(target_os = "linux").then_some("");
    let wrong = ["dance", "render mover", "render mover -o a.rhai", "run mover --scale 0", "run mover --seed x"];
    for arguments in wrong.into_iter().chain(alone) {
        assert_eq!(run(&folder, arguments, 2).0, "");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_run_points_to_render() {
    let error = run(&folder_with(&[]), "run pendulum", 1).1;
    assert!(error.contains("no display") && error.contains("sketch render"), "{error}");
}

#[test]
fn a_closed_pipe_does_not_stop_a_render() {
    let folder = folder_with(&[("a.rhai", "fn draw() { background(7); print(frameCount); }")]);
    let mut command = command(folder.path(), "render a -o out.png --frames 20000");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert!(child.wait().unwrap().success());
    assert_eq!(picture(&folder).2, [7, 7, 7, 255]);
}
