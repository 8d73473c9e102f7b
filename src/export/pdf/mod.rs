//! The last frame as a PDF of one page.
//!
//! A `recording` keeps the drawing until it is known to be the last, and a `painter` then hands it to krilla.

mod convert;
mod images;
mod painter;
mod recording;
mod text;

pub type Pdf = super::vector::gatherer::Gatherer<recording::Recording>;
