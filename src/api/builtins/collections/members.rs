//! What a `Map` and a `Set` do alike. A set's items are both its keys and its values.

use crate::api::{Args, Context};
use crate::stop::checkpoint;
use crate::value::{Collection, Cursor, Heap, Outcome, Value};

fn receiver<'h>(heap: &'h Heap, args: Args) -> Outcome<&'h Collection> {
    args.native(heap, 0, "a Map or a Set")
}

pub fn size(cx: &mut Context, args: Args) -> Outcome {
    Ok(receiver(&cx.heap, args)?.size().into())
}

pub fn has(cx: &mut Context, args: Args) -> Outcome {
    Ok(cx.heap.look_up(args.get(0), args.get(1)).is_some().into())
}

pub fn delete(cx: &mut Context, args: Args) -> Outcome {
    Ok(cx.heap.delete_key(args.get(0), args.get(1)).into())
}

pub fn clear(cx: &mut Context, args: Args) -> Outcome {
    cx.heap.native_mut(args.get(0)).into_iter().for_each(Collection::clear);
    Ok(Value::UNIT)
}

pub fn keys(cx: &mut Context, args: Args) -> Outcome {
    list(cx, args, |_, [key, _]| key)
}

pub fn values(cx: &mut Context, args: Args) -> Outcome {
    list(cx, args, |_, [_, value]| value)
}

pub fn entries(cx: &mut Context, args: Args) -> Outcome {
    list(cx, args, |heap, entry| heap.new_array(entry.to_vec()))
}

fn list(cx: &mut Context, args: Args, item: fn(&mut Heap, [Value; 2]) -> Value) -> Outcome {
    let size = receiver(&cx.heap, args)?.size();
    Heap::check_array_length(size)?;
    let (mut cursor, mut items) = (Cursor::new(args.get(0)), Vec::with_capacity(size));
    while let Some(entry) = cursor.advance(&cx.heap) {
        checkpoint();
        cx.heap.check_overdraft()?;
        items.push(item(&mut cx.heap, entry));
    }
    Ok(cx.heap.new_array(items))
}

pub fn for_each(cx: &mut Context, args: Args) -> Outcome {
    let (collection, mut cursor) = (args.get(0), Cursor::new(args.get(0)));
    cx.with_callback(args.function(1)?, |cx, call| {
        while let Some([key, value]) = cursor.advance(&cx.heap) {
            checkpoint();
            call(cx, Value::UNIT, &[value, key, collection])?;
        }
        Ok(Value::UNIT)
    })
}

/// Hands over each item that `for` would find in the first argument. Nothing counts as empty.
pub fn each_item(
    heap: &mut Heap,
    args: Args,
    expected: &str,
    mut take: impl FnMut(&mut Heap, Value) -> Outcome<()>,
) -> Outcome<()> {
    let source = args.get(0);
    let count =
        if source == Value::UNIT { 0.0 } else { heap.item_count(source).map_err(|_| args.wrong(0, expected))? };
    Heap::check_array_length(count as usize)?;
    (0..count as usize).try_for_each(|position| {
        checkpoint();
        heap.check_overdraft()?;
        let item = heap.item(source, position.into()).unwrap_or_default();
        take(heap, item)
    })
}

/// The same, for items that are each a `[key, value]`.
pub fn each_pair(
    heap: &mut Heap,
    args: Args,
    mut take: impl FnMut(&mut Heap, Value, Value) -> Outcome<()>,
) -> Outcome<()> {
    const EXPECTED: &str = "a Map or an array of `[key, value]` pairs";
    each_item(heap, args, EXPECTED, |heap, item| {
        let pair = heap.array(item).ok_or_else(|| args.wrong(0, EXPECTED))?;
        let [key, value] = [0, 1].map(|part| pair.get(part).copied().unwrap_or_default());
        take(heap, key, value)
    })
}
