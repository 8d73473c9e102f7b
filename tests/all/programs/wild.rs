//! Programs that mix every kind of value, and fail all the time.
//!
//! `N` is a number, `A` anything, `B` a condition, `S` a statement, `L` a loop's body, `F` a closure, `J` a jump, and a
//! small letter a word from [`words`].

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{AWKWARD, Writer};

const CLASSES: usize = 12;

/// `churn` forces a collection and then fills the freed places, so that a lost handle shows as a wrong value.
/// `tame` and `fuel` keep sizes and running time small.
const PRELUDE: &str = r#"
const FIXED = §k; let unchanged = §k; let total = §k; let fuel = 0; let churns = 0;
let g0 = §k; let g1 = "g"; let items = [1, 2.5, -0.0, 4]; let alias = items; let shapes = [];
let v = createVector(1, 2); let record = #{ x: 1, y: [2], act: |a| { this.x = a; this.y } }; let table = #{};
let kept = |a| a;
fn brief(a) {
    switch type_of(a) {
        "number" => if a == 0 && 1 / a < 0 { "-0" } else { `${a}` },
        "array" => `array of ${a.length}`,
        "map" => `map of ${a.keys().length}`,
        _ => `${a}`,
    }
}
fn show(a) {
    print(brief(a));
    if type_of(a) == "array" { print(a.map(|item| brief(item)).join(" ")); }
    a
}
fn tame(a) {
    if type_of(a) == "array" { a.truncate(8); }
    if type_of(a) == "string" && a.length > 40 { "long" } else { a }
}
fn churn(a) {
    churns -= 1;
    if churns < 0 { return a; }
    let ballast = "0123456789abcdef".repeat(50000);
    for i in 0..24 { ballast = [[i], #{ x: i }, createVector(i, i), `junk ${i}`, || i]; }
    a
}
fn three(a, b, c) { show(a); show(b); c }
fn down(n, a) { if n <= 0 { churn(a) } else { let mine = [n]; let got = down(n - 1, a); total += mine[0]; got } }
fn counter(n) { |a| { n += 1; [n, a] } }
fn Vector.act(a) { this.x + a }
"#;

const LOCALS: &str = "let n = §k; let m = §k; let i = 1; let a = §t; let b = §t; let c = §k; let list = [§k, §t, §k];";

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "(§N §o §N)", "(§N §o §N)", "(§N §o §N)", "(§n §o §k)", "(§i §w §i)", "(§N §w §i)", "(-§n)", "(-(§N))", "(§N ** 2)",
    "§1(§N)", "§1(§N)", "min(§N, §N)", "max(§N, §N)", "min(§n, §n, §n)", "§r.length", "v.§x", "pixels[§i & 7]",
    "(if §B { §N } else { §N })", "(switch §N { 0 => §N, 1 | 2 => §N, 3..9 => §n, _ => §N })", "churn(§N)",
    "({ §S §N })", "({ if §B { §J } §N })", "(n + { n = §N; §n })", "(total - { total = §N; §n })", "random(4)",
];

#[rustfmt::skip]
const ANYTHING: &[&str] = &[
    "§N", "§N", "§N", "§B", "§t", "tame(§A §o §A)", "tame(§t + §t)", "tame(§t §o §N)", "tame(§N §o §t)", "(§t §w §t)",
    "(-(§A))", "§1(§A)", "min(§A, §t)", "max(§t, §A)", "§r[§i]", "§r[§N]", "§v[§t]", "pixels[§n]", "§h.§x", "§v.§x",
    "(§h.§x ?? §A)", "table[§y]", "§v.length", "[§A, §A, churn(§A)]", "#{ x: §A, y: churn(§A) }", "#{ y: §A, §q: §t }",
    "createVector(§N, §N)", "(createVector(§N, 1) + churn(v))", "(v * §N - v / §n)", "v.copy().add(§N, §n).mult(§n)",
    "v.mag()", "§h.act(§A)", "§h.act(§A)", "§C(§A)", "§C([§n]).act(churn(§A))", "§f(§N, §N)", "§f(§N, §N)", "§f(§A, §A)",
    "three([§n], `t${§n}`, churn(§A))", "three(a, { a = §t; churn(0) }, a)", "tame(`${§N}` + churn(§t))",
    "[[§n], §t][churn(0)]", "down(§n % 5 & 3, [§A])", "§F", "kept.call(§A)", "(§F).call(§A)", "counter(§N)", "show(§A)",
    "§r.slice(0, 3).map(§F)", "§r.slice(0, 3).map(|a| churn([a]))", "§r.filter(|a| churn(a) != §k)", "§r.pop()",
    "§r.reduce(|a, b| [churn(b)], 0)", "§r.indexOf(§A)", "(if §B { §A } else { §A })", "({ §S §A })",
    "(switch §A { 1 => §A, \"s\" | \"g\" => §A, true => §t, _ => §A })", "[§A, { if §B { §J } §A }]",
    "({ let j = 0; loop { j += 1; if j > 2 { break §t; } §L } })", "({ try { a = §A; } catch (e) { a = e; } a })",
];

#[rustfmt::skip]
const CONDITIONS: &[&str] = &[
    "(§N §c §N)", "(§N §c §N)", "(§n §c §n)", "(§n §c §k)", "(§A == §A)", "(§t != §t)", "(§t == §n)", "(§t §c §t)",
    "(§B && §B)", "(§B || §B)", "(!§B)", "(§B §w §B)", "(§y in §h)", "(§A in §r)", "(§n in 0..5)", "boolean(§A)",
    "(`s` == \"s\" + §t)", "(§A == ())", "(fuel % 2 == 0)", "(true && §v)",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "show(§A);", "show(§A);", "show(§N);", "show(§N);", "§m = §N;", "§m §o= §N;", "§m = §i; §m §w= §i;", "§v = §A;",
    "§v §o= §A; §v = tame(§v);", "§r[§i] = §A;", "§r[§r.length] = §A;", "list[list.length] = §N;", "§r[§i] §o= §N;",
    "§r.push(§A);", "§r.splice(§i, 1);", "alias = §r;", "list = §r;", "pixels[§i] = §N; show(pixels[§i]);",
    "pixels[§n] = §t;", "pixels[1] §o= §n; show(pixels[1]);", "§h.§x = §A;", "§h.§x §o= §N;", "v.§x = §t;", "§v.§x = §A;",
    "v §o= §n;", "table[§y] = §A;", "table.remove(§y);", "record.remove(\"z\");", "kept = §F;", "kept = counter(§N);",
    "for j in 0..40 { table[j] = j; } table.x = §N; show(table.x);", "table = #{ x: §t };",
    "if §B { §S } else { §S }", "if §B { §J }", "let a = §A; §S", "try { §S §S } catch (e) { show(e); §S }",
    "for i in 0..3 { §L }", "for i in -1..=1.5 { §L }", "for i in range(2, -1, -0.75) { §L }",
    "for i in 0..§n { if i > 2 { break; } §L }", "for (a, i) in §r { if i > 3 { break; } §L }",
    "for (a, i) in list { if i > 5 { break; } if §B { list.pop(); } else { list.push(i); } show(a); }",
    "{ let j = 0; while j < 3 && §B { j += 1; §L } }", "{ let j = 0; do { j += 1; §L } until j > 1; }",
    "for b in shapes { b.y = §n; show(b.x); show(b.act(§t)); }",
    "{ let all = []; for j in 0..3 { all.push(|| j + c); c = §n; } for one in all { show(one.call()); } }",
    "for j in 0..35 { n = n §o blend(j, §n); } show(n); show(blend(§t, §t));",
];

fn words(hole: char) -> &'static str {
    match hole {
        'k' => AWKWARD,
        'n' => "n m n m i i total FIXED unchanged width §k §k §k §k p",
        'i' => "0 0 1 1 2 3 i (-0.0) (-1) 33",
        'm' => "n m total",
        'v' => "a b a b c p q g0 g1",
        't' => r#"§v §v §v §n §n §r §h "s" "" "7" true false () [§k] `s${i}`"#,
        'r' => "list list items alias",
        'h' => "record table v shapes[§i] shapes[fuel&7] shapes[11-(fuel&7)]",
        'x' => "x x y y z",
        'q' => "x z w",
        'y' => r#""x" "y" "z" 1 `k${i}`"#,
        'o' => "+ + - - * * / % % **",
        'w' => "& | ^ << >>",
        'c' => "< <= > >= == !=",
        '1' => "floor ceil abs sqrt round",
        'f' => "f0 f1 f2",
        'C' => "K0 K1 K2 K3 K4 K5 K6 K7 K8 K9 K10 K11",
        _ => panic!("no such hole: {hole}"),
    }
}

fn grammar(writer: &mut Writer, hole: char, depth: u32, in_loop: bool) -> String {
    let is_leaf = depth == 0 || writer.rng.u32(..5) == 0;
    let template = match hole {
        'N' if is_leaf => "§n",
        'A' if is_leaf => "§t",
        'B' if is_leaf => "(§n §c §n)",
        'S' if depth == 0 => writer.pick(&["show(§t);", "§m = §n;", "§v = §t;"]),
        'N' => writer.pick(NUMBERS),
        'A' => writer.pick(ANYTHING),
        'B' => writer.pick(CONDITIONS),
        'S' => writer.pick(STATEMENTS),
        'J' if in_loop => writer.pick(&["break;", "continue;", "break;", "continue;", "throw §t;"]),
        'J' => writer.pick(&["throw §t;", "throw §A;", "return §A;"]),
        'L' => return writer.fill("try { §S } catch (e) { show(e); } §S", depth, true),
        'F' => {
            let closure = "(|q| { fuel -= 1; if fuel < 0 { return q; } let n = §k; let m = §k; let i = 0; \
                               let a = c; let b = q; let p = q; let list = [q]; c = §t; §A })";
            return writer.fill(closure, depth, false);
        }
        _ => return writer.word(words(hole), in_loop),
    };
    writer.fill(template, depth.saturating_sub(1), in_loop)
}

/// The inside of a function that has `p` and `q`.
fn body(writer: &mut Writer, statements: usize) -> String {
    let start = LOCALS.replace("§t", "§k");
    let guarded = "    try { §S } catch (e) { show(e); }\n".repeat(statements);
    let end = "    print(brief(n), brief(m), brief(a), brief(b), brief(c));\n    §A\n";
    writer.fill(&format!("\n    fuel -= 1; if fuel < 0 {{ return p; }}\n    {start}\n{guarded}{end}"), 3, false)
}

/// A sketch whose `draw` prints a great deal, and sometimes fails at its end.
pub fn program(seed: u64) -> String {
    let mut writer = Writer { rng: Rng::with_seed(seed), grammar };
    let mut text = writer.fill(PRELUDE, 0, false);
    text += &writer.fill("fn blend(p, q) { §1(p §o q) §o §k }\n", 0, false);
    for class in 0..CLASSES {
        let padding: String = (0..class % 5).map(|field| format!("this.pad{field} = {field}; ")).collect();
        text += &format!("fn K{class}.constructor(p) {{ {padding}this.x = p; this.y = {class}; }}\n");
        if class > 0 {
            text += &format!("K{class}.extends(K{});\n", writer.rng.usize(..class));
        }
        text += &match class {
            0 => "fn K0.act(p) { this.x }\n".to_owned(),
            5 => format!("fn K5.act(p) {{ let q = this.y; {} }}\n", body(&mut writer, 1)),
            _ if writer.rng.bool() => format!("fn K{class}.act(p) {{ [{class}, this.inherited(p)] }}\n"),
            _ => String::new(),
        };
    }
    for name in words('f').split(' ') {
        text += &format!("fn {name}(p, q) {{{}}}\n", body(&mut writer, 5));
    }
    let shapes = words('C').replace(' ', "(1), ");
    text += &format!("fn setup() {{ createCanvas(3, 2); loadPixels(); shapes = [{shapes}(2)]; }}\n");
    let draw = "fn draw() {
    churns = 6;
    for f in [f0, f1, f2] {
        for pair in [[§k, §k], [§k, §k], [2, 3], [§k, \"s\"], [items, v]] {
            fuel = 12;
            try { show(f.call(pair[0], pair[1])); } catch (e) { show(e); }
            tame(items); tame(alias);
        }
    }
    show(items); show(g0); show(g1); show(total); show(v);
    fuel = 12;
    §f(§k, §k);
}\n";
    text + writer.fill(draw, 0, false).as_str()
}

/// A sketch that tries each operation on every pair of awkward values: as numbers that the compiler knows of,
/// as items that it knows nothing of, and one of each.
pub fn operator_table() -> String {
    let infix = ['o', 'w', 'c'].into_iter().flat_map(|hole| words(hole).split(' ')).map(|sign| format!("a {sign} b"));
    let unary = words('1').split(' ').map(|name| format!("{name}(a)"));
    let others = ["min(a, b)", "max(a, b)", "-a", "a ** 2", "items[a]", "pixels[a]", "{ pixels[0] = a; pixels[0] }"];
    let cases: BTreeSet<String> = infix.chain(unary).chain(others.map(str::to_owned)).collect();
    let tries: String =
        cases.iter().map(|case| format!("try {{ row.push({case}); }} catch (e) {{ row.push(e); }}\n")).collect();
    // A difference is sure to be a number, so what is done with it next has no checks.
    let body = format!("let row = [a, b];\n{tries} try {{ row.push(1 / -(a - b)); }} catch {{}} show(row);");
    let numbers = words('k').replace(' ', ", ");
    Writer { rng: Rng::with_seed(0), grammar }.fill(PRELUDE, 0, false)
        + format!(
            "fn known(a, b) {{ {body} }}
            fn unknown(pair) {{ let a = pair[0]; let b = pair[1]; {body} }}
            fn left(a, pair) {{ let b = pair[1]; {body} }}
            fn right(pair, b) {{ let a = pair[0]; {body} }}
            fn setup() {{ createCanvas(3, 2); loadPixels(); }}
            fn draw() {{
                let numbers = [{numbers}];
                let all = numbers.concat([\"s\", \"7\", true, (), v, record, kept]);
                for a in numbers {{ for b in numbers {{ known(a, b); }} }}
                for a in numbers {{ for b in all {{ left(a, [a, b]); right([b, a], a); }} }}
                for a in all {{ for b in all {{ unknown([a, b]); }} }}
            }}"
        )
        .as_str()
}
