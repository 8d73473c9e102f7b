//! The arguments that every command which runs a sketch takes.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use super::lookup::find_sketch;
use crate::runtime::{Launch, Replay};
use crate::script::{Checked, Tier};

#[derive(clap::Args)]
pub struct LaunchArgs {
    /// A file, a folder holding sketch.rhai, a file in ./sketches, or a name from `sketch list`
    sketch: PathBuf,
    /// Make `random` and `noise` give the same numbers every time
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Draw with K pixels for each of the sketch's
    #[arg(long, value_name = "K", default_value = "1", value_parser = above_zero)]
    scale: f64,
    /// Play the mouse and key events in this JSON Lines file
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Leave everything to Rhai's evaluator
    #[arg(long)]
    no_jit: bool,
}

impl LaunchArgs {
    pub fn launch(&self) -> Checked<Launch> {
        let origin = find_sketch(&self.sketch)?;
        let replay = self.input.as_deref().map(Replay::read).transpose()?.unwrap_or_default();
        let seed = self.seed.or(replay.seed).unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
        Ok(Launch {
            scale: self.scale,
            tier: if self.no_jit { Tier::Evaluator } else { Tier::Compiled },
            replay: Arc::new(replay),
            ..Launch::new(origin, seed)
        })
    }
}

pub fn above_zero(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("it must be a number above 0")
}
