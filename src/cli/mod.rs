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
mod paper;
mod progress;
mod render;
mod run;
mod signals;
mod site;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;

pub use bundled::{Bundled, bundled};

use crate::runtime::{print_line, report};

/// Runs p5-style sketches written in Rhai, and reloads them as you edit.
#[derive(Parser)]
#[command(name = "sketch", version)]
enum Subcommand {
    /// Run a sketch in a window, and reload it whenever it is saved; or open the gallery
    Run(run::RunArgs),
    /// Run a sketch without a window, and save its last frame, an animation or a web page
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
    /// Write the gallery and the reference as a web site of editable examples
    Site {
        /// The folder to write
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
    },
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
        Subcommand::Run(args) => run::run(&args),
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
        Subcommand::Site { output } => site::write(&output),
        Subcommand::New(args) => new::create(&args),
    };
    result.map_err(report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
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
