//! Tables of data, and writers.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
