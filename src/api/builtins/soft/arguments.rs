//! Reads the kinds of argument that the soft-body built-ins share.

use glam::DVec2;

use super::fields::{Item, is_point};
use crate::api::{Args, Context};
use crate::value::{Heap, Kind, Outcome, Value};

pub fn this(args: Args) -> Item {
    Item(args.get(0))
}

/// Drops the `()` that a constructor passes on for parameters that it was not given.
pub fn without_trailing_units(args: Args<'_>) -> Args<'_> {
    Args(&args.0[..args.0.iter().rposition(|&value| value != Value::UNIT).map_or(0, |last| last + 1)])
}

pub fn finite(args: Args, index: usize) -> Outcome<f64> {
    let number = args.number(index)?;
    if number.is_finite() { Ok(number) } else { Err(args.wrong(index, "a number that is not NaN or infinite")) }
}

pub fn not_negative(args: Args, index: usize) -> Outcome<f64> {
    let number = finite(args, index)?;
    if number >= 0.0 { Ok(number) } else { Err(args.wrong(index, "0 or more")) }
}

pub fn point(heap: &Heap, args: Args, index: usize) -> Outcome<DVec2> {
    if !is_point(heap, args.get(index)) {
        return Err(args.wrong(index, "a Vec2D, a vector or a particle"));
    }
    Item(args.get(index)).xy(heap)
}

/// A method's arguments: one point, or an `x` and a `y`.
pub fn point_or_pair(heap: &Heap, args: Args) -> Outcome<DVec2> {
    if args.len() == 2 { point(heap, args, 1) } else { Ok(DVec2::new(finite(args, 1)?, finite(args, 2)?)) }
}

/// Like [`point_or_pair`], but one number stands for both parts.
pub fn factors(heap: &Heap, args: Args) -> Outcome<DVec2> {
    if args.len() == 2 && !is_point(heap, args.get(1)) {
        finite(args, 1).map(DVec2::splat)
    } else {
        point_or_pair(heap, args)
    }
}

/// An instance of `class` or of a class that extends it, known by a field that the constructor sets.
fn instance(heap: &Heap, args: Args, index: usize, class: &str, field: &'static str) -> Outcome<Item> {
    let item = Item(args.get(index));
    if item.has(heap, field) {
        return Ok(item);
    }
    let fault = args.wrong(index, &format!("a {class}"));
    if !item.0.is(Kind::Object) {
        return Err(fault);
    }
    Err(fault.hint(format!(
        "Make one with `{class}(…)`. A class that extends it must first call `this.inherited(…)` in its constructor."
    )))
}

pub fn particle(heap: &Heap, args: Args, index: usize) -> Outcome<Item> {
    instance(heap, args, index, "VerletParticle2D", "invWeight")
}

pub fn spring(heap: &Heap, args: Args, index: usize) -> Outcome<Item> {
    instance(heap, args, index, "VerletSpring2D", "pushesOnly")
}

pub fn rect(heap: &Heap, args: Args, index: usize) -> Outcome<Item> {
    instance(heap, args, index, "Rect", "width")
}

/// A setter whose argument is any finite number.
pub fn set_number(cx: &mut Context, args: Args, field: &str) -> Outcome {
    Ok(this(args).set(&mut cx.heap, field, finite(args, 1)?))
}
