//! The commands.

mod bench;
mod bundled;
mod doc;
mod help;
mod import;
mod launch;
mod lookup;
mod new;
mod overwriting;
mod progress;
mod render;
mod signals;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

pub use bundled::{Bundled, bundled};

use crate::api::free_name;
use crate::diagnostic::{Checked, Diagnostic};
use crate::runtime::{Launch, Pace, Recorder, print_line, report};
use crate::script::{Origin, identity};
use launch::LaunchArgs;

/// Runs p5-style sketches written in Rhai, and reloads them as you edit.
#[derive(Parser)]
#[command(name = "sketch", version)]
enum Subcommand {
    /// Run a sketch in a window, and reload it whenever it is saved
    Run {
        #[command(flatten)]
        launch: LaunchArgs,
        /// Write the seed and all input to this file, for `--input` to play again
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Run a sketch without a window, and save its last frame or an animation
    Render(render::RenderArgs),
    /// Look for mistakes in a sketch without running it
    Check {
        /// A file, a folder holding sketch.rhai, a file in ./sketches, or a name from `sketch list`
        sketch: PathBuf,
    },
    /// Time a sketch's frames, without a window
    Bench(bench::BenchArgs),
    /// List the sketches that come with the program
    List,
    /// Start a new sketch
    New(new::NewArgs),
    /// Translate a p5.js sketch into Rhai
    Import(import::ImportArgs),
    /// Look up a function, a variable or a topic
    Doc(doc::DocArgs),
    /// Serve an editor with errors, completion and help, as a language server
    Lsp {
        /// Changes nothing; some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that makes Tab complete these commands in a shell
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

/// The exit status is 1 for a fault in the sketch or its files, and 2 for a wrong command line.
pub fn main() -> ExitCode {
    let result = match help::parse() {
        Subcommand::Run { launch, record } => run(&launch, record.as_deref()),
        Subcommand::Render(args) => render::render(&args),
        Subcommand::Check { sketch } => return check(&sketch),
        Subcommand::Bench(args) => bench::bench(&args),
        Subcommand::List => {
            list();
            Ok(())
        }
        Subcommand::Lsp { .. } => crate::lsp::serve(),
        Subcommand::Completions { shell } => {
            help::print_completions(shell);
            Ok(())
        }
        Subcommand::Import(args) => import::import(&args),
        Subcommand::Doc(args) => doc::show(&args),
        Subcommand::New(args) => new::create(&args),
    };
    result.map_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run(args: &LaunchArgs, record: Option<&Path>) -> Checked<()> {
    #[cfg(target_os = "linux")]
    crate::window::bypass_input_method();
    let mut launch = args.launch()?;
    if let Some(path) = record {
        launch.recorder = Some(start_recording(path, args.input.as_deref(), launch.seed)?.into());
    }
    // A replay must read the same clock as `render` does.
    let pace = if args.input.is_some() { Pace::Frames } else { Pace::RealTime };
    let title = match &launch.origin {
        Origin::File(path) => path.display().to_string(),
        Origin::Bundled { name, .. } | Origin::Text { name, .. } => format!("{name} (bundled)"),
    };
    if let Origin::Bundled { name, .. } = &launch.origin {
        report(format_args!("{name} is bundled. For a copy that you can edit: sketch new mine --from {name}"));
    }
    // Ctrl+C closes the window as its button would, so that a GIF being made is finished.
    let stop = signals::StopSignal::catch(launch.control.clone());
    let result = crate::window::run(&Launch { pace, is_in_window: true, ..launch }, &title, || stop.has_come());
    stop.obey();
    result
}

/// An earlier recording keeps its name, and the new one gets a number.
fn start_recording(wanted: &Path, input: Option<&Path>, seed: u32) -> Checked<Recorder> {
    let is_input = wanted.is_file() && input.is_some_and(|input| identity(input) == identity(wanted));
    let path = if is_input || Recorder::is_recording(wanted) {
        let [stem, extension] =
            [wanted.file_stem(), wanted.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        wanted.with_file_name(free_name(wanted.parent(), &stem, &extension))
    } else {
        wanted.to_owned()
    };
    let recorder = Recorder::create(&path, seed)
        .map_err(|error| Diagnostic::error(format!("{} cannot be recorded to: {error}.", path.display())))?;
    if path != wanted {
        report(format_args!("Recording to {}, so as not to replace {}.", path.display(), wanted.display()));
    }
    Ok(recorder)
}

fn check(sketch: &Path) -> ExitCode {
    let found = lookup::find_sketch(sketch).map_or_else(|error| vec![*error], |origin| crate::script::check(&origin));
    found.iter().for_each(report);
    if found.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn list() {
    let sketches = bundled();
    let widest = |text: fn(&Bundled) -> &str| sketches.iter().map(|sketch| text(sketch).len()).max().unwrap_or(0);
    let (names, topics) = (widest(|sketch| sketch.name), widest(|sketch| sketch.topic()));
    for sketch in &sketches {
        print_line(&format!("{:names$}  {:topics$}  {}", sketch.name, sketch.topic(), sketch.summary()));
    }
}
