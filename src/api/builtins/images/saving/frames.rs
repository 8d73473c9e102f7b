//! `saveFrames`.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::encode::{PixelFormat, encode_canvas};
use super::recording::{Take, above_zero, whole_frames};
use crate::api::{Args, Context, FULL_RATE, Order, Progress};
use crate::value::{Fault, Heap, Outcome, Value};

const USUAL_SECONDS: f64 = 3.0;
const USUAL_RATE: f64 = 15.0;
/// What the pictures for a callback may take in all.
const MAX_HELD_BYTES: usize = 200_000_000;

#[derive(Clone)]
struct Plan {
    stem: String,
    extension: String,
    format: PixelFormat,
    /// Pictures a second.
    rate: f64,
    /// The sketch's time since the call.
    seconds: f64,
    taken: u64,
    held_bytes: usize,
}

impl Plan {
    fn name(&self) -> String {
        format!("{}{}.{}", self.stem, self.taken, self.extension)
    }

    fn is_due(&self) -> bool {
        const ROUNDING_ERROR: f64 = 1e-6;
        self.seconds * self.rate + ROUNDING_ERROR >= (self.taken + 1) as f64
    }
}

pub fn save_frames(cx: &mut Context, args: Args) -> Outcome {
    let stem = args.text(&cx.heap, 0)?.to_owned();
    let extension = args.text(&cx.heap, 1)?.trim_start_matches('.').to_owned();
    let format = PixelFormat::of(&format!("any.{extension}"));
    let format = format.ok_or_else(|| args.wrong(1, r#""png", "jpg" or "webp""#))?;
    let (seconds, rate) = (above_zero(args, 2, USUAL_SECONDS)?, above_zero(args, 3, USUAL_RATE)?.min(FULL_RATE));
    let callback = if args.len() > 4 { args.function(4)? } else { Value::UNIT };
    let plan = Plan { stem, extension, format, rate, seconds: 0.0, taken: 0, held_bytes: 0 };
    let order = Order { name: plan.name(), start: cx.clock.frames_drawn(), frames: whole_frames(seconds * rate)? };
    if callback == Value::UNIT {
        cx.files.destination(&order.name)?;
    }
    if Take::<Plan>::is_under_way(cx, &order.name)? {
        return Ok(Value::UNIT);
    }
    if !cx.is_repeating {
        cx.files.begin_recording(&order, None);
    }
    let values = [cx.surface.owner, callback, cx.heap.new_array(Vec::new())];
    let subject = cx.heap.new_native(Take { order, plan, values });
    cx.defer(subject, after_frame);
    Ok(Value::UNIT)
}

fn after_frame(cx: &mut Context, subject: Value) -> Outcome<Progress> {
    let Some(mut take) = cx.heap.native::<Take<Plan>>(subject).cloned() else { return Ok(Progress::Finished) };
    let [_, callback, pictures] = take.values;
    take.plan.seconds += cx.clock.period() / 1000.0;
    let is_due = |take: &Take<Plan>| take.plan.taken < take.order.frames && take.plan.is_due();
    if is_due(&take) {
        let bytes = take.on_canvas(cx, |cx| encode_canvas(cx, take.plan.format, &take.plan.name()))?;
        // A sketch that is slower than the rate shows in several pictures.
        while is_due(&take) {
            crate::stop::checkpoint();
            if callback == Value::UNIT {
                cx.save_file(&take.plan.name(), &bytes)?;
            } else {
                hold(&mut cx.heap, &mut take.plan, pictures, &bytes)?;
            }
            take.plan.taken += 1;
        }
    }
    let Take { order, plan, .. } = take;
    cx.files.with_recording(&order, |recording| recording.taken = recording.taken.max(plan.taken));
    if plan.taken < order.frames {
        cx.heap.native_mut::<Take<Plan>>(subject).into_iter().for_each(|take| take.plan = plan.clone());
        return Ok(Progress::Ongoing);
    }
    cx.files.take_recording(&order);
    if callback != Value::UNIT {
        cx.call(callback, &[pictures])?;
    }
    Ok(Progress::Finished)
}

/// Adds a picture to the callback's array, in the form that p5 gives it.
fn hold(heap: &mut Heap, plan: &mut Plan, pictures: Value, bytes: &[u8]) -> Outcome<()> {
    let address = format!("data:image/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes));
    Heap::check_text_length(address.len())?;
    plan.held_bytes += address.len();
    if plan.held_bytes > MAX_HELD_BYTES {
        let most = MAX_HELD_BYTES / 1_000_000;
        return Err(Fault::new(format!("The pictures for the callback of `saveFrames` take more than {most} MB."))
            .hint("Without a callback, each is saved at once and takes no memory."));
    }
    let picture = heap.new_map();
    let name = format!("{}{}", plan.stem, plan.taken);
    for (key, text) in [("imageData", address), ("filename", name), ("ext", plan.extension.clone())] {
        let text = heap.new_text(text);
        heap.put_entry(picture, key, text);
    }
    heap.grow_array(pictures, 1)?.push(picture);
    Ok(())
}
