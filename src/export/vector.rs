//! What the exports of shapes have in common.

pub(super) mod gatherer;
pub(super) mod parts;

use std::io::Result;
use std::path::Path;

use super::Settings;
use crate::canvas::{PendingFrame, Tap};

/// Gathers what is drawn on a canvas that has its [`tap`](VectorExport::tap).
pub trait VectorExport: Sized {
    fn new(settings: &Settings) -> Result<Self>;

    fn tap(&self) -> Tap;

    /// Writes the canvas's latest `picture`. Gives what the user should know, as a sentence that follows the file's name.
    fn write(&self, picture: &PendingFrame, path: &Path) -> Result<Option<String>>;
}
