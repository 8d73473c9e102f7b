//! Regular expressions.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
