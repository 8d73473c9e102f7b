//! Values as JSON.

use serde_json::Value as Json;

use crate::value::{Fault, Heap, Kind, Outcome, Value};

/// As deep as a JSON file may be when it is read back.
const DEEPEST: usize = 127;

/// What JSON has no form for, such as NaN or a function, becomes `null`.
pub fn to_json(heap: &Heap, value: Value) -> Outcome<Json> {
    convert(heap, value, 0, &mut 0)
}

/// `bytes` adds up the room taken so far, since one array may be reached by very many paths.
fn convert(heap: &Heap, value: Value, depth: usize, bytes: &mut usize) -> Outcome<Json> {
    if depth > DEEPEST {
        return Err(Fault::new("This cannot be written as JSON: it holds itself, or is nested too deeply."));
    }
    *bytes += size_of::<Value>() + heap.text(value).map_or(0, str::len);
    Heap::check_text_length(*bytes)?;
    if let Some(items) = heap.array(value) {
        return items.iter().map(|&item| convert(heap, item, depth + 1, bytes)).collect();
    }
    Ok(match value.kind() {
        Kind::Object => {
            let fields = heap.entries(value).into_iter().filter(|(_, field)| !field.is(Kind::Function));
            let converted = fields.map(|(key, field)| {
                *bytes += key.len();
                Ok((key, convert(heap, field, depth + 1, bytes)?))
            });
            converted.collect::<Outcome<Json>>()?
        }
        Kind::Vector => {
            ["x", "y", "z"].into_iter().zip(heap.vector(value).unwrap_or_default().to_array().map(number)).collect()
        }
        Kind::Number => value.as_number().map(number).into(),
        Kind::Boolean => value.as_bool().into(),
        Kind::Native => heap.display(value).into(),
        _ => heap.text(value).into(),
    })
}

/// A whole number is written with no `.0`.
fn number(number: f64) -> Json {
    if number.fract() == 0.0 && number.abs() < 1e18 { (number as i64).into() } else { number.into() }
}
