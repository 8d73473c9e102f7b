//! The arguments that every command which runs a sketch takes.

use std::path::PathBuf;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, TypedValueParser};
use etcetera::BaseStrategy;

use super::lookup::find_sketch;
use super::progress::clear_line;
use crate::api::FileRules;
use crate::diagnostic::Checked;
use crate::export::Exports;
use crate::runtime::{Launch, Replay, random_seed, report};
use crate::script::{Origin, Tier, Tweaks};

#[derive(clap::Args)]
pub struct LaunchArgs {
    /// A file, a folder holding sketch.rhai, a file in ./sketches, or a name from `sketch list`
    sketch: PathBuf,
    #[command(flatten)]
    pub options: LaunchOptions,
}

#[derive(clap::Args)]
pub struct LaunchOptions {
    /// Make `random` and `noise` give the same numbers every time
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Give a top-level variable another first value, as an edit would. May be given more than once
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value, requires = "sketch")]
    set: Vec<(String, String)>,
    /// Draw with K pixels for each of the sketch's
    #[arg(long, value_name = "K", default_value = "1", value_parser = above_zero)]
    scale: f64,
    /// Play the mouse and key events in this JSON Lines file
    #[arg(long, value_name = "FILE", requires = "sketch")]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    allowed: AllowedFolders,
    /// Leave everything to Rhai's evaluator
    #[arg(long)]
    no_jit: bool,
    /// Run everything on the interpreter, and make no machine code
    #[arg(long, conflicts_with = "no_jit")]
    interpret: bool,
}

#[derive(clap::Args)]
pub struct AllowedFolders {
    /// Let text and data be read in this folder too. May be given more than once
    #[arg(long, value_name = "FOLDER", value_parser = PathBufValueParser::new().try_map(|path| path.canonicalize()))]
    allow_read: Vec<PathBuf>,
}

impl AllowedFolders {
    pub fn rules(&self) -> FileRules {
        FileRules::reading(&self.allow_read)
    }
}

impl LaunchArgs {
    pub fn launch(&self) -> Checked<Launch> {
        self.options.launch(find_sketch(&self.sketch)?)
    }
}

impl LaunchOptions {
    /// Whether the seed of `launch` was left to chance.
    pub fn has_chosen_seed(&self, launch: &Launch) -> bool {
        self.seed.is_none() && launch.replay.seed.is_none()
    }

    pub fn readable_folders(&self) -> &[PathBuf] {
        &self.allowed.allow_read
    }

    pub fn launch(&self, origin: Origin) -> Checked<Launch> {
        let replay = self.input.as_deref().map(Replay::read).transpose()?.unwrap_or_default();
        let seed = self.seed.or(replay.seed).unwrap_or_else(random_seed);
        let tweaks = if self.set.is_empty() { Tweaks::default() } else { Tweaks::given(&origin, &self.set)? };
        Ok(Launch {
            tweaks,
            scale: self.scale,
            tier: match (self.no_jit, self.interpret) {
                (true, _) => Tier::Evaluator,
                (_, true) => Tier::Interpreter,
                _ => Tier::Compiled,
            },
            replay: Arc::new(replay),
            file_rules: self.allowed.rules().encoding_with(&Exports).remembering_in(record_folder()).telling(|line| {
                clear_line();
                report(line);
            }),
            ..Launch::new(origin, seed)
        })
    }
}

/// Where the record of the files that sketches have saved is kept.
fn record_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("sketch").join("saved"))
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write the name, `=` and the value, as in count=12")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub fn above_zero(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0).ok_or("it must be a number above 0")
}
