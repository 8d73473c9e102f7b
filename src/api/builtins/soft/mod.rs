//! Soft bodies, under toxiclibs' names.

use crate::api::Topic;

pub static TOPICS: &[&Topic] = &[];
