//! Colour modes, settings that can be read back, and p5's array and string helpers.

use crate::builtins::{assert_fails, assert_prints};
use crate::support::printed;

/// The expected levels are pixels that p5.js 2.4 drew.
#[test]
fn the_wider_colour_modes_give_p5s_pixels() {
    for (mode, expected) in [
        ("HWB", [179, 157, 51, 105, 105, 105, 255, 0, 153, 128, 191, 191, 118, 118, 118]),
        ("LAB", [161, 105, 69, 255, 72, 0, 221, 0, 91, 147, 190, 189, 171, 101, 28]),
        ("LCH", [151, 108, 103, 126, 155, 0, 255, 0, 84, 147, 190, 189, 0, 138, 255]),
        ("OKLAB", [147, 79, 15, 255, 0, 0, 186, 77, 121, 147, 190, 190, 165, 65, 0]),
        ("OKLCH", [127, 88, 81, 137, 135, 0, 225, 0, 138, 147, 190, 190, 0, 90, 228]),
    ] {
        let output = printed(&format!(
            r#"fn show(c) {{ print(red(c), green(c), blue(c)); }}
            colorMode({mode}); show(color(50, 20, 30)); show(color(60, 70, 110));
            show(lerpColor(color("red"), color("blue"), 0.3)); show(lerpColor(color("white"), color("teal"), 0.5));
            colorMode({mode}, 100); show(color(50, 60, 70));"#
        ));
        let levels: Vec<f64> = output.split_whitespace().map(|level| level.parse().unwrap()).collect();
        let agree = levels.iter().zip(expected).all(|(ours, theirs)| (ours - f64::from(theirs)).abs() <= 1.0);
        assert!(agree && levels.len() == expected.len(), "{mode}: {output}");
    }
}

#[test]
fn colours_are_written_and_picked_as_in_p5() {
    for (format, expected) in [
        ("#rrggbb", "#c86432"),
        ("hex", "#c8643280"),
        ("rgb", "rgb(78.431% 39.216% 19.608% / 0.50196)"),
        ("hsb", "hsb(20 75% 78.431% / 0.50196)"),
        ("hsla", "hsla(20, 60%, 49.02%, 0.50196)"),
    ] {
        assert_prints(&format!("print(color(200, 100, 50, 128).toString(\"{format}\"));"), expected);
    }
    let stops = r#"let stops = [["red", 0], ["lime", 0.5], [color(0, 0, 255), 1]];"#;
    let source = format!("{stops} for at in [-1, 0.1, 0.6, 2] {{ print(paletteLerp(stops, at)); }}");
    assert_prints(&source, "#ff0000 #cc3300 #00cc33 #0000ff");
    assert_fails("paletteLerp([], 0);", "an array of stops");
    assert_prints("print(color(255).contrast(color(120)), color(255).contrast(color(0)));", "false true");
}

#[test]
fn settings_and_the_transform_can_be_read_back() {
    assert_prints("print(rectMode(), ellipseMode(), strokeCap(), strokeJoin());", "corner center round miter");
    let source =
        "splineProperties(#{ tightness: 0.5 }); print(splineProperty(\"tightness\"), splineProperties().ends);";
    assert_prints(source, "0.5 include");
    let source = "translate(10, 20); rotate(0.5); scale(2);
        print(round(worldToScreen(3, 4).x, 4), round(screenToWorld(3, 4).y, 4));";
    assert_prints(source, "11.4301 -5.3427");
}

#[test]
fn the_array_and_string_helpers_of_p5_1_work() {
    assert_prints("print(append([1], [2]), shorten([1, 2]), subset([4, 5, 6, 7], 1, 2));", "[1, [2]] [1] [5, 6]");
    assert_prints("print(splice([1, 4], [2, 3], 1), sort([30, 4, 12, 1], 3));", "[1, 2, 3, 4] [4, 12, 30, 1]");
    assert_prints("let a = [30, 4]; sort(a); print(a);", "[4, 30]");
    assert_prints("print(concat([1], [2]), reverse([1, 2]), join([1, 2], \"-\"));", "[1, 2] [2, 1] 1-2");
    assert_prints("let a = [0, 0, 0]; arrayCopy([7, 8, 9], 1, a, 2, 2); print(a);", "[0, 0, 8, 9]");
    assert_prints(r#"print(split("a,b", ","), trim(" a ").length, match("a", "b") == ());"#, r#"["a", "b"] 1 true"#);
    assert_prints(r#"print(matchAll("a1 b2", "([a-z])[0-9]"));"#, r#"[["a1", "a"], ["b2", "b"]]"#);
    assert_fails(r#"match("a", "(");"#, "pattern cannot be used");
}

#[test]
fn maps_are_written_as_json() {
    let source = r#"print(#{ a: [1, 2.5, (), true], b: #{ c: "x\"y" }, d: 0 / 0 }.to_json());"#;
    assert_prints(source, r#"{"a":[1,2.5,null,true],"b":{"c":"x\"y"},"d":null}"#);
    assert_fails("let m = #{}; m.me = m; m.to_json();", "holds itself");
}
