//! What a closed row says about its value. Nothing here takes longer for a larger value.

use std::collections::VecDeque;
use std::ops::Range;

use glam::{DVec2, dvec2};

use super::Flaw;
use super::children::{stored, stored_count, stored_field};
use crate::value::{ClassId, Heap, Kind, Value, format_number, plural};

const MOST_LETTERS: usize = 120;
/// Arrays and maps up to this size show their contents on their own row.
const MOST_PREVIEWED: usize = 4;
/// The fields that say where a body is, in the order in which they are tried.
const PLACES: [&str; 4] = ["position", "pos", "location", "bob"];

/// The start of a text, on one line.
pub fn shortened(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(MOST_LETTERS).collect();
    if letters.next().is_some() { start + "…" } else { start }
}

/// A number to about `digits` significant digits, though none before the point is lost.
fn rounded(number: f64, digits: usize) -> String {
    let before_point = number.abs().log10().floor() + 1.0;
    if !before_point.is_finite() {
        return format_number(number);
    }
    if !(-4.0..=10.0).contains(&before_point) {
        return format!("{number:.2e}");
    }
    let decimals = (digits as f64 - before_point).max(0.0) as usize;
    format_number(format!("{number:.decimals$}").parse().unwrap_or(number))
}

/// `computed` are the fields that it does not store.
pub fn summary(heap: &Heap, value: Value, computed: &[(&str, Value)]) -> String {
    let count = stored_count(heap, value);
    let preview = || {
        let part = |(name, content): (Option<&str>, Value)| {
            name.map_or(String::new(), |name| shortened(name) + ": ") + glimpse(heap, content).as_str()
        };
        (0..count).filter_map(|index| stored(heap, value, index)).map(part).collect::<Vec<_>>().join(", ")
    };
    let is_small_and_flat = count <= MOST_PREVIEWED
        && (0..count).filter_map(|index| stored(heap, value, index)).all(|it| stored_count(heap, it.1) == 0);
    match value.kind() {
        Kind::Number => rounded(value.as_number().unwrap_or_default(), 6),
        Kind::Array if is_small_and_flat => format!("[{}]", preview()),
        Kind::Object if is_small_and_flat && heap.class_of(value) == ClassId::MAP => format!("#{{{}}}", preview()),
        Kind::Object if let Some(place) = place(heap, value, computed) => {
            format!("{} at ({}, {})", glimpse(heap, value), rounded(place.x, 3), rounded(place.y, 3))
        }
        Kind::Native if let Some(&(_, inner)) = computed.iter().find(|field| field.0 == "value") => {
            format!("{}: {}", glimpse(heap, value), glimpse(heap, inner))
        }
        _ => glimpse(heap, value),
    }
}

/// A summary that does not look inside.
pub fn glimpse(heap: &Heap, value: Value) -> String {
    if let Some(text) = heap.text(value) {
        return format!("\"{}\"", shortened(text));
    }
    if let Some(xyz) = heap.vector(value) {
        let axes = xyz.to_array().map(|number| rounded(number, 4));
        return format!("({})", axes[..if xyz.z == 0.0 { 2 } else { 3 }].join(", "));
    }
    match value.kind() {
        Kind::Unit => "()".to_owned(),
        Kind::Number => rounded(value.as_number().unwrap_or_default(), 4),
        Kind::Array | Kind::Bytes => plural(stored_count(heap, value), "item"),
        Kind::Object if heap.class_of(value) == ClassId::MAP => plural(stored_count(heap, value), "field"),
        Kind::Object => shortened(heap.class_name(value)),
        Kind::Native if let Some(members) = heap.collection(value) => {
            format!("{} of {}", heap.class_name(value), members.size())
        }
        _ => shortened(&heap.display(value)),
    }
}

pub fn flaw(name: Option<&str>, value: Value) -> Option<Flaw> {
    match value.as_number()? {
        number if number.is_nan() => Some(Flaw::NaN),
        // That is how a `Mover` says that it has no limit, and a rigid body that it cannot be moved or turned.
        f64::INFINITY if matches!(name, Some("topSpeed" | "mass" | "inertia" | "density")) => None,
        number => number.is_infinite().then_some(Flaw::Infinity),
    }
}

/// Searches some of a value's children breadth first. Each value that it looks at is taken from `budget`.
pub fn flaw_within(heap: &Heap, value: Value, children: Range<usize>, budget: &mut usize) -> Option<Flaw> {
    let (mut queue, mut worst) = (VecDeque::from([(value, children)]), None);
    while let Some((owner, children)) = queue.pop_front() {
        if owner.is(Kind::Bytes) {
            continue;
        }
        for (name, child) in children.take(*budget).filter_map(|index| stored(heap, owner, index)) {
            *budget -= 1;
            worst = worst.max(flaw(name, child));
            match stored_count(heap, child) {
                _ if worst == Some(Flaw::NaN) => return worst,
                0 => {}
                count => queue.push_back((child, 0..count)),
            }
        }
    }
    worst
}

/// Where a vector or a body is.
pub fn place(heap: &Heap, value: Value, computed: &[(&str, Value)]) -> Option<DVec2> {
    let field =
        |name: &str| stored_field(heap, value, name).or_else(|| Some(computed.iter().find(|field| field.0 == name)?.1));
    let point = |x: Option<Value>, y: Option<Value>| Some(dvec2(x?.as_number()?, y?.as_number()?));
    let point_of = |value| point(stored_field(heap, value, "x"), stored_field(heap, value, "y"));
    let place_of = |value| point_of(value).or_else(|| point_of(stored_field(heap, value, PLACES[0])?));
    PLACES.into_iter().filter_map(field).find_map(place_of).or_else(|| point(field("x"), field("y")))
}
