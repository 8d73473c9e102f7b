//! Reads the arguments that are indices into an array or a string. A negative one counts from the end.

use std::ops::Range;

use crate::api::Args;
use crate::value::{self, Heap, Outcome, Value};

/// A whole number, or an infinite one.
pub fn whole(args: Args, index: usize) -> Outcome<f64> {
    args.get(index)
        .as_number()
        .filter(|&n| n as i64 as f64 == n || n.trunc() == n)
        .ok_or_else(|| args.wrong(index, "a whole number"))
}

/// A number as JavaScript's methods take it: without its decimals, and with NaN and `()` as 0. It may be infinite.
#[inline]
pub fn integer(args: Args, index: usize) -> Outcome<f64> {
    Ok(if args.get(index) == Value::UNIT { 0.0 } else { without_fraction(args.number(index)?) })
}

/// NaN counts as 0.
#[inline]
pub fn without_fraction(number: f64) -> f64 {
    match number {
        // `trunc` is a call, on the oldest processors that the program is built for.
        _ if f64::from(number as i32) == number => number,
        _ if number.is_nan() => 0.0,
        _ => number.trunc(),
    }
}

/// The place of an item, if there is one there.
pub fn existing(args: Args, index: usize, length: usize) -> Outcome<Option<usize>> {
    Ok(within(whole(args, index)?, length))
}

/// Like [`existing`], for an [`integer`].
pub fn relative(args: Args, index: usize, length: usize) -> Outcome<Option<usize>> {
    Ok(within(integer(args, index)?, length))
}

fn within(place: f64, length: usize) -> Option<usize> {
    Value::from(if place < 0.0 { place + length as f64 } else { place }).as_count().filter(|&at| at < length)
}

/// A place from 0 to `length`, which is `default` if it was left out.
#[inline]
pub fn clamped(args: Args, index: usize, length: usize, default: usize) -> Outcome<usize> {
    if args.get(index) == Value::UNIT {
        return Ok(default);
    }
    let place = integer(args, index)?;
    Ok(if place < 0.0 { length.saturating_sub(-place as usize) } else { length.min(place as usize) })
}

/// JavaScript's `[start], [end]`.
pub fn start_and_end(args: Args, first: usize, length: usize) -> Outcome<Range<usize>> {
    let start = clamped(args, first, length, 0)?;
    Ok(start..clamped(args, first + 1, length, length)?.max(start))
}

/// Rhai's `start, [count]` or `range`, straight after the receiver.
pub fn span(heap: &Heap, args: Args, length: usize) -> Outcome<Range<usize>> {
    let (start, count) = match heap.native::<value::Range>(args.get(1)) {
        Some(range) => (length.min(range.start as usize), (range.count() + range.start.min(0.0)) as usize),
        None => (clamped(args, 1, length, 0)?, if args.len() > 2 { integer(args, 2)? as usize } else { length }),
    };
    Ok(start..start + count.min(length - start))
}

/// The bytes that hold these letters of the receiver.
pub fn bytes(heap: &Heap, args: Args, letters: Range<usize>) -> Range<usize> {
    heap.bytes_of_letters(args.get(0), letters).unwrap_or_default()
}

/// A search's result: -1 for nothing.
pub fn found(place: Option<usize>) -> Value {
    place.map_or(Value::number(-1.0), Value::from)
}
