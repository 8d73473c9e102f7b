//! The built-ins that compiled code has inline: colours, `get` and `set`, `??` and the conversions.

use sketch::script::{Tier, with_deep_stack};

use super::{TIERS, transcript};

/// `odd` gives awkward numbers, and `show` prints the notes in full.
const PRELUDE: &str = r#"
    const ODD = [0, -0.0, 0.5, 1.5, 2.5, 17, 99.9, 100, 127.5, 254.5, 255, 360, 400, -3, 1e30, Infinity, NaN];
    let notes = [];
    fn odd(i) { ODD[i % 17] }
    fn show() { print(notes.join(" ")); notes = []; }
    fn setup() { createCanvas(9, 37); }
"#;

fn assert_tiers_agree(code: &str) {
    let source = format!("{PRELUDE}{code}");
    with_deep_stack(|| {
        let expected = transcript(&source, Tier::Evaluator);
        assert!(expected.iter().any(|line| line.len() > 400), "{expected:?}");
        for tier in TIERS {
            let actual = transcript(&source, tier);
            for (actual, expected) in actual.iter().zip(&expected) {
                let difference = actual.split(' ').zip(expected.split(' ')).enumerate().find(|(_, (a, b))| a != b);
                assert_eq!(difference, None, "{tier:?} in {code}");
            }
            assert!(actual == expected, "{tier:?} in {code}");
        }
    });
}

#[test]
fn colours_are_the_same_in_every_mode() {
    for mode in ["RGB", "RGB, 1", "HSB", "HSB, 255", "HSL", "HWB", "OKLCH"] {
        assert_tiers_agree(&format!(
            "fn draw() {{
                colorMode(RGB, 255);
                let gray = color(90); let kept = color(200, 30, 90, 128);
                colorMode({mode});
                for i in 0..170 {{
                    let own = if i % 3 == 0 {{ color(odd(i), odd(i + 5)) }} else {{ color(odd(i), odd(i * 3), i % 101) }};
                    let c = lerpColor(own, kept, i / 150 - 0.1);
                    let d = lerpColor(gray, [i, odd(i * 7), 50, 0.5], 0.3);
                    notes.push([red(c), green(c), blue(c), alpha(c), hue(c), saturation(c), brightness(c), lightness(c)]);
                    notes.push([hue(d), red(d), alpha(own), hue(own), saturation(own), brightness(i), blue(color(kept))]);
                }}
                show();
            }}"
        ));
    }
}

#[test]
fn colours_survive_changes_in_the_middle_of_a_loop() {
    assert_tiers_agree(
        r#"fn draw() {
            colorMode(RGB, 255);
            let palette = [color(1, 2, 3), color(200, 100, 0)];
            let last = color(0);
            for i in 0..400 {
                let c = color(i, 20, 30);
                let same = c;
                if i == 250 { push(); colorMode(RGB, 500); }
                if i == 270 { palette[0].setRed(77); same.setBlue(9); }
                if i == 300 { colorMode(HSB); palette[1] = color(10, 20, 30); }
                if i == 330 { pop(); }
                if i == 360 { palette[0] = "teal"; }
                if i == 380 { palette[0] = [1, 2, 3]; c.tag = 1; }
                last = lerpColor(last, palette[i % 2], 0.5);
                notes.push([blue(c), red(color(i, 0, 0)), red(last), c == same, c == last, c.tag ?? 0, type_of(c)]);
            }
            show();
        }"#,
    );
}

#[test]
fn set_writes_the_same_pixels() {
    for (start, target) in [
        ("", ""),
        ("pixelDensity(2);", ""),
        ("colorMode(HSB);", ""),
        ("let img = createImage(7, 35);", "img."),
        ("let img = createGraphics(7, 35); img.loadPixels();", "img."),
    ] {
        assert_tiers_agree(&format!(
            "fn draw() {{
                {start}
                let kept = color(10, 200, 30, 0.5);
                for y in -1..39 {{ for x in -1..11 {{
                    let i = 13 + y * 12 + x;
                    if i == 400 && frameCount == 2 {{ resizeCanvas(8, 36); }}
                    switch i % 5 {{
                        0 => {target}set(x, y, odd(i)),
                        1 => {target}set(x + 0.5, y - 0.25, [odd(i), i, odd(i + 3), 255 - x]),
                        2 => {target}set(x, y, color(odd(i), y * 3, x * 9, odd(i * 3))),
                        3 => {target}set(odd(i), y, kept),
                        _ => {target}set(x, y, if i < 450 {{ i }} else {{ \"gold\" }}),
                    }}
                }} }}
                for level in {target}pixels {{ notes.push(level); }}
                show();
            }}"
        ));
    }
}

#[test]
fn get_reads_the_same_pixels() {
    for (start, target) in [("", ""), ("pixelDensity(2);", ""), ("let img = createGraphics(7, 35);", "img.")] {
        assert_tiers_agree(&format!(
            "fn draw() {{
                {start}
                {target}clear();
                {target}fill(200, 90, 30 * frameCount, 140);
                {target}ellipse(4, 18, 8, 34);
                for y in -1..39 {{ for x in -1..11 {{
                    if y == 30 && x == 3 {{ {target}background(9, 80, 200); }}
                    let c = {target}get(x, y);
                    notes.push([c[0], c[3], brightness(c), {target}get(odd(x + 1), y - 0.5)]);
                }} }}
                show();
            }}"
        ));
    }
}

#[test]
fn conversions_and_missing_parts_are_the_same() {
    assert_tiers_agree(
        r#"fn look(value) { [boolean(value), type_of(value), type_of(value) == "number", value ?? NaN] }
        fn draw() {
            let values = [0, 1, NaN, (), true, false, [], -0.0, createVector(), "", "a", #{}];
            let things = [#{ a: 1 }, #{ b: 2, a: () }, #{ b: 3 }, #{ a: "x" }, [1], createVector()];
            loadPixels();
            for i in 0..420 {
                let n = odd(i);
                notes.push([isNaN(n), isFinite(n), isFinite(i), boolean(n), boolean(i % 2), Number(n > 1), Number.isNaN(n)]);
                notes.push(look(values[i % (if i < 200 { 3 } else if i < 350 { 9 } else { 12 })]));
                notes.push([ODD[i % 20 - 1] ?? 7, ODD[i / 400] ?? 8, pixels[i * 4] ?? 9, [i, 2][i % 3] ?? 0, values[20] ?? 1]);
                notes.push([things[i % (if i < 380 { 4 } else { 6 })].a ?? 5, #{ b: i }.a ?? 6, things[2].a ?? 7]);
            }
            show();
        }"#,
    );
}

#[test]
fn a_product_of_whole_numbers_keeps_its_negative_zero() {
    assert_tiers_agree(
        "fn draw() {
            let steps = [1, 0, -1, -2];
            for i in 0..400 {
                if i == 350 { steps[0] = 0.5; }
                let step = steps[i % 4];
                for k in 0..3 {
                    let offset = step * k;
                    notes.push([ODD[6 + offset] ?? 1, ODD[6 - offset] ?? 2, 1 / offset, 1 / (offset + k), 1 / (offset - k)]);
                }
            }
            show();
        }",
    );
}

#[cfg(feature = "jit")]
#[test]
fn the_usual_loops_over_pixels_call_nothing() {
    for pass in [
        "set(x, y, x * y / 7);",
        "img.set(x, y, [x, y, 0, 255]);",
        "let c = lerpColor(palette[x % 2], palette[1], y / 37); set(x, y, color(red(c), green(c), x));",
        "let c; if x > 4 { c = color(0); } else { c = color(y, 255, 255); } set(x, y, c);",
        "set(x, y, brightness(img.get(x, y)) + get(x, y)[1]);",
        "sum += (ODD[x - 1] ?? 0) + (things[x % 2].a ?? 0) + Number(boolean(things[0].a ?? ()));",
        "if type_of(mixed[x % 3]) == \"number\" && isFinite(y / x) && boolean(mixed[y % 3]) { sum += 1; }",
    ] {
        let source = format!(
            "{PRELUDE} fn draw() {{
                colorMode(RGB);
                let img = createImage(9, 37); let palette = [color(0, 0, 90), color(250, 9, 9)]; let sum = 0;
                let things = [#{{ a: 1 }}, #{{ b: 1 }}]; let mixed = [1, (), true];
                img.loadPixels(); colorMode(HSB);
                for y in 0..370 {{ for x in 0..9 {{ {pass} }} }}
            }}"
        );
        with_deep_stack(|| {
            sketch::script::Script::with_probe(|probe| {
                let mut sketch = super::start(&source, Tier::Compiled);
                (0..3).for_each(|_| _ = sketch.draw().unwrap());
                probe.calls.set(0);
                probe.polls.set(0);
                sketch.draw().unwrap();
                assert!(probe.polls.get() > 0 && probe.calls.get() < 30, "{} calls in {pass}", probe.calls.get());
            })
        });
    }
}

#[test]
fn calculations_are_the_same_for_awkward_numbers() {
    for numbers in ["odd(i)", "i * 0.37 - 30", "(i - 90) * 1e8 + 0.5", "i - 90"] {
        assert_tiers_agree(&format!(
            "fn draw() {{
                for i in 0..200 {{
                    const n = {numbers};
                    notes.push([int(n), 1 / int(n / 99), 1 / round(n), radians(n), degrees(n), n ** 3, 2 ** n]);
                    notes.push([1 / min(n, 0, odd(i * 3)), 1 / max(odd(i * 5), n, 0), dist(n, 1, i, 0.1, n * 3, 7)]);
                }}
                show();
            }}"
        ));
    }
}
