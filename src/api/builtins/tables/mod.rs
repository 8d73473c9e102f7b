//! Tables of data, and writers.
//!
//! A loaded table keeps its cells in a shared [`sheet::Sheet`]. A row becomes a value only when the sketch asks for it,
//! and gets cells of its own only when the sketch changes one. So a snapshot copies no more than the sketch has touched.

/// An example that starts with a table of two rows.
macro_rules! with_table {
    ($rest:literal) => {
        concat!(
            "let table = Table();\ntable.columns = [\"name\", \"legs\"];\n",
            "table.addRow([\"ant\", 6]);\ntable.addRow([\"hen\", 2]);\n",
            $rest
        )
    };
}

mod cells;
mod editing;
mod loading;
mod reading;
mod row;
mod row_methods;
mod saving;
mod searching;
mod sheet;
mod table;
mod writer;

pub use saving::{is_table, save_table};

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[
    &loading::TOPIC,
    &saving::TOPIC,
    &reading::TOPIC,
    &searching::TOPIC,
    &editing::TOPIC,
    &row_methods::TOPIC,
    &writer::CREATING,
    &writer::METHODS,
];

const TITLE: &str = "Tables";
