//! Loops that run in the lanes of vector registers, and loops that nearly can, against Rhai's engine.

use sketch::script::{Script, Tier, with_deep_stack};

use crate::tiers::transcript;

/// Checks that the tiers agree, with and without the processor's extensions. Gives the fewest vector passes that the
/// usual tier made.
fn vector_passes(source: &str) -> u64 {
    with_deep_stack(|| {
        let expected = transcript(source, Tier::Evaluator);
        let run = |tier, is_baseline| {
            Script::with_probe(|probe| {
                probe.is_baseline.set(is_baseline);
                probe.threads.set(Some(1));
                assert_eq!(transcript(source, tier), expected, "{tier:?}: {source}");
                probe.vector_passes.get()
            })
        };
        run(Tier::Hasty, false);
        run(Tier::Compiled, false).min(run(Tier::Compiled, true))
    })
}

/// A sketch that runs `body` for each `i` over arrays of several lengths, and prints them. `change` comes before it.
fn sweep(change: &str, body: &str) -> String {
    format!(
        "let frame = 0;
        fn sweep(a, b, c, n) {{ let found = 0; let k = 0; for i in 5..n {{ {body} }} found + k }}
        fn numbers(n, seed) {{ let all = []; while all.len() < n + 5 {{ all.push((all.len() * seed) % 17 + 0.25); }} all }}
        fn draw() {{
            frame += 1;
            for n in [200, 6, 21, 22, 23, 24, 87] {{
                let a = numbers(n, 3); let b = numbers(n, 5); let c = numbers(n, 7);
                a[n / 2 - n % 2 / 2] = 99;
                {change}
                try {{ print(sweep(a, b, c, n)); }} catch (error) {{ print(error); }}
                print(a); print(b); print(c);
            }}
        }}"
    )
}

const PLAIN_LOOPS: [&str; 11] = [
    "b[i] = a[i];",
    "b[i] = 1.5;",
    "b[i] = \"text\";",
    "b[i] *= c[0];",
    "b[i] = i * 3 + a[i] / i; c[i] = i * i;",
    "b[i] = (a[i - 1] + a[i + 1]) / 2 - b[i];",
    "b[i] = constrain(sqrt(a[i]) - c[i], -5, 1); c[i] = Math.fround(b[i] / 3);",
    "b[i] = b[i + 1]; c[i + 2] = a[i]; a[i] = c[i + 2] + b[i - 4];",
    "b[k] = a[i]; k += 1;",
    "if a[i] > 50 { b[i - 1] += 1; a[i + 3] = a[i] - 20; found += i; }",
    "if a[i] == 99 { return i; }",
];

#[test]
fn plain_array_loops_run_in_lanes() {
    for body in PLAIN_LOOPS {
        let passes = vector_passes(&sweep("", body));
        // The last two frames are compiled throughout, and the longest loop alone has over 20 groups before its middle.
        assert!(passes >= 40, "{passes} vector passes: {body}");
    }
}

#[test]
fn array_loops_survive_what_they_did_not_expect() {
    let changes =
        ["b = a;", "c = b;", "a[19] = \"7\"; b[14] = ();", "a[13] = 0 / 0; c[9] = -0.0;", "a.pop(); b.length = n - 3;"];
    let change: String = (0..)
        .zip(changes)
        .map(|(at, change)| format!("if frame > 1 && (n + 2 * frame) % 5 == {at} {{ {change} }}"))
        .collect();
    for body in PLAIN_LOOPS {
        assert!(vector_passes(&sweep(&change, body)) > 0, "{body}");
    }
}

#[test]
fn passes_that_depend_on_each_other_keep_their_order() {
    for distance in -5..=5 {
        for body in ["a[i] = b[i + D] + 1;", "a[i] = i; c[i] = b[i + D];", "a[i] = i; b[i + D] = -i;"] {
            vector_passes(&sweep("b = a;", &body.replace('D', &format!("({distance})"))));
        }
    }
    for body in ["a[i] += a[8];", "a[i] = a[i] * 2; b[i] = a[n - 5];", "found += a[i];", "b[2 * k] = a[i]; k += 1;"] {
        vector_passes(&sweep("", body));
    }
}

#[test]
fn scans_end_where_their_loops_do() {
    for head in ["for i in 0..=last", "for (item, i) in a", "for i in 0..last"] {
        for step in ["a[i] -= 1;", "a.pop();"] {
            vector_passes(&format!(
                "fn draw() {{ for last in 290..300 {{ let a = Array(300).fill(0); a[last] = 5; a[100] = 5; let seen = 0;
                    try {{ {head} {{ if a[i] > 1 {{ {step} seen += i; }} }} }} catch (error) {{ print(error); }}
                    print(seen + a[0] + a.len()); }} }}"
            ));
        }
    }
}

#[test]
fn helpers_with_a_loop_of_their_own_run_in_lanes() {
    for helper in [
        "while n < 30 && abs(x * x + y * y - 1) > 0.001 { const size = 3 * (x * x + y * y) ** 2 + 0.01;
            const across = 2 * x / 3 + (x * x - y * y) / size; y = 2 * y / 3 - 2 * x * y / size; x = across; n += 1; }",
        "loop { const gap = min(mag(x - 3, y) - 1, max(abs(x), abs(y + 4)) - 1);
            if gap < 0.01 || n > 20 { break; } x += gap * 0.6; y -= gap * 0.3; n += 1; }",
        "while n < 20 && x < 9 { x = Math.fround(x + abs(y) * 0.3 + 0.1); y = y * y - x; n += 1; }",
    ] {
        let source = format!(
            "fn rounds(x, y) {{ let n = 0; {helper} n + x }}
            fn draw() {{ let sum = 0; for row in 0..12 {{ for column in 0..30 {{
                sum += rounds(row / 7 - 1, column / 11 - 1.3); }} }} print(sum); }}"
        );
        assert!(vector_passes(&source) >= 2 * 12 * 30 / 4, "{helper}");
    }
}
