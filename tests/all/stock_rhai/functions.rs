//! Calls each function that a stock engine has for arrays, strings, maps and ranges, with every mix of edge arguments.
//!
//! The list comes from the engine, so a function that we lack fails here until it is added or ruled out.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Blob, Dynamic, Engine, FnPtr, INT, ImmutableString, Map};

use super::{assert_none, printed_by_rhai};
use crate::support::outcome;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Type {
    Array,
    Text,
    Map,
    Range,
    InclusiveRange,
    Integer,
    Character,
    Unit,
    Any,
    Function,
    Blob,
}

impl Type {
    fn of(id: TypeId) -> Option<Self> {
        let known = [
            (TypeId::of::<Array>(), Self::Array),
            (TypeId::of::<ImmutableString>(), Self::Text),
            (TypeId::of::<Map>(), Self::Map),
            (TypeId::of::<Range<INT>>(), Self::Range),
            (TypeId::of::<RangeInclusive<INT>>(), Self::InclusiveRange),
            (TypeId::of::<INT>(), Self::Integer),
            (TypeId::of::<char>(), Self::Character),
            (TypeId::of::<()>(), Self::Unit),
            (TypeId::of::<Dynamic>(), Self::Any),
            (TypeId::of::<FnPtr>(), Self::Function),
            (TypeId::of::<Blob>(), Self::Blob),
        ];
        known.iter().find(|entry| entry.0 == id).map(|entry| entry.1)
    }

    fn samples(self) -> &'static [&'static str] {
        match self {
            Self::Array => &["[]", "[7]", "[3, 1, 1, 4, -2]", r#"["b", "é", "", "b"]"#, "[true, false]", "[[1]]"],
            Self::Text => &[r#""""#, r#""l""#, r#""lo""#, r#"" Hello,  lo ""#, r#""éß日l😀""#, r#""-12""#],
            Self::Map => &["#{}", "#{ l: 1 }", r#"#{ z: 3, lo: 1, "é": 2 }"#, r#"#{ l: [1, ()], a: #{ b: "c" } }"#],
            Self::Range => &["0..0", "1..3", "3..1", "-2..2", "1..-1", "-3..-1", "2..99", "50..99"],
            Self::InclusiveRange => &["0..=0", "1..=3", "3..=1", "-2..=2", "1..=-1", "-3..=-1", "2..=99"],
            Self::Integer => &["0", "1", "2", "5", "99", "-1", "-2", "-99"],
            Self::Character => &["'l'", "'日'", "' '"],
            Self::Unit => &["()"],
            Self::Any => &["1", r#""b""#, "()", "true"],
            Self::Function | Self::Blob => &[],
        }
    }
}

/// A function's name, and the types of its receiver and arguments.
type Signature = (String, Vec<Type>);

/// Whether the corners in `docs/language.md` set a function aside.
fn is_ruled_out((name, types): &Signature) -> bool {
    types.contains(&Type::Blob)
        || match (name.as_str(), &types[..]) {
            ("to_blob" | "parse_json" | "pop" | "min" | "max", [Type::Text, ..]) => true,
            ("==" | "!=", [Type::Array | Type::Map, ..]) => true,
            // These start from the first item, or pass the item where Rhai passes the index.
            ("reduce" | "reduce_rev", [_, _]) | ("for_each", _) => true,
            ("get_fn_metadata_list", _) | ("range", [Type::Range, _]) => true,
            // Every case is shown through `print`.
            ("print" | "debug", _) => true,
            _ => false,
        }
}

/// Whether the corners set one call aside: an empty string to look for is treated as in JavaScript.
fn looks_for_nothing(name: &str, values: &[&str]) -> bool {
    matches!(name, "split" | "split_rev" | "index_of" | "replace") && values.get(1) == Some(&r#""""#)
}

const NAMED_FUNCTIONS: &str = r#"
    fn is_one(item) { item == 1 }
    fn is_late(item, index) { index > 1 }
    fn is_this_one() { this == 1 }
    fn joined(so_far, item) { `${so_far}/${item}` }
    fn falling(a, b) { if `${a}` > `${b}` { -1 } else if `${a}` < `${b}` { 1 } else { 0 } }
    fn alike(a, b) { `${a}` == `${b}` }
"#;

/// The ways to write the callback of a function.
fn callbacks(name: &str, receiver: Type, by_name: bool) -> &'static [&'static str] {
    match (name, receiver, by_name) {
        (_, Type::Map, _) => &["|key, value| value == 1", r#"|key| key > "m" || this == 1"#, r#"Fn("alike")"#],
        ("reduce" | "reduce_rev", _, true) => &[r#""joined""#],
        ("reduce" | "reduce_rev", ..) => &["joined", "|sum| `${sum}${this}`", "|sum, item, i| `${sum}${item}${i}`"],
        ("sort", _, true) => &[r#""falling""#],
        ("sort" | "sort_by" | "order" | "order_by", ..) => &["falling", "|a, b| falling(b, a)"],
        ("dedup", _, true) => &[r#""alike""#],
        ("dedup", ..) => &["alike", "|a, b| a == 3"],
        ("zip", ..) => &["joined", "|a, b, i| [a, b, i]"],
        ("find_map", ..) => &["|item| if item != 3 { [item] }", "|| this", "|item, i| if i > 1 { i }"],
        (_, _, true) => &[r#""is_one""#, r#""is_late""#],
        _ => &["|item| item != 1", "|item, i| i % 2 == 1", "|| this == 1", "is_one", r#"Fn("is_this_one")"#],
    }
}

fn signatures(receiver: Type) -> Vec<Signature> {
    let describe = |function: rhai::FuncInfo| {
        let (name, ids) = (function.metadata.name.to_string(), &function.metadata.param_types);
        (Type::of(*ids.first()?) == Some(receiver)).then(|| {
            let types = ids.iter().map(|&id| Type::of(id).unwrap_or_else(|| panic!("`{name}` takes a new type")));
            (name.clone(), types.collect())
        })
    };
    let mut signatures: Vec<Signature> = Engine::new().collect_fn_metadata(None, describe, true);
    signatures.retain(|signature| !is_ruled_out(signature));
    signatures.sort();
    signatures
}

/// A script that prints a line for each mix of samples, which are in `v0`, `v1` and so on. The receiver's loop is the
/// innermost, so that each call gets a fresh one.
fn script(samples: &[&[&str]], body: &str) -> String {
    let names = (0..samples.len()).map(|index| format!("v{index}")).collect::<Vec<_>>().join(", ");
    let mut code = format!("try {{ print(attempt({names})); }} catch {{ print(\"error\"); }}");
    for (index, samples) in samples.iter().enumerate() {
        code = format!("for v{index} in [{}] {{ {code} }}", samples.join(", "));
    }
    format!("{NAMED_FUNCTIONS}\nfn attempt({names}) {{ {body} }}\n{code}")
}

/// The samples behind one line of what `script` prints.
fn values_at<'a>(samples: &[&[&'a str]], mut line: usize) -> Vec<&'a str> {
    let pick = |samples: &&[&'a str]| {
        let value = samples[line % samples.len()];
        line /= samples.len();
        value
    };
    samples.iter().map(pick).collect()
}

/// How many cases were compared, and the first few that differ. Where Rhai gives an error, we may accept more.
fn compare(name: &str, call: &str, samples: &[&[&str]]) -> (usize, Vec<String>) {
    let mut source = script(samples, &format!("let result = {call}; [result, v0]"));
    // What only changes its receiver gives `()` in Rhai, and may give the receiver here.
    if name == "+=" || printed_by_rhai(&source).lines().all(|line| line == "error" || line.starts_with("[(), ")) {
        source = script(samples, &format!("{call}; [v0]"));
    }
    let expected = printed_by_rhai(&source);
    let actual = match outcome(&source) {
        Ok(actual) => actual,
        Err(error) => return (0, vec![error]),
    };
    assert_eq!(expected.lines().count(), actual.lines().count(), "{source}");
    let lines = expected.lines().zip(actual.lines()).enumerate();
    let cases = lines.map(|(line, results)| (values_at(samples, line), results));
    let cases: Vec<_> =
        cases.filter(|(values, (rhai, _))| *rhai != "error" && !looks_for_nothing(name, values)).collect();
    assert!(!cases.is_empty(), "Rhai refuses every case of {source}");
    // Characters are strings here, so they get quotes, and whole numbers get no decimal point.
    let plain = |line: &str| match name {
        "get" | "chars" | "get$chars" | "to_chars" => line.replace('"', ""),
        "parse_float" => line.replace(".0,", ","),
        _ => line.to_owned(),
    };
    let differing = cases.iter().filter(|(_, (rhai, ours))| plain(rhai) != plain(ours)).take(2);
    let shown =
        differing.map(|(values, (rhai, ours))| format!("{call} with {}: Rhai {rhai}, ours {ours}", values.join(" ; ")));
    (cases.len(), shown.collect())
}

/// The calls to try for a signature, each with the samples of its variables.
fn calls((name, types): &Signature) -> Vec<(String, Vec<&'static [&'static str]>)> {
    // An array method that takes a string takes it as the name of a function.
    let is_callback = |ty: Type| ty == Type::Function || (types[0], ty) == (Type::Array, Type::Text);
    let samples: Vec<_> = types.iter().filter(|&&ty| !is_callback(ty)).map(|ty| ty.samples()).collect();
    let written = |callback: &str| {
        let mut variables = (1..).map(|index| format!("v{index}"));
        let argument = |&ty: &Type| if is_callback(ty) { callback.to_owned() } else { variables.next().unwrap() };
        let arguments = types[1..].iter().map(argument).collect::<Vec<_>>().join(", ");
        match name.strip_prefix("get$") {
            Some("chars") => "{ let all = []; for letter in v0.chars { all.push(letter); } all }".to_owned(),
            Some(property) => format!("v0.{property}"),
            None if name == "chars" => {
                format!("{{ let all = []; for it in v0.chars({arguments}) {{ all.push(it); }} all }}")
            }
            None if name == "+=" => format!("{{ v0 += {arguments}; }}"),
            None if name.starts_with("parse_") => format!("{name}(v0, {arguments})").replace(", )", ")"),
            None if name.starts_with(char::is_alphabetic) => format!("v0.{name}({arguments})"),
            None => format!("v0 {name} {arguments}"),
        }
    };
    let choices = match types.iter().find(|&&ty| is_callback(ty)) {
        Some(&ty) => callbacks(name, types[0], ty == Type::Text),
        None => &[""],
    };
    choices.iter().map(|callback| (written(callback), samples.clone())).collect()
}

fn check(receiver: Type, at_least: usize) {
    let signatures = signatures(receiver);
    assert!(signatures.len() >= at_least, "the engine lists only {signatures:?}");
    let (mut total, mut differences) = (0, Vec::new());
    for signature in &signatures {
        for (call, samples) in calls(signature) {
            let (count, differing) = compare(&signature.0, &call, &samples);
            total += count;
            differences.extend(differing);
        }
    }
    println!("{receiver:?}: {} signatures, {total} cases", signatures.len());
    assert_none(differences.into_iter());
}

#[test]
fn array_functions_agree() {
    check(Type::Array, 60);
}

#[test]
fn string_functions_agree() {
    check(Type::Text, 60);
}

#[test]
fn map_functions_agree() {
    check(Type::Map, 15);
}

#[test]
fn range_functions_agree() {
    check(Type::Range, 10);
    check(Type::InclusiveRange, 10);
}

#[test]
fn slices_of_strings_agree() {
    for range in [Type::Range, Type::InclusiveRange] {
        assert_none(compare("[]", "v0[v1]", &[&Type::Text.samples()[2..], range.samples()]).1.into_iter());
    }
}
