//! Graphs of values.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
