//! Loops whose passes are independent, and loops whose passes nearly are.
//!
//! `N` is a number, `B` a condition and `I` an index. `S` is a statement that keeps to its own pass, unless the caller
//! passes one array twice. `D` is one that may depend on other passes, and `E` may leave the loop or fail. `C` is a call,
//! and `F` a fault that is planted in the data before it.

use fastrand::Rng;

use super::{AWKWARD, Writer};

const PRELUDE: &str = r#"
let first; let second; let upper; let lower; let cells; let order; let marks; let total = 0; let last = 0; let gain = 0.5;
fn Cell.constructor(n) { this.heat = n; this.next = 0; this.at = createVector(n, 1); }
fn Cell.warm(n) { this.next = this.heat + n; }
fn blend(p, q) { if p > q { return p - q * gain; } p + q }
fn put(list, at, n) { list[at] = n; }
fn halvings(n) { let count = 0; while abs(n) > 1 && count < 9 { n /= 2; count += 1; } count }
fn setup() { createCanvas(8, 6); loadPixels(); }
fn reset() {
    first = []; second = []; upper = []; lower = []; cells = []; order = []; total = 0; last = 0; gain = 0.5;
    marks = Array(99).fill(-1); marks[0] = 0;
    for i in 0..48 { first.push(i * 7 % 11 + frameCount); second.push(i / 4 - 3); cells.push(Cell(i % 5)); order.push(i * 5 % 48); }
    for x in 0..8 { upper.push(first.slice(x * 6, x * 6 + 6)); lower.push(second.slice(x * 6, x * 6 + 6)); }
}
fn report() {
    print(first); print(second); print(upper); print(lower); print(total, last, gain, marks.indexOf(-1));
    print(cells.map(|cell| `${cell.heat} ${cell.next} ${cell.at.x} ${cell.at.y}`));
    let sum = 0;
    for i in 0..192 { sum = (sum * 31 + pixels[i]) % 1000003; }
    print(sum);
}
"#;

pub const LOOPS: usize = 5;
pub const CALLS: usize = 5;

/// Each gives its body `i` from 1 to 46, `x` from 1 to 6 and `y` from 1 to 4.
const SHAPES: &[&str] = &[
    "for i in 1..47 { §c §Z }",
    "for i in 1..=§w { §c §Z }",
    "for i in range(1, 47, §s) { §c §Z }",
    "for i in range(46, 0, -§s) { §c §Z }",
    "for u in range(1, 12, 0.3) { let i = floor(u * 3.5); §c §Z }",
    "let j = 0; while j < 46 { j += 1; let i = j; §c §Z }",
    "let j = 47; while j > 3 { j -= §s; let i = j; §c §Z }",
    "for (item, j) in a { let i = 1 + j % 46; §c b[i] = item; §Z }",
    "for x in 1..7 { for y in 1..5 { let i = x * 6 + y; §Z } }",
    "for y in 1..5 { for x in 1..7 { let i = x + y * 8; §Z } }",
    "for x in range(6, 0, -1) { drift += 0.1; let row = h[x]; for y in 1..5 { let i = x * 6 + y; row[y] = §N; §Z } }",
    "for x in 1..7 { for y in 1..min(x + 1, 5) { let i = x * 6 + y; §Z } b[x] = g[x][1]; }",
];

const BODIES: &[&str] = &["§S", "§S §S §S", "§D", "§S §D", "§D §S", "§S §E §S", "§S §E", "§E §D", "§W §S"];

/// Each pass waits for a mark that the pass before has left, so on stale data it would wait for ever.
const WAITS: &[&str] = &[
    "while marks[pass] != pass { t += 1; } marks[pass + 1] = pass + 1; pass += 1;",
    "while marks[pass] != pass { b[i] = 9; } marks[pass + 1] = pass + 1; pass += 1;",
    "let k = marks[pass]; while k != 0 { k -= 1; t += 0.5; } marks[pass + 1] = pass % 3; pass += 1;",
];

#[rustfmt::skip]
const INDEPENDENT: &[&str] = &[
    "b[i] = §N;", "b[i] = §N;", "b[i] += §N;", "h[x][y] = §N;", "h[x][y] *= 0.5;", "put(b, i, §N);", "t = §N; b[i] = t;",
    "b[i] = (a[i - 1] + a[i + 1]) / 2;", "h[x][y] = g[x - 1][y] + g[x + 1][y] + g[x][y - 1] + g[x][y + 1];",
    "pixels[i * 4] = §N * 20; pixels[i * 4 + 3] = 255;", "pixels[i * 4 + 1] += 7;", "set(x, y, §N * 20);",
    "set(x, y, color(§N * 20, i, 9));", "cells[i].next = §N;", "cells[i].warm(§N);", "cells[i].at.add(§N, 1);",
    "b[order[i]] = §N;", "last = §N;", "drift += 0.1; b[i] = noise(drift, y);", "if §B { §S }", "if §B { §S } else { §S }",
    "for k in 0..3 { t += a[i + k - 1]; } b[i] = t;",
];

#[rustfmt::skip]
const DEPENDENT: &[&str] = &[
    "b[§I] = §N;", "b[§I] += §N;", "a[§I] = §N;", "b[i] = b[§I] + 1;", "b[i] = 1; b[i + 1] = 2; b[i - 1] = t;",
    "b[i] = §N; a[i] = b[i] * 2;", "b[i] = i; t = a[i]; h[x][y] = t;", "t = a[i]; a[i] = a[47 - i]; a[47 - i] = t;",
    "g[x][y] = (g[x - 1][y] + g[x + 1][y] + g[x][y - 1] + g[x][y + 1]) / 4;", "h[x + 1][y] += §N; h[x][y - 1] -= 1;",
    "h[x][y] = h[x - 1][y] + 1;", "h[x] = g[x - 1];", "g[x + 1] = h[x];", "cells[i].heat = cells[§I].heat + 1;",
    "cells[§I].next += §N;", "cells[i] = cells[§I];", "cells[i].at = cells[§I].at;", "cells[i].at.add(cells[§I].at);",
    "pixels[i * 4] = pixels[§I * 4] + 3;", "pixels[i * 4 + 4] += 9;", "set(x, y, i); b[i] = pixels[§I * 4];",
    "order[§I] = i;", "total += §N;", "last = §N; b[i] = last;", "b[i] = last; last = i;", "sum += §N;", "drift *= 1.01;",
    "if i == §w { gain = 3; }", "if i == §w { second = first; }", "if i == §w { b = a; }", "if §B { §D }",
    "if i == §w { §D }", "if i > §w { §D }", "b[i] = random(9);",
];

#[rustfmt::skip]
const EXITS: &[&str] = &[
    "if §B { continue; }", "if §B { continue; }", "if i == §w { break; }", "if i > 20 && §B { break; }",
    "if i == §w { return §N; }", "if b[§I] == §n { return i; }", "if i == §w { throw §N; }", "t = a[i + §s];",
    "b[i + 2] = i;", "b[i + 9] = i;", "if i == §w { b[i] = §v; }", "if i == §w { a[i + 1] = §v; }",
    "if i == §w { cells[i + 1].heat = §v; }", "b[i] = §B;", "try { b[i] = a[i + 9]; } catch { b[i] = -1; }",
    "if i == §w { print(b); }", "if i == §w { a.pop(); }",
];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "§n", "i", "t", "drift", "gain", "a[i]", "a[i]", "a[§I]", "first[i]", "second[§I]", "g[x][y]", "g[x - 1][y + 1]",
    "cells[i].heat", "cells[i].at.x", "(§N + §N)", "(§N - §N)", "(§N * §N)", "(§N / 3)", "(§N % 5)", "blend(§N, §N)",
    "halvings(§N)", "noise(i * 0.1, §N)", "sin(§N)", "floor(§N)", "min(§N, §N)", "dist(x, y, §N, 2)",
];

#[rustfmt::skip]
const FAULTS: &[&str] = &[
    "", "", "", "lower[§r] = lower[§r];", "lower[§r] = upper[§r];", "upper[§r] = lower[§r];", "lower.fill(lower[0]);",
    "lower = upper.slice(0);", "lower[§r] = first;", "cells[§w] = cells[§w];", "cells.fill(cells[0]);",
    "cells[§w].at = cells[§w].at;", "cells[§w] = #{ at: createVector(1, 2), next: 1, heat: 2 };", "cells[§w].heat = §v;",
    "order[§w] = order[§w];", "order.fill(§w);", "order[§w] = §v;", "first[§w] = §v;", "second[§w] = §v;",
    "upper[§r][2] = §v;", "upper[§r] = [1, 2];", "lower[§r] = [1];", "first = first.slice(0, §w);",
    "second = second.slice(0, §w);", "gain = §a;", "first[§w] = §a;",
];

/// Defines `call0`, `call1` and so on, each to be followed by `report`. Every function has a line to itself.
pub fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), grammar };
    let mut text = PRELUDE.to_owned();
    for subject in 0..LOOPS {
        let shape = writer.pick(SHAPES);
        let body = writer.fill(shape, 2, true);
        text += &format!(
            "fn loop{subject}(a, b, g, h) {{ let drift = 0.5; let sum = 0; let pass = 0; {body} drift + sum + pass }}\n"
        );
        for round in 0..CALLS {
            // The first calls are plain, so that the compiler has assumed the best by the time that a fault comes.
            let (fault, arguments) =
                if round < 2 { ("", "first, second, upper, lower") } else { ("§F §F §F", "§C") };
            let mut call = format!("print(loop{subject}({arguments}));");
            if writer.rng.bool() {
                call = format!("try {{ {call} }} catch (problem) {{ print(problem); }}");
            }
            let body = writer.fill(&format!("reset(); {fault} {call}"), 0, false);
            text += &format!("fn call{}() {{ {body} }}\n", subject * CALLS + round);
        }
    }
    text
}

fn grammar(writer: &mut Writer, hole: char, depth: u32, in_loop: bool) -> String {
    let choices: &[&str] = match hole {
        'w' => return writer.rng.usize(3..46).to_string(),
        'r' => return writer.rng.usize(0..8).to_string(),
        's' => return writer.rng.usize(1..4).to_string(),
        'n' => return writer.word("0 1 2 7 0.25 (-1.5)", in_loop),
        'a' => return writer.word(AWKWARD, in_loop),
        'v' => return writer.word("\"text\" () true [1] 0.5 99 (-1)", in_loop),
        'I' => return writer.word("(i-1) (i+1) (i-1) (47-i) (i%5) floor(i/2) order[i] (i*7%48) §w", in_loop),
        'c' => &["let x = 1 + i % 6; let y = 1 + i % 4;", "let x = 1 + floor(i / 8); let y = 1 + i % 4;"],
        'Z' => {
            let body = writer.pick(BODIES);
            return format!("let t = 0.5; {}", writer.fill(body, depth + 1, in_loop));
        }
        'C' => &["first, §1, upper, §2", "first, §1, upper, §2", "second, first, lower, upper"],
        '1' => &["second", "second", "first"],
        '2' => &["lower", "lower", "upper"],
        'B' => &["i % 3 == 0", "x > y", "a[i] > 4", "b[i] < §N", "§N > §N"],
        'N' if depth == 0 => &["§n", "i", "a[i]", "g[x][y]"],
        'S' | 'D' if depth == 0 => &["b[i] = §N;"],
        'N' => NUMBERS,
        'S' => INDEPENDENT,
        'D' => DEPENDENT,
        'E' => EXITS,
        'W' => WAITS,
        'F' => FAULTS,
        _ => unreachable!("no hole is named {hole}"),
    };
    let template = writer.pick(choices);
    writer.fill(template, depth.saturating_sub(1), in_loop)
}
