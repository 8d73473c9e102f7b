//! Writes lines to the terminal. A reader that has gone away, as `head` does, stops nothing.

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

/// To standard output.
pub fn print_line(line: &str) {
    _ = writeln!(stdout().lock(), "{line}");
}

/// To standard error, in one piece.
pub fn report(message: impl Display) {
    _ = stderr().write_all(format!("{message}\n").as_bytes());
}
