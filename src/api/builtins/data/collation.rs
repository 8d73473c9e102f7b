//! Dictionary order, as the Unicode Collation Algorithm gives it for English.
//!
//! Two strings are compared by their bare letters, then by their accents, and last by their case. Scripts other than
//! Latin go by their Unicode numbers.

use std::cmp::Ordering;

use super::string_arguments::as_text;
use crate::api::{Args, Context};
use crate::stop::checkpoint;
use crate::value::{Heap, Outcome, Value};

/// These come before the digits, in this order. Other symbols follow them.
const SYMBOLS: &str = "\t\n\u{b}\u{c}\r _-–—,;:!¡?¿.·'‘’\"“”«»()[]{}§¶@*/\\&#%`´^¯¨¸°©®+±÷×<=>¬|¦~¤¢$£¥€";

/// The accents in their order, each with the small letters that have it and those same letters without it.
const ACCENTS: &[(char, &str, &str)] = &[
    ('\u{301}', "áéíóúýćĺńŕśźǘǵǻǽǿḉḗḯḱḿṍṓṕṹẃấắếốớứάέήίΰόύώ", "aeiouyclnrszügåæøçēïkmõōpũwâăêôơưαεηιϋουω"),
    ('\u{300}', "àèìòùǜǹḕṑẁầằềồờừỳ", "aeiouünēōwâăêôơưy"),
    ('\u{306}', "ăĕğĭŏŭḝặ", "aegiouȩạ"),
    ('\u{302}', "âêîôûĉĝĥĵŝŵŷẑậệộ", "aeioucghjswyzạẹọ"),
    ('\u{30c}', "čďěľňřšťžǎǐǒǔǚǧǩǯǰȟ", "cdelnrstzaiouügkʒjh"),
    ('\u{30a}', "åůẘẙ", "auwy"),
    ('\u{308}', "äëïöüÿḧṏṻẅẍẗϊϋё", "aeiouyhõūwxtιυе"),
    ('\u{30b}', "őű", "ou"),
    ('\u{303}', "ãñõĩũṽẫẵẽễỗỡữỹ", "anoiuvâăeêôơưy"),
    ('\u{307}', "ċėġżȧȯḃḋḟḣṁṅṗṙṡṥṧṩṫẇẋẏẛ", "cegzaobdfhmnprsśšṣtwxyſ"),
    ('\u{338}', "ø", "o"),
    ('\u{327}', "çģķļņŗşţȩḑḩ", "cgklnrstedh"),
    ('\u{328}', "ąęįųǫ", "aeiuo"),
    ('\u{304}', "āēīōūǖǟǡǣǭȫȭȱȳḡḹṝ", "aeiouüäȧæǫöõȯygḷṛ"),
    ('\u{335}', "đħł", "dhl"),
    ('\u{309}', "ảẩẳẻểỉỏổởủửỷ", "aâăeêioôơuưy"),
    ('\u{30f}', "ȁȅȉȍȑȕ", "aeioru"),
    ('\u{311}', "ȃȇȋȏȓȗ", "aeioru"),
    ('\u{31b}', "ơư", "ou"),
    ('\u{323}', "ḅḍḥḳḷṃṇṛṣṭṿẉẓạẹịọợụựỵ", "bdhklmnrstvwzaeioơuưy"),
    ('\u{324}', "ṳ", "u"),
    ('\u{325}', "ḁ", "a"),
    ('\u{326}', "șț", "st"),
    ('\u{32d}', "ḓḙḽṋṱṷ", "delntu"),
    ('\u{32e}', "ḫ", "h"),
    ('\u{330}', "ḛḭṵ", "eiu"),
    ('\u{331}', "ḇḏḵḻṉṟṯẕẖ", "bdklnrtzh"),
];

/// A letter that counts as two, or as a variant of another, comes after all the accented ones.
const VARIANT: u32 = ACCENTS.len() as u32 + 1;

/// What a string is compared by, level by level.
#[derive(Default)]
struct Key {
    letters: Vec<u32>,
    accents: Vec<u32>,
    cases: Vec<bool>,
}

impl Key {
    const FIRST_DIGIT: u32 = 1 << 24;
    const FIRST_LETTER: u32 = 1 << 30;

    fn new(text: &str, is_numeric: bool) -> Self {
        let (mut key, mut rest) = (Self::default(), text);
        while let Some(letter) = rest.chars().next() {
            checkpoint();
            let digits = if is_numeric { rest.bytes().take_while(u8::is_ascii_digit).count() } else { 0 };
            if digits > 0 {
                // A number with more digits is the larger.
                let number = rest[..digits].trim_start_matches('0');
                key.add_weight(Self::FIRST_DIGIT + number.len() as u32, false);
                key.letters.extend(number.bytes().map(u32::from));
            } else {
                letter.to_lowercase().for_each(|small| key.add(small, letter.is_uppercase()));
            }
            rest = &rest[digits.max(letter.len_utf8())..];
        }
        key
    }

    fn add(&mut self, letter: char, is_capital: bool) {
        if !letter.is_ascii() && self.add_accented(letter, is_capital) {
            return;
        }
        let weight = match SYMBOLS.find(letter) {
            Some(rank) => rank as u32,
            None if letter.is_control() => return,
            None if letter.is_alphabetic() => Self::FIRST_LETTER + u32::from(letter),
            None if letter.is_numeric() => Self::FIRST_DIGIT + u32::from(letter),
            None => SYMBOLS.len() as u32 + u32::from(letter),
        };
        self.add_weight(weight, is_capital);
    }

    fn add_weight(&mut self, weight: u32, is_capital: bool) {
        self.letters.push(weight);
        self.accents.push(0);
        self.cases.push(is_capital);
    }

    /// Gives `false` for a letter that is not made from others.
    fn add_accented(&mut self, letter: char, is_capital: bool) -> bool {
        let accented = ACCENTS.iter().zip(1..).find_map(|(&(accent, with, without), rank)| {
            let bare = with.chars().zip(without.chars()).find(|pair| pair.0 == letter).map(|pair| pair.1);
            (bare.is_some() || accent == letter).then_some((bare, rank, None))
        });
        let (first, accent, second) = match (letter, accented) {
            (_, Some(parts)) => parts,
            ('æ', _) => (Some('a'), VARIANT, Some('e')),
            ('œ', _) => (Some('o'), VARIANT, Some('e')),
            ('ß', _) => (Some('s'), VARIANT, Some('s')),
            ('ð', _) => (Some('d'), VARIANT, None),
            _ => return false,
        };
        first.into_iter().for_each(|letter| self.add(letter, is_capital));
        self.accents.push(accent);
        second.into_iter().for_each(|letter| self.add(letter, is_capital));
        true
    }
}

/// `text.localeCompare(other, [language], [options])`.
pub fn locale_compare(cx: &mut Context, args: Args) -> Outcome {
    let heap = &cx.heap;
    let is_english = heap.text(args.get(2)).is_some_and(|language| language.split('-').next() == Some("en"));
    if !is_english && args.get(2) != Value::UNIT {
        return Err(args.wrong(2, "\"en\" or `()`"));
    }
    let option = |name| heap.entry(args.get(3), name).filter(|&value| value != Value::UNIT);
    let (numeric, sensitivity) = (option("numeric"), option("sensitivity"));
    let wrong =
        || args.wrong(3, "a map with `numeric`, or a `sensitivity` of \"base\", \"accent\", \"case\" or \"variant\"");
    let is_known = |entry: &(&str, Value)| matches!(entry.0, "numeric" | "sensitivity");
    if args.get(3) != Value::UNIT
        && (heap.shape_of(args.get(3)).is_none() || !heap.entries(args.get(3)).iter().all(is_known))
    {
        return Err(wrong());
    }
    let is_numeric = numeric.map_or(Some(false), Value::as_bool).ok_or_else(wrong)?;
    let (heeds_accents, heeds_case) = match sensitivity.map_or(Some("variant"), |word| heap.text(word)) {
        Some("base") => (false, false),
        Some("accent") => (true, false),
        Some("case") => (false, true),
        Some("variant") => (true, true),
        _ => return Err(wrong()),
    };
    let (a, b) = (args.text(heap, 0)?, as_text(heap, args, 1)?);
    Heap::check_working_space(9 * (a.len() + b.len()))?;
    let (a, b) = (Key::new(a, is_numeric), Key::new(&b, is_numeric));
    let accents = if heeds_accents { a.accents.cmp(&b.accents) } else { Ordering::Equal };
    let cases = if heeds_case { a.cases.cmp(&b.cases) } else { Ordering::Equal };
    Ok(f64::from(a.letters.cmp(&b.letters).then(accents).then(cases) as i8).into())
}
