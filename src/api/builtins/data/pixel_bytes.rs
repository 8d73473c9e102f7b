//! The methods of `pixels`, which are those of a `Uint8ClampedArray`.

use super::{LEN, SIZE_PROPERTIES, copy_within, position};
use crate::api::{Args, Builtin, Context, Effects, Owner, Topic};
use crate::math::scalar::round_to_byte;
use crate::value::{Fault, Outcome, Value};

pub static PIXELS: Topic = Topic {
    title: "Data",
    owner: Owner::Class("Pixels"),
    functions: &[
        LEN,
        Builtin {
            name: "fill",
            forms: &["level, [start], [end]"],
            summary: "Sets every number in `pixels`, or some of them, to one level from 0 to 255.",
            example: "loadPixels();\npixels.fill(255);\nupdatePixels();",
            effects: Effects::HEAP,
            run: |cx, args| {
                let bytes = cx.heap.bytes_mut(args.get(0)).unwrap_or_default();
                let part = position::start_and_end(args, 2, bytes.len())?;
                bytes[part].fill(round_to_byte(args.number(1)?));
                Ok(args.get(0))
            },
        },
        Builtin {
            name: "slice",
            forms: &["[start], [end]"],
            summary: "Copies the numbers of `pixels` from `start` up to but not including `end`.",
            example: "loadPixels();\nprint(pixels.slice(0, 4));",
            effects: Effects::HEAP,
            run: |cx, args| {
                let bytes = cx.heap.bytes(args.get(0)).unwrap_or_default();
                let part = bytes[position::start_and_end(args, 1, bytes.len())?].to_vec();
                Ok(cx.heap.new_bytes(part))
            },
        },
        Builtin {
            name: "set",
            forms: &["levels, [start]"],
            summary: "Copies an array of numbers, or other pixels, into `pixels` from the index `start` on.",
            example: "loadPixels();\npixels.set([255, 0, 0, 255], 4);\nupdatePixels();",
            effects: Effects::HEAP,
            run: set,
        },
        Builtin {
            name: "copyWithin",
            forms: &["target, [start], [end]"],
            summary: "Copies the numbers from `start` up to but not including `end` over those from `target` on.",
            example: "loadPixels();\n// Move the picture up by one row.\npixels.copyWithin(0, 4 * width);\nupdatePixels();",
            effects: Effects::HEAP,
            run: |cx, args| copy_within(cx.heap.bytes_mut(args.get(0)).unwrap_or_default(), args),
        },
    ],
    properties: SIZE_PROPERTIES,
    ..Topic::EMPTY
};

fn set(cx: &mut Context, args: Args) -> Outcome {
    let of_array = |items: &[Value]| items.iter().map(|item| item.as_number().map(round_to_byte)).collect();
    let levels = (cx.heap.bytes(args.get(1)).map(<[u8]>::to_vec))
        .or_else(|| cx.heap.array(args.get(1)).and_then(of_array))
        .ok_or_else(|| args.wrong(1, "pixels, or an array of numbers"))?;
    let start = position::integer(args, 2)?;
    let bytes = cx.heap.bytes_mut(args.get(0)).unwrap_or_default();
    let (count, room) = (levels.len(), bytes.len());
    if start < 0.0 || start + count as f64 > room as f64 {
        let message =
            format!("These {count} numbers do not fit in `pixels` from index {start}, since it holds {room}.");
        return Err(Fault::new(message).hint("A pixel is four numbers. To copy between two sizes, use `image`."));
    }
    bytes[start as usize..][..count].copy_from_slice(&levels);
    Ok(Value::UNIT)
}
