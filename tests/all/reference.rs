//! The reference: its pages, its examples and `sketch doc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sketch::api::{reference, unsupported};
use sketch::diagnostic::Diagnostic;
use sketch::runtime::{Launch, Sketch};
use sketch::script::{Origin, with_deep_stack};

use crate::cli::{command, folder_with};
use crate::support::{failure, printed};

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
}

#[test]
fn the_pages_match_the_table() {
    let (folder, pages) = (Path::new("docs/reference"), reference::pages());
    if std::env::var_os("UPDATE_REFERENCE").is_some() {
        fs::create_dir_all(folder).unwrap();
        files_in(folder).for_each(|path| fs::remove_file(path).unwrap());
        pages.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    }
    let is_current = |(name, text): (&String, &String)| {
        fs::read_to_string(folder.join(name)).is_ok_and(|saved| saved.lines().eq(text.lines()))
    };
    assert!(
        pages.iter().all(is_current) && files_in(folder).count() == pages.len(),
        "docs/reference/ is stale: run `UPDATE_REFERENCE=1 cargo test --test all reference`"
    );
}

/// The warnings and the error of start-up and two frames.
fn complaints(path: &Path) -> Vec<String> {
    let complaints = Arc::new(Mutex::new(Vec::new()));
    let sink = complaints.clone();
    let warn = Arc::new(move |warning: &Diagnostic| sink.lock().unwrap().push(warning.to_string()));
    let launch = Launch { warn, print: Arc::new(|_| {}), ..Launch::new(Origin::File(path.to_owned()), 7) };
    let error = with_deep_stack(|| {
        let run = Sketch::start(&launch).and_then(|mut sketch| (0..2).try_for_each(|_| sketch.advance()));
        run.err().map(|error| error.to_string())
    });
    complaints.lock().unwrap().drain(..).chain(error).collect()
}

#[test]
fn every_example_runs_without_an_error_or_a_warning() {
    let folder = folder_with(&[]);
    for path in files_in(Path::new("tests/pictures")) {
        fs::copy(&path, folder.path().join(path.file_name().unwrap())).unwrap();
    }
    let path = folder.path().join("example.rhai");
    let mut failures = Vec::new();
    for article in reference::articles() {
        let Some(example) = article.runnable_example() else { continue };
        assert!(article.example != Some("") && !article.summary.is_empty(), "{} is undocumented", article.heading());
        fs::write(&path, example).unwrap();
        failures.extend(complaints(&path).iter().map(|complaint| format!("{}: {complaint}", article.heading())));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn doc_finds_every_kind_of_name() {
    for (name, status, words) in [
        ("", 0, "  Shapes\n"),
        ("circle", 0, "circle(x, y, diameter)"),
        ("mouseX", 0, "mouseX"),
        ("CORNERS", 0, "two opposite corners"),
        ("Pendulum", 0, "pendulum.update"),
        ("Vector.add", 0, "vector.add("),
        ("push", 0, "array.push(...items"),
        ("curvePoint", 0, "splinePoint(a, b, c, d, t)"),
        ("custom shapes", 0, "beginShape"),
        ("cricle", 1, "Did you mean `circle`?"),
        ("sphere", 1, "out of scope"),
    ] {
        let output = command(Path::new("."), &format!("doc {name}")).output().unwrap();
        let shown = String::from_utf8(if status == 0 { output.stdout } else { output.stderr }).unwrap();
        assert!(output.status.code() == Some(status) && shown.contains(words), "doc {name}: {shown}");
    }
}

#[test]
fn names_that_are_out_of_scope_say_so() {
    for (source, part) in [
        ("createCanvas(100, 100, WEBGL);", "WEBGL"),
        ("box(50);", "WEBGL"),
        ("loadSound(\"a.mp3\");", "sound"),
        ("createImg(\"hi\");", "DOM"),
        ("document.title = \"hi\";", "DOM"),
        ("print(window.innerWidth);", "DOM"),
    ] {
        let report = failure(&format!("fn setup() {{ {source} }}"));
        assert!(report.contains("out of scope") && report.contains(part), "{report}");
    }
    assert_eq!(printed("fn box(side) { side * 2 } let camera = 3; print(box(camera));"), "6");
    let built_in = reference::articles().iter().filter(|article| article.owner == sketch::api::Owner::Global);
    assert_eq!(built_in.flat_map(|article| &article.names).find(|name| unsupported(name).is_some()), None);
}
