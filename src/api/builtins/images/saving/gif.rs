//! `saveGif`.

use std::time::Duration;

use super::recording::{Take, above_zero, whole_frames};
use crate::api::builtins::neural::options::Options;
use crate::api::{Args, Context, GifDraft, GifPlan, Order, Progress, unsaved};
use crate::value::{Fault, Kind, Outcome, Value};

/// The last two style the notice on p5's web page, and change nothing here.
const OPTIONS: &[&str] = &["units", "delay", "reset", "everyFrame", "silent", "notificationDuration", "notificationID"];

#[derive(Clone)]
struct Plan {
    is_announced: bool,
}

pub fn save_gif(cx: &mut Context, args: Args) -> Outcome {
    let name = args.text(&cx.heap, 0)?;
    let name = if name.to_lowercase().ends_with(".gif") { name.to_owned() } else { format!("{name}.gif") };
    let duration = above_zero(args, 1, 0.0)?;
    if args.len() > 2 && !args.get(2).is(Kind::Object) {
        return Err(args.wrong(2, "a map (written `#{ name: value }`)"));
    }
    let options = Options { heap: &cx.heap, map: args.get(2) };
    options.allow("`saveGif`", OPTIONS)?;
    let rate = 1000.0 / cx.clock.period();
    let frames_in_unit = options.word("units", &[("seconds", rate), ("frames", 1.0)])?.unwrap_or(rate);
    let delay = options.get("delay").map_or(Some(0.0), Value::as_number).filter(|it| it.is_finite() && *it >= 0.0);
    let delay = (delay.ok_or_else(|| options.wrong("delay", "a number that is 0 or more"))? * frames_in_unit).round();
    let (resets, frames) = (options.flag("reset")?.unwrap_or(true), whole_frames(duration * frames_in_unit)?);
    let gif = GifPlan { seed: cx.first_seed, frames, keeps_every_frame: options.flag("everyFrame")? == Some(true) };
    let is_announced = options.flag("silent")? != Some(true) && cx.is_in_window;
    cx.files.destination(&name)?;
    if Take::<Plan>::is_under_way(cx, &name)? {
        return Ok(Value::UNIT);
    }

    let start = cx.clock.frames_drawn().saturating_add(if resets { 0 } else { delay as u64 });
    let order = Order { name, start, frames };
    if !cx.is_repeating {
        let begun = cx
            .files
            .draft("gif")
            .and_then(|(encoders, path)| Ok(GifDraft { encoder: encoders.start_gif(gif, &path)?, path, size: None }));
        cx.files.begin_recording(&order, Some(begun.map_err(|error| unsaved(&order.name, &error))?));
        if is_announced {
            (cx.print)(&format!("Recording {}", order.name));
        }
    }
    if resets {
        cx.clock.count_frames_from(delay);
        cx.variables_changed();
    }
    cx.clock.draw_until(start.saturating_add(frames));
    let values = [cx.surface.owner, Value::UNIT, Value::UNIT];
    let subject = cx.heap.new_native(Take { order, plan: Plan { is_announced }, values });
    cx.defer(subject, after_frame);
    Ok(Value::UNIT)
}

fn after_frame(cx: &mut Context, subject: Value) -> Outcome<Progress> {
    let Some(take) = cx.heap.native::<Take<Plan>>(subject).cloned() else { return Ok(Progress::Finished) };
    let passed = cx.clock.frames_drawn().saturating_sub(take.order.start);
    // After a step back in time, the GIF has some frames already.
    if !cx.is_repeating && cx.files.with_recording(&take.order, |recording| recording.taken < passed) == Some(true) {
        add_frame(cx, &take, passed)?;
    }
    Ok(if passed < take.order.frames { Progress::Ongoing } else { Progress::Finished })
}

/// `number` counts from 1.
fn add_frame(cx: &mut Context, take: &Take<Plan>, number: u64) -> Outcome<()> {
    let (order, period) = (&take.order, Duration::from_secs_f64(cx.clock.period() / 1000.0));
    let (frame, size) = take.on_canvas(cx, |cx| Ok((cx.canvas.end_frame(), cx.canvas.pixel_size())))?;
    let pushed = cx.files.with_recording(order, |recording| {
        let gif = recording.gif.as_mut()?;
        (*gif.size.get_or_insert(size) == size)
            .then(|| gif.encoder.push(frame, period))
            .inspect(|_| recording.taken = number)
    });
    let pushed = pushed.flatten();
    if matches!(pushed, Some(Ok(()))) && number < order.frames {
        return Ok(());
    }
    cx.end_recording(order, |cx, recording| {
        let Some(pushed) = pushed else {
            let kept = recording.salvage(&cx.files.rules);
            cx.warn(|| Fault::new(format!("The canvas changed size, which ends a GIF: {kept}")));
            return Ok(());
        };
        if let Some(gif) = recording.gif {
            cx.save_draft(&order.name, |_| pushed.and_then(|()| gif.finish()))?;
        }
        if take.plan.is_announced {
            (cx.print)(&format!("Saved {}", order.name));
        }
        Ok(())
    })
}
