//! What `a.b`, `a[i]` and `for x in a` mean.

use std::borrow::Cow;

use compact_str::CompactString;

use super::{Fault, Heap, Kind, Outcome, Range, Symbol, Value, format_number, plural};
use crate::math::scalar::round_to_byte;

impl Heap {
    /// The object that holds the fields which the sketch set on a value. A vector or a native has `()` until one is set.
    pub fn fields_of(&self, value: Value) -> Option<Value> {
        match value.kind() {
            Kind::Object => Some(value),
            Kind::Vector => Some(self.store.vectors[value.index()].extras),
            Kind::Native => self.native_cell(value).map(|cell| cell.extras),
            _ => None,
        }
    }

    /// `value.name`, if there is such a field.
    #[inline]
    pub fn read_field(&self, value: Value, name: Symbol) -> Option<Value> {
        if let (Some(axis), Some(xyz)) = (name.axis(), self.vector(value)) {
            return Some(xyz[axis].into());
        }
        if name == Symbol::LENGTH
            && let Some(length) = self.length(value)
        {
            return Some(length.into());
        }
        self.field(self.fields_of(value)?, name)
    }

    /// `value.name = content`.
    pub fn write_field(&mut self, value: Value, name: Symbol, content: Value) -> Outcome<()> {
        if let (Some(axis), Some(xyz)) = (name.axis(), self.vector_mut(value)) {
            if let Some(number) = content.as_number() {
                xyz[axis] = number;
                return Ok(());
            }
            let message = format!(
                "A vector's `{}` must be a number, but this is {}.",
                self.names.text(name),
                self.describe(content)
            );
            return Err(Fault::new(message).blame_control(self, &[content]).blame_unset(&[value, content]));
        }
        if let (Symbol::LENGTH, Some(items), Some(length)) = (name, self.array_mut(value), content.as_count())
            && length <= items.len()
        {
            items.truncate(length);
            return Ok(());
        }
        let Some(fields) = self.fields_for_writing(value) else {
            let message = format!("The field `{}` cannot be set on {}.", self.names.text(name), self.describe(value));
            return Err(Fault::new(message).blame_unset(&[value]));
        };
        self.put_field(fields, name, content);
        Ok(())
    }

    /// Like [`Heap::fields_of`], but gives a vector or a native its object if it has none yet.
    pub fn fields_for_writing(&mut self, value: Value) -> Option<Value> {
        let mut fields = self.fields_of(value)?;
        if fields == Value::UNIT {
            fields = self.new_map();
            if value.is(Kind::Vector) {
                self.store.vectors[value.index()].extras = fields;
            } else if let Some(cell) = &mut self.store.natives[value.index()] {
                cell.extras = fields;
            }
        }
        Some(fields)
    }

    /// The error for reading a field that is not there. `others` are the value's computed fields.
    #[cold]
    pub fn missing_field(&self, value: Value, name: &str, others: &[&str]) -> Box<Fault> {
        const MOST_LISTED: usize = 12;
        if value == Value::UNIT {
            return Fault::new(format!("There is nothing to read `{name}` from.")).blame_unset(&[value]);
        }
        let entries = self.entries(self.fields_of(value).unwrap_or_default());
        let mut known: Vec<&str> = entries.iter().map(|entry| entry.0).chain(others.iter().copied()).collect();
        if value.is(Kind::Vector) {
            known.extend(["x", "y", "z"]);
        }
        if self.length(value).is_some() {
            known.push("length");
        }
        let mut fault = Fault::new(format!("There is no field `{name}` in {}.", self.describe(value)));
        if (1..=MOST_LISTED).contains(&known.len()) {
            fault = fault.hint(format!(
                "It has `{}`. Set a field before reading it, or ask with `{name:?} in …`.",
                known.join("`, `")
            ));
        } else if value.is(Kind::Object) {
            fault = fault.hint(format!("Set a field before reading it, or ask with `{name:?} in …`."));
        }
        fault.suggest(name, known)
    }

    /// The length of an array, a string or `pixels`.
    #[inline]
    pub fn length(&self, value: Value) -> Option<usize> {
        match value.kind() {
            Kind::Array => self.array(value).map(<[Value]>::len),
            Kind::Bytes => self.bytes(value).map(<[u8]>::len),
            _ => self.text_length(value),
        }
    }

    /// How many items `for` would find in the value as it is now.
    pub fn item_count(&self, value: Value) -> Outcome<f64> {
        let count = self.length(value).map(|length| length as f64);
        let count = count.or_else(|| self.native::<Range>(value).map(Range::count));
        count.or_else(|| self.member_count(value)).ok_or_else(|| {
            let fault = Fault::new(format!("`for` cannot go through {}.", self.describe(value)));
            match value.kind() {
                Kind::Number => fault.hint("To count, use a range: `for i in 0..count`."),
                Kind::Object => fault.hint("Go through its `keys()` or its `values()`."),
                _ => fault.blame_control(self, &[value]).blame_unset(&[value]),
            }
        })
    }

    /// A string or a number as the name of a map's entry.
    pub fn key(&self, value: Value) -> Option<Cow<'_, str>> {
        self.text(value).map(Cow::from).or_else(|| Some(format_number(value.as_number()?).into()))
    }

    /// The item at an index, if there is one. That includes the members of a `Map` or a `Set`, by their rank.
    #[inline]
    pub fn item(&mut self, container: Value, index: Value) -> Option<Value> {
        match self.object(container) {
            Some(object) => Some(object[self.slot_named_by(object, index)?]),
            None => self.item_in_order(container, index),
        }
    }

    fn item_in_order(&mut self, container: Value, index: Value) -> Option<Value> {
        if let Some(&range) = self.native::<Range>(index) {
            let letters = range.letters(self.text_length(container)?)?;
            return self.substring(container, letters);
        }
        let Some(position) = index.as_count() else {
            return self.read_field(container, self.names.find(self.text(index)?)?);
        };
        match container.kind() {
            Kind::Array => self.array(container)?.get(position).copied(),
            Kind::Bytes => self.bytes(container)?.get(position).map(|&byte| f64::from(byte).into()),
            Kind::Native => {
                let Some(range) = self.native::<Range>(container) else { return self.member(container, position) };
                ((position as f64) < range.count()).then(|| (range.start + range.step * position as f64).into())
            }
            _ => self.character(container, position).map(|character| self.new_character(character)),
        }
    }

    /// `container[index]`, if there is such an item. On a `Map`, a rank would be mistaken for a key.
    #[inline]
    pub fn item_if_any(&mut self, container: Value, index: Value) -> Option<Value> {
        if self.collection(container).is_some() { None } else { self.item(container, index) }
    }

    #[inline]
    pub fn read_item(&mut self, container: Value, index: Value) -> Outcome {
        self.item_if_any(container, index).ok_or_else(|| self.bad_index(container, index))
    }

    /// `container[index] = content`.
    pub fn write_item(&mut self, container: Value, index: Value, content: Value) -> Outcome<()> {
        let position = index.as_count().unwrap_or(usize::MAX);
        if let Some(items) = self.array_mut(container) {
            if let Some(item) = items.get_mut(position) {
                *item = content;
                return Ok(());
            } else if position == items.len() {
                self.grow_array(container, 1)?.push(content);
                return Ok(());
            }
        } else if let Some(byte) = self.bytes_mut(container).and_then(|bytes| bytes.get_mut(position)) {
            if let Some(number) = content.as_number() {
                *byte = round_to_byte(number);
                return Ok(());
            }
            let message = format!("`pixels` holds numbers from 0 to 255, but this is {}.", self.describe(content));
            return Err(Fault::new(message).blame_control(self, &[content]).blame_unset(&[container, index, content]));
        } else if let Some(slot) = self.object(container).and_then(|object| self.slot_named_by(object, index)) {
            self.store.objects[container.index()][slot] = content;
            return Ok(());
        } else if let (true, Some(key)) = (container.is(Kind::Object), self.key(index)) {
            let key = CompactString::new(key);
            self.put_entry(container, &key, content);
            return Ok(());
        } else if let Some(axis) =
            self.text(index).and_then(|name| self.names.find(name)).filter(|_| container.is(Kind::Vector))
        {
            return self.write_field(container, axis, content);
        } else if container.is_text() {
            return Err(Fault::new("The letters of a string cannot be changed by index.")
                .hint("Write `text.set(index, letter);`, or build a new string with `+`."));
        }
        Err(self.bad_index(container, index))
    }

    #[cold]
    fn bad_index(&self, container: Value, index: Value) -> Box<Fault> {
        if let (true, Some(key)) = (container.is(Kind::Object), self.key(index)) {
            return self.missing_field(container, &key, &[]);
        }
        if let Some(collection) = self.collection(container) {
            let hint = match collection.is_map() {
                true => "Write `.get(key)` or `.set(key, value)`.",
                false => "Ask with `.has(item)`, or make an array with `.values()`.",
            };
            return Fault::new(format!("`[ ]` cannot be used on {}.", self.describe(container))).hint(hint);
        }
        if let (Some(length), Some(_)) = (self.text_length(container), self.native::<Range>(index)) {
            let (range, letters) = (self.display(index), plural(length, "letter"));
            return Fault::new(format!("`{range}` cannot be taken from this string, which has {letters}."))
                .hint("Write `text[start..end]` with whole numbers. Negative ones count from the end.");
        }
        let (Some(length), Some(number)) = (self.length(container), index.as_number()) else {
            let message =
                format!("`[ ]` cannot find an item in {} by {}.", self.describe(container), self.describe(index));
            return Fault::new(message).blame_control(self, &[index]).blame_unset(&[container, index]);
        };
        let shown = format_number(number);
        if number.fract() != 0.0 {
            return Fault::new(format!("An index must be a whole number, but this is {shown}."))
                .hint("Round it down with `floor(…)`.");
        }
        if number < 0.0 {
            return Fault::new(format!("An index cannot be negative, but this is {shown}."))
                .hint("Indices start at 0. To count from the end, write `.at(-1)`.");
        }
        let (whole, part) = if container.is_text() { ("string", "letter") } else { ("array", "item") };
        let fault =
            Fault::new(format!("Index {shown} is past the end of this {whole}, which has {}.", plural(length, part)));
        match length {
            0 if container.is(Kind::Bytes) => fault.hint("Call `loadPixels()` first."),
            0 => fault.hint("It is empty. `push` adds to the end."),
            _ => fault.hint(format!("Indices start at 0, so the last one is {}.", length - 1)),
        }
    }
}
