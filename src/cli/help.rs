//! The examples under `--help`, and completion for shells.

use clap::{CommandFactory, FromArgMatches};
use clap_complete::Shell;

use super::Subcommand;
use crate::runtime::print_line;

/// What follows `sketch`, and what it does. The first of each command is also in the main help.
const EXAMPLES: &[(&str, &str)] = &[
    ("run pendulum", "Open a bundled sketch"),
    ("run", "Choose one from the gallery"),
    ("run swing.rhai --seed 7", "The same random numbers each time"),
    ("run swing.rhai --record take.jsonl", "Keep the input, to play it again"),
    ("run chart.rhai --allow-read ../data", "Let it load text from another folder"),
    ("new hello", "Write hello.rhai"),
    ("new swing --from pendulum", "Copy a bundled sketch"),
    ("import sketch.js -o mine", "Translate a p5.js sketch"),
    ("render pendulum -o swing.gif", "Save an animation"),
    ("render pendulum -o swing.png --frames 90", "Save frame 90"),
    ("render tree -o sheet.png --seeds 1..12", "Compare twelve seeds"),
    ("render tree -o print.pdf --seed 7 --size A3", "Make a print"),
    ("render pendulum -o moon.gif --set gravity=0.07", "Change a value without editing"),
    ("render pendulum -o swing.html --editable", "Make a web page with an editor"),
    ("site -o examples", "Then open examples/index.html"),
    ("check hello.rhai", "Print its mistakes, if it has any"),
    ("bench pendulum --frames 600", "Time 600 frames"),
    ("list", "Show what there is to run and copy"),
    ("doc circle", "Explain a function"),
    ("doc Vector.add", "Explain a method"),
    ("doc shapes", "List a topic"),
    ("lsp", "The command to give your editor for .rhai files"),
    ("completions fish", "Save as ~/.config/fish/completions/sketch.fish"),
    ("completions bash", "In ~/.bashrc: eval \"$(sketch completions bash)\""),
    ("completions zsh", "Save as _sketch in a folder of $fpath"),
];

pub(super) fn parse() -> Subcommand {
    let plain = Subcommand::command();
    let overview = section(plain.get_subcommands().filter_map(|command| examples_of(command.get_name()).next()));
    let described = plain.after_help(overview).mut_subcommands(|command| {
        let examples = section(examples_of(command.get_name()));
        command.after_help(examples)
    });
    let mut arguments: Vec<_> = std::env::args_os().collect();
    if arguments.len() == 1 && super::run::has_no_terminal() {
        arguments.push("run".into());
    }
    Subcommand::from_arg_matches(&described.get_matches_from(arguments)).unwrap_or_else(|error| error.exit())
}

pub fn print_completions(shell: Shell) {
    // Written straight to a closed pipe, the script would cause a panic.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Subcommand::command(), "sketch", &mut script);
    print_line(String::from_utf8_lossy(&script).trim_end());
}

fn examples_of(command: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    EXAMPLES.iter().copied().filter(move |(line, _)| line.split(' ').next() == Some(command))
}

fn section(examples: impl Iterator<Item = (&'static str, &'static str)>) -> String {
    let examples: Vec<_> = examples.collect();
    let width = examples.iter().map(|(line, _)| line.len()).max().unwrap_or(0);
    let lines = examples.iter().map(|(line, meaning)| format!("\n  sketch {line:width$}  # {meaning}"));
    format!("Examples:{}", lines.collect::<String>())
}
