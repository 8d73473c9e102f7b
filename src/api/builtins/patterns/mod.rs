//! Regular expressions, with JavaScript's meaning.

mod cost;
mod matching;
mod pattern;
mod regexp;
mod replacing;
mod results;
mod search;

pub use matching::{split, text_test};
pub use regexp::RegExp;

use crate::api::Topic;

const TITLE: &str = "Patterns";

pub static TOPICS: &[&Topic] =
    &[&regexp::TOPIC, &regexp::METHODS, &matching::METHODS, &matching::FUNCTIONS, &replacing::TOPIC];
