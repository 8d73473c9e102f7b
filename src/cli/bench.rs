//! `sketch bench`.

use std::sync::mpsc::sync_channel;
use std::time::Instant;

use super::launch::LaunchArgs;
use crate::canvas::PendingFrame;
use crate::diagnostic::Checked;
use crate::runtime::{Sketch, print_line, report};
use crate::script::with_deep_stack;

#[derive(clap::Args)]
pub struct BenchArgs {
    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    frames: u32,
    #[command(flatten)]
    launch: LaunchArgs,
}

/// More frames than can wait to be timed.
const RUN: usize = 5;

fn mean(milliseconds: &[f64]) -> f64 {
    (milliseconds.iter().sum::<f64>() / milliseconds.len() as f64 * 1e3).round() / 1e3
}

pub fn bench(args: &BenchArgs) -> Checked<()> {
    let launch = args.launch.launch()?;
    let (pictures, unfinished) = sync_channel::<PendingFrame>(4);
    // As in the window, another thread takes each frame when it is finished.
    let finisher = std::thread::spawn(move || {
        unfinished.iter().map(|picture| (picture.wait(), Instant::now()).1).collect::<Vec<_>>()
    });
    let began = Instant::now();
    with_deep_stack(|| -> Checked<()> {
        let mut sketch = Sketch::start(&launch)?;
        _ = pictures.send(sketch.picture());
        for _ in 0..args.frames {
            sketch.advance()?;
            _ = pictures.send(sketch.picture());
        }
        sketch.script.not_compiled().iter().for_each(report);
        Ok(())
    })?;
    drop(pictures);
    let finished = finisher.join().unwrap_or_default();
    let milliseconds = |from: Instant, to: Instant| ((to - from).as_secs_f64() * 1e6).round() / 1e3;
    let mut gaps: Vec<_> = finished.windows(2).map(|pair| milliseconds(pair[0], pair[1])).collect();
    let first_frame_ms = finished.get(1).map(|&first| milliseconds(began, first));
    let warm = gaps.split_off(gaps.len() / 2);
    // When every core is busy, this thread sees frames in bursts. So the median is of runs of frames.
    let mut runs: Vec<_> = warm.windows(RUN.min(warm.len()).max(1)).map(mean).collect();
    runs.sort_by(f64::total_cmp);
    let figures = serde_json::json!({
        "frame_ms": runs.get(runs.len() / 2),
        "mean_ms": mean(&warm),
        "first_frame_ms": first_frame_ms,
        "frames": args.frames,
    });
    print_line(&figures.to_string());
    Ok(())
}
