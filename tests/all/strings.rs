//! Strings that share buffers, against a plain list of letters.

use fastrand::Rng;
use sketch::value::{Heap, Value};

use crate::support::printed;

const ALPHABETS: [&str; 4] = ["ab", "abcdefghijklmnopqrstuvwxyz’", "жя語", "a\0é語🙂"];

type Modelled = (Value, Vec<char>);

fn fresh(heap: &mut Heap, random: &mut Rng, alphabet: &[char]) -> Modelled {
    let length = if random.u8(..8) == 0 { random.usize(..200) } else { random.usize(..4) };
    let letters: Vec<char> = (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
    let text = String::from_iter(&letters);
    (if random.bool() { heap.names.intern(&text).text() } else { heap.new_text(text) }, letters)
}

fn check(heap: &Heap, random: &mut Rng, (value, letters): &Modelled) {
    assert_eq!(heap.text(*value), Some(&*String::from_iter(letters)));
    assert_eq!(heap.text_length(*value), Some(letters.len()));
    assert_eq!(heap.byte_of_letter(*value, letters.len() + 1), None);
    for place in [0, letters.len(), random.usize(..=letters.len()), random.usize(..=letters.len())] {
        let byte = letters[..place].iter().map(|letter| letter.len_utf8()).sum();
        assert_eq!(heap.character(*value, place), letters.get(place).copied());
        assert_eq!(heap.byte_of_letter(*value, place), Some(byte));
        assert_eq!(heap.letter_of_byte(*value, byte), place);
    }
}

#[test]
fn joins_and_slices_match_a_list_of_letters_through_collections_and_rewinds() {
    for seed in 0..40 {
        let (mut heap, mut random) = (Heap::default(), Rng::with_seed(seed));
        let alphabet: Vec<char> = ALPHABETS[seed as usize % ALPHABETS.len()].chars().collect();
        let mut held: Vec<_> = (0..4).map(|_| fresh(&mut heap, &mut random, &alphabet)).collect();
        let mut snapshot = (heap.store.clone(), held.clone());
        for _ in 0..400 {
            let source = random.usize(..held.len());
            let old = held[source].clone();
            let [head, tail] = [(); 2].map(|()| fresh(&mut heap, &mut random, &alphabet));
            let (length, other) = (old.1.len(), held[random.usize(..held.len())].clone());
            let mut join = |parts: &[&Modelled]| {
                let values: Vec<_> = parts.iter().map(|part| part.0).collect();
                (heap.concatenate(&values).unwrap(), parts.iter().flat_map(|part| part.1.clone()).collect())
            };
            let new: Modelled = match random.u8(..10) {
                0..3 => join(&[&old, &tail]),
                3..6 => join(&[&head, &old]),
                6 => join(&[&head, &old, &tail]),
                7 if length < 500 => join(&[&old, &other]),
                choice => {
                    let most = if choice == 8 { 3 } else { length };
                    let start = random.usize(..=most.min(length));
                    let end = length - random.usize(..=most.min(length - start));
                    (heap.substring(old.0, start..end).unwrap(), old.1[start..end].to_vec())
                }
            };
            check(&heap, &mut random, &new);
            check(&heap, &mut random, &old);
            held[if random.u8(..5) == 0 { random.usize(..4) } else { source }] = new;
            match random.u8(..50) {
                0 => heap.collect(held.iter().map(|text| text.0).collect()).unwrap(),
                1 => snapshot = (heap.store.clone(), held.clone()),
                2 => {
                    heap.restore(&snapshot.0);
                    held.clone_from(&snapshot.1);
                }
                _ => {}
            }
        }
        held.iter().for_each(|text| check(&heap, &mut random, text));
    }
}

#[test]
fn every_version_of_a_growing_or_shrinking_string_fits_in_linear_memory() {
    const STEPS: usize = 10_000;
    let steps: [fn(&mut Heap, Value, Value) -> Value; 6] = [
        |heap, text, more| heap.concatenate(&[text, more]).unwrap(),
        |heap, text, more| heap.concatenate(&[more, text]).unwrap(),
        |heap, text, more| {
            let opened = heap.concatenate(&[more, text]).unwrap();
            heap.concatenate(&[opened, more]).unwrap()
        },
        |heap, text, _| heap.substring(text, 1..heap.text_length(text).unwrap()).unwrap(),
        |heap, text, _| heap.substring(text, 0..heap.text_length(text).unwrap() - 1).unwrap(),
        |heap, text, more| {
            let rest = heap.substring(text, 1..heap.text_length(text).unwrap()).unwrap();
            heap.concatenate(&[rest, more]).unwrap()
        },
    ];
    for (number, step) in steps.into_iter().enumerate() {
        let mut heap = Heap::default();
        let more = heap.new_text("é");
        // Two strings take turns.
        let mut versions = vec![heap.new_text("ж".repeat(STEPS)), heap.new_text("a".repeat(STEPS))];
        for turn in 0..2 * STEPS {
            versions.push(step(&mut heap, versions[turn], more));
        }
        heap.collect(versions).unwrap();
        assert!(heap.store.bytes() < 500 * STEPS, "step {number} takes {} bytes", heap.store.bytes());
    }
}

#[test]
fn a_small_slice_lets_go_of_a_large_string() {
    let mut heap = Heap::default();
    let mut text = heap.new_text("ab".repeat(500_000));
    for length in (1..1000).rev() {
        text = heap.substring(text, 0..length * 1000).unwrap();
    }
    heap.collect(vec![text]).unwrap();
    assert!(heap.store.bytes() < 50_000, "{}", heap.store.bytes());
}

#[test]
fn a_string_keeps_its_letters_while_a_longer_version_grows() {
    let source = r#"
        let old = "ab".repeat(9);
        let longer = old;
        let total = 0;
        for i in 0..20000 { longer = longer.append("x"); total += old.charCodeAt(i % 18); }
        print(total);
    "#;
    assert_eq!(printed(source), (10_000 * (97 + 98)).to_string());
}

/// Numbers and strings round the length that fits in one word.
const KEYS: &str = r#"[0, -0.0, 7, -7, 10, 1000, 999999, -999999, 1000000, -1000000, 9999999, 10000000, 0.5, 1e21,
    "", "a", "07", "é", "語語", "1234567 ", "abcdefg", "abcdefgh", "abcdef\x00", "abcdef", "a long key with spaces in it"]"#;

#[test]
fn short_strings_are_joined_as_long_ones_are() {
    let source = format!(
        "let wrong = 0; const pad = \"-\".repeat(30);
        for a in {KEYS} {{ for b in {KEYS} {{
            const short = `${{a}}${{b}}`; const long = pad + a + b;
            if pad + short != long || short != long.slice(30) || short.length + 30 != long.length {{ wrong += 1; }}
        }} }}
        print(wrong, `${{-0.0}},${{-12}},${{1000}}`, \"\" + 9999999, \"\" + -999999, \"é\" + 10 + \"語\");"
    );
    assert_eq!(printed(&source), "0 0,-12,1000 9999999 -999999 é10語");
}

#[test]
fn a_key_is_found_however_it_was_made() {
    let source = format!(
        "const keys = {KEYS}; let table = #{{}}; const names = Map(); let wrong = 0;
        const respelt = |name| (\"-\".repeat(30) + name).slice(30);
        for name in keys {{ table[name] = `${{name}}`; names.set(`${{name}}`, `${{name}}`); }}
        for gone in keys.slice(1) {{
            for name in table.keys() {{
                if table[respelt.call(name)] != name || names.get(respelt.call(name)) != name {{ wrong += 1; }}
            }}
            table.remove(`${{gone}}`); names.delete(respelt.call(gone));
            if (table[gone] ?? ()) != () || table.keys().length != names.size {{ wrong += 1; }}
        }}
        print(wrong, names.size);"
    );
    assert_eq!(printed(&source), "0 0");
}

#[test]
fn a_search_finds_the_first_equal_item_at_every_place() {
    let source = r#"let wrong = 0; const thing = #{};
        for pair in [[2.5, 2.5], [0, -0.0], [37, LEFT_ARROW], [LEFT_ARROW, 37], ["ab", `a${"b"}`], [thing, thing], [1..3, 1..3]] {
            for filler in [1, "other", [], UP_ARROW] { for length in 1..20 { for at in 0..length {
                let items = Array(length).fill(filler);
                if items.includes(pair[0]) { wrong += 1; }
                items[at] = pair[1]; items[length - 1] = pair[1];
                if items.indexOf(pair[0]) != at { wrong += 1; }
            } } }
        }
        print(wrong, Array(20).fill(0 / 0).indexOf(0 / 0), Array(20).fill(0 / 0).includes(0 / 0));"#;
    assert_eq!(printed(source), "0 -1 true");
}
