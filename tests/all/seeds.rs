//! Choosing seeds, and setting values, from the command line.

use crate::cli::{command, folder_with, run};

/// One step of p5's generator.
pub fn first_random(seed: u32) -> f64 {
    f64::from(seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)) / 2f64.powi(32)
}

const SHADE: &str =
    "fn setup() { createCanvas(200, 100); let r = random(); print(r); background(r * 1e6 % 200, 0, 90); }";

#[test]
fn an_unseeded_render_says_how_to_get_the_same_again() {
    let folder = folder_with(&[("a.rhai", SHADE), ("b.rhai", "fn draw() { [1][5]; }")]);
    let output = command(folder.path(), "render a -o a.png").output().unwrap();
    let seed: u32 = String::from_utf8(output.stderr).unwrap().split_whitespace().last().unwrap().parse().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), format!("{}\n", first_random(seed)));
    assert_eq!(run(&folder, "render a -o a.png --seed 3", 0).1, "");
    let failed = command(folder.path(), "render b -o b.png").output().unwrap();
    assert!(String::from_utf8(failed.stderr).unwrap().contains("with --seed "));
}

#[test]
fn each_seed_gets_the_file_that_it_would_get_alone() {
    let folder = folder_with(&[("a.rhai", SHADE)]);
    let printed = run(&folder, "render a -o out/%03d.png --seeds 8..10,2,9", 0).0;
    assert_eq!(printed, [8, 9, 10, 2].map(|seed| format!("{}\n", first_random(seed))).concat());
    assert_eq!(std::fs::read_dir(folder.path().join("out")).unwrap().count(), 4);
    run(&folder, "render a -o %d.svg --seeds 10", 0);
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    for (many, one) in [("out/010.png", "one.png"), ("10.svg", "one.svg")] {
        run(&folder, &format!("render a -o {one} --seed 10"), 0);
        assert_eq!(read(many), read(one));
    }
}

#[test]
fn a_contact_sheet_has_every_seed_in_reading_order_over_a_label() {
    let folder = folder_with(&[("a.rhai", SHADE)]);
    run(&folder, "render a -o sheet.png --seeds 1..12", 0);
    let sheet = image::open(folder.path().join("sheet.png")).unwrap().into_rgb8();
    let (across, down) = (sheet.width() / 4, sheet.height() / 3);
    for (index, seed) in (0..).zip(1..=12) {
        let (x, y) = (index % 4 * across + across / 2, index / 4 * down + down / 2);
        assert_eq!(sheet[(x, y)].0, [(first_random(seed) * 1e6 % 200.0).round() as u8, 0, 90]);
        let is_ink = |x, y| matches!(sheet[(x, y)].0, [red, green, _] if red == green && red < 100 && red > 30);
        assert!((x - 40..x + 40).any(|x| (y + 35..y + 70).any(|y| is_ink(x, y))), "seed {seed} has no label");
    }
}

#[test]
fn bad_seeds_and_a_seed_that_fails_are_named() {
    let failing = format!("fn draw() {{ if random() == {} {{ throw \"unlucky\"; }} }}", first_random(3));
    let folder = folder_with(&[("a.rhai", &failing), ("sheet.png", "mine")]);
    for (options, status, words) in [
        ("-o sheet.png --seeds 1..6", 1, "with --seed 3"),
        ("-o sheet.png --seeds 6..1", 2, "as in 1..6"),
        ("-o sheet.png --seeds one", 2, "as in 1..12"),
        ("-o %d.png --seeds 0..4000000000", 2, "at most 100000"),
        ("-o sheet.png --seeds 1..500", 1, "at most 400"),
        ("-o sheet.gif --seeds 1..2", 1, "seed-%d.gif"),
    ] {
        let error = run(&folder, &format!("render a {options}"), status).1;
        assert!(error.contains(words), "{options}: {error}");
    }
    assert_eq!(std::fs::read(folder.path().join("sheet.png")).unwrap(), b"mine");
}

const VALUES: &str = r#"import "more";
const COUNT = 3;
let twice = 2 * COUNT;
let title = "a;b";
let ink = color(1, 2, 3);
let sizes = [1, // one; two
    2];
let filled = false;
let later;
print(COUNT, twice, title, ink, sizes, filled, größe);"#;

fn with_values(values: &[&str]) -> Result<String, String> {
    let source = format!("\u{feff}{}", VALUES.replace('\n', "\r\n"));
    let folder = folder_with(&[("a.rhai", &source), ("more.rhai", "let größe = 1")]);
    let mut command = command(folder.path(), "render a -o a.png --seed 1");
    let output = command.args(values.iter().flat_map(|value| ["--set", value])).output().unwrap();
    assert_eq!(std::fs::read_to_string(folder.path().join("a.rhai")).unwrap(), source);
    let [out, error] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out.trim_end().to_owned()) } else { Err(error) }
}

#[test]
fn set_acts_as_an_edit_of_any_first_value() {
    assert_eq!(with_values(&["COUNT=-2.5", "größe=PI/PI+1"]).unwrap(), "-2.5 -5 a;b #010203 [1, 2] false 2");
    let values = ["twice=7", "title=Hi there", "ink=#ff0000", "sizes=[4,5]", "filled=true"];
    assert_eq!(with_values(&values).unwrap(), "3 7 Hi there #ff0000 [4, 5] true 1");
}

#[test]
fn text_that_is_set_stays_text() {
    for text in [r#"a"; print(9); let x = ""#, "a\\n `${1}` \"b\"", "12", "two\nlines"] {
        assert_eq!(with_values(&[&format!("title={text}")]).unwrap(), format!("3 6 {text} #010203 [1, 2] false 1"));
    }
}

#[test]
fn set_explains_a_name_or_a_value_that_does_not_fit() {
    for (value, words) in [
        ("count=4", "Did you mean `COUNT`?"),
        ("zebra=4", "It has COUNT, twice"),
        ("COUNT=four", "it is a number"),
        ("COUNT=2,5", "it is a number"),
        ("filled=yes", "`true` or `false`"),
        ("sizes=1; print(2)", "not a value"),
        ("sizes=1 // 2", "not a value"),
        ("later=1", "no first value"),
        ("COUNT", "count=12"),
    ] {
        let error = with_values(&[value]).unwrap_err();
        assert!(error.contains(words), "{value}: {error}");
    }
}
