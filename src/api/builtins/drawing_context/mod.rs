//! `drawingContext`: the part of a browser's canvas that p5 sketches reach for.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
