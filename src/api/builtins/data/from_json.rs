//! JSON as values.

use serde_json::Value as Json;

use crate::stop::checkpoint;
use crate::value::{Heap, Outcome, Value};

/// What the smallest object takes in a tree of JSON, with the table for its fields.
const OBJECT_BYTES: usize = 400;

/// Refuses JSON text whose tree would not fit in memory, where each value takes many times what its text does.
pub fn check_json_size(text: &str) -> Outcome<()> {
    let count = |mark: u8| text.bytes().filter(|&byte| byte == mark).count();
    Heap::check_working_space((count(b',') + 4 * count(b'[')) * size_of::<Json>() + count(b'{') * OBJECT_BYTES)
}

pub fn from_json(heap: &mut Heap, json: &Json) -> Outcome {
    checkpoint();
    Ok(match json {
        Json::Null => Value::UNIT,
        Json::Bool(truth) => (*truth).into(),
        Json::Number(number) => number.as_f64().unwrap_or(f64::NAN).into(),
        Json::String(text) => heap.new_text(text),
        Json::Array(items) => {
            let items = items.iter().map(|item| from_json(heap, item)).collect::<Outcome<_>>()?;
            heap.new_array(items)
        }
        Json::Object(entries) => {
            let map = heap.new_map();
            for (key, item) in entries {
                let item = from_json(heap, item)?;
                heap.put_named(map, key, item);
            }
            map
        }
    })
}
