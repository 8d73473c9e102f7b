//! The last frame as vector shapes.

mod document;
mod filters;
mod gradients;
mod images;
mod shapes;

pub type Svg = super::vector::gatherer::Gatherer<document::Document>;
