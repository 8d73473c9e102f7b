//! Reads the arguments of JavaScript's string methods, converting them as it does. What it would turn into nonsense,
//! such as an array for an index, is an error.

use std::borrow::Cow;

use super::position::without_fraction;
use crate::api::Args;
use crate::math::parse::only_number;
use crate::value::{Heap, Kind, Outcome, Value};

/// A string, or the text of a number or a boolean.
pub fn primitive_text(heap: &Heap, value: Value) -> Option<Cow<'_, str>> {
    match value.kind() {
        Kind::Number | Kind::Boolean => Some(heap.display(value).into()),
        _ => heap.text(value).map(Cow::from),
    }
}

pub fn as_text<'h>(heap: &'h Heap, args: Args, index: usize) -> Outcome<Cow<'h, str>> {
    primitive_text(heap, args.get(index)).ok_or_else(|| args.wrong(index, "a string"))
}

/// A number, a boolean, or a string that spells a number.
pub fn as_number(heap: &Heap, value: Value) -> Option<f64> {
    let spelt = || heap.text(value).map(only_number).filter(|number| !number.is_nan());
    value.as_number().or_else(|| value.as_bool().map(f64::from)).or_else(spelt)
}

/// A number without its fraction. NaN counts as 0, and `()` as left out.
#[inline]
pub fn integer(heap: &Heap, args: Args, index: usize, default: f64) -> Outcome<f64> {
    if args.get(index) == Value::UNIT {
        return Ok(default);
    }
    let number = args.get(index).as_number().or_else(|| as_number(heap, args.get(index)));
    Ok(without_fraction(number.ok_or_else(|| args.wrong(index, "a number"))?))
}

/// A place from 0 to `length`. A negative one counts as 0.
#[inline]
pub fn place(heap: &Heap, args: Args, index: usize, length: usize, default: usize) -> Outcome<usize> {
    Ok(within(saturated(heap, args, index, default)?, length))
}

/// A place from 0 to `length`. A negative one counts from the end.
#[inline]
pub fn relative_place(heap: &Heap, args: Args, index: usize, length: usize, default: usize) -> Outcome<usize> {
    let place = saturated(heap, args, index, default)?;
    Ok(within(if place < 0 { place + length as i64 } else { place }, length))
}

/// Like [`integer`], with the nearest `i64` for a number that is too large for one.
#[inline(always)]
fn saturated(heap: &Heap, args: Args, index: usize, default: usize) -> Outcome<i64> {
    match args.get(index).as_number() {
        Some(number) => Ok(number as i64),
        None if args.get(index) == Value::UNIT => Ok(default as i64),
        None => Ok(integer(heap, args, index, 0.0)? as i64),
    }
}

#[inline]
fn within(place: i64, length: usize) -> usize {
    place.clamp(0, length as i64) as usize
}

/// How many pieces `split` keeps. It wraps at 32 bits, so -1 keeps them all.
pub fn piece_limit(heap: &Heap, args: Args, index: usize) -> Outcome<usize> {
    Ok(integer(heap, args, index, -1.0)?.rem_euclid(2_f64.powi(32)) as usize)
}
