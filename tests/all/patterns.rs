//! Regular expressions, and JavaScript's string methods. The expected answers are Node's.

use sketch::script::{Origin, Tier, with_deep_stack};

use crate::support::{Started, failure, printed};

/// Checks the value of some statements, as it is shown inside an array.
#[track_caller]
fn assert_gives(code: &str, expected: &str) {
    assert_eq!(printed(&format!("fn answer() {{ {code} }} print([answer()]);")), format!("[{expected}]"), "{code}");
}

#[test]
fn a_pattern_shows_its_source_and_flags() {
    assert_gives(r#"RegExp("a+", "yig").flags"#, r#""giy""#);
    assert_gives(r#"RegExp("a/[/]\n").source"#, r#""a\\/[/]\\n""#);
    assert_gives(r#"RegExp("").source"#, r#""(?:)""#);
    assert_gives(r#"RegExp(RegExp("a", "g")).global"#, "true");
    assert_gives(r#"RegExp(RegExp("a", "g"), "i").toString()"#, r#""/a/i""#);
}

#[test]
fn flags_look_arounds_and_back_references_work() {
    assert_gives(r#"RegExp("^b.c$", "ims").test("a\nB\nC\nd")"#, "true");
    assert_gives(r#"RegExp("^b").test("a\nb")"#, "false");
    assert_gives(r#"RegExp("\\p{Lu}+", "u").exec("aÉÖb")"#, r#"["ÉÖ"]"#);
    assert_gives(r#"RegExp("(?<=\\$)\\d+(?!\\.)").exec("5 $12")"#, r#"["12"]"#);
    assert_gives(r#"RegExp("(\\w)\\1").exec("hello")"#, r#"["ll", "l"]"#);
    assert_gives(r#"RegExp("(?:(a)|(b))+").exec("ab")"#, r#"["ab", (), "b"]"#);
    assert_gives(r#"RegExp("x").exec("ab")"#, "()");
    assert_gives(r#"RegExp("^\\d+$").test(12)"#, "true");
}

#[test]
fn last_index_follows_the_g_and_y_flags() {
    assert_gives(
        r#"let r = RegExp("é.", "g"); [r.exec("éaéb"), r.lastIndex, r.test("éaéb"), r.lastIndex, r.test("éaéb"), r.lastIndex]"#,
        r#"[["éa"], 2, true, 4, false, 0]"#,
    );
    assert_gives(r#"let r = RegExp("a"); r.lastIndex = 5; [r.test("a"), r.lastIndex]"#, "[true, 5]");
    assert_gives(
        r#"let r = RegExp("(b)|c", "y"); [r.test("abc"), { r.lastIndex = 1; r.exec("abc") }, r.exec("abc"), r.lastIndex]"#,
        r#"[false, ["b", "b"], ["c", ()], 3]"#,
    );
    assert_gives(r#"let r = RegExp("", "g"); r.lastIndex = 3; [r.test("ab"), r.lastIndex]"#, "[false, 0]");
    assert_gives(
        r#"let r = RegExp(".", "g"); r.lastIndex = 1; ["abc".matchAll(r), "abc".search(r), r.lastIndex, "abc".match(r), r.lastIndex]"#,
        r#"[[["b"], ["c"]], 0, 1, ["a", "b", "c"], 0]"#,
    );
    assert_gives(r#"let r = RegExp("a", "y"); r.lastIndex = 1; ["aaa".replace(r, "b"), r.lastIndex]"#, r#"["aba", 2]"#);
}

#[test]
fn strings_match_search_and_split() {
    assert_gives(r#""a1 b22".match(RegExp("([a-z])(\\d+)"))"#, r#"["a1", "a", "1"]"#);
    assert_gives(r#""a1 b22".match(RegExp("([a-z])(\\d+)", "g"))"#, r#"["a1", "b22"]"#);
    assert_gives(r#""ab".match(RegExp("x", "g"))"#, "()");
    assert_gives(r#""aab a".match(RegExp("a", "gy"))"#, r#"["a", "a"]"#);
    assert_gives(r#""aéb".match(RegExp("a*", "g"))"#, r#"["a", "", "", ""]"#);
    assert_gives(r#""a1 b".matchAll("([a-z])(\\d)?")"#, r#"[["a1", "a", "1"], ["b", "b", ()]]"#);
    assert_gives(r#"["é.b".search("b"), "ab".search("."), "ab".search("x")]"#, "[2, 0, -1]");
    assert_gives(r#""a, b;c".split(RegExp("(,)?[ ;]"))"#, r#"["a", ",", "b", (), "c"]"#);
    assert_gives(r#""a1b2c".split(RegExp("\\d", "y"), 2)"#, r#"["a", "b"]"#);
    assert_gives(r#""abc".split(RegExp("b*"))"#, r#"["a", "c"]"#);
    assert_gives(
        r#"["".split(RegExp("")), "".split(RegExp("a")), ",a,".split(RegExp(","))]"#,
        r#"[[], [""], ["", "a", ""]]"#,
    );
}

#[test]
fn details_have_the_index_and_the_named_groups() {
    assert_gives(
        r#"let m = RegExp("(?<n>\\d+)(?<unit>px)?").execDetails("é 12"); [m[0], m[2], m.length, m.index, m.input, m.groups.n, m.groups.unit]"#,
        r#"["12", (), 3, 2, "é 12", "12", ()]"#,
    );
    assert_gives(r#""ab".matchDetails("b").groups"#, "()");
    assert_gives(r#""é1 é2".matchAllDetails("\\d").map(|m| m.index)"#, "[1, 4]");
}

#[test]
fn replacements_take_templates_and_functions() {
    assert_gives(r#""a-b-c".replace(RegExp("-"), "+")"#, r#""a+b-c""#);
    assert_gives(r#""a-b-c".replaceFirst(RegExp("-", "g"), "[$&$$]")"#, r#""a[-$]b[-$]c""#);
    assert_gives(r#""ab".replace(RegExp("(a)(x)?"), "$2|$1|$01|$12|$3|$0|$<n>|$'|$")"#, r#""|a|a|a2|$3|$0|$<n>|b|$b""#);
    assert_gives(r#""ab".replace(RegExp("(?<n>b)"), "$<n>$<other>$<n")"#, r#""ab$<n""#);
    assert_gives(r#""ab".replace(RegExp("", "g"), "-")"#, r#""-a-b-""#);
    assert_gives(
        r#""é1 é22".replace(RegExp("(x)?(\\d+)", "g"), |all, x, digits, at, text| at + text.length)"#,
        r#""é7 é10""#,
    );
    assert_gives(r#""a".replace(RegExp("(?<n>a)"), |all, a, at, text, named| named.n + named.n)"#, r#""aa""#);
    assert_gives(r#""a.b.".replaceFirst(".", "$&$&$1")"#, r#""a..$1b.""#);
    assert_gives(r#""a.b.".replaceAll(".", |dot, at| at)"#, r#""a1b3""#);
}

#[test]
fn string_methods_convert_their_arguments() {
    assert_gives(
        r#"["hello".includes("h", 1), "a1".includes(1), "hello".startsWith("l", 2.9), "hello".endsWith("l", 4), "hello".endsWith("o", ())]"#,
        "[false, true, true, true, true]",
    );
    assert_gives(
        r#"["héllo".indexOf("l", -1), "héllo".indexOf("", 9), "héllo".lastIndexOf("l", 2), "héllo".lastIndexOf("l", NaN), "héllo".lastIndexOf("h", -5)]"#,
        "[2, 5, 2, 3, 0]",
    );
    assert_gives(
        r#"["abc".at(-1.5), "abc".at(3), "abc".at(), "abc".charAt(NaN), "abc".charAt(-0.5), "abc".charAt(-1), "abc".charAt("1")]"#,
        r#"["c", (), "a", "a", "a", "", "b"]"#,
    );
    assert_gives(r#"["abc".charCodeAt(3), "abc".codePointAt(3), "é".codePointAt()]"#, "[NaN, (), 233]");
    assert_gives(
        r#"["héllo".slice(1.5, -1.5), "héllo".slice((), 2), "héllo".substring(3, NaN), "héllo".substr(-3.5, 2.5), "héllo".substr(1, -1)]"#,
        r#"["éll", "hé", "hél", "ll", ""]"#,
    );
    assert_gives(
        r#"["7".padStart(3.9, 0), "7".padEnd(3, ()), "7".padStart(4, "ab"), "7".padEnd(3, ""), "ab".repeat(2.5), "ab".repeat(NaN)]"#,
        r#"["007", "7  ", "aba7", "7", "abab", ""]"#,
    );
    assert_gives(
        r#"["a,b".split(()), "abc".split("", 2), "é".toLocaleUpperCase(), " a ".trimLeft()]"#,
        r#"[["a,b"], ["a", "b"], "É", "a "]"#,
    );
    assert_gives(
        "[String.fromCharCode(72.9, 65641), String.fromCharCode(55357, 56832), String.fromCodePoint(128512), String.fromCharCode()]",
        r#"["Hi", "😀", "😀", ""]"#,
    );
}

#[test]
fn locale_compare_sorts_as_a_dictionary_does() {
    assert_gives(
        r#"["z", "Éa", "eb", "éa", "Ea", "ea", "a b", "a-b", "ab", "a1", "ß", "st", "Ñu", "nv"].sort(|a, b| a.localeCompare(b))"#,
        r#"["a b", "a-b", "a1", "ab", "ea", "Ea", "éa", "Éa", "eb", "Ñu", "nv", "ß", "st", "z"]"#,
    );
    assert_gives(
        r#"["a10", "a9", "a09b"].sort(|a, b| a.localeCompare(b, (), #{ numeric: true }))"#,
        r#"["a9", "a09b", "a10"]"#,
    );
    assert_gives(r#""É".localeCompare("e", "en", #{ sensitivity: "base" })"#, "0");
}

#[test]
fn loops_inside_loops_and_numbered_groups_keep_their_count() {
    assert_gives(r#"RegExp("(?:(?:\\d*?|é?A*)?b?)+b\\w", "").exec("Éba")"#, r#"["ba"]"#);
    assert_gives(r#"RegExp("^(?:(?:a|ab){2}c?)+$", "").exec("aabaa")"#, r#"["aabaa"]"#);
    assert_gives(r#"RegExp("^(?:(a|ab)+c?)+bb$", "").exec("aabb")"#, r#"["aabb", "a"]"#);
    assert_gives(r#"RegExp("(?:(?:a*)*)*b|(?:(?=a)|b*?)*c", "").exec("a")"#, "()");
    assert_gives(r#"RegExp("\\1a", "y").exec("a")"#, "()");
    assert_gives(r#"RegExp("(a)\\1", "y").exec("baa")"#, "()");
}

#[test]
fn rhai_methods_keep_their_meaning() {
    assert_gives(r#""a.b.".replace(".", "$&")"#, r#""a$&b$&""#);
    assert_gives(r#""a.b.".replace(".", |dot, at| at)"#, r#""a1b3""#);
    assert_gives(r#"["hello".index_of("l", -2), "a,b,c".split(",", 2)]"#, r#"[3, ["a", "b,c"]]"#);
}

#[test]
fn the_functions_of_p5_take_a_pattern_or_a_string() {
    assert_gives(r#"[match("aB", "(?i)b"), match("aB", RegExp("b", "i"))]"#, r#"[["B"], ["B"]]"#);
    assert_gives(r#"matchAll("aAa", RegExp("a", "i"))"#, r#"[["a"], ["a"]]"#);
    assert_gives(r#"split("a1b", RegExp("\\d"))"#, r#"["a", "b"]"#);
    let table = r#"let t = Table(); t.addColumn("n"); for n in ["Ab", "ab", "c"] { t.addRow([n]); }"#;
    assert_gives(
        &format!(r#"{table} [RegExp("^a", "gi"), "(?i)^a", "^a"].map(|p| t.matchRows(p, 0).length)"#),
        "[2, 2, 1]",
    );
}

#[test]
fn compiled_loops_see_what_a_replacement_changes() {
    let code = r#"let calls = [0]; let r = RegExp("a", "y"); let sum = 0; let count = |m| { calls[0] += 1; m };
        for i in 0..300 {
            "aa".replace("a", if i < 200 { "b" } else { count });
            r.lastIndex = i % 2;
            sum += r.lastIndex;
            "aa".replace(r, "b");
            sum += r.lastIndex + calls[0];
        }
        sum"#;
    assert_gives(code, &(150 + 450 + 100 * 101).to_string());
}

#[test]
fn a_long_text_gives_every_match_once() {
    let code = r#"let text = "é12 ".repeat(6000); let r = RegExp("(\\d+)+", "g"); let count = 0;
        while r.test(text) { count += 1; }
        [count, text.matchAllDetails(r).at(-1).index, text.replace(r, |m| [m, m][0] + m).length, text.split(r).length]"#;
    assert_gives(code, "[6000, 23997, 36000, 12001]");
}

#[test]
fn last_index_goes_back_with_a_snapshot() {
    let source = r#"let r = RegExp(".", "g"); fn draw() { print(r.exec("abc" + "d")[0]); }"#;
    with_deep_stack(|| {
        let origin = Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() };
        let mut started = Started::new(&origin, Tier::Eager).unwrap();
        assert_eq!(started.draw().unwrap(), "a");
        let snapshot = started.cx.snapshot();
        assert_eq!([started.draw().unwrap(), started.draw().unwrap()], ["b", "c"]);
        started.cx.return_to(&snapshot);
        assert_eq!(started.draw().unwrap(), "b");
    });
}

#[test]
fn bad_patterns_and_arguments_say_what_is_wrong() {
    for (code, words) in [
        (r#"RegExp("(a")"#, "pattern cannot be used"),
        (r#"RegExp("a", "x")"#, "no flag `x`"),
        (r#"RegExp("a", "gg")"#, "given twice"),
        (r#"RegExp("(".repeat(9000) + ")".repeat(9000))"#, "deeply nested"),
        (r#"RegExp("a|".repeat(9000))"#, "more than"),
        (r#"RegExp("(?:(a*){99999}){99999}").test("")"#, "memory"),
        (r#"RegExp("a").test(())"#, "a string"),
        (r#""a".matchAll(RegExp("a"))"#, "flag `g`"),
        (r#""a".replaceAll(RegExp("a"), "")"#, "flag `g`"),
        (r#""a".replace(RegExp("a"), |m| [m])"#, "must be a string"),
        (r#""a".repeat(1e4).replace(RegExp("", "g"), "$`$'")"#, "at most"),
        (r#""a".repeat(-1)"#, "0 or more"),
        (r#""a".localeCompare("b", "sv")"#, "\"en\""),
        ("String.fromCodePoint(1.5)", "No letter"),
    ] {
        let report = failure(&format!("{code};"));
        assert!(report.contains(words), "{code} gave: {report}");
    }
}
