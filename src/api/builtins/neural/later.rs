//! Callbacks, which come after the frame as they do in a browser.

use crate::api::{Context, Progress};
use crate::value::{Outcome, Value};

/// Parameters beyond `args` get `()`, as the `error` of ml5's callbacks does when all is well.
pub fn call_padded(cx: &mut Context, callback: Value, args: &[Value]) -> Outcome {
    let mut args = args.to_vec();
    args.resize(cx.parameter_count(callback).max(args.len()), Value::UNIT);
    let held = cx.heap.new_array([&args[..], &[callback]].concat());
    cx.keeping(held, |cx| cx.call(callback, &args))
}

pub fn call_later(cx: &mut Context, callback: Value, argument: Value) {
    let call = cx.heap.new_array(vec![callback, argument]);
    cx.defer(call, |cx, call| {
        if let Some(&[callback, argument]) = cx.heap.array(call) {
            call_padded(cx, callback, &[argument])?;
        }
        Ok(Progress::Finished)
    });
}
