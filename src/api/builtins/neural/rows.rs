//! Reads the inputs or outputs that a sketch gives: an array, a map, or one value alone.

use std::borrow::Cow;

use super::network::{listed, names};
use crate::neural::Column;
use crate::value::{Fault, Heap, Kind, Outcome, Value, plural};

/// The inputs or the outputs of a network.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    /// "input" or "output".
    pub noun: &'static str,
    pub columns: &'a [Column],
}

impl Side<'_> {
    /// One value for each column.
    pub fn values<'h>(self, heap: &'h Heap, row: Value) -> Outcome<Cow<'h, [Value]>> {
        let noun = self.noun;
        if row.is(Kind::Object) {
            let find = |column: &Column| {
                heap.entry(row, &column.name).ok_or_else(|| {
                    Fault::new(format!("The map of {noun}s has no `{}`.", column.name))
                        .hint(format!("This network's {noun}s are called {}.", names(self.columns)))
                })
            };
            return self.columns.iter().map(find).collect::<Outcome<Vec<_>>>().map(Cow::Owned);
        }
        let values = match heap.array(row) {
            Some(items) => Cow::Borrowed(items),
            None if row.is_text() || row.as_number().is_some() || row.as_bool().is_some() => Cow::Owned(vec![row]),
            None => {
                return Err(Fault::new(format!("The {noun}s must be an array or a map, not {}.", heap.describe(row)))
                    .hint("List the numbers one by one, as in `[position.x, position.y]`."));
            }
        };
        if values.len() != self.columns.len() {
            let expected = plural(self.columns.len(), noun);
            return Err(Fault::new(format!("This network has {expected}, but it was given {}.", values.len()))
                .hint(format!("Give the same number each time, and make the option `{noun}s` agree with it.")));
        }
        if self.columns.first().is_some_and(|column| !column.is_in_order) {
            return Err(Fault::new(format!("This network's {noun}s were named by a map, so they have no order."))
                .hint(format!("Give a map with {}, or list them in the option `{noun}s`.", names(self.columns))));
        }
        Ok(values)
    }

    /// What a table holds for this value of this column.
    #[inline]
    pub fn cell(self, heap: &Heap, column: &Column, value: Value) -> Outcome<f64> {
        let cell = match column.has_labels() {
            true => label(heap, value).and_then(|label| column.labels.get_index_of(&*label)).map(|index| index as f64),
            false => number(value),
        };
        cell.ok_or_else(|| self.wrong(heap, column, value))
    }

    #[cold]
    pub fn wrong(self, heap: &Heap, column: &Column, value: Value) -> Box<Fault> {
        let place = match column.name.parse::<usize>() {
            Ok(position) => format!("The {} at index {position}", self.noun),
            Err(_) => format!("The {} `{}`", self.noun, column.name),
        };
        match (label(heap, value), value.as_number()) {
            (Some(label), _) if column.has_labels() => Fault::new(format!("This network has no label {label:?}."))
                .hint(format!("Its labels are {}. For others, make a new network.", listed(&column.labels)))
                .suggest(&label, column.labels.iter().map(String::as_str)),
            (_, Some(_)) => Fault::new(format!("{place} is {}, which a network cannot use.", heap.display(value)))
                .hint("Look for a division by zero where it is worked out."),
            _ => {
                let expected = if column.has_labels() { "a label" } else { "a number" };
                Fault::new(format!("{place} must be {expected}, but it is {}.", heap.describe(value)))
            }
        }
    }
}

/// `true` counts as 1, and `false` as 0.
#[inline]
fn number(value: Value) -> Option<f64> {
    value.as_number().filter(|number| number.is_finite()).or_else(|| value.as_bool().map(|it| u8::from(it).into()))
}

/// A number or a boolean is a label as it is printed.
pub fn label(heap: &Heap, value: Value) -> Option<Cow<'_, str>> {
    heap.text(value).map(Cow::Borrowed).or_else(|| number(value).map(|_| heap.display(value).into()))
}
