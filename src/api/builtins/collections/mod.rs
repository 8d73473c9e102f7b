//! `Map`, `Set`, `JSON` and the functions of `Object`.

mod cloning;
mod json;
mod maps;
mod members;
mod objects;
pub mod own_keys;
mod sets;

use crate::api::Topic;

const TITLE: &str = "Collections";

pub static TOPICS: &[&Topic] =
    &[&maps::CREATING, &maps::METHODS, &sets::CREATING, &sets::METHODS, &objects::TOPIC, &json::TOPIC];
