//! Array methods whose function is written in the call, against the built-ins that Rhai's engine runs.

use super::agreed_transcript;
use crate::support::printed;

const CALLS: [&str; 9] = [
    "forEach(F)",
    "map(F)",
    "filter(F)",
    "some(F)",
    "every(F)",
    "find(F)",
    "findIndex(F)",
    "reduce(|sum, n, i, all| sum + int(B), 0)",
    "reduce(|sum, n, i, all| sum + int(B))",
];

#[test]
fn a_function_may_change_the_array_or_fail_midway() {
    for body in [
        "n % 3 == 1",
        "{ if i == 4 { all.pop(); all.pop(); } n > 99 }",
        "{ if i == 4 { all.length = 2; } n < 99 }",
        "{ all.push(n); n > 99 }",
        "{ if i + 1 < all.length { all[i + 1] += n; } n > 20 }",
        "{ if round == 35 && i == 5 { throw `at ${n}`; } n < 99 }",
        "if round == 35 { n } else { n > 99 }",
        "{ seen += n; if n > 6 { return true; } false }",
    ] {
        for call in CALLS {
            let call = call.replace('F', "|n, i, all| B").replace('B', body);
            agreed_transcript(&format!(
                "fn draw() {{ for round in 0..40 {{ let items = [1, 2, 3, 4, 5, 6, 7, 8]; let seen = 0;
                    const answer = items.{call}; if round > 33 {{ print(answer, items, seen); }} }} }}"
            ));
        }
    }
}

#[test]
fn a_method_of_the_same_name_is_still_called() {
    let lines = agreed_transcript(
        "fn Bag.constructor() {}
        fn Bag.map(change) { change.call(21) }
        fn Array.filter(test) { \"mine\" }
        fn draw() { for i in 0..400 { const it = if i < 399 { [i] } else { Bag() };
            const doubled = it.map(|n| n * 2); if i > 397 { print(doubled, [1].filter(|n| true)); } } }",
    );
    assert_eq!(lines[..2], ["[796] mine", "42 mine"]);
}

#[test]
fn sorting_by_a_difference_orders_as_the_function_would() {
    for keys in [
        "3, -1, 0, -0.0, 2, 0, -1, 3",
        "1e308, -1e308, 1 / 0, 5e-324, 0, 1 / 0, -1 / 0",
        "1 + 2 ** -51, 1 + 2 ** -52, 1, -1, -1 - 2 ** -52, 1 + 2 ** -52, 0, -5e-324",
        "2, 0 / 0, 1, 3",
        "2, \"1\", 3",
    ] {
        for difference in ["a.key - b.key", "b.key - a.key", "abs(a.key - mid) - abs(b.key - mid)", "a.key - b.place"] {
            // A second statement hides the difference, so the function is called for each pair.
            let [direct, hidden] =
                [difference.to_owned(), format!("{{ const gap = {difference}; gap }}")].map(|body| {
                    printed(&format!(
                        "let mid = 1; let items = [{keys}].map(|key, place| #{{ key: key, place: place }});
                    try {{ items.sort(|a, b| {body}); }} catch {{ print(\"failed\"); }}
                    print(items.map(|item| item.place));"
                    ))
                });
            assert_eq!(direct, hidden, "{difference} of {keys}");
        }
    }
    assert_eq!(
        printed("print([[2, 0], [1, 1], [2, 2], [1, 3]].sort(|a, b| b[0] - a[0]).map(|it| it[1]));"),
        "[0, 2, 1, 3]"
    );
}
