//! Loops whose checks the compiler drops, merges or makes beforehand, given what those checks are there to catch.

use super::agreed_transcript;

/// Runs `passes` many times on sound arrays, and once in each frame after `mishap`.
fn warmed_up(passes: &str, mishap: &str) -> Vec<String> {
    agreed_transcript(&format!(
        "let sum = 0;
        fn sweep(a, b, from, to) {{ {passes} }}
        fn draw() {{
            for round in 0..30 {{
                let a = []; let from = 1; let to = 19;
                for i in 0..64 {{ a.push(i + 0.5); }}
                let b = a.slice();
                if round == 25 {{ {mishap} }}
                sum = 0;
                try {{ sweep(a, b, from, to); }} catch (error) {{ print(error); }}
                if round >= 24 {{ print(sum, a, b); }}
            }}
        }}"
    ))
}

#[test]
fn a_loop_that_runs_off_its_array_has_done_the_passes_before() {
    let lines = warmed_up("for i in from..to { sum += a[i]; }", "to = 70;");
    // The items from 1 to 63, each with its half.
    assert!(lines.iter().any(|line| line.starts_with(&format!("{} ", 63.0 * 64.0 / 2.0 + 63.0 / 2.0))), "{lines:?}");
}

#[test]
fn bounds_hold_for_every_kind_of_counter() {
    for passes in [
        "for i in from..=to { sum += a[3 * i + 2] - b[to - i]; }",
        "let i = from; while i < to { b[i] = a[i - 1] + sum; sum += 1; i += 4; }",
        "let i = to; while i >= from { sum += a[i]; i -= 1; }",
        "for i in from..to { if i == 40 { break; } sum += a[i]; }",
        "for i in from..to { if i < a.length && i > 0 { sum += a[i] + a[i - 1] + a[i + 1]; } }",
        "for i in from..to { for j in 0..i { sum += a[j] * b[i - j]; } }",
        "for i in from..to { sum += a[i * i % 64] + a[i]; if to > 19 { a.pop(); } }",
    ] {
        for mishap in ["to = 63;", "to = 64;", "to = 65;", "from = 0;", "from = -1;", "from = 30;", "a.length = 18;"] {
            warmed_up(passes, mishap);
        }
    }
}

#[test]
fn arithmetic_tells_nan_from_what_is_not_a_number() {
    for passes in [
        "for i in from..to { sum += a[i] * b[i] + a[i - 1] * b[i + 1]; }",
        "for i in from..to { const x = a[i] - a[i + 1]; b[i] = b[i] + 1; sum += x * 0; }",
        "for i in from..to { if sqrt(abs(a[i] / b[i])) < floor(a[i + 1] + b[i + 1]) { sum += 1; } }",
    ] {
        for item in ["0.0 / 0.0", "1.0 / 0.0", "\"7\"", "()", "true", "createVector(1, 2)"] {
            warmed_up(passes, &format!("a[9] = {item};"));
            warmed_up(passes, &format!("b[18] = {item};"));
        }
    }
}
