//! Parts of the language that the generated scripts do not reach.

use sketch::script::{Tier, with_deep_stack};

use super::{assert_none, difference};
use crate::support::{Session, failure, printed};

#[test]
fn snippets_agree() {
    let snippets = [
        r#"let s = "héllo"; print([s[1..-1], s[-3..], s[..2], s[..=-2], s[2..], s[9..12]]);"#,
        "for r in [1..3, 1..=3, 2..3] { print(switch r { 1..3 => 1, 1..=3 => 2, _ => 3 }); }",
        "print(switch 3..3 { 3..3 => 1, _ => 2 });",
        "for n in [2.5, 3, 7] { print(switch n { 1..3 => 1, 5.. => 2, _ => 3 }); }",
        "for r in [1..3, 1..=3, 2..3] { print([r == (1..3), r != (1..3), r in [1..3]]); }",
        r#"let s = "a-b"; make_upper(s); replace(s, "-", "+"); pad(s, 5, '.'); print(s);"#,
        r#"let m = #{ s: [" a "] }; m.s[0].trim(); print(m);"#,
        "let a = [1, 2]; truncate(a, 1); print([a, len(a)]);",
        r#"fn big(n) { n > 1 } print("a big one".index_of("big"));"#,
        "let sum = 0; [1, 2].for_each(|| sum += this); print(sum);",
        "fn twice() { this * 2 } let n = 4; print([n.twice(), n.call(twice)]);",
        "let m = #{ n: 1, up: |by| this.n += by }; m.up(2); print(m.n);",
        "fn f() { try { 1 } catch { 2 } } print([f()]);",
        "print([while false {}, for i in 0..3 { if i == 1 { break i; } }]);",
        "fn f() { let x = 1; } fn g() { 5; } fn h() { return; } print([f(), g(), h()]);",
        r#"print([1 == "1", () == (), true != 1, 0x1f, 0b11, 1_000, -2 ** 2, 2 ** 3 ** 2, -7 % 3, 1.5 * 3]);"#,
        r##"print(#"a\n"b""#); print("\u00e9\x41\t|"); print(`a${1}${`b${2}`}`);"##,
        r#"print([type_of("a"), type_of([]), type_of(#{}), type_of(()), type_of(true), type_of(|| 1)]);"#,
    ];
    assert_none(snippets.into_iter().filter_map(difference));
}

#[test]
fn index_of_finds_an_item_before_it_calls_a_function() {
    let source = r#"fn long(s) { s.len > 4 } fn start() { print("called"); }
        print(["a", "longer", "long"].index_of("long"), ["a", "longer"].index_of("long"), ["a"].index_of("start"));"#;
    assert_eq!(printed(source), "2 1 -1");
}

#[test]
fn a_slice_that_starts_before_the_string_is_an_error() {
    assert!(failure(r#"print("abc"[-4..2]);"#).contains("`-4..2` cannot be taken from this string"));
}

#[test]
fn timestamps_add_subtract_and_compare_in_seconds() {
    let source = "let a = timestamp(); let b = a; b += 2; let c = b - 0.5;
        print(b - a, a - c, a < b, b <= c, b > c, a >= a, a.equals(b), type_of(a));
        for i in 0..3 { print(a + i == b, a + i != b); }";
    assert_eq!(printed(source), "2 -1.5 true false true true false timestamp\nfalse true\nfalse true\ntrue false");
}

#[test]
fn timestamps_follow_the_clock_of_the_sketch() {
    let source = "let start; fn draw() {
        frameRate(10);
        if frameCount == 3 { start = timestamp(); }
        if frameCount == 8 { print(round(start.elapsed, 6), round(start.elapsed(), 6), round(timestamp() - start, 6)); }
    }";
    with_deep_stack(|| {
        let mut session = Session::start(source, Tier::Eager).unwrap();
        session.advance(8).unwrap();
        assert_eq!(session.take_output(), "0.5 0.5 0.5");
    });
}
