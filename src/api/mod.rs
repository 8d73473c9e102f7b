//! The built-ins: one table that feeds the engine, the compiler, the errors and the documentation.
//!
//! To add a built-in, copy an entry in the file of its topic. To add a topic, list it in [`TOPICS`].

mod args;
mod atomic;
mod builtin;
mod context;
mod controls;
mod data;
mod drawing;
mod environment;
mod files;
mod forms;
mod images;
mod input;
mod math;
mod moment;
mod output;
mod physics;
mod pushes;
mod quiet;
mod read;
pub mod reference;
mod settings;
mod table;
mod time;
mod unsupported;

pub use args::Args;
pub use atomic::{Draft, nearest_folder, write_atomically};
pub use builtin::{Builtin, Constant, Constants, Owner, Run, Topic, Variable};
pub use context::{Callback, Context, Runner, Warning};
pub use controls::{Controls, Look, Widget};
pub use drawing::canvas::too_early;
pub use files::{FileRules, Files, FilesSnapshot, Loads, free_name};
pub use forms::{Form, Parameter};
pub use images::{Layer, Surface};
pub use input::{Button, CALLBACKS, Cursor, Input, Key, Press};
pub use moment::{Conditions, Moment};
pub use read::{neighbours, read_bytes, read_text};
pub use settings::{Lasting, Sets, SettingCall};
pub use table::{Entry, Table, table};
pub use time::{Clock, FULL_RATE, Readings};
pub use unsupported::unsupported;

/// Every topic, in the order of the reference.
pub static TOPICS: &[&Topic] = &[
    &drawing::canvas::TOPIC,
    &drawing::color::TOPIC,
    &drawing::color_objects::TOPIC,
    &drawing::color_objects::METHODS,
    &drawing::shapes::TOPIC,
    &drawing::style::TOPIC,
    &drawing::curves::TOPIC,
    &drawing::vertices::TOPIC,
    &drawing::transform::TOPIC,
    &drawing::text::TOPIC,
    &environment::TOPIC,
    &drawing::fonts::TOPIC,
    &drawing::fonts::METHODS,
    &images::effects::TOPIC,
    &images::drawing::TOPIC,
    &images::layer::TOPIC,
    &images::layer::IMAGE,
    &images::layer::GRAPHICS,
    &images::pixels::TOPIC,
    &images::loading::TOPIC,
    &images::saving::PICTURES,
    &images::saving::DATA,
    &time::TOPIC,
    &input::mouse::TOPIC,
    &input::keyboard::TOPIC,
    &controls::create::TOPIC,
    &controls::methods::TOPIC,
    &math::calculation::TOPIC,
    &math::trigonometry::TOPIC,
    &math::random::TOPIC,
    &math::vector::TOPIC,
    &math::vector::METHODS,
    &math::vector::FUNCTIONS,
    &physics::mover::TOPIC,
    &physics::spring::TOPIC,
    &physics::pendulum::TOPIC,
    &physics::oscillator::TOPIC,
    &data::conversion::TOPIC,
    &data::formatting::TOPIC,
    &data::formatting::NUMBERS,
    &data::array_making::TOPIC,
    &data::arrays::TOPIC,
    &data::array_parts::TOPIC,
    &data::array_callbacks::TOPIC,
    &data::array_order::TOPIC,
    &data::array_helpers::TOPIC,
    &data::strings::TOPIC,
    &data::string_edits::TOPIC,
    &data::patterns::TOPIC,
    &data::maps::TOPIC,
    &data::general::TOPIC,
    &data::general::EVERYTHING,
    &data::general::RANGES,
    &data::general::PIXELS,
    &output::TOPIC,
];
