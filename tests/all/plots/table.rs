//! `sketch render -o data.csv`.

use std::fs;

use super::drawing;
use crate::cli::{folder_with, run};

/// The file, and what went to standard error.
fn export(source: &str, frames: u64) -> (String, String) {
    let folder = folder_with(&[("a.rhai", source)]);
    let (_, said) = run(&folder, &format!("render a -o out/data.CSV --frames {frames}"), 0);
    (fs::read_to_string(folder.path().join("out/data.CSV")).unwrap(), said)
}

#[test]
fn each_frame_has_a_row_and_each_series_its_columns() {
    let body = r#"plot("third", -frameCount / 3);
        if frameCount == 2 { plot("path", 1e-30, 0.0 / 0.0); }
        if frameCount == 3 { plot("late", 1.0 / 0.0); plot("path", 1, 2); noLoop(); }"#;
    let rows =
        "frame,third,path x,path y,late\n1,-0.3333333333333333,,,\n2,-0.6666666666666666,1e-30,,\n3,-1,1,2,\n4,,,,\n";
    assert_eq!(export(&drawing(body), 4), (rows.to_owned(), String::new()));
}

#[test]
fn a_run_longer_than_a_graph_keeps_every_frame() {
    let rows: String = (1..=6000).map(|frame| format!("{frame},{}\n", frame * 2)).collect();
    assert!(export(&drawing(r#"plot("a", frameCount * 2);"#), 6000).0 == format!("frame,a\n{rows}"));
}

#[test]
fn start_up_is_frame_0_and_a_frame_has_its_last_value() {
    let (table, said) = export(r#"fn setup() { plot("a", 5); } fn draw() { plot("a", 6); plot("a", 7); }"#, 1);
    assert_eq!(table, "frame,a\n0,5\n1,7\n");
    assert!(said.contains("more than once in a frame"), "{said}");
}

#[test]
fn a_sketch_that_reads_its_pixels_finds_what_earlier_frames_drew() {
    let body = r#"if frameCount == 1 { fill(70); rect(0, 0, 50, 50); } else { point(90, 90); }
        if frameCount == 4 { plot("red", get(20, 20)[0]); }"#;
    assert_eq!(export(&drawing(body), 4).0, "frame,red\n1,\n2,\n3,\n4,70\n");
}

#[test]
fn names_stay_text() {
    for (name, header) in [
        ("=1+1", "frame,'=1+1"),
        (" @SUM(A1)", "frame,' @SUM(A1)"),
        ("-v", "frame,'-v"),
        (r"\tx", "\"frame\",\"'\tx\""),
        ("a;=1", r#""frame","a;=1""#),
        ("1/2", "frame,'1/2"),
        ("e1", "frame,e1"),
        (r#"a, \"b\"\nc"#, "frame,\"a, \"\"b\"\"\nc\""),
        ("énergie", "\u{feff}frame,énergie"),
        ("frame", "frame,frame (2)"),
    ] {
        assert_eq!(export(&drawing(&format!(r#"plot("{name}", 3);"#)), 1).0, format!("{header}\n1,3\n"));
    }
}

#[test]
fn a_failed_export_says_why_and_leaves_no_trace() {
    for (body, words) in [
        ("", "plotted nothing in 300 frames"),
        (r#"plot("a", 1); if frameCount == 9 { throw "broken"; }"#, "broken"),
        (r#"plot("a", 1); if frameCount == 9 { loadStrings("old.csv"); }"#, "since the render reads it"),
    ] {
        let folder = folder_with(&[("a.rhai", &drawing(body)), ("old.csv", "old")]);
        let (_, said) = run(&folder, "render a -o old.csv", 1);
        assert!(said.contains(words), "{said}");
        assert_eq!(fs::read_to_string(folder.path().join("old.csv")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
