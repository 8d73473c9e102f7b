//! The built-ins, by topic.
//!
//! To add one, copy an entry in the file of its topic. To add a topic, list it here, or in its folder's `TOPICS`.

pub mod collections;
pub mod controls;
pub mod data;
pub mod dates;
pub mod drawing;
pub mod drawing_context;
pub mod environment;
pub mod images;
pub mod input;
pub mod math;
pub mod neural;
pub mod output;
pub mod patterns;
pub mod physics;
pub mod plots;
pub mod rigid;
pub mod soft;
pub mod tables;
pub mod time;

use crate::api::Topic;

/// Every topic, in the order of the reference.
pub fn topics() -> impl Iterator<Item = &'static Topic> {
    [
        CORE,
        drawing_context::TOPICS,
        tables::TOPICS,
        plots::TOPICS,
        rigid::TOPICS,
        soft::TOPICS,
        neural::TOPICS,
        DATA,
        patterns::TOPICS,
        collections::TOPICS,
        dates::TOPICS,
    ]
    .into_iter()
    .flatten()
    .copied()
}

static CORE: &[&Topic] = &[
    &drawing::canvas::CREATING,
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
    &drawing::fonts::LOADING,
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
    &time::TIMESTAMPS,
    &input::mouse::TOPIC,
    &input::keyboard::TOPIC,
    &controls::create::TOPIC,
    &controls::methods::TOPIC,
    &math::calculation::TOPIC,
    &math::trigonometry::TOPIC,
    &math::javascript::TOPIC,
    &math::number::TOPIC,
    &math::random::TOPIC,
    &math::vector::TOPIC,
    &math::vector::METHODS,
    &math::vector::FUNCTIONS,
    &physics::mover::TOPIC,
    &physics::spring::TOPIC,
    &physics::pendulum::TOPIC,
    &physics::oscillator::TOPIC,
];

static DATA: &[&Topic] = &[
    &data::conversion::TOPIC,
    &data::formatting::TOPIC,
    &data::formatting::NUMBERS,
    &data::array_making::TOPIC,
    &data::arrays::TOPIC,
    &data::array_making::METHODS,
    &data::array_parts::TOPIC,
    &data::array_callbacks::TOPIC,
    &data::array_order::TOPIC,
    &data::array_helpers::TOPIC,
    &data::strings::TOPIC,
    &data::string_search::TOPIC,
    &data::string_edits::TOPIC,
    &data::string_codes::TOPIC,
    &data::maps::TOPIC,
    &data::general::TOPIC,
    &data::general::EVERYTHING,
    &data::general::RANGES,
    &data::pixel_bytes::PIXELS,
    &output::TOPIC,
];
