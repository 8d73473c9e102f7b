//! Loops that are written as in JavaScript or Processing, and ranges that run backwards.

use regex_lite::Regex;

use super::code_only;
use crate::script::syntax::sources::{Source, Spot};
use crate::value::{Fault, Range, format_number};

/// How many characters after `for` are searched for the end of its header.
const LONGEST_HEADER: usize = 400;

/// The warning for a range whose step leads away from its end.
pub fn backwards_range(range: Range) -> Option<Box<Fault>> {
    let Range { start, end, step, inclusive } = range;
    if (end - start) * step >= 0.0 {
        return None;
    }
    let [start, end, turned] = [start, if inclusive { end - step } else { end }, -step].map(format_number);
    let (goes, needed) = if step > 0.0 { ("up", "down") } else { ("down", "up") };
    let fault = Fault::new(format!("This range is empty: it counts {goes}, away from its end."));
    Some(fault.hint(format!("To count {needed}, write `range({start}, {end}, {turned})`.")))
}

/// Translates the `for` loop in whose header the parser stopped, if it is another language's.
pub fn foreign_loop(source: &Source, stop: Spot) -> Option<(Spot, Box<Fault>)> {
    let line = code_only(source.line(stop.line));
    let column_at = |offset: usize| line[..offset].chars().count() + 1;
    let keywords = Regex::new(r"\bfor(?:\s+await|\s*each)?\b").ok()?;
    let keyword = keywords.find_iter(&line).take_while(|found| column_at(found.start()) <= stop.column).last()?;
    let rest: String = source.from(stop.line, column_at(keyword.end())).chars().take(LONGEST_HEADER).collect();
    let header = header(&rest)?;
    let fault = match header.split(';').map(str::trim).collect::<Vec<_>>()[..] {
        [start, test, update] => {
            let written = counting_loop(start, test, update).unwrap_or_else(|| while_loop(start, test, update));
            Fault::new("A `for` loop counts through a range here.").hint(format!("Write `{written}`."))
        }
        _ => loop_over_items(&header, rest.trim_start().starts_with('(') || keyword.as_str() != "for")?,
    };
    Some((Spot { column: column_at(keyword.start()), ..stop }, fault))
}

/// What stands in the brackets after `for`, or else before the loop's body, on one line.
fn header(rest: &str) -> Option<String> {
    let rest = rest.trim_start();
    let (is_bracketed, mut depth) = (rest.starts_with('('), 0);
    let length = code_only(rest).chars().position(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && (is_bracketed || c == '{')
    })?;
    let inside: String = rest.chars().take(length).skip(usize::from(is_bracketed)).collect();
    Some(inside.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The groups of a pattern that matches all of `text`. One that took no part is empty.
fn groups<'a, const N: usize>(pattern: &str, text: &'a str) -> Option<[&'a str; N]> {
    let found = Regex::new(&format!("^(?:{pattern})$")).ok()?.captures(text)?;
    Some(std::array::from_fn(|index| found.get(index + 1).map_or("", |group| group.as_str().trim())))
}

fn loop_over_items(header: &str, has_foreign_start: bool) -> Option<Box<Fault>> {
    let [declarer, target, word, items] = groups(r"(\w+ )?([^\s\[{:]+|\[.*?\]|\{.*?\})( of | in | ?:)(.+)", header)?;
    let written = items_loop(target, items);
    Some(match word {
        "of" => Fault::new("`for … of` is written `for … in` here.").hint(format!("Write `{written}`.")),
        ":" => Fault::new("A loop over an array is written `for … in` here.").hint(format!("Write `{written}`.")),
        _ if declarer.is_empty() && !has_foreign_start => return None,
        _ if items.contains("..") || items.starts_with("range(") => {
            Fault::new("A `for` loop has no brackets and no `let` here.").hint(format!("Write `{written}`."))
        }
        _ => Fault::new("A `for` loop has no brackets and no `let` here.").hint(format!(
            "Write `{written}`, which gives the items.\n\
             For an array's indices, go through `0..{items}.length`, and for an object's keys, `{items}.keys()`."
        )),
    })
}

/// `target` is a name, or several in brackets that take an item apart.
fn items_loop(target: &str, items: &str) -> String {
    let names: Vec<_> = target.trim_matches(['[', ']', '{', '}']).split(',').map(str::trim).collect();
    let of_object = groups(r"Object\.(keys|values|entries)\((.+)\)", items);
    match (&names[..], of_object, items.strip_suffix(".entries()")) {
        ([key, value], Some(["entries", map]), _) => {
            format!("for {key} in {map}.keys() {{ let {value} = {map}[{key}]; … }}")
        }
        ([index, item], _, Some(array)) => format!("for ({item}, {index}) in {array} {{ … }}"),
        ([first, ..], ..) if target.starts_with('[') => format!("for item in {items} {{ let {first} = item[0]; … }}"),
        ([first, ..], ..) if target.starts_with('{') => {
            format!("for item in {items} {{ let {first} = item.{first}; … }}")
        }
        (_, Some([part @ ("keys" | "values"), map]), _) => format!("for {target} in {map}.{part}() {{ … }}"),
        _ => format!("for {target} in {items} {{ … }}"),
    }
}

/// The range for a loop that moves one variable by equal steps towards a limit.
fn counting_loop(start: &str, test: &str, update: &str) -> Option<String> {
    let [name, first] = groups(r"(?:\w+ )?([^\s=]+) ?=(.+)", start)?;
    let counter = regex_lite::escape(name);
    let [comparison, limit] = groups(&format!("{counter} ?([<>]=?)([^&|]+)"), test)?;
    let (sign, step) = match groups(&format!(r"{counter} ?(\+\+|--)|(\+\+|--){counter}"), update) {
        Some([after, before]) => (&after.max(before)[..1], "1"),
        None => {
            let [short, long, step] = groups(&format!("{counter} ?(?:([+-])=|= ?{counter} ?([+-]))([^,]+)"), update)?;
            (short.max(long), step)
        }
    };
    let is_whole = |text: &str| text.parse::<i32>().is_ok();
    let beyond_limit = |by: i64| match limit.parse::<i32>() {
        Ok(limit) => (i64::from(limit) + by).to_string(),
        Err(_) => format!("{limit} {sign} 1"),
    };
    let range = match (comparison, sign) {
        ("<", "+") if step == "1" => format!("{first}..{limit}"),
        ("<=", "+") if step == "1" => format!("{first}..={limit}"),
        ("<", "+") => format!("range({first}, {limit}, {step})"),
        (">", "-") if step.contains(['+', '-']) => format!("range({first}, {limit}, -({step}))"),
        (">", "-") => format!("range({first}, {limit}, -{step})"),
        // `range` leaves out its end, and only with whole steps is the next number known.
        ("<=", "+") if is_whole(step) => format!("range({first}, {}, {step})", beyond_limit(1)),
        (">=", "-") if is_whole(step) => format!("range({first}, {}, -{step})", beyond_limit(-1)),
        _ => return None,
    };
    Some(format!("for {name} in {range} {{ … }}"))
}

fn while_loop(start: &str, test: &str, update: &str) -> String {
    let declarations = start.split(',').filter_map(|part| groups(r" ?(?:\w+ )?([^\s=]+) ?=(.+)", part));
    let declarations: String = match start.contains('(') {
        true => format!("{start}; "),
        false => declarations.map(|[name, value]| format!("let {name} = {value}; ")).collect(),
    };
    let head = if test.is_empty() { "loop".to_owned() } else { format!("while {}", test.replace("!==", "!=")) };
    let update = update.replace("++", " += 1").replace("--", " -= 1");
    let update = if update.contains('(') { update } else { update.replace(',', ";") };
    format!("{declarations}{head} {{ … {update}{}}}", if update.is_empty() { "" } else { "; " })
}
