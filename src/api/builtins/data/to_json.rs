//! Values as JSON.

use serde_json::Value as Json;

use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Value};

/// As deep as a JSON file may be when it is read back.
const DEEPEST: usize = 127;
/// What the smallest object takes in a tree of JSON, with the table for its fields.
pub(super) const OBJECT_BYTES: usize = 400;

/// What JSON has no form for, such as NaN or a function, becomes `null`.
pub fn to_json(heap: &Heap, value: Value) -> Outcome<Json> {
    convert(heap, value, 0, &mut Size::default())
}

/// The room taken so far. One array may be reached by very many paths, so it can far exceed the value's own.
#[derive(Default)]
struct Size {
    text: usize,
    objects: usize,
}

impl Size {
    fn add_object(&mut self) -> Outcome<()> {
        self.objects += 1;
        if self.objects.is_multiple_of(1 << 15) {
            Heap::check_working_space(self.objects * OBJECT_BYTES)
        } else {
            Ok(())
        }
    }
}

fn convert(heap: &Heap, value: Value, depth: usize, size: &mut Size) -> Outcome<Json> {
    checkpoint();
    if depth > DEEPEST {
        return Err(Fault::new("This cannot be written as JSON: it holds itself, or is nested too deeply."));
    }
    size.text += size_of::<Value>() + heap.text(value).map_or(0, str::len);
    Heap::check_text_length(size.text)?;
    if let Some(items) = heap.array(value) {
        Heap::check_text_length(size.text + size_of_val(items))?;
        Heap::check_room(2, items.len() * size_of::<Json>())?;
        return items.iter().map(|&item| convert(heap, item, depth + 1, size)).collect();
    }
    if value.is(Kind::Object) || value.is(Kind::Vector) {
        size.add_object()?;
    }
    Ok(match value.kind() {
        Kind::Object => {
            let fields = heap.entries(value).into_iter().filter(|(_, field)| !field.is(Kind::Function));
            let converted = fields.map(|(key, field)| {
                size.text += key.len();
                Ok((key, convert(heap, field, depth + 1, size)?))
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
