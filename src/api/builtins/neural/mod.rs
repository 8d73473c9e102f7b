//! Small neural networks, under ml5's names.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
