//! The fields of a value as JavaScript lists them.

use crate::value::{Heap, Kind, Outcome, Value};

const AXES: [&str; 3] = ["x", "y", "z"];
/// Roughly what a name takes, in a list and then in the heap.
const KEY_BYTES: usize = 96;

/// The number that a name spells, if JavaScript would take it as an index.
fn as_index(key: &str) -> Option<usize> {
    let is_plain = key == "0" || key.starts_with(|first| ('1'..='9').contains(&first));
    key.parse::<u32>().ok().filter(|&index| is_plain && index < u32::MAX).map(|index| index as usize)
}

/// Indices from the lowest up, and then the other names in the order in which they were added.
pub fn own_keys(heap: &Heap, value: Value) -> Outcome<Vec<String>> {
    if let Some(length) = heap.length(value) {
        Heap::check_working_space(length.saturating_mul(KEY_BYTES))?;
        return Ok((0..length).map(|index| index.to_string()).collect());
    }
    let axes = AXES.into_iter().filter(|_| value.is(Kind::Vector));
    let fields = heap.entries_as_added(heap.fields_of(value).unwrap_or_default());
    let mut keys: Vec<_> = axes.chain(fields.into_iter().map(|entry| entry.0)).map(String::from).collect();
    keys.sort_by_cached_key(|key| as_index(key).unwrap_or(usize::MAX));
    Ok(keys)
}

/// What a key leads to. A string's letter is not a value until it is put in the heap.
pub enum Own {
    Value(Value),
    Letter(char),
}

impl Own {
    pub fn into_value(self, heap: &mut Heap) -> Value {
        match self {
            Self::Value(value) => value,
            Self::Letter(letter) => heap.new_character(letter),
        }
    }
}

pub fn own_value(heap: &Heap, value: Value, key: &str) -> Option<Own> {
    let axis = || Some(heap.vector(value)?[AXES.iter().position(|axis| *axis == key)?].into());
    Some(Own::Value(match value.kind() {
        _ if value.is_text() => return heap.character(value, as_index(key)?).map(Own::Letter),
        Kind::Array => *heap.array(value)?.get(as_index(key)?)?,
        Kind::Bytes => f64::from(*heap.bytes(value)?.get(as_index(key)?)?).into(),
        _ => axis().or_else(|| heap.entry(heap.fields_of(value)?, key))?,
    }))
}
