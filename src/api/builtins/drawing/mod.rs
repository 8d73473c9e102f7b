//! The built-ins that draw. They read arguments and leave the rest to [`Canvas`].

pub mod canvas;
pub mod color;
mod color_formats;
pub mod color_objects;
pub mod curves;
pub mod fonts;
pub mod shapes;
pub mod style;
pub mod text;
pub mod transform;
pub mod vertices;

use glam::DVec2;

use crate::api::{Args, Constant, Context};
use crate::canvas::{Canvas, Warning};
use crate::value::{Fault, Outcome, Value};

/// A mode's constant, the word that the constant holds, and what it means.
pub(in crate::api) type Modes<T> = [(&'static str, &'static str, T)];

/// The constants for `modes`, so that each is spelt out only once.
pub(in crate::api) const fn constants<T, const N: usize>(
    modes: &[(&'static str, &'static str, T); N],
) -> [(&'static str, Constant); N] {
    let mut constants = [("", Constant::Word("")); N];
    let mut index = 0;
    while index < N {
        constants[index] = (modes[index].0, Constant::Word(modes[index].1));
        index += 1;
    }
    constants
}

/// A mode that may be left out.
pub(in crate::api) fn mode_or<T: Copy>(
    cx: &Context,
    args: Args,
    index: usize,
    modes: &Modes<T>,
    default: T,
) -> Outcome<T> {
    if index < args.len() { args.mode(&cx.heap, index, modes) } else { Ok(default) }
}

/// Does something to the canvas, and passes on any warning that it leaves.
#[inline]
pub(in crate::api) fn draw(cx: &mut Context, action: impl FnOnce(&mut Canvas)) -> Outcome {
    action(&mut cx.canvas);
    drawn(cx)
}

/// Passes on any warning that the canvas has.
#[inline]
fn drawn(cx: &mut Context) -> Outcome {
    if let Some(warning) = cx.canvas.take_warning() {
        warn(cx, warning)?;
    }
    Ok(Value::UNIT)
}

#[cold]
fn warn(cx: &mut Context, warning: Warning) -> Outcome<()> {
    if warning.is_limit() {
        return Err(Fault::limit(warning.to_string()));
    }
    cx.warn(|| {
        let fault = Fault::new(warning.to_string());
        match warning {
            Warning::NotFinite | Warning::NotAColor => {
                fault.hint("Look for a division by zero, or the square root of a negative number.")
            }
            _ => fault,
        }
    });
    Ok(())
}

/// Sets a number on the canvas, or with no argument returns its `current` value.
#[inline]
fn setting(cx: &mut Context, args: Args, current: f64, set: impl FnOnce(&mut Canvas, f64)) -> Outcome {
    match optional_number(args, 0)? {
        Some(number) => draw(cx, |canvas| set(canvas, number)),
        None => Ok(Value::number(current)),
    }
}

/// Sets a mode on the canvas, or with no argument returns the `current` one.
fn mode_setting<T: Copy + PartialEq>(
    cx: &mut Context,
    args: Args,
    modes: &Modes<T>,
    current: T,
    set: impl FnOnce(&mut Canvas, T),
) -> Outcome {
    if args.is_empty() {
        return Ok(mode_word(cx, modes, current));
    }
    let mode = args.mode(&cx.heap, 0, modes)?;
    draw(cx, |canvas| set(canvas, mode))
}

/// The value of the constant that means `mode`.
pub(in crate::api) fn mode_word<T: PartialEq>(cx: &mut Context, modes: &Modes<T>, mode: T) -> Value {
    modes.iter().find(|known| known.2 == mode).map_or(Value::UNIT, |known| cx.heap.new_text(known.1))
}

#[inline]
fn optional_number(args: Args, index: usize) -> Outcome<Option<f64>> {
    (index < args.len()).then(|| args.number(index)).transpose()
}

/// A point given as x and y, or as a vector.
#[inline]
fn position(cx: &Context, args: Args) -> Outcome<[f64; 2]> {
    if args.len() == 1 { Ok(args.vector(&cx.heap, 0)?.truncate().into()) } else { args.numbers(0) }
}

/// `N` points, given as x and y in turn.
#[inline]
pub(in crate::api) fn points<const N: usize>(args: Args) -> Outcome<[DVec2; N]> {
    let mut points = [DVec2::ZERO; N];
    for (index, point) in points.iter_mut().enumerate() {
        *point = args.numbers(2 * index)?.into();
    }
    Ok(points)
}

/// An angle in the sketch's angle mode, as radians.
#[inline]
fn radians(cx: &Context, args: Args, index: usize) -> Outcome<f64> {
    Ok(cx.angle_mode.to_radians(args.number(index)?))
}
