//! Rigid bodies, under Matter.js's names.
//!
//! Bodies, constraints and worlds are ordinary objects, and their fields are the truth. Each step reads the fields
//! into the engine's solver and writes the motion back, so a sketch may assign to them at any time.

/// The symbol of a field's name, found while compiling.
macro_rules! name {
    ($name:ident) => {
        const { crate::value::Symbol::built_in(stringify!($name)) }
    };
}

mod body;
mod body_changes;
mod body_functions;
mod body_options;
mod composite;
mod composite_functions;
mod constraint;
mod constraint_functions;
mod engine;
mod events;
mod mouse;
mod options;
mod outline;
mod painting;
mod query;
mod record;
mod render;
mod runner;
mod shapes;
mod step;

use crate::api::Topic;

const TITLE: &str = "Rigid bodies";

pub static TOPICS: &[&Topic] = &[
    &engine::TOPIC,
    &shapes::TOPIC,
    &body_functions::TOPIC,
    &body_functions::METHODS,
    &composite_functions::TOPIC,
    &composite_functions::METHODS,
    &constraint_functions::TOPIC,
    &constraint_functions::METHODS,
    &mouse::TOPIC,
    &mouse::MOUSE,
    &mouse::METHODS,
    &events::TOPIC,
    &query::TOPIC,
    &runner::TOPIC,
    &render::TOPIC,
];
