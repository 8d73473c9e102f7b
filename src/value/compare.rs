//! The two kinds of equality, and truth.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use rustc_hash::FxHashSet;

use super::{Heap, Kind, NativeField, Range, Timestamp, Value};
use crate::math::simd::level;
use crate::stop::checkpoint;

/// How many items are compared at once.
const GROUP: usize = 8;

/// Where the first item is that has the bits `wanted`, or bits within `others`. There must be a group of items.
#[inline(always)]
fn first_candidate<S: Simd>(simd: S, items: &[u64], wanted: u64, others: [u64; 2]) -> Option<usize> {
    let (wanted, low) = (u64x8::splat(simd, wanted), u64x8::splat(simd, others[0]));
    let width = u64x8::splat(simd, others[1] - others[0]);
    let (mut next, last) = (0, items.len() - GROUP);
    while next < items.len() {
        let start = next.min(last);
        let group = u64x8::from_slice(simd, &items[start..start + GROUP]);
        let hits = (group.simd_eq(wanted) | (group - low).simd_le(width)).to_bitmask();
        if hits != 0 {
            return Some(start + hits.trailing_zeros() as usize);
        }
        next += GROUP;
    }
    None
}

impl Heap {
    /// `==`: numbers, strings, ranges and timestamps by value, everything else by identity.
    #[inline(always)]
    pub fn same(&self, a: Value, b: Value) -> bool {
        match (a.as_number(), b.as_number()) {
            (Some(a), Some(b)) => a == b,
            (Some(code), None) => self.names.key_code(b) == Some(code),
            (None, Some(code)) => self.names.key_code(a) == Some(code),
            (None, None) => {
                a == b || a.is_text() && self.same_text(a, b) || a.is(Kind::Native) && self.same_native(a, b)
            }
        }
    }

    fn same_native(&self, a: Value, b: Value) -> bool {
        let subject = |value| self.native_cell(value).and_then(|cell| Some((cell.class, cell.native.stands_for()?)));
        subject(a).is_some_and(|a| subject(b) == Some(a))
            || self.native::<Range>(a).is_some_and(|a| self.native(b) == Some(a))
            || self.native::<Timestamp>(a).is_some_and(|a| self.native(b) == Some(a))
    }

    /// `b` is not a number.
    #[inline]
    fn same_text(&self, a: Value, b: Value) -> bool {
        const LONG: usize = 64;
        if let Some((a, b)) = self.packed(a).zip(self.packed(b)) {
            return a == b;
        }
        let (a, b) = (self.text(a), self.text(b));
        // A search may compare millions of long strings.
        if a.is_some_and(|text| text.len() > LONG) {
            checkpoint();
        }
        a == b
    }

    /// Where the first item is that `==` finds equal to `wanted`.
    pub fn position(&self, items: &[Value], wanted: Value) -> Option<usize> {
        // Besides its own bits, it may equal values of these kinds. No value has the tag of a number.
        let others = match wanted.kind() {
            Kind::Key | Kind::Native => None,
            Kind::Number => (wanted.as_number() != Some(0.0)).then_some([Kind::Key; 2]),
            Kind::Text | Kind::Literal => Some([Kind::Text, Kind::Key]),
            _ => Some([Kind::Number; 2]),
        };
        let start = match others.filter(|_| items.len() >= GROUP) {
            Some([first, last]) => {
                let others = [Value::handle(first, 0).bits(), Value::handle(last, u32::MAX).bits()];
                dispatch!(level(), simd => first_candidate(simd, bytemuck::cast_slice(items), wanted.bits(), others))?
            }
            None => 0,
        };
        let rest = &items[start..];
        Some(
            start
                + match others {
                    Some([Kind::Number, _]) => rest.iter().position(|&item| item == wanted),
                    _ => rest.iter().position(|&item| self.same(item, wanted)),
                }?,
        )
    }

    /// `equals`: by content, at any depth. A pair that is met again counts as equal, so cycles end.
    pub fn equal_contents(&self, a: Value, b: Value) -> bool {
        let mut assumed = FxHashSet::default();
        /// Long arrays are compared this many items at a time, which keeps the queue short.
        const RUN: usize = 1024;
        // Each pair comes with the index at which to resume comparing it.
        let mut queue = vec![(a, b, 0)];
        while let Some((a, b, start)) = queue.pop() {
            checkpoint();
            let can_recur =
                a.is(Kind::Array) || a.is(Kind::Object) || a.is(Kind::Bytes) || self.collection(a).is_some();
            if start == 0 && (self.same(a, b) || can_recur && !assumed.insert((a, b))) {
                continue;
            }
            if self.class_of(a) != self.class_of(b) {
                return false;
            }
            let alike = match a.kind() {
                Kind::Vector => self.vector(a) == self.vector(b),
                Kind::Bytes => self.bytes(a) == self.bytes(b),
                Kind::Native if let Some((left, right)) = self.collection(a).zip(self.collection(b)) => {
                    let mut pairs = left.entries().map(|[key, value]| Some((value, self.look_up(b, key)?, 0)));
                    // A set's values are its keys, which have just been matched.
                    let mut compare_later = |pair| queue.extend(left.is_map().then_some(pair));
                    left.size() == right.size() && pairs.all(|pair| pair.map(&mut compare_later).is_some())
                }
                // All timestamps are displayed alike, and `same` has found that these differ.
                Kind::Native => {
                    self.native::<Timestamp>(a).is_none()
                        && self.display(a) == self.display(b)
                        && self.native_numbers(a).eq(self.native_numbers(b))
                }
                Kind::Array => {
                    let (left, right) = (self.array(a).unwrap_or_default(), self.array(b).unwrap_or_default());
                    queue.extend((start + RUN < left.len()).then_some((a, b, start + RUN)));
                    let pairs = left.iter().zip(right).skip(start).take(RUN);
                    queue.extend(pairs.filter(|&(&a, &b)| !self.same(a, b)).map(|(&a, &b)| (a, b, 0)));
                    left.len() == right.len()
                }
                Kind::Object => {
                    let (a, b) = (self.entries(a), self.entries(b));
                    queue.extend(a.iter().zip(&b).map(|(a, b)| (a.1, b.1, 0)));
                    a.iter().map(|entry| entry.0).eq(b.iter().map(|entry| entry.0))
                }
                _ => false,
            };
            if !alike {
                return false;
            }
        }
        true
    }

    /// The numbers among a native's fields, which its display may round off, as a date's does its milliseconds.
    fn native_numbers(&self, value: Value) -> impl Iterator<Item = Value> {
        let fields = self.native_cell(value).into_iter().flat_map(|cell| cell.native.fields());
        fields.filter_map(|(_, field)| match field {
            NativeField::Value(number) => number.as_number().map(Value::from),
            _ => None,
        })
    }

    /// `item in container`, or `None` if the container cannot hold such an item.
    pub fn contains(&self, container: Value, item: Value) -> Option<bool> {
        if let Some(items) = self.array(container) {
            return Some(self.position(items, item).is_some());
        }
        if let Some(text) = self.text(container) {
            return Some(text.contains(self.text(item)?));
        }
        if let Some(range) = self.native::<Range>(container) {
            return Some(item.as_number().is_some_and(|number| range.contains(number)));
        }
        if self.collection(container).is_some() {
            return Some(self.look_up(container, item).is_some());
        }
        let key = self.key(item)?;
        let is_axis = container.is(Kind::Vector) && matches!(&*key, "x" | "y" | "z");
        Some(is_axis || self.entry(self.fields_of(container)?, &key).is_some())
    }

    /// `boolean(x)`: JavaScript's rules.
    pub fn truthy(&self, value: Value) -> bool {
        match value.as_number() {
            Some(number) => number != 0.0 && !number.is_nan(),
            None => value != Value::UNIT && value != Value::FALSE && self.text_length(value) != Some(0),
        }
    }
}
