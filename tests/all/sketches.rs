//! The bundled sketches and the sketches in the docs.
//!
//! The thumbnails in `docs/gallery/` are the snapshots. `UPDATE_GALLERY=1 cargo test sketches` makes them again.

use std::fmt::Write;
use std::fs;
use std::sync::Arc;

use sketch::cli::bundled;
use sketch::runtime::{Launch, Replay, Sketch};
use sketch::script::{Origin, with_deep_stack};

use crate::picture::{Picture, in_project};

const THUMBNAIL_WIDTH: usize = 240;

/// The mouse circles the canvas and is pressed twice. With `keys`, every likely key is tapped too.
fn input(keys: bool) -> Replay {
    let mut lines = String::new();
    for frame in 1..=300 {
        let angle = f64::from(frame) / 40.0;
        let (x, y) = ((320.0 + 180.0 * angle.cos()).round(), (180.0 + 110.0 * angle.sin()).round());
        let event = match frame {
            40 | 140 => "mousePressed",
            70 | 160 => "mouseReleased",
            _ => "mouseMoved",
        };
        writeln!(lines, r#"{{"frame": {frame}, "event": "{event}", "x": {x}, "y": {y}}}"#).unwrap();
    }
    let named = ["ArrowUp", "ArrowRight", "ArrowDown", "ArrowLeft", "Enter"].map(str::to_owned);
    let typed = "abcdefghijklmnopqrstuvwxyz0123456789 +-".chars().map(String::from);
    for (index, key) in named.into_iter().chain(typed).enumerate().filter(|_| keys) {
        for (delay, event) in [(0, "keyPressed"), (3, "keyReleased")] {
            writeln!(lines, r#"{{"frame": {}, "event": "{event}", "key": "{key}"}}"#, 20 + 5 * index + delay).unwrap();
        }
    }
    Replay::parse("input", &lines).unwrap()
}

/// The last frame of a run that must have no error, no warning and no NaN.
fn play(origin: Origin, frames: usize, replay: Replay) -> Picture {
    let launch = Launch {
        replay: Arc::new(replay),
        print: Arc::new(|_| ()),
        warn: Arc::new(|warning| panic!("{warning}")),
        ..Launch::new(origin, 7)
    };
    with_deep_stack(|| {
        let mut sketch = Sketch::start(&launch).unwrap_or_else(|error| panic!("{error}"));
        (0..frames).try_for_each(|_| sketch.advance()).unwrap_or_else(|error| panic!("{error}"));
        for &variable in &sketch.cx.globals {
            assert!(!sketch.cx.heap.display(variable).contains("NaN"), "NaN in {:?}", launch.origin);
        }
        Picture::of(&sketch.picture().wait())
    })
}

#[test]
fn every_bundled_sketch_takes_any_input() {
    for sketch in bundled() {
        play(sketch.origin(), 300, input(true));
    }
}

#[test]
fn every_bundled_sketch_draws_its_thumbnail() {
    let updating = std::env::var_os("UPDATE_GALLERY").is_some();
    let mut page = "# Gallery\n\nRun one with `sketch run NAME`, or take a copy with `sketch new mine --from NAME`.\n\
                    `UPDATE_GALLERY=1 cargo test sketches` makes this page and its pictures.\n"
        .to_owned();
    for topic in bundled().chunk_by(|a, b| a.topic() == b.topic()) {
        write!(page, "\n## {}\n\n| | Sketch | Shows |\n|---|---|---|\n", topic[0].topic()).unwrap();
        for sketch in topic {
            let (name, summary) = (sketch.name, sketch.summary());
            let source =
                if in_project(&format!("sketches/{name}")).is_dir() { name.to_owned() } else { format!("{name}.rhai") };
            writeln!(page, "| ![](gallery/{name}.png) | [{name}](../sketches/{source}) | {summary} |").unwrap();
            let (picture, path) =
                (play(sketch.origin(), 300, input(false)), in_project(&format!("docs/gallery/{name}.png")));
            let thumbnail = picture.shrunk(THUMBNAIL_WIDTH);
            if updating {
                thumbnail.write(&path);
            }
            thumbnail.assert_like(&Picture::read(&path), 6, name);
        }
    }
    if updating {
        fs::write(in_project("docs/gallery.md"), &page).unwrap();
    }
    assert_eq!(fs::read_to_string(in_project("docs/gallery.md")).unwrap(), page);
}

/// A ```` ```diff ```` block, made to the sketch before it. Lines with no sign are context.
fn edited(sketch: &str, diff: &str) -> String {
    let side = |left_out: char| {
        diff.lines()
            .filter(|line| !line.starts_with(left_out))
            .map(|line| line.get(1..).unwrap_or(""))
            .collect::<Vec<_>>()
            .join("\n")
    };
    assert!(sketch.contains(&side('+')), "this edit does not fit the sketch before it:\n{diff}");
    sketch.replacen(&side('+'), &side('-'), 1)
}

#[test]
fn the_sketches_in_the_docs_run() {
    for page in [
        "README.md",
        "docs/guide.md",
        "docs/language.md",
        "docs/physics.md",
        "docs/recipes.md",
        "docs/neural-networks.md",
    ] {
        let (text, mut sketch) = (fs::read_to_string(in_project(page)).unwrap(), String::new());
        for (language, code) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            sketch = match language {
                "rhai" => code.to_owned(),
                "diff" => edited(&sketch, code),
                _ => continue,
            };
            play(Origin::Text { name: page.to_owned(), text: sketch.clone() }, 100, input(true));
        }
        assert!(!sketch.is_empty(), "{page} has no sketch");
    }
}
