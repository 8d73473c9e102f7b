//! `Date`.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
