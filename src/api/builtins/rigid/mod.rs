//! Rigid bodies, under Matter.js's names.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
