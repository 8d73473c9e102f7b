//! Programs whose values mostly keep their kinds, so that the compiler makes bets, and now and then loses one.
//!
//! `W` is a whole number, `N` a number, `V` a vector, `O` an object, `B` a condition and `S` a statement. `P`, `Q` and
//! `R` are a number, a condition and a statement that only calculate, as loops that are run ahead do.

use fastrand::Rng;

use super::{AWKWARD, Writer};

const PRELUDE: &str = r#"
const SIZE = 8; let size = 8; let tick = 0; let gain = 0.5; let ticks = 0;
let cells = []; let grid = []; let bodies = []; let out = []; let log = []; let wind = createVector(0.5, -1); let act;
let word = "abcabcabcd"; let calculations = [];
fn Body.constructor(n) { this.x = n; this.at = createVector(n, 1); this.y = 2; }
fn Body.weigh(n) { this.x * n }
fn Body.push(force) { this.at.add(force); this.y += 1; }
fn Heavy.constructor(n) { this.extra = 1; this.inherited(n); }
fn Heavy.weigh(n) { this.y -= 1; this.inherited(n) + this.extra }
fn Wide.constructor(n) { this.a = 1; this.b = 2; this.c = 3; this.d = 4; this.e = 5; this.inherited(n); }
fn Vast.constructor(n) { this.f = 1; this.g = 1; this.h = 1; this.i = 1; this.j = 1; this.k = 1; this.l = 1; this.m = 1;
    this.n = 1; this.o = 1; this.inherited(n); }
Heavy.extends(Body); Wide.extends(Body); Vast.extends(Wide);
fn place(i, j) { (i + j * size + 64) % 64 }
fn larger(a, b) { if a.magSq() > b.magSq() { return a; } b }
fn turned(v) { createVector(-v.y, v.x) }
fn risky(n) { if tick % 41 == 7 { throw n; } n }
fn both(n, m) { [n + m, n - m] }
fn apply(f, n) { f.call(n) }
fn deep(n, v) { if n <= 0 { v.x } else { deep(n - 1, v + wind) + 1 } }
fn litter(a) { if tick % 29 == 3 { let all = "0123456789abcdef".repeat(40000); for i in 0..9 { log = [createVector(i, i), Body(i)]; } } a }
fn setup() {
    createCanvas(4, 4); loadPixels(); act = |n| n + gain;
    for i in 0..64 { cells.push(i % 5); out.push(0); }
    for i in 0..8 { grid[i] = []; for j in 0..8 { grid[i][j] = i * 0.25 - j; } bodies.push(if i % 2 == 0 { §C(i) } else { §C(i) }); }
}
fn draw() {
    for pass in 0..2 { try { print(f0(pass, §n), f1(§w, §n)); } catch (e) { print(e); } }
    for f in calculations { try { print(f.call(§w, 0.5)); } catch (e) { print(e); } }
    print(cells, grid, out, wind, pixels[5], ticks, bodies.map(|body| [body.x, body.y, body.at]));
    size = 8; gain = 0.25; wind.set(1, 2);
    if tick > 2000 { f0(§k, §k); }
}
"#;

const CALCULATIONS: usize = 6;

const BUSY: &str = "
    let i = 1; let j = 2; let n = 0.5; let m = 0; let v = createVector(1, 2); let o = bodies[1];
    for x in 0..5 {
        for y in 0..8 { tick += 1; let u = createVector(x, y); let t = y * 0.5; §S §S §S out[x * 8 + y] = n + t + u.x; }
        print(i, j, n, 1 / n, m, v, o.x);
        if !(abs(n) < 1e9 && abs(m) < 1e9) { n = 0.5; m = 1; }
    }
    §N";

/// The loop that is run ahead may end in several ways, and `y` may move by a step that is not whole.
const CALCULATING: &str = "
    let i = 1; let j = 2; let n = 0.5; let m = 0; let total = 0;
    for x in 0..4 {
        let t = q;
        for y in §e {
            let a = y * 0.3 - 1; let b = §P0; let c = §w; let found = false; let k = 0;
            if §G { while k < §l && §Q { b = a * b * 0.5 - a + t; §R §R k += 1; §R } }
            total += a + b * 3 + c * 5 + k * 7 + int(found); t += 0.25; §E
        }
        print(total); total = 0;
    }
    total";

#[rustfmt::skip]
const WHOLES: &[&str] = &[
    "(§W + §W)", "(§W - §W)", "(§W * §W)", "(§W % §w)", "(§W §b §W)", "place(§W, §w)", "cells[§I]", "floor(§N)", "(-§w)",
    "min(§W, §W)", "max(§W, §w)", "constrain(§W, 0, size - 1)", "pixels[§I]", "cells.length", "round(§W)", "(§W * 65599)",
    "(if §B { §W } else { §W })", "(if tick % 53 == 50 { §k } else { §W })",
];

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "(§N §o §N)", "(§N §o §N)", "(§N §o §W)", "§W", "§1(§N)", "§2(§N, §N)", "§3(§N, §N, §n)", "map(§N, 0, §n, §N, 9)",
    "dist(§N, §n, §n, §N)", "grid[§J][§J]", "§V.§x", "§V.§m()", "§V.dist(§V)", "Vector.dot(§V, §V)", "§O.§y", "§O.weigh(§N)",
    "risky(§N)", "both(§N, §N)[§w & 1]", "both(§N, §n)[1]", "apply(|a| a * §n, §N)", "act.call(§N)", "deep(§w & 3, §V)",
    "random(§n)", "litter(§N)", "(if §B { §N } else { §W })", "(if tick % 47 == 40 { §z } else { §N })", "({ §S §N })",
    "#{ x: §N, by: |a| this.x + a }.by(§N)", "(§N / 4)", "pow(§N, 2)", "(abs(§N) % 7)", "random(§n, §N)", "cos(§N * 1e7)",
    "max(§N, §n, §N)", "(abs(§N) ** §n)", "§O[\"xy\"[§W & 1]]", "(if type_of(§O) == \"Heavy\" { 1 } else { §N })",
    "grid[§J].reduce(|a, b| a - b)", "`${§W},${§w}`.length", "word.charCodeAt(§J)", "word.length",
];

#[rustfmt::skip]
const VECTORS: &[&str] = &[
    "createVector(§N, §N)", "createVector(§n, §n, §N)", "§V.copy()", "§V.§c(§V)", "Vector.§c(§V, §V)", "§V.§s(§N)",
    "Vector.§s(§V, §N)", "§V.normalize()", "§V.add(§N, §n)", "§V.lerp(§V, §n)", "§V.rotate(§n)", "(§V + §V)", "(§V - §V)",
    "(§V * §N)", "(§n * §V)", "(§V / §N)", "(-(§V))", "larger(§V, §V)", "turned(§V)", "litter(§V)", "§O.at",
    "(if §B { §V } else { §V })", "[§V, §V][§w & 1]",
];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "(§N §r §N)", "(§W §r §W)", "(§W §r §N)", "(§B && §B)", "(§B || §B)", "(!§B)", "(§V == §V)", "(§O != §O)", "(y > 0)",
    "(x == 3)", "(tick % 31 == 30)", "(tick > 150)", "(§O == ())", "(word[§J] == \"b\")", "(word.charAt(§W) != \"a\")",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "n = §N;", "m += §N;", "t = §N;", "i = §W;", "j += §W;", "i = §W; j = i * j % 1000;", "v = §V;", "u = §V;", "§V;", "§V;",
    "u.§x = §N;", "v.§x += §n;", "wind = §V;", "o = §O;", "§h.§y = §N;", "§h.at = §V;", "§O.push(§V);", "bodies[§J] = §O;",
    "o.late = §N; n = o.late;", "cells[§I] = §W;", "grid[§J][§J] = §N;", "grid[§J] = grid[§J].slice(0);", "gain = §N;",
    "pixels[§I] = §N;", "ticks += 1;", "if tick == 99 { size = 7.5; }", "log = []; log[0] = §V; log.push(§N); n = log[1];",
    "if §B { §S } else { §S }", "if §B { §S §S }", "if §B { continue; }", "if §B { §S break; }", "if y > 0 { n = grid[x][y - 1]; }",
    "try { §S §S } catch (e) { print(e, u); }", "try { §S §S } catch (e) { print(e, u); }", "for k in 0..(§w & 3) { §S }",
    "for body in bodies { if body != o { §S m += body.x; } }", "act = |a| a - t;",
    "if word.length < 90 { word += `${y}`; }", "if tick == 111 { word += \"é\"; }", "for c in word { if c == \"a\" { i += 1; } }",
    "for k in -1..=1 { for l in 0..2 { m += k * l; §S } }", "log = [1]; log.pad(y, 2); n = log.length;", "fill(§N);",
    "if y == 5 { angleMode(if x == 2 { DEGREES } else { RADIANS }); }",
    "{ let passes = 0; loop { passes += 1; if passes > 2 { break; } §S §S break; } }",
    "{ let own = §C(§N); if §B { own.x = §N; } else { own.push(u); } §S n = own.weigh(own.at.x); }",
    "for k in §w..(§W & 15) { m += cells[§K] * grid[§J][k & 7]; }", "for k in 1..=y { out[§K] = cells[§K] + m; §S }",
    "m += grid[§J].map(|a, k| a * §N + k).reduce(|a, b| a + b, §n);", "i = grid[x].findIndex(|a| a < §N);",
    "bodies.filter(|body| body.x < §N).forEach(|body| { body.y += §n; });", "log = bodies.toSorted(|a, b| a.§y - b.x);",
    "{ let count = 0; let more = |a| { count += a; }; more.call(§N); §S more.call(1); m = count; }",
];

#[rustfmt::skip]
const PLAIN_NUMBERS: &[&str] = &[
    "(§P + §P)", "(§P - §P)", "(§P * §P)", "(§P * §P)", "(§P / §P)", "§4(§P)", "min(§P, §P)", "dist(§P, §P, §p, 1)", "(-§p)",
    "(if §Q { §P } else { §P })", "cells[k & 7]", "sin(k)", "(createVector(§p, §p) + wind).mag()", "bodies[k % 9].x", "createVector(§P, §p).normalize().x",
];

#[rustfmt::skip]
const PLAIN_STATEMENTS: &[&str] = &[
    "a = §P;", "b = §P;", "a = a * a - b * b + t;", "b += §P;", "c += k;", "c = c * 1000 + y;", "if §Q { §R } else { §R }",
    "if §Q { §R }", "if §Q { found = true; break; }", "found = §Q;", "if §Q { a = 1; k += 1; continue; }",
];

fn words(hole: char) -> &'static str {
    match hole {
        'k' => AWKWARD,
        'z' => r#"§k §k §k "s" () true"#,
        'w' => "0 1 2 3 (-1) 7 SIZE size width",
        'n' => "0.5 2 (-1.5) 0 gain 3 0.1",
        'p' => "a b a b a b c y t k x q gain 0.5 2 cells[y&7]",
        'o' => "+ + - - * * / %",
        'b' => "& | ^ << >>",
        'r' => "< <= > >= == !=",
        '1' => "floor ceil abs sqrt round sq sin int radians degrees trunc",
        '2' => "min max mag atan2 noise",
        '3' => "constrain lerp norm",
        '4' => "floor ceil abs sqrt round sq",
        'x' => "x x y y z",
        'y' => "x y",
        'h' => "o o bodies[x] bodies[2]",
        'm' => "mag magSq heading",
        'c' => "add sub add sub set",
        's' => "mult div limit setMag",
        'C' => "Body Body Heavy Wide Vast",
        'e' => "0..11 0..11 range(9,0,-1) range(0,5,0.5) cells.slice(0,7)",
        'l' => "9 30 min(c+5,25) min(y,25)",
        'G' => "true true y%3!=1",
        'E' => "; ; ; out[x]=a; cells[3]=k; gain+=0.01; t=a;",
        _ => panic!("no such hole: {hole}"),
    }
}

fn grammar(writer: &mut Writer, hole: char, depth: u32, in_loop: bool) -> String {
    let is_leaf = depth == 0 || writer.rng.u32(..4) == 0;
    let template = match hole {
        'W' if is_leaf => return writer.word(if in_loop { "x y x y i j p tick §w §w" } else { "i j p §w" }, in_loop),
        'N' if is_leaf || !in_loop => return writer.word(if in_loop { "n m t q §W §n" } else { "n m" }, in_loop),
        'V' if is_leaf => return writer.word("u u u v v wind", in_loop),
        'B' if is_leaf => "(§W §r §N)",
        'S' if depth == 0 => "m += §N;",
        'P' if is_leaf => "§p",
        'R' if depth == 0 => "a += §p;",
        'W' => writer.pick(WHOLES),
        'N' => writer.pick(NUMBERS),
        'V' => writer.pick(VECTORS),
        'B' => writer.pick(CONDITIONS),
        'S' => writer.pick(STATEMENTS),
        'P' => writer.pick(PLAIN_NUMBERS),
        'R' => writer.pick(PLAIN_STATEMENTS),
        'Q' => writer.pick(&["(§P < §P)", "(a * a + b * b < 16)", "(§P §r §p)", "(!(§P > 3))", "(k != y)"]),
        'O' => writer.pick(&["o", "o", "bodies[§J]", "bodies[x]", "§C(§N)"]),
        'I' => writer.pick(&["x * 8 + y", "place(x, y - 1)", "§W & 63", "y", "5"]),
        'K' => writer.pick(&["k", "k - 1", "5 * k + x", "x * 8 + k", "63 - k * y", "k + tick / 4"]),
        'J' => writer.pick(&["x", "y", "x + 1", "§W & 7", "2"]),
        _ => return writer.word(words(hole), in_loop),
    };
    writer.fill(template, depth.saturating_sub(1), in_loop)
}

/// A sketch whose `draw` prints what its loops have come to.
pub fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), grammar };
    let (busy, end) = BUSY.rsplit_once('\n').unwrap();
    let mut text = writer.fill(PRELUDE, 0, false);
    for name in ["f0", "f1"] {
        text += &format!("fn {name}(p, q) {{{}\n{}\n}}\n", writer.fill(busy, 3, true), writer.fill(end, 0, false));
    }
    for _ in 0..CALCULATIONS {
        let start = writer.word("t x 0 y 1 cos(y) exp(y) y*gain grid[2][y&7] cells[(y&15)*5]", true);
        let body = writer.fill(&CALCULATING.replace("§P0", &start), 3, true);
        text += &format!("calculations.push(|p, q| {{{body}\n}});\n");
    }
    text
}
