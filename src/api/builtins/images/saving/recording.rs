//! What `saveGif` and `saveFrames` have in common.

use crate::api::builtins::images::layer::inside;
use crate::api::{Args, Context, Order};
use crate::value::{Fault, Native, Outcome, Value};

/// Ten minutes at the full rate.
const MAX_FRAMES: u64 = 36_000;
const MAX_RECORDINGS: usize = 8;

/// The subject of a task that takes pictures. It is part of the sketch's state, and so is rewound.
#[derive(Clone)]
pub struct Take<Plan> {
    pub order: Order,
    pub plan: Plan,
    /// The layer, the callback and the array for it. Each is `()` if there is none.
    pub values: [Value; 3],
}

impl<Plan: Clone + 'static> Native for Take<Plan> {
    fn class_name(&self) -> &'static str {
        "Recording"
    }

    fn duplicate(&self) -> Box<dyn Native> {
        Box::new(self.clone())
    }

    fn children(&self) -> &[Value] {
        &self.values
    }
}

impl<Plan: Clone + 'static> Take<Plan> {
    /// Whether `name` is being recorded already. If not, there must be room for one more.
    pub fn is_under_way(cx: &Context, name: &str) -> Outcome<bool> {
        let takes = || cx.tasks.iter().filter_map(|task| cx.heap.native::<Self>(task.subject));
        let is_under_way = takes().any(|take| take.order.name == name);
        if !is_under_way && takes().count() >= MAX_RECORDINGS {
            return Err(Fault::new(format!("{name} cannot be recorded: {MAX_RECORDINGS} others are under way."))
                .hint("One call records many frames, so make it once: in `setup`, or when a key is pressed."));
        }
        Ok(is_under_way)
    }

    /// Does `work` with the layer that is being recorded, if any, standing in for the canvas.
    pub fn on_canvas<T>(&self, cx: &mut Context, work: impl FnOnce(&mut Context) -> Outcome<T>) -> Outcome<T> {
        if self.values[0] == Value::UNIT { work(cx) } else { inside(cx, Args(&self.values), 0, work) }
    }
}

pub fn above_zero(args: Args, index: usize, usual: f64) -> Outcome<f64> {
    let number = args.number_or(index, usual)?;
    if number > 0.0 { Ok(number) } else { Err(args.wrong(index, "a number above 0")) }
}

/// A part of a frame counts as one.
pub fn whole_frames(frames: f64) -> Outcome<u64> {
    const ROUNDING_ERROR: f64 = 1e-6;
    let frames = (frames - ROUNDING_ERROR).ceil().max(1.0);
    if frames > MAX_FRAMES as f64 {
        return Err(Fault::new(format!("A recording can have up to {MAX_FRAMES} frames, but this one has {frames}."))
            .hint("The duration is in seconds. For a longer one, use `sketch render` with `--frames`."));
    }
    Ok(frames as u64)
}
