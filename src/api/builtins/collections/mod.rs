//! `Map`, `Set`, `JSON` and the functions of `Object`.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
