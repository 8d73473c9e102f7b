//! Whole sketches in `tests/cases/`, against what p5.js prints and draws for their JavaScript twins.

use std::fs;
use std::process::Command;

use crate::picture::{Picture, in_project};

/// Lines agree word for word, and numbers to a relative 1e-9.
fn assert_same_output(ours: &str, p5s: &str, name: &str) {
    let close = |a: &str, b: &str| match (a.parse::<f64>(), b.parse::<f64>()) {
        (Ok(a), Ok(b)) => (a - b).abs() <= 1e-9 * b.abs().max(1e-3),
        _ => a == b,
    };
    let [our_words, p5_words] = [ours, p5s].map(|text| text.split([' ', '\n']).collect::<Vec<_>>());
    let agree = our_words.len() == p5_words.len() && our_words.iter().zip(&p5_words).all(|(a, b)| close(a, b));
    assert!(agree, "{name} printed:\n{ours}\np5.js printed:\n{p5s}");
}

#[test]
fn every_case_prints_and_draws_what_p5_does() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("case.png");
    let files = fs::read_dir(in_project("tests/cases")).unwrap().map(|entry| entry.unwrap().path());
    let cases: Vec<_> = files.filter(|path| path.extension().unwrap() == "rhai").collect();
    assert!(!cases.is_empty());
    for (case, tier) in cases.iter().flat_map(|case| [(case, None), (case, Some("--no-jit"))]) {
        let (name, source) = (case.display().to_string(), fs::read_to_string(case).unwrap());
        let frames = source.lines().next().unwrap().strip_prefix("// frames: ").unwrap_or("1");
        let mut command = Command::new(crate::cli::program());
        command.args(["render", &name, "--seed", "7", "--frames", frames]).args(tier).arg("-o").arg(&output);
        if case.with_extension("jsonl").exists() {
            command.arg("--input").arg(case.with_extension("jsonl"));
        }
        let result = command.output().unwrap();
        assert_eq!(String::from_utf8_lossy(&result.stderr), "");
        let expected = fs::read_to_string(case.with_extension("txt")).unwrap_or_default();
        assert_same_output(&String::from_utf8_lossy(&result.stdout), &expected, &name);
        if case.with_extension("png").exists() {
            Picture::read(&output).assert_like(&Picture::read(&case.with_extension("png")), 44, &name);
        }
    }
}
