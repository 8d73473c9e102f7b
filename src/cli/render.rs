//! `sketch render`.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::launch::{LaunchArgs, above_zero};
use crate::export::write_png;
use crate::runtime::{Sketch, with_watchdog};
use crate::script::{Checked, Diagnostic, with_deep_stack};

#[derive(clap::Args)]
pub struct RenderArgs {
    /// The PNG file to write
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(png_path))]
    output: PathBuf,
    /// How many frames to run after `setup`
    #[arg(long, value_name = "N", default_value_t = 1)]
    frames: u64,
    #[command(flatten)]
    launch: LaunchArgs,
    /// Give up when start-up or one frame takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = above_zero)]
    timeout: f64,
}

fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    if is_png { Ok(path) } else { Err("the name must end in .png") }
}

pub fn render(args: &RenderArgs) -> Checked<()> {
    let launch = args.launch.launch()?;
    let limit = Duration::try_from_secs_f64(args.timeout).unwrap_or(Duration::MAX);
    let picture = with_watchdog(&launch.control, limit, |watchdog| {
        with_deep_stack(|| {
            let mut sketch = Sketch::start(&launch)?;
            for _ in 0..args.frames {
                watchdog.begin_frame();
                sketch.advance()?;
            }
            Ok(sketch.picture())
        })
    })?;
    write_png(&picture.wait(), &args.output)
        .map_err(|error| Diagnostic::error(format!("{} cannot be written: {error}.", args.output.display())).into())
}
