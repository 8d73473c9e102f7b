//! A copy of a value that stands apart from the heap.

use glam::DVec3;

use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Kind, Outcome, Value};

const DEEPEST: usize = 100;
const MOST_BYTES: usize = 128 << 20;

/// Numbers are held as values, so that they compare and hash by their bits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Data {
    /// `()`, a boolean or a number.
    Plain(Value),
    Text(String),
    Vector([Value; 3]),
    Array(Vec<Data>),
    /// Sorted by name.
    Map(Vec<(String, Data)>),
}

/// Keeps a copy within the limits. One array may be reached by very many paths, so a copy can far exceed its original.
///
/// The errors here are clauses, which the caller puts after the function's name.
#[derive(Default)]
pub struct Allowance {
    pub bytes: usize,
    depth: usize,
}

impl Allowance {
    fn spend(&mut self, bytes: usize) -> Outcome<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        match self.bytes > MOST_BYTES {
            true => Err(Fault::limit(format!("a copy would take more than the limit of {} MB", MOST_BYTES >> 20))),
            false => Ok(()),
        }
    }

    pub fn text(&mut self, text: &str) -> Outcome<String> {
        self.spend(size_of::<String>() + text.len()).map(|()| text.to_owned())
    }

    /// Copies the items of an array or a map.
    pub fn items<T, Copied>(
        &mut self,
        items: impl ExactSizeIterator<Item = T>,
        mut copy: impl FnMut(T, &mut Self) -> Outcome<Copied>,
    ) -> Outcome<Vec<Copied>> {
        checkpoint();
        if self.depth == DEEPEST {
            return Err(Fault::new(format!("it holds itself, or is nested more than {DEEPEST} deep")));
        }
        self.spend(items.len().saturating_mul(size_of::<Copied>()))?;
        self.depth += 1;
        let mut copies = Vec::with_capacity(items.len());
        for item in items {
            copies.push(copy(item, self)?);
        }
        self.depth -= 1;
        Ok(copies)
    }
}

impl Data {
    pub fn vector(xyz: DVec3) -> Self {
        Self::Vector(xyz.to_array().map(Value::from))
    }

    pub fn as_number(&self) -> Option<f64> {
        if let Self::Plain(value) = self { value.as_number() } else { None }
    }

    pub fn as_vector(&self) -> Option<DVec3> {
        let Self::Vector(xyz) = self else { return None };
        Some(xyz.map(|value| value.as_number().unwrap_or_default()).into())
    }

    /// An instance of a class becomes a map of its fields.
    pub(super) fn read(heap: &Heap, value: Value, allowance: &mut Allowance) -> Outcome<Self> {
        if matches!(value.kind(), Kind::Unit | Kind::Boolean | Kind::Number) {
            Ok(Self::Plain(value))
        } else if let Some(text) = heap.text(value) {
            allowance.text(text).map(Self::Text)
        } else if let Some(xyz) = heap.vector(value) {
            Ok(Self::vector(xyz))
        } else if let Some(items) = heap.array(value) {
            allowance.items(items.iter(), |&item, allowance| Self::read(heap, item, allowance)).map(Self::Array)
        } else if value.is(Kind::Object) {
            let entries = allowance.items(heap.entries(value).into_iter(), |(key, field), allowance| {
                Ok((allowance.text(key)?, Self::read(heap, field, allowance)?))
            });
            entries.map(Self::Map)
        } else {
            Err(Fault::new(format!("{} cannot leave the sketch", heap.describe(value)))
                .hint("Numbers, booleans, strings, vectors, arrays and maps can."))
        }
    }

    pub(super) fn write(&self, heap: &mut Heap) -> Outcome {
        Ok(match self {
            Self::Plain(value) => *value,
            Self::Text(text) => {
                Heap::check_text_length(text.len())?;
                heap.new_text(text)
            }
            Self::Vector(_) => heap.new_vector(self.as_vector().unwrap_or_default()),
            Self::Array(items) => {
                Heap::check_array_length(items.len())?;
                let items = items.iter().map(|item| item.write(heap)).collect::<Outcome<_>>()?;
                heap.new_array(items)
            }
            Self::Map(_) => {
                let map = heap.new_map();
                self.write_over(heap, map, &Self::Map(Vec::new()))?;
                map
            }
        })
    }

    /// Makes `target`, of which `before` is a copy, hold this. An item that has not changed stays the same object.
    pub(super) fn write_over(&self, heap: &mut Heap, target: Value, before: &Self) -> Outcome<()> {
        match (self, before) {
            (Self::Array(items), Self::Array(before)) => {
                let old = heap.array(target).unwrap_or_default().to_vec();
                let item = |(index, item): (usize, &Self)| match before.get(index) == Some(item) {
                    true => Ok(old[index]),
                    false => item.write(heap),
                };
                let new = items.iter().enumerate().map(item).collect::<Outcome<Vec<_>>>()?;
                let extra = new.len().saturating_sub(old.len());
                *heap.grow_array(target, extra)? = new;
            }
            (Self::Map(entries), Self::Map(before)) => {
                for (key, _) in before.iter().filter(|(key, _)| find(entries, key).is_none()) {
                    heap.remove_entry(target, key);
                }
                for (key, item) in entries.iter().filter(|(key, item)| find(before, key) != Some(item)) {
                    let item = item.write(heap)?;
                    // A name that the sketch uses makes an ordinary field, which is quicker to read.
                    match heap.names.find(key) {
                        Some(name) => heap.put_field(target, name, item),
                        None => heap.put_entry(target, key, item),
                    }
                }
            }
            _ => heap.vector_mut(target).into_iter().zip(self.as_vector()).for_each(|(old, new)| *old = new),
        }
        Ok(())
    }
}

fn find<'a>(entries: &'a [(String, Data)], key: &str) -> Option<&'a Data> {
    entries.binary_search_by(|entry| entry.0.as_str().cmp(key)).ok().map(|index| &entries[index].1)
}
