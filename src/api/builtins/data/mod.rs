//! The built-ins for arrays, strings, maps and conversions.

pub mod array_callbacks;
pub mod array_helpers;
pub mod array_making;
pub mod array_order;
pub mod array_parts;
pub mod arrays;
mod collation;
pub mod conversion;
pub mod formatting;
pub mod from_json;
pub mod general;
pub mod maps;
pub mod pixel_bytes;
mod position;
pub mod string_arguments;
pub mod string_codes;
pub mod string_edits;
pub mod string_search;
pub mod strings;
pub mod to_json;

use compact_str::CompactString;

use crate::api::{Args, Builtin, Context, Effects};
use crate::stop::checkpoint;
use crate::value::{Fault, Heap, Outcome, Value};

/// Rhai's `len`, for whatever has a `length`.
const LEN: Builtin = Builtin {
    name: "len",
    forms: &[""],
    summary: "Gives the number of items or letters, as `length` does.",
    example: "print([4, 5, 6].len(), \"hello\".len());",
    effects: Effects::READS,
    run: |cx, args| Ok(cx.heap.item_count(args.get(0))?.into()),
};

const IS_EMPTY: Builtin = Builtin {
    name: "is_empty",
    forms: &[""],
    summary: "Tells whether there is nothing in it.",
    example: "print([].is_empty(), \"hello\".is_empty());",
    effects: Effects::READS,
    run: |cx, args| Ok((cx.heap.item_count(args.get(0))? == 0.0).into()),
};

/// Rhai lets these be written without brackets.
const SIZE_PROPERTIES: &[Builtin] = &[Builtin { forms: &[], ..LEN }, Builtin { forms: &[], ..IS_EMPTY }];

const CONTAINS: Builtin = Builtin {
    name: "contains",
    forms: &["item"],
    summary: "Tells whether the item is in it, as `in` does.",
    example: "print([1, 2].contains(2), \"hello\".contains(\"ell\"), (0..5).contains(5));",
    effects: Effects::READS,
    run: |cx, args| Ok(cx.heap.contains(args.get(0), args.get(1)).ok_or_else(|| args.wrong(1, "a string"))?.into()),
};

/// The receiver's items, for changes that add none.
#[inline]
fn items_mut<'h>(heap: &'h mut Heap, args: Args) -> Outcome<&'h mut Vec<Value>> {
    heap.array_mut(args.get(0)).ok_or_else(|| args.wrong(0, "an array"))
}

/// JavaScript's `copyWithin`, on the receiver's items.
fn copy_within<T: Copy>(items: &mut [T], args: Args) -> Outcome {
    let (target, part) = (position::clamped(args, 1, items.len(), 0)?, position::start_and_end(args, 2, items.len())?);
    let count = part.len().min(items.len() - target);
    items.copy_within(part.start..part.start + count, target);
    Ok(args.get(0))
}

/// A new string, if it is within the limit.
fn new_text(cx: &mut Context, text: String) -> Outcome {
    Heap::check_text_length(text.len())?;
    Ok(cx.heap.new_text(text))
}

/// The string that `edit` makes of the receiver.
fn edited(cx: &mut Context, args: Args, edit: impl FnOnce(&str, &Heap) -> Outcome<String>) -> Outcome {
    let text = edit(args.text(&cx.heap, 0)?, &cx.heap)?;
    new_text(cx, text)
}

/// Each piece of a string takes far more memory than its letters do.
const MAX_PIECES: usize = 10_000_000;

fn check_piece_count(count: usize) -> Outcome<()> {
    if count > MAX_PIECES {
        return Err(Fault::limit(format!("A string can be split into at most {MAX_PIECES} pieces.")));
    }
    Heap::check_room(3, count * size_of::<String>())
}

/// The pieces of a string, if there are not too many.
fn collect_pieces<'a>(pieces: impl Iterator<Item = &'a str> + Clone) -> Outcome<Vec<CompactString>> {
    check_piece_count(pieces.clone().take(MAX_PIECES + 1).count())?;
    Ok(pieces.inspect(|_| checkpoint()).map(CompactString::from).collect())
}

/// An array of strings.
fn new_texts(cx: &mut Context, texts: Vec<impl Into<String> + AsRef<str>>) -> Outcome {
    Heap::check_array_length(texts.len())?;
    let items = texts.into_iter().inspect(|_| checkpoint()).map(|text| cx.heap.new_text(text)).collect();
    Ok(cx.heap.new_array(items))
}

/// Converts the first argument, or each of its items if it is an array. `convert` gives `None` for a wrong kind.
#[inline]
fn convert_each(
    cx: &mut Context,
    args: Args,
    expected: &str,
    convert: impl Fn(&mut Heap, Value) -> Option<Value>,
) -> Outcome {
    let wrong = || args.wrong(0, &format!("{expected}, or an array of them"));
    let Some(mut items) = cx.heap.array(args.get(0)).map(<[Value]>::to_vec) else {
        return convert(&mut cx.heap, args.get(0)).ok_or_else(wrong);
    };
    let mut text_bytes = 0;
    for (place, item) in items.iter_mut().enumerate() {
        checkpoint();
        let converted = convert(&mut cx.heap, *item).ok_or_else(wrong)?;
        text_bytes += cx.heap.text(converted).filter(|_| converted != *item).map_or(0, str::len);
        Heap::check_text_length(text_bytes)?;
        if place % 65_536 == 0 {
            cx.heap.check_overdraft()?;
        }
        *item = converted;
    }
    Ok(cx.heap.new_array(items))
}
