//! Random scripts that keep clear of the nine rules: numbers stay small and whole, and nothing is aliased.

use super::{assert_none, difference};
use crate::support::seeds;

/// The rules of a grammar. A capital after `@` stands for a number, a boolean, a text, a value of any kind or a
/// statement. The first rules of each list use no others, so that expansion can end.
fn rules(symbol: char) -> (&'static [&'static str], usize) {
    match symbol {
        'N' => (NUMBERS, 8),
        'B' => (BOOLEANS, 4),
        'T' => (TEXTS, 4),
        'V' => (VALUES, 3),
        _ => (STATEMENTS, 3),
    }
}

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "3", "(-4)", "x", "y", "list.len()", "record.n",
    "(@N + @N)", "(@N - @N - @N)", "(@N * @N % 97)", "(@N + @N * 2)", "(-@N)", "((@N % 5) ** 2)",
    "(@N & @N)", "(@N | @N ^ @N)", "(@N % 9 << 2)", "(@N >> 1)", "abs(@N)", "max(@N, @N)", "min(@N, @N)",
    "(if @B { @N } else if @B { @N } else { @N })", "(list.get(@N) ?? @N)", "(record.get(@T) ?? @N)",
    "(nothing?.field ?? @N)", "(nothing?[0] ?? nothing ?? @N)", "@T.len()", "@T.index_of('a')", "noted(@N)",
    "(switch @N { 0 => @N, 1 | 3 if @B => @N, -4 => 9, 2..6 => @N, 5..=20 if @B => 7, _ => @N })",
    r#"(switch @V { "a" => 1, true => 2, () => 3, [1, 3] => 4, #{ k: 1 } => 5, 0..3 => 6, _ => 7 })"#,
    "({ let x = @N; x + @N })", "({ let k = @N; let f = |n| n + k; k += 1; f.call(@N) })",
    "Fn(\"minus\").curry(@N).call(@N)", "early(@N)", "[@N, @N].reduce(|sum, n| sum + n, 0)",
    "({ let n = 0; loop { n += 1; if n > 2 { break n + @N; } } })", "[@N, @N, @N][abs(@N) % 3]",
];

#[rustfmt::skip]
const BOOLEANS: &[&str] = &[
    "true", "false", "(x < y)", "list.is_empty()",
    "(@N < @N)", "(@N >= @N)", "(@N == @N)", "(@T < @T)", "(@T != @T)", "(@N == @T.len())", "(!@B)",
    "(@B && @B || @B)", "(@B || @B && @B)", "(@B ^ @B)", "(@B & @B | @B)", "(@B == @B)", "(@N in list)",
    "(@N !in [1, 3])", "(@N in @N..@N)", "(@N in @N..=@N)", "(@T in @T)", "(@T in record)", "(@V == ())",
];

#[rustfmt::skip]
const TEXTS: &[&str] = &[
    "\"a\"", "\"\"", "\"né日\"", "text",
    "(@T + @T)", "(@T + @N)", "(@N + @T)", "(@T + @B)", "(@T - \"a\")", "`<${@V}|${@N}>`", "@T.to_upper()",
    "@T.sub_string(@N, @N)", "\"abcdéfg\"[(@N % 7)..(@N % 7)]", "\"abcdéfg\"[(@N % 7)..=(@N % 7)]", "@N.to_string()",
    "(if @B { @T } else { @T })", "type_of(@T)",
];

#[rustfmt::skip]
const VALUES: &[&str] = &[
    "()", "[1, 3]", "#{ k: 1 }",
    "@N", "@B", "@T", "[@V, @V]", "#{ k: @V }", "(if @B { @V })", "(0..3)", "list.extract(@N, @N)",
];

#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "x += 1;", "print([x, y]);", "list.push(y);",
    "print([@V]);", "x = @N % 97;", "y -= @N % 7;", "y %= 5;", "x ^= @N % 97;", "record.n = @N % 97;", "record[@T] = 2;",
    "text = @T.sub_string(0, 9);", "text += @N;", "text.trim();", "text.truncate(@N);", "list += @N % 97;",
    "list.remove(@N);", "list.insert(@N, 5);", "list.sort();", "{ let y = @N % 97; @S @S }",
    "if @B { @S } else { @S @S }", "for i in (@N % 4)..(@N % 4) { y += i; @S }",
    "for (letter, i) in @T.sub_string(0, 3) { if @B { continue; } print(`${letter}${i}`); @S }",
    "for i in range(5, @N % 5, -2) { @S if @B { break; } print(i); }",
    "{ let n = 0; while n < 3 { n += 1; if @B { continue; } @S } }",
    "{ let n = 0; do { n += 1; @S } until n > 1 || @B; }", "{ let n = 0; do { n += 1; if @B { break; } @S } while n < 2; }",
    "try { @S if @B { throw @V; } @S } catch (error) { print([error]); @S }",
    "try { try { throw @N; } catch { @S throw; } } catch (error) { print([error]); }",
    "try { print(list[abs(@N)]); } catch { @S }", "switch @N { 0 => { @S } 1..4 => { @S } _ => { @S } }",
];

fn expand(rng: &mut fastrand::Rng, symbol: char, depth: usize) -> String {
    let (rules, leaves) = rules(symbol);
    let mut parts = rules[rng.usize(..if depth == 0 { leaves } else { rules.len() })].split('@');
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |code, part| {
        format!("{code}{}{}", expand(rng, part.chars().next().unwrap(), depth - 1), &part[1..])
    })
}

fn script(seed: u64) -> String {
    let rng = &mut fastrand::Rng::with_seed(seed);
    let statements: Vec<_> = (0..6).map(|_| expand(rng, 'S', 3)).collect();
    format!(
        r#"fn noted(n) {{ print(n); n }}
fn minus(a, b) {{ a - b }}
fn early(n) {{ for i in 0..3 {{ if i == n {{ return -1; }} }} n }}
fn run(x, y) {{
let list = [2, 0, 5]; let record = #{{ n: 1, a: 4 }}; let text = " ab"; let nothing = ();
{}
print([x, y, list, record, text]);
}}
run(2, 7); run(-3, 0);"#,
        statements.join("\n")
    )
}

#[test]
fn generated_scripts_agree() {
    assert_none(seeds(0..60).filter_map(|seed| difference(&script(seed))).take(3));
}
