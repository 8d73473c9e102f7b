//! The nine rules of the language and their corners, as `docs/language.md` states them.

use crate::support::{failure, printed};

#[track_caller]
fn prints(source: &str, expected: &str) {
    assert_eq!(printed(source).replace('\n', " | "), expected);
}

#[track_caller]
fn fails(source: &str, expected: &str) {
    let report = failure(source);
    assert!(report.contains(expected), "expected {expected:?} in:\n{report}");
}

#[test]
fn top_level_variables_reach_everywhere() {
    prints(
        "let n = 1; fn up() { n += 1; } fn A.up() { n *= 10; } fn setup() { up(); A().up(); let f = || n += 3; f(); print(n); }",
        "23",
    );
    prints("fn area() { width * height } fn setup() { createCanvas(20, 30); print(area()); }", "600");
    prints(
        "let n = 1; fn setup() { let n = 2; let width = 3; n += width; print(n); show(); } fn show() { print(n); }",
        "5 | 1",
    );
    prints(
        "let speed = 1; fn speed() { 2 } fn A.speed() { 3 } fn setup() { let a = A(); a.speed = 4; print(speed, speed(), a.speed(), a.speed); }",
        "1 2 3 4",
    );
    prints("let a = 1; let a = a + 1; print(a);", "2");
    fails("fn setup() { width = 3; }", "`width` is built in");
    fails("let x = width / 2;", "setup");
}

#[test]
fn there_is_one_kind_of_number() {
    prints(
        "print(1 / 2, 6 / 2, 2 ** -1, 1 / 0, -7 % 3, 7.5 % 2, 1e21, 0.1 + 0.2, 1 == 1.0);",
        "0.5 3 0.5 Infinity -1 1.5 1e+21 0.30000000000000004 true",
    );
    prints("let a = [5, 6, 7]; print(a[4 / 2]); for i in 0..3.5 { print(i); }", "7 | 0 | 1 | 2 | 3");
    prints("print(9223372036854775807 + 1, 0.1 + 0.2 == 0.3, 1e-320 > 0);", "9223372036854776000 false true");
    fails("let a = [1]; let i = 0.5; a[i]", "whole number");
    fails("let a = [1]; a[0.5]", "whole number");
}

#[test]
fn objects_are_shared() {
    prints(
        "let a = [1]; let b = a; b.push(2); let c = a.copy(); c.push(3); print(a, c, a == b, a == [1, 2], a.equals([1, 2]));",
        "[1, 2] [1, 2, 3] true false true",
    );
    prints("fn move(p) { p.x += 1; } let ps = [#{ x: 0 }]; for p in ps { p.x += 1; move(p); } print(ps[0].x);", "2");
    prints("let me = A(); fn A.set() { this.x = 1; me.x += 1; this.x } print(me.set());", "2");
    prints("const A = [1]; const M = #{ x: 1 }; A[0] = 2; A.push(3); M.x += 1; print(A, M.x);", "[2, 3] 2");
    prints("fn fresh() { #{ list: [] } } fresh().list.push(1); print(fresh().list.length);", "0");
    prints("let v = createVector(1, 2); let w = v; w += v; print(v.x, w.x, (2 * v - w / 2).y, (-v).x);", "1 2 2 -1");
    fails("const N = 1; fn setup() { N = 2; }", "`N` is a constant");
}

const FAMILY: &str = "
    fn A.constructor(x) { this.x = x; }
    fn A.name() { \"a\" }
    fn A.greet() { \"I am \" + this.name() }
    fn B.constructor(x) { this.inherited(x * 2); }
    fn B.name() { this.inherited() + \"b\" }
    fn C.name() { [1].map(|n| this.inherited() + \"c\")[0] }
";

#[test]
fn classes_inherit() {
    prints(
        &format!("{FAMILY} let c = C(2); B.extends(A); C.extends(B); print(c.x, c.greet(), A(1).greet());"),
        "4 I am abc I am a",
    );
    prints(
        "fn Ball.constructor() { this.inherited(1, 2); this.hue = 3; } Ball.extends(Mover); let b = Ball(); b.update(); print(b.position.y, b.hue);",
        "2 3",
    );
    prints("fn A.constructor() { this.n = 0; } fn A.constructor(n) { this.n = n; } print(A().n, A(5).n);", "0 5");
    fails(&format!("{FAMILY} A.extends(B); B.extends(A);"), "inherit from itself");
    fails(&format!("{FAMILY} B.extends(Aa);"), "no class `Aa`");
    fails(&format!("{FAMILY} A();"), "`A(x)`");
}

#[test]
fn the_sketchs_names_win() {
    prints("fn Mover.constructor() { this.own = true; } print(Mover().own, \"mass\" in Mover());", "true false");
    prints("fn Mover.show() { print(\"mine\"); } let m = Mover(1, 2); m.update(); m.show();", "mine");
    prints(
        "fn Mover.update() { this.inherited(); print(this.position.x); } let m = Mover(1, 2); m.velocity.x = 2; m.update();",
        "3",
    );
    prints("fn dist(a, b, c, d) { 7 } let PI = 3; print(dist(0, 0, 3, 4), PI);", "7 3");
    prints(
        "fn Vector.constructor(x) { this.x = x; } fn Vector.mag() { -1 } print(Vector(2).mag(), createVector(3, 4).mag());",
        "-1 5",
    );
    prints("fn Vector.twice() { this * 2 } print(createVector(1, 2).twice().y);", "4");
}

#[test]
fn a_field_must_be_set_before_it_is_read() {
    fails("let a = #{ velocity: 1 }; a.velocty", "Did you mean `velocity`?");
    prints(
        "let a = #{}; print(\"x\" in a); a.x = 1; print(\"x\" in a, \"y\" !in a, a.y ?? 5, a[\"z\"] ?? 6);",
        "false | true true 5 6",
    );
    prints(
        "let v = createVector(); v.hue = 3; let m = Mover(0, 0); m.hue = 4; print(v.hue, m.hue, \"hue\" in v);",
        "3 4 true",
    );
    prints("fn contains(a, b) { 9 } print(1 in [1], contains(1, 2));", "true 9");
    prints("let a; print(a?.b.c == (), a?[0] == ());", "true true");
    prints(
        "let m = #{}; for i in 0..200 { m[\"k\" + i] = i; } m.extra = 1; print(m.k150, m[\"extra\"], m.len());",
        "150 1 201",
    );
}

#[test]
fn arrays_gain_javascripts_ways() {
    prints(
        "let a = []; a[0] = 1; a[a.length] = 2; print(a, \"héllo\".length, \"héllo\"[1], a.at(-1));",
        "[1, 2] 5 é 2",
    );
    prints(
        "let g = [[1, 2], [3, 4]]; let i = [1, 0]; g[i[0]][i[1]] += 10; print(g, g[g[0][0]][1], (g[1])[0]);",
        "[[1, 2], [13, 4]] 4 13",
    );
    prints(
        "let o = #{ rows: [#{ cells: [5] }] }; let k = #{ i: 0 }; o.rows[k.i].cells[k.i] *= 2; print(o.rows[0].cells[0]);",
        "10",
    );
    fails("let a = [1]; a[2] = 5;", "past the end");
    fails("let a = [1]; a[-1]", "at(-1)");
}

#[test]
fn reserved_words_are_ordinary_names() {
    prints(
        "let debug = 1; fn spawn(go) { go + debug } fn A.match() { 3 } let m = #{ default: 4 }; print(spawn(1), A().match(), m.default, m.keys());",
        "2 3 4 [\"default\"]",
    );
    prints(
        "fn setup() { noLoop(); loop(); let n = 0; loop { n += 1; if n == 2 { break; } } print(n, isLooping()); }",
        "2 true",
    );
    prints("let größe = 2; print(größe);", "2");
    fails("eval(\"1\")", "switched off");
    assert!(!failure("fn setup() { spawn(); }").contains("__"));
}

#[test]
fn closures_capture_variables_not_values() {
    prints(
        "fn counter() { let n = 0; || { n += 1; n } } let a = counter(); let b = counter(); a(); print(a(), b.call());",
        "2 1",
    );
    prints("fn setup() { let n = 1; let f = || || n; let g = f(); n = 2; print(g()); }", "2");
    prints("fn bump(n) { let f = || n += 1; f(); n } print(bump(1));", "2");
    prints("let fs = []; for i in 0..3 { fs.push(|| i); } print(fs.map(|f| f()));", "[0, 1, 2]");
    prints("fn setup() { let fact = |n| if n < 2 { 1 } else { n * fact(n - 1) }; print(fact(5)); }", "120");
    prints(
        "fn twice(n) { n * 2 } print([1.5].map(twice), [1.5].map(floor), Fn(\"twice\").curry(4).call());",
        "[3] [1] 8",
    );
    prints("fn setup() { let abs = |n| 0; let floor = 2.5; print(abs(-1), floor(floor)); }", "0 2");
    prints("fn f() { 1 } fn setup() { let f = || 2; print(f(), f.call()); }", "1 2");
}

#[test]
fn this_in_a_closure_depends_on_where_it_is_written() {
    prints(
        "fn A.make() { this.x = 1; #{ x: 2, own: || this.x, inner: || [0].map(|n| this.x)[0] } } let m = A().make(); print(m.own(), m.inner());",
        "2 2",
    );
    prints("fn A.make() { this.x = 1; let m = #{ x: 2 }; m.f = || this.x; m } print(A().make().f());", "1");
    prints("fn grow() { this.size += 1; } let m = #{ size: 1 }; m.grow(); print(m.size);", "2");
    fails("fn draw() { #{}.draw(); }", "no method `draw`");
}

#[test]
fn control_flow_is_rhais() {
    prints(
        "for (x, i) in [7, 8] { print(i, x); } for x in range(6, 0, -3) { print(x); } for c in \"aé\" { print(c); }",
        "0 7 | 1 8 | 6 | 3 | a | é",
    );
    prints(
        "let n = 0; do { n += 1; if n == 1 { continue; } print(n); } until n == 2; do { n -= 1; } while false; print(n);",
        "2 | 1",
    );
    prints("print(for i in 1..9 { if i % 4 == 0 { break i * 10; } }, if false { 1 } else { 2 }, { 3 });", "40 2 3");
    prints("let r = 1..=3; for i in r { i *= 2; print(i); } print(2 in r, 4 in r);", "2 | 4 | 6 | true false");
    prints(
        "fn f() { throw #{ code: 3 }; } try { f(); } catch (e) { print(e.code); } try { [][0]; } catch { print(\"caught\"); }",
        "3 | caught",
    );
    prints("let n = 2; print(`${n / 4} and ${[n]}`);", "0.5 and [2]");
    fails("fn f() { f() } try { f(); } catch { print(\"caught\"); }", "too deeply");
}

#[test]
fn switch_matches_by_equality() {
    let name = "fn name(x) { switch x { 1 | 2.5 => \"n\", 'a' => \"a\", 3 if x > 9 => \"never\", 10..20 => \"teen\", _ => \"other\" } }";
    prints(&format!("{name} print([2 / 2, 2.5, \"a\", 3, 12.5, ()].map(name).join(\" \"));"), "n n a other teen other");
    prints("print(switch LEFT_ARROW { \"ArrowLeft\" => 1, _ => 2 }, LEFT_ARROW == 37);", "1 true");
    fails("switch key { LEFT_ARROW => 1 }", "if key == LEFT_ARROW");
}

#[test]
fn conditions_and_unset_variables_are_checked() {
    fails("let n = 1; if n { }", "`true` or `false`");
    fails("let n = 1; true && n", "`true` or `false`");
    prints("print(boolean(0), boolean([]), boolean(()));", "false true false");
    fails("let speed; fn setup() { speed < 3 }", "`speed` has no value");
    fails("fn setup() { let total; total += 1; }", "`total` has no value");
    fails("let ball; fn draw() { ball.position.x += 1; }", "`ball` has no value");
    fails("let x; fn draw() { circle(x, 0, 5); }", "`x` has no value");
    fails("fn f() { #{} } f().x = 2;", "let it = f();");
}

#[test]
fn bit_operators_work_on_32_bits() {
    prints(
        "print(1 << 31, 1 << 32, -8 >> 1, 4294967297 & 3, 5 ^ 1, 4 | 1, true & false);",
        "-2147483648 1 -4 1 4 5 false",
    );
    fails("let x = 1.5; x & 1", "whole numbers");
}

#[test]
fn strings_are_values() {
    prints(
        "let a = \"x\" + 1; let b = a; a += \"y\"; b += \"z\"; print(a, b, a < b, a == \"x1y\");",
        "x1y x1z true true",
    );
    prints("let s = \" a \"; let t = s.trim(); print(s.length, t.length); s.trim(); print(s.length);", "3 1 | 1");
    prints(
        "let m = #{ s: \"aa\" }; m.s.replace(\"a\", \"b\"); print(m.s, \"hello\"[1..3], len(\"abc\"), (2.5).floor());",
        "bb el 3 2",
    );
}

#[test]
fn what_is_in_use_survives_collections() {
    let churn = "fn churn() { for i in 0..9000 { [createVector(i, i), \"n\" + i]; } 1 }";
    prints(
        &format!(
            "{churn} fn setup() {{ let kept = [[1], #{{ s: \"a\" + 1 }}]; print([[2], churn(), kept, [3, 4].map(|n| [n, churn()])]); }}"
        ),
        "[[2], 1, [[1], #{\"s\": \"a1\"}], [[3, 1], [4, 1]]]",
    );
}
