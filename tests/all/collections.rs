//! `Map`, `Set`, `JSON` and the functions of `Object`.

use sketch::runtime::{Access, Change, Query, Reload};
use sketch::script::{Tier, TweakValue, with_deep_stack};
use sketch::value::Heap;

use crate::support::{Session, failure, printed};

/// `expected` is what Node prints for the same program in JavaScript. For `union` and the like, it follows ES2025.
#[track_caller]
fn check(source: &str, expected: &str) {
    assert_eq!(printed(&format!("fn show(value) {{ print(JSON.stringify(value)); }}\n{source}")), expected);
}

#[test]
fn maps_keep_keys_of_any_kind_in_order() {
    check(
        r#"let m = Map([["b", 1], [2, 2]]); m.set("2", 3).set("b", 4).set(true, 5); show([m.entries(), m.size, m.get(2), m.get(9)]);"#,
        r#"[[["b",4],[2,2],["2",3],[true,5]],4,2,null]"#,
    );
    check(
        "let m = Map([[1, 1], [2, 2]]); show([m.delete(1), m.delete(1), m.set(1, 3).keys(), Map(m).values()]);",
        "[true,false,[2,1],[2,3]]",
    );
    check(
        r#"let a = [1]; let m = Map([[a, 1], [0 / 0, 2], [-0.0, 3], ["ab", 4], [(), 5]]); let s = "a";
         show([m.get(a), m.has([1]), m.get(sqrt(-1)), m.get(0), 1 / m.keys()[2] > 0, m.get(s + "b"), () in m]);"#,
        "[1,false,2,3,true,4,true]",
    );
    check(
        r#"let out = []; Map([["a", 1], ["b", 2]]).forEach(|v, k, m| out.push(k + v + m.size)); show(out);"#,
        r#"["a12","b22"]"#,
    );
}

#[test]
fn sets_hold_each_item_once() {
    check(
        r#"let s = Set("banana"); show([s.values(), s.size, "n" in s, "x" in s, s.add("b").add("z").keys(), Set([1]).entries()]);"#,
        r#"[["b","a","n"],3,true,false,["b","a","n","z"],[[1,1]]]"#,
    );
    check(
        "let a = Set([4, 3, 2, 1]); let b = Set([1, 5, 3]);
         show([a.union(b), a.intersection(b), a.difference(b), a.symmetricDifference(b)].map(|s| Array.from(s)));",
        "[[4,3,2,1,5],[1,3],[4,2],[4,2,5]]",
    );
    check(
        "let a = Set([1]); let b = Set([2, 1]); show([a.isSubsetOf(b), b.isSubsetOf(a), b.isSupersetOf(a), a.isDisjointFrom(b)]);",
        "[true,false,true,false]",
    );
    check(
        "let m = Map([[1, 2], [3, 4], [5, 6]]); m.delete(3); show([Array.from(m), Array.from(Set([7, 8]), |x, i| x * i)]);",
        "[[[1,2],[5,6]],[0,8]]",
    );
}

#[test]
fn loops_see_what_their_bodies_add_and_delete() {
    check(
        "let s = Set([1, 2, 3]); let out = []; for x in s { out.push(x); s.delete(x); s.delete(2); if x < 9 { s.add(x + 4); } } show(out);",
        "[1,3,5,7,9,11]",
    );
    check(
        "let s = Set([1, 2]); let out = []; s.forEach(|x| { out.push(x); if x == 1 { s.clear(); s.add(7); } }); show(out);",
        "[1,7]",
    );
    check(
        "let m = Map(); let sum = 0; let kept = [];
         for i in 0..3000 { m.set(i, i * 2); }
         for pair in m {
             kept.push(pair);
             sum = (sum * 31 + pair[1] + kept[0][1]) % 1000003;
             for k in 1..4 { m.delete((pair[0] * 7 + k * 501) % 3000); }
             if pair[0] % 3 > 0 { m.delete(pair[0]); }
             if pair[0] % 10 == 0 { m.set(pair[0] + 3001, 1); }
         }
         show([sum, m.size, kept.length, m.keys().slice(-3)]);",
        "[502368,276,1577,[5811,5871,5931]]",
    );
    check(
        r#"fn total(items) { let sum = ""; for a in items { for b in items { sum += a + b; } } sum }
         show([["a", "b"], Set("cd"), "ef", Set([1, 2]), 0..2].map(total));"#,
        r#"["aaabbabb","cccddcdd","eeeffeff","2334","0112"]"#,
    );
}

#[test]
fn fields_are_listed_in_javascripts_order() {
    check(
        r#"let n = 1; show(#{ z: 1, y: n, "10": 2, "9": [#{ b: 1, a: 2 }], "01": 3, "-1": 4, a: #{ d: 1, c: 2 } });"#,
        r#"{"9":[{"b":1,"a":2}],"10":2,"z":1,"y":1,"01":3,"-1":4,"a":{"d":1,"c":2}}"#,
    );
    check(
        "let n = 1; show(Object.keys(#{ z: |b, a| a, y: n | 2, x: `${#{ q: 1, p: 2 }.p}`, w: max(n, n), v: || |c, d| c, u: 0 }));",
        r#"["z","y","x","w","v","u"]"#,
    );
    check(
        r#"let m = #{ d: 1, c: 2, b: 3, a: 4 }; m.remove("d"); m.d = 5; m["c"] = 6; show([m.copy(), m + #{ z: 1, e: 2, b: 0 }]);"#,
        r#"[{"c":6,"b":3,"a":4,"d":5},{"c":6,"b":0,"a":4,"d":5,"z":1,"e":2}]"#,
    );
    check(
        r#"show([Object.entries([7, 8]), Object.values("hé"), Object.keys(5), Object.entries(createVector(1, 2))]);"#,
        r#"[[["0",7],["1",8]],["h","é"],[],[["x",1],["y",2],["z",0]]]"#,
    );
    check(
        "fn Dot.constructor() { this.y = 1; this.x = 2; } show(Object.assign(Dot(), (), #{ w: 1, y: 3 }, [9]));",
        r#"{"0":9,"y":3,"x":2,"w":1}"#,
    );
    check(
        r#"show([Object.fromEntries(Map([["b", 1], [2, 2], [true, 3]])), Object.hasOwn(#{ a: () }, "a"), Object.hasOwn([1], 1)]);"#,
        r#"[{"2":2,"b":1,"true":3},true,false]"#,
    );
    check(
        "let a = [1]; let m = #{ b: a, a: Map([[a, Set([a])]]) }; m.me = m; let c = structuredClone(m); c.b.push(2);
         show([a, c.me == c, c.a.get(c.b).values(), Object.keys(c)]);",
        r#"[[1],true,[[1,2]],["b","a","me"]]"#,
    );
}

#[test]
fn json_is_written_and_read_as_javascript_does() {
    check(
        r#"show([1e21, 1e-7, -0.0, 0 / 0, 1 / 0, 123456789012345680000.0, "a\"\\\n\x01\x7fé", || 1, #{ f: || 1 }, Map([[1, 2]]), Set()]);"#,
        "[1e+21,1e-7,0,null,null,123456789012345680000,\"a\\\"\\\\\\n\\u0001\x7fé\",null,{},{},{}]",
    );
    check(
        r#"show(JSON.stringify(#{ b: [], a: [1, #{}, "[\\\",:"], c: #{ d: () } }, (), 2));"#,
        r#""{\n  \"b\": [],\n  \"a\": [\n    1,\n    {},\n    \"[\\\\\\\",:\"\n  ],\n  \"c\": {\n    \"d\": null\n  }\n}""#,
    );
    check(
        r#"show([JSON.stringify([1], (), "-"), JSON.stringify([1], (), 20), JSON.stringify([1], (), 0), JSON.stringify(|| 1)]);"#,
        r#"["[\n-1\n]","[\n          1\n]","[1]",null]"#,
    );
    check(
        r#"print(JSON.stringify(#{ a: 1, b: #{ c: 2, a: 3 }, "1": 4 }, ["b", "a", 1, "b", "z"]));"#,
        r#"{"b":{"a":3},"a":1,"1":4}"#,
    );
    check(
        r#"let change = |k, v| if k == "b" || k == "0" { () } else if type_of(v) == "number" { k + v } else { v };
         print(JSON.stringify(#{ a: 1, b: 2, c: [3, 4], d: () }, change));"#,
        r#"{"a":"a1","c":[null,"14"],"d":null}"#,
    );
    check(
        "fn A.toJSON() { [1] } fn B.constructor() { this.a = A(); } show([B(), B(), #{ n: 2, toJSON: || this.n }]);",
        r#"[{"a":[1]},{"a":[1]},2]"#,
    );
    check(
        r#"show(JSON.parse(` {"z": [1e2, null, "\u00e9\ud83d\ude00"], "a": 1, "3": true, "z2": 0.1, "a": 2} `));"#,
        r#"{"3":true,"z":[100,null,"é😀"],"a":2,"z2":0.1}"#,
    );
}

#[test]
fn a_date_is_written_as_its_iso_string() {
    check("show([Date(86400000), Date(0 / 0)]);", r#"["1970-01-02T00:00:00.000Z",null]"#);
}

#[test]
fn a_cloned_date_equals_its_original_to_the_millisecond() {
    assert_eq!(printed("let d = structuredClone(Date(1)); print(d.equals(Date(1)), d.equals(Date(2)));"), "true false");
}

#[test]
fn collections_are_printed_named_copied_and_compared() {
    let source = r#"let m = Map([["a", Set([1, "b"])]]); m.set(m, 2); print(m, type_of(m), type_of(Set()), type_of(#{}));
        let s = Set([1, 2]); let t = s.copy(); t.add(3);
        print(s, s.equals(Set([2, 1])), s.equals(t), Map([[1, [2]]]).equals(Map([[1, [2]]])), m.equals(m.copy()));"#;
    assert_eq!(printed(source), "Map {\"a\" => Set {1, \"b\"}, … => 2} Map Set map\nSet {1, 2} true false true true");
}

#[test]
fn a_key_constant_is_found_by_its_name_and_by_its_code() {
    let source = r#"let held = Set([LEFT_ARROW, 39]); print(37 in held, "ArrowLeft" in held, RIGHT_ARROW in held);
        held.delete(37); held.delete(RIGHT_ARROW); print(held.size, LEFT_ARROW in held);"#;
    assert_eq!(printed(source), "true true true\n0 false");
}

#[test]
fn a_sketchs_own_names_win() {
    for source in [
        "fn Map.constructor() { this.n = 4; } print(Map().n);",
        "fn Set.n() { 4 } print(Set().n());",
        "fn Map(n) { n * 2 } print(Map(2));",
        "fn Map.twice() { this.n * 2 } print(#{ n: 2 }.twice());",
        "fn map.twice() { this.n * 2 } print(#{ n: 2 }.twice() + Map().size);",
        "fn Map.twice() { this.size * 2 } print(Map([[1, 1], [2, 2]]).twice());",
        "fn Set.first() { this.values()[0] } print(Set([4]).first());",
        "let JSON = #{ parse: || 4 }; print(JSON.parse());",
    ] {
        assert_eq!(printed(source), "4", "{source}");
    }
}

#[test]
fn rhais_own_methods_stay_sorted() {
    assert_eq!(printed("let m = #{ b: 1, a: 2 }; print(m.keys(), m.to_json());"), r#"["a", "b"] {"a":2,"b":1}"#);
}

#[test]
fn mistakes_are_explained() {
    for (source, part) in [
        (r#"JSON.parse("[1,\n 2,]");"#, "line 2 column 4"),
        (r#"JSON.parse("[".repeat(1e6));"#, "not JSON"),
        ("let a = []; a.push(#{ a: a }); JSON.stringify(a);", "holds itself"),
        ("JSON.stringify(1, |k, v| [v]);", "nested"),
        (r#"fn A.toJSON() { this.lost } JSON.stringify(A());"#, "`lost`"),
        ("Map([1]);", "[key, value]"),
        ("Set(0..1e12);", "at most"),
        ("Set(3);", "an array"),
        ("Map([[0, 1]])[0];", ".get(key)"),
        ("Set().union([1]);", "a Set"),
        ("structuredClone([|| 1]);", "a function"),
        ("Object.keys(());", "a map"),
        ("let m = #{ ab: 1, ab: 2 };", "literal: ab."),
    ] {
        let report = failure(source);
        assert!(report.contains(part), "{source}\n{report}");
    }
    assert_eq!(printed(r#"try { JSON.parse("{"); } catch (problem) { print("line 1" in problem); }"#), "true");
}

#[test]
fn deep_values_need_no_stack() {
    let source = "let a = []; for i in 0..50000 { a = [a]; } print(JSON.stringify(structuredClone(a)).length);";
    assert_eq!(printed(source), "100002");
}

#[test]
fn what_a_collection_or_a_replacer_holds_is_not_freed() {
    let source = r#"fn draw() {
        let sum = "";
        for pair in Map([[["a" + 1], Set([["b" + 2]])], [["c" + 3], Set([["d" + 4]])]]) {
            pair[1].forEach(|item| { for i in 0..3 { sum += pair[0][0] + [item[0]][0]; } });
        }
        print(sum, JSON.stringify([1, 2], |k, v| { for i in 0..2 { [i]; } if v == 1 { [[3], #{ a: [4] }] } else { v } }));
    }"#;
    with_deep_stack(|| {
        let origin = sketch::script::Origin::Text { name: "test.rhai".to_owned(), text: source.to_owned() };
        let mut started = crate::support::Started::new(&origin, Tier::Interpreter).unwrap();
        started.cx.heap.attention.store(true, std::sync::atomic::Ordering::Relaxed);
        let (output, collections) = Heap::collecting_at_every_poll(|| started.draw().unwrap());
        assert_eq!(output, r#"a1b2a1b2a1b2c3d4c3d4c3d4 [[[3],{"a":[4]}],2]"#);
        assert!(collections > 10);
    });
}

const COUNTING: &str = r#"let seen = Map(); let order = #{ z: 0, y: 0, x: 0 };
    fn draw() {
        seen.set("k" + frameCount, [frameCount]).delete("k" + (frameCount - 2));
        let oldest = Object.keys(order)[0];
        order.remove(oldest);
        order[oldest] = 0;
        print(seen, Object.keys(order));
    }"#;

#[test]
fn collections_and_key_order_survive_a_reload_and_go_back() {
    with_deep_stack(|| {
        let mut session = Session::start(COUNTING, Tier::Eager).unwrap();
        session.advance(40).unwrap();
        session.sketch.seek(30).unwrap();
        session.take_output();
        session.advance(1).unwrap();
        assert_eq!(session.take_output(), r#"Map {"k30" => [30], "k31" => [31]} ["y", "x", "z"]"#);
        let reload = session.save(&COUNTING.replace("print(seen,", "print(seen.keys(),")).unwrap();
        assert!(matches!(reload, Reload::Swapped(_)));
        session.take_output();
        session.advance(1).unwrap();
        assert_eq!(session.take_output(), r#"["k31", "k32"] ["x", "z", "y"]"#);
    });
}

#[test]
fn saved_files_keep_the_order_of_keys() {
    with_deep_stack(|| {
        let source =
            r#"fn setup() { saveJSON(#{ b: [1e21], a: #{} }, "d.json"); print(Object.keys(loadJSON("d.json"))); }"#;
        let session = Session::start(source, Tier::Eager).unwrap();
        assert_eq!(session.take_output(), r#"["b", "a"]"#);
        let text = std::fs::read_to_string(session.folder.path().join("d.json")).unwrap();
        assert_eq!(text, "{\n  \"b\": [\n    1e+21\n  ],\n  \"a\": {}\n}");
    });
}

#[test]
fn the_inspector_lists_members_and_changes_a_maps_values() {
    with_deep_stack(|| {
        let source =
            r#"let m = Map([["a", 5], [0, 0], [7, 6]]); m.delete(0); let s = Set([8]); fn draw() { print(m); }"#;
        let mut session = Session::start(source, Tier::Eager).unwrap();
        let mut query = Query { rows: 0..20, ..Query::default() };
        let closed = session.sketch.inspect(&query).rows;
        query.open.extend(closed.into_iter().map(|row| row.path));
        let rows = session.sketch.inspect(&query).rows;
        let shown: Vec<_> = rows.iter().map(|row| format!("{}: {}", row.label, row.text)).collect();
        assert_eq!(shown, ["m: Map of 2", "\"a\": 5", "7: 6", "size: 2", "s: Set of 1", "0: 8", "size: 1"]);
        assert_eq!([rows[2].access, rows[5].access], [Access::Live, Access::ReadOnly]);
        session.sketch.change(Change { path: rows[2].path.clone(), setting: TweakValue::Number(9.0) }).unwrap();
        session.take_output();
        session.advance(1).unwrap();
        assert_eq!(session.take_output(), r#"Map {"a" => 5, 7 => 9}"#);
    });
}
