//! What compiled code asks about a canvas, mostly once before a loop. It then reads and writes the memory itself.
//!
//! Each function takes an image, a graphics, or `()` for the main canvas. Any other value counts as `()`.

use crate::api::{Context, Layer, Surface};
use crate::canvas::Canvas;
use crate::value::{Value, guarded};

pub type Query = extern "C" fn(&mut Context, Value) -> u64;

fn picture(cx: &mut Context, owner: Value) -> (&mut Canvas, Surface) {
    match cx.heap.native_mut::<Layer>(owner) {
        Some(layer) => (layer.canvas.get_mut().as_mut(), layer.surface),
        None => (cx.canvas.as_mut(), cx.surface),
    }
}

/// The address of the `ColorMode`.
pub extern "C" fn color_mode(cx: &mut Context, owner: Value) -> u64 {
    std::rc::Rc::as_ptr(&picture(cx, owner).0.style().color_mode).expose_provenance() as u64
}

pub extern "C" fn width(cx: &mut Context, owner: Value) -> u64 {
    picture(cx, owner).0.width().into()
}

pub extern "C" fn height(cx: &mut Context, owner: Value) -> u64 {
    picture(cx, owner).0.height().into()
}

/// The bits of `pixels`, if it is loaded and has one pixel for each unit. Otherwise those of `()`.
pub extern "C" fn loaded_pixels(cx: &mut Context, owner: Value) -> u64 {
    let (canvas, Surface { pixels, density, .. }) = picture(cx, owner);
    let length = 4 * canvas.width() as usize * canvas.height() as usize;
    let is_ready = density == 1.0 && cx.heap.bytes(pixels).is_some_and(|bytes| bytes.len() == length);
    Value::bits(if is_ready { pixels } else { Value::UNIT })
}

/// The address of the [`Canvas::row_table`], or 0.
pub extern "C" fn row_table(cx: &mut Context, owner: Value) -> u64 {
    let address = guarded(|| Ok(picture(cx, owner).0.row_table().map(|table| table.as_ptr().expose_provenance())));
    address.ok().flatten().unwrap_or(0) as u64
}
